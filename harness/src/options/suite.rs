//! Which cases to play, and the one way from there to a report.

use std::collections::{BTreeSet, HashMap};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{bail, ensure};
use toolset_test_cases::{
    Case, Family, built_in_for, catalogue, did_you_mean, load_path, passed_over,
};
use toolset_test_judge::policy::Policy;
use wildmatch::WildMatch;

use super::last_run::LastRun;
use super::{GateArgs, Gatekeeper, Target};
use crate::config::Config;
use crate::exit::Exit;
use crate::files::resolve;
use crate::gate::{fingerprint, share_of};
use crate::report::progress::Progress;
use crate::report::{CaseReport, Report, Scope, Shard};
use crate::runner::{self, Event, Jobs, Options, Outcome, Selection};
use crate::text::{complain, count};

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Playing")]
pub struct SuiteArgs {
    /// Start the target afresh for each case
    #[arg(long)]
    pub isolate: bool,
    /// How many copies of the target to run at once [default: as many as suit the machine, if copies do not clash]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Play one of N equal parts of the selection; `merge` joins their reports
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Stop at the first case that fails the gate
    #[arg(long, conflicts_with_all = ["update_baseline", "accept_new"])]
    pub fail_fast: bool,
    /// Only the cases that failed the gate when they were last played in this folder
    #[arg(long, conflicts_with = "quick")]
    pub last_failed: bool,
    /// Do not play a failed case again alone
    #[arg(long)]
    pub no_confirm: bool,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub gate: GateArgs,
    /// The target is the built-in executor, whose passes say nothing about the user's.
    #[arg(skip)]
    pub is_reference: bool,
}

/// A run that has been checked, and has not begun.
pub struct Plan {
    /// This shard's cases, those that the config skips included.
    cases: Vec<Case>,
    skips: Vec<(WildMatch, String)>,
    scope: Scope,
    last_run: LastRun,
    args: SuiteArgs,
    gatekeeper: Gatekeeper,
}

impl SuiteArgs {
    fn list_of_failures(&self) -> &'static str {
        match self.is_reference {
            true => "reference",
            false => self.selection.target.command(),
        }
    }

    /// Finds every mistake in the options and their files before a target is started.
    pub fn plan(mut self, config: &Config) -> anyhow::Result<Plan> {
        let last_run = LastRun::load(self.list_of_failures());
        let (selection, run) = (&mut self.selection, &config.run);
        selection.toolset = selection.toolset.or(run.toolset);
        if selection.case_globs.is_empty()
            && selection.rule_globs.is_empty()
            && selection.paths.is_empty()
        {
            (selection.case_globs, selection.rule_globs) = (run.case.clone(), run.rule.clone());
            selection.globs_spare_also_cases = true;
        }
        if selection.globs_spare_also_cases && !(run.case.is_empty() && run.rule.is_empty()) {
            complain(
                "note",
                "`case` and `rule` in the config select only a part of the suite",
            );
        }
        let mut last_run = match self.last_failed {
            true => last_run?,
            false => last_run.unwrap_or_default(),
        };
        if self.last_failed && selection.own_paths().next().is_none() {
            selection.paths.clone_from(&last_run.cases);
            selection.also_paths.clone_from(&last_run.also_cases);
        }
        (last_run.cases, last_run.also_cases) =
            (selection.paths.clone(), selection.also_paths.clone());
        if selection.paths.is_empty() {
            selection.paths.clone_from(&run.cases);
            let configured = paths_not_among(&run.also_cases, &selection.also_paths);
            selection.also_paths.extend(configured);
        }
        let own_paths: Vec<_> = selection.own_paths().cloned().collect();
        note_passed_over(&own_paths);
        let mut cases = selection.cases()?;
        if self.last_failed {
            cases.retain(|case| last_run.failed.contains(&case.id));
            if cases.is_empty() {
                complain(
                    "note",
                    "no selected case failed the gate when it was last played in this folder",
                );
            }
        }
        let gatekeeper = self.gate.prepare(run)?;
        let is_whole = selection.is_whole() && !self.last_failed;
        let known_paths = [
            &gatekeeper.remembered_cases()[..],
            &run.cases,
            &run.also_cases,
        ]
        .concat();
        let mut unplayed = paths_not_among(&known_paths, &own_paths);
        if !is_whole || !selection.skip_globs.is_empty() {
            unplayed.extend(own_paths.clone());
        }
        let other_cases = ids_not_among(&unplayed, &cases)?;
        check_skips(config, &cases, &other_cases)?;
        selection.skip_globs.extend(config.skip.keys().cloned());

        let skipped_rules = selection.skipped_rules();
        let mut scope = Scope {
            cases: cases.len(),
            fingerprint: fingerprint(&cases, &skipped_rules),
            whole_suite: is_whole,
            toolset: selection.toolset(),
            quick: selection.quick,
            other_cases,
            own_cases: paths_not_among(&own_paths, &run.cases),
            files: selection.file_ids(),
            skipped_rules,
            shard: self.shard,
        };
        self.isolate |= run.isolate;
        self.jobs = self.jobs.or(run.jobs);
        if let Some(shard) = self.shard {
            let own = cases.iter().filter(|case| !case.origin.built_in);
            scope.other_cases.extend(own.map(|case| case.id.clone()));
            cases = share_of(cases, shard);
        }
        if self.last_failed && last_run.needs_one_job {
            self.jobs = Some(NonZeroUsize::MIN);
        }
        Ok(Plan {
            cases,
            skips: config
                .skip
                .iter()
                .map(|(glob, reason)| (WildMatch::new(glob), reason.0.clone()))
                .collect(),
            scope,
            last_run,
            gatekeeper,
            args: self,
        })
    }
}

