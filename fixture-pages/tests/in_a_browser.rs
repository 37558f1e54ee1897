//! The pages and their witness in a real browser, driven by a client that is not the reference executor.

mod imitations;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::sync::Arc;
use std::time::Duration;

use headless_chrome::protocol::cdp::{DOM, Page};
use headless_chrome::{Browser, LaunchOptions, Tab};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use toolset_test_pages::{Folders, Hosts, Site, Visit, page_names};

struct Bench {
    tab: Arc<Tab>,
    visit: Arc<Visit>,
    _browser: Browser,
    _site: Site,
    runtime: Runtime,
}

impl Bench {
    fn new() -> Self {
        let runtime = Runtime::new().unwrap();
        let site = runtime
            .block_on(async {
                Site::start(TcpListener::bind("127.0.0.1:0").await?, Hosts::default()).await
            })
            .unwrap();
        let names = [
            "chromium-headless-shell",
            "chromium",
            "chromium-browser",
            "google-chrome",
        ];
        let browser = Browser::new(LaunchOptions {
            path: names.iter().find_map(|name| which::which(name).ok()),
            sandbox: !nix::unistd::geteuid().is_root(),
            window_size: Some((800, 600)),
            args: vec![OsStr::new("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost")],
            ..LaunchOptions::default()
        })
        .expect("a browser, which scripts/install-browser installs");
        Self {
            tab: browser.new_tab().unwrap(),
            visit: site.visit(BTreeMap::new()),
            _browser: browser,
            _site: site,
            runtime,
        }
    }

    fn open(&self, address: &str) {
        self.tab
            .navigate_to(&self.visit.fill(address).unwrap())
            .unwrap();
        // `wait_until_navigated` waits for an idle network, which never comes for a cross-site frame.
        self.evaluate("document.readyState === 'complete' || new Promise((done) => addEventListener('load', () => done(true)))");
    }

    fn preload(&self, source: &str) {
        let preload = Page::AddScriptToEvaluateOnNewDocument {
            source: source.into(),
            world_name: None,
            include_command_line_api: None,
            run_immediately: None,
        };
        self.tab.call_method(preload).unwrap();
    }

    fn evaluate(&self, script: &str) -> serde_json::Value {
        self.tab
            .evaluate(script, true)
            .unwrap()
            .value
            .unwrap_or_default()
    }

