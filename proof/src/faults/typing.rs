//! Faults in typing text.

use serde_json::{Value, json};

use super::{Fault, plain, subtle};
use crate::kit::*;

const INSERT: &str = "Input.insertText";

pub const FAULTS: &[Fault] = &[
    plain(
        "keyboard.type",
        "types-only-ascii",
        "Drops every character beyond ASCII",
        |k| insert_as(k, |text| text.replace(|c: char| !c.is_ascii(), "")),
    ),
    subtle(
        "keyboard.type",
        "drops-emoji",
        "Drops characters that need two UTF-16 units",
        |k| insert_as(k, |text| text.replace(|c: char| c.len_utf16() == 2, "")),
    ),
    subtle(
        "keyboard.type",
        "types-key-names-as-keys",
        "Presses the key when the text is a key's name",
        |k| {
            k.member("type", |cx| async move {
                let name = if among(
                    "Enter Return Tab Escape Backspace BackSpace",
                    cx.arg("text"),
                ) {
                    "key"
                } else {
                    "type"
                };
                cx.run_as(name, cx.call.input.clone()).await
            });
        },
    ),
    subtle(
        "keyboard.type",
        "skips-contenteditable",
        "Types nothing into contenteditable, with success",
        |k| skip_typing_if(k, "document.activeElement.isContentEditable", "Typed."),
    ),
    subtle(
        "keyboard.type",
        "typing-replaces",
        "Replaces what a field holds instead of adding to it",
        |k| {
            k.member("type", |cx| async move {
                cx.evaluate("document.activeElement.select?.()").await;
                cx.run().await
            });
        },
    ),
    subtle(
        "keyboard.type",
        "typing-assigns-value",
        "Types into a text area by assigning its value, which a framework ignores",
        |k| {
            types_by_script(
                k,
                "field.type === 'textarea'",
                "field.value += text; field.dispatchEvent(new Event('input', { bubbles: true }))",
            );
        },
    ),
    subtle(
        "keyboard.type",
        "typing-appends-a-node",
        "Types into an editor by adding a text node, which the editor undoes",
        |k| {
            types_by_script(k, "field.isContentEditable", "field.append(text)");
        },
    ),
    subtle(
        "keyboard.type",
        "typing-assigns-each-character",
        "Adds to a number field's value one character at a time, so loses its sign",
        |k| {
            types_by_script(
                k,
                "field.type === 'number'",
                "for (const each of text) field.value += each",
            );
        },
    ),
    subtle(
        "keyboard.type",
        "typing-stops-at-shadow-host",
        "Types into the host of the focused field",
        |k| {
            types_by_script(k, "field.shadowRoot", "field.value = text");
        },
    ),
    // https://github.com/grafana-cold-storage/xk6-browser/issues/132
    subtle(
        "keyboard.type",
        "at-sign-dropped",
        "Types nothing for @",
        |k| insert_as(k, |text| text.replace('@', "")),
    ),
    // https://github.com/modelcontextprotocol/python-sdk/pull/1113
    subtle(
        "keyboard.type",
        "json-text-parsed",
        "Parses a text that is a JSON object or list, and then refuses it as no string",
        |k| {
            k.input("type", |input| {
                if let Ok(parsed @ (Value::Object(_) | Value::Array(_))) =
                    serde_json::from_str(string(&input["text"]))
                {
                    input["text"] = parsed;
                }
            });
        },
    ),
    // https://github.com/browser-use/browser-use/issues/1280
    subtle(
        "answer.able",
        "code-stays-in-the-first-box",
        "Inserts a whole code into the first of its boxes, which keeps one digit",
        |k| insert_into(k, "[maxlength='1']"),
    ),
    // https://github.com/microsoft/playwright/issues/1057
    subtle(
        "answer.able",
        "typed-date-ignored",
        "Answers type by inserting text, which a date field ignores",
        |k| insert_into(k, "[type=date]"),
    ),
    // https://github.com/DevExpress/testcafe/issues/4793
    subtle(
        "keyboard.type",
        "typing-stops-at-foreign-frames",
        "Types nothing, with success, when the focus is in another site's frame",
        |k| {
            let is_foreign = "document.activeElement.contentDocument === null";
            skip_typing_if(k, is_foreign, "Typed the text.");
        },
    ),
    // https://github.com/epiral/bb-browser/issues/76
    subtle(
        "keyboard.type",
        "assigns-then-inserts",
        "Adds the text to the value, and then inserts it as well",
        |k| {
            k.member("type", |cx| async move {
                cx.evaluate(&format!(
                    "document.activeElement.value += {}",
                    cx.call.input["text"]
                ))
                .await;
                cx.run().await
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/pull/836
    subtle(
        "keyboard.type",
        "ascii-as-key-codes",
        "Types with each character's ASCII code as its key code, so a period is Delete",
        |k| {
            k.intercept("Input.insertText", |command| Box::pin(async move { for character in string(&command.params["text"]).chars() { let event = json!({"type": "keyDown", "text": character, "windowsVirtualKeyCode": u32::from(character.to_ascii_uppercase())}); if character.is_ascii_graphic() { command.send_other(KEY, event).await?; } else { command.send_other("Input.insertText", json!({"text": character})).await?; } } Ok(json!({})) }));
        },
    ),
    // https://github.com/leeguooooo/chrome-use/issues/203
    subtle(
        "keyboard.type",
        "cjk-dropped",
        "Drops Chinese and Japanese characters",
        |k| insert_as(k, |text| pattern(r"\p{Han}").replace_all(text, "").into()),
    ),
    // https://github.com/browser-use/browser-use/pull/3100
    subtle(
        "keyboard.type",
        "newlines-dropped",
        "Types nothing for a line break",
        |k| insert_as(k, |text| text.replace('\n', "")),
    ),
    // https://github.com/cypress-io/cypress/pull/7847
    subtle(
        "keyboard.type",
        "shadow-focus-refused",
        "Refuses to type when the focus is in a shadow root",
        |k| {
            k.fail_if(
                "type",
                "!!document.activeElement.shadowRoot",
                "No field has the focus.",
            );
        },
    ),
    // https://github.com/qentinelqi/qweb/issues/96
    subtle(
        "keyboard.type",
        "only-last-character",
        "Leaves only the last character of the text",
        |k| {
            k.command("Input.insertText", |params| {
                params["text"] = json!(string(&params["text"]).chars().last())
            });
        },
    ),
    // https://github.com/browser-use/browser-harness/issues/382
    subtle(
        "keyboard.type",
        "characters-doubled",
        "Sends a character with its key and again by itself, so that each arrives twice",
        |k| {
            k.intercept("Input.dispatchKeyEvent", |command| {
                Box::pin(async move {
                    let reply = command.send().await?;
                    let typed = string(&command.params["text"]);
                    if typed.chars().any(|each| !each.is_control()) {
                        let again = json!({"type": "char", "text": typed});
                        command.send_other("Input.dispatchKeyEvent", again).await?;
                    }
                    Ok(reply)
                })
            });
            insert_as(k, |text| {
                pattern(r"\P{Cc}").replace_all(text, "$0$0").into()
            });
        },
    ),
    // https://github.com/redf0x1/camofox-browser/issues/11
    subtle(
        "keyboard.type",
        "long-text-cut-short",
        "Runs out of time after 500 characters, and does not say so",
        |k| k.input_text("type", |text| text.chars().take(500).collect()),
    ),
    // https://github.com/browser-use/browser-use/issues/3889
    subtle(
        "keyboard.type",
        "editor-loses-first-character",
        "Loses the first character that it types into an empty Draft.js editor",
        |k| {
            k.member("type", |mut cx| async move {
                let is_empty_draft = "((focus) => focus.isContentEditable && !focus.innerText.trim()
                    && focus.querySelector('[data-contents], [data-offset-key]') !== null)(document.activeElement)";
                if !cx.arg("text").is_empty() && cx.evaluate(is_empty_draft).await == true {
                    let rest: String = cx.arg("text").chars().skip(1).collect();
                    cx.call.input["text"] = json!(rest);
                }
                cx.run().await
            });
        },
    ),
];

/// Runs `script` in the page in place of typing `text`, if the focused `field` meets the condition.
fn types_by_script(k: &mut Kit, condition: &'static str, script: &'static str) {
    k.member("type", move |cx| async move {
        let text = &cx.call.input["text"];
        let code = format!("((field, text) => {{ if (!({condition})) return; {script}; return true; }})(document.activeElement, {text})");
        if cx.evaluate(&code).await == true { said("Typed.") } else { cx.run().await }
    });
}

/// Inserts text in one piece, also where the focus matches `selector`.
fn insert_into(k: &mut Kit, selector: &str) {
    k.wrap(
        "exported.focusTakesText",
        &format!("(own) => own() || focusedElement().matches({selector:?})"),
    );
}

/// Answers `type` with `words`, and types nothing, while an expression is true in the page.
fn skip_typing_if(k: &mut Kit, expression: &'static str, words: &'static str) {
    k.member("type", move |cx| async move {
        if cx.evaluate(expression).await == true {
            return said(words);
        }
        cx.run().await
    });
}

/// Changes each text that the browser is given to insert.
fn insert_as(k: &mut Kit, change: fn(&str) -> String) {
    k.command(INSERT, move |params| {
        params["text"] = json!(change(string(&params["text"])))
    });
}
