//! Starts the CLI as often as a case needs, and follows each start to its end.

use std::io;
use std::net::Ipv4Addr;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};
use toolset_test_cases::{AgentCase, Case, CaseKind, Hook, Resume};
use toolset_test_contract::RuleId;
use toolset_test_judge::transcript::{Ending, Refusal, Role, Transcript};
use toolset_test_mock::live::{Incoming, LiveServer};

use super::log::{AgentLog, End, Purpose, Start};
use super::model::Model;
use super::sandbox::{Sandbox, asks_own_hook, hooks_of};
use super::writer::TranscriptWriter;
use super::{AgentSetup, RefusedAction, events};
use crate::play::{Setup, Stage, StartFailure};
use crate::target::Process;

/// A start's requests and events, beyond what its case calls for. Past these the CLI is looping.
const SPARE_REQUESTS: usize = 50;
const SPARE_EVENTS: usize = 200;
const LINE_BACKLOG: usize = 16;
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);

struct Player<'a> {
    case: &'a AgentCase,
    setup: &'a AgentSetup,
    timeouts: &'a Setup,
    sandbox: &'a Sandbox<'a>,
    model: Model<'a>,
    session: String,
    /// The mock's first refusal since it last accepted a request. Those of its retries would hide the cause.
    refusals: Vec<Refusal>,
}

/// Fails if the CLI cannot be started, or never calls the mock.
pub async fn play(
    whole: &Case,
    setup: &AgentSetup,
    stage: &Stage,
) -> Result<Transcript, StartFailure> {
    let CaseKind::Agent(case) = &whole.kind else {
        unreachable!("a selection holds only cases for its own kind of target");
    };
    let log = AgentLog {
        stand_in: setup.server.is_none(),
        own_hook: setup.hook.has_own_hook(),
        own_matchers: setup.hook.is_selective() && asks_own_hook(case),
        chrome: setup.cli.has("--chrome"),
        print: setup.cli.has("-p") || setup.cli.has("--print"),
        wanted_tools: setup.wanted_tools(),
        ..AgentLog::default()
    };
    if let Some(ending) = ending_without_a_start(case, &log) {
        return Ok(Transcript {
            agent: Some(log),
            ending,
            ..Transcript::default()
        });
    }
    let visit = stage.visit(whole);
    if let RefusedAction::Click(name) = &setup.refused {
        visit.set("refused_element", name.clone());
    }
    let sandbox = Sandbox::create(setup, case, stage.setup.turn_timeout)?;
    let writer = TranscriptWriter::new(log, visit, sandbox.root())?;
    let mut player = Player {
        case,
        setup,
        timeouts: &stage.setup,
        sandbox: &sandbox,
        model: Model::new(setup, case, sandbox.root(), writer),
        session: String::new(),
        refusals: Vec::new(),
    };
    let mut next = Some(match case.cli.stray_servers {
        true => player.fresh(Purpose::Lax),
        false => player.fresh(Purpose::Fresh),
    });
    while let Some(start) = next {
        stage.count_start();
        player.run(start).await?;
        next = player.next_start();
    }
    Ok(player.finish())
}

fn ending_without_a_start(case: &AgentCase, log: &AgentLog) -> Option<Ending> {
    let reason = if case.cli.chrome || (log.chrome && case.rules[0] == RuleId::CLI_TOOLS) {
        match (log.chrome, log.print) {
            (true, true) => return Some(Ending::Played),
            (true, false) => {
                "--chrome needs a login, so its tools cannot be tried; the other cases use the stand-in"
            }
            (false, _) => "the launch line does not have --chrome",
        }
    } else if !log.own_hook && hooks_of(case).any(|hook| hook == Hook::OwnGarbled) {
        "it is about your own hook, which --hook or --settings names"
    } else {
        return None;
    };
    Some(Ending::Unplayable {
        reason: reason.into(),
    })
}

