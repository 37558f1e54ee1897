//! Faults planted blind from the bugs that are reported most widely, each as its report describes it.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use toolset_test_reference::api;
use toolset_test_reference::tools::text;

use super::{Fault, plain, subtle};
use crate::kit::*;

pub const FAULTS: &[Fault] = &[
    // https://github.com/grafana/k6/issues/4980
    subtle(
        "read.deep",
        "aims-by-the-frame-s-own-corner",
        "Clicks a ref in a frame at its place within the frame, as if that were the page",
        |k| {
            k.take_over(
                CLICKS,
                "ref",
                "element.ownerDocument !== document && (pointOn(element) || (await reveal(element)), middleOf(element))",
            );
        },
    ),
    // https://github.com/Epistates/MCPSafari/pull/74
    subtle(
        "answer.effect",
        "click-lacks-pointer-events",
        "Gives the page a click's mouse events, but no pointerdown or pointerup",
        withhold_pointer_events,
    ),
    // https://github.com/vercel-labs/agent-browser/issues/501
    subtle(
        "pointer.scroll",
        "inner-pane-never-scrolls",
        "Scrolls the window, whatever is under the point",
        |k| {
            k.intercept("Input.dispatchMouseEvent", |command| {
                if command.params["type"] != "mouseWheel" {
                    return command.send();
                }
                let (x, y) = (&command.params["deltaX"], &command.params["deltaY"]);
                let script = format!("window.scrollBy({x}, {y})");
                command.send_other("Runtime.evaluate", json!({"expression": script}))
            });
        },
    ),
    // https://github.com/siropkin/chrome-bridge/issues/22
    subtle(
        "ref.stable",
        "ref-keeps-its-place-in-a-sorted-list",
        "Once a list is sorted anew, a ref means the item that has taken its element's place",
        |k| {
            k.wrap(
                "refOf",
                "(own, element) => {
                   const steps = [];
                   for (let node = element, parent; (parent = node.parentElement); node = parent)
                     steps.push({ node, parent, index: [].indexOf.call(parent.children, node), count: parent.children.length });
                   (globalThis.places ??= new WeakMap()).set(element, steps);
                   return own(element);
                 }",
            );
            k.wrap(
                "elementOf",
                "(own, ref) => {
                   const element = own(ref);
                   const steps = globalThis.places.get(element);
                   const moved = steps.findIndex(({ node, parent, index, count }) =>
                     node.parentElement === parent && parent.children.length === count && parent.children[index] !== node);
                   if (moved < 0) return element;
                   return steps.slice(0, moved + 1).reduceRight((at, { index }) => at?.children[index], steps[moved].parent) ?? element;
                 }",
            );
        },
    ),
    // https://github.com/BrowserMCP/mcp/issues/101
    subtle(
        "answer.effect",
        "controlled-field-only-looks-filled",
        "Fills a field that React controls so that the text shows, but onChange never runs",
        |k| {
            // React ignores the events of a value that has been through its own setter.
            k.wrap(
                "announce",
                "(own, field) => {
                   try {
                     if (field.localName !== 'select')
                       inPagesWorld(`{
                         let field = document.activeElement;
                         for (let inner; (inner = (field.shadowRoot ?? field.contentDocument)?.activeElement); ) field = inner;
                         if (Object.hasOwn(field, 'value')) field.value = field.value;
                       }`);
                   } catch {}
                   own(field);
                 }",
            );
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/966
    subtle(
        "keyboard.events",
        "enter-goes-down-without-text",
        "Sends Enter with no text, so that handlers see the key but no form is submitted",
        |k| {
            k.command("Input.dispatchKeyEvent", |event| {
                if event["key"] == "Enter" {
                    remove(event, "text");
                }
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/974
    subtle(
        "keyboard.key",
        "chord-sent-as-one-dead-key",
        "Takes a chord for the name of one key, which does nothing",
        |k| {
            let chord = pattern(r"\S+\+\S+");
            k.input("key", move |input| {
                if let Some(Value::String(keys)) = input.get_mut("text") {
                    *keys = chord.replace_all(keys, "F24").into_owned();
                }
            });
        },
    ),
    // https://github.com/browserbase/stagehand/issues/1249
    subtle(
        "answer.effect",
        "date-and-time-left-empty",
        "Says that it has filled a date or time field, which stays empty",
        |k| {
            k.wrap(
                "write",
                "(own, field, text) => {
                   if (!['date', 'time'].includes(field.type)) return own(field, text);
                   field.focus();
                   field.value = '';
                   return () => true;
                 }",
            );
        },
    ),
    // https://github.com/ChromeDevTools/chrome-devtools-mcp/issues/1069
    subtle(
        "page.dialogs",
        "dialog-stays-up-and-stalls",
        "Leaves a dialog open, so that the call which raised it stalls",
        |k| k.events(|event| event.method != "Page.javascriptDialogOpening"),
    ),
    // https://github.com/browser-use/browser-use/issues/4136
    subtle(
        "tabs.popup",
        "lists-only-tabs-of-its-own",
        "Lists the tabs that it opened, but none that a page did",
        |k| {
            let own = Memo::<Vec<Value>>::default();
            own.replace(vec![json!("tab-1")]);
            k.state("*", move |_, state| {
                own.with(|own| {
                    // A tab that the executor opens is active at once, and a popup is not.
                    let active = items_of(state, "tabs").filter(|tab| tab["active"] == true);
                    own.extend(active.map(|tab| tab["tab_id"].clone()));
                    retain(state, "tabs", |tab| own.contains(&tab["tab_id"]));
                    sift_changes(state, |change| {
                        is_download(change) || own.contains(&change["tab_id"])
                    });
                });
            });
        },
    ),
    // https://github.com/strands-agents/tools/issues/287
    subtle(
        "page.busy",
        "navigation-needs-a-quiet-network",
        "Times out on a page that has loaded, if its requests never pause for half a second",
        require_quiet_network,
    ),
    // https://github.com/browser-use/browser-use/issues/3722
    subtle(
        "download.reported",
        "download-leaves-no-sign",
        "Saves a download, and says nothing of it",
        |k| {
            k.state("*", |_, state| {
                sift_changes(state, |change| !is_download(change));
            });
            k.output("*", |_, blocks| {
                blocks.retain(|block| !string(&block["text"]).starts_with("Downloaded \""));
            });
        },
    ),
    // https://github.com/vercel-labs/agent-browser/issues/434
    subtle(
        "read.controls",
        "clickable-card-not-listed",
        "Does not list a card that has a listener and a hand cursor, but no role",
        |k| k.wrap("invitesClicks", "() => false"),
    ),
    // https://github.com/browser-use/browser-use/issues/2336
    subtle(
        "read.deep",
        "misses-controls-two-shadows-deep",
        "Lists the controls of a shadow root, but not those of one inside another",
        |k| {
            k.wrap(
                "outlineOf",
                "(own, node, nodes) =>
                   node.element.getRootNode().host?.getRootNode().host && isInteractive(node.element) ? [] : own(node, nodes)",
            );
        },
    ),
    // https://github.com/OpenHands/software-agent-sdk/issues/834
    plain(
        "image.valid",
        "driver-s-jpeg-declared-png",
        "Captures JPEG, and still declares PNG",
        |k| {
            k.command("Page.captureScreenshot", |params| {
                params["format"] = json!("jpeg");
            });
        },
    ),
    // https://github.com/microsoft/playwright-mcp/issues/1410
    subtle(
        "request.valid",
        "page-s-lone-surrogate-passed-on",
        "Passes half a surrogate pair from a read of the page on to the API",
        |k| {
            // A Rust string cannot hold the half, so a private character stands in until the end.
            k.patch(".toWellFormed()", r#".replace(/\p{Cs}/gu, "\uf8f0")"#);
            k.raw_request(|request| request.body = request.body.replace('\u{f8f0}', r"\ud83d"));
        },
    ),
    // https://github.com/deepset-ai/haystack-core-integrations/issues/1947
    subtle(
        "loop.continues",
        "streamed-call-without-input-dropped",
        "Cannot parse the empty input of a streamed call, and drops the call from the turn",
        |k| {
            k.options.stream = true;
            k.options.no_threads = true;
            k.response(|response| {
                let Ok(mut turn) = api::Turn::parse(response) else {
                    return;
                };
                let is_bare =
                    |block: &Value| block["type"] == "tool_use" && block["input"] == json!({});
                if turn.stop_reason == "tool_use" && turn.content.iter().any(is_bare) {
                    turn.content.retain(|block| !is_bare(block));
                    response.headers.remove("content-type");
                    response.body =
                        json!({"id": turn.id, "content": turn.content, "stop_reason": "tool_use"})
                            .to_string();
                }
            });
        },
    ),
    // https://github.com/run-llama/llama_index/pull/17278
    subtle(
        "request.valid",
        "wordless-turn-gets-blank-text",
        "Replays a turn that has calls and no words with a blank text block",
        |k| {
            k.full_request(|body| {
                let turns = items_of(body, "messages").filter(|turn| turn["role"] == "assistant");
                for content in turns.filter_map(|turn| turn["content"].as_array_mut()) {
                    let first = |kind: &str| content.iter().position(|block| block["type"] == kind);
                    if let (None, Some(call)) = (first("text"), first("tool_use")) {
                        content.insert(call, text(""));
                    }
                }
            });
        },
    ),
    // https://github.com/cline/cline/pull/7225
    subtle(
        "result.paired",
        "full-context-cut-orphans-results",
        "Near the context's limit, cuts out old turns and keeps results whose calls went with them",
        |k| k.full_request(cut_a_full_context),
    ),
    // https://github.com/can1357/oh-my-pi/issues/8687
    plain(
        "result.kind",
        "image-flattened-to-a-label",
        "Answers a capture with a text that names the image's type",
        |k| {
            k.output("screenshot zoom", |_, blocks| {
                blocks[0] = text("[Image: image/png]");
            });
        },
    ),
];

/// Stops the pointer events of a click before any listener of the page's. A drag keeps its own.
fn withhold_pointer_events(k: &mut Kit) {
    const GATE: &str = "for (const type of ['pointerdown', 'pointerup'])
        addEventListener(type, (event) => { try { if (top.isMouseOnly) event.stopImmediatePropagation(); } catch {} }, true);";
    k.intercept("Page.enable", |command| {
        let gate = json!({"source": GATE});
        drop(command.send_other("Page.addScriptToEvaluateOnNewDocument", gate));
        command.send()
    });
    let clicking = Memo::<bool>::default();
    let flag = clicking.clone();
    k.member("*", move |cx| {
        flag.replace(among("left_click double_click", &cx.call.name));
        async move { cx.run().await }
    });
    k.intercept("Input.dispatchMouseEvent", move |command| {
        let script = format!("globalThis.isMouseOnly = {}", clicking.get());
        Box::pin(async move {
            if command.params["type"] == "mousePressed" {
                let params = json!({"expression": script});
                let _ = command.send_other("Runtime.evaluate", params).await;
            }
            command.send().await
        })
    });
}

/// The requests of the tab that was last sent to an address.
#[derive(Default)]
struct Traffic {
    session: String,
    open: HashSet<String>,
    last_answer: Option<Instant>,
}

fn require_quiet_network(k: &mut Kit) {
    const QUIET: Duration = Duration::from_millis(500);
    /// Stands for the report's 30 seconds.
    const LIMIT: Duration = Duration::from_secs(2);

    let traffic = Memo::<Traffic>::default();
    let (begun, watched) = (traffic.clone(), traffic.clone());
    k.intercept("Page.navigate", move |command| {
        begun.replace(Traffic {
            session: command.session.clone(),
            ..Traffic::default()
        });
        command.send()
    });
    k.events(move |event| {
        let id = string(&event.params["requestId"]);
        watched.with(|traffic| match event.method.as_str() {
            "Network.requestWillBeSent" if event.session == traffic.session => {
                traffic.open.insert(id.to_owned());
            }
            "Network.responseReceived" | "Network.loadingFinished" | "Network.loadingFailed"
                if traffic.open.contains(id) =>
            {
                traffic.open.remove(id);
                traffic.last_answer = Some(Instant::now());
            }
            _ => {}
        });
        true
    });
    k.member("navigate", move |cx| {
        let traffic = traffic.clone();
        async move {
            let blocks = cx.run().await?;
            let is_quiet = |traffic: &mut Traffic| {
                traffic.open.is_empty()
                    && traffic.last_answer.is_none_or(|at| at.elapsed() >= QUIET)
            };
            let began = Instant::now();
            while !among("back forward reload", cx.arg("url")) && !traffic.with(is_quiet) {
                if began.elapsed() > LIMIT {
                    return failed("Timed out waiting for the network to be idle.");
                }
                tokio::time::sleep(QUIET / 10).await;
            }
            Ok(blocks)
        }
    });
}

/// Keeps the first exchange and the later half, which begins with the results of a turn that is gone.
fn cut_a_full_context(body: &mut Value) {
    /// Four fifths of the context of the report's model.
    const FULL_TOKENS: usize = 160_000;

    let Some(messages) = body["messages"].as_array_mut() else {
        return;
    };
    if messages.len() < 5 || messages.iter().map(tokens_in).sum::<usize>() < FULL_TOKENS {
        return;
    }
    let cut = (messages.len() / 4 * 2).max(4);
    let mut orphans = messages.drain(3..=cut).next_back().unwrap_or_default();
    for result in blocks(&mut orphans, "tool_result") {
        push(&mut messages[2]["content"], result.take());
    }
}

/// A rough count.
fn tokens_in(value: &Value) -> usize {
    match value {
        Value::Object(_) if value["type"] == "image" => 1_500,
        Value::Object(fields) => fields.values().map(tokens_in).sum(),
        Value::Array(items) => items.iter().map(tokens_in).sum(),
        Value::String(words) => words.len().div_ceil(4),
        _ => 1,
    }
}
