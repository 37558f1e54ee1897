//! One case in the report.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toolset_test_cases::{Case, Family, toolset_of_id};

use crate::finding::{CheckCounts, Finding, SetAside, Verdict};
use crate::transcript::Transcript;

/// Stands in a baseline in place of a rule, for a case that is known to be blocked or cut short.
pub const BLOCKED: &str = "blocked";

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct CaseReport {
    pub id: String,
    pub title: String,
    /// What the case sets out to provoke. Findings may name other rules.
    pub rules: Vec<String>,
    pub verdict: Verdict,
    /// Why the case was blocked, skipped or flaky.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why some check could not be made, if a finding took the place of the verdict `blocked`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut_short: Option<String>,
    /// At most one for each rule, from whichever playing of the case showed it.
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set_aside: Vec<SetAside>,
    /// What became of the checks, in the case's last playing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checks: Option<CheckCounts>,
    /// Those of `rules` that the case put to the test. Older reports do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exercised: Option<Vec<String>>,
    /// What went wrong in an earlier playing, if the case was played again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replayed_because: Option<String>,
    /// The target could open no page after the cases before this one, and could once it was restarted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needed_fresh_start: bool,
    /// The cases before it in its conversation, if a finding showed only there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<String>,
    /// The target stopped during this case, and was taken to have a limit of so many turns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inferred_turn_limit: Option<usize>,
    /// The rules among the findings that the baseline knows, or `blocked`, each with its reason.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub known: BTreeMap<String, String>,
    /// The baseline has never judged this case.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_new: bool,
    /// The case that shows the fault by which this one was blocked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caused_by: Option<String>,
    /// A shell line that plays the case again.
    pub rerun: String,
    pub seconds: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transcript: Option<Transcript>,
    /// Other playings of the case that show one of its findings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_transcripts: Vec<Transcript>,
    /// The case as a file of its own, unless it passed or was skipped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl CaseReport {
    /// A case that is not played at all.
    pub fn skipped(case: &Case, reason: String, rerun: String) -> Self {
        Self {
            id: case.id.clone(),
            title: case.title.clone(),
            rules: case.rules.iter().copied().map(String::from).collect(),
            verdict: Verdict::Skip,
            reason: Some(reason),
            cut_short: None,
            is_new: false,
            caused_by: None,
            findings: Vec::new(),
            set_aside: Vec::new(),
            checks: None,
            exercised: None,
            replayed_because: None,
            needed_fresh_start: false,
            after: Vec::new(),
            inferred_turn_limit: None,
            other_transcripts: Vec::new(),
            known: BTreeMap::new(),
            rerun,
            seconds: 0.0,
            transcript: None,
            source: None,
        }
    }

    /// The first part of its id, with the second if the first only names the toolset.
    pub fn area(&self) -> &str {
        let skipped = usize::from(toolset_of_id(&self.id) != Family::Browser);
        let end = self.id.match_indices('/').nth(skipped);
        end.map_or("cases", |(end, _)| &self.id[..end])
    }

    /// Only a timeout is excused, and only if the case passed when it was played again.
    pub fn excuses(&self, finding: &Finding) -> bool {
        finding.timeout && self.verdict == Verdict::Flaky
    }

    /// The findings that the baseline does not know.
    pub fn new_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings
            .iter()
            .filter(|finding| !self.known.contains_key(&finding.rule))
    }

    /// The findings that count against the gate.
    pub fn gating_findings(&self, strict: bool) -> impl Iterator<Item = &Finding> {
        self.new_findings()
            .filter(move |finding| (strict || !finding.is_advice()) && !self.excuses(finding))
    }

    /// Why some check that applies could not be made, whatever the verdict.
    pub fn why_blocked(&self) -> Option<&str> {
        match self.verdict {
            Verdict::Blocked => Some(self.reason.as_deref().unwrap_or_default()),
            _ => self.cut_short.as_deref(),
        }
    }

    /// It is blocked, the baseline does not know that, and no finding fails the gate for it already.
    pub fn is_newly_blocked(&self) -> bool {
        self.why_blocked().is_some()
            && !self.known.contains_key(BLOCKED)
            && self.gating_findings(false).next().is_none()
    }

    pub fn fails_gate(&self, strict: bool) -> bool {
        self.is_newly_blocked() || self.gating_findings(strict).next().is_some()
    }
}
