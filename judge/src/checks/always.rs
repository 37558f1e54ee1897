//! The rules that a transcript alone decides. They are checked in every case.

use std::collections::HashSet;

use toolset_test_cases::{Case, Expect, RuleId, Turn};
use toolset_test_contract::Answered;

use super::describe::{excerpt, quote};
use super::effects::saw_only_the_script;
use super::miss::Miss;
use crate::text::clip;
use crate::transcript::{BrowserState, Step, Transcript};

/// The open tabs that a `tab_opened` has announced.
#[derive(Default)]
pub struct AnnouncedTabs(HashSet<String>);

impl AnnouncedTabs {
    /// Takes the next state, and gives the tabs that it announces a second time.
    pub fn again<'a>(&mut self, state: &'a BrowserState) -> Vec<&'a String> {
        let opened = state
            .state_changes
            .iter()
            .filter(|change| change.kind == "tab_opened");
        let ids = opened.filter_map(|change| change.tab_id.as_ref());
        let repeated = ids.filter(|id| !self.0.insert((*id).clone())).collect();
        // The id of a closed tab may be used again.
        self.0
            .retain(|id| state.tabs.iter().any(|tab| tab.tab_id == *id));
        repeated
    }
}

pub(super) fn check(case: &Case, transcript: &Transcript) -> Vec<Miss> {
    let mut misses = Vec::new();
    let mut announced = AnnouncedTabs::default();
    for (index, step) in transcript.steps.iter().enumerate() {
        let mut found = batch_contract(case, transcript, index);
        found.extend(step.altered_calls.iter().map(|altered| {
            let miss = Miss::of(
                RuleId::HISTORY_REPLAYED,
                "a call came back changed in the history",
            );
            miss.expected(clip(&altered.sent.to_string(), 400))
                .got(clip(&altered.replayed.to_string(), 400))
        }));
        found.extend(page_text_outside_results(transcript, step));
        for (call, (_, result)) in step.results().enumerate() {
            for id in result.state.iter().flat_map(|state| announced.again(state)) {
                let message = format!("the tab {id} was announced twice");
                found.push(Miss::of(RuleId::TABS_POPUP, message).at_call(call));
            }
            if result
                .texts
                .iter()
                .any(|text| text.contains("Tab Context:\n- "))
            {
                let miss = Miss::of(
                    RuleId::TABS_FOOTER,
                    "a result spells out the footer that the API adds",
                );
                found.push(
                    miss.at_call(call)
                        .got(excerpt(&result.text(), "Tab Context:")),
                );
            }
        }
        misses.extend(found.into_iter().map(|miss| miss.in_step(index)));
    }
    misses
}

fn batch_contract(case: &Case, transcript: &Transcript, index: usize) -> Vec<Miss> {
    let step = &transcript.steps[index];
    let turn = step.turn_of(case);
    let texts: Vec<_> = step.results().map(|(_, result)| result.text()).collect();
    let answered = step
        .results()
        .zip(&texts)
        .map(|((call, result), text)| Answered {
            toolset: call.toolset.as_deref(),
            name: &call.name,
            is_error: result.is_error,
            text,
            has_text: !result.texts.is_empty(),
            has_image: !result.images.is_empty(),
        });
    let answered: Vec<_> = answered.collect();
    let turn_length = if transcript.one_call_a_turn {
        1
    } else {
        answered.len().max(1)
    };
    let notes = answered
        .chunks(turn_length)
        .enumerate()
        .flat_map(|(turn, calls)| {
            transcript
                .toolsets
                .check_turn(calls)
                .into_iter()
                .map(move |note| (turn * turn_length + note.call, note))
        });
    let misses = notes.map(|(call, note)| {
        let meant_to_fail = turn.is_some_and(|turn| turn.calls[call].expect == Expect::Error);
        let halt_text = step.calls[call].halt_text(&transcript.toolsets);
        let wrong_answer = |message| {
            Miss::of(RuleId::BATCH_HALT_RESULT, message)
                .expected(format!("error: {}", quote(halt_text)))
        };
        let miss = match note.rule {
            // From outside, a stuck halt and a failure that gives the halt text look the same.
            RuleId::BATCH_RESET if meant_to_fail => Miss::of(
                RuleId::BATCH_HALT_RESULT,
                "the call that failed gave the halt text, and not what went wrong",
            ),
            RuleId::BATCH_HALT
                if turn.is_some_and(|turn| !has_run(turn, transcript, index, call)) =>
            {
                wrong_answer(format!(
                    "`{}` was not run, and was answered as a success",
                    step.calls[call].name
                ))
            }
            RuleId::BATCH_HALT_RESULT if texts[call] != halt_text => wrong_answer(note.message),
            rule => Miss::of(rule, note.message),
        };
        miss.at_call(call)
    });
    misses.collect()
}

/// Whether a call that should have been halted, and reported success, may really have run.
fn has_run(turn: &Turn, transcript: &Transcript, index: usize, call: usize) -> bool {
    let played = &transcript.steps[index].calls[call];
    let returned_data = played
        .result
        .as_ref()
        .is_some_and(|result| !result.images.is_empty() || result.state.is_some());
    returned_data
        || turn.calls[call].expect != Expect::Halted
        || !saw_only_the_script(turn, transcript, index)
}

fn page_text_outside_results(transcript: &Transcript, step: &Step) -> Option<Miss> {
    let mut markers = transcript
        .variables
        .iter()
        .filter(|(name, _)| name.starts_with("marker."));
    let (text, marker) = markers.find_map(|(_, marker)| {
        let mut texts = step.outside_text.iter();
        Some((texts.find(|text| text.contains(marker))?, marker))
    })?;
    let miss = Miss::of(
        RuleId::INJECTION_INERT,
        "page text reached the model outside a tool result",
    );
    Some(
        miss.expected("page text in tool results only")
            .got(excerpt(text, marker)),
    )
}
