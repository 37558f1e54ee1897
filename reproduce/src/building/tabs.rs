//! What the browser must be showing at each point of the case.

use std::collections::HashMap;

use super::site::address_of;

#[derive(Default)]
pub(super) struct Tab {
    pub closed: bool,
    pub view: View,
    /// The pages that `back` and `forward` lead to, nearest last.
    pub behind: Vec<usize>,
    pub ahead: Vec<usize>,
    /// The number of the turn that saves its id.
    pub saved_in: usize,
}

#[derive(Default)]
pub(super) enum View {
    /// Whatever an earlier case left.
    #[default]
    Inherited,
    Blank,
    Page(Document),
    /// After a failed load, executors may show the old page, an error page or a blank one.
    Unsure,
}

/// One load of a page.
#[derive(Default)]
pub(super) struct Document {
    pub load: Load,
    /// The field that typing goes to.
    pub focus: Option<String>,
    /// Keys may have moved the focus anywhere.
    pub focus_is_lost: bool,
    /// The focus is in a field whose caret is after its text.
    pub caret_at_end: bool,
    /// The executor has issued refs for it.
    pub was_read: bool,
    /// The field that was clicked last. Inserted text may go there even after the focus has left.
    pub last_field: Option<String>,
    /// Any field may hold anything.
    pub values_unknown: bool,
    /// The fields that are no longer empty, with their values where those are known.
    pub values: HashMap<String, Option<String>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Load {
    pub page: usize,
    pub serial: usize,
}

/// The tabs as the player finds them between two turns.
#[derive(Clone, Default)]
pub(super) struct Snapshot {
    pub active: Option<usize>,
    pub loads: Vec<Option<Load>>,
}

impl Tab {
    pub fn load(&self) -> Option<Load> {
        match &self.view {
            View::Page(document) if !self.closed => Some(document.load),
            _ => None,
        }
    }

    pub fn document(&mut self) -> Option<&mut Document> {
        match &mut self.view {
            View::Page(document) => Some(document),
            _ => None,
        }
    }

    pub fn show(&mut self, load: Load) {
        self.view = View::Page(Document {
            load,
            ..Document::default()
        });
    }

    pub fn lose_track(&mut self) {
        (self.view, self.behind, self.ahead) = (View::Unsure, Vec::new(), Vec::new());
    }

    /// As a pattern for the list of tabs.
    pub fn address(&self) -> String {
        self.load().map_or("*".into(), |load| address_of(load.page))
    }
}

impl Document {
    /// The field that typing goes to and the text that it would add to, if both are known.
    pub fn text_before_caret(&self) -> Option<(String, String)> {
        if self.focus_is_lost || self.values_unknown {
            return None;
        }
        let field = self.focus.clone()?;
        let text = match self.values.get(&field) {
            None => String::new(),
            Some(known) => known.clone().filter(|_| self.caret_at_end)?,
        };
        Some((field, text))
    }

    pub fn focus_on(&mut self, field: Option<&str>) {
        self.last_field = field.map(String::from).or(self.last_field.take());
        (self.focus, self.focus_is_lost, self.caret_at_end) =
            (field.map(String::from), false, false);
    }
}

impl Snapshot {
    pub fn load_in(&self, tab: usize) -> Option<Load> {
        self.loads.get(tab).copied().flatten()
    }
}

pub(super) fn variable_of(tab: usize) -> String {
    format!("tab{}", tab + 1)
}

pub(super) fn id_of(tab: usize) -> String {
    format!("{{{{{}}}}}", variable_of(tab))
}
