//! `toolset-test shrink`: makes a failing case as small as it can be.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use indicatif::ProgressBar;
use toolset_test_cases::{
    Case, Family, RuleId, TargetKind, built_in_for, load_path, toolset_of_id,
};
use toolset_test_judge::policy::Playing;
use toolset_test_reproduce::cuts::Size;

use crate::exit::Exit;
use crate::files;
use crate::options::{TargetArgs, interruption, unless_unstarted};
use crate::runner::Session;
use crate::shrink::{Shrinker, Step};
use crate::text::{complain, count, inert, print};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Exit status: 0 the smaller case is written, 2 the case does not fail or a file is bad, \
                        3 the target never started."
)]
pub struct Args {
    /// A case file, or the id of a built-in case. Of a file with several cases, the first that fails is taken
    case: PathBuf,
    /// Where to write the smallest case [default: beside the original, as NAME.min.yaml]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Overwrite that file if it exists
    #[arg(long)]
    force: bool,
    /// The rule that must keep failing [default: the case's own, or else the first that fails]
    #[arg(long, value_name = "RULE")]
    rule: Option<RuleId>,
    /// Of a file that is for both toolsets, the cases of this one: browser or computer [default: browser]
    #[arg(long, value_name = "NAME")]
    toolset: Option<Family>,
    #[command(flatten)]
    target: TargetArgs,
}

#[tokio::main]
pub async fn execute(args: Args) -> anyhow::Result<Exit> {
    let (mut cases, beside) = load(&args.case)?;
    let config = args.target.config()?;
    let wanted = args.toolset.or(config.run.toolset).unwrap_or_default();
    // The option only chooses among the cases of a file that is for both toolsets.
    if cases.iter().any(|case| case.toolset == wanted) {
        cases.retain(|case| case.toolset == wanted);
    }
    let toolset = cases.first().map_or(wanted, |case| case.toolset);
    ensure!(
        cases
            .iter()
            .all(|case| case.target() == TargetKind::Executor),
        "only cases for an executor can be shrunk, and this is for an agent CLI"
    );
    let out = args
        .out
        .clone()
        .unwrap_or_else(|| beside.with_extension("min.yaml"));
    files::check_new(&out, args.force, Some(&args.case))?;
    let mut target = args.target.resolve(&config, toolset).await?;
    target
        .rerun
        .before
        .extend(["--cases".into(), out.display().to_string()]);
    let mut session = Session::new(target.setup, Vec::new()).await?;
    let mut reference = args.target.second_opinion(toolset).await?;

    let began = Instant::now();
    let spinner = ProgressBar::new_spinner().with_message("playing the case");
    spinner.enable_steady_tick(Duration::from_millis(120));
    let (mut tries, mut kept) = (0, None);
    let mut observe = |step: Step| match step {
        Step::Tried => {
            tries += 1;
            spinner.set_message(format!("try {tries}"));
        }
        Step::Note(note) => spinner.suspend(|| complain("note", &note)),
        Step::Best(case) => {
            let (seconds, size) = (began.elapsed().as_secs_f64(), Size::of(case));
            spinner.suspend(|| print(&format!("{seconds:>5.1} s  {size}\n")));
            // Written at once, so that even a kill loses nothing.
            kept = Some(files::write(&out, &case.to_yaml()));
        }
    };
    let work = async {
        let (case, rule, failure) = first_failure(cases, args.rule, &mut session).await?;
        spinner.suspend(|| print(&format!("{} fails by {rule}\n", inert(&case.id))));
        observe(Step::Best(&case));
        anyhow::Ok(
            Shrinker::new(case, rule, &mut session, reference.as_mut(), &mut observe)
                .run(&failure)
                .await?,
        )
    };
    let interrupted = interruption()?;
    let smallest = tokio::select! {
        smallest = work => Some(smallest),
        () = interrupted => None,
    };
    spinner.finish_and_clear();
    session.end().await;
    if let Some(reference) = &mut reference {
        reference.end().await;
    }

    let name = inert(&out.to_string_lossy());
    match (smallest, kept.transpose()?) {
        (Some(Err(error)), _) => return unless_unstarted(error),
        (Some(Ok(case)), _) => print(&format!(
            "\n{}\nWrote {name} after {} in {:.1} s.\n",
            shown(&case),
            count(tries, "attempt"),
            began.elapsed().as_secs_f64()
        )),
        (None, Some(())) => print(&format!(
            "Interrupted. {name} holds the smallest case so far, which has not been played alone.\n"
        )),
        (None, None) => {
            complain("error", "interrupted before the case had been played");
            return Ok(Exit::NothingJudged);
        }
    }
    print(&format!("  rerun  {}\n", inert(&target.rerun.line(&[]))));
    Ok(Exit::Success)
}

fn shown(case: &Case) -> String {
    case.to_yaml()
        .lines()
        .map(|line| inert(line) + "\n")
        .collect()
}

/// The cases, and the path that the smallest is named after.
fn load(path: &Path) -> anyhow::Result<(Vec<Case>, PathBuf)> {
    if !path.exists() {
        let id = path.to_string_lossy();
        let mut built_in = built_in_for(toolset_of_id(&id)).into_iter();
        if let Some(case) = built_in.find(|case| Path::new(&case.id) == path) {
            return Ok((vec![case], id.replace('/', "-").into()));
        }
    }
    ensure!(
        !path.is_dir(),
        "{} is a folder; name one case file",
        path.display()
    );
    Ok((load_path(path)?, path.to_owned()))
}

async fn first_failure(
    cases: Vec<Case>,
    wanted: Option<RuleId>,
    session: &mut Session,
) -> anyhow::Result<(Case, RuleId, Playing)> {
    let mut last = None;
    for case in cases {
        let trial = session.play(&case, true).await?;
        let found = trial
            .judgement
            .findings
            .iter()
            .filter_map(|finding| finding.rule_id());
        let rule = case.rules.iter().copied().chain(found).find(|rule| {
            wanted.is_none_or(|wanted| wanted == *rule)
                && trial.judgement.finding(rule.as_str()).is_some()
        });
        match rule {
            Some(rule) => return Ok((case, rule, trial)),
            None => last = Some(trial.judgement),
        }
    }
    let judgement = last.context("the file holds no case")?;
    let by = wanted.map_or(String::new(), |rule| format!(" by {rule}"));
    let reason = judgement
        .reason()
        .map_or(String::new(), |reason| format!(": {reason}"));
    bail!(
        "there is nothing to shrink, because the case does not fail{by} on this target. Its verdict is `{}`{reason}",
        judgement.verdict()
    )
}
