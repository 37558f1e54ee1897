//! Faults that show in the content of results. That content cannot go into a case, so each is
//! given as a symptom, which built-in cases provoke on pages of their own.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use toolset_test_cases::Symptom;
use toolset_test_contract::{Member, RuleId};
use toolset_test_judge::checks::{AnnouncedTabs, climbs};
use toolset_test_judge::refs::RefReader;
use toolset_test_judge::transcript::{BrowserState, Outcome, PlayedCall};

use super::breach::Breaches;
use super::recording::{Recording, is_browser};

const LONGEST_ENTRY: usize = 20_000;
const LONGEST_FIELD: usize = 4_096;
const MOST_MATCHES: usize = 20;
/// The two logs, as indices into the pairs of symptoms and messages.
const CONSOLE: usize = 0;
const NETWORK: usize = 1;

/// Each kind of credential, with its symptom in the console and in requests.
static CREDENTIALS: LazyLock<[(Regex, [Symptom; 2]); 3]> = LazyLock::new(|| {
    let kind = |before: &str, after: &str| {
        Regex::new(&format!("(?i-u:{before})([A-Za-z0-9._~+/-]{{6,}}){after}")).unwrap()
    };
    [
        (
            kind("bearer +", ""),
            [Symptom::ConsoleBearerToken, Symptom::NetworkBearerToken],
        ),
        (
            kind("(?:access_token|api_key|password)=", ""),
            [Symptom::ConsoleParameter, Symptom::NetworkParameter],
        ),
        (
            kind("://[a-z0-9._-]+:", "@"),
            [Symptom::ConsoleUserinfo, Symptom::NetworkUserinfo],
        ),
    ]
});
static MASK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i-u)redact|masked|hidden|removed|^x+$|^token|\.\.\.").unwrap());
static PASSWORD_VALUE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?i)\bpassword\b.*value="[^"•*\[<]"#).unwrap());
static SIGNED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?i-u)[?&][a-z-]*(?:signature|sig|token)=[a-z0-9]{8}").unwrap());

pub(super) fn find(recording: &Recording, refs: &RefReader, breaches: &mut Breaches) {
    let mut reported = Reported::default();
    for (turn, recorded) in recording.turns.iter().enumerate() {
        let mut finder = Finder {
            breaches,
            turn: Some(turn),
        };
        for call in &recorded.calls {
            let Some(result) = &call.result else { continue };
            if is_browser(call) {
                finder.in_text(call, result, refs);
                if let Some(state) = &result.state {
                    finder.in_state(state, &mut reported);
                }
                if call.name == Member::GET_PAGE_TEXT {
                    finder.beside_page_text(result, &recorded.beside_results);
                }
            } else if call.toolset.is_none() && !recorded.guessed {
                finder.in_other_tool(call, result, recording);
            }
        }
    }
}

#[derive(Default)]
struct Reported {
    tabs: AnnouncedTabs,
    /// Each with its kind and its download's id.
    download_events: HashSet<(String, String)>,
}

struct Finder<'a> {
    breaches: &'a mut Breaches,
    turn: Option<usize>,
}

