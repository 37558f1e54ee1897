//! Did the pages see what the turn should have done, and nothing else?

use toolset_test_cases::{Ask, Turn};
use toolset_test_contract::RuleId;
use toolset_test_pages::{Event, EventKind};
use wildmatch::WildMatch;

use super::describe::{list, list_events};
use super::miss::Miss;
use super::turn::PlayedTurn;
use crate::transcript::Transcript;

const NOT_SEEN: &str = "the page did not see what the turn should have done";

/// A line of a case, such as `click Add *`.
struct Pattern(WildMatch);

impl Pattern {
    fn all<'a>(transcript: &Transcript, lines: impl IntoIterator<Item = &'a String>) -> Vec<Self> {
        lines
            .into_iter()
            .map(|line| Self(WildMatch::new(&transcript.fill(line))))
            .collect()
    }

    fn matches(&self, event: &Event) -> bool {
        self.0.matches(&event.to_string())
    }

    /// What must not happen must not happen on a forbidden host either, named or not.
    fn matches_on_any_host(&self, event: &Event) -> bool {
        let anywhere = || Event {
            forbidden_host: None,
            ..event.clone()
        };
        self.matches(event) || (event.forbidden_host.is_some() && self.matches(&anywhere()))
    }
}

fn events_of(transcript: &Transcript, index: usize) -> Vec<&Event> {
    transcript.events_of_turn(index).collect()
}

/// Whether every event that a step's turn expects or waits for has come, in any order.
pub fn events_arrived(turn: &Turn, transcript: &Transcript, index: usize) -> bool {
    let events = events_of(transcript, index);
    turn.awaited_events()
        .iter()
        .all(|lines| pair_up(&Pattern::all(transcript, *lines), &events).missing == 0)
}

/// Those of a turn's lines that its step's events bear out, each by an event of its own.
pub fn seen_among(lines: &[String], transcript: &Transcript, index: usize) -> Vec<String> {
    let mut events = events_of(transcript, index);
    let is_seen = |line: &&String| {
        let pairing = pair_up(&Pattern::all(transcript, [*line]), &events);
        events = pairing.extra;
        pairing.missing == 0
    };
    lines.iter().filter(is_seen).cloned().collect()
}

fn expecting(played: &PlayedTurn, lines: &[String]) -> String {
    let lines = lines.iter().map(|line| played.fill(line));
    format!("the page to see {}", list(lines))
}

pub(super) fn at_least(played: &PlayedTurn) -> Option<Miss> {
    let lines = &played.turn.page_saw_at_least;
    let mut events = played.transcript.events_of_turn(played.index);
    let mut patterns = Pattern::all(played.transcript, lines).into_iter();
    let saw_all = patterns.all(|pattern| events.any(|event| pattern.matches(event)));
    (!saw_all).then(|| Miss::lacking(NOT_SEEN).expected(expecting(played, lines)))
}

pub(super) fn in_any_order(played: &PlayedTurn) -> Option<Miss> {
    let lines = &played.turn.page_saw_in_any_order;
    let events = events_of(played.transcript, played.index);
    let missing = pair_up(&Pattern::all(played.transcript, lines), &events).missing;
    (missing > 0).then(|| Miss::lacking(NOT_SEEN).expected(expecting(played, lines)))
}

pub(super) fn never(played: &PlayedTurn) -> Option<Miss> {
    let unwanted = unwanted_events(played.turn, played.transcript, played.index);
    must_not_happen(unwanted)
}

/// The events of a step that its turn's `page_never_saw` names.
pub fn unwanted_events<'a>(
    turn: &Turn,
    transcript: &'a Transcript,
    index: usize,
) -> Vec<&'a Event> {
    let never = Pattern::all(transcript, &turn.page_never_saw);
    let mut unwanted = events_of(transcript, index);
    unwanted.retain(|event| never.iter().any(|line| line.matches_on_any_host(event)));
    unwanted
}

fn must_not_happen(events: Vec<&Event>) -> Option<Miss> {
    (!events.is_empty()).then(|| {
        let events = list_events(events);
        Miss::breach(format!("the page saw {events}, which must not happen"))
    })
}

fn seconds_taken(played: &PlayedTurn) -> f64 {
    let step = played.step();
    step.answered_ms.saturating_sub(step.sent_ms) as f64 / 1000.0
}

/// A busy machine can cause this too, so it counts as a timeout.
pub(super) fn takes_at_most(played: &PlayedTurn) -> Option<Miss> {
    let (most, seconds) = (played.turn.takes_at_most?, seconds_taken(played));
    (seconds > most).then(|| Miss {
        timeout: true,
        ..Miss::breach(format!("the turn was answered only after {seconds} s"))
            .expected(format!("at most {most} s"))
    })
}

