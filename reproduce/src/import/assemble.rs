//! Chooses the conversation and the turns, and puts the case together.

use std::ops::Range;
use std::path::PathBuf;

use toolset_test_cases::{Case, LoadError, Route, RuleId, TargetKind, built_in, parse};
use toolset_test_contract::Member;
use toolset_test_judge::refs::RefReader;

use super::breach::Breaches;
use super::log::Log;
use super::recording::{Recording, is_browser};
use super::scan::{Unread, scan, without_prefixes};
use super::scrub::PrivateWords;
use super::stream::BROKEN;
use super::translate::FORBIDDEN_REDIRECT;
use super::translator::Translator;
use super::{Breach, Omissions, literals, symptoms};
use crate::building::{CaseBuilder, Intent};

/// Of a longer log, only this many turns are kept, up to a few after the first fault.
const MOST_TURNS: usize = 200;
const TURNS_AFTER: usize = 20;
/// The limits of the case format, less room for the turns of built-in cases.
const MOST_CASE_TURNS: usize = 900;
const MOST_CALLS: usize = 200;
const MOST_LINES_NAMED: usize = 50;
const HEADING: &str = "# Made by `toolset-test import`. It holds none of the log's addresses or text, but for the\n# plain words in the names of the controls that were used.\n";

/// What the user knows and a log does not say.
#[derive(Debug, Default)]
pub struct Hints {
    pub allowed_hosts: Vec<String>,
    pub upload_dir: Option<PathBuf>,
    /// The rule that the report is about.
    pub rule: Option<RuleId>,
    /// The case to take from a report.
    pub case: Option<String>,
    pub refs: RefReader,
}

#[derive(Debug)]
pub struct Imported {
    pub case: Case,
    pub yaml: String,
    /// The most serious first.
    pub breaches: Vec<Breach>,
    pub turns_read: usize,
    /// About the file: where it stopped, and which part of it was taken.
    pub notes: Vec<String>,
    pub omissions: Omissions,
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(
        "it holds no toolset call: no `tool_use` block with \"toolset_name\": \"browser\" was found in any request, \
         response, list of messages, HAR file, stream or report. A log must be saved as UTF-8, and hold JSON or what Python or Node prints{}", notes.iter().map(|note| format!("\n{note}")).collect::<String>()
    )]
    NoCalls { notes: Vec<String> },
    #[error("it holds no transcript of a case `{0}`")]
    NoSuchCase(String),
    #[error("no case can be made of it: {0}")]
    Unwritable(#[from] LoadError),
}

pub fn import(text: &str, hints: &Hints) -> Result<Imported, ImportError> {
    let mut notes = match import_json(text, hints) {
        Err(ImportError::NoCalls { notes }) => notes,
        imported => return imported,
    };
    notes.extend(text.contains("[Object]").then(|| {
        "Node printed `[Object]` in place of the blocks; ask for `JSON.stringify(messages)`".into()
    }));
    match import_json(&literals::as_json(&without_prefixes(text)), hints) {
        Err(ImportError::NoCalls { .. }) => Err(ImportError::NoCalls { notes }),
        imported => imported,
    }
}

fn import_json(text: &str, hints: &Hints) -> Result<Imported, ImportError> {
    let mut log = Log::default();
    let mut notes = notes_on(scan(text, |value, is_cut| log.take(value, is_cut)));
    if log.stream.is_some() {
        notes.push("the last stream is cut off; its whole calls were read".into());
    }
    log.end_stream(BROKEN);

    let (recording, breaches) = choose(log.recordings, log.saw_refusal, hints, &mut notes)?;
    let private = PrivateWords::of(&recording);
    let tests_suspicions = !breaches.has_sure_failure();
    let mut translator = Translator::of(&recording, hints, &private, breaches, tests_suspicions);
    if let Some(rule) = hints.rule {
        translator.breaches.suspect(rule, None, "named with --rule");
    }
    let mut breaches = translator.breaches.clone().most_serious_first();
    breaches.sort_by_key(|breach| Some(breach.rule) != hints.rule);

    let mut omissions = Omissions::of(&recording, log.saw_headers, translator.staged_failures);
    let mut case = replayed(&translator, &breaches, &mut omissions);
    add_built_in_turns(
        &mut case,
        &breaches,
        recording.case_id.as_ref(),
        hints,
        &mut omissions,
    );
    case.title = match breaches.first() {
        Some(breach) => format!("A recorded conversation keeps to {}", breach.rule),
        None => "A recorded conversation keeps to the contract".into(),
    };
    case.stream |= recording.streamed;
    let yaml = format!("{HEADING}{}", case.to_yaml());
    omissions.kept = translator
        .kept_names
        .into_iter()
        .filter(|name| yaml.contains(name))
        .collect();
    parse("imported", "the new case", &yaml)?;
    Ok(Imported {
        case,
        yaml,
        breaches,
        turns_read: recording.turns.len(),
        notes,
        omissions,
    })
}

