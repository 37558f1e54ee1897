//! The log: one line of JSON for each exchange, with no credential in it.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use regex::Regex;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::files::is_stream;
use crate::target::redact;
use crate::text::complain;

/// Any other header is left out, because a gateway may take its credential in one of any name.
const KEPT_HEADERS: [&str; 7] = [
    "anthropic-version",
    "anthropic-beta",
    "content-type",
    "content-length",
    "user-agent",
    "retry-after",
    "request-id",
];
const CREDENTIAL_WORDS: [&str; 6] = ["auth", "key", "token", "secret", "cookie", "password"];
/// Masking a shorter value would mangle ordinary text.
const SHORTEST_CREDENTIAL: usize = 8;
const MASK: &str = "[redacted]";

/// A request carries the tokens of its MCP servers in its body.
static TOKEN_FIELD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"("authorization_token" *: *")(?:[^"\\]|\\.)*"#).unwrap());

pub struct Journal(Mutex<State>);

struct State {
    file: File,
    /// The file may still hold an earlier log.
    replaces: bool,
    exchanges: usize,
    failure: Option<io::Error>,
}

/// An exchange in progress. It is written when dropped, so one that breaks off is logged too.
pub(super) struct Entry {
    journal: Arc<Journal>,
    head: Value,
    request: Bytes,
    credentials: Vec<String>,
    answer: Value,
    pub response: Vec<u8>,
}

impl Journal {
    /// Only the owner can read the log, whatever the mode of a file that it replaces.
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = File::options()
            .append(true)
            .create(true)
            .mode(0o600)
            .open(path)?;
        if file.metadata()?.is_file() {
            file.set_permissions(Permissions::from_mode(0o600))?;
        }
        Ok(Self(Mutex::new(State {
            file,
            replaces: !is_stream(path),
            exchanges: 0,
            failure: None,
        })))
    }

    /// How many exchanges were logged, unless one could not be.
    pub fn outcome(&self) -> io::Result<usize> {
        let mut state = self.state();
        state.failure.take().map_or(Ok(state.exchanges), Err)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn append(&self, line: &str) {
        let mut state = self.state();
        // An earlier log is kept until there is something to put in its place.
        let emptied = match std::mem::take(&mut state.replaces) {
            true => state.file.set_len(0),
            false => Ok(()),
        };
        match emptied.and_then(|()| state.file.write_all(line.as_bytes())) {
            Ok(()) => state.exchanges += 1,
            // The executor's work goes on, whatever becomes of the log.
            Err(cause) if state.failure.is_none() => {
                complain("error", &format!("cannot write the log: {cause}"));
                state.failure = Some(cause);
            }
            Err(_) => {}
        }
    }
}

impl Entry {
    pub fn new(journal: Arc<Journal>, parts: &Parts, request: Bytes) -> Self {
        let query = url::form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
        let mut credentials = credentials_in(&parts.headers);
        credentials.extend(
            query
                .filter(|(name, _)| names_a_credential(name))
                .flat_map(|(_, value)| words_of(&value)),
        );
        let head = json!({ "method": parts.method.as_str(), "path": parts.uri.path(), "headers": kept(&parts.headers) });
        Self {
            journal,
            head,
            request,
            credentials,
            answer: json!({ "status": null }),
            response: Vec::new(),
        }
    }

    pub fn answered(&mut self, status: StatusCode, headers: &HeaderMap) {
        self.credentials.extend(credentials_in(headers));
        self.answer = json!({ "status": status.as_u16(), "headers": kept(headers) });
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        let request = with_body(&self.head, &self.request);
        let response = with_body(&self.answer, &self.response);
        let mut line = format!("{{\"request\":{request},\"response\":{response}}}\n");
        for credential in &self.credentials {
            if line.contains(credential) {
                line = line.replace(credential, MASK);
            }
        }
        self.journal
            .append(&TOKEN_FIELD.replace_all(&redact(&line), format!("${{1}}{MASK}")));
    }
}

/// JSON is kept as it was sent, because parsing it would lose the very faults that it is logged for.
fn with_body(head: &Value, body: &[u8]) -> String {
    let text = String::from_utf8_lossy(body);
    let body = match serde_json::from_str::<&RawValue>(&text) {
        Ok(json) => json.get().replace(['\n', '\r'], " "),
        Err(_) => Value::from(text).to_string(),
    };
    let head = head.to_string();
    format!("{},\"body\":{body}}}", &head[..head.len() - 1])
}

fn kept(headers: &HeaderMap) -> Value {
    let joined = |name: &str| {
        let values: Vec<_> = headers
            .get_all(name)
            .iter()
            .filter_map(|value| value.to_str().ok())
            .collect();
        (!values.is_empty()).then(|| (name.to_owned(), values.join(",")))
    };
    KEPT_HEADERS.into_iter().filter_map(joined).collect()
}

fn names_a_credential(name: &str) -> bool {
    CREDENTIAL_WORDS
        .iter()
        .any(|word| name.to_ascii_lowercase().contains(word))
        && !name.contains("ratelimit")
}

/// They are masked in the bodies too, where an error message or a page may repeat them.
fn credentials_in(headers: &HeaderMap) -> Vec<String> {
    let mut credentials = Vec::new();
    for (name, value) in headers {
        let Ok(value) = value.to_str() else { continue };
        match name.as_str() {
            // Its attributes, such as a domain, are no secret.
            "set-cookie" => credentials.extend(value.split(';').take(1).flat_map(words_of_cookie)),
            "cookie" => credentials.extend(value.split(';').flat_map(words_of_cookie)),
            name if names_a_credential(name) => credentials.extend(words_of(value)),
            _ => {}
        }
    }
    credentials
}

fn words_of_cookie(cookie: &str) -> Vec<String> {
    words_of(cookie.split_once('=').map_or("", |(_, value)| value))
}

fn words_of(value: &str) -> Vec<String> {
    value
        .split([' ', '"', '\\', ','])
        .filter(|word| word.len() >= SHORTEST_CREDENTIAL)
        .map(String::from)
        .collect()
}
