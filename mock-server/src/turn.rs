//! What the mock answers with, and the ways in which it can fail to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The stop reasons that a script may use.
pub const STOP_REASONS: [&str; 9] = [
    "end_turn",
    "tool_use",
    "max_tokens",
    "stop_sequence",
    "pause_turn",
    "refusal",
    "model_context_window_exceeded",
    "schema_enforcement_failed",
    "server_timeout",
];

/// One assistant turn. The mock supplies the ids of calls that have none, and signs thinking blocks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// Content blocks, in the API's shapes.
    pub content: Vec<Value>,
    /// By default `tool_use` if the turn has a call, and otherwise `end_turn`.
    pub stop_reason: Option<String>,
    /// The sequence to report with the stop reason `stop_sequence`.
    pub stop_sequence: Option<String>,
}

impl Turn {
    pub fn new(content: Vec<Value>) -> Self {
        Self {
            content,
            ..Self::default()
        }
    }

    /// A turn that says this and ends.
    pub fn text(text: impl Into<String>) -> Self {
        Self::new(vec![json!({"type": "text", "text": text.into()})])
    }

    pub(crate) fn stops_with(&self) -> &str {
        let calls = || {
            self.content
                .iter()
                .any(|block| field(block, "type") == "tool_use")
        };
        self.stop_reason
            .as_deref()
            .unwrap_or_else(|| if calls() { "tool_use" } else { "end_turn" })
    }

    /// A thread does not store such a turn.
    pub(crate) fn is_cut_in_a_call(&self) -> bool {
        self.stops_with() == "max_tokens" && self.ends_with_a_call()
    }

    pub(crate) fn ends_with_a_call(&self) -> bool {
        let last = self.content.last();
        last.is_some_and(|block| field(block, "type") == "tool_use")
    }

    pub(crate) fn thinking_blocks(&self) -> usize {
        let thinks = |block: &&Value| {
            field(block, "type") == "thinking" || field(block, "type") == "redacted_thinking"
        };
        self.content.iter().filter(thinks).count()
    }
}

/// A way for one attempt at a turn to go wrong. A thread stays open for the client's retry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Trouble {
    /// The API's error for an HTTP status, with a `retry-after` of so many seconds.
    Status {
        #[schemars(range(min = 400, max = 599))]
        status: u16,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        retry_after: Option<f64>,
    },
    /// HTTP 200, so many whole blocks, then an `overloaded_error` event. Unstreamed, a 529.
    ErrorEvent {
        #[serde(default)]
        after_blocks: usize,
    },
    /// HTTP 200, so many whole blocks, then a closed connection. The stop reason never arrives.
    Drop {
        #[serde(default)]
        after_blocks: usize,
    },
    /// The turn stops at `max_tokens` inside its last call, which is marked as incomplete.
    /// A turn that does not end with a call is sent whole.
    Incomplete,
    /// The whole turn, each event late and in two pieces. Unstreamed, one pause before the response.
    Slow { delay_ms: u64 },
    /// 404 `thread_not_found`, and the thread is forgotten. A request that continues no thread gets the turn.
    LostThread,
    /// 400 `thread_unsupported_request`. A request that uses no thread gets the turn.
    UnsupportedThread,
}

/// `block[key]`. A block has so few fields that reading them all is quicker than hashing the key.
pub(crate) fn field<'a>(block: &'a Value, key: &str) -> &'a Value {
    let mut fields = block.as_object().into_iter().flatten();
    let found = fields.find(|(name, _)| *name == key);
    found.map_or(&Value::Null, |(_, value)| value)
}