/// Names what a folder of cases holds besides case files, since a misnamed case would shrink the gate.
pub fn note_passed_over(folders: &[PathBuf]) {
    const MOST_NAMED: usize = 20;
    let files = Vec::from_iter(folders.iter().flat_map(|folder| passed_over(folder)));
    for file in files.iter().take(MOST_NAMED) {
        let why = "a case file is named *.yaml or *.yml, and is not hidden";
        complain("note", &format!("{} is passed over: {why}", file.display()));
    }
    if let Some(more @ 1..) = files.len().checked_sub(MOST_NAMED) {
        complain("note", &format!("so are {}", count(more, "more file")));
    }
}

fn paths_not_among(paths: &[PathBuf], others: &[PathBuf]) -> Vec<PathBuf> {
    let mut seen: BTreeSet<_> = others.iter().map(|path| resolve(path)).collect();
    let unseen = paths.iter().filter(|path| seen.insert(resolve(path)));
    unseen.cloned().collect()
}

/// The ids of the cases at these paths that are not selected.
fn ids_not_among(paths: &[PathBuf], selected: &[Case]) -> anyhow::Result<Vec<String>> {
    let mut ids = BTreeSet::new();
    for path in paths.iter().filter(|path| path.exists()) {
        ids.extend(load_path(path)?.into_iter().map(|case| case.id));
    }
    for case in selected {
        ids.remove(&case.id);
    }
    Ok(ids.into_iter().collect())
}

/// A config's skip may be about a built-in case while other cases are played.
fn check_skips(config: &Config, selected: &[Case], others: &[String]) -> anyhow::Result<()> {
    if config.skip.is_empty() {
        return Ok(());
    }
    let built_in = Family::ALL.map(built_in_for).concat();
    let names = || {
        (built_in.iter().chain(selected).map(|case| &case.id))
            .chain(others)
            .map(String::as_str)
            .chain(catalogue().iter().map(|rule| rule.id.as_str()))
    };
    for glob in config.skip.keys() {
        let pattern = WildMatch::new(glob);
        if !names().any(|name| pattern.matches(name)) {
            bail!(
                "in the config's [skip], `{glob}` matches no case or rule{}",
                did_you_mean(glob, names())
            );
        }
    }
    Ok(())
}

impl Plan {
    pub fn toolset(&self) -> Family {
        self.scope.toolset
    }

