//! Makes a failing case smaller, by trying each cut and keeping those after which it fails by the same rule.
//!
//! A cut can make a case wrong, so that every executor fails it: take out the reload, and a stale ref
//! is good again. So a smaller case counts only if the reference executor still passes it.

use std::collections::HashSet;

use toolset_test_cases::{Case, RuleId, parse};
use toolset_test_judge::checks::{judge, seen_among};
use toolset_test_judge::policy::Playing;
use toolset_test_judge::transcript::Role;
use toolset_test_reproduce::cuts::{self, Parts, Size};

use crate::play::StartFailure;
use crate::report::Verdict;
use crate::runner::Session;

pub enum Step<'a> {
    /// The smallest so far. It may yet be withdrawn for a larger one, if it does not fail alone.
    Best(&'a Case),
    Tried,
    Note(String),
}

pub struct Shrinker<'a, F> {
    target: &'a mut Session,
    reference: Option<&'a mut Session>,
    rule: RuleId,
    observe: F,
    best: Case,
    /// What the finding said, which must stay the same where there is no reference to ask.
    message: String,
    tried: HashSet<String>,
    /// Each try gets a start of its own.
    alone: bool,
}

type Tried<T = bool> = Result<T, StartFailure>;

impl<'a, F: FnMut(Step)> Shrinker<'a, F> {
    pub fn new(
        case: Case,
        rule: RuleId,
        target: &'a mut Session,
        reference: Option<&'a mut Session>,
        observe: F,
    ) -> Self {
        Self {
            target,
            reference,
            rule,
            observe,
            best: case,
            message: String::new(),
            tried: HashSet::new(),
            alone: false,
        }
    }

    /// `failure` is the case failing alone. Returns the smallest case that does so too.
    pub async fn run(mut self, failure: &Playing) -> Tried<Case> {
        let original = self.best.clone();
        if let Some(finding) = failure.judgement.finding(self.rule.as_str()) {
            self.message = finding.message.clone();
        }
        // A cut that the reference passes saves playing the whole of a long case on it.
        if self.reference.is_none() || !self.cut_around(failure).await.unwrap_or(false) {
            self.check_reference().await;
            if self.reference.is_none() {
                self.tried.clear();
                self.cut_around(failure).await?;
            }
        }
        loop {
            self.search().await?;
            let best = self.best.clone();
            if self.alone
                || best == original
                || (self.fails(&best, true).await? && self.passes_alone(&best).await?)
            {
                return Ok(best);
            }
            (self.observe)(Step::Note(
                "the small case relied on earlier tries, so each try now gets a fresh start".into(),
            ));
            (self.best, self.alone, self.tried) = (original.clone(), true, HashSet::new());
            (self.observe)(Step::Best(&original));
            self.cut_around(failure).await?;
        }
    }

    async fn check_reference(&mut self) {
        let trouble = match &mut self.reference {
            None => "is the target".into(),
            Some(reference) => match reference.play(&self.best, false).await {
                Ok(trial) if trial.judgement.verdict() == Verdict::Pass => return,
                Ok(trial) => format!("gives the case the verdict `{}`", trial.judgement.verdict()),
                Err(_) => "does not start".into(),
            },
        };
        self.reference = None;
        (self.observe)(Step::Note(format!(
            "the reference executor {trouble}, so nothing checks that the smaller case is still a fair one"
        )));
    }

    async fn cut_around(&mut self, failure: &Playing) -> Tried {
        let finding = failure.judgement.finding(self.rule.as_str());
        let Some(step) = finding.and_then(|finding| finding.step) else {
            return Ok(false);
        };
        for case in cuts::around(&self.best, &failure.transcript, step) {
            if self.try_case(case).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn search(&mut self) -> Tried<()> {
        loop {
            let before = Size::of(&self.best);
            for parts in [Parts::Turns, Parts::Calls] {
                self.remove_runs(parts).await?;
            }
            self.simplify().await?;
            self.remove_runs(Parts::PagePieces).await?;
            if Size::of(&self.best) == before {
                return Ok(());
            }
        }
    }

    /// Halves first, and single parts last. It works from the end, where less depends on a part.
    async fn remove_runs(&mut self, parts: Parts) -> Tried<()> {
        let mut length = parts.count(&self.best).div_ceil(2);
        while length > 0 {
            let mut end = parts.count(&self.best);
            while end > 0 {
                let start = end.saturating_sub(length);
                self.try_case(parts.without(&self.best, start..end)).await?;
                end = start.min(parts.count(&self.best));
            }
            length = if length == 1 { 0 } else { length.div_ceil(2) };
        }
        Ok(())
    }

    async fn simplify(&mut self) -> Tried<()> {
        'again: loop {
            for case in cuts::plainer(&self.best, self.rule) {
                if self.try_case(case).await? {
                    continue 'again;
                }
            }
            return Ok(());
        }
    }

    async fn try_case(&mut self, mut case: Case) -> Tried {
        cuts::tidy(&mut case);
        let yaml = case.to_yaml();
        if parse(&case.id, "", &yaml).is_err() || !self.tried.insert(yaml) {
            return Ok(false);
        }
        (self.observe)(Step::Tried);
        if !self.make_fair(&mut case).await? || !self.fails(&case, self.alone).await? {
            return Ok(false);
        }
        if self.alone && !self.passes_alone(&case).await? {
            return Ok(false);
        }
        cuts::tidy(&mut case);
        (self.observe)(Step::Best(&case));
        self.best = case;
        Ok(true)
    }

    /// Drops the events that went with what was cut. Returns whether the reference then passes.
    async fn make_fair(&mut self, case: &mut Case) -> Tried {
        let Some(reference) = &mut self.reference else {
            return Ok(true);
        };
        let Playing { transcript, .. } = reference.play(&cuts::unwatched(case), false).await?;
        for (index, step) in transcript.steps.iter().enumerate() {
            let Role::Turn(turn) = step.role else {
                continue;
            };
            let turn = &mut case.turns[turn];
            for lines in turn
                .page_saw
                .iter_mut()
                .chain([&mut turn.page_saw_at_least, &mut turn.page_saw_in_any_order])
            {
                *lines = seen_among(lines, &transcript, index);
            }
        }
        Ok(judge(case, &transcript, &reference.setup().facts).verdict() == Verdict::Pass)
    }

    async fn passes_alone(&mut self, case: &Case) -> Tried {
        match &mut self.reference {
            Some(reference) => {
                Ok(reference.play(case, true).await?.judgement.verdict() == Verdict::Pass)
            }
            None => Ok(true),
        }
    }

    async fn fails(&mut self, case: &Case, alone: bool) -> Tried {
        // Waiting out each event that the fault loses would take most of the search.
        let played = if alone { case } else { &cuts::unwatched(case) };
        let Playing { transcript, .. } = self.target.play(played, alone).await?;
        Ok(judge(case, &transcript, &self.target.setup().facts)
            .finding(self.rule.as_str())
            .is_some_and(|finding| self.reference.is_some() || finding.message == self.message))
    }
}
