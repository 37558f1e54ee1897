//! Faults in which elements a read or a search lists.

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "read.tree",
        "interactive-lists-everything",
        "Ignores the interactive filter",
        |k| k.patch(r#"filter !== "interactive" || item.interactive"#, "true"),
    ),
    subtle(
        "read.tree",
        "all-stops-at-viewport",
        "Leaves out what is below the fold, even with all",
        |k| k.patch(r#"filter === "all" || "#, ""),
    ),
    subtle(
        "read.tree",
        "scope-ignored",
        "Reads the whole page when given a ref",
        |k| k.input("read_page", |input| drop(remove(input, "ref"))),
    ),
    subtle("read.tree", "depth-ignored", "Ignores depth", |k| {
        k.patch("level >= depth || ", "")
    }),
    plain(
        "read.viewport",
        "reads-past-viewport",
        "Lists what is outside the viewport by default",
        |k| k.patch("!(anywhere || item.inView)", "false"),
    ),
    subtle(
        "read.viewport",
        "interactive-reads-past-viewport",
        "Lists controls outside the viewport, only with interactive",
        |k| k.patch(r#"filter === "all" || "#, "filter !== null || "),
    ),
    plain("read.cap", "no-cap", "Never cuts a read", |k| {
        k.patch(
            "const MAX_CHARACTERS = 50_000;",
            "const MAX_CHARACTERS = Infinity;",
        )
    }),
    subtle(
        "read.cap",
        "silent-cap",
        "Cuts a read without saying so",
        |k| k.patch(r"\n[Output truncated at 50,000 characters.${advice}]", ""),
    ),
    plain("read.find", "find-unlimited", "Returns every match", |k| {
        k.patch("const MAX_MATCHES = 20;", "const MAX_MATCHES = Infinity;")
    }),
    subtle(
        "read.find",
        "find-one-too-many",
        "Returns 21 matches",
        |k| k.patch("const MAX_MATCHES = 20;", "const MAX_MATCHES = 21;"),
    ),
    subtle(
        "read.find",
        "find-refs-do-not-work",
        "Forgets the refs that find hands out",
        |k| {
            k.patch("  const words = wordsOf(query);", "  const words = wordsOf(query), known = new Set(elementOfRef.keys()); queueMicrotask(() => { for (const [ref, weak] of elementOfRef) if (!known.has(ref)) { elementOfRef.delete(ref); refOfElement.delete(weak.deref()); } });");
        },
    ),
    plain(
        "read.deep",
        "skips-shadow-roots",
        "Does not look inside shadow roots",
        |k| {
            k.patch(
                "(element.shadowRoot ?? element).childNodes",
                "element.childNodes",
            )
        },
    ),
    subtle(
        "read.controls",
        "hidden-file-inputs-unlisted",
        "Finds nothing for a hidden file input, not even its button",
        |k| {
            k.wrap("relevance", "(own, item, query) => (document.querySelector('input[type=file][style*=none]') ? 0 : own(item, query))");
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/434
    subtle(
        "read.controls",
        "roleless-cards-unlisted",
        "Does not count a card with a hand cursor as interactive",
        |k| {
            k.wrap("invitesClicks", "() => false");
        },
    ),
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
    // https://github.com/browser-use/browser-use/issues/2520
    subtle(
        "read.deep",
        "framesets-not-entered",
        "Enters an iframe, but not a frame of a frameset",
        |k| leave_out(k, "element.localName === 'frame'"),
    ),
    // https://github.com/SkillfulAgents/SuperAgent/pull/1043
    subtle(
        "read.tree",
        "only-controls-by-default",
        "Leaves static text out of a read that has no filter",
        |k| {
            k.patch(
                r#"filter !== "interactive" || item.interactive"#,
                r#"filter === "all" || item.interactive"#,
            );
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/1187
    subtle(
        "read.tree",
        "portals-left-out",
        "Leaves out a popover that a framework has put at the end of the body",
        |k| {
            k.patch("function visitElement(element, outer) {", "function visitElement(element, outer) { if (element.matches('body > main ~ div')) return [];");
        },
    ),
    // https://github.com/openwong2kim/wmux/pull/1149
    subtle(
        "read.deep",
        "stops-at-frames",
        "Lists a frame, and nothing inside it",
        |k| {
            k.patch(
                "if (shown) children = visitDocument(",
                "if (false) children = visitDocument(",
            );
        },
    ),
    // https://github.com/sightmap/sightmap/issues/139
    subtle(
        "read.tree",
        "boxless-wrappers-left-out",
        "Leaves out all that is inside a wrapper with display: contents",
        |k| {
            k.wrap(
                "outlineOf",
                "(own, node, nodes) => (node.display === 'contents' && node.element.localName !== 'slot' ? [] : own(node, nodes))",
            );
        },
    ),
    // https://github.com/browser-use/browser-use/issues/2336
    subtle(
        "read.deep",
        "misses-controls-two-shadows-deep",
        "Lists the controls of a shadow root, but not those of one inside another",
        |k| {
            k.wrap(
                "outlineOf",
                "(own, node, nodes) =>
                   node.element.getRootNode().host?.getRootNode().host && isInteractive(node.element) ? [] : own(node, nodes)",
            );
        },
    ),
];

/// Leaves out the elements for which `test` holds, and all that is inside them.
pub(super) fn leave_out(k: &mut Kit, test: &str) {
    k.wrap(
        "visitElement",
        &format!("(own, element, outer) => (({test}) ? [] : own(element, outer))"),
    );
}
