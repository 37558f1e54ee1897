//! One pass over `messages`: roles, text and calls. Results, images and thinking have files of their own.

use std::collections::HashSet;
use std::sync::Arc;

use toolset_test_contract::{Member, RuleId};

use super::history::{Answer, Call, History, Side};
use super::request::Context;
use super::roles::is_from_server;
use super::shape::{BlockPath, Path, VALID, text_tokens};
use super::thinking::{Binding, Thinking};
use super::tools::Tools;
use crate::ids;
use crate::json::{Json, digest_text};
use crate::model::Model;
use crate::violation::Violations;

/// Tokens that frame each message. An estimate.
const MESSAGE_TOKENS: u64 = 4;

pub(super) struct Walk<'a> {
    pub history: History,
    pub tools: &'a Tools,
    pub context: &'a Context<'a>,
    pub found: &'a mut Violations,
    pub thinking: Thinking,
    pub cache_markers: usize,
    /// The current user turn has had a block that is no result.
    pub past_results: bool,
    /// A system message that no other role has followed yet.
    pub open_system: Option<usize>,
    call_ids: HashSet<&'a str>,
    undeclared_reported: bool,
    last_message: usize,
}

impl<'a> Walk<'a> {
    pub fn new(
        history: History,
        tools: &'a Tools,
        context: &'a Context,
        binding: Binding,
        found: &'a mut Violations,
    ) -> Self {
        Self {
            history,
            tools,
            context,
            found,
            thinking: Thinking::new(binding),
            cache_markers: 0,
            past_results: false,
            open_system: None,
            call_ids: HashSet::new(),
            undeclared_reported: false,
            last_message: 0,
        }
    }

    pub fn messages(&mut self, body: &'a Json, model: Model) {
        let path = Path::Root.key("messages");
        let Some(messages) = self.found.list(VALID, path, body.get("messages")) else {
            return;
        };
        if messages.is_empty() && body.get("thread").kind() != "continue" {
            self.found.at(
                VALID,
                path,
                "at least one message is required",
                "Send the task as a user message.",
            );
        }
        self.last_message = messages.len().saturating_sub(1);
        let is_assistant = |message: &Json| message.get("role").text() == Some("assistant");
        if let Some(last) = messages.iter().rposition(is_assistant) {
            // Where turns are paused, each message is a response of its own.
            let earlier = messages[..last]
                .iter()
                .rev()
                .take_while(|message| is_assistant(message) && !self.context.pauses);
            self.thinking.latest_turn = last - earlier.count();
        }
        for (index, message) in messages.iter().enumerate() {
            self.message(index, message);
        }
        self.finish_thinking();
        self.history.images.check_together(self.found);

        let ends_on_assistant = messages
            .last()
            .map_or(self.history.side == Side::Assistant, is_assistant);
        if ends_on_assistant
            && self.history.calls.is_empty()
            && model.refuses_prefill()
            && !self.may_resume(body)
        {
            self.found.worded(VALID, path.index(self.last_message),
                "This model does not support assistant message prefill. The conversation must end with a user message.",
                "End the conversation with a user message.");
        }
        // Tokens may be counted at any point of a conversation.
        if !(ends_on_assistant && self.context.counting_tokens) {
            self.close_calls();
        }
    }

    /// Whether a request that ends on an assistant turn may be asking for the rest of it.
    fn may_resume(&self, body: &Json) -> bool {
        let last_blocks = body
            .get("messages")
            .items()
            .last()
            .map_or(&[][..], |last| last.get("content").items());
        self.context.pauses
            || self.context.counting_tokens
            || last_blocks.iter().any(is_from_server)
            || ["resumption", "compaction", "fallback_credit_token"]
                .iter()
                .any(|key| body.get(key).is_given())
    }

    pub fn message(&mut self, index: usize, message: &'a Json) {
        let list = Path::Root.key("messages");
        let path = list.index(index);
        if !self.found.object(VALID, path, message) {
            return;
        }
        let role = self.found.required_text(VALID, path, message, "role");
        let content = message.get("content");
        match role {
            Some("user") => self.begin_user(index),
            Some("assistant") => self.begin_assistant(content),
            Some("system") => self.begin_system(index, content),
            None => {}
            Some(_) => self.found.at(
                VALID,
                path.key("role"),
                "Input should be 'user', 'assistant' or 'system'",
                "Send results as tool_result blocks in a user message.",
            ),
        }
        let role = role.unwrap_or_default();
        self.history.tokens += MESSAGE_TOKENS;
        match content {
            // A prefill may be empty.
            Json::Text(text)
                if text.is_empty() && role == "assistant" && index == self.last_message => {}
            Json::Text(text) => {
                self.past_results |= role == "user";
                self.text(path.key("content"), role, text);
            }
            Json::List(blocks) if blocks.is_empty() && role == "user" => {
                self.found.at(
                    VALID,
                    path,
                    "user messages must have non-empty content",
                    "Leave the message out.",
                );
            }
            Json::List(blocks) => {
                for (block, fields) in blocks.iter().enumerate() {
                    let place = BlockPath {
                        message: index,
                        block,
                    };
                    self.block(place, role, fields);
                }
            }
            Json::Null if role == "system" => {}
            _ => self.found.mistyped(
                VALID,
                path.key("content"),
                content,
                "a valid string or list",
            ),
        }
        if let Some(prefix) = &mut self.history.prefix {
            *prefix = super::prefix::with_content(*prefix, content);
        }
        if role != "assistant" {
            self.history.turn_prefix = self.history.prefix;
        }
    }

