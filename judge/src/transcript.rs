//! What happened in one playing of a case, as plain data. The player writes it and the judge reads it.

pub mod agent;

use std::collections::BTreeMap;

use agent::AgentLog;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use toolset_test_cases::{Case, Turn};
use toolset_test_contract::{Changes, Family, Toolsets};
use toolset_test_mock::Violation;
use toolset_test_pages::marks::Colour;
use toolset_test_pages::{Element, Event, template};

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Transcript {
    /// The `user-agent` of the target's requests, which names its SDK and version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<String>,
    pub streamed: bool,
    /// The target asked for one call a turn, so each step's calls were sent one by one.
    pub one_call_a_turn: bool,
    /// The type of each toolset in force, if the target declares a later version than the first.
    #[serde(skip_serializing_if = "Toolsets::is_default")]
    pub toolsets: Toolsets,
    /// The names of the tools that the target declares beside its toolsets.
    pub custom_tools: Vec<String>,
    /// What the case's placeholders stood for. Its secrets are canaries, made up for this playing.
    pub variables: BTreeMap<String, String>,
    /// The colour of each marked element.
    pub marks: BTreeMap<String, Colour>,
    /// The elements of each page that was opened, if the case says that some event must not happen.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub elements: BTreeMap<String, Vec<Element>>,
    /// The optional turns that the target lacks something for, by index, each with the reason.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub left_out: BTreeMap<usize, String>,
    /// The conversation's last navigation before this case had failed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub follows_failed_navigation: bool,
    pub steps: Vec<Step>,
    /// Where the case's downloads were found outside the download folder.
    pub stray_downloads: Vec<String>,
    /// What is wrong with a start's first screenshot, if it did not show the private display.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_screenshot: Option<String>,
    pub ending: Ending,
    /// What may be wrong with the set-up, where a step failed as it would for that reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// Set if the target is an agent CLI.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<AgentLog>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Ending {
    /// The case was played as far as it made sense to.
    #[default]
    Played,
    /// The target does not offer what the case needs.
    Unplayable {
        reason: String,
    },
    /// The player could not go on, for example because no read listed an element.
    Stuck {
        reason: String,
    },
    /// The next turn would have been past the target's own turn limit.
    OutOfTurns {
        limit: usize,
    },
    /// The mock refused a request, as the API would.
    Refused {
        refusals: Vec<Refusal>,
    },
    Exited {
        status: String,
        cleanly: bool,
        output: String,
    },
    TimedOut {
        seconds: f64,
        output: String,
    },
    /// The target kept sending requests that did not answer the calls.
    Looped,
    /// The target answered some of a turn's calls, and left the others out of its history.
    DroppedCalls {
        names: Vec<String>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Refusal {
    pub rule: String,
    pub path: String,
    pub message: String,
    #[serde(default)]
    pub fix: String,
}

/// One turn of the model, the target's answer, and what the pages saw meanwhile.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Step {
    pub role: Role,
    /// Milliseconds since the case began.
    pub sent_ms: u64,
    pub answered_ms: u64,
    pub calls: Vec<PlayedCall>,
    pub events: Vec<Event>,
    /// A page did not answer after this step, so `events` may lack something that happened.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub barrier_failed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trouble: Option<TroubledAttempt>,
    /// New text of the conversation that is in no result: system prompts and user text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outside_text: Vec<String>,
    /// The text of requests that did not declare the toolset.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub side_text: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub altered_calls: Vec<AlteredCall>,
    /// The names that were to be saved from the results, and for which they held no value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unsaved: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Opens the case's page.
    Opening,
    /// The case's turn with this index.
    Turn(usize),
    /// A try of a patient turn, which a later try replaced.
    EarlyTry,
    /// The player's own: a look-up, a nudge, the closing barrier or tidying.
    #[default]
    Aside,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PlayedCall {
    pub id: String,
    pub toolset: Option<String>,
    pub name: String,
    pub input: Map<String, Value>,
    pub result: Option<Outcome>,
}

/// A call's result.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Outcome {
    pub is_error: bool,
    pub texts: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<Picture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<BrowserState>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Picture {
    pub media_type: String,
    /// Base64. Empty if the image was too large to keep.
    pub data: String,
    pub width: u32,
    pub height: u32,
    /// The largest patch of each mark colour.
    pub patches: Vec<Patch>,
    /// It keeps the desktop's finest stripes apart.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sharp: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Patch {
    pub colour: Colour,
    /// Left, top, right and bottom, in pixels.
    pub bounds: [u32; 4],
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BrowserState {
    pub tabs: Vec<Tab>,
    pub state_changes: Vec<StateChange>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tab {
    pub tab_id: String,
    pub title: String,
    pub url: String,
    pub active: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StateChange {
    #[serde(rename = "type")]
    pub kind: String,
    pub tab_id: Option<String>,
    pub download_id: Option<String>,
    pub url: Option<String>,
    pub path: Option<String>,
    pub size_bytes: Option<f64>,
    pub error: Option<String>,
}

/// A delivery of a turn that was made to go wrong.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct TroubledAttempt {
    pub reaction: Reaction,
    pub after_ms: u64,
    /// How long the target waited after each earlier attempt, if several went wrong in a row.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_waits_ms: Vec<u64>,
    /// What the pages saw while a stream's ending was held back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub early_events: Vec<Event>,
    /// What the pages saw from the ending to the reaction.
    pub events: Vec<Event>,
    /// A call of the broken attempt came back in the history, beside its replacement.
    pub kept_dead_call: bool,
    /// The request that followed lacks the results which the troubled one held.
    #[serde(default)]
    pub lost_results: bool,
}

impl TroubledAttempt {
    /// How long the target took to react to each attempt.
    pub fn waits_ms(&self) -> impl Iterator<Item = u64> {
        self.earlier_waits_ms.iter().copied().chain([self.after_ms])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reaction {
    /// The same request again.
    Repeated,
    /// Another request, which does not answer the calls.
    Resent,
    /// A request with results for the calls.
    Answered,
    Exited,
    Idled,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct AlteredCall {
    pub sent: Value,
    pub replayed: Value,
}

impl Transcript {
    /// Fills a case's text. A canary that no page ever used stays a placeholder, and matches nothing.
    pub fn fill(&self, text: &str) -> String {
        let value_of = |name: &str| {
            let value = self.variables.get(name).cloned();
            value.or_else(|| Some(format!("{{{{{name}}}}}")))
        };
        template::fill(text, value_of).unwrap_or_default()
    }

    /// Every answered call, in order.
    pub fn results(&self) -> impl DoubleEndedIterator<Item = (&PlayedCall, &Outcome)> {
        self.steps.iter().flat_map(Step::results)
    }

    /// Every `browser_state` block, in order.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = &BrowserState> {
        self.results()
            .filter_map(|(_, result)| result.state.as_ref())
    }

    /// Every state change that was reported, in order.
    pub fn state_changes(&self) -> impl Iterator<Item = &StateChange> {
        self.states().flat_map(|state| &state.state_changes)
    }

    /// All that the pages saw, during deliveries that were made to go wrong too.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.steps.iter().flat_map(Step::all_events)
    }

    /// What the pages saw from a step until the next scripted one, so that a late event is charged
    /// to the turn that caused it.
    pub fn events_of_turn(&self, step: usize) -> impl Iterator<Item = &Event> {
        self.with_asides(step).iter().flat_map(|step| &step.events)
    }

    /// A step, and the player's own steps that follow it.
    pub fn with_asides(&self, step: usize) -> &[Step] {
        let later = self.steps[step + 1..].iter();
        let asides = later.take_while(|step| step.role == Role::Aside).count();
        &self.steps[step..=step + asides]
    }
}

impl Ending {
    /// The target left a turn unanswered, which it would also do at its own turn limit.
    pub fn is_silence(&self) -> bool {
        matches!(self, Self::Exited { .. } | Self::TimedOut { .. })
    }
}

impl From<Violation> for Refusal {
    fn from(violation: Violation) -> Self {
        Self {
            rule: violation.rule.to_owned(),
            path: violation.path,
            message: violation.message,
            fix: violation.fix,
        }
    }
}

impl Step {
    /// The case's turn that this step played, if it played one.
    pub(crate) fn turn_of<'a>(&self, case: &'a Case) -> Option<&'a Turn> {
        match self.role {
            Role::Turn(index) => case.turns.get(index),
            _ => None,
        }
    }

    pub fn all_events(&self) -> impl Iterator<Item = &Event> {
        let troubled = (self.trouble.iter())
            .flat_map(|attempt| attempt.early_events.iter().chain(&attempt.events));
        troubled.chain(&self.events)
    }

    pub fn results(&self) -> impl DoubleEndedIterator<Item = (&PlayedCall, &Outcome)> {
        self.calls
            .iter()
            .filter_map(|call| Some((call, call.result.as_ref()?)))
    }
}

impl PlayedCall {
    pub fn is_member(&self, name: impl AsRef<str>) -> bool {
        self.name == name.as_ref() && self.family() == Some(Family::Browser)
    }

    pub fn family(&self) -> Option<Family> {
        Family::named(self.toolset.as_deref()?)
    }

    pub fn changes(&self, toolsets: &Toolsets) -> Option<Changes> {
        toolsets.of(self.family()?).member(&self.name)?.changes
    }

    /// What it must be answered with if it is halted. A custom tool goes by the browser's text.
    pub fn halt_text(&self, toolsets: &Toolsets) -> &'static str {
        toolsets.of(self.family().unwrap_or_default()).halt_text
    }
}

impl Outcome {
    pub fn text(&self) -> String {
        self.texts.join("\n")
    }
}

impl Picture {
    pub fn patch(&self, colour: Colour) -> Option<Patch> {
        self.patches
            .iter()
            .copied()
            .find(|patch| patch.colour == colour)
    }
}

impl BrowserState {
    pub fn active_tab(&self) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.active)
    }
}
