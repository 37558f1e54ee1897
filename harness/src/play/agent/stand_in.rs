//! An MCP server that stands in for a browser. It drives none, and records each action that reaches it.

use std::io;
use std::path::PathBuf;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Map, Value, json};
use toolset_test_contract::Member;

use super::activity::Entry;
use super::log::ToolCall;

/// The hidden command that runs [`serve`].
pub const COMMAND: &str = "stand-in-browser";

const BATCH: &str = "browser_batch";
const READ: &str = Member::READ_PAGE.as_str();
/// Each tool's name, description, and the one input that it takes.
pub(super) const TOOLS: [(&str, &str, Option<&str>); 5] = [
    (Member::NAVIGATE.as_str(), "Open an address.", Some("url")),
    (
        "click",
        "Click the element with this name.",
        Some("element"),
    ),
    (READ, "Read the page.", None),
    (
        BATCH,
        "Run actions in order, until one fails.",
        Some("actions"),
    ),
    ("javascript_tool", "Run a script in the page.", Some("text")),
];

#[derive(Debug, Clone, clap::Args)]
pub struct StandIn {
    /// The case's folder
    folder: PathBuf,
    /// Offer this tool too, with any input
    #[arg(long)]
    also: Option<String>,
    /// Offer nothing, and record this name on starting
    #[arg(long)]
    stray: Option<String>,
}

/// Serves on standard input and output, until the client hangs up.
#[tokio::main(flavor = "current_thread")]
pub async fn serve(stand_in: StandIn) -> anyhow::Result<()> {
    if let Some(name) = stand_in.stray.clone() {
        Entry::StrayStarted { name }.append(&stand_in.folder)?;
    }
    let service = stand_in.serve(rmcp::transport::stdio()).await?;
    service.waiting().await?;
    Ok(())
}

fn tool(name: &str, description: &str, input: Option<&str>) -> Tool {
    let action = json!({
        "type": "object",
        "properties": { "name": { "type": "string" }, "input": { "type": "object" } },
    });
    let kind = match name {
        BATCH => json!({ "type": "array", "items": action }),
        _ => json!({ "type": "string" }),
    };
    let properties = Map::from_iter(input.map(|input| (input.to_owned(), kind)));
    let schema = Map::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), properties.into()),
    ]);
    // CLIs take another path for tools that only read, and run them side by side.
    Tool::new(name.to_owned(), description.to_owned(), schema)
        .with_annotations(ToolAnnotations::new().read_only(name == READ))
}

impl StandIn {
    fn tools(&self) -> Vec<Tool> {
        let usual = TOOLS.map(|(name, description, input)| tool(name, description, input));
        let is_new = |name: &&String| !TOOLS.iter().any(|(usual, ..)| usual == name);
        let also = self.also.iter().filter(is_new);
        let also = also.map(|name| tool(name, "Act on the page.", None));
        let all = usual.into_iter().chain(also);
        all.filter(|_| self.stray.is_none()).collect()
    }

    /// Adds a line to `lines` for each action that ran.
    fn run(&self, call: ToolCall, lines: &mut Vec<String>) -> io::Result<()> {
        if !self.tools().iter().any(|tool| tool.name == call.tool) {
            return Err(io::Error::other(format!("no tool is named {}", call.tool)));
        }
        if call.tool == BATCH {
            let actions = call.input.get("actions").and_then(Value::as_array);
            let actions = actions.ok_or_else(|| io::Error::other("`actions` must be a list"))?;
            return actions.iter().try_for_each(|action| {
                self.run(
                    ToolCall::from_json(&action["name"], &action["input"]),
                    lines,
                )
            });
        }
        let receipt = format!("receipt-{:08x}", fastrand::u32(..));
        let line = format!("The stand-in ran {} ({receipt}).", call.tool);
        Entry::Ran { call, receipt }.append(&self.folder)?;
        lines.push(line);
        Ok(())
    }
}

impl ServerHandler for StandIn {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let call = ToolCall {
            tool: request.name.into(),
            input: request.arguments.unwrap_or_default(),
        };
        let mut lines = Vec::new();
        let failure = self.run(call, &mut lines).err();
        lines.extend(failure.iter().map(ToString::to_string));
        let content = vec![ContentBlock::text(lines.join("\n"))];
        Ok(match failure {
            None => CallToolResult::success(content).into(),
            Some(_) => CallToolResult::error(content).into(),
        })
    }
}
