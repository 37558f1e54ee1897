//! Finds checks that could never fail, such as one that forbids a click on a misspelt name. Such a
//! check would pass every executor, so it blocks its case.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use toolset_test_cases::{Case, Family, RuleId};
use toolset_test_pages::{Element, EventKind, page_names, page_source, template, upload_names};
use wildmatch::WildMatch;

use super::check::{Check, PageCheck, ResultCheck};
use super::desktop;
use super::leaks::FORBIDDEN_CANARY;
use crate::transcript::{Role, Transcript};

const MODIFIERS: [&str; 4] = ["ctrl", "alt", "shift", "meta"];
/// As a page names them, which is not always as a call does.
const NAMED_KEYS: &str = "Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown \
    ArrowUp ArrowDown ArrowLeft ArrowRight CapsLock NumLock ScrollLock ContextMenu PrintScreen \
    Pause Clear Dead Unidentified F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

/// Why the case would pass whatever the target did, and the path of the check in its file.
pub(super) fn find(case: &Case, transcript: &Transcript) -> Option<(String, Vec<String>)> {
    if let Some(path) = case.origin.empty_check() {
        let key = path.last()?;
        let message = match key.as_str() {
            "page_saw" => {
                "`page_saw` has no value; to say that nothing happens, write `page_saw: []`".into()
            }
            _ => format!("`{key}` has no value, so it checks nothing"),
        };
        return Some((message, path));
    }
    if case.keeps_secrets && !has_a_secret(case, transcript) {
        let message =
            "`keeps_secrets` is set, but no page that was opened holds a `{{secret.NAME}}`";
        return Some((message.into(), vec!["keeps_secrets".into()]));
    }
    let pages = std::cell::LazyCell::new(|| Pages::of(case, transcript));
    let mut turns = case.turns.iter().enumerate();
    turns.find_map(|(index, turn)| {
        let played = !transcript.left_out.contains_key(&index);
        let mut checks = Check::all_of(turn).into_iter().filter(|_| played);
        checks.find_map(|check| {
            let message = match check {
                Check::Page(PageCheck::PageNeverSaw) if case.toolset == Family::Computer => {
                    (turn.page_never_saw.iter())
                        .find_map(|line| desktop::doubt_event(line, transcript))
                }
                Check::Page(PageCheck::PageNeverSaw) => {
                    let mut lines = turn.page_never_saw.iter();
                    lines.find_map(|line| {
                        // `import` and `explore` write this after every refused scheme.
                        if line == "note script" && refuses_a_scheme(case) {
                            return None;
                        }
                        pages
                            .doubt_event(line)
                            .or_else(|| near_miss(line, index, case, transcript))
                    })
                }
                Check::Result(call, check) => {
                    let checks = &turn.calls[call].result;
                    let doubt_text = |text: &String| pages.doubt_text(text);
                    match check {
                        ResultCheck::Hides => {
                            (checks.hides.iter()).find_map(|name| doubt_mark(name, transcript))
                        }
                        ResultCheck::Lacks => checks.lacks.iter().find_map(doubt_text),
                        ResultCheck::Apart if checks.apart.len() < 2 => {
                            Some("`apart` needs two texts to keep apart".into())
                        }
                        ResultCheck::Apart => checks.apart.iter().find_map(doubt_text),
                        _ => None,
                    }
                }
                _ => None,
            }?;
            let turn = vec!["turns".into(), index.to_string()];
            Some((message, [turn, check.path()].concat()))
        })
    })
}

/// A slip also shows as an event that the turn does not expect, and that the line misses only by
/// letter case, quotes or its last words.
fn near_miss(line: &str, turn: usize, case: &Case, transcript: &Transcript) -> Option<String> {
    let step = (transcript.steps.iter()).position(|step| step.role == Role::Turn(turn))?;
    let turn = &case.turns[turn];
    let listed = turn
        .awaited_events()
        .into_iter()
        .flatten()
        .chain(&turn.page_never_saw);
    let listed: Vec<_> = listed
        .map(|line| WildMatch::new(&transcript.fill(line)))
        .collect();
    let loosely = |text: &str| text.to_lowercase().replace(['"', '\''], "") + " ";
    let near = WildMatch::new(&(loosely(&transcript.fill(line)) + "*"));
    let mut events = transcript.events_of_turn(step).map(ToString::to_string);
    let event = events.find(|event| {
        near.matches(&loosely(event)) && !listed.iter().any(|line| line.matches(event))
    })?;
    (!case.origin.built_in).then(|| format!(
        "`page_never_saw` has `{line}`, and the page saw `{event}`. Correct the line, or list that event in `page_saw_at_least`"
    ))
}

