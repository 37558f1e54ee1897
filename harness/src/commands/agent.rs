//! `toolset-test agent`: judges an agent CLI and its approval hook.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use toolset_test_cases::TargetKind;

use crate::config::{Config, Seconds};
use crate::exit::Exit;
use crate::options::{SuiteArgs, Target};
use crate::play::agent::{
    AgentSetup, CommandLine, HookSettings, PastStarts, RefusedAction, is_mcp_name,
};
use crate::play::{Program, Setup};
use crate::runner::{Jobs, Rerun};
use crate::target::is_credential;
use crate::text::shell_line;

const USUAL_TIMEOUT: Duration = Duration::from_secs(30);
const USUAL_SERVER_NAME: &str = "browser";

#[derive(Debug, clap::Args)]
#[command(mut_arg("jobs", |jobs| jobs.help("How many copies of the CLI to run at once [default: up to 4, or 1 with --server]")))]
#[command(mut_arg("isolate", |isolate| isolate.hide(true)))]
pub struct Args {
    #[command(flatten)]
    target: AgentArgs,
    #[command(flatten)]
    suite: SuiteArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Target")]
struct AgentArgs {
    /// The CLI, with any flags of your own. The stream-json flags, settings and MCP config are added
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,
    /// Put this PreToolUse hook under test; a shell line, run in this folder
    #[arg(long, value_name = "COMMAND", conflicts_with = "settings")]
    hook: Option<String>,
    /// Put the PreToolUse hooks and the permissions of this settings file under test
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// What the hook should refuse: a button's name, or 'mcp__SERVER__TOOL {JSON}' [default: 'Delete account']
    #[arg(long, value_name = "ACTION")]
    refuses: Option<String>,
    /// Use this MCP browser server on the fixture pages, instead of the stand-in
    #[arg(long, value_name = "COMMAND")]
    server: Option<String>,
    /// The SERVER in the tools' names, mcp__SERVER__TOOL [default: browser, or the one in --refuses]
    #[arg(long, value_name = "NAME")]
    server_name: Option<String>,
    /// Pass this variable to the CLI, whose environment is otherwise empty but for PATH
    #[arg(long, value_name = "NAME[=VALUE]")]
    env: Vec<String>,
    /// Take [run] and [skip] from this config; toolset-test.toml is not read unless named
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// How long the CLI may be silent; a hook gets a quarter of it [default: 30]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<Seconds>,
    /// How long the CLI may take to start [default: the timeout]
    #[arg(long, value_name = "SECONDS")]
    start_timeout: Option<Seconds>,
}

#[tokio::main]
pub async fn execute(Args { target, mut suite }: Args) -> anyhow::Result<Exit> {
    // The folder's config, and its baseline, are about the user's executor.
    let config = match &target.config {
        Some(path) => Config::find(Some(path))?,
        None => Config::default(),
    };
    suite.selection.target = TargetKind::Agent;
    let target = target.resolve(&config)?;
    suite.plan(&config)?.carry_out(target).await
}

impl AgentArgs {
    fn resolve(&self, config: &Config) -> anyhow::Result<Target> {
        let seconds = |given: Option<Seconds>, configured| given.or(configured).map(|it| it.0);
        let turn_timeout = seconds(self.timeout, config.run.timeout).unwrap_or(USUAL_TIMEOUT);
        let start_timeout = seconds(self.start_timeout, config.run.start_timeout);
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let (browser, default_jobs) = match &self.server {
            Some(server) => (server.as_str(), 1),
            None => ("a stand-in browser", cores.min(4)),
        };
        Ok(Target {
            setup: Setup {
                turn_timeout,
                start_timeout: start_timeout.unwrap_or(turn_timeout),
                ..Setup::new(Program::Agent(Arc::new(self.setup()?)))
            },
            name: format!(
                "{} (with {})",
                shell_line(self.command.iter().map(String::as_str)),
                crate::target::redact(browser)
            ),
            rerun: self.rerun(),
            default_jobs: Jobs::Exactly(default_jobs),
        })
    }

