//! The `entry.*` rules: the `tools` list, and what it declares.

use std::collections::HashSet;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toolset_test_contract::{Family, Member, MemberSpec, RuleId, Toolset, Toolsets};

use super::shape::{BlockPath, Path, VALID, text_tokens};
use crate::json::Json;
use crate::model::Model;
use crate::violation::Violations;

/// All four optional members add about 880 tokens.
const OPTIONAL_MEMBER_TOKENS: u64 = 220;
/// What withholding one of the default members saves. An estimate.
const DEFAULT_MEMBER_TOKENS: u64 = 200;

/// The tools in force for a request, those stored with its thread included.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Declared {
    /// Which version of each toolset is declared.
    #[serde(default, skip_serializing_if = "Toolsets::is_default")]
    pub toolsets: Toolsets,
    /// The enabled members of the browser toolset, if it is declared.
    pub browser: Option<Vec<String>>,
    /// The enabled members of the computer toolset, if it is declared.
    pub computer: Option<Vec<String>>,
    /// The names of the client's own tools.
    pub custom_tools: Vec<String>,
    /// The request sets `disable_parallel_tool_use`.
    pub one_call_a_turn: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Tools {
    /// Those that the mock knows, with the declared versions in force.
    pub known: Toolsets,
    /// The enabled members of each declared toolset.
    toolsets: Vec<(Family, Vec<Member>)>,
    /// Families of toolset entries that are newer than this mock.
    later_toolsets: HashSet<String>,
    /// Every tool with a name, and whether it is the client's own.
    named: Vec<(String, bool)>,
    unknown: bool,
    has_wait_tool: bool,
    /// Of the tools and the system prompt together.
    pub tokens: u64,
    pub cache_markers: usize,
}

impl Tools {
    pub(super) fn unknown(known: &Toolsets) -> Self {
        Self {
            unknown: true,
            ..Self::none(known)
        }
    }

    fn none(known: &Toolsets) -> Self {
        Self {
            known: known.clone(),
            ..Self::default()
        }
    }

    pub(super) fn read(known: &Toolsets, body: &Json, model: &str, found: &mut Violations) -> Self {
        let mut tools = Self::none(known);
        let (list, system) = (body.get("tools"), body.get("system"));
        let path = Path::Root.key("tools");
        if list.is_given() {
            found.list(VALID, path, list);
        }
        for (index, entry) in list.items().iter().enumerate() {
            tools.add(entry, path.index(index), model, found);
        }
        tools.check_names(list.items(), found);
        check_deferral(known, body, found);
        let marked = list.items().iter().chain(system.items());
        tools.cache_markers = marked
            .filter(|block| block.get("cache_control").is_given())
            .count();
        if system.is_given() {
            tools.tokens += text_tokens(system.size());
        }
        tools
    }

    /// Adds the tools that system messages define in mid-conversation. These may replace earlier ones.
    pub(super) fn with_additions(
        mut tools: Arc<Self>,
        body: &Json,
        model: &str,
        found: &mut Violations,
    ) -> Arc<Self> {
        for (message, fields) in body.get("messages").items().iter().enumerate() {
            for (block, addition) in fields.get("content").items().iter().enumerate() {
                let entry = addition.get("tool").get("definition");
                if entry.is_object() && addition.kind() == "tool_addition" {
                    let path = Path::Block(BlockPath { message, block });
                    Arc::make_mut(&mut tools).add(entry, path.key("tool.definition"), model, found);
                }
            }
        }
        tools
    }

    pub(super) fn has_toolset(&self) -> bool {
        !self.toolsets.is_empty()
    }

    pub(super) fn declares_no_toolset(&self) -> bool {
        self.toolsets.is_empty() && self.later_toolsets.is_empty()
    }

    pub(super) fn may_declare(&self, family: &str) -> bool {
        self.unknown || self.enabled(family).is_some() || self.later_toolsets.contains(family)
    }

    /// Whether a result for this tool may leave its call open.
    pub(super) fn may_keep_running(&self, name: &str) -> bool {
        let is_it = |(tool, custom): &(String, bool)| *custom && tool == name;
        self.unknown || (self.has_wait_tool && self.named.iter().any(is_it))
    }

