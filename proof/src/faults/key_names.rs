//! Faults in reading the names of keys, chords and sequences.

use serde_json::json;

use super::{Fault, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    subtle(
        "keyboard.key",
        "delete-is-backspace",
        "Presses Backspace for Delete, as on a Mac's keyboard",
        |k| {
            k.input("key", |input| {
                if input["text"] == "Delete" {
                    input["text"] = json!("Backspace");
                }
            });
        },
    ),
    subtle("keyboard.key", "cmd-unknown", "Does not know cmd", |k| {
        refuses_names(k, r#"cmd\+"#);
    }),
    subtle(
        "answer.effect",
        "short-arrows-sent-as-written",
        "Sends Up and Down as key values that no page knows",
        |k| {
            sends_as_written(k, r"^(Up|Down|Left|Right)$");
        },
    ),
    subtle(
        "answer.effect",
        "underscored-names-sent-as-written",
        "Sends Page_Down as a key value that no page knows",
        |k| {
            sends_as_written(k, r"^Page_");
        },
    ),
    subtle(
        "keyboard.aliases",
        "control-unknown",
        "Knows ctrl, but not Control",
        |k| {
            refuses_names(k, r#"Control\+"#);
        },
    ),
    subtle(
        "keyboard.aliases",
        "names-need-their-case",
        "Knows a key's name in one case only",
        |k| {
            refuses_names(k, "ESCAPE|enter");
        },
    ),
    subtle(
        "keyboard.aliases",
        "short-names-unknown",
        "Does not know Esc or Del",
        |k| {
            refuses_names(k, r#"\b(Esc|Del)\b"#);
        },
    ),
    subtle(
        "keyboard.aliases",
        "function-keys-unknown",
        "Does not know the function keys",
        |k| {
            refuses_names(k, r#"\bF\d"#);
        },
    ),
    subtle(
        "keyboard.aliases",
        "super-unknown",
        "Does not know super or option",
        |k| {
            refuses_names(k, r#"(super|option)\+"#);
        },
    ),
    subtle(
        "keyboard.aliases",
        "comma-splits-keys",
        "Splits a sequence at commas too",
        |k| k.input_text("key", |text| text.replace(',', " ")),
    ),
    subtle(
        "keyboard.aliases",
        "punctuation-names-unknown",
        "Does not know minus or slash",
        |k| {
            refuses_names(k, "minus|slash");
        },
    ),
    subtle(
        "keyboard.aliases",
        "plus-splits-itself",
        "Cannot press the key that joins chords",
        |k| {
            refuses_names(k, r#"\+$"#);
        },
    ),
    subtle(
        "keyboard.aliases",
        "unknown-name-typed",
        "Types a name that is no key",
        |k| {
            k.member("key", |cx| async move {
                match cx.run().await {
                    Err(error) if error.0.contains("no key named") => {
                        cx.run_as("type", cx.call.input.clone()).await
                    }
                    outcome => outcome,
                }
            });
        },
    ),
    subtle(
        "keyboard.key",
        "no-x11-key-names",
        "Knows Enter and Backspace, but not Return or BackSpace",
        |k| refuses_names(k, "Return|BackSpace"),
    ),
    subtle(
        "keyboard.key",
        "sequence-cut-short",
        "Presses only the first key of a sequence",
        |k| {
            k.input("key", |input| {
                input["text"] = json!(string(&input["text"]).split(' ').next())
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/pull/980
    subtle(
        "keyboard.key",
        "chords-unparsed",
        "Sends a whole chord as the name of one key",
        |k| {
            sends_as_written(k, r".\+.");
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/974
    subtle(
        "keyboard.key",
        "chord-sent-as-one-dead-key",
        "Takes a chord for the name of one key, which does nothing",
        |k| {
            let chord = pattern(r"\S+\+\S+");
            k.input_text("key", move |keys| {
                chord.replace_all(keys, "F24").into_owned()
            });
        },
    ),
];

fn refuses_names(k: &mut Kit, names: &'static str) {
    k.member("key", move |cx| async move {
        if pattern(names).is_match(cx.arg("text")) {
            failed("Unknown key.")
        } else {
            cx.run().await
        }
    });
}

/// Hands the matching names to the browser untranslated.
fn sends_as_written(k: &mut Kit, names: &'static str) {
    k.member("key", move |cx| async move {
        if !cx
            .arg("text")
            .split(' ')
            .any(|name| pattern(names).is_match(name))
        {
            return cx.run().await;
        }
        for name in cx.arg("text").split(' ') {
            for kind in ["keyDown", "keyUp"] {
                cx.tab()?
                    .input(KEY, json!({"type": kind, "key": name}))
                    .await?;
            }
        }
        said("Pressed.")
    });
}
