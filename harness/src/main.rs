use std::process::ExitCode;

use clap::Parser;
use toolset_test::cli::Cli;

/// The system's allocator hands large buffers back after each request, and musl's is slow besides.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    Cli::parse().execute().into()
}
