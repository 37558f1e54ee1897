//! `toolset-test explore`: looks for faults with generated cases.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::ProgressBar;
use tokio::time::timeout_at;
use toolset_test_cases::{Case, Family, RuleId};
use toolset_test_judge::checks::Judgement;
use toolset_test_judge::policy::Playing;
use toolset_test_reproduce::cuts::Size;
use toolset_test_reproduce::explore::Generator;

use crate::config::Seconds;
use crate::exit::Exit;
use crate::files::{self, FileError};
use crate::options::{TargetArgs, interruption, unless_unstarted};
use crate::report::{CaseReport, Finding, Report};
use crate::runner::{Rerun, Selection, Session};
use crate::shrink::{Shrinker, Step};
use crate::target::redact;
use crate::text::{clip, complain, count, inert, print};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Exit status: 0 nothing was found, 1 a fault was found or a case was blocked, 2 bad usage, 3 nothing could be judged."
)]
pub struct Args {
    /// Only the browser toolset can be explored
    #[arg(long, value_name = "NAME", hide = true)]
    toolset: Option<Family>,
    /// The same seed gives the same cases [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// When to stop, shrinking included; a case that has begun is finished
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    time: Seconds,
    /// Stop sooner, after this many cases
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Stop at the first fault
    #[arg(long)]
    fail_fast: bool,
    /// The folder for the cases that fail
    #[arg(long, value_name = "DIR", default_value = "explored")]
    out: PathBuf,
    /// Write every generated case there too, as it was played
    #[arg(long)]
    keep_all: bool,
    /// Overwrite cases that are there already
    #[arg(long)]
    force: bool,
    /// Count warnings as faults too
    #[arg(long)]
    strict: bool,
    /// Pass over the rules that match, such as 'allowlist.*'
    #[arg(long, value_name = "GLOB")]
    skip: Vec<String>,
    #[command(flatten)]
    target: TargetArgs,
}

struct Exploration<'a> {
    args: &'a Args,
    session: Session,
    reference: Option<Session>,
    rerun: Rerun,
    spinner: ProgressBar,
    calls: usize,
    /// Without their transcripts.
    cases: Vec<CaseReport>,
    /// How many cases were blocked or skipped, by reason.
    unjudged: BTreeMap<String, usize>,
    /// One for each rule.
    found: Vec<Found>,
}

struct Found {
    rule: RuleId,
    path: PathBuf,
    size: Size,
}

#[tokio::main]
pub async fn execute(args: Args) -> anyhow::Result<Exit> {
    anyhow::ensure!(
        !args.out.is_file(),
        "{} is a file, and --out names a folder",
        args.out.display()
    );
    let config = args.target.config()?;
    if args.toolset.or(config.run.toolset) == Some(Family::Computer) {
        anyhow::bail!("`explore` works only with the browser toolset");
    }
    let target = args.target.resolve(&config, Family::Browser).await?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    print(&format!(
        "Exploring with seed {seed}, for up to {} s\n",
        args.time.0.as_secs_f64()
    ));
    let skipped = Selection {
        skip_globs: args
            .skip
            .iter()
            .chain(config.skip.keys())
            .cloned()
            .collect(),
        ..Selection::default()
    };
    let mut exploration = Exploration {
        args: &args,
        session: Session::new(target.setup, skipped.skipped_rules()).await?,
        reference: args.target.second_opinion(Family::Browser).await?,
        rerun: target.rerun,
        spinner: ProgressBar::new_spinner().with_message("starting the target"),
        calls: 0,
        cases: Vec::new(),
        unjudged: BTreeMap::new(),
        found: Vec::new(),
    };
    exploration
        .spinner
        .enable_steady_tick(Duration::from_millis(120));

    let (began, interrupted) = (Instant::now(), interruption()?);
    let outcome = tokio::select! {
        outcome = exploration.explore(seed, (began + args.time.0).into()) => outcome,
        () = interrupted => Ok(()),
    };
    exploration.spinner.finish_and_clear();
    let elapsed = began.elapsed();
    exploration.session.end().await;
    if let Some(reference) = &mut exploration.reference {
        reference.end().await;
    }
    match outcome {
        Err(error) if exploration.found.is_empty() => return unless_unstarted(error),
        Err(error) => complain("error", &format!("{error:#}")),
        Ok(()) => {}
    }
    Ok(exploration.conclude(elapsed))
}

