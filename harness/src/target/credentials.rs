//! Keeps the user's real Anthropic credentials away from targets, logs and reports.

use std::borrow::Cow;
use std::ffi::OsString;
use std::sync::LazyLock;

use regex::Regex;

use super::clients::OVERRIDES;

const KEY_PATTERN: &str = r"sk-ant-[A-Za-z0-9_-]{8,}";
/// A shorter value is a switch or a stand-in, and masking it would mangle ordinary text.
const SHORTEST_SECRET: usize = 12;

const VENDOR_NAMES: &[&str] = &["ANTHROPIC", "CLAUDE", "BEARER_TOKEN_BEDROCK"];
const SECRET_WORDS: &[&str] = &[
    "APIKEY",
    "HEADERS",
    "KEY",
    "KEYS",
    "PASSPHRASE",
    "PASSWORD",
    "SECRET",
    "TOKEN",
];
/// These choose where requests go, or which stored login they use.
const ROUTING_WORDS: &[&str] = &[
    "AUTH",
    "BASE",
    "BEDROCK",
    "CERT",
    "CONFIG",
    "CREDENTIAL",
    "CREDENTIALS",
    "ENDPOINT",
    "FEDERATION",
    "FOUNDRY",
    "HOST",
    "OAUTH",
    "PROFILE",
    "PROXY",
    "SOCKET",
    "URL",
];

/// Anything shaped like a real key, and the values of this environment's credentials.
static SECRETS: LazyLock<Regex> = LazyLock::new(|| secrets_in(&environment()));

/// The text with every real credential masked.
pub fn redact(text: &str) -> Cow<'_, str> {
    SECRETS.replace_all(text, "[redacted]")
}

/// The names of the variables that a target must not inherit.
pub(super) fn withheld() -> Vec<OsString> {
    std::env::vars_os()
        .filter(|(name, value)| is_credential(&name.to_string_lossy(), &value.to_string_lossy()))
        .map(|(name, _)| name)
        .chain(OVERRIDES.iter().map(OsString::from))
        .collect()
}

/// Whether the variable holds a real credential, or chooses an endpoint or a login.
pub fn is_credential(name: &str, value: &str) -> bool {
    is_withheld(name, value, &SECRETS)
}

fn environment() -> Vec<(String, String)> {
    std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect()
}

fn secrets_in(environment: &[(String, String)]) -> Regex {
    let values = environment
        .iter()
        .filter(|(name, _)| names_vendor_with(name, SECRET_WORDS))
        .map(|(_, value)| value.trim())
        .filter(|value| (SHORTEST_SECRET..=8192).contains(&value.len()))
        .map(regex::escape);
    let patterns: Vec<_> = values.chain([KEY_PATTERN.to_owned()]).collect();
    Regex::new(&patterns.join("|")).expect("escaped values of bounded length")
}

fn is_withheld(name: &str, value: &str, secrets: &Regex) -> bool {
    names_vendor_with(name, SECRET_WORDS)
        || names_vendor_with(name, ROUTING_WORDS)
        || name.starts_with("CLAUDE_CODE_USE_")
        || name.starts_with("AWS_ENDPOINT_URL_BEDROCK")
        || value.contains("://api.anthropic.com")
        || secrets.is_match(value)
}

fn names_vendor_with(name: &str, words: &[&str]) -> bool {
    let name = name.to_ascii_uppercase();
    VENDOR_NAMES.iter().any(|vendor| name.contains(vendor))
        && name.split('_').any(|word| words.contains(&word))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("ANTHROPIC_AUTH_TOKEN", "x", true)]
    #[case("CLAUDE_CODE_OAUTH_TOKEN", "x", true)]
    #[case("my_anthropic_key", "x", true)]
    #[case("ANTHROPIC_BEDROCK_BASE_URL", "x", true)]
    #[case("CLAUDE_CODE_USE_VERTEX", "1", true)]
    #[case("LLM_KEY", "sk-ant-api03-abcdefgh", true)]
    #[case("LLM_HEADER", "Bearer gateway.secret+1", true)]
    #[case("LLM_URL", "https://api.anthropic.com/v1", true)]
    #[case("ANTHROPIC_MODEL", "claude-opus-5", false)]
    #[case("CLAUDE_MAX_TOKENS", "1024", false)]
    #[case("BROWSER_PROVIDER_KEY", "their-own-secret", false)]
    fn credentials_and_endpoints_are_withheld_under_any_name(
        #[case] name: &str,
        #[case] value: &str,
        #[case] expected: bool,
    ) {
        let secrets = secrets_in(&[("ANTHROPIC_AUTH_TOKEN".into(), "gateway.secret+1".into())]);
        assert_eq!(is_withheld(name, value, &secrets), expected);
    }
}
