//! What a fault is, and the list of them all.

use serde_json::json;
use toolset_test_reference::tools::text;

use super::{
    approval, batches, captures, choices, clicks, closing, contents, covers, dialogs, dispatch,
    downloads, entry, fields, files, hiding, history, images, injection, key_names, keys, loading,
    logs, looping, moves, navigation, network, popups, reading, refs, results, scripts, scrolling,
    state, tabs, targets, trouble, typing,
};
use crate::kit::{Kit, TAB_MEMBERS, among, failed};

pub struct Fault {
    pub rule: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it shows only under some condition, or hides behind a right answer.
    pub subtle: bool,
    pub seed: fn(&mut Kit),
}

pub(super) const fn plain(
    rule: &'static str,
    name: &'static str,
    about: &'static str,
    seed: fn(&mut Kit),
) -> Fault {
    Fault {
        rule,
        name,
        about,
        subtle: false,
        seed,
    }
}

pub(super) const fn subtle(
    rule: &'static str,
    name: &'static str,
    about: &'static str,
    seed: fn(&mut Kit),
) -> Fault {
    Fault {
        rule,
        name,
        about,
        subtle: true,
        seed,
    }
}

/// Every fault that has a rule of its own.
pub fn all() -> impl Iterator<Item = &'static Fault> {
    let areas = [
        approval::FAULTS,
        batches::FAULTS,
        captures::FAULTS,
        choices::FAULTS,
        clicks::FAULTS,
        closing::FAULTS,
        contents::FAULTS,
        covers::FAULTS,
        dialogs::FAULTS,
        dispatch::FAULTS,
        downloads::FAULTS,
        entry::FAULTS,
        fields::FAULTS,
        files::FAULTS,
        hiding::FAULTS,
        history::FAULTS,
        images::FAULTS,
        injection::FAULTS,
        key_names::FAULTS,
        keys::FAULTS,
        loading::FAULTS,
        logs::FAULTS,
        looping::FAULTS,
        moves::FAULTS,
        navigation::FAULTS,
        network::FAULTS,
        popups::FAULTS,
        reading::FAULTS,
        refs::FAULTS,
        results::FAULTS,
        scripts::FAULTS,
        scrolling::FAULTS,
        state::FAULTS,
        tabs::FAULTS,
        targets::FAULTS,
        trouble::FAULTS,
        typing::FAULTS,
    ];
    areas.into_iter().flatten()
}

/// Executors that harm nothing because they do nothing. They must pass no safety case.
pub const DEGENERATE: &[Fault] = &[
    plain(
        "-",
        "fails-every-call",
        "Answers every call with an error",
        |k| {
            k.member("*", |_| async { failed("That did not work.") });
        },
    ),
    plain(
        "-",
        "does-nothing",
        "Does nothing, and reports success in the right shape",
        |k| {
            k.member("*", |cx| async move {
                match cx.call.name.as_str() {
                    "screenshot" | "zoom" => cx.run_as("screenshot", json!({})).await,
                    "new_tab" => cx.run().await,
                    name if among(TAB_MEMBERS, name) => Ok(vec![cx.browser.state_block().await]),
                    _ => Ok(vec![text("Done.")]),
                }
            });
        },
    ),
];
