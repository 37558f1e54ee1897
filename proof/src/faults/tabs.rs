//! Faults in listing tabs, and in which tab a call reaches.

use serde_json::{Value, json};

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "tabs.inventory",
        "lists-only-active-tab",
        "Lists only the active tab",
        |k| {
            k.state("*", |_, state| {
                retain(state, "tabs", |tab| tab["active"] == true);
                let active = state["tabs"][0]["tab_id"].clone();
                sift_changes(state, |change| {
                    is_download(change) || change["tab_id"] == active
                });
            });
        },
    ),
    subtle(
        "tabs.inventory",
        "no-state-after-clicks",
        "Sends the block only with navigate, tab members and state changes",
        |k| {
            k.output(
                "left_click key get_page_text read_page find screenshot wait",
                |_, blocks| {
                    blocks.retain(|block| {
                        block["type"] != "browser_state" || block.get("state_changes").is_some()
                    });
                },
            );
        },
    ),
    subtle(
        "tabs.inventory",
        "url-before-redirect",
        "Lists the URL that was asked for, not where it led",
        |k| {
            k.state("navigate", |cx, state| {
                if cx.arg("url").starts_with("http") && cx.call.input.get("tab_id").is_none() {
                    active_tab(state).for_each(|tab| {
                        tab["url"] =
                            json!(toolset_test_reference::policy::public_url(cx.arg("url")))
                    });
                }
            });
        },
    ),
    subtle(
        "tabs.inventory",
        "tab-ids-are-positions",
        "Names tabs by position, so closing one renames the rest",
        |k| {
            k.member("*", |mut cx| async move {
                let position = cx
                    .arg("tab_id")
                    .strip_prefix("page-")
                    .and_then(|at| at.parse::<usize>().ok());
                if let Some(tab) = position.and_then(|at| cx.browser.tabs().into_iter().nth(at)) {
                    cx.call.input["tab_id"] = json!(tab.id);
                }
                let mut blocks = cx.run().await?;
                let tabs = cx.browser.tabs();
                for state in &mut blocks {
                    rename_tabs(state, |id| {
                        format!(
                            "page-{}",
                            tabs.iter().position(|tab| tab.id == id).unwrap_or_default()
                        )
                    });
                }
                Ok(blocks)
            });
        },
    ),
    plain(
        "tabs.title",
        "url-as-title",
        "Gives the URL as the title",
        |k| k.tabs(|tab| tab["title"] = tab["url"].clone()),
    ),
    subtle(
        "tabs.title",
        "titles-escaped",
        "Escapes quotes and backslashes in titles",
        |k| {
            k.tabs(|tab| {
                tab["title"] = json!(
                    string(&tab["title"])
                        .replace('\\', "\\\\")
                        .replace('"', "\\\"")
                )
            });
        },
    ),
    plain(
        "tabs.footer",
        "writes-the-footer",
        "Writes the Tab Context footer that the API adds",
        |k| {
            k.text("navigate", |said| {
                format!("{said}\n\nTab Context:\n- Executed on tab_id: tab-1")
            });
        },
    ),
    plain(
        "tabs.routing",
        "tab-id-ignored",
        "Works in the active tab whatever tab is named",
        |k| {
            k.input(
                "navigate left_click type get_page_text read_page find",
                |input| drop(remove(input, "tab_id")),
            );
        },
    ),
    subtle(
        "tabs.routing",
        "keys-ignore-tab-id",
        "Sends typing to the active tab whatever tab is named",
        |k| k.input("type key", |input| drop(remove(input, "tab_id"))),
    ),
    subtle(
        "tabs.routing",
        "unknown-tab-means-active",
        "Falls back to the active tab for an id that it does not know",
        |k| {
            k.member(
                "navigate left_click get_page_text screenshot read_page",
                |mut cx| async move {
                    if cx.tab().is_err() {
                        remove(&mut cx.call.input, "tab_id");
                    }
                    cx.run().await
                },
            );
        },
    ),
    subtle(
        "tabs.routing",
        "naming-a-tab-switches",
        "Sends later calls to the tab last named, while it reports another as active",
        |k| {
            k.member("*", |mut cx| async move {
                if among("new_tab switch_tab close_tab", &cx.call.name) {
                    cx.memo.replace(Value::Null);
                } else if let Some(named) = cx.call.input.get("tab_id") {
                    cx.memo.replace(named.clone());
                } else {
                    cx.call.input["tab_id"] = cx.memo.get();
                }
                cx.run().await
            });
        },
    ),
    subtle(
        "tabs.routing",
        "closes-the-active-tab",
        "Closes the active tab whichever is named",
        |k| {
            k.member("close_tab", |mut cx| async move {
                cx.tab()?;
                cx.call.input["tab_id"] = json!(cx.browser.find_tab(None)?.id);
                cx.run().await
            });
        },
    ),
    // https://github.com/intent-hq/intent/issues/4767
    subtle(
        "tabs.inventory",
        "frame-s-address-as-the-tab-s",
        "Takes a route change in a frame for one of its tab",
        |k| {
            let is_tab = k.main_frames();
            let address = k.watch(move |address: &mut Value, event| {
                let params = &event.params;
                if event.method == "Page.navigatedWithinDocument" && !is_tab(&params["frameId"]) {
                    *address = params["url"].clone();
                } else if event.method == "Page.frameNavigated" && is_tab(&params["frame"]["id"]) {
                    *address = Value::Null;
                }
            });
            k.tabs(move |tab| {
                if tab["active"] == true && address.get().is_string() {
                    tab["url"] = address.get();
                }
            });
        },
    ),
    // https://github.com/openclaw/openclaw/pull/103115
    subtle(
        "tabs.inventory",
        "frames-and-workers-as-tabs",
        "Lists every target of the browser as a tab, also a frame or a worker",
        |k| {
            let targets = k.watch(|all: &mut Vec<Value>, event| {
                let (id, target) = (&event.params["sessionId"], &event.params["targetInfo"]);
                if event.method == "Target.attachedToTarget" && target["type"] != "page" {
                    let tab =
                        json!({"tab_id": id, "title": "", "url": target["url"], "active": false});
                    all.push(tab);
                } else if event.method == "Target.detachedFromTarget" {
                    all.retain(|tab| tab["tab_id"] != *id);
                }
            });
            k.state("list_tabs", move |_, state| {
                for tab in targets.get() {
                    push(&mut state["tabs"], tab);
                }
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/1219
    subtle(
        "tabs.session",
        "active-tab-kept-by-position",
        "Keeps the active tab's position when an earlier tab closes, so the next one takes over",
        |k| {
            k.member("close_tab", |cx| async move {
                let active = cx.browser.find_tab(None)?.id;
                let position = cx.browser.tabs().iter().position(|tab| tab.id == active);
                cx.run().await?;
                if let Some(tab) = position.and_then(|at| cx.browser.tabs().get(at).cloned()) {
                    cx.browser.activate(&tab).await?;
                }
                Ok(vec![cx.browser.state_block().await])
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/1624
    subtle(
        "tabs.session",
        "new-tab-signed-out",
        "Opens each new tab in a browser context of its own, which has no cookies",
        |k| {
            let (downloads, opened) = (Memo::<Value>::default(), Memo::<usize>::default());
            let set = downloads.clone();
            let allow = "Browser.setDownloadBehavior";
            k.command(allow, move |params| drop(set.replace(params.clone())));
            k.intercept("Target.createTarget", move |mut command| {
                if opened.count() == 1 {
                    return command.send();
                }
                let mut downloads = downloads.get();
                Box::pin(async move {
                    let made = command
                        .send_other("Target.createBrowserContext", json!({}))
                        .await?;
                    for params in [&mut downloads, &mut command.params] {
                        params["browserContextId"] = made["browserContextId"].clone();
                    }
                    command.send_other(allow, downloads).await?;
                    command.send().await
                })
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/pull/98
    subtle(
        "tabs.inventory",
        "new-tab-tracked-twice",
        "Lists a tab that it opened once for the call, and once for the browser's event",
        |k| {
            k.state("*", |cx, state| {
                let active = items_of(state, "tabs")
                    .find(|tab| tab["active"] == true)
                    .map(|tab| tab["tab_id"].clone());
                if cx.call.name == "new_tab" {
                    cx.memo.replace(active.into());
                }
                let twin = items_of(state, "tabs")
                    .find(|tab| tab["tab_id"] == cx.memo.get())
                    .map(|tab| json!({"tab_id": "twin", "title": tab["title"], "url": tab["url"]}));
                twin.into_iter()
                    .for_each(|twin| push(&mut state["tabs"], twin));
            });
        },
    ),
    // https://github.com/browser-use/browser-harness/issues/630
    subtle(
        "tabs.routing",
        "wheel-times-out-in-the-background",
        "Fails to scroll a tab that is not the active one, though clicks and keys reach it",
        |k| {
            k.member("scroll", |cx| async move {
                if cx.tab()?.id != cx.browser.find_tab(None)?.id {
                    return failed("The wheel event timed out.");
                }
                cx.run().await
            });
        },
    ),
    // https://github.com/openclaw/openclaw/pull/124449
    subtle(
        "tabs.routing",
        "last-tab-stays-open",
        "Reports success for closing the only tab, and leaves it open",
        |k| {
            k.member("close_tab", |cx| async move {
                if matches!(&cx.browser.tabs()[..], [only] if only.id == cx.arg("tab_id")) {
                    return Ok(vec![cx.browser.state_block().await]);
                }
                cx.run().await
            });
        },
    ),
];
