//! The keeper: a small process between the harness and each target.
//!
//! Whatever the target starts stays the keeper's descendant, so the keeper can end all of it and
//! nothing else. Its standard input is a socket to the harness. It reads one [`Order`], writes
//! [`Update`], and ends the target when the socket closes, which also happens if the harness is killed.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::signal::unix::{self, SignalKind};
use tokio::time::{sleep, timeout};

use super::family::{ADOPTS_ORPHANS, Family};

/// The hidden command that runs [`keep`].
pub const COMMAND: &str = "keep-target";

const TIME_TO_OBEY_SIGTERM: Duration = Duration::from_millis(500);
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// A process of another user, or one stuck in the kernel, cannot be killed.
const KILL_ROUNDS: usize = 50;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Order {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// `None` removes a variable.
    pub variables: Vec<(OsString, Option<OsString>)>,
    pub stdin: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Update {
    Started,
    NotStarted {
        os_error: Option<i32>,
        message: String,
    },
    Exited {
        wait_status: i32,
    },
}

pub(super) fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    socket.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

pub(super) fn receive<T: DeserializeOwned>(socket: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    socket.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

/// Runs one target, and returns when nothing of it is left.
#[tokio::main(flavor = "current_thread")]
pub async fn keep() -> io::Result<()> {
    let family = Family::found()?;
    let harness = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut orders = BufReader::new(harness.try_clone()?);
    let order = receive(&mut orders)?;

    let child_ended = unix::signal(SignalKind::child())?;
    let mut terminated = unix::signal(SignalKind::terminate())?;
    let mut interrupted = unix::signal(SignalKind::interrupt())?;
    let command = match start(order, &family) {
        Ok(command) => command,
        Err(error) => {
            let (os_error, message) = (error.raw_os_error(), error.to_string());
            return send(&harness, &Update::NotStarted { os_error, message });
        }
    };
    let mut keeper = Keeper {
        family,
        harness,
        command,
        child_ended,
    };
    keeper.tell(&Update::Started);

    let (hang_up, hung_up) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || hang_up.send(io::copy(&mut orders, &mut io::sink())));
    tokio::select! {
        () = keeper.all_gone() => return Ok(()),
        _ = hung_up => {}
        _ = terminated.recv() => {}
        _ = interrupted.recv() => {}
    }
    keeper.end_all().await;
    Ok(())
}

fn start(order: Order, family: &Family) -> io::Result<Pid> {
    let mut command = Command::new(order.program);
    for (name, value) in order.variables {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    let mut child = command
        .args(order.arguments)
        .envs([family.marker()])
        .stdin(if order.stdin.is_some() {
            Stdio::piped()
        } else {
            Stdio::null()
        })
        // A target that signals its own group must not hit the keeper.
        .process_group(0)
        .spawn()?;
    if let (Some(mut pipe), Some(text)) = (child.stdin.take(), order.stdin) {
        std::thread::spawn(move || pipe.write_all(text.as_bytes()));
    }
    Ok(Pid::from_raw(child.id().cast_signed()))
}

struct Keeper {
    family: Family,
    harness: UnixStream,
    command: Pid,
    child_ended: unix::Signal,
}

impl Keeper {
    async fn end_all(&mut self) {
        let polite = (Signal::SIGTERM, TIME_TO_OBEY_SIGTERM);
        // Repeated, because a member may fork between being listed and being killed.
        let forceful = std::iter::repeat_n((Signal::SIGKILL, POLL_INTERVAL), KILL_ROUNDS);
        for (signal, patience) in std::iter::once(polite).chain(forceful) {
            for member in self.family.members() {
                let _ = kill(member, signal);
            }
            if timeout(patience, self.all_gone()).await.is_ok() {
                return;
            }
        }
    }

    /// Reaps children until the family is empty.
    async fn all_gone(&mut self) {
        loop {
            let (pid, wait_status) = match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
                Ok(WaitStatus::Exited(pid, code)) => (pid, code << 8),
                Ok(WaitStatus::Signaled(pid, signal, _)) => (pid, signal as i32),
                Err(Errno::ECHILD) => break,
                // nix has no name for a real-time signal, though the child was reaped.
                Err(_) => continue,
                Ok(_) => {
                    self.child_ended.recv().await;
                    continue;
                }
            };
            if pid == self.command {
                self.tell(&Update::Exited { wait_status });
            }
        }
        while !ADOPTS_ORPHANS && !self.family.members().is_empty() {
            sleep(POLL_INTERVAL).await;
        }
    }

    /// A harness that is gone needs no updates, and the target must be ended all the same.
    fn tell(&self, update: &Update) {
        let _ = send(&self.harness, update);
    }
}
