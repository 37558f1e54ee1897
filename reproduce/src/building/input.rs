//! What clicks, keys and `form_input` do to the focus and the fields.

use serde_json::Value;
use toolset_test_contract::Member;

use super::builder::CaseBuilder;
use super::{ElementKind, Intent};

/// Keys that change no field and activate nothing.
const INERT_KEYS: [&str; 3] = ["Escape", "F2", "F9"];

impl CaseBuilder {
    pub(super) fn click(&mut self, intent: &Intent, element: &str) {
        let tab = self.tab_of(intent);
        let held: Vec<_> = ["ctrl", "alt", "shift", "meta"]
            .into_iter()
            .filter(|key| intent.text("modifiers").contains(key))
            .collect();
        let with = if held.is_empty() {
            String::new()
        } else {
            format!(" with {}", held.join("+"))
        };
        self.draft.sees(
            format!("{} {element}{with}", click_event(intent)),
            intent.rule(),
        );
        // How many single clicks come with these differs.
        self.draft.allows_other_effects |=
            intent.is_any(&[Member::DOUBLE_CLICK, Member::TRIPLE_CLICK]);
        let is_field = intent.kind() == Some(ElementKind::Field) && intent.destination.is_none();
        if let Some(document) = self.tabs[tab].document() {
            document.focus_on(is_field.then_some(element));
            document.focus_is_lost =
                intent.is_any(&[Member::RIGHT_CLICK, Member::MIDDLE_CLICK]) || !held.is_empty();
        }
    }

    pub(super) fn type_text(&mut self, intent: &Intent) {
        let (tab, text) = (self.tab_of(intent), intent.text("text"));
        let Some(document) = self.tabs[tab].document() else {
            return;
        };
        self.fields_were_used = true;
        let has_control = text.contains(char::is_control);
        if !text.is_empty()
            && !has_control
            && let Some((field, before)) = document.text_before_caret()
        {
            let value = before + text;
            self.draft
                .sees(format!("value {field}={value}"), intent.rule());
            document.values.insert(field, Some(value));
            document.caret_at_end = true;
        } else {
            // A space or a line break may press whatever has the focus.
            self.forget_fields(tab, has_control);
        }
    }

    pub(super) fn press(&mut self, intent: &Intent) {
        let (tab, keys) = (self.tab_of(intent), intent.text("text"));
        if INERT_KEYS.contains(&keys) {
            let repeat = intent.action.input.get("repeat").and_then(Value::as_u64);
            for _ in 0..repeat.unwrap_or(1).min(3) {
                self.draft.sees(format!("key {keys}"), intent.rule());
            }
        } else {
            self.forget_fields(tab, true);
        }
    }

    /// After keys whose effect the model does not follow.
    fn forget_fields(&mut self, tab: usize, moves_focus: bool) {
        self.draft.allows_other_effects = true;
        self.draft.allows_any_click = true;
        self.fields_were_used = true;
        if let Some(document) = self.tabs[tab].document() {
            document.focus_is_lost |= moves_focus;
            match document.focus.clone().filter(|_| !document.focus_is_lost) {
                Some(field) => _ = document.values.insert(field, None),
                None => {
                    document.values_unknown |= document.focus_is_lost;
                    document.values.values_mut().for_each(|value| *value = None);
                    document
                        .values
                        .extend(document.last_field.clone().map(|field| (field, None)));
                }
            }
        }
    }

    pub(super) fn set_value(&mut self, intent: &Intent, element: &str) {
        let tab = self.tab_of(intent);
        let kind = intent.kind().unwrap_or(ElementKind::Field);
        let Some(document) = self.tabs[tab].document() else {
            return;
        };
        let given = &intent.action.input["value"];
        let mut value = given.as_str().map_or(given.to_string(), String::from);
        if kind == ElementKind::Select {
            value = self
                .site
                .add_option(document.load.page, element, &value)
                .to_string();
        }
        let empty = if kind == ElementKind::Checkbox {
            "false"
        } else {
            ""
        };
        let before = document.values.insert(element.into(), Some(value.clone()));
        match before.unwrap_or(Some(empty.into())) {
            Some(before) if !document.values_unknown && !value.contains(char::is_control) => {
                if before != value {
                    self.draft
                        .sees(format!("value {element}={value}"), intent.rule());
                }
            }
            _ => self.draft.allows_other_effects = true,
        }
        // An executor may click a checkbox to set it, and may or may not focus a field.
        self.draft.allows_other_effects |= kind == ElementKind::Checkbox;
        self.draft.allows_any_click |= kind == ElementKind::Checkbox;
        (document.focus_is_lost, self.fields_were_used) = (true, true);
    }
}

pub(super) fn click_event(intent: &Intent) -> String {
    intent
        .action
        .name
        .trim_start_matches("left_")
        .replace('_', "-")
}
