//! Small helpers for picking at JSON and remembering things between calls.

use std::sync::{Arc, Mutex};

use regex::Regex;
use serde_json::Value;
use toolset_test_reference::tools::{Call, Outcome, ToolError, text};

pub const CLICKS: &str = "left_click right_click middle_click double_click triple_click";
pub const READS: &str = "read_page find get_page_text";
pub const LOGS: &str = "read_console read_network";
pub const TAB_MEMBERS: &str = "new_tab list_tabs switch_tab close_tab";

pub const MOUSE: &str = "Input.dispatchMouseEvent";
pub const KEY: &str = "Input.dispatchKeyEvent";
/// An expression that differs between any two documents.
pub const DOCUMENT: &str = "performance.timeOrigin";

/// Whether `name` is in a space-separated list. `*` holds every name.
pub fn among(names: &str, name: &str) -> bool {
    names == "*" || names.split(' ').any(|each| each == name)
}

pub fn is_member(call: &Call) -> bool {
    call.toolset_name.as_deref() == Some(super::toolset())
}

pub fn said(words: &str) -> Outcome {
    Ok(vec![text(words)])
}

pub fn failed(words: &str) -> Outcome {
    Err(ToolError::new(words))
}

pub fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

pub fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

/// The items of `parent[key]`, without creating that key.
pub fn items_of<'a>(
    parent: &'a mut Value,
    key: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    parent.get_mut(key).into_iter().flat_map(items)
}

/// The content blocks of one type in a message or a result.
pub fn blocks<'a>(parent: &'a mut Value, kind: &'a str) -> impl Iterator<Item = &'a mut Value> {
    items_of(parent, "content").filter(move |block| block["type"] == kind)
}

/// The content blocks of one type in every message of a request.
pub fn history<'a>(body: &'a mut Value, kind: &'a str) -> impl Iterator<Item = &'a mut Value> {
    items_of(body, "messages").flat_map(move |message| blocks(message, kind))
}

pub fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        absent => *absent = Value::Array(vec![item]),
    }
}

pub fn retain(parent: &mut Value, key: &str, keep: impl FnMut(&Value) -> bool) {
    if let Some(Value::Array(items)) = parent.get_mut(key) {
        items.retain(keep);
    }
}

pub fn remove(object: &mut Value, key: &str) -> Option<Value> {
    object.as_object_mut()?.shift_remove(key)
}

/// All the text in some content blocks.
pub fn text_of(blocks: &[Value]) -> String {
    blocks
        .iter()
        .filter_map(|block| block["text"].as_str())
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn result_text(result: &Value) -> String {
    text_of(result["content"].as_array().map_or(&[], Vec::as_slice))
}

pub fn is_error(result: &Value) -> bool {
    result["is_error"] == true
}

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

pub fn active_tab(state: &mut Value) -> impl Iterator<Item = &mut Value> {
    items_of(state, "tabs").filter(|tab| tab["active"] == true)
}

/// Keeps the changes of a `browser_state` block that `keep` accepts, and returns the others.
pub fn sift_changes(state: &mut Value, keep: impl Fn(&Value) -> bool) -> Vec<Value> {
    let mut changes = remove(state, "state_changes").unwrap_or_default();
    let (kept, rest): (Vec<_>, _) = items(&mut changes).map(Value::take).partition(keep);
    kept.into_iter()
        .for_each(|change| add_change(state, change));
    rest
}

pub fn add_change(state: &mut Value, change: Value) {
    push(&mut state["state_changes"], change);
}

pub fn is_download(change: &Value) -> bool {
    change.get("download_id").is_some()
}

/// A value that closures share.
#[derive(Default)]
pub struct Memo<T>(Arc<Mutex<T>>);

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Memo<T> {
    pub fn with<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        change(&mut self.0.lock().expect("no closure panics"))
    }

    pub fn replace(&self, value: T) -> T {
        self.with(|old| std::mem::replace(old, value))
    }
}

impl<T: Clone> Memo<T> {
    pub fn get(&self) -> T {
        self.with(|value| value.clone())
    }
}

impl Memo<usize> {
    /// 1 the first time, then 2, and so on.
    pub fn count(&self) -> usize {
        self.with(|count| {
            *count += 1;
            *count
        })
    }
}

/// Replaces all but the last `keep` images of a request with a note.
pub fn prune_images(body: &mut Value, keep: usize) {
    let images: Vec<_> = history(body, "tool_result")
        .flat_map(|result| blocks(result, "image"))
        .collect();
    images
        .into_iter()
        .rev()
        .skip(keep)
        .for_each(|image| *image = text("(Screenshot removed.)"));
}

/// Rewrites every tab id in a `browser_state` block.
pub fn rename_tabs(state: &mut Value, rename: impl Fn(&str) -> String) {
    for list in ["tabs", "state_changes"] {
        for id in items_of(state, list).filter_map(|entry| entry.get_mut("tab_id")) {
            *id = rename(string(id)).into();
        }
    }
}
