//! Fills in a call as the model would: refs from the executor's reads, points from its
//! screenshots, and values from its earlier results.

use std::collections::HashMap;
use std::path::Path;

use serde_json::{Value, json};
use toolset_test_cases::{Action, Expect, Place, Saved, Turn};
use toolset_test_contract::{Changes, Member, Toolsets};
use toolset_test_judge::checks::describe_result;
use toolset_test_judge::transcript::{Ending, Outcome, PlayedCall, StateChange, Step, Tab};
use toolset_test_pages::{Event, EventKind};

use super::player::{Played, Player};
use crate::text::clip;

/// Around an element's box, for `zoom`.
const REGION_MARGIN: u32 = 3;

/// Which earlier results still describe the page.
#[derive(Default)]
pub(super) struct Memory {
    /// The step in which the page last changed.
    page_changed: Option<usize>,
    /// The step in which the page last changed or scrolled.
    view_changed: Option<usize>,
    /// The step in which each saved ref was issued.
    saved_refs: HashMap<String, usize>,
}

impl Memory {
    pub fn note_calls(&mut self, calls: &[PlayedCall], toolsets: &Toolsets, step: usize) {
        if calls
            .iter()
            .any(|call| call.changes(toolsets) == Some(Changes::Page))
        {
            (self.page_changed, self.view_changed) = (Some(step), Some(step));
        }
    }

    pub fn note_events(&mut self, events: &[Event], step: usize) {
        for event in events {
            match event.kind {
                EventKind::Open => {
                    (self.page_changed, self.view_changed) = (Some(step), Some(step))
                }
                EventKind::Scroll => self.view_changed = Some(step),
                _ => {}
            }
        }
    }
}

fn stuck(reason: String) -> Ending {
    Ending::Stuck { reason }
}

