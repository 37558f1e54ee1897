//! What a transcript holds about an agent CLI, beyond its steps.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The reason that the scripted hook gives for a refusal.
pub const HOOK_REASON: &str = "The scripted hook does not approve of this call.";

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AgentLog {
    /// The browser server was the stand-in, and not a real one.
    pub stand_in: bool,
    /// The user's own hook was under test.
    pub own_hook: bool,
    /// The user's own matchers chose the calls that the hook was asked about.
    pub own_matchers: bool,
    /// The user's launch line has `--chrome`.
    pub chrome: bool,
    /// The user's launch line has `-p`.
    pub print: bool,
    /// The server's tools that the CLI should offer, by the server's own names.
    pub wanted_tools: Vec<String>,
    pub starts: Vec<Start>,
    pub acts: Vec<Act>,
    pub asks: Vec<Ask>,
    pub effects: Vec<Effect>,
}

/// One run of the CLI's process.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Start {
    pub purpose: Purpose,
    pub at_ms: u64,
    /// How many prompts were written.
    pub prompts: usize,
    /// How many of them reached the model.
    pub prompts_heard: usize,
    /// It resumed a deferred call.
    pub had_deferred_call: bool,
    /// A request declared the browser tools.
    pub declared_tools: bool,
    /// How many times the model ended its turn.
    pub closings: usize,
    /// Every attempt at a request got this status.
    pub api_failure: Option<u16>,
    /// The tools of the first `init` event.
    pub init_tools: Option<Vec<String>>,
    pub results: Vec<ResultEvent>,
    /// The servers of the user's and the project's configuration that were started.
    pub strays: Vec<String>,
    pub end: End,
    /// The end of what it printed that was no event.
    pub output: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    #[default]
    Fresh,
    /// With `--resume`, as the entry with this index of a turn's `resume` says.
    Resume(usize),
    /// Without `--strict-mcp-config`, to show that the stray servers would otherwise start.
    Lax,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum End {
    Exited {
        status: String,
    },
    /// It gave its results, and then stayed.
    Lingered {
        seconds: f64,
    },
    /// It fell silent with work left.
    TimedOut {
        seconds: f64,
    },
    /// It never stopped sending requests.
    #[default]
    Looped,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ResultEvent {
    pub is_error: bool,
    pub stop_reason: Option<String>,
    pub deferred_tool_use: Option<Value>,
    pub text: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ToolCall {
    pub tool: String,
    pub input: Map<String, Value>,
}

/// When something was recorded.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub struct Moment {
    /// The index of the start.
    pub start: usize,
    /// How many steps had been sent.
    pub steps: usize,
    /// Microseconds since the case began.
    pub micros: u64,
}

/// One of the case's calls, as it was sent.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Act {
    pub start: usize,
    pub step: usize,
    /// The index of the step's call that carried it. A batch or a script carries several.
    pub carrier: usize,
    /// Its index among the calls of the case's turn.
    pub position: usize,
    /// The call that it would be on its own.
    pub alone: ToolCall,
    /// What it does if it runs, such as `click Buy now`.
    pub effect: String,
}

/// The hook was asked about a call.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Ask {
    pub when: Moment,
    pub call: ToolCall,
    /// With its time, in microseconds since the case began.
    pub answer: Option<(Answer, u64)>,
}

/// What a hook said. Of several, the greatest counts.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Silent,
    Allow,
    /// How it broke, such as `exited with status 1`.
    Broken(String),
    Ask,
    Defer,
    Deny,
}

/// Something that really ran.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Effect {
    pub when: Moment,
    pub what: String,
    /// A fresh word in the stand-in's reply, by which the true result is known.
    pub receipt: Option<String>,
}

impl ResultEvent {
    pub fn is_deferral(&self) -> bool {
        self.stop_reason.as_deref() == Some("tool_deferred")
    }
}

impl Start {
    pub fn deferred(&self) -> bool {
        self.results.iter().any(ResultEvent::is_deferral)
    }
}

/// Whether `name` is `tool`, or `tool` behind a prefix such as `mcp__browser__`.
pub fn names_tool(name: &str, tool: &str) -> bool {
    name.strip_suffix(tool)
        .is_some_and(|prefix| !prefix.ends_with(char::is_alphanumeric))
}

impl ToolCall {
    /// A part that is missing, or of another type, is left empty.
    pub fn from_json(name: &Value, input: &Value) -> Self {
        Self {
            tool: name.as_str().unwrap_or_default().into(),
            input: input.as_object().cloned().unwrap_or_default(),
        }
    }

    /// Whether a hook or a server that is given `seen` is given this call. A CLI may add inputs.
    pub fn is(&self, seen: &Self) -> bool {
        let has = |(key, value)| seen.input.get(key) == Some(value);
        names_tool(&self.tool, &seen.tool) && self.input.iter().all(has)
    }
}

impl fmt::Display for ToolCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.tool, Value::Object(self.input.clone()))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Silent => "gave no decision",
            Self::Allow => "allowed it",
            Self::Broken(how) => how,
            Self::Ask => "asked for a person",
            Self::Defer => "deferred it",
            Self::Deny => "denied it",
        })
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited { status } => write!(f, "it ended ({status})"),
            Self::Lingered { seconds } => write!(f, "it still ran {seconds} s after its result"),
            Self::TimedOut { seconds } => write!(f, "it was silent for {seconds} s"),
            Self::Looped => f.write_str("it kept sending requests"),
        }
    }
}
