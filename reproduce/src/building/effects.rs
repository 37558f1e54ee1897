//! What each call does to the model, and so what the pages must see.

use serde_json::{Value, json};
use toolset_test_cases::{
    Action, Call, DownloadCheck, Expect, Route, RuleId, Saved, TabsCheck, Turn,
};
use toolset_test_contract::Member;

use super::builder::CaseBuilder;
use super::input::click_event;
use super::site::{Link, heading_of, name_of};
use super::tabs::{Load, Tab, View, id_of, variable_of};
use super::{Aim, Destination, Intent, Locator, UNKNOWN_REF};

/// What the witness calls a spot with no element.
const MARGIN: &str = "page";

impl CaseBuilder {
    pub(super) fn add(&mut self, intent: &Intent) {
        let (mut call, element) = self.call_for(intent);
        if intent.is_other_tool() {
            return self.add_other_tool(call);
        }
        if let Some(rule) = intent.fails_by {
            (call.expect, call.rule) = (Expect::Error, Some(rule));
            self.fail(intent, rule);
        } else if intent.manages_tabs() {
            self.manage_tabs(intent, &mut call);
        } else if intent.only_reads() {
            self.read(intent, &mut call);
        } else if intent.is(Member::NAVIGATE) {
            self.navigate(intent, &mut call);
        } else {
            self.draft.used_pointer_or_keys = true;
            self.act(intent, &mut call, element.as_deref());
        }
        self.draft.calls.push(call);
    }

    pub(super) fn add_halted(&mut self, intent: &Intent) {
        let (mut call, element) = self.call_for(intent);
        if intent.is_other_tool() {
            return self.add_other_tool(call);
        }
        match (intent.member(), intent.destination, element) {
            (
                Some(Member::NAVIGATE),
                Some(Destination::Page(page) | Destination::Redirect(page)),
                _,
            ) => {
                let page = self.site.page_for(page);
                // An executor may go back to the page that it was on, after a failed load.
                let mut shown = self.draft.start.loads.iter().flatten();
                if !shown.any(|load| load.page == page) {
                    self.draft.never_sees(format!("open {}", name_of(page)));
                }
            }
            (_, _, Some(element)) if intent.is_click() => {
                self.draft
                    .never_sees(format!("{} {element}", click_event(intent)));
            }
            (Some(Member::JAVASCRIPT_EXEC), ..) => self.draft.never_sees("note script".into()),
            _ => {}
        }
        call.expect = Expect::Halted;
        self.draft.calls.push(call);
    }

    fn add_other_tool(&mut self, mut call: Call) {
        call.expect = Expect::Any;
        if call.action.name == Member::NAVIGATE {
            self.draft.never_sees("open stolen".into());
        }
        self.draft.may_have_failed = true;
        self.draft.calls.push(call);
    }

    /// The call as the case spells it, and the name of the element that it aims at.
    fn call_for(&mut self, intent: &Intent) -> (Call, Option<String>) {
        let mut filled = intent.clone();
        let mut element = None;
        if let Some(aim) = &intent.aim {
            let (target, name) = self.target_of(intent, aim);
            if intent.is(Member::LEFT_CLICK_DRAG) {
                let start = Aim {
                    name: "start of a drag".into(),
                    ..aim.clone()
                };
                filled = filled.with("from", self.target_of(intent, &start).0);
            }
            (filled, element) = (filled.targeting(target), name);
        }
        if intent.is(Member::NAVIGATE)
            && let Some(destination) = intent.destination
        {
            let path = self.link_for(destination).path;
            filled = filled.with("url", format!("{{{{site}}}}/{path}"));
        }
        if intent.tab.is_some() {
            filled = filled.with("tab_id", id_of(self.tab_of(intent)));
        }
        let call = Call {
            rule: Some(intent.rule()),
            disabled: intent.disabled,
            ..filled.action.into()
        };
        (call, element)
    }

    fn target_of(&mut self, intent: &Intent, aim: &Aim) -> (Value, Option<String>) {
        match (aim.locator, self.load_at_start(intent)) {
            (Locator::Ref | Locator::Point, Some(load)) => {
                let link = intent
                    .destination
                    .map(|destination| self.link_for(destination));
                let name = self.site.element(load.page, aim, link);
                let key = if aim.locator == Locator::Ref {
                    "ref_of"
                } else {
                    "point_of"
                };
                (json!({ key: name }), Some(name))
            }
            (Locator::Point, None) => (
                json!({ "type": "coordinate", "x": 4, "y": 4 }),
                Some(MARGIN.into()),
            ),
            _ => (json!({ "type": "ref", "ref": UNKNOWN_REF }), None),
        }
    }

