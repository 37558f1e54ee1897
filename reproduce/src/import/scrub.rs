//! The only ways in which a log's text reaches a case: as its shape, as key names, or as the plain
//! words of a control's label. Nothing relies on recognising a secret for what it is.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;
use toolset_test_contract::Member;

use super::recording::{Recording, names_any, text_input};
use crate::building::RETURN_PAGE_TEXT;

const LONGEST_TEXT: usize = 1_000;
const LONGEST_WORD: usize = 13;
const MOST_WORDS: usize = 4;
const KEY_NAMES: [&str; 23] = [
    "Enter",
    "Return",
    "Tab",
    "Escape",
    "Backspace",
    "BackSpace",
    "Delete",
    "Home",
    "End",
    "PageUp",
    "PageDown",
    "Page_Up",
    "Page_Down",
    "ArrowUp",
    "ArrowDown",
    "ArrowLeft",
    "ArrowRight",
    "Up",
    "Down",
    "Left",
    "Right",
    "space",
    "Space",
];
const MODIFIERS: [(&str, &str); 8] = [
    ("ctrl", "ctrl"),
    ("control", "ctrl"),
    ("alt", "alt"),
    ("option", "alt"),
    ("shift", "shift"),
    ("meta", "meta"),
    ("cmd", "meta"),
    ("super", "meta"),
];
/// A key that does nothing, for one that is unknown or could act outside the page.
const IDLE_KEY: &str = "F2";

const CREDENTIAL: &str =
    "pass(?:word|phrase|code|wd)?|token|secret|key|pin|code|cookie|session|bearer";
static AFTER_A_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r#"(?i-u:(?:{CREDENTIAL})\\?["']?(?: *[:=] *| is )|bearer |[?&][a-z_-]+=|://[a-z0-9._%-]*:)\\?["']?([^ \n"'&@\\]+)"#)).unwrap()
});
static LABEL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("^(?i:{CREDENTIAL})$")).unwrap());

/// Text of the same length and the same kinds of character.
pub(super) fn shape(text: &str) -> String {
    if KEY_NAMES.contains(&text) {
        return text.to_owned();
    }
    let alike = |character: char| match character {
        'a'..='z' => 'x',
        'A'..='Z' => 'X',
        '0'..='9' => '1',
        ' ' | '\n' | '\t' | '@' | '.' | ',' | '-' | '_' | '/' | ':' | '+' => character,
        _ if character.is_whitespace() || character.is_control() => ' ',
        _ if character.is_ascii() => '!',
        '\u{10000}'.. => '😀',
        '\u{2e80}'.. => '字',
        _ if character.is_uppercase() => 'É',
        _ if character.is_alphabetic() => 'é',
        _ => '§',
    };
    text.chars().take(LONGEST_TEXT).map(alike).collect()
}

/// A value for a field, of the same type.
pub(super) fn shape_value(value: &Value) -> Value {
    match value {
        Value::String(text) => shape(text).into(),
        Value::Number(number) if number.as_f64() == Some(0.0) => 0.into(),
        Value::Number(number) => shape(&number.to_string())
            .chars()
            .take(9)
            .collect::<String>()
            .parse()
            .unwrap_or(1.into()),
        Value::Bool(_) | Value::Null => value.clone(),
        _ => Value::Array(Vec::new()),
    }
}

pub(super) fn modifiers(chord: &str) -> String {
    let known = |name: &str| {
        MODIFIERS
            .iter()
            .find(|(spelling, _)| name.trim().eq_ignore_ascii_case(spelling))
    };
    let mut names: Vec<_> = chord
        .split('+')
        .filter_map(known)
        .map(|(_, name)| *name)
        .take(4)
        .collect();
    names.dedup();
    names.join("+")
}

