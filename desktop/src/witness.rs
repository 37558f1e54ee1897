//! The X client that fills the display. Its calls block, each for a few round trips.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use toolset_test_pages::EventKind;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::sync::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, AutoRepeatMode, BUTTON_RELEASE_EVENT, ChangeKeyboardControlAux, ClientMessageEvent,
    ConfigureWindowAux, ConnectionExt, CreateWindowAux, EventMask, InputFocus, KEY_PRESS_EVENT,
    KEY_RELEASE_EVENT, KeyButMask, StackMode, Window, WindowClass,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT, CURRENT_TIME, NONE};
use xkeysym::Keysym;

use crate::clipboard::Clipboard;
use crate::interpreter::{Input, Interpreter, Moment};
use crate::keymap::Keymap;
use crate::layout::Layout;
use crate::paint::Canvas;
use crate::recorder::Recorder;
use crate::server::{DEADLINE, Server};
use crate::vnc::Vnc;
use crate::{Error, Size, Stripes};

const BUTTONS: std::ops::RangeInclusive<u8> = 1..=9;

pub(crate) type Sink = Arc<dyn Fn(EventKind, &str) + Send + Sync>;

pub(crate) struct Witness {
    x11: RustConnection,
    /// The server answers it only when no other X client has a request waiting.
    last_in_line: RustConnection,
    window: Window,
    canvas: Canvas,
    clipboard: Clipboard,
    vnc: Vnc,
    next_ping: AtomicU32,
    state: Mutex<State>,
    heard_ping: Condvar,
}

struct State {
    interpreter: Interpreter,
    keymap: Keymap,
    sink: Option<Sink>,
    recorder: Recorder,
    /// The latest number that the witness has heard from itself, behind all that came before.
    ping: u32,
}

impl State {
    fn pass_on(&mut self) {
        for (kind, subject) in self.interpreter.take_events() {
            if let Some(sink) = &self.sink {
                sink(kind, &subject);
            }
        }
    }
}

impl Witness {
    pub fn start(server: &Server, size: Size, run_mark: Stripes) -> Result<Arc<Self>, Error> {
        let (x11, screen) = x11rb::connect(Some(&server.display))?;
        let window = fill_display(&x11, screen, size)?;
        let (last_in_line, _) = x11rb::connect(Some(&server.display))?;
        last_in_line.sync_set_priority(NONE, -1)?.check()?;
        let witness = Arc::new(Self {
            last_in_line,
            canvas: Canvas::new(&x11, window, size, run_mark)?,
            clipboard: Clipboard::connect(&server.display)?,
            vnc: Vnc::connect(&server.vnc_socket)?,
            next_ping: AtomicU32::new(1),
            state: Mutex::new(State {
                interpreter: Interpreter::new(Layout::new(size, &[], (0, 0))),
                keymap: Keymap::fetch(&x11)?,
                sink: None,
                recorder: Recorder::start(&server.display, window)?,
                ping: 0,
            }),
            heard_ping: Condvar::new(),
            x11,
            window,
        });
        let listener = witness.clone();
        thread::spawn(move || listener.listen());
        witness.open(&[], None)?;
        Ok(witness)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns only once the server has gone.
    fn listen(&self) -> Result<(), Error> {
        loop {
            self.take(self.x11.wait_for_event()?)?;
        }
    }

    fn take(&self, event: Event) -> Result<(), Error> {
        let state = &mut *self.state();
        let (input, moment) = match event {
            Event::ClientMessage(ping) => {
                state.ping = ping.data.as_data32()[0];
                self.heard_ping.notify_all();
                return Ok(());
            }
            Event::MappingNotify(_) => {
                state.keymap.note(state.recorder.until_notice());
                return Ok(());
            }
            Event::MotionNotify(e) => (Input::Motion, moment(e.time, e.root_x, e.root_y, e.state)),
            Event::ButtonPress(e) | Event::ButtonRelease(e) => {
                let input = match event {
                    Event::ButtonPress(_) => Input::ButtonDown(e.detail),
                    _ => Input::ButtonUp(e.detail),
                };
                (input, moment(e.time, e.root_x, e.root_y, e.state))
            }
            Event::KeyPress(e) | Event::KeyRelease(e) => {
                let input = match event {
                    Event::KeyPress(_) => {
                        Input::KeyDown(e.detail, state.keymap.key(&self.x11, e.detail)?)
                    }
                    _ => Input::KeyUp(e.detail),
                };
                (input, moment(e.time, e.root_x, e.root_y, e.state))
            }
            _ => return Ok(()),
        };
        let interpreter = &mut state.interpreter;
        let lamp_was_on = interpreter.lamp_is_on;
        interpreter.feed(input, moment);
        if std::mem::take(&mut interpreter.wants_paste) {
            interpreter.insert(&self.clipboard.text()?);
        }
        if interpreter.lamp_is_on != lamp_was_on {
            self.canvas
                .paint(&self.x11, &interpreter.layout, !lamp_was_on)?;
            self.x11.sync()?;
        }
        state.pass_on();
        Ok(())
    }

    /// Returns once all input that is in the server's sockets has been interpreted.
    fn catch_up(&self) -> Result<MutexGuard<'_, State>, Error> {
        // The server polls all its sockets before it turns from one connection to another.
        self.x11.sync()?;
        self.last_in_line.sync()?;
        let ping = self.next_ping.fetch_add(1, Ordering::Relaxed);
        let message = ClientMessageEvent::new(32, self.window, AtomEnum::NOTICE, [ping; 5]);
        self.x11
            .send_event(false, self.window, EventMask::NO_EVENT, message)?;
        self.x11.flush()?;
        let is_owed = |state: &mut State| state.ping < ping;
        match self
            .heard_ping
            .wait_timeout_while(self.state(), DEADLINE, is_owed)
        {
            Ok((state, wait)) if !wait.timed_out() => Ok(state),
            _ => Err(Error::Unresponsive),
        }
    }

