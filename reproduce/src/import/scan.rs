//! Finds the JSON values in a text that may hold other things too, or may stop short.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::value::RawValue;

/// What loggers and quotations put before each line, which would break a value that spans several.
static LINE_PREFIX: LazyLock<Regex> = LazyLock::new(|| {
    let part = r#">|\[[^\]\[\n"{]*[A-Z:][^\]\[\n"{]*\]|[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9:.,Z+-]+|[0-9]{2}:[0-9]{2}:[0-9.,]+|[A-Za-z][A-Za-z0-9_.-]* +\||(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR)[A-Za-z0-9_.:-]*"#;
    Regex::new(&format!("^(?:(?:{part})[ :|-]*)+")).unwrap()
});
/// An object with one of these is a whole message, result or exchange, so a cut may follow it.
const WHOLE_PARTS: [&[u8]; 3] = [b"\"role\"", b"\"request\"", b"\"findings\""];
/// A broken value with one of these was worth reading.
const RECORD_KEYS: [&str; 5] = ["\"messages", "\"role", "\"request", "\"type", "\"model"];
static CONVERSATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?:tool_use_id|toolset_name)\\*["']? ?[:=]|["'](?:messages|role)\\*["'] ?:"#)
        .unwrap()
});

/// The lines of a text that were not read whole, counted from 1.
#[derive(Default)]
pub(super) struct Unread {
    pub lines: Vec<usize>,
    /// The last of them is where the text is cut off.
    pub is_cut_off: bool,
    /// The offset that the count of line breaks has reached, and that count.
    counted: (usize, usize),
}

impl Unread {
    fn add(&mut self, text: &str, offset: usize) {
        let (from, breaks) = self.counted;
        let offset = offset.max(from);
        self.counted = (offset, breaks + text[from..offset].matches('\n').count());
        if self.lines.last() != Some(&(self.counted.1 + 1)) {
            self.lines.push(self.counted.1 + 1);
        }
    }

    /// Adds the lines of this stretch between values that could be part of a conversation.
    fn add_between(&mut self, text: &str, stretch: Range<usize>, is_json: bool) {
        let mut offset = stretch.start;
        for line in text[stretch].split_inclusive('\n') {
            let is_stray = is_json && line.contains(char::is_alphanumeric);
            if is_stray || line.contains('\0') || shows_conversation(line) {
                self.add(text, offset);
            }
            offset += line.len();
        }
    }
}

pub(super) fn shows_conversation(text: &str) -> bool {
    CONVERSATION.is_match(text)
}

/// `take` is given each value, and whether that is only the readable start of one, closed by us.
/// It returns whether it could decode the value. The search goes on from where a broken value
/// stopped, so it takes time linear in the text.
pub(super) fn scan(text: &str, mut take: impl FnMut(&RawValue, bool) -> bool) -> Unread {
    let is_json = text.trim_start().starts_with("{\"");
    let text = &*without_prefixes(text);
    let (mut at, mut unread) = (0, Unread::default());
    let (mut read_until, mut read_twice_until) = (0, 0);
    while let Some(start) = text[at..].find(['{', '[']).map(|offset| at + offset) {
        let rest = &text[start..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let lost_at = match values.next() {
            Some(Ok(value)) => {
                at = start + values.byte_offset();
                (!take(value, false)).then_some(start)
            }
            Some(Err(error)) => {
                let mut good = &rest[..readable_length(rest, &error)];
                // A line that stops after a bracket or a colon swallows the record on the next one.
                if start >= read_twice_until
                    && let Some(next_record) = good.find("\n{")
                {
                    read_twice_until = start + good.len();
                    let first_line = &good[..next_record];
                    if !first_line.contains('\n') {
                        good = first_line;
                    }
                }
                at = start + good.len();
                if let Some(value) = closed(good).and_then(|text| RawValue::from_string(text).ok())
                {
                    take(&value, true);
                }
                if !RECORD_KEYS.iter().any(|key| good.contains(key)) {
                    continue;
                }
                unread.is_cut_off = text[at..].trim().is_empty();
                Some(start + good.trim_end().len())
            }
            None => break,
        };
        unread.add_between(text, read_until..start, is_json);
        if let Some(offset) = lost_at {
            unread.add(text, offset);
        }
        read_until = at;
    }
    unread.add_between(text, read_until..text.len(), is_json);
    unread
}

pub(super) fn without_prefixes(text: &str) -> Cow<'_, str> {
    let prefix = |line: &str| match line.trim_start().starts_with(['{', '"', '}']) {
        true => 0,
        false => LINE_PREFIX.find(line).map_or(0, |found| found.end()),
    };
    let lines = || text.split_inclusive('\n');
    match lines().any(|line| prefix(line) > 0) {
        true => lines()
            .map(|line| &line[prefix(line)..])
            .collect::<String>()
            .into(),
        false => text.into(),
    }
}

