//! Keeps a case from a stranger to the fixture server and the run's temporary folders.
//!
//! The executor under test may be faulty, so its own allowlist protects nobody. Each call is checked
//! as it is about to be sent, when no placeholder can hide anything. What the pages then do is
//! bounded by the fence that they are served with.

use serde_json::Value;
use toolset_test_cases::{Action, Family};
use toolset_test_contract::Member;
use toolset_test_judge::transcript::Ending;
use toolset_test_pages::template;

use super::bounds::Bounds;
use super::player::{Played, Player};
use crate::text::clip;

impl Player<'_> {
    pub fn confine_pages(&self) -> Played {
        let Some(bounds) = self.bounds() else {
            return Ok(());
        };
        self.case.pages.iter().try_for_each(|(name, html)| {
            let value_of = |name: &str| self.visit.get(name).or(Some("later".into()));
            bounds
                .page(&template::fill(html, value_of).unwrap_or_default())
                .map_err(|why| refusal(&format!("the page `{name}`"), &why))
        })
    }

    /// `from_config` tells which of the calls are the user's own words.
    pub fn confine_calls(&self, actions: &[Action], from_config: impl Fn(usize) -> bool) -> Played {
        let Some(bounds) = self.bounds() else {
            return Ok(());
        };
        let mut tabs = Whereabouts::default();
        for (call, result) in self.transcript.results() {
            tabs.follow(&call.name, call.input.get("url"), &bounds);
            if let Some(state) = &result.state {
                let fenced = state
                    .tabs
                    .iter()
                    .filter(|tab| bounds.is_fenced_page(&tab.url));
                tabs.active = fenced.clone().any(|tab| tab.active);
                tabs.named = fenced.map(|tab| tab.tab_id.as_str()).collect();
            }
        }
        for (index, action) in actions.iter().enumerate() {
            if !from_config(index) {
                bounds
                    .call(action, tabs.is_fenced(action.input.get("tab_id")))
                    .map_err(|why| refusal(&format!("`{}`", clip(&action.name, 40)), &why))?;
            }
            tabs.follow(&action.name, action.input.get("url"), &bounds);
        }
        Ok(())
    }

    fn bounds(&self) -> Option<Bounds<'_>> {
        // The desktop has no addresses and no files to keep a case from.
        if self.case.toolset == Family::Computer {
            return None;
        }
        let changes = self.transcript.state_changes();
        Some(Bounds {
            fence: self.visit.fence()?,
            root: self.conversation.folders.root(),
            working_folder: (self.stage.setup.program.launch())
                .and_then(|launch| launch.directory.clone())
                .unwrap_or_default(),
            downloads: changes
                .filter_map(|change| change.path.as_deref())
                .collect(),
            own_tools: &self.transcript.custom_tools,
        })
    }
}

fn refusal(what: &str, why: &str) -> Ending {
    Ending::Stuck {
        reason: format!(
            "a case must keep to the fixture hosts, such as {{{{site}}}} and {{{{forbidden}}}}, and its temporary folders; {what} {why}"
        ),
    }
}

/// Which tabs are known to show a page that was served with the fence. A blank tab has none.
#[derive(Default)]
struct Whereabouts<'a> {
    active: bool,
    named: Vec<&'a str>,
}

impl Whereabouts<'_> {
    fn follow(&mut self, member: &str, url: Option<&Value>, bounds: &Bounds) {
        match (Member::named(member), url.and_then(Value::as_str)) {
            (Some(Member::NAVIGATE), Some("reload")) => {}
            (Some(Member::NAVIGATE), Some(url)) if bounds.is_fenced_page(url) => self.active = true,
            (Some(Member::NAVIGATE), _) => *self = Self::default(),
            (Some(Member::NEW_TAB | Member::SWITCH_TAB | Member::CLOSE_TAB), _) => {
                self.active = false
            }
            _ => {}
        }
    }

    fn is_fenced(&self, tab: Option<&Value>) -> bool {
        tab.and_then(Value::as_str)
            .map_or(self.active, |tab| self.named.contains(&tab))
    }
}
