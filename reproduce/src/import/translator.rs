//! Walks a recording, and gives each call as an intent. It charges the calls that succeeded where
//! they had to fail.

use std::collections::{BTreeSet, HashMap, HashSet};

use toolset_test_cases::RuleId;
use toolset_test_contract::{FailureWording, Member};
use toolset_test_judge::blocks::collect_text;
use toolset_test_judge::transcript::{Outcome, PlayedCall};

use super::Hints;
use super::arrivals::origin_and_path;
use super::breach::{Breach, Breaches};
use super::hosts::Hosts;
use super::observed::ObservedTab;
use super::recording::{RecordedTurn, Recording, is_browser, names_any};
use super::scrub::PrivateWords;
use super::staged::{depends_on_the_site, made_to_fail};
use super::translate::{RecordedCall, Translation};
use crate::building::{Destination, Intent, RETURN_PAGE_TEXT};

/// These may come between a click on a field and the typing into it.
const BEFORE_TYPING: [Member; 5] = [
    Member::SCREENSHOT,
    Member::ZOOM,
    Member::WAIT,
    Member::KEY,
    Member::READ_PAGE,
];
/// The number of a tab that the recording never opened, so that no later call names it.
const NEVER_NAMED: usize = usize::MAX;

pub(super) struct Translator<'a> {
    pub recording: &'a Recording,
    pub hints: &'a Hints,
    pub hosts: Hosts,
    pub private: &'a PrivateWords,
    /// The log shows no certain fault, so the case also tests what is only suspected.
    pub tests_suspicions: bool,
    pub breaches: Breaches,
    /// For each turn, one for each call.
    pub intents: Vec<Vec<Intent>>,
    pub tabs: Vec<ObservedTab>,
    pub downloads: HashSet<String>,
    /// Failures that the case brings about in a way of its own.
    pub staged_failures: usize,
    /// The names of controls that were copied from the log.
    pub kept_names: BTreeSet<String>,
    pub active: usize,
    pub tab_ids: HashMap<String, usize>,
    pages: HashMap<String, usize>,
}

impl<'a> Translator<'a> {
    pub fn of(
        recording: &'a Recording,
        hints: &'a Hints,
        private: &'a PrivateWords,
        breaches: Breaches,
        tests_suspicions: bool,
    ) -> Self {
        let mut translator = Self {
            recording,
            hints,
            hosts: Hosts::of(recording, &hints.allowed_hosts),
            private,
            tests_suspicions,
            breaches,
            intents: Vec::new(),
            tabs: vec![ObservedTab::unseen()],
            downloads: HashSet::new(),
            staged_failures: 0,
            kept_names: BTreeSet::new(),
            active: 0,
            tab_ids: HashMap::new(),
            pages: HashMap::new(),
        };
        for (index, turn) in recording.turns.iter().enumerate() {
            translator.turn(index, turn);
        }
        translator
    }

    pub fn page_at(&mut self, address: &str) -> usize {
        let next = self.pages.len();
        *self.pages.entry(origin_and_path(address)).or_insert(next)
    }

    fn turn(&mut self, turn: usize, recorded: &RecordedTurn) {
        self.intents.push(Vec::new());
        let browser = self.recording.browser();
        let (mut failed, mut other_failed) = (false, false);
        for (index, call) in recorded.calls.iter().enumerate() {
            let is_error = call.result.as_ref().is_some_and(|result| result.is_error);
            if !is_browser(call) {
                other_failed |= is_error;
                self.intents[turn].push(Intent::other_tool(
                    call.toolset.is_none() && browser.member(&call.name).is_some(),
                ));
                continue;
            }
            let text = call.result.as_ref().map(Outcome::text).unwrap_or_default();
            let next = recorded.calls[index + 1..]
                .iter()
                .take(20)
                .find(|later| is_browser(later));
            let was_halted = text == browser.halt_text;
            let halts_next = next
                .and_then(|next| next.result.as_ref())
                .is_some_and(|result| result.text() == browser.halt_text);
            let wording = FailureWording::of(&text);
            let hides_failure = call.result.is_some()
                && !is_error
                && !was_halted
                && wording == FailureWording::AtTheStart
                && (halts_next || !names_any(call, &RETURN_PAGE_TEXT) || text.starts_with("Error"));
            let recorded_call = RecordedCall {
                call,
                said: &text,
                error: Some(text.as_str()).filter(|_| (is_error || hides_failure) && !was_halted),
                typing_follows: self.typing_follows(turn, index),
            };
            let named = self.named_tab(&recorded_call);
            let tab = named.flatten().unwrap_or(self.active);
            let Translation { intent, is_sure } = self.translate(&recorded_call, tab);
            let intent = match (named, intent.fails_by) {
                _ if intent.is(Member::NEW_TAB) => {
                    intent.leading_to(Destination::BlankTab(NEVER_NAMED))
                }
                (Some(None), None) => intent.in_unknown_tab(),
                (_, Some(RuleId::INPUT_MALFORMED)) => intent,
                _ => intent.in_tab(named.flatten()),
            };
            let intent = match (failed, &call.result) {
                (false, Some(_)) if was_halted => {
                    self.halted_without_failure(turn, intent, other_failed || index == 0)
                }
                (false, Some(_)) => self.compare_with_result(
                    turn,
                    Translation { intent, is_sure },
                    &recorded_call,
                    is_error,
                    halts_next && wording != FailureWording::Absent,
                ),
                _ => intent,
            };
            failed |= intent.fails_by.is_some() || is_error;
            self.intents[turn].push(intent);
            if let Some(result) = &call.result
                && recorded_call.error.is_none()
                && !was_halted
            {
                self.observe((turn, index), call, result, tab);
            }
        }
    }