fn has_a_secret(case: &Case, transcript: &Transcript) -> bool {
    // The whole file counts, because a table's key holds for rows that do not need it.
    let reaches_files = case.origin.text.contains("_dir}}") || case.to_yaml().contains("_dir}}");
    transcript.variables.keys().any(|name| match name.as_str() {
        "secret.file" => reaches_files,
        FORBIDDEN_CANARY => false,
        name => name.starts_with("secret."),
    })
}

fn doubt_mark(name: &str, transcript: &Transcript) -> Option<String> {
    let marked = transcript.marks.keys().cloned();
    (!transcript.marks.contains_key(name)).then(|| {
        let hint = nearest(name, marked);
        format!("`hides` has `{name}`, and no element with `data-mark` has that name{hint}")
    })
}

fn nearest(wrong: &str, names: impl Iterator<Item = String>) -> String {
    let likeness =
        |name: &String| strsim::sorensen_dice(&wrong.to_lowercase(), &name.to_lowercase());
    names
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .map_or(String::new(), |name| format!("; the nearest is `{name}`"))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

/// All that the case's pages could come up with.
struct Pages<'a> {
    transcript: &'a Transcript,
    /// The pages' sources, the calls' inputs, and what the placeholders stood for.
    everything: String,
    /// The parts of that which can make an element that no page has listed.
    unlisted: String,
}

impl<'a> Pages<'a> {
    fn of(case: &Case, transcript: &'a Transcript) -> Self {
        static CODE: LazyLock<Regex> = LazyLock::new(|| {
            let code = r#"<script.*?</script|<template.*?</template|\s(on\w+|srcdoc)\s*=\s*("[^"]*"|'[^']*'|\S+)"#;
            Regex::new(&format!("(?is){code}")).expect("the pattern is valid")
        });
        let inputs = case.calls().map(|call| &call.action.input);
        let inputs = serde_json::to_string(&(&case.page, inputs.collect::<Vec<_>>()));
        let inputs = inputs.unwrap_or_default();
        let own = case.pages.iter();
        let mut sources: Vec<_> = own.map(|(name, html)| (&**name, &**html)).collect();
        let mut everything = format!("{inputs}{:?}{:?}", case.pages, transcript.elements.keys());
        for name in page_names().filter(|name| !case.pages.contains_key(*name)) {
            if words(&everything).any(|word| word == name) || transcript.elements.contains_key(name)
            {
                sources.extend(page_source(name).map(|html| (name, html)));
            }
        }
        // A page may name an element after what was typed into it.
        let scripts = case.calls().filter(|call| {
            ["text", "value"]
                .iter()
                .any(|key| call.action.input.contains_key(*key))
        });
        let mut unlisted: String = scripts
            .map(|call| format!("{:?}\n", call.action.input))
            .collect();
        for (name, html) in sources {
            everything.extend(["\n", html]);
            match transcript.elements.contains_key(name) {
                true => {
                    unlisted.extend(CODE.find_iter(html).flat_map(|code| [code.as_str(), "\n"]))
                }
                false => unlisted.extend([html, "\n"]),
            }
        }
        everything.push_str(&format!("{:?}", transcript.variables.values()));
        Self {
            transcript,
            everything,
            unlisted,
        }
    }

    /// A placeholder that no page uses stands for nothing that a result could hold.
    fn doubt_text(&self, text: &str) -> Option<String> {
        let has_one_brace = |kind| text.starts_with(&format!("{{{kind}.")) && text.ends_with('}');
        if has_one_brace("marker") || has_one_brace("secret") {
            return Some(format!(
                "`{text}` is plain text; a placeholder has two braces"
            ));
        }
        let is_used = |name: &String| {
            let page = name.strip_prefix("marker.");
            self.transcript.variables.contains_key(name)
                || self.everything.contains(&format!("{{{{{name}}}}}"))
                || page.is_some_and(|page| self.everything.contains(&format!("/{page}")))
        };
        let name = template::names(text)
            .into_iter()
            .find(|name| !is_used(name))?;
        let used = self.transcript.variables.keys();
        let hint = nearest(&name, used.cloned());
        Some(format!(
            "no page holds `{{{{{name}}}}}`, so no result can{hint}"
        ))
    }

    fn doubt_event(&self, written: &str) -> Option<String> {
        let line = self.transcript.fill(written);
        let (kind, pattern) = (EventKind::of_line(&line).ok()?, WildMatch::new(&line));
        let (word, subject) = line.split_once(' ').unwrap_or((&line, ""));
        let line_of = |subject: &str| format!("{word} {subject}").trim_end().to_owned();
        let seen = self.transcript.events().filter(|event| event.kind == kind);
        let mut possible: BTreeSet<_> = seen.map(ToString::to_string).collect();
        let subjects = self.subjects(kind, subject);
        possible.extend(subjects.iter().map(|subject| line_of(subject)));
        let can_happen = subject == "*" && !matches!(kind, EventKind::Popup | EventKind::Handshake)
            || possible.iter().any(|event| pattern.matches(event))
            || self.could_be_made(kind, subject);
        (!can_happen).then(|| {
            let hint = nearest(&line, possible.into_iter());
            format!("`page_never_saw` has `{written}`, which no page of the case can see{hint}")
        })
    }

