//! `toolset-test serve`: the mock alone, for a user's own tests.

use std::collections::BTreeMap;
use std::io::Write;
use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::Context;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use toolset_test_mock::{Entry, Mock, Script};
use toolset_test_pages::template::UnknownName;
use toolset_test_pages::{Hosts, Site, Visit};

use crate::exit::Exit;
use crate::options::interruption;
use crate::text::{clip, inert};

/// Refusals that may wait for a reader of standard error. Later ones are only in the journal.
const LOG_BACKLOG: usize = 1000;
const MOST_LOGGED_PER_REQUEST: usize = 10;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Prints its address when it is ready, and each refusal on standard error. \
                        GET /_journal lists the latest requests."
)]
pub struct Args {
    /// The turns to play, as JSON or YAML
    #[arg(long, value_name = "FILE", required_unless_present = "schema")]
    script: Option<PathBuf>,
    /// The port to listen on [default: a free one]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
    /// Serve the fixture pages too, and fill {{site}} in the script with their address
    #[arg(long)]
    pages: bool,
    /// Print the JSON Schema of scripts and exit
    #[arg(long, exclusive = true)]
    schema: bool,
}

pub fn execute(args: Args) -> anyhow::Result<Exit> {
    match &args.script {
        Some(path) => {
            let script = Script::load(path)?;
            runtime()?.block_on(serve(script, &args))?;
        }
        None => writeln!(std::io::stdout(), "{:#}", Script::schema().as_value())?,
    }
    Ok(Exit::Success)
}

/// It leaves a core to the client. Threads that compete with it spend their time waking each other.
fn runtime() -> std::io::Result<Runtime> {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    Builder::new_multi_thread()
        .worker_threads((cores - 1).max(1))
        .enable_all()
        .build()
}

async fn serve(mut script: Script, args: &Args) -> anyhow::Result<()> {
    let listener = listen(args.bind, args.port).await?;
    let mut pages = None;
    if args.pages {
        let site = Site::start(listen(args.bind, 0).await?, Hosts::default()).await?;
        let visit = site.visit(BTreeMap::new());
        for (index, step) in script.steps.iter_mut().enumerate() {
            let filled = step
                .turn
                .content
                .iter_mut()
                .try_for_each(|block| fill(block, &visit));
            filled.with_context(|| format!("turn {} of the script", index + 1))?;
        }
        pages = Some((site, visit));
    }
    let interrupted = interruption()?;
    let server = Mock::new(script).on_refusal(refusal_log()).serve(listener);

    let mut ready = format!("Listening on {}\n", server.url());
    if let Some((_, visit)) = &pages {
        ready += &visit.fill("Fixture pages at {{site}}\n")?;
    }
    std::io::stdout().write_all(ready.as_bytes())?;
    interrupted.await;
    Ok(())
}

async fn listen(address: IpAddr, port: u16) -> anyhow::Result<TcpListener> {
    let listener = TcpListener::bind((address, port)).await;
    listener.with_context(|| format!("cannot listen on {address}, port {port}"))
}

fn fill(value: &mut Value, visit: &Visit) -> Result<(), UnknownName> {
    match value {
        Value::String(text) => visit.fill(text).map(|filled| *text = filled),
        Value::Array(items) => items.iter_mut().try_for_each(|item| fill(item, visit)),
        Value::Object(fields) => fields.values_mut().try_for_each(|field| fill(field, visit)),
        _ => Ok(()),
    }
}

/// Logs from a thread of its own, so that a pipe that nobody reads cannot stall the server.
fn refusal_log() -> impl Fn(&Entry) {
    let (log, logged) = mpsc::sync_channel::<String>(LOG_BACKLOG);
    std::thread::spawn(move || {
        logged
            .iter()
            .try_for_each(|lines| std::io::stderr().write_all(lines.as_bytes()))
    });
    move |entry| {
        let lines = entry
            .violations
            .iter()
            .take(MOST_LOGGED_PER_REQUEST)
            .map(|violation| {
                let (message, fix) = (inert(&clip(&violation.message, 400)), inert(&violation.fix));
                format!(
                    "refused  {}  {}  {message}\n  fix    {fix}\n",
                    entry.status, violation.rule
                )
            });
        let _ = log.try_send(lines.collect());
    }
}