    /// Reports all that has happened, and returns whether every key and button is up.
    pub fn barrier(&self) -> Result<bool, Error> {
        let mut state = self.catch_up()?;
        state.interpreter.sum_up();
        state.pass_on();
        Ok(state.interpreter.held().is_empty())
    }

    /// Clears away the last case, and paints the next.
    pub fn open(&self, pads: &[String], sink: Option<Sink>) -> Result<Layout, Error> {
        let x11 = &self.x11;
        let mut state = self.catch_up()?;
        state.sink = None;
        let pointer = x11.query_pointer(self.window)?.reply()?;
        let layout = (state.interpreter.layout).next(pads, (pointer.root_x, pointer.root_y));
        // An executor that has a browser too may have opened its window here.
        let on_top = ConfigureWindowAux::new().stack_mode(StackMode::ABOVE);
        x11.configure_window(self.window, &on_top)?;
        x11.set_input_focus(InputFocus::POINTER_ROOT, self.window, CURRENT_TIME)?;
        self.release_all()?;
        if pointer.mask.contains(KeyButMask::LOCK)
            && let Some(code) = state.keymap.keycode_of(Keysym::Caps_Lock)
        {
            self.fake(KEY_PRESS_EVENT, code)?;
            self.fake(KEY_RELEASE_EVENT, code)?;
        }
        state.keymap.restore(x11)?;
        drop(state);
        self.canvas.paint(x11, &layout, false)?;
        x11.sync()?;

        // Only VNC releases a button that VNC pressed.
        self.vnc.rest_pointer(layout.rest())?;
        // Xvnc loses a character that is not on the keyboard if it is the first key from VNC.
        self.vnc.tap(Keysym::Shift_L)?;

        let mut state = self.catch_up()?;
        if let Some(name) = state.interpreter.held().pop() {
            return Err(Error::StillHeld(name));
        }
        state.recorder.skip_the_rest();
        state.keymap.forget_loans();
        state.interpreter = Interpreter::new(layout.clone());
        state.sink = sink;
        Ok(layout)
    }

    fn release_all(&self) -> Result<(), Error> {
        let keys = self.x11.query_keymap()?.reply()?.keys;
        let is_down = |code: &u8| keys[usize::from(code / 8)] & 1 << (code % 8) != 0;
        for code in (0..=u8::MAX).filter(is_down) {
            self.fake(KEY_RELEASE_EVENT, code)?;
        }
        BUTTONS
            .into_iter()
            .try_for_each(|button| self.fake(BUTTON_RELEASE_EVENT, button))
    }

    fn fake(&self, kind: u8, detail: u8) -> Result<(), Error> {
        self.x11
            .xtest_fake_input(kind, detail, CURRENT_TIME, NONE, 0, 0, 0)?;
        Ok(())
    }
}

fn moment(ms: u32, x: i16, y: i16, state: KeyButMask) -> Moment {
    let modifiers = [
        KeyButMask::CONTROL,
        KeyButMask::MOD1,
        KeyButMask::SHIFT,
        KeyButMask::MOD4,
    ];
    Moment {
        ms,
        pointer: (x, y),
        modifiers: modifiers.map(|mask| state.contains(mask)),
        caps_lock: state.contains(KeyButMask::LOCK),
    }
}

/// There is no window manager, which would keep some chords for itself.
fn fill_display(x11: &RustConnection, screen: usize, size: Size) -> Result<Window, Error> {
    let (root, window) = (x11.setup().roots[screen].root, x11.generate_id()?);
    let Size { width, height } = size;
    let input = EventMask::KEY_PRESS
        | EventMask::KEY_RELEASE
        | EventMask::BUTTON_PRESS
        | EventMask::BUTTON_RELEASE
        | EventMask::POINTER_MOTION;
    x11.create_window(
        COPY_DEPTH_FROM_PARENT,
        window,
        root,
        0,
        0,
        width,
        height,
        0,
        WindowClass::INPUT_OUTPUT,
        COPY_FROM_PARENT,
        &CreateWindowAux::new()
            .override_redirect(1)
            .event_mask(input),
    )?;
    x11.map_window(window)?;
    // A held key would otherwise count as many.
    let no_repeat = ChangeKeyboardControlAux::new().auto_repeat_mode(AutoRepeatMode::OFF);
    x11.change_keyboard_control(&no_repeat)?.check()?;
    Ok(window)
}