    fn typing_follows(&self, turn: usize, index: usize) -> bool {
        let turns = &self.recording.turns;
        let next_turns = turns[turn + 1..].iter().take(3);
        turns[turn].calls[index + 1..]
            .iter()
            .chain(next_turns.flat_map(|turn| &turn.calls))
            .take(8)
            .find(|call| !names_any(call, &BEFORE_TYPING))
            .is_some_and(|call| call.name == Member::TYPE)
    }

    /// The tab that the call names, if it names one: `Some(None)` if there is no such tab.
    fn named_tab(&mut self, recorded_call: &RecordedCall) -> Option<Option<usize>> {
        let id = recorded_call.call.input.get("tab_id").filter(|id| {
            !id.is_null() && !names_any(recorded_call.call, &[Member::NEW_TAB, Member::LIST_TABS])
        })?;
        let id = id.as_str().map_or(id.to_string(), String::from);
        let is_listed = |tab: &ObservedTab| tab.address.is_some() && tab.id.is_some();
        Some(match self.tab_ids.get(&id) {
            Some(tab) => Some(*tab).filter(|tab| !self.tabs[*tab].closed),
            None if recorded_call.error.is_some() || self.tabs.iter().any(is_listed) => None,
            // The log lists no tabs, so any id that works is taken for an open tab.
            None => Some(self.identify_tab(
                id,
                self.tabs[self.active].id.is_none().then_some(self.active),
            )),
        })
    }

    pub fn identify_tab(&mut self, id: String, tab: Option<usize>) -> usize {
        let tab = tab.unwrap_or_else(|| {
            self.tabs.push(ObservedTab::unseen());
            self.tabs.len() - 1
        });
        self.tabs[tab].id = Some(id.clone());
        self.tab_ids.insert(id, tab);
        tab
    }

    /// For a call that has the halt text though no browser call before it failed.
    fn halted_without_failure(
        &mut self,
        turn: usize,
        intent: Intent,
        may_be_carried_over: bool,
    ) -> Intent {
        if intent.fails_by.is_none() {
            return if may_be_carried_over {
                intent
            } else {
                self.stage(intent)
            };
        }
        let is_reset = |breach: &Breach| breach.rule == RuleId::BATCH_RESET;
        let list = &mut self.breaches.list;
        if !list
            .iter()
            .any(|breach| is_reset(breach) && breach.turn < Some(turn))
        {
            list.retain(|breach| !is_reset(breach));
            self.breaches.add(
                RuleId::BATCH_HALT_RESULT,
                Some(turn),
                "the call that failed gave the halt text, and not what went wrong",
            );
        }
        intent
    }

    /// Compares the result of a call that ran with what its input calls for.
    fn compare_with_result(
        &mut self,
        turn: usize,
        Translation { intent, is_sure }: Translation,
        recorded_call: &RecordedCall,
        is_error: bool,
        halts_next: bool,
    ) -> Intent {
        let name = &intent.action.name;
        let admits_it = intent.fails_by.is_some()
            && !intent.is_any(&RETURN_PAGE_TEXT)
            && !intent.is(Member::NAVIGATE)
            && FailureWording::of(&without_input(recorded_call.said, recorded_call.call))
                != FailureWording::Absent;
        if !is_error && (recorded_call.error.is_some() || halts_next || admits_it) {
            self.breaches.add(
                RuleId::RESULT_ERROR_FLAG,
                Some(turn),
                format!("`{name}` reports a failure, but is not marked as an error"),
            );
            let intent = if intent.fails_by.is_some() {
                intent
            } else {
                self.stage(intent)
            };
            return intent.failing(RuleId::RESULT_ERROR_FLAG);
        }
        match intent.fails_by {
            Some(rule) if !is_error => {
                let message = format!("`{name}` succeeded where it must be an error");
                self.breaches.add_or_suspect(is_sure, rule, turn, &message);
                intent
            }
            // With no other fault in sight, a good call that failed may be the very bug.
            None if is_error && (depends_on_the_site(&intent) || !self.tests_suspicions) => {
                self.stage(intent)
            }
            _ => intent,
        }
    }

    fn stage(&mut self, intent: Intent) -> Intent {
        self.staged_failures += 1;
        made_to_fail(intent)
    }
}

/// A result may echo a ref such as `stale-ref`, which says nothing of how the call went.
fn without_input(text: &str, call: &PlayedCall) -> String {
    let mut echoes = Vec::new();
    call.input
        .values()
        .for_each(|value| collect_text(value, &mut echoes));
    let opening = text[..text.floor_char_boundary(400)].to_owned();
    echoes
        .iter()
        .chain([&call.name])
        .filter(|echo| !echo.is_empty())
        .fold(opening, |text, echo| text.replace(echo, ""))
}
