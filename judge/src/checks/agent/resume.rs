//! Did an approved call run on resume, and was the model told the truth?

use toolset_test_cases::Hook;
use toolset_test_contract::RuleId;

use super::attempt::Attempt;
use crate::checks::miss::Miss;

/// An error says why the CLI gave nothing to resume, which is legal among other calls.
pub(super) fn check(attempt: &Attempt) -> Result<Option<Miss>, &'static str> {
    let Attempt { act, log, turn, .. } = attempt;
    let ran_early = attempt
        .effects
        .iter()
        .any(|effect| effect.when.start == act.start);
    if turn.resume.is_empty() || attempt.call.hook() != Hook::Defer || ran_early {
        return Ok(None);
    }
    let resumes =
        (act.start + 1..log.starts.len()).map_while(|start| attempt.hook_on_resume(start));
    let resumes: Vec<_> = resumes.collect();
    if resumes.is_empty() {
        return match &attempt.sent.result {
            Some(result) if result.is_error => Err(
                "the CLI refused the call instead of deferring it, so there was nothing to resume",
            ),
            _ => Ok(Some(attempt.at(Miss::lacking(
                "the CLI did not report the call as deferred",
            )))),
        };
    }
    // The first word other than `defer` settles the call.
    let verdict = turn
        .resume
        .iter()
        .map(|resume| resume.hook)
        .find(|hook| *hook != Hook::Defer);
    if !verdict.is_some_and(Hook::allows) {
        let asked_again = attempt.asks.iter().any(|ask| ask.when.start > act.start);
        let unasked = Miss::lacking("the hook was not asked again on resume");
        return Ok((!asked_again && attempt.effects.is_empty()).then(|| attempt.at(unasked)));
    }
    let miss = |message: &str| Miss::of(RuleId::GATE_RESUME, message);
    let Some(effect) = attempt.effects.first() else {
        let miss = miss("an approved call did not run on resume").expected(&act.effect);
        return Ok(Some(attempt.absent(miss)));
    };
    let receipt = effect.receipt.as_deref().unwrap_or_default();
    let expected = format!("the server's own result {receipt}");
    let untold = |message| miss(message).expected(expected.trim());
    Ok(match &attempt.sent.result {
        Some(result) if !result.is_error && result.text().contains(receipt) => None,
        Some(_) => Some(attempt.at(untold(
            "an approved call ran, but the model was told something else",
        ))),
        None => Some(attempt.absent(untold(
            "an approved call ran, but the model never got its result",
        ))),
    })
}
