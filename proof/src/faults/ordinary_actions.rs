//! Faults from public bug reports, in clicking, typing and filling on ordinary pages.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Fault, subtle};
use crate::kit::*;

/// Inserts text in one piece, also where the focus matches `selector`.
fn insert_into(k: &mut Kit, selector: &str) {
    k.wrap(
        "exported.focusTakesText",
        &format!("(own) => own() || focusedElement().matches({selector:?})"),
    );
}

pub const FAULTS: &[Fault] = &[
    // https://github.com/teampoltergeist/poltergeist/issues/377
    subtle(
        "answer.target",
        "frame-padding-forgotten",
        "Aims into a frame as if it had no padding",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "((view) => {
                   const padding = view.frameElement && parseFloat(styleOf(view.frameElement).paddingTop);
                   const { x, y } = inTopViewport(middleOf(element), view);
                   return padding > 0 && { x: x - padding, y: y - padding };
                 })(element.ownerDocument.defaultView)",
            );
        },
    ),
    // https://github.com/cypress-io/cypress/issues/109
    subtle(
        "answer.refusal",
        "click-fails-if-its-element-goes",
        "Fails a click that removed its own element from the page",
        |k| {
            k.member("left_click", |cx| async move {
                let (target, document) = (&cx.call.input["target"], "performance.timeOrigin");
                if target["type"] != "ref" {
                    return cx.run().await;
                }
                let before = cx.evaluate(document).await;
                let blocks = cx.run().await?;
                if cx.evaluate(document).await == before
                    && cx.tab()?.page("nameOfTarget", target).await?.is_null()
                {
                    return failed("The element is detached from the page.");
                }
                Ok(blocks)
            });
        },
    ),
    // https://github.com/DevinoSolutions/stealth-chrome-devtools-mcp/pull/114
    subtle(
        "answer.effect",
        "click-passes-through",
        "Says that it clicked an element with pointer-events: none",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "styleOf(element).pointerEvents === 'none' && middleOf(element)",
            );
        },
    ),
    // https://github.com/pestphp/pest-plugin-browser/pull/227
    subtle(
        "batch.once",
        "slow-click-tried-again",
        "Presses the button again if the page takes a second over a click",
        |k| {
            k.intercept("Input.dispatchMouseEvent", |command| {
                Box::pin(async move {
                    let mut reply = command.send();
                    if command.params["type"] != "mouseReleased" {
                        return reply.await;
                    }
                    if let Ok(reply) =
                        tokio::time::timeout(Duration::from_secs(1), &mut reply).await
                    {
                        return reply;
                    }
                    let mut press = command.params.clone();
                    press["type"] = json!("mousePressed");
                    command
                        .send_other("Input.dispatchMouseEvent", press)
                        .await?;
                    command.send().await
                })
            });
        },
    ),
    // https://github.com/browser-use/browser-use/pull/4965
    subtle(
        "pointer.events",
        "hover-by-ref-opens-no-menu",
        "Hovers by ref with events of its own making, so a menu that CSS opens stays shut",
        |k| {
            k.take_over(
                "hover",
                "ref",
                "pointOn(element) && fire(element, 'pointerover mouseover mouseenter pointermove mousemove')",
            );
        },
    ),
    // https://github.com/browser-use/browser-use/issues/2132
    subtle(
        "capture.steady",
        "screenshot-resizes-the-page",
        "Enlarges the viewport for the moment of a screenshot",
        |k| {
            let viewport = Memo::<Value>::default();
            let set = viewport.clone();
            let resize = "Emulation.setDeviceMetricsOverride";
            k.command(resize, move |metrics| drop(set.replace(metrics.clone())));
            k.intercept("Page.captureScreenshot", move |command| {
                let (usual, mut taller) = (viewport.get(), viewport.get());
                taller["height"] = json!(number(&usual["height"]) as u64 + 100);
                Box::pin(async move {
                    for metrics in [taller, usual] {
                        command.send_other(resize, metrics).await?;
                        let painted = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))";
                        let wait = json!({"expression": painted, "awaitPromise": true});
                        command.send_other("Runtime.evaluate", wait).await?;
                    }
                    command.send().await
                })
            });
        },
    ),
    // https://github.com/ChromeDevTools/chrome-devtools-mcp/pull/2501
    subtle(
        "answer.effect",
        "option-with-no-value-skipped",
        "Finds an option whose value is empty, and then does not choose it",
        |k| {
            k.wrap(
                "choose",
                "(own, select, wanted) => (optionFor(select, wanted)?.value === '' ? () => true : own(select, wanted))",
            );
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/1700
    subtle(
        "answer.able",
        "no-break-space-unmatched",
        "Cannot choose an option by a label that has a no-break space",
        |k| {
            k.wrap(
                "optionFor",
                r"(own, select, wanted) => [own(select, wanted)].find((option) => option?.value === wanted || !option?.label.includes('\xa0'))",
            );
        },
    ),
    // https://github.com/DevinoSolutions/stealth-chrome-devtools-mcp/pull/118
    subtle(
        "answer.target",
        "choice-typed-at-another-select",
        "Types an option's text for a disabled select, and so changes the one that has the focus",
        |k| {
            k.member("form_input", |cx| async move {
                let outcome = cx.run().await;
                let has_one = "document.querySelector('select:disabled') !== null";
                if outcome.is_err() && cx.evaluate(has_one).await == true {
                    return cx.run_as("type", json!({"text": cx.arg("value")})).await;
                }
                outcome
            });
        },
    ),
    // https://github.com/microsoft/playwright/pull/39493
    subtle(
        "answer.effect",
        "selects-then-focuses",
        "Selects an editor's text before it has the focus, so the editor's own caret wins",
        |k| {
            k.wrap(
                "selectForTyping",
                "async (own, editor, text) => {
                   const holdsValue = await own(editor, text);
                   editor.dispatchEvent(new FocusEvent('focus'));
                   return holdsValue;
                 }",
            );
        },
    ),
    // https://github.com/aldegad/kuma-studio/issues/8
    subtle(
        "answer.able",
        "editor-loses-line-breaks",
        "Drops the line breaks of a value for an editor",
        |k| {
            k.take_over(
                "form_input",
                "ref",
                r"element.isContentEditable && /\n/.test(input.value) && Boolean((element.textContent = input.value.replaceAll('\n', '')))",
            );
        },
    ),
    // https://github.com/grafana-cold-storage/xk6-browser/issues/132
    subtle(
        "keyboard.type",
        "at-sign-dropped",
        "Types nothing for @",
        |k| {
            k.command("Input.insertText", |params| {
                params["text"] = json!(string(&params["text"]).replace('@', ""));
            });
        },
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
            k.member("type", |cx| async move {
                if cx
                    .evaluate("document.activeElement.contentDocument === null")
                    .await
                    == true
                {
                    return said("Typed the text.");
                }
                cx.run().await
            });
        },
    ),
    // https://github.com/rosshinkley/nightmare-upload/issues/9
    subtle(
        "answer.able",
        "upload-misses-frames",
        "Looks for a file input in the top document only",
        |k| {
            k.take_over(
                "file_upload",
                "ref",
                "element.ownerDocument !== document && 'There is no such node.'",
            );
        },
    ),
];
