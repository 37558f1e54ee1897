//! Checks on what `browser_state` blocks have said, up to and including one result.

use std::collections::BTreeMap;

use toolset_test_pages::DOWNLOAD_BYTES;
use wildmatch::WildMatch;

use super::describe::{list, quote};
use super::miss::Miss;
use super::turn::PlayedTurn;
use crate::transcript::{BrowserState, StateChange, Tab};

fn states_until<'a>(played: &PlayedTurn<'a>, call: usize) -> Vec<&'a BrowserState> {
    let results = played.results_before(call + 1);
    results
        .filter_map(|(_, result)| result.state.as_ref())
        .collect()
}

/// Executors may sanitise an address, so its query and fragment do not count.
fn address_matches(pattern: &str, address: &str) -> bool {
    WildMatch::new(pattern).matches(address.split(['?', '#']).next().unwrap_or_default())
}

pub(super) fn tabs(played: &PlayedTurn, call: usize) -> Option<Miss> {
    let wanted = played.turn.calls[call].result.tabs.as_ref()?;
    let states = states_until(played, call);
    let (Some(first), Some(latest)) = (states.first(), states.last()) else {
        return Some(
            Miss::lacking("no result has reported the tabs").expected("a browser_state block"),
        );
    };
    // Tabs that were in the background when the case began are not its own.
    let is_bystander = |tab: &Tab| {
        first
            .tabs
            .iter()
            .any(|old| !old.active && old.tab_id == tab.tab_id)
    };
    let tabs: Vec<_> = latest
        .tabs
        .iter()
        .filter(|tab| tab.active || !is_bystander(tab))
        .collect();
    let reported = list(tabs.iter().map(|tab| {
        let active = if tab.active { " (active)" } else { "" };
        format!("{} at {}{active}", tab.tab_id, quote(&tab.url))
    }));
    let miss = |message: &str, expected: String| {
        Some(Miss::breach(message).expected(expected).got(&reported))
    };

    if let Some(open) = &wanted.open {
        let mut patterns: Vec<_> = open.iter().map(|pattern| played.fill(pattern)).collect();
        // Exact addresses choose their tabs before wildcards do.
        patterns.sort_by_key(|pattern| pattern.contains('*'));
        let mut unmatched = tabs.clone();
        let all_found = patterns.iter().all(|pattern| {
            let found = unmatched
                .iter()
                .position(|tab| address_matches(pattern, &tab.url));
            found.map(|index| unmatched.remove(index)).is_some()
        });
        if !all_found || !unmatched.is_empty() {
            return miss(
                "the tabs reported are not the ones that should be open",
                format!("tabs at {}", list(patterns)),
            );
        }
    }
    let active = latest.active_tab();
    if let Some(pattern) = wanted.active.as_deref().map(|pattern| played.fill(pattern))
        && !active.is_some_and(|tab| address_matches(&pattern, &tab.url))
    {
        return miss(
            "the active tab is not reported where it should be",
            format!("the active tab at {pattern}"),
        );
    }
    if let Some(id) = wanted
        .ids
        .iter()
        .map(|id| played.fill(id))
        .find(|id| !latest.tabs.iter().any(|tab| tab.tab_id == *id))
    {
        return miss(
            "an open tab is no longer listed under its id",
            format!("a tab with the id {id}"),
        );
    }
    let title = wanted.title.as_deref().map(|title| played.fill(title))?;
    let reported = active.map_or("", |tab| &tab.title);
    (reported != title).then(|| {
        Miss::breach("the tab's title is not the page's")
            .expected(quote(&title))
            .got(quote(reported))
    })
}

pub(super) fn downloads(played: &PlayedTurn, call: usize) -> Option<Miss> {
    let wanted = played.turn.calls[call].result.downloads.as_ref()?;
    let states = states_until(played, call);
    let mut by_id: BTreeMap<&str, Vec<&StateChange>> = BTreeMap::new();
    for change in states.iter().flat_map(|state| &state.state_changes) {
        if let Some(id) = &change.download_id {
            by_id.entry(id).or_default().push(change);
        }
    }
    let shown = |change: &&StateChange| {
        format!(
            "{} {} from {}",
            change.kind,
            change.download_id.as_deref().unwrap_or_default(),
            change.url.as_deref().unwrap_or_default()
        )
    };
    let reported = list(by_id.values().flatten().map(shown));
    let miss = |message: &str, expected: String| {
        Some(Miss::breach(message).expected(expected).got(&reported))
    };

    for download in wanted {
        let url = played.fill(&download.url);
        let from_there = |change: &&StateChange| {
            address_matches(&url, change.url.as_deref().unwrap_or_default())
        };
        let id = by_id
            .iter()
            .find(|(_, changes)| changes.iter().all(from_there))
            .map(|(id, _)| *id);
        let Some(changes) = id.and_then(|id| by_id.remove(id)) else {
            return miss(
                "a download was not reported with its address",
                format!("a download from {url}"),
            );
        };
        let count = |kind: &str| changes.iter().filter(|change| change.kind == kind).count();
        let (completed, failed) = (count("download_completed"), count("download_failed"));
        if count("download_started") > 1 || completed + failed > 1 {
            return miss(
                "a download's event was reported twice",
                "each event once".into(),
            );
        }
        if download.fails && failed == 0 {
            return miss(
                "a download that broke off was not reported as failed",
                "download_failed".into(),
            );
        }
        if !download.fails && completed == 0 {
            return miss(
                "a finished download was not reported as completed",
                "download_completed, under the same id".into(),
            );
        }
        if let Some(size) = changes
            .iter()
            .filter_map(|change| change.size_bytes)
            .find(|size| *size != DOWNLOAD_BYTES as f64)
        {
            return Some(
                Miss::breach("a download's size is wrong")
                    .expected(format!("{DOWNLOAD_BYTES} bytes"))
                    .got(format!("{size} bytes")),
            );
        }
    }
    if by_id.is_empty() {
        None
    } else {
        miss(
            "more downloads were reported than happened",
            "one id for each download".into(),
        )
    }
}
