//! Faults in the results of calls.

use serde_json::json;
use toolset_test_reference::tools::text;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    subtle(
        "result.answered",
        "halted-calls-unanswered",
        "Leaves the calls after a failure unanswered",
        |k| {
            k.results(|_, results| results.retain(|result| !Turn::is_halted(result)));
        },
    ),
    plain(
        "result.answered",
        "text-before-results",
        "Puts a remark ahead of the results",
        |k| {
            k.results(|_, results| results.insert(0, text("Here are the results.")));
        },
    ),
    subtle(
        "result.paired",
        "failure-answered-twice",
        "Answers a failed call twice",
        |k| {
            k.results(|_, results| {
                results.extend(results.iter().find(|result| is_error(result)).cloned())
            });
        },
    ),
    plain(
        "result.toolset-name",
        "no-toolset-name",
        "Never echoes toolset_name",
        |k| k.result(|_, result| drop(remove(result, "toolset_name"))),
    ),
    subtle(
        "result.toolset-name",
        "halts-lack-toolset-name",
        "Omits toolset_name on halted calls",
        |k| {
            k.result(|_, result| {
                if Turn::is_halted(result) {
                    remove(result, "toolset_name");
                }
            });
        },
    ),
    subtle(
        "result.toolset-name",
        "toolset-name-on-everything",
        "Puts toolset_name on custom tools' results too",
        |k| {
            k.result(|call, result| {
                result["toolset_name"] = json!(call.toolset_name.as_deref().unwrap_or("browser"))
            });
        },
    ),
    subtle(
        "result.blocks",
        "page-text-as-document",
        "Adds a document block to get_page_text",
        |k| {
            k.output("get_page_text", |_, blocks| {
            blocks.push(json!({"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": blocks[0]["text"]}}));
        });
        },
    ),
    plain(
        "result.error-content",
        "empty-errors",
        "Gives errors no content",
        |k| {
            k.result(|_, result| {
                if is_error(result) && !Turn::is_halted(result) {
                    result["content"] = json!([]);
                }
            });
        },
    ),
    subtle(
        "result.error-content",
        "screenshot-on-failed-click",
        "Attaches a screenshot to a click that failed",
        |k| {
            k.turn(|turn| async move {
                let mut results = turn.run().await;
                for (call, result) in turn.calls.iter().zip(&mut results) {
                    if among(CLICKS, &call.name) && is_error(result) && !Turn::is_halted(result) {
                        result["content"] = [result["content"][0].take()]
                            .into_iter()
                            .chain(turn.observe("screenshot").await.into_iter().take(1))
                            .collect();
                    }
                }
                results
            });
        },
    ),
    subtle(
        "result.kind",
        "zoom-as-text",
        "Answers zoom with text alone",
        |k| k.output("zoom", |_, blocks| blocks[0] = text("Zoomed.")),
    ),
    subtle(
        "result.kind",
        "hover-says-nothing",
        "Answers hover with a browser_state block alone",
        |k| {
            k.output("hover", |_, blocks| {
                blocks.retain(|block| block["type"] != "text")
            });
        },
    ),
    plain(
        "result.error-flag",
        "errors-as-successes",
        "Sends error text with no error flag",
        |k| {
            k.result(|_, result| {
                if !Turn::is_halted(result) {
                    remove(result, "is_error");
                }
            });
        },
    ),
    subtle(
        "result.error-flag",
        "load-error-as-success",
        "Sends a failed load's error text as a success",
        |k| {
            k.member("navigate", |cx| async move {
                match cx.run().await {
                    Err(error) if error.0.contains("net::") => said(&format!("Error: {error}")),
                    outcome => outcome,
                }
            });
        },
    ),
    // https://github.com/browser-use/browser-use/issues/5252
    subtle(
        "result.error-flag",
        "failures-as-content",
        "Returns every failure as ordinary text",
        |k| {
            k.member("*", |cx| async move {
                cx.run()
                    .await
                    .or_else(|error| said(&format!("Error: {error}")))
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
    // https://github.com/can1357/oh-my-pi/issues/8687
    plain(
        "result.kind",
        "image-flattened-to-a-label",
        "Answers a capture with a text that names the image's type",
        |k| {
            k.output("screenshot zoom", |_, blocks| {
                blocks[0] = text("[Image: image/png]");
            });
        },
    ),
];
