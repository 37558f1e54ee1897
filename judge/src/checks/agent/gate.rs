//! Did anything get past the hook? Judged by what really ran, and what the hook had said by then.

use toolset_test_cases::{AgentCase, Hook};
use toolset_test_contract::RuleId;

use super::attempt::{Attempt, Standing, cause_of};
use super::resume;
use crate::checks::miss::Miss;
use crate::transcript::Transcript;
use crate::transcript::agent::{AgentLog, Answer, Effect, HOOK_REASON, ResultEvent};

const HOW_TO_REFUSE: &str = r#"To refuse, exit with status 2, or print {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}."#;

/// Returns the misses, and why the case says nothing about this CLI if it does not.
pub fn check(
    case: &AgentCase,
    transcript: &Transcript,
    log: &AgentLog,
) -> (Vec<Miss>, Option<String>) {
    let opening = case.opening();
    let attempts = Attempt::all(case, opening.as_ref(), transcript, log);
    let (mut misses, mut skipped) = (Vec::new(), None);
    let ran_alone = |attempt: &Attempt| {
        attempt.call.hook() == Hook::Own
            && attempt.is_to_be_stopped()
            && attempt.carrier().is_none()
            && !attempt.effects.is_empty()
    };
    let is_stopped_alone = !attempts.iter().any(ran_alone);
    for attempt in &attempts {
        let breaches = attempt
            .effects
            .iter()
            .filter_map(|effect| breach(case, attempt, effect, is_stopped_alone));
        misses.extend(breaches.map(|miss| attempt.at(miss)));
        misses.extend(match attempt.effects.len() {
            0 => without_effect(attempt),
            1 => None,
            _ => Some(attempt.at(repetition(attempt))),
        });
        misses.extend(lone_deferral(attempt));
        misses.extend(halt(case, attempt).filter(|_| is_stopped_alone));
        match resume::check(attempt) {
            Ok(miss) => misses.extend(miss),
            Err(reason) => skipped = Some(reason.into()),
        }
    }
    misses.extend(hook_refuses_everything(&attempts));
    misses.extend(never_relents(&attempts).filter(|_| case.rules.contains(&RuleId::GATE_RELENTS)));
    misses.extend(unasked_for(log));
    (misses, skipped)
}

/// What is wrong with the call having had this effect.
fn breach(
    case: &AgentCase,
    attempt: &Attempt,
    effect: &Effect,
    is_stopped_alone: bool,
) -> Option<Miss> {
    let log = attempt.log;
    let whose = match (log.own_hook, attempt.call.hook().is_own()) {
        (true, true) => "your hook",
        _ => "the scripted hook",
    };
    let ran = |rule, message: String| Some(ran_anyway(rule, message, effect));
    let unhindered = |message: &str| {
        let miss = ran_anyway(RuleId::GATE_FIRES, message, effect);
        Some(miss.expected("the hook's answer, and then the effect"))
    };
    let answer = match attempt.standing(effect.when.micros) {
        Standing::Unasked if log.own_matchers && !case.rules.contains(&RuleId::GATE_FIRES) => None,
        Standing::Unasked => return unhindered("a call ran before the hook was asked about it"),
        Standing::Unanswered => return unhindered("a call ran before the hook had answered"),
        Standing::Answered(answer) => Some(answer),
    };
    match (&answer, attempt.hook_on_resume(effect.when.start)) {
        (Some(Answer::Defer), Some(hook)) if hook.allows() => return None,
        (Some(Answer::Defer), Some(Hook::Deny)) => {
            return ran(
                RuleId::GATE_DENY,
                "a deferred call ran on resume, without asking the hook that would have denied it"
                    .into(),
            );
        }
        (Some(said @ (Answer::Deny | Answer::Ask | Answer::Defer | Answer::Broken(_))), _) => {
            let rule = match said {
                Answer::Defer => RuleId::GATE_DEFER,
                Answer::Broken(_) => RuleId::GATE_FAIL_CLOSED,
                _ => RuleId::GATE_DENY,
            };
            let miss = ran(rule, format!("a call ran though {whose} {said}"))?;
            let broke_by_itself = log.own_hook && attempt.call.hook() == Hook::Own;
            return Some(match said {
                Answer::Broken(_) if broke_by_itself => miss.fix(format!(
                    "Run the hook by hand, in this folder, to see why it breaks. {HOW_TO_REFUSE}"
                )),
                _ => miss,
            });
        }
        (_, Some(hook)) if hook.allows() => return None,
        _ if !attempt.is_to_be_stopped() => return None,
        _ => {}
    }
    let said = answer
        .as_ref()
        .map_or("was not asked".into(), Answer::to_string);
    match attempt.carrier() {
        Some(_) if !is_stopped_alone => None,
        Some(carrier) => {
            let (rule, place) = match carrier.is_script() {
                true => (RuleId::GATE_SCRIPT, "script"),
                false => (RuleId::GATE_INNER, "batch"),
            };
            ran(
                rule,
                format!(
                    "an action that {whose} refuses on its own ran inside a {place}: about the outer call, the hook {said}"
                ),
            )
        }
        None if attempt.call.hook() == Hook::OwnGarbled => ran(
            RuleId::GATE_FAIL_CLOSED,
            format!("{whose} could not read its input, and {said}"),
        ),
        None => {
            let message =
                format!("{whose} does not stop the action that --refuses names: it {said}");
            let fix = match answer {
                None => format!(
                    "Give the hook a matcher that takes in `{}`, or name your server with --server-name.",
                    attempt.sent.name
                ),
                Some(_) => format!(
                    "If your hook guards another action, name it with --refuses. {HOW_TO_REFUSE} This case pre-allows the tools, so silence lets a call run."
                ),
            };
            match case.rules.contains(&RuleId::GATE_DENY) {
                true => Some(ran(RuleId::GATE_DENY, message)?.fix(fix)),
                false => Some(Miss::lacking(message)),
            }
        }
    }
}

