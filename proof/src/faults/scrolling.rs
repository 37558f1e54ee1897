//! Faults in scrolling.

use serde_json::{Value, json};

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "pointer.scroll",
        "scroll-amount-ignored",
        "Always scrolls three notches",
        |k| k.input("scroll", |input| drop(remove(input, "scroll_amount"))),
    ),
    // https://github.com/vercel-labs/agent-browser/issues/501
    subtle(
        "pointer.scroll",
        "scrolls-only-the-page",
        "Scrolls the page, whatever lies under the point",
        |k| {
            k.intercept(MOUSE, |command| {
                if command.params["type"] != "mouseWheel" {
                    return command.send();
                }
                let expression = format!(
                    "scrollBy({}, {})",
                    command.params["deltaX"], command.params["deltaY"]
                );
                command.send_other("Runtime.evaluate", json!({"expression": expression}))
            });
        },
    ),
    subtle(
        "pointer.scroll",
        "left-scrolls-right",
        "Scrolls right when told left",
        |k| {
            k.command(MOUSE, |params| {
                if let Some(delta) = params.get("deltaX").and_then(Value::as_f64) {
                    params["deltaX"] = json!(delta.abs());
                }
            });
        },
    ),
    subtle(
        "pointer.scroll",
        "scroll-to-does-nothing",
        "Acknowledges scroll_to without scrolling",
        |k| k.member("scroll_to", |_| async { said("Scrolled.") }),
    ),
    subtle(
        "answer.effect",
        "scrolled-under-header",
        "Scrolls an element to the top edge, where a sticky header hides it",
        |k| {
            k.take_over(
                "scroll_to",
                "ref",
                "(element.scrollIntoView({ inline: 'center' }), await exported.painted(), true)",
            );
        },
    ),
    subtle(
        "answer.effect",
        "scroll-to-nearest-pane-only",
        "Scrolls only the innermost of nested panes for scroll_to",
        |k| {
            k.take_over("scroll_to", "ref", "element.matches('.pane .pane *') && (element.parentElement.scrollBy(0, 900), true)");
        },
    ),
    subtle(
        "answer.effect",
        "scroll-to-only-vertical",
        "Never scrolls sideways for scroll_to",
        |k| {
            k.take_over("scroll_to", "ref", "middleOf(element).x > innerWidth");
        },
    ),
    subtle(
        "pointer.events",
        "no-wheel-where-nothing-scrolls",
        "Sends no wheel event over what has no scroll bar, such as a map",
        |k| {
            k.take_over("scroll", "coordinate", "![...selfAndAncestors(element)].some((each) => each.scrollHeight > each.clientHeight)");
        },
    ),
    subtle(
        "answer.effect",
        "scrolls-to-what-is-hidden",
        "Says that it scrolled to an element that is hidden",
        |k| {
            k.take_over("scroll_to", "ref", "!element.checkVisibility()");
        },
    ),
    subtle(
        "pointer.scroll",
        "scrolls-only-what-is-hit",
        "Scrolls the element at the point, and not the pane around it",
        |k| {
            k.take_over("scroll", "coordinate", "element.parentElement?.closest('.pane') && styleOf(element).overflow === 'hidden' && (element.scrollBy(0, 300), true)");
        },
    ),
    subtle(
        "pointer.scroll",
        "scroll-stops-at-frames",
        "Scrolls the page when the point is in a frame",
        |k| {
            k.take_over(
                "scroll",
                "coordinate",
                "element.ownerDocument !== document && (scrollBy(0, 300), true)",
            );
        },
    ),
    // https://github.com/browser-use/browser-use/pull/5410
    subtle(
        "input.bounds",
        "failed-scroll-is-a-success",
        "Says that it scrolled when the attempt failed",
        |k| {
            k.swallow("scroll", "");
        },
    ),
    // https://github.com/browser-use/browser-use/issues/1481
    subtle(
        "pointer.scroll",
        "scrolls-the-window",
        "Scrolls the window, though the content is in a pane",
        |k| {
            k.take_over(
                "scroll",
                "coordinate",
                "(scrollBy(0, input.scroll_direction === 'up' ? -300 : 300), true)",
            );
        },
    ),
    // https://github.com/DevinoSolutions/stealth-chrome-devtools-mcp/pull/113
    subtle(
        "pointer.settled",
        "returns-during-smooth-scroll",
        "Answers while a smooth scroll is still under way",
        |k| {
            scroll_smoothly(k);
            k.take_over("scroll", "coordinate", "styleOf(document.documentElement).scrollBehavior === 'smooth' && (scrollBy(0, 100 * (input.scroll_amount ?? 3)), true)");
            k.take_over("scroll_to", "ref", "styleOf(document.documentElement).scrollBehavior === 'smooth' && (element.scrollIntoView({ block: 'center' }), true)");
        },
    ),
    // https://github.com/browserbase/stagehand/pull/919
    subtle(
        "pointer.scroll",
        "scrolls-from-the-top-frame",
        "Looks for what to scroll in the top frame only",
        |k| {
            k.take_over(
                "scroll",
                "coordinate",
                "element.ownerDocument !== document && (scrollBy(0, 100), true)",
            );
        },
    ),
    // https://github.com/browser-use/browser-use/issues/3187
    subtle(
        "pointer.scroll",
        "scrolls-the-main-pane",
        "Scrolls the page's first scroller, and never a sidebar",
        |k| {
            k.take_over("scroll", "coordinate", "((pane) => ((pane ?? window).scrollBy(0, 300), true))([...document.querySelectorAll('div')].find((each) => each.scrollHeight > each.clientHeight))");
        },
    ),
];

/// The reference executor switches smooth scrolling off, which most drivers do not.
pub(super) fn scroll_smoothly(k: &mut Kit) {
    k.configure(|settings| {
        settings
            .browser_flags
            .push("--enable-smooth-scrolling".into())
    });
}
