//! Lets one file hold a case for several toolsets.

use indexmap::IndexMap;
use serde_json::json;
use toolset_test_contract::{Family, did_you_mean};

use super::table::entries_of;
use crate::action::BY_NAME;
use crate::source::error::Problem;
use crate::source::tree::{Content, Node};

const EVENT_LISTS: [&str; 5] = [
    "page_saw",
    "page_saw_at_least",
    "page_saw_in_any_order",
    "page_never_saw",
    "wait_for",
];

/// The file as each of its toolsets reads it.
pub(super) fn split(root: Node) -> Result<Vec<Node>, Problem> {
    let line = root.line;
    let file = |entries| Node {
        line,
        content: Content::Map(entries),
    };
    let mut common = entries_of(root, "a case file")?;
    let Some(toolsets) = common.shift_remove("toolsets") else {
        return Ok(vec![file(common)]);
    };
    let line = toolsets.line;
    let toolsets = entries_of(toolsets, "`toolsets`")?;
    if toolsets.is_empty() || common.contains_key("toolset") {
        let message = "`toolsets` needs at least one toolset, and takes the place of `toolset`";
        return Err(Problem::at(line, message));
    }
    let parts = toolsets.into_iter().map(|(name, part)| {
        Family::named(&name).ok_or_else(|| {
            let hint = did_you_mean(&name, Family::ALL.map(Family::as_str));
            Problem::at(part.line, format!("no toolset is named `{name}`{hint}"))
        })?;
        let mut entries = common.clone();
        entries.insert("toolset".into(), Node::of(json!(name), part.line));
        for (key, own) in entries_of(part, "a toolset's part")? {
            let merged = merge(&key, own, entries.shift_remove(&key));
            entries.insert(key, merged);
        }
        Ok(file(entries))
    });
    parts.collect()
}

/// A toolset's own turns, rows and variables come before the common ones. Other keys replace.
fn merge(key: &str, mut own: Node, common: Option<Node>) -> Node {
    match (key, &mut own.content, common.map(|node| node.content)) {
        ("turns", Content::List(own), Some(Content::List(common))) => own.extend(common),
        ("each" | "with", Content::Map(own), Some(Content::Map(common))) => {
            for (name, node) in common {
                own.entry(name).or_insert(node);
            }
        }
        _ => {}
    }
    own
}

/// A name that is no toolset's is reported later, when the case gets its type.
pub(super) fn of(case: &Node) -> Family {
    let name = case.at(&["toolset".into()]).text();
    name.and_then(Family::named).unwrap_or_default()
}

/// Puts the calls and events that mean the same on any toolset into the words of the case's own.
pub(super) fn translate(case: &mut Node) -> Result<(), Problem> {
    let family = of(case);
    for turn in items(child(case, "turns")) {
        for call in items(child(turn, "calls")) {
            if let Content::Map(entries) = &mut call.content {
                translate_call(entries, family)?;
            }
        }
        for key in EVENT_LISTS {
            for line in items(child(turn, key)) {
                if let Some(event) = line.text().and_then(|line| translate_event(line, family)) {
                    line.content = Content::Scalar(event.into());
                }
            }
        }
    }
    Ok(())
}

fn translate_call(call: &mut IndexMap<String, Node>, family: Family) -> Result<(), Problem> {
    let is_foreign = |key: &str| {
        family.member(key).is_none() && Family::ALL.iter().any(|any| any.member(key).is_some())
    };
    if let Some((key, input)) = call.iter().find(|(key, _)| is_foreign(key)) {
        let message = format!(
            "`{key}` is not a member of the {} toolset; say which the case is for with `toolset`",
            family.as_str()
        );
        return Err(Problem::at(input.line, message));
    }
    for word in BY_NAME {
        let Some((index, _, value)) = call.shift_remove_full(word) else {
            continue;
        };
        let needs_name = || Problem::at(value.line, format!("`{word}` takes a name"));
        let name = value.text().ok_or_else(needs_name)?;
        let click = |name| ("left_click", json!({ "coordinate": { "point_of": name } }));
        let (member, input) = match (word, family) {
            ("click", Family::Browser) => ("left_click", json!({ "target": { "element": name } })),
            ("click", Family::Computer) => click(name),
            (_, Family::Browser) => ("navigate", json!({ "url": format!("{{{{site}}}}/{name}") })),
            // A desktop has nothing like `slow/400/`.
            (_, Family::Computer) => click(name.rsplit('/').next().unwrap_or(name)),
        };
        if call.contains_key(member) {
            let message = format!("one call names both `{word}` and `{member}`");
            return Err(Problem::at(value.line, message));
        }
        call.shift_insert(index, member.into(), Node::of(input, value.line));
    }
    Ok(())
}

fn translate_event(line: &str, family: Family) -> Option<String> {
    let (word, name) = line.split_once(' ')?;
    let kind = match (word, family) {
        ("did", Family::Browser) => "open",
        ("did", Family::Computer) => "click",
        ("began", Family::Browser) => "request",
        ("began", Family::Computer) => "down",
        _ => return None,
    };
    Some(format!("{kind} {name}"))
}

fn child<'a>(node: &'a mut Node, key: &str) -> Option<&'a mut Node> {
    match &mut node.content {
        Content::Map(entries) => entries.get_mut(key),
        _ => None,
    }
}

fn items(node: Option<&mut Node>) -> &mut [Node] {
    match node.map(|node| &mut node.content) {
        Some(Content::List(items)) => items,
        _ => &mut [],
    }
}
