//! HTTP, by axum: reads a request, and delivers a reply whole, slowly or cut short.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use axum::body::Body;
use axum::handler::HandlerWithoutStateExt;
use axum::response::Response;
use axum::serve::ListenerExt;
use bytes::Bytes;
use futures_util::{FutureExt, StreamExt, stream};
use http::{StatusCode, header};
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use crate::api::Request;
use crate::bedrock;
use crate::buffers::{Buffers, Unread};
use crate::check::MOST_BYTES;
use crate::message::ending_of_stream;
use crate::reply::{Delivery, Reply};

/// Time for what was written to leave, before a scripted drop closes the connection.
const FLUSH: Duration = Duration::from_millis(50);
/// How long the rest of an oversized body is read and thrown away.
const LONGEST_DRAIN: Duration = Duration::from_secs(30);

/// A running server. It stops when this is dropped.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    _stop: oneshot::Sender<()>,
}

impl Server {
    pub(crate) fn start<F>(
        listener: TcpListener,
        respond: impl Fn(Request) -> F + Clone + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Reply> + Send,
    {
        let address = listener
            .local_addr()
            .expect("a bound listener has an address");
        let buffers = Buffers::default();
        let handler = move |request: axum::extract::Request| async move {
            let uri = request.uri().clone();
            let mut reply = match read(request, &buffers).await {
                Ok(request) => respond(request).await,
                Err(reply) => *reply,
            };
            bedrock::adapt(uri.path(), &mut reply);
            deliver(reply).await
        };
        // Without this, the events of a stream wait for one another.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        let (stop, stopped) = oneshot::channel::<()>();
        let server = axum::serve(listener, handler.into_make_service());
        tokio::spawn(
            server
                .with_graceful_shutdown(async { drop(stopped.await) })
                .into_future(),
        );
        Self {
            address,
            _stop: stop,
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What to give a client as its base URL.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }
}

/// The request, or the reply to one that could not be read.
async fn read(request: axum::extract::Request, buffers: &Buffers) -> Result<Request, Box<Reply>> {
    let (mut head, body) = request.into_parts();
    // HTTP/2 has the host in the address.
    if let Some(Ok(host)) = head.uri.authority().map(|host| host.as_str().parse()) {
        head.headers.insert(header::HOST, host);
    }
    let announced = head
        .headers
        .get(header::CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse().ok());
    let mut chunks = body.into_data_stream();
    let body = buffers
        .read(&mut chunks, announced.unwrap_or(0), MOST_BYTES)
        .await;
    if body.is_err() {
        // Most clients read a refusal only once they have sent everything.
        tokio::spawn(timeout(LONGEST_DRAIN, async move {
            while let Some(Ok(_)) = chunks.next().await {}
        }));
    }
    let body = match body {
        Ok(body) => Some(body),
        Err(Unread::TooLong) => None,
        Err(Unread::NoRoom) => return Err(Reply::trouble(529, Some(1.0)).into()),
        Err(Unread::Broken) => {
            let message = "The request body could not be read";
            return Err(Reply::error(StatusCode::BAD_REQUEST, message).into());
        }
    };
    Ok(Request {
        method: head.method,
        path: head.uri.path().to_owned(),
        headers: head.headers,
        body,
    })
}

async fn deliver(reply: Reply) -> Response {
    let Reply {
        status,
        headers,
        mut body,
        is_stream,
        encode,
        delivery,
        mut commit,
        hold,
    } = reply;
    let held = hold.filter(|_| is_stream).map(|release| {
        let opening = body.drain(..ending_of_stream(&body));
        (encode(opening.collect()), release)
    });
    let mut finish = move || commit.take().map(|commit| commit());
    let body = match delivery {
        Delivery::Slow(pause) if is_stream => {
            let events = body.split_inclusive("\n\n");
            let pieces: Vec<_> = events.flat_map(|it| in_two(encode(it.into()))).collect();
            let last = pieces.len() - 1;
            let paced = stream::iter(pieces).then(move |piece| async move {
                sleep(pause / 2).await;
                piece
            });
            Body::from_stream(paced.enumerate().map(move |(index, piece)| {
                if index == last {
                    finish();
                }
                io::Result::Ok(piece)
            }))
        }
        Delivery::Cut => {
            Body::from_stream(stream::iter([Ok(encode(body))]).chain(stream::once(async {
                sleep(FLUSH).await;
                Err(io::Error::other("dropped, as scripted"))
            })))
        }
        Delivery::Slow(_) | Delivery::Whole => {
            if let Delivery::Slow(pause) = delivery {
                sleep(pause).await;
            }
            finish();
            Body::from(encode(body))
        }
    };
    let body = match held {
        Some((opening, release)) => {
            let ending = release.map(|_| body.into_data_stream()).flatten_stream();
            Body::from_stream(stream::iter([Ok(opening)]).chain(ending))
        }
        None => body,
    };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    *response.headers_mut() = headers;
    response
}

/// A network cuts a stream anywhere. The hardest place for a client is inside a character.
fn in_two(mut event: Bytes) -> [Bytes; 2] {
    let inside_a_character = event.iter().position(|byte| !byte.is_ascii());
    let cut = inside_a_character.map_or(event.len() / 2, |first| first + 1);
    [event.split_to(cut), event]
}
