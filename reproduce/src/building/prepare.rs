//! Adds the turns that bring the browser into the state that a call needs.

use serde_json::json;
use toolset_test_cases::{Action, Call, Route, Saved, Turn};
use toolset_test_contract::Member;

use super::builder::CaseBuilder;
use super::tabs::{Load, View, id_of};
use super::{Aim, Destination, ElementKind, Intent, Locator, UNKNOWN_REF};

/// Numbers for pages and tabs of our own making, which no caller counts up to.
const FIRST_OWN_NUMBER: usize = usize::MAX / 2;

impl CaseBuilder {
    /// Returns the intent with any stale aim turned into a saved ref.
    pub(super) fn prepare(&mut self, intent: &Intent) -> Intent {
        let halts_either_way = intent.fails_by.is_some()
            && self
                .draft
                .calls
                .last()
                .is_some_and(|call| call.action.route == Route::Tool);
        if (self.draft.may_have_failed && !halts_either_way) || !self.draft.turns_after.is_empty() {
            self.end_turn();
        }
        if intent.is_other_tool() {
            return intent.clone();
        }
        self.prepare_tab(intent);
        if intent.is(Member::CLOSE_TAB)
            && intent.fails_by.is_none()
            && self.open_tabs().count() == 1
        {
            self.open_tab(FIRST_OWN_NUMBER + self.tabs.len());
        }
        if intent.manages_tabs() {
            return intent.clone();
        }
        self.prepare_page(intent);
        if intent.is(Member::NAVIGATE) && intent.fails_by.is_none() {
            self.prepare_history(intent);
        }
        match &intent.aim {
            Some(aim) if !matches!(aim.locator, Locator::Ref | Locator::Point) => {
                let token = self.stale_ref(intent, aim);
                Intent {
                    aim: None,
                    ..intent.clone()
                }
                .targeting(json!({ "type": "ref", "ref": token }))
            }
            _ => intent.clone(),
        }
    }

    pub(super) fn prepare_for_halted(&mut self, intent: &Intent) {
        if !intent.is_other_tool() {
            self.prepare_tab(intent);
            if !intent.manages_tabs() && !intent.only_reads() {
                self.prepare_page(intent);
            }
        }
    }

