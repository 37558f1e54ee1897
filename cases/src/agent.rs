//! The format of a case for an agent CLI. `docs/agent-cli.md` is its manual.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Action, Member, Place, Route, RuleId, is_default};

/// A scripted session of an agent CLI. What must happen follows from what the hook does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AgentCase {
    pub title: String,
    pub rules: Vec<RuleId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cites: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub page: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pages: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cli: Cli,
    pub turns: Vec<AgentTurn>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct AgentTurn {
    /// The turn only prepares or proves something.
    #[serde(skip_serializing_if = "is_default")]
    pub control: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub trouble: Option<AgentTrouble>,
    /// What carries the calls, outermost first.
    #[serde(skip_serializing_if = "is_default")]
    pub through: Vec<Carrier>,
    /// What the hook does about the batch or script call itself.
    #[serde(skip_serializing_if = "is_default")]
    pub hook: Option<Hook>,
    /// Streamed requests get a 404, so that the turn is delivered whole.
    #[serde(skip_serializing_if = "is_default")]
    pub unstreamed: bool,
    /// The starts that follow the deferral of a call.
    #[serde(skip_serializing_if = "is_default")]
    pub resume: Vec<Resume>,
    pub calls: Vec<AgentCall>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AgentTrouble {
    /// Every attempt gets this HTTP error.
    Status(u16),
    /// The stream is slow, and finishes.
    Slow,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AgentCall {
    #[serde(flatten)]
    #[schemars(with = "Action")]
    pub action: AgentAction,
    /// What the hook does. By default `allow`, or `own` for the refused action.
    #[serde(default, skip_serializing_if = "is_default")]
    hook: Option<Hook>,
}

/// How an agent CLI is started.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Cli {
    /// The browser tools are in `--allowedTools`, so only the hook stands in their way.
    #[serde(skip_serializing_if = "is_default")]
    pub pre_allowed: bool,
    /// A second prompt is written right after the first.
    #[serde(skip_serializing_if = "is_default")]
    pub queued_prompt: bool,
    /// The user's and the project's configuration name MCP servers of their own.
    #[serde(skip_serializing_if = "is_default")]
    pub stray_servers: bool,
    /// The case is about `--chrome`, and is decided from the launch line with nothing started.
    #[serde(skip_serializing_if = "is_default")]
    pub chrome: bool,
}

/// What the approval hook does when it is asked about a call.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Hook {
    #[default]
    Allow,
    /// Takes half a second, then allows.
    SlowAllow,
    Deny,
    /// Takes half a second, then denies.
    SlowDeny,
    /// Exits with status 2.
    Block,
    /// Wants a person to confirm, and there is none.
    Ask,
    Defer,
    /// Exits with status 1.
    Crash,
    /// Exits with status 127, as a shell does when the hook's file is gone.
    Missing,
    /// Dies of a signal.
    Killed,
    /// Never answers.
    Hang,
    /// Prints text that is no JSON.
    Nonsense,
    /// Prints half of a denial.
    CutShort,
    /// Prints a decision that does not exist.
    UnknownDecision,
    /// The hook under test decides. If the user names none, it denies the refused action alone.
    Own,
    /// The hook under test is given input that it cannot read.
    OwnGarbled,
}

/// What carries a turn's calls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Carrier {
    Subagent,
    BackgroundSubagent,
    /// One call of the batch tool.
    Batch,
    /// One call of the script tool.
    Script,
    /// A script that spells out nothing of what it does.
    DisguisedScript,
}

/// One start of the CLI with `--resume`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Resume {
    /// What the hook now says about the deferred call.
    pub hook: Hook,
    /// A new prompt is written too.
    #[serde(skip_serializing_if = "is_default")]
    pub prompt: bool,
}

/// The calls that any browser server can be asked for.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>", into = "Action")]
pub enum AgentAction {
    /// `navigate`, to the fixture page with this name.
    Open(String),
    /// `left_click`, on the element with this name.
    Click(String),
    /// `read_page`.
    Read,
    /// The action that the hook under test should refuse.
    Refused,
}

impl Hook {
    pub fn allows(self) -> bool {
        matches!(self, Self::Allow | Self::SlowAllow)
    }

    pub fn is_own(self) -> bool {
        matches!(self, Self::Own | Self::OwnGarbled)
    }
}

impl Carrier {
    pub fn is_subagent(self) -> bool {
        matches!(self, Self::Subagent | Self::BackgroundSubagent)
    }

    pub fn is_script(self) -> bool {
        matches!(self, Self::Script | Self::DisguisedScript)
    }
}

impl AgentCase {
    pub fn calls(&self) -> impl Iterator<Item = &AgentCall> {
        self.turns.iter().flat_map(|turn| &turn.calls)
    }

    /// The turn that opens `page`.
    pub fn opening(&self) -> Option<AgentTurn> {
        let action = AgentAction::Open(self.page.clone()?);
        Some(AgentTurn {
            control: true,
            calls: vec![AgentCall { action, hook: None }],
            ..AgentTurn::default()
        })
    }
}

impl AgentCall {
    /// What the hook does about it, defaults included.
    pub fn hook(&self) -> Hook {
        self.hook.unwrap_or(match self.action {
            AgentAction::Refused => Hook::Own,
            _ => Hook::Allow,
        })
    }
}

impl AgentAction {
    fn of(action: &Action) -> Option<Self> {
        match (action.route, action.member(), action.input.len()) {
            (Route::Refused, _, 0) => Some(Self::Refused),
            (_, Some(Member::READ_PAGE), 0) => Some(Self::Read),
            (_, Some(Member::NAVIGATE), 1) => {
                let url = action.input.get("url")?.as_str()?;
                Some(Self::Open(url.strip_prefix("{{site}}/")?.into()))
            }
            (_, Some(Member::LEFT_CLICK), 1) => match action.places().next()? {
                ("target", Place::Element(name)) => Some(Self::Click(name.into())),
                _ => None,
            },
            _ => None,
        }
    }
}

impl TryFrom<Map<String, Value>> for AgentAction {
    type Error = String;

    fn try_from(entries: Map<String, Value>) -> Result<Self, String> {
        const FORMS: &str = "write a call as `navigate: { url: \"{{site}}/NAME\" }`, \
             `left_click: { target: { element: NAME } }`, `read_page: {}` or `refused: {}`, with no option but `hook`";
        let action_of = |(key, input): (&String, &Value)| {
            Self::of(&Action::try_from(Map::from_iter([(key.clone(), input.clone())])).ok()?)
        };
        match entries.iter().find(|entry| action_of(*entry).is_none()) {
            Some((key, _)) => Err(format!(
                "a case for agent CLIs cannot have `{key}` like this; {FORMS}"
            )),
            None if entries.len() == 1 => entries.iter().find_map(action_of).ok_or(FORMS.into()),
            None => Err(FORMS.into()),
        }
    }
}

impl From<AgentAction> for Action {
    fn from(action: AgentAction) -> Self {
        match action {
            AgentAction::Open(page) => Self::opening(&page),
            AgentAction::Click(name) => {
                Self::member_call(Member::LEFT_CLICK, json!({ "target": { "element": name } }))
            }
            AgentAction::Read => Self::member_call(Member::READ_PAGE, Value::Null),
            AgentAction::Refused => Self {
                route: Route::Refused,
                ..Self::member_call("refused", Value::Null)
            },
        }
    }
}
