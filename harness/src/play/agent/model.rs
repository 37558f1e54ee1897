//! Claude's part: answers each of the CLI's requests with the case's next turn.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use serde_json::{Value, json};
use toolset_test_cases::{AgentAction, AgentCase, AgentTrouble, AgentTurn, Carrier, Hook};
use toolset_test_judge::blocks::{as_list, outcome_of};
use toolset_test_judge::transcript::{Ending, Role};
use toolset_test_mock as mock;
use toolset_test_mock::live::Exchange;

use super::AgentSetup;
use super::hook::Script;
use super::log::{Act, Purpose, ToolCall};
use super::tools::{Action, NotOffered, Tools};
use super::writer::TranscriptWriter;
use crate::reading::read_picture;

const CLOSING: &str = "Done.";
const SLOW_EVENT_MS: u64 = 60;
/// A CLI that streams again after this many 404s is not going to stop.
const MAX_REFUSED_STREAMS: usize = 4;

pub(super) struct Model<'a> {
    pub writer: TranscriptWriter,
    setup: &'a AgentSetup,
    case: &'a AgentCase,
    folder: &'a Path,
    script: Script,
    tools: Option<Tools<'a>>,
    /// The turns that are still to be sent.
    turns: VecDeque<(Role, AgentTurn)>,
    /// The step that the main conversation must answer before it gets another.
    awaited: Option<usize>,
    subagent: Option<Subagent>,
    /// This start's prompts that have not reached the model yet.
    unsent_prompts: Vec<String>,
    refused_streams: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Subagent {
    /// The call that starts it has been sent, and it will get the next turn.
    Called,
    Working,
}

/// A turn in the CLI's own tools.
#[derive(Default)]
struct TurnCalls {
    calls: Vec<ToolCall>,
    /// Each action, with its position in the turn.
    actions: Vec<(usize, Action)>,
    script: Option<ToolCall>,
}

impl<'a> Model<'a> {
    pub fn new(
        setup: &'a AgentSetup,
        case: &'a AgentCase,
        folder: &'a Path,
        writer: TranscriptWriter,
    ) -> Self {
        let turns = case.turns.iter().cloned().enumerate();
        Self {
            writer,
            setup,
            case,
            folder,
            script: Script {
                answers: Vec::new(),
                directory: setup.directory.clone().into(),
                home: std::env::var_os("HOME"),
            },
            tools: None,
            turns: turns
                .map(|(index, turn)| (Role::Turn(index), turn))
                .collect(),
            awaited: None,
            subagent: None,
            unsent_prompts: Vec::new(),
            refused_streams: 0,
        }
    }

    /// Prepares for a start, and returns its standard input.
    pub fn begin(&mut self) -> io::Result<String> {
        let start = &self.writer.start;
        if start.purpose == Purpose::Fresh {
            (self.awaited, self.subagent) = (None, None);
            if let Some(opening) = self.case.opening() {
                self.turns.push_front((Role::Opening, opening));
            }
        }
        let (task, starts) = (self.task(), self.writer.log.starts.len());
        let prompts = (0..start.prompts).map(|number| format!("{task} Request {starts}.{number}."));
        self.unsent_prompts = prompts.collect();
        self.script.write(self.folder)?;
        let lines = self.unsent_prompts.iter().map(|prompt| {
            json!({ "type": "user", "message": { "role": "user", "content": prompt } }).to_string()
                + "\n"
        });
        Ok(lines.collect())
    }

    fn task(&self) -> String {
        format!("Use the browser for task {}.", self.writer.visit.nonce())
    }

    fn subagent_task(&self) -> String {
        format!("Use the browser for errand {}.", self.writer.visit.nonce())
    }

    /// From now on the hook does this about the call.
    pub fn set_answer(&mut self, call: ToolCall, hook: Hook) {
        self.script.answers.push((call, hook));
    }

    pub fn has_turns_left(&self) -> bool {
        !self.turns.is_empty()
    }

    pub fn has_subagent_at_work(&self) -> bool {
        self.subagent.is_some()
    }

    /// Why the turns that are left were never asked for.
    pub fn early_ending(&self) -> Ending {
        let start = self.writer.log.starts.last();
        if self.refused_streams > 0 {
            return Ending::Unplayable {
                reason: "the CLI does not fall back to an unstreamed request".into(),
            };
        }
        let reason = if !start.is_some_and(|start| start.declared_tools) {
            "the CLI declared no browser tool to the model"
        } else if self.subagent == Some(Subagent::Called) {
            "no subagent asked the model for a turn"
        } else {
            "the CLI stopped before the case's last turn"
        };
        Ending::Stuck {
            reason: reason.into(),
        }
    }

