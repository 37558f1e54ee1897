//! A synchronous driver that relays its pages' WebSockets, and so serves them only during a call.

use std::time::Duration;

use serde_json::json;

use super::{Style, style};
use crate::kit::Kit;

/// Holds each message, in either direction, until `relay` is called.
const HOLD: &str = "if (window === top) {
  const held = [];
  const flush = () => held.splice(0).forEach((deliver) => deliver());
  globalThis.relay = async () => {
    flush();
    await new Promise((done) => setTimeout(done));
    flush();
  };
  globalThis.WebSocket = class extends WebSocket {
    send(data) { held.push(() => super.send(data)); }
    set onmessage(handle) { super.onmessage = (event) => held.push(() => handle(event)); }
  };
}";
/// Makes the wrapper look like the browser's own, as a relay outside the page would.
const DISGUISE: &str =
    "WebSocket.prototype.send.toString = () => 'function send() { [native code] }';";

pub const STYLES: &[Style] = &[
    style(
        "holds-sockets",
        "batch.halt form.* ref.* tabs.routing",
        "Lets its pages' WebSocket messages through only during a call",
        |k| hold(k, HOLD),
    ),
    style(
        "holds-sockets-unseen",
        "batch.halt form.input",
        "The same, with no sign of it in the page",
        |k| hold(k, &[HOLD, DISGUISE].concat()),
    ),
];

fn hold(k: &mut Kit, source: &str) {
    k.preload("Runtime.runIfWaitingForDebugger", source);
    k.member("*", |cx| async move {
        for tab in cx.browser.tabs() {
            let params = json!({ "expression": "globalThis.relay?.()", "awaitPromise": true });
            let relayed = tab.send("Runtime.evaluate", params);
            // A page that is stuck relays nothing.
            let _ = tokio::time::timeout(Duration::from_secs(1), relayed).await;
        }
        cx.run().await
    });
}
