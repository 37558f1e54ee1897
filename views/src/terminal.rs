//! The report as text. Colours are stripped on the way out when there is no terminal.

use std::cmp::Reverse;
use std::fmt::Write;

use indexmap::IndexMap;
use toolset_test_judge::finding::Verdict;
use toolset_test_judge::report::{CaseReport, Fix, Report, Status};

use crate::findings::{
    BOLD, DIM, level_label, style_of, write_field, write_finding, write_heading, write_list,
};
use crate::text::{clip, count, inert};

/// With at most this many findings, a run that fails shows each in full.
const ALL_IN_FULL: usize = 6;
/// Further advice, and further reasons for skips, share a line unless the run is verbose.
const MAX_ADVICE: usize = 5;
const MAX_SKIP_REASONS: usize = 3;

/// An example of each thing to fix, and then the list of them, so that it stays on the screen.
pub fn render(report: &Report, verbose: bool) -> String {
    let mut out = String::new();
    let list = report.fix_list();
    let holds = report.gate.status == Status::Holds;
    let findings: usize = list.fixes.iter().map(|fix| 1 + fix.others.len()).sum();
    let is_few = report.cases.len() == 1 || (!holds && findings <= ALL_IN_FULL);
    let shown: Vec<_> = (list.fixes.iter())
        .filter(|fix| fix.fails_gate || is_few || verbose)
        .collect();
    for fix in &shown {
        write_examples(&mut out, fix, is_few);
    }
    write_blocked(&mut out, &list.blocked);
    write_baseline_changes(&mut out, report);
    write_skips(&mut out, report, verbose);
    if list.fixes.len() > shown.len().min(1) {
        write_fix_list(&mut out, &list.fixes, verbose);
    }
    out.push('\n');
    if !report.cases.is_empty() {
        write_summary(&mut out, report);
    }
    for caveat in report.caveats() {
        let _ = writeln!(
            out,
            "{}",
            inert(&clip(&caveat, if verbose { usize::MAX } else { 400 }))
        );
    }
    let style = style_of(if holds { Verdict::Pass } else { Verdict::Fail });
    let _ = writeln!(out, "{style}{}{style:#}", report.conclusion());
    out
}

pub fn verdict_line(case: &CaseReport) -> String {
    let is_all_known =
        !case.known.is_empty() && case.new_findings().next().is_none() && !case.is_newly_blocked();
    let (style, word) = if is_all_known {
        (DIM, "known".to_owned())
    } else {
        (style_of(case.verdict), case.verdict.to_string())
    };
    let rules: Vec<_> = case
        .findings
        .iter()
        .map(|finding| finding.rule.as_str())
        .collect();
    let detail = match case.reason.as_deref().filter(|_| rules.is_empty()) {
        Some(reason) => clip(reason, 100),
        None => rules.join(", "),
    };
    let line = format!(
        "{style}{:<7}{style:#} {:<48} {}",
        word,
        inert(&case.id),
        inert(&detail)
    );
    line.trim_end().to_owned()
}

fn write_examples(out: &mut String, fix: &Fix, all_in_full: bool) {
    write_finding(out, fix.case, fix.finding);
    let mut lines = Vec::new();
    for (case, finding) in &fix.others {
        match finding {
            Some(finding) if all_in_full && finding.caused_by.is_none() => {
                write_list(out, "also", std::mem::take(&mut lines));
                write_finding(out, case, finding);
            }
            Some(finding) => lines.push(format!("{}: {}", case.id, finding.message)),
            None => lines.push(format!("{}: blocked by this", case.id)),
        }
    }
    write_list(out, "also", lines);
}

fn write_fix_list(out: &mut String, fixes: &[Fix], verbose: bool) {
    let gating = fixes.iter().filter(|fix| fix.fails_gate).count();
    let most = if verbose {
        fixes.len()
    } else {
        gating + MAX_ADVICE
    };
    let (listed, rest) = fixes.split_at(most.min(fixes.len()));
    let title = if gating > 0 {
        "To fix, in this order"
    } else {
        "Worth fixing; --verbose shows an example of each"
    };
    let _ = writeln!(out, "\n{BOLD}{title}:{BOLD:#}");
    for (number, fix) in (1..).zip(listed) {
        let (rule, advice) = (inert(&fix.finding.rule), inert(&fix.finding.fix));
        let (level, extent) = (level_label(fix.finding.level), fix.extent());
        let _ = writeln!(
            out,
            "{number:>3}. {level} {BOLD}{rule}{BOLD:#} {DIM}({extent}){DIM:#} {advice}"
        );
    }
    if !rest.is_empty() {
        let rest: Vec<_> = (rest.iter())
            .map(|fix| format!("{} ({})", fix.finding.rule, fix.extent()))
            .collect();
        let _ = writeln!(out, "     and {}", inert(&rest.join(", ")));
    }
}

