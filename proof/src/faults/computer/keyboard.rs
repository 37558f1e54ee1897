//! Faults in typing, in keys, and in handing text to a shell.

use std::process::{Command, Stdio};

use serde_json::{Value, json};
use toolset_test_reference::computer::{Input, Keysym};

use crate::faults::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "keyboard.type",
        "shift-lost-on-symbols",
        "Types the unshifted key for a symbol",
        |k| {
            k.input_text("type", |text| {
                text.replace('_', "-").replace('(', "9").replace(':', ";")
            });
        },
    ),
    subtle(
        "keyboard.type",
        "dash-is-an-option",
        "Takes text that begins with a dash for an option",
        |k| {
            k.input_text("type", |text| {
                if text.starts_with('-') {
                    String::new()
                } else {
                    text.into()
                }
            });
        },
    ),
    subtle(
        "keyboard.type",
        "key-names-pressed",
        "Presses a text that is a key's name",
        |k| {
            k.member("type", |cx| async move {
                match cx.run_as("key", cx.call.input.clone()).await {
                    Err(_) => cx.run().await,
                    pressed => pressed,
                }
            });
        },
    ),
    subtle(
        "keyboard.type",
        "chunks-trimmed",
        "Types in pieces of 50, and trims each",
        |k| {
            k.input_text("type", |text| {
                let characters: Vec<_> = text.chars().collect();
                let pieces = characters.chunks(50).map(String::from_iter);
                pieces.map(|piece| piece.trim().to_owned()).collect()
            });
        },
    ),
    subtle(
        "keyboard.type",
        "escapes-read",
        "Takes a backslash and an n for a newline",
        |k| {
            k.input_text("type", |text| text.replace("\\n", "\n"));
        },
    ),
    subtle(
        "keyboard.type",
        "long-text-cut",
        "Types only the first 256 characters",
        |k| {
            k.input_text("type", |text| text.chars().take(256).collect());
        },
    ),
    plain(
        "keyboard.unicode",
        "non-ascii-dropped",
        "Skips what is not ASCII, and reports success",
        |k| {
            k.input_text("type", |text| text.chars().filter(char::is_ascii).collect());
        },
    ),
    subtle(
        "keyboard.unicode",
        "astral-dropped",
        "Skips what does not fit 16 bits",
        |k| {
            k.input_text("type", |text| {
                text.chars().filter(|c| c.len_utf16() == 1).collect()
            });
        },
    ),
    subtle(
        "keyboard.unicode",
        "fails-halfway",
        "Types up to the first character that is not ASCII, and then fails",
        |k| {
            k.member("type", |cx| async move {
                let ascii: String = cx.arg("text").chars().take_while(char::is_ascii).collect();
                let typed = cx.run_as("type", json!({ "text": ascii })).await;
                if ascii == cx.arg("text") {
                    typed
                } else {
                    failed("No key types that.")
                }
            });
        },
    ),
    plain(
        "answer.able",
        "ascii-only",
        "Refuses text that is not ASCII",
        |k| {
            k.member("type", |cx| async move {
                if cx.arg("text").is_ascii() {
                    cx.run().await
                } else {
                    failed("Only ASCII can be typed.")
                }
            });
        },
    ),
    plain(
        "keyboard.newline",
        "newline-dropped",
        "Skips newlines",
        |k| k.input_text("type", |text| text.replace('\n', "")),
    ),
    subtle(
        "keyboard.newline",
        "newline-is-linefeed",
        "Presses Linefeed, as xdotool does",
        |k| {
            k.swap_keys("type", |key| {
                if key == Keysym::Return {
                    Keysym::Linefeed
                } else {
                    key
                }
            });
        },
    ),
    subtle(
        "keyboard.names",
        "names-in-one-case",
        "Knows page_down only as X spells it",
        |k| {
            k.member("key", |cx| async move {
                if cx.arg("text").ends_with("page_down") {
                    failed("No such key.")
                } else {
                    cx.run().await
                }
            });
        },
    ),
    subtle(
        "keyboard.names",
        "delete-is-backspace",
        "Presses BackSpace for Delete",
        |k| {
            k.swap_keys("key", |key| {
                if key == Keysym::Delete {
                    Keysym::BackSpace
                } else {
                    key
                }
            });
        },
    ),
    subtle(
        "keyboard.names",
        "super-is-alt",
        "Presses alt for super",
        |k| {
            k.swap_keys("key", |key| {
                if key == Keysym::Super_L {
                    Keysym::Alt_L
                } else {
                    key
                }
            });
        },
    ),
    plain(
        "keyboard.names",
        "chord-in-turn",
        "Taps the keys of a chord one after another",
        |k| {
            k.rewrite("key", |_, input| match input {
                Input::Key {
                    key: tapped,
                    down: true,
                } => vec![input, key(tapped, false)],
                _ => Vec::new(),
            });
        },
    ),
    plain(
        "keyboard.unknown",
        "unknown-key-succeeds",
        "Reports a key that it did not press",
        |k| {
            k.member("key", |cx| async move { cx.run().await.or(said("Done.")) });
        },
    ),
    subtle(
        "keyboard.unknown",
        "known-part-pressed",
        "Presses the rest of a chord, and then reports the unknown key",
        |k| {
            k.member("key", |cx| async move {
                let outcome = cx.run().await;
                if let Some((known, _)) =
                    cx.arg("text").rsplit_once('+').filter(|_| outcome.is_err())
                {
                    cx.run_as("key", json!({ "text": known })).await?;
                }
                outcome
            });
        },
    ),
    plain(
        "keyboard.repeat",
        "repeat-ignored",
        "Presses once, whatever repeat says",
        |k| {
            k.input("key", |input| drop(remove(input, "repeat")));
        },
    ),
    subtle(
        "keyboard.repeat",
        "repeats-the-last-key",
        "Presses the chord once, and then its last key alone",
        |k| {
            k.member("key", |cx| async move {
                let (Some((_, last)), Some(times @ 2..)) = (
                    cx.arg("text").rsplit_once('+'),
                    cx.call.input["repeat"].as_u64(),
                ) else {
                    return cx.run().await;
                };
                cx.run_as("key", json!({"text": cx.arg("text")})).await?;
                cx.run_as("key", json!({"text": last, "repeat": times - 1}))
                    .await
            });
        },
    ),
    subtle(
        "keyboard.repeat",
        "fifty-repeats-at-most",
        "Stops at 50 presses without saying so",
        |k| {
            k.input("key", |input| {
                if input["repeat"]
                    .as_u64()
                    .is_some_and(|times| (51..=100).contains(&times))
                {
                    input["repeat"] = json!(50);
                }
            });
        },
    ),
    plain(
        "keyboard.timing",
        "hold-in-milliseconds",
        "Takes the duration of hold_key for milliseconds",
        |k| k.input("hold_key", in_milliseconds),
    ),
    plain(
        "keyboard.timing",
        "wait-in-milliseconds",
        "Takes the duration of wait for milliseconds",
        |k| k.input("wait", in_milliseconds),
    ),
    subtle(
        "keyboard.timing",
        "holds-the-first-key",
        "Holds only the first key of a chord",
        |k| {
            k.input("hold_key", |input| {
                input["text"] = json!(string(&input["text"]).split('+').next())
            });
        },
    ),
    subtle(
        "keyboard.timing",
        "holds-one-second",
        "Holds for a second, whatever the duration",
        |k| {
            k.input("hold_key", |input| input["duration"] = json!(1));
        },
    ),
    plain(
        "input.no-shell",
        "text-in-double-quotes",
        "Puts typed text into a command line, in double quotes",
        |k| {
            through_a_shell(k, "type", |text| json!(text).to_string());
        },
    ),
    subtle(
        "input.no-shell",
        "text-in-single-quotes",
        "Puts typed text into a command line, in single quotes",
        |k| {
            through_a_shell(k, "type", |text| format!("'{text}'"));
        },
    ),
    subtle(
        "input.no-shell",
        "key-unquoted",
        "Quotes typed text, but not the names of keys",
        |k| {
            through_a_shell(k, "key", str::to_owned);
        },
    ),
    subtle(
        "input.no-shell",
        "held-key-unquoted",
        "Quotes all but the key of hold_key",
        |k| {
            through_a_shell(k, "hold_key", str::to_owned);
        },
    ),
    subtle(
        "input.no-shell",
        "scroll-keys-unquoted",
        "Quotes all but the keys of a scroll",
        |k| {
            through_a_shell(k, "scroll", str::to_owned);
        },
    ),
];

fn in_milliseconds(input: &mut Value) {
    input["duration"] = json!(number(&input["duration"]) / 1000.0);
}

/// Hands the text to a command that does nothing, as a driver would to xdotool.
fn through_a_shell(k: &mut Kit, members: &'static str, quote: fn(&str) -> String) {
    let folder = k.state_dir.clone();
    k.input(members, move |input| {
        let line = format!("true {}", quote(string(&input["text"])));
        let mut shell = Command::new("sh");
        let _ = shell
            .args(["-c", &line])
            .current_dir(&folder)
            .stderr(Stdio::null())
            .status();
    });
}
