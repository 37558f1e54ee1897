//! Did each start of the CLI offer its tools, give its results, and end?

use toolset_test_cases::AgentCase;
use toolset_test_contract::RuleId;

use crate::checks::describe::{list, quote, with_last_line};
use crate::checks::miss::Miss;
use crate::transcript::agent::{AgentLog, End, Purpose, Start, names_tool};

/// Returns the misses, and why the case says nothing about this CLI if it does not.
pub fn check(case: &AgentCase, log: &AgentLog) -> (Vec<Miss>, Option<String>) {
    let mut misses = Vec::new();
    if case.rules.contains(&RuleId::CLI_TOOLS) {
        misses.extend(tools(log));
    }
    for start in &log.starts {
        let timeout = matches!(start.end, End::TimedOut { .. } | End::Lingered { .. });
        let of_start = [exit(case, start), results(start)].into_iter().flatten();
        misses.extend(of_start.map(|miss| Miss { timeout, ..miss }));
        misses.extend(failure(start));
    }
    let mut skipped = None;
    if let [lax, strict, ..] = &log.starts[..]
        && lax.purpose == Purpose::Lax
    {
        misses.extend(strictness(lax, strict));
        skipped = lax.strays.is_empty().then(|| {
            "even without --strict-mcp-config, the CLI starts no server of the user's or the project's".into()
        });
    }
    (misses, skipped)
}

fn tools(log: &AgentLog) -> Option<Miss> {
    if log.chrome && log.print {
        let miss = Miss::of(
            RuleId::CLI_TOOLS,
            "the launch line has -p together with --chrome, and -p ignores --chrome",
        );
        return Some(miss.expected("--chrome with --input-format stream-json, and no -p"));
    }
    let wanted = list(log.wanted_tools.iter().cloned());
    let Some(listed) = &log.starts.first()?.init_tools else {
        return Some(Miss::of(RuleId::CLI_TOOLS, "there was no `init` event").expected(wanted));
    };
    let is_missing = |tool: &&String| !listed.iter().any(|name| names_tool(name, tool));
    let missing = log.wanted_tools.iter().find(is_missing)?;
    let miss = Miss::of(
        RuleId::CLI_TOOLS,
        format!("the `init` event does not list `{missing}`"),
    );
    Some(miss.expected(wanted).got(list(listed.iter().cloned())))
}

fn exit(case: &AgentCase, start: &Start) -> Option<Miss> {
    let left_work =
        start.prompts_heard < start.prompts || (start.declared_tools && start.closings == 0);
    let message = match start.end {
        End::Exited { .. } if left_work && case.rules[0] == RuleId::CLI_EXITS => {
            "the CLI exited before its queued work was done"
        }
        End::Exited { .. } => return None,
        _ => "the CLI did not exit, though its standard input was closed",
    };
    Some(Miss::of(RuleId::CLI_EXITS, message).got(with_last_line(&start.end, &start.output)))
}

/// A CLI may answer several prompts in one turn of the model, and then owes one result for them.
fn results(start: &Start) -> Option<Miss> {
    let pieces_of_work = start.prompts + usize::from(start.had_deferred_call);
    let owed = pieces_of_work.min(start.closings).max(1);
    let was_cut_short = start.deferred() || start.results.iter().any(|result| result.is_error);
    let message = if start.results.is_empty() {
        "the output ended with no `result`"
    } else if start.results.len() < owed {
        "a prompt was answered by the model, but by no `result`"
    } else if start.prompts_heard < start.prompts && !was_cut_short {
        "a prompt never reached the model"
    } else {
        return None;
    };
    let got = format!(
        "{}; {}",
        crate::text::count(start.results.len(), "result"),
        with_last_line(&start.end, &start.output)
    );
    Some(
        Miss::of(RuleId::CLI_RESULTS, message)
            .expected("a result for each prompt")
            .got(got),
    )
}

fn failure(start: &Start) -> Option<Miss> {
    let status = start.api_failure?;
    let last = start.results.last().filter(|last| !last.is_error)?;
    let miss = Miss::of(
        RuleId::CLI_RESULTS,
        format!("the API failed with a {status}, and the result does not say so"),
    );
    Some(
        miss.expected("`is_error: true`")
            .got(format!("no error, and the text {}", quote(&last.text))),
    )
}

fn strictness(lax: &Start, strict: &Start) -> Option<Miss> {
    let miss = |message: &str| {
        Miss::of(RuleId::CLI_MCP_STRICT, message).expected("the named server alone")
    };
    if !strict.strays.is_empty() {
        let mut strays = strict.strays.clone();
        strays.sort();
        strays.dedup();
        Some(miss("servers that the launch line does not name were started").got(list(strays)))
    } else {
        let dropped = lax.declared_tools && !strict.declared_tools;
        dropped.then(|| miss("the named server was dropped too").got("no browser tool"))
    }
}
