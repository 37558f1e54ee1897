//! `toolset-test import`: makes a case of a log.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use toolset_test_cases::{Level, RuleId};
use toolset_test_reproduce::import::{Breach, Hints, Imported, import};

use crate::config::Config;
use crate::exit::Exit;
use crate::files;
use crate::target::redact;
use crate::text::{clip, complain, count, inert, print, shell_line};

const MAX_MEGABYTES: u64 = 2048;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A request body, a list of messages, JSON lines, an SDK's debug log, a HAR file, an SSE capture or a JSON report; - is standard input
    file: PathBuf,
    /// Where to write the case
    #[arg(long, value_name = "CASE")]
    out: PathBuf,
    /// Overwrite the case if it exists
    #[arg(long)]
    force: bool,
    /// The recorded executor's allowlist, such as shop.example,*.cdn.example [default: a guess]
    #[arg(long, value_name = "HOSTS", value_delimiter = ',')]
    allow: Vec<String>,
    /// The recorded executor's upload folder [default: a guess]
    #[arg(long, value_name = "DIR")]
    upload_dir: Option<PathBuf>,
    /// The rule that the bug report is about, for a fault that a log cannot show
    #[arg(long, value_name = "RULE")]
    rule: Option<RuleId>,
    /// The case to take from a report [default: the first that failed]
    #[arg(long, value_name = "ID")]
    case: Option<String>,
    /// Read `ref_pattern` from this config [default: toolset-test.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub fn execute(args: Args) -> anyhow::Result<Exit> {
    let source = if args.file == Path::new("-") {
        Path::new("/dev/stdin")
    } else {
        &args.file
    };
    files::check_new(&args.out, args.force, Some(source))?;
    let hints = Hints {
        allowed_hosts: args.allow,
        upload_dir: args.upload_dir,
        rule: args.rule,
        case: args.case,
        refs: Config::find(args.config.as_deref())?.target.facts().refs,
    };
    let imported = import(&files::read_log(source, MAX_MEGABYTES)?, &hints)
        .with_context(|| format!("cannot import {}", args.file.display()))?;
    files::write(&args.out, &imported.yaml)?;
    for note in &imported.notes {
        complain("note", note);
    }
    print(&summary(&imported, &args.out.to_string_lossy()));
    Ok(Exit::Success)
}

fn summary(imported: &Imported, out: &str) -> String {
    let (breaches, omissions) = (&imported.breaches, &imported.omissions);
    let mut text = String::new();
    let mut section = |heading: &str, lines: &[String]| {
        if !lines.is_empty() {
            let _ = writeln!(text, "{heading}");
            lines
                .iter()
                .for_each(|line| _ = writeln!(text, "  {}", inert(&redact(line))));
            text.push('\n');
        }
    };
    let broken = |certain: bool| -> Vec<_> {
        let alike = breaches.iter().filter(|breach| breach.certain == certain);
        alike.map(breach_line).collect()
    };
    section("The recording breaks:", &broken(true));
    section(
        "The recording may break (--allow and --upload-dir say what a log does not):",
        &broken(false),
    );
    if breaches.is_empty() {
        section(
            match imported.notes.is_empty() {
                true => "The recording shows no broken rule.",
                false => "The part that was read shows no broken rule; see the notes above.",
            },
            &["The case also checks what the pages see, which a log cannot show.".into()],
        );
    }
    section("Removed:", &omissions.removed);
    section("Not carried over:", &omissions.not_carried);
    section(
        "Kept, as names of controls. Read them before you post the case:",
        &omissions.kept,
    );

    let only_warns = breaches
        .first()
        .is_some_and(|breach| breach.rule.rule().level == Level::Should);
    let run = ["toolset-test", "run", "--cases", out]
        .into_iter()
        .chain(only_warns.then_some("--strict"));
    let _ = writeln!(
        text,
        "Wrote {}: {}, from {} recorded.",
        inert(out),
        count(imported.case.turns.len(), "turn"),
        imported.turns_read
    );
    let _ = writeln!(text, "  play it    {} -- COMMAND", inert(&shell_line(run)));
    let _ = writeln!(
        text,
        "  shrink it  {} -- COMMAND",
        inert(&shell_line(["toolset-test", "shrink", out]))
    );
    text
}

fn breach_line(breach: &Breach) -> String {
    let (rule, level) = (breach.rule, breach.rule.rule().level.to_string());
    let turn = breach
        .turn
        .map_or(String::new(), |turn| format!("turn {}: ", turn + 1));
    format!("{rule:<22} {level:<7} {turn}{}", clip(&breach.message, 200))
}
