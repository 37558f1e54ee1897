//! The findings that a team knows about, and how a run differs from them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toolset_test_cases::{Family, Level, Rule, RuleId, built_in_for, toolset_of_id};

use super::{BLOCKED, CaseReport, Change, ChangeKind, Report, Scope};
use crate::finding::Verdict;

const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    format: u32,
    /// Why a rule's entries are accepted, for those that give no reason of their own.
    #[serde(default)]
    reasons: BTreeMap<String, String>,
    /// The files and folders that hold the user's own cases, from the baseline's folder. A run that
    /// does not play them leaves their entries alone.
    #[serde(default)]
    pub own_cases: BTreeSet<String>,
    /// The known findings, sorted by case and rule.
    findings: Vec<Entry>,
    /// The cases that were judged. The gate fails if one of them is skipped.
    #[serde(default)]
    judged: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub case: String,
    /// Only a run of this toolset changes the entry.
    #[serde(default, skip_serializing_if = "is_browser")]
    pub toolset: Family,
    /// A rule's id, or `blocked` for a case that is known to be blocked.
    pub rule: String,
    /// Why it is accepted. Updates keep it.
    #[serde(default)]
    pub reason: String,
    /// The finding comes and goes, so its absence does not make the entry stale.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flaky: bool,
}

fn is_browser(toolset: &Family) -> bool {
    *toolset == Family::Browser
}

impl Default for Baseline {
    fn default() -> Self {
        Self {
            format: FORMAT,
            reasons: BTreeMap::new(),
            own_cases: BTreeSet::new(),
            findings: Vec::new(),
            judged: BTreeSet::new(),
        }
    }
}

impl Entry {
    fn key(&self) -> (&str, &str) {
        (&self.case, &self.rule)
    }
}

