//! Holds a report against the gate, and writes each view of it.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::outputs::View;
use crate::config::RunTable;
use crate::exit::Exit;
use crate::files::{self, FileError};
use crate::gate::{Baseline, load_baseline};
use crate::log;
use crate::report::{Entry, Report, github, html, json, junit, markdown, masked, terminal};
use crate::text::{complain, count, inert, print};

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Gate and reports")]
pub struct GateArgs {
    /// Let warnings fail the gate too
    #[arg(long)]
    pub strict: bool,
    /// Fail only on what differs from these known findings
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Accept this run's findings into the baseline
    #[arg(long)]
    pub update_baseline: bool,
    /// Accept the findings of cases that the baseline has never judged, and nothing else
    #[arg(long, conflicts_with = "update_baseline")]
    pub accept_new: bool,
    /// Write the JSON report
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write one self-contained HTML page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write the failed cases as Markdown, to paste into a bug report
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<PathBuf>,
    /// Show this earlier JSON report side by side in the HTML page
    #[arg(long, value_name = "REPORT")]
    pub compare: Option<PathBuf>,
}

/// The gate's options, with their files read and their outputs known to be writable.
pub struct Gatekeeper {
    pub strict: bool,
    pub baseline: Baseline,
    args: GateArgs,
    earlier: Option<Report>,
}

impl GateArgs {
    fn writes_baseline(&self) -> bool {
        self.update_baseline || self.accept_new
    }

    pub fn prepare(&self, config: &RunTable) -> anyhow::Result<Gatekeeper> {
        let either = |given: &Option<PathBuf>, configured: &Option<PathBuf>| {
            given.clone().or(configured.clone())
        };
        let mut args = Self {
            baseline: either(&self.baseline, &config.baseline),
            json: either(&self.json, &config.json),
            junit: either(&self.junit, &config.junit),
            html: either(&self.html, &config.html),
            ..self.clone()
        };
        ensure!(
            args.baseline.is_some() || !args.writes_baseline(),
            "{} needs --baseline FILE, or `baseline` in the config",
            if args.accept_new {
                "--accept-new"
            } else {
                "--update-baseline"
            }
        );
        ensure!(
            args.html.is_some() || args.compare.is_none(),
            "--compare needs --html FILE"
        );
        args.check_outputs()?;

        let mut baseline = Baseline::default();
        match args.baseline.clone() {
            Some(path) if path.exists() => baseline = load_baseline(&path)?,
            Some(path) if !args.update_baseline => {
                let absent = format!(
                    "the baseline {} does not exist; --update-baseline writes it",
                    path.display()
                );
                // A new config names a baseline that its first run does not have yet.
                ensure!(self.baseline.is_none() && !args.accept_new, absent);
                complain("note", &absent);
                args.baseline = None;
            }
            _ => {}
        }
        let earlier = args.compare.as_deref().map(json::read).transpose()?;
        Ok(Gatekeeper {
            strict: args.strict || config.strict,
            baseline,
            args,
            earlier: earlier.map(masked),
        })
    }

    fn reports(&self) -> impl Iterator<Item = (&PathBuf, View)> + Clone {
        let named = [
            (&self.json, View::Json),
            (&self.junit, View::Markup),
            (&self.html, View::Markup),
            (&self.markdown, View::Markdown),
        ];
        let named = named.into_iter();
        named.filter_map(|(path, view)| Some((path.as_ref()?, view)))
    }

    fn check_outputs(&self) -> anyhow::Result<()> {
        let reports = self.reports().map(|(path, _)| path);
        for path in reports
            .clone()
            .chain(self.baseline.iter().filter(|_| self.writes_baseline()))
        {
            files::check_writable(path)?;
        }
        let mut taken = HashSet::new();
        let mut all = reports
            .chain(&self.baseline)
            .filter(|path| !files::is_stream(path));
        match all.find(|path| !taken.insert(files::resolve(path))) {
            Some(path) => bail!(
                "{} is named for two things; each report and the baseline needs its own file",
                path.display()
            ),
            None => self
                .reports()
                .try_for_each(|(path, view)| view.check_replaceable(path)),
        }
    }
}

impl Gatekeeper {
    /// The files and folders of the user's own cases that the baseline has entries for.
    pub fn remembered_cases(&self) -> Vec<PathBuf> {
        let folder = self
            .args
            .baseline
            .as_deref()
            .map(folder_of)
            .unwrap_or_default();
        let remembered = self.baseline.own_cases.iter();
        remembered.map(|cases| folder.join(cases)).collect()
    }

