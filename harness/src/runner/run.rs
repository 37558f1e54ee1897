//! Runs the jobs, and gathers their cases.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::sync::watch;
use tokio::task::JoinSet;
use toolset_test_cases::Case;
use toolset_test_judge::policy::Policy;
use toolset_test_judge::report::CaseReport;

use super::Rerun;
use super::copies::{self, Pace};
use super::queue::Queue;
use super::session::{Activity, Session, Shared};
use crate::play::{Setup, StartFailure};

pub struct Options {
    pub setup: Arc<Setup>,
    pub policy: Policy,
    pub rerun: Rerun,
    pub jobs: Jobs,
    pub isolate: bool,
    pub strict: bool,
    pub fail_fast: bool,
}

/// How many copies of the target run at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Jobs {
    Exactly(usize),
    /// One at first, and up to this many once a check has shown that they leave each other alone.
    UpTo(usize),
}

pub enum Event<'a> {
    /// A job needs a new conversation.
    Starting,
    /// What a job is busy with.
    Doing(&'a str),
    Finished(&'a CaseReport),
}

pub struct Outcome {
    /// In the order given. Fewer than were given if the run stopped early.
    pub cases: Vec<CaseReport>,
    pub starts: usize,
    pub one_job_because: Option<String>,
}

enum Message {
    Activity(Activity),
    /// The case with this index.
    Finished(usize, Box<CaseReport>),
    Started(usize),
    CopiesClash(String),
    /// The target has never worked.
    Failed(StartFailure),
}

/// What the jobs work through together.
struct Work {
    cases: Vec<Case>,
    options: Options,
    queue: Mutex<Queue>,
    shared: Arc<Shared>,
    /// Copies that wait for an idle core hold this, one at a time.
    next_copy: tokio::sync::Mutex<()>,
}

impl Work {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Plays the cases until all are judged or `interruption` completes. No target outlives the call.
pub async fn run(
    cases: Vec<Case>,
    options: Options,
    mut observe: impl FnMut(Event),
    interruption: impl Future<Output = ()>,
) -> Result<Outcome, StartFailure> {
    let work = Arc::new(Work {
        queue: Mutex::new(Queue::new(&cases, options.setup.program.is_attached())),
        shared: Shared::new(options.policy.clone()),
        next_copy: tokio::sync::Mutex::default(),
        cases,
        options,
    });
    let (sender, mut messages) = mpsc::unbounded_channel();
    let (Jobs::Exactly(most) | Jobs::UpTo(most)) = work.options.jobs;
    let needs_check = matches!(work.options.jobs, Jobs::UpTo(2..));
    let (permit, permitted) = watch::channel(false);
    let mut permit = needs_check.then_some(permit);
    let mut jobs = JoinSet::new();
    for number in 0..most.min(work.cases.len()) {
        let (work, sender, permitted) = (work.clone(), sender.clone(), permitted.clone());
        let permit = permit.take();
        jobs.spawn(async move {
            let may_start = !needs_check || number == 0 || admitted(number, &work, permitted).await;
            if may_start && let Err(failure) = job(number, &work, &sender, permit.as_ref()).await {
                let _ = sender.send(Message::Failed(failure));
            }
        });
    }
    drop(sender);

    let (mut finished, mut starts, mut one_job_because, mut failure) = (Vec::new(), 0, None, None);
    let gather = async {
        while let Some(message) = messages.recv().await {
            match message {
                Message::Activity(Activity::Starting) => observe(Event::Starting),
                Message::Activity(Activity::Playing(case)) => observe(Event::Doing(&case)),
                Message::Started(count) => starts += count,
                Message::CopiesClash(reason) => one_job_because = Some(reason),
                Message::Finished(index, case) => {
                    observe(Event::Finished(&case));
                    finished.push((index, *case));
                }
                Message::Failed(cause) => {
                    failure = Some(cause);
                    break;
                }
            }
        }
    };
    tokio::select! {
        () = gather => {}
        () = interruption => {}
    }
    jobs.shutdown().await;

    finished.sort_by_key(|(index, _)| *index);
    let cases = finished.into_iter().map(|(_, case)| case).collect();
    failure.map_or(
        Ok(Outcome {
            cases,
            starts,
            one_job_because,
        }),
        Err,
    )
}

/// Whether a further copy gets its permit and room on the machine before the first job is done.
async fn admitted(number: usize, work: &Work, mut permitted: watch::Receiver<bool>) -> bool {
    permitted.wait_for(|go| *go).await.is_ok()
        && tokio::select! {
            biased;
            () = copies::room_for(number, &work.next_copy) => true,
            _ = permitted.changed() => false,
        }
}

/// The first job holds the `permit` for the others, until it has checked that copies do not clash.
async fn job(
    number: usize,
    work: &Work,
    messages: &UnboundedSender<Message>,
    mut permit: Option<&watch::Sender<bool>>,
) -> Result<(), StartFailure> {
    let tell = |message| _ = messages.send(message);
    let (options, activities) = (&work.options, messages.clone());
    let observe = move |activity| _ = activities.send(Message::Activity(activity));
    let mut session = Session::join(options.setup.clone(), work.shared.clone(), observe).await?;
    let (mut starts_told, mut pace) = (0, Pace::default());
    loop {
        let Some(index) = work.queue().next(number) else {
            break;
        };
        let case = &work.cases[index];
        let begun = match session.begin(case, options.isolate).await {
            Err(StartFailure::NotAttached { .. }) if starts_told > 0 => break,
            begun => begun?,
        };
        // A case that ends its conversation would cost a start of its own at any other time.
        let is_free = !options.fail_fast && session.will_discard_for(&begun);
        let closing = is_free.then(|| work.queue().closing(number)).flatten();
        let mut undecided = vec![(index, begun)];
        if let Some(index) = closing
            && let Ok(begun) = session.begin(&work.cases[index], false).await
        {
            undecided.push((index, begun));
        }
        for (index, begun) in undecided {
            let report = session.conclude(begun, &options.rerun).await;
            if options.fail_fast && report.fails_gate(options.strict) {
                work.queue().clear();
            }
            pace.note(report.seconds);
            tell(Message::Finished(index, Box::new(report)));
        }
        let waiting = work.queue().waiting();
        if let Some(permit) = permit.take_if(|_| pace.is_worth_copies(waiting)) {
            let (other_starts, checked) = copies::check(&mut session, case, &pace).await;
            tell(Message::Started(other_starts));
            match checked {
                Ok(()) => _ = permit.send(true),
                Err(reason) => tell(Message::CopiesClash(reason)),
            }
            session.end().await;
        }
        tell(Message::Started(session.starts() - starts_told));
        starts_told = session.starts();
    }
    session.end().await;
    Ok(())
}
