//! Faults in hovering and dragging.

use serde_json::json;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "pointer.move",
        "hover-clicks",
        "Clicks when told to hover",
        |k| k.mistake("hover", "left_click"),
    ),
    subtle(
        "pointer.move",
        "mouse-move-does-nothing",
        "Acknowledges mouse_move without moving",
        |k| k.member("mouse_move", |_| async { said("Moved.") }),
    ),
    plain(
        "pointer.drag",
        "drag-reversed",
        "Drags from the target to the start",
        |k| {
            k.input("left_click_drag", |input| {
                *input = json!({"from": input["target"], "target": input["from"]})
            });
        },
    ),
    subtle(
        "pointer.drag",
        "mouse-up-where-pressed",
        "Releases the button where it went down",
        |k| {
            k.member("left_mouse_down left_mouse_up", |mut cx| async move {
                let pressed_at = cx.memo.replace(cx.call.input["target"].clone());
                if cx.call.name == "left_mouse_up" {
                    cx.call.input["target"] = pressed_at;
                }
                cx.run().await
            });
        },
    ),
    subtle(
        "pointer.events",
        "hover-untrusted",
        "Hovers with events of its own making, so no :hover style applies",
        |k| {
            k.take_over(
                "hover",
                "coordinate",
                "fire(element, 'mouseover mousemove')",
            );
        },
    ),
    subtle(
        "pointer.events",
        "drag-jumps",
        "Drags in one jump, unless the element is draggable",
        |k| {
            k.member("left_click_drag", |cx| async move {
                if cx.evaluate("!!document.querySelector('[draggable]')").await == true {
                    return cx.run().await;
                }
                cx.run_as("left_mouse_down", json!({"target": cx.call.input["from"]}))
                    .await?;
                cx.run_as("left_mouse_up", json!({"target": cx.call.input["target"]}))
                    .await
            });
        },
    ),
    subtle(
        "pointer.events",
        "held-button-forgotten",
        "Moves the pointer as if no button were down",
        |k| {
            k.member("mouse_move left_mouse_up", |cx| async move {
  let (tab, at) = (cx.tab()?, &cx.call.input["target"]);
  let (kind, button) = if cx.call.name == "mouse_move" { ("mouseMoved", "none") } else { ("mouseReleased", "left") };
  if !at["x"].is_number() || number(&at["x"]) > 1279.0 { return cx.run().await; }
  tab.input(MOUSE, json!({"type": kind, "x": at["x"], "y": at["y"], "button": button, "clickCount": 1})).await?;
  said("Done.") });
        },
    ),
    subtle(
        "pointer.events",
        "native-drags-never-drop",
        "Lets a native drag begin, and never drops it",
        |k| {
            k.member("left_click_drag", |cx| async move {
                cx.tab()?
                    .send("Input.setInterceptDrags", json!({"enabled": true}))
                    .await?;
                cx.run().await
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
    // https://github.com/ChromeDevTools/chrome-devtools-mcp/issues/2182
    subtle(
        "pointer.drag",
        "drag-never-releases",
        "Presses and moves, and never lets go",
        |k| {
            k.member("left_click_drag", |cx| async move {
                cx.run_as("left_mouse_down", json!({"target": cx.call.input["from"]}))
                    .await?;
                cx.run_as("mouse_move", json!({"target": cx.call.input["target"]}))
                    .await
            });
        },
    ),
    // https://github.com/web-infra-dev/midscene/pull/2766
    subtle(
        "pointer.events",
        "moves-lack-buttons",
        "Leaves the held button out of a drag's moves",
        |k| {
            k.command(MOUSE, |event| {
                if event["type"] == "mouseMoved" {
                    remove(event, "buttons");
                    remove(event, "button");
                }
            });
        },
    ),
    // https://github.com/lightpanda-io/browser/pull/2636
    subtle(
        "pointer.move",
        "moves-ignored",
        "Fires nothing when the pointer moves",
        |k| k.skip_if(MOUSE, |event| event["type"] == "mouseMoved"),
    ),
];
