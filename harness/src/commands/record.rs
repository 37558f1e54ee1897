//! `toolset-test record`: logs an executor's traffic for `import`.

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use axum::serve::ListenerExt;
use nix::sys::signal::{SIGTERM, kill};
use nix::unistd::Pid;
use tokio::net::TcpListener;
use tokio::process::Command;
use url::Url;

use crate::exit::Exit;
use crate::files;
use crate::options::interruption;
use crate::record::{Journal, router};
use crate::target::{ENDPOINTS, Settings, no_proxy};
use crate::text::{complain, count, print, shell_line};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The log holds no API credential, but it does hold all that was read and typed. \
                        Post the case that `import` makes of it, and not the log.\n\n\
                        Exit status: 0 the log is written, 2 bad usage or a bad file, 3 no request came."
)]
pub struct Args {
    /// Where requests go, such as https://api.anthropic.com
    #[arg(long, value_name = "URL")]
    upstream: Url,
    /// Where to write the log
    #[arg(long, value_name = "LOG")]
    out: PathBuf,
    /// Overwrite the log if it exists
    #[arg(long)]
    force: bool,
    /// The port to listen on, on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// An executor to start with the address of its API client set, and to record until it exits [default: record until interrupted]
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<String>,
}

pub fn execute(args: Args) -> anyhow::Result<Exit> {
    ensure!(
        ["http", "https"].contains(&args.upstream.scheme()),
        "--upstream must be an http or https address"
    );
    files::check_new(&args.out, args.force, None)?;
    // The runtime is gone by the next line, and with it the exchanges that were still open.
    let journal = tokio::runtime::Runtime::new()?.block_on(record(&args))?;
    let out = args.out.to_string_lossy();
    let exchanges = journal
        .outcome()
        .with_context(|| format!("{out} is incomplete"))?;
    if exchanges == 0 {
        let advice = "The executor must take its address from ANTHROPIC_BASE_URL. For a cloud's client, \
                      --upstream must be that cloud's address";
        complain(
            "error",
            &format!("no request reached the recorder, so nothing was logged. {advice}"),
        );
        return Ok(Exit::NothingJudged);
    }
    let next = shell_line(["toolset-test", "import", &out, "--out", "case.yaml"]);
    complain(
        "note",
        &format!("{out} holds {}. Next: {next}", count(exchanges, "request")),
    );
    Ok(Exit::Success)
}

async fn record(args: &Args) -> anyhow::Result<Arc<Journal>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await;
    let listener = listener.with_context(|| format!("cannot listen on port {}", args.port))?;
    let address = listener.local_addr()?;
    let is_local = args
        .upstream
        .host_str()
        .is_some_and(|host| ["localhost", "127.0.0.1"].contains(&host));
    ensure!(
        !is_local || args.upstream.port_or_known_default() != Some(address.port()),
        "the upstream is the recorder itself"
    );
    let interrupted = interruption()?;

    let base_url = format!("http://{address}");
    let start = |(program, words): (&String, &[String])| {
        let mut command = Command::new(program);
        point_at_recorder(command.args(words), &base_url, &args.upstream);
        let child = command.kill_on_drop(true).spawn();
        child.with_context(|| format!("cannot start {program}"))
    };
    let child = args.command.split_first().map(start).transpose()?;
    let journal = Journal::create(&args.out);
    let journal =
        Arc::new(journal.with_context(|| format!("cannot write {}", args.out.display()))?);
    let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
    tokio::spawn(
        axum::serve(listener, router(args.upstream.clone(), journal.clone())?).into_future(),
    );

    let Some(mut child) = child else {
        print(&format!("Listening on {base_url}\n"));
        let mut proxies = ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"].into_iter();
        if let Some(name) = proxies.find(|name| std::env::var_os(name).is_some()) {
            let advice = "give the executor no_proxy=127.0.0.1, or the proxy will see its key";
            complain("note", &format!("{name} is set, so {advice}"));
        }
        interrupted.await;
        return Ok(journal);
    };
    tokio::select! {
        status = child.wait() => complain("note", &format!("the executor ended ({})", status?)),
        () = interrupted => {
            // It gets the chance to close its browser.
            if let Some(id) = child.id() {
                let _ = kill(Pid::from_raw(id.cast_signed()), SIGTERM);
            }
            let _ = tokio::time::timeout(std::time::Duration::from_secs(5), child.wait()).await;
        }
    }
    Ok(journal)
}

/// Gives each client of the Anthropic SDKs the recorder's address in place of the upstream's.
fn point_at_recorder(command: &mut Command, base_url: &str, upstream: &Url) {
    let no_proxy = no_proxy(&Settings::default());
    command
        .env("ANTHROPIC_BASE_URL", base_url)
        .envs([("NO_PROXY", &no_proxy), ("no_proxy", &no_proxy)]);
    // The Claude API serves no cloud's client, and must not be sent a cloud's credentials.
    if upstream.host_str() != Some("api.anthropic.com") {
        let names = ENDPOINTS
            .iter()
            .map(|(name, _)| name)
            .filter(|name| name.starts_with("ANTHROPIC_"));
        // Foundry's client refuses a resource beside an address.
        command
            .envs(names.map(|name| (name, base_url)))
            .env_remove("ANTHROPIC_FOUNDRY_RESOURCE");
    }
}
