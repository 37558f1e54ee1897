//! Picks out what is new in each of a conversation's requests.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use serde_json::{Value, json};
use toolset_test_judge::blocks::{as_list, collect_text, outcome_of, same_json};
use toolset_test_judge::transcript::{AlteredCall, Outcome};

use crate::reading::read_picture;

#[derive(Default)]
pub(super) struct Inbox {
    /// Hashes of the messages read so far. A client without threads sends them all every time.
    seen: HashSet<u64>,
    /// Every call that was delivered whole, by id.
    sent: HashMap<String, Value>,
    /// The calls of attempts that were made to fail.
    dead: HashSet<String>,
    previous_body: u64,
}

#[derive(Debug, Default)]
pub(super) struct NewContent {
    /// By the id under which the call was sent.
    pub results: HashMap<String, Outcome>,
    pub outside_text: Vec<String>,
    pub altered_calls: Vec<AlteredCall>,
    pub replays_dead_call: bool,
    pub repeats_previous: bool,
    pub uses_threads: bool,
    pub images: usize,
}

impl Inbox {
    pub fn note_sent(&mut self, block: &Value, dead: bool) {
        let Some(id) = block["id"].as_str() else {
            return;
        };
        if dead {
            self.dead.insert(id.to_owned());
        } else {
            self.sent.insert(id.to_owned(), identity(block));
        }
    }

    /// Reads a request that the mock accepted. `awaited` are the ids of the calls that it should answer.
    pub fn read(&mut self, body: &Value, awaited: &[String]) -> NewContent {
        let hasher = self.seen.hasher().clone();
        let mut is_new =
            |value: &&Value| !value.is_null() && self.seen.insert(hasher.hash_one(value));
        let preamble = Vec::from_iter(
            [&body["system"], &body["tools"]]
                .into_iter()
                .filter(&mut is_new),
        );
        let all_messages = as_list(&body["messages"]);
        let messages = Vec::from_iter(all_messages.iter().filter(is_new));

        let shape = hasher.hash_one((all_messages.len(), &body["tools"], &body["thread"]));
        let mut new_content = NewContent {
            repeats_previous: preamble.is_empty()
                && messages.is_empty()
                && shape == self.previous_body,
            uses_threads: !body["thread"].is_null(),
            ..NewContent::default()
        };
        self.previous_body = shape;
        for value in preamble {
            collect_text(value, &mut new_content.outside_text);
        }

        let blocks = || {
            messages
                .iter()
                .flat_map(|message| as_list(&message["content"]))
        };
        let of_type = |kind: &'static str| blocks().filter(move |block| block["type"] == kind);
        let renamed = self.renamed_calls(of_type("tool_use").collect(), awaited);
        let original_id = |id: &Value| {
            let id = id.as_str().unwrap_or_default();
            renamed.get(id).cloned().unwrap_or_else(|| id.to_owned())
        };
        for block in blocks() {
            match block["type"].as_str() {
                Some("tool_use") => {
                    self.compare_replay(block, &original_id(&block["id"]), &mut new_content)
                }
                Some("tool_result") => {
                    let id = original_id(&block["tool_use_id"]);
                    if awaited.contains(&id) {
                        let outcome = outcome_of(block, read_picture);
                        new_content.images += outcome.images.len();
                        new_content.results.insert(id, outcome);
                    }
                }
                Some("image") => new_content.images += 1,
                _ => collect_text(block, &mut new_content.outside_text),
            }
        }
        new_content
    }

    /// A client that invents its own ids is still understood, by position, so that it is charged
    /// with that and not with silence.
    fn renamed_calls(&self, replayed: Vec<&Value>, awaited: &[String]) -> HashMap<String, String> {
        let ids: Vec<_> = replayed
            .iter()
            .filter_map(|block| block["id"].as_str())
            .collect();
        let latest = &ids[ids.len().saturating_sub(awaited.len())..];
        let pairs = latest.iter().zip(awaited).filter(|(id, original)| {
            !self.sent.contains_key(**id)
                && !self.dead.contains(**id)
                && !ids.contains(&original.as_str())
        });
        pairs
            .map(|(id, original)| ((*id).to_owned(), original.clone()))
            .collect()
    }

    fn compare_replay(&self, block: &Value, id: &str, new_content: &mut NewContent) {
        new_content.replays_dead_call |= self.dead.contains(id);
        let replayed = identity(block);
        if let Some(sent) = self.sent.get(id).filter(|sent| !same_json(sent, &replayed)) {
            new_content.altered_calls.push(AlteredCall {
                sent: sent.clone(),
                replayed,
            });
        }
    }
}

/// What a call must keep when it is replayed.
fn identity(block: &Value) -> Value {
    json!({ "id": block["id"], "toolset_name": block["toolset_name"], "name": block["name"], "input": block["input"] })
}