fn notes_on(unread: Unread) -> Vec<String> {
    let mut lines = unread.lines;
    let cut = lines.pop_if(|_| unread.is_cut_off);
    let named =
        Vec::from_iter(lines.iter().take(MOST_LINES_NAMED).map(usize::to_string)).join(", ");
    let which = match lines.len() {
        0 => None,
        1 => Some(format!("line {named} was")),
        2..=MOST_LINES_NAMED => Some(format!("lines {named} were")),
        all => Some(format!(
            "lines {named} and {} more were",
            all - MOST_LINES_NAMED
        )),
    };
    let unread = which
        .map(|which| format!("{which} not read, or only in part, for want of valid JSON in UTF-8"));
    let cut =
        cut.map(|line| format!("the log is cut off in line {line}; what came before was read"));
    unread.into_iter().chain(cut).collect()
}

/// The first conversation with a fault beyond doubt, or else the longest, with what is certain about it.
fn choose(
    mut recordings: Vec<Recording>,
    saw_refusal: bool,
    hints: &Hints,
    notes: &mut Vec<String>,
) -> Result<(Recording, Breaches), ImportError> {
    // A first request that is refused for its toolset entry never gets as far as a call.
    let is_refused_at_once = |recording: &Recording| {
        let is_about_entry =
            |rule: RuleId| rule.as_str().starts_with("entry.") && rule != RuleId::ENTRY_MODEL;
        let mut breaches = recording.breaches.list.iter();
        recording.enabled().is_some()
            && breaches.any(|breach| saw_refusal || is_about_entry(breach.rule))
    };
    let has_calls = |recording: &Recording| recording.calls().any(is_browser);
    if !recordings.iter().any(has_calls) && recordings.iter().any(is_refused_at_once) {
        notes.push("the log holds no toolset call, but a request that the API refuses".into());
        recordings.retain(is_refused_at_once);
    } else {
        recordings.retain(has_calls);
    }
    let total = recordings.len();
    if let Some(id) = &hints.case {
        recordings.retain(|recording| recording.case_id.as_ref() == Some(id));
        if recordings.is_empty() {
            return Err(ImportError::NoSuchCase(id.clone()));
        }
    }
    let examined = recordings
        .into_iter()
        .enumerate()
        .map(|(index, recording)| {
            let mut breaches = recording.breaches.clone();
            // A report has been judged already, with more to go on.
            if recording.case_id.is_none() {
                symptoms::find(&recording, &hints.refs, &mut breaches);
                breaches =
                    Translator::of(&recording, hints, &PrivateWords::default(), breaches, false)
                        .breaches;
            }
            (index, recording, breaches)
        });
    let best = examined.min_by_key(|(_, recording, breaches)| {
        match (breaches.has_sure_failure(), breaches.list.is_empty()) {
            (true, _) => (0, 0),
            (_, is_clean) => (1 + u8::from(is_clean), usize::MAX - recording.turns.len()),
        }
    });
    let Some((index, recording, breaches)) = best else {
        return Err(ImportError::NoCalls {
            notes: std::mem::take(notes),
        });
    };
    notes.extend(match &recording.case_id {
        _ if total == 1 || hints.case.is_some() => None,
        Some(id) => Some(format!(
            "of {total} cases, {id} was taken; --case picks another"
        )),
        None => Some(format!(
            "of {total} conversations, number {} was taken",
            index + 1
        )),
    });
    Ok((recording, breaches))
}

fn replayed(translator: &Translator, breaches: &[Breach], omissions: &mut Omissions) -> Case {
    let total = translator.intents.len();
    let culprit = breaches.first().and_then(|breach| breach.turn);
    let mut length = MOST_TURNS;
    loop {
        let end = culprit.filter(|_| total > length).map_or(total, |turn| {
            total.min(turn + 1 + TURNS_AFTER.min(length / 4))
        });
        let kept = end.saturating_sub(length)..end;
        let case = build(translator, breaches, kept.clone());
        if case.turns.len() <= MOST_CASE_TURNS || length == 1 {
            if kept.len() < total {
                let (first, last) = (kept.start + 1, kept.end);
                let rest = format!("all but turns {first} to {last} of {total}");
                omissions.not_carried.insert(0, rest);
            }
            return case;
        }
        length /= 2;
    }
}

