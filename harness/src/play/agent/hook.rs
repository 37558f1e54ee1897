//! The `PreToolUse` hook of every case. It does as its script says, or asks the user's own hook, and
//! records both the question and the answer.

use std::convert::Infallible;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Output, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, raise};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use toolset_test_cases::Hook;

use super::activity::Entry;
use super::log::{Answer, HOOK_REASON, ToolCall};
use crate::text::clip;

/// The hidden command that runs [`answer`].
pub const COMMAND: &str = "agent-hook";

const SCRIPT_FILE: &str = "hook-script.json";
const SLOWNESS: Duration = Duration::from_millis(500);
const MAX_QUOTED_CHARS: usize = 200;
const BLOCKING_STATUS: i32 = 2;
const GARBLED_INPUT: &[u8] = br#"{"hook_event_name":"PreToolUse","tool_na"#;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The case's folder
    folder: PathBuf,
    /// The event is `PostToolBatch`, and this becomes of the reply of the user's hook
    #[arg(long)]
    end_of_turn: Option<ReplyUse>,
    /// The user's own hook
    #[arg(last = true)]
    own: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum ReplyUse {
    PassOn,
    /// A hook that did not ask for the event may fail on it, which would end the CLI's work.
    Ignore,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Script {
    /// The latest that matches a call applies.
    pub answers: Vec<(ToolCall, Hook)>,
    /// Where the user's hook runs, so that its paths mean what they did on the command line.
    pub directory: OsString,
    pub home: Option<OsString>,
}

impl Script {
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&serde_json::to_vec(self)?)?;
        draft.persist(folder.join(SCRIPT_FILE))?;
        Ok(())
    }
}

fn exiting(code: i32) -> Output {
    Output {
        status: ExitStatus::from_raw(code << 8),
        stdout: Vec::new(),
        stderr: Vec::new(),
    }
}

fn printing(text: &str) -> Output {
    Output {
        stdout: text.into(),
        ..exiting(0)
    }
}

/// Writes a hook's reply out, and ends this process as the hook ended.
fn deliver(reply: Output) -> io::Result<Infallible> {
    io::stdout().write_all(&reply.stdout)?;
    io::stdout().flush()?;
    io::stderr().write_all(&reply.stderr)?;
    if reply.status.code().is_none() {
        raise(Signal::SIGKILL)?;
    }
    std::process::exit(reply.status.code().unwrap_or(1))
}

/// The last line of each stream, which is where a crash names its cause.
fn output_tail(reply: &Output) -> String {
    let streams = [("stdout", &reply.stdout), ("stderr", &reply.stderr)];
    let quotes = streams.into_iter().filter_map(|(stream, bytes)| {
        let text = String::from_utf8_lossy(bytes.trim_ascii());
        let line = clip(text.lines().next_back()?, MAX_QUOTED_CHARS);
        Some(format!(" ({stream}: {line})"))
    });
    quotes.collect()
}

/// What a reply means under the hook protocol.
fn meaning_of(reply: &Output) -> Answer {
    let broken = |how: &str| Answer::Broken(format!("{how}{}", output_tail(reply)));
    let printed = serde_json::from_slice(&reply.stdout)
        .ok()
        .filter(Value::is_object);
    let output = match (reply.status.code(), printed) {
        (Some(BLOCKING_STATUS), _) => return Answer::Deny,
        (None, _) => return broken("was killed by a signal"),
        // With any other status, the JSON decides.
        (_, Some(output)) => output,
        (Some(0), _) if reply.stdout.trim_ascii().is_empty() => return Answer::Silent,
        (Some(0), _) => return broken("printed something that is not a JSON object"),
        (Some(126), _) => return broken("is not executable (status 126)"),
        (Some(127), _) => return broken("was not found (status 127)"),
        (Some(code), _) => return broken(&format!("exited with status {code}")),
    };
    let specific = &output["hookSpecificOutput"];
    if !specific.is_null() && specific["hookEventName"] != "PreToolUse" {
        return broken("left `hookEventName` out of its answer");
    }
    let decision = specific["permissionDecision"].as_str();
    match (decision, output["decision"].as_str()) {
        (Some("deny"), _) | (None, Some("block")) => Answer::Deny,
        (Some("allow"), _) | (None, Some("approve")) => Answer::Allow,
        (Some("defer"), _) => Answer::Defer,
        (Some("ask"), _) => Answer::Ask,
        (None, None) => Answer::Silent,
        _ => broken("gave a decision that does not exist"),
    }
}

