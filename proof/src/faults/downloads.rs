//! Faults in noticing and reporting downloads.

use serde_json::{Value, json};

use super::state::repeat_changes;
use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    // https://github.com/Tencent/BrowserSkill/pull/259
    subtle(
        "download.routes",
        "popup-downloads-missed",
        "Misses a download that a link starts in a new tab",
        |k| {
            let opened = Memo::<Value>::default();
            k.events(move |event| {
                if event.method == "Page.windowOpen" {
                    opened.replace(event.params["url"].clone());
                }
                event.method != "Browser.downloadWillBegin" || event.params["url"] != opened.get()
            });
        },
    ),
    // https://github.com/browser-use/browser-use/pull/3518
    subtle(
        "download.routes",
        "blob-downloads-missed",
        "Misses a download of a blob",
        |k| {
            miss_downloads(k, |begun| string(&begun["url"]).starts_with("blob:"));
        },
    ),
    // https://github.com/browser-use/browser-use/pull/3518
    subtle(
        "download.reported",
        "fetch-is-a-download",
        "Reports an attachment that a script only fetched",
        |k| {
            let fetched = k.watch(|url: &mut Option<Value>, event| {
                let response = &event.params["response"];
                if event.params["type"] == "Fetch"
                    && response["headers"]["content-disposition"].is_string()
                {
                    *url = Some(response["url"].clone());
                }
            });
            k.state(READS, move |_, state| {
                if let Some(url) = fetched.replace(None) {
                    add_change(
                        state,
                        json!({"type": "download_completed", "download_id": "fetched", "url": url}),
                    );
                }
            });
        },
    ),
    subtle(
        "download.routes",
        "data-downloads-missed",
        "Misses a download from a data: address",
        |k| {
            miss_downloads(k, |begun| string(&begun["url"]).starts_with("data:"));
        },
    ),
    subtle(
        "download.routes",
        "posted-downloads-missed",
        "Misses a download that answers a form",
        |k| {
            let posted = Memo::<Value>::default();
            k.events(move |event| {
                let request = &event.params["request"];
                if request["method"] == "POST" && event.params["resourceType"] == "Document" {
                    posted.replace(request["url"].clone());
                }
                event.method != "Browser.downloadWillBegin" || event.params["url"] != posted.get()
            });
        },
    ),
    subtle(
        "download.routes",
        "framed-downloads-missed",
        "Misses a download that a frame starts",
        |k| {
            let is_tab = k.main_frames();
            miss_downloads(k, move |begun| !is_tab(&begun["frameId"]));
        },
    ),
    plain(
        "download.reported",
        "downloads-unreported",
        "Reports no download",
        |k| {
            k.state("*", |_, state| {
                drop(sift_changes(state, |change| !is_download(change)))
            })
        },
    ),
    subtle(
        "download.reported",
        "download-reported-twice",
        "Reports a finished download again on the next result",
        |k| {
            repeat_changes(k, |change| change["type"] == "download_completed");
        },
    ),
    subtle(
        "download.reported",
        "download-size-wrong",
        "Reports a size of 0",
        |k| {
            k.downloads(|change| {
                if let Some(size) = change.get_mut("size_bytes") {
                    *size = json!(0);
                }
            });
        },
    ),
    subtle(
        "download.reported",
        "download-url-before-redirect",
        "Reports the URL that was asked for, not where it led",
        |k| {
            let first_hop = Memo::<Value>::default();
            k.events(move |event| {
                if event.method == "Fetch.requestPaused"
                    && event.params["resourceType"] == "Document"
                    && event.params["redirectedRequestId"].is_null()
                {
                    first_hop.replace(event.params["request"]["url"].clone());
                } else if event.method == "Fetch.requestPaused"
                    && event.params["redirectedRequestId"].is_string()
                {
                    first_hop.with(|url| {
                        *url = json!({"redirected": url.get("redirected").unwrap_or(url)})
                    });
                } else if let ("Browser.downloadWillBegin", Some(url)) =
                    (event.method.as_str(), first_hop.get().get("redirected"))
                {
                    event.params["url"] = url.clone();
                }
                true
            });
        },
    ),
    subtle(
        "download.reported",
        "one-id-for-all-downloads",
        "Gives every download the same id",
        |k| k.downloads(|change| change["download_id"] = json!("download")),
    ),
    subtle(
        "download.reported",
        "download-lost-with-an-error",
        "Reports a download one result late, and never if that result is an error",
        |k| {
            k.member("*", |cx| async move {
                let mut held = cx.memo.replace(Value::Null);
                let mut blocks = cx.run().await?;
                if let Some(state) = blocks.last_mut() {
                    cx.memo
                        .replace(sift_changes(state, |change| !is_download(change)).into());
                    items(&mut held).for_each(|change| add_change(state, change.take()));
                }
                Ok(blocks)
            });
        },
    ),
    // https://github.com/browser-use/browser-use/pull/4128
    subtle(
        "download.routes",
        "non-ascii-download-missed",
        "Misses a download whose name is not ASCII",
        |k| {
            k.events(|event| string(&event.params["suggestedFilename"]).is_ascii());
        },
    ),
    // https://github.com/browser-use/browser-use/issues/3722
    subtle(
        "download.reported",
        "download-leaves-no-sign",
        "Saves a download, and says nothing of it",
        |k| {
            k.state("*", |_, state| {
                sift_changes(state, |change| !is_download(change));
            });
            k.output("*", |_, blocks| {
                blocks.retain(|block| !string(&block["text"]).starts_with("Downloaded \""));
            });
        },
    ),
];

fn miss_downloads(k: &mut Kit, misses: impl Fn(&Value) -> bool + Send + Sync + 'static) {
    k.events(move |event| event.method != "Browser.downloadWillBegin" || !misses(&event.params));
}
