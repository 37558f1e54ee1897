//! Faults in running a script, and in showing its value.

use serde_json::json;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    // https://github.com/browser-use/browser-use/pull/4451
    subtle(
        "script.awkward",
        "promise-not-awaited",
        "Answers a promise with {}",
        |k| {
            evaluation(k, |result| {
                if result["subtype"] == "promise" {
                    *result = json!({"value": "{}"});
                }
            });
        },
    ),
    // https://github.com/shaun0927/openchrome/issues/69
    subtle(
        "script.awkward",
        "no-top-level-await",
        "Takes await outside a function for a syntax error",
        |k| {
            k.command("Runtime.evaluate", |params| {
                if string(&params["expression"]).contains("await ") {
                    params["replMode"] = json!(false);
                }
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/pull/1937
    subtle(
        "script.awkward",
        "unserialisable-is-null",
        "Answers NaN, Infinity and a BigInt with null",
        |k| {
            evaluation(k, |result| {
                if result["unserializableValue"].is_string() {
                    *result = json!({"value": null});
                }
            });
        },
    ),
    // https://github.com/puppeteer/puppeteer/issues/5086
    subtle(
        "script.awkward",
        "cycle-is-undefined",
        "Answers an object that refers to itself with undefined",
        |k| {
            k.text("javascript_exec", |value| {
                if value.contains("[circular]") {
                    "undefined"
                } else {
                    value
                }
                .to_owned()
            });
        },
    ),
    subtle(
        "script.awkward",
        "element-is-an-empty-object",
        "Answers an element with {}",
        |k| {
            evaluation(k, |result| {
                if result["subtype"] == "node" {
                    *result = json!({"value": "{}"});
                }
            });
        },
    ),
    subtle(
        "script.awkward",
        "value-never-cut",
        "Returns a value of any length",
        |k| {
            k.member("javascript_exec", |cx| async move {
                let mut blocks = cx.run().await?;
                if text_of(&blocks).len() > 40_000 {
                    blocks[0]["text"] = cx.evaluate(cx.arg("text")).await;
                }
                Ok(blocks)
            });
        },
    ),
    subtle(
        "script.awkward",
        "declarations-pile-up",
        "Runs each script at the page's top level, where a const stays declared",
        |k| {
            k.command("Runtime.evaluate", |params| {
                params["replMode"] = json!(string(&params["expression"]).contains("await "));
            });
        },
    ),
    subtle(
        "script.awkward",
        "script-that-leaves-fails",
        "Fails a script whose page has gone by the time that it is answered",
        |k| {
            k.member("javascript_exec", |cx| async move {
                let page = cx.evaluate("performance.timeOrigin").await;
                let blocks = cx.run().await?;
                if cx.evaluate("performance.timeOrigin").await != page {
                    return failed(
                        "Execution context was destroyed, most likely because of a navigation.",
                    );
                }
                Ok(blocks)
            });
        },
    ),
    subtle(
        "script.value",
        "empty-value-is-a-failure",
        "Takes an empty string for a script that did not run",
        |k| {
            k.member("javascript_exec", |cx| async move {
                let blocks = cx.run().await?;
                if blocks[0]["text"] == r#""""# {
                    failed("The script gave no result.")
                } else {
                    Ok(blocks)
                }
            });
        },
    ),
    plain(
        "script.value",
        "script-needs-return",
        "Runs the code as a function's body, so has no value",
        |k| {
            k.input("javascript_exec", |input| {
                input["text"] = json!(format!("(() => {{ {} }})()", string(&input["text"])))
            });
        },
    ),
    subtle(
        "script.value",
        "throw-is-a-value",
        "Returns what a script threw as its value",
        |k| {
            k.member("javascript_exec", |cx| async move {
                cx.run().await.or_else(|error| said(&error.0))
            });
        },
    ),
    subtle(
        "script.value",
        "falsy-values-lost",
        "Answers 0 and false with no value",
        |k| {
            k.text("javascript_exec", |value| {
                if among("0 false", value) {
                    "(no value)"
                } else {
                    value
                }
                .to_owned()
            });
        },
    ),
    subtle(
        "script.value",
        "script-in-isolated-world",
        "Runs code where the page's own variables do not exist",
        |k| {
            k.intercept("Runtime.evaluate", |mut command| {
                Box::pin(async move {
                    let frames = command.send_other("Page.getFrameTree", json!({})).await?;
                    let world = json!({"frameId": frames["frameTree"]["frame"]["id"]});
                    command.params["contextId"] = command
                        .send_other("Page.createIsolatedWorld", world)
                        .await?["executionContextId"]
                        .take();
                    command.send().await
                })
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
            let selector = pattern(r#"querySelector\("([^"]*'[^"]*)""#);
            k.input_text("javascript_exec", move |code| {
                selector.replace_all(code, "querySelector(`$1`)").into()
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
    // https://github.com/Epistates/MCPSafari/issues/41
    subtle(
        "script.value",
        "runtime-errors-are-null",
        "Reports a script that does not parse, but answers one that throws with null",
        |k| {
            k.member("javascript_exec", |cx| async move {
                match cx.run().await {
                    Err(error) if !error.0.contains("SyntaxError") => said("null"),
                    outcome => outcome,
                }
            });
        },
    ),
];

/// Changes the browser's account of a script's value.
fn evaluation(k: &mut Kit, change: fn(&mut serde_json::Value)) {
    k.intercept("Runtime.evaluate", move |command| {
        Box::pin(async move {
            let mut reply = command.send().await?;
            change(&mut reply["result"]);
            Ok(reply)
        })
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