/// Named keys and editing chords stay. Single characters could spell a password.
pub(super) fn keys(sequence: &str) -> String {
    let chord = |chord: &str| {
        let (held, key) = chord.rsplit_once('+').unwrap_or(("", chord));
        let named = KEY_NAMES
            .iter()
            .find(|name| **name == key)
            .or(KEY_NAMES.iter().find(|name| name.eq_ignore_ascii_case(key)));
        match (modifiers(held).as_str(), named) {
            ("", Some(name)) => (*name).to_owned(),
            ("shift", Some(name)) => format!("shift+{name}"),
            ("" | "shift", None) if key.len() == 1 => "x".into(),
            (held @ ("ctrl" | "meta"), None) if ["a", "z"].contains(&key) => {
                format!("{held}+{key}")
            }
            ("", None) => IDLE_KEY.into(),
            (held, _) => format!("{held}+{IDLE_KEY}"),
        }
    };
    let chords: Vec<_> = sequence.split_whitespace().take(100).map(chord).collect();
    if chords.is_empty() {
        IDLE_KEY.into()
    } else {
        chords.join(" ")
    }
}

/// The words that the log shows to be private, wherever else they turn up.
#[derive(Default)]
pub(super) struct PrivateWords(HashSet<String>);

impl PrivateWords {
    pub fn of(recording: &Recording) -> Self {
        let mut private = Self::default();
        let mut texts: Vec<&str> = recording.private_text.iter().map(String::as_str).collect();
        for turn in &recording.turns {
            texts.extend(turn.beside_results.iter().map(String::as_str));
        }
        for call in recording.calls() {
            let input = |key| text_input(call, key);
            if names_any(call, &[Member::TYPE, Member::FORM_INPUT]) {
                private.add(input("text").or(input("value")).unwrap_or_default());
            } else if names_any(call, &RETURN_PAGE_TEXT)
                && !names_any(call, &[Member::READ_PAGE, Member::FIND])
            {
                let results = call.result.iter().flat_map(|result| &result.texts);
                texts.extend(results.map(String::as_str));
            } else {
                texts.extend(input("url"));
            }
        }
        for text in texts {
            for found in AFTER_A_LABEL.captures_iter(text) {
                private.add(&found[1]);
            }
        }
        private
    }

    fn add(&mut self, text: &str) {
        let words = text
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| word.chars().nth(2).is_some() && word.len() <= 4 * LONGEST_WORD);
        self.0.extend(words.map(str::to_lowercase));
    }

    /// A label's opening words, up to the first that is not a plain one. Only the first letter is a
    /// capital, so that no name is found inside another.
    pub fn name(&self, label: &str) -> Option<String> {
        let mut words = Vec::new();
        for word in label.split_whitespace().take(MOST_WORDS) {
            let word = word.trim_end_matches([':', ',', '.', '!', '?']);
            if !is_plain(word) || self.0.contains(&word.to_lowercase()) {
                break;
            }
            words.push(word.to_lowercase());
            if LABEL.is_match(word) {
                break;
            }
        }
        let name = words.join(" ");
        let mut characters = name.chars();
        let capital = characters.next()?.to_uppercase();
        Some(capital.chain(characters).collect())
    }
}

fn is_plain(word: &str) -> bool {
    let length = word.chars().count();
    let is_cased_as_a_word = length <= 4 || !word.chars().skip(1).any(char::is_uppercase);
    let can_be_spoken = !word.is_ascii()
        || !word
            .to_ascii_lowercase()
            .split(['a', 'e', 'i', 'o', 'u', 'y'])
            .any(|run| run.len() > 4);
    (1..=LONGEST_WORD).contains(&length)
        && word.chars().all(char::is_alphabetic)
        && is_cased_as_a_word
        && can_be_spoken
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn text_keeps_only_its_shape() {
        assert_eq!(shape("Ann-9@b.cö {{x}} 日🎉"), "Xxx-1@x.xé !!x!! 字😀");
        assert_eq!(
            keys("h u ctrl+a Return alt+Left hunter2"),
            "x x ctrl+a Return alt+F2 F2"
        );
    }

    #[rstest]
    #[case("Pay Now!", Some("Pay now"))]
    #[case("Sign out ann@shop.test", Some("Sign out"))]
    #[case("Copy token swordfish", Some("Copy token"))]
    #[case("Welcome Tangerine", Some("Welcome"))]
    #[case("Use aBcDeFg", Some("Use"))]
    #[case("<script>", None)]
    fn a_name_keeps_only_plain_words(#[case] label: &str, #[case] name: Option<&str>) {
        let mut private = PrivateWords::default();
        private.add("tangerine42");
        assert_eq!(private.name(label).as_deref(), name);
    }
}
