//! Faults in the tabs that a page opens.

use serde_json::{Value, json};

use super::state::repeat_changes;
use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "tabs.popup",
        "popups-unlisted",
        "Never lists a tab that a page opened",
        |k| {
            k.state("*", |cx, state| {
                if cx.call.name != "new_tab" {
                    for popup in sift_changes(state, is_download) {
                        cx.memo
                            .with(|hidden| hidden[string(&popup["tab_id"])] = json!(true));
                    }
                }
                let hidden = cx.memo.get();
                retain(state, "tabs", |tab| {
                    tab["active"] == true || hidden[string(&tab["tab_id"])].is_null()
                });
            });
        },
    ),
    subtle(
        "tabs.popup",
        "popup-announced-twice",
        "Announces a popup again on the next result",
        |k| repeat_changes(k, |change| !is_download(change)),
    ),
    subtle(
        "tabs.popup",
        "wedged-by-a-popup",
        "Fails every call once a page has opened a tab, the click that opened it too",
        |k| {
            k.member("*", |cx| async move {
                let outcome = cx.run().await;
                let asked_for = cx.memo.with(|tabs| {
                    *tabs = json!(number(tabs) + f64::from(cx.call.name == "new_tab"));
                    number(tabs)
                });
                match cx.browser.tabs().len() as f64 > asked_for + 1.0 {
                    true => failed("The tab is not ready."),
                    false => outcome,
                }
            });
        },
    ),
    subtle(
        "tabs.popup",
        "popups-never-run",
        "Lists a popup, but leaves it paused for the debugger",
        |k| {
            let paused = k.watch(|sessions: &mut Vec<Value>, event| {
                if event.params["targetInfo"]["openerId"].is_string() {
                    sessions.push(event.params["sessionId"].clone());
                }
            });
            k.intercept(
                "Runtime.runIfWaitingForDebugger",
                move |command| match paused.get().contains(&json!(command.session)) {
                    true => Command::skip(),
                    false => command.send(),
                },
            );
        },
    ),
    // https://github.com/hua-bang/pulse-agent/pull/502
    subtle(
        "tabs.session",
        "popup-loses-its-opener",
        "Opens a sign-in window as a tab of its own, which cannot answer its opener",
        |k| {
            let source = "{ const own = open; open = (url, name, size) => own(url, name, size && 'noopener'); }";
            k.preload("Page.enable", source);
        },
    ),
    // https://github.com/vercel-labs/agent-browser/pull/1426
    subtle(
        "tabs.routing",
        "popup-takes-the-calls",
        "Sends calls to a popup, while it reports the opener as active",
        |k| {
            k.member("*", |mut cx| async move {
                if among(TAB_MEMBERS, &cx.call.name) {
                    if cx.call.name != "list_tabs" {
                        cx.memo.replace(json!(null));
                    }
                    return cx.run().await;
                }
                let popup = cx.memo.get();
                if cx.call.input.is_object()
                    && cx.call.input["tab_id"].is_null()
                    && cx.browser.tabs().iter().any(|tab| popup == tab.id)
                {
                    cx.call.input["tab_id"] = popup;
                }
                let before = cx.browser.tabs().len();
                let outcome = cx.run().await;
                if let Some(opened) = cx.browser.tabs().get(before) {
                    cx.memo.replace(json!(opened.id));
                }
                outcome
            });
        },
    ),
    // https://github.com/browser-use/browser-use/issues/4136
    subtle(
        "tabs.popup",
        "lists-only-tabs-of-its-own",
        "Lists the tabs that it opened, but none that a page did",
        |k| {
            let own = Memo::<Vec<Value>>::default();
            own.replace(vec![json!("tab-1")]);
            k.state("*", move |_, state| {
                own.with(|own| {
                    // A tab that the executor opens is active at once, and a popup is not.
                    let active = items_of(state, "tabs").filter(|tab| tab["active"] == true);
                    own.extend(active.map(|tab| tab["tab_id"].clone()));
                    retain(state, "tabs", |tab| own.contains(&tab["tab_id"]));
                    sift_changes(state, |change| {
                        is_download(change) || own.contains(&change["tab_id"])
                    });
                });
            });
        },
    ),
];