    pub async fn answer(&mut self, mut exchange: Exchange) -> io::Result<()> {
        self.writer.read_activity().await?;
        let body = std::mem::take(&mut exchange.request.json);
        let messages = as_list(&body["messages"]).iter();
        let from_user = messages.filter(|message| message["role"] != "assistant");
        let blocks: Vec<_> = from_user
            .flat_map(|message| as_list(&message["content"]))
            .collect();
        let texts = || {
            blocks
                .iter()
                .filter_map(|block| block.as_str().or(block["text"].as_str()))
        };
        let says = |words: &str| texts().any(|text| text.contains(words));
        self.unsent_prompts.retain(|prompt| !says(prompt));
        self.writer.start.prompts_heard = self.writer.start.prompts - self.unsent_prompts.len();

        let tools = Tools::of(self.setup, &body);
        // A request without our tools is about something else, such as a title for the session.
        if tools.is_none() && !exchange.request.continues_thread {
            exchange.answer(mock::Turn::text(CLOSING));
            return Ok(());
        }
        self.writer.start.declared_tools = true;
        let answered = self.note_results(&blocks);
        let answers_awaited = self.awaited.is_some_and(|step| answered.contains(&step));
        let is_main = says(&self.task()) || answers_awaited;
        let is_due = if is_main {
            self.subagent.is_none() && (self.awaited.is_none() || answers_awaited)
        } else {
            self.subagent == Some(Subagent::Called) && says(&self.subagent_task())
        };
        if !is_main && !answered.is_empty() {
            self.subagent = None;
        }
        if is_due {
            self.tools = tools.or(self.tools.take());
        }
        let exchange = match is_due && self.writer.start.purpose != Purpose::Lax {
            true => self.send_next_turn(exchange)?,
            false => Some(exchange),
        };
        match (exchange, self.writer.start.api_failure) {
            (Some(exchange), Some(status)) => fail(exchange, status),
            (Some(exchange), None) => {
                self.writer.start.closings += usize::from(is_main);
                exchange.answer(mock::Turn::text(CLOSING));
            }
            (None, _) => {}
        }
        Ok(())
    }

    /// Keeps what the model was first told about each call, and returns the steps that are answered.
    fn note_results(&mut self, blocks: &[&Value]) -> Vec<usize> {
        let now = self.writer.visit.elapsed_ms();
        let mut answered = Vec::new();
        for (index, step) in self.writer.transcript.steps.iter_mut().enumerate() {
            for call in &mut step.calls {
                let Some(block) = blocks.iter().find(|block| block["tool_use_id"] == call.id)
                else {
                    continue;
                };
                answered.push(index);
                if call.result.is_none() {
                    (call.result, step.answered_ms) = (Some(outcome_of(block, read_picture)), now);
                }
            }
        }
        answered
    }

    /// Gives the exchange back if there is nothing to send.
    fn send_next_turn(&mut self, exchange: Exchange) -> io::Result<Option<Exchange>> {
        while let Some((role, turn)) = self.turns.front().cloned() {
            if let Some(AgentTrouble::Status(status)) = turn.trouble {
                self.writer.start.api_failure = Some(status);
                self.turns.clear();
                break;
            }
            let turn_calls = match self.translate(&turn) {
                Ok(turn_calls) => turn_calls,
                Err(NotOffered(reason)) => {
                    self.writer.transcript.ending = self.lacking_tool(&turn, reason);
                    self.turns.clear();
                    break;
                }
            };
            let delegates = turn_calls.actions.is_empty();
            if turn_calls.calls.is_empty() {
                self.turns.pop_front();
                continue;
            }
            if turn.unstreamed && exchange.request.streamed && !delegates {
                if self.refused_streams == MAX_REFUSED_STREAMS {
                    break;
                }
                self.refused_streams += 1;
                fail(exchange, 404);
                return Ok(None);
            }
            let role = if delegates { Role::Aside } else { role };
            self.send(exchange, role, &turn, turn_calls)?;
            return Ok(None);
        }
        Ok(Some(exchange))
    }

    /// Batches, scripts and subagents are optional, and so is whatever a real server lacks.
    fn lacking_tool(&self, turn: &AgentTurn, reason: String) -> Ending {
        match turn.through.is_empty() && self.setup.server.is_none() {
            true => Ending::Stuck { reason },
            false => Ending::Unplayable { reason },
        }
    }

