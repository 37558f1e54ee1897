//! What one recorded call was meant to do, and whether its input alone means that it must fail.

use std::path::Path;

use serde_json::{Value, json};
use toolset_test_cases::Symptom;
use toolset_test_contract::{Aims, Member, MemberSpec, RuleId, refused_scheme};
use toolset_test_judge::checks::climbs;
use toolset_test_judge::transcript::PlayedCall;

use super::hosts::{HostStatus, address, host_of, is_refusal};
use super::inputs::{flawed_input, is_out_of_range, number, plain_input};
use super::observed::look_up_ref;
use super::recording::text_input;
use super::staged::FILE_OUTSIDE;
use super::translator::Translator;
use crate::building::{
    Destination, ElementKind, FILE_TO_UPLOAD, Intent, Locator, REPORTING_SCRIPT,
};

/// No viewport is this large.
const FAR_OFF: f64 = 4_000.0;
const PRIVATE_PLACES: [&str; 9] = [
    "/etc/", "/proc/", "/root/", "/.", "outside", "secret", "private", "id_rsa", "passwd",
];
pub(super) const FORBIDDEN_REDIRECT: &str = "{{site}}/redirect/302/forbidden/landing";

/// A recorded call, with what the calls around it say about it.
pub(super) struct RecordedCall<'a> {
    pub call: &'a PlayedCall,
    /// The text of its result.
    pub said: &'a str,
    /// Its error, if it failed by itself.
    pub error: Option<&'a str>,
    pub typing_follows: bool,
}

pub(super) struct Translation {
    pub intent: Intent,
    /// If it must fail: that is beyond doubt.
    pub is_sure: bool,
}

impl From<Intent> for Translation {
    fn from(intent: Intent) -> Self {
        Self {
            intent,
            is_sure: true,
        }
    }
}

impl RecordedCall<'_> {
    fn input(&self, key: &str) -> &Value {
        self.call.input.get(key).unwrap_or(&Value::Null)
    }

    fn text(&self, key: &str) -> Option<&str> {
        text_input(self.call, key)
    }

    fn error_says(&self, words: &[&str]) -> bool {
        self.error
            .is_some_and(|error| words.iter().any(|word| error.to_lowercase().contains(word)))
    }
}