    /// Plays the cases, and then gates and reports them. A run that is interrupted reports what it has.
    pub async fn carry_out(mut self, mut target: Target) -> anyhow::Result<Exit> {
        let began = Instant::now();
        let attached = target.setup.program.is_attached();
        let named = [
            ("--cases", &self.last_run.cases),
            ("--also-cases", &self.last_run.also_cases),
        ];
        for (option, paths) in named {
            let words = paths
                .iter()
                .flat_map(|path| [option.into(), path.display().to_string()]);
            target.rerun.before.extend(words);
        }
        target
            .rerun
            .before
            .extend(self.args.gate.strict.then(|| "--strict".into()));
        let words = target.rerun.before.iter().chain(&target.rerun.target);
        self.gatekeeper.protect(
            words.chain(
                target
                    .setup
                    .program
                    .launch()
                    .into_iter()
                    .flat_map(|launch| &launch.command),
            ),
        )?;
        let name = target.name.clone();
        let options = self.options(target)?;

        let order: HashMap<_, _> = self
            .cases
            .iter()
            .map(|case| case.id.clone())
            .zip(0..)
            .collect();
        let (mut to_play, mut cases) = (Vec::new(), Vec::new());
        for case in std::mem::take(&mut self.cases) {
            match self.reason_to_skip(&case, attached) {
                Some(reason) => cases.push(CaseReport::skipped(
                    &case,
                    reason,
                    options.rerun.line(std::slice::from_ref(&case.id)),
                )),
                None => to_play.push(case),
            }
        }

        let (mut starts, mut one_job_because, mut error) = (0, None, None);
        match play(to_play, options, &name, attached).await? {
            Ok(outcome) => {
                (starts, one_job_because) = (outcome.starts, outcome.one_job_because);
                cases.extend(outcome.cases);
            }
            Err(failure) => {
                error = Some(failure.to_string());
                cases.clear();
            }
        }
        cases.sort_by_key(|case| order.get(&case.id));
        let (exit, report) = self.gatekeeper.finish(Report {
            incomplete: cases.len() < order.len(),
            seconds: began.elapsed().as_millis() as f64 / 1000.0,
            starts,
            error,
            scope: self.scope,
            one_job_because,
            ..Report::new(name, false, cases)
        });
        if !report.cases.is_empty() {
            self.last_run.note(&report);
            self.last_run.save(self.args.list_of_failures());
        }
        Ok(exit)
    }

    fn options(&self, target: Target) -> anyhow::Result<Options> {
        let args = &self.args;
        let jobs = (args.jobs).map_or(target.default_jobs, |jobs| Jobs::Exactly(jobs.get()));
        ensure!(
            jobs == Jobs::Exactly(1) || !target.setup.program.is_attached(),
            "there can be only one job with --attach"
        );
        Ok(Options {
            policy: Policy {
                confirm: !args.no_confirm,
                skipped_rules: self.scope.skipped_rules.clone(),
                baseline: self.gatekeeper.baseline.clone(),
                turn_limit: target.setup.facts.turn_limit,
            },
            setup: Arc::new(target.setup),
            rerun: target.rerun,
            jobs,
            isolate: args.isolate,
            strict: self.gatekeeper.strict,
            fail_fast: args.fail_fast,
        })
    }

    fn reason_to_skip(&self, case: &Case, attached: bool) -> Option<String> {
        let configured = self
            .skips
            .iter()
            .find(|(glob, _)| glob.matches(&case.id) || glob.matches(case.main_rule().as_str()));
        let needs_restart = attached && case.turns.iter().any(|turn| turn.restart);
        let configured = configured.map(|(_, reason)| format!("the config skips it: {reason}"));
        configured.or(needs_restart.then(|| "an attached target cannot be restarted".into()))
    }
}

async fn play(
    cases: Vec<Case>,
    options: Options,
    target_name: &str,
    attached: bool,
) -> std::io::Result<Result<Outcome, crate::play::StartFailure>> {
    let interruption = super::interruption()?;
    let mut progress = Progress::new(cases.len(), target_name, crate::log::is_verbose());
    let observe = |event: Event| match event {
        Event::Starting if attached => {
            progress.ask("Waiting for your executor. Give it the task, in a new conversation.")
        }
        Event::Starting => progress.doing("starting the target"),
        Event::Doing(what) => progress.doing(what),
        Event::Finished(case) => progress.finished(case),
    };
    Ok(runner::run(cases, options, observe, interruption).await)
}