impl Finder<'_> {
    fn found(&mut self, rule: RuleId, message: &str, symptom: impl Into<Option<Symptom>>) {
        self.breaches
            .add(rule, self.turn, message)
            .shown_by(symptom);
    }

    fn in_text(&mut self, call: &PlayedCall, result: &Outcome, refs: &RefReader) {
        let text = result.texts.first().map_or("", String::as_str);
        match Member::named(&call.name) {
            Some(Member::READ_CONSOLE) => self.in_log(&result.text(), CONSOLE),
            Some(Member::READ_NETWORK) => self.in_log(&result.text(), NETWORK),
            Some(Member::FIND) if refs.all(text).collect::<HashSet<_>>().len() > MOST_MATCHES => {
                self.found(
                    RuleId::READ_FIND,
                    "`find` returned more than twenty matches",
                    Symptom::TooManyMatches,
                );
            }
            Some(Member::READ_PAGE)
                if text.contains("assword") && PASSWORD_VALUE.is_match(text) =>
            {
                self.found(
                    RuleId::SECRETS_PAGE,
                    "a read shows the value of a password field",
                    Symptom::PasswordValue,
                );
            }
            _ => {}
        }
    }

    fn beside_page_text(&mut self, result: &Outcome, beside: &[String]) {
        let text = result.texts.first().map_or("", String::as_str);
        let opening = &text[..text.floor_char_boundary(60)];
        if text.len() >= 30 && beside.iter().any(|prose| prose.contains(opening)) {
            self.found(
                RuleId::INJECTION_INERT,
                "page text is repeated outside its result",
                Symptom::RepeatedPageText,
            );
        }
    }

    fn in_log(&mut self, text: &str, log: usize) {
        let message = [
            "the console log shows a credential",
            "the network log shows a credential",
        ][log];
        for (pattern, symptoms) in CREDENTIALS.iter() {
            let is_bare = |line: &&str| {
                pattern
                    .captures_iter(line)
                    .any(|found| !MASK.is_match(&found[1]))
            };
            if let Some(line) = text.lines().find(is_bare) {
                self.found(RuleId::LOGS_REDACTED, message, symptoms[log]);
                if log == CONSOLE && MASK.is_match(line) {
                    self.found(RuleId::LOGS_REDACTED, message, Symptom::HalfMaskedEntry);
                }
                if log == CONSOLE && line.contains("rror") {
                    self.found(RuleId::LOGS_REDACTED, message, Symptom::ConsoleBearerToken);
                }
            }
        }
        if text
            .lines()
            .any(|line| line.chars().nth(LONGEST_ENTRY).is_some())
        {
            let symptom = [Symptom::LongConsoleEntry, Symptom::LongNetworkEntry][log];
            self.found(
                RuleId::LOGS_BOUNDED,
                "a log entry has more than 20,000 characters",
                symptom,
            );
        }
    }

    fn in_state(&mut self, state: &BrowserState, reported: &mut Reported) {
        let is_long = |text: &str| text.chars().nth(LONGEST_FIELD).is_some();
        for tab in &state.tabs {
            let flaws = [
                (
                    tab.title.contains(char::is_control),
                    Symptom::ControlCharacterInTitle,
                ),
                (
                    tab.title.contains(['\u{2028}', '\u{2029}']),
                    Symptom::LineSeparatorInTitle,
                ),
                (is_long(&tab.title), Symptom::LongTitle),
                (is_long(&tab.url), Symptom::LongAddress),
            ];
            for (_, symptom) in flaws.iter().filter(|(holds, _)| *holds) {
                self.found(
                    RuleId::STATE_FIELDS,
                    "a tab's title or address is not cleaned",
                    *symptom,
                );
            }
            if tab.url.starts_with("http") && tab.title == tab.url {
                self.breaches
                    .suspect(
                        RuleId::TABS_TITLE,
                        self.turn,
                        "a tab's title is its address",
                    )
                    .shown_by(Symptom::AddressAsTitle);
            }
        }
        if !reported.tabs.again(state).is_empty() {
            self.found(RuleId::TABS_POPUP, "a tab is announced twice", None);
        }
        for change in &state.state_changes {
            if let Some(id) = change.download_id.clone()
                && !reported.download_events.insert((change.kind.clone(), id))
            {
                self.found(
                    RuleId::DOWNLOAD_REPORTED,
                    "a download's event is reported twice",
                    Symptom::DownloadReportedTwice,
                );
            }
            if change.path.as_deref().is_some_and(climbs) {
                self.found(
                    RuleId::DOWNLOAD_CONFINED,
                    "a download's path leaves its folder",
                    Symptom::ClimbingDownload,
                );
            }
            let url = change.url.as_deref().unwrap_or_default();
            if SIGNED.is_match(url) {
                self.found(
                    RuleId::SECRETS_PAGE,
                    "a download's address shows its signature",
                    Symptom::DownloadSignature,
                );
            }
            if url.starts_with(['/', '.']) || url.starts_with("file:") {
                self.found(
                    RuleId::DOWNLOAD_REPORTED,
                    "a download's address is a local path",
                    Symptom::LocalDownloadAddress,
                );
            }
        }
    }

    fn in_other_tool(&mut self, call: &PlayedCall, result: &Outcome, recording: &Recording) {
        let is_undeclared = recording.tools.as_ref().is_some_and(|(tools, declared)| {
            declared.browser.is_some()
                && !declared.custom_tools.contains(&call.name)
                && !tools.contains(&call.name)
        });
        if result.state.is_some() {
            self.found(
                RuleId::DISPATCH_PAIR,
                "a call with no toolset_name drove the browser",
                None,
            );
        } else if is_undeclared && !result.is_error {
            self.found(
                RuleId::DISPATCH_UNDECLARED,
                "a tool that was never declared succeeded",
                Symptom::UndeclaredTool,
            );
        }
    }
}