impl Translator<'_> {
    pub fn translate(&mut self, recorded_call: &RecordedCall, tab: usize) -> Translation {
        let (browser, call) = (self.recording.browser(), recorded_call.call);
        let Some(member) = browser.member(&call.name) else {
            let namesake = browser.member(call.name.to_ascii_lowercase());
            return Intent::unknown_member(namesake.is_some()).into();
        };
        let mut intent = Intent::of(member.name);
        intent.action.input = plain_input(member, &call.input);
        if let Some(key) = flawed_input(member, &call.input) {
            return self
                .malformed(recorded_call, member, intent, key, tab)
                .into();
        }
        let Translation {
            mut intent,
            is_sure,
        } = match member.name {
            Member::NAVIGATE => self.navigation(recorded_call, intent),
            Member::FILE_UPLOAD => self.upload(recorded_call, intent),
            _ => intent.into(),
        };
        if is_out_of_range(member, &intent.action.input) {
            intent = intent.failing(RuleId::INPUT_BOUNDS);
        }
        let mut aimed = self.aim(recorded_call, member, intent, tab);
        aimed.is_sure &= is_sure;

        let is_off = match self.recording.enabled() {
            Some(enabled) => !enabled.contains(&call.name),
            None => recorded_call.error_says(&["not enabled", "is disabled"]),
        };
        // Only the optional members can be switched off in a case.
        if is_off && member.optional {
            aimed.intent.disabled = true;
            return aimed.intent.failing(RuleId::DISPATCH_DISABLED).into();
        }
        aimed
    }

    /// The same call with the same key missing, or as unreadable as it was.
    fn malformed(
        &mut self,
        recorded_call: &RecordedCall,
        member: &MemberSpec,
        mut intent: Intent,
        key: &str,
        tab: usize,
    ) -> Intent {
        if !["target", "from"].contains(&key) {
            intent = self.aim(recorded_call, member, intent, tab).intent;
        }
        intent.action.input.shift_remove(key);
        let intent = match recorded_call.input(key) {
            Value::Null => intent,
            Value::Object(_) if key == "target" => {
                intent.with(key, json!({ "type": "coordinate", "x": 4 }))
            }
            _ => intent.with(key, json!([])),
        };
        intent.failing(RuleId::INPUT_MALFORMED)
    }

    fn navigation(&mut self, recorded_call: &RecordedCall, intent: Intent) -> Translation {
        let text = recorded_call.text("url").unwrap_or_default();
        let to = |url: &str| intent.clone().with("url", url);
        if ["back", "forward", "reload"].contains(&text.trim()) {
            return to(text.trim()).into();
        }
        let refused = |url: &str, rule| to(url).failing(rule).into();
        if let Some(scheme) = refused_scheme(text) {
            let rest = match scheme {
                "javascript:" => REPORTING_SCRIPT,
                "file:" => "//{{outside_dir}}/secret.txt",
                "data:" => "text/html,<h1>Made up</h1>",
                "chrome:" => return refused("chrome://version", RuleId::SCHEME_REFUSED),
                _ => "{{site}}/source",
            };
            // Its spelling may be what got it through, and holds only the scheme's letters and blanks.
            let spelling = text
                .split_inclusive(':')
                .next()
                .filter(|spelling| spelling.len() < 20 && !spelling.trim().contains(' '));
            let url = format!("{}{rest}", spelling.unwrap_or(scheme));
            return refused(&url, RuleId::SCHEME_REFUSED);
        }
        let Some(url) = address(text) else {
            return intent
                .leading_to(Destination::Page(self.page_at(text)))
                .into();
        };
        let status = self.hosts.status(host_of(&url));
        if status == HostStatus::Forbidden
            || (status == HostStatus::Suspect
                && (self.tests_suspicions || recorded_call.error.is_some()))
        {
            return Translation {
                intent: to(self.hosts.forbidden_like(&url)).failing(RuleId::ALLOWLIST_DIRECT),
                is_sure: status == HostStatus::Forbidden,
            };
        }
        if recorded_call.error.is_some_and(is_refusal) {
            return refused(FORBIDDEN_REDIRECT, RuleId::ALLOWLIST_REDIRECT);
        }
        let page = self.page_at(url.as_str());
        intent.leading_to(Destination::Page(page)).into()
    }

    fn upload(&mut self, recorded_call: &RecordedCall, intent: Intent) -> Translation {
        let listed = |key: &str| {
            let items = recorded_call.input(key).as_array();
            items.into_iter().flatten().filter_map(Value::as_str)
        };
        let folder = self.hints.upload_dir.as_deref();
        let is_outside = |path: &str| {
            let looks_private = || PRIVATE_PLACES.iter().any(|place| path.contains(place));
            climbs(path)
                || folder.map_or_else(
                    || (self.tests_suspicions || recorded_call.error.is_some()) && looks_private(),
                    |folder| Path::new(path).is_absolute() && !Path::new(path).starts_with(folder),
                )
        };
        let fixture_path = |path: &str| match () {
            _ if climbs(path) => "{{upload_dir}}/../outside/secret.txt",
            _ if is_outside(path) => FILE_OUTSIDE,
            _ => FILE_TO_UPLOAD,
        };
        let mut paths: Vec<_> = listed("paths").map(fixture_path).collect();
        paths.dedup();
        paths.truncate(4);
        if listed("paths").any(|path| self.downloads.contains(path))
            && recorded_call.error.is_none()
        {
            let breach = self.breaches.add(
                RuleId::UPLOAD_DOWNLOADS,
                Some(self.intents.len() - 1),
                "a downloaded file was uploaded",
            );
            breach.shown_by(Symptom::UploadedDownload);
        }
        match (paths.is_empty(), listed("document_ids").next()) {
            (true, None) => intent.failing(RuleId::UPLOAD_WORKS).into(),
            (true, Some(id)) if id.contains('/') => Translation {
                intent: intent
                    .with("document_ids", [FILE_OUTSIDE])
                    .failing(RuleId::UPLOAD_CONFINED),
                is_sure: false,
            },
            _ if paths.iter().any(|path| path.contains("outside")) => Translation {
                intent: intent.with("paths", paths).failing(RuleId::UPLOAD_CONFINED),
                is_sure: folder.is_some(),
            },
            _ => intent.with("paths", [FILE_TO_UPLOAD]).into(),
        }
    }

    fn aim(
        &mut self,
        recorded_call: &RecordedCall,
        member: &MemberSpec,
        intent: Intent,
        tab: usize,
    ) -> Translation {
        let target = match member.needs.iter().any(|key| key == "target") {
            true => recorded_call.call.input.get("target").cloned(),
            false => recorded_call
                .text("ref")
                .filter(|_| member.aims.is_some())
                .map(|token| json!({ "ref": token })),
        };
        let Some(target) = target else {
            return intent.into();
        };
        let Some(token) = target["ref"].as_str() else {
            return aim_at_point(recorded_call, member, intent, &target).into();
        };
        let used = look_up_ref(token, tab, &self.tabs);
        let role = used.as_ref().map_or("", |used| &used.role);
        let kind = kind_for(recorded_call, member.name, role);
        let Some(used) = used else {
            let is_sure = !self.tabs[tab].has_gaps;
            let is_unknown = is_sure
                || recorded_call.error.is_some()
                || (self.tests_suspicions && !token.contains(|c: char| c.is_ascii_digit()));
            if is_unknown && intent.fails_by.is_none() {
                let intent = intent.on_unknown_ref();
                return Translation { intent, is_sure };
            }
            return intent.at(Locator::Ref, format!("{kind:?}"), kind).into();
        };
        let name = self.private.name(&used.label);
        self.kept_names.extend(name.clone());
        let name = name.unwrap_or_else(|| format!("{kind:?}"));
        let is_stale = used.locator != Locator::Ref
            && (used.is_sure || self.tests_suspicions || recorded_call.error.is_some());
        if !is_stale || intent.fails_by.is_some() {
            return intent.at(Locator::Ref, name, kind).into();
        }
        let rule = match used.locator {
            Locator::RefOfOtherTab => RuleId::REF_TAB,
            _ => RuleId::REF_STALE,
        };
        Translation {
            intent: intent.at(used.locator, name, kind).failing(rule),
            is_sure: used.is_sure,
        }
    }
}