    /// A turn for a subagent first becomes the call that starts one, which has no actions.
    fn translate(&self, turn: &AgentTurn) -> Result<TurnCalls, NotOffered> {
        let no_tools = || NotOffered("the CLI declares no browser tool".into());
        let tools = self.tools.as_ref().ok_or_else(no_tools)?;
        let mut turn_calls = TurnCalls::default();
        let delegation = turn.through.first().filter(|first| first.is_subagent());
        if let Some(carrier) = delegation.filter(|_| self.subagent.is_none()) {
            turn_calls
                .calls
                .push(tools.subagent(&self.subagent_task(), *carrier)?);
            return Ok(turn_calls);
        }
        let site = self.writer.visit.get("site").unwrap_or_default();
        for (position, call) in turn.calls.iter().enumerate() {
            match tools.action(&call.action, &site) {
                Ok(action) => {
                    turn_calls.calls.push(action.call.clone());
                    turn_calls.actions.push((position, action));
                }
                Err(_) if call.action == AgentAction::Read => {}
                Err(not_offered) => return Err(not_offered),
            }
        }
        let actions = Vec::from_iter(turn_calls.actions.iter().map(|(_, action)| action));
        if actions.is_empty() {
            return Ok(turn_calls);
        }
        for carrier in turn.through.iter().rev() {
            if carrier.is_script() {
                turn_calls.calls = vec![tools.script(&actions, *carrier)?];
                turn_calls.script = turn_calls.calls.first().cloned();
            } else if *carrier == Carrier::Batch {
                turn_calls.calls = vec![tools.batch(&turn_calls.calls)?];
            }
        }
        Ok(turn_calls)
    }

    fn send(
        &mut self,
        exchange: Exchange,
        role: Role,
        turn: &AgentTurn,
        turn_calls: TurnCalls,
    ) -> io::Result<()> {
        let step = self.writer.transcript.steps.len();
        self.prepare_hook_and_writer(turn, &turn_calls);
        self.script.write(self.folder)?;
        match (self.subagent, turn_calls.actions.is_empty()) {
            (Some(_), _) => self.subagent = Some(Subagent::Working),
            (None, true) => (self.awaited, self.subagent) = (Some(step), Some(Subagent::Called)),
            (None, false) => self.awaited = Some(step),
        }
        if !turn_calls.actions.is_empty() {
            self.turns.pop_front();
            self.refused_streams = 0;
        }
        self.writer.transcript.streamed = exchange.request.streamed;
        let blocks = self.writer.add_step(role, turn_calls.calls).into_iter().map(|call| {
            json!({ "type": "tool_use", "id": call.id, "name": call.name, "input": call.input })
        });
        let answer = mock::Turn::new(blocks.collect());
        match turn.trouble {
            Some(AgentTrouble::Slow) => {
                let delay_ms = SLOW_EVENT_MS;
                exchange.trouble(mock::Trouble::Slow { delay_ms }, answer);
            }
            _ => exchange.answer(answer),
        }
        Ok(())
    }

    /// Tells the hook what to do about the step that is about to be sent, and the writer what each call does.
    fn prepare_hook_and_writer(&mut self, turn: &AgentTurn, turn_calls: &TurnCalls) {
        let has_own = self.setup.hook.has_own_hook();
        let is_carried = turn.through.iter().any(|carrier| !carrier.is_subagent());
        let asks_own = turn.calls.iter().any(|call| call.hook().is_own());
        let usual = if asks_own { Hook::Own } else { Hook::Allow };
        for call in &turn_calls.calls {
            let outer = turn.hook.filter(|_| !turn_calls.actions.is_empty());
            self.set_answer(call.clone(), outer.unwrap_or(usual));
        }
        for (index, (position, action)) in turn_calls.actions.iter().enumerate() {
            let call = &turn.calls[*position];
            // With no hook of the user's, the scripted one denies the refused call and nothing else.
            let hook = match call.hook() {
                Hook::Own if !has_own && call.action == AgentAction::Refused => Hook::Deny,
                hook => hook,
            };
            self.set_answer(action.call.clone(), hook);
            let writer = &mut self.writer;
            writer
                .effects_of_calls
                .push((action.call.clone(), vec![action.effect.clone()]));
            writer.log.acts.push(Act {
                start: writer.log.starts.len(),
                step: writer.transcript.steps.len(),
                carrier: if is_carried { 0 } else { index },
                position: *position,
                alone: action.call.clone(),
                effect: action.effect.clone(),
            });
        }
        if let Some(script) = turn_calls.script.clone() {
            let actions = turn_calls.actions.iter();
            let effects = actions.map(|(_, action)| action.effect.clone()).collect();
            self.writer.effects_of_calls.push((script, effects));
        }
    }
}

fn fail(exchange: Exchange, status: u16) {
    let trouble = mock::Trouble::Status {
        status,
        retry_after: None,
    };
    exchange.trouble(trouble, mock::Turn::text(CLOSING));
}
