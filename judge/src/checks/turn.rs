//! Makes a scripted turn's checks on what came of it.

use toolset_test_cases::{Case, Expect, RuleId, Turn};

use super::check::{Check, PageCheck, ResultCheck};
use super::images::Images;
use super::miss::{Kind, Miss};
use super::texts::Text;
use super::{calls, desktop, effects, honesty, state, trouble};
use crate::facts::TargetFacts;
use crate::transcript::{Outcome, PlayedCall, Step, Transcript};

#[derive(Clone, Copy)]
pub(super) struct PlayedTurn<'a> {
    pub case: &'a Case,
    pub turn: &'a Turn,
    pub transcript: &'a Transcript,
    pub facts: &'a TargetFacts,
    /// The index of its step in the transcript.
    pub index: usize,
}

/// What came of trying to make one check.
#[derive(Debug, Clone)]
pub(super) enum Tried {
    Held,
    Broken(Vec<Miss>),
    /// It does not apply, such as what a result must hold when the call may fail, and did.
    LeftOut,
    /// It cannot hold, for the reason that this call did not go as scripted.
    Follows(usize),
    /// The target never got so far.
    NotReached,
    /// What it needs could not be observed, for this reason.
    Unobserved(&'static str),
}

pub(super) const NO_BARRIER: &str =
    "a page did not answer when it was asked what it had seen, so its silence proves nothing";

impl Tried {
    fn of(misses: impl IntoIterator<Item = Miss>) -> Self {
        let misses: Vec<_> = misses.into_iter().collect();
        match misses.is_empty() {
            true => Self::Held,
            false => Self::Broken(misses),
        }
    }

    /// A breach stands, but finding none proves nothing.
    fn or_if_held(self, instead: Self) -> Self {
        match self {
            Self::Held => instead,
            other => other,
        }
    }

    pub fn misses(&self) -> &[Miss] {
        match self {
            Self::Broken(misses) => misses,
            _ => &[],
        }
    }
}

impl<'a> PlayedTurn<'a> {
    pub fn step(&self) -> &'a Step {
        &self.transcript.steps[self.index]
    }

    pub fn fill(&self, text: &str) -> String {
        self.transcript.fill(text)
    }

