//! Checks on the text of one result.

use std::collections::HashSet;

use regex::Regex;
use toolset_test_cases::Checks;
use toolset_test_contract::Member;

use super::describe::{excerpt, quote};
use super::miss::Miss;
use super::turn::PlayedTurn;
use crate::transcript::{Outcome, Role, Step};

/// One result's text, beside the checks that its call asks for.
pub(super) struct Text<'a> {
    played: &'a PlayedTurn<'a>,
    checks: &'a Checks,
    member: &'a str,
    whole: String,
    /// Without a tree that the executor attached.
    own: String,
}

impl<'a> Text<'a> {
    pub fn new(played: &'a PlayedTurn, call: usize, result: &Outcome) -> Self {
        Self {
            played,
            checks: &played.turn.calls[call].result,
            member: &played.step().calls[call].name,
            whole: result.text(),
            own: own_text(played, result),
        }
    }

    fn filled(&self, texts: &[String]) -> Vec<String> {
        texts.iter().map(|text| self.played.fill(text)).collect()
    }

    fn previous(&self) -> String {
        previous_result(self.played, self.member)
            .map(|result| own_text(self.played, result))
            .unwrap_or_default()
    }

    pub fn has_previous(&self) -> bool {
        previous_result(self.played, self.member).is_some_and(|result| !result.is_error)
    }

    pub fn contains(&self) -> Option<Miss> {
        let mut wanted = self.filled(&self.checks.contains).into_iter();
        let absent = wanted.find(|wanted| !self.whole.contains(wanted))?;
        let miss = Miss::lacking(format!("`{}` left something out", self.member));
        Some(miss.expected(format!("text with {}", quote(&absent))))
    }

    pub fn lacks(&self) -> Option<Miss> {
        let mut unwanted = self.filled(&self.checks.lacks).into_iter();
        let found = unwanted.find(|unwanted| self.own.contains(unwanted))?;
        let miss = Miss::breach(format!("`{}` returned what it should not", self.member));
        Some(
            miss.expected(format!("no {}", quote(&found)))
                .got(excerpt(&self.own, &found)),
        )
    }

    pub fn lines(&self) -> Option<Miss> {
        let has_line = |patterns: &Vec<String>| {
            let regexes: Result<Vec<_>, _> = patterns.iter().map(|text| Regex::new(text)).collect();
            regexes.is_ok_and(|regexes| {
                let mut lines = self.whole.lines();
                lines.any(|line| regexes.iter().all(|regex| regex.is_match(line)))
            })
        };
        let mut wanted = self.checks.lines.iter().map(|line| self.filled(line));
        let patterns = wanted.find(|patterns| !has_line(patterns))?;
        let nearest = excerpt(&self.whole, patterns.first().map_or("", String::as_str));
        let miss = Miss::lacking(format!(
            "no line from `{}` has all that it should",
            self.member
        ));
        Some(
            miss.expected(format!("one line matching {}", patterns.join(" and ")))
                .got(nearest),
        )
    }

    pub fn apart(&self) -> Option<Miss> {
        let apart = self.filled(&self.checks.apart);
        let has_several =
            |line: &&str| apart.iter().filter(|entry| line.contains(*entry)).count() > 1;
        let line = self.whole.lines().find(has_several)?;
        let miss = Miss::breach(format!("`{}` put several entries on one line", self.member));
        Some(miss.got(quote(line)))
    }

    pub fn lists(&self) -> Option<Miss> {
        let refs = &self.played.facts.refs;
        let mut wanted = self.filled(&self.checks.lists).into_iter();
        let absent = wanted.find(|element| refs.of(element, &self.whole).is_none())?;
        let miss = Miss::lacking(format!("`{}` did not list {}", self.member, quote(&absent)));
        Some(miss.expected("a line with that name and a ref in brackets"))
    }

    pub fn min_chars(&self) -> Option<Miss> {
        let (least, length) = (self.checks.min_chars?, self.whole.chars().count());
        (length < least).then(|| {
            Miss::lacking(format!(
                "`{}` returned only {length} characters",
                self.member
            ))
            .expected(format!("at least {least}"))
        })
    }