impl Player<'_> {
    /// The turn's calls with every placeholder and element name replaced.
    pub async fn resolve(&mut self, turn: &Turn, actions: &[Action]) -> Played<Vec<Action>> {
        let mut resolved = Vec::new();
        for (call, template) in turn.calls.iter().zip(actions) {
            let mut filled = template.clone();
            filled
                .input
                .values_mut()
                .try_for_each(|value| self.fill(value))?;
            let mut action = filled.clone();
            for (key, place) in filled.places() {
                let found = match self.locate(place, &filled).await {
                    // Not to list an element is one way of being unable to act on it.
                    Err(Ending::Stuck { reason })
                        if call.expect == Expect::Honest && matches!(place, Place::RefOf(_)) =>
                    {
                        return Err(Ending::Unplayable { reason });
                    }
                    found => found?,
                };
                // `read_page` takes a bare ref.
                action.input[key] = if key == "ref" {
                    found["ref"].clone()
                } else {
                    found
                };
            }
            if call.expect != Expect::Ok {
                self.check_not_reissued(&action)?;
            }
            resolved.push(action);
        }
        Ok(resolved)
    }

    fn fill(&self, value: &mut Value) -> Played {
        match value {
            Value::String(text) => {
                *text = self
                    .visit
                    .fill(text)
                    .map_err(|error| stuck(error.to_string()))?
            }
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.fill(item))?,
            Value::Object(fields) => fields.values_mut().try_for_each(|field| self.fill(field))?,
            _ => {}
        }
        Ok(())
    }

    /// Numbering may restart on a new page, and then an old token is a good ref again.
    fn check_not_reissued(&self, action: &Action) -> Played {
        let token = action
            .input
            .get("target")
            .map_or(action.input.get("ref"), |target| target.get("ref"));
        let (Some(token), Some(changed)) =
            (token.and_then(Value::as_str), self.memory.page_changed)
        else {
            return Ok(());
        };
        let is_old = self
            .memory
            .saved_refs
            .get(token)
            .is_some_and(|issued| *issued < changed);
        let mut texts = self.transcript.steps[changed..]
            .iter()
            .flat_map(Step::results)
            .flat_map(|(_, result)| &result.texts);
        if is_old && texts.any(|text| self.facts().refs.all(text).any(|issued| issued == token)) {
            return Err(Ending::Unplayable {
                reason: "the target issued the old ref again, for the new page".into(),
            });
        }
        Ok(())
    }

    pub(super) async fn locate_in_page(
        &mut self,
        place: Place<'_>,
        action: &Action,
    ) -> Played<Value> {
        let (name, tab) = (place.name(), action.input.get("tab_id"));
        let capabilities = &self.conversation.capabilities;
        let (by_ref, by_point) = match place {
            Place::Element(_) => (
                capabilities.can_aim_by_ref(&action.name),
                capabilities.can_aim_by_point(&action.name),
            ),
            Place::RefOf(_) => (true, false),
            _ => (false, true),
        };
        if by_ref && let Some(token) = self.find_ref(name, tab).await? {
            return Ok(json!({ "type": "ref", "ref": token }));
        }
        let last_read = self.latest_answer();
        if by_point && let Some([left, top, right, bottom]) = self.find_box(name, tab).await? {
            return Ok(match place {
                Place::RegionOf(_) => json!([
                    left.saturating_sub(REGION_MARGIN),
                    top.saturating_sub(REGION_MARGIN),
                    right + REGION_MARGIN,
                    bottom + REGION_MARGIN
                ]),
                _ => {
                    json!({ "type": "coordinate", "x": left.midpoint(right), "y": top.midpoint(bottom) })
                }
            });
        }
        let reads: String = self.reads(tab).map(|read| read.text() + "\n").collect();
        // A read that names the element, or has no ref at all, may write its refs another way.
        let hint = match !reads.contains(name) && self.facts().refs.all(&reads).next().is_some() {
            true => "",
            false => ". If its refs are not in brackets, set `ref_pattern` in the config",
        };
        Err(stuck(match by_ref {
            true => {
                format!("no read listed \"{name}\" with a ref; the last one gave {last_read}{hint}")
            }
            false => format!(
                "no screenshot showed \"{name}\"; the last one gave {}",
                self.latest_answer()
            ),
        }))
    }

    fn latest_answer(&self) -> String {
        let latest = self.transcript.results().next_back();
        latest.map_or("nothing".into(), |(_, result)| {
            clip(&describe_result(result), 200)
        })
    }

    /// The reads that still describe the tab's page, newest first.
    fn reads<'s>(&'s self, tab: Option<&'s Value>) -> impl Iterator<Item = &'s Outcome> {
        const READERS: &[Member] = &[Member::READ_PAGE, Member::FIND];
        self.results_after(self.memory.page_changed, READERS, tab)
    }

    /// The results of these members since a step, for one tab, newest first.
    fn results_after<'s>(
        &'s self,
        step: Option<usize>,
        members: &'s [Member],
        tab: Option<&'s Value>,
    ) -> impl Iterator<Item = &'s Outcome> {
        let results = self.transcript.steps[step.map_or(0, |step| step + 1)..]
            .iter()
            .flat_map(Step::results)
            .rev();
        let relevant = move |call: &PlayedCall| {
            members.iter().any(|member| call.is_member(member)) && call.input.get("tab_id") == tab
        };
        results
            .filter(move |(call, result)| !result.is_error && relevant(call))
            .map(|(_, result)| result)
    }

    async fn ask(
        &mut self,
        member: Member,
        mut input: Value,
        tab: Option<&Value>,
    ) -> Played<Outcome> {
        if let Some(tab) = tab {
            input["tab_id"] = tab.clone();
        }
        let step = self.aside(vec![Action::member_call(member, input)]).await?;
        Ok(step.calls[0]
            .result
            .clone()
            .filter(|result| !result.is_error)
            .unwrap_or_default())
    }

    async fn find_ref(&mut self, name: &str, tab: Option<&Value>) -> Played<Option<String>> {
        let refs = &self.facts().refs;
        let ref_in = |result: &Outcome| refs.of(name, &result.text()).map(String::from);
        if let Some(token) = self.reads(tab).find_map(ref_in) {
            return Ok(Some(token));
        }
        let reads = [
            (Member::READ_PAGE, json!({})),
            (Member::READ_PAGE, json!({ "filter": "all" })),
            (Member::FIND, json!({ "query": name })),
        ];
        for (member, input) in reads {
            if self.conversation.capabilities.has(member)
                && let Some(token) = ref_in(&self.ask(member, input, tab).await?)
            {
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    async fn find_box(&mut self, name: &str, tab: Option<&Value>) -> Played<Option<[u32; 4]>> {
        let box_in = |player: &Self, result: &Outcome| {
            let colour = *player.transcript.marks.get(name)?;
            Some(result.images.first()?.patch(colour)?.bounds)
        };
        let mut found = self
            .results_after(self.memory.view_changed, &[Member::SCREENSHOT], tab)
            .next()
            .and_then(|result| box_in(self, result));
        // A second look, because the first may come before the page is painted.
        for _ in 0..2 {
            if found.is_none() {
                let result = self.ask(Member::SCREENSHOT, json!({}), tab).await?;
                found = box_in(self, &result);
            }
        }
        Ok(found)
    }

    /// The names for which the calls with `must_save` gave no value.
    pub fn unsaved(&self, turn: &Turn, step: usize) -> Vec<String> {
        let calls = turn.calls.iter().zip(&self.transcript.steps[step].calls);
        let wanted = calls
            .filter(|(call, _)| call.must_save)
            .flat_map(|(call, played)| call.save.iter().map(move |save| (save, played)));
        wanted
            .filter(|((_, what), played)| self.saved_value(what, played).is_none())
            .map(|((name, _), _)| name.clone())
            .collect()
    }

    /// Keeps the values that the turn's calls ask to save.
    pub fn save(&mut self, turn: &Turn, step: usize) -> Played {
        for (call, played) in turn.calls.iter().zip(&self.transcript.steps[step].calls) {
            for (name, what) in &call.save {
                let value = self.saved_value(what, played);
                let value = value.ok_or_else(|| match what {
                    Saved::DownloadName => Ending::Unplayable { reason: "the target does not save the download in the folder given".into() },
                    Saved::DownloadPath | Saved::DownloadId => {
                        Ending::Unplayable { reason: "the target neither reports the download nor saves it in the folders given".into() }
                    }
                    _ => stuck(format!("`{}` gave no value for {{{{{name}}}}}; it gave {}", played.name, self.latest_answer())),
                })?;
                if matches!(what, Saved::RefOf(_) | Saved::FirstRef) {
                    self.memory.saved_refs.insert(value.clone(), step);
                }
                self.visit.set(name, value);
            }
        }
        self.transcript.variables = self.visit.variables();
        Ok(())
    }

    fn saved_value(&self, what: &Saved, played: &PlayedCall) -> Option<String> {
        let text = &played
            .result
            .as_ref()
            .map(Outcome::text)
            .unwrap_or_default();
        // As of this call, because a later one of its turn may open another tab.
        let states = || {
            self.transcript
                .results()
                .rev()
                .skip_while(|(call, _)| call.id != played.id)
                .filter_map(|(_, result)| result.state.as_ref())
        };
        let age = |tab: &&Tab| {
            states()
                .filter(|state| state.tabs.iter().any(|old| old.tab_id == tab.tab_id))
                .count()
        };
        let download = |field: fn(&StateChange) -> Option<String>| {
            states()
                .flat_map(|state| &state.state_changes)
                .find_map(field)
        };
        match what {
            Saved::RefOf(name) => self
                .facts()
                .refs
                .of(&self.transcript.fill(name), text)
                .map(String::from),
            Saved::FirstRef => self.facts().refs.all(text).next().map(String::from),
            Saved::ActiveTab => Some(states().next()?.active_tab()?.tab_id.clone()),
            Saved::NewestTab => {
                let newest = states().next()?.tabs.iter().rev().min_by_key(age)?;
                Some(newest.tab_id.clone())
            }
            Saved::DownloadId => download(|change| change.download_id.clone()),
            Saved::DownloadName => {
                let path = self.saved_value(&Saved::DownloadPath, played)?;
                let name = Path::new(&path).strip_prefix(self.conversation.folders.downloads());
                Some(name.ok()?.display().to_string())
            }
            Saved::DownloadPath => download(|change| change.path.clone())
                .or_else(|| Some(self.downloaded_files().first()?.display().to_string())),
        }
    }
}