    /// Refuses a report that would replace one of these files.
    pub fn protect(
        &self,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<(), FileError> {
        let mut inputs = inputs.into_iter().filter(|input| input.as_ref().is_file());
        inputs.try_for_each(|input| {
            let mut reports = self.args.reports();
            reports.try_for_each(|(path, _)| files::check_not_source(path, input.as_ref()))
        })
    }

    /// A file that cannot be written makes the status 2, and does not keep the others from being written.
    pub fn finish(&self, report: Report) -> (Exit, Report) {
        let mut report = masked(report);
        report.strict |= self.strict;
        let mut failures = Vec::new();
        let mut note = None;
        if let Some(path) = &self.args.baseline {
            self.baseline.apply(&mut report);
            report.gate.baseline = Some(path.display().to_string());
            if self.args.writes_baseline() {
                note = self
                    .update(path, &mut report)
                    .map_err(|error| failures.push(error))
                    .ok();
            }
        }
        report.decide();

        // Files come first, because a cancelled CI job is killed soon after it is interrupted.
        failures.extend(
            self.write_reports(&report)
                .into_iter()
                .map(anyhow::Error::from),
        );
        if let Some(error) = &report.error {
            complain("error", error);
        }
        print(&terminal::render(&report, log::is_verbose()));
        if let Some(note) = note {
            note.lines()
                .for_each(|line| print(&format!("{}\n", inert(line))));
        }
        failures.extend(tell_github(&report).err());
        for failure in &failures {
            complain("error", &format!("{failure:#}"));
        }
        match failures.is_empty() {
            true => (report.gate.status.into(), report),
            false => (Exit::BadInput, report),
        }
    }

    /// Returns what to tell the user.
    fn update(&self, path: &Path, report: &mut Report) -> anyhow::Result<String> {
        if let Some(trouble) = report.trouble() {
            return Ok(format!("The baseline was not updated, because {trouble}."));
        }
        // Read again, because a shard beside this one may have updated it since.
        let _turn = files::lock_folder_of(path);
        let old = if path.exists() {
            load_baseline(path)?
        } else {
            Baseline::default()
        };
        let mut new = match self.args.accept_new {
            true => old.with_new_cases(report),
            false => old.updated(report),
        };
        let folder = folder_of(path);
        new.own_cases.retain(|cases| folder.join(cases).exists());
        new.own_cases
            .extend(report.scope.own_cases.iter().filter_map(|cases| {
                let relative = pathdiff::diff_paths(std::path::absolute(cases).ok()?, &folder)?;
                Some(relative.to_str()?.to_owned())
            }));
        files::replace(path, |out| out.write_all(new.to_json()?.as_bytes()))?;
        new.apply(report);
        let is_added = |entry: &&Entry| old.entry(&entry.case, &entry.rule).is_none();
        let added: Vec<_> = new.entries().iter().filter(is_added).collect();
        let (total, before) = (new.entries().len(), old.entries().len());
        let kept = total - added.len();
        let unjudged = match old.unjudged_in(&new) {
            0 => String::new(),
            cases => format!(" No longer judged: {}.", count(cases, "case")),
        };
        let doubts = match self.args.accept_new {
            true => String::new(),
            false => doubts(old.perhaps_stale(report)),
        };
        Ok(format!(
            "Wrote {}: {}, {} added, {} removed.{unjudged}{}{doubts}",
            path.display(),
            count(total, "finding"),
            total - kept,
            before - kept,
            accepted(added)
        ))
    }

    fn write_reports(&self, report: &Report) -> Vec<FileError> {
        let args = &self.args;
        let written = [
            args.json
                .as_ref()
                .map(|path| files::replace(path, |out| json::write(report, out))),
            args.junit
                .as_ref()
                .map(|path| files::replace(path, |out| junit::write(report, out))),
            args.markdown
                .as_ref()
                .map(|path| files::replace(path, |out| markdown::write(report, out))),
            args.html.as_ref().map(|path| {
                files::replace(path, |out| html::write(report, self.earlier.as_ref(), out))
            }),
        ];
        written
            .into_iter()
            .flatten()
            .filter_map(Result::err)
            .collect()
    }
}

fn folder_of(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_default();
    file.parent().unwrap_or(&file).to_owned()
}

fn cases_by_rule(entries: Vec<&Entry>) -> BTreeMap<&str, Vec<&str>> {
    let mut by_rule: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for entry in entries {
        by_rule.entry(&entry.rule).or_default().push(&entry.case);
    }
    by_rule
}

/// A line that names the rules of the new entries, so that none is accepted unseen.
fn accepted(entries: Vec<&Entry>) -> String {
    let rules = cases_by_rule(entries).into_iter();
    let rules = rules.map(|(rule, cases)| format!("{rule} ({})", count(cases.len(), "case")));
    match rules.collect::<Vec<_>>().join(", ") {
        rules if rules.is_empty() => rules,
        rules => format!("\nAccepted: {rules}."),
    }
}

/// A line for each rule whose entries a partial update could not check.
fn doubts(entries: Vec<&Entry>) -> String {
    const MOST_NAMED: usize = 5;
    let lines = cases_by_rule(entries).into_iter().map(|(rule, cases)| {
        let named = cases[..cases.len().min(MOST_NAMED)].join(", ");
        let more = if cases.len() > MOST_NAMED { " and more" } else { "" };
        format!(
            "\nThe fix may also have made {rule} stale in {} that this run did not play: {named}{more}. Update from a whole run to find out.",
            count(cases.len(), "case")
        )
    });
    lines.collect()
}

fn tell_github(report: &Report) -> anyhow::Result<()> {
    if std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
        print(&github::annotations(report));
    }
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let file = File::options().append(true).create(true).open(&path);
    file.and_then(|mut file| file.write_all(github::summary(report).as_bytes()))
        .with_context(|| format!("cannot write the step summary {}", path.display()))
}