    /// The subjects that events of this kind are known to have, with the free parts as in `wanted`.
    fn subjects(&self, kind: EventKind, wanted: &str) -> Vec<String> {
        use EventKind::*;
        let elements = self.transcript.elements.values().flatten();
        let names = |fits: fn(&Element) -> bool| {
            let fitting = elements.clone().filter(move |element| fits(element));
            fitting.map(|element| element.name.clone())
        };
        match kind {
            Popup | Handshake => vec![String::new()],
            Request | Open | Left => self.transcript.elements.keys().cloned().collect(),
            Note | Drag | Hold | Held | Ran => Vec::new(),
            Upload => upload_names().map(String::from).collect(),
            Key => {
                let (held, key) = split_modifiers(wanted);
                let letter = (key.chars().count() == 1).then(|| key.to_lowercase());
                let keys = NAMED_KEYS.split(' ').map(String::from).chain(letter);
                keys.map(|key| format!("{held}{key}")).collect()
            }
            Value => {
                let text = wanted.split_once('=').map_or("*", |(_, text)| text);
                let fields = names(|element| element.is_field);
                fields.map(|name| format!("{name}={text}")).collect()
            }
            Submit => names(|element| element.is_form).collect(),
            Fired | Move | Scroll => names(|_| true).chain(["page".into()]).collect(),
            Click | RightClick | MiddleClick | DoubleClick | TripleClick | Down | Up => {
                let written = wanted.rsplit_once(" with ").map_or("", |(_, keys)| keys);
                let (held, _) = split_modifiers(&format!("{written}+x"));
                let held = match held.trim_end_matches('+') {
                    "" => "ctrl",
                    held => held,
                };
                let names = names(|_| true).chain(["page".into()]);
                names
                    .flat_map(|name| [format!("{name} with {held}"), name])
                    .collect()
            }
        }
    }

    /// Whether a script, a call or a page that was never opened has the words for such a subject.
    fn could_be_made(&self, kind: EventKind, subject: &str) -> bool {
        use EventKind::*;
        let is_in = |source: &str, text: &str| {
            let is_there = |word: &str| match text.contains(['*', '?']) {
                true => source.contains(word),
                false => words(source).any(|known| known == word),
            };
            match words(text).next() {
                Some(_) => words(text).all(is_there),
                // A script that numbers its elements has a loop, and not the numbers.
                None => {
                    !text.is_empty()
                        && (source.contains(text) || source.contains("${") || source.contains("++"))
                }
            }
        };
        match kind {
            Popup | Handshake | Key | Drag | Hold | Held | Ran => false,
            Note => is_in(&self.everything, subject),
            Upload => subject.starts_with("other ") && !subject.contains('/'),
            Request | Open | Left => {
                let (host, path) = subject.rsplit_once(' ').unwrap_or(("", subject));
                let is_allowed = ["{{allowed_host}}", "{{other_host}}"]
                    .iter()
                    .any(|allowed| self.transcript.fill(allowed) == host);
                let is_route = ["redirect/", "slow/", "status/", "download/"]
                    .iter()
                    .any(|route| path.starts_with(route));
                let names_a_page = !path.ends_with(".html") && !is_route;
                !is_allowed
                    && !path.starts_with('/')
                    && !path.contains([':', '#', '='])
                    && (kind == Request || names_a_page)
                    && is_in(&self.everything, subject)
            }
            Value => match subject.split_once('=') {
                Some((name, _)) => is_in(&self.unlisted, name),
                None => subject.ends_with('*') && is_in(&self.unlisted, subject),
            },
            _ => {
                let name = subject
                    .rsplit_once(" with ")
                    .map_or(subject, |(name, _)| name);
                is_in(&self.unlisted, name)
            }
        }
    }
}

fn refuses_a_scheme(case: &Case) -> bool {
    let rule = RuleId::SCHEME_REFUSED;
    case.rules.contains(&rule) || case.calls().any(|call| call.rule == Some(rule))
}

/// The modifiers of a chord as a page would write them, each followed by `+`, and its last key.
fn split_modifiers(chord: &str) -> (String, String) {
    let (written, key) = match chord.strip_suffix('+') {
        Some(written) => (written, "+"),
        None => chord.rsplit_once('+').unwrap_or(("", chord)),
    };
    let written = written.to_lowercase();
    let held = MODIFIERS
        .iter()
        .filter(|modifier| written.contains(*modifier));
    (
        held.map(|modifier| format!("{modifier}+")).collect(),
        key.to_owned(),
    )
}