    /// The toolset whose rules apply to this family's results. A later version may have other rules.
    pub fn rules_for(&self, family: &str) -> Option<&'static Toolset> {
        self.known
            .named(family)
            .filter(|_| !self.later_toolsets.contains(family))
    }

    pub fn enabled(&self, family: &str) -> Option<&[Member]> {
        let declared = self
            .toolsets
            .iter()
            .find(|(declared, _)| declared.as_str() == family);
        declared.map(|(_, members)| members.as_slice())
    }

    pub fn declared(&self, body: &Json) -> Declared {
        let members = |family: Family| {
            let enabled = self.enabled(family.as_str())?;
            Some(enabled.iter().map(Member::to_string).collect())
        };
        let custom = self.named.iter().filter(|(_, custom)| *custom);
        Declared {
            toolsets: self.known.clone(),
            browser: members(Family::Browser),
            computer: members(Family::Computer),
            custom_tools: custom.map(|(name, _)| name.clone()).collect(),
            one_call_a_turn: body
                .get("tool_choice")
                .get("disable_parallel_tool_use")
                .is_true(),
        }
    }

    pub(super) fn check_choice(&self, choice: &Json, found: &mut Violations) {
        let Some(name) = choice
            .get("name")
            .text()
            .filter(|_| choice.kind() == "tool")
        else {
            return;
        };
        let in_toolset = self
            .toolsets
            .iter()
            .map(|(family, _)| self.known.of(*family))
            .any(|toolset| toolset.name == name || toolset.member(name).is_some());
        // A custom tool may share a member's name, and then it is the one that is meant.
        if in_toolset && !self.named.iter().any(|(tool, _)| tool == name) {
            found.at(RuleId::ENTRY_REQUEST, Path::Root.key("tool_choice.name"),
                format_args!("tool_choice of type 'tool' cannot name a toolset or one of its members ('{name}')"),
                "Use a tool_choice of type auto.");
        }
    }

    fn add(&mut self, entry: &Json, path: Path, model: &str, found: &mut Violations) {
        if !found.object(VALID, path, entry) {
            return;
        }
        let kind = entry.kind();
        if let Some(toolset) = self.known.of_entry(kind) {
            return self.add_toolset(toolset, entry, path, model, found);
        }
        self.tokens += text_tokens(entry.size());
        self.has_wait_tool |= kind.starts_with("wait_");
        let custom = matches!(kind, "" | "custom");
        if custom {
            let path = path.typed("custom");
            found.required_text(VALID, path, entry, "name");
            if !entry.get("input_schema").is_given() {
                found.mistyped(VALID, path.key("input_schema"), &Json::Null, "an object");
            }
        }
        if let Some((family, _)) = kind.split_once("_toolset_") {
            self.later_toolsets.insert(family.to_owned());
        } else if let Some(name) = entry.get("name").text() {
            self.named.push((name.to_owned(), custom));
        }
    }

    fn add_toolset(
        &mut self,
        toolset: &'static Toolset,
        entry: &Json,
        path: Path,
        model_name: &str,
        found: &mut Violations,
    ) {
        let model = Model::parse(model_name);
        if model.predates_toolsets() {
            found.worded(RuleId::ENTRY_MODEL, "model",
                format_args!("'{model_name}' does not support tool types: {}. Did you mean one of bash_20250124, text_editor_20250728?", toolset.entry_type),
                "Use claude-opus-4-8, claude-sonnet-5 or a later model.");
        }
        let path = path.typed(toolset.entry_type);
        check_shape(toolset, entry, path, found);
        let enabled = enabled_members(toolset, entry.get("configs"), path.key("configs"), found);

        let defaults = toolset
            .members
            .iter()
            .filter(|member| !member.optional)
            .count() as u64;
        let optional = enabled.iter().filter(|member| member.optional).count() as u64;
        let withheld = defaults + optional - enabled.len() as u64;
        self.tokens += toolset.default_tokens
            + model.extra_toolset_tokens()
            + optional * OPTIONAL_MEMBER_TOKENS
            - withheld * DEFAULT_MEMBER_TOKENS;
        self.toolsets
            .retain(|(earlier, _)| *earlier != toolset.family);
        self.known = self.known.clone().declaring(toolset);
        self.toolsets.push((
            toolset.family,
            enabled.iter().map(|member| member.name).collect(),
        ));
    }

    fn check_names(&self, entries: &[Json], found: &mut Violations) {
        if entries.len() < 2 {
            return;
        }
        let (list, mut names, mut families) =
            (Path::Root.key("tools"), HashSet::new(), HashSet::new());
        for (index, entry) in entries.iter().enumerate() {
            let path = list.index(index);
            if let Some(toolset) = self.known.of_entry(entry.kind()) {
                if !families.insert(toolset.name) {
                    found.at(
                        RuleId::ENTRY_UNIQUE,
                        path,
                        format_args!("only one {} toolset entry may be declared", toolset.name),
                        "Keep one entry, and merge the configs into it.",
                    );
                }
            } else if let Some(name) = entry.get("name").text() {
                if self.enabled(name).is_some() {
                    found.at(
                        RuleId::ENTRY_UNIQUE,
                        path.key("name"),
                        format_args!(
                            "no other tool may be named '{name}' while that toolset is declared"
                        ),
                        "Rename the tool.",
                    );
                } else if !names.insert(name) {
                    found.worded(
                        RuleId::ENTRY_UNIQUE,
                        path.key("name"),
                        "tools: Tool names must be unique.",
                        format_args!("Rename or remove the second '{name}'."),
                    );
                }
            }
        }
    }
}

