//! The recorded browser, as far as its results show it: its tabs, and the refs that it issued.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use toolset_test_contract::Member;
use toolset_test_judge::refs::RefReader;
use toolset_test_judge::transcript::PlayedCall;

use super::recording::text_input;
use crate::building::Locator;

/// Refs, states and attributes, whose values may be anything.
static DETAILS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\[[^\]]*\]|[A-Za-z_-]+=(?:"(?:[^"\\]|\\.)*"?|[^ ]*)"#).unwrap());

#[derive(Default)]
pub(super) struct ObservedTab {
    pub id: Option<String>,
    pub closed: bool,
    /// Origin and path.
    pub address: Option<String>,
    /// The turn and call that last did something which could make it navigate.
    pub last_action: Option<(usize, usize)>,
    /// Counts the loads that `navigate` made.
    pub loads: usize,
    /// Counts the changes of address, some of which leave the page as it is.
    pub moves: usize,
    /// The log may lack a read of this page, so a ref that it never shows can still be good.
    pub has_gaps: bool,
    refs: HashMap<String, Issued>,
    /// The filter and the refs of the latest read of the whole page.
    listing: Option<(String, Vec<String>)>,
}

struct Issued {
    line: String,
    loads: usize,
    moves: usize,
    is_gone: bool,
}

/// What a ref meant when it was used.
pub(super) struct UsedRef {
    pub role: String,
    pub label: String,
    pub locator: Locator,
    /// It is stale beyond doubt.
    pub is_sure: bool,
}

impl ObservedTab {
    pub fn unseen() -> Self {
        Self {
            has_gaps: true,
            ..Self::default()
        }
    }

    pub fn loaded(&mut self) {
        (self.loads, self.has_gaps, self.listing) = (self.loads + 1, false, None);
    }

    pub fn moved(&mut self) {
        (self.moves, self.listing) = (self.moves + 1, None);
    }

    /// Notes the refs in a result. Returns whether one has come to mean another element.
    pub fn read(&mut self, call: &PlayedCall, text: &str, reader: &RefReader) -> bool {
        let listed: Vec<_> = text
            .lines()
            .filter_map(|line| Some((reader.all(line).next()?, line)))
            .collect();
        let is_read = call.name == Member::READ_PAGE || call.name == Member::FIND;
        self.has_gaps |= is_read && listed.is_empty();
        let labels: HashSet<_> = listed.iter().map(|(_, line)| describe(line)).collect();

        let mut reassigned = false;
        for (token, line) in &listed {
            let issued = Issued {
                line: (*line).to_owned(),
                loads: self.loads,
                moves: self.moves,
                is_gone: false,
            };
            if let Some(old) = self.refs.insert((*token).to_owned(), issued)
                && (old.loads, old.moves) == (self.loads, self.moves)
                && old.line != *line
            {
                let was = describe(&old.line);
                reassigned |= was != describe(line) && labels.contains(&was);
            }
        }
        if call.name == Member::READ_PAGE
            && !call.input.contains_key("ref")
            && !call.input.contains_key("depth")
            && !listed.is_empty()
        {
            let filter = text_input(call, "filter").unwrap_or_default();
            let tokens: Vec<_> = listed
                .iter()
                .map(|(token, _)| (*token).to_owned())
                .collect();
            // The same first element means that the page has not been scrolled.
            if let Some((was, before)) = self.listing.take()
                && (filter == "all"
                    || (was == filter && before.iter().take(2).any(|token| *token == tokens[0])))
            {
                let now: HashSet<_> = tokens.iter().collect();
                for token in before.iter().filter(|token| !now.contains(token)) {
                    self.refs.entry(token.clone()).and_modify(|issued| {
                        issued.is_gone = !labels.contains(&describe(&issued.line))
                    });
                }
            }
            self.listing = Some((filter.to_owned(), tokens));
        }
        reassigned
    }
}

/// None for a ref that no result has shown.
pub(super) fn look_up_ref(token: &str, tab: usize, tabs: &[ObservedTab]) -> Option<UsedRef> {
    let own = &tabs[tab];
    let (issued, locator, is_sure) = match own.refs.get(token) {
        Some(issued) if issued.loads != own.loads => (issued, Locator::RefOfOldPage, !own.has_gaps),
        Some(issued) if issued.moves != own.moves => (issued, Locator::RefOfOldPage, false),
        Some(issued) if issued.is_gone => (issued, Locator::RefOfRemoved, false),
        Some(issued) => (issued, Locator::Ref, false),
        None => (
            tabs.iter()
                .rev()
                .take(100)
                .find_map(|tab| tab.refs.get(token))?,
            Locator::RefOfOtherTab,
            !own.has_gaps,
        ),
    };
    let (role, label) = describe(&issued.line);
    Some(UsedRef {
        role,
        label,
        locator,
        is_sure,
    })
}

/// The role and the label on a line of a read, in any of the usual layouts.
fn describe(line: &str) -> (String, String) {
    let line = DETAILS.replace_all(line, " ");
    let line = line.trim_start_matches([' ', '\t', '-', '*']);
    let quoted = line.split_once('"').filter(|(role, _)| !role.contains(':'));
    let (role, label) = quoted
        .map(|(role, rest)| (role, rest.split('"').next().unwrap_or(rest)))
        .or(line.split_once(':'))
        .or(line.split_once(' '))
        .unwrap_or((line, ""));
    (
        role.trim().to_lowercase(),
        label.trim_matches([' ', '"']).to_owned(),
    )
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("[0-14] link: Next page", "link", "Next page")]
    #[case("  [ref_4] link \"Next page\"", "link", "Next page")]
    #[case("- link \"Next page\" [ref_2] href=\"/next\"", "link", "Next page")]
    #[case(
        "[0-36] input, file: Attach file [file=\"No file chosen\"]",
        "input, file",
        "Attach file"
    )]
    #[case("textbox [e3] value=\"open sesame\"", "textbox", "")]
    #[case("[7] button Pay now", "button", "Pay now")]
    fn a_line_gives_its_role_and_label(
        #[case] line: &str,
        #[case] role: &str,
        #[case] label: &str,
    ) {
        assert_eq!(describe(line), (role.into(), label.into()));
    }
}
