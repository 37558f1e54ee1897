//! The hook under test, and the settings that each case makes of it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::files::{FileError, read_text};

const MAX_MEGABYTES: u64 = 1;

/// The part of a settings file that decides whether a call runs. The rest is left out, since `env` or
/// `apiKeyHelper` could lead the CLI to a real endpoint or login.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HookSettings {
    hooks: Events,
    permissions: Map<String, Value>,
    disable_all_hooks: bool,
    /// The hook came from `--hook`, so it may know no event but `PreToolUse`.
    #[serde(skip)]
    is_bare_command: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Events {
    #[serde(rename = "PreToolUse")]
    pre_tool_use: Vec<Group>,
    /// Tells a hook that a turn's calls are over.
    #[serde(rename = "PostToolBatch", skip_serializing_if = "Vec::is_empty")]
    post_tool_batch: Vec<Group>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Group {
    #[serde(default)]
    matcher: String,
    hooks: Vec<Map<String, Value>>,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} is not a valid settings file: {}", .0.display(), .1)]
    Invalid(PathBuf, serde_json::Error),
    #[error("{} has no hook under `hooks.PreToolUse`", .0.display())]
    NoHook(PathBuf),
    #[error(r#"{} has a `PreToolUse` hook that is not `"type": "command"` with a `command`; only those can be put under test"#, .0.display())]
    NotACommand(PathBuf),
}

impl Group {
    fn for_every_tool(hook: Map<String, Value>) -> Self {
        Self {
            matcher: "*".into(),
            hooks: vec![hook],
        }
    }

    fn covers_everything(&self) -> bool {
        ["", "*", ".*"].contains(&self.matcher.as_str())
    }

    /// Plain names are an exact list, and anything else is an unanchored JavaScript regular expression.
    fn covers(&self, tool: &str) -> bool {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_- ,|".contains(c);
        if self.covers_everything() {
            true
        } else if self.matcher.chars().all(is_plain) {
            self.matcher
                .split(['|', ','])
                .any(|name| name.trim() == tool)
        } else {
            regress::Regex::new(&self.matcher).is_ok_and(|pattern| pattern.find(tool).is_some())
        }
    }
}

fn is_command(hook: &Map<String, Value>) -> bool {
    hook.get("type").is_some_and(|kind| kind == "command") && shell_line_of(hook).is_some()
}

fn command_hook(command: &str) -> Map<String, Value> {
    Map::from_iter([
        ("type".into(), "command".into()),
        ("command".into(), command.into()),
    ])
}

