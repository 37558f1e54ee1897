//! Wraps single calls.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use serde_json::{Value, json};
use toolset_test_reference::browser::{Browser, Tab};
use toolset_test_reference::computer::Screen;
use toolset_test_reference::tools::{Approval, Call, Outcome, Tool, ToolError, text};

use super::{
    Kit, Memo, TAB_MEMBERS, among, is_download, is_member, items_of, pattern, said, string, toolset,
};

/// A part that only one of the toolsets has.
#[derive(Clone)]
pub struct Part<T>(Arc<OnceLock<T>>);

impl<T> Deref for Part<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.get().expect("the variant is for the other toolset")
    }
}

/// A call on its way to the standard part.
pub struct Cx {
    pub call: Call,
    /// 1 for the first call that this wrapper sees.
    pub nth: usize,
    pub browser: Part<Browser>,
    pub screen: Part<Arc<dyn Screen>>,
    pub approval: Approval,
    /// This wrapper's memory.
    pub memo: Memo<Value>,
    inner: Arc<dyn Tool>,
}

impl Cx {
    pub async fn run(&self) -> Outcome {
        self.inner.call(&self.call).await
    }

    /// Runs another member in the same tab.
    pub async fn run_as(&self, name: &str, mut input: Value) -> Outcome {
        if let Some(tab_id) = self.call.input.get("tab_id") {
            input["tab_id"] = tab_id.clone();
        }
        self.inner
            .call(&Call {
                name: name.to_owned(),
                input,
                ..self.call.clone()
            })
            .await
    }

    pub fn arg(&self, key: &str) -> &str {
        string(&self.call.input[key])
    }

    pub fn tab(&self) -> Result<Tab, ToolError> {
        self.browser.find_tab(self.call.input["tab_id"].as_str())
    }

    pub fn in_first_tab(&self) -> bool {
        self.tab().ok().map(|tab| tab.id) == self.browser.tabs().first().map(|tab| tab.id.clone())
    }

    /// The value of an expression in the page, or null.
    pub async fn evaluate(&self, expression: &str) -> Value {
        let Ok(tab) = self.tab() else {
            return Value::Null;
        };
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        tab.send("Runtime.evaluate", params)
            .await
            .unwrap_or_default()["result"]["value"]
            .take()
    }

    /// Hands the address to the browser unchecked.
    pub async fn open_unchecked(&self) -> Outcome {
        let tab = self.tab()?;
        tab.act(async {
            tab.send("Page.navigate", json!({"url": self.arg("url")}))
                .await
        })
        .await?;
        Ok(vec![text("Navigated."), self.browser.state_block().await])
    }
}

struct Wrapper<F> {
    applies: Arc<dyn Fn(&Call) -> bool + Send + Sync>,
    handle: Arc<F>,
    inner: Arc<dyn Tool>,
    browser: Part<Browser>,
    screen: Part<Arc<dyn Screen>>,
    approval: Arc<OnceLock<Approval>>,
    calls: Memo<usize>,
    memo: Memo<Value>,
}

#[async_trait]
impl<F: Fn(Cx) -> R + Send + Sync, R: Future<Output = Outcome> + Send> Tool for Wrapper<F> {
    async fn call(&self, call: &Call) -> Outcome {
        let (Some(approval), true) = (self.approval.get(), (self.applies)(call)) else {
            return self.inner.call(call).await;
        };
        let cx = Cx {
            call: call.clone(),
            nth: self.calls.count(),
            browser: self.browser.clone(),
            screen: self.screen.clone(),
            approval: approval.clone(),
            memo: self.memo.clone(),
            inner: self.inner.clone(),
        };
        (self.handle)(cx).await
    }
}

/// What a closure must be for tasks to share it.
pub trait Shared: Send + Sync + 'static {}

impl<T: Send + Sync + 'static> Shared for T {}

impl Kit {
    fn wrapper<
        F: Fn(Cx) -> R + Shared,
        R: Future<Output = Outcome> + Send,
        A: Fn(&Call) -> bool + Shared,
    >(
        &self,
        applies: A,
        handle: F,
    ) -> impl Fn(Arc<dyn Tool>) -> Arc<dyn Tool> + use<F, R, A> {
        let (applies, handle) = (Arc::new(applies), Arc::new(handle));
        let (browser, screen) = (Part(self.browser.clone()), Part(self.display.clone()));
        let approval = self.approval.clone();
        move |inner| {
            Arc::new(Wrapper {
                applies: applies.clone(),
                handle: handle.clone(),
                inner,
                browser: browser.clone(),
                screen: screen.clone(),
                approval: approval.clone(),
                calls: Memo::default(),
                memo: Memo::default(),
            })
        }
    }