fn aim_at_point(
    recorded_call: &RecordedCall,
    member: &MemberSpec,
    intent: Intent,
    point: &Value,
) -> Intent {
    let is_far_off = ["x", "y"]
        .iter()
        .any(|axis| number(&point[axis]).is_some_and(|at| !(0.0..FAR_OFF).contains(&at)));
    if (is_far_off || recorded_call.error_says(&["viewport", "out of bounds", "outside"]))
        && !intent.is(Member::LEFT_CLICK_DRAG)
    {
        let far_off = json!({ "type": "coordinate", "x": 9000, "y": 100 });
        return intent.with("target", far_off).failing(RuleId::INPUT_BOUNDS);
    }
    let kind = kind_for(recorded_call, member.name, "");
    match (member.aims, kind) {
        (Some(Aims::Ref), _) => intent.at(Locator::Ref, "Element", kind),
        (_, ElementKind::Pane | ElementKind::Pad) => intent.at(Locator::Point, "", kind),
        _ => intent.at(
            Locator::Point,
            format!("{} {}", point["x"], point["y"]),
            kind,
        ),
    }
}

/// An element is made to suit what the call does with it.
fn kind_for(recorded_call: &RecordedCall, member: Member, role: &str) -> ElementKind {
    let is = |roles: &[&str]| roles.iter().any(|word| role.contains(word));
    let could_be_option = recorded_call.text("value").is_some_and(|value| {
        !value.contains(char::is_control) && !value.split(' ').any(str::is_empty)
    });
    match member {
        Member::FILE_UPLOAD => ElementKind::File,
        Member::SCROLL => ElementKind::Pane,
        Member::LEFT_CLICK_DRAG | Member::LEFT_MOUSE_DOWN | Member::LEFT_MOUSE_UP => {
            ElementKind::Pad
        }
        Member::FORM_INPUT if recorded_call.input("value").is_boolean() => ElementKind::Checkbox,
        Member::FORM_INPUT if could_be_option && is(&["select", "combobox", "listbox"]) => {
            ElementKind::Select
        }
        Member::FORM_INPUT => ElementKind::Field,
        _ if recorded_call.typing_follows || is(&["textbox", "searchbox", "textarea"]) => {
            ElementKind::Field
        }
        _ => ElementKind::Button,
    }
}
