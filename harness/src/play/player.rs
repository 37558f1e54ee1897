//! Walks a case's turns.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use toolset_test_cases::{Action, Call, Case, Expect, Route, Turn};
use toolset_test_contract::Member;
use toolset_test_judge::checks::{Progress, events_arrived, progress, unwanted_events};
use toolset_test_judge::facts::TargetFacts;
use toolset_test_judge::transcript::{Ending, Outcome, Role, Transcript};
use toolset_test_pages::Visit;
use tracing::info;

use super::capabilities::Turns;
use super::lookup::Memory;
use super::{Conversation, Stage};

/// The pauses between the tries of a patient turn.
const PATIENCE_MS: [u64; 5] = [0, 100, 400, 1_000, 2_500];

pub(super) type Played<T = ()> = Result<T, Ending>;

pub(super) struct Player<'a> {
    pub case: &'a Case,
    pub stage: &'a Stage,
    pub conversation: &'a mut Conversation,
    pub turn_limit: Option<usize>,
    pub visit: Arc<Visit>,
    pub transcript: Transcript,
    pub memory: Memory,
    /// Every open page answered the latest barrier.
    pub barrier_held: bool,
    events_taken: usize,
}

/// Plays a case at the target, which is left waiting for its next turn unless the conversation is
/// marked as spoiled.
pub async fn play(
    case: &Case,
    stage: &Stage,
    conversation: &mut Conversation,
    turn_limit: Option<usize>,
) -> Transcript {
    let capabilities = &conversation.capabilities;
    let transcript = Transcript {
        client: capabilities.client.clone(),
        streamed: capabilities.streams,
        one_call_a_turn: capabilities.declared.one_call_a_turn,
        toolsets: capabilities.declared.toolsets.clone(),
        custom_tools: capabilities.declared.custom_tools.clone(),
        follows_failed_navigation: conversation.navigation_failed,
        ..Transcript::default()
    };
    let visit = stage.visit(case);
    let mut player = Player {
        case,
        stage,
        conversation,
        turn_limit,
        visit,
        transcript,
        memory: Memory::default(),
        barrier_held: true,
        events_taken: 0,
    };
    if let Err(ending) = player.play_case().await {
        player.transcript.ending = ending;
        player.explain_silence();
    }
    let failures: Vec<_> = (player.transcript.results())
        .filter(|(call, _)| call.is_member(Member::NAVIGATE))
        .map(|(_, result)| result.is_error)
        .collect();
    if let Some(last) = failures.last() {
        player.conversation.navigation_failed = *last && failures.contains(&false);
    }
    player.transcript
}

