//! A display, its witness and its relay, put together.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs, io, iter};

use tempfile::TempDir;
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use toolset_test_pages::EventKind;
use toolset_test_pages::marks::Colour;

use crate::relay::Relay;
use crate::server::{DEADLINE, Server};
use crate::witness::{Sink, Witness};
use crate::{Error, Size, Stripes, layout};

/// Dropping it ends the display.
pub struct Desktop {
    witness: Arc<Witness>,
    relay: Relay,
    server: Server,
    run_mark: Stripes,
    is_clean: AtomicBool,
    probe: Mutex<Option<Probe>>,
    folder: TempDir,
}

/// What a case needs to know of the desktop that was opened for it.
#[derive(Debug)]
pub struct Scene {
    pub marks: BTreeMap<String, Colour>,
    /// A file that is not there. If a command creates it, that is reported as `ran a command`.
    pub probe: PathBuf,
    /// The case aims at a fixed mark on which the executor may believe that the pointer still is.
    pub pointer_was_on_a_mark: bool,
}

struct Probe {
    path: PathBuf,
    sink: Sink,
}

impl Desktop {
    pub async fn start(size: Size) -> Result<Self, Error> {
        // In /tmp, as X's own sockets are. A socket's path must be short, and the probe's must
        // mean the same in any shell and in any letter case.
        let name: String = iter::repeat_with(fastrand::lowercase).take(10).collect();
        let folder = tempfile::Builder::new()
            .prefix(&format!("toolset_test_{name}"))
            .rand_bytes(0)
            .permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .tempdir_in("/tmp")?;
        fs::write(folder.path().join("xauthority"), "")?;
        let run_mark = Stripes::random();
        let (path, mark) = (folder.path().to_owned(), run_mark.clone());
        let starting = spawn_blocking(move || {
            let server = Server::start(size, &path)?;
            Witness::start(&server, size, mark).map(|witness| (server, witness))
        });
        let (server, witness) = starting.await.map_err(io::Error::other)??;
        Ok(Self {
            witness,
            relay: Relay::start(server.vnc_socket.clone()).await?,
            server,
            run_mark,
            is_clean: AtomicBool::new(true),
            probe: Mutex::default(),
            folder,
        })
    }

    /// The value for `DISPLAY`.
    pub fn display(&self) -> &str {
        &self.server.display
    }

    /// On 127.0.0.1. It asks for no password.
    pub fn vnc_port(&self) -> u16 {
        self.relay.port
    }

    /// The variables that lead a program here, and away from the user's own desktop. Those with no
    /// value are to be removed.
    pub fn environment(&self) -> Vec<(&'static str, Option<String>)> {
        let no_cookies = self.folder.path().join("xauthority");
        let mut variables = vec![
            ("DISPLAY", Some(self.display().to_owned())),
            ("TOOLSET_TEST_VNC_PORT", Some(self.vnc_port().to_string())),
            ("XAUTHORITY", Some(no_cookies.display().to_string())),
            ("XDG_SESSION_TYPE", Some("x11".into())),
            ("WAYLAND_DISPLAY", None),
        ];
        // xdotool types only ASCII with no locale, and containers often have none.
        let is_unset = |name| env::var_os(name).is_none_or(|value| value.is_empty());
        if ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().all(is_unset) {
            variables.push(("LANG", Some("C.UTF-8".into())));
        }
        variables
    }

    /// The random stripes that this display alone shows.
    pub fn run_mark(&self) -> &Stripes {
        &self.run_mark
    }

    /// Begins a case with a clean keyboard and pointer, and a mark for each of `names`. From now on
    /// `sink` is told what happens.
    pub async fn open(
        &self,
        names: &[&str],
        sink: impl Fn(EventKind, &str) + Send + Sync + 'static,
    ) -> Result<Scene, Error> {
        let pads = layout::pads(names)?;
        let sink = Arc::new(sink);
        let path = self.folder.path().join(fastrand::u32(..).to_string());
        *self.probe.lock().unwrap_or_else(PoisonError::into_inner) = Some(Probe {
            path: path.clone(),
            sink: sink.clone(),
        });
        let layout = self
            .ask(move |witness| witness.open(&pads, Some(sink)))
            .await;
        self.is_clean.store(layout.is_ok(), Ordering::Relaxed);
        let layout = layout?;
        Ok(Scene {
            marks: layout.colours(),
            pointer_was_on_a_mark: layout.was_left_on(names),
            probe: path,
        })
    }

    /// Returns once all input that clients have written so far has been reported, along with what
    /// is still held down. It does not sleep.
    pub async fn barrier(&self) -> Result<(), Error> {
        let all_up = self.ask(Witness::barrier).await;
        self.is_clean
            .store(matches!(all_up, Ok(true)), Ordering::Relaxed);
        if let Some(probe) = &*self.probe.lock().unwrap_or_else(PoisonError::into_inner)
            && fs::remove_file(&probe.path).is_ok()
        {
            (probe.sink)(EventKind::Ran, "a command");
        }
        all_up.map(drop)
    }

    /// Whether the latest barrier found every key and button up. If not, the executor must be
    /// stopped before the next case: Xvnc lets nobody else release a VNC client's button.
    pub fn is_clean(&self) -> bool {
        self.is_clean.load(Ordering::Relaxed)
    }

    async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&Witness) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let witness = self.witness.clone();
        let asking = async {
            self.relay.drain().await;
            spawn_blocking(move || question(&witness)).await
        };
        let answer = timeout(DEADLINE, asking).await;
        answer
            .map_err(|_| Error::Unresponsive)?
            .map_err(io::Error::other)?
    }
}