impl Exploration<'_> {
    async fn explore(&mut self, seed: u64, deadline: tokio::time::Instant) -> anyhow::Result<()> {
        let Ok(offered) = timeout_at(deadline, self.session.offered(&Case::default())).await else {
            return Ok(());
        };
        let offered = offered?;
        let generator = Generator::new(seed, &offered).context("the target does not offer `navigate`, or its first request was refused; `toolset-test run` says which")?;
        for case in generator.take(self.args.count.unwrap_or(usize::MAX)) {
            // A case that has begun is played to its verdict, or a hang in it would be lost.
            if tokio::time::Instant::now() >= deadline {
                break;
            }
            self.spinner
                .set_message(format!("{}, {} found", case.id, self.found.len()));
            if self.args.keep_all {
                self.write_new(&case.id, &case)?;
            }
            let mut report = self.session.decide(&case, false, &self.rerun).await?;
            let failure = Playing {
                transcript: report.transcript.take().unwrap_or_default(),
                judgement: Judgement {
                    findings: report.gating_findings(self.args.strict).cloned().collect(),
                    ..Judgement::default()
                },
                ..Playing::default()
            };
            self.calls += failure.transcript.results().count();
            self.note(&case, report)?;
            for finding in &failure.judgement.findings {
                if !self.found.iter().any(|found| found.rule == finding.rule) {
                    let pursued = timeout_at(deadline, self.pursue(&case, finding, &failure)).await;
                    pursued.unwrap_or(Ok(()))?;
                }
                if self.args.fail_fast {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Counts the case. The first to be blocked for some reason is written out, to be looked into.
    fn note(&mut self, case: &Case, report: CaseReport) -> anyhow::Result<()> {
        if let Some(reason) = &report.reason
            && !report.verdict.is_judged()
        {
            let reason = clip(reason.split(';').next().unwrap_or(reason), 160);
            let cases = self.unjudged.entry(reason).or_default();
            *cases += 1;
            if *cases == 1 && report.is_newly_blocked() {
                let path = self.write_new(&format!("blocked-{}", case.id), case)?;
                self.say(&format!("blocked {}", path.display()));
            }
        }
        self.cases.push(CaseReport {
            other_transcripts: Vec::new(),
            source: None,
            ..report
        });
        Ok(())
    }

    /// Writes a case into the `--out` folder, and returns its path.
    fn write_new(&self, name: &str, case: &Case) -> Result<PathBuf, FileError> {
        let path = self.args.out.join(format!("{name}.yaml"));
        files::check_new(&path, self.args.force, None)?;
        files::write(&path, &case.to_yaml())?;
        Ok(path)
    }

    fn say(&self, line: &str) {
        self.spinner
            .suspend(|| print(&(inert(&redact(line)) + "\n")));
    }

    /// Writes the case, and shrinks it if it fails alone. The file always holds the smallest so far.
    async fn pursue(
        &mut self,
        case: &Case,
        finding: &Finding,
        failure: &Playing,
    ) -> anyhow::Result<()> {
        let rule = finding.rule.parse().map_err(anyhow::Error::msg)?;
        let (word, note) = match finding.flaky {
            true => ("flaky", ", but not when played alone"),
            false if finding.is_advice() => ("warn", ""),
            false => ("fail", ""),
        };
        let (id, message) = (&case.id, &finding.message);
        self.say(&format!(
            "{word:<7} {id}  {}: {message}{note}",
            finding.rule
        ));

        let path = self.write_new(&format!("{}-{id}", finding.rule.replace('.', "-")), case)?;
        let found = self.found.push_mut(Found {
            rule,
            path: path.clone(),
            size: Size::of(case),
        });
        if finding.flaky || finding.other_transcript.is_some() {
            return Ok(());
        }
        let observe = |step: Step| match step {
            Step::Best(case) if files::write(&path, &case.to_yaml()).is_ok() => {
                found.size = Size::of(case)
            }
            Step::Note(note) => self.spinner.suspend(|| complain("note", &note)),
            _ => self
                .spinner
                .set_message(format!("shrinking {}: {}", case.id, found.size)),
        };
        let smallest = Shrinker::new(
            case.clone(),
            rule,
            &mut self.session,
            self.reference.as_mut(),
            observe,
        )
        .run(failure)
        .await?;
        Ok(files::write(&path, &smallest.to_yaml())?)
    }

    fn conclude(self, elapsed: Duration) -> Exit {
        for (reason, cases) in &self.unjudged {
            print(&format!(
                "{} not judged: {}\n",
                count(*cases, "case"),
                inert(&redact(reason))
            ));
        }
        for Found { rule, path, size } in &self.found {
            let mut rerun = self.rerun.clone();
            rerun
                .before
                .extend(["--cases".into(), path.display().to_string()]);
            let rerun = inert(&rerun.line(&[]));
            print(&format!("\n{rule}  {size}\n  rerun  {rerun}\n"));
        }
        let judged = self
            .cases
            .iter()
            .filter(|case| case.verdict.is_judged())
            .count();
        print(&format!(
            "\n{} and {} in {:.1} s: {} found\n",
            count(judged, "case"),
            count(self.calls, "call"),
            elapsed.as_secs_f64(),
            count(self.found.len(), "fault")
        ));
        if judged == 0 && self.found.is_empty() {
            complain("error", "no case could be judged in that time");
            return Exit::NothingJudged;
        }
        let mut report = Report::new(String::new(), self.args.strict, self.cases);
        report.decide();
        for caveat in report.caveats() {
            print(&format!("{}\n", inert(&caveat)));
        }
        report.gate.status.into()
    }
}