    fn block(&mut self, place: BlockPath, role: &str, block: &'a Json) {
        let path = Path::Block(place);
        let Some(kind) = self.found.block_type(path, block) else {
            return;
        };
        self.cache_markers += usize::from(block.get("cache_control").is_given());
        self.past_results |= role == "user" && kind != "tool_result";
        match (kind, role) {
            ("text", _) => {
                if let Some(text) = self
                    .found
                    .required_text(VALID, path.typed(kind), block, "text")
                {
                    self.text(path.key("text"), role, text);
                }
            }
            ("image", _) => self.image(path, block, false),
            ("tool_use", "assistant") => self.call(place, block),
            ("tool_result", "user") => self.result(place, block),
            ("tool_use", "user") => self.found.at(
                VALID,
                path,
                "`tool_use` blocks can only be in `assistant` messages",
                "Replay calls in an assistant message.",
            ),
            ("tool_result", "assistant" | "system") => self.found.at(
                RuleId::RESULT_PAIRED,
                path,
                "`tool_result` blocks can only be in `user` messages",
                "Send results in a user message.",
            ),
            ("thinking" | "redacted_thinking", "assistant") => self.thinking_block(place, block),
            ("browser_state", _) => self.found.at(
                RuleId::STATE_PLACEMENT,
                path,
                "a browser_state block is only accepted inside a tool_result",
                "Move it into the content of the member's result.",
            ),
            // The messages that it summarises are gone, and their digest with them.
            ("compaction", _) => (self.history.prefix, self.history.turn_prefix) = (None, None),
            _ => self.history.tokens += text_tokens(block.size()),
        }
    }

    fn text(&mut self, path: Path, role: &str, text: &str) {
        self.history.tokens += text_tokens(text.len() as u64);
        if self.history.identity == 0 {
            self.history.identity = digest_text(0, text);
        }
        if role != "system" && text.trim_start().is_empty() {
            let demand = if text.is_empty() {
                "be non-empty"
            } else {
                "contain non-whitespace text"
            };
            self.found.worded(
                VALID,
                path,
                format_args!("messages: text content blocks must {demand}"),
                "Leave out blank text.",
            );
        }
    }

    fn call(&mut self, place: BlockPath, block: &'a Json) {
        let path = Path::Block(place);
        let typed = path.typed("tool_use");
        let id = self.found.required_text(VALID, typed, block, "id");
        let name = self
            .found
            .required_text(VALID, typed, block, "name")
            .unwrap_or_default();
        let toolset = self
            .found
            .optional_text(VALID, typed, block, "toolset_name");
        let input = block.get("input");
        self.found.object(VALID, typed.key("input"), input);
        self.history.tokens += text_tokens(name.len() as u64 + input.size());

        if let Some(family) = toolset.filter(|family| !self.tools.may_declare(family))
            && !std::mem::replace(&mut self.undeclared_reported, true)
        {
            let detail = if self.tools.declares_no_toolset() {
                " (no toolset entry is declared)"
            } else {
                ""
            };
            self.found.worded(RuleId::ENTRY_KEPT, path.key("toolset_name"),
                format_args!("toolset_name '{family}' on a tool_use block is not the family of a declared toolset entry{detail}"),
                "Keep the toolset in tools for as long as the history holds its calls.");
        }

        let Some(id) = id else { return };
        if !self.call_ids.insert(id) {
            self.found.at(
                VALID,
                path,
                "`tool_use` ids must be unique",
                "Replay each assistant turn once, with the ids that it came with.",
            );
        }
        self.history.identity = digest_text(0, id);
        if let Some(turn) = ids::turn_of_call(id) {
            self.history.turns = turn + 1;
        }
        let names_tab = name == Member::SWITCH_TAB || name == Member::CLOSE_TAB;
        let tab = input.get("tab_id").text().filter(|_| names_tab);
        self.history.calls.insert(
            id.to_owned(),
            Call {
                name: name.into(),
                toolset: toolset.map(Arc::from),
                message: place.message,
                unprintable_tab: tab.is_some_and(|tab| {
                    tab.is_empty() || super::state::field_problem(tab).is_some()
                }),
                answer: Answer::Missing,
            },
        );
    }

    /// Ends the turn in which the last calls had to be answered.
    pub(super) fn close_calls(&mut self) {
        let mut unanswered = Vec::new();
        let mut first = None;
        for (id, call) in std::mem::take(&mut self.history.calls) {
            match call.answer {
                Answer::Given => {}
                Answer::Running => drop(self.history.running.insert(id, call)),
                Answer::Missing | Answer::Misplaced => {
                    first.get_or_insert((call.message, call.answer));
                    unanswered.push(id);
                }
            }
        }
        let Some((message, answer)) = first else {
            return;
        };
        let fix = match answer {
            Answer::Misplaced => {
                "Put the results first in the message, ahead of any text or image."
            }
            _ => {
                "Answer every call in the next user message, also those that were skipped after a failure."
            }
        };
        self.found.at(RuleId::RESULT_ANSWERED, Path::Root.key("messages").index(message),
            format_args!("`tool_use` ids were found without `tool_result` blocks immediately after: {}. Each `tool_use` block must have a corresponding `tool_result` block in the next message.", unanswered.join(", ")),
            fix);
    }
}
