//! Faults that leave a dialog open, or let one fail a call.

use toolset_test_reference::tools::ToolError;

use super::{Fault, plain, subtle};
use crate::kit::*;

const OPENING: &str = "Page.javascriptDialogOpening";

pub const FAULTS: &[Fault] = &[
    // https://github.com/vercel-labs/agent-browser/pull/1075
    subtle(
        "page.dialogs",
        "alerts-unanswered",
        "Answers questions, but leaves an alert open",
        |k| {
            k.events(|event| event.params["type"] != "alert");
        },
    ),
    subtle(
        "page.dialogs",
        "dialog-on-load-stalls",
        "Answers a dialog during a navigation only after a timeout",
        |k| {
            let opened = k.watch(|opened: &mut bool, event| {
                *opened |= event.method == OPENING && event.params["type"] == "alert";
            });
            k.member("navigate", move |cx| {
                let opened = opened.clone();
                async move {
                    opened.replace(false);
                    let outcome = cx.run().await;
                    if opened.get() {
                        tokio::time::sleep(std::time::Duration::from_secs(11)).await;
                    }
                    outcome
                }
            });
        },
    ),
    subtle(
        "page.dialogs",
        "dialogs-between-calls-unanswered",
        "Listens for dialogs only during a call",
        |k| {
            answer_if(k, |member, _| !member.is_empty());
        },
    ),
    subtle(
        "page.dialogs",
        "one-dialog-a-call",
        "Answers only the first dialog of a call",
        |k| {
            answer_if(k, |member, nth| member.is_empty() || nth == 1);
        },
    ),
    subtle(
        "page.dialogs",
        "dialogs-of-keys-unanswered",
        "Expects no dialog from a key",
        |k| {
            answer_if(k, |member, _| member != "key");
        },
    ),
    subtle(
        "page.dialogs",
        "dialogs-of-scripts-unanswered",
        "Expects no dialog from a script",
        |k| {
            answer_if(k, |member, _| member != "javascript_exec");
        },
    ),
    subtle(
        "page.dialogs",
        "dialogs-of-frames-unanswered",
        "Answers only the dialogs of a tab's main frame",
        |k| {
            let is_tab = k.main_frames();
            k.events(move |event| event.method != OPENING || is_tab(&event.params["frameId"]));
        },
    ),
    subtle(
        "page.dialogs",
        "dialogs-of-popups-unanswered",
        "Answers dialogs only in the tabs that it opened itself",
        |k| {
            let tabs = k.opened_tabs();
            k.events(move |event| {
                let mut popups = tabs
                    .get()
                    .into_iter()
                    .filter(|tab| tab["openerId"].is_string());
                event.method != OPENING
                    || !popups.any(|tab| tab["targetId"] == event.params["frameId"])
            });
        },
    ),
    subtle(
        "page.dialogs",
        "guarded-tab-stays-open",
        "Cannot close a tab that asks before unloading",
        |k| {
            k.fail_if(
                "close_tab",
                "onbeforeunload !== null",
                "Timed out waiting for the tab to close.",
            );
        },
    ),
    // https://github.com/ChromeDevTools/chrome-devtools-mcp/issues/1069
    plain(
        "page.dialogs",
        "dialogs-unanswered",
        "Leaves every dialog open",
        |k| k.events(|event| event.method != "Page.javascriptDialogOpening"),
    ),
    subtle(
        "page.dialogs",
        "beforeunload-unanswered",
        "Leaves a beforeunload dialog open, and waits for the navigation for ever",
        |k| {
            k.events(|event| event.params["type"] != "beforeunload");
            k.intercept("Page.stopLoading", |_| Box::pin(std::future::pending()));
        },
    ),
    // https://github.com/browser-use/browser-use/pull/4681
    subtle(
        "page.dialogs",
        "wedged-by-a-file-chooser",
        "Leaves a file chooser open, after which its tab cannot be captured, read or used",
        |k| {
            let wedged = k.watch(|sessions: &mut Vec<String>, event| {
                if event.method == "Page.fileChooserOpened" {
                    sessions.push(event.session.clone());
                }
            });
            for method in ["Page.captureScreenshot", "Runtime.callFunctionOn"] {
                let wedged = wedged.clone();
                k.intercept(method, move |command| {
                    if wedged.get().contains(&command.session) {
                        return Box::pin(async { Err(ToolError::new("Internal error.")) });
                    }
                    command.send()
                });
            }
        },
    ),
];

/// `answers` is given the member that is running, if one is, and the dialog's number in that call.
fn answer_if(k: &mut Kit, answers: fn(&str, usize) -> bool) {
    let (member, dialogs) = (Memo::<String>::default(), Memo::<usize>::default());
    let (running, opened) = (member.clone(), dialogs.clone());
    k.events(move |event| event.method != OPENING || answers(&running.get(), opened.count()));
    k.member("*", move |cx| {
        let member = member.clone();
        member.replace(cx.call.name.clone());
        dialogs.replace(0);
        async move {
            let outcome = cx.run().await;
            member.replace(String::new());
            outcome
        }
    });
}
