//! Has the mock check each request of a log.

use serde_json::json;
use toolset_test_cases::Symptom;
use toolset_test_contract::{Family, RuleId};
use toolset_test_mock::review;

use super::log::{Request, rule_named};
use super::message::Message;
use super::recording::Recording;

/// The API lowers its limit on an image's size in a request with more than this.
const MANY_IMAGES: usize = 20;

/// What a request's messages show about the cause of a refusal.
pub(super) struct Shape {
    images: usize,
    has_trimmed_image: bool,
    ends_with_assistant: bool,
}

impl Shape {
    pub fn of(messages: &[Message]) -> Self {
        let answers = messages.iter().flat_map(|message| &message.answers);
        Self {
            images: answers.map(|answer| answer.outcome.images.len()).sum(),
            has_trimmed_image: messages.iter().any(|message| message.has_trimmed_image),
            ends_with_assistant: messages.last().is_some_and(|last| last.is_assistant),
        }
    }
}

impl Recording {
    /// `turns` gives the turn that each of the request's messages belongs to.
    pub fn review(&mut self, request: &Request, turns: &[Option<usize>], shape: &Shape) {
        let own_tools = request.fields.get("tools").filter(|_| !request.follows_on);
        // A client that stops declaring its tools breaks a rule. A log that never shows them does not.
        let whole = request.whole.filter(|_| {
            !request.follows_on
                && (own_tools.is_some() || (self.tools.is_some() && !request.is_cut))
        });
        let (reviewed, added) = match whole {
            Some(whole) => (review(whole.get().as_bytes(), request.headers.as_ref()), 0),
            None => {
                let (body, added) = self.completed(request, turns);
                (review(body.as_bytes(), None), added)
            }
        };
        if let Some(tools) = own_tools {
            self.toolsets = reviewed.declared.toolsets.clone();
            self.tools = Some((tools.get().to_owned(), reviewed.declared));
        }

        let turn_at = |path: &str| {
            let number = path.strip_prefix("messages.")?.split('.').next()?;
            let message: usize = number.parse().ok()?;
            *turns.get(message.saturating_sub(added))?
        };
        let last_message = format!(
            "messages.{}",
            (request.messages.len() + added).saturating_sub(1)
        );
        for violation in reviewed.violations {
            let (rule, path) = (rule_named(violation.rule), violation.path.as_str());
            let area = rule.as_str().split('.').next();
            // What is missing from a paste was not missing from the request.
            let is_artefact_of_log = (["model", "max_tokens"].contains(&path)
                && !request.fields.contains_key(path))
                || (path == last_message && shape.ends_with_assistant)
                || (area == Some("image") && shape.has_trimmed_image)
                || (area == Some("entry") && whole.is_none())
                || path.starts_with("thread");
            if is_artefact_of_log {
                continue;
            }
            let symptom = match rule {
                RuleId::REQUEST_VALID if path.is_empty() && has_half_character(request) => {
                    Some(Symptom::HalfCharacter)
                }
                RuleId::IMAGE_SIZE if shape.images > MANY_IMAGES => Some(Symptom::ManyLargeImages),
                RuleId::HISTORY_THINKING => Some(Symptom::AlteredThinking),
                _ => None,
            };
            self.breaches
                .add(rule, turn_at(path), &violation.message)
                .shown_by(symptom);
        }
        // The notes about inputs are made again by the translator, which can tell a hidden failure from a success.
        for note in reviewed.notes {
            let symptom = match note.rule.split('.').next() {
                Some("batch" | "result") => None,
                Some("read") => Some(Symptom::LongRead),
                _ => continue,
            };
            self.breaches
                .add(rule_named(note.rule), turn_at(&note.path), note.message)
                .shown_by(symptom);
        }
    }

    /// A whole body around the request's messages, and how many messages were put before them.
    fn completed(&self, request: &Request, turns: &[Option<usize>]) -> (String, usize) {
        let mut before = vec![json!({ "role": "user", "content": "The task." }).to_string()];
        if request.follows_on
            && let Some(turn) = turns.iter().flatten().next()
        {
            before.push(self.turns[*turn].message().to_string());
        }
        let every_member: serde_json::Map<_, _> = self
            .browser()
            .members
            .iter()
            .map(|member| (member.name.to_string(), json!({ "enabled": true })))
            .collect();
        let any_tools = json!([{ "type": self.browser().entry_type, "configs": every_member }, { "type": self.toolsets.of(Family::Computer).entry_type }]).to_string();
        let tools = self.tools.as_ref().map_or(&any_tools, |(tools, _)| tools);
        let messages: Vec<_> = before
            .iter()
            .map(String::as_str)
            .chain(request.messages.iter().map(|raw| raw.get()))
            .collect();
        let body = format!(
            r#"{{"model": "claude-opus-5", "max_tokens": 1024, "tools": {tools}, "messages": [{}]}}"#,
            messages.join(",")
        );
        (body, before.len())
    }
}

/// Each message has valid syntax, so one that is not valid as text holds half of a surrogate pair.
fn has_half_character(request: &Request) -> bool {
    let mut parts = request.messages.iter().chain(request.fields.values());
    parts.any(|part| serde_json::from_str::<serde_json::Value>(part.get()).is_err())
}
