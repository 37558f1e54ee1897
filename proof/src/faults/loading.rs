//! Faults on pages that never settle, or that move by themselves.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Fault, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    // https://github.com/vercel-labs/agent-browser/pull/739
    subtle(
        "page.busy",
        "waits-for-an-idle-network",
        "Fails a navigation if the network never goes quiet",
        |k| {
            let open = open_requests(k);
            k.member("navigate", move |cx| {
                let open = open.clone();
                async move {
                    let blocks = cx.run().await?;
                    let is_loaded = cx.evaluate("document.readyState").await == "complete";
                    if is_loaded && !comes_true(|| open.get().is_empty()).await {
                        return failed("Timed out waiting for the network to be idle.");
                    }
                    Ok(blocks)
                }
            });
        },
    ),
    // https://github.com/microsoft/playwright/issues/32849
    subtle(
        "page.busy",
        "screenshot-waits-for-fonts",
        "Takes no screenshot while a font is loading",
        |k| {
            k.fail_if(
                "screenshot",
                "document.fonts.status === 'loading'",
                "Timed out waiting for fonts to load.",
            );
        },
    ),
    // https://github.com/VibiumDev/vibium/issues/126
    subtle(
        "tabs.inventory",
        "route-changes-unseen",
        "Lists the address that was loaded, and not the one that the page pushed",
        |k| {
            k.member("*", |cx| async move {
                let mut blocks = cx.run().await?;
                let loaded = cx
                    .evaluate("performance.getEntriesByType('navigation')[0].name")
                    .await;
                let tabs = blocks.iter_mut().flat_map(|block| items_of(block, "tabs"));
                for tab in tabs.filter(|tab| tab["active"] == true && loaded.is_string()) {
                    tab["url"] = json!(toolset_test_reference::policy::public_url(string(&loaded)));
                }
                Ok(blocks)
            });
        },
    ),
    // https://github.com/microsoft/playwright-mcp/issues/439
    subtle(
        "page.moving",
        "context-lost-in-a-redirect",
        "Fails a navigation to a page that goes on to another",
        |k| {
            let commits = k.watch(|commits: &mut usize, event| {
                if event.method == "Page.frameNavigated"
                    && event.params["frame"]["parentId"].is_null()
                {
                    *commits += 1;
                }
            });
            k.member("navigate", move |cx| {
                let commits = commits.clone();
                async move {
                    commits.replace(0);
                    let blocks = cx.run().await?;
                    if commits.get() > 1 {
                        return failed(
                            "Execution context was destroyed, most likely because of a navigation.",
                        );
                    }
                    Ok(blocks)
                }
            });
        },
    ),
    // https://github.com/microsoft/playwright/issues/41784
    subtle(
        "page.busy",
        "reads-wait-for-the-load",
        "Reads nothing until the load event has fired",
        |k| {
            k.fail_if(
                READS,
                "document.readyState !== 'complete'",
                "Timed out waiting for the page to load.",
            );
        },
    ),
    subtle(
        "page.busy",
        "waits-for-a-still-page",
        "Fails a navigation if the page's text keeps changing",
        |k| {
            k.member("navigate", |cx| async move {
            let blocks = cx.run().await?;
            let changes = "new Promise((done) => { let count = 0; new MutationObserver(() => count++).observe(document, { childList: true, subtree: true }); setTimeout(() => done(count > 1), 200); })";
            if cx.evaluate(changes).await == true {
                return failed("Timed out waiting for the page to settle.");
            }
            Ok(blocks)
        });
        },
    ),
    // https://github.com/microsoft/playwright/pull/36710
    subtle(
        "page.busy",
        "tree-waits-for-a-lazy-frame",
        "Gives no tree while a lazy frame has not begun to load",
        |k| {
            k.fail_if("read_page", "document.querySelector('iframe[loading=lazy]')?.contentDocument.URL === 'about:blank'", "Timed out waiting for a frame.");
        },
    ),
    subtle(
        "page.moving",
        "late-redirect-unseen",
        "Keeps listing the address that navigate reached, until the next action",
        |k| {
            k.state("*", |cx, state| {
                let only_looks = among(READS, &cx.call.name) || cx.call.name == "wait";
                for tab in items_of(state, "tabs").filter(|tab| tab["active"] == true) {
                    match cx.memo.get() {
                        url if only_looks && url.is_string() => tab["url"] = url,
                        _ => drop(cx.memo.replace(if cx.call.name == "navigate" {
                            tab["url"].clone()
                        } else {
                            json!(null)
                        })),
                    }
                }
            });
        },
    ),
    subtle(
        "tabs.title",
        "title-as-loaded",
        "Keeps the title that a page had when it loaded",
        |k| {
            k.member("*", |cx| async move {
            let mut blocks = cx.run().await?;
            let first = cx.evaluate("(globalThis.firstTitle ??= document.title) !== document.title && firstTitle").await;
            let tabs = blocks.iter_mut().flat_map(|block| items_of(block, "tabs"));
            for tab in tabs.filter(|tab| tab["active"] == true && first.is_string()) {
                tab["title"] = first.clone();
            }
            Ok(blocks)
        });
        },
    ),
    subtle(
        "page.guarded",
        "tree-needs-inner-html",
        "Labels elements by setting innerHTML, which a page's policy may forbid",
        |k| {
            k.fail_if(
                "read_page",
                "try { document.createElement('div').innerHTML = '<b></b>'; false } catch { true }",
                "This document requires 'TrustedHTML' assignment.",
            );
        },
    ),
    subtle(
        "page.guarded",
        "tree-uses-the-page-s-json",
        "Passes the tree through the page's own JSON.stringify",
        |k| {
            k.fail_if(
                "read_page",
                "!Array.isArray(JSON.parse(JSON.stringify([1])))",
                "The tree is not a list.",
            );
        },
    ),
    // https://github.com/strands-agents/tools/issues/287
    subtle(
        "page.busy",
        "navigation-needs-a-quiet-network",
        "Times out on a page that has loaded, if its requests never pause for half a second",
        require_quiet_network,
    ),
];

