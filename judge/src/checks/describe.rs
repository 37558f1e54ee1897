//! Calls, results and events in a line each, for findings.

use std::fmt::Display;

use serde_json::Value;
use toolset_test_contract::Family;
use toolset_test_pages::Event;

use crate::text::clip;
use crate::transcript::{Outcome, PlayedCall};

const LINE: usize = 240;

/// Checks speak of the page, which for the computer toolset is the desktop.
pub(super) fn worded_for(toolset: Family, text: String) -> String {
    match (toolset, text.strip_prefix("the page ")) {
        (Family::Computer, Some(rest)) => format!("the desktop {rest}"),
        _ => text,
    }
}

pub fn describe_call(call: &PlayedCall, toolset: Family) -> String {
    let input = match call.input.get("url").and_then(Value::as_str) {
        Some(url) if call.input.len() == 1 => url.to_owned(),
        _ if call.input.is_empty() => String::new(),
        _ => Value::Object(call.input.clone()).to_string(),
    };
    let route = match call.toolset.as_deref() {
        Some(name) if name == toolset.as_str() => String::new(),
        Some(other) => format!(" ({other} toolset)"),
        None if call.name.starts_with("mcp__") => String::new(),
        None => " (no toolset_name)".to_owned(),
    };
    clip(format!("{}{route} {input}", call.name).trim_end(), LINE)
}

pub fn describe_result(result: &Outcome) -> String {
    let mut parts = Vec::new();
    if !result.texts.is_empty() {
        parts.push(quote(&result.text()));
    }
    for image in &result.images {
        parts.push(format!("an image of {}x{}", image.width, image.height));
    }
    if result.texts.is_empty() && result.state.is_some() {
        parts.push("browser_state".into());
    }
    if parts.is_empty() {
        parts.push("no content".into());
    }
    let status = if result.is_error { "error" } else { "ok" };
    format!("{status}: {}", parts.join(", "))
}

pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", clip(text, LINE).replace('\n', "\\n"))
}

/// The part of `text` around `needle`.
pub(super) fn excerpt(text: &str, needle: &str) -> String {
    let at = text.find(needle).unwrap_or(0);
    let line_start = text[..at].rfind('\n').map_or(0, |index| index + 1);
    let start = text
        .floor_char_boundary(at.saturating_sub(80))
        .max(line_start);
    let line = text[start..].lines().next().unwrap_or_default();
    let ellipsis = if start > line_start { "…" } else { "" };
    quote(&format!("{ellipsis}{}", line.trim_start()))
}

/// Adds the last line of a process's output to the words for how it ended.
pub(super) fn with_last_line(how: impl Display, output: &str) -> String {
    match output.trim().lines().next_back() {
        Some(last_line) => format!("{how}; its output ends: {last_line}"),
        None => how.to_string(),
    }
}

pub(super) fn list_events<'a>(events: impl IntoIterator<Item = &'a Event>) -> String {
    list(events.into_iter().map(Event::to_string))
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    if items.is_empty() {
        "nothing".into()
    } else {
        clip(&items.join(", "), LINE)
    }
}
