//! The other end of a conversation: a process of ours, or an executor that the user starts.

use std::sync::Arc;
use std::time::Duration;

use toolset_test_judge::transcript::Ending;
use toolset_test_mock::Turn;
use toolset_test_mock::live::{Exchange, Incoming};

use super::attachment::{Attachment, Phase};
use super::network::Mock;
use crate::target::Process;

pub(super) const FAREWELL: &str = "The task is done.";

pub(super) enum Peer {
    Started { mock: Mock, process: Process },
    Attached(Arc<Attachment>),
}

impl Peer {
    /// The next request, or how the target left. Cancel-safe.
    pub async fn next(&mut self, phase: Phase) -> Result<Incoming, Ending> {
        let (mock, process) = match self {
            Self::Started { mock, process } => (mock, process),
            Self::Attached(attachment) => return attachment.next(phase).await,
        };
        tokio::select! {
            biased;
            incoming = mock.next() => {
                process.made_contact();
                Ok(incoming)
            }
            status = process.exited() => {
                let output = process.output_tail();
                Err(Ending::Exited { status: status.to_string(), cleanly: status.success(), output })
            }
        }
    }

    pub fn output_tail(&self) -> String {
        match self {
            Self::Started { process, .. } => process.output_tail(),
            Self::Attached(_) => String::new(),
        }
    }

    /// Ends the turn and then the target. Returns whether the target used all of `grace` without
    /// exiting or going on.
    pub async fn dismiss(mut self, waiting: Option<Exchange>, grace: Duration) -> bool {
        let mut lingered = false;
        if let Some(exchange) = waiting {
            exchange.answer(Turn::text(FAREWELL));
            if matches!(self, Self::Started { .. }) {
                lingered = tokio::time::timeout(grace, self.next(Phase::Underway))
                    .await
                    .is_err();
            } else {
                // Nothing says when the answer has left, and the mock may be about to stop.
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
        if let Self::Started {
            process,
            mock: _still_serving,
        } = self
        {
            process.stop().await;
        }
        lingered
    }
}