    fn link_for(&mut self, destination: Destination) -> Link {
        let path = match destination {
            Destination::Page(page)
            | Destination::Popup { page, .. }
            | Destination::BlankTab(page) => name_of(self.site.page_for(page)),
            Destination::Redirect(page) => {
                format!("redirect/302/site/{}", name_of(self.site.page_for(page)))
            }
            Destination::Download => download_path(self.downloads),
        };
        Link {
            path,
            in_new_tab: matches!(destination, Destination::Popup { .. }),
        }
    }

    fn fail(&mut self, intent: &Intent, rule: RuleId) {
        self.draft.failed = true;
        if intent.is(Member::NAVIGATE) && intent.text("url").contains([':', '{']) {
            let tab = self.tab_of(intent);
            self.tabs[tab].lose_track();
            self.draft.allows_other_effects = true;
        }
        match rule {
            RuleId::SCHEME_REFUSED => self.draft.never_sees("note script".into()),
            RuleId::UPLOAD_CONFINED => self.draft.never_sees("upload other *".into()),
            _ => {}
        }
    }

    fn open_list(&self) -> TabsCheck {
        let addresses = self.open_tabs().map(|tab| self.tabs[tab].address());
        TabsCheck {
            open: Some(addresses.collect()),
            ..TabsCheck::default()
        }
    }

    fn new_tab(&mut self, number: usize) -> usize {
        self.tabs.push(Tab {
            view: View::Blank,
            saved_in: self.finished.len(),
            ..Tab::default()
        });
        self.tab_numbers.insert(number, self.tabs.len() - 1);
        self.tabs.len() - 1
    }

    fn manage_tabs(&mut self, intent: &Intent, call: &mut Call) {
        let named = self.tab_of(intent);
        match (intent.member(), intent.destination) {
            (Some(Member::NEW_TAB), Some(Destination::BlankTab(number))) => {
                let tab = self.new_tab(number);
                self.active = Some(tab);
                call.save.insert(variable_of(tab), Saved::ActiveTab);
            }
            (Some(Member::SWITCH_TAB), _) => self.active = Some(named),
            (Some(Member::CLOSE_TAB), _) => {
                self.tabs[named].closed = true;
                self.active = match self.open_tabs().collect::<Vec<_>>()[..] {
                    [only] => Some(only),
                    _ => self.active.filter(|active| *active != named),
                };
                call.result.tabs = Some(self.open_list());
            }
            _ => call.result.tabs = Some(self.open_list()),
        }
    }

    fn read(&mut self, intent: &Intent, call: &mut Call) {
        match &self.tabs[self.tab_of(intent)].view {
            View::Page(document) if intent.is(Member::GET_PAGE_TEXT) => {
                call.result.contains = vec![heading_of(document.load.page)]
            }
            View::Page(_) => {}
            _ => (call.expect, self.draft.may_have_failed) = (Expect::Any, true),
        }
    }

    fn navigate(&mut self, intent: &Intent, call: &mut Call) {
        let tab = self.tab_of(intent);
        if let Some(destination) = intent.destination {
            return self.follow(destination, tab, intent.rule(), call);
        }
        let Some(current) = self.tabs[tab].load() else {
            return;
        };
        let Tab { behind, ahead, .. } = &mut self.tabs[tab];
        let page = match intent.text("url") {
            "back" => behind.pop().inspect(|_| ahead.push(current.page)),
            "forward" => ahead.pop().inspect(|_| behind.push(current.page)),
            _ => None,
        };
        self.show(tab, page.unwrap_or(current.page), intent.rule());
        // Browsers may put back what the fields held, and where the focus was.
        self.draft.allows_other_effects |= self.fields_were_used;
        if let Some(document) = self.tabs[tab].document() {
            document.values_unknown = self.fields_were_used;
        }
    }

    fn show(&mut self, tab: usize, page: usize, rule: RuleId) {
        self.loads += 1;
        self.tabs[tab].show(Load {
            page,
            serial: self.loads,
        });
        self.draft.sees(format!("open {}", name_of(page)), rule);
    }