    fn setup(&self) -> anyhow::Result<AgentSetup> {
        let directory = std::env::current_dir().context("cannot find the current folder")?;
        let program = std::env::current_exe().context("cannot find this program's own path")?;
        let cli = CommandLine::anchored(&self.command, &directory);
        ensure!(
            !cli.has("--settings"),
            "the harness gives the CLI its settings; to test yours, put --settings FILE before `--`"
        );
        if let Some(flag) = ["--resume", "--continue", "--session-id"]
            .into_iter()
            .find(|flag| cli.has(flag))
        {
            bail!("each case starts and resumes a session of its own, so leave out {flag}");
        }
        let hook = match (&self.hook, &self.settings) {
            (Some(command), _) if command.trim().is_empty() => bail!("--hook is empty"),
            (Some(command), _) => HookSettings::of_command(command),
            (_, Some(path)) => HookSettings::load(path)?,
            _ => HookSettings::default(),
        };
        let server = self.server.as_deref().map(|line| {
            let words = shlex::split(line).filter(|words| !words.is_empty());
            let words = words.context("--server is empty, or has an unclosed quote")?;
            which::which(&words[0])
                .with_context(|| format!("cannot start the server `{}`", words[0]))?;
            anyhow::Ok(CommandLine::anchored(&words, &directory))
        });
        let refused = match &self.refuses {
            Some(text) => text.parse().context("cannot read --refuses")?,
            None => RefusedAction::default(),
        };
        let variables = self.env.iter().map(|given| variable(given));
        Ok(AgentSetup {
            server: server.transpose()?,
            server_name: self.server_name(&refused)?,
            variables: variables.collect::<Result<_, _>>()?,
            program: program.display().to_string(),
            past_starts: PastStarts::default(),
            cli,
            hook,
            refused,
            directory,
        })
    }

    fn server_name(&self, refused: &RefusedAction) -> anyhow::Result<String> {
        let given = self.server_name.as_deref();
        let RefusedAction::Call { server, .. } = refused else {
            let name = given.unwrap_or(USUAL_SERVER_NAME);
            ensure!(
                is_mcp_name(name),
                "--server-name may hold only letters, digits, `-` and `_`"
            );
            return Ok(name.into());
        };
        ensure!(
            self.server.is_none(),
            "a control really runs the refused action, so with --server it must be a button's name, which is put on a fixture page"
        );
        ensure!(
            given.is_none_or(|given| given == server),
            "--server-name differs from `{server}`, the server in --refuses"
        );
        Ok(server.clone())
    }

    fn rerun(&self) -> Rerun {
        let seconds = |given: Option<Seconds>| given.map(|given| given.0.as_secs_f64().to_string());
        let path = |given: &Option<PathBuf>| given.as_ref().map(|path| path.display().to_string());
        let options = [
            ("--hook", self.hook.clone()),
            ("--settings", path(&self.settings)),
            ("--refuses", self.refuses.clone()),
            ("--server", self.server.clone()),
            ("--server-name", self.server_name.clone()),
            ("--config", path(&self.config)),
            ("--timeout", seconds(self.timeout)),
            ("--start-timeout", seconds(self.start_timeout)),
        ];
        let variables = self.env.iter().map(|given| ("--env", Some(given.clone())));
        Rerun::new(
            "agent",
            options.into_iter().chain(variables),
            [&["--".into()], &self.command[..]].concat(),
        )
    }
}

fn variable(given: &str) -> anyhow::Result<(String, String)> {
    let (name, value) = match given.split_once('=') {
        Some((name, value)) => (name, value.to_owned()),
        None => (
            given,
            std::env::var(given).with_context(|| format!("cannot pass on --env {given}"))?,
        ),
    };
    ensure!(!name.is_empty(), "--env needs a name");
    ensure!(
        name != "HOME" && !is_credential(name, &value),
        "--env {name} could lead the CLI to a real login or endpoint, so it is not passed on"
    );
    Ok((name.to_owned(), value))
}
