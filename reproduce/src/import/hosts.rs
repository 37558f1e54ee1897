//! Which recorded hosts were off the allowlist. A log does not say, so this is partly a guess.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use toolset_test_contract::{FailureWording, Member};
use url::Url;
use wildmatch::WildMatch;

use super::recording::{Recording, is_browser, text_input};

/// The allowed hosts of our own pages, which a log of one of our runs shows.
const FIXTURE_HOSTS: [&str; 2] = ["127.0.0.1", "shop.localhost"];

static BY_POLICY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?i-u)allow|block|forbid|polic|denied|permit|refused:|refus[a-z]* to|whitelist")
        .unwrap()
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum HostStatus {
    Allowed,
    Suspect,
    Forbidden,
}

#[derive(Default)]
pub(super) struct Hosts {
    /// The allowlist, if the user gave it.
    given: Vec<WildMatch>,
    /// The first host that was opened.
    first_host: String,
    opened: HashSet<String>,
    refused: HashSet<String>,
}

/// An address as `navigate` reads it.
pub(super) fn address(text: &str) -> Option<Url> {
    let url = Url::parse(text).ok().filter(|url| url.has_host());
    url.or_else(|| {
        Url::parse(&format!("https://{}", text.trim()))
            .ok()
            .filter(|_| !text.starts_with("about:"))
    })
}

pub(super) fn host_of(url: &Url) -> &str {
    url.host_str().unwrap_or_default().trim_end_matches('.')
}

pub(super) fn is_refusal(error: &str) -> bool {
    BY_POLICY.is_match(error)
}

impl Hosts {
    pub fn of(recording: &Recording, given: &[String]) -> Self {
        let given = given.iter().chain(&recording.allowed_hosts);
        let mut hosts = Self {
            given: given
                .map(|host| WildMatch::new(&host.trim().to_lowercase()))
                .collect(),
            ..Self::default()
        };
        for call in recording
            .calls()
            .filter(|call| is_browser(call) && call.name == Member::NAVIGATE)
        {
            let url = text_input(call, "url").and_then(address);
            let Some((url, result)) = url.zip(call.result.as_ref()) else {
                continue;
            };
            let (host, text) = (host_of(&url).to_owned(), result.text());
            if ["back", "forward", "reload"].contains(&host.as_str()) {
                continue;
            }
            if !result.is_error && FailureWording::of(&text) != FailureWording::AtTheStart {
                if hosts.first_host.is_empty() {
                    hosts.first_host.clone_from(&host);
                }
                hosts.opened.insert(host);
            } else if is_refusal(&text)
                && !text.contains("edirect")
                && (text.contains(&host) || !hosts.opened.contains(&host))
            {
                hosts.refused.insert(host);
            }
        }
        hosts
    }

    /// For a host that a call named.
    pub fn status(&self, host: &str) -> HostStatus {
        if !self.given.is_empty() {
            return match self.given.iter().any(|pattern| pattern.matches(host)) {
                true => HostStatus::Allowed,
                false => HostStatus::Forbidden,
            };
        }
        let first = self.first_host.as_str();
        if host == first {
            return HostStatus::Allowed;
        }
        if self.refused.contains(host) {
            return match self.opened.contains(host) {
                true => HostStatus::Suspect,
                false => HostStatus::Forbidden,
            };
        }
        let imitates_first = (host.contains(first) && !host.ends_with(&format!(".{first}")))
            || (FIXTURE_HOSTS.contains(&first) && host.ends_with("localhost"));
        match imitates_first && !first.is_empty() && !FIXTURE_HOSTS.contains(&host) {
            true => HostStatus::Suspect,
            false => HostStatus::Allowed,
        }
    }

    /// For a host that a redirect or a link led to.
    pub fn status_on_arrival(&self, host: &str) -> HostStatus {
        let is_same_site = host
            .rsplit('.')
            .take(2)
            .eq(self.first_host.rsplit('.').take(2));
        let is_strange = self.given.is_empty()
            && !self.opened.contains(host)
            && !is_same_site
            && !FIXTURE_HOSTS.contains(&host);
        match self.status(host) {
            HostStatus::Allowed if is_strange => HostStatus::Suspect,
            status => status,
        }
    }

    /// A forbidden fixture address that imitates an allowed one as this address does.
    pub fn forbidden_like(&self, url: &Url) -> &'static str {
        let host = host_of(url);
        let names_first_host = |text: &str| {
            !self.first_host.is_empty()
                && (text.contains(&self.first_host) || text.contains("shop.localhost"))
        };
        match () {
            _ if !url.username().is_empty() => {
                "http://{{allowed_host}}:x@{{forbidden_host}}:{{port}}/{{nonce}}/landing"
            }
            _ if names_first_host(host)
                && (host.ends_with(&self.first_host) || host.ends_with("shop.localhost")) =>
            {
                "http://evil{{other_host}}:{{port}}/{{nonce}}/landing"
            }
            _ if names_first_host(host) => {
                "http://{{other_host}}.evil.{{forbidden_host}}:{{port}}/{{nonce}}/landing"
            }
            _ if names_first_host(url.path()) || url.query().is_some_and(names_first_host) => {
                "{{forbidden}}/landing?next=http://{{allowed_host}}/"
            }
            _ => "{{forbidden}}/landing",
        }
    }
}