/// How much of `text` came before the error: at least its opening bracket.
fn readable_length(text: &str, error: &serde_json::Error) -> usize {
    if error.is_eof() {
        return text.len();
    }
    let lines = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let line_start: usize = lines.map(str::len).sum();
    text.floor_char_boundary(line_start + error.column().saturating_sub(1))
        .max(1)
}

/// The start of a value, up to its last whole message, with its brackets closed.
fn closed(start: &str) -> Option<String> {
    struct Open {
        closer: char,
        holds_a_whole: bool,
    }
    let bytes = start.as_bytes();
    let (mut open, mut cut) = (Vec::<Open>::new(), None);
    let (mut in_string, mut escaped) = (false, false);
    for (at, byte) in bytes.iter().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => {
                in_string = !in_string;
                open.last_mut()?.holds_a_whole |=
                    in_string && WHOLE_PARTS.iter().any(|key| bytes[at..].starts_with(key));
            }
            _ if in_string => {}
            b'{' | b'[' => open.push(Open {
                closer: if *byte == b'{' { '}' } else { ']' },
                holds_a_whole: false,
            }),
            b'}' | b']' if open.pop()?.holds_a_whole => {
                open.last_mut()?.holds_a_whole = true;
                cut = Some((at + 1, open.len()));
            }
            _ => {}
        }
    }
    let (end, depth) = cut?;
    let closers = open.get(..depth)?.iter().rev().map(|open| open.closer);
    Some(start[..end].chars().chain(closers).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> (Vec<String>, Vec<usize>) {
        let mut values = Vec::new();
        let unread = scan(text, |value, _| {
            values.push(value.get().to_owned());
            true
        });
        (values, unread.lines)
    }

    #[test]
    fn values_are_found_among_other_text() {
        let (values, stops) = found(
            "[INFO] sent {oops} {\"a\": 1}\r\nnoise [\n12:00:01 app | {\n12:00:01 app | \"b\": 2}",
        );
        assert_eq!(
            values.last().unwrap().replace(char::is_whitespace, ""),
            "{\"b\":2}"
        );
        assert_eq!((values[0].as_str(), stops), ("{\"a\": 1}", vec![]));
    }

    #[test]
    fn a_cut_value_keeps_its_whole_messages_and_the_next_line_is_read() {
        let (values, stops) =
            found("x\n{\"messages\": [{\"role\": \"user\"}, {\"role\": \"é\n{\"next\": 1}");
        assert_eq!(
            values,
            ["{\"messages\": [{\"role\": \"user\"}]}", "{\"next\": 1}"]
        );
        assert_eq!(stops, [2]);
    }

    #[test]
    fn unclosed_brackets_are_read_once() {
        assert_eq!(found(&"[".repeat(1_000_000)), (vec![], vec![]));
        assert_eq!(found(&"{".repeat(200_000)), (vec![], vec![]));
    }
}