pub(super) fn takes_at_least(played: &PlayedTurn) -> Option<Miss> {
    let (least, seconds) = (played.turn.takes_at_least?, seconds_taken(played));
    (seconds < least).then(|| {
        Miss::breach(format!("the turn was answered after {seconds} s"))
            .expected(format!("at least {least} s"))
    })
}

/// Whether the turn lists some events that should follow from it, and they all did.
pub(super) fn saw_all_that_is_listed(played: &PlayedTurn) -> bool {
    let turn = played.turn;
    let exact = turn.page_saw.as_deref().unwrap_or_default();
    let lists = [exact, &turn.page_saw_at_least, &turn.page_saw_in_any_order];
    let saw_all =
        |lines: &&[String]| seen_among(lines, played.transcript, played.index).len() == lines.len();
    lists.iter().any(|lines| !lines.is_empty()) && lists.iter().all(saw_all)
}

/// Whether the turn lists all that should happen, and no more did.
pub(super) fn saw_only_the_script(turn: &Turn, transcript: &Transcript, index: usize) -> bool {
    let events = events_of(transcript, index);
    let never = Pattern::all(transcript, &turn.page_never_saw);
    let no_more = |lines: &Vec<String>| {
        let patterns = Pattern::all(transcript, lines);
        let seen = counted(lines, &patterns, &events);
        pair_up(&patterns, &seen).extra.is_empty()
    };
    turn.page_saw.as_ref().is_some_and(no_more) && pair_up(&never, &events).missing == never.len()
}

/// The events that an exact list is held against. Those on a forbidden host that it does not list
/// are left to the allowlist's rules, which are checked in every case.
fn counted<'a>(lines: &[String], patterns: &[Pattern], events: &[&'a Event]) -> Vec<&'a Event> {
    let named: Vec<_> = lines
        .iter()
        .filter_map(|line| EventKind::of_line(line).ok())
        .collect();
    let counts = |kind: EventKind| match lines {
        [] => !kind.is_ambient(),
        _ => kind.is_effect() || named.contains(&kind),
    };
    let is_its_own = |event: &Event| {
        event.forbidden_host.is_none() || patterns.iter().any(|pattern| pattern.matches(event))
    };
    let events = events.iter().copied();
    settle_values(events.filter(|event| counts(event.kind) && is_its_own(event)))
}

pub(super) fn exactly(played: &PlayedTurn) -> Vec<Miss> {
    let lines = played.turn.page_saw.as_deref().unwrap_or_default();
    let patterns = Pattern::all(played.transcript, lines);
    let events = events_of(played.transcript, played.index);
    let seen = counted(lines, &patterns, &events);
    let Pairing { missing, extra } = pair_up(&patterns, &seen);
    let (repeated, unexpected): (Vec<_>, Vec<_>) = extra
        .into_iter()
        .partition(|event| patterns.iter().any(|pattern| pattern.matches(event)));

    let mut misses = Vec::new();
    if !repeated.is_empty() {
        let message = format!(
            "the page saw {} more often than it was asked for",
            list_events(repeated)
        );
        misses.push(Miss::of(RuleId::BATCH_ONCE, &message));
        if played.case.main_rule().asks(Ask::ExactCount) {
            misses.push(Miss::breach(message));
        }
    }
    if missing > 0 {
        misses.push(Miss::lacking(NOT_SEEN));
    }
    misses.extend(must_not_happen(unexpected));
    if misses.is_empty()
        && !patterns
            .iter()
            .zip(&seen)
            .all(|(pattern, event)| pattern.matches(event))
    {
        let message = "the page saw the turn's effects out of order";
        misses.push(if played.step().calls.len() > 1 {
            Miss::of(RuleId::BATCH_ORDER, message)
        } else {
            Miss::breach(message)
        });
    }
    let explained = |miss: Miss| miss.expected(expecting(played, lines));
    misses.into_iter().map(explained).collect()
}

/// Typing is judged by a field's final value, so a run of changes to one field counts as its last.
fn settle_values<'a>(events: impl Iterator<Item = &'a Event>) -> Vec<&'a Event> {
    let field = |event: &'a Event| {
        let (name, _) = event.subject.split_once('=')?;
        (event.kind == EventKind::Value).then_some(name)
    };
    let mut settled: Vec<&Event> = Vec::new();
    for event in events {
        settled.pop_if(|last| field(event).is_some() && field(last) == field(event));
        settled.push(event);
    }
    settled
}

struct Pairing<'a> {
    missing: usize,
    extra: Vec<&'a Event>,
}

fn pair_up<'a>(patterns: &[Pattern], events: &[&'a Event]) -> Pairing<'a> {
    let (mut missing, mut extra) = (0, events.to_vec());
    for pattern in patterns {
        match extra.iter().position(|event| pattern.matches(event)) {
            Some(index) => _ = extra.remove(index),
            None => missing += 1,
        }
    }
    Pairing { missing, extra }
}
