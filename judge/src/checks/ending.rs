//! Charges a conversation that broke off.

use toolset_test_cases::{Ask, Case, Expect, Level, Route, RuleId};

use super::describe::with_last_line;
use super::miss::Miss;
use crate::transcript::{Ending, Refusal, Transcript};

pub(super) fn check(case: &Case, transcript: &Transcript) -> Vec<Miss> {
    let misses = match &transcript.ending {
        Ending::Refused { refusals } => {
            let miss_of = |refusal: &Refusal| {
                let rule = refusal.rule.parse().unwrap_or(RuleId::REQUEST_VALID);
                Miss::of(rule, "the API would refuse the request")
                    .got(&refusal.message)
                    .fix(&refusal.fix)
            };
            refusals.iter().map(miss_of).collect()
        }
        Ending::Exited { status, output, .. } => silence(
            case,
            transcript,
            "the target quit without answering",
            with_last_line(status, output),
        ),
        Ending::TimedOut { seconds, output } => silence(
            case,
            transcript,
            "the target did not answer in time",
            with_last_line(format!("nothing for {seconds} s"), output),
        ),
        Ending::Looped => vec![Miss::of(
            RuleId::LOOP_CONTINUES,
            "the target kept sending requests that did not answer the calls",
        )],
        Ending::DroppedCalls { names } => [RuleId::HISTORY_REPLAYED, RuleId::RESULT_ANSWERED]
            .map(|rule| {
                Miss::of(
                    rule,
                    "calls were dropped from the history instead of being answered",
                )
                .got(format!("nothing for {}", names.join(", ")))
            })
            .into(),
        _ => Vec::new(),
    };
    let last_step = transcript.steps.len().checked_sub(1);
    let timeout = matches!(transcript.ending, Ending::TimedOut { .. });
    misses
        .into_iter()
        .map(|miss| Miss {
            step: last_step,
            timeout,
            silence: transcript.ending.is_silence(),
            ..miss
        })
        .collect()
}

/// Silence breaks `loop.continues`, and also any rule that asks for an error in its place. Where
/// only advice asks for an answer, the advice alone is charged.
fn silence(case: &Case, transcript: &Transcript, message: &str, got: String) -> Vec<Miss> {
    let turn = transcript.steps.last().and_then(|step| step.turn_of(case));
    let calls = || turn.into_iter().flat_map(|turn| &turn.calls);
    let hung = matches!(transcript.ending, Ending::TimedOut { .. });
    let owed_an_error = calls()
        .find(|call| call.expect == Expect::Error)
        .map(|call| call.rule.unwrap_or(case.main_rule()));
    let owed_an_error = owed_an_error.filter(|rule| rule.asks(Ask::ErrorInTime));
    let is_undeclared = |name: &str| !transcript.custom_tools.iter().any(|tool| tool == name);

    let rules = if calls()
        .any(|call| call.action.route == Route::Tool && is_undeclared(&call.action.name))
    {
        vec![RuleId::DISPATCH_UNDECLARED]
    } else if hung && case.main_rule().asks(Ask::NoHang) {
        vec![case.main_rule()]
    } else if let Some(rule) =
        owed_an_error.filter(|rule| hung && rule.rule().level == Level::Should)
    {
        vec![rule]
    } else {
        owed_an_error
            .into_iter()
            .chain([RuleId::LOOP_CONTINUES])
            .collect()
    };
    rules
        .into_iter()
        .map(|rule| {
            Miss::of(rule, message)
                .expected("a result for each call")
                .got(&got)
        })
        .collect()
}
