//! The request as a whole: its headers, its top-level fields, and the order of the other checks.

use std::sync::Arc;

use http::HeaderMap;
use serde_json::Value;
use toolset_test_contract::{Family, RuleId, Toolsets};

use super::history::History;
use super::settings;
use super::shape::{Path, VALID, is_count};
use super::thinking::Binding;
use super::thread::{self, Unsupported};
use super::tools::Tools;
use super::walk::Walk;
use crate::json::Json;
use crate::model::Model;
use crate::violation::{Violation, Violations};

pub(crate) const MOST_BYTES: usize = 128 * 1024 * 1024;
pub(super) const MOST_CACHE_MARKERS: usize = 4;
const OLD_VERSION: &str = "2023-06-01";
pub(super) const NEW_VERSION: &str = "2026-10-21";
const LEGACY_STREAMING_BETA: &str = "fine-grained-tool-streaming-2025-05-14";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Platform {
    #[default]
    Anthropic,
    /// The `invoke` path, which takes the same requests.
    GoogleCloud,
    /// The `rawPredict` paths, which take the model in the path and the version in the body.
    Vertex,
    /// The `InvokeModel` paths, which do the same.
    Bedrock,
    /// Vertex or Bedrock, as far as a stored body shows.
    VertexOrBedrock,
    /// The paths below `/anthropic`: Foundry, Claude Platform on AWS, or Bedrock's Messages endpoint.
    Partner,
}

impl Platform {
    pub fn of_stored(body: &Json) -> Self {
        match body.get("anthropic_version").text() {
            None => Platform::Anthropic,
            Some(version) if version.starts_with("vertex") => Platform::Vertex,
            Some(version) if version.starts_with("bedrock") => Platform::Bedrock,
            Some(_) => Platform::VertexOrBedrock,
        }
    }

    /// Bedrock's Messages endpoint shares its paths with others, but not its names of models.
    fn serving(self, model: &str) -> Self {
        if model.contains("anthropic.claude") {
            Platform::Bedrock
        } else {
            self
        }
    }

    fn has_version_in_body(self) -> bool {
        matches!(
            self,
            Platform::Vertex | Platform::Bedrock | Platform::VertexOrBedrock
        )
    }
}

/// All that the checks know beyond the body.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context<'a> {
    /// Absent for a stored body.
    pub headers: Option<&'a HeaderMap>,
    pub platform: Platform,
    pub model_in_path: Option<&'a str>,
    pub counting_tokens: bool,
    /// The mock signs thinking blocks here, so a signature that it did not make is a changed one.
    pub signs_thinking: bool,
    /// The mock pauses turns here, so a request may end on an assistant turn.
    pub pauses: bool,
}

impl Context<'_> {
    pub fn betas<'a>(&'a self, body: &'a Json) -> impl Iterator<Item = &'a str> {
        let in_headers = self
            .headers
            .into_iter()
            .flat_map(|headers| headers.get_all("anthropic-beta"))
            .filter_map(|value| value.to_str().ok());
        let in_body = body.get("anthropic_beta").items().iter();
        in_headers
            .chain(in_body.filter_map(Json::text))
            .flat_map(|list| list.split(','))
            .map(str::trim)
    }

    /// Whether the request is known to be without that beta.
    pub(super) fn lacks_beta(&self, body: &Json, beta: &str) -> bool {
        self.headers.is_some() && self.betas(body).all(|sent| sent != beta)
    }
}

/// What came before the messages of a request.
pub(crate) enum Before {
    Nothing,
    Thread(Box<Conversation>),
    /// A thread of which nothing is known.
    Unknown,
}

/// What the API knows of a conversation, and a thread stores.
#[derive(Debug, Clone)]
pub(crate) struct Conversation {
    pub tools: Arc<Tools>,
    pub history: History,
}

pub(crate) struct Checked {
    pub model: String,
    pub conversation: Conversation,
    /// Paths of the thinking blocks that `drop_block` removed.
    pub dropped_thinking: Vec<String>,
    pub violations: Vec<Violation>,
    /// The `error.details` of the first violation.
    pub details: Option<Value>,
    pub unsupported: Option<Unsupported>,
}

impl Conversation {
    pub fn input_tokens(&self) -> u64 {
        self.tools.tokens + self.history.tokens
    }

    /// Adds the mock's own reply, as the client would replay it.
    pub fn append(&mut self, reply: &Json, pauses: bool) {
        let mut unreported = Violations::default();
        let context = Context {
            pauses,
            ..Context::default()
        };
        let history = std::mem::take(&mut self.history);
        let mut walk = Walk::new(
            history,
            &self.tools,
            &context,
            Binding::Ignored,
            &mut unreported,
        );
        walk.message(0, reply);
        self.history = walk.history;
        self.history.paused_in_thread =
            reply.get("stop_reason").text() == Some("pause_turn") && self.history.calls.is_empty();
    }
}

pub(crate) fn too_large() -> Violation {
    whole_body(
        "Request exceeds the maximum size".to_owned(),
        "Keep the request under 128 MB: prune or shrink old screenshots.",
    )
}

pub(crate) fn parse(body: &[u8]) -> Result<Json<'_>, Violation> {
    if body.len() > MOST_BYTES {
        return Err(too_large());
    }
    match Json::parse(body) {
        Ok(json) if json.is_object() => Ok(json),
        Ok(_) => Err(whole_body(
            "The request body must be a JSON object".to_owned(),
            "Send one object, with model, max_tokens and messages.",
        )),
        Err(message) if message.contains("surrogate") => Err(whole_body(
            message,
            "Replace lone surrogates, and cut page text between characters, not UTF-16 units.",
        )),
        Err(message) => Err(whole_body(message, "Send well-formed JSON in UTF-8.")),
    }
}

