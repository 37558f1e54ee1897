//! The limit in the mock's benchmark: its HTTP server and allocator, with one fixed answer.
//! It throws each body away as it arrives. Run it with `--port N`.

use axum::extract::Request;
use axum::handler::HandlerWithoutStateExt;
use axum::serve::ListenerExt;
use futures_util::StreamExt;
use tokio::net::TcpListener;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ANSWER: &str = r#"{"stop_reason":"end_turn","type":"message_stop"}"#;

async fn answer(request: Request) -> &'static str {
    let mut chunks = request.into_body().into_data_stream();
    while chunks.next().await.is_some() {}
    ANSWER
}

// One thread is the quickest beside a client on two cores.
#[tokio::main(worker_threads = 1)]
async fn main() -> std::io::Result<()> {
    let port = std::env::args().next_back().unwrap_or_default();
    let listener = TcpListener::bind(format!("127.0.0.1:{port}")).await?;
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    axum::serve(listener, answer.into_make_service()).await
}