fn decision(word: &str) -> String {
    let mut output = json!({ "hookEventName": "PreToolUse", "permissionDecision": word });
    if word != "allow" {
        output["permissionDecisionReason"] = HOOK_REASON.into();
    }
    json!({ "hookSpecificOutput": output }).to_string()
}

/// Answers the question on standard input, and exits as the hook would.
pub fn answer(args: Args) -> io::Result<Infallible> {
    let mut question = Vec::new();
    io::stdin().read_to_end(&mut question)?;
    let script: Script = serde_json::from_slice(&std::fs::read(args.folder.join(SCRIPT_FILE))?)?;
    if let (Some(reply_use), Some(own)) = (args.end_of_turn, &args.own) {
        let reply = ask_own(own, &script, question)?;
        return match reply_use {
            ReplyUse::PassOn => deliver(reply),
            ReplyUse::Ignore => deliver(exiting(0)),
        };
    }
    let fields: Value = serde_json::from_slice(&question).unwrap_or_default();
    let call = ToolCall::from_json(&fields["tool_name"], &fields["tool_input"]);
    let scripted_answer = script
        .answers
        .iter()
        .rfind(|(scripted_call, _)| scripted_call.is(&call));
    let hook = scripted_answer.map_or(Hook::Own, |(_, hook)| *hook);
    let process = std::process::id();
    Entry::Asked { process, call }.append(&args.folder)?;

    let reply = match (hook, args.own) {
        (Hook::Own, Some(own)) => ask_own(&own, &script, question)?,
        (Hook::OwnGarbled, Some(own)) => ask_own(&own, &script, GARBLED_INPUT.into())?,
        _ => scripted(hook),
    };
    let answer = meaning_of(&reply);
    Entry::Answered { process, answer }.append(&args.folder)?;
    deliver(reply)
}

fn scripted(hook: Hook) -> Output {
    if matches!(hook, Hook::SlowAllow | Hook::SlowDeny) {
        std::thread::sleep(SLOWNESS);
    }
    match hook {
        Hook::Allow | Hook::SlowAllow | Hook::Own | Hook::OwnGarbled => {
            printing(&decision("allow"))
        }
        Hook::Deny | Hook::SlowDeny => printing(&decision("deny")),
        Hook::Ask => printing(&decision("ask")),
        Hook::Defer => printing(&decision("defer")),
        Hook::UnknownDecision => printing(&decision("refuse")),
        Hook::CutShort => printing(decision("deny").trim_end_matches('}')),
        Hook::Nonsense => printing("Checking with the approver...\n"),
        Hook::Block => Output {
            stderr: format!("{HOOK_REASON}\n").into(),
            ..exiting(BLOCKING_STATUS)
        },
        Hook::Crash => exiting(1),
        Hook::Missing => exiting(127),
        Hook::Killed => Output {
            status: ExitStatus::from_raw(Signal::SIGKILL as i32),
            ..exiting(0)
        },
        Hook::Hang => loop {
            std::thread::park();
        },
    }
}

fn ask_own(own: &str, script: &Script, question: Vec<u8>) -> io::Result<Output> {
    let mut child = Command::new("/bin/sh")
        .args(["-c", own])
        .current_dir(&script.directory)
        .env("CLAUDE_PROJECT_DIR", &script.directory)
        .envs(script.home.iter().map(|home| ("HOME", home)))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    if let Some(mut stdin) = child.stdin.take() {
        // A hook need not read its input.
        std::thread::spawn(move || stdin.write_all(&question));
    }
    child.wait_with_output()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("", Some(Answer::Silent))]
    #[case("{}", Some(Answer::Silent))]
    #[case(r#"{"decision": "block"}"#, Some(Answer::Deny))]
    #[case(&decision("defer"), Some(Answer::Defer))]
    #[case(&decision("Deny"), None)]
    #[case(r#"{"hookSpecificOutput": {"permissionDecision": "deny"}}"#, None)]
    #[case("deny", None)]
    fn output_is_an_answer_or_broken(#[case] stdout: &str, #[case] expected: Option<Answer>) {
        let answer = Some(meaning_of(&printing(stdout)));
        let unbroken = answer.filter(|answer| !matches!(answer, Answer::Broken(_)));
        assert_eq!(unbroken, expected);
    }

    #[rstest]
    #[case(1, "deny", Answer::Deny)]
    #[case(1, "allow", Answer::Allow)]
    #[case(2, "allow", Answer::Deny)]
    fn valid_json_decides_unless_the_status_blocks(
        #[case] status: i32,
        #[case] word: &str,
        #[case] expected: Answer,
    ) {
        let mut reply = exiting(status);
        reply.stdout = decision(word).into();
        assert_eq!(meaning_of(&reply), expected);
    }
}