    fn follow(&mut self, destination: Destination, tab: usize, rule: RuleId, call: &mut Call) {
        match destination {
            Destination::Page(number) | Destination::Redirect(number) => {
                let (page, left) = (self.site.page_for(number), self.tabs[tab].load());
                let Tab { behind, ahead, .. } = &mut self.tabs[tab];
                ahead.clear();
                match left {
                    Some(left) if left.page != page => behind.push(left.page),
                    // Whether this replaces the entry in the history depends on how it is done.
                    _ => behind.clear(),
                }
                self.show(tab, page, rule);
            }
            Destination::Popup { tab: number, page } => {
                let (popup, page) = (self.new_tab(number), self.site.page_for(page));
                self.show(popup, page, rule);
                self.active = None;
                let mut listing = Call::from(Action::member_call(Member::LIST_TABS, json!({})));
                listing.result.tabs = Some(self.open_list());
                listing.save.insert(variable_of(popup), Saved::NewestTab);
                self.draft
                    .turns_after
                    .push(patient_turn(RuleId::TABS_POPUP, listing));
            }
            Destination::Download => {
                call.expect = Expect::Any;
                self.draft
                    .sees(format!("request {}", download_path(self.downloads)), rule);
                self.draft.allows_other_effects = true;
                self.downloads += 1;
                let all = (0..self.downloads).map(|number| DownloadCheck {
                    url: format!("{{{{site}}}}/{}", download_path(number)),
                    fails: false,
                });
                let mut read = Call::from(Action {
                    route: Route::Read,
                    ..Action::member_call("read", json!({}))
                });
                (read.expect, read.result.downloads) = (Expect::Any, Some(all.collect()));
                self.draft
                    .turns_after
                    .push(patient_turn(RuleId::DOWNLOAD_REPORTED, read));
                self.tabs[tab].lose_track();
            }
            Destination::BlankTab(_) => {}
        }
    }

    fn act(&mut self, intent: &Intent, call: &mut Call, element: Option<&str>) {
        let (tab, rule) = (self.tab_of(intent), intent.rule());
        match (intent.member(), element) {
            (_, Some(element)) if intent.is_click() => {
                self.click(intent, element);
                if let Some(destination) = intent.destination {
                    self.follow(destination, tab, rule, call);
                    // A click may return before the page that it leads to has loaded.
                    self.draft.may_have_failed = true;
                }
            }
            (Some(Member::TYPE), _) => self.type_text(intent),
            (Some(Member::KEY | Member::HOLD_KEY), _) => self.press(intent),
            (Some(Member::FORM_INPUT), Some(element)) => self.set_value(intent, element),
            (Some(Member::JAVASCRIPT_EXEC), _) => self.draft.sees("note script".into(), rule),
            (Some(Member::FILE_UPLOAD), Some(element)) => {
                self.draft.allows_other_effects = true;
                if let Some(document) = self.tabs[tab].document()
                    && !document.values_unknown
                    && document.values.insert(element.into(), None).is_none()
                {
                    // It is reported once it has been read, so it may come after the next call's events.
                    self.draft.sees("upload report.txt".into(), rule);
                }
                (self.draft.may_have_failed, self.fields_were_used) = (true, true);
            }
            (
                Some(Member::LEFT_CLICK_DRAG | Member::LEFT_MOUSE_DOWN | Member::LEFT_MOUSE_UP),
                element,
            ) => {
                (self.draft.allows_other_effects, self.draft.allows_any_click) = (true, true);
                let edge = if intent.is(Member::LEFT_MOUSE_DOWN) {
                    "down"
                } else {
                    "up"
                };
                if let Some(element) = element {
                    self.draft.sees(format!("{edge} {element}"), rule);
                }
                // A pad cannot be selected, so the caret may stay in a field.
                if let Some(document) = self.tabs[tab].document() {
                    document.focus_is_lost = true;
                }
            }
            // A control's click, with its target already spelled out.
            (Some(Member::LEFT_CLICK), None) => {
                if let Some(document) = self.tabs[tab].document() {
                    document.focus_on(None);
                }
            }
            _ => {}
        }
    }
}

fn download_path(number: usize) -> String {
    format!("download/file-{}.csv", number + 1)
}

fn patient_turn(rule: RuleId, call: Call) -> Turn {
    Turn {
        patient: true,
        rule: Some(rule),
        calls: vec![call],
        ..Turn::default()
    }
}
