//! Finds out whether copies of the target can run side by side.
//!
//! They cannot if they share a port, a browser or a profile. So one copy opens a page and leaves a
//! cookie, and a second must start, find neither, and end without the first being any the worse. Nor
//! may a later start find the cookie, which would mean that all starts use one profile.

use std::num::NonZeroUsize;
use std::time::Duration;

use tokio::sync::Mutex;
use toolset_test_cases::{Case, Family, parse};
use toolset_test_judge::finding::Verdict;
use toolset_test_judge::policy::Playing;
use tracing::info;

use super::Session;
use crate::play::{Setup, StartOptions};

/// Two copies share a core well if they spend most of a case waiting.
const COPIES_A_CORE: usize = 2;
const MOST_COPIES: usize = 8;
/// There is room for another copy when this much has been idle over one period.
const IDLE_CORES: f32 = 0.75;
const LOAD_PERIOD: Duration = Duration::from_secs(2);
/// An executor with its browser.
const BYTES_A_COPY: u64 = 1 << 30;
/// With less than this left to play, the check would cost more than it saves.
const FEWEST_CASES: usize = 10;
const FEWEST_SECONDS: f64 = 2.0;

const LEAVE: &str = "
page: first-WORD
pages: { first-WORD: '<h1>Page WORD</h1><script>document.cookie = `copy-WORD=1; path=/; max-age=300`; localStorage.copy = `WORD`</script>' }
turns: [{ optional: true, calls: [{ read: {}, expect: any }] }, calls: [navigate: { url: '{{site}}/first-WORD' }]]";
const LOOK: &str = "
page: second-WORD
pages: { second-WORD: '<script>if (document.cookie.includes(`copy-WORD`) || localStorage.copy === `WORD`) witness.saw(`shared`)</script>' }
turns: [calls: [navigate: { url: '{{site}}/second-WORD' }], { optional: true, calls: [list_tabs: {}] }]";
const RETURN: &str = "
turns:
  - { calls: [{ read: {}, result: { contains: [Page WORD] } }] }
  - { calls: [navigate: { url: '{{site}}/plain' }], page_saw_at_least: [open plain] }";
const CLICK: &str = "
title: check
toolset: computer
rules: [pointer.click]
turns: [{ calls: [click: Pad], page_saw_at_least: [click Pad] }]";

/// How many copies this machine has the cores and the memory for.
pub fn suited_to_machine() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let limit = system.cgroup_limits().map(|limits| limits.total_memory);
    let memory = limit.unwrap_or(u64::MAX).min(system.available_memory());
    let fitting = usize::try_from(memory / BYTES_A_COPY).unwrap_or(usize::MAX);
    (cores() * COPIES_A_CORE).min(fitting).clamp(1, MOST_COPIES)
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Returns once there is room for the copy with this number. Each core gets one at once. On cores
/// that are already busy, further copies would only slow the others down, so they wait their turn.
pub(super) async fn room_for(copy: usize, turn: &Mutex<()>) {
    if copy < cores() {
        return;
    }
    let _turn = turn.lock().await;
    let mut system = sysinfo::System::new();
    system.refresh_cpu_usage();
    loop {
        tokio::time::sleep(LOAD_PERIOD).await;
        system.refresh_cpu_usage();
        let idle = system
            .cpus()
            .iter()
            .map(|cpu| 1.0 - cpu.cpu_usage() / 100.0);
        if idle.sum::<f32>() >= IDLE_CORES {
            return info!("starting another copy of the target, because a core is idle");
        }
    }
}

/// How long the cases so far took. The first includes a start.
#[derive(Default)]
pub(super) struct Pace {
    seconds: Vec<f64>,
}

impl Pace {
    pub fn note(&mut self, seconds: f64) {
        self.seconds.push(seconds);
    }

    fn start_seconds(&self) -> f64 {
        self.seconds.first().copied().unwrap_or_default()
    }

    pub fn is_worth_copies(&self, waiting: usize) -> bool {
        let later = self.seconds.get(1..).unwrap_or_default();
        let left = later.iter().sum::<f64>() / later.len().max(1) as f64 * waiting as f64;
        waiting >= FEWEST_CASES && left > FEWEST_SECONDS.max(3.0 * self.start_seconds())
    }
}

