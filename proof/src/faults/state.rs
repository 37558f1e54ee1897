//! Faults in the form of `browser_state`.

use serde_json::{Value, json};
use toolset_test_reference::tools::text;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "state.placement",
        "two-state-blocks",
        "Sends the block twice on navigate",
        |k| {
            k.output("navigate", |_, blocks| {
                blocks.extend(blocks.last().cloned())
            })
        },
    ),
    subtle(
        "state.placement",
        "state-on-errors",
        "Sends the block on a failed call too",
        |k| {
            k.result(|call, result| {
                if is_member(call) && is_error(result) && !Turn::is_halted(result) {
                    push(
                        &mut result["content"],
                        json!({"type": "browser_state", "tabs": []}),
                    );
                }
            });
        },
    ),
    plain(
        "state.tabs",
        "every-tab-active",
        "Marks every tab active",
        |k| k.tabs(|tab| tab["active"] = json!(true)),
    ),
    subtle(
        "state.tabs",
        "none-active-after-close",
        "Marks no tab active after closing the active one",
        |k| {
            k.member("close_tab", |cx| async move {
                let was_active = cx.browser.find_tab(None)?.id == cx.arg("tab_id");
                let mut blocks = cx.run().await?;
                items_of(&mut blocks[0], "tabs")
                    .filter(|_| was_active)
                    .for_each(|tab| tab["active"] = json!(false));
                Ok(blocks)
            });
        },
    ),
    plain(
        "state.changes",
        "empty-changes",
        "Sends an empty state_changes",
        |k| {
            k.state("*", |_, state| {
                if state.get("state_changes").is_none() {
                    state["state_changes"] = json!([]);
                }
            });
        },
    ),
    subtle(
        "state.changes",
        "start-and-end-together",
        "Reports a quick download's start and end in one block",
        |k| {
            k.state("*", |_, state| {
            for end in sift_changes(state, |change| change["type"] != "download_completed") {
                add_change(state, json!({"type": "download_started", "download_id": end["download_id"], "url": end["url"]}));
                add_change(state, end);
            }
        });
        },
    ),
    subtle(
        "state.fields",
        "raw-titles",
        "Passes a title on with its control characters",
        |k| raw_field(k, "title", "document.title.slice(0, 500).toWellFormed()"),
    ),
    subtle(
        "state.fields",
        "raw-urls",
        "Passes a URL on at any length",
        |k| raw_field(k, "url", "location.href"),
    ),
    plain(
        "state.tab-result",
        "tab-results-with-text",
        "Adds text to tab members' results",
        |k| k.output(TAB_MEMBERS, |_, blocks| blocks.insert(0, text("Done."))),
    ),
    subtle(
        "state.tab-result",
        "new-tab-unannounced",
        "Omits tab_opened from new_tab",
        |k| k.state("new_tab", |_, state| drop(remove(state, "state_changes"))),
    ),
];

/// Fills a field of the active tab straight from the page.
fn raw_field(k: &mut Kit, field: &'static str, expression: &'static str) {
    k.member("navigate left_click list_tabs", move |cx| async move {
        let (mut blocks, raw) = (cx.run().await?, cx.evaluate(expression).await);
        if raw.is_string() && cx.call.input.get("tab_id").is_none() {
            blocks
                .iter_mut()
                .flat_map(active_tab)
                .for_each(|tab| tab[field] = raw.clone());
        }
        Ok(blocks)
    });
}

pub(super) fn repeat_changes(k: &mut Kit, picks: fn(&Value) -> bool) {
    k.state("*", move |cx, state| {
        if !among("new_tab close_tab", &cx.call.name) {
            let fresh = items_of(state, "state_changes")
                .filter(|change| picks(change))
                .map(|change| change.clone());
            let mut earlier = cx.memo.replace(fresh.collect());
            items(&mut earlier).for_each(|change| add_change(state, change.take()));
        } else {
            cx.memo.replace(Value::Null);
        }
    });
}