fn whole_body(message: String, fix: &str) -> Violation {
    Violation {
        rule: VALID.as_str(),
        path: String::new(),
        message,
        fix: fix.to_owned(),
    }
}

pub(crate) fn check(body: &Json, context: &Context, known: &Toolsets, before: Before) -> Checked {
    let mut found = Violations::default();
    let version = version(body, context, &mut found);
    let model_name = fields(body, context, &mut found);
    let model = Model::parse(model_name);
    let context = &Context {
        platform: context.platform.serving(model_name),
        ..*context
    };
    settings::sampling(body, version, model, &mut found);
    settings::thinking(body, context, model, &mut found);
    settings::tool_choice(body, model, &mut found);
    thread::check(body, context, &mut found);
    old_computer_tool(body, context, known, model_name, &mut found);

    let (tools, history) = match before {
        Before::Thread(stored) => (stored.tools, stored.history),
        Before::Unknown => (Arc::new(Tools::unknown(known)), History::unknown()),
        Before::Nothing => {
            let tools = Tools::read(known, body, model_name, &mut found);
            let history =
                History::starting(model.can_bind().then(|| super::prefix::of_setup(body)));
            (Arc::new(tools), history)
        }
    };
    let tools = Tools::with_additions(tools, body, model_name, &mut found);
    tools.check_choice(body.get("tool_choice"), &mut found);
    if tools.has_toolset()
        && context
            .betas(body)
            .any(|beta| beta == LEGACY_STREAMING_BETA)
    {
        found.worded(RuleId::ENTRY_REQUEST, "anthropic-beta",
            format_args!("anthropic-beta: {LEGACY_STREAMING_BETA} is not supported with a toolset entry"),
            "Drop that beta header, and set eager_input_streaming on the custom tools that need it.");
    }

    let mut walk = Walk::new(
        history,
        &tools,
        context,
        Binding::of(body, model),
        &mut found,
    );
    walk.messages(body, model);
    let automatic = usize::from(body.get("cache_control").is_given());
    let markers = tools.cache_markers + walk.cache_markers + automatic;
    let (history, dropped_thinking) = (walk.history, walk.thinking.dropped);
    if markers > MOST_CACHE_MARKERS && !body.get("thread").is_given() {
        found.worded(VALID, "messages",
            format_args!("A maximum of {MOST_CACHE_MARKERS} blocks with cache_control may be provided. Found {markers}."),
            "Remove the older cache markers when you add a new one. A top-level cache_control counts as one.");
    }
    let violations = found.into_vec();
    Checked {
        model: model_name.to_owned(),
        details: violations
            .first()
            .and_then(|first| history.images.details(first)),
        unsupported: thread::unsupported(body, context, markers),
        conversation: Conversation { tools, history },
        dropped_thinking,
        violations,
    }
}

fn old_computer_tool(
    body: &Json,
    context: &Context,
    known: &Toolsets,
    model: &str,
    found: &mut Violations,
) {
    let keeps_last_version = !matches!(
        context.platform,
        Platform::Anthropic | Platform::GoogleCloud | Platform::Vertex
    );
    for (index, tool) in body.get("tools").items().iter().enumerate() {
        let is_dropped = match tool.kind() {
            "computer_20241022" | "computer_20250124" => true,
            "computer_20251124" => !keeps_last_version,
            _ => false,
        };
        if is_dropped && Model::parse(model).refuses_old_computer_tool() {
            found.worded(
                RuleId::ENTRY_MODEL,
                format_args!("tools.{index}.type"),
                format_args!(
                    "'{model}' does not support tool types: {}. Did you mean one of {}?",
                    tool.kind(),
                    known.of(Family::Computer).entry_type
                ),
                "Declare the computer toolset instead.",
            );
        }
    }
}

fn version<'a>(body: &'a Json, context: &Context<'a>, found: &mut Violations) -> Option<&'a str> {
    let path = Path::Root.key("anthropic-version");
    let fix = format_args!("Send the header anthropic-version: {OLD_VERSION} or {NEW_VERSION}.");
    match context.headers {
        // Not known to be required when counting tokens.
        _ if context.platform.has_version_in_body() && context.counting_tokens => None,
        _ if context.platform.has_version_in_body() => {
            found.required_text(VALID, Path::Root, body, "anthropic_version")
        }
        None => None,
        Some(headers) => {
            let version = headers
                .get("anthropic-version")
                .map(|value| value.to_str().unwrap_or("?"));
            match version {
                Some(OLD_VERSION | NEW_VERSION) => {}
                Some(other) => found.at(
                    VALID,
                    path,
                    format_args!("\"{other}\" is not a valid version"),
                    fix,
                ),
                None => found.at(VALID, path, "header is required", fix),
            }
            version
        }
    }
}

/// Checks the top-level fields, and returns the model's name.
fn fields<'a>(body: &'a Json, context: &Context<'a>, found: &mut Violations) -> &'a str {
    let model = match context.model_in_path {
        Some(model) => Some(model),
        None if context.platform.has_version_in_body() => body.get("model").text(),
        None => found.required_text(VALID, Path::Root, body, "model"),
    };
    let max_tokens = body.get("max_tokens");
    if !context.counting_tokens && !is_count(max_tokens) {
        found.mistyped(
            VALID,
            Path::Root.key("max_tokens"),
            max_tokens,
            "a non-negative integer",
        );
    }
    found.optional_flag(VALID, Path::Root, body, "stream");
    let system = body.get("system");
    if !matches!(system, Json::Null | Json::Text(_) | Json::List(_)) {
        found.mistyped(
            VALID,
            Path::Root.key("system"),
            system,
            "a valid string or list",
        );
    }
    model.unwrap_or_default()
}
