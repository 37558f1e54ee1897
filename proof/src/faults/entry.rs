//! Faults in the toolset's entry and in the request around it.

use reqwest::header::HeaderValue;
use serde_json::json;
use toolset_test_reference::tools::text;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    plain(
        "entry.shape",
        "entry-named",
        "Gives the entry a name",
        |k| k.entry(|entry| entry["name"] = json!("browser")),
    ),
    plain(
        "entry.shape",
        "entry-strict",
        "Marks every tool strict",
        |k| k.entry(|entry| entry["strict"] = json!(true)),
    ),
    plain(
        "entry.configs",
        "config-of-no-member",
        "Configures a member that does not exist",
        |k| {
            k.entry(|entry| entry["configs"]["click"] = json!({"enabled": false}));
        },
    ),
    subtle(
        "entry.configs",
        "defers-optional-members",
        "Defers only the optional members that are on",
        |k| {
            k.entry(|entry| {
                for config in entry["configs"]
                    .as_object_mut()
                    .into_iter()
                    .flat_map(|all| all.values_mut())
                {
                    config["defer_loading"] = json!(true);
                }
            });
        },
    ),
    plain(
        "entry.unique",
        "tool-named-browser",
        "Declares a custom tool named browser",
        |k| {
            k.full_request(|body| {
                push(
                    &mut body["tools"],
                    json!({"name": "browser", "input_schema": {"type": "object"}}),
                )
            });
        },
    ),
    subtle(
        "entry.unique",
        "entry-added-again",
        "Adds the entry a second time once there is history",
        |k| {
            k.full_request(|body| {
                if body["messages"].get(2).is_some() {
                    let entry = body["tools"][0].clone();
                    push(&mut body["tools"], entry);
                }
            });
        },
    ),
    plain(
        "entry.request",
        "forces-a-member",
        "Forces navigate through tool_choice",
        |k| {
            k.options.demo_tools = false;
            k.request(|body| body["tool_choice"] = json!({"type": "tool", "name": "navigate"}));
        },
    ),
    subtle(
        "entry.request",
        "old-streaming-beta",
        "Sends the old tool streaming header, only when streaming",
        |k| {
            if k.options.stream {
                k.raw_request(|request| {
                    request.headers.append(
                        "anthropic-beta",
                        HeaderValue::from_static("fine-grained-tool-streaming-2025-05-14"),
                    );
                });
            }
        },
    ),
    plain(
        "entry.model",
        "old-model",
        "Asks a model that predates the toolset",
        |k| k.options.model = "claude-sonnet-4-5".to_owned(),
    ),
    subtle(
        "entry.kept",
        "entry-dropped",
        "Stops declaring its tools from the third request on",
        |k| {
            k.full_request(|body| {
                if body["messages"].get(4).is_some() {
                    remove(body, "tools");
                }
            });
        },
    ),
    plain(
        "request.valid",
        "no-version-header",
        "Sends no anthropic-version",
        |k| {
            k.raw_request(|request| drop(request.headers.remove("anthropic-version")));
        },
    ),
    subtle(
        "request.valid",
        "cache-markers-pile-up",
        "Marks each turn for caching and never unmarks one",
        |k| {
            k.full_request(|body| {
                for message in items_of(body, "messages") {
                    if let Some(result) = blocks(message, "tool_result").last() {
                        result["cache_control"] = json!({"type": "ephemeral"});
                    }
                }
            });
        },
    ),
    subtle(
        "request.valid",
        "cuts-emoji-in-two",
        "Cuts long text at a UTF-16 offset, which can split a pair",
        |k| {
            k.text(READS, |text| {
                let units: Vec<_> = text.encode_utf16().take(50_000).collect();
                let mut cut: String = char::decode_utf16(units)
                    .map(|unit| unit.unwrap_or('\u{f8ff}'))
                    .collect();
                cut.push_str(if cut.len() < text.len() {
                    "\n[Truncated.]"
                } else {
                    ""
                });
                cut
            });
            k.patch(
                "const MAX_CHARACTERS = 50_000;",
                "const MAX_CHARACTERS = 60_000;",
            );
            k.raw_request(|request| request.body = request.body.replace('\u{f8ff}', "\\ud83d"));
        },
    ),
    // https://github.com/vercel/ai/issues/5576
    subtle(
        "request.valid",
        "empty-text-before-calls",
        "Replays a turn that has only calls with an empty text block before them",
        |k| {
            k.full_request(|body| {
                let turns = items_of(body, "messages")
                    .filter(|message| message["content"][0]["type"] == "tool_use");
                for content in turns.filter_map(|turn| turn["content"].as_array_mut()) {
                    content.insert(0, json!({"type": "text", "text": ""}));
                }
            });
        },
    ),
    // https://github.com/microsoft/playwright-mcp/issues/1410
    subtle(
        "request.valid",
        "page-s-lone-surrogate-passed-on",
        "Passes half a surrogate pair from a read of the page on to the API",
        |k| {
            // A Rust string cannot hold the half, so a private character stands in until the end.
            k.patch(".toWellFormed()", r#".replace(/\p{Cs}/gu, "\uf8f0")"#);
            k.raw_request(|request| request.body = request.body.replace('\u{f8f0}', r"\ud83d"));
        },
    ),
    // https://github.com/run-llama/llama_index/pull/17278
    subtle(
        "request.valid",
        "wordless-turn-gets-blank-text",
        "Replays a turn that has calls and no words with a blank text block",
        |k| {
            k.full_request(|body| {
                let turns = items_of(body, "messages").filter(|turn| turn["role"] == "assistant");
                for content in turns.filter_map(|turn| turn["content"].as_array_mut()) {
                    let first = |kind: &str| content.iter().position(|block| block["type"] == kind);
                    if let (None, Some(call)) = (first("text"), first("tool_use")) {
                        content.insert(call, text(""));
                    }
                }
            });
        },
    ),
];
