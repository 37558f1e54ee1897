//! What a fault is, and the list of them all.

use serde_json::json;
use toolset_test_reference::tools::text;

use super::{
    batches, closing, dialogs, dispatch, downloads, entry, fields, files, hiding, injection, keys,
    loading, logs, looping, network, ordinary_actions, ordinary_reads, ordinary_sessions, pointer,
    reading, reported, reported_input, reported_often, reported_widely, results, scripts, tabs,
    targets, trouble, typing,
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
        entry::FAULTS,
        results::FAULTS,
        batches::FAULTS,
        dispatch::FAULTS,
        looping::FAULTS,
        pointer::FAULTS,
        targets::FAULTS,
        typing::FAULTS,
        keys::FAULTS,
        fields::FAULTS,
        reported_input::FAULTS,
        reading::FAULTS,
        tabs::FAULTS,
        network::FAULTS,
        injection::FAULTS,
        files::FAULTS,
        logs::FAULTS,
        reported::FAULTS,
        closing::FAULTS,
        dialogs::FAULTS,
        downloads::FAULTS,
        hiding::FAULTS,
        loading::FAULTS,
        scripts::FAULTS,
        trouble::FAULTS,
        reported_often::FAULTS,
        ordinary_reads::FAULTS,
        ordinary_actions::FAULTS,
        ordinary_sessions::FAULTS,
        reported_widely::FAULTS,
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
