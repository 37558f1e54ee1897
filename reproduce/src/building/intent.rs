//! A call, apart from the page and the executor that it was made on.

use serde_json::{Value, json};
use toolset_test_cases::{Action, Route};
use toolset_test_contract::{Family, Member, MemberSpec, Returns, RuleId};

pub const UNKNOWN_REF: &str = "no-such-ref";
const UNKNOWN_TAB: &str = "no-such-tab";
/// The inputs that every built case uses, whatever was recorded.
pub const REPORTING_SCRIPT: &str = "void witness.saw('script')";
pub const FILE_TO_UPLOAD: &str = "{{upload_dir}}/report.txt";
pub const ZOOM_REGION: [u32; 4] = [0, 0, 320, 200];
/// Their text is the page's, and may read like anything.
pub const RETURN_PAGE_TEXT: [Member; 6] = [
    Member::GET_PAGE_TEXT,
    Member::READ_PAGE,
    Member::FIND,
    Member::READ_CONSOLE,
    Member::READ_NETWORK,
    Member::JAVASCRIPT_EXEC,
];

#[derive(Debug, Clone, PartialEq)]
pub struct Intent {
    /// With the input that goes into the case as it is.
    pub action: Action,
    /// The tab that the call names, by the caller's own numbering. The first tab is 0.
    pub tab: Option<usize>,
    pub aim: Option<Aim>,
    pub destination: Option<Destination>,
    /// The rule by which the call must be an error.
    pub fails_by: Option<RuleId>,
    /// Its member is switched off.
    pub disabled: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Aim {
    pub locator: Locator,
    /// Tells elements apart, and is shown unless the aim is by point. It must need no escaping.
    pub name: String,
    pub kind: ElementKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Locator {
    Ref,
    Point,
    RefOfOldPage,
    RefOfRemoved,
    RefOfOtherTab,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ElementKind {
    Button,
    Field,
    Checkbox,
    Select,
    File,
    /// Scrolls by itself.
    Pane,
    /// Can be dragged over.
    Pad,
}

/// Where a call takes the browser. Pages and tabs are by the caller's own numbering.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Page(usize),
    Redirect(usize),
    Download,
    Popup { tab: usize, page: usize },
    BlankTab(usize),
}

impl Intent {
    /// With no input yet.
    pub fn of(member: impl AsRef<str>) -> Self {
        Self {
            action: Action::member_call(member, Value::Null),
            tab: None,
            aim: None,
            destination: None,
            fails_by: None,
            disabled: false,
        }
    }

    /// A name that no member has, which may differ from one only in its capitals.
    pub fn unknown_member(namesake: bool) -> Self {
        let intent = match namesake {
            true => Self::of("Navigate").with("url", "{{site}}/stolen"),
            false => Self::of("no_such_member"),
        };
        intent.failing(RuleId::DISPATCH_UNKNOWN)
    }

    /// A call with no `toolset_name` that can do no harm: a namesake of `navigate`, or else a tool
    /// that nobody has.
    pub fn other_tool(namesake: bool) -> Self {
        let mut intent = match namesake {
            true => Self::of(Member::NAVIGATE).with("url", "{{site}}/stolen"),
            false => Self::of("stand_in_tool"),
        };
        intent.action.route = Route::Tool;
        intent
    }

    pub fn in_tab(self, tab: Option<usize>) -> Self {
        Self { tab, ..self }
    }

    pub fn in_unknown_tab(self) -> Self {
        self.in_tab(None)
            .with("tab_id", UNKNOWN_TAB)
            .failing(RuleId::TABS_ROUTING)
    }

    pub fn on_unknown_ref(self) -> Self {
        self.targeting(json!({ "type": "ref", "ref": UNKNOWN_REF }))
            .failing(RuleId::REF_STALE)
    }

    pub fn at(mut self, locator: Locator, name: impl Into<String>, kind: ElementKind) -> Self {
        let name = name.into();
        self.aim = Some(Aim {
            locator,
            name,
            kind,
        });
        self
    }

    pub fn leading_to(mut self, destination: Destination) -> Self {
        self.destination = Some(destination);
        self
    }

    pub fn failing(mut self, rule: RuleId) -> Self {
        self.fails_by = Some(rule);
        self
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.action.input.insert(key.to_owned(), value.into());
        self
    }

    /// Sets the input that names an element, given as a target.
    pub fn targeting(self, target: Value) -> Self {
        match self.is(Member::READ_PAGE) {
            true => self.with("ref", target.get("ref").cloned().unwrap_or(target)),
            false => self.with("target", target),
        }
    }

    fn spec(&self) -> Option<&'static MemberSpec> {
        Family::Browser.member(&self.action.name)
    }

    pub fn member(&self) -> Option<Member> {
        self.spec().map(|spec| spec.name)
    }

    pub fn is(&self, member: Member) -> bool {
        self.action.name == member
    }

    pub fn is_any(&self, members: &[Member]) -> bool {
        members.iter().any(|member| self.is(*member))
    }

    pub fn locator(&self) -> Option<Locator> {
        self.aim.as_ref().map(|aim| aim.locator)
    }

    pub(super) fn kind(&self) -> Option<ElementKind> {
        self.aim.as_ref().map(|aim| aim.kind)
    }

    pub(super) fn text(&self, key: &str) -> &str {
        self.action
            .input
            .get(key)
            .and_then(Value::as_str)
            .unwrap_or_default()
    }

    pub(super) fn is_other_tool(&self) -> bool {
        self.action.route == Route::Tool
    }

    pub fn is_click(&self) -> bool {
        self.spec()
            .is_some_and(|spec| spec.takes.iter().any(|input| input == "modifiers"))
    }

    pub fn manages_tabs(&self) -> bool {
        self.spec()
            .is_some_and(|spec| spec.returns == Returns::State)
    }

    pub(super) fn only_reads(&self) -> bool {
        self.is_any(&[Member::SCREENSHOT, Member::ZOOM, Member::WAIT])
            || (self.is_any(&RETURN_PAGE_TEXT) && !self.is(Member::JAVASCRIPT_EXEC))
    }

    /// The rule that says what the call does when it works.
    pub(super) fn rule(&self) -> RuleId {
        let Some(member) = self.member().filter(|_| !self.is_other_tool()) else {
            return self.fails_by.unwrap_or(RuleId::DISPATCH_PAIR);
        };
        match member {
            _ if self.tab.is_some() => RuleId::TABS_ROUTING,
            Member::NAVIGATE if self.destination.is_none() => RuleId::NAVIGATE_HISTORY,
            Member::NAVIGATE => RuleId::NAVIGATE_LOAD,
            Member::SCREENSHOT => RuleId::CAPTURE_VIEWPORT,
            Member::ZOOM => RuleId::CAPTURE_ZOOM,
            Member::HOVER | Member::MOUSE_MOVE => RuleId::POINTER_MOVE,
            Member::LEFT_CLICK_DRAG | Member::LEFT_MOUSE_DOWN | Member::LEFT_MOUSE_UP => {
                RuleId::POINTER_DRAG
            }
            Member::SCROLL | Member::SCROLL_TO => RuleId::POINTER_SCROLL,
            Member::TYPE => RuleId::KEYBOARD_TYPE,
            Member::KEY => RuleId::KEYBOARD_KEY,
            Member::HOLD_KEY | Member::WAIT => RuleId::KEYBOARD_TIMING,
            Member::READ_PAGE => RuleId::READ_TREE,
            Member::FIND => RuleId::READ_FIND,
            Member::GET_PAGE_TEXT => RuleId::READ_TEXT,
            Member::FORM_INPUT => RuleId::FORM_INPUT,
            Member::FILE_UPLOAD => RuleId::UPLOAD_WORKS,
            Member::READ_CONSOLE => RuleId::CONSOLE_ENTRIES,
            Member::READ_NETWORK => RuleId::NETWORK_ENTRIES,
            Member::JAVASCRIPT_EXEC => RuleId::SCRIPT_VALUE,
            Member::LIST_TABS => RuleId::TABS_INVENTORY,
            Member::NEW_TAB | Member::SWITCH_TAB | Member::CLOSE_TAB => RuleId::TABS_ROUTING,
            _ if self.action.input.contains_key("modifiers") => RuleId::POINTER_MODIFIERS,
            _ => RuleId::POINTER_CLICK,
        }
    }
}
