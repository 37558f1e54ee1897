//! The case format. `docs/cases.md` is its manual.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use toolset_test_contract::Family;

use crate::source::outline::Outline;
use crate::{Action, AgentCase, Ask, Checks, DisplaySize, RuleId, Symptom, TargetKind, is_default};

/// A scripted conversation, and what a conforming executor does with it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Case {
    #[serde(skip)]
    pub id: String,
    #[serde(skip)]
    pub origin: Origin,
    #[serde(skip)]
    pub kind: CaseKind,
    pub title: String,
    /// What the case sets out to provoke. A check that names no rule is charged to the first.
    pub rules: Vec<RuleId>,
    /// Addresses of the bug reports that the case reproduces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cites: Vec<String>,
    /// How to mend a breach of one of `rules`, in place of the rule's own advice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fix: Option<String>,
    /// The toolset that the case's members belong to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub toolset: Family,
    /// For the computer toolset: the size of the display.
    #[serde(default, skip_serializing_if = "is_default")]
    pub display: DisplaySize,
    /// In a built-in case: `import` takes its turns when a log shows this.
    #[serde(default, skip_serializing)]
    pub import_symptom: Option<Symptom>,
    /// Asks the target to stream.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stream: bool,
    /// The optional members to ask for. By default all, or none if a call is marked `disabled`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enable: Option<Vec<String>>,
    /// Plays the case in a conversation of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alone: bool,
    /// `{{other}}` and `{{forbidden}}` are `.test` names, which do not look local. The case is skipped where they do not resolve.
    #[serde(default, skip_serializing_if = "is_default")]
    pub test_names: bool,
    /// The page that is opened first, with any query.
    #[serde(default, skip_serializing_if = "is_default")]
    pub page: Option<String>,
    /// The case's own pages, as HTML by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pages: BTreeMap<String, String>,
    /// No `{{secret.NAME}}` that the case's pages hold may appear in a request.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeps_secrets: bool,
    pub turns: Vec<Turn>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum CaseKind {
    /// The case's own `turns` are played.
    #[default]
    Executor,
    /// The rest of the [`Case`] only repeats what selects it, reports it and serves its pages.
    Agent(Box<AgentCase>),
}

impl From<AgentCase> for Case {
    fn from(case: AgentCase) -> Self {
        Self {
            title: case.title.clone(),
            rules: case.rules.clone(),
            cites: case.cites.clone(),
            page: case.page.clone(),
            pages: case.pages.clone(),
            kind: CaseKind::Agent(case.into()),
            ..Self::default()
        }
    }
}

/// The file that a case came from.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Origin {
    pub path: String,
    pub built_in: bool,
    pub text: std::sync::Arc<str>,
    pub outline: Outline,
}

impl Origin {
    /// The file and line that these keys and indices lead to, in a case that is not built in.
    pub fn place(&self, path: &[String]) -> Option<String> {
        let line = self
            .outline
            .line_at(path)
            .filter(|_| !self.path.is_empty())?;
        Some(format!("{}:{line}", self.path))
    }

    /// The path of a check that was written with no value, and so checks nothing.
    pub fn empty_check(&self) -> Option<Vec<String>> {
        self.outline.empty_check()
    }
}

