//! Puts a streamed response together from its events.

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::log::Log;
use super::message::parse;

/// These take the place of the stop reason of a stream that never gave one.
pub(super) const BROKEN: &str = "dropped-stream";
pub(super) const ERROR_EVENT: &str = "error-event";

#[derive(Default)]
pub(super) struct Stream {
    whole_blocks: Vec<Value>,
    /// The block that is under way, and its input so far.
    open: Option<(Value, String)>,
    stop_reason: Option<String>,
}

impl Stream {
    fn take(&mut self, kind: &str, mut event: Value) {
        let delta = |key: &str| event["delta"][key].as_str();
        match (kind, &mut self.open) {
            ("content_block_start", open) => {
                *open = Some((event["content_block"].take(), String::new()))
            }
            ("content_block_delta", Some((_, input))) => input.extend(delta("partial_json")),
            ("content_block_stop", open) => {
                if let Some((Value::Object(mut block), input)) = open.take() {
                    // A turn that was cut off may leave half an input.
                    if let Ok(input) = serde_json::from_str(&input) {
                        block.insert("input".into(), input);
                    }
                    self.whole_blocks.push(block.into());
                }
            }
            ("message_delta", _) => self.stop_reason = delta("stop_reason").map(String::from),
            _ => {}
        }
    }
}

impl Log {
    /// Returns whether it was an event of a stream, or an error.
    pub fn event(&mut self, kind: &str, event: &RawValue) -> bool {
        match kind {
            "message_start" => {
                self.end_stream(BROKEN);
                self.stream = Some(Stream::default());
            }
            "content_block_start"
            | "content_block_delta"
            | "content_block_stop"
            | "message_delta" => {
                self.stream.get_or_insert_default().take(kind, parse(event));
            }
            "message_stop" => self.end_stream(BROKEN),
            "error" if self.stream.is_some() => self.end_stream(ERROR_EVENT),
            "invalid_request_error" => self.saw_refusal = true,
            _ => return false,
        }
        true
    }

    pub fn end_stream(&mut self, without_a_reason: &str) {
        if let Some(stream) = self.stream.take() {
            let stop_reason = stream.stop_reason.as_deref().unwrap_or(without_a_reason);
            self.response(&json!({ "role": "assistant", "content": stream.whole_blocks, "stop_reason": stop_reason, "streamed": true }));
        }
    }
}
