//! Faults in the buttons, modifiers and events of a click.

use std::time::Duration;

use serde_json::json;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "pointer.click",
        "right-click-is-left",
        "Sends the left button for right_click",
        |k| k.mistake("right_click", "left_click"),
    ),
    subtle(
        "pointer.click",
        "triple-click-counts-two",
        "Never counts past two clicks",
        |k| {
            k.command(MOUSE, |params| {
                if params["clickCount"] == 3 {
                    params["clickCount"] = json!(1);
                }
            });
        },
    ),
    subtle(
        "pointer.click",
        "middle-click-by-ref-is-left",
        "Sends the left button for middle_click, only by ref",
        |k| {
            k.member("middle_click", |cx| async move {
                let name = if cx.call.input["target"]["type"] == "ref" {
                    "left_click"
                } else {
                    "middle_click"
                };
                cx.run_as(name, cx.call.input.clone()).await
            });
        },
    ),
    plain(
        "pointer.modifiers",
        "modifiers-ignored",
        "Ignores modifiers",
        |k| k.input(CLICKS, |input| drop(remove(input, "modifiers"))),
    ),
    subtle(
        "pointer.modifiers",
        "modifiers-stick",
        "Keeps modifiers held for the next click",
        |k| {
            k.member(CLICKS, |mut cx| async move {
                let held = cx.memo.replace(cx.call.input["modifiers"].clone());
                if cx.call.input["modifiers"].is_null() {
                    cx.call.input["modifiers"] = held;
                }
                cx.run().await
            });
        },
    ),
    subtle(
        "pointer.modifiers",
        "only-first-modifier",
        "Holds only the first key of a chord",
        |k| {
            k.input(CLICKS, |input| {
                input["modifiers"] = json!(string(&input["modifiers"]).split('+').next())
            });
        },
    ),
    plain(
        "pointer.frames",
        "clicks-stop-at-frames",
        "Never clicks inside a frame",
        |k| {
            k.patch(r#"exported.aimAtPoint = async (point) => {"#, r#"exported.aimAtPoint = async (point) => { if (document.elementFromPoint(point.x, point.y)?.localName === "iframe") return { x: 0, y: 0 };"#);
        },
    ),
    subtle(
        "pointer.frames",
        "clicks-stop-at-foreign-frames",
        "Never clicks inside a frame of another origin",
        |k| {
            k.patch(
                r#"=== "iframe") await exported.painted();"#,
                r#"=== "iframe") return { x: 0, y: 0 };"#,
            );
        },
    ),
    subtle(
        "answer.effect",
        "svg-click-swallowed",
        "Calls click() on an SVG element, which has none, and swallows the error",
        |k| {
            k.take_over("left_click", "ref", "element instanceof SVGElement");
        },
    ),
    subtle(
        "answer.effect",
        "no-mouse-events-by-ref",
        "Fires only pointer events and click at a control that is not native",
        |k| {
            k.take_over("left_click", "ref", "element.matches('div[role=button]') && fire(hitAtMiddle(element), 'pointerdown pointerup click', PointerEvent)");
        },
    ),
    subtle(
        "answer.effect",
        "no-pointer-events-by-ref",
        "Fires only mouse events at a control that is not native",
        |k| {
            k.take_over("left_click", "ref", "element.matches('div[role=button]') && fire(hitAtMiddle(element), 'mousedown mouseup click')");
        },
    ),
    subtle(
        "answer.effect",
        "events-skip-inner-element",
        "Fires its events at the element, and not at what is on top within it",
        |k| {
            k.take_over("left_click", "ref", "element.matches('div[role=button]') && fire(element, 'pointerdown mousedown pointerup mouseup click', PointerEvent)");
        },
    ),
    subtle(
        "answer.effect",
        "focus-before-click",
        "Focuses an option before clicking it, which closes its list",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "element.role === 'option' && (element.focus(), element.click(), true)",
            );
        },
    ),
    subtle(
        "pointer.click",
        "point-snaps-to-middle",
        "Clicks the middle of a canvas, wherever the point is",
        |k| {
            k.take_over(
                "left_click",
                "coordinate",
                "element.localName === 'canvas' && middleOf(element)",
            );
        },
    ),
    subtle(
        "pointer.click",
        "point-seeks-a-control",
        "Clicks a button that lies beneath what is at the point",
        |k| {
            k.take_over("left_click", "coordinate", "document.elementsFromPoint(input.target.x, input.target.y).slice(1).filter((under) => under.matches('button') && !under.contains(element)).some((under) => fire(under, 'click'))");
        },
    ),
    subtle(
        "pointer.events",
        "clicks-untrusted",
        "Clicks a plain box with events of its own making",
        |k| {
            k.take_over(
                "left_click",
                "coordinate",
                "element.matches('.pad') && fire(element, 'mousemove mousedown mouseup click')",
            );
        },
    ),
    subtle(
        "pointer.events",
        "clicks-without-moving",
        "Presses without moving the pointer there first",
        |k| {
            k.member("left_click", |cx| async move {
  let (tab, at) = (cx.tab()?, &cx.call.input["target"]);
  if cx.evaluate(&format!("document.elementFromPoint({}, {}).matches('.pad')", at["x"], at["y"])).await != true { return cx.run().await; }
  for kind in ["mousePressed", "mouseReleased"] { tab.input(MOUSE, json!({"type": kind, "x": at["x"], "y": at["y"], "button": "left", "clickCount": 1})).await?; }
  said("Clicked.") });
        },
    ),
    subtle(
        "pointer.events",
        "double-click-is-one-press",
        "Sends only the second press of a double click",
        |k| {
            k.member("double_click", |cx| async move {
  let (tab, at) = (cx.tab()?, &cx.call.input["target"]);
  if at["type"] == "ref" { return cx.run().await; }
  for kind in ["mousePressed", "mouseReleased"] { tab.input(MOUSE, json!({"type": kind, "x": at["x"], "y": at["y"], "button": "left", "clickCount": 2})).await?; }
  said("Clicked.") });
        },
    ),
    subtle(
        "pointer.modifiers",
        "cmd-dropped-from-clicks",
        "Leaves cmd out of a click's modifiers",
        |k| {
            k.input(CLICKS, |input| {
                if let Some(held) = input["modifiers"].as_str() {
                    input["modifiers"] = json!(held.replace("cmd+", ""));
                }
            });
        },
    ),
    subtle(
        "pointer.events",
        "triple-click-selects-nothing",
        "Fires a triple click at a field from a script, which selects nothing",
        |k| {
            k.take_over("triple_click", "ref", "element.localName === 'input' && (element.focus(), fire(element, 'click', MouseEvent, { detail: 3 }))");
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
    // https://github.com/NotASithLord/peerd/issues/446
    subtle(
        "batch.once",
        "event-then-click",
        "Fires a click event, and then calls click() too",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "(fire(element, 'click'), element.click(), true)",
            );
        },
    ),
    // https://github.com/jackwener/OpenCLI/pull/1410
    subtle(
        "answer.effect",
        "only-click-fired",
        "Calls click(), which fires no event before it",
        |k| {
            k.take_over("left_click", "ref", "(element.click(), true)");
        },
    ),
    // https://github.com/Epistates/MCPSafari/pull/74
    subtle(
        "answer.effect",
        "click-lacks-pointer-events",
        "Gives the page a click's mouse events, but no pointerdown or pointerup",
        withhold_pointer_events,
    ),
];

/// Stops the pointer events of a click before any listener of the page's. A drag keeps its own.
fn withhold_pointer_events(k: &mut Kit) {
    const GATE: &str = "for (const type of ['pointerdown', 'pointerup'])
        addEventListener(type, (event) => { try { if (top.isMouseOnly) event.stopImmediatePropagation(); } catch {} }, true);";
    k.preload("Page.enable", GATE);
    let clicking = Memo::<bool>::default();
    let flag = clicking.clone();
    k.member("*", move |cx| {
        flag.replace(among("left_click double_click", &cx.call.name));
        async move { cx.run().await }
    });
    k.intercept("Input.dispatchMouseEvent", move |command| {
        let script = format!("globalThis.isMouseOnly = {}", clicking.get());
        Box::pin(async move {
            if command.params["type"] == "mousePressed" {
                let params = json!({"expression": script});
                let _ = command.send_other("Runtime.evaluate", params).await;
            }
            command.send().await
        })
    });
}
