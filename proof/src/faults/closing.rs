//! Faults around a tab that closes or dies.

use super::looping::hang_at;
use super::{Fault, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    // https://github.com/ChromeDevTools/chrome-devtools-mcp/issues/2033
    subtle(
        "page.gone",
        "stuck-on-a-closed-tab",
        "Fails every call once the active tab has closed itself",
        |k| {
            k.member("*", |cx| async move {
                let active = cx.memo.get();
                if active
                    .as_str()
                    .is_some_and(|id| cx.browser.find_tab(Some(id)).is_err())
                {
                    return failed("The selected page has been closed.");
                }
                let outcome = cx.run().await;
                if among(TAB_MEMBERS, &cx.call.name) {
                    cx.memo
                        .replace(cx.browser.find_tab(None).ok().map(|tab| tab.id).into());
                }
                outcome
            });
        },
    ),
    // https://github.com/microsoft/playwright-mcp/issues/1599
    subtle(
        "page.gone",
        "stuck-on-a-crashed-tab",
        "Fails every call once a tab has crashed",
        |k| {
            let crashed = k.watch(|crashed: &mut bool, event| {
                *crashed |= event.method == "Inspector.targetCrashed";
            });
            k.member("*", move |cx| {
                let crashed = crashed.get();
                async move {
                    if crashed {
                        failed("Page crashed.")
                    } else {
                        cx.run().await
                    }
                }
            });
        },
    ),
    // https://github.com/shaun0927/openchrome/issues/332
    subtle(
        "page.gone",
        "frozen-page-awaited",
        "Has no time limit on a command to a page",
        |k| {
            hang_at(k, "*", "did not answer");
        },
    ),
];