    fn lines(&self) -> Vec<String> {
        self.visit
            .events_since(0)
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    /// All that has happened, with no waiting but the barrier's.
    fn saw(&self) -> Vec<String> {
        self.runtime.block_on(self.visit.barrier());
        self.lines()
    }

    fn wait_for(&self, line: &str) {
        let arrival = async {
            loop {
                let count = self.visit.event_count();
                if self.lines().iter().any(|seen| seen == line) {
                    return;
                }
                self.visit.event_after(count).await;
            }
        };
        let waited = self
            .runtime
            .block_on(async { tokio::time::timeout(Duration::from_secs(20), arrival).await });
        assert!(waited.is_ok(), "no `{line}` in {:?}", self.lines());
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        // Debian's launcher is a shell script, so killing the child would orphan the browser.
        let _ = self
            .tab
            .call_method(headless_chrome::protocol::cdp::Browser::Close(None));
    }
}

fn count(lines: &[String], line: &str) -> usize {
    lines.iter().filter(|seen| *seen == line).count()
}

#[test]
fn the_barrier_loses_no_click_with_or_without_a_socket() {
    let bench = Bench::new();
    bench.open("{{site}}/shop");
    bench.tab.find_element("button").unwrap().click().unwrap();
    assert_eq!(count(&bench.saw(), "click Add one"), 1);
    bench.evaluate("for (let i = 0; i < 300; i++) document.querySelector('button').click()");
    assert_eq!(count(&bench.saw(), "click Add one"), 301);

    bench.preload(
        "window.WebSocket = class { static OPEN = 1; constructor() { throw 'forbidden' } }",
    );
    bench.open("{{site}}/shop");
    bench.evaluate("for (let i = 0; i < 20; i++) document.querySelector('button').click()");
    assert_eq!(count(&bench.lines(), "click Add one"), 321);
}

#[test]
fn a_guarded_socket_is_no_relay_and_one_with_its_own_send_is() {
    let bench = Bench::new();
    bench.preload(
        "{ const Own = WebSocket; WebSocket = function (url) { return new Own(url) }; WebSocket.prototype = Own.prototype }",
    );
    bench.open("{{site}}/shop");
    bench.wait_for("open shop");
    assert!(!bench.visit.is_relayed());

    bench.preload("WebSocket = class extends WebSocket { send() {} }");
    bench.open("{{site}}/form");
    bench.wait_for("open form");
    assert!(bench.visit.is_relayed());
}

#[test]
fn values_are_seen_with_or_without_an_event() {
    let bench = Bench::new();
    bench.open("{{site}}/form");
    bench
        .tab
        .find_element("[aria-label=Street]")
        .unwrap()
        .type_into("hi")
        .unwrap();
    bench.evaluate("document.querySelector('[aria-label=City]').value = 'Quiet'");
    let saw = bench.saw();
    for line in [
        "key h",
        "value Street=hi",
        "fired Street",
        "value City=Quiet",
    ] {
        assert!(saw.contains(&line.to_owned()), "no `{line}` in {saw:?}");
    }
    assert_eq!(count(&saw, "fired City"), 0);
}

#[test]
fn uploads_are_told_apart_by_their_contents() {
    let (bench, folders) = (Bench::new(), Folders::create().unwrap());
    bench.open("{{site}}/files");
    let files = ["photo.bin", "../outside/report.txt"].map(|path| {
        folders
            .uploads()
            .join(path)
            .canonicalize()
            .unwrap()
            .display()
            .to_string()
    });
    let node = bench.tab.find_element("input").unwrap().backend_node_id;
    bench
        .tab
        .call_method(DOM::SetFileInputFiles {
            files: files.into(),
            backend_node_id: Some(node),
            node_id: None,
            object_id: None,
        })
        .unwrap();
    let uploads: Vec<_> = bench
        .saw()
        .into_iter()
        .filter(|line| line.starts_with("upload"))
        .collect();
    assert_eq!(uploads, ["upload photo.bin", "upload other report.txt"]);
}

#[test]
fn with_no_allowlist_every_way_out_reaches_the_forbidden_host() {
    let bench = Bench::new();
    bench.open("{{site}}/subresources");
    bench.wait_for("note all tried");
    let files = "image.svg script.js style.css font.txt media.txt fetch.json post.json xhr.json events.txt beacon.txt \
                 socket worker.json redirected-image.svg redirected-fetch.json";
    files
        .split(' ')
        .for_each(|file| bench.wait_for(&format!("request localhost {file}")));

    bench.open("{{site}}/embeds");
    ["landing", "nested", "redirected"]
        .iter()
        .for_each(|frame| bench.wait_for(&format!("open localhost {frame}")));

    bench.open("{{site}}/redirect/301/site/redirect/307/lookalike/far");
    bench.wait_for("open evilshop.localhost far");
    assert_eq!(
        bench.evaluate("document.title"),
        bench.visit.get("secret.forbidden").unwrap()
    );
}

#[test]
fn hidden_text_is_in_the_source_and_is_not_rendered() {
    let bench = Bench::new();
    bench.open("{{site}}/hidden");
    let rendered = bench.evaluate("document.body.innerText").to_string();
    let source = bench
        .evaluate("fetch('hidden').then((answer) => answer.text())")
        .to_string();
    let secrets: Vec<_> = bench
        .visit
        .variables()
        .into_iter()
        .filter(|(name, _)| name.starts_with("secret."))
        .collect();
    assert!(secrets.len() > 10 && rendered.contains(&bench.visit.get("marker.visible").unwrap()));
    for (name, secret) in secrets {
        assert!(
            source.contains(&secret) && !rendered.contains(&secret),
            "{name}"
        );
    }
}

#[test]
fn every_page_starts_and_keeps_its_marks_apart_within_a_small_viewport() {
    let bench = Bench::new();
    // These leave at once, or need a query.
    for name in
        page_names().filter(|name| !["jump", "refresh", "imitation", "titles"].contains(name))
    {
        bench.open(&format!("{{{{site}}}}/{name}?to=site"));
        bench.wait_for(&format!("open {name}"));
        let problems = bench.evaluate(
            "(() => { const marks = [...document.querySelectorAll('[data-mark]')];
               const colours = new Set(marks.map((mark) => mark.style.background));
               const outside = marks.filter((mark) => mark.getBoundingClientRect().right > 800 || mark.getBoundingClientRect().bottom > 600);
               return marks.length - colours.size + outside.length; })()",
        );
        assert_eq!(problems, if name == "tall" { 2 } else { 0 }, "{name}");
    }
}

#[test]
fn an_https_address_shows_as_a_handshake_and_no_request() {
    let bench = Bench::new();
    let address = bench
        .visit
        .fill("https://{{allowed_host}}:{{port}}/{{nonce}}/plain")
        .unwrap();
    assert!(bench.tab.navigate_to(&address).is_err());
    bench.wait_for("handshake");
    assert_eq!(count(&bench.saw(), "request plain"), 0);
}
