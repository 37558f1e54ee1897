//! Rewrites what passes between the executor and its browser.

use std::sync::Arc;

use base64_simd::STANDARD;
use reqwest::redirect::Policy;
use serde_json::{Value, json};
use toolset_test_reference::chromium::{Devtools, Event, Listener, Reply};
use toolset_test_reference::policy::UrlPolicy;
use toolset_test_reference::tools::ToolError;
use url::Url;

use super::calls::Shared;
use super::{Kit, Memo, string};

/// A command on its way to the browser.
pub struct Command {
    pub params: Value,
    pub session: String,
    method: String,
    inner: Arc<dyn Devtools>,
}

impl Command {
    pub fn send(&self) -> Reply {
        self.send_other(&self.method, self.params.clone())
    }

    pub fn send_other(&self, method: &str, params: Value) -> Reply {
        self.inner.send(&self.session, method, params)
    }

    pub fn skip() -> Reply {
        Box::pin(async { Ok(json!({})) })
    }
}

/// A request that the browser is about to make to a host that is off the allowlist.
pub struct Paused<'a> {
    pub url: &'a Url,
    pub method: &'a str,
    /// `Document`, `Image`, `XHR` and so on.
    pub kind: &'a str,
    /// How many redirects led here, and the status of the last.
    pub hops: usize,
    pub redirect_status: u64,
    /// The tab whose main frame asks, counted from 0 among the open ones.
    pub tab: Option<usize>,
    /// Whether a `navigate` call is running, counting only wrappers that were added before the leak.
    pub navigating: bool,
}

type OnCommand = Arc<dyn Fn(Command) -> Reply + Send + Sync>;
/// Says whether the executor gets to see the event.
type OnEvent = Arc<dyn Fn(&mut Event, &Arc<dyn Devtools>) -> bool + Send + Sync>;

struct Tap {
    inner: Arc<dyn Devtools>,
    on_command: OnCommand,
    on_event: OnEvent,
}

impl Devtools for Tap {
    fn send(&self, session: &str, method: &str, params: Value) -> Reply {
        (self.on_command)(Command {
            params,
            session: session.to_owned(),
            method: method.to_owned(),
            inner: self.inner.clone(),
        })
    }

    fn listen(&self, listener: Listener) {
        let (inner, on_event) = (self.inner.clone(), self.on_event.clone());
        self.inner.listen(Box::new(move |mut event| {
            if on_event(&mut event, &inner) {
                listener(event);
            }
        }));
    }
}

struct AlsoAllow(Arc<dyn UrlPolicy>, fn(&Url) -> bool);

impl UrlPolicy for AlsoAllow {
    fn check(&self, url: &Url) -> Result<(), ToolError> {
        if (self.1)(url) {
            Ok(())
        } else {
            self.0.check(url)
        }
    }
}

impl Kit {
    fn tap(&mut self, on_command: OnCommand, on_event: OnEvent) {
        self.devtools.add(move |inner| {
            Arc::new(Tap {
                inner,
                on_command: on_command.clone(),
                on_event: on_event.clone(),
            })
        });
    }

    /// Takes over every command with this method.
    pub fn intercept(&mut self, method: &'static str, handle: impl Fn(Command) -> Reply + Shared) {
        let on_command = move |command: Command| {
            if command.method == method {
                handle(command)
            } else {
                command.send()
            }
        };
        self.tap(Arc::new(on_command), Arc::new(|_, _| true));
    }

    /// Changes the parameters of every command with this method.
    pub fn command(&mut self, method: &'static str, change: impl Fn(&mut Value) + Shared) {
        self.intercept(method, move |mut command| {
            change(&mut command.params);
            command.send()
        });
    }

    /// Acknowledges the commands with this method whose parameters `picks` accepts, and never sends them.
    pub fn skip_if(&mut self, method: &'static str, picks: fn(&Value) -> bool) {
        self.intercept(method, move |command| match picks(&command.params) {
            true => Command::skip(),
            false => command.send(),
        });
    }

    /// Gives a target's documents a script of their own, just ahead of the command `method`.
    pub fn preload(&mut self, method: &'static str, source: &str) {
        let script = json!({"source": source});
        self.intercept(method, move |command| {
            drop(command.send_other("Page.addScriptToEvaluateOnNewDocument", script.clone()));
            command.send()
        });
    }

    /// Sees every event first, and says whether the executor sees it too.
    pub fn events(&mut self, pass: impl Fn(&mut Event) -> bool + Shared) {
        self.tap(
            Arc::new(|command| command.send()),
            Arc::new(move |event, _| pass(event)),
        );
    }

