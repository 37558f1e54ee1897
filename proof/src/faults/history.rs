//! Faults in the history that a request replays.

use serde_json::{Value, json};
use toolset_test_reference::api::{Http, Response};

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    subtle(
        "result.paired",
        "trims-history-blindly",
        "Past 30 turns drops the oldest calls but not their results",
        |k| {
            k.full_request(|body| {
                if let Some(messages) = body["messages"]
                    .as_array_mut()
                    .filter(|messages| messages.len() > 60)
                {
                    messages.drain(..2);
                }
            });
        },
    ),
    plain(
        "history.replayed",
        "replays-empty-inputs",
        "Replays calls without their input",
        |k| {
            k.full_request(|body| {
                history(body, "tool_use").for_each(|call| call["input"] = json!({}))
            });
        },
    ),
    subtle(
        "history.replayed",
        "replays-filled-defaults",
        "Replays scroll and key calls with defaults filled in",
        |k| {
            k.full_request(|body| {
                for call in history(body, "tool_use") {
                    for (name, field, default) in [
                        ("scroll", "scroll_amount", 3),
                        ("key", "repeat", 1),
                        ("read_page", "depth", 15),
                    ] {
                        if call["name"] == name && call["input"].get(field).is_none() {
                            call["input"][field] = json!(default);
                        }
                    }
                }
            });
        },
    ),
    plain(
        "history.thinking",
        "drops-signatures",
        "Replays thinking blocks with an empty signature",
        |k| {
            k.full_request(|body| {
                history(body, "thinking").for_each(|block| block["signature"] = json!(""))
            });
        },
    ),
    subtle(
        "history.thinking",
        "prunes-before-thinking",
        "Prunes old screenshots on a model whose signatures bind them",
        |k| {
            k.options.model = "claude-opus-5-6".to_owned();
            k.full_request(|body| prune_images(body, 1));
        },
    ),
    // https://github.com/mnowiler0ss/claude-code/issues/16
    subtle(
        "result.answered",
        "broken-turn-kept-unanswered",
        "Keeps the calls of a broken stream in the history, with no results",
        |k| {
            k.options.no_threads = true;
            k.exchange(|mut exchange| async move {
                let kept = exchange.memo.replace(json!(null));
                if !kept.is_null() {
                    exchange.edit(|body| {
                        push(
                            &mut body["messages"],
                            json!({"role": "assistant", "content": [kept]}),
                        );
                        push(
                            &mut body["messages"],
                            json!({"role": "user", "content": "Go on."}),
                        );
                    });
                }
                let response = exchange.send().await?;
                if !response.body.contains("message_stop") {
                    let data = response
                        .body
                        .lines()
                        .filter_map(|line| line.strip_prefix("data:"));
                    let mut events = data
                        .filter_map(|data| serde_json::from_str::<serde_json::Value>(data).ok());
                    let call = events.find(|event| event["content_block"]["type"] == "tool_use");
                    exchange
                        .memo
                        .replace(call.unwrap_or_default()["content_block"].take());
                }
                Ok(response)
            });
        },
    ),
    // https://github.com/librefang/librefang/issues/3448
    subtle(
        "history.replayed",
        "chunks-decoded-one-by-one",
        "Decodes each chunk of a stream by itself, which spoils a character that spans two",
        |k| {
            k.options.no_threads = true;
            let base_url = k.options.base_url.clone();
            k.exchange(move |exchange| {
                let base_url = base_url.clone();
                async move {
                    if exchange.body()["stream"] != true {
                        return exchange.send().await;
                    }
                    let url = format!("{}/v1/messages", base_url.as_str().trim_end_matches('/'));
                    let post = Http::client_for(&base_url)?
                        .post(url)
                        .headers(exchange.request.headers);
                    let mut response = post.body(exchange.request.body).send().await?;
                    let mut body = String::new();
                    while let Ok(Some(chunk)) = response.chunk().await {
                        body += &String::from_utf8_lossy(&chunk);
                    }
                    Ok(Response {
                        status: response.status().as_u16(),
                        headers: response.headers().clone(),
                        body,
                    })
                }
            });
        },
    ),
    // https://github.com/cline/cline/pull/7225
    subtle(
        "result.paired",
        "full-context-cut-orphans-results",
        "Near the context's limit, cuts out old turns and keeps results whose calls went with them",
        |k| k.full_request(cut_a_full_context),
    ),
];

/// Keeps the first exchange and the later half, which begins with the results of a turn that is gone.
fn cut_a_full_context(body: &mut Value) {
    /// Four fifths of the context of the report's model.
    const FULL_TOKENS: usize = 160_000;

    let Some(messages) = body["messages"].as_array_mut() else {
        return;
    };
    if messages.len() < 5 || messages.iter().map(tokens_in).sum::<usize>() < FULL_TOKENS {
        return;
    }
    let cut = (messages.len() / 4 * 2).max(4);
    let mut orphans = messages.drain(3..=cut).next_back().unwrap_or_default();
    for result in blocks(&mut orphans, "tool_result") {
        push(&mut messages[2]["content"], result.take());
    }
}

/// A rough count.
fn tokens_in(value: &Value) -> usize {
    match value {
        Value::Object(_) if value["type"] == "image" => 1_500,
        Value::Object(fields) => fields.values().map(tokens_in).sum(),
        Value::Array(items) => items.iter().map(tokens_in).sum(),
        Value::String(words) => words.len().div_ceil(4),
        _ => 1,
    }
}
