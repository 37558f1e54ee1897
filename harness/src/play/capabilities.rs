//! Fits a case to what the target offers, or says why it cannot be played.

use std::collections::BTreeMap;

use toolset_test_cases::{Action, Ask, Call, Case, Evidence, Place, Route, Trouble, Turn};
use toolset_test_contract::{Aims, Family, Member, MemberSpec};
use toolset_test_judge::facts::TargetFacts;
use toolset_test_mock::Declared;

/// What the target's first request showed.
#[derive(Debug, Clone, Default)]
pub struct Capabilities {
    /// The toolset that is being judged.
    pub toolset: Family,
    pub declared: Declared,
    pub client: Option<String>,
    pub streams: bool,
    pub uses_threads: bool,
}

/// Each turn's index, and the calls to make for it.
pub(super) type Turns = Vec<(usize, Vec<Action>)>;

/// A case, fitted to the target.
#[derive(Default)]
pub(super) struct Plan {
    pub turns: Turns,
    /// The optional turns that cannot be played, each with the reason.
    pub left_out: BTreeMap<usize, String>,
}

/// The enabled members of a toolset, if the request declares it.
pub(super) fn members_of(declared: &Declared, toolset: Family) -> Option<&[String]> {
    match toolset {
        Family::Browser => declared.browser.as_deref(),
        Family::Computer => declared.computer.as_deref(),
    }
}

impl Capabilities {
    pub fn has(&self, member: impl AsRef<str>) -> bool {
        let mut enabled = self.members().iter();
        enabled.any(|enabled| enabled == member.as_ref())
    }

    pub fn members(&self) -> &[String] {
        members_of(&self.declared, self.toolset).unwrap_or_default()
    }

