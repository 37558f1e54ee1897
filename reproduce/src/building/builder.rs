//! Takes turns of intents, and gives the case.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use serde_json::json;
use toolset_test_cases::{Action, Call, Case, Expect, RuleId, Saved, Turn};
use toolset_test_contract::Member;
use toolset_test_pages::template;

use super::Intent;
use super::draft::DraftTurn;
use super::site::Site;
use super::tabs::{Snapshot, Tab, variable_of};

pub struct CaseBuilder {
    pub(super) site: Site,
    pub(super) tabs: Vec<Tab>,
    /// Our tab for each of the caller's.
    pub(super) tab_numbers: HashMap<usize, usize>,
    /// None while it is the executor's choice.
    pub(super) active: Option<usize>,
    pub(super) finished: Vec<FinishedTurn>,
    pub(super) draft: DraftTurn,
    pub(super) loads: usize,
    pub(super) saved_refs: usize,
    pub(super) downloads: usize,
    pub(super) fields_were_used: bool,
}

pub(super) struct FinishedTurn {
    pub start: Snapshot,
    /// Reads that were put in later, to save a ref while it was still good.
    pub before: Vec<Turn>,
    pub turn: Turn,
}

impl Default for CaseBuilder {
    fn default() -> Self {
        let mut builder = Self {
            site: Site::default(),
            tabs: vec![Tab::default()],
            tab_numbers: HashMap::from([(0, 0)]),
            active: Some(0),
            finished: Vec::new(),
            draft: DraftTurn::default(),
            loads: 0,
            saved_refs: 0,
            downloads: 0,
            fields_were_used: false,
        };
        let mut listing = Call::from(Action::member_call(Member::LIST_TABS, json!({})));
        listing.save.insert(variable_of(0), Saved::ActiveTab);
        builder.push_turn(Turn {
            control: true,
            calls: vec![listing],
            ..Turn::default()
        });
        builder
    }
}

impl CaseBuilder {
    /// The calls stay in one turn, unless one needs a ref, a point or a tab id that the calls before
    /// it bring about. A failure always stays with the calls that it halts.
    pub fn turn(&mut self, intents: &[Intent]) {
        for (index, intent) in intents.iter().enumerate() {
            if self.draft.failed {
                self.add_halted(intent);
                continue;
            }
            if intent.fails_by.is_some() {
                // So that they would work, on an executor that wrongly goes on.
                for later in &intents[index + 1..] {
                    self.prepare_for_halted(later);
                }
            }
            let intent = self.prepare(intent);
            self.add(&intent);
        }
        self.end_turn();
    }

    pub(super) fn end_turn(&mut self) {
        if self.draft.calls.is_empty() {
            return;
        }
        let turns_after = std::mem::take(&mut self.draft.turns_after);
        self.push_turn(self.draft.to_turn());
        for turn in turns_after {
            self.push_turn(turn);
        }
    }

    /// Adds a turn that only prepares for a later one.
    pub(super) fn control(&mut self, intent: &Intent) {
        self.end_turn();
        self.add(intent);
        self.end_turn();
        if let Some(FinishedTurn { turn, .. }) = self.finished.last_mut() {
            (turn.control, turn.rule) = (true, None);
            turn.calls.iter_mut().for_each(|call| call.rule = None);
        }
    }

    pub(super) fn push_turn(&mut self, turn: Turn) {
        let now = Snapshot {
            active: self.active,
            loads: self.tabs.iter().map(Tab::load).collect(),
        };
        let draft = std::mem::replace(&mut self.draft, DraftTurn::starting_at(now));
        self.finished.push(FinishedTurn {
            start: draft.start,
            before: draft.reads_before,
            turn,
        });
    }

    /// The case has `rules` first, and then those that its turns are about. It has no title yet.
    pub fn finish(mut self, mut rules: Vec<RuleId>) -> Case {
        self.settle_active_tab();
        let mut turns = Vec::new();
        for finished in self.finished {
            turns.extend(finished.before);
            turns.push(finished.turn);
        }
        let used: HashSet<_> = HashSet::from_iter(template::names(&json!(turns).to_string()));
        for call in turns.iter_mut().flat_map(|turn| &mut turn.calls) {
            call.save.retain(|name, _| used.contains(name));
        }
        if self.tabs.len() == 1 && turns[0].calls[0].save.is_empty() {
            turns.remove(0);
        }

        if rules.is_empty() {
            rules = rules_of(&turns);
        }
        for turn in &mut turns {
            for call in &mut turn.calls {
                // Naming the rule of an expected error says which rule its success would break.
                let says_more = call.rule != turn.rule
                    || (call.expect == Expect::Error && turn.rule != rules.first().copied());
                call.rule = call
                    .rule
                    .filter(|_| says_more && call.expect != Expect::Halted);
            }
        }
        Case {
            rules,
            pages: self.site.into_html(),
            turns,
            ..Case::default()
        }
    }
}

/// The allowlist's rules come first, because a forbidden request is charged by a case's first rule.
fn rules_of(turns: &[Turn]) -> Vec<RuleId> {
    let of_errors = turns
        .iter()
        .flat_map(|turn| &turn.calls)
        .filter(|call| call.expect == Expect::Error)
        .filter_map(|call| call.rule);
    let of_turns = turns.iter().filter_map(|turn| turn.rule);
    let mut rules: IndexSet<_> = of_errors.chain(of_turns).collect();
    let is_allowlist = |rule: &RuleId| rule.as_str().starts_with("allowlist.");
    rules.sort_by_key(|rule| (!is_allowlist(rule), *rule != RuleId::BATCH_HALT));
    rules.into_iter().collect()
}