impl Player<'_> {
    fn fresh(&self, purpose: Purpose) -> Start {
        Start {
            purpose,
            prompts: 1 + usize::from(self.case.cli.queued_prompt),
            ..Start::default()
        }
    }

    fn next_start(&mut self) -> Option<Start> {
        let last = self.model.writer.log.starts.last()?;
        let (purpose, deferred) = (last.purpose, last.deferred());
        if purpose == Purpose::Lax {
            return Some(self.fresh(Purpose::Fresh));
        }
        let (index, may_resume) = match purpose {
            Purpose::Resume(index) if !self.sent_a_step_in_last_start() => (index + 1, true),
            _ => (0, deferred),
        };
        if let Some(resume) = may_resume.then(|| self.prepare_resume(index)).flatten() {
            return (deferred || resume.prompt).then(|| Start {
                purpose: Purpose::Resume(index),
                prompts: usize::from(resume.prompt),
                had_deferred_call: deferred,
                ..Start::default()
            });
        }
        // A deferral that nobody approves ends its session, and the rest is played in a new one.
        let in_a_turn = matches!(
            self.model.writer.transcript.steps.last()?.role,
            Role::Turn(_)
        );
        let got_further =
            in_a_turn && (purpose != Purpose::Fresh || self.sent_a_step_in_last_start());
        (deferred && got_further && self.model.has_turns_left()).then(|| self.fresh(Purpose::Fresh))
    }

    fn sent_a_step_in_last_start(&self) -> bool {
        let log = &self.model.writer.log;
        log.acts
            .last()
            .is_some_and(|act| act.start + 1 == log.starts.len())
    }

    /// Sets the hook's new answer about the latest turn's deferred call, if the turn says to.
    fn prepare_resume(&mut self, index: usize) -> Option<Resume> {
        let writer = &self.model.writer;
        let step = writer.transcript.steps.len().checked_sub(1)?;
        let Role::Turn(turn) = writer.transcript.steps[step].role else {
            return None;
        };
        let turn = &self.case.turns[turn];
        let resume = turn.resume.get(index)?.clone();
        let mut acts = writer.log.acts.iter().filter(|act| act.step == step);
        let deferred = acts.find(|act| turn.calls[act.position].hook() == Hook::Defer)?;
        self.model.set_answer(deferred.alone.clone(), resume.hook);
        Some(resume)
    }

    async fn run(&mut self, start: Start) -> Result<(), StartFailure> {
        let purpose = start.purpose;
        self.model.writer.start = Start {
            at_ms: self.model.writer.visit.elapsed_ms(),
            ..start
        };
        let stdin = self.model.begin()?;
        // A mock of its own, so that a late request of one start cannot reach the next.
        let mut mock = LiveServer::start(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?, None);
        let base_url = format!("http://{}", mock.address());
        let command = self.sandbox.command(&base_url, purpose, &self.session)?;
        let (sender, mut lines) = mpsc::channel(LINE_BACKLOG);
        let mut process = Process::spawn(&command, Some(stdin), Some(sender))?;

        let (end, requests) = self.follow(&mut process, &mut mock, &mut lines).await?;
        let output = events::other_lines(&process.output_tail());
        self.model.writer.read_activity().await?;
        process.stop().await;
        let drain = async {
            while let Some(line) = lines.recv().await {
                events::read(&line, &mut self.model.writer.start, &mut self.session);
            }
        };
        let _ = timeout(TIME_TO_DRAIN, drain).await;
        self.model.writer.read_activity().await?;

        let writer = &mut self.model.writer;
        let start = Start {
            end,
            output,
            ..std::mem::take(&mut writer.start)
        };
        self.setup.past_starts.learn(&start);
        if requests == 0 && writer.log.starts.is_empty() {
            return Err(no_request(start));
        }
        writer.log.starts.push(start);
        Ok(())
    }

    /// Returns how the start ended, and how many requests it sent.
    async fn follow(
        &mut self,
        process: &mut Process,
        mock: &mut LiveServer,
        lines: &mut mpsc::Receiver<String>,
    ) -> io::Result<(End, usize)> {
        let calls = self.case.calls().count();
        let (mut requests, mut events, mut last_activity) = (0, 0, Instant::now());
        while requests <= SPARE_REQUESTS + 8 * calls {
            let (allowed_silence, end) = self.allowed_silence(requests);
            tokio::select! {
                incoming = mock.next() => {
                    process.made_contact();
                    requests += 1;
                    self.handle_request(incoming).await?;
                    last_activity = Instant::now();
                }
                Some(line) = lines.recv() => {
                    let start = &mut self.model.writer.start;
                    if events::read(&line, start, &mut self.session) && events < SPARE_EVENTS + 2 * calls {
                        (events, last_activity) = (events + 1, Instant::now());
                    }
                }
                status = process.exited() => {
                    return Ok((End::Exited { status: status.to_string() }, requests));
                }
                () = sleep_until(last_activity + allowed_silence) => return Ok((end, requests)),
            }
        }
        Ok((End::Looped, requests))
    }

    /// How long the CLI may now be silent, and how the start has ended if it is.
    fn allowed_silence(&self, requests: usize) -> (Duration, End) {
        let (start, past_starts) = (&self.model.writer.start, &self.setup.past_starts);
        let owed = start.prompts + usize::from(start.had_deferred_call);
        let is_done = start.results.len() >= owed && !self.model.has_subagent_at_work();
        if is_done || start.deferred() {
            let grace = past_starts.exit_grace(self.timeouts.turn_timeout);
            let seconds = grace.as_secs_f64();
            return (grace, End::Lingered { seconds });
        }
        let silence = past_starts.silence(match requests {
            0 => self.timeouts.start_timeout,
            _ => self.timeouts.turn_timeout,
        });
        let seconds = silence.as_secs_f64();
        (silence, End::TimedOut { seconds })
    }

    async fn handle_request(&mut self, incoming: Incoming) -> io::Result<()> {
        match incoming {
            Incoming::Accepted(exchange) => {
                self.refusals.clear();
                self.model.answer(exchange).await?;
            }
            Incoming::Refused { violations, .. } if self.refusals.is_empty() => {
                self.refusals = violations.into_iter().map(Refusal::from).collect();
            }
            Incoming::Refused { .. } => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Transcript {
        if !self.refusals.is_empty() {
            let refusals = self.refusals;
            self.model.writer.transcript.ending = Ending::Refused { refusals };
        } else if self.model.has_turns_left() {
            self.model.writer.transcript.ending = self.model.early_ending();
        }
        self.model.writer.finish()
    }
}

fn no_request(start: Start) -> StartFailure {
    let results = start.results.iter().map(|result| result.text.as_str());
    let output = Vec::from_iter([start.output.as_str()].into_iter().chain(results)).join("\n");
    let lower = output.to_lowercase();
    let wants_login = ["login", "log in", "logged in", "sign in"]
        .iter()
        .any(|words| lower.contains(words));
    let advice = if wants_login {
        "It asks for a login. It gets a fresh home and a dummy ANTHROPIC_API_KEY, never your login, and must work with those."
    } else {
        "It must read a prompt as stream-json from a pipe, and call ANTHROPIC_BASE_URL. Its environment is empty but for PATH; --env adds to it."
    };
    StartFailure::NoRequest {
        what: format!("never called the mock: {}", start.end),
        advice: advice.into(),
        output,
    }
}
