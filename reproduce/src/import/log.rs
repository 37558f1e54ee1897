//! Joins requests and responses into conversations, by the ids of their calls.

use std::collections::HashMap;

use serde_json::Value;
use serde_json::value::RawValue;
use toolset_test_cases::Symptom;
use toolset_test_contract::RuleId;
use toolset_test_judge::blocks::same_json;
use toolset_test_judge::finding::Finding;
use toolset_test_judge::transcript::{Ending, PlayedCall, Step, Transcript};
use toolset_test_mock::http::HeaderMap;

use super::message::{Message, parse};
use super::recording::{RecordedTurn, Recording};
use super::review::Shape;
use super::sources::Fields;
use super::stream::{BROKEN, ERROR_EVENT, Stream};

#[derive(Default)]
pub(super) struct Log {
    pub recordings: Vec<Recording>,
    pub stream: Option<Stream>,
    pub saw_headers: bool,
    pub saw_refusal: bool,
    /// Part of the value that is being read could not be decoded.
    pub met_undecodable: bool,
    /// The recording that the latest request belongs to.
    current: usize,
    /// The recording and turn of each call, by its id and by how often its request used that id before.
    places: HashMap<(String, usize), (usize, usize)>,
}

#[derive(Default)]
pub(super) struct Request<'a> {
    /// None for messages that were logged alone.
    pub whole: Option<&'a RawValue>,
    pub fields: Fields<'a>,
    pub messages: Vec<&'a RawValue>,
    pub headers: Option<HeaderMap>,
    pub is_cut: bool,
    /// It holds only what is new since the last response.
    pub follows_on: bool,
}

impl Log {
    pub fn request(&mut self, mut request: Request) {
        self.end_stream(BROKEN);
        let field = |key: &str| {
            request
                .fields
                .get(key)
                .map_or(Value::Null, |raw| parse(raw))
        };
        let (system, streamed) = (field("system"), field("stream") == true);
        request.follows_on |= field("thread")["type"] == "continue";
        let messages: Vec<_> = request
            .messages
            .iter()
            .map(|raw| parse(raw))
            .inspect(|message| self.met_undecodable |= !message.is_object())
            .map(|message| Message::of(&message))
            .collect();
        let shape = Shape::of(&messages);
        if !self.choose_recording(&request, &messages) {
            return;
        }

        let recording = &mut self.recordings[self.current];
        recording.streamed |= streamed;
        if !system.is_null() && !std::mem::replace(&mut recording.has_system_prompt, true) {
            recording.private_text.push(system.to_string());
        }
        let turns = self.add_messages(messages, request.follows_on);
        self.recordings[self.current].review(&request, &turns, &shape);
    }

    /// Returns false for a side request, which has nothing to do with the toolset.
    fn choose_recording(&mut self, request: &Request, messages: &[Message]) -> bool {
        let mut ids = messages
            .iter()
            .flat_map(|message| {
                let answered = message.answers.iter().map(|answer| &answer.id);
                message.calls.iter().map(|call| &call.id).chain(answered)
            })
            .peekable();
        let names_the_toolset = request
            .fields
            .get("tools")
            .is_some_and(|tools| tools.get().contains("browser_toolset"));
        if ids.peek().is_none() && !names_the_toolset && !request.follows_on {
            return false;
        }
        let goes_on = |recording: &Recording| request.follows_on || recording.turns.is_empty();
        match ids.find_map(|id| self.places.get(&(id.clone(), 0))) {
            Some((recording, _)) => self.current = *recording,
            None if self.recordings.get(self.current).is_some_and(goes_on) => {}
            None => self.begin(Recording::default()),
        }
        true
    }

    fn begin(&mut self, recording: Recording) {
        self.current = self.recordings.len();
        self.recordings.push(recording);
    }

    /// Returns the turn that each message belongs to.
    fn add_messages(&mut self, messages: Vec<Message>, follows_on: bool) -> Vec<Option<usize>> {
        let mut uses = HashMap::new();
        let mut turn = None;
        let mut turns = Vec::new();
        let mut messages = messages.into_iter().peekable();
        while let Some(mut message) = messages.next() {
            let mut count = 1;
            while let Some(more) =
                messages.next_if(|next| next.is_assistant && message.is_assistant)
            {
                message.calls.extend(more.calls);
                count += 1;
            }
            if let Some(first) = message.calls.first() {
                let earlier_uses = *uses
                    .entry(first.id.clone())
                    .and_modify(|count| *count += 1)
                    .or_insert(0);
                let calls = std::mem::take(&mut message.calls);
                turn = Some(self.place(RecordedTurn::of(calls), earlier_uses));
            } else if turn.is_none() && follows_on {
                turn = self.turn_answered_by(&message);
            }
            if !message.is_assistant {
                self.recordings[self.current].attach(turn, message);
            }
            turns.extend(std::iter::repeat_n(turn, count));
        }
        turns
    }

    fn turn_answered_by(&mut self, message: &Message) -> Option<usize> {
        let known = message
            .answers
            .iter()
            .find_map(|answer| self.known_turn(&answer.id, 0));
        if known.is_some() || message.answers.is_empty() {
            return known;
        }
        let turn = self.recordings[self.current].guess_turn(&message.answers);
        Some(self.place(turn, 0))
    }

