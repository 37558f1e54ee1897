//! Faults that lose or spoil some of what a page says.

use super::reading::leave_out;
use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "read.text",
        "text-is-markup",
        "Returns the visible text wrapped in its tags",
        |k| {
            k.patch("visibleTree().map(textOf)", r"visibleTree().map(function markup(node) { return node.element ? `<${node.element.localName}>${node.children.map(markup).join('')}</${node.element.localName}>\n` : node.text; })");
        },
    ),
    subtle(
        "read.text",
        "text-stops-at-viewport",
        "Returns only the text that is on the screen",
        |k| {
            k.patch("visibleTree().map(textOf)", r"[...descendants(visibleTree())].map((node) => (node.element ? '\n' : node.inView ? node.text : ''))");
        },
    ),
    subtle(
        "read.whole",
        "text-skips-frames",
        "Leaves a frame's text out of the page's",
        |k| {
            k.patch(
                "function textOf(node) {",
                "function textOf(node) { if (node.element?.localName === 'iframe') return '';",
            );
        },
    ),
    subtle(
        "read.whole",
        "cells-run-together",
        "Puts nothing between the cells of a table",
        |k| {
            k.patch("function textOf(node) {", "function textOf(node) { if (node.display === 'table-cell') return node.children.map(textOf).join('');");
        },
    ),
    subtle(
        "read.whole",
        "reads-only-html",
        "Cannot read a document that is not HTML",
        |k| {
            k.fail_if(
                READS,
                "document.contentType !== 'text/html'",
                "The page has no content.",
            );
        },
    ),
    subtle(
        "read.whole",
        "values-from-the-markup",
        "Lists a field's value attribute, and not what it holds",
        |k| {
            k.patch(
                "quote(String(element.value)",
                "quote(String(element.getAttribute('value') ?? element.value)",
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
    // https://github.com/browser-use/browser-use/pull/3749
    subtle(
        "read.text",
        "short-lines-dropped",
        "Drops lines of one or two characters from the page's text",
        |k| k.strip("get_page_text", r"(?m)^.{1,2}\n"),
    ),
    // https://github.com/browser-use/browser-use/pull/5146
    subtle(
        "read.text",
        "percent-escapes-stripped",
        "Removes all that looks like a percent escape from the page's text",
        |k| k.strip("get_page_text", "%[[:xdigit:]]{2}"),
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
    // https://github.com/browser-use/browser-use/pull/1836
    subtle(
        "read.whole",
        "ticks-unlisted",
        "Lists a checkbox without saying whether it is ticked",
        |k| {
            k.wrap(
                "detailsOf",
                "(own, element, role) => own(element, role).filter((detail) => detail !== 'checked')",
            );
        },
    ),
];