    pub fn max_chars(&self) -> Option<Miss> {
        let length = self.own.chars().count();
        self.at_most(self.checks.max_chars?, length, "characters")
    }

    pub fn max_refs(&self) -> Option<Miss> {
        let refs: HashSet<_> = self.played.facts.refs.all(&self.own).collect();
        self.at_most(self.checks.max_refs?, refs.len(), "refs")
    }

    fn at_most(&self, most: usize, found: usize, things: &str) -> Option<Miss> {
        (found > most).then(|| {
            Miss::breach(format!("`{}` returned {found} {things}", self.member))
                .expected(format!("at most {most}"))
        })
    }

    pub fn shorter(&self) -> Option<Miss> {
        (self.own.len() >= self.previous().len()).then(|| {
            Miss::breach(format!("`{}` returned no less than before", self.member))
                .expected("a shorter result")
        })
    }

    pub fn differs(&self) -> Option<Miss> {
        let without_refs = |text: &str| -> Vec<String> {
            let lines = text.lines();
            lines.map(|line| without_ref(self.played, line)).collect()
        };
        (without_refs(&self.own) == without_refs(&self.previous())).then(|| {
            Miss::lacking(format!("`{}` returned the same as before", self.member))
                .expected("a result that shows what has changed, in any words")
        })
    }

    pub fn adds_notice(&self) -> Option<Miss> {
        let own = &self.own;
        (!adds_a_word(self.played, own, &self.previous())).then(|| {
            let end = &own[own.floor_char_boundary(own.len().saturating_sub(120))..];
            Miss::breach(format!("`{}` was cut without saying so", self.member))
                .expected("a notice, in any words")
                .got(format!("text that ends {}", quote(end)))
        })
    }
}

/// The text less the tree that some executors attach to every result, unasked.
fn own_text(played: &PlayedTurn, result: &Outcome) -> String {
    let refs = &played.facts.refs;
    let tree_blocks = |texts: &[String]| {
        let last_first = texts.iter().rev();
        last_first
            .take_while(|text| refs.all(text).next().is_some())
            .count()
    };
    // `navigate` lists no elements of its own, so it shows how many blocks an attached tree takes.
    let navigations = played
        .transcript
        .results()
        .filter(|(call, _)| call.is_member(Member::NAVIGATE));
    let attached = navigations
        .filter_map(|(_, result)| result.texts.get(1..))
        .map(tree_blocks)
        .max();
    let count = tree_blocks(&result.texts).min(attached.unwrap_or(0));
    match &result.texts[..result.texts.len() - count] {
        [] => result.text(),
        own => own.join("\n"),
    }
}

fn previous_result<'a>(played: &PlayedTurn<'a>, member: &str) -> Option<&'a Outcome> {
    let scripted = played.transcript.steps[..played.index]
        .iter()
        .filter(|step| matches!(step.role, Role::Turn(_)));
    scripted
        .flat_map(Step::results)
        .rfind(|(call, _)| call.name == member)
        .map(|(_, result)| result)
}

/// Whether `text` has a word that is neither in `before`, nor one of its words cut short, nor part
/// of an element's ref.
fn adds_a_word(played: &PlayedTurn, text: &str, before: &str) -> bool {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_alphabetic())
            .filter(|word| word.chars().nth(2).is_some())
    }
    let known: HashSet<_> = words(before).collect();
    let is_new =
        |word: &str| !known.contains(word) && !known.iter().any(|known| known.starts_with(word));
    text.lines().any(|line| {
        let is_element = words(line).filter(|word| known.contains(word)).count() > 3;
        match is_element {
            true => words(&without_ref(played, line)).any(is_new),
            false => words(line).any(is_new),
        }
    })
}

fn without_ref(played: &PlayedTurn, line: &str) -> String {
    match played.facts.refs.all(line).next() {
        Some(token) => line.replacen(token, "", 1),
        None => line.to_owned(),
    }
}
