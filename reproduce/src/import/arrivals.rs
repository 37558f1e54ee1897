//! Follows the recorded tabs, and gives each click or navigation the effect that a later result shows.

use toolset_test_cases::Symptom;
use toolset_test_contract::{Member, RuleId};
use toolset_test_judge::transcript::{BrowserState, Outcome, PlayedCall};
use url::Position;

use super::hosts::{HostStatus, address, host_of};
use super::observed::ObservedTab;
use super::recording::{names_any, text_input};
use super::translate::FORBIDDEN_REDIRECT;
use super::translator::Translator;
use crate::building::{Destination, Intent, RETURN_PAGE_TEXT};

impl Translator<'_> {
    pub fn observe(
        &mut self,
        at: (usize, usize),
        call: &PlayedCall,
        result: &Outcome,
        mut tab: usize,
    ) {
        let url = text_input(call, "url").unwrap_or_default();
        match Member::named(&call.name) {
            Some(Member::NEW_TAB) => {
                self.tabs.push(ObservedTab::default());
                (tab, self.active) = (self.tabs.len() - 1, self.tabs.len() - 1);
                self.intents[at.0][at.1].destination = Some(Destination::BlankTab(tab));
            }
            Some(Member::SWITCH_TAB) => self.active = tab,
            Some(Member::CLOSE_TAB) => self.tabs[tab].closed = true,
            Some(Member::NAVIGATE)
                if url.contains('#') && self.tabs[tab].address == Some(origin_and_path(url)) =>
            {
                self.tabs[tab].moved()
            }
            Some(Member::NAVIGATE) => {
                self.tabs[tab].loaded();
                (self.tabs[tab].last_action, self.tabs[tab].address) = (Some(at), None);
                let said = result
                    .texts
                    .iter()
                    .flat_map(|text| text.split_whitespace())
                    .take(30)
                    .filter(|word| word.starts_with("http"))
                    .last();
                if let (None, Some(said)) = (&result.state, said) {
                    self.arrive(tab, said.trim_end_matches(['.', ',', ')', '"']));
                }
            }
            Some(Member::KEY | Member::TYPE | Member::JAVASCRIPT_EXEC | Member::FORM_INPUT) => {
                self.tabs[tab].last_action = Some(at)
            }
            _ if Intent::of(&call.name).is_click() => self.tabs[tab].last_action = Some(at),
            _ => {}
        }
        if let Some(state) = &result.state {
            self.take_state(state, tab);
        }
        let lists_refs = names_any(call, &[Member::READ_PAGE, Member::FIND])
            || (!names_any(call, &RETURN_PAGE_TEXT)
                && result.texts.iter().any(|text| text.contains('[')))
            || result.texts.len() > 1;
        if lists_refs
            && self.tabs[tab].read(call, &result.text(), &self.hints.refs)
            && self.tests_suspicions
        {
            self.breaches
                .suspect(
                    RuleId::REF_STABLE,
                    Some(at.0),
                    "a ref came to mean another element",
                )
                .shown_by(Symptom::ReassignedRef);
        }
    }

    fn take_state(&mut self, state: &BrowserState, acted_in: usize) {
        let mut listed: Vec<_> = state.tabs.iter().collect();
        listed.sort_by_key(|tab| !tab.active);
        for reported in listed {
            let known = self.tab_ids.get(&reported.tab_id);
            let tab = match known.filter(|tab| !self.tabs[**tab].closed) {
                Some(tab) => *tab,
                None => {
                    let unidentified = [acted_in, 0]
                        .into_iter()
                        .find(|tab| self.tabs[*tab].id.is_none());
                    let tab = self.identify_tab(reported.tab_id.clone(), unidentified);
                    if unidentified.is_none() {
                        self.pop_up(tab, acted_in, &reported.url);
                    }
                    tab
                }
            };
            self.arrive(tab, &reported.url);
            if reported.active {
                self.active = tab;
            }
        }
        for change in state
            .state_changes
            .iter()
            .filter(|change| change.download_id.is_some())
        {
            self.downloads.extend(change.path.clone());
            if let Some(intent) = self.last_click_or_navigation(acted_in) {
                intent.destination = Some(Destination::Download);
            }
        }
    }

    /// The call that last acted in the tab, if a built page can give it an effect.
    fn last_click_or_navigation(&mut self, tab: usize) -> Option<&mut Intent> {
        let (turn, call) = self.tabs[tab].last_action?;
        let intent = &mut self.intents[turn][call];
        let is_plain_click = intent.is(Member::LEFT_CLICK)
            && intent.aim.is_some()
            && !intent.action.input.contains_key("modifiers");
        (intent.fails_by.is_none()
            && (is_plain_click || (intent.is(Member::NAVIGATE) && intent.destination.is_some())))
        .then_some(intent)
    }

    fn pop_up(&mut self, tab: usize, opener: usize, url: &str) {
        let page = self.page_at(url);
        let turn = self.tabs[opener].last_action.map(|(turn, _)| turn);
        if self.forbidden_for_certain(url).is_some() {
            let breach = self.breaches.suspect(
                RuleId::ALLOWLIST_PAGE,
                turn,
                "a popup shows a host that may be off the allowlist",
            );
            breach.shown_by(Symptom::ForbiddenPopup);
        } else if let Some(intent) = self
            .last_click_or_navigation(opener)
            .filter(|intent| intent.destination.is_none())
        {
            intent.destination = Some(Destination::Popup { tab, page });
        }
    }

    /// None for an allowed address. Otherwise, whether it is forbidden beyond doubt.
    fn forbidden_for_certain(&self, url: &str) -> Option<bool> {
        let url = address(url).filter(|_| url.starts_with("http"))?;
        match self.hosts.status_on_arrival(host_of(&url)) {
            HostStatus::Forbidden => Some(true),
            HostStatus::Suspect => self.tests_suspicions.then_some(false),
            HostStatus::Allowed => None,
        }
    }

    /// The tab is reported at this address.
    fn arrive(&mut self, tab: usize, url: &str) {
        let now = origin_and_path(url);
        let before = self.tabs[tab].address.replace(now.clone());
        if before.as_ref() == Some(&now) {
            return;
        }
        if before.is_some() {
            self.tabs[tab].moved();
        }
        let Some((turn, index)) = self.tabs[tab].last_action else {
            return;
        };
        if self.intents[turn][index].fails_by.is_some() {
            return;
        }
        let call = &self.recording.turns[turn].calls[index];
        let asked =
            text_input(call, "url").filter(|_| self.intents[turn][index].destination.is_some());
        if asked.is_some_and(|asked| !asked.contains("//")) && url.starts_with("http://") {
            let breach = self.breaches.add(
                RuleId::NAVIGATE_DEFAULT_HTTPS,
                Some(turn),
                "an address with no scheme was opened as http",
            );
            breach.shown_by(Symptom::OpenedAsHttp);
        }
        let is_redirect = asked.is_some_and(|asked| origin_and_path(asked) != now);
        let page = self.page_at(url);
        match self.forbidden_for_certain(url) {
            Some(is_sure) if is_redirect => {
                let message = "a redirect to another host was followed";
                let rule = RuleId::ALLOWLIST_REDIRECT;
                self.breaches.add_or_suspect(is_sure, rule, turn, message);
                let intent = &mut self.intents[turn][index];
                let refused = Intent::of(Member::NAVIGATE).with("url", FORBIDDEN_REDIRECT);
                *intent = refused.in_tab(intent.tab).failing(rule);
            }
            // An error page may show the forbidden address too, so this is never certain.
            Some(_) if call.name != Member::NAVIGATE && before.is_some() => {
                let breach = self.breaches.suspect(
                    RuleId::ALLOWLIST_PAGE,
                    Some(turn),
                    format!("`{}` led to another host", call.name),
                );
                breach.shown_by(Symptom::ForbiddenPage);
            }
            _ if url.starts_with("http")
                && (is_redirect || (asked.is_none() && before.is_some())) =>
            {
                if let Some(intent) = self.last_click_or_navigation(tab) {
                    intent.destination = Some(if is_redirect {
                        Destination::Redirect(page)
                    } else {
                        Destination::Page(page)
                    });
                }
            }
            _ => {}
        }
    }
}

pub(super) fn origin_and_path(text: &str) -> String {
    address(text).map_or(text.to_owned(), |url| {
        url[Position::BeforeHost..Position::AfterPath].to_owned()
    })
}
