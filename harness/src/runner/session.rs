//! Plays cases one at a time, on as few starts of the target as it can, and does what the policy
//! asks for until each has a verdict.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use toolset_test_cases::Case;
use toolset_test_judge::checks::judge;
use toolset_test_judge::policy::{Knowledge, Next, PATIENCE, Playing, Policy, Trial};
use toolset_test_judge::report::CaseReport;
use tracing::info;

use super::Rerun;
use super::length::{harmless_turns, why_unfit};
use crate::play::{Conversation, Program, Setup, Stage, StartFailure, StartOptions, agent, play};

pub struct Session {
    stage: Stage,
    conversation: Option<Conversation>,
    shared: Arc<Shared>,
    observe: Box<dyn Fn(Activity) + Send + Sync>,
}

/// A case that has been played once, and has no verdict yet.
pub struct Begun<'a> {
    case: &'a Case,
    trial: Trial,
    opened: bool,
    caused_by: Option<String>,
    took: Duration,
}

/// What a session is busy with.
pub enum Activity {
    /// It needs a new conversation.
    Starting,
    Playing(String),
}

/// What all sessions with one target have in common.
pub struct Shared {
    pub policy: Policy,
    learned: Mutex<Learned>,
}

#[derive(Default)]
struct Learned {
    knowledge: Knowledge,
    ever_started: bool,
    /// Fresh starts in a row that could not even open a page, and the latest such case.
    failed_openings: HashMap<StartOptions, (usize, String)>,
}

impl Shared {
    pub fn new(policy: Policy) -> Arc<Self> {
        Arc::new(Self {
            policy,
            learned: Mutex::default(),
        })
    }

    fn learned(&self) -> MutexGuard<'_, Learned> {
        self.learned.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn turn_limit(&self) -> Option<usize> {
        self.policy.turn_limit(&self.learned().knowledge)
    }
}

impl Session {
    /// A session of its own, which skips these rules.
    pub async fn new(setup: Setup, skipped_rules: Vec<String>) -> Result<Self, StartFailure> {
        let shared = Shared::new(Policy {
            skipped_rules,
            turn_limit: setup.facts.turn_limit,
            ..Policy::default()
        });
        Self::join(Arc::new(setup), shared, |_| {}).await
    }

    pub async fn join(
        setup: Arc<Setup>,
        shared: Arc<Shared>,
        observe: impl Fn(Activity) + Send + Sync + 'static,
    ) -> Result<Self, StartFailure> {
        Ok(Self {
            stage: Stage::new(setup).await?,
            conversation: None,
            shared,
            observe: Box::new(observe),
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.stage.setup
    }

    pub fn starts(&self) -> usize {
        self.stage.starts()
    }

    /// The members that the target offers when it is started for this case.
    pub async fn offered(&mut self, case: &Case) -> Result<Vec<String>, StartFailure> {
        let conversation = self.conversation_for(case, false).await?;
        let capabilities = &self.conversation.insert(conversation).capabilities;
        Ok(capabilities.members().to_vec())
    }

    /// Plays the case as often as the policy asks.
    pub async fn decide(
        &mut self,
        case: &Case,
        alone: bool,
        rerun: &Rerun,
    ) -> Result<CaseReport, StartFailure> {
        let begun = self.begin(case, alone).await?;
        Ok(self.conclude(begun, rerun).await)
    }

    /// Plays the case for the first time. It fails only if the target has never started, or an
    /// attached one is gone.
    pub async fn begin<'a>(
        &mut self,
        case: &'a Case,
        alone: bool,
    ) -> Result<Begun<'a>, StartFailure> {
        let (began, shared) = (Instant::now(), self.shared.clone());
        let (policy, mut trial) = (&shared.policy, Trial::default());
        let (hopeless, caused_by) = self.why_hopeless(case).unzip();
        let first = match hopeless {
            Some(reason) => Playing::blocked(reason),
            None => match self.play(case, alone).await {
                Err(failure @ StartFailure::NotAttached { .. }) => return Err(failure),
                Err(failure) if !shared.learned().ever_started => return Err(failure),
                played => self.note_opening(case, played),
            },
        };
        let opened = first.opened();
        policy.add(&mut trial, first, &mut shared.learned().knowledge);
        Ok(Begun {
            case,
            trial,
            opened,
            caused_by: caused_by.flatten(),
            took: began.elapsed(),
        })
    }

    /// Whether a conversation that still works is about to be ended for a replay of the case.
    pub fn will_discard_for(&self, begun: &Begun) -> bool {
        let knowledge = &self.shared.learned().knowledge;
        let next = (self.shared.policy).next(&begun.case.id, &begun.trial, knowledge);
        let works = begun.opened && self.conversation.as_ref().is_some_and(|it| !it.spoiled);
        works && matches!(next, Next::Replay(_))
    }

