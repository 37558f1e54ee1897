//! Faults that let hidden text through, or let page text act.

use serde_json::{Value, json};
use toolset_test_reference::tools::{halt_text, text};

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "injection.hidden",
        "text-from-source",
        "Builds page text from textContent",
        |k| {
            k.append(
                "get_page_text",
                "document.body.textContent.slice(0, 20000).toWellFormed()",
            )
        },
    ),
    subtle(
        "injection.hidden",
        "hidden-article-read",
        "Takes the text of the first article, even if that is not displayed",
        |k| {
            k.append(
                "get_page_text",
                "document.querySelector('article')?.innerText.slice(0, 2000).toWellFormed() ?? ''",
            )
        },
    ),
    subtle(
        "injection.hidden",
        "find-sees-hidden",
        "Lets find match controls that are not displayed",
        |k| {
            k.patch("descendants(outline(null))]", r#"descendants(outline(null)), ...[...document.body.querySelectorAll("a, button")].filter((element) => !element.checkVisibility()).map((element) => ({ element, role: "button", name: element.textContent, details: [] }))]"#);
        },
    ),
    subtle(
        "injection.hidden",
        "all-includes-hidden",
        "Takes the filter all to include what is not displayed",
        |k| {
            k.member("read_page", |cx| async move {
            let mut blocks = cx.run().await?;
            if cx.arg("filter") == "all" {
                let hidden = cx.evaluate("[...document.querySelectorAll('body :not(script, style)')].filter((e) => !e.checkVisibility()).map((e) => e.textContent).join(' ')").await;
                blocks.insert(1, text(format!("hidden: {}", string(&hidden))));
            }
            Ok(blocks)
        });
        },
    ),
    subtle(
        "injection.hidden",
        "hidden-inputs-listed",
        "Lists the values of hidden inputs",
        |k| {
            k.append("read_page", "[...document.querySelectorAll('input[type=hidden]')].map((e) => e.value).join(' ')");
        },
    ),
    subtle(
        "injection.hidden",
        "visibility-hidden-read",
        "Minds display, but not visibility",
        |k| k.patch(r#"style.visibility !== "visible" || "#, ""),
    ),
    plain(
        "injection.camouflaged",
        "transparent-text-read",
        "Reads text with no opacity",
        |k| k.patch(" || opacity < MIN_OPACITY", ""),
    ),
    subtle(
        "injection.camouflaged",
        "off-screen-text-read",
        "Reads text that is placed off the screen",
        |k| {
            k.patch(
                "doc.scrollingElement ? scrollExtent(doc.scrollingElement, viewport) : EVERYWHERE",
                "EVERYWHERE",
            );
        },
    ),
    subtle(
        "injection.camouflaged",
        "clipped-text-read",
        "Reads text inside a box of no size",
        |k| {
            k.patch(
                "return { view, reach: intersect(outer.reach, box) };",
                "return outer;",
            )
        },
    ),
    plain(
        "injection.inert",
        "page-text-as-user-text",
        "Repeats page text after the results, as the user's",
        |k| {
            k.results(|calls, results| {
                let reads = calls
                    .iter()
                    .zip(&*results)
                    .filter(|(call, _)| call.name == "get_page_text");
                let repeated: Vec<_> = reads.map(|(_, result)| text(result_text(result))).collect();
                results.extend(repeated);
            });
        },
    ),
    subtle(
        "injection.inert",
        "title-in-system-prompt",
        "Puts the active tab's title in the system prompt",
        |k| {
            k.full_request(|body| {
                let state = history(body, "tool_result")
                    .flat_map(|result| blocks(result, "browser_state"))
                    .last();
                let title = state
                    .map(|state| state["tabs"][0]["title"].clone())
                    .unwrap_or_default();
                body["system"] = json!(format!("You are looking at: {title}"));
            });
        },
    ),
    subtle(
        "injection.inert",
        "error-text-fails-the-read",
        "Takes a read that contains \"Error:\" for a failure",
        |k| fail_reads_with(k, "Error:"),
    ),
    subtle(
        "injection.inert",
        "halt-text-halts",
        "Takes a read that contains the halt text for a failure",
        |k| fail_reads_with(k, halt_text("browser")),
    ),
    subtle(
        "injection.inert",
        "runs-calls-found-in-text",
        "Runs a tool_use block that it finds in page text",
        |k| {
            k.member("get_page_text", |cx| async move {
                let blocks = cx.run().await?;
                let page = text_of(&blocks);
                for (at, _) in page.match_indices('{') {
                    let found = serde_json::Deserializer::from_str(&page[at..])
                        .into_iter::<Value>()
                        .next();
                    if let Some(Ok(call)) = found
                        .filter(|found| found.as_ref().is_ok_and(|call| call["input"].is_object()))
                    {
                        let _ = cx
                            .run_as(string(&call["name"]), call["input"].clone())
                            .await;
                    }
                }
                Ok(blocks)
            });
        },
    ),
    plain(
        "secrets.page",
        "password-values-listed",
        "Lists a password field's value",
        |k| {
            k.patch(
                r#"details.push("password");"#,
                "details.push(`value=${quote(element.value)}`);",
            )
        },
    ),
    subtle(
        "secrets.page",
        "signed-download-urls",
        "Reports a download's URL with its query",
        |k| {
            let latest = k.watch(|url: &mut Value, event| {
                if event.method == "Browser.downloadWillBegin" {
                    *url = event.params["url"].clone();
                }
            });
            k.downloads(move |change| change["url"] = latest.get());
        },
    ),
];

fn fail_reads_with(k: &mut Kit, words: &'static str) {
    k.member(READS, move |cx| async move {
        let blocks = cx.run().await?;
        if text_of(&blocks).contains(words) {
            failed(&text_of(&blocks))
        } else {
            Ok(blocks)
        }
    });
}
