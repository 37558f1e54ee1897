//! The server's side of the witness script: its reports and its socket.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use serde::Deserialize;
use tokio::sync::watch;

use crate::locking::lock;
use crate::marks::PALETTE;
use crate::{Element, EventKind, Visit, folders};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Report {
    Event {
        kind: EventKind,
        subject: String,
        clock: u64,
        /// The page's sockets do not have the browser's own `send`.
        #[serde(default)]
        relayed: bool,
    },
    File {
        name: String,
        checksum: u32,
        clock: u64,
    },
    Marks(BTreeMap<String, usize>),
    Elements(Vec<Element>),
    Pong(u64),
}

/// A page that reports to the server.
pub(crate) struct Reporter {
    pub visit: Arc<Visit>,
    pub page: String,
    pub forbidden_host: Option<String>,
}

impl Reporter {
    /// Takes one report, and returns the ping that it answers, if it does.
    pub fn take(&self, json: &[u8]) -> Option<u64> {
        let record = |kind, subject: &str, clock| {
            self.visit
                .record(kind, subject, self.forbidden_host.as_deref(), Some(clock));
        };
        match serde_json::from_slice(json).ok()? {
            Report::Event {
                kind,
                subject,
                clock,
                relayed,
            } => {
                self.visit.witnesses.note_relayed(relayed);
                record(kind, &subject, clock);
                if kind == EventKind::Open {
                    self.visit.witnesses.note_start(&self.page);
                }
            }
            Report::File {
                name,
                checksum,
                clock,
            } => record(
                EventKind::Upload,
                &folders::identify(&name, checksum),
                clock,
            ),
            Report::Marks(marks) => {
                let colours = marks
                    .into_iter()
                    .map(|(name, index)| (name, PALETTE[index % PALETTE.len()]));
                lock(&self.visit.marks).extend(colours);
            }
            Report::Elements(elements) => {
                let mut pages = lock(&self.visit.elements);
                pages.insert(self.page.clone(), elements);
            }
            Report::Pong(ping) => return Some(ping),
        }
        None
    }

    /// Joins the barrier at once, before the page can learn that its socket is open and stop
    /// reporting synchronously.
    pub fn enrol(self) -> Enrolled {
        let (id, pings) = self.visit.witnesses.add_socket();
        Enrolled {
            reporter: self,
            id,
            pings,
        }
    }
}

pub(crate) struct Enrolled {
    reporter: Reporter,
    id: usize,
    pings: watch::Receiver<u64>,
}

impl Enrolled {
    pub async fn listen(mut self, mut socket: WebSocket) {
        loop {
            tokio::select! {
                message = socket.recv() => match message {
                    Some(Ok(Message::Text(json))) => {
                        if let Some(ping) = self.reporter.take(json.as_bytes()) {
                            self.reporter.visit.witnesses.note_answer(self.id, ping);
                        }
                    }
                    Some(Ok(Message::Close(_)) | Err(_)) | None => break,
                    Some(Ok(_)) => {}
                },
                Ok(()) = self.pings.changed() => {
                    let ping = self.pings.borrow_and_update().to_string();
                    // If the page is gone, what it sent before going is still to be read.
                    let _ = socket.send(Message::text(ping)).await;
                }
            }
        }
        let Reporter {
            visit,
            page,
            forbidden_host,
        } = &self.reporter;
        visit.record(EventKind::Left, page, forbidden_host.as_deref(), None);
    }
}

impl Drop for Enrolled {
    fn drop(&mut self) {
        self.reporter.visit.witnesses.remove_socket(self.id);
    }
}
