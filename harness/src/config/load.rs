//! Reads the config, and points at what is wrong in it.

use std::path::{Path, PathBuf};

use schemars::{Schema, schema_for};

use super::format::{Config, NetworkTable, RunTable, TargetTable};
use crate::files::{FileError, read_text};
use crate::text::{clip, with_suggestion};

pub const FILE_NAME: &str = "toolset-test.toml";
const MAX_MEGABYTES: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}:{line}: {message}\n{line:>5} | {excerpt}", path.display())]
    Invalid {
        path: PathBuf,
        line: usize,
        message: String,
        excerpt: String,
    },
    #[error("{}: [target] has both `command` and `attach`; keep one", .0.display())]
    TwoTargets(PathBuf),
}

impl Config {
    /// The named config, or else the current folder's, or else an empty one.
    pub fn find(named: Option<&Path>) -> Result<Self, ConfigError> {
        match named.or(Some(Path::new(FILE_NAME)).filter(|usual| usual.symlink_metadata().is_ok()))
        {
            Some(path) => Self::parse(&read_text(path, MAX_MEGABYTES)?, path),
            None => Ok(Self::default()),
        }
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self, ConfigError> {
        let mut config: Self = toml::from_str(text).map_err(|error| {
            let start = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
            let index = text[..start].matches('\n').count();
            let excerpt = text.lines().nth(index).unwrap_or_default();
            ConfigError::Invalid {
                path: path.to_owned(),
                line: index + 1,
                message: explain(error.message(), excerpt),
                excerpt: clip(excerpt, 160),
            }
        })?;
        if config.target.attach && !config.target.command.is_empty() {
            return Err(ConfigError::TwoTargets(path.to_owned()));
        }
        if let Some(folder) = path.parent().filter(|folder| *folder != Path::new("")) {
            config.anchor(folder);
        }
        Ok(config)
    }

    fn anchor(&mut self, folder: &Path) {
        let Self { target, run, .. } = self;
        target.directory.get_or_insert_default();
        let files = [
            &mut target.directory,
            &mut run.baseline,
            &mut run.json,
            &mut run.junit,
            &mut run.html,
        ];
        for path in files
            .into_iter()
            .flatten()
            .chain(&mut run.cases)
            .chain(&mut run.also_cases)
        {
            *path = folder.join(&path);
        }
    }
}

/// The parser's message about this line, with what to write instead.
fn explain(message: &str, line: &str) -> String {
    let key = line.split('=').next().unwrap_or_default().trim();
    if message.starts_with(&format!("unknown field `{key}`"))
        && let Some(table) = table_with(key)
    {
        format!("`{key}` belongs under [{table}]")
    } else if key == "command" && message.contains("expected a sequence") {
        format!(r#"{message}; write it as a list of words, such as ["python", "agent.py"]"#)
    } else if key.contains('.') && message.contains("map, expected a string") {
        format!(r#"a key with a dot in it needs quotes, as in "{key}""#)
    } else {
        with_suggestion(message)
    }
}

fn table_with(key: &str) -> Option<&'static str> {
    let tables = [
        ("target", schema_for!(TargetTable)),
        ("run", schema_for!(RunTable)),
        ("network", schema_for!(NetworkTable)),
    ];
    let has_key = |schema: &Schema| schema.as_value()["properties"].get(key).is_some();
    let found = tables.into_iter().find(|(_, schema)| has_key(schema));
    found.map(|(table, _)| table)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "[target]\ncomand = []",
        "c.toml:2: unknown key `comand`; did you mean `command`?"
    )]
    #[case("[tagret]", "c.toml:1: unknown key `tagret`; did you mean `target`?")]
    #[case("[target]\ncommand = 'python agent.py'", "a list of words")]
    #[case(
        "[target]\n\nstdin = '{base-url}'",
        "c.toml:3: there is no placeholder {base-url}; did you mean `base_url`?"
    )]
    #[case("[target]\nstrict = true", "c.toml:2: `strict` belongs under [run]")]
    #[case("command = ['x']", "c.toml:1: `command` belongs under [target]")]
    #[case(
        "[skip]\nlogs.format = 'later'",
        r#"needs quotes, as in "logs.format""#
    )]
    #[case("[target]\nref_pattern = '('", "unclosed group")]
    #[case("[target]\nref_pattern = 'x*'", "matches the empty string")]
    #[case("[target]\nturn_limit = 0", "c.toml:2:")]
    #[case("[target]\nrefuses = { left_clik = {} }", "did you mean `left_click`?")]
    #[case("[target]\ncommand = ['x']\nattach = true", "keep one")]
    #[case("[run]\ntimeout = -1", "above 0")]
    #[case("[skip]\n'upload/*' = ' '", "needs a reason")]
    #[case("[network]\nallowed_host = 'http://a.test:80'", "not a bare host")]
    fn a_mistake_is_named_with_its_place(#[case] text: &str, #[case] expected: &str) {
        let message = Config::parse(text, Path::new("c.toml"))
            .unwrap_err()
            .to_string();
        assert!(message.contains(expected), "{message}");
    }

    #[test]
    fn paths_are_relative_to_the_file() {
        let config = Config::parse(
            "[run]\nbaseline = 'known.json'\ntimeout = 5",
            Path::new("app/c.toml"),
        )
        .unwrap();
        assert_eq!(config.run.baseline.unwrap(), Path::new("app/known.json"));
        assert_eq!(config.target.directory.unwrap(), Path::new("app"));
    }
}