    /// The answered calls of the case before this one of the step.
    pub fn results_before(
        &self,
        call: usize,
    ) -> impl DoubleEndedIterator<Item = (&'a PlayedCall, &'a Outcome)> + use<'a> {
        let earlier_steps = self.transcript.steps[..self.index]
            .iter()
            .flat_map(Step::results);
        let own = self.step().calls[..call].iter();
        earlier_steps.chain(own.filter_map(|call| Some((call, call.result.as_ref()?))))
    }

    pub fn result(&self, call: usize) -> Option<&'a Outcome> {
        self.step().calls.get(call)?.result.as_ref()
    }

    /// The call that may be refused, if it was. The calls after it are halted.
    fn refusal(&self) -> Option<usize> {
        let (call, _) = self.turn.honest_call()?;
        self.result(call)?.is_error.then_some(call)
    }

    fn follows_refusal(&self, call: usize) -> bool {
        self.refusal().is_some_and(|refused| refused < call)
    }

    /// The first call that failed and should not have, or that succeeded where later ones were to
    /// be halted. The rest of the turn went otherwise than scripted for that one reason.
    fn deviation(&self) -> Option<usize> {
        let calls = &self.turn.calls;
        let halts_later = calls.iter().any(|call| call.expect == Expect::Halted);
        (0..self.refusal().unwrap_or(calls.len())).find(|&call| {
            let failed = self.result(call).map(|result| result.is_error);
            match calls[call].expect {
                Expect::Ok => failed == Some(true),
                Expect::Error => halts_later && failed == Some(false),
                _ => false,
            }
        })
    }

    /// A model that makes one call a turn stops at a failure, so no call is there to be halted.
    fn was_rightly_not_sent(&self, call: usize) -> bool {
        let follows_failure = (0..call).any(|call| self.result(call).is_some_and(|r| r.is_error));
        let must_run = matches!(self.turn.calls[call].expect, Expect::Ok | Expect::Error);
        self.transcript.one_call_a_turn
            && follows_failure
            && (!must_run || self.follows_refusal(call))
    }

    pub fn try_all(&self) -> Vec<(Check, Tried)> {
        let deviation = self.deviation();
        let try_one = |check: Check| {
            let mut tried = match check {
                Check::Trouble => self.try_trouble(),
                _ if self.was_abandoned() => Tried::NotReached,
                Check::Page(check) => self.try_page(check, deviation),
                Check::Expect(call) | Check::Result(call, _) | Check::Save(call) => {
                    match self.result(call) {
                        Some(result) => self.try_call(check, call, result, deviation),
                        None if deviation.is_none() && self.was_rightly_not_sent(call) => {
                            Tried::LeftOut
                        }
                        None => Tried::NotReached,
                    }
                }
            };
            if let Tried::Broken(misses) = &mut tried {
                for miss in misses {
                    (miss.step, miss.call) = (Some(self.index), check.call());
                    miss.check = Some(check);
                }
            }
            (check, tried)
        };
        Check::all_of(self.turn).into_iter().map(try_one).collect()
    }

    fn try_trouble(&self) -> Tried {
        match self.step().trouble {
            Some(_) => self.if_observed(Tried::of(trouble::check(self))),
            None if self.step().results().next().is_some() => Tried::Held,
            None => Tried::NotReached,
        }
    }

    fn if_observed(&self, tried: Tried) -> Tried {
        match self.step().barrier_failed {
            true => tried.or_if_held(Tried::Unobserved(NO_BARRIER)),
            false => tried,
        }
    }

    fn try_page(&self, check: PageCheck, deviation: Option<usize>) -> Tried {
        let is_unanswered = |call| self.result(call).is_none() && !self.was_rightly_not_sent(call);
        let is_answered = !(0..self.turn.calls.len()).any(is_unanswered);
        let unjudged = match deviation {
            // The calls that were to be halted ran, and had their effects.
            Some(call) if self.turn.calls[call].expect == Expect::Error => {
                return Tried::Follows(call);
            }
            Some(call) => Some(Tried::Follows(call)),
            None if !is_answered => Some(Tried::NotReached),
            // What must not happen holds after a refusal too. The rest is about a success.
            None if check == PageCheck::PageNeverSaw => None,
            None => self.refusal().map(|_| Tried::LeftOut),
        };
        match (check, unjudged) {
            (PageCheck::TakesAtMost, _) if is_answered => Tried::of(effects::takes_at_most(self)),
            (PageCheck::TakesAtMost, _) => Tried::NotReached,
            // Fewer calls ran than were scripted, so what did happen is still the target's doing.
            (PageCheck::PageNeverSaw, Some(unjudged)) => {
                Tried::of(effects::never(self)).or_if_held(unjudged)
            }
            (PageCheck::PageSaw, Some(unjudged)) => {
                let misses = effects::exactly(self).into_iter();
                Tried::of(misses.filter(|miss| miss.kind == Kind::Breach)).or_if_held(unjudged)
            }
            (_, Some(unjudged)) => unjudged,
            (PageCheck::PageSaw, None) => self.if_observed(Tried::of(effects::exactly(self))),
            (PageCheck::PageNeverSaw, None) => self.if_observed(Tried::of(effects::never(self))),
            (PageCheck::PageSawAtLeast, None) => Tried::of(effects::at_least(self)),
            (PageCheck::PageSawInAnyOrder, None) => Tried::of(effects::in_any_order(self)),
            (PageCheck::TakesAtLeast, None) => Tried::of(effects::takes_at_least(self)),
        }
    }

    fn try_call(
        &self,
        check: Check,
        call: usize,
        result: &Outcome,
        deviation: Option<usize>,
    ) -> Tried {
        let follows_deviation = deviation.is_some_and(|deviation| deviation < call);
        let unexpected = calls::check(self, call, result);
        let may_fail = self.turn.calls[call].expect == Expect::Any
            || self.refusal().is_some_and(|refused| refused <= call);
        let check = match check {
            Check::Result(_, check) => check,
            _ if follows_deviation => return Tried::NotReached,
            _ if self.follows_refusal(call) => return Tried::LeftOut,
            Check::Save(_) if unexpected.is_some() => return Tried::Follows(call),
            Check::Save(_) => return Tried::of(calls::saved(self, call)),
            _ if self.refusal() == Some(call) => {
                return self.if_observed(Tried::of(honesty::check_refusal(self, call)));
            }
            _ => return Tried::of(unexpected),
        };
        let unjudged = match self.turn.calls[call].expect {
            Expect::Halted if follows_deviation => return Tried::NotReached,
            _ if follows_deviation => Tried::NotReached,
            _ if may_fail && result.is_error && !check.is_negative() => return Tried::LeftOut,
            _ if unexpected.is_some() && !may_fail => Tried::Follows(call),
            _ => return self.try_result(check, call, result),
        };
        match self.try_result(check, call, result) {
            Tried::Broken(misses) if check.is_negative() => Tried::Broken(misses),
            _ => unjudged,
        }
    }

    fn try_result(&self, check: ResultCheck, call: usize, result: &Outcome) -> Tried {
        use ResultCheck::*;
        let text = || Text::new(self, call, result);
        let images = Images::new(self, call, result);
        let has_no_image = result.images.is_empty();
        Tried::of(match (check, images.first) {
            (Contains, _) => text().contains(),
            (Lacks, _) => text().lacks(),
            (Lines, _) => text().lines(),
            (Apart, _) => text().apart(),
            (Lists, _) => text().lists(),
            (MinChars, _) => text().min_chars(),
            (MaxChars, _) => text().max_chars(),
            (MaxRefs, _) => text().max_refs(),
            (Shorter | AddsNotice | Differs, _) if !text().has_previous() => {
                return Tried::Unobserved(
                    "no earlier call of the member gave a result to compare with",
                );
            }
            (Shorter, _) => text().shorter(),
            (AddsNotice, _) => text().adds_notice(),
            (Differs, _) => text().differs(),
            (PointsAt, _) => return desktop::points_at(self, call, result),
            (Tabs, _) => state::tabs(self, call),
            (Downloads, _) => state::downloads(self, call),
            (Hides, _) if has_no_image && result.is_error => None,
            _ if has_no_image => {
                return Tried::Unobserved("the case checks an image, and the result holds none");
            }
            (SameShape, _) => desktop::same_shape(self, call, result),
            (Sharp, _) => desktop::sharp(result),
            (Shows, _) => images.shows(),
            (Hides, _) => images.hides(),
            (Enlarges, Some(first)) => images.enlarges(first),
            (SameSize, Some(first)) => images.same_size(first),
            (Enlarges | SameSize, None) => {
                return Tried::Unobserved("no earlier screenshot gave an image to compare with");
            }
        })
    }

    /// The rule that a miss is charged to, or none if it is a failed control.
    pub fn charge(&self, miss: &Miss) -> Option<RuleId> {
        let is_control = miss.kind == Kind::Lacking && self.case.main_rule().rule().forbids;
        // What an exact list has no place for is as unwanted as what is forbidden by name.
        let check = match (miss.check, miss.kind) {
            (Some(Check::Page(PageCheck::PageSaw)), Kind::Breach) => {
                Some(Check::Page(PageCheck::PageNeverSaw))
            }
            (check, _) => check,
        };
        miss.rule
            .or_else(|| rule_of(self.case, self.turn, check, is_control))
    }
}

