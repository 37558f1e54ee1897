//! Hands out cases so that the target is started as seldom as possible.

use std::collections::{BTreeMap, HashMap, VecDeque};

use toolset_test_cases::Case;

use crate::play::StartOptions;

/// Cases are named by their index, and jobs by a number from 0.
#[derive(Default)]
pub(super) struct Queue {
    stretches: Vec<Stretch>,
    /// The cases that end their conversation, and so are each played last in one.
    closing: BTreeMap<StartOptions, VecDeque<usize>>,
    alone: VecDeque<usize>,
    /// What each job's target was started with.
    started: HashMap<usize, StartOptions>,
}

/// Neighbouring cases that can share a conversation. Neighbours tend to break the same rule, so one
/// job plays them all: several jobs would each start the target again to confirm that rule.
struct Stretch {
    start_options: StartOptions,
    cases: VecDeque<usize>,
    job: Option<usize>,
}

impl Queue {
    pub fn new(cases: &[Case], attached: bool) -> Self {
        let mut queue = Self::default();
        let mut shared = BTreeMap::<_, VecDeque<_>>::new();
        for (index, case) in cases.iter().enumerate() {
            let start_options = StartOptions::for_target(case, attached);
            let waiting = match (case.alone, case.ends_conversation()) {
                (true, _) => &mut queue.alone,
                (_, true) => queue.closing.entry(start_options).or_default(),
                _ => shared.entry(start_options).or_default(),
            };
            waiting.push_back(index);
        }
        let unclaimed = |(start_options, cases)| Stretch {
            start_options,
            cases,
            job: None,
        };
        queue.stretches = shared.into_iter().map(unclaimed).collect();
        queue
    }

    pub fn next(&mut self, job: usize) -> Option<usize> {
        let started = self.started.get(&job).cloned();
        // The cases that are played alone are the slowest, and must not be left for the end. The
        // first job begins with an ordinary case, which best explains a target that does not work.
        if job > 0 && started.is_none() && !self.alone.is_empty() {
            return self.alone.pop_front();
        }
        (self.take(job, |stretch| stretch.job == Some(job)))
            .or_else(|| self.take(job, |it| Some(&it.start_options) == started.as_ref()))
            .or_else(|| self.closing(job))
            .or_else(|| self.take(job, |stretch| stretch.job.is_none()))
            .or_else(|| self.take(job, |_| true))
            .or_else(|| self.closing.values_mut().find_map(VecDeque::pop_front))
            .or_else(|| self.alone.pop_front())
    }

    /// A case with which the job can end its conversation.
    pub fn closing(&mut self, job: usize) -> Option<usize> {
        self.closing.get_mut(self.started.get(&job)?)?.pop_front()
    }

    /// Gives the job the longest such stretch, or the later half of it if it is another job's.
    fn take(&mut self, job: usize, is_wanted: impl Fn(&Stretch) -> bool) -> Option<usize> {
        self.stretches.retain(|stretch| !stretch.cases.is_empty());
        let wanted = self.stretches.iter_mut().filter(|it| is_wanted(it));
        let stretch = wanted.max_by_key(|stretch| stretch.cases.len())?;
        self.started.insert(job, stretch.start_options.clone());
        if *stretch.job.get_or_insert(job) == job {
            return stretch.cases.pop_front();
        }
        let mut half = Stretch {
            start_options: stretch.start_options.clone(),
            cases: stretch.cases.split_off(stretch.cases.len() / 2),
            job: Some(job),
        };
        let first = half.cases.pop_front();
        self.stretches.push(half);
        first
    }

    pub fn waiting(&self) -> usize {
        let stretches = self.stretches.iter().map(|stretch| &stretch.cases);
        let lists = stretches.chain(self.closing.values()).chain([&self.alone]);
        lists.map(VecDeque::len).sum()
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

#[cfg(test)]
mod tests {
    use toolset_test_cases::built_in;

    use super::*;

    #[test]
    fn every_case_is_handed_out_once_whichever_job_asks() {
        let cases = built_in();
        for seed in 0..20 {
            let (mut random, mut queue) =
                (fastrand::Rng::with_seed(seed), Queue::new(&cases, false));
            let mut handed = Vec::new();
            while let Some(index) = queue.next(random.usize(..=seed as usize % 8)) {
                handed.push(index);
                handed.extend(queue.closing(random.usize(..100)));
                assert_eq!(handed.len() + queue.waiting(), cases.len());
            }
            handed.sort_unstable();
            assert!(handed.into_iter().eq(0..cases.len()), "seed {seed}");
        }
    }

    #[test]
    fn a_second_job_begins_with_the_slow_cases_and_then_far_from_the_first() {
        let mut cases = vec![Case::default(); 11];
        cases[10].alone = true;
        let mut queue = Queue::new(&cases, false);
        let handed = [0, 1, 1, 0, 1].map(|job| queue.next(job).unwrap());
        assert_eq!(handed, [0, 10, 5, 1, 6]);
    }
}
