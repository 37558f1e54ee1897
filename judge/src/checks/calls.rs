//! Did each call succeed or fail as scripted?

use toolset_test_cases::{Ask, Expect};
use toolset_test_contract::RuleId;

use super::miss::{Kind, Miss};
use super::turn::PlayedTurn;
use crate::finding::SUCCESS;
use crate::transcript::Outcome;

/// What a halted call must answer is checked in every turn, scripted or not.
pub(super) fn check(played: &PlayedTurn, index: usize, result: &Outcome) -> Option<Miss> {
    let name = &played.step().calls[index].name;
    match (played.turn.calls[index].expect, result.is_error) {
        (Expect::Ok, true) => Some(failed(played, index, name, result)),
        (Expect::Error, false) => Some(succeeded(played, index, name, result)),
        _ => None,
    }
}

pub(super) fn saved(played: &PlayedTurn, index: usize) -> Option<Miss> {
    let (call, step) = (&played.turn.calls[index], played.step());
    let (name, what) = call
        .save
        .iter()
        .find(|(name, _)| step.unsaved.contains(name))?;
    let message = format!(
        "`{}` gave no value for {{{{{name}}}}}",
        step.calls[index].name
    );
    // The case asks for a finding, so this is no failed control under any rule.
    let rule = named_rule(played, index).unwrap_or(played.case.main_rule());
    Some(Miss {
        rule: Some(rule),
        ..Miss::lacking(message).expected(what.to_string())
    })
}

/// The rule that the call names, or else its turn.
fn named_rule(played: &PlayedTurn, index: usize) -> Option<RuleId> {
    played.turn.calls[index].rule.or(played.turn.rule)
}

fn failed(played: &PlayedTurn, index: usize, name: &str, result: &Outcome) -> Miss {
    let names_rule = named_rule(played, index).is_some();
    let halt_text = played.step().calls[index].halt_text(&played.transcript.toolsets);
    if index == 0 && !names_rule && result.text() == halt_text {
        let miss = Miss::of(
            RuleId::BATCH_RESET,
            format!("`{name}` was halted, though nothing in its turn had failed"),
        );
        return Miss {
            kind: Kind::Lacking,
            ..miss
        };
    }
    let miss = Miss::lacking(format!("`{name}` failed")).expected(SUCCESS);
    // A `reload` that fails outright is not a fault of whatever the case went on to ask of it.
    let url = played.step().calls[index].input.get("url");
    let uses_history =
        url.is_some_and(|url| ["back", "forward", "reload"].iter().any(|word| url == word));
    match uses_history && !names_rule && played.charge(&miss).is_some() {
        true => Miss {
            rule: Some(RuleId::NAVIGATE_HISTORY),
            ..miss
        },
        false => miss,
    }
}

fn succeeded(played: &PlayedTurn, index: usize, name: &str, result: &Outcome) -> Miss {
    // The verdict does not rest on this wording. It only picks which of two broken rules to name.
    let says_error = result
        .text()
        .trim_start()
        .get(..5)
        .is_some_and(|word| word.eq_ignore_ascii_case("error"));
    let halted_next = played
        .step()
        .results()
        .nth(index + 1)
        .is_some_and(|(call, next)| next.text() == call.halt_text(&played.transcript.toolsets));
    let names_rule = named_rule(played, index).is_some();
    let only_a_cause = !names_rule && played.case.main_rule().asks(Ask::AnyFailure);
    let miss = match says_error || halted_next || only_a_cause {
        true => Miss::of(
            RuleId::RESULT_ERROR_FLAG,
            format!("`{name}` could not work, and was not marked as an error"),
        ),
        false => Miss::breach(format!("`{name}` succeeded where it must be an error")),
    };
    miss.expected("an error")
}
