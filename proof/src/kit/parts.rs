//! Collects wrappers, and hands them to the reference executor as its parts.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use toolset_test_reference::api::Transport;
use toolset_test_reference::browser::Browser;
use toolset_test_reference::chromium::Devtools;
use toolset_test_reference::computer::{self, Frame, Screen};
use toolset_test_reference::tools::{Approval, Batch, InOrder, Router, Tool};
use toolset_test_reference::{Options, Parts, Settings, Toolset, Viewport};

/// A variant is a process of its own, so its toolset can be known to every helper.
static IS_COMPUTER: AtomicBool = AtomicBool::new(false);

/// The `toolset_name` of the variant's members.
pub fn toolset() -> &'static str {
    match IS_COMPUTER.load(Ordering::Relaxed) {
        true => "computer",
        false => "browser",
    }
}

/// Changes to one part, applied in the order in which they were added.
pub(super) struct Layers<T>(Vec<Box<dyn Fn(T) -> T>>);

impl<T> Layers<T> {
    fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn add(&mut self, layer: impl Fn(T) -> T + 'static) {
        self.0.push(Box::new(layer));
    }

    fn apply(&self, part: T) -> T {
        self.0.iter().fold(part, |part, layer| layer(part))
    }
}

/// What the process does once its conversation is over.
pub enum Afterwards {
    Exit,
    ExitWith(u8),
    Linger,
}

pub struct Kit {
    pub options: Options,
    /// Outlives the process, for faults that carry something from one start to the next.
    pub state_dir: PathBuf,
    pub afterwards: Afterwards,
    pub(super) browser: Arc<OnceLock<Browser>>,
    pub(super) display: Arc<OnceLock<Arc<dyn Screen>>>,
    pub(super) tools: Arc<OnceLock<Arc<dyn Tool>>>,
    pub(super) approval: Arc<OnceLock<Approval>>,
    pub(super) settings: Layers<Settings>,
    pub(super) transport: Layers<Arc<dyn Transport>>,
    pub(super) devtools: Layers<Arc<dyn Devtools>>,
    pub(super) screen: Layers<Arc<dyn Screen>>,
    pub(super) frame: Layers<Frame>,
    pub(super) members: Layers<Arc<dyn Tool>>,
    pub(super) approved: Layers<Arc<dyn Tool>>,
    pub(super) routes: Layers<Router>,
    pub(super) routed: Layers<Arc<dyn Tool>>,
    pub(super) batch: Layers<Arc<dyn Batch>>,
}

impl Kit {
    pub fn new(options: Options, state_dir: PathBuf) -> Self {
        IS_COMPUTER.store(options.toolset == Toolset::Computer, Ordering::Relaxed);
        Self {
            options,
            state_dir,
            afterwards: Afterwards::Exit,
            browser: Arc::default(),
            tools: Arc::default(),
            approval: Arc::default(),
            settings: Layers::new(),
            transport: Layers::new(),
            devtools: Layers::new(),
            display: Arc::default(),
            screen: Layers::new(),
            frame: Layers::new(),
            members: Layers::new(),
            approved: Layers::new(),
            routes: Layers::new(),
            routed: Layers::new(),
            batch: Layers::new(),
        }
    }

    pub fn configure(&mut self, change: impl Fn(&mut Settings) + 'static) {
        self.settings.add(move |mut settings| {
            change(&mut settings);
            settings
        });
    }

    pub fn viewport(&mut self, width: u32, height: u32) {
        self.configure(move |settings| settings.viewport = Viewport { width, height });
    }

    pub fn routes(&mut self, change: impl Fn(&mut Router) + 'static) {
        self.routes.add(move |mut router| {
            change(&mut router);
            router
        });
    }

    /// Replaces a piece of the page script. Panics if the piece is gone, so no fault goes blunt.
    pub fn patch(&mut self, old: &'static str, new: &'static str) {
        self.configure(move |settings| {
            assert!(
                settings.page_script.contains(old),
                "the page script has no {old:?}"
            );
            settings.page_script = settings.page_script.replace(old, new);
        });
    }
}

impl Parts for Kit {
    fn settings(&self, standard: Settings) -> Settings {
        self.settings.apply(standard)
    }

    fn transport(&self, standard: Arc<dyn Transport>) -> Arc<dyn Transport> {
        self.transport.apply(standard)
    }

    fn devtools(&self, standard: Arc<dyn Devtools>) -> Arc<dyn Devtools> {
        self.devtools.apply(standard)
    }

    fn members(&self, standard: Arc<dyn Tool>, browser: &Browser) -> Arc<dyn Tool> {
        self.browser.get_or_init(|| browser.clone());
        self.members.apply(standard)
    }

    fn screen(&self, standard: Arc<dyn Screen>) -> Arc<dyn Screen> {
        self.display.get_or_init(|| standard.clone());
        self.screen.apply(standard)
    }

    fn computer_members(&self, mut standard: computer::Members) -> Arc<dyn Tool> {
        standard.frame = self.frame.apply(standard.frame);
        self.members.apply(Arc::new(standard))
    }

    fn approval(&self, standard: Approval) -> Arc<dyn Tool> {
        self.approval.get_or_init(|| standard.clone());
        self.approved.apply(Arc::new(standard))
    }

    fn router(&self, standard: Router) -> Arc<dyn Tool> {
        self.routed.apply(Arc::new(self.routes.apply(standard)))
    }

    fn batch(&self, standard: InOrder) -> Arc<dyn Batch> {
        self.tools.get_or_init(|| standard.0.clone());
        self.batch.apply(Arc::new(standard))
    }
}
