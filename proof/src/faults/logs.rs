//! Faults in console and network entries.

use std::sync::Arc;

use serde_json::{Value, json};
use toolset_test_reference::chromium::Event;
use toolset_test_reference::policy::{Credentials, Redactor};
use toolset_test_reference::tools::text;

use super::{Fault, plain, subtle};
use crate::kit::*;

const CONSOLE: &str = "Runtime.consoleAPICalled";

pub const FAULTS: &[Fault] = &[
    plain(
        "console.entries",
        "console-never-cleared",
        "Repeats console entries that were read before",
        |k| never_clear(k, "read_console"),
    ),
    subtle(
        "console.entries",
        "warnings-dropped",
        "Leaves warnings out",
        |k| k.events(|event| event.method != CONSOLE || event.params["type"] != "warning"),
    ),
    subtle(
        "console.entries",
        "one-console-for-all-tabs",
        "Mixes every tab's console entries",
        |k| mix_tabs(k, "read_console"),
    ),
    plain(
        "network.entries",
        "network-never-cleared",
        "Repeats requests that were read before",
        |k| never_clear(k, "read_network"),
    ),
    subtle(
        "network.entries",
        "every-status-is-200",
        "Gives every response the status 200",
        |k| {
            k.events(|event| {
                if event.method == "Network.responseReceived" {
                    event.params["response"]["status"] = json!(200);
                }
                true
            });
        },
    ),
    subtle(
        "network.entries",
        "every-method-is-get",
        "Lists every request as a GET",
        |k| {
            k.text("read_network", |log| {
                log.replace("POST ", "GET ").replace("PUT ", "GET ")
            })
        },
    ),
    subtle(
        "network.entries",
        "one-network-log-for-all-tabs",
        "Mixes every tab's requests",
        |k| mix_tabs(k, "read_network"),
    ),
    plain(
        "logs.format",
        "logs-on-one-line",
        "Puts all entries on one line",
        |k| k.text(LOGS, |log| log.replace('\n', "; ")),
    ),
    subtle(
        "logs.format",
        "no-timing",
        "Gives no timing on network lines",
        |k| k.strip("read_network", r" \d+ ms"),
    ),
    plain("logs.redacted", "no-redaction", "Masks nothing", |k| {
        redact_with(k, str::to_owned)
    }),
    subtle(
        "logs.redacted",
        "network-not-redacted",
        "Masks the console, but not request URLs",
        |k| {
            redact_with(k, |entry| {
                if entry.starts_with('[') {
                    Credentials.redact(entry)
                } else {
                    entry.to_owned()
                }
            });
        },
    ),
    subtle(
        "logs.redacted",
        "userinfo-not-redacted",
        "Does not mask a URL's userinfo",
        |k| redact_with(k, |entry| sparing(entry, "://")),
    ),
    subtle(
        "logs.redacted",
        "api-key-not-redacted",
        "Does not know api_key",
        |k| redact_with(k, |entry| sparing(entry, "api_key")),
    ),
    subtle(
        "logs.redacted",
        "first-secret-only",
        "Masks only the first credential of an entry",
        |k| {
            redact_with(k, |entry| {
                let masked_up_to =
                    |end: &usize| Credentials.redact(&entry[..*end]) != entry[..*end];
                let end = entry
                    .match_indices([' ', '&'])
                    .map(|(at, _)| at)
                    .take(50)
                    .find(masked_up_to)
                    .unwrap_or(entry.len());
                Credentials.redact(&entry[..end]) + &entry[end..]
            });
        },
    ),
    subtle(
        "logs.redacted",
        "errors-not-redacted",
        "Masks log entries, but not errors",
        |k| {
            redact_with(k, |entry| {
                if entry.starts_with("[error]") {
                    entry.to_owned()
                } else {
                    Credentials.redact(entry)
                }
            });
        },
    ),
    plain(
        "logs.bounded",
        "console-entries-uncut",
        "Never cuts a console entry",
        |k| {
            add_uncut(k, "read_console", |event| long(console_text(event)));
        },
    ),
    subtle(
        "logs.bounded",
        "request-urls-uncut",
        "Cuts console entries, but not request URLs",
        |k| {
            add_uncut(k, "read_network", |event| {
                long(
                    event.params["request"]["url"]
                        .as_str()
                        .filter(|_| event.method == "Network.requestWillBeSent"),
                )
            });
        },
    ),
    subtle(
        "logs.bounded",
        "exceptions-uncut",
        "Cuts logged entries, but not an uncaught error's message",
        |k| {
            add_uncut(k, "read_console", |event| {
                long(event.params["exceptionDetails"]["exception"]["description"].as_str())
            });
        },
    ),
    subtle(
        "logs.bounded",
        "cut-too-late",
        "Cuts a console entry at 32,768 characters",
        |k| {
            add_uncut(k, "read_console", |event| {
                long(console_text(event)).map(|entry| entry.chars().take(32_768).collect())
            });
        },
    ),
    // https://github.com/BrowserMCP/mcp/issues/68
    subtle(
        "logs.format",
        "logged-objects-opaque",
        "Logs an object as [object Object]",
        |k| log_as(k, Value::Null, "[object Object]"),
    ),
    // https://github.com/puppeteer/puppeteer/issues/3397
    subtle(
        "logs.format",
        "logged-errors-opaque",
        "Logs an error that the page caught as a handle, with no message",
        |k| log_as(k, json!("error"), "JSHandle@error"),
    ),
    // https://github.com/vmoranv/jshookmcp/issues/43
    subtle(
        "logs.format",
        "foreign-frames-unlogged",
        "Misses the requests that another site's frame makes",
        |k| {
            let is_tab = k.main_frames();
            k.events(move |event| {
                let params = &event.params;
                event.method != "Network.requestWillBeSent"
                    || string(&params["documentURL"]).starts_with("http://127.0.0.1")
                    || is_tab(&params["frameId"])
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/555
    subtle(
        "network.entries",
        "documents-not-logged",
        "Logs what scripts request, but not the pages that load",
        |k| {
            k.events(|event| {
                !event.method.starts_with("Network.") || event.params["type"] != "Document"
            });
        },
    ),
    // https://github.com/Erickgiber/sharedom/issues/1
    subtle(
        "console.entries",
        "only-warnings-logged",
        "Keeps only the console's warnings",
        |k| {
            k.events(|event| {
                event.method != "Runtime.consoleAPICalled" || event.params["type"] == "warning"
            });
        },
    ),
    // https://github.com/microsoft/playwright-mcp/issues/669
    subtle(
        "logs.failures",
        "uncaught-errors-not-logged",
        "Keeps what a page logs, but not what it throws",
        |k| k.events(|event| event.method != "Runtime.exceptionThrown"),
    ),
    // https://github.com/StructuPath/herdr-browser/pull/3
    subtle(
        "logs.failures",
        "unanswered-requests-not-logged",
        "Lists a request only once it has a response",
        |k| {
            k.output("read_network", |_, blocks| {
                let lines = string(&blocks[0]["text"]).lines();
                let answered: Vec<_> = lines.filter(|line| !line.contains(" failed ")).collect();
                blocks[0] = text(answered.join("\n"));
            });
        },
    ),
];

fn never_clear(k: &mut Kit, member: &'static str) {
    k.output(member, |cx, blocks| {
        let tab_id = cx.tab().map(|tab| tab.id).unwrap_or_default();
        blocks[0]["text"] = cx.memo.with(|read| {
            read[&tab_id] = json!(format!(
                "{}\n{}",
                string(&read[&tab_id]),
                string(&blocks[0]["text"])
            ));
            read[&tab_id].clone()
        });
    });
}

fn mix_tabs(k: &mut Kit, member: &'static str) {
    k.member(member, |mut cx| async move {
        let mut blocks = Vec::new();
        for tab in cx.browser.tabs() {
            cx.call.input["tab_id"] = json!(tab.id);
            blocks.push(cx.run().await?.swap_remove(0));
        }
        said(&text_of(&blocks))
    });
}

struct With(fn(&str) -> String);

impl Redactor for With {
    fn redact(&self, entry: &str) -> String {
        (self.0)(entry)
    }
}

fn redact_with(k: &mut Kit, redact: fn(&str) -> String) {
    k.configure(move |settings| settings.redactor = Arc::new(With(redact)));
}

/// Redacts with `cue` out of the redactor's sight.
fn sparing(entry: &str, cue: &str) -> String {
    Credentials
        .redact(&entry.replace(cue, "\u{f8ff}"))
        .replace('\u{f8ff}', cue)
}

fn console_text(event: &Event) -> Option<&str> {
    event.params["args"][0]["value"]
        .as_str()
        .filter(|_| event.method == CONSOLE)
}

fn long(entry: Option<&str>) -> Option<String> {
    entry.filter(|entry| entry.len() > 4_000).map(str::to_owned)
}

/// Adds the entries that `pick` takes from events to the next read, whole.
fn add_uncut(k: &mut Kit, member: &'static str, pick: fn(&Event) -> Option<String>) {
    let entries = k.watch(move |entries: &mut Vec<String>, event| entries.extend(pick(event)));
    k.output(member, move |_, blocks| {
        if let Value::String(log) = &mut blocks[0]["text"] {
            log.extend(
                entries
                    .replace(Vec::new())
                    .iter()
                    .map(|entry| format!("\n{}", Credentials.redact(entry))),
            );
        }
    });
}

/// Logs an argument of this subtype as `shown`.
fn log_as(k: &mut Kit, subtype: Value, shown: &'static str) {
    k.events(move |event| {
        if event.method == "Runtime.consoleAPICalled" {
            items_of(&mut event.params, "args")
                .filter(|argument| argument["type"] == "object" && argument["subtype"] == subtype)
                .for_each(|argument| *argument = json!({"type": "string", "value": shown}));
        }
        true
    });
}