fn check_deferral(known: &Toolsets, body: &Json, found: &mut Violations) {
    let is_all_deferred = |entry: &Json| match known.of_entry(entry.kind()) {
        Some(toolset) => {
            let configs = entry.get("configs");
            let mut enabled = (toolset.members.iter())
                .filter(|member| is_enabled(member, configs))
                .peekable();
            enabled.peek().is_some() && enabled.all(|member| is_deferred(member, configs))
        }
        None => entry.get("defer_loading").is_true(),
    };
    let entries = body.get("tools").items();
    let messages = body.get("messages").items().iter();
    let mut blocks = messages.flat_map(|message| message.get("content").items());
    if !entries.is_empty()
        && entries.iter().all(is_all_deferred)
        && blocks.all(|block| block.kind() != "tool_addition")
    {
        found.worded(
            VALID,
            "tools",
            "At least one tool must have defer_loading=false. All tools cannot be deferred.",
            "Declare a tool search tool, and do not defer it.",
        );
    }
}

fn is_enabled(member: &MemberSpec, configs: &Json) -> bool {
    let setting = configs.get(member.name.as_str()).get("enabled").flag();
    setting.unwrap_or(!member.optional)
}

fn is_deferred(member: &MemberSpec, configs: &Json) -> bool {
    let config = configs.get(member.name.as_str());
    config.get("defer_loading").is_true()
}

fn check_shape(toolset: &Toolset, entry: &Json, path: Path, found: &mut Violations) {
    let mut refuse = |key: &str, why: &str, fix: &str| {
        found.worded(
            RuleId::ENTRY_SHAPE,
            path.key(key),
            format_args!("{path:#}: {key} is not accepted on a toolset entry: {why}"),
            fix,
        );
    };
    if entry.get("name").is_given() {
        refuse(
            "name",
            "the member names are fixed by the dated type, and the served tool keeps the family's bare name",
            "Remove name from the entry.",
        );
    }
    if entry.get("strict").is_true() {
        refuse(
            "strict",
            "members do not support strict tool use",
            "Remove strict from the entry.",
        );
    }
    if entry.get("input_examples").is_given() {
        refuse(
            "input_examples",
            "the members' definitions are fixed by the dated type",
            "Remove input_examples from the entry.",
        );
    }
    if entry.get("defer_loading").is_given() {
        refuse(
            "defer_loading",
            "it is set on each member",
            "Set defer_loading on every enabled member in configs instead.",
        );
    }
    for key in &toolset.dropped_fields {
        if entry.get(key).is_given() {
            let fix = format!("Remove {key} from the entry.");
            refuse(key, "it belongs to the older tool", &fix);
        }
    }
    let callers = entry.get("allowed_callers");
    let is_direct = |caller: &Json| caller.text() == Some("direct");
    let only_direct = !callers.items().is_empty() && callers.items().iter().all(is_direct);
    if callers.is_given() && !only_direct {
        found.at(
            RuleId::ENTRY_SHAPE,
            path.key("allowed_callers"),
            "a toolset entry accepts only [\"direct\"]",
            "Remove allowed_callers from the entry.",
        );
    }
}

fn enabled_members(
    toolset: &'static Toolset,
    configs: &Json,
    path: Path,
    found: &mut Violations,
) -> Vec<&'static MemberSpec> {
    const RULE: RuleId = RuleId::ENTRY_CONFIGS;
    if configs.is_given() {
        found.object(RULE, path, configs);
    }
    for (name, config) in configs.fields() {
        let path = path.key(name);
        if toolset.member(name).is_none() {
            let hint = crate::spelling::hint(
                name,
                toolset.members.iter().map(|member| member.name.as_str()),
            );
            found.extra(
                RULE,
                path,
                format_args!(
                    "Use only the names of {} members as keys.{hint}",
                    toolset.name
                ),
            );
        } else if config.is_given() && found.object(RULE, path, config) {
            const SETTINGS: [&str; 2] = ["enabled", "defer_loading"];
            for (key, _) in config.fields() {
                if !SETTINGS.contains(&key.as_ref()) {
                    let fix = "Set only enabled and defer_loading on a member.";
                    found.extra(RULE, path.key(key), fix);
                }
            }
            for key in SETTINGS {
                found.optional_flag(RULE, path, config, key);
            }
        }
    }

    let mut enabled = Vec::from_iter(&toolset.members);
    enabled.retain(|member| is_enabled(member, configs));
    let deferred = enabled
        .iter()
        .filter(|member| is_deferred(member, configs))
        .count();
    if enabled.is_empty() {
        found.at(
            RULE,
            path,
            "at least one member must stay enabled",
            "Enable a member, or remove the entry.",
        );
    } else if deferred != 0 && deferred != enabled.len() {
        found.at(
            RULE,
            path,
            "defer_loading must resolve to the same value on every enabled member",
            format_args!(
                "Set it on all {} enabled members, or on none.",
                enabled.len()
            ),
        );
    }
    enabled
}