    /// Plays the case again as often as the policy asks, and weighs its playings.
    pub async fn conclude(&mut self, begun: Begun<'_>, rerun: &Rerun) -> CaseReport {
        let (began, shared) = (Instant::now(), self.shared.clone());
        let (policy, case, mut trial) = (&shared.policy, begun.case, begun.trial);
        loop {
            let next = policy.next(&case.id, &trial, &shared.learned().knowledge);
            match next {
                Next::Replay(reason) => {
                    info!("playing {} again, alone: {reason}", case.id);
                    let played = self.play(case, true).await;
                    let playing = self.note_opening(case, played);
                    policy.add(&mut trial, playing, &mut shared.learned().knowledge);
                }
                Next::Probe(turns) => {
                    info!("playing {turns} harmless turns, to tell a turn limit from a crash");
                    let probe = self.play(&harmless_turns(case, turns), true).await;
                    self.end().await;
                    let knowledge = &mut shared.learned().knowledge;
                    Policy::add_probe(&mut trial, turns, &probe.unwrap_or_default(), knowledge);
                }
                Next::Weigh => break,
            }
        }
        let mut report = policy.weigh(case, trial, &mut shared.learned().knowledge, |ids| {
            rerun.line(ids)
        });
        report.caused_by = begun.caused_by;
        report.seconds = (begun.took + began.elapsed()).as_millis() as f64 / 1000.0;
        report
    }

    /// Why the case is no longer worth a start, and the case that shows that.
    fn why_hopeless(&self, case: &Case) -> Option<(String, Option<String>)> {
        if let Program::Agent(agent) = &self.setup().program {
            return agent.past_starts.hopeless().map(|reason| (reason, None));
        }
        if let Some((reason, example)) = self.stage.why_given_up(case) {
            return Some((reason, Some(example)));
        }
        let learned = self.shared.learned();
        let (failures, example) = learned.failed_openings.get(&self.start_options(case))?;
        (*failures >= PATIENCE && case.page.is_some()).then(|| {
            let reason = format!(
                "not played, because the target could not open a page in {PATIENCE} fresh starts; see {example}"
            );
            (reason, Some(example.clone()))
        })
    }

    /// Counts the fresh starts that opened no page. A start that failed blocks its case.
    fn note_opening(&self, case: &Case, played: Result<Playing, StartFailure>) -> Playing {
        let playing = played.unwrap_or_else(|failure| Playing::blocked(failure.to_string()));
        let failed_openings = &mut self.shared.learned().failed_openings;
        if playing.opened() {
            failed_openings.remove(&self.start_options(case));
        } else if playing.after.is_empty() && playing.failed_to_open() {
            let (failures, example) = failed_openings.entry(self.start_options(case)).or_default();
            (*failures, *example) = (*failures + 1, case.id.clone());
        }
        playing
    }

    /// Plays the case once. If the future is dropped, so is the target.
    pub async fn play(&mut self, case: &Case, alone: bool) -> Result<Playing, StartFailure> {
        let setup = self.stage.setup.clone();
        let mut playing = Playing::default();
        if let Program::Agent(agent) = &setup.program {
            (self.observe)(Activity::Playing(case.id.clone()));
            playing.transcript = agent::play(case, agent, &self.stage).await?;
            let mut logs = playing.transcript.agent.iter();
            self.shared.learned().ever_started |= logs.any(|log| !log.starts.is_empty());
        } else {
            let mut conversation = self.conversation_for(case, alone).await?;
            (self.observe)(Activity::Playing(case.id.clone()));
            playing.after = conversation.played.clone();
            let turn_limit = self.shared.turn_limit();
            playing.transcript = play(case, &self.stage, &mut conversation, turn_limit).await;
            playing.last_turn = conversation.turns;
            self.conversation = Some(conversation);
        }
        playing.judgement = judge(case, &playing.transcript, &setup.facts);
        Ok(playing)
    }

    fn start_options(&self, case: &Case) -> StartOptions {
        StartOptions::for_target(case, self.setup().program.is_attached())
    }

    async fn conversation_for(
        &mut self,
        case: &Case,
        alone: bool,
    ) -> Result<Conversation, StartFailure> {
        let start_options = self.start_options(case);
        let turn_limit = self.shared.turn_limit();
        let reason = match &self.conversation {
            Some(conversation) => why_unfit(conversation, case, &start_options, alone, turn_limit),
            None => Some("none is running"),
        };
        if let Some(conversation) = self.conversation.take_if(|_| reason.is_none()) {
            return Ok(conversation);
        }
        info!(
            "starting the target for {}: {}",
            case.id,
            reason.unwrap_or_default()
        );
        self.end().await;
        (self.observe)(Activity::Starting);
        let conversation = self.stage.start(&start_options).await?;
        self.shared.learned().ever_started = true;
        Ok(conversation)
    }

    pub async fn end(&mut self) {
        if let Some(mut conversation) = self.conversation.take() {
            self.stage.end(&mut conversation).await;
        }
    }
}
