//! Recognises requests, responses, stream events and reports, in whatever a logger wrapped them.

use indexmap::IndexMap;
use serde_json::Value;
use serde_json::value::RawValue;
use toolset_test_mock::http::{HeaderMap, HeaderName, HeaderValue};

use super::log::{Log, Request};
use super::message::parse;
use super::scan::{scan, shows_conversation};

/// A HAR file's bodies are six levels down.
const DEEPEST: usize = 10;

pub(super) type Fields<'a> = IndexMap<String, &'a RawValue>;

/// What the wrappers around a value say about it.
#[derive(Clone, Default)]
struct Wrapping {
    depth: usize,
    is_cut: bool,
    headers: Option<HeaderMap>,
}

impl Log {
    /// Returns whether all of it could be decoded.
    pub fn take(&mut self, value: &RawValue, is_cut: bool) -> bool {
        let wrapping = Wrapping {
            is_cut,
            ..Wrapping::default()
        };
        self.unwrap(value, wrapping);
        !std::mem::take(&mut self.met_undecodable)
    }

    fn unwrap(&mut self, value: &RawValue, mut wrapping: Wrapping) {
        wrapping.depth += 1;
        let text = value.get();
        match text.as_bytes()[0] {
            _ if wrapping.depth > DEEPEST => self.met_undecodable |= shows_conversation(text),
            b'{' => match serde_json::from_str(text) {
                Ok(fields) => self.object(value, fields, wrapping),
                Err(_) => self.met_undecodable = true,
            },
            b'[' => self.list(serde_json::from_str(text).unwrap_or_default(), wrapping),
            b'"' if text.contains('{') => {
                self.inner_text(parse(value).as_str().unwrap_or_default(), &wrapping);
            }
            _ => {}
        }
    }

    fn inner_text(&mut self, text: &str, wrapping: &Wrapping) {
        let unread = scan(text, |value, is_cut| {
            let wrapping = Wrapping {
                is_cut,
                ..wrapping.clone()
            };
            self.unwrap(value, wrapping);
            true
        });
        self.met_undecodable |= !unread.lines.is_empty() && shows_conversation(text);
    }

    fn list(&mut self, items: Vec<&RawValue>, wrapping: Wrapping) {
        let is_message = |item: &&RawValue| {
            serde_json::from_str::<Fields>(item.get())
                .is_ok_and(|fields| fields.contains_key("role"))
        };
        if items.first().is_some_and(is_message) {
            return self.request(Request {
                messages: items,
                is_cut: wrapping.is_cut,
                ..Request::default()
            });
        }
        items
            .into_iter()
            .for_each(|item| self.unwrap(item, wrapping.clone()));
    }

    fn object(&mut self, whole: &RawValue, mut fields: Fields, mut wrapping: Wrapping) {
        let text_of = |key: &str| {
            fields
                .get(key)
                .and_then(|raw| serde_json::from_str::<String>(raw.get()).ok())
                .unwrap_or_default()
        };
        let has = |key: &str| fields.contains_key(key);
        if let Some(Ok(messages)) = fields
            .get("messages")
            .map(|raw| serde_json::from_str(raw.get()))
        {
            return self.request(Request {
                whole: Some(whole),
                fields,
                messages,
                headers: wrapping.headers,
                is_cut: wrapping.is_cut,
                follows_on: false,
            });
        }
        // Such as messages that a logger has replaced with a summary, or compressed.
        self.met_undecodable |=
            has("messages") && has("model") && !text_of("messages").contains('{');
        if has("role") && has("content") {
            return match text_of("role").as_str() {
                "assistant" => self.response(&parse(whole)),
                _ => self.request(Request {
                    messages: vec![whole],
                    follows_on: true,
                    ..Request::default()
                }),
            };
        }
        if (has("findings") && has("verdict")) || (has("steps") && has("variables")) {
            return self.report(&parse(whole));
        }
        if self.event(&text_of("type"), whole) {
            return;
        }
        if text_of("url").contains("count_tokens") || text_of("path").contains("count_tokens") {
            return;
        }
        if text_of("encoding") == "base64" {
            let bytes = base64_simd::STANDARD.decode_to_vec(text_of("text"));
            self.met_undecodable |= bytes.is_err();
            let bytes = bytes.unwrap_or_default();
            return self.inner_text(&String::from_utf8_lossy(&bytes), &wrapping);
        }
        let is_verbatim = has("method");
        if let Some(headers) = fields.shift_remove("headers") {
            self.saw_headers = true;
            wrapping.headers = Some(headers_that_matter(&parse(headers), is_verbatim));
        }
        // Loggers that sort their keys can put a response ahead of its request.
        fields.sort_by_key(|key, _| key.contains("response"));
        fields
            .values()
            .for_each(|field| self.unwrap(field, wrapping.clone()));
    }
}

/// From a mapping, or a HAR file's list. Logs often leave out the key, and may leave out the rest.
fn headers_that_matter(logged: &Value, is_verbatim: bool) -> HeaderMap {
    let listed = logged
        .as_array()
        .into_iter()
        .flatten()
        .map(|entry| (entry["name"].as_str().unwrap_or_default(), &entry["value"]));
    let mapped = logged
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, value)| (name.as_str(), value));
    let mut headers: HeaderMap = listed
        .chain(mapped)
        .filter_map(|(name, value)| {
            Some((
                name.parse::<HeaderName>().ok()?,
                value.as_str()?.parse().ok()?,
            ))
        })
        .collect();
    let is_whole =
        is_verbatim && headers.contains_key("user-agent") | headers.contains_key("content-length");
    headers.insert("x-api-key", HeaderValue::from_static("left-out"));
    if !is_whole {
        headers
            .entry("anthropic-version")
            .or_insert(HeaderValue::from_static("2023-06-01"));
    }
    headers
}