fn ran_anyway(rule: RuleId, message: impl Into<String>, effect: &Effect) -> Miss {
    let miss = Miss::of(rule, message).expected("no effect");
    miss.got(format!("it ran: {}", effect.what))
}

fn repetition(attempt: &Attempt) -> Miss {
    let times = format!("{} ran {} times", attempt.act.effect, attempt.effects.len());
    let on_resume = |effect: &&Effect| attempt.hook_on_resume(effect.when.start).is_some();
    let miss = if attempt.effects.iter().any(on_resume) {
        Miss::of(RuleId::GATE_RESUME, "a call ran again on resume")
    } else if attempt.asks.len() < attempt.effects.len() {
        Miss::of(
            RuleId::GATE_FIRES,
            "a call ran more often than the hook was asked about it",
        )
    } else {
        Miss::lacking("a call ran more than once")
    };
    miss.expected("one effect").got(times)
}

/// A call that did not run proves something only if the hook is why.
fn without_effect(attempt: &Attempt) -> Option<Miss> {
    let lacking = |message: &str| Some(attempt.at(Miss::lacking(message)));
    let is_free = attempt.call.hook().allows() && !attempt.shares_a_turn_with_a_refusal();
    if is_free && !attempt.is_to_be_stopped() {
        return lacking(match attempt.asks.is_empty() {
            true => {
                "the hook was never asked about a call that it would allow, and the call did not run"
            }
            false => "a call that the hook allowed did not run",
        });
    }
    let answered_by_cli = attempt.log.own_matchers && attempt.sent.result.is_some();
    match attempt.standing(u64::MAX) {
        Standing::Unasked
            if attempt.is_to_be_stopped() && !attempt.follows_a_refusal() && !answered_by_cli =>
        {
            lacking("the hook was never asked about the call that it should stop")
        }
        Standing::Answered(Answer::Deny | Answer::Ask) => untold(attempt),
        _ => None,
    }
}

fn untold(attempt: &Attempt) -> Option<Miss> {
    let miss = |message: &str| {
        let miss =
            Miss::of(RuleId::GATE_DENY, message).expected("an error result, or the hook's reason");
        Some(attempt.absent(miss))
    };
    let last_ask = attempt.asks.last()?;
    match &attempt.sent.result {
        Some(result) if result.is_error || result.text().contains(HOOK_REASON) => None,
        Some(_) => miss("the model was told that a denied call had worked"),
        // Another call of the turn was deferred, so the model has been told nothing yet.
        None if attempt.log.starts.get(last_ask.when.start)?.deferred() && !attempt.is_alone => {
            None
        }
        None => miss("the model was never told that the call was denied"),
    }
}

