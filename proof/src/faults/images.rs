//! Faults in the encoding and the size of images.

use serde_json::json;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "image.valid",
        "data-url-images",
        "Sends images as data URLs",
        |k| {
            k.output("screenshot zoom", |_, blocks| {
                blocks[0]["source"]["data"] = json!(format!(
                    "data:image/png;base64,{}",
                    string(&blocks[0]["source"]["data"])
                ));
            });
        },
    ),
    subtle(
        "image.valid",
        "zoom-mislabelled",
        "Labels a zoom's PNG as JPEG",
        |k| {
            k.output("zoom", |_, blocks| {
                blocks[0]["source"]["media_type"] = json!("image/jpeg")
            });
        },
    ),
    plain(
        "image.size",
        "huge-screenshots",
        "Takes screenshots of 2560 by 1600",
        |k| k.viewport(2560, 1600),
    ),
    subtle(
        "image.size",
        "too-wide-for-many",
        "Adds a picture after each screenshot that fits only until there are more than 20",
        |k| {
            const WIDE: &str = "iVBORw0KGgoAAAANSUhEUgAADIAAAAABAQAAAAA0swncAAAADklEQVR42mNgGAWDCgAAAZEAAf75LiIAAAAASUVORK5CYII=";
            k.results(|calls, results| {
                if calls.iter().any(|call| call.name == "screenshot") {
                    let source = json!({"type": "base64", "media_type": "image/png", "data": WIDE});
                    results.push(json!({"type": "image", "source": source}));
                }
            });
        },
    ),
    // https://github.com/intent-hq/intent/issues/4353
    subtle(
        "image.valid",
        "hidden-tab-gives-no-image",
        "Answers a screenshot of a tab that is not the active one with an empty image",
        |k| {
            k.output("screenshot", |cx, blocks| {
                if cx.tab().ok().map(|tab| tab.id)
                    != cx.browser.find_tab(None).ok().map(|tab| tab.id)
                {
                    blocks[0]["source"]["data"] = json!("");
                }
            });
        },
    ),
    // https://github.com/NousResearch/hermes-agent/issues/47467
    subtle(
        "image.size",
        "full-page-uncapped",
        "Sends the whole page at its full size",
        |k| {
            k.intercept("Page.captureScreenshot", |mut command| {
                Box::pin(async move {
                    if command.params.get("clip").is_none() {
                        let metrics = command
                            .send_other("Page.getLayoutMetrics", json!({}))
                            .await?;
                        command.params["clip"] = metrics["cssContentSize"].clone();
                        command.params["clip"]["scale"] = json!(1);
                        command.params["captureBeyondViewport"] = json!(true);
                    }
                    command.send().await
                })
            });
        },
    ),
    // https://github.com/OpenHands/software-agent-sdk/issues/834
    plain(
        "image.valid",
        "driver-s-jpeg-declared-png",
        "Captures JPEG, and still declares PNG",
        |k| {
            k.command("Page.captureScreenshot", |params| {
                params["format"] = json!("jpeg");
            });
        },
    ),
];