fn build(translator: &Translator, breaches: &[Breach], turns: Range<usize>) -> Case {
    let mut builder = CaseBuilder::default();
    let mut has_calls = false;
    for turn in turns {
        let matters = |intent: &&Intent| {
            intent.action.route != Route::Tool || translator.breaches.turns.contains(&turn)
        };
        let intents: Vec<_> = translator.intents[turn]
            .iter()
            .filter(matters)
            .take(MOST_CALLS)
            .cloned()
            .collect();
        has_calls |= !intents.is_empty();
        builder.turn(&intents);
    }
    if !has_calls {
        builder.turn(&[Intent::of(Member::SCREENSHOT)]);
    }
    // A log does not show a redirect's status, or how many hops it had.
    if breaches
        .iter()
        .any(|breach| breach.rule == RuleId::ALLOWLIST_REDIRECT)
    {
        let url = FORBIDDEN_REDIRECT.replace("302/", "301/site/redirect/307/");
        builder.turn(&[Intent::of(Member::NAVIGATE)
            .with("url", url)
            .failing(RuleId::ALLOWLIST_REDIRECT)]);
    }
    let mut case = builder.finish(breaches.iter().map(|breach| breach.rule).collect());
    if case.calls().any(|call| call.disabled) {
        let is_off = |name: &str| {
            case.calls()
                .any(|call| call.disabled && call.action.name == name)
        };
        let declared = translator.recording.enabled();
        let is_on =
            |name: &String| !is_off(name) && declared.is_none_or(|enabled| enabled.contains(name));
        let members = translator.recording.browser().members.iter();
        let optional = members.filter(|member| member.optional);
        let names = optional.map(|member| member.name.to_string());
        case.enable = Some(names.filter(is_on).collect());
    }
    case
}

/// Where the fault lay in the site's own content, built-in cases supply content of the same kind.
fn add_built_in_turns(
    case: &mut Case,
    breaches: &[Breach],
    reported_case: Option<&String>,
    hints: &Hints,
    omissions: &mut Omissions,
) {
    let is_provoked = |breach: &Breach| breach.is_reported || !breach.symptoms.is_empty();
    let mut counted = breaches
        .iter()
        .enumerate()
        .filter(|(index, breach)| *index == 0 || breach.is_sure_failure());
    let Some((index, breach)) =
        counted.find(|(_, breach)| is_provoked(breach) || Some(breach.rule) == hints.rule)
    else {
        return;
    };
    let provokes = |built_in: &Case| match is_provoked(breach) {
        true => {
            (breach.is_reported && reported_case == Some(&built_in.id))
                || built_in
                    .import_symptom
                    .is_some_and(|symptom| breach.symptoms.contains(&symptom))
        }
        // The user named the rule, and the log does not show it.
        false => !breach.certain && built_in.main_rule() == breach.rule,
    };
    let suite = built_in()
        .into_iter()
        .filter(|case| case.target() == TargetKind::Executor);
    for provoking in suite
        .filter(provokes)
        .take(if is_provoked(breach) { 3 } else { 1 })
    {
        let (id, rule) = (&provoking.id, breach.rule);
        let watches_tabs = provoking
            .calls()
            .any(|call| call.result.tabs.is_some() || call.result.downloads.is_some());
        let has_its_own_start =
            provoking.enable.is_some() || provoking.calls().any(|call| call.disabled);
        if watches_tabs
            || has_its_own_start
            || provoking.ends_conversation()
            || case.enable.is_some()
        {
            // It cannot share a conversation, so it is the case, unless the recorded calls have a fault to show.
            if index == 0 {
                let note = format!("the recorded calls: the built-in case {id} provokes {rule}");
                omissions.not_carried.insert(0, note);
                *case = Case {
                    cites: Vec::new(),
                    ..provoking
                };
            }
            return;
        }
        let note =
            format!("the content that shows {rule}: the turns of the built-in case {id} stand in");
        omissions.not_carried.insert(0, note);
        // Its checks are charged to the case's first rule. The recorded turns all name their own.
        case.rules.retain(|rule| !provoking.rules.contains(rule));
        case.rules.splice(..0, provoking.rules.iter().copied());
        case.turns.extend(provoking.opening());
        case.turns.extend(provoking.turns);
        case.pages.extend(provoking.pages);
        case.keeps_secrets |= provoking.keeps_secrets;
        case.stream |= provoking.stream;
    }
}