/// The ids of the requests that have begun since the latest page did, and have not ended.
fn open_requests(k: &mut Kit) -> Memo<Vec<Value>> {
    k.watch(|open: &mut Vec<Value>, event| {
        let id = &event.params["requestId"];
        match event.method.as_str() {
            "Page.frameNavigated" if event.params["frame"]["parentId"].is_null() => open.clear(),
            "Network.requestWillBeSent"
                if among("Fetch XHR EventSource", string(&event.params["type"])) =>
            {
                open.push(id.clone())
            }
            "Network.loadingFinished" | "Network.loadingFailed" => open.retain(|each| each != id),
            _ => {}
        }
    })
}

/// Within two seconds, where the executors in the reports wait thirty.
async fn comes_true(holds: impl Fn() -> bool) -> bool {
    let wait = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(2), wait)
        .await
        .is_ok()
}

/// The requests of the tab that was last sent to an address.
#[derive(Default)]
struct Traffic {
    session: String,
    open: HashSet<String>,
    last_answer: Option<Instant>,
}

fn require_quiet_network(k: &mut Kit) {
    const QUIET: Duration = Duration::from_millis(500);
    /// Stands for the report's 30 seconds.
    const LIMIT: Duration = Duration::from_secs(2);

    let traffic = Memo::<Traffic>::default();
    let (begun, watched) = (traffic.clone(), traffic.clone());
    k.intercept("Page.navigate", move |command| {
        begun.replace(Traffic {
            session: command.session.clone(),
            ..Traffic::default()
        });
        command.send()
    });
    k.events(move |event| {
        let id = string(&event.params["requestId"]);
        watched.with(|traffic| match event.method.as_str() {
            "Network.requestWillBeSent" if event.session == traffic.session => {
                traffic.open.insert(id.to_owned());
            }
            "Network.responseReceived" | "Network.loadingFinished" | "Network.loadingFailed"
                if traffic.open.contains(id) =>
            {
                traffic.open.remove(id);
                traffic.last_answer = Some(Instant::now());
            }
            _ => {}
        });
        true
    });
    k.member("navigate", move |cx| {
        let traffic = traffic.clone();
        async move {
            let blocks = cx.run().await?;
            let is_quiet = |traffic: &mut Traffic| {
                traffic.open.is_empty()
                    && traffic.last_answer.is_none_or(|at| at.elapsed() >= QUIET)
            };
            let began = Instant::now();
            while !among("back forward reload", cx.arg("url")) && !traffic.with(is_quiet) {
                if began.elapsed() > LIMIT {
                    return failed("Timed out waiting for the network to be idle.");
                }
                tokio::time::sleep(QUIET / 10).await;
            }
            Ok(blocks)
        }
    });
}
