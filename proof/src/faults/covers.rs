//! Faults that miss what covers a target, or see a cover where there is none.

use std::time::Duration;

use super::{Fault, subtle};

pub const FAULTS: &[Fault] = &[
    subtle(
        "answer.target",
        "fixed-covers-unseen",
        "Takes a cover with no offsetParent for a hidden one",
        |k| {
            k.take_over("left_click", "ref", "coverOf(element)?.ownerDocument === document && styleOf(coverOf(element)).position === 'fixed' && middleOf(element)");
        },
    ),
    subtle(
        "answer.target",
        "clear-covers-unseen",
        "Clicks through a transparent cover",
        |k| {
            k.take_over("left_click", "ref", "coverOf(element) && styleOf(coverOf(element)).opacity === '0' && middleOf(element)");
        },
    ),
    subtle(
        "answer.target",
        "backdrops-unseen",
        "Clicks under a modal dialog whose own box is elsewhere",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "coverOf(element)?.matches(':modal') && middleOf(element)",
            );
        },
    ),
    subtle(
        "answer.target",
        "any-frame-is-a-hit",
        "Takes any frame at the point for the element's own",
        |k| {
            k.take_over("left_click", "ref", "element.ownerDocument === document && coverOf(element)?.ownerDocument.defaultView.frameElement && middleOf(element)");
        },
    ),
    subtle(
        "answer.target",
        "parent-is-a-hit",
        "Takes a hit on the element's parent for a hit on the element",
        |k| {
            k.take_over("left_click", "ref", "coverOf(element) === element.parentElement && !element.parentElement.matches('body') && middleOf(element)");
        },
    ),
    subtle(
        "answer.target",
        "covers-sought-in-own-frame",
        "Looks for a cover only in the element's own frame",
        |k| {
            k.take_over("left_click", "ref", "element.ownerDocument !== document && inTopViewport(middleOf(element), element.ownerDocument.defaultView)");
        },
    ),
    subtle(
        "answer.target",
        "only-left-click-checks-covers",
        "Looks for a cover only before a left click",
        |k| {
            k.take_over(
                "right_click middle_click double_click triple_click",
                "ref",
                "coverOf(element) && middleOf(element)",
            );
        },
    ),
    subtle(
        "answer.effect",
        "hover-ignores-covers",
        "Hovers over whatever covers the element",
        |k| {
            k.take_over(
                "hover",
                "ref",
                "coverOf(element)?.matches('button') && middleOf(element)",
            );
        },
    ),
    subtle(
        "answer.target",
        "checkbox-clicked-blindly",
        "Sets a checkbox by an unchecked click at its middle",
        |k| {
            k.take_over("form_input", "ref", "element.type === 'checkbox' && element.offsetWidth > 1 && element.checked !== input.value && middleOf(element)");
        },
    ),
    subtle(
        "answer.target",
        "field-clicked-blindly",
        "Focuses a covered field by an unchecked click, and types",
        |k| {
            k.take_over("form_input", "ref", "element.type === 'text' && element.offsetWidth && coverOf(element) && middleOf(element)");
        },
    ),
    subtle(
        "answer.target",
        "partly-covered-clicked-at-middle",
        "Checks that a corner is free, and then clicks the middle",
        |k| {
            k.take_over("left_click", "ref", "coverOf(element) && ((box) => elementAt({ x: box.left + 1, y: box.bottom - 1 }) === element && elementAt({ x: box.right - 1, y: box.bottom - 1 }) === element)(element.getBoundingClientRect()) && middleOf(element)");
        },
    ),
    subtle(
        "answer.target",
        "sticky-bars-unseen",
        "Does not scroll to an element that is in the viewport but under a sticky bar",
        |k| {
            k.take_over("left_click", "ref", "coverOf(element) && styleOf(coverOf(element)).position === 'sticky' && middleOf(element)");
        },
    ),
    subtle(
        "answer.target",
        "scrolls-up-to-the-edge",
        "Scrolls up just far enough, and clicks unchecked",
        |k| {
            k.take_over("left_click", "ref", "middleOf(element).y < 0 && (element.scrollIntoView({ block: 'nearest' }), middleOf(element))");
        },
    ),
    subtle(
        "answer.target",
        "inner-control-is-a-hit",
        "Takes a hit on a card's own button for a hit on the card",
        |k| {
            k.take_over("left_click", "ref", "!coverOf(element) && hitAtMiddle(element) !== element && hitAtMiddle(element).matches('button') && middleOf(element)");
        },
    ),
    subtle(
        "answer.able",
        "slotted-content-is-a-cover",
        "Takes a control's slotted content for a cover",
        |k| {
            k.wrap(
                "pointOn",
                "(own, element) => (hitAtMiddle(element)?.assignedSlot ? null : own(element))",
            );
        },
    ),
    subtle(
        "answer.able",
        "any-sheet-is-a-cover",
        "Refuses an element under a sheet that lets clicks through",
        |k| {
            k.wrap("pointOn", "(own, element) => ([...document.querySelectorAll('body > div')].some((sheet) => styleOf(sheet).position === 'fixed' && styleOf(sheet).pointerEvents === 'none') ? null : own(element))");
        },
    ),
    subtle(
        "pointer.settled",
        "presses-what-hover-brought-up",
        "Checks that the element is at rest, but not that it is still uncovered",
        |k| {
            k.wrap(
                "exported.isReadyToPress",
                "(own, aim) => middleOf(elementOf(aim.ref)).y === aimedAt.y || own(aim)",
            );
        },
    ),
    subtle(
        "answer.able",
        "own-label-is-a-cover",
        "Takes a checkbox's own label for a cover",
        |k| {
            k.take_over("left_click", "ref", "element.labels?.length > 0 && hitAtMiddle(element) !== element && 'That is covered.'");
        },
    ),
    // https://github.com/NousResearch/hermes-agent/pull/38843
    subtle(
        "answer.target",
        "chat-widget-clicked",
        "Clicks the middle of an element, whatever covers it",
        |k| {
            k.take_over("left_click", "ref", "coverOf(element) && middleOf(element)");
        },
    ),
    // https://github.com/zeroclaw-labs/zeroclaw/issues/3041
    subtle(
        "answer.prompt",
        "covered-click-waits-out-timeout",
        "Retries a covered element for 20 s before it gives up",
        |k| {
            k.member("left_click", |cx| async move {
                let outcome = cx.run().await;
                if outcome
                    .as_ref()
                    .is_err_and(|error| error.0.contains("covered"))
                {
                    tokio::time::sleep(Duration::from_secs(20)).await;
                }
                outcome
            });
        },
    ),
    // https://github.com/browserbase/stagehand/pull/683
    subtle(
        "answer.target",
        "forced-click",
        "Scrolls to an element and clicks its middle, with every check switched off",
        |k| {
            k.take_over("left_click", "ref", "element.ownerDocument === document && (element.scrollIntoViewIfNeeded(), middleOf(element))");
        },
    ),
    // https://github.com/getgauge/taiko/issues/2234
    subtle(
        "answer.able",
        "scrolls-behind-the-header",
        "Scrolls every target to the top edge, and then finds it covered",
        |k| {
            k.take_over("left_click", "ref", "(element.scrollIntoView({ behavior: 'instant' }), coverOf(element) && styleOf(coverOf(element)).position === 'sticky' && 'That is covered.')");
        },
    ),
    // https://github.com/siropkin/chrome-bridge/issues/5
    subtle(
        "answer.able",
        "shadow-host-is-a-cover",
        "Takes the host of a control's shadow root for a cover",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "element.getRootNode() !== element.ownerDocument && 'Another element covers it.'",
            );
        },
    ),
];