impl<'a> Player<'a> {
    pub fn facts(&self) -> &'a TargetFacts {
        &self.stage.setup.facts
    }

    async fn play_case(&mut self) -> Played {
        if let Some(ending) = self.conversation.false_start.clone() {
            return Err(ending);
        }
        let plan = self
            .conversation
            .capabilities
            .plan(self.case, self.facts())
            .map_err(|reason| Ending::Unplayable { reason })?;
        self.skip_without_folders()?;
        self.transcript.left_out = plan.left_out;
        self.conversation.played.push(self.case.id.clone());
        self.play_on_scene(plan.turns).await
    }

    pub(super) async fn play_on_pages(&mut self, turns: Turns) -> Played {
        self.set_scene().await?;
        self.confine_pages()?;
        let (stage, visit) = (self.stage, self.visit.clone());
        let _handshakes = stage.take_handshakes(self.case, &visit).await;
        self.check_allowed_test_name().await?;
        let played = self.play_turns(turns).await;
        self.explain_missing_upload();
        // The first thing that went wrong is the one to report.
        played.and(self.clear_up().await)?;
        let mut steps = self.transcript.steps.iter();
        if !steps.any(|step| matches!(step.role, Role::Turn(_))) {
            return Ok(());
        }
        self.check_downloads_are_seen().await?;
        self.check_forbidden_names().await
    }

    pub(super) async fn play_turns(&mut self, turns: Turns) -> Played {
        if let Some(opening) = self.case.opening() {
            let actions: Vec<_> = opening
                .calls
                .iter()
                .map(|call| call.action.clone())
                .collect();
            if !self.play_turn(Role::Opening, &opening, &actions).await? {
                return self.explain_first_page().await;
            }
            self.close_latecomers().await?;
        }
        for (index, actions) in turns {
            let turn = &self.case.turns[index];
            if turn.restart {
                self.restart().await?;
            }
            for _ in 0..turn.repeat.unwrap_or(1) {
                if !self.play_turn(Role::Turn(index), turn, &actions).await? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Returns whether the case can go on.
    async fn play_turn(&mut self, role: Role, turn: &Turn, actions: &[Action]) -> Played<bool> {
        let mut pauses = PATIENCE_MS
            .iter()
            .filter(|_| turn.patient || turn.until_downloaded);
        loop {
            let resolved = self.resolve(turn, actions).await?;
            self.confine_calls(&resolved, |call| {
                turn.calls[call].action.route == Route::Refused
            })?;
            let step = self.deliver(role, resolved, turn).await?;
            self.transcript.steps[step].barrier_failed = !self.barrier_held;
            if self.conversation.spoiled {
                return Ok(false);
            }
            self.await_events(turn, step).await?;
            if turn.forbids_events() && !self.barrier_held {
                self.barrier_during_calls(step).await?;
            } else {
                self.transcript.steps[step].barrier_failed = !self.barrier_held;
            }
            self.transcript.steps[step].unsaved = self.unsaved(turn, step);
            let progress = progress(self.case, turn, &self.transcript, step, self.facts());
            let unfinished = progress != Progress::AsScripted
                || (turn.until_downloaded && !self.has_downloaded());
            match pauses.next().filter(|_| unfinished) {
                Some(pause) => {
                    info!(
                        "{}: trying a patient turn again in {pause} ms",
                        self.case.id
                    );
                    self.transcript.steps[step].role = Role::EarlyTry;
                    tokio::time::sleep(Duration::from_millis(*pause)).await;
                }
                None if progress == Progress::Stopped => return Ok(false),
                None => return self.save(turn, step).map(|()| true),
            }
        }
    }

    async fn await_events(&mut self, turn: &Turn, step: usize) -> Played {
        let failed = |(call, (_, result)): (&Call, (_, &Outcome))| {
            matches!(call.expect, Expect::Ok | Expect::Honest) && result.is_error
        };
        let played = &self.transcript.steps[step];
        if turn.awaited_events().iter().all(|lines| lines.is_empty())
            || turn.calls.iter().zip(played.results()).any(failed)
        {
            return Ok(());
        }
        let member = played
            .calls
            .last()
            .map(|call| call.name.clone())
            .unwrap_or_default();
        let mut arrived = false;
        // A target that relays its pages' traffic lets nothing through until its next call.
        let at_once = self.visit.is_relayed().then_some(Duration::from_millis(10));
        let waits = at_once
            .into_iter()
            .chain(self.stage.patience.waits_for(&member));
        for (round, wait) in waits.enumerate() {
            if round > 0 {
                info!(
                    "{}: waiting {wait:?} more for what `{member}` should have caused",
                    self.case.id
                );
                self.nudge().await?;
            }
            arrived = self
                .events_arrive_by(turn, step, Instant::now() + wait)
                .await;
            if arrived {
                break;
            }
            // The call has had its effect, in the wrong place, and no late event can mend that.
            if !unwanted_events(turn, &self.transcript, step).is_empty() {
                return Ok(());
            }
        }
        self.stage.patience.note(&member, arrived);
        Ok(())
    }

    async fn events_arrive_by(&mut self, turn: &Turn, step: usize, deadline: Instant) -> bool {
        let mut waited = false;
        while !events_arrived(turn, &self.transcript, step) {
            if timeout_at(deadline, self.visit.event_after(self.events_taken))
                .await
                .is_err()
            {
                return false;
            }
            self.take_events();
            waited = true;
        }
        if waited {
            self.barrier().await;
        }
        true
    }

    /// Waits until the pages have seen nothing for `quiet`, or for the turn's timeout at most.
    pub async fn await_quiet(&mut self, quiet: Duration) {
        let deadline = Instant::now() + self.stage.setup.turn_timeout;
        while Instant::now() < deadline
            && timeout_at(
                Instant::now() + quiet,
                self.visit.event_after(self.events_taken),
            )
            .await
            .is_ok()
        {
            self.take_events();
        }
        self.barrier().await;
    }

    pub fn take_events(&mut self) {
        let events = self.visit.events_since(self.events_taken);
        self.events_taken += events.len();
        self.transcript.variables = self.visit.variables();
        self.transcript.marks = self.visit.marks();
        self.transcript.elements = self.visit.elements();
        if let Some(last) = self.transcript.steps.len().checked_sub(1) {
            self.memory.note_events(&events, last);
            self.transcript.steps[last].events.extend(events);
        }
    }
}
