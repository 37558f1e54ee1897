//! Faults in the events of a key press, and in their timing.

use serde_json::json;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    subtle(
        "keyboard.events",
        "keys-lack-code",
        "Sends keys with no code",
        |k| {
            k.command(KEY, |event| {
                remove(event, "code");
            });
        },
    ),
    subtle(
        "keyboard.events",
        "letters-never-released",
        "Sends no keyup for a letter",
        |k| {
            k.skip_if(KEY, |event| {
                event["type"] == "keyUp" && string(&event["code"]).starts_with("Key")
            });
        },
    ),
    subtle(
        "keyboard.events",
        "space-only-typed",
        "Inserts a space in place of pressing the key",
        |k| {
            k.intercept(KEY, |command| {
                match (
                    string(&command.params["code"]),
                    string(&command.params["type"]),
                ) {
                    ("Space", "keyDown") => {
                        command.send_other("Input.insertText", json!({"text": " "}))
                    }
                    ("Space", _) => Command::skip(),
                    _ => command.send(),
                }
            });
        },
    ),
    subtle(
        "keyboard.events",
        "tab-always-forwards",
        "Moves the focus forwards for shift+Tab",
        |k| {
            k.command(KEY, |event| {
                if event["key"] == "Tab" {
                    event["modifiers"] = json!(0);
                }
            });
        },
    ),
    subtle(
        "keyboard.events",
        "shift-types-small-letters",
        "Types a small letter for shift and a letter",
        |k| {
            k.command(KEY, |event| {
                if let Some(text) = event["text"].as_str() {
                    event["text"] = json!(text.to_lowercase());
                }
            });
        },
    ),
    subtle(
        "keyboard.events",
        "shift-enter-has-no-text",
        "Sends shift+Enter with no text, so it breaks no line",
        |k| {
            k.command(KEY, |event| {
                if event["key"] == "Enter" && event["modifiers"] != 0 {
                    remove(event, "text");
                }
            });
        },
    ),
    subtle(
        "keyboard.events",
        "arrows-lack-key-code",
        "Sends arrows with no key code, so the caret stays",
        |k| {
            k.command(KEY, |event| {
                if string(&event["key"]).starts_with("Arrow") {
                    event["windowsVirtualKeyCode"] = json!(0);
                    event["key"] = event["code"].take();
                }
            });
        },
    ),
    subtle(
        "keyboard.events",
        "select-all-does-nothing",
        "Sends ctrl+a so that the page hears it and the browser does not act",
        |k| {
            k.command(KEY, |event| {
                if event["code"] == "KeyA" && event["modifiers"] != 0 {
                    remove(event, "commands");
                    event["windowsVirtualKeyCode"] = json!(0);
                }
            });
        },
    ),
    subtle(
        "keyboard.events",
        "shortcut-types-its-letter",
        "Types the letter of a shortcut with alt",
        |k| {
            k.intercept(KEY, |command| {
                Box::pin(async move {
                    let event = &command.params;
                    if event["type"] == "keyDown"
                        && event["modifiers"] == 1
                        && string(&event["code"]).starts_with("Key")
                    {
                        command
                            .send_other("Input.insertText", json!({"text": event["key"]}))
                            .await?;
                    }
                    command.send().await
                })
            });
        },
    ),
    plain(
        "keyboard.key",
        "repeat-ignored",
        "Presses a key once whatever repeat says",
        |k| k.input("key", |input| drop(remove(input, "repeat"))),
    ),
    subtle(
        "keyboard.key",
        "chords-lose-modifiers",
        "Presses a chord's keys without their modifier state",
        |k| k.command(KEY, |params| params["modifiers"] = json!(0)),
    ),
    plain(
        "keyboard.timing",
        "wait-does-not-wait",
        "Returns from wait at once",
        |k| k.member("wait", |_| async { said("Waited.") }),
    ),
    subtle(
        "keyboard.timing",
        "taps-then-waits",
        "Releases a held key at once, and then waits",
        |k| {
            k.member("hold_key", |cx| async move {
                cx.run_as("key", json!({"text": cx.arg("text")})).await?;
                cx.run_as("wait", json!({"duration": cx.call.input["duration"]}))
                    .await
            });
        },
    ),
    subtle(
        "keyboard.timing",
        "held-modifier-never-released",
        "Leaves a held chord's modifier down",
        |k| {
            k.skip_if(KEY, |event| {
                event["type"] == "keyUp" && among("Shift Control Alt", string(&event["key"]))
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/pull/972
    subtle(
        "keyboard.key",
        "enter-has-no-text",
        "Sends Enter with no text, so no form is submitted",
        send_enter_without_text,
    ),
    // https://github.com/seleniumbase/SeleniumBase/issues/4464
    subtle(
        "keyboard.key",
        "enter-untrusted",
        "Fires Enter from a script, which has no default action",
        |k| {
            k.member("key", |cx| async move { if !among("Enter Return", cx.arg("text")) { return cx.run().await; } cx.evaluate("document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }))").await; said("Pressed.") });
        },
    ),
    // https://github.com/lightpanda-io/browser/issues/2080
    subtle(
        "keyboard.events",
        "only-keydown",
        "Delivers keydown and no keyup",
        |k| k.skip_if(KEY, |event| event["type"] == "keyUp"),
    ),
    // https://github.com/grafana-cold-storage/xk6-browser/pull/326
    subtle(
        "keyboard.events",
        "shift-keeps-the-case",
        "Types the letter as written, though shift is held",
        |k| {
            k.member("key", |cx| async move {
                let text = pattern(r"shift\+([a-z])\b")
                    .replace_all(cx.arg("text"), "$1")
                    .into_owned();
                let is_plain = !cx.arg("text").contains("+shift");
                if is_plain {
                    cx.run_as(
                        "key",
                        json!({"text": text, "repeat": cx.call.input["repeat"]}),
                    )
                    .await
                } else {
                    cx.run().await
                }
            });
        },
    ),
    // https://github.com/UKGovernmentBEIS/inspect_ai/issues/1734
    subtle(
        "answer.refusal",
        "context-lost-in-a-submit",
        "Fails an Enter that submitted a form, because it then asks the page that has gone",
        |k| {
            k.member("key", |cx| async move {
                if !among("enter return", &cx.arg("text").to_lowercase()) {
                    return cx.run().await;
                }
                let before = cx.evaluate(DOCUMENT).await;
                let blocks = cx.run().await?;
                let after = cx.evaluate(DOCUMENT).await;
                if after.is_number() && after != before {
                    return failed("The page's context was destroyed.");
                }
                Ok(blocks)
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/966
    subtle(
        "keyboard.events",
        "enter-goes-down-without-text",
        "Sends Enter with no text, so that handlers see the key but no form is submitted",
        send_enter_without_text,
    ),
];

fn send_enter_without_text(k: &mut Kit) {
    k.command(KEY, |event| {
        if event["key"] == "Enter" {
            remove(event, "text");
        }
    });
}
