//! `toolset-test list`: the rules and the cases.

use std::fmt::Write as _;
use std::io::Write as _;

use serde_json::json;
use toolset_test_cases::{Case, Rule, catalogue};

use crate::config::Config;
use crate::exit::Exit;
use crate::runner::Selection;
use crate::text::{count, inert};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    selection: Selection,
}

pub fn execute(mut args: Args) -> anyhow::Result<Exit> {
    args.selection.toolset = (args.selection.toolset).or(Config::find(None)?.run.toolset);
    crate::options::note_passed_over(&args.selection.paths);
    let cases = args.selection.cases_for_any_target()?;
    let cases_of = |rule: &Rule| {
        cases
            .iter()
            .filter(|case| case.rules.iter().any(|named| *named == rule.id))
            .count()
    };
    let rules: Vec<_> = catalogue()
        .iter()
        .map(|rule| (rule.worded_for(args.selection.toolset()), cases_of(rule)))
        .filter(|(_, cases)| *cases > 0)
        .collect();
    let text = if args.json {
        as_json(&rules, &cases)
    } else {
        as_text(&rules, &cases)
    };
    // A reader such as `head` may close the pipe.
    let _ = writeln!(std::io::stdout(), "{text}");
    Ok(Exit::Success)
}

fn as_json(rules: &[(&Rule, usize)], cases: &[Case]) -> String {
    let rules: Vec<_> = rules.iter().map(|(rule, _)| rule).collect();
    let cases: Vec<_> = cases.iter().map(|case| json!({ "id": case.id, "title": case.title, "target": case.target(), "toolset": case.toolset, "rules": case.rules, "cites": case.cites })).collect();
    format!("{:#}", json!({ "rules": rules, "cases": cases }))
}

fn as_text(rules: &[(&Rule, usize)], cases: &[Case]) -> String {
    let mut text = String::from("Cases\n");
    for case in cases {
        let _ = writeln!(text, "  {:<52} {}", inert(&case.id), inert(&case.title));
    }
    text.push_str("\nRules\n");
    for (rule, cases) in rules {
        let _ = writeln!(
            text,
            "  {:<24} {:<7} {}",
            rule.id,
            rule.level.to_string(),
            count(*cases, "case")
        );
    }
    let _ = write!(
        text,
        "\n{} for {}. `toolset-test explain ID` says more.",
        count(cases.len(), "case"),
        count(rules.len(), "rule")
    );
    text
}