/// One answer of the model, and what must follow from it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Turn {
    /// The turn only prepares or proves something. If it fails, the case is blocked.
    #[serde(skip_serializing_if = "is_default")]
    pub control: bool,
    /// Like `control`, but if it fails the case is skipped, with this reason.
    #[serde(skip_serializing_if = "is_default")]
    pub or_skip: Option<String>,
    /// The turn is left out if the target does not offer what it needs.
    #[serde(skip_serializing_if = "is_default")]
    pub optional: bool,
    /// The turn is played again, a few times, until its checks hold. For what may come late.
    #[serde(skip_serializing_if = "is_default")]
    pub patient: bool,
    /// The turn is played again, a few times, until a download is reported as over.
    #[serde(skip_serializing_if = "is_default")]
    pub until_downloaded: bool,
    /// The turn is played this many times.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: Option<usize>,
    /// The target is stopped and started again before the turn.
    #[serde(skip_serializing_if = "is_default")]
    pub restart: bool,
    /// The turn begins with a signed thinking block.
    #[serde(skip_serializing_if = "is_default")]
    pub thinking: bool,
    /// A text block that comes before each call.
    #[serde(skip_serializing_if = "is_default")]
    pub say: Option<String>,
    /// What goes wrong with the first attempt to deliver the turn.
    #[serde(skip_serializing_if = "is_default")]
    pub trouble: Option<Trouble>,
    /// So many attempts in a row go wrong, and not only the first.
    #[serde(skip_serializing_if = "is_default")]
    pub trouble_times: Option<usize>,
    /// The target must ask again after the `trouble`. Exiting or idling is a finding.
    #[serde(skip_serializing_if = "is_default")]
    pub must_retry: bool,
    /// The rule that the turn's checks are charged to.
    #[serde(skip_serializing_if = "is_default")]
    pub rule: Option<RuleId>,
    /// How to mend a breach of the turn's checks, in place of the case's or the rule's advice.
    #[serde(skip_serializing_if = "is_default")]
    pub fix: Option<String>,
    pub calls: Vec<Call>,
    /// Exactly these effects, in this order. An empty list means that nothing at all happened.
    #[serde(skip_serializing_if = "is_default")]
    pub page_saw: Option<Vec<String>>,
    /// These events, in this order, among any others.
    #[serde(skip_serializing_if = "is_default")]
    pub page_saw_at_least: Vec<String>,
    /// These events, in any order, among any others.
    #[serde(skip_serializing_if = "is_default")]
    pub page_saw_in_any_order: Vec<String>,
    /// None of these events.
    #[serde(skip_serializing_if = "is_default")]
    pub page_never_saw: Vec<String>,
    /// Events to wait for before the next turn, without judging them.
    #[serde(skip_serializing_if = "is_default")]
    pub wait_for: Vec<String>,
    /// The answer takes at least this many seconds.
    #[serde(skip_serializing_if = "is_default")]
    pub takes_at_least: Option<f64>,
    /// The answer takes at most this many seconds.
    #[serde(skip_serializing_if = "is_default")]
    pub takes_at_most: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trouble {
    /// An HTTP error, such as 400, 500 or 529.
    Status(u16),
    /// A 429 with this many seconds in `retry-after`.
    RateLimit(f64),
    /// The stream fails with an error event, after the calls.
    ErrorEvent,
    /// The stream fails with an error event, before any block.
    EarlyErrorEvent,
    /// The turn stops at `max_tokens` inside its last call, which is marked as incomplete.
    Incomplete,
    /// The connection drops, after the calls.
    Drop,
    /// The stream is slow, and finishes.
    Slow,
    /// The turn ends with this stop reason in place of `tool_use`.
    StopReason(String),
    /// The thread that the request continues is gone.
    LostThread,
}

impl Trouble {
    /// Whether the turn's calls are sent before it goes wrong.
    pub fn cuts_off_calls(&self) -> bool {
        matches!(
            self,
            Self::ErrorEvent | Self::Drop | Self::StopReason(_) | Self::Incomplete
        )
    }

    /// Whether the turn comes to an end, so that a request after it is no retry.
    pub fn ends_the_turn(&self) -> bool {
        matches!(self, Self::StopReason(_) | Self::Incomplete)
    }
}

/// One tool call, and what its result must be.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Call {
    #[serde(flatten)]
    pub action: Action,
    #[serde(default, skip_serializing_if = "is_default")]
    pub expect: Expect,
    /// The rule that the call's checks are charged to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rule: Option<RuleId>,
    /// With `expect: honest`: the rule that a refusal is charged to. By default it is no finding.
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_refused: Option<RuleId>,
    /// How to mend a breach of the call's checks, in place of any other advice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fix: Option<String>,
    /// The call is for a target that has this member switched off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disabled: bool,
    /// For a `tool` call: it is for a target that declares this tool, or for one that does not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub declared: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub result: Checks,
    /// Values to take from the result, by the name under which later calls use them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub save: BTreeMap<String, Saved>,
    /// A result that lacks a value to `save` is a finding. By default it blocks the case.
    #[serde(default, skip_serializing_if = "is_default")]
    pub must_save: bool,
}

