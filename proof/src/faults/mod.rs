//! Seeded faults, by area. Each breaks one rule, and as little else as it can.

mod batches;
mod closing;
pub mod computer;
mod dialogs;
mod dispatch;
mod downloads;
mod entry;
mod fault;
mod fields;
mod files;
mod hiding;
mod injection;
mod keys;
mod loading;
mod logs;
mod looping;
mod network;
mod ordinary_actions;
mod ordinary_reads;
mod ordinary_sessions;
mod pointer;
mod rare;
mod reading;
mod reported;
mod reported_input;
mod reported_often;
mod reported_widely;
mod results;
mod scripts;
mod tabs;
mod targets;
mod trouble;
mod typing;

pub use fault::{DEGENERATE, Fault, all};
use fault::{plain, subtle};
pub use rare::RARE;
