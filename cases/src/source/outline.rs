//! What a case's file holds beyond the case: its lines, and its keys with no value.

use std::sync::Arc;

use serde_json::Value;

use super::tree::{Content, Node};

/// Keys of a turn that check nothing when they have no value.
const TURN_CHECKS: [&str; 4] = ["page_saw", "takes_at_least", "takes_at_most", "trouble"];

/// Empty for a built-in case, and for one that was made in memory.
#[derive(Debug, Clone, Default)]
pub struct Outline(Option<Arc<Node>>);

/// Two cases that say the same are equal, however they were laid out.
impl PartialEq for Outline {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Outline {
    pub(crate) fn of(tree: Node) -> Self {
        Self(Some(Arc::new(tree)))
    }

    pub(crate) fn line_at(&self, path: &[String]) -> Option<usize> {
        Some(self.0.as_ref()?.line_at(path))
    }

    pub(crate) fn empty_check(&self) -> Option<Vec<String>> {
        find_empty_check(self.0.as_ref()?, &mut Vec::new())
    }
}

fn is_check(path: &[String]) -> bool {
    match &path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["turns", _, key] => TURN_CHECKS.contains(key),
        ["turns", _, "calls", _, "result", _, ..] => true,
        _ => false,
    }
}

fn find_empty_check(node: &Node, path: &mut Vec<String>) -> Option<Vec<String>> {
    let mut search = |step: String, child: &Node| {
        path.push(step);
        let found = find_empty_check(child, path);
        path.pop();
        found
    };
    match &node.content {
        Content::List(items) => (0..items.len()).find_map(|at| search(at.to_string(), &items[at])),
        Content::Map(entries) => entries
            .iter()
            .find_map(|(key, child)| search(key.clone(), child)),
        Content::Scalar(Value::Null) => is_check(path).then(|| path.clone()),
        Content::Scalar(_) => None,
    }
}
