//! `toolset-test init`: writes a config, and an adapter and a CI workflow if asked.

use std::io::Write;
use std::path::Path;

use anyhow::{bail, ensure};
use toolset_test_cases::Family;

use crate::config::{Config, FILE_NAME};
use crate::exit::Exit;
use crate::files::write;
use crate::target::redact;

const COMPUTER_CONFIG: &str = include_str!("../../templates/computer.toml");
const BROWSER_CONFIG: &str = include_str!("../../templates/toolset-test.toml");
const EXAMPLE_COMMAND: &str = r#"# command = ["python", "agent.py"]"#;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The toolset that your executor runs: browser or computer
    #[arg(long, value_name = "NAME", default_value = "browser")]
    toolset: Family,
    /// Write an adapter that runs your driver class on the official SDK
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "command")]
    adapter: Option<Language>,
    /// Write a workflow for this CI service too
    #[arg(long, value_name = "SERVICE")]
    ci: Option<Service>,
    /// The repository whose release of toolset-test CI downloads [default: the CI variable TOOLSET_TEST_GIT]
    #[arg(long, value_name = "URL", requires = "ci", conflicts_with = "git")]
    repository: Option<url::Url>,
    /// Have CI build toolset-test from this Git URL instead
    #[arg(long, value_name = "URL", requires = "ci")]
    git: Option<url::Url>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// The command that starts your executor
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<String>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Service {
    Github,
    Gitlab,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Language {
    Python,
    Typescript,
}

struct Adapter {
    path: &'static str,
    text: &'static str,
    /// The words before the path in the command that runs it.
    interpreter: Vec<&'static str>,
    install: &'static str,
}

impl Language {
    fn adapter(self, toolset: Family) -> Adapter {
        let text = match (self, toolset) {
            (Self::Python, Family::Browser) => include_str!("../../templates/adapter.py"),
            (Self::Python, Family::Computer) => include_str!("../../templates/computer-adapter.py"),
            (Self::Typescript, Family::Browser) => include_str!("../../templates/adapter.mts"),
            (Self::Typescript, Family::Computer) => {
                include_str!("../../templates/computer-adapter.mts")
            }
        };
        match self {
            Self::Python => {
                // The folder's environment holds the driver, whether it is activated or not.
                let mut pythons = [".venv/bin/python", "venv/bin/python"].into_iter();
                let python = pythons.find(|python| Path::new(python).exists());
                Adapter {
                    path: "toolset_test_adapter.py",
                    text,
                    interpreter: vec![python.unwrap_or("python3")],
                    install: "pip install anthropic",
                }
            }
            Self::Typescript => Adapter {
                path: "toolset-test-adapter.mts",
                text,
                interpreter: vec!["node", "--import", "tsx"],
                install: "npm install @anthropic-ai/sdk tsx",
            },
        }
    }
}

pub fn execute(mut args: Args) -> anyhow::Result<Exit> {
    let adapter = args.adapter.map(|language| language.adapter(args.toolset));
    let mut files = Vec::new();
    if let Some(adapter) = &adapter {
        let words = adapter.interpreter.iter().chain([&adapter.path]);
        args.command = words.map(ToString::to_string).collect();
        files.push((adapter.path, adapter.text.to_owned()));
    }
    // Adding CI later must not be an error, or touch the config.
    if !(args.ci.is_some() && args.command.is_empty() && Path::new(FILE_NAME).exists()) {
        files.push((FILE_NAME, config(&args.command, args.toolset)?));
    }
    files.extend(args.ci.map(|service| workflow(service, &args)));
    if let Some((path, _)) = files
        .iter()
        .find(|(path, _)| !args.force && Path::new(path).symlink_metadata().is_ok())
    {
        bail!("{path} exists already; pass --force to replace it");
    }

    let mut out = std::io::stdout();
    for (path, text) in &files {
        write(Path::new(path), text)?;
        writeln!(out, "Wrote {path}")?;
    }
    writeln!(out, "\nNext:")?;
    if let Some(Adapter { path, install, .. }) = adapter {
        writeln!(out, "  Put your driver class at YOUR DRIVER in {path}.")?;
        writeln!(out, "  {install:<37} installs what the adapter needs")?;
    }
    if args.command.is_empty() && files[0].0 == FILE_NAME {
        writeln!(out, "  Set `command` in {FILE_NAME}.")?;
    }
    writeln!(
        out,
        "  toolset-test run                      judges your executor"
    )?;
    writeln!(
        out,
        "  toolset-test run --update-baseline    accepts its findings, so that only changes fail"
    )?;
    if args.ci.is_some() {
        writeln!(
            out,
            "  Add the steps that install your executor to the workflow."
        )?;
        if args.git.or(args.repository).is_none() {
            writeln!(
                out,
                "  Set the CI variable TOOLSET_TEST_GIT to the URL of toolset-test's repository."
            )?;
        }
    }
    Ok(Exit::Success)
}

fn config(command: &[String], toolset: Family) -> anyhow::Result<String> {
    let line = match command {
        [] => EXAMPLE_COMMAND.to_owned(),
        words => format!("command = {}", toml::Value::from(words.to_vec())),
    };
    ensure!(
        redact(&line) == line,
        "the command holds a real credential; write {{api_key}} in its place"
    );
    let template = match toolset {
        Family::Browser => BROWSER_CONFIG,
        Family::Computer => COMPUTER_CONFIG,
    };
    let text = template.replace("@COMMAND@", &line);
    Config::parse(&text, Path::new(FILE_NAME))?;
    Ok(text)
}

/// The steps of a workflow that give the machine what the toolset's cases need.
fn preparation(service: Service, toolset: Family) -> &'static str {
    match (service, toolset) {
        (Service::Github, Family::Browser) => include_str!("../../templates/github-browser.yml"),
        (Service::Github, Family::Computer) => include_str!("../../templates/github-computer.yml"),
        (Service::Gitlab, Family::Browser) => include_str!("../../templates/gitlab-browser.yml"),
        (Service::Gitlab, Family::Computer) => include_str!("../../templates/gitlab-computer.yml"),
    }
}

fn workflow(service: Service, args: &Args) -> (&'static str, String) {
    let (path, template, download, build, variable) = match service {
        Service::Github => (
            ".github/workflows/toolset-test.yml",
            include_str!("../../templates/github.yml"),
            include_str!("../../templates/github-download.yml"),
            include_str!("../../templates/github-build.yml"),
            "${{ vars.TOOLSET_TEST_GIT }}",
        ),
        Service::Gitlab => (
            ".gitlab/toolset-test.yml",
            include_str!("../../templates/gitlab.yml"),
            include_str!("../../templates/gitlab-download.yml"),
            include_str!("../../templates/gitlab-build.yml"),
            "$TOOLSET_TEST_GIT",
        ),
    };
    let install = if args.git.is_some() { build } else { download };
    // Both services expand what follows a dollar sign. A JSON string is a YAML string.
    let url = args.git.as_ref().or(args.repository.as_ref());
    let source = url.map_or(variable.to_owned(), |url| {
        url.as_str().trim_end_matches('/').replace('$', "%24")
    });
    let quoted = serde_json::Value::from(source).to_string();
    (
        path,
        template
            .replace("@INSTALL@\n", install)
            .replace("@PREPARE@\n", preparation(service, args.toolset))
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("\"@SOURCE@\"", &quoted),
    )
}