fn write_blocked(out: &mut String, blocked: &[&CaseReport]) {
    let mut by_reason: IndexMap<&str, Vec<&CaseReport>> = IndexMap::new();
    for case in blocked {
        // What follows the semicolon holds addresses that differ from case to case.
        let reason = case.why_blocked().unwrap_or_default();
        let gist = reason.split(';').next().unwrap_or(reason);
        by_reason.entry(gist).or_default().push(case);
    }
    for cases in by_reason.values() {
        write_heading(out, Verdict::Blocked, &cases[0].id);
        let lines = cases[0].why_blocked().into_iter().flat_map(str::lines);
        for (index, detail) in lines.flat_map(|line| line.split("; ")).enumerate() {
            write_field(out, if index == 0 { "because" } else { "" }, detail);
        }
        write_field(out, "rerun", &cases[0].rerun);
        let others = cases[1..].iter().map(|case| case.id.clone());
        write_list(out, "also", others.collect());
    }
}

fn write_skips(out: &mut String, report: &Report, verbose: bool) {
    let (mut missing, mut reasons) = (IndexMap::<_, usize>::new(), IndexMap::<_, usize>::new());
    let skipped = (report.cases.iter()).filter(|case| case.verdict == Verdict::Skip);
    for reason in skipped.filter_map(|case| case.reason.as_deref()) {
        let member = reason.strip_prefix("the target does not offer ");
        let member = member.and_then(|rest| rest.split(", which").next());
        *match member.filter(|member| member.starts_with('`')) {
            Some(member) => missing.entry(member).or_default(),
            None => reasons.entry(reason).or_default(),
        } += 1;
    }
    if report.summary.skip > 0 {
        write_heading(out, Verdict::Skip, &count(report.summary.skip, "case"));
    }
    if !missing.is_empty() {
        missing.sort_keys();
        let members = Vec::from_iter(missing.keys().copied()).join(", ");
        let cases = missing.values().sum::<usize>().to_string();
        write_field(out, &cases, &format!("the target does not offer {members}"));
    }
    // A long reason comes with its remedy.
    reasons.sort_by_cached_key(|reason, _| Reverse(reason.len()));
    let most = if verbose || reasons.len() == MAX_SKIP_REASONS + 1 {
        reasons.len()
    } else {
        MAX_SKIP_REASONS
    };
    for (reason, cases) in reasons.iter().take(most) {
        for (index, line) in reason.lines().enumerate() {
            write_field(
                out,
                &if index == 0 {
                    cases.to_string()
                } else {
                    String::new()
                },
                line,
            );
        }
    }
    if let cases @ 1.. = reasons.values().skip(most).sum::<usize>() {
        write_field(
            out,
            &cases.to_string(),
            "for other reasons, which --verbose lists",
        );
    }
}

fn write_baseline_changes(out: &mut String, report: &Report) {
    let changes = &report.gate.changes;
    if changes.is_empty() {
        return;
    }
    let verdict = if changes.iter().any(|change| change.fails_gate) {
        Verdict::Fail
    } else {
        Verdict::Warn
    };
    write_heading(out, verdict, "the baseline is out of date");
    for change in changes {
        let _ = writeln!(out, "  {}", inert(&format!("{} {change}", change.case)));
    }
    write_field(
        out,
        "fix",
        "If this is intended, run with --update-baseline and commit the file.",
    );
}

fn write_summary(out: &mut String, report: &Report) {
    let counts = report
        .summary
        .counts()
        .into_iter()
        .filter(|(verdict, number)| *number > 0 || *verdict == Verdict::Pass);
    let counts: Vec<_> = counts
        .map(|(verdict, number)| format!("{0}{number} {verdict}{0:#}", style_of(verdict)))
        .collect();
    let shard = (report.scope.shard).map_or(String::new(), |shard| format!(" of shard {shard}"));
    let _ = writeln!(
        out,
        "{BOLD}{}{shard}{BOLD:#}: {} in {:.1} s, {}{}",
        count(report.cases.len(), "case"),
        counts.join(", "),
        report.seconds,
        count(report.starts, "start"),
        if report.incomplete {
            " (stopped early)"
        } else {
            ""
        },
    );
}