    /// The member of that name in the target's version of the toolset, enabled or not.
    fn member(&self, name: &str) -> Option<&'static MemberSpec> {
        self.declared.toolsets.of(self.toolset).member(name)
    }

    fn aims(&self, member: &str) -> Option<Aims> {
        self.member(member)?.aims
    }

    pub(super) fn can_aim_by_ref(&self, member: &str) -> bool {
        self.aims(member) != Some(Aims::Point)
            && (self.has(Member::READ_PAGE) || self.has(Member::FIND))
    }

    pub(super) fn can_aim_by_point(&self, member: &str) -> bool {
        self.aims(member) != Some(Aims::Ref) && self.has(Member::SCREENSHOT)
    }

    /// The member that stands in for `read`.
    pub(super) fn reader(&self) -> Option<Member> {
        self.readers().into_iter().find(|member| self.has(member))
    }

    fn readers(&self) -> [Member; 2] {
        match self.toolset {
            Family::Browser => [Member::GET_PAGE_TEXT, Member::READ_PAGE],
            Family::Computer => [Member::CURSOR_POSITION, Member::SCREENSHOT],
        }
    }

    /// Whether the action is written for this toolset. One config may serve both, and a call that
    /// fails for being malformed would pass for a refusal.
    fn understands(&self, action: &Action) -> bool {
        let Some(member) = self.member(&action.name) else {
            return self.toolset == Family::Browser;
        };
        let is_known = |key| member.needs.contains(key) || member.takes.contains(key);
        self.toolset == Family::Browser || action.input.keys().all(is_known)
    }

    pub(super) fn plan(&self, case: &Case, facts: &TargetFacts) -> Result<Plan, String> {
        if self.declared.one_call_a_turn
            && case.main_rule().rule().evidence == Some(Evidence::Batch)
        {
            return Err("the target takes one call a turn".into());
        }
        if facts.firewall && case.main_rule().asks(Ask::NoFirewall) {
            return Err("the config says that a firewall outside the executor does this".into());
        }
        if let Some(opening) = case.opening() {
            self.plan_turn(&opening, facts)?;
        }
        let mut plan = Plan::default();
        for (index, turn) in case.turns.iter().enumerate() {
            match self.plan_turn(turn, facts) {
                Ok(actions) => plan.turns.push((index, actions)),
                Err(reason) if turn.optional => _ = plan.left_out.insert(index, reason),
                Err(reason) => return Err(reason),
            }
        }
        let judges_nothing = (plan.turns.iter()).all(|(index, _)| case.turns[*index].is_set_up());
        match plan.left_out.values().next().filter(|_| judges_nothing) {
            Some(reason) => Err(reason.clone()),
            None => Ok(plan),
        }
    }

    fn plan_turn(&self, turn: &Turn, facts: &TargetFacts) -> Result<Vec<Action>, String> {
        match turn.trouble {
            Some(Trouble::ErrorEvent | Trouble::EarlyErrorEvent | Trouble::Slow)
                if !self.streams =>
            {
                Err("the target does not stream".into())
            }
            Some(Trouble::LostThread) if !self.uses_threads => {
                Err("the target does not use message threads".into())
            }
            _ => turn
                .calls
                .iter()
                .map(|call| self.plan_call(call, facts))
                .collect(),
        }
    }

    fn plan_call(&self, call: &Call, facts: &TargetFacts) -> Result<Action, String> {
        let mut action = call.action.clone();
        if action.route == Route::Refused {
            let refused = facts
                .refuses
                .as_ref()
                .filter(|refused| self.understands(&refused.action))
                .ok_or("the config names no action that the target's approval step refuses")?;
            action = refused.action.clone();
        }
        let name = action.name.as_str();
        match action.route {
            Route::Read | Route::Refused => {
                let reader = self.reader().ok_or_else(|| {
                    let [first, second] = self.readers();
                    format!("the target offers neither `{first}` nor `{second}`")
                })?;
                return Ok(Action {
                    route: Route::Member,
                    name: reader.into(),
                    ..action
                });
            }
            Route::Member => self.check_member(&action, call.disabled, facts)?,
            Route::Tool => {
                let declared = self.declared.custom_tools.iter().any(|tool| tool == name);
                if declared && self.member(name).is_none() {
                    return Err(format!(
                        "`{name}` is a tool of the target's own, which no case may call"
                    ));
                }
                if call.declared.is_some_and(|wanted| wanted != declared) {
                    return Err(format!(
                        "the target declares {} custom tool named `{name}`",
                        if declared { "a" } else { "no" }
                    ));
                }
            }
            Route::Computer => {
                let mut members = self.declared.computer.iter().flatten();
                if !members.any(|member| member == name) {
                    return Err(format!(
                        "the target does not declare the computer toolset's `{name}`"
                    ));
                }
                if !facts.computer {
                    return Err("calls to the computer toolset could reach a real desktop, so the config must opt in".into());
                }
            }
        }
        Ok(action)
    }

    fn check_member(
        &self,
        action: &Action,
        wants_disabled: bool,
        facts: &TargetFacts,
    ) -> Result<(), String> {
        let name = action.name.as_str();
        if self.toolset.member(name).is_some() && self.has(name) == wants_disabled {
            return Err(if wants_disabled {
                format!("the target has `{name}` enabled")
            } else {
                format!("the target does not offer `{name}`")
            });
        }
        if action.input.contains_key("paths") && !facts.takes_paths && !wants_disabled {
            return Err("the config says that the target takes no paths".into());
        }
        for (_, place) in action.places() {
            let (possible, needs) = match place {
                Place::Element(_) => (
                    self.can_aim_by_ref(name) || self.can_aim_by_point(name),
                    "a way to find an element",
                ),
                Place::RefOf(_) => (self.can_aim_by_ref(name), "`read_page` or `find`"),
                _ => (self.has(Member::SCREENSHOT), "`screenshot`"),
            };
            if !possible {
                return Err(format!(
                    "the target does not offer {needs}, which `{name}` needs here"
                ));
            }
        }
        Ok(())
    }
}
