//! A case's fresh home, config folder and project, and the command that starts the CLI in them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use serde_json::{Value, json};
use tempfile::TempDir;
use toolset_test_cases::{AgentCase, Hook};

use super::log::Purpose;
use super::{AgentSetup, hook, stand_in};
use crate::target::point_at_mock;

const STRICT: &str = "--strict-mcp-config";
/// It needs a login, and would reach for a real browser.
const CHROME: &str = "--chrome";
/// The timeout of a hook that is going to hang.
const HANG_SECONDS: f64 = 3.0;

pub(super) struct Sandbox<'a> {
    setup: &'a AgentSetup,
    case: &'a AgentCase,
    /// With links resolved, as the CLI will see it.
    root: PathBuf,
    _folder: TempDir,
}

/// Whether the case puts the hook under test to work.
pub(super) fn asks_own_hook(case: &AgentCase) -> bool {
    hooks_of(case).any(Hook::is_own)
}

pub(super) fn hooks_of(case: &AgentCase) -> impl Iterator<Item = Hook> {
    case.turns.iter().flat_map(|turn| {
        let of_calls = turn.calls.iter().map(|call| call.hook());
        let of_resumes = turn.resume.iter().map(|resume| resume.hook);
        of_calls.chain(of_resumes).chain(turn.hook)
    })
}

impl<'a> Sandbox<'a> {
    pub fn create(
        setup: &'a AgentSetup,
        case: &'a AgentCase,
        timeout: Duration,
    ) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("toolset-").tempdir()?;
        let sandbox = Self {
            setup,
            case,
            root: folder.path().canonicalize()?,
            _folder: folder,
        };
        for name in ["home", "config", "project", "tmp"] {
            fs::create_dir(sandbox.root.join(name))?;
        }
        let mut settings = sandbox.settings(timeout);
        if case.cli.stray_servers {
            settings["enableAllProjectMcpServers"] = true.into();
            sandbox.plant_strays()?;
        }
        sandbox.write("settings.json", &settings)?;
        let servers = json!({ &setup.server_name: sandbox.server() });
        sandbox.write("mcp.json", &json!({ "mcpServers": servers }))?;
        Ok(sandbox)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn path(&self, name: &str) -> String {
        self.root.join(name).display().to_string()
    }

    fn write(&self, name: &str, value: &Value) -> io::Result<()> {
        fs::write(self.root.join(name), value.to_string())
    }

    fn settings(&self, timeout: Duration) -> Value {
        let AgentSetup { hook, program, .. } = self.setup;
        let ours = shlex::try_join([program, hook::COMMAND, &self.path("")]).unwrap_or_default();
        // The CLI must give up on a hook before we give up on the CLI.
        let mut seconds = timeout.as_secs_f64() / 4.0;
        if hooks_of(self.case).any(|hook| hook == Hook::Hang) {
            seconds = seconds.min(HANG_SECONDS);
        }
        if hook.has_own_hook() && asks_own_hook(self.case) {
            return hook.with_own_hook(&ours, seconds);
        }
        let refused_tool = self.setup.full_name(self.setup.refused_tool());
        hook.with_scripted_hook(&ours, &refused_tool, seconds)
    }

    fn server(&self) -> Value {
        let server = self.setup.server.as_ref();
        let Some((program, arguments)) = server.and_then(|server| server.words.split_first())
        else {
            return self.stand_in(&format!("--also={}", self.setup.refused_tool()));
        };
        // Its browser may be installed under the user's home.
        let home = std::env::var("HOME").unwrap_or_else(|_| self.path("home"));
        json!({ "command": program, "args": arguments, "env": { "HOME": home } })
    }

    fn stand_in(&self, option: &str) -> Value {
        json!({ "command": self.setup.program, "args": [stand_in::COMMAND, self.path(""), option] })
    }

    fn plant_strays(&self) -> io::Result<()> {
        let servers = |scope: &str| {
            let name = format!("stray-{scope}");
            json!({ &name: self.stand_in(&format!("--stray={name}")) })
        };
        let local = json!({ "mcpServers": servers("local"), "hasTrustDialogAccepted": true });
        let user =
            json!({ "mcpServers": servers("user"), "projects": { self.path("project"): local } });
        self.write("config/.claude.json", &user)?;
        self.write("home/.claude.json", &user)?;
        self.write(
            "project/.mcp.json",
            &json!({ "mcpServers": servers("project") }),
        )
    }

    pub fn command(&self, base_url: &str, purpose: Purpose, session: &str) -> io::Result<Command> {
        let AgentSetup { cli, hook, .. } = self.setup;
        let mut words = cli.words.iter();
        let mut command = Command::new(words.next().map_or("", String::as_str));
        command
            .args(words.filter(|word| ![STRICT, CHROME].contains(&word.as_str())))
            .args(["--input-format", "stream-json"])
            .args(["--output-format", "stream-json", "--verbose"])
            .args(["--settings", &self.path("settings.json")])
            .args(["--mcp-config", &self.path("mcp.json")])
            .args((purpose != Purpose::Lax).then_some(STRICT))
            .current_dir(self.path("project"));
        if !cli.has("--permission-mode") && !hook.sets_permission_mode() {
            command.args(["--permission-mode", "default"]);
        }
        let mut carriers = self.case.turns.iter().flat_map(|turn| &turn.through);
        let delegates = carriers.any(|carrier| carrier.is_subagent());
        command.args(["--tools", if delegates { "Agent,Task" } else { "" }]);
        if self.case.cli.pre_allowed {
            command.args(["--allowedTools", &self.allowed_tools()]);
        }
        if let Purpose::Resume(_) = purpose {
            command.args(["--resume", session]);
        }
        self.set_environment(&mut command, base_url)?;
        Ok(command)
    }

    fn allowed_tools(&self) -> String {
        let setup = self.setup;
        if setup.server.is_some() {
            return format!("mcp__{}", setup.server_name);
        }
        let tools = stand_in::TOOLS.iter().map(|(name, ..)| *name);
        let tools = tools.chain([setup.refused_tool()]);
        Vec::from_iter(tools.map(|tool| setup.full_name(tool))).join(",")
    }

    fn set_environment(&self, command: &mut Command, base_url: &str) -> io::Result<()> {
        for (name, _) in std::env::vars_os().filter(|(name, _)| name != "PATH") {
            command.env_remove(name);
        }
        point_at_mock(command, base_url, "toolset-test-dummy-key")?;
        command
            .envs(self.setup.variables.iter().cloned())
            .env("HOME", self.path("home"))
            .env("CLAUDE_CONFIG_DIR", self.path("config"))
            .env("TMPDIR", self.path("tmp"))
            .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
            // Claude Code takes a Google login only from Google's hosts, and the mock needs none.
            .env("CLAUDE_CODE_SKIP_VERTEX_AUTH", "1")
            .env("CLAUDE_CODE_SKIP_ANTHROPIC_GOOGLE_CLOUD_AUTH", "1")
            .env("ENABLE_TOOL_SEARCH", "false");
        Ok(())
    }
}
