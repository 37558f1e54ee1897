//! One conversation of a log.

use serde_json::{Value, json};
use toolset_test_contract::{Family, Member, Toolset, Toolsets};
use toolset_test_judge::transcript::PlayedCall;
use toolset_test_mock::Declared;

use super::breach::Breaches;
use super::message::Answer;

#[derive(Default)]
pub(super) struct Recording {
    pub turns: Vec<RecordedTurn>,
    /// The `tools` of its latest request that had any, and what they declare.
    pub tools: Option<(String, Declared)>,
    pub toolsets: Toolsets,
    pub streamed: bool,
    pub breaches: Breaches,
    /// The system prompt and the user's words, which are read only for the secrets in them.
    pub private_text: Vec<String>,
    pub has_system_prompt: bool,
    /// For a transcript from our own report.
    pub case_id: Option<String>,
    pub allowed_hosts: Vec<String>,
}

#[derive(Default)]
pub(super) struct RecordedTurn {
    pub calls: Vec<PlayedCall>,
    /// Why the turn did not finish.
    pub unfinished: Option<String>,
    /// The log has only the results, so the calls were made up to fit them.
    pub guessed: bool,
    /// Text that came back beside the results.
    pub beside_results: Vec<String>,
}

pub(super) fn is_browser(call: &PlayedCall) -> bool {
    call.toolset.as_deref() == Some(Family::Browser.as_str())
}

/// Whether the call has the name of one of these members.
pub(super) fn names_any(call: &PlayedCall, members: &[Member]) -> bool {
    members.iter().any(|member| call.name == *member)
}

pub(super) fn text_input<'a>(call: &'a PlayedCall, key: &str) -> Option<&'a str> {
    call.input.get(key)?.as_str()
}

impl Recording {
    pub fn calls(&self) -> impl Iterator<Item = &PlayedCall> {
        self.turns.iter().flat_map(|turn| &turn.calls)
    }

    pub fn declared(&self) -> Option<&Declared> {
        self.tools.as_ref().map(|(_, declared)| declared)
    }

    pub fn browser(&self) -> &'static Toolset {
        self.toolsets.of(Family::Browser)
    }

    /// The browser's members that are on, if the log shows its entry.
    pub fn enabled(&self) -> Option<&[String]> {
        self.declared()?.browser.as_deref()
    }

    /// A request that continues a thread does not repeat the calls that it answers, so they are made up.
    pub fn guess_turn(&self, answers: &[Answer]) -> RecordedTurn {
        let only_browser = self.declared().is_some_and(|declared| {
            declared.browser.is_some()
                && declared.custom_tools.is_empty()
                && declared.computer.is_none()
        });
        let call = |(index, answer): (usize, &Answer)| {
            let outcome = &answer.outcome;
            let (member, target) = if !outcome.images.is_empty() && !outcome.is_error {
                (Member::SCREENSHOT, None)
            } else if outcome.texts.is_empty() && outcome.state.is_some() {
                (Member::LIST_TABS, None)
            } else if outcome.is_error && outcome.text() != self.browser().halt_text {
                (
                    Member::LEFT_CLICK,
                    Some(json!({ "type": "ref", "ref": "" })),
                )
            } else {
                let point = json!({ "type": "coordinate", "x": index % 4, "y": 0 });
                (Member::LEFT_CLICK, Some(point))
            };
            let browser = only_browser.then(|| self.browser().name.into());
            let toolset = answer.toolset.clone().or(browser);
            PlayedCall {
                id: answer.id.clone(),
                name: toolset
                    .as_ref()
                    .map_or("another_tool".into(), |_| member.into()),
                toolset,
                input: target
                    .into_iter()
                    .map(|target| ("target".into(), target))
                    .collect(),
                result: None,
            }
        };
        let mut calls: Vec<_> = answers.iter().enumerate().map(call).collect();
        calls.dedup_by(|a, b| a.id == b.id);
        RecordedTurn {
            guessed: true,
            ..RecordedTurn::of(calls)
        }
    }
}

impl RecordedTurn {
    pub fn of(calls: Vec<PlayedCall>) -> Self {
        Self {
            calls,
            ..Self::default()
        }
    }

    /// As the model's message.
    pub fn message(&self) -> Value {
        let block = |call: &PlayedCall| json!({ "type": "tool_use", "id": call.id, "toolset_name": call.toolset, "name": call.name, "input": call.input });
        json!({ "role": "assistant", "content": self.calls.iter().map(block).collect::<Vec<_>>() })
    }
}
