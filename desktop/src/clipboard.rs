//! Reads the clipboard, since an executor may type by pasting.

use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, Window, WindowClass};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use crate::Error;

/// How long the clipboard's owner gets to answer.
const DEADLINE: Duration = Duration::from_secs(1);
const MAX_WORDS: u32 = 4 << 10;

pub(crate) struct Clipboard {
    x11: RustConnection,
    window: Window,
    selection: Atom,
    utf8: Atom,
}

impl Clipboard {
    pub fn connect(display: &str) -> Result<Self, Error> {
        let (x11, screen) = x11rb::connect(Some(display))?;
        let (root, window) = (x11.setup().roots[screen].root, x11.generate_id()?);
        let (class, plain) = (WindowClass::INPUT_ONLY, Default::default());
        x11.create_window(0, window, root, 0, 0, 1, 1, 0, class, 0, &plain)?;
        let selection = x11.intern_atom(false, b"CLIPBOARD")?.reply()?.atom;
        let utf8 = x11.intern_atom(false, b"UTF8_STRING")?.reply()?.atom;
        Ok(Self {
            x11,
            window,
            selection,
            utf8,
        })
    }

    /// Empty if nobody offers any.
    pub fn text(&self) -> Result<String, Error> {
        let (x11, window, selection) = (&self.x11, self.window, self.selection);
        x11.convert_selection(window, selection, self.utf8, selection, CURRENT_TIME)?;
        x11.flush()?;
        let deadline = Instant::now() + DEADLINE;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match x11.poll_for_event()? {
                Some(Event::SelectionNotify(answer)) if answer.property == NONE => break,
                Some(Event::SelectionNotify(answer)) => {
                    let any = AtomEnum::ANY;
                    let text =
                        x11.get_property(true, window, answer.property, any, 0, MAX_WORDS)?;
                    return Ok(String::from_utf8_lossy(&text.reply()?.value).into_owned());
                }
                Some(_) => {}
                None => {
                    let socket = PollFd::new(x11.stream().as_fd(), PollFlags::POLLIN);
                    let left = PollTimeout::try_from(left).unwrap_or(PollTimeout::ZERO);
                    let _ = poll(&mut [socket], left);
                }
            }
        }
        Ok(String::new())
    }
}