impl Baseline {
    /// A blank text is an empty baseline.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut baseline: Self =
            serde_json::from_str(text).map_err(|error| explain(&error, text))?;
        if baseline.format != FORMAT {
            return Err(format!(
                "it has format {}, and this version reads format {FORMAT}",
                baseline.format
            ));
        }
        for Entry { case, rule, .. } in baseline
            .findings
            .iter()
            .filter(|entry| entry.rule != BLOCKED)
        {
            RuleId::try_from(rule.clone())
                .map_err(|error| format!("in the entry for {case}, {error}"))?;
        }
        for rule in baseline.reasons.keys().filter(|rule| *rule != BLOCKED) {
            RuleId::try_from(rule.clone()).map_err(|error| format!("in `reasons`, {error}"))?;
        }
        baseline.findings.sort_by(|a, b| a.key().cmp(&b.key()));
        match baseline
            .findings
            .windows(2)
            .find(|pair| pair[0].key() == pair[1].key())
        {
            Some(pair) => Err(format!(
                "{} has two entries for {}",
                pair[0].case, pair[0].rule
            )),
            None => Ok(baseline),
        }
    }

    /// One line for each entry, so that a diff is easy to review and seldom conflicts.
    pub fn to_json(&self) -> serde_json::Result<String> {
        let (findings, judged) = (one_a_line(&self.findings)?, one_a_line(&self.judged)?);
        let mut head = format!("  \"format\": {FORMAT},\n");
        if !self.reasons.is_empty() {
            let reasons = serde_json::to_string_pretty(&self.reasons)?.replace('\n', "\n  ");
            head += &format!("  \"reasons\": {reasons},\n");
        }
        if !self.own_cases.is_empty() {
            head += &format!(
                "  \"own_cases\": {},\n",
                serde_json::to_string(&self.own_cases)?
            );
        }
        Ok(format!(
            "{{\n{head}  \"findings\": [{findings}\n  ],\n  \"judged\": [{judged}\n  ]\n}}\n"
        ))
    }

    pub fn entries(&self) -> &[Entry] {
        &self.findings
    }

    pub fn entry(&self, case: &str, rule: &str) -> Option<&Entry> {
        let index = self
            .findings
            .binary_search_by(|entry| entry.key().cmp(&(case, rule)))
            .ok()?;
        self.findings.get(index)
    }

    /// Notes in the case which of its findings are known.
    pub fn mark(&self, case: &mut CaseReport) {
        // A case that a known finding used to cut short is worse off if it now gets no verdict at all.
        let lost_its_verdict = case.verdict == Verdict::Blocked && self.judged.contains(&case.id);
        let known = faults(case)
            .filter_map(|rule| self.entry(&case.id, rule))
            .filter(|entry| entry.rule != BLOCKED || entry.flaky || !lost_its_verdict);
        let with_reason = |entry: &Entry| {
            let shared = self
                .reasons
                .get(&entry.rule)
                .filter(|_| entry.reason.is_empty());
            (entry.rule.clone(), shared.unwrap_or(&entry.reason).clone())
        };
        case.known = known.map(with_reason).collect();
    }

    /// The cases that it says anything about. Any other is new to it.
    fn listed_cases(&self) -> BTreeSet<&String> {
        let entries = self.findings.iter().map(|entry| &entry.case);
        self.judged.iter().chain(entries).collect()
    }

    /// The cases that it has a verdict on.
    fn ever_judged(&self) -> BTreeSet<&String> {
        let findings = self.findings.iter().filter(|entry| entry.rule != BLOCKED);
        self.judged
            .iter()
            .chain(findings.map(|entry| &entry.case))
            .collect()
    }

    /// Marks the known findings, and lists where this baseline is out of date.
    pub fn apply(&self, report: &mut Report) {
        let (once_judged, listed) = (self.ever_judged(), self.listed_cases());
        for case in &mut report.cases {
            self.mark(case);
            case.is_new = case.verdict != Verdict::Skip && !listed.contains(&case.id);
        }
        let coverage = Coverage::of(report);
        let stale = self.findings.iter().filter_map(|entry| {
            let is_advice = Rule::find(&entry.rule).is_some_and(|rule| rule.level == Level::Should);
            let kind = coverage
                .staleness(entry)
                .filter(|kind| *kind != ChangeKind::NowSkipped)?;
            let (case, rule) = (entry.case.clone(), Some(entry.rule.clone()));
            Some(Change {
                kind,
                case,
                rule,
                fails_gate: report.strict || !is_advice || kind == ChangeKind::Gone,
            })
        });
        let skipped = report
            .cases
            .iter()
            .filter(|case| case.verdict == Verdict::Skip && once_judged.contains(&case.id));
        let skipped = skipped.map(|case| Change {
            kind: ChangeKind::NowSkipped,
            case: case.id.clone(),
            rule: None,
            fails_gate: true,
        });
        let has_entry: BTreeSet<_> = self.findings.iter().map(|entry| &entry.case).collect();
        let vanished = (self.judged.iter())
            .filter(|id| coverage.has_vanished(id) && !has_entry.contains(id))
            .map(|id| Change {
                kind: ChangeKind::Gone,
                case: id.clone(),
                rule: None,
                fails_gate: true,
            });
        report.gate.changes = stale.chain(skipped).chain(vanished).collect();
    }

    /// How many of the cases that were judged here no longer are in `newer`.
    pub fn unjudged_in(&self, newer: &Self) -> usize {
        self.judged.difference(&newer.judged).count()
    }

    /// The baseline under which this report would be green. What the run did not cover stays as it is.
    pub fn updated(&self, report: &Report) -> Self {
        let coverage = Coverage::of(report);
        let mut kept = self.clone();
        (kept.findings).retain(|entry| coverage.staleness(entry).is_none());
        (kept.judged)
            .retain(|id| !coverage.has_vanished(id) && !coverage.cases.contains_key(id.as_str()));
        kept.with(report.cases.iter(), report.scope.toolset)
    }

    /// This baseline, with the cases that it has never judged and nothing else changed.
    pub fn with_new_cases(&self, report: &Report) -> Self {
        let listed = self.listed_cases();
        let new = (report.cases.iter()).filter(|case| !listed.contains(&case.id));
        self.clone().with(new, report.scope.toolset)
    }

    fn with<'a>(mut self, cases: impl Iterator<Item = &'a CaseReport>, toolset: Family) -> Self {
        let mut added = Vec::new();
        for case in cases {
            for rule in faults(case).filter(|rule| self.entry(&case.id, rule).is_none()) {
                let finding = case.findings.iter().find(|finding| finding.rule == rule);
                if !finding.is_some_and(|finding| case.excuses(finding)) {
                    added.push(Entry {
                        case: case.id.clone(),
                        toolset,
                        rule: rule.to_owned(),
                        reason: String::new(),
                        flaky: case.verdict == Verdict::Flaky
                            || finding.is_some_and(|finding| finding.flaky),
                    });
                }
            }
            if case.verdict.is_judged() {
                self.judged.insert(case.id.clone());
            }
        }
        self.findings.extend(added);
        self.findings.sort_by(|a, b| a.key().cmp(&b.key()));
        self
    }

    /// The entries that the run did not cover, under the rules of those that it found fixed. The same
    /// fix may have made them stale.
    pub fn perhaps_stale(&self, report: &Report) -> Vec<&Entry> {
        let coverage = Coverage::of(report);
        let is_fixed = |entry: &&Entry| coverage.staleness(entry) == Some(ChangeKind::Fixed);
        let fixed: BTreeSet<_> = self
            .findings
            .iter()
            .filter(is_fixed)
            .map(|entry| &entry.rule)
            .collect();
        let is_in_doubt = |entry: &&Entry| {
            entry.rule != BLOCKED
                && entry.toolset == report.scope.toolset
                && fixed.contains(&entry.rule)
                && !coverage.cases.contains_key(entry.case.as_str())
                && !coverage.has_vanished(&entry.case)
        };
        self.findings.iter().filter(is_in_doubt).collect()
    }
}

