//! Remembers which cases failed the gate when they were last played in this folder, for `--last-failed`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::files::{self, read_text};
use crate::report::Report;

const FOLDER: &str = ".toolset-test";
const MAX_MEGABYTES: u64 = 64;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LastRun {
    pub failed: BTreeSet<String>,
    /// Some finding showed only after other cases, which are in `failed` too.
    pub needs_one_job: bool,
    /// What `--cases` and `--also-cases` named.
    pub cases: Vec<PathBuf>,
    pub also_cases: Vec<PathBuf>,
}

fn path_for(list: &str) -> PathBuf {
    Path::new(FOLDER).join(format!("last-{list}.json"))
}

impl LastRun {
    pub fn load(list: &str) -> anyhow::Result<Self> {
        let path = path_for(list);
        if !path.exists() {
            return Ok(Self::default());
        }
        serde_json::from_str(&read_text(&path, MAX_MEGABYTES)?)
            .with_context(|| format!("{} is damaged; delete it", path.display()))
    }

    /// Takes in the report's failures. Those of cases that it did not play stay.
    pub fn note(&mut self, report: &Report) {
        for case in &report.cases {
            self.failed.remove(&case.id);
        }
        self.needs_one_job &= !self.failed.is_empty();
        for case in (report.cases.iter()).filter(|case| case.fails_gate(report.strict)) {
            self.failed
                .extend(case.after.iter().chain([&case.id]).cloned());
            self.needs_one_job |= !case.after.is_empty();
        }
        let changes = report
            .gate
            .changes
            .iter()
            .filter(|change| change.fails_gate);
        self.failed
            .extend(changes.map(|change| change.case.clone()));
    }

    /// A folder in which nothing has ever failed is left as it is, and so is one that is read-only.
    pub fn save(&self, list: &str) {
        let path = path_for(list);
        if !self.failed.is_empty() || path.exists() {
            let _ = files::replace(&path, |out| Ok(serde_json::to_writer(out, self)?));
            let _ = files::replace(&path.with_file_name(".gitignore"), |out| {
                out.write_all(b"*\n")
            });
        }
    }
}
