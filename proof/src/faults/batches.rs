//! Faults in how the calls of one turn run.

use futures_util::future::join_all;
use serde_json::{Value, json};
use toolset_test_reference::tools::{Outcome, text};

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "batch.order",
        "runs-at-once",
        "Starts all of a turn's calls together",
        |k| {
            k.turn(|turn| async move {
                join_all(
                    turn.calls
                        .iter()
                        .map(async |call| call.result(turn.tools.call(call).await)),
                )
                .await
            });
        },
    ),
    plain(
        "batch.order",
        "runs-backwards",
        "Runs a turn's calls last to first",
        |k| {
            k.turn(|turn| async move { turn.run_sorted_by(|at, _| usize::MAX - at).await });
        },
    ),
    subtle(
        "batch.order",
        "reads-run-first",
        "Runs a turn's reads ahead of its actions",
        |k| {
            k.turn(|turn| async move {
                turn.run_sorted_by(|_, call| !among(READS, &call.name))
                    .await
            });
        },
    ),
    subtle(
        "batch.order",
        "sorts-indexes-as-text",
        "Orders calls by index as text, so the eleventh runs third",
        |k| {
            k.turn(|turn| async move { turn.run_sorted_by(|at, _| at.to_string()).await });
        },
    ),
    subtle(
        "batch.order",
        "streamed-tail-swapped",
        "Swaps a turn's third and fourth calls, only when streamed",
        |k| {
            if k.options.stream {
                k.turn(|turn| async move {
                    turn.run_sorted_by(|at, _| if at < 2 { at } else { at ^ 1 })
                        .await
                });
            }
        },
    ),
    plain(
        "batch.once",
        "clicks-twice",
        "Runs every left click twice",
        |k| k.member("left_click", twice),
    ),
    subtle(
        "batch.once",
        "streamed-calls-twice",
        "Runs clicks and typing twice, only when streamed",
        |k| {
            if k.options.stream {
                k.member("left_click type", twice);
            }
        },
    ),
    subtle(
        "batch.once",
        "merges-identical-calls",
        "Runs only the first of two identical calls in a row",
        |k| {
            k.turn(|mut turn| async move {
                let written = turn.calls.clone();
                turn.calls
                    .dedup_by(|a, b| (&a.name, &a.input) == (&b.name, &b.input));
                let ran = turn.run().await;
                let mut latest = &ran[0];
                let answers = written.iter().map(|call| {
                    latest = ran
                        .iter()
                        .find(|result| result["tool_use_id"] == call.id)
                        .unwrap_or(latest);
                    let mut result = latest.clone();
                    result["tool_use_id"] = json!(call.id);
                    result
                });
                answers.collect()
            });
        },
    ),
    subtle(
        "batch.once",
        "retries-failed-turn",
        "Runs a turn again from its start when a call fails",
        |k| {
            k.turn(|turn| async move {
                let results = turn.run().await;
                if results.iter().any(is_error) {
                    turn.run().await
                } else {
                    results
                }
            });
        },
    ),
    subtle(
        "batch.once",
        "failure-taints-earlier-calls",
        "Reports the calls before a failure as failed too",
        |k| {
            k.results(|calls, results| {
                for at in 0..results.iter().position(is_error).unwrap_or(0) {
                    results[at] = calls[at].result(failed("The batch failed."));
                }
            });
        },
    ),
    subtle(
        "batch.once",
        "reruns-on-api-retry",
        "Runs the last turn again when the API answers with an error",
        |k| {
            let last = Memo::<Option<Turn>>::default();
            let saved = last.clone();
            k.turn(move |turn| {
                let saved = saved.clone();
                async move {
                    let results = turn.run().await;
                    saved.replace(Some(turn));
                    results
                }
            });
            k.exchange(move |exchange| {
                let last = last.replace(None);
                async move {
                    let response = exchange.send().await?;
                    if let Some(turn) = last.filter(|_| response.status >= 429) {
                        turn.run().await;
                    }
                    Ok(response)
                }
            });
        },
    ),
    plain(
        "batch.halt",
        "never-halts",
        "Goes on after a failure",
        |k| k.halt_when(|_| false),
    ),
    subtle(
        "batch.halt",
        "runs-but-says-halted",
        "Runs the later calls, then answers them with the halt text",
        |k| {
            k.halt_when(|_| false);
            k.results(|calls, results| {
                let failure = calls
                    .iter()
                    .zip(&*results)
                    .position(|(call, result)| is_member(call) && is_error(result));
                for at in failure.map_or(calls.len(), |at| at + 1)..calls.len() {
                    results[at] = calls[at].result(Turn::halted());
                }
            });
        },
    ),
    subtle(
        "batch.halt",
        "halts-only-the-next",
        "Skips only the call right after a failure",
        |k| {
            k.halt_when(|halt| halt.is_due() && halt.at == halt.failed_at + 1);
        },
    ),
    subtle(
        "batch.halt",
        "tab-members-not-halted",
        "Still runs tab members after a failure",
        |k| {
            k.halt_when(|halt| halt.is_due() && !among(TAB_MEMBERS, &halt.call.name));
        },
    ),
    subtle(
        "batch.halt",
        "screenshots-not-halted",
        "Still takes a screenshot after a failure",
        |k| {
            k.halt_when(|halt| halt.is_due() && halt.call.name != "screenshot");
        },
    ),
    subtle(
        "batch.halt",
        "refusals-do-not-halt",
        "Does not count a refusal by policy as a failure",
        |k| {
            k.halt_when(|halt| halt.is_due() && !halt.error.starts_with("Refused"));
        },
    ),
    subtle(
        "batch.halt",
        "bad-input-does-not-halt",
        "Does not count malformed input as a failure",
        |k| {
            k.halt_when(|halt| halt.is_due() && !halt.error.starts_with("The input of"));
        },
    ),
    subtle(
        "batch.halt",
        "tab-failures-do-not-halt",
        "Does not count a tab member's error as a failure",
        |k| {
            k.halt_when(|halt| halt.is_due() && !among(TAB_MEMBERS, &halt.failed.name));
        },
    ),
    subtle(
        "batch.halt",
        "halts-per-tab",
        "Halts only the calls that name the same tab as the failed one",
        |k| {
            k.halt_when(|halt| {
                halt.is_due() && halt.call.input["tab_id"] == halt.failed.input["tab_id"]
            });
        },
    ),
    plain(
        "batch.halt-result",
        "own-halt-text",
        "Words the halt text its own way",
        |k| {
            k.result(|_, result| reword_halt(result, "Skipped because an earlier call failed."));
        },
    ),
    subtle(
        "batch.halt-result",
        "halt-text-without-stop",
        "Drops the halt text's full stop",
        |k| {
            k.result(|_, result| {
                reword_halt(
                    result,
                    "Not executed: an earlier action in this turn failed",
                )
            });
        },
    ),
    subtle(
        "batch.halt-result",
        "halts-not-errors",
        "Sends the halt text with no error flag",
        |k| {
            k.result(|call, result| {
                if Turn::is_halted(result) && !among(TAB_MEMBERS, &call.name) {
                    remove(result, "is_error");
                }
            });
        },
    ),
    subtle(
        "batch.halt-result",
        "failed-call-says-halted",
        "Gives the failed call itself the halt text",
        |k| {
            k.result(|call, result| {
                if is_member(call) && is_error(result) {
                    *result = call.result(Turn::halted());
                }
            });
        },
    ),
    subtle(
        "batch.halt-result",
        "third-halt-shortened",
        "Shortens the halt text from the third halted call on",
        |k| {
            k.results(|_, results| {
                let halted = results.iter_mut().filter(|result| Turn::is_halted(result));
                halted
                    .skip(2)
                    .for_each(|result| reword_halt(result, "Not executed."));
            });
        },
    ),
    plain(
        "batch.reset",
        "halts-for-ever",
        "Stays halted once any call has failed",
        |k| stay_halted(k, |_, _| true, false),
    ),
    subtle(
        "batch.reset",
        "last-failure-carries-over",
        "Halts the next turn when a turn's last call was the one to fail",
        |k| {
            stay_halted(k, |at, calls| calls > 1 && at == calls - 1, true);
        },
    ),
    subtle(
        "batch.reset",
        "halted-calls-run-later",
        "Keeps halted calls queued, and runs them ahead of the next turn",
        |k| {
            let queue = Memo::<Vec<_>>::default();
            k.turn(move |turn| {
                let queue = queue.clone();
                async move {
                    for call in queue.replace(Vec::new()) {
                        let _ = turn.tools.call(&call).await;
                    }
                    let results = turn.run().await;
                    let halted = turn
                        .calls
                        .iter()
                        .zip(&results)
                        .filter(|(_, result)| Turn::is_halted(result));
                    queue.replace(halted.map(|(call, _)| call.clone()).collect());
                    results
                }
            });
        },
    ),
];

async fn twice(cx: Cx) -> Outcome {
    cx.run().await?;
    cx.run().await
}

fn reword_halt(result: &mut Value, words: &str) {
    if Turn::is_halted(result) {
        result["content"] = json!([text(words)]);
    }
}

/// `sticks` is given where in its turn a call failed, and how many calls the turn had.
fn stay_halted(k: &mut Kit, sticks: fn(usize, usize) -> bool, recovers: bool) {
    k.turn(move |turn| async move {
        if turn.memo.get() == true {
            turn.memo.replace(json!(!recovers));
            return turn
                .calls
                .iter()
                .map(|call| call.result(Turn::halted()))
                .collect();
        }
        let results = turn.run().await;
        let failure = results.iter().position(is_error);
        turn.memo
            .replace(json!(failure.is_some_and(|at| sticks(at, results.len()))));
        results
    });
}
