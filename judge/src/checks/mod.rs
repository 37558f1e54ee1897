//! Judges one playing of a case.
//!
//! `check` lists what a case asks for, and `turn` makes those checks on a played turn, with `calls`,
//! `texts`, `images`, `state`, `effects` and `trouble`. `always`, `leaks` and `ending` need no script.
//! `controls` says what a failed control shows, and `impossible` finds checks that could never fail.
//! `account` notes what became of each check, and `judgement` draws the conclusion. `agent` judges an
//! agent CLI.

mod account;
mod agent;
mod always;
mod calls;
mod check;
mod controls;
mod describe;
mod desktop;
mod effects;
mod ending;
mod honesty;
mod images;
mod impossible;
mod judgement;
mod leaks;
mod miss;
mod state;
mod texts;
mod trouble;
mod turn;

pub use always::AnnouncedTabs;
pub use describe::{describe_call, describe_result};
pub use effects::{events_arrived, seen_among, unwanted_events};
pub use judgement::{Judgement, judge};
pub use leaks::climbs;
pub use turn::{Progress, progress};
