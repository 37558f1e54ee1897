//! Faults from public bug reports, in tabs, addresses, logs, scripts and downloads.

use serde_json::{Value, json};

use super::{Fault, subtle};
use crate::kit::*;

/// Logs an argument of this subtype as `shown`.
fn log_as(k: &mut Kit, subtype: Value, shown: &'static str) {
    k.events(move |event| {
        if event.method == "Runtime.consoleAPICalled" {
            items_of(&mut event.params, "args")
                .filter(|argument| argument["type"] == "object" && argument["subtype"] == subtype)
                .for_each(|argument| *argument = json!({"type": "string", "value": shown}));
        }
        true
    });
}

/// Shows a script's value as `{}` if it is of one of these classes.
fn show_as_empty(k: &mut Kit, classes: &'static str) {
    k.command("Runtime.callFunctionOn", move |call| {
        let show = string(&call["functionDeclaration"]);
        if show.contains("async function show()") {
            call["functionDeclaration"] = json!(format!(
                "function () {{ return [{classes}].some((kind) => this instanceof kind) ? '{{}}' : ({show}).call(this); }}"
            ));
        }
    });
}

pub const FAULTS: &[Fault] = &[
    // https://github.com/intent-hq/intent/issues/4767
    subtle(
        "tabs.inventory",
        "frame-s-address-as-the-tab-s",
        "Takes a route change in a frame for one of its tab",
        |k| {
            let (tabs, address) = (k.opened_tabs(), Memo::<Value>::default());
            let seen = address.clone();
            k.events(move |event| {
                let params = &event.params;
                let is_tab = |id: &Value| tabs.get().iter().any(|tab| tab["targetId"] == *id);
                if event.method == "Page.navigatedWithinDocument" && !is_tab(&params["frameId"]) {
                    seen.replace(params["url"].clone());
                } else if event.method == "Page.frameNavigated" && is_tab(&params["frame"]["id"]) {
                    seen.replace(Value::Null);
                }
                true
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
            let targets = Memo::<Vec<Value>>::default();
            let seen = targets.clone();
            k.events(move |event| {
                let (id, target) = (&event.params["sessionId"], &event.params["targetInfo"]);
                if event.method == "Target.attachedToTarget" && target["type"] != "page" {
                    let tab =
                        json!({"tab_id": id, "title": "", "url": target["url"], "active": false});
                    seen.with(|all| all.push(tab));
                } else if event.method == "Target.detachedFromTarget" {
                    seen.with(|all| all.retain(|tab| tab["tab_id"] != *id));
                }
                true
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
    // https://github.com/hua-bang/pulse-agent/pull/502
    subtle(
        "tabs.session",
        "popup-loses-its-opener",
        "Opens a sign-in window as a tab of its own, which cannot answer its opener",
        |k| {
            k.intercept("Page.enable", |command| {
                let source = "{ const own = open; open = (url, name, size) => own(url, name, size && 'noopener'); }";
                drop(command.send_other("Page.addScriptToEvaluateOnNewDocument", json!({"source": source})));
                command.send()
            });
        },
    ),
    // https://github.com/browser-use/browser-use/pull/5641
    subtle(
        "page.moving",
        "end-of-history-is-a-success",
        "Says that it went back or forward where the history has no page",
        |k| k.swallow("navigate", "history has no page"),
    ),
    // https://github.com/nref/BrowseRouter/issues/87
    subtle(
        "navigate.load",
        "address-decoded",
        "Decodes an address before opening it, so an escaped # or & changes its meaning",
        |k| {
            k.command("Page.navigate", |params| {
                let url = string(&params["url"]);
                params["url"] = json!(
                    url.replace("%23", "#")
                        .replace("%26", "&")
                        .replace("%2B", "+")
                );
            });
        },
    ),
    // https://github.com/BrowserMCP/mcp/issues/68
    subtle(
        "logs.format",
        "logged-objects-opaque",
        "Logs an object as [object Object]",
        |k| log_as(k, Value::Null, "[object Object]"),
    ),
    // https://github.com/puppeteer/puppeteer/issues/3397
    subtle(
        "logs.format",
        "logged-errors-opaque",
        "Logs an error that the page caught as a handle, with no message",
        |k| log_as(k, json!("error"), "JSHandle@error"),
    ),
    // https://github.com/vmoranv/jshookmcp/issues/43
    subtle(
        "logs.format",
        "foreign-frames-unlogged",
        "Misses the requests that another site's frame makes",
        |k| {
            let tabs = k.opened_tabs();
            k.events(move |event| {
                let params = &event.params;
                event.method != "Network.requestWillBeSent"
                    || string(&params["documentURL"]).starts_with("http://127.0.0.1")
                    || tabs
                        .get()
                        .iter()
                        .any(|tab| tab["targetId"] == params["frameId"])
            });
        },
    ),
    // https://github.com/citrolabs/ego-lite/issues/371
    subtle(
        "script.value",
        "inner-return-loses-the-value",
        "Runs code that has the word return as a function's body, though an inner function returns",
        |k| {
            k.input("javascript_exec", |input| {
                let code = string(&input["text"]);
                if code.contains("return ") && !code.starts_with('(') {
                    input["text"] = json!(format!("(function () {{ {code}\n}})()"));
                }
            });
        },
    ),
    // https://github.com/browser-use/browser-use/issues/3620
    subtle(
        "script.value",
        "quotes-mended-wrongly",
        "Rewrites a selector that has both kinds of quote, and leaves a stray bracket",
        |k| {
            k.input("javascript_exec", |input| {
                let selector = pattern(r#"querySelector\("([^"]*'[^"]*)""#);
                if let Some(Value::String(code)) = input.get_mut("text") {
                    *code = selector.replace_all(code, "querySelector(`$1`)").into();
                }
            });
        },
    ),
    // https://github.com/shaun0927/openchrome/issues/293
    subtle(
        "script.awkward",
        "collections-are-empty-objects",
        "Answers a list of elements, a map or a set with {}",
        |k| show_as_empty(k, "NodeList, HTMLCollection, Map, Set"),
    ),
    // https://github.com/brennhill/Kaboom-Browser-AI-Devtools-MCP/issues/389
    subtle(
        "script.awkward",
        "box-is-an-empty-object",
        "Answers an element's bounding box with {}",
        |k| show_as_empty(k, "DOMRect"),
    ),
    // https://github.com/browser-use/browser-use/pull/4128
    subtle(
        "download.routes",
        "non-ascii-download-missed",
        "Misses a download whose name is not ASCII",
        |k| {
            k.events(|event| string(&event.params["suggestedFilename"]).is_ascii());
        },
    ),
];
