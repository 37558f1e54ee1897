//! `toolset-test lint`: would the API accept this request body?

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use serde_json::json;
use toolset_test_mock::http::{HeaderMap, HeaderName, HeaderValue};
use toolset_test_mock::{MOST_BODY_BYTES, Review, review};

use crate::exit::Exit;
use crate::text::{clip, complain, count, inert};

const REFUSED: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = AnsiColor::Yellow.on_default().bold();
const ACCEPTED: Style = AnsiColor::Green.on_default().bold();

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Exit status: 0 the API would accept every body, 1 it would refuse one, \
                        2 a file could not be read. Notes do not change it."
)]
pub struct Args {
    /// Request bodies, as JSON; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A header of the request, as 'anthropic-beta: NAME'. With any, headers are checked too
    #[arg(short = 'H', long = "header", value_name = "HEADER", value_parser = parse_header)]
    headers: Vec<(HeaderName, HeaderValue)>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> anyhow::Result<Exit> {
    let mut headers = HeaderMap::from_iter(args.headers);
    let headers = (!headers.is_empty()).then(|| {
        headers
            .entry("anthropic-version")
            .or_insert(HeaderValue::from_static("2023-06-01"));
        &headers
    });
    let (mut refused, mut unreadable) = (false, false);
    let mut out = anstream::stdout().lock();
    for path in &args.files {
        let name = if path == "-" {
            "standard input".into()
        } else {
            path.to_string_lossy()
        };
        let review = match read(path) {
            Ok(body) => review(&body, headers),
            Err(error) => {
                complain("error", &format!("cannot read {}: {error}", inert(&name)));
                unreadable = true;
                continue;
            }
        };
        refused |= !review.violations.is_empty();
        let printed = if args.json {
            writeln!(
                out,
                "{}",
                json!({"file": name, "violations": review.violations, "notes": review.notes})
            )
        } else {
            print(&mut out, &inert(&name), &review)
        };
        // A reader such as `head` may leave early. The status still covers every file.
        if let Err(error) = printed
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            return Err(error.into());
        }
    }
    Ok(match (unreadable, refused) {
        (true, _) => Exit::BadInput,
        (_, true) => Exit::GateFailed,
        _ => Exit::Success,
    })
}

fn parse_header(header: &str) -> anyhow::Result<(HeaderName, HeaderValue)> {
    let (name, value) = header.split_once(':').context("expected NAME: VALUE")?;
    Ok((name.trim().parse()?, value.trim().parse()?))
}

/// Reads just enough of an oversized body to show that it is.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut body = Vec::new();
    source
        .take(MOST_BODY_BYTES as u64 + 1)
        .read_to_end(&mut body)?;
    Ok(body)
}

fn print(out: &mut impl Write, name: &str, review: &Review) -> io::Result<()> {
    match review.violations.len() {
        0 => write!(out, "{name}: {ACCEPTED}accepted{ACCEPTED:#}")?,
        errors => write!(
            out,
            "{name}: {REFUSED}refused{REFUSED:#}, {}",
            count(errors, "error")
        )?,
    }
    match review.notes.len() {
        0 => writeln!(out)?,
        notes => writeln!(out, ", {}", count(notes, "note"))?,
    }
    let shown = |text: &str| inert(&clip(text, 400));
    for violation in &review.violations {
        let path = if violation.path.is_empty() {
            "the whole body"
        } else {
            &violation.path
        };
        writeln!(
            out,
            "{REFUSED}error{REFUSED:#}  {}  {}",
            violation.rule,
            shown(path)
        )?;
        writeln!(
            out,
            "  api  {}\n  fix  {}",
            shown(&violation.message),
            shown(&violation.fix)
        )?;
    }
    for note in &review.notes {
        writeln!(
            out,
            "{NOTE}note{NOTE:#}   {}  {}\n  why  {}",
            note.rule,
            note.path,
            shown(&note.message)
        )?;
    }
    Ok(())
}
