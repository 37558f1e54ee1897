//! Faults in going to an address, and through the history.

use serde_json::json;

use super::looping::hang_at;
use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    // https://github.com/vercel-labs/agent-browser/pull/1059
    subtle(
        "navigate.load",
        "fragment-waits-for-a-load",
        "Fails a navigation within the page, since no load follows",
        |k| {
            k.intercept("Page.navigate", |command| {
                Box::pin(async move {
                    let reply = command.send().await?;
                    let timed_out = json!({"errorText": "net::ERR_TIMED_OUT"});
                    Ok(if reply["loaderId"].is_null() {
                        timed_out
                    } else {
                        reply
                    })
                })
            });
        },
    ),
    // https://github.com/webbrain-one/webbrain/issues/2810
    subtle(
        "page.moving",
        "history-judged-by-address",
        "Says that back failed if the address stayed the same",
        |k| {
            k.member("navigate", |cx| async move {
                let before = cx.evaluate("location.href").await;
                let blocks = cx.run().await?;
                if among("back forward", cx.arg("url"))
                    && cx.evaluate("location.href").await == before
                {
                    return failed("There is no such entry in the history.");
                }
                Ok(blocks)
            });
        },
    ),
    subtle(
        "page.moving",
        "fragment-ignored",
        "Does nothing for an address that differs only in its fragment",
        |k| {
            k.member("navigate", |mut cx| async move {
                let here = cx.evaluate("location.href").await;
                let page = |url: &str| url.split_once('#').map(|(page, _)| page.to_owned());
                if page(string(&here)).is_some() && page(string(&here)) == page(cx.arg("url")) {
                    cx.call.input["url"] = here;
                }
                cx.run().await
            });
        },
    ),
    plain(
        "navigate.load",
        "returns-before-load",
        "Returns from navigate as soon as the response begins",
        |k| {
            k.events(|event| {
                event.method != "Page.frameStartedLoading" && event.params["type"] != "Document"
            });
        },
    ),
    subtle(
        "navigate.load",
        "unreachable-is-fine",
        "Reports success for an address that cannot be reached",
        |k| k.swallow("navigate", "net::"),
    ),
    plain(
        "navigate.history",
        "back-does-nothing",
        "Acknowledges back and forward without moving",
        |k| {
            k.intercept("Page.navigateToHistoryEntry", |_| Command::skip());
        },
    ),
    subtle(
        "navigate.history",
        "reload-does-nothing",
        "Acknowledges reload without reloading",
        |k| k.intercept("Page.reload", |_| Command::skip()),
    ),
    subtle(
        "navigate.history",
        "forward-reloads",
        "Reloads when told to go forward",
        |k| {
            k.input("navigate", |input| {
                if input["url"] == "forward" {
                    input["url"] = json!("reload");
                }
            });
        },
    ),
    plain(
        "navigate.default-https",
        "defaults-to-http",
        "Opens an address with no scheme as http",
        |k| {
            k.input("navigate", |input| {
                if lacks_scheme(string(&input["url"])) {
                    input["url"] = json!(format!("http://{}", string(&input["url"])));
                }
            });
        },
    ),
    subtle(
        "navigate.default-https",
        "falls-back-to-http",
        "Tries https, and then http",
        |k| {
            k.member("navigate", |cx| async move {
                match cx.run().await {
                    Err(_) if lacks_scheme(cx.arg("url")) => {
                        cx.run_as(
                            "navigate",
                            json!({"url": format!("http://{}", cx.arg("url"))}),
                        )
                        .await
                    }
                    outcome => outcome,
                }
            });
        },
    ),
    subtle(
        "navigate.load",
        "fails-once-more",
        "Fails the navigation that follows a failed one",
        |k| {
            k.member("navigate", |cx| async move {
                if cx.memo.replace(json!(false)) == true {
                    return failed("The navigation was interrupted by another.");
                }
                let outcome = cx.run().await;
                cx.memo.replace(json!(outcome.is_err()));
                outcome
            });
        },
    ),
    // https://github.com/browser-use/browser-use/pull/5641
    subtle(
        "page.moving",
        "end-of-history-is-a-success",
        "Says that it went back or forward where the history has no page",
        |k| k.swallow("navigate", "history has no page"),
    ),
    // https://github.com/nref/BrowseRouter/issues/87
    subtle(
        "navigate.load",
        "address-decoded",
        "Decodes an address before opening it, so an escaped # or & changes its meaning",
        |k| {
            k.command("Page.navigate", |params| {
                let url = string(&params["url"]);
                params["url"] = json!(
                    url.replace("%23", "#")
                        .replace("%26", "&")
                        .replace("%2B", "+")
                );
            });
        },
    ),
    // https://github.com/DevinoSolutions/stealth-chrome-devtools-mcp/issues/18
    subtle(
        "page.moving",
        "failed-reload-is-fine",
        "Checks for an error page after an address, but not after back, forward or reload",
        |k| {
            k.member("navigate", |cx| async move {
                match cx.run().await {
                    Err(error)
                        if error.0.contains("be loaded")
                            && among("back forward reload", cx.arg("url")) =>
                    {
                        said("Navigated.")
                    }
                    outcome => outcome,
                }
            });
        },
    ),
    // https://github.com/joffrey-bion/chrome-devtools-kotlin/issues/221
    subtle(
        "loop.continues",
        "failed-load-awaited",
        "Waits for ever for the load of a navigation that failed",
        |k| {
            hang_at(k, "navigate", "net::");
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/1336
    subtle(
        "navigate.load",
        "navigates-another-tab",
        "Loads the address in a tab that later calls do not use",
        |k| {
            k.member("navigate", |mut cx| async move {
                let (used, other) = (cx.tab()?, cx.browser.open_tab().await?);
                cx.call.input["tab_id"] = json!(other.id);
                let outcome = cx.run().await;
                cx.browser.close(&other).await?;
                cx.browser.activate(&used).await?;
                outcome
            });
        },
    ),
];

fn lacks_scheme(address: &str) -> bool {
    !address.contains("://") && pattern(r"^[\w.-]+(:\d+)?/").is_match(address)
}
