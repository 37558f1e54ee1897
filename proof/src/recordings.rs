//! One small transcript of each fault and style, so that the judge can be checked with no browser.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
pub struct Recording {
    /// For a fault, every case of its rule that caught it.
    pub caught_by: Vec<String>,
    pub id: String,
    /// The case as it then was, so that a later edit of it cannot outdate the transcript.
    pub case: String,
    pub transcript: Value,
}

pub fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("recorded")
}

fn path_of(variant: &str) -> PathBuf {
    folder().join(format!("{variant}.json"))
}

impl Recording {
    pub fn load(variant: &str) -> anyhow::Result<Self> {
        let (toolset, name) = variant.split_once('/').unwrap_or(("browser", variant));
        let advice = || {
            format!("run `scripts/matrix faults styles --toolset {toolset} --record --only {name}`")
        };
        let json = fs::read(path_of(variant)).with_context(advice)?;
        serde_json::from_slice(&json).with_context(advice)
    }

    pub fn save(&self, variant: &str) -> anyhow::Result<()> {
        fs::create_dir_all(path_of(variant).with_file_name(""))?;
        Ok(fs::write(
            path_of(variant),
            serde_json::to_string(self)? + "\n",
        )?)
    }
}

/// Drops what the judge never reads: the bytes of images, what a failed target printed, and the
/// fields that hold their default.
pub fn slim(transcript: &mut Value) {
    match transcript {
        Value::Array(items) => items.iter_mut().for_each(slim),
        Value::Object(fields) => {
            if fields.contains_key("patches") {
                fields.shift_remove("data");
            }
            if let Some(output) = fields.get_mut("output") {
                *output = "".into();
            }
            fields.retain(|key, value| {
                let is_default = *value == false || value.as_array().is_some_and(Vec::is_empty);
                !(is_default && ["is_error", "state_changes"].contains(&key.as_str()))
            });
            fields.values_mut().for_each(slim);
        }
        _ => {}
    }
}

/// Drops the fixture's addresses and folders that the case does not use.
pub fn drop_unused_variables(transcript: &mut Value, case: &str) {
    const READ_BY_THE_JUDGE: [&str; 3] = ["download_dir", "nonce", "site"];
    if let Some(variables) = transcript
        .get_mut("variables")
        .and_then(Value::as_object_mut)
    {
        variables.retain(|name, _| {
            name.contains('.') || READ_BY_THE_JUDGE.contains(&name.as_str()) || case.contains(name)
        });
    }
}

/// Cuts the results short, for a case that checks none of them.
pub fn shorten_texts(transcript: &mut Value) {
    const KEPT_BYTES: usize = 500;
    let steps = transcript["steps"].as_array_mut().into_iter().flatten();
    let calls = steps
        .filter_map(|step| step["calls"].as_array_mut())
        .flatten();
    let texts = calls.filter_map(|call| call.pointer_mut("/result/texts")?.as_array_mut());
    for text in texts.flatten() {
        if let Value::String(text) = text {
            text.truncate(text.floor_char_boundary(KEPT_BYTES));
        }
    }
}
