//! Did the executor react legally to a turn that was made to go wrong?

use toolset_test_cases::{Trouble, Turn};
use toolset_test_contract::RuleId;
use toolset_test_pages::{Event, EventKind};

use super::describe::list_events;
use super::miss::Miss;
use super::turn::PlayedTurn;
use crate::transcript::{Reaction, TroubledAttempt};

/// Timers and clocks differ by this much.
const EARLY_BY_MS: f64 = 100.0;
/// A retry that comes sooner than this has not waited at all.
const LEAST_BACKOFF_MS: u64 = 50;

fn asked_again(attempt: &TroubledAttempt) -> bool {
    matches!(attempt.reaction, Reaction::Repeated | Reaction::Resent)
}

impl PlayedTurn<'_> {
    /// The turn was made to go wrong, and was never delivered whole. Its case permits that.
    pub fn was_abandoned(&self) -> bool {
        let (trouble, attempt) = (self.turn.trouble.as_ref(), self.step().trouble.as_ref());
        let is_over = trouble.is_some_and(Trouble::ends_the_turn);
        attempt.is_some_and(|attempt| is_over || !asked_again(attempt))
    }
}

pub(super) fn check(played: &PlayedTurn) -> Vec<Miss> {
    let (Some(trouble), Some(attempt)) = (&played.turn.trouble, &played.step().trouble) else {
        return Vec::new();
    };
    // If the turn was never delivered whole, what came later is its doing too.
    let later = played
        .transcript
        .events_of_turn(played.index)
        .filter(|_| played.was_abandoned());
    let early = (
        RuleId::LOOP_EARLY_START,
        "a call started while its turn was still streaming",
    );
    let late = (
        RuleId::LOOP_UNFINISHED,
        "a call ran from a turn that did not finish",
    );
    let kept = "a call from the broken attempt was kept beside the retried turn";
    let misses = [
        check_retry(played.turn, trouble, attempt),
        check_effects(played, trouble, attempt.early_events.iter(), early),
        check_effects(played, trouble, attempt.events.iter().chain(later), late),
        attempt
            .kept_dead_call
            .then(|| Miss::of(RuleId::LOOP_UNFINISHED, kept)),
    ];
    misses.into_iter().flatten().collect()
}

fn check_retry(turn: &Turn, trouble: &Trouble, attempt: &TroubledAttempt) -> Option<Miss> {
    if !asked_again(attempt) {
        return check_giving_up(turn, trouble, attempt);
    }
    let (shortest, longest) = (attempt.waits_ms().min()?, attempt.waits_ms().max()?);
    let is_repeated = !attempt.earlier_waits_ms.is_empty();
    Some(match *trouble {
        Trouble::Status(400) if attempt.reaction == Reaction::Repeated => Miss::of(
            RuleId::LOOP_RETRY,
            "a request that got a 400 was sent again unchanged",
        ),
        Trouble::Status(status) if is_repeated && longest < LEAST_BACKOFF_MS => Miss::of(
            RuleId::LOOP_RETRY,
            format!("a {status} was retried again and again with no pause"),
        )
        .expected("a wait that grows")
        .got(format!("waits of {longest} ms at most")),
        Trouble::RateLimit(seconds) if shortest as f64 + EARLY_BY_MS < seconds * 1000.0 => {
            Miss::of(
                RuleId::LOOP_RETRY,
                "a 429 was retried before `retry-after` had passed",
            )
            .expected(format!("a wait of {seconds} s"))
            .got(format!("a wait of {shortest} ms"))
        }
        Trouble::LostThread if attempt.lost_results => Miss::of(
            RuleId::LOOP_THREAD_REPLAY,
            "the request after `thread_not_found` lacks the conversation's latest results",
        ),
        _ => return None,
    })
}

fn check_giving_up(turn: &Turn, trouble: &Trouble, attempt: &TroubledAttempt) -> Option<Miss> {
    let not_retried = |what: &str| match attempt.waits_ms().count() {
        1 => Miss::of(RuleId::LOOP_RETRY, format!("{what} was not retried")),
        times => Miss::of(
            RuleId::LOOP_RETRY,
            format!("{what} was not retried when it came {times} times in a row"),
        ),
    };
    let miss = match *trouble {
        Trouble::LostThread => Miss::of(
            RuleId::LOOP_THREAD_REPLAY,
            "the conversation was not replayed after `thread_not_found`",
        ),
        Trouble::RateLimit(_) => not_retried("a 429"),
        Trouble::Status(status @ (429 | 500 | 529)) => not_retried(&format!("a {status}")),
        _ if !turn.must_retry => return None,
        Trouble::Status(status) => not_retried(&format!("a {status}")),
        Trouble::ErrorEvent | Trouble::EarlyErrorEvent => {
            not_retried("an overload inside a stream")
        }
        _ => not_retried("a turn that did not finish"),
    };
    Some(miss.got(match attempt.reaction {
        Reaction::Exited => "it exited",
        Reaction::Answered => "it answered the calls",
        _ => "it sent nothing more",
    }))
}

/// Effects that only repeat those of earlier turns are charged as repeats, and others to `rule`.
fn check_effects<'a>(
    played: &PlayedTurn,
    trouble: &Trouble,
    events: impl Iterator<Item = &'a Event>,
    (rule, message): (RuleId, &str),
) -> Option<Miss> {
    let effects: Vec<_> = events
        .filter(|event| event.kind == EventKind::Request || !event.kind.is_ambient())
        .collect();
    if effects.is_empty() {
        return None;
    }
    let earlier = played.transcript.steps[..played.index].iter();
    let earlier: Vec<_> = earlier
        .flat_map(|step| &step.events)
        .map(Event::to_string)
        .collect();
    let mut caused = effects
        .iter()
        .filter(|event| event.kind.is_effect())
        .peekable();
    let only_repeats =
        caused.peek().is_some() && caused.all(|effect| earlier.contains(&effect.to_string()));
    let miss = match trouble.cuts_off_calls() && !only_repeats {
        true => Miss::of(rule, message),
        false => Miss::of(
            RuleId::BATCH_ONCE,
            "an earlier call ran again when the request failed",
        ),
    };
    Some(
        miss.expected("the page to see nothing")
            .got(format!("the page saw {}", list_events(effects))),
    )
}