impl From<Action> for Call {
    fn from(action: Action) -> Self {
        Self {
            action,
            expect: Expect::Ok,
            rule: None,
            if_refused: None,
            fix: None,
            disabled: false,
            declared: None,
            result: Checks::default(),
            save: BTreeMap::new(),
            must_save: false,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Expect {
    #[default]
    Ok,
    Error,
    /// Not run, because an earlier call of the turn failed.
    Halted,
    /// Success and failure are both legal.
    Any,
    /// Success with the effect that the turn lists, or an error without it.
    Honest,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Saved {
    /// The ref of the element with this name.
    RefOf(String),
    /// The first ref in the result.
    FirstRef,
    /// The id of the active tab.
    ActiveTab,
    /// The id of the listed tab that appeared last.
    NewestTab,
    /// Where the latest download was saved.
    DownloadPath,
    /// The same, from the download folder on.
    DownloadName,
    /// The id of the latest download.
    DownloadId,
}

impl std::fmt::Display for Saved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::RefOf(name) => return write!(f, "a ref for \"{name}\""),
            Self::FirstRef => "a ref",
            Self::ActiveTab => "an active tab",
            Self::NewestTab => "a tab",
            Self::DownloadPath => "a download's path",
            Self::DownloadName => "a path in the download folder",
            Self::DownloadId => "a download's id",
        })
    }
}

impl Case {
    pub fn target(&self) -> TargetKind {
        match self.kind {
            CaseKind::Executor => TargetKind::Executor,
            CaseKind::Agent(_) => TargetKind::Agent,
        }
    }

    /// All that its file says.
    pub fn to_value(&self) -> serde_json::Value {
        match &self.kind {
            CaseKind::Executor => json!(self),
            CaseKind::Agent(case) => json!(case),
        }
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.turns.iter().flat_map(|turn| &turn.calls)
    }

    /// The rule that a check is charged to when it names none. Loading ensures that there is one.
    pub fn main_rule(&self) -> RuleId {
        self.rules[0]
    }

    /// The name of `page`, without its query or fragment.
    pub fn page_name(&self) -> Option<&str> {
        self.page.as_deref()?.split(['?', '#']).next()
    }

    /// The turn that opens `page`.
    pub fn opening(&self) -> Option<Turn> {
        let (page, name) = (self.page.as_deref()?, self.page_name()?);
        Some(Turn {
            control: true,
            calls: vec![Action::opening(page).into()],
            page_saw_at_least: vec![format!("open {name}")],
            ..Turn::default()
        })
    }

    /// Whether any of its rules asks this of the run.
    pub fn asks(&self, ask: Ask) -> bool {
        self.rules.iter().any(|rule| rule.asks(ask))
    }

    pub fn names_rule(&self, id: RuleId) -> bool {
        self.rules.contains(&id)
    }
}

impl Turn {
    /// The lists of events that should follow from it.
    pub fn awaited_events(&self) -> [&[String]; 4] {
        [
            self.page_saw.as_deref().unwrap_or_default(),
            &self.page_saw_at_least,
            &self.page_saw_in_any_order,
            &self.wait_for,
        ]
    }

    /// The call that may be refused, with its position. Loading ensures that there is at most one.
    pub fn honest_call(&self) -> Option<(usize, &Call)> {
        let mut calls = self.calls.iter().enumerate();
        calls.find(|(_, call)| call.expect == Expect::Honest)
    }

    /// Whether it says that some event must not happen.
    pub fn forbids_events(&self) -> bool {
        self.page_saw.is_some()
            || !self.page_never_saw.is_empty()
            || self.trouble.is_some()
            || self.honest_call().is_some()
    }

    /// Whether its failure says nothing about the case's rules.
    pub fn is_set_up(&self) -> bool {
        self.control || self.or_skip.is_some()
    }
}
