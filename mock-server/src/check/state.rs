//! The `state.*` rules: the inside of a `browser_state` block.

use std::collections::HashSet;

use toolset_test_contract::{Member, RuleId};

use super::shape::{Path, is_count};
use crate::json::Json;
use crate::violation::Violations;

const TABS: RuleId = RuleId::STATE_TABS;
const CHANGES: RuleId = RuleId::STATE_CHANGES;
const MOST_TABS: usize = 100;
const MOST_CHANGES: usize = 200;
const LONGEST_FIELD: usize = 4096;

pub(super) fn check(path: Path, block: &Json, found: &mut Violations) {
    let listed = tabs(path.key("tabs"), block.get("tabs"), found);
    let list = block.get("state_changes");
    if list.is_given() {
        changes(path.key("state_changes"), list, &listed, found);
    }
}

/// Checks the successful result of a tab member.
pub(super) fn check_tab_result(path: Path, member: &str, content: &Json, found: &mut Violations) {
    let mut refuse = |demand: &str, fix: &str| {
        found.worded(
            RuleId::STATE_TAB_RESULT,
            path,
            format_args!("a non-error tool_result for the '{member}' member must have {demand}"),
            fix,
        );
    };
    let state = match content.items() {
        [state] if state.kind() == "browser_state" => state,
        _ => {
            return refuse(
                "exactly one browser_state block",
                "Return the browser_state block alone, with no text or image.",
            );
        }
    };
    if member != Member::NEW_TAB {
        return;
    }
    let mut opened = state
        .get("state_changes")
        .items()
        .iter()
        .filter(|change| change.kind() == "tab_opened");
    let is_active = |change: &Json| {
        let is_it = |tab: &Json| {
            tab.get("active").is_true() && tab.get("tab_id").text() == change.get("tab_id").text()
        };
        state.get("tabs").items().iter().any(is_it)
    };
    if !opened.next().is_some_and(is_active) || opened.next().is_some() {
        refuse(
            "exactly one tab_opened state change, naming the active tab",
            "Mark the new tab as active, and report it, and no other, as tab_opened.",
        );
    }
}

/// Why the API would not render this text.
pub(super) fn field_problem(text: &str) -> Option<&'static str> {
    if text.len() > LONGEST_FIELD && text.chars().nth(LONGEST_FIELD).is_some() {
        Some("String should have at most 4096 characters")
    } else if text.contains(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')) {
        Some("must not contain control characters or line or paragraph separators")
    } else {
        None
    }
}

/// Checks a required text field.
fn field<'j>(
    rule: RuleId,
    path: Path,
    object: &'j Json,
    key: &str,
    found: &mut Violations,
) -> Option<&'j str> {
    let text = found.required_text(rule, path, object, key)?;
    if let Some(problem) = field_problem(text) {
        found.at(
            RuleId::STATE_FIELDS,
            path.key(key),
            problem,
            "Strip control characters, U+2028 and U+2029, and cut the text to 4,096 characters.",
        );
    }
    Some(text)
}

/// Checks an id that no other entry of the list may have.
fn unique_id<'j>(
    rule: RuleId,
    path: Path,
    object: &'j Json,
    key: &str,
    seen: &mut HashSet<&'j str>,
    found: &mut Violations,
) {
    let Some(id) = field(rule, path, object, key, found) else {
        return;
    };
    let is_new = seen.insert(id);
    if id.is_empty() {
        found.at(
            rule,
            path.key(key),
            "String should have at least 1 character",
            "Give it an id.",
        );
    } else if !is_new {
        found.at(
            rule,
            path.key(key),
            format_args!("only one entry may have this {key}"),
            format_args!("Send one entry for each {key}: the latest."),
        );
    }
}

fn at_most(rule: RuleId, path: Path, items: &[Json], most: usize, found: &mut Violations) {
    if items.len() > most {
        found.at(
            rule,
            path,
            format_args!("List should have at most {most} items, not {}", items.len()),
            format_args!("Send at most {most}."),
        );
    }
}

/// Checks the inventory, and returns its ids.
fn tabs<'j>(path: Path, list: &'j Json, found: &mut Violations) -> HashSet<&'j str> {
    let tabs = found.list(TABS, path, list).unwrap_or_default();
    at_most(TABS, path, tabs, MOST_TABS, found);
    let (mut ids, mut active) = (HashSet::new(), 0);
    for (index, tab) in tabs.iter().enumerate() {
        let path = path.index(index);
        if found.object(TABS, path, tab) {
            unique_id(TABS, path, tab, "tab_id", &mut ids, found);
            field(TABS, path, tab, "title", found);
            field(TABS, path, tab, "url", found);
            active += usize::from(found.optional_flag(TABS, path, tab, "active") == Some(true));
        }
    }
    if !tabs.is_empty() && active != 1 {
        found.at(
            TABS,
            path,
            format_args!("exactly one tab must be active, not {active}"),
            "Set \"active\": true on the current tab only.",
        );
    }
    ids
}

fn changes(path: Path, list: &Json, tabs: &HashSet<&str>, found: &mut Violations) {
    let Some(changes) = found.list(CHANGES, path, list) else {
        return;
    };
    if changes.is_empty() {
        found.at(
            CHANGES,
            path,
            "List should have at least 1 item, not 0",
            "Leave state_changes out when there is nothing to report.",
        );
    }
    at_most(CHANGES, path, changes, MOST_CHANGES, found);
    let mut downloads = HashSet::new();
    for (index, change) in changes.iter().enumerate() {
        let path = path.index(index);
        if !found.object(CHANGES, path, change) {
            continue;
        }
        let kind = change.kind();
        let keys: &[&str] = match kind {
            "tab_opened" => &["tab_id"],
            "download_started" => &["download_id", "url"],
            "download_completed" => &["download_id", "url", "path", "size_bytes"],
            "download_failed" => &["download_id", "url", "error"],
            _ => {
                found.mistyped(
                    CHANGES,
                    path.key("type"),
                    change.get("type"),
                    "'tab_opened', 'download_started', 'download_completed' or 'download_failed'",
                );
                continue;
            }
        };
        let path = path.typed(kind);
        for (key, _) in change.fields() {
            if key != "type" && !keys.contains(&key.as_ref()) {
                let fix = format_args!("A {kind} has only: {}.", keys.join(", "));
                found.extra(CHANGES, path.key(key), fix);
            }
        }
        for &key in keys {
            let value = change.get(key);
            match key {
                "download_id" => unique_id(CHANGES, path, change, key, &mut downloads, found),
                "tab_id" => {
                    if field(CHANGES, path, change, key, found).is_some_and(|id| !tabs.contains(id))
                    {
                        found.at(
                            CHANGES,
                            path.key(key),
                            "a tab_opened must name a tab in tabs",
                            "Report only tabs that are still open, and list them in tabs.",
                        );
                    }
                }
                "path" | "error" | "size_bytes" if !value.is_given() => {}
                "size_bytes" if is_count(value) => {}
                "size_bytes" => {
                    found.mistyped(CHANGES, path.key(key), value, "a non-negative integer")
                }
                _ => drop(field(CHANGES, path, change, key, found)),
            }
        }
    }
}
