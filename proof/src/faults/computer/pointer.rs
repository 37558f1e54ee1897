//! Faults in clicking, dragging and scrolling.

use std::thread::sleep;
use std::time::Duration;

use serde_json::json;
use toolset_test_reference::computer::{Input, Keysym};

use crate::faults::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "cursor.implicit",
        "point-required",
        "Refuses a click with no point",
        |k| {
            k.member(CLICKS, |cx| async move {
                match cx.call.input.get("coordinate") {
                    Some(_) => cx.run().await,
                    None => failed("coordinate is required."),
                }
            });
        },
    ),
    subtle(
        "cursor.implicit",
        "scrolls-in-the-middle",
        "Scrolls at the middle of the display if given no point",
        |k| {
            k.input("scroll", |input| {
                if input.get("coordinate").is_none() {
                    input["coordinate"] = json!([640, 360]);
                }
            });
        },
    ),
    plain(
        "pointer.click",
        "buttons-two-and-three-swapped",
        "Numbers the buttons left, right, middle",
        |k| {
            k.swap_buttons("right_click middle_click", |button| 5 - button);
        },
    ),
    subtle(
        "pointer.click",
        "triple-is-double",
        "Clicks twice for triple_click",
        |k| k.mistake("triple_click", "double_click"),
    ),
    subtle(
        "pointer.click",
        "clicks-too-far-apart",
        "Waits half a second between the clicks of a double click",
        |k| {
            k.rewrite("double_click", |_, input| {
                if input == button(1, true) {
                    sleep(Duration::from_millis(510));
                }
                vec![input]
            });
        },
    ),
    plain(
        "pointer.modifiers",
        "text-ignored-on-clicks",
        "Ignores the keys of a click",
        |k| {
            k.input(CLICKS, |input| drop(remove(input, "text")));
        },
    ),
    subtle(
        "pointer.modifiers",
        "text-ignored-on-drags",
        "Ignores the keys of a drag",
        |k| {
            k.input("left_click_drag", |input| drop(remove(input, "text")));
        },
    ),
    subtle(
        "pointer.modifiers",
        "first-key-only",
        "Holds only the first key of a chord",
        |k| {
            k.input(BUTTON_MEMBERS, |input| {
                if let Some((first, _)) = string(&input["text"]).split_once('+') {
                    input["text"] = json!(first);
                }
            });
        },
    ),
    subtle(
        "pointer.modifiers",
        "keys-up-before-the-drop",
        "Lets go of the keys before it releases a drag",
        |k| {
            k.rewrite("left_click_drag", |_, input| {
                match input == button(1, false) {
                    true => vec![
                        key(Keysym::Shift_L, false),
                        key(Keysym::Control_L, false),
                        input,
                    ],
                    false => vec![input],
                }
            });
        },
    ),
    subtle(
        "pointer.modifiers",
        "keys-stay-down-after-scroll",
        "Never releases the keys of a scroll",
        |k| {
            k.lose("scroll", |input| {
                matches!(input, Input::Key { down: false, .. })
            });
        },
    ),
    plain(
        "pointer.move",
        "move-clicks",
        "Clicks where it was to move",
        |k| {
            k.rewrite("mouse_move", |_, input| {
                vec![input, button(1, true), button(1, false)]
            });
        },
    ),
    subtle(
        "pointer.move",
        "move-put-off",
        "Acknowledges mouse_move, and leaves the pointer where it is",
        |k| {
            k.lose("mouse_move", |_| true);
        },
    ),
    subtle(
        "pointer.still",
        "waits-for-the-pointer-to-move",
        "Waits 15 s for a pointer that is there already, as xdotool's --sync does",
        |k| {
            k.rewrite("*", |screen, input| {
                if screen
                    .pointer()
                    .is_ok_and(|(x, y)| input == Input::Move(x, y))
                {
                    sleep(Duration::from_secs(15));
                }
                vec![input]
            });
        },
    ),
    plain(
        "pointer.drag",
        "start-ignored",
        "Drags from where the pointer is",
        |k| {
            k.member("left_click_drag", |cx| async move {
                cx.run_as("left_mouse_down", json!({})).await?;
                cx.run_as(
                    "mouse_move",
                    json!({"coordinate": cx.call.input["coordinate"]}),
                )
                .await?;
                cx.run_as("left_mouse_up", json!({})).await
            });
        },
    ),
    subtle(
        "pointer.drag",
        "move-releases-the-button",
        "Moves with every button up, as a VNC client with no memory does",
        |k| {
            k.rewrite("mouse_move", |_, input| vec![button(1, false), input]);
        },
    ),
    subtle(
        "pointer.drag",
        "releases-after-each-turn",
        "Releases the button at the end of every turn",
        |k| {
            k.turn(|turn| async move {
                let results = turn.run().await;
                turn.observe("left_mouse_up").await;
                results
            });
        },
    ),
    plain(
        "pointer.scroll",
        "wheel-reversed",
        "Scrolls up for down",
        |k| k.swap_buttons("scroll", |button| button ^ 1),
    ),
    subtle(
        "pointer.scroll",
        "sideways-ignored",
        "Acknowledges left and right, and does nothing",
        |k| {
            k.lose("scroll", |input| {
                matches!(input, Input::Button { button: 6.., .. })
            });
        },
    ),
    subtle(
        "pointer.scroll",
        "ten-clicks-at-most",
        "Keeps to the browser toolset's range without saying so",
        |k| {
            k.input("scroll", |input| {
                input["scroll_amount"] = json!(number(&input["scroll_amount"]).min(10.0) as u32);
            });
        },
    ),
    subtle(
        "pointer.scroll",
        "amount-in-lines",
        "Turns the wheel three clicks for each",
        |k| {
            k.input("scroll", |input| {
                input["scroll_amount"] = json!(3 * number(&input["scroll_amount"]) as u32);
            });
        },
    ),
    subtle(
        "input.released",
        "keys-stay-down-after-a-failure",
        "Presses a click's keys, and then fails without releasing them",
        |k| {
            k.member(CLICKS, |cx| async move {
                let outcome = cx.run().await;
                if outcome.is_err() && cx.call.input["text"] == "shift" {
                    cx.screen.send(key(Keysym::Shift_L, true))?;
                }
                outcome
            });
        },
    ),
    subtle(
        "input.released",
        "button-stays-down-after-a-failure",
        "Presses for a drag, and then fails without releasing",
        |k| {
            k.member("left_click_drag", |cx| async move {
                let outcome = cx.run().await;
                if outcome.is_err() {
                    cx.run_as("left_mouse_down", json!({})).await?;
                }
                outcome
            });
        },
    ),
    subtle(
        "input.released",
        "super-stays-down",
        "Releases every key but super",
        |k| {
            k.lose("key", |input| input == key(Keysym::Super_L, false));
        },
    ),
];