/// The parser's complaint, or the cause if the line shows one that it has no words for.
fn explain(error: &serde_json::Error, text: &str) -> String {
    let number = error.line();
    let line = text.lines().nth(number.saturating_sub(1));
    let from_error = line.and_then(|line| line.get(error.column().saturating_sub(1)..));
    match from_error.filter(|_| error.is_syntax()).unwrap_or_default() {
        rest if rest.starts_with("<<<<<<<") => format!(
            "line {number} begins a merge conflict; keep the entries of both sides, and a run will name any that are stale"
        ),
        rest if rest.starts_with(['/', '#']) => format!(
            "line {number} has a comment, which JSON does not allow; put the text in the entry's `reason`"
        ),
        _ => error.to_string(),
    }
}

/// What a run can say about a baseline's entries.
struct Coverage<'a> {
    cases: HashMap<&'a str, &'a CaseReport>,
    scope: &'a Scope,
    other_cases: BTreeSet<&'a str>,
    is_whole: bool,
}

impl<'a> Coverage<'a> {
    fn of(report: &'a Report) -> Self {
        Self {
            cases: report
                .cases
                .iter()
                .map(|case| (case.id.as_str(), case))
                .collect(),
            scope: &report.scope,
            other_cases: report
                .scope
                .other_cases
                .iter()
                .map(String::as_str)
                .collect(),
            is_whole: report.scope.whole_suite && !report.incomplete,
        }
    }

    fn has_vanished(&self, id: &str) -> bool {
        static BUILT_IN: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
            Family::ALL
                .into_iter()
                .flat_map(built_in_for)
                .map(|case| case.id)
                .collect()
        });
        let is_of_file = |file: &String| {
            let row = id.strip_prefix(file);
            row.is_some_and(|row| row.is_empty() || row.starts_with('-'))
        };
        self.is_whole
            && toolset_of_id(id) == self.scope.toolset
            && !self.cases.contains_key(id)
            && !self.other_cases.contains(id)
            && (self.scope.files.is_empty() || self.scope.files.iter().any(is_of_file))
            && !BUILT_IN.contains(id)
    }

    fn staleness(&self, entry: &Entry) -> Option<ChangeKind> {
        if entry.toolset != self.scope.toolset {
            return None;
        }
        let Some(case) = self.cases.get(entry.case.as_str()) else {
            return self.has_vanished(&entry.case).then_some(ChangeKind::Gone);
        };
        if case.verdict == Verdict::Skip && entry.rule != BLOCKED {
            return Some(ChangeKind::NowSkipped);
        }
        // A case that was cut short may never have reached the call that breaks the rule.
        let was_cut_short = case.why_blocked().is_some()
            || case.findings.iter().any(|finding| finding.timeout)
            || (entry.rule != BLOCKED && case.checks.is_some_and(|checks| checks.not_reached > 0));
        let is_set_aside = self.scope.skipped_rules.contains(&entry.rule)
            || (case.set_aside.iter()).any(|aside| aside.finding.rule == entry.rule);
        let is_unknown = entry.flaky || was_cut_short || is_set_aside;
        (!is_unknown && !faults(case).any(|rule| rule == entry.rule)).then_some(ChangeKind::Fixed)
    }
}

/// What a baseline would have to hold for this case.
fn faults(case: &CaseReport) -> impl Iterator<Item = &str> {
    let blocked = case.why_blocked().map(|_| BLOCKED);
    case.findings
        .iter()
        .map(|finding| finding.rule.as_str())
        .chain(blocked)
}

fn one_a_line(items: impl IntoIterator<Item: Serialize>) -> serde_json::Result<String> {
    let lines = items
        .into_iter()
        .map(|item| serde_json::to_string(&item).map(|line| format!("\n    {line}")));
    Ok(lines.collect::<Result<Vec<_>, _>>()?.join(","))
}
