//! Faults from public bug reports, in how ordinary pages are read.

use super::{Fault, subtle};
use crate::kit::*;

/// Leaves out the elements for which `test` holds, and all that is inside them.
fn leave_out(k: &mut Kit, test: &str) {
    k.wrap(
        "visitElement",
        &format!("(own, element, outer) => (({test}) ? [] : own(element, outer))"),
    );
}

pub const FAULTS: &[Fault] = &[
    // https://github.com/microsoft/playwright/issues/36296
    subtle(
        "read.tree",
        "visible-inside-hidden-left-out",
        "Stops at an element with visibility: hidden, though a child is visible again",
        |k| leave_out(k, "styleOf(element).visibility === 'hidden'"),
    ),
    // https://github.com/browser-use/browser-use/pull/4536
    subtle(
        "read.tree",
        "left-out-under-a-tinted-sheet",
        "Takes controls for covered by a tinted sheet that lets clicks through",
        |k| {
            leave_out(
                k,
                "isInteractive(element) && [...document.querySelectorAll('body > div')].map(styleOf).some((style) =>
                   style.inset === '0px' && style.pointerEvents === 'none' && rgba(style.backgroundColor).alpha > 0)",
            );
        },
    ),
    // https://github.com/browser-use/browser-use/pull/3039
    subtle(
        "read.tree",
        "stops-at-thirty-levels",
        "Looks no deeper than 30 elements, whatever depth is asked for",
        |k| leave_out(k, "[...selfAndAncestors(element)].length > 30"),
    ),
    // https://github.com/browser-use/browser-use/issues/2290
    subtle(
        "read.tree",
        "modal-dialog-left-out",
        "Lists the page behind a modal dialog, and not the dialog",
        |k| leave_out(k, "element.matches(':modal')"),
    ),
    // https://github.com/manaflow-ai/cmux/pull/10231
    subtle(
        "read.controls",
        "labels-lend-no-name",
        "Gives no name to a field that has only a label element",
        |k| k.patch("visibleText([...(element.labels ?? [])])", "''"),
    ),
    // https://github.com/browser-use/jev-ultrafast/pull/44
    subtle(
        "read.controls",
        "transparent-toggles-unlisted",
        "Leaves out a transparent radio button or checkbox whose label is visible",
        |k| k.wrap("toggleDrawnBy", "() => null"),
    ),
    // https://github.com/browser-use/jev-ultrafast/pull/69
    subtle(
        "read.controls",
        "date-fields-unlisted",
        "Has no role for a date or time field, and so leaves it out",
        |k| {
            leave_out(
                k,
                "element.matches('input:is([type^=date], [type=time], [type=month], [type=week])')",
            );
        },
    ),
    // https://github.com/leeguooooo/chrome-use/issues/44
    subtle(
        "read.controls",
        "disabled-controls-unlisted",
        "Does not count a disabled control as interactive",
        |k| {
            k.wrap(
                "outlineOf",
                "(own, ...all) => own(...all).map((item) => (item.element.disabled ? { ...item, interactive: false } : item))",
            );
        },
    ),
    // https://github.com/SkillfulAgents/SuperAgent/pull/341
    subtle(
        "read.whole",
        "editor-reads-as-empty",
        "Reads an editor's text from its value, which it does not have",
        |k| {
            k.wrap(
                "outlineOf",
                "(own, node, nodes) => own(node.element.isContentEditable ? { ...node, children: [] } : node, nodes)",
            );
        },
    ),
    // https://github.com/browser-use/browser-use/issues/2520
    subtle(
        "read.deep",
        "framesets-not-entered",
        "Enters an iframe, but not a frame of a frameset",
        |k| leave_out(k, "element.localName === 'frame'"),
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
    // https://github.com/SawyerHood/dev-browser/pull/140
    subtle(
        "ref.stale",
        "refs-outlive-their-frame",
        "Looks a ref up again in its frame, after the frame has gone to another page",
        |k| {
            k.wrap(
                "refOf",
                "(own, element) => {
                   const frame = element.ownerDocument.defaultView.frameElement;
                   if (frame) (globalThis.framed ??= new Map()).set(own(element), { frame, element });
                   return own(element);
                 }",
            );
            k.wrap(
                "elementOf",
                "(own, ref) => {
                   const { frame, element } = globalThis.framed?.get(ref) ?? {};
                   const hasMoved = frame?.contentDocument && frame.contentDocument !== element.ownerDocument;
                   return (hasMoved && frame.contentDocument.querySelector(element.localName)) || own(ref);
                 }",
            );
        },
    ),
    // https://github.com/browser-use/browser-use/pull/3749
    subtle(
        "read.text",
        "short-lines-dropped",
        "Drops lines of one or two characters from the page's text",
        |k| {
            k.text("get_page_text", |text| {
                pattern(r"(?m)^.{1,2}\n").replace_all(text, "").into()
            });
        },
    ),
    // https://github.com/browser-use/browser-use/pull/5146
    subtle(
        "read.text",
        "percent-escapes-stripped",
        "Removes all that looks like a percent escape from the page's text",
        |k| {
            k.text("get_page_text", |text| {
                pattern("%[[:xdigit:]]{2}").replace_all(text, "").into()
            });
        },
    ),
    // https://github.com/browser-use/browser-use/issues/5629
    subtle(
        "read.text",
        "code-taken-for-state",
        "Drops visible code whose id has the word data or state",
        |k| leave_out(k, "element.matches('code:is([id*=data], [id*=state])')"),
    ),
    // https://github.com/browser-use/browser-use/pull/4578
    subtle(
        "read.whole",
        "single-characters-unlisted",
        "Leaves a text of one character out of the tree",
        |k| {
            k.wrap(
                "outlineOf",
                "(own, node, nodes) => own({ ...node, children: node.children.filter((child) => child.text?.trim().length !== 1) }, nodes)",
            );
        },
    ),
    // https://github.com/luin/readability/issues/94
    subtle(
        "read.whole",
        "first-article-only",
        "Gives the text of the first article, however many there are",
        |k| {
            k.wrap(
                "exported.pageText",
                "(own) => {
                   const first = [...descendants(visibleTree())].find((node) => node.element?.matches('article:has(~ article)'));
                   return first ? reading([squeeze(textOf(first))]) : own();
                 }",
            );
        },
    ),
    // https://github.com/langchain-ai/langchain/issues/4265
    subtle(
        "read.whole",
        "non-ascii-escaped",
        "Writes every character beyond ASCII in the tree as an escape",
        |k| {
            k.wrap(
                "lineOf",
                r"(own, item) => own(item).replace(/[^\0-~]/g, (unit) => '\\u' + unit.charCodeAt(0).toString(16).padStart(4, 0))",
            );
        },
    ),
];
