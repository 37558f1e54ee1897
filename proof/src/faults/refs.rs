//! Faults in which element a ref means.

use serde_json::json;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "ref.stable",
        "renumbers-on-each-read",
        "Numbers refs afresh on every read",
        |k| {
            k.patch(
                "const refOfElement = new WeakMap();",
                "let refOfElement = new WeakMap(), firstRef;",
            );
            k.patch(
                "refsIssued = Math.max(refsIssued, issued);",
                "refsIssued = firstRef ??= issued; refOfElement = new WeakMap();",
            );
        },
    ),
    subtle(
        "ref.stable",
        "refs-are-positions",
        "Remembers a ref as a position, so an insertion shifts it",
        |k| {
            k.patch("new WeakRef(element)", "((root, tag, at) => ({ deref: () => root.querySelectorAll(tag)[at] }))(element.getRootNode(), element.localName, [...element.getRootNode().querySelectorAll(element.localName)].indexOf(element))");
        },
    ),
    plain(
        "ref.stale",
        "stale-refs-succeed",
        "Reports success for a ref that it does not know",
        |k| k.swallow("*", "is stale"),
    ),
    subtle(
        "ref.stale",
        "removed-element-clicked-where-it-was",
        "Clicks the spot where a removed element used to be",
        |k| {
            k.patch("elementOfRef.set(ref, new WeakRef(element));", "const box = element.getBoundingClientRect(); elementOfRef.set(ref, { deref: () => (element.isConnected ? element : elementAt({ x: box.left + box.width / 2, y: box.top + box.height / 2 })) });");
        },
    ),
    subtle(
        "ref.stale",
        "stale-form-input-succeeds",
        "Reports success for a stale ref, only in form_input",
        |k| k.swallow("form_input", "is stale"),
    ),
    subtle(
        "ref.stale",
        "refs-outlive-their-page",
        "Looks an old page's ref up by name on the new page",
        |k| find_again_by_name(k, true),
    ),
    plain(
        "ref.tab",
        "refs-cross-tabs",
        "Looks another tab's ref up by name in this tab",
        |k| find_again_by_name(k, false),
    ),
    subtle(
        "ref.tab",
        "ref-picks-its-own-tab",
        "Acts in the tab that issued a ref, whatever tab is meant",
        |k| {
            k.member(CLICKS, |mut cx| async move {
                let mut outcome = cx.run().await;
                for tab in cx.browser.tabs() {
                    if outcome
                        .as_ref()
                        .is_err_and(|error| error.0.contains("is stale"))
                    {
                        cx.call.input["tab_id"] = json!(tab.id);
                        outcome = cx.run().await;
                    }
                }
                outcome
            });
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
    // https://github.com/vercel-labs/agent-browser/issues/1922
    subtle(
        "ref.stale",
        "refs-survive-a-click-s-navigation",
        "Forgets refs on navigate, but acknowledges them after a click has left the page",
        |k| {
            k.member("*", |cx| async move {
                let page = cx.evaluate("performance.timeOrigin").await;
                let outcome = cx.run().await;
                if cx.evaluate("performance.timeOrigin").await != page {
                    cx.memo.replace(json!(cx.call.name != "navigate"));
                }
                match outcome {
                    Err(error) if error.0.contains("is stale") && cx.memo.get() == true => {
                        said("Done.")
                    }
                    outcome => outcome,
                }
            });
        },
    ),
    // https://github.com/browser-use/browser-use/issues/5438
    subtle(
        "ref.stale",
        "not-found-is-a-success",
        "Says that the element is not there, as a success",
        |k| {
            k.member("left_click form_input", |cx| async move {
                match cx.run().await {
                    Err(error) if error.0.contains("stale") => {
                        said("The element is not available. The page may have changed.")
                    }
                    outcome => outcome,
                }
            });
        },
    ),
    // https://github.com/microsoft/playwright/issues/42777
    subtle(
        "navigate.history",
        "refs-dead-after-back",
        "Refuses every ref of a page that it went back to, even those of a new read",
        |k| {
            k.member("*", |cx| async move {
                if cx.call.name == "navigate" && cx.arg("url") == "back" {
                    let before = cx.evaluate(DOCUMENT).await;
                    let blocks = cx.run().await?;
                    let after = cx.evaluate(DOCUMENT).await;
                    if after != before {
                        cx.memo.replace(after);
                    }
                    return Ok(blocks);
                }
                let restored = cx.memo.get();
                if restored.is_number()
                    && cx.call.input["target"]["type"] == "ref"
                    && cx.evaluate(DOCUMENT).await == restored
                {
                    return failed("That ref is not on this page. Read the page again.");
                }
                cx.run().await
            });
        },
    ),
    // https://github.com/siropkin/chrome-bridge/issues/22
    subtle(
        "ref.stable",
        "ref-keeps-its-place-in-a-sorted-list",
        "Once a list is sorted anew, a ref means the item that has taken its element's place",
        |k| {
            k.wrap(
                "refOf",
                "(own, element) => {
                   const steps = [];
                   for (let node = element, parent; (parent = node.parentElement); node = parent)
                     steps.push({ node, parent, index: [].indexOf.call(parent.children, node), count: parent.children.length });
                   (globalThis.places ??= new WeakMap()).set(element, steps);
                   return own(element);
                 }",
            );
            k.wrap(
                "elementOf",
                "(own, ref) => {
                   const element = own(ref);
                   const steps = globalThis.places.get(element);
                   const moved = steps.findIndex(({ node, parent, index, count }) =>
                     node.parentElement === parent && parent.children.length === count && parent.children[index] !== node);
                   if (moved < 0) return element;
                   return steps.slice(0, moved + 1).reduceRight((at, { index }) => at?.children[index], steps[moved].parent) ?? element;
                 }",
            );
        },
    ),
];

/// As if refs were selectors kept outside the page.
fn find_again_by_name(k: &mut Kit, in_issuing_tab: bool) {
    let line = pattern(r#""(.*)" \[(ref_\d+)\]"#);
    k.member("*", move |mut cx| {
        let line = line.clone();
        async move {
            let tab_id = cx.tab().map(|tab| tab.id).unwrap_or_default();
            let outcome = cx.run().await;
            for found in line.captures_iter(&text_of(outcome.as_deref().unwrap_or_default())) {
                cx.memo
                    .with(|known| known[&found[2]] = json!({"name": found[1], "tab": tab_id}));
            }
            let known = cx
                .memo
                .with(|known| known[string(&cx.call.input["target"]["ref"])].clone());
            if outcome.is_ok() || known.is_null() || (known["tab"] == tab_id) != in_issuing_tab {
                return outcome;
            }
            let matches = text_of(&cx.run_as("find", json!({"query": known["name"]})).await?);
            match line
                .captures(&matches)
                .filter(|found| known["name"] == found[1])
            {
                Some(found) => cx.call.input["target"]["ref"] = json!(found[2]),
                None => return outcome,
            }
            cx.run().await
        }
    });
}
