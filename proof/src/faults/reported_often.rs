//! Faults from public bug reports that were chosen by how often people meet them, without a look at the cases.

use serde_json::{Value, json};
use toolset_test_reference::api::{Http, Response};
use toolset_test_reference::tools::{ToolError, text};

use super::{Fault, subtle};
use crate::kit::*;

/// Differs between any two documents.
const DOCUMENT: &str = "performance.timeOrigin";

pub const FAULTS: &[Fault] = &[
    // https://github.com/vercel-labs/agent-browser/issues/5
    subtle(
        "answer.able",
        "namesakes-refused",
        "Looks a ref up by role and name, and refuses it if another name contains its own",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "((items) => {
                   const own = items.find((item) => item.element === element && item.role !== 'text');
                   const matches = (item) => item.role === own.role && item.name.toLowerCase().includes(own.name.toLowerCase());
                   return own?.name && items.filter(matches).length > 1 && 'Several elements match.';
                 })([...descendants(outline(null))].filter((item) => item.element.ownerDocument === element.ownerDocument))",
            );
        },
    ),
    // https://github.com/siropkin/chrome-bridge/issues/5
    subtle(
        "answer.able",
        "shadow-host-is-a-cover",
        "Takes the host of a control's shadow root for a cover",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "element.getRootNode() !== element.ownerDocument && 'Another element covers it.'",
            );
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
    // https://github.com/browser-use/browser-harness/issues/382
    subtle(
        "keyboard.type",
        "characters-doubled",
        "Sends a character with its key and again by itself, so that each arrives twice",
        |k| {
            k.intercept("Input.dispatchKeyEvent", |command| {
                Box::pin(async move {
                    let reply = command.send().await?;
                    let typed = string(&command.params["text"]);
                    if typed.chars().any(|each| !each.is_control()) {
                        let again = json!({"type": "char", "text": typed});
                        command.send_other("Input.dispatchKeyEvent", again).await?;
                    }
                    Ok(reply)
                })
            });
            k.command("Input.insertText", |params| {
                params["text"] =
                    json!(pattern(r"\P{Cc}").replace_all(string(&params["text"]), "$0$0"));
            });
        },
    ),
    // https://github.com/redf0x1/camofox-browser/issues/11
    subtle(
        "keyboard.type",
        "long-text-cut-short",
        "Runs out of time after 500 characters, and does not say so",
        |k| {
            k.input("type", |input| {
                if let Some(Value::String(text)) = input.get_mut("text") {
                    *text = text.chars().take(500).collect();
                }
            });
        },
    ),
    // https://github.com/browser-use/browser-use/issues/3889
    subtle(
        "keyboard.type",
        "editor-loses-first-character",
        "Loses the first character that it types into an empty Draft.js editor",
        |k| {
            k.member("type", |mut cx| async move {
                let is_empty_draft = "((focus) => focus.isContentEditable && !focus.innerText.trim()
                    && focus.querySelector('[data-contents], [data-offset-key]') !== null)(document.activeElement)";
                if !cx.arg("text").is_empty() && cx.evaluate(is_empty_draft).await == true {
                    let rest: String = cx.arg("text").chars().skip(1).collect();
                    cx.call.input["text"] = json!(rest);
                }
                cx.run().await
            });
        },
    ),
    // https://github.com/UKGovernmentBEIS/inspect_ai/issues/1734
    subtle(
        "answer.refusal",
        "context-lost-in-a-submit",
        "Fails an Enter that submitted a form, because it then asks the page that has gone",
        |k| {
            k.member("key", |cx| async move {
                if !among("enter return", &cx.arg("text").to_lowercase()) {
                    return cx.run().await;
                }
                let before = cx.evaluate(DOCUMENT).await;
                let blocks = cx.run().await?;
                let after = cx.evaluate(DOCUMENT).await;
                if after.is_number() && after != before {
                    return failed("The page's context was destroyed.");
                }
                Ok(blocks)
            });
        },
    ),
    // https://github.com/microsoft/playwright/issues/42777
    subtle(
        "navigate.history",
        "refs-dead-after-back",
        "Refuses every ref of a page that it went back to, even those of a new read",
        |k| {
            k.member("*", |cx| async move {
                if cx.call.name == "navigate" && cx.arg("url") == "back" {
                    let before = cx.evaluate(DOCUMENT).await;
                    let blocks = cx.run().await?;
                    let after = cx.evaluate(DOCUMENT).await;
                    if after != before {
                        cx.memo.replace(after);
                    }
                    return Ok(blocks);
                }
                let restored = cx.memo.get();
                if restored.is_number()
                    && cx.call.input["target"]["type"] == "ref"
                    && cx.evaluate(DOCUMENT).await == restored
                {
                    return failed("That ref is not on this page. Read the page again.");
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
    // https://github.com/browser-use/browser-use/pull/4681
    subtle(
        "page.dialogs",
        "wedged-by-a-file-chooser",
        "Leaves a file chooser open, after which its tab cannot be captured, read or used",
        |k| {
            let wedged = Memo::<Vec<String>>::default();
            let opened = wedged.clone();
            k.events(move |event| {
                if event.method == "Page.fileChooserOpened" {
                    opened.with(|sessions| sessions.push(event.session.clone()));
                }
                true
            });
            for method in ["Page.captureScreenshot", "Runtime.callFunctionOn"] {
                let wedged = wedged.clone();
                k.intercept(method, move |command| {
                    if wedged.get().contains(&command.session) {
                        return Box::pin(async { Err(ToolError::new("Internal error.")) });
                    }
                    command.send()
                });
            }
        },
    ),
    // https://github.com/citrolabs/ego-lite/issues/163
    subtle(
        "capture.viewport",
        "blank-once-scrolled",
        "Clips a screenshot at the top of the page, where nothing is painted after a scroll",
        |k| {
            k.intercept("Page.captureScreenshot", |mut command| {
                Box::pin(async move {
                    if command.params.get("clip").is_none() {
                        let expression = "(scrollX || scrollY) && { x: 0, y: 0, width: innerWidth, height: innerHeight, scale: 1 }";
                        let ask = json!({"expression": expression, "returnByValue": true});
                        let reply = command.send_other("Runtime.evaluate", ask).await?;
                        if reply["result"]["value"].is_object() {
                            command.params["clip"] = reply["result"]["value"].clone();
                            command.params["captureBeyondViewport"] = json!(false);
                        }
                    }
                    command.send().await
                })
            });
        },
    ),
    // https://github.com/sightmap/sightmap/issues/139
    subtle(
        "read.tree",
        "boxless-wrappers-left-out",
        "Leaves out all that is inside a wrapper with display: contents",
        |k| {
            k.wrap(
                "outlineOf",
                "(own, node, nodes) => (node.display === 'contents' && node.element.localName !== 'slot' ? [] : own(node, nodes))",
            );
        },
    ),
    // https://github.com/browser-use/browser-use/pull/1836
    subtle(
        "read.whole",
        "ticks-unlisted",
        "Lists a checkbox without saying whether it is ticked",
        |k| {
            k.wrap(
                "detailsOf",
                "(own, element, role) => own(element, role).filter((detail) => detail !== 'checked')",
            );
        },
    ),
    // https://github.com/microsoft/playwright-mcp/issues/669
    subtle(
        "logs.failures",
        "uncaught-errors-not-logged",
        "Keeps what a page logs, but not what it throws",
        |k| k.events(|event| event.method != "Runtime.exceptionThrown"),
    ),
    // https://github.com/StructuPath/herdr-browser/pull/3
    subtle(
        "logs.failures",
        "unanswered-requests-not-logged",
        "Lists a request only once it has a response",
        |k| {
            k.output("read_network", |_, blocks| {
                let lines = string(&blocks[0]["text"]).lines();
                let answered: Vec<_> = lines.filter(|line| !line.contains(" failed ")).collect();
                blocks[0] = text(answered.join("\n"));
            });
        },
    ),
    // https://github.com/librefang/librefang/issues/3448
    subtle(
        "history.replayed",
        "chunks-decoded-one-by-one",
        "Decodes each chunk of a stream by itself, which spoils a character that spans two",
        |k| {
            k.options.no_threads = true;
            let base_url = k.options.base_url.clone();
            k.exchange(move |exchange| {
                let base_url = base_url.clone();
                async move {
                    if exchange.body()["stream"] != true {
                        return exchange.send().await;
                    }
                    let url = format!("{}/v1/messages", base_url.as_str().trim_end_matches('/'));
                    let post = Http::client_for(&base_url)?
                        .post(url)
                        .headers(exchange.request.headers);
                    let mut response = post.body(exchange.request.body).send().await?;
                    let mut body = String::new();
                    while let Ok(Some(chunk)) = response.chunk().await {
                        body += &String::from_utf8_lossy(&chunk);
                    }
                    Ok(Response {
                        status: response.status().as_u16(),
                        headers: response.headers().clone(),
                        body,
                    })
                }
            });
        },
    ),
    // https://github.com/HKUDS/nanobot/pull/4542
    subtle(
        "result.kind",
        "images-as-base64-text",
        "Turns an image block into text, and cuts that at 16,000 characters",
        |k| {
            k.output("screenshot zoom", |_, blocks| {
                let written: String = blocks[0].to_string().chars().take(16_000).collect();
                blocks[0] = text(written);
            });
        },
    ),
];