    /// Wraps the named members, after routing and approval.
    pub fn member<R: Future<Output = Outcome> + Send + 'static>(
        &mut self,
        names: &'static str,
        handle: impl Fn(Cx) -> R + Shared,
    ) {
        self.members
            .add(self.wrapper(move |call| among(names, &call.name), handle));
    }

    /// Wraps the approval step together with the member behind it.
    pub fn approval_step<R: Future<Output = Outcome> + Send + 'static>(
        &mut self,
        handle: impl Fn(Cx) -> R + Shared,
    ) {
        self.approved.add(self.wrapper(|_| true, handle));
    }

    /// Wraps the calls that `applies` picks, before routing.
    pub fn route<R: Future<Output = Outcome> + Send + 'static>(
        &mut self,
        applies: fn(&Call) -> bool,
        handle: impl Fn(Cx) -> R + Shared,
    ) {
        self.routed.add(self.wrapper(applies, handle));
    }

    /// Changes the input of the named members, before anything else sees it.
    pub fn input(&mut self, names: &'static str, change: impl Fn(&mut Value) + Shared) {
        let applies = move |call: &Call| is_member(call) && among(names, &call.name);
        self.routed.add(self.wrapper(applies, move |mut cx| {
            change(&mut cx.call.input);
            async move { cx.run().await }
        }));
    }

    /// Changes the content blocks of the named members' successes.
    pub fn output(&mut self, names: &'static str, change: impl Fn(&Cx, &mut Vec<Value>) + Shared) {
        let change = Arc::new(change);
        self.member(names, move |cx| {
            let change = change.clone();
            async move {
                let mut blocks = cx.run().await?;
                change(&cx, &mut blocks);
                Ok(blocks)
            }
        });
    }

    /// Changes the main text of the named members' successes.
    pub fn text(&mut self, names: &'static str, change: impl Fn(&str) -> String + Shared) {
        self.output(names, move |_, blocks| {
            if let Some(Value::String(text)) = blocks[0].get_mut("text") {
                *text = change(text);
            }
        });
    }

    /// Removes all that matches a pattern from the main text of the named members' successes.
    pub fn strip(&mut self, names: &'static str, unwanted: &'static str) {
        self.text(names, move |text| {
            pattern(unwanted).replace_all(text, "").into_owned()
        });
    }

    /// Runs `other` in place of the named members, with the same input.
    pub fn mistake(&mut self, names: &'static str, other: &'static str) {
        self.member(names, move |cx| async move {
            cx.run_as(other, cx.call.input.clone()).await
        });
    }

    /// Changes the `text` input of the named members, if it is a string.
    pub fn input_text(&mut self, names: &'static str, change: impl Fn(&str) -> String + Shared) {
        self.input(names, move |input| {
            if let Some(Value::String(text)) = input.get_mut("text") {
                *text = change(text);
            }
        });
    }

    /// Adds the value of an expression in the page to the named members' text.
    pub fn append(&mut self, names: &'static str, expression: &'static str) {
        self.member(names, move |cx| async move {
            let mut blocks = cx.run().await?;
            let extra = cx.evaluate(expression).await;
            blocks[0]["text"] = json!(format!(
                "{}\n{}",
                string(&blocks[0]["text"]),
                string(&extra)
            ));
            Ok(blocks)
        });
    }

    /// Changes the `browser_state` block of the named members' successes.
    pub fn state(&mut self, names: &'static str, change: impl Fn(&Cx, &mut Value) + Shared) {
        self.output(names, move |cx, blocks| {
            let states = blocks
                .iter_mut()
                .filter(|block| block["type"] == "browser_state");
            states.for_each(|state| change(cx, state));
        });
    }

    /// Changes every listed tab.
    pub fn tabs(&mut self, change: impl Fn(&mut Value) + Shared) {
        self.state("*", move |_, state| {
            items_of(state, "tabs").for_each(&change)
        });
    }

    /// Changes every download report.
    pub fn downloads(&mut self, change: impl Fn(&mut Value) + Shared) {
        self.state("*", move |_, state| {
            items_of(state, "state_changes")
                .filter(|each| is_download(each))
                .for_each(&change);
        });
    }

    /// Fails the named members with `words` while an expression is true in the page.
    pub fn fail_if(&mut self, names: &'static str, expression: &'static str, words: &'static str) {
        self.member(names, move |cx| async move {
            if cx.evaluate(expression).await == true {
                return Err(ToolError::new(words));
            }
            cx.run().await
        });
    }

    /// Turns the named members' errors that contain `words` into successes.
    pub fn swallow(&mut self, names: &'static str, words: &'static str) {
        self.member(names, move |cx| async move {
            match cx.run().await {
                Err(error) if error.0.contains(words) && toolset() == "computer" => said("Done."),
                Err(error) if error.0.contains(words) => {
                    let state = cx.browser.state_block().await;
                    let is_tab_member = among(TAB_MEMBERS, &cx.call.name);
                    Ok(if is_tab_member {
                        vec![state]
                    } else {
                        vec![text("Done."), state]
                    })
                }
                outcome => outcome,
            }
        });
    }
}
