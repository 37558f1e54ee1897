//! A response with no transport, and the API's errors.

use std::time::Duration;

use bytes::Bytes;
use http::{HeaderMap, HeaderValue, StatusCode, header};
use serde_json::{Value, json};
use tokio::sync::oneshot;

use crate::ids;

pub(crate) struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: String,
    /// The body is a series of server-sent events.
    pub is_stream: bool,
    /// Turns the body, or some whole events of it, into what is sent.
    pub encode: fn(String) -> Bytes,
    pub delivery: Delivery,
    /// Stores the turn in its thread. A transport runs it before the last byte leaves.
    pub commit: Option<Box<dyn FnOnce() + Send>>,
    /// The ending of a stream waits until the other end of this is dropped.
    pub hold: Option<oneshot::Receiver<()>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Delivery {
    Whole,
    /// The connection closes after the body, with the response unfinished.
    Cut,
    /// Each event takes this long, as does a body that is not a stream.
    Slow(Duration),
}

pub(crate) const JSON: &str = "application/json";
pub(crate) const EVENT_STREAM: &str = "text/event-stream; charset=utf-8";

impl Reply {
    pub fn ok(content_type: &'static str, body: String) -> Self {
        Self::new(StatusCode::OK, content_type, body, ids::request())
    }

    pub fn json(body: &Value) -> Self {
        Self::ok(JSON, body.to_string())
    }

    pub fn error(status: StatusCode, message: &str) -> Self {
        Self::detailed_error(status, message, None)
    }

    pub fn detailed_error(status: StatusCode, message: &str, details: Option<Value>) -> Self {
        let request_id = ids::request();
        let mut body = json!({"type": "error", "error": {"type": error_kind(status).0, "message": message}, "request_id": request_id});
        if let Some(details) = details {
            body["error"]["details"] = details;
        }
        Self::new(status, JSON, body.to_string(), request_id)
    }

    /// The API's usual error for a status.
    pub fn trouble(status: u16, retry_after: Option<f64>) -> Self {
        let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut reply = Self::error(status, error_kind(status).1);
        if let Some(seconds) = retry_after {
            // HTTP allows only whole seconds. The SDKs prefer the exact figure.
            reply
                .headers
                .insert(header::RETRY_AFTER, (seconds.ceil() as u64).into());
            if seconds.fract() != 0.0 {
                reply
                    .headers
                    .insert("retry-after-ms", ((seconds * 1000.0).ceil() as u64).into());
            }
        }
        reply
    }

    fn new(
        status: StatusCode,
        content_type: &'static str,
        body: String,
        request_id: String,
    ) -> Self {
        let mut headers = HeaderMap::with_capacity(4);
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
        if let Ok(id) = HeaderValue::try_from(request_id) {
            headers.insert(const { header::HeaderName::from_static("request-id") }, id);
        }
        Self {
            status,
            headers,
            body,
            is_stream: content_type == EVENT_STREAM,
            encode: Bytes::from,
            delivery: Delivery::Whole,
            commit: None,
            hold: None,
        }
    }
}

/// The error type that goes with a status, and a message for when it is scripted.
fn error_kind(status: StatusCode) -> (&'static str, &'static str) {
    match status.as_u16() {
        401 => ("authentication_error", "invalid x-api-key"),
        402 => ("billing_error", "There is a problem with your billing."),
        403 => (
            "permission_error",
            "Your API key does not have permission to use the specified resource.",
        ),
        404 => ("not_found_error", "Not found"),
        413 => ("request_too_large", "Request exceeds the maximum size"),
        429 => (
            "rate_limit_error",
            "This request would exceed your rate limit. Try again later.",
        ),
        408 | 504 => ("timeout_error", "Request timed out"),
        529 => ("overloaded_error", "Overloaded"),
        500.. => ("api_error", "Internal server error"),
        _ => (
            "invalid_request_error",
            "The request was refused, as scripted.",
        ),
    }
}
