//! Forwards each request to the one upstream, and its response back as it arrives.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use futures_util::stream;
use serde_json::json;
use toolset_test_mock::MOST_BODY_BYTES;
use toolset_test_reference::api::Http;
use url::Url;

use super::Journal;
use super::journal::Entry;
use crate::text::complain;

/// These are about one connection, and not about the message.
const HOP_HEADERS: [&str; 9] = [
    "connection",
    "host",
    "keep-alive",
    "proxy-authorization",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
    "expect",
];

struct Proxy {
    client: reqwest::Client,
    upstream: Url,
    journal: Arc<Journal>,
}

pub fn router(upstream: Url, journal: Arc<Journal>) -> reqwest::Result<Router> {
    let proxy = Proxy {
        client: Http::client_for(&upstream)?,
        upstream,
        journal,
    };
    Ok(Router::new().fallback(forward).with_state(Arc::new(proxy)))
}

async fn forward(State(proxy): State<Arc<Proxy>>, request: Request) -> Response {
    let (parts, body) = request.into_parts();
    // Well past the API's limit, so that the refusal of a large request is the upstream's own.
    let Ok(body) = to_bytes(body, 2 * MOST_BODY_BYTES).await else {
        return refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            "request_too_large",
            "the request is too large to record, or broke off",
        );
    };
    let mut url = proxy.upstream.clone();
    let base = proxy.upstream.path().trim_end_matches('/');
    url.set_path(&format!("{base}{}", parts.uri.path()));
    let queries = [proxy.upstream.query(), parts.uri.query()];
    let query = queries.into_iter().flatten().collect::<Vec<_>>().join("&");
    url.set_query((!query.is_empty()).then_some(&query));
    let mut headers = end_to_end(&parts.headers);
    // A compressed response could not be logged.
    headers.remove("accept-encoding");

    let mut entry = Entry::new(proxy.journal.clone(), &parts, body.clone());
    let request = proxy.client.request(parts.method, url);
    let response = match request.headers(headers).body(body).send().await {
        Ok(response) => response,
        Err(cause) => {
            let message = format!(
                "toolset-test record cannot reach its upstream: {:#}",
                anyhow::Error::from(cause.without_url())
            );
            complain("error", &message);
            return refusal(StatusCode::BAD_GATEWAY, "api_error", &message);
        }
    };
    entry.answered(response.status(), response.headers());
    let (status, length) = (response.status(), response.content_length());
    let headers = end_to_end(response.headers());
    let chunks = stream::try_unfold(
        (response, Some(entry)),
        move |(mut response, mut entry)| async move {
            let Some(chunk) = response.chunk().await? else {
                return reqwest::Result::Ok(None);
            };
            if let Some(entry) = &mut entry {
                entry.response.extend_from_slice(&chunk);
            }
            // Logged before the client has the last byte, so that its next request is logged after.
            entry.take_if(|entry| Some(entry.response.len() as u64) == length);
            Ok(Some((chunk, (response, entry))))
        },
    );
    (status, headers, Body::from_stream(chunks)).into_response()
}

fn end_to_end(headers: &HeaderMap) -> HeaderMap {
    let mut headers = headers.clone();
    for name in HOP_HEADERS {
        headers.remove(name);
    }
    headers
}

fn refusal(status: StatusCode, kind: &str, message: &str) -> Response {
    let body = json!({ "type": "error", "error": { "type": kind, "message": message } });
    (status, Json(body)).into_response()
}