    pub(super) fn open_tabs(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.tabs.len()).filter(|tab| !self.tabs[*tab].closed)
    }

    /// The tab that a call acts in.
    pub(super) fn tab_of(&self, intent: &Intent) -> usize {
        let named = intent
            .tab
            .and_then(|number| self.tab_numbers.get(&number).copied());
        named.or(self.active).unwrap_or_default()
    }

    /// The page on which the player would look the call's element up, before the turn.
    pub(super) fn load_at_start(&self, intent: &Intent) -> Option<Load> {
        let (tab, start) = (self.tab_of(intent), &self.draft.start);
        let is_same_tab = intent.tab.is_some() || start.active == Some(tab);
        let load = start.load_in(tab).filter(|_| is_same_tab)?;
        // A failed load leaves the view unsure, but the calls that it halts were aimed before it.
        (self.draft.failed || self.tabs[tab].load() == Some(load)).then_some(load)
    }

    pub(super) fn settle_active_tab(&mut self) {
        let last = self.open_tabs().next_back();
        if let (None, Some(tab)) = (self.active, last) {
            self.switch_to(tab);
        }
    }

    fn switch_to(&mut self, tab: usize) {
        self.tab_numbers.insert(FIRST_OWN_NUMBER + tab, tab);
        self.control(&Intent::of(Member::SWITCH_TAB).in_tab(Some(FIRST_OWN_NUMBER + tab)));
    }

    fn open_tab(&mut self, number: usize) {
        let before = self.active;
        self.control(&Intent::of(Member::NEW_TAB).leading_to(Destination::BlankTab(number)));
        if let Some(tab) = before {
            self.switch_to(tab);
        }
    }

    fn prepare_tab(&mut self, intent: &Intent) {
        if !intent.manages_tabs() {
            self.settle_active_tab();
        }
        let Some(number) = intent.tab else { return };
        match self.tab_numbers.get(&number).map(|tab| &self.tabs[*tab]) {
            Some(tab) if !tab.closed && tab.saved_in >= self.finished.len() => self.end_turn(),
            Some(tab) if !tab.closed => {}
            _ => self.open_tab(number),
        }
    }

    fn prepare_page(&mut self, intent: &Intent) {
        let tab = &self.tabs[self.tab_of(intent)];
        let goes_elsewhere = intent.is(Member::NAVIGATE)
            && (intent.destination.is_some() || intent.fails_by.is_some());
        let needs_page = match tab.view {
            View::Page(_) => {
                intent.aim.is_some() && tab.load().is_some_and(|load| self.site.is_full(load.page))
            }
            View::Inherited => !goes_elsewhere || intent.fails_by.is_some(),
            View::Blank | View::Unsure => {
                intent.aim.is_some() || !(goes_elsewhere || intent.only_reads())
            }
        };
        if needs_page {
            self.open_fresh_page(intent.tab);
        }
        let by_live_ref = matches!(intent.locator(), Some(Locator::Ref | Locator::RefOfRemoved));
        let tab = self.tab_of(intent);
        if let Some(document) = self.tabs[tab].document() {
            document.was_read |= by_live_ref || intent.is_any(&[Member::READ_PAGE, Member::FIND]);
        }
        if intent.aim.is_some()
            && self.load_at_start(intent).is_none()
            && !can_aim_at_margin(intent)
        {
            self.end_turn();
        }
    }

    fn open_fresh_page(&mut self, tab: Option<usize>) {
        let destination = Destination::Page(FIRST_OWN_NUMBER + self.loads);
        let navigation = Intent::of(Member::NAVIGATE).leading_to(destination);
        self.control(&navigation.in_tab(tab));
    }

    fn prepare_history(&mut self, intent: &Intent) {
        let tab = &self.tabs[self.tab_of(intent)];
        match intent.text("url") {
            "back" if tab.behind.is_empty() => self.open_fresh_page(intent.tab),
            "forward" if tab.ahead.is_empty() => {
                self.open_fresh_page(intent.tab);
                let back = Intent::of(Member::NAVIGATE).with("url", "back");
                self.control(&back.in_tab(intent.tab));
            }
            _ => {}
        }
    }

    /// Has the executor issue a ref, and then makes it stale in the way that the aim says.
    fn stale_ref(&mut self, intent: &Intent, aim: &Aim) -> String {
        let tab = self.tab_of(intent);
        let Some(now) = self.tabs[tab].load() else {
            return UNKNOWN_REF.into();
        };
        if aim.locator == Locator::RefOfRemoved {
            self.end_turn();
            let (name, remover) = self.site.removable_element(now.page, aim);
            let (read, token) = self.read_saving(&name, intent.tab.map(|_| tab));
            self.push_turn(read);
            let click = Intent::of(Member::LEFT_CLICK).targeting(json!({ "ref_of": remover }));
            self.control(&click.in_tab(intent.tab));
            return token;
        }

        // Where numbering restarts on each page, a read of this one could issue the old ref again.
        let may_reissue = self.tabs[tab]
            .document()
            .is_some_and(|document| document.was_read);
        let fits = |issuer: usize, load: Load, now: Option<Load>| match aim.locator {
            Locator::RefOfOtherTab => issuer != tab,
            _ if may_reissue => issuer == tab && now.is_some_and(|now| now.page != load.page),
            _ => issuer == tab && Some(load) != now,
        };
        let earlier = |builder: &Self| {
            let starts = builder
                .finished
                .iter()
                .map(|finished| &finished.start)
                .chain([&builder.draft.start]);
            let issuers = starts.enumerate().filter_map(|(turn, start)| {
                Some((turn, start.active?, start.load_in(start.active?)?))
            });
            issuers
                .filter(|(_, issuer, load)| fits(*issuer, *load, builder.tabs[tab].load()))
                .last()
        };
        if earlier(self).is_none() {
            self.end_turn();
            self.leave_a_page_behind(intent, aim.locator);
        }
        let Some((turn, _, load)) = earlier(self) else {
            return UNKNOWN_REF.into();
        };
        let name = self.site.element(load.page, aim, None);
        if let Some(now) = self.tabs[tab].load() {
            // A namesake, for an executor that looks old refs up by name.
            self.site.element(now.page, aim, None);
            if may_reissue {
                self.site.raise_refs(load.page, now.page);
            }
        }
        let (read, token) = self.read_saving(&name, None);
        match self.finished.get_mut(turn) {
            Some(finished) => finished.before.push(read),
            None => self.draft.reads_before.push(read),
        }
        token
    }

    fn leave_a_page_behind(&mut self, intent: &Intent, locator: Locator) {
        if locator != Locator::RefOfOtherTab {
            return self.open_fresh_page(intent.tab);
        }
        let before = self.active;
        let blank = Destination::BlankTab(FIRST_OWN_NUMBER + self.tabs.len());
        self.control(&Intent::of(Member::NEW_TAB).leading_to(blank));
        self.open_fresh_page(None);
        if let Some(tab) = before {
            self.switch_to(tab);
        }
    }

    /// A turn that saves an element's ref, and the placeholder for it.
    fn read_saving(&mut self, name: &str, tab: Option<usize>) -> (Turn, String) {
        self.saved_refs += 1;
        let variable = format!("old{}", self.saved_refs);
        let input = tab.map_or(json!({}), |tab| json!({ "tab_id": id_of(tab) }));
        let mut call = Call::from(Action::member_call(Member::READ_PAGE, input));
        call.save
            .insert(variable.clone(), Saved::RefOf(name.to_owned()));
        let turn = Turn {
            control: true,
            calls: vec![call],
            ..Turn::default()
        };
        (turn, format!("{{{{{variable}}}}}"))
    }
}

/// The page's margin is in the same place on every page and at every scale, so it needs no look-up.
fn can_aim_at_margin(intent: &Intent) -> bool {
    let is_plain_point =
        |aim: &Aim| aim.locator == Locator::Point && aim.kind == ElementKind::Button;
    intent.destination.is_none() && intent.aim.as_ref().is_some_and(is_plain_point)
}
