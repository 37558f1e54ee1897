//! `toolset-test explain`: one rule or one case.

use std::io::Write;
use std::path::PathBuf;

use anyhow::bail;
use toolset_test_cases::{Case, Family, Rule, catalogue, did_you_mean, toolset_of_id};

use crate::config::Config;
use crate::exit::Exit;
use crate::runner::Selection;
use crate::text::inert;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A rule such as batch.halt, or a case such as batch/halts-after-stale-ref
    #[arg(value_name = "RULE-OR-CASE")]
    id: String,
    /// Look in these case files or folders instead of the built-in cases
    #[arg(long = "cases", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The toolset in whose words to give a rule that both have: browser or computer [default: the config's, or browser]
    #[arg(long, value_name = "NAME")]
    toolset: Option<Family>,
}

pub fn execute(Args { id, paths, toolset }: Args) -> anyhow::Result<Exit> {
    let configured = Config::find(None)?.run.toolset;
    let implied = Rule::find(&id).map_or(toolset_of_id(&id), |rule| {
        let configured = configured.filter(|toolset| rule.toolsets.contains(toolset));
        configured.unwrap_or(rule.toolsets[0])
    });
    let toolset = toolset.unwrap_or(implied);
    let cases = Selection {
        toolset: Some(toolset),
        paths,
        ..Selection::default()
    }
    .cases_for_any_target()?;
    let text = match (Rule::find(&id), cases.iter().find(|case| case.id == id)) {
        (Some(rule), _) => explain_rule(rule.worded_for(toolset), &cases),
        (None, Some(case)) => explain_case(case),
        (None, None) => {
            let ids = catalogue()
                .iter()
                .map(|rule| &rule.id)
                .chain(cases.iter().map(|case| &case.id));
            bail!(
                "no rule or case is named `{id}`{}",
                did_you_mean(&id, ids.map(String::as_str))
            )
        }
    };
    let lines: Vec<_> = text.lines().map(inert).collect();
    // A reader such as `head` may close the pipe.
    let _ = writeln!(std::io::stdout(), "{}", lines.join("\n"));
    Ok(Exit::Success)
}

fn explain_rule(rule: &Rule, cases: &[Case]) -> String {
    let Rule {
        id,
        level,
        holds_when,
        fix,
        source,
        ..
    } = rule;
    let cases = cases
        .iter()
        .filter(|case| case.rules.iter().any(|named| named == id))
        .map(|case| format!("  {}\n", case.id));
    format!(
        "{id} ({level})\n\n{holds_when}\n\nFix: {fix}\nSource: {source}\n\nCases:\n{}",
        cases.collect::<String>()
    )
}

/// A case file of its own, with any table row filled in, so that it can be saved and changed.
fn explain_case(case: &Case) -> String {
    let mut text = format!("# {}, from {}\n", case.id, case.origin.path);
    for id in &case.rules {
        let holds_when = &id.rule().worded_for(case.toolset).holds_when;
        text += &format!("# {id} ({}): {holds_when}\n", id.rule().level);
    }
    text + "\n" + &case.to_yaml()
}
