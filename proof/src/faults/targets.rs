//! Faults in aiming at targets that are out of view, moving, framed, oddly shaped or disabled.

use super::scrolling::scroll_smoothly;
use super::{Fault, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    subtle(
        "answer.effect",
        "position-kept-from-read",
        "Clicks where an element was when it was read, if it has moved far",
        |k| {
            k.wrap(
                "refOf",
                "(own, element) => ((element.wasAt = middleOf(element)), own(element))",
            );
            k.take_over("left_click", "ref", "element.offsetWidth && middleOf(element).x - element.wasAt.x > 300 && element.wasAt");
        },
    ),
    subtle(
        "answer.target",
        "hidden-clicked-at-origin",
        "Clicks the corner of the page for an element that has been hidden",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "!element.checkVisibility() && { x: 0, y: 0 }",
            );
        },
    ),
    subtle(
        "answer.target",
        "sideways-clipping-unseen",
        "Takes an element for visible though its scroller hides it to one side",
        |k| {
            k.take_over("left_click", "ref", "element.parentElement.scrollWidth > element.parentElement.clientWidth && styleOf(element.parentElement).overflowX === 'auto' && coverOf(element) && middleOf(element)");
        },
    ),
    subtle(
        "answer.target",
        "scrolls-nearest-pane-only",
        "Scrolls only the innermost of nested panes before a click",
        |k| {
            k.take_over("left_click", "ref", "element.matches('.pane .pane *') && ((element.parentElement.scrollTop = element.offsetTop - element.parentElement.offsetTop), middleOf(element))");
        },
    ),
    subtle(
        "answer.target",
        "measures-during-smooth-scroll",
        "Clicks while a smooth scroll is still under way",
        |k| {
            scroll_smoothly(k);
            k.take_over("left_click", "ref", "styleOf(document.documentElement).scrollBehavior === 'smooth' && (element.scrollIntoView(), { x: middleOf(element).x, y: Math.min(middleOf(element).y, innerHeight - 1) })");
        },
    ),
    subtle(
        "answer.target",
        "wrapped-link-clicked-at-middle",
        "Clicks the middle of the box around all of a link's lines",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "element.getClientRects().length > 1 && middleOf(element)",
            );
        },
    ),
    subtle(
        "answer.target",
        "shape-taken-for-its-box",
        "Takes a clipped shape for the whole of its box",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "styleOf(element).clipPath.startsWith('polygon') && middleOf(element)",
            );
        },
    ),
    subtle(
        "answer.able",
        "tall-elements-refused",
        "Refuses an element that does not fit in the viewport",
        |k| {
            k.wrap(
                "pointOn",
                "(own, element) => (element.offsetHeight > innerHeight ? null : own(element))",
            );
        },
    ),
    subtle(
        "answer.target",
        "transforms-ignored",
        "Aims by offsetLeft and offsetTop, which ignore a transform",
        |k| {
            k.take_over("left_click", "ref", "styleOf(element).transform !== 'none' && { x: element.offsetLeft + element.offsetWidth / 2, y: element.offsetTop + element.offsetHeight / 2 }");
        },
    ),
    subtle(
        "answer.target",
        "frame-scale-ignored",
        "Adds a frame's offset, but not its scale",
        |k| {
            k.take_over("left_click", "ref", "element.ownerDocument.defaultView.frameElement?.style.transform && ((place, middle) => ({ x: place.x + middle.x, y: place.y + middle.y }))(placeOf(element.ownerDocument.defaultView.frameElement), middleOf(element))");
        },
    ),
    subtle(
        "answer.effect",
        "empty-box-clicked",
        "Clicks the empty box of an element whose content lies outside it",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "((link) => link?.offsetWidth === 0 && middleOf(link))((element.closest ? element : element.parentElement).closest('a'))",
            );
        },
    ),
    subtle(
        "pointer.settled",
        "presses-where-it-was",
        "Presses though the element has moved since the pointer set out",
        |k| {
            k.wrap(
                "exported.isReadyToPress",
                "(own, aim) => middleOf(elementOf(aim.ref)).y !== aimedAt.y || own(aim)",
            );
        },
    ),
    subtle(
        "answer.able",
        "waits-for-endless-animation",
        "Refuses an element whose animation never ends",
        |k| {
            k.wrap(
                "pointOn",
                "(own, element) => (element.getAnimations().length ? null : own(element))",
            );
        },
    ),
    subtle(
        "answer.effect",
        "disabled-clicked",
        "Says that it clicked a button that has the disabled attribute",
        |k| {
            k.take_over("left_click", "ref", "element.disabled && middleOf(element)");
        },
    ),
    subtle(
        "answer.effect",
        "disabled-fieldset-unseen",
        "Looks at a button's own disabled attribute only",
        |k| {
            k.wrap(
                "isDisabled",
                "(own, element) => (element.closest('fieldset') ? element.disabled : own(element))",
            );
        },
    ),
    subtle(
        "answer.able",
        "disabled-not-hovered",
        "Refuses to hover over a disabled control",
        |k| {
            k.wrap(
                "exported.aimAtRef",
                "(own, aim) => own({ ...aim, toPress: true })",
            );
        },
    ),
    subtle(
        "target.locked",
        "aria-disabled-clicked",
        "Says that it clicked a control with aria-disabled",
        |k| {
            k.wrap(
                "isDisabled",
                "(own, element) => !element.ariaDisabled && own(element)",
            );
        },
    ),
    subtle(
        "pointer.click",
        "ref-click-never-scrolls",
        "Clicks where an element is without scrolling to it",
        |k| {
            k.take_over(CLICKS, "ref", "!pointOn(element) && { x: 0, y: 0 }");
        },
    ),
    // https://github.com/ulixee/secret-agent/pull/276
    subtle(
        "read.deep",
        "frame-offset-forgotten",
        "Clicks a framed control as if its frame were at the origin",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "element.ownerDocument !== document && middleOf(element)",
            );
        },
    ),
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
    // https://github.com/browser-use/browser-use/issues/566
    subtle(
        "read.deep",
        "nested-frames-unreachable",
        "Lists a control in a frame within a frame, and cannot find it again to click it",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "element.ownerDocument.defaultView.parent !== window && 'The element was not found.'",
            );
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/1044
    subtle(
        "pointer.click",
        "off-screen-click-lost",
        "Says that it clicked an element below the fold",
        |k| {
            k.take_over("left_click", "ref", "middleOf(element).y > innerHeight");
        },
    ),
    // https://github.com/browser-use/browser-use/pull/4398
    subtle(
        "pointer.click",
        "measures-then-scrolls",
        "Measures an element, scrolls to it, and clicks the old place",
        |k| {
            k.take_over("left_click", "ref", "((middle) => (element.scrollIntoViewIfNeeded(), { x: middle.x, y: Math.min(middle.y, innerHeight - 1) }))(middleOf(element))");
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/5
    subtle(
        "answer.able",
        "namesakes-refused",
        "Looks a ref up by role and name, and refuses it if another name contains its own",
        |k| {
            k.take_over(
                "left_click",
                "ref",
                "((items) => {
                   const own = items.find((item) => item.element === element && item.role !== 'text');
                   const matches = (item) => item.role === own.role && item.name.toLowerCase().includes(own.name.toLowerCase());
                   return own?.name && items.filter(matches).length > 1 && 'Several elements match.';
                 })([...descendants(outline(null))].filter((item) => item.element.ownerDocument === element.ownerDocument))",
            );
        },
    ),
    // https://github.com/grafana/k6/issues/4980
    subtle(
        "read.deep",
        "aims-by-the-frame-s-own-corner",
        "Clicks a ref in a frame at its place within the frame, as if that were the page",
        |k| {
            k.take_over(
                CLICKS,
                "ref",
                "element.ownerDocument !== document && (pointOn(element) || (await reveal(element)), middleOf(element))",
            );
        },
    ),
];
