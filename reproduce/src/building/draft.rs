//! The turn that is being put together, and what its pages must and must not see.

use toolset_test_cases::{Call, Expect, RuleId, Turn};
use toolset_test_pages::EventKind;

use super::tabs::Snapshot;

/// When several members share a turn, the first of these that applies is charged for its checks.
const RULES_BY_PRIORITY: [RuleId; 9] = [
    RuleId::DISPATCH_PAIR,
    RuleId::TABS_ROUTING,
    RuleId::KEYBOARD_TYPE,
    RuleId::FORM_INPUT,
    RuleId::KEYBOARD_KEY,
    RuleId::UPLOAD_WORKS,
    RuleId::POINTER_MODIFIERS,
    RuleId::POINTER_CLICK,
    RuleId::NAVIGATE_HISTORY,
];
/// In a turn longer than this, a lost or extra effect says little about any one member.
const MOST_CALLS_FOR_A_MEMBERS_RULE: usize = 6;

#[derive(Default)]
pub(super) struct DraftTurn {
    pub start: Snapshot,
    pub calls: Vec<Call>,
    /// A call has failed, so the rest are halted.
    pub failed: bool,
    /// Whether a further call would run is the executor's choice.
    pub may_have_failed: bool,
    /// The pages may see effects beyond those listed.
    pub allows_other_effects: bool,
    /// Those may even be clicks on any element.
    pub allows_any_click: bool,
    /// The pointer or the keyboard was used, which the pages see in ways that vary.
    pub used_pointer_or_keys: bool,
    /// Reads that must come right before this turn.
    pub reads_before: Vec<Turn>,
    /// Turns that must come right after this one.
    pub turns_after: Vec<Turn>,
    pub events: Vec<String>,
    pub forbidden: Vec<String>,
    pub rules: Vec<RuleId>,
}

impl DraftTurn {
    pub fn starting_at(start: Snapshot) -> Self {
        Self {
            start,
            ..Self::default()
        }
    }

    pub fn sees(&mut self, event: String, rule: RuleId) {
        // A run of changes to one field is judged by its last.
        let field = |event: &str| {
            event
                .starts_with("value ")
                .then(|| event.split('=').next().map(String::from))
        };
        if let Some(last) = self.events.iter().rposition(|seen| is_effect(seen))
            && field(&event).is_some()
            && field(&self.events[last]) == field(&event)
        {
            self.events.remove(last);
        }
        self.events.push(event);
        self.rules.push(rule);
    }

    pub fn never_sees(&mut self, event: String) {
        if !self.forbidden.contains(&event) {
            self.forbidden.push(event);
        }
    }

    pub fn to_turn(&self) -> Turn {
        let with = |expect| self.calls.iter().find(|call| call.expect == expect);
        let preferred = RULES_BY_PRIORITY
            .iter()
            .find_map(|id| self.rules.iter().find(|rule| *rule == id));
        let rule = (with(Expect::Halted).map(|_| RuleId::BATCH_HALT))
            .or(with(Expect::Error).and_then(|call| call.rule))
            .or((self.calls.len() > MOST_CALLS_FOR_A_MEMBERS_RULE).then_some(RuleId::BATCH_ONCE))
            .or(preferred.or(self.rules.first()).copied())
            .or(self.calls.first().and_then(|call| call.rule));

        let effects: Vec<_> = self
            .events
            .iter()
            .filter(|event| is_effect(event))
            .cloned()
            .collect();
        // An empty list forbids every kind of event, and not only effects.
        let exact = !self.allows_other_effects
            && (!effects.is_empty() || (self.failed && !self.used_pointer_or_keys));
        let could_be = |never: &String| {
            let subject = never.trim_end_matches('*');
            self.events.iter().any(|event| event.contains(subject))
                || (self.allows_any_click && never.contains("click"))
        };
        let mut forbidden = self.forbidden.clone();
        forbidden.retain(|never| !exact && !could_be(never));
        Turn {
            rule,
            page_saw_at_least: if exact && effects == self.events {
                Vec::new()
            } else {
                self.events.clone()
            },
            page_saw: exact.then_some(effects),
            page_never_saw: forbidden,
            calls: self.calls.clone(),
            ..Turn::default()
        }
    }
}

fn is_effect(event: &str) -> bool {
    EventKind::of_line(event).is_ok_and(EventKind::is_effect)
}
