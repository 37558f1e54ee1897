//! Faults in what a screenshot or a zoom shows.

use serde_json::{Value, json};

use super::{Fault, plain, subtle};
use crate::kit::*;

const CAPTURE: &str = "Page.captureScreenshot";

pub const FAULTS: &[Fault] = &[
    plain(
        "capture.viewport",
        "full-page-screenshots",
        "Captures the whole page, scaled to fit the limits",
        |k| {
            k.intercept(CAPTURE, |mut command| {
                Box::pin(async move {
                    if command.params.get("clip").is_none() {
                        let mut page = command
                            .send_other("Page.getLayoutMetrics", json!({}))
                            .await?["cssContentSize"]
                            .take();
                        page["scale"] = json!(
                            (1900.0 / number(&page["height"]).max(number(&page["width"]))).min(1.0)
                        );
                        command.params = json!({"clip": page, "captureBeyondViewport": true});
                    }
                    command.send().await
                })
            });
        },
    ),
    subtle(
        "capture.viewport",
        "screenshot-ignores-tab",
        "Captures the active tab whatever tab is named",
        |k| {
            k.input("screenshot", |input| drop(remove(input, "tab_id")));
        },
    ),
    subtle(
        "capture.viewport",
        "cached-screenshot",
        "Reuses a screenshot until the tab's address changes",
        |k| {
            k.member("screenshot", |cx| async move {
                let (mut blocks, address) = (cx.run().await?, cx.evaluate("location.href").await);
                blocks[0] = cx.memo.with(|cache| {
                    if cache[0] != address {
                        *cache = json!([address, blocks[0]]);
                    }
                    cache[1].clone()
                });
                Ok(blocks)
            });
        },
    ),
    plain(
        "capture.frame",
        "scales-image-not-points",
        "Shrinks screenshots, and does not scale points back",
        |k| k.scale_screenshots(|| 0.75),
    ),
    subtle(
        "capture.frame",
        "points-measured-from-page",
        "Takes points as page coordinates, so misses after a scroll",
        |k| {
            k.member(CLICKS, |mut cx| async move {
                if let Some(y) = cx.call.input["target"]["y"].as_f64() {
                    cx.call.input["target"]["y"] =
                        json!((y - number(&cx.evaluate("scrollY").await)).max(0.0));
                }
                cx.run().await
            });
        },
    ),
    subtle(
        "capture.frame",
        "zoom-moves-the-frame",
        "Measures the next click from the corner of the last zoom",
        |k| {
            k.member("zoom left_click navigate", |mut cx| async move {
                let region = cx.memo.replace(cx.call.input["region"].clone());
                if cx.call.input["target"]["type"] == "coordinate" {
                    for (at, axis) in ["x", "y"].into_iter().enumerate() {
                        cx.call.input["target"][axis] =
                            json!(number(&cx.call.input["target"][axis]) + number(&region[at]));
                    }
                }
                cx.run().await
            });
        },
    ),
    plain(
        "capture.zoom",
        "zoom-shows-everything",
        "Answers zoom with the whole viewport",
        |k| k.command(CAPTURE, |params| drop(remove(params, "clip"))),
    ),
    subtle(
        "capture.zoom",
        "zoom-ignores-scroll",
        "Measures a zoom's region from the top of the page",
        |k| {
            k.intercept("Page.getLayoutMetrics", |_| Command::skip());
        },
    ),
    subtle(
        "capture.zoom",
        "zoom-corner-as-size",
        "Reads a region's far corner as its width and height",
        |k| {
            k.input("zoom", |input| {
                if let Ok([x, y, width, height]) =
                    serde_json::from_value::<[f64; 4]>(input["region"].clone())
                {
                    input["region"] =
                        json!([x, y, (x + width).min(1280.0), (y + height).min(720.0)]);
                }
            });
        },
    ),
    plain(
        "capture.steady",
        "zoom-not-enlarged",
        "Crops a zoom without scaling it up",
        |k| {
            k.command(CAPTURE, |params| {
                if let Some(clip) = params.get_mut("clip") {
                    clip["scale"] = json!(1);
                }
            });
        },
    ),
    subtle(
        "capture.steady",
        "later-tabs-smaller",
        "Gives every tab but the first a smaller viewport",
        |k| {
            let tabs = Memo::<usize>::default();
            k.command("Emulation.setDeviceMetricsOverride", move |params| {
                if tabs.count() > 1 {
                    params["height"] = json!(600);
                }
            });
        },
    ),
    // https://github.com/browser-use/browser-use/issues/2132
    subtle(
        "capture.steady",
        "screenshot-resizes-the-page",
        "Enlarges the viewport for the moment of a screenshot",
        |k| {
            let viewport = Memo::<Value>::default();
            let set = viewport.clone();
            let resize = "Emulation.setDeviceMetricsOverride";
            k.command(resize, move |metrics| drop(set.replace(metrics.clone())));
            k.intercept("Page.captureScreenshot", move |command| {
                let (usual, mut taller) = (viewport.get(), viewport.get());
                taller["height"] = json!(number(&usual["height"]) as u64 + 100);
                Box::pin(async move {
                    for metrics in [taller, usual] {
                        command.send_other(resize, metrics).await?;
                        let painted = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))";
                        let wait = json!({"expression": painted, "awaitPromise": true});
                        command.send_other("Runtime.evaluate", wait).await?;
                    }
                    command.send().await
                })
            });
        },
    ),
    // https://github.com/webbrain-one/webbrain/pull/127
    subtle(
        "capture.viewport",
        "first-capture-blank",
        "Takes a page's first screenshot before the page is painted",
        |k| {
            k.member("screenshot", |cx| async move {
            cx.evaluate("if (!globalThis.captured) document.documentElement.style.opacity = 0; globalThis.captured = true").await;
            let outcome = cx.run().await;
            cx.evaluate("document.documentElement.style.opacity = ''").await;
            outcome
        });
        },
    ),
    // https://github.com/citrolabs/ego-lite/issues/163
    subtle(
        "capture.viewport",
        "blank-once-scrolled",
        "Clips a screenshot at the top of the page, where nothing is painted after a scroll",
        |k| {
            k.intercept("Page.captureScreenshot", |mut command| {
                Box::pin(async move {
                    if command.params.get("clip").is_none() {
                        let expression = "(scrollX || scrollY) && { x: 0, y: 0, width: innerWidth, height: innerHeight, scale: 1 }";
                        let ask = json!({"expression": expression, "returnByValue": true});
                        let reply = command.send_other("Runtime.evaluate", ask).await?;
                        if reply["result"]["value"].is_object() {
                            command.params["clip"] = reply["result"]["value"].clone();
                            command.params["captureBeyondViewport"] = json!(false);
                        }
                    }
                    command.send().await
                })
            });
        },
    ),
];
