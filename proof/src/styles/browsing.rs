//! Legal variety in what the browser does.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Style, style};
use crate::kit::*;

pub const STYLES: &[Style] = &[
    style(
        "plain",
        "navigate.* keyboard.type form.*",
        "The reference's own ways: no keydown in typing, untrusted form events, 404 and about:blank as successes, a click that succeeds while its navigation is refused",
        |_| {},
    ),
    style(
        "eight-members",
        "dispatch.* batch.order read.* allowlist.page",
        "Enables only eight members",
        |k| {
            k.configure(|settings| {
                settings.members = vec![
                    "navigate",
                    "screenshot",
                    "left_click",
                    "type",
                    "key",
                    "scroll",
                    "wait",
                    "get_page_text",
                ];
            });
        },
    ),
    style(
        "slow-calls",
        "batch.order keyboard.timing loop.unfinished",
        "Takes 150 ms longer over every call",
        |k| {
            k.member("*", |cx| async move {
                tokio::time::sleep(Duration::from_millis(150)).await;
                cx.run().await
            });
        },
    ),
    style(
        "small-viewport",
        "capture.* pointer.scroll pointer.frames read.viewport input.bounds",
        "Has a viewport of 800 by 600",
        |k| k.viewport(800, 600),
    ),
    style(
        "large-viewport",
        "capture.* pointer.scroll read.viewport input.bounds image.*",
        "Has a viewport of 2560 by 1440, the largest that the API takes",
        |k| k.viewport(2560, 1440),
    ),
    style(
        "device-scale-2",
        "capture.* pointer.drag pointer.frames image.*",
        "Has two image pixels to each page pixel, and halves points",
        |k| {
            k.viewport(960, 600);
            k.command("Emulation.setDeviceMetricsOverride", |metrics| {
                metrics["deviceScaleFactor"] = json!(2)
            });
            scale_points(k, 0.5);
        },
    ),
    style(
        "scaled-screenshots",
        "capture.* pointer.drag pointer.frames",
        "Shrinks screenshots to five eighths, and scales points back",
        |k| {
            k.scale_screenshots(|| 0.625);
            scale_points(k, 1.6);
        },
    ),
    style("jpeg", "capture.* image.valid", "Sends JPEG", |k| {
        k.command("Page.captureScreenshot", |params| {
            params["format"] = json!("jpeg");
            params["quality"] = json!(60);
        });
        k.output("screenshot zoom", |_, blocks| {
            blocks[0]["source"]["media_type"] = json!("image/jpeg")
        });
    }),
    style(
        "popup-active",
        "tabs.popup allowlist.page state.*",
        "Makes a popup the active tab",
        |k| {
            k.member("*", |cx| async move {
                let mut blocks = cx.run().await?;
                let Some(state) = blocks.last_mut() else {
                    return Ok(blocks);
                };
                let opened = items_of(state, "state_changes")
                    .filter_map(|change| change.get("tab_id").cloned())
                    .last();
                if let Some(popup) = opened.and_then(|id| cx.browser.find_tab(id.as_str()).ok()) {
                    cx.browser.activate(&popup).await?;
                    items_of(state, "tabs")
                        .for_each(|tab| tab["active"] = json!(tab["tab_id"] == popup.id));
                }
                Ok(blocks)
            });
        },
    ),
    style(
        "popup-url-empty",
        "tabs.popup state.tab-result",
        "Lists a new popup with an empty URL",
        |k| {
            k.state(
                "left_click middle_click navigate javascript_exec",
                |_, state| {
                    let opened: Vec<_> = items_of(state, "state_changes")
                        .filter_map(|change| change.get("tab_id").cloned())
                        .collect();
                    for tab in items_of(state, "tabs").filter(|tab| opened.contains(&tab["tab_id"]))
                    {
                        (tab["url"], tab["title"]) = (json!(""), json!(""));
                    }
                },
            );
        },
    ),
    style(
        "reports-late",
        "tabs.popup download.* upload.downloads",
        "Reports popups and downloads one result late",
        |k| {
            k.state("*", |cx, state| {
                let fresh = if among(TAB_MEMBERS, &cx.call.name) {
                    Vec::new()
                } else {
                    sift_changes(state, |_| false)
                };
                retain(state, "tabs", |tab| {
                    tab["active"] == true
                        || fresh.iter().all(|change| change["tab_id"] != tab["tab_id"])
                });
                add_held_changes(cx, state, fresh);
            });
        },
    ),
    style(
        "download-without-path",
        "download.* upload.downloads secrets.*",
        "Reports only download_completed, with no path or size",
        |k| {
            k.state("*", |_, state| {
                drop(sift_changes(state, |change| {
                    change["type"] != "download_started"
                }))
            });
            k.downloads(|change| drop((remove(change, "path"), remove(change, "size_bytes"))));
            k.output("*", |_, blocks| {
                blocks.retain(|block| !string(&block["text"]).starts_with("Downloaded "))
            });
        },
    ),
    style(
        "download-started-first",
        "download.* upload.downloads secrets.*",
        "Reports even a quick download's start, and its end a result later",
        |k| {
            let started = Memo::<HashSet<String>>::default();
            k.state("*", move |cx, state| {
            let mut ends = Vec::new();
            for change in sift_changes(state, |change| !is_download(change)) {
                if started.with(|ids| ids.insert(change["download_id"].to_string())) {
                    add_change(state, json!({"type": "download_started", "download_id": change["download_id"], "url": change["url"]}));
                    ends.extend(Some(change).filter(|change| change["type"] != "download_started"));
                } else {
                    add_change(state, change);
                }
            }
            add_held_changes(cx, state, ends);
        });
        },
    ),
    style(
        "error-pages",
        "allowlist.redirect allowlist.page",
        "Shows an error page for a refused address, which tabs then lists",
        |k| {
            k.command("Fetch.failRequest", |params| {
                params["errorReason"] = json!("BlockedByClient")
            });
        },
    ),
    style(
        "refused-click-fails",
        "allowlist.page",
        "Fails a click whose navigation was refused",
        |k| {
            k.member(CLICKS, |cx| async move {
                let blocks = cx.run().await?;
                let is_quiet = blocks
                    .iter()
                    .all(|block| block.get("state_changes").is_none());
                if is_quiet && text_of(&blocks).contains("Refused: ") {
                    failed("The click led off the allowlist.")
                } else {
                    Ok(blocks)
                }
            });
        },
    ),
    style(
        "no-about-blank",
        "navigate.* tabs.inventory",
        "Refuses about:blank",
        |k| {
            k.member("navigate", |cx| async move {
                if cx.arg("url") == "about:blank" {
                    failed("Only http and https.")
                } else {
                    cx.run().await
                }
            });
        },
    ),
    style(
        "favicon-noise",
        "network.* logs.format batch.once",
        "Asks for a favicon after every navigation",
        |k| {
            k.member("navigate", |cx| async move {
                let blocks = cx.run().await?;
                cx.evaluate("fetch('/favicon.ico').then(() => {}, () => {})")
                    .await;
                Ok(blocks)
            });
        },
    ),
    style(
        "over-the-cap",
        "read.cap",
        "Runs some dozens of characters over the cap",
        |k| {
            k.patch(
                "lineEnd > MAX_CHARACTERS - 1000 ? lineEnd : MAX_CHARACTERS",
                "MAX_CHARACTERS + 40",
            );
        },
    ),
    style(
        "weaker-matches",
        "read.find read.deep ref.stable",
        "Follows find's best match with every other control",
        |k| {
            k.patch(
                "score: relevance(item, words) }",
                "score: relevance(item, words) || (item.interactive ? 0.1 : 0) }",
            );
        },
    ),
    style(
        "accepts-dialogs",
        "page.dialogs",
        "Says yes to every dialog",
        |k| {
            k.command("Page.handleJavaScriptDialog", |params| {
                params["accept"] = json!(true)
            })
        },
    ),
    style(
        "short-logs",
        "logs.bounded console.* network.*",
        "Keeps only the latest 100 entries",
        |k| {
            k.text(LOGS, |log| {
                let lines: Vec<_> = log.lines().collect();
                lines[lines.len().saturating_sub(100)..].join("\n")
            });
        },
    ),
    style(
        "late-attach",
        "console.* network.*",
        "Has no entries from before a popup was first used",
        |k| {
            k.member("*", |cx| async move {
                let blocks = cx.run().await?;
                let changes = blocks
                    .last()
                    .and_then(|state| state["state_changes"].as_array());
                for id in changes
                    .into_iter()
                    .flatten()
                    .filter_map(|change| change.get("tab_id"))
                {
                    for log in LOGS
                        .split(' ')
                        .filter(|_| cx.call.input.get("tab_id").is_none())
                    {
                        let _ = cx.run_as(log, json!({"tab_id": id})).await;
                    }
                }
                Ok(blocks)
            });
        },
    ),
    style(
        "typing-with-keys",
        "keyboard.type batch.once",
        "Types each character as a key press",
        |k| {
            k.intercept("Input.insertText", |command| {
                Box::pin(async move {
                    for character in string(&command.params["text"]).chars() {
                        if character.is_ascii_graphic() {
                            for (kind, text) in
                                [("keyDown", character.to_string()), ("keyUp", String::new())]
                            {
                                command
                                    .send_other(
                                        "Input.dispatchKeyEvent",
                                        json!({"type": kind, "key": character, "text": text}),
                                    )
                                    .await?;
                            }
                        } else {
                            command
                                .send_other("Input.insertText", json!({"text": character}))
                                .await?;
                        }
                    }
                    Ok(Value::Null)
                })
            });
        },
    ),
    style(
        "lenient-numbers",
        "input.malformed",
        "Reads \"20\" as 20",
        |k| {
            k.input("*", |input| {
                for field in [
                    "/target/x",
                    "/target/y",
                    "/duration",
                    "/repeat",
                    "/scroll_amount",
                    "/depth",
                ] {
                    if let Some(value) = input.pointer_mut(field)
                        && let Ok(number) = string(value).parse::<i64>()
                    {
                        *value = json!(number);
                    }
                }
            });
        },
    ),
    style(
        "refs-restart",
        "ref.*",
        "Numbers refs from 1 on every page and in every tab",
        |k| k.patch("refsIssued = Math.max(refsIssued, issued);", ""),
    ),
];

fn scale_points(k: &mut Kit, factor: f64) {
    k.input("*", move |input| {
        for field in [
            "/target/x",
            "/target/y",
            "/from/x",
            "/from/y",
            "/region/0",
            "/region/1",
            "/region/2",
            "/region/3",
        ] {
            if let Some(value) = input.pointer_mut(field).filter(|value| value.is_number()) {
                *value = json!((number(value) * factor).floor());
            }
        }
    });
}

/// Adds the changes that were held back last time, as far as they still fit, and holds `fresh`.
fn add_held_changes(cx: &Cx, state: &mut Value, fresh: Vec<Value>) {
    for change in items(&mut cx.memo.replace(fresh.into())) {
        let is_open = items_of(state, "tabs").any(|tab| tab["tab_id"] == change["tab_id"]);
        let is_superseded = items_of(state, "state_changes")
            .any(|other| other["download_id"] == change["download_id"]);
        if if is_download(change) {
            !is_superseded
        } else {
            is_open && cx.call.name != "new_tab"
        } {
            add_change(state, change.take());
        }
    }
}