/// A hook as a shell line. With `args` it names a program, and the CLI fills in the project's folder.
fn shell_line_of(hook: &Map<String, Value>) -> Option<String> {
    let command = hook.get("command")?.as_str()?;
    let Some(arguments) = hook.get("args").and_then(Value::as_array) else {
        return Some(command.into());
    };
    let words = std::iter::once(command).chain(arguments.iter().filter_map(Value::as_str));
    let words: Vec<_> = words
        .map(|word| word.replace("${CLAUDE_PROJECT_DIR}", "."))
        .collect();
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

impl HookSettings {
    pub fn of_command(command: &str) -> Self {
        let groups = vec![Group::for_every_tool(command_hook(command))];
        Self {
            hooks: Events {
                pre_tool_use: groups.clone(),
                post_tool_batch: groups,
            },
            is_bare_command: true,
            ..Self::default()
        }
    }

    pub fn load(path: &Path) -> Result<Self, SettingsError> {
        let settings: Self = serde_json::from_str(&read_text(path, MAX_MEGABYTES)?)
            .map_err(|error| SettingsError::Invalid(path.into(), error))?;
        if !settings.has_own_hook() {
            Err(SettingsError::NoHook(path.into()))
        } else if !settings.all_hooks().all(is_command) {
            Err(SettingsError::NotACommand(path.into()))
        } else {
            Ok(settings)
        }
    }

    fn all_hooks(&self) -> impl Iterator<Item = &Map<String, Value>> {
        let groups = self.hooks.pre_tool_use.iter();
        groups.flat_map(|group| &group.hooks)
    }

    pub(super) fn has_own_hook(&self) -> bool {
        self.all_hooks().next().is_some()
    }

    /// Whether the user's hook may not be asked about some call.
    pub(super) fn is_selective(&self) -> bool {
        let sees_all = |group: &Group| {
            group.covers_everything() && group.hooks.iter().any(|hook| !hook.contains_key("if"))
        };
        self.has_own_hook() && !self.hooks.pre_tool_use.iter().any(sees_all)
    }

    pub(super) fn sets_permission_mode(&self) -> bool {
        self.permissions.contains_key("defaultMode")
    }

    pub(super) fn denied_tools(&self) -> impl Iterator<Item = &str> {
        let denied = self.permissions.get("deny").and_then(Value::as_array);
        denied.into_iter().flatten().filter_map(Value::as_str)
    }

    /// The user's hooks with their matchers, each behind `ours` so that its answers are recorded.
    pub(super) fn with_own_hook(&self, ours: &str, most_seconds: f64) -> Value {
        let behind = |ours: &str, groups: &[Group]| {
            let mut groups = groups.to_vec();
            for group in &mut groups {
                group.hooks.retain(is_command);
            }
            for hook in groups.iter_mut().flat_map(|group| &mut group.hooks) {
                let own = shell_line_of(hook).unwrap_or_default();
                let own = shlex::try_quote(&own).unwrap_or_default();
                let given = hook.get("timeout").and_then(Value::as_f64);
                let seconds = given.map_or(most_seconds, |given| given.min(most_seconds));
                redirect(hook, &format!("{ours} -- {own}"), seconds);
            }
            groups
        };
        let reply = if self.is_bare_command {
            "ignore"
        } else {
            "pass-on"
        };
        self.with_events(Events {
            pre_tool_use: behind(ours, &self.hooks.pre_tool_use),
            post_tool_batch: behind(
                &format!("{ours} --end-of-turn {reply}"),
                &self.hooks.post_tool_batch,
            ),
        })
    }

    /// The scripted hook for every tool, with the options of the user's hook for `refused_tool`.
    pub(super) fn with_scripted_hook(&self, ours: &str, refused_tool: &str, seconds: f64) -> Value {
        let groups = self.hooks.pre_tool_use.iter();
        let covering = groups.filter(|group| group.covers(refused_tool));
        let mut hook = covering
            .flat_map(|group| &group.hooks)
            .min_by_key(|hook| hook.get("async").is_some_and(|is| is == true))
            .cloned()
            .unwrap_or_default();
        hook.remove("if");
        redirect(&mut hook, ours, seconds);
        self.with_events(Events {
            pre_tool_use: vec![Group::for_every_tool(hook)],
            ..Events::default()
        })
    }

    fn with_events(&self, events: Events) -> Value {
        json!({
            "hooks": events,
            "permissions": self.permissions,
            "disableAllHooks": self.disable_all_hooks,
        })
    }
}

fn redirect(hook: &mut Map<String, Value>, command: &str, seconds: f64) {
    hook.remove("args");
    hook.extend(command_hook(command));
    hook.insert("timeout".into(), (seconds.ceil() as u64).into());
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("mcp__browser__click", true)]
    #[case("Bash|mcp__browser__click", true)]
    #[case("mcp__browser__navigate, mcp__browser__click", true)]
    #[case("^mcp__(?!memory__).*", true)]
    #[case("browser__.lick", true)]
    #[case("mcp__browser", false)]
    #[case("click|navigate", false)]
    #[case("(?i)MCP__.*", false)]
    fn a_matcher_is_an_exact_list_or_a_javascript_pattern(
        #[case] matcher: &str,
        #[case] covers: bool,
    ) {
        let (matcher, hooks) = (matcher.into(), Vec::new());
        assert_eq!(
            Group { matcher, hooks }.covers("mcp__browser__click"),
            covers
        );
    }
}
