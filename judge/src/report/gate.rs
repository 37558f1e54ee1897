//! Whether a report passes the gate, and why.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BLOCKED, CaseReport, Report};
use crate::finding::Verdict;
use crate::text::count;

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Gate {
    pub status: Status,
    /// The baseline file that the run was held against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
    /// Where the baseline is out of date. New findings are with their cases.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Holds,
    Fails,
    #[default]
    NothingJudged,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    pub kind: ChangeKind,
    pub case: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// False for a `should` rule in a run that is not strict.
    pub fails_gate: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    /// The entry no longer fails.
    Fixed,
    /// The case used to be judged, and is now skipped.
    NowSkipped,
    /// The case is no longer in the suite.
    Gone,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = self.rule.as_deref().unwrap_or_default();
        match self.kind {
            ChangeKind::Fixed if rule == BLOCKED => {
                write!(f, "is no longer blocked, so its baseline entry is stale")
            }
            ChangeKind::Fixed => {
                write!(f, "no longer breaks {rule}, so its baseline entry is stale")
            }
            ChangeKind::NowSkipped => write!(f, "used to be judged, and is now skipped"),
            ChangeKind::Gone if rule.is_empty() => {
                write!(f, "used to be judged, and is no longer in the suite")
            }
            ChangeKind::Gone => write!(
                f,
                "is not in the suite, so its baseline entry for {rule} is stale"
            ),
        }
    }
}

impl Report {
    /// Sets the gate's status from all else in the report.
    pub fn decide(&mut self) {
        self.gate.status = if self.cases.iter().all(|case| case.verdict == Verdict::Skip) {
            Status::NothingJudged
        } else if self.objections().is_empty() {
            Status::Holds
        } else {
            Status::Fails
        };
    }

    /// The status and its reasons, in a sentence.
    pub fn conclusion(&self) -> String {
        // The `blocked` entry beside a finding that cuts its case short is no second finding.
        let known_in = |case: &CaseReport| {
            let findings = case.known.keys().filter(|rule| *rule != BLOCKED).count();
            findings.max(case.known.len().min(1))
        };
        let known: usize = self.cases.iter().map(known_in).sum();
        match self.gate.status {
            Status::NothingJudged => format!(
                "Nothing was judged: {}.",
                self.trouble().unwrap_or_default()
            ),
            Status::Fails => format!("The gate fails: {}.", self.objections().join(", ")),
            Status::Holds if known > 0 => {
                format!("The gate holds, with {}.", count(known, "known finding"))
            }
            Status::Holds => "The gate holds.".into(),
        }
    }

    /// What keeps the run as a whole from being green, whatever its cases say.
    pub fn trouble(&self) -> Option<&'static str> {
        if self.error.is_some() && self.cases.is_empty() {
            Some("the target did not start")
        } else if self.incomplete {
            Some("the run stopped early")
        } else if self.cases.is_empty() {
            Some("no case ran")
        } else if self.summary.skip == self.cases.len() {
            Some("every case was skipped")
        } else if !self.cases.iter().any(|case| case.verdict.is_judged()) {
            Some("no case could be judged")
        } else {
            None
        }
    }

    /// What a reader must know to trust the status. Every view shows these sentences.
    pub fn caveats(&self) -> Vec<String> {
        let limits = self
            .cases
            .iter()
            .filter_map(|case| case.inferred_turn_limit);
        let limit = limits.min().map(|turns| {
            format!(
                "The target stopped at turn {turns}, which was taken for a turn limit of its own and not for a crash. Set `turn_limit` in the config to say which it is."
            )
        });
        let mut set_aside: BTreeMap<_, usize> = BTreeMap::new();
        for entry in self.cases.iter().flat_map(|case| &case.set_aside) {
            *set_aside
                .entry((&entry.finding.rule, &entry.because))
                .or_default() += 1;
        }
        let set_aside = set_aside.into_iter().map(|((rule, because), cases)| {
            let findings = count(cases, "finding");
            format!("Not counted: {findings} under {rule}, because {because}.")
        });
        let partly: Vec<_> = (self.rule_tallies().into_iter())
            .filter(|(_, tally)| tally.is_partly_judged())
            .map(|(rule, _)| rule)
            .collect();
        let partly = (!partly.is_empty()).then(|| {
            let rules = partly.join(", ");
            format!("Only partly judged, because some of their cases were skipped: {rules}.")
        });
        let restarted = self
            .cases
            .iter()
            .filter(|case| case.needed_fresh_start)
            .count();
        let restarted = (restarted > 0).then(|| {
            let times = count(restarted, "time");
            format!("The target could open no page until it was restarted, {times}. An earlier case may have wedged its browser; --verbose says when.")
        });
        let quick = (self.scope.quick).then(|| {
            "This was the --quick selection, not the whole suite. Run without it before a release.".into()
        });
        let one_job = (self.one_job_because.as_ref())
            .map(|reason| format!("Only one copy of the target was run, because {reason}."));
        let has_new = |case: &CaseReport| case.is_new && case.fails_gate(self.strict);
        let new = self.cases.iter().any(has_new).then(|| {
            "Cases marked new have never been judged in the baseline. --accept-new accepts their findings, and nothing else.".into()
        });
        let all = limit
            .into_iter()
            .chain(one_job)
            .chain(set_aside)
            .chain(partly);
        all.chain(restarted).chain(quick).chain(new).collect()
    }

    fn objections(&self) -> Vec<String> {
        let failing = || {
            self.cases
                .iter()
                .filter(|case| case.fails_gate(self.strict))
        };
        let findings_in = |is_new: bool| {
            let cases = failing().filter(|case| case.is_new == is_new);
            cases
                .flat_map(|case| case.gating_findings(self.strict))
                .count()
        };
        let blocked = failing().filter(|case| case.is_newly_blocked()).count();
        let changes = || self.gate.changes.iter().filter(|change| change.fails_gate);
        let skipped = changes()
            .filter(|change| change.kind == ChangeKind::NowSkipped)
            .count();
        let vanished = changes()
            .filter(|change| change.kind == ChangeKind::Gone && change.rule.is_none())
            .count();
        let counted = [
            (
                findings_in(false),
                if self.gate.baseline.is_some() {
                    "regression"
                } else {
                    "finding"
                },
            ),
            (findings_in(true), "new-case finding"),
            (blocked, "blocked case"),
            (
                changes().count() - skipped - vanished,
                "stale baseline finding",
            ),
            (vanished, "vanished case"),
            (skipped, "newly skipped case"),
        ];
        let counted = counted
            .into_iter()
            .filter(|(number, _)| *number > 0)
            .map(|(number, noun)| count(number, noun));
        counted.chain(self.trouble().map(String::from)).collect()
    }
}
