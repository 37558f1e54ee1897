//! What an import left out, and what it could not carry over, for the user to read.

use std::collections::HashSet;

use toolset_test_contract::Member;
use toolset_test_judge::text::count;
use toolset_test_judge::transcript::PlayedCall;

use super::hosts::{address, host_of};
use super::recording::{Recording, is_browser, names_any, text_input};

#[derive(Debug, Default)]
pub struct Omissions {
    pub removed: Vec<String>,
    pub not_carried: Vec<String>,
    /// The only text of the log's that the case holds.
    pub kept: Vec<String>,
}

impl Omissions {
    pub(super) fn of(recording: &Recording, saw_headers: bool, staged_failures: usize) -> Self {
        let calls_to = |members: &[Member]| {
            recording
                .calls()
                .filter(|call| is_browser(call) && names_any(call, members))
                .count()
        };
        let results = || recording.calls().filter_map(|call| call.result.as_ref());
        let urls = recording.calls().filter_map(|call| text_input(call, "url"));
        let addresses = urls
            .filter(|url| url.contains(['.', ':']))
            .filter_map(address);
        let hosts: HashSet<_> = addresses.map(|url| host_of(&url).to_owned()).collect();
        let mut removed = Vec::new();
        if saw_headers {
            removed.push("all headers, with any keys and cookies".into());
        }
        if recording.has_system_prompt {
            removed.push("the system prompt".into());
        }
        removed.push("the task and all other prose".into());
        removed.extend(counted(&[
            (
                results().filter(|result| !result.texts.is_empty()).count(),
                "result text",
                ", with any page text, tokens and cookies",
            ),
            (
                results().map(|result| result.images.len()).sum(),
                Member::SCREENSHOT.as_str(),
                "",
            ),
            (
                hosts.len(),
                "host",
                ", with every path and query: now fixture addresses",
            ),
            (
                calls_to(&[Member::TYPE, Member::FORM_INPUT]),
                "typed text",
                ": now text of the same shape",
            ),
            (
                calls_to(&[Member::JAVASCRIPT_EXEC]),
                "script",
                ": now one that only reports that it ran",
            ),
            (
                calls_to(&[Member::FILE_UPLOAD]),
                "upload",
                ": now of files in the run's own folders",
            ),
        ]));
        let is_unknown_member = |call: &&PlayedCall| {
            is_browser(call) && recording.browser().member(&call.name).is_none()
        };
        let mut not_carried = counted(&[
            (
                recording.calls().filter(|call| !is_browser(call)).count(),
                "call",
                " to other tools: left out, or sent to a harmless stand-in",
            ),
            (
                recording.calls().filter(is_unknown_member).count(),
                "name",
                " of no member: now a made-up one",
            ),
            (
                staged_failures,
                "failure",
                " that the site caused: now a stale ref, a dead address or the like. If the bug needs its own kind, try `run --rule`",
            ),
            (
                calls_to(&[Member::FIND, Member::ZOOM]),
                "find or zoom input",
                ": now fixed ones",
            ),
            (
                calls_to(&[Member::WAIT, Member::HOLD_KEY]),
                Member::WAIT.as_str(),
                ": now at most 0.2 s",
            ),
            (
                recording.turns.iter().filter(|turn| turn.guessed).count(),
                "turn",
                " of a thread whose calls are not in the log: made up to fit the results. Log the responses too",
            ),
            (
                recording.calls().count() - results().count(),
                "call",
                " with no result in the log: judged by input alone",
            ),
        ]);
        not_carried.push("the site's layout and scripts".into());
        Self {
            removed,
            not_carried,
            kept: Vec::new(),
        }
    }
}

/// A line for each number that is not zero, with its noun and the rest of the line.
fn counted(lines: &[(usize, &str, &str)]) -> Vec<String> {
    lines
        .iter()
        .filter(|(number, ..)| *number > 0)
        .map(|(number, noun, rest)| count(*number, noun) + rest)
        .collect()
}
