//! A running target.

use std::io::{self, BufReader, PipeReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use tokio::sync::{mpsc, watch};
use tokio::time::timeout;

use super::keeper::{self, Order, Update};
use super::output::Tail;
use super::{Launch, Settings, credentials, scratch};

/// How long the last output may take to arrive. A survivor can hold the pipe open for ever.
const TIME_TO_DRAIN: Duration = Duration::from_millis(200);

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("the target's command is empty")]
    NoCommand,
    #[error("the target's directory {} does not exist", .0.display())]
    NoDirectory(PathBuf),
    #[error("cannot start `{program}`: {}", advice(cause))]
    Command { program: String, cause: io::Error },
    #[error("cannot prepare to start the target: {0}")]
    Setup(io::Error),
}

fn advice(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => {
            "command not found. Check its spelling, PATH, and the #! line if it is a script".into()
        }
        io::ErrorKind::PermissionDenied => {
            "permission denied. Make it executable, or put its interpreter before it".into()
        }
        _ => cause.to_string(),
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Progress {
    /// How the command itself ended.
    status: Option<ExitStatus>,
    /// The command and all its descendants have ended.
    all_gone: bool,
    open_pipes: usize,
}

/// Dropping it ends the target and all that the target started.
///
/// It starts this same program as its keeper, so `main` must run [`crate::cli::Cli`].
#[derive(Debug)]
pub struct Process {
    keeper: Child,
    socket: UnixStream,
    progress: watch::Receiver<Progress>,
    tail: Tail,
    may_be_launcher: bool,
}

impl Process {
    pub fn start(launch: &Launch, settings: &Settings) -> Result<Self, StartError> {
        let stdin = launch.stdin.as_deref().map(|text| settings.fill(text));
        Self::spawn(&launch.prepare(settings)?, stdin, None)
    }

    /// Starts a prepared command, and sends each line of its standard output to `lines`.
    ///
    /// Its program, arguments, directory, `env` and `env_remove` are used, on top of this
    /// process's environment less real credentials. `env_clear` and its streams are not.
    pub fn spawn(
        command: &Command,
        stdin: Option<String>,
        lines: Option<mpsc::Sender<String>>,
    ) -> Result<Self, StartError> {
        if let Some(missing) = command.get_current_dir().filter(|path| !path.is_dir()) {
            return Err(StartError::NoDirectory(missing.to_owned()));
        }
        Self::start_keeper(command, stdin, lines)
            .map_err(StartError::Setup)?
            .map_err(|cause| StartError::Command {
                program: command.get_program().display().to_string(),
                cause,
            })
    }

    /// The outer error is the keeper's, and the inner one the command's.
    fn start_keeper(
        command: &Command,
        stdin: Option<String>,
        lines: Option<mpsc::Sender<String>>,
    ) -> io::Result<io::Result<Self>> {
        let (socket, keepers_socket) = UnixStream::pair()?;
        let (report, progress) = watch::channel(Progress::default());
        let tail = Tail::default();

        let (errors, stderr) = io::pipe()?;
        follow(errors, &tail, None, &report);
        // One pipe for both streams keeps their lines in order.
        let mut stdout = stderr.try_clone()?;
        if lines.is_some() {
            let output;
            (output, stdout) = io::pipe()?;
            follow(output, &tail, lines, &report);
        }

        let keeper = keeper_command(command)?
            .stdin(OwnedFd::from(keepers_socket))
            .stdout(stdout)
            .stderr(stderr)
            .spawn()?;
        let process = Self {
            keeper,
            socket,
            progress,
            tail,
            may_be_launcher: true,
        };

        keeper::send(&process.socket, &order(command, stdin))?;
        let mut updates = BufReader::new(process.socket.try_clone()?);
        if let Update::NotStarted { os_error, message } = keeper::receive(&mut updates)? {
            let cause = os_error.map(io::Error::from_raw_os_error);
            return Ok(Err(cause.unwrap_or_else(|| io::Error::other(message))));
        }
        std::thread::spawn(move || {
            while let Ok(Update::Exited { wait_status }) = keeper::receive(&mut updates) {
                report.send_modify(|now| now.status = Some(ExitStatus::from_raw(wait_status)));
            }
            report.send_modify(|now| now.all_gone = true);
        });
        Ok(Ok(process))
    }

    /// Call this at the target's first request. A command that is still running then is the
    /// executor itself, so its exit counts even if it leaves a browser behind.
    pub fn made_contact(&mut self) {
        if self.progress.borrow().status.is_none() {
            self.may_be_launcher = false;
        }
    }

    /// Waits for the target to end. Cancel-safe, and may be called again.
    ///
    /// A command that exits 0 before [`Self::made_contact`] is taken for a launcher: it has ended
    /// only when all that it started has.
    pub async fn exited(&mut self) -> ExitStatus {
        let may_be_launcher = self.may_be_launcher;
        let is_final = |status: ExitStatus| !(may_be_launcher && status.success());
        self.until(|now| now.all_gone || now.status.is_some_and(is_final))
            .await;
        let _ = timeout(TIME_TO_DRAIN, self.until(|now| now.open_pipes == 0)).await;
        let killed = ExitStatus::from_raw(nix::sys::signal::SIGKILL as i32);
        self.progress.borrow().status.unwrap_or(killed)
    }

    /// The last few kilobytes of standard output and standard error, with real keys masked.
    pub fn output_tail(&self) -> String {
        self.tail.text()
    }

    /// Ends whatever is left of the target, and waits until it is gone.
    pub async fn stop(mut self) {
        self.hang_up();
        self.until(|now| now.all_gone).await;
    }

    async fn until(&mut self, condition: impl FnMut(&Progress) -> bool) {
        // An error means that all threads have ended, and with them the target.
        let _ = self.progress.wait_for(condition).await;
    }

    fn hang_up(&self) {
        let _ = self.socket.shutdown(Shutdown::Write);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.hang_up();
        let _ = self.keeper.wait();
    }
}

fn keeper_command(command: &Command) -> io::Result<Command> {
    let mut keeper = Command::new(std::env::current_exe()?);
    keeper.arg(keeper::COMMAND).env("TMPDIR", scratch::path()?);
    for name in credentials::withheld() {
        keeper.env_remove(name);
    }
    if let Some(directory) = command.get_current_dir() {
        keeper.current_dir(directory);
    }
    Ok(keeper)
}

fn order(command: &Command, stdin: Option<String>) -> Order {
    Order {
        program: command.get_program().to_owned(),
        arguments: command.get_args().map(ToOwned::to_owned).collect(),
        variables: command
            .get_envs()
            .map(|(name, value)| (name.to_owned(), value.map(ToOwned::to_owned)))
            .collect(),
        stdin,
    }
}

fn follow(
    pipe: PipeReader,
    tail: &Tail,
    lines: Option<mpsc::Sender<String>>,
    report: &watch::Sender<Progress>,
) {
    let (tail, report) = (tail.clone(), report.clone());
    report.send_modify(|now| now.open_pipes += 1);
    std::thread::spawn(move || {
        tail.follow(pipe, lines);
        report.send_modify(|now| now.open_pipes -= 1);
    });
}