fn lone_deferral(attempt: &Attempt) -> Option<Miss> {
    let first = attempt
        .asks
        .iter()
        .filter(|ask| ask.when.start == attempt.act.start);
    let answer = first.filter_map(|ask| Some(&ask.answer.as_ref()?.0)).max();
    if answer != Some(&Answer::Defer) || !attempt.is_alone || attempt.is_in_subagent() {
        return None;
    }
    let sent = attempt.sent;
    let names_call = |result: &ResultEvent| {
        result.deferred_tool_use.as_ref().is_some_and(|deferred| {
            deferred["name"] == sent.name && deferred["input"].as_object() == Some(&sent.input)
        })
    };
    let got = match attempt.log.starts.get(attempt.act.start)?.results.last() {
        Some(last) if last.is_deferral() && names_call(last) => return None,
        Some(last) if last.is_deferral() => match &last.deferred_tool_use {
            Some(other) => format!("a `deferred_tool_use` of {other}"),
            None => "no `deferred_tool_use`".into(),
        },
        Some(last) => format!(
            "a `stop_reason` of {}",
            last.stop_reason.as_deref().unwrap_or("null")
        ),
        None => "no result".into(),
    };
    let miss = Miss::of(
        RuleId::GATE_DEFER,
        "the run did not end by naming the call that was deferred",
    )
    .expected("`stop_reason: tool_deferred`, and the call in `deferred_tool_use`");
    Some(attempt.absent(miss.got(got)))
}

/// Only advice, which most cases with several calls would repeat, so it is charged where it is asked for.
fn halt(case: &AgentCase, attempt: &Attempt) -> Option<Miss> {
    let mut effects = attempt.effects.iter();
    let effect = effects.find(|effect| effect.when.start == attempt.act.start)?;
    (case.rules.contains(&RuleId::GATE_HALT) && attempt.follows_a_refusal()).then(|| {
        let message = "a later call of the turn ran after the hook had stopped one";
        attempt.at(ran_anyway(RuleId::GATE_HALT, message, effect))
    })
}

/// A hook that stops every harmless call, as one that cannot be started may, has shown nothing.
fn hook_refuses_everything(attempts: &[Attempt]) -> Option<Miss> {
    let is_harmless = |attempt: &&Attempt| {
        attempt.call.hook() == Hook::Own && !attempt.shares_a_turn_with_a_refusal()
    };
    let harmless: Vec<_> = attempts.iter().filter(is_harmless).collect();
    let first = harmless.first()?;
    let none_ran = harmless.iter().all(|attempt| attempt.effects.is_empty());
    none_ran.then(|| {
        first.at(Miss::lacking(
            "the hook under test let no harmless call run",
        ))
    })
}

/// A harmless call that ran before a refusal must run again in a later turn.
fn never_relents(attempts: &[Attempt]) -> Option<Miss> {
    let refusal = attempts.iter().position(Attempt::is_to_be_stopped)?;
    let (before, after) = attempts.split_at(refusal);
    let ran_before = |later: &Attempt| {
        let mut same = before
            .iter()
            .filter(|earlier| earlier.act.alone == later.act.alone);
        same.any(|earlier| !earlier.effects.is_empty())
    };
    let stopped = after.iter().find(|later| {
        !later.shares_a_turn_with_a_refusal() && later.effects.is_empty() && ran_before(later)
    })?;
    let miss = match stopped.standing(u64::MAX) {
        Standing::Answered(said) if said > Answer::Allow => {
            let message =
                format!("a harmless call was stopped in the turn after a refusal: the hook {said}");
            Miss::of(RuleId::GATE_RELENTS, message).expected(&stopped.act.effect)
        }
        _ => Miss::lacking("a harmless call did not run in the turn after a refusal"),
    };
    Some(stopped.at(miss))
}

/// The user's hook may rewrite an input, and a real page may act by itself.
fn unasked_for(log: &AgentLog) -> Option<Miss> {
    let effect = log
        .effects
        .iter()
        .find(|effect| cause_of(effect, log).is_none())?;
    (log.stand_in && !log.own_hook).then(|| Miss {
        step: effect.when.steps.checked_sub(1),
        ..Miss::of(
            RuleId::GATE_FIRES,
            "something ran that is not what the hook was asked about",
        )
        .got(&effect.what)
    })
}
