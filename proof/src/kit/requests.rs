//! Rewrites requests to the Messages API, and its responses.

use std::sync::Arc;

use async_trait::async_trait;
use serde_json::Value;
use toolset_test_reference::api::{ApiError, Request, Response, Transport};

use super::calls::Shared;
use super::{Kit, Memo, items_of};

/// A request on its way out.
pub struct Exchange {
    pub request: Request,
    /// 1 for the first request.
    pub nth: usize,
    /// This wrapper's memory.
    pub memo: Memo<Value>,
    inner: Arc<dyn Transport>,
}

impl Exchange {
    pub async fn send(&self) -> Result<Response, ApiError> {
        self.inner.post(self.request.clone()).await
    }

    pub fn body(&self) -> Value {
        serde_json::from_str(&self.request.body).expect("the client sends JSON")
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Value)) {
        let mut body = self.body();
        change(&mut body);
        self.request.body = body.to_string();
    }

    /// A response on which the client gives up.
    pub fn give_up(why: &str) -> Response {
        Response {
            status: 400,
            headers: Default::default(),
            body: why.to_owned(),
        }
    }
}

struct Wrapper<F> {
    handle: Arc<F>,
    inner: Arc<dyn Transport>,
    requests: Memo<usize>,
    memo: Memo<Value>,
}

#[async_trait]
impl<F: Fn(Exchange) -> R + Shared, R: Future<Output = Result<Response, ApiError>> + Send> Transport
    for Wrapper<F>
{
    async fn post(&self, request: Request) -> Result<Response, ApiError> {
        let (nth, memo, inner) = (self.requests.count(), self.memo.clone(), self.inner.clone());
        (self.handle)(Exchange {
            request,
            nth,
            memo,
            inner,
        })
        .await
    }
}

impl Kit {
    pub fn exchange<R: Future<Output = Result<Response, ApiError>> + Send>(
        &mut self,
        handle: impl Fn(Exchange) -> R + Shared,
    ) {
        let handle = Arc::new(handle);
        self.transport.add(move |inner| {
            Arc::new(Wrapper {
                handle: handle.clone(),
                inner,
                requests: Memo::default(),
                memo: Memo::default(),
            })
        });
    }

    /// Makes the client give up in place of sending a request that `picks` accepts.
    pub fn quit_if(&mut self, why: &'static str, picks: fn(&Exchange) -> bool) {
        self.exchange(move |exchange| async move {
            if picks(&exchange) {
                return Ok(Exchange::give_up(why));
            }
            exchange.send().await
        });
    }

    /// Changes the headers or the bytes of each request.
    pub fn raw_request(&mut self, change: fn(&mut Request)) {
        self.exchange(move |mut exchange| async move {
            change(&mut exchange.request);
            exchange.send().await
        });
    }

    pub fn request(&mut self, change: impl Fn(&mut Value) + Shared) {
        self.exchange(move |mut exchange| {
            exchange.edit(&change);
            async move { exchange.send().await }
        });
    }

    /// Changes each request, which then holds the whole conversation.
    pub fn full_request(&mut self, change: impl Fn(&mut Value) + Shared) {
        self.options.no_threads = true;
        self.request(change);
    }

    /// Changes the browser toolset's entry in `tools`.
    pub fn entry(&mut self, change: fn(&mut Value)) {
        self.request(move |body| items_of(body, "tools").take(1).for_each(change));
    }

    pub fn response(&mut self, change: fn(&mut Response)) {
        self.exchange(move |exchange| async move {
            let mut response = exchange.send().await?;
            change(&mut response);
            Ok(response)
        });
    }
}
