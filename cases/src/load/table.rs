//! Turns a file with an `each` table into one case for each row.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::Value;
use toolset_test_pages::template;

use crate::source::error::Problem;
use crate::source::tree::{Content, Node};

const MAX_ROWS: usize = 5_000;
/// Bounds what the rows of one file expand to, in bytes of text plus values.
const MAX_EXPANSION: usize = 64 << 20;
/// About what a value and its punctuation take when written out.
const BYTES_A_VALUE: usize = 16;
/// In a row, these keys replace the case's own. Any other key is a variable.
const OVERRIDES: [&str; 10] = [
    "import_symptom",
    "title",
    "rules",
    "cites",
    "fix",
    "stream",
    "enable",
    "alone",
    "page",
    "display",
];

type Entries = IndexMap<String, Node>;

/// Each case of the file, with its row's name.
pub(super) fn expand(root: Node) -> Result<Vec<(Option<String>, Node)>, Problem> {
    let line = root.line;
    let mut case = entries_of(root, "a case file")?;
    let defaults = match case.shift_remove("with") {
        Some(node) => entries_of(node, "`with`")?,
        None => Entries::new(),
    };
    let mut budget = MAX_EXPANSION;
    let Some(table) = case.shift_remove("each") else {
        let only = apply(line, case, &defaults, Entries::new(), &mut budget)?;
        return Ok(vec![(None, only)]);
    };
    let table_line = table.line;
    let rows = entries_of(table, "`each`")?;
    if rows.is_empty() || rows.len() > MAX_ROWS {
        return Err(Problem::at(
            table_line,
            format!("`each` needs 1 to {MAX_ROWS} rows"),
        ));
    }
    let cases = rows.into_iter().map(|(name, row)| {
        let row = entries_of(row, "a row")?;
        let filled = apply(line, case.clone(), &defaults, row, &mut budget)?;
        Ok((Some(name), filled))
    });
    cases.collect()
}

pub(super) fn entries_of(node: Node, what: &str) -> Result<Entries, Problem> {
    match node.content {
        Content::Map(entries) => Ok(entries),
        _ => Err(Problem::at(
            node.line,
            format!("{what} must be a mapping of keys to values"),
        )),
    }
}

fn apply(
    line: usize,
    mut case: Entries,
    defaults: &Entries,
    row: Entries,
    budget: &mut usize,
) -> Result<Node, Problem> {
    let (overrides, own): (Entries, Entries) = row
        .into_iter()
        .partition(|(key, _)| OVERRIDES.contains(&key.as_str()));
    case.extend(overrides);
    let mut filler = Filler {
        own: &own,
        defaults,
        used: HashSet::new(),
        budget,
    };
    let case = filler.fill(Node {
        line,
        content: Content::Map(case),
    })?;
    match own.iter().find(|(name, _)| !filler.used.contains(*name)) {
        Some((name, node)) => Err(Problem::at(
            node.line,
            format!("the case never uses {{{{{name}}}}}"),
        )),
        None => Ok(case),
    }
}

struct Filler<'a> {
    own: &'a Entries,
    defaults: &'a Entries,
    used: HashSet<String>,
    budget: &'a mut usize,
}

impl<'a> Filler<'a> {
    fn variable(&mut self, name: &str) -> Option<&'a Node> {
        let node = self.own.get(name).or_else(|| self.defaults.get(name))?;
        self.used.insert(name.to_owned());
        Some(node)
    }

    fn spend(&mut self, line: usize, cost: usize) -> Result<(), Problem> {
        let too_large = || {
            Problem::at(
                line,
                format!("the table expands to more than {MAX_EXPANSION} bytes"),
            )
        };
        *self.budget = self.budget.checked_sub(cost).ok_or_else(too_large)?;
        Ok(())
    }

    /// The variable, of any type, that a string consisting of one placeholder stands for.
    fn whole(&mut self, node: &Node) -> Result<Option<Node>, Problem> {
        let name = node
            .text()
            .and_then(|text| text.strip_prefix("{{")?.strip_suffix("}}"));
        let Some(value) = name.and_then(|name| self.variable(name)) else {
            return Ok(None);
        };
        self.spend(node.line, value.to_value().to_string().len())?;
        Ok(Some(value.clone()))
    }

    fn fill(&mut self, Node { line, content }: Node) -> Result<Node, Problem> {
        self.spend(line, BYTES_A_VALUE)?;
        let content = match content {
            Content::Scalar(Value::String(text)) => {
                Content::Scalar(self.fill_text(line, &text)?.into())
            }
            Content::Scalar(value) => Content::Scalar(value),
            Content::List(items) => {
                let mut filled = Vec::new();
                for item in items {
                    match self.whole(&item)? {
                        Some(Node {
                            content: Content::List(spliced),
                            ..
                        }) => filled.extend(spliced),
                        Some(value) => filled.push(value),
                        None => filled.push(self.fill(item)?),
                    }
                }
                Content::List(filled)
            }
            Content::Map(entries) => {
                let mut filled = Entries::new();
                for (key, node) in entries {
                    let key = self.fill_text(node.line, &key)?;
                    match self.whole(&node)? {
                        Some(Node {
                            content: Content::Scalar(Value::Null),
                            ..
                        }) => None,
                        Some(value) => filled.insert(key, value),
                        None => filled.insert(key, self.fill(node)?),
                    };
                }
                Content::Map(filled)
            }
        };
        Ok(Node { line, content })
    }

    /// Placeholders that are not the table's stay, for the player to fill.
    fn fill_text(&mut self, line: usize, text: &str) -> Result<String, Problem> {
        self.spend(line, text.len())?;
        let mut outcome = Ok(());
        let filled = template::fill(text, |name| {
            let value = match self.variable(name).map(Node::to_value) {
                Some(Value::String(text)) => text,
                Some(value) => value.to_string(),
                None => format!("{{{{{name}}}}}"),
            };
            outcome = self.spend(line, value.len());
            outcome.is_ok().then_some(value)
        });
        outcome.map(|()| filled.unwrap_or_default())
    }
}
