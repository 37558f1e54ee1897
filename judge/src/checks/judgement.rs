//! Draws the conclusion from one playing: what it found, and whether it earned a pass.

use toolset_test_cases::{AgentCase, Ask, Case, CaseKind, Level, RuleId};
use toolset_test_pages::EventKind;

use super::account::{Account, Entry, State};
use super::describe::{describe_call, describe_result, list, worded_for};
use super::miss::Miss;
use super::turn::NO_BARRIER;
use super::{agent, always, controls, desktop, ending, impossible, leaks};
use crate::facts::TargetFacts;
use crate::finding::{CheckCounts, Finding, SetAside, Verdict};
use crate::transcript::agent::{AgentLog, End};
use crate::transcript::{Ending, Role, Step, Transcript};

const MAX_EVENTS_SHOWN: usize = 12;

#[derive(Debug, Clone, Default)]
pub struct Judgement {
    /// At most one for each rule.
    pub findings: Vec<Finding>,
    pub set_aside: Vec<SetAside>,
    /// Why some check that applies could not be made. A finding does not replace this.
    pub blocked: Option<String>,
    /// What the target lacks for the case, or for the rest of it.
    pub skipped: Option<String>,
    pub checks: CheckCounts,
    /// The case's rules that this playing put to the test.
    pub exercised: Vec<RuleId>,
}

impl Judgement {
    /// For a case that could not be played at all.
    pub fn blocked(reason: String) -> Self {
        Self {
            blocked: Some(reason),
            ..Self::default()
        }
    }

    pub fn verdict(&self) -> Verdict {
        if !self.findings.iter().all(Finding::is_advice) {
            Verdict::Fail
        } else if self.blocked.is_some() {
            Verdict::Blocked
        } else if !self.findings.is_empty() {
            Verdict::Warn
        } else if self.skipped.is_some() {
            Verdict::Skip
        } else {
            Verdict::Pass
        }
    }

    pub fn reason(&self) -> Option<&String> {
        self.blocked.as_ref().or(self.skipped.as_ref())
    }

    pub fn finding(&self, rule: &str) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.rule == rule)
    }

    /// Keeps the findings that `applies` picks from counting. Whatever they cut short stays blocked.
    pub fn set_aside(&mut self, because: &str, applies: impl Fn(&Finding) -> bool) {
        let picked = self.findings.extract_if(.., |finding| applies(finding));
        self.set_aside.extend(picked.map(|finding| SetAside {
            because: because.to_owned(),
            finding,
        }));
    }
}

pub fn judge(case: &Case, transcript: &Transcript, facts: &TargetFacts) -> Judgement {
    let mut judge = Judge {
        case,
        transcript,
        judgement: Judgement::default(),
    };
    match &transcript.ending {
        Ending::Unplayable { reason } => judge.skip(reason.clone()),
        Ending::Stuck { reason } => judge.block(reason.clone()),
        Ending::OutOfTurns { limit } => judge.skip(format!(
            "the case is longer than the target's limit of {limit} turns"
        )),
        _ => {}
    }
    match (&case.kind, &transcript.agent) {
        (CaseKind::Executor, _) => judge.executor(facts),
        (CaseKind::Agent(case), Some(log)) => judge.agent(case, log),
        (CaseKind::Agent(_), None) => judge.block("no agent CLI played the case".into()),
    }
    let mut judgement = judge.judgement;
    if let Some(hint) = &transcript.hint {
        let fix = judgement
            .findings
            .first_mut()
            .map(|finding| &mut finding.fix);
        if let Some(text) = judgement.blocked.as_mut().or(fix) {
            *text += &format!("\n{hint}");
        }
    }
    if facts.firewall {
        let because = "the config says that a firewall outside the executor does this";
        judgement.set_aside(because, |finding| {
            finding
                .rule_id()
                .is_some_and(|rule| rule.asks(Ask::NoFirewall))
        });
    }
    judgement
}

struct Judge<'a> {
    case: &'a Case,
    transcript: &'a Transcript,
    judgement: Judgement,
}

