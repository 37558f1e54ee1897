//! A YAML document that remembers the line of each value.

use std::fmt;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_saphyr::Spanned;

use super::error::Problem;

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub line: usize,
    pub content: Content,
}

#[derive(Debug, Clone)]
pub(crate) enum Content {
    Scalar(Value),
    List(Vec<Node>),
    /// Each value has the line of its key.
    Map(IndexMap<String, Node>),
}

impl Node {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        serde_saphyr::from_str_with_options(text, toolset_test_contract::yaml_options())
            .map(Self::from_spanned)
            .map_err(|error| {
                let line = error
                    .location()
                    .map_or(1, |location| location.line() as usize);
                Problem::at(
                    line,
                    error.render_with_formatter(&serde_saphyr::UserMessageFormatter),
                )
            })
    }

    fn from_spanned(spanned: Spanned<Content>) -> Self {
        Self {
            line: spanned.referenced.line() as usize,
            content: spanned.value,
        }
    }

    /// A value that stands for what was written on this line.
    pub fn of(value: Value, line: usize) -> Self {
        let of = |value| Self::of(value, line);
        let content = match value {
            Value::Array(items) => Content::List(items.into_iter().map(of).collect()),
            Value::Object(fields) => Content::Map(
                fields
                    .into_iter()
                    .map(|(key, value)| (key, of(value)))
                    .collect(),
            ),
            scalar => Content::Scalar(scalar),
        };
        Self { line, content }
    }

    pub fn to_value(&self) -> Value {
        match &self.content {
            Content::Scalar(value) => value.clone(),
            Content::List(items) => items.iter().map(Self::to_value).collect(),
            Content::Map(entries) => entries
                .iter()
                .map(|(key, node)| (key.clone(), node.to_value()))
                .collect(),
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar(value) => value.as_str(),
            _ => None,
        }
    }

    pub fn line_at(&self, path: &[String]) -> usize {
        self.at(path).line
    }

    /// The deepest value that exists along `path`, a list of keys and indices.
    pub fn at(&self, path: &[String]) -> &Self {
        let child = path
            .split_first()
            .and_then(|(step, rest)| match &self.content {
                Content::Scalar(_) => None,
                Content::List(items) => Some((items.get(step.parse::<usize>().ok()?)?, rest)),
                Content::Map(entries) => Some((entries.get(step)?, rest)),
            });
        child.map_or(self, |(child, rest)| child.at(rest))
    }

    /// Every string in the tree, with its line.
    pub fn strings(&self) -> Vec<(usize, &str)> {
        match &self.content {
            Content::Scalar(Value::String(text)) => vec![(self.line, text)],
            Content::Scalar(_) => Vec::new(),
            Content::List(items) => items.iter().flat_map(Self::strings).collect(),
            Content::Map(entries) => entries.values().flat_map(Self::strings).collect(),
        }
    }
}

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ContentVisitor)
    }
}

struct ContentVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Content, E> {
            Ok(Content::Scalar(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for ContentVisitor {
    type Value = Content;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a YAML value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Content, E> {
        Ok(Content::Scalar(Value::Null))
    }

    fn visit_none<E>(self) -> Result<Content, E> {
        Ok(Content::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Content, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element()? {
            items.push(Node::from_spanned(item));
        }
        Ok(Content::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Content, A::Error> {
        let mut entries = IndexMap::new();
        while let Some((key, content)) = access.next_entry::<Spanned<String>, Content>()? {
            let line = key.referenced.line() as usize;
            entries.insert(key.value, Node { line, content });
        }
        Ok(Content::Map(entries))
    }
}
