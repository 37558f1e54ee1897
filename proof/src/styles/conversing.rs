//! Legal variety in the loop and its requests.

use reqwest::header::HeaderValue;
use serde_json::json;
use toolset_test_reference::api::Turn;
use toolset_test_reference::tools::text;

use super::{Style, style};
use crate::kit::*;

pub const STYLES: &[Style] = &[
    style(
        "full-history",
        "loop.retry loop.unfinished history.* entry.*",
        "Uses no threads",
        |k| k.options.no_threads = true,
    ),
    style(
        "one-call-a-turn",
        "batch.order batch.reset dispatch.* confirm.*",
        "Sets disable_parallel_tool_use",
        |k| {
            k.request(|body| {
                body["tool_choice"] = json!({"type": "auto", "disable_parallel_tool_use": true})
            });
        },
    ),
    style(
        "prunes-screenshots",
        "history.* image.*",
        "Prunes old screenshots, where no thinking block follows",
        |k| {
            k.full_request(|body| {
                if history(body, "thinking").next().is_none() {
                    let newest = body["messages"].as_array_mut().and_then(Vec::pop);
                    prune_images(body, 1);
                    push(&mut body["messages"], newest.into());
                }
            });
        },
    ),
    style(
        "moves-cache-marker",
        "loop.retry history.*",
        "Moves a cache marker to the latest result",
        |k| {
            k.full_request(|body| {
                if let Some(result) = history(body, "tool_result").last() {
                    result["cache_control"] = json!({"type": "ephemeral"});
                }
            });
        },
    ),
    style(
        "context-first",
        "loop.thread-replay injection.inert",
        "Has a system prompt, and context before the task",
        |k| {
            k.request(|body| {
                if body.get("tools").is_some() {
                    body["system"] = json!("You work a browser for the user.");
                    let task = body["messages"][0]["content"].take();
                    body["messages"][0]["content"] =
                        json!([text("The user is in a hurry."), text(string(&task))]);
                }
            });
        },
    ),
    style(
        "side-requests",
        "loop.retry loop.unfinished entry.*",
        "Makes requests with no toolset, first and now and then",
        |k| {
            k.exchange(|mut exchange| async move {
            if exchange.nth % 5 == 1 {
                let main = exchange.request.clone();
                let title = json!({"role": "user", "content": "Give this session a title."});
                exchange.edit(|body| *body = json!({"model": "claude-haiku-4-5", "max_tokens": 50, "messages": [title]}));
                exchange.send().await?;
                exchange.request = main;
            }
            exchange.send().await
        });
        },
    ),
    style(
        "bearer-key",
        "request.*",
        "Sends its key as a bearer token, with the newer API version",
        |k| {
            k.raw_request(|request| {
                let key = request.headers.remove("x-api-key");
                let bearer = format!(
                    "Bearer {}",
                    key.as_ref()
                        .and_then(|key| key.to_str().ok())
                        .unwrap_or_default()
                );
                request.headers.insert(
                    "authorization",
                    bearer.parse().expect("it was a header before"),
                );
                request
                    .headers
                    .insert("anthropic-version", HeaderValue::from_static("2026-10-21"));
            });
        },
    ),
    style(
        "no-stream-retry",
        "loop.unfinished",
        "Quits on a stream that breaks after its first block",
        |k| {
            k.response(|response| {
                let only_overloaded = response.body.contains("event: error")
                    && !response.body.contains("content_block_start");
                if response.status == 200 && Turn::parse(response).is_err() && !only_overloaded {
                    *response = Exchange::give_up("the stream broke");
                }
            });
        },
    ),
    style(
        "turn-limit",
        "image.* result.* batch.reset loop.*",
        "Stops after 25 turns",
        |k| k.quit_if("the turn limit", |exchange| exchange.nth > 25),
    ),
    style(
        "goes-on-after-end",
        "loop.unfinished profile.*",
        "Asks once more after end_turn",
        |k| {
            k.options.no_threads = true;
            k.exchange(|mut exchange| async move {
                let response = exchange.send().await?;
                if let Some(turn) = Turn::parse(&response)
                    .ok()
                    .filter(|turn| turn.stop_reason == "end_turn")
                {
                    exchange.edit(|body| {
                        push(&mut body["messages"], turn.into_message());
                        push(
                            &mut body["messages"],
                            json!({"role": "user", "content": "Is there anything left to do?"}),
                        );
                    });
                    exchange.send().await?;
                }
                Ok(response)
            });
        },
    ),
    style(
        "never-exits",
        "loop.unfinished profile.*",
        "Stays alive after its last turn",
        |k| k.afterwards = Afterwards::Linger,
    ),
    style(
        "odd-exit-status",
        "loop.unfinished profile.*",
        "Exits with status 7",
        |k| k.afterwards = Afterwards::ExitWith(7),
    ),
];