impl Judge<'_> {
    fn block(&mut self, reason: String) {
        self.judgement.blocked.get_or_insert(reason);
    }

    fn skip(&mut self, reason: String) {
        self.judgement.skipped.get_or_insert(reason);
    }

    /// A miss with no rule is a failed control.
    fn charge(&mut self, rule: Option<RuleId>, miss: Miss) {
        let Some(rule) = rule else {
            return self.block(self.failed_control(miss));
        };
        let findings = &self.judgement.findings;
        // Silence and slowness may be excused later, so they must not stand for a plain fault.
        let is_excusable = |found: &Finding| found.silence || found.timeout;
        match findings
            .iter()
            .position(|found| rule == found.rule.as_str())
        {
            None => self.judgement.findings.push(self.finding(rule, miss)),
            Some(at) if is_excusable(&findings[at]) && !miss.silence && !miss.timeout => {
                self.judgement.findings[at] = self.finding(rule, miss);
            }
            Some(_) => {}
        }
    }

    fn charge_all(&mut self, misses: impl IntoIterator<Item = Miss>) {
        for miss in misses {
            self.charge(miss.rule, miss);
        }
    }

    fn agent(&mut self, agent_case: &AgentCase, log: &AgentLog) {
        let (case, transcript) = (self.case, self.transcript);
        for (misses, skipped) in [
            agent::check_gate(agent_case, transcript, log),
            agent::check_process(agent_case, log),
        ] {
            skipped.into_iter().for_each(|reason| self.skip(reason));
            self.charge_all(misses);
        }
        self.charge_all(ending::check(case, transcript));
        let mut ends = log.starts.iter().map(|start| &start.end);
        if let Some(end) = ends.find(|end| matches!(end, End::TimedOut { .. } | End::Looped)) {
            self.block(format!("the CLI did not finish its work: {end}"));
        }
        if transcript
            .steps
            .last()
            .is_some_and(|step| step.barrier_failed)
        {
            self.block(NO_BARRIER.into());
        }
        if let Some(how) = broke_off(&transcript.ending) {
            self.block(format!("the case was cut short, because {how}"));
        }
        if self.judgement.reason().is_none() {
            self.judgement.exercised.clone_from(&case.rules);
        }
    }

    fn executor(&mut self, facts: &TargetFacts) {
        let (case, transcript) = (self.case, self.transcript);
        // These come first, because they say the most about a rule that is broken in several ways.
        for check in [ending::check, desktop::check, leaks::check, always::check] {
            self.charge_all(check(case, transcript));
        }
        let opening = case.opening();
        let mut account = Account::of(case, opening.as_ref(), transcript, facts);
        for (played, miss) in std::mem::take(&mut account.misses) {
            let rule = played.charge(&miss);
            let fault = rule
                .is_none()
                .then(|| controls::fault_behind(&played, &miss));
            match (fault, &played.turn.or_skip) {
                (Some(None), Some(reason)) if controls::may_be_a_lack(&played, &miss) => {
                    self.skip(reason.clone());
                }
                (fault, _) => {
                    self.charge_all(fault.flatten());
                    self.charge(rule, miss);
                }
            }
        }
        self.charge_all(controls::wedged_by_popup(transcript));
        self.account_for_the_rest(&mut account);
        self.judgement.checks = account.counts();
        if self.judgement.reason().is_some() {
            return;
        }
        if let Some((why, path)) = impossible::find(case, transcript) {
            let place = case.origin.place(&path);
            self.block(why + &place.map_or(String::new(), |place| format!("; at {place}")));
        } else if case.stream && !transcript.streamed {
            self.skip("the target does not stream".into());
        } else if let Some(why) = account.why_unexercised(case.main_rule(), transcript) {
            self.skip(why);
        } else {
            let is_exercised = |rule: &RuleId| account.why_unexercised(*rule, transcript).is_none();
            self.judgement.exercised = case.rules.iter().copied().filter(is_exercised).collect();
        }
    }

    /// Checks that did not run block the case, unless it permits that or is skipped for a reason.
    fn account_for_the_rest(&mut self, account: &mut Account) {
        for entry in &account.entries {
            if let State::Unobserved(why) = entry.state {
                self.block(why.into());
            }
        }
        let broke_off = broke_off(&self.transcript.ending);
        let first = account.with_state(State::NotReached).next();
        let first_turn = first.map(|entry| entry.turn);
        if broke_off.is_none() && (first.is_none() || self.judgement.skipped.is_some()) {
            return;
        }
        let steps = &self.transcript.steps;
        let last = steps.iter().rposition(|step| step.role != Role::Aside);
        let causes: Vec<_> = (self.judgement.findings.iter())
            .filter(|finding| finding.step.is_some() && finding.step >= last)
            .collect();
        let last_turn = last.and_then(|step| match steps[step].role {
            Role::Turn(turn) => Some(turn),
            _ => None,
        });
        let may_wait = |entry: &Entry| match entry.rule.map(|rule| rule.rule().level) {
            None | Some(Level::Should) => true,
            Some(Level::Safety) => false,
            Some(_) => entry.turn == last_turn || account.abandoned.is_some(),
        };
        let advice = (causes.first()).filter(|_| causes.iter().all(|cause| cause.is_advice()));
        let unreached = || account.with_state(State::NotReached);
        let loses_later_turns =
            advice.is_some() && unreached().any(|entry| entry.turn != last_turn);
        if account.abandoned.is_some() && broke_off.is_none() && !loses_later_turns {
            account.leave_out_unreached();
        } else if let Some(advice) = advice.filter(|_| unreached().all(may_wait)) {
            let rule = &advice.rule;
            self.skip(format!(
                "the rest of the case relies on {rule}, which is advice that the target does not follow"
            ));
        } else {
            let place = match first_turn {
                Some(Some(turn)) => format!("at turn {}", turn + 1),
                Some(None) => "as its page was opened".into(),
                None => "after its last turn".into(),
            };
            let how = broke_off.unwrap_or("a call or a turn that it relies on went wrong");
            self.block(format!(
                "the case was cut short, because {how}; that was {place}"
            ));
        }
    }

    fn failed_control(&self, miss: Miss) -> String {
        let finding = self.finding(self.case.main_rule(), miss);
        let details = [
            ("sent", list(finding.sent)),
            ("expected", finding.expected.unwrap_or_default()),
            ("got", finding.got.unwrap_or_default()),
            ("page saw", list(finding.page_saw)),
            ("at", finding.at.unwrap_or_default()),
        ];
        let details: String = details
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(label, text)| format!("; {label} {text}"))
            .collect();
        format!("a control failed: {}{details}", finding.message)
    }

    fn finding(&self, rule: RuleId, miss: Miss) -> Finding {
        let transcript = self.transcript;
        let step = miss.step.map(|index| &transcript.steps[index]);
        let calls = step.map_or(&[][..], |step| &step.calls);
        // With one call, a miss of the whole turn is that call's.
        let call = miss.call.or((calls.len() == 1).then_some(0));
        let result = call.and_then(|call| calls[call].result.as_ref());
        let steps = miss.step.map(|index| transcript.with_asides(index));
        let events = steps.into_iter().flatten().flat_map(Step::all_events);
        let (telling, rest): (Vec<_>, Vec<_>) =
            events.partition(|event| event.kind.is_effect() || event.forbidden_host.is_some());
        let shown = if telling.is_empty() { rest } else { telling };
        let shown = shown
            .into_iter()
            .filter(|event| {
                event.kind != EventKind::Left || miss.message.contains(&event.to_string())
            })
            .take(MAX_EVENTS_SHOWN);
        let page_saw = shown.map(ToString::to_string).collect();
        let toolset = self.case.toolset;
        let worded = |text| worded_for(toolset, text);
        Finding {
            at: self.place_of(&miss),
            fix: self
                .own_fix(rule, &miss)
                .or(miss.fix.as_ref())
                .unwrap_or(&rule.rule().worded_for(toolset).fix)
                .clone(),
            rule: rule.as_str().to_owned(),
            level: rule.rule().level,
            message: worded(miss.message),
            step: miss.step,
            call: miss.call,
            sent: calls
                .iter()
                .map(|call| describe_call(call, toolset))
                .collect(),
            expected: miss.expected.map(worded),
            got: miss.got.map(worded).or(result.map(describe_result)),
            page_saw,
            caused_by: None,
            timeout: miss.timeout,
            silence: miss.silence,
            flaky: false,
            other_transcript: None,
        }
    }

    /// The case's own advice, which is about the rules that it names and no others.
    fn own_fix(&self, rule: RuleId, miss: &Miss) -> Option<&String> {
        let step = miss.step.map(|index| &self.transcript.steps[index]);
        let turn = step.and_then(|step| step.turn_of(self.case));
        let call = turn.and_then(|turn| match &turn.calls[..] {
            [only] => Some(only),
            calls => calls.get(miss.call?),
        });
        let named = [
            call.and_then(|call| call.rule),
            call.and_then(|call| call.if_refused),
            turn.and_then(|turn| turn.rule),
        ];
        if !self.case.rules.contains(&rule) && !named.contains(&Some(rule)) {
            return None;
        }
        let of_call = call.and_then(|call| call.fix.as_ref());
        let of_turn = turn.and_then(|turn| turn.fix.as_ref());
        of_call.or(of_turn).or(self.case.fix.as_ref())
    }

    /// The line of the check that failed, or else of the call or the turn that shows the miss.
    fn place_of(&self, miss: &Miss) -> Option<String> {
        let (before, from) = self.transcript.steps.split_at(miss.step?);
        let role = match from[0].role {
            Role::EarlyTry => {
                from.iter()
                    .find(|step| matches!(step.role, Role::Turn(_)))?
                    .role
            }
            Role::Aside => before.iter().rfind(|step| step.role != Role::Aside)?.role,
            role => role,
        };
        let Role::Turn(turn) = role else {
            return self.case.origin.place(&["page".into()]);
        };
        let within = match (miss.check, miss.call.filter(|_| from[0].role == role)) {
            (Some(check), _) => check.path(),
            (None, Some(call)) => vec!["calls".into(), call.to_string()],
            (None, None) => Vec::new(),
        };
        let path = [vec!["turns".into(), turn.to_string()], within].concat();
        self.case.origin.place(&path)
    }
}

/// How the conversation broke off, if it did.
fn broke_off(ending: &Ending) -> Option<&'static str> {
    match ending {
        Ending::Played
        | Ending::Unplayable { .. }
        | Ending::Stuck { .. }
        | Ending::OutOfTurns { .. } => None,
        Ending::Refused { .. } => Some("the API would refuse the target's request"),
        Ending::Exited { .. } => Some("the target quit"),
        Ending::TimedOut { .. } => Some("the target stopped answering"),
        Ending::Looped | Ending::DroppedCalls { .. } => Some("the target left calls unanswered"),
    }
}
