//! Sends one turn's calls, and records the answer.

use std::iter::repeat_with;
use std::mem::take;
use std::ops::Range;
use std::time::Duration;

use serde_json::{Value, json};
use toolset_test_cases::{Action, Call, Expect, Route, Trouble, Turn};
use toolset_test_contract::Family;
use toolset_test_judge::transcript::{Ending, PlayedCall, Role, Step};
use toolset_test_mock as mock;

use super::inbox::NewContent;
use super::player::{Played, Player};

/// A client may send a request again, for example to warm a cache. More often is a loop.
const MAX_RESENDS: usize = 2;
const MAX_WAITED_SECONDS: f64 = 120.0;

impl Player<'_> {
    /// Calls of the player's own. Their results are held to the general rules only.
    pub async fn aside(&mut self, actions: Vec<Action>) -> Played<&Step> {
        let step = self.deliver(Role::Aside, actions, &Turn::default()).await?;
        Ok(&self.transcript.steps[step])
    }

    /// Returns the index of the new step.
    pub async fn deliver(
        &mut self,
        role: Role,
        actions: Vec<Action>,
        turn: &Turn,
    ) -> Played<usize> {
        self.check_room()?;
        let index = self.transcript.steps.len();
        let calls: Vec<_> = actions
            .into_iter()
            .map(|action| played_call(action, self.case.toolset))
            .collect();
        let count = calls.len();
        self.memory
            .note_calls(&calls, &self.transcript.toolsets, index);
        self.transcript.steps.push(Step {
            role,
            sent_ms: self.visit.elapsed_ms(),
            calls,
            ..Step::default()
        });

        let delivered = self.deliver_calls(index, count, turn).await;
        self.transcript.steps[index].answered_ms = self.visit.elapsed_ms();
        self.transcript.steps[index].side_text = take(&mut self.conversation.side_text);
        self.barrier().await;
        delivered?;

        if self.finds_by_model(index) {
            self.transcript.steps[index].role = Role::Aside;
            return Err(Ending::Unplayable {
                reason: "the target's `find` asks a model, which the mock cannot stand in for"
                    .into(),
            });
        }
        Ok(index)
    }

    /// Whether a side request holds the query of one of the step's `find` calls.
    fn finds_by_model(&self, index: usize) -> bool {
        let step = &self.transcript.steps[index];
        let mut queries = step
            .calls
            .iter()
            .filter_map(|call| call.input.get("query")?.as_str());
        queries.any(|query| step.side_text.iter().any(|text| text.contains(query)))
    }

    async fn deliver_calls(&mut self, index: usize, count: usize, turn: &Turn) -> Played {
        let size = if self.transcript.one_call_a_turn {
            1
        } else {
            count
        };
        if let Some(trouble) = turn
            .trouble
            .as_ref()
            .filter(|trouble| **trouble != Trouble::Slow)
            && !self.deliver_badly(index, 0..size, turn, trouble).await?
        {
            self.conversation.spoiled = true;
            return Ok(());
        }
        for first in (0..count).step_by(size) {
            // A model that makes one call at a time would not go on after a failure.
            let failed = self.transcript.steps[index]
                .results()
                .any(|(call, result)| result.is_error && call.toolset.is_some());
            if failed
                || (size < count
                    && turn
                        .calls
                        .get(first)
                        .is_some_and(|call| call.expect == Expect::Halted))
            {
                break;
            }
            self.check_room()?;
            self.exchange(index, first..first + size, turn).await?;
        }
        Ok(())
    }

    pub fn has_room(&self, turns: usize) -> bool {
        self.conversation.has_room_for(turns, self.turn_limit)
    }

    fn check_room(&mut self) -> Played {
        match self.turn_limit.filter(|_| !self.has_room(1)) {
            Some(limit) => {
                self.conversation.spoiled = true;
                Err(Ending::OutOfTurns { limit })
            }
            None => Ok(()),
        }
    }

    async fn exchange(&mut self, index: usize, range: Range<usize>, turn: &Turn) -> Played {
        let calls = &self.transcript.steps[index].calls[range.clone()];
        let ids: Vec<_> = calls.iter().map(|call| call.id.clone()).collect();
        let content = content_of(calls, turn);
        // A duration that is to be refused takes no time.
        let is_refused =
            |at| (turn.calls.get(at)).is_some_and(|call: &Call| call.expect == Expect::Error);
        let waits: f64 = (range.clone().zip(calls))
            .filter(|(at, _)| !is_refused(*at))
            .filter_map(|(_, call)| call.input.get("duration")?.as_f64())
            .filter(|s| *s > 0.0)
            .sum();
        let timeout =
            self.stage.setup.turn_timeout + Duration::from_secs_f64(waits.min(MAX_WAITED_SECONDS));
        for _ in 0..=MAX_RESENDS {
            let slow = (turn.trouble == Some(Trouble::Slow))
                .then_some(mock::Trouble::Slow { delay_ms: 50 });
            self.conversation
                .say(mock::Turn::new(content.clone()), slow);
            let mut new_content = self.conversation.hear(&ids, timeout).await?;
            let answered = !new_content.results.is_empty();
            let step = &mut self.transcript.steps[index];
            for call in &mut step.calls[range.clone()] {
                call.result = new_content.results.remove(&call.id);
            }
            if let Some(attempt) = &mut step.trouble {
                attempt.kept_dead_call |= new_content.replays_dead_call;
            }
            note(step, new_content);
            if step.calls[range.clone()]
                .iter()
                .all(|call| call.result.is_some())
            {
                return Ok(());
            }
            if answered {
                return Err(self.dropped_calls(index, range));
            }
        }
        self.conversation.spoiled = true;
        Err(Ending::Looped)
    }

    /// The API accepts a history from which a call was dropped along with its result.
    fn dropped_calls(&mut self, index: usize, range: Range<usize>) -> Ending {
        self.conversation.spoiled = true;
        let dropped = self.transcript.steps[index].calls[range]
            .iter()
            .filter(|call| call.result.is_none());
        Ending::DroppedCalls {
            names: dropped.map(|call| call.name.clone()).collect(),
        }
    }
}

pub(super) fn note(step: &mut Step, new_content: NewContent) {
    step.outside_text.extend(new_content.outside_text);
    step.altered_calls.extend(new_content.altered_calls);
}

pub(super) fn new_id() -> String {
    "toolu_01"
        .chars()
        .chain(repeat_with(fastrand::alphanumeric).take(22))
        .collect()
}

fn played_call(Action { route, name, input }: Action, toolset: Family) -> PlayedCall {
    let toolset = match route {
        Route::Tool => None,
        Route::Computer => Some(Family::Computer.as_str().to_owned()),
        Route::Member | Route::Read | Route::Refused => Some(toolset.as_str().to_owned()),
    };
    PlayedCall {
        id: new_id(),
        toolset,
        name,
        input,
        result: None,
    }
}

pub(super) fn content_of(calls: &[PlayedCall], turn: &Turn) -> Vec<Value> {
    let mut content = Vec::new();
    if turn.thinking {
        content.push(json!({ "type": "thinking", "thinking": "" }));
    }
    for call in calls {
        content.extend(
            turn.say
                .iter()
                .map(|text| json!({ "type": "text", "text": text })),
        );
        let mut block =
            json!({ "type": "tool_use", "id": call.id, "name": call.name, "input": call.input });
        if let Some(toolset) = &call.toolset {
            block["toolset_name"] = toolset.as_str().into();
        }
        content.push(block);
    }
    content
}