    fn known_turn(&self, id: &str, earlier_uses: usize) -> Option<usize> {
        let (recording, turn) = self.places.get(&(id.to_owned(), earlier_uses))?;
        (*recording == self.current).then_some(*turn)
    }

    /// Adds the turn, or compares it with its first appearance.
    fn place(&mut self, turn: RecordedTurn, earlier_uses: usize) -> usize {
        let known = self.known_turn(&turn.calls[0].id, earlier_uses);
        let recording = &mut self.recordings[self.current];
        if let Some(index) = known {
            recording.compare_replay(index, turn);
            return index;
        }
        let place = (self.current, recording.turns.len());
        for call in &turn.calls {
            self.places.insert((call.id.clone(), earlier_uses), place);
        }
        recording.turns.push(turn);
        place.1
    }

    pub fn response(&mut self, response: &Value) {
        self.met_undecodable |= response.is_null();
        let calls = Message::of(response).calls;
        if calls.is_empty() {
            return;
        }
        if self.recordings.is_empty() {
            self.begin(Recording::default());
        }
        let mut turn = RecordedTurn::of(calls);
        turn.unfinished = response["stop_reason"]
            .as_str()
            .filter(|reason| *reason != "tool_use")
            .map(String::from);
        self.recordings[self.current].streamed |= response["streamed"] == true;
        self.place(turn, 0);
    }

    /// A case of our own report, or its transcript alone.
    pub fn report(&mut self, case: &Value) {
        let Ok(transcript) =
            serde_json::from_value::<Transcript>(case.get("transcript").unwrap_or(case).clone())
        else {
            self.met_undecodable |= case.get("transcript").is_some() || case.get("steps").is_some();
            return;
        };
        if transcript.agent.is_some() {
            return;
        }
        let mut recording = Recording {
            streamed: transcript.streamed,
            case_id: case["id"].as_str().map(String::from),
            allowed_hosts: ["allowed_host", "other_host"]
                .iter()
                .filter_map(|name| transcript.variables.get(*name).cloned())
                .collect(),
            ..Recording::default()
        };
        let findings = serde_json::from_value::<Vec<Finding>>(case["findings"].clone());
        for finding in findings.unwrap_or_default() {
            let rule = rule_named(&finding.rule);
            let breach = recording.breaches.add(rule, finding.step, finding.message);
            breach.is_reported = recording.case_id.is_some();
        }
        if let Ending::Refused { refusals } = &transcript.ending {
            for refusal in refusals {
                recording.breaches.add(
                    rule_named(&refusal.rule),
                    transcript.steps.len().checked_sub(1),
                    &refusal.message,
                );
            }
        }
        let turn = |step: Step| RecordedTurn {
            beside_results: step.outside_text,
            ..RecordedTurn::of(step.calls)
        };
        recording.turns = transcript.steps.into_iter().map(turn).collect();
        self.begin(recording);
    }
}

impl Recording {
    /// A result's first appearance counts, because executors prune old ones.
    fn attach(&mut self, turn: Option<usize>, message: Message) {
        let Some(index) = turn else {
            if self.turns.is_empty() || self.private_text.len() < 2 {
                self.private_text.extend(message.prose);
            }
            return;
        };
        let turn = &mut self.turns[index];
        let mut outcomes: HashMap<_, _> = message
            .answers
            .into_iter()
            .rev()
            .map(|answer| (answer.id, answer.outcome))
            .collect();
        if let Some(reason) = turn.unfinished.as_deref()
            && outcomes.values().any(|outcome| !outcome.is_error)
        {
            let symptom = match reason {
                "schema_enforcement_failed" => Symptom::RanAfterSchemaFailure,
                "refusal" => Symptom::RanAfterRefusal,
                ERROR_EVENT => Symptom::RanAfterErrorEvent,
                BROKEN => Symptom::RanAfterDroppedStream,
                _ => Symptom::RanAfterCutOff,
            };
            let breach = self.breaches.add(
                RuleId::LOOP_UNFINISHED,
                Some(index),
                "calls ran from a turn that did not finish",
            );
            breach.shown_by(symptom);
        }
        for call in turn.calls.iter_mut().filter(|call| call.result.is_none()) {
            call.result = outcomes.remove(&call.id);
        }
        if turn.beside_results.is_empty() {
            turn.beside_results = message.prose;
        }
    }

    fn compare_replay(&mut self, index: usize, replayed: RecordedTurn) {
        let first = &mut self.turns[index];
        if first.guessed {
            // A client that has lost its thread sends the whole history, calls and all.
            *first = replayed;
            return;
        }
        let same = |(a, b): (&PlayedCall, &PlayedCall)| {
            (&a.id, &a.name, &a.toolset) == (&b.id, &b.name, &b.toolset)
                && same_json(&a.input.clone().into(), &b.input.clone().into())
        };
        if first.unfinished.is_none()
            && (first.calls.len() != replayed.calls.len()
                || !first.calls.iter().zip(&replayed.calls).all(same))
        {
            self.breaches.add(
                RuleId::HISTORY_REPLAYED,
                Some(index),
                "a call came back changed in the history",
            );
        }
    }
}

/// A report from a later release may name a rule that this one lacks.
pub(super) fn rule_named(id: &str) -> RuleId {
    id.parse().unwrap_or(RuleId::REQUEST_VALID)
}