/// Returns how often a second copy was started, and why copies must not be, if they must not. The
/// caller must then end the first copy's conversation, which the check may have disturbed.
pub(super) async fn check(
    first: &mut Session,
    like: &Case,
    pace: &Pace,
) -> (usize, Result<(), String>) {
    info!("checking whether copies of the target leave each other alone");
    let setup = first.setup();
    // A copy that waits for a port would otherwise hold the run up for minutes.
    let patience = Duration::from_secs_f64(5.0 + 3.0 * pace.start_seconds());
    let setup = Setup {
        start_timeout: setup.start_timeout.min(patience),
        turn_timeout: setup.turn_timeout.min(patience),
        ..setup.clone()
    };
    let Ok(mut second) = Session::new(setup, Vec::new()).await else {
        return (0, Err("a second server for the pages did not start".into()));
    };
    if like.toolset == Family::Computer {
        let checked = compare_desktops(first, &mut second).await;
        return (second.starts(), checked.map_err(|clash| clash.to_string()));
    }
    let mut checked = compare(first, &mut second, like, false).await;
    if matches!(checked, Err(Clash::FirstFellSilent)) {
        // It may only have reached its turn limit.
        checked = compare(first, &mut second, like, true).await;
    }
    (second.starts(), checked.map_err(|clash| clash.to_string()))
}

#[derive(Debug, thiserror::Error)]
enum Clash {
    #[error("it could not play the check for copies that clash")]
    Unchecked,
    #[error("a second copy did not work beside the first; they may need the same port or profile")]
    SecondFailed,
    #[error(
        "a second copy saw the first one's tab or cookie, so they share a browser or a profile"
    )]
    Shared,
    #[error("the first copy lost its page while a second ran, so they may share a browser")]
    FirstDisturbed,
    #[error("the first copy stopped answering while a second ran")]
    FirstFellSilent,
    #[error(
        "a new start found an earlier one's cookie or storage, so copies would share a profile"
    )]
    ProfileKept,
}

async fn compare(
    first: &mut Session,
    second: &mut Session,
    like: &Case,
    afresh: bool,
) -> Result<(), Clash> {
    let word: String = std::iter::repeat_with(fastrand::lowercase)
        .take(8)
        .collect();
    let case = |body: &str| {
        let yaml = format!(
            "title: check\nrules: [navigate.load]{}",
            body.replace("WORD", &word)
        );
        let mut cases =
            parse("the check of copies", "", &yaml).expect("the check's cases are valid");
        Case {
            stream: like.stream,
            enable: Some(StartOptions::of(like).enable),
            ..cases.remove(0)
        }
    };
    let works = |playing: &Playing| {
        let checks = playing.judgement.checks;
        checks.broken + checks.not_reached == 0
    };
    let or_silent = |playing: &Playing, clash| match playing.transcript.ending.is_silence() {
        true => Clash::FirstFellSilent,
        false => clash,
    };

    let left = first
        .play(&case(LEAVE), afresh)
        .await
        .map_err(|_| Clash::Unchecked)?;
    if !works(&left) {
        return Err(or_silent(&left, Clash::Unchecked));
    }
    let looked = second.play(&case(LOOK), true).await;
    second.end().await;
    let looked = looked.map_err(|_| Clash::SecondFailed)?;
    let sees_tab = (looked.transcript.states().flat_map(|state| &state.tabs))
        .any(|tab| tab.url.contains(&format!("first-{word}")));
    if sees_tab || sees_cookie(&looked) {
        return Err(Clash::Shared);
    }
    if !looked.opened() {
        return Err(Clash::SecondFailed);
    }
    let mut returning = case(RETURN);
    // An executor that could not read the page before has not been disturbed if it still cannot.
    let heading = format!("Page {word}");
    if !(left.transcript.results()).any(|(_, result)| result.text().contains(&heading)) {
        returning.turns.remove(0);
    }
    let returned = first
        .play(&returning, false)
        .await
        .map_err(|_| Clash::FirstDisturbed)?;
    match works(&returned) {
        true => {}
        false if returned.after.is_empty() => return Err(Clash::FirstFellSilent),
        false => return Err(or_silent(&returned, Clash::FirstDisturbed)),
    }
    match first.play(&case(LOOK), true).await {
        Ok(later) if sees_cookie(&later) => Err(Clash::ProfileKept),
        Ok(later) if later.opened() => Ok(()),
        _ => Err(Clash::Unchecked),
    }
}

/// Each job has a display of its own, so a second copy need only work beside the first.
async fn compare_desktops(first: &mut Session, second: &mut Session) -> Result<(), Clash> {
    let cases = parse("the check of copies", "", CLICK).expect("the check's case is valid");
    let works = |playing: Result<Playing, _>| {
        playing.is_ok_and(|playing| playing.judgement.verdict() == Verdict::Pass)
    };
    if !works(first.play(&cases[0], true).await) {
        return Err(Clash::Unchecked);
    }
    let beside = second.play(&cases[0], true).await;
    second.end().await;
    if !works(beside) {
        return Err(Clash::SecondFailed);
    }
    works(first.play(&cases[0], false).await)
        .then_some(())
        .ok_or(Clash::FirstFellSilent)
}

fn sees_cookie(playing: &Playing) -> bool {
    let mut events = playing.transcript.events();
    events.any(|event| event.to_string() == "note shared")
}