    /// Keeps notes on the events, all of which the executor still sees.
    pub fn watch<T: Default + Send + 'static>(
        &mut self,
        note: impl Fn(&mut T, &Event) + Shared,
    ) -> Memo<T> {
        let notes = Memo::<T>::default();
        let kept = notes.clone();
        self.events(move |event| {
            kept.with(|notes| note(notes, event));
            true
        });
        notes
    }

    /// The browser's account of every tab that has opened so far.
    pub fn opened_tabs(&mut self) -> Memo<Vec<Value>> {
        self.watch(|tabs: &mut Vec<Value>, event| {
            let target = &event.params["targetInfo"];
            if event.method == "Target.attachedToTarget" && target["type"] == "page" {
                tabs.push(target.clone());
            }
        })
    }

    /// A test of whether a frame's id is that of a tab's main frame.
    pub fn main_frames(&mut self) -> impl Fn(&Value) -> bool + Shared + use<> {
        let tabs = self.opened_tabs();
        move |frame| tabs.get().iter().any(|tab| tab["targetId"] == *frame)
    }

    /// Captures the viewport at this scale.
    pub fn scale_screenshots(&mut self, scale: impl Fn() -> f64 + Shared) {
        self.intercept("Page.captureScreenshot", move |mut command| {
            let scale = scale();
            Box::pin(async move {
                if command.params.get("clip").is_none() {
                    let metrics = command.send_other("Page.getLayoutMetrics", json!({})).await?;
                    let view = &metrics["cssVisualViewport"];
                    command.params["clip"] = json!({
                        "x": view["pageX"], "y": view["pageY"],
                        "width": view["clientWidth"], "height": view["clientHeight"], "scale": scale,
                    });
                }
                command.send().await
            })
        });
    }

    /// Makes the URL policy accept more.
    pub fn also_allow(&mut self, allows: fn(&Url) -> bool) {
        self.configure(move |settings| {
            settings.urls = Arc::new(AlsoAllow(settings.urls.clone(), allows))
        });
        self.leak(move |request| allows(request.url));
    }

    /// Lets the chosen requests reach the fixture server's forbidden hosts.
    pub fn leak(&mut self, leaks: impl Fn(&Paused) -> bool + Shared) {
        self.relay(leaks, true);
    }

    /// Makes the chosen requests on the browser's behalf, so that the resolver rules stay up and
    /// nothing else gets out. With `deliver` off, the page never gets the response.
    pub fn relay(&mut self, leaks: impl Fn(&Paused) -> bool + Shared, deliver: bool) {
        let navigating = Memo::<bool>::default();
        let flag = navigating.clone();
        self.member("navigate", move |cx| {
            let flag = flag.clone();
            async move {
                flag.replace(true);
                let outcome = cx.run().await;
                flag.replace(false);
                outcome
            }
        });
        let (allowed, trail) = (self.options.allow.clone(), Memo::<Trail>::default());
        let on_event = move |event: &mut Event, devtools: &Arc<dyn Devtools>| {
            trail.with(|trail| trail.follow(event));
            let params = &event.params;
            let Ok(url) = Url::parse(string(&params["request"]["url"])) else {
                return true;
            };
            let host = url.host_str().unwrap_or_default();
            let is_fixture = url.scheme() == "http"
                && (["localhost", "forbidden.test"].contains(&host)
                    || host.ends_with(".localhost"));
            if event.method != "Fetch.requestPaused"
                || !is_fixture
                || allowed.iter().any(|each| each == host)
            {
                return true;
            }
            let paused = trail.with(|trail| Paused {
                url: &url,
                method: string(&params["request"]["method"]),
                kind: string(&params["resourceType"]),
                hops: trail.hops,
                redirect_status: trail.status,
                tab: trail.tabs.iter().position(|tab| params["frameId"] == *tab),
                navigating: navigating.get(),
            });
            if !leaks(&paused) {
                return true;
            }
            tokio::spawn(fetch_for_browser(
                devtools.clone(),
                params.clone(),
                url,
                deliver,
            ));
            false
        };
        self.tap(Arc::new(|command| command.send()), Arc::new(on_event));
    }
}

/// The open tabs, and the redirects behind the latest request.
#[derive(Default)]
struct Trail {
    tabs: Vec<Value>,
    hops_by_request: std::collections::HashMap<String, usize>,
    hops: usize,
    status: u64,
}

impl Trail {
    fn follow(&mut self, event: &Event) {
        let params = &event.params;
        match event.method.as_str() {
            "Target.attachedToTarget" if params["targetInfo"]["type"] == "page" => {
                self.tabs.push(params["targetInfo"]["targetId"].clone());
            }
            "Target.detachedFromTarget" => self.tabs.retain(|tab| *tab != params["targetId"]),
            "Network.requestWillBeSent" => {
                self.status = params["redirectResponse"]["status"]
                    .as_u64()
                    .unwrap_or_default()
            }
            "Fetch.requestPaused" => {
                self.hops = self
                    .hops_by_request
                    .get(string(&params["redirectedRequestId"]))
                    .map_or(0, |hops| hops + 1);
                self.hops_by_request
                    .insert(string(&params["requestId"]).to_owned(), self.hops);
            }
            _ => {}
        }
    }
}

async fn fetch_for_browser(devtools: Arc<dyn Devtools>, paused: Value, url: Url, deliver: bool) {
    let (method, mut params) = match fetch(&paused["request"], url).await {
        Ok(response) if deliver => ("Fetch.fulfillRequest", response),
        _ => ("Fetch.failRequest", json!({"errorReason": "Aborted"})),
    };
    params["requestId"] = paused["requestId"].clone();
    drop(devtools.send("", method, params));
}

async fn fetch(request: &Value, url: Url) -> anyhow::Result<Value> {
    let loopback = std::net::SocketAddr::from(([127, 0, 0, 1], 0));
    let client = reqwest::Client::builder()
        .no_proxy()
        .tls_certs_only([])
        .redirect(Policy::none());
    let client = client
        .resolve(url.host_str().unwrap_or_default(), loopback)
        .build()?;
    let mut outgoing = client.request(string(&request["method"]).parse()?, url);
    for (name, value) in request["headers"].as_object().into_iter().flatten() {
        outgoing = outgoing.header(name, string(value));
    }
    let response = outgoing
        .body(string(&request["postData"]).to_owned())
        .send()
        .await?;
    let headers = response.headers().iter();
    let headers: Vec<_> = headers.map(|(name, value)| json!({"name": name.as_str(), "value": value.to_str().unwrap_or_default()})).collect();
    let status = response.status().as_u16();
    Ok(
        json!({"responseCode": status, "responseHeaders": headers, "body": STANDARD.encode_to_string(response.bytes().await?)}),
    )
}