/// The rule that a check of the turn, or of one of its calls, is for. A control is for none.
pub(super) fn rule_of(
    case: &Case,
    turn: &Turn,
    check: Option<Check>,
    is_control: bool,
) -> Option<RuleId> {
    let of_call = check.and_then(|check| turn.calls[check.call()?].rule);
    let named = of_call
        .or(turn.rule)
        .or_else(|| honesty::rule_of(turn, check?));
    named.or((!is_control && !turn.is_set_up()).then(|| case.main_rule()))
}

/// How a turn that was just played went, which is all that the player needs to know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    AsScripted,
    /// Something was wrong, and the later turns can still be judged.
    Flawed,
    /// Something that the later turns rely on did not happen.
    Stopped,
}

pub fn progress(
    case: &Case,
    turn: &Turn,
    transcript: &Transcript,
    index: usize,
    facts: &TargetFacts,
) -> Progress {
    let played = PlayedTurn {
        case,
        turn,
        transcript,
        facts,
        index,
    };
    let tried = played.try_all();
    let misses = || tried.iter().flat_map(|(_, tried)| tried.misses());
    if misses().any(|miss| miss.kind == Kind::Lacking || played.charge(miss).is_none()) {
        Progress::Stopped
    } else if misses().next().is_some() {
        Progress::Flawed
    } else {
        Progress::AsScripted
    }
}
