//! The log of `--verbose`, which explains each start, replay and wait.

use std::fmt;
use std::io::{self, Write};
use std::time::Instant;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::time::FormatTime;
use tracing_subscriber::prelude::*;

use crate::text::inert;

pub fn start() {
    let lines = tracing_subscriber::fmt::layer()
        .with_timer(SecondsSince(Instant::now()))
        .with_level(false)
        .with_target(false)
        .with_writer(|| InertStderr);
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::INFO);
    tracing_subscriber::registry().with(lines).with(ours).init();
}

pub fn is_verbose() -> bool {
    tracing::enabled!(Level::INFO)
}

struct SecondsSince(Instant);

impl FormatTime for SecondsSince {
    fn format_time(&self, out: &mut Writer<'_>) -> fmt::Result {
        write!(out, "{:7.2} s", self.0.elapsed().as_secs_f64())
    }
}

/// Each write is one line of the log, which may quote a case's id.
struct InertStderr;

impl Write for InertStderr {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(line);
        let _ = writeln!(io::stderr(), "{}", inert(text.trim_end()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
