//! Rewrites what Python's `print` and Node's `console.log` make of a value as JSON.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

const STRING: &str = r#"'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\\n]|\\.)+`"#;
static PIECE: LazyLock<Regex> = LazyLock::new(|| Regex::new(STRING).unwrap());
/// Both printers break a long string into pieces, and Node puts a `+` between them.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let name = "[A-Za-z_][A-Za-z0-9_]*";
    Regex::new(&format!(
        r"(?<string>(?:{STRING})(?:\s*\+?\s*(?:{STRING}))*)|(?<key>{name}) ?[:=]|(?<class>{name}\()|[0-9][0-9.eE+-]*|(?<word>{name}(?:'[a-z]+)?|<{name}[^<>\n]*>)|[()]"
    ))
    .unwrap()
});
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\(?:x([0-9A-Fa-f]{2})|u([0-9A-Fa-f]{4})|U([0-9A-Fa-f]{8})|(.))").unwrap()
});

/// Text around the values comes out as noise, which the search for JSON passes over.
pub(super) fn as_json(text: &str) -> String {
    let mut closers = Vec::new();
    let rewritten = TOKEN.replace_all(text, |token: &Captures| match &token[0] {
        pieces if token.name("string").is_some() => {
            // The line breaks are kept, so that lines keep their numbers.
            let breaks = "\n".repeat(pieces.matches('\n').count());
            let pieces = PIECE.find_iter(pieces);
            let text: String = pieces.map(|piece| unquote(piece.as_str())).collect();
            Value::from(text).to_string() + &breaks
        }
        _ if token.name("key").is_some() => format!("\"{}\":", &token["key"]),
        // An SDK's object, such as `ToolUseBlock(id='a')`.
        _ if token.name("class").is_some() => {
            closers.push("}");
            "{".into()
        }
        "(" => {
            closers.push("");
            String::new()
        }
        ")" => closers.pop().unwrap_or_default().into(),
        word @ ("True" | "true" | "False" | "false") => word.to_lowercase(),
        _ if token.name("word").is_some() => "null".into(),
        number => number.into(),
    });
    rewritten.into_owned()
}

fn unquote(literal: &str) -> String {
    let unescaped = ESCAPE.replace_all(&literal[1..literal.len() - 1], |escape: &Captures| {
        let digits = (1..=3).find_map(|group| escape.get(group));
        let code = digits.and_then(|digits| u32::from_str_radix(digits.as_str(), 16).ok());
        match (code, &escape[0][1..]) {
            (Some(code), _) => char::from_u32(code).unwrap_or('\u{fffd}').into(),
            (None, "n") => "\n".into(),
            (None, "r") => "\r".into(),
            (None, "t") => "\t".into(),
            (None, other) => other.to_owned(),
        }
    });
    unescaped.into_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    #[rstest]
    #[case::python(r#"[{'text': "It's\n\xe9", 'ok': True, 'no': None, 'x': -1.5e3}]"#)]
    #[case::sdk_object(
        r#"[TextBlock(text='It\'s\né', ok=True, no=<function f at 0x7f>, x=-1.5e3)]"#
    )]
    #[case::pprint("[{'text': (\"It's\\n\"\n  'é'), 'ok': True, 'no': None,\n 'x': -1.5e3}]")]
    #[case::node("[ { text: \"It's\\n\" +\n 'é', ok: true, no: undefined, x: -1.5e3 } ]")]
    fn a_printed_value_is_read(#[case] printed: &str) {
        let text = as_json(&format!("Here's the log {printed}"));
        let read: Value = serde_json::from_str(&text[text.find('[').unwrap()..]).unwrap();
        assert_eq!(
            read,
            json!([{"text": "It's\né", "ok": true, "no": null, "x": -1.5e3}])
        );
    }
}
