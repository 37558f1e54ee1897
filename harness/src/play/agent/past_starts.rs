//! What a run has learned about how its CLI ends, so that a CLI that hangs is waited for in full only a few times.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::log::{End, Start};

const EXIT_GRACE: Duration = Duration::from_secs(10);
const SHORT_GRACE: Duration = Duration::from_millis(500);
/// After this many timeouts, the wait is cut to a third.
const MOST_FULL_WAITS: usize = 3;

#[derive(Debug, Default)]
pub struct PastStarts(Mutex<Counts>);

#[derive(Debug, Default)]
struct Counts {
    exits: usize,
    stayed: usize,
    timeouts: usize,
}

impl PastStarts {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn learn(&self, start: &Start) {
        let mut counts = self.counts();
        match start.end {
            End::Exited { .. } => counts.exits += 1,
            End::Lingered { .. } => counts.stayed += 1,
            End::TimedOut { .. } | End::Looped => counts.timeouts += 1,
        }
    }

    /// How long the CLI may take to exit after its last result.
    pub(super) fn exit_grace(&self, timeout: Duration) -> Duration {
        let counts = self.counts();
        let never_exits = counts.stayed > 0 && counts.exits == 0;
        timeout.min(if never_exits { SHORT_GRACE } else { EXIT_GRACE })
    }

    /// How long the CLI may be silent with work left.
    pub(super) fn silence(&self, timeout: Duration) -> Duration {
        let is_patient = self.counts().timeouts < MOST_FULL_WAITS;
        if is_patient { timeout } else { timeout / 3 }
    }

    /// Why no further case is worth a start.
    pub fn hopeless(&self) -> Option<String> {
        let counts = self.counts();
        (counts.timeouts >= MOST_FULL_WAITS && counts.exits + counts.stayed == 0).then(|| {
            format!(
                "not played, because the CLI neither gave a result nor exited in {MOST_FULL_WAITS} starts"
            )
        })
    }
}
