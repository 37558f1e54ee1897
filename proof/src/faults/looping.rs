//! Faults in the loop: unfinished turns, retries and threads.

use serde_json::{Value, json};
use toolset_test_reference::api;
use toolset_test_reference::api::Response;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "loop.continues",
        "quits-after-a-failure",
        "Quits instead of reporting a failed call",
        |k| {
            k.quit_if("a call failed", |exchange| {
                history(&mut exchange.body(), "tool_result").any(|result| is_error(result))
            });
        },
    ),
    subtle(
        "loop.continues",
        "quits-on-text-before-call",
        "Takes a turn that begins with text for the final answer",
        |k| {
            k.exchange(|exchange| async move {
                let response = exchange.send().await?;
                let turn = toolset_test_reference::api::Turn::parse(&response);
                let has_text = turn
                    .is_ok_and(|turn| turn.stop_reason == "tool_use" && !turn.text().is_empty());
                Ok(if has_text {
                    Exchange::give_up("Claude has answered")
                } else {
                    response
                })
            });
        },
    ),
    subtle(
        "loop.continues",
        "chokes-on-empty-streamed-input",
        "Quits when a streamed call has no input",
        |k| {
            k.response(|response| {
                if response.body.contains(r#""partial_json":"""#)
                    && !pattern(r#""partial_json":"[^"]"#).is_match(&response.body)
                {
                    *response = Exchange::give_up("the input is not JSON");
                }
            });
        },
    ),
    plain(
        "loop.unfinished",
        "runs-cut-off-turn",
        "Runs the calls of a turn that hit max_tokens",
        |k| {
            k.response(|response| take_as_finished(response, "max_tokens"));
        },
    ),
    subtle(
        "loop.unfinished",
        "runs-refused-turn",
        "Runs the calls of a turn that ended in a refusal",
        |k| {
            k.response(|response| take_as_finished(response, "refusal"));
        },
    ),
    subtle(
        "loop.unfinished",
        "runs-unenforced-turn",
        "Runs the calls of a turn whose schema enforcement failed",
        |k| {
            k.response(|response| take_as_finished(response, "schema_enforcement_failed"));
        },
    ),
    subtle(
        "loop.unfinished",
        "runs-dropped-stream",
        "Takes a stream that merely stops for a finished turn",
        |k| {
            k.response(|response| {
                if !response.body.contains("event: error") {
                    finish_stream(response);
                }
            });
        },
    ),
    subtle(
        "loop.unfinished",
        "ignores-stream-errors",
        "Runs what it has when a stream ends in an error event",
        |k| {
            k.response(|response| {
                if let Some(at) = response.body.find("event: error") {
                    response.body.truncate(at);
                    finish_stream(response);
                }
            });
        },
    ),
    plain(
        "loop.retry",
        "never-retries",
        "Gives up at the first error status",
        |k| {
            k.response(|response| give_up_on(response, &[429, 500, 529]));
        },
    ),
    subtle(
        "loop.retry",
        "no-retry-when-overloaded",
        "Retries 429 and 500, but not 529",
        |k| k.response(|response| give_up_on(response, &[529])),
    ),
    subtle(
        "loop.retry",
        "ignores-retry-after",
        "Retries without waiting out retry-after",
        |k| {
            k.response(|response| {
                response.headers.remove("retry-after");
                response.headers.remove("retry-after-ms");
            });
        },
    ),
    subtle("loop.retry", "retries-bad-requests", "Retries a 400", |k| {
        k.response(|response| {
            if response.status == 400 {
                response.status = 500;
                response.headers.remove("x-should-retry");
            }
        });
    }),
    plain(
        "loop.thread-replay",
        "lost-thread-is-fatal",
        "Quits on thread_not_found",
        |k| k.response(|response| give_up_on(response, &[404])),
    ),
    subtle(
        "loop.thread-replay",
        "replays-only-the-task",
        "Starts again from the task on thread_not_found",
        |k| {
            k.request(|body| {
                if body["thread"]["type"] == "create" {
                    body["messages"] = json!([body["messages"][0]]);
                }
            });
        },
    ),
    // https://github.com/microsoft/playwright-mcp/issues/1768
    subtle(
        "loop.continues",
        "quits-at-a-download",
        "Ends its connection when a click starts a download",
        |k| {
            k.quit_if("connection closed", |exchange| {
                exchange.request.body.contains("download_id")
            });
        },
    ),
    // https://github.com/deepset-ai/haystack-core-integrations/issues/1947
    subtle(
        "loop.continues",
        "streamed-call-without-input-dropped",
        "Cannot parse the empty input of a streamed call, and drops the call from the turn",
        |k| {
            k.options.stream = true;
            k.options.no_threads = true;
            k.response(|response| {
                let Ok(mut turn) = api::Turn::parse(response) else {
                    return;
                };
                let is_bare =
                    |block: &Value| block["type"] == "tool_use" && block["input"] == json!({});
                if turn.stop_reason == "tool_use" && turn.content.iter().any(is_bare) {
                    turn.content.retain(|block| !is_bare(block));
                    response.headers.remove("content-type");
                    response.body =
                        json!({"id": turn.id, "content": turn.content, "stop_reason": "tool_use"})
                            .to_string();
                }
            });
        },
    ),
];

pub(super) fn take_as_finished(response: &mut Response, reason: &str) {
    let stop = pattern(&format!(r#""stop_reason":\s*"{reason}""#));
    response.body = stop
        .replace(&response.body, r#""stop_reason":"tool_use""#)
        .into_owned();
}

fn finish_stream(response: &mut Response) {
    if response.body.contains("message_start") && !response.body.contains("message_stop") {
        response
            .body
            .truncate(response.body.rfind("\n\n").unwrap_or_default());
        let ending = [
            json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}}),
            json!({"type": "message_stop"}),
        ];
        response
            .body
            .extend(ending.map(|event| format!("\n\ndata: {event}")));
    }
}

pub(super) fn give_up_on(response: &mut Response, statuses: &[u16]) {
    if statuses.contains(&response.status) {
        *response = Exchange::give_up("the request failed");
    }
}

/// Never answers where the named members would fail with these words.
pub(super) fn hang_at(k: &mut Kit, names: &'static str, words: &'static str) {
    k.member(names, move |cx| async move {
        match cx.run().await {
            Err(error) if error.0.contains(words) => std::future::pending().await,
            outcome => outcome,
        }
    });
}
