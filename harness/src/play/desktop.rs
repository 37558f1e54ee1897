//! Plays a case on the private desktop.

use serde_json::{Value, json};
use toolset_test_cases::{Action, PROBE, Place};
use toolset_test_contract::Member;
use toolset_test_desktop::Scene;
use toolset_test_judge::checks::describe_result;
use toolset_test_judge::transcript::{Ending, Picture};

use super::capabilities::Turns;
use super::display::Display;
use super::player::{Played, Player};
use crate::text::clip;

/// A mark is found to within this many pixels.
const SLACK: u32 = 6;
/// Around a mark's box, for `zoom`.
const REGION_MARGIN: u32 = 3;

pub(super) fn screenshot() -> Action {
    Action::member_call(Member::SCREENSHOT, json!({}))
}

impl Player<'_> {
    pub(super) async fn play_on_desktop(&mut self, display: &Display, turns: Turns) -> Played {
        let scene = self.open_desktop(display, &turns).await?;
        let has_played = self.conversation.view.is_some();
        self.make_sure_of_the_display(display).await?;
        if has_played && scene.pointer_was_on_a_mark {
            self.move_off_the_marks().await?;
        }
        let played = self.play_turns(turns).await;
        // A call that fails halfway may answer before the input that it had queued has left.
        let latest = self.transcript.results().next_back();
        let closed = match latest.is_some_and(|(_, result)| result.is_error) {
            true if !self.conversation.spoiled => self.look_again().await,
            _ => self.close_case().await,
        };
        self.conversation.view = self.view().cloned();
        self.conversation.spoiled |= self.case.ends_conversation() || !display.desktop.is_clean();
        match closed {
            // The case itself is whole by now.
            Err(Ending::OutOfTurns { .. }) => played,
            closed => played.and(closed),
        }
    }

    /// Paints a mark for every name that the case aims at.
    async fn open_desktop(&mut self, display: &Display, turns: &Turns) -> Played<Scene> {
        let actions = turns.iter().flat_map(|(_, actions)| actions);
        let places = actions.flat_map(Action::places);
        let names: Vec<_> = places.map(|(_, place)| place.name()).collect();
        let visit = self.visit.clone();
        let opened = display
            .desktop
            .open(&names, move |kind, subject| visit.saw(kind, subject));
        let opened = opened.await;
        self.conversation.spoiled |= !display.desktop.is_clean();
        let scene = opened.map_err(|error| Ending::Stuck {
            reason: error.to_string(),
        })?;
        self.visit.add_marks(scene.marks.clone());
        self.visit.set(PROBE, scene.probe.display().to_string());
        Ok(scene)
    }

    /// An executor may skip a move to where it last put the pointer, so it must make this one itself.
    async fn move_off_the_marks(&mut self) -> Played {
        let can_move = self.conversation.capabilities.has(Member::MOUSE_MOVE);
        if let Some(view) = self.view().filter(|_| can_move) {
            let input = json!({ "coordinate": [view.width / 3, view.height * 9 / 10] });
            self.aside(vec![Action::member_call(Member::MOUSE_MOVE, input)])
                .await?;
        }
        Ok(())
    }

    /// The latest screenshot. The marks are in the same places for every case of a conversation.
    fn view(&self) -> Option<&Picture> {
        let results = self.transcript.results().rev();
        let mut screenshots = results.filter(|(call, _)| call.name == Member::SCREENSHOT.as_str());
        let latest = screenshots.find_map(|(_, result)| result.images.first());
        latest.or(self.conversation.view.as_ref())
    }

    pub(super) async fn locate_on_desktop(&mut self, place: Place<'_>) -> Played<Value> {
        let find = |player: &Self| {
            let (view, colour) = (player.view()?, *player.visit.marks().get(place.name())?);
            Some(aim(place, view.patch(colour)?.bounds, view))
        };
        if find(self).is_none() {
            self.aside(vec![screenshot()]).await?;
        }
        find(self).ok_or_else(|| {
            let latest = self.transcript.results().next_back();
            let gave = latest.map(|(_, result)| clip(&describe_result(result), 200));
            Ending::Stuck {
                reason: format!(
                    "no screenshot showed \"{}\"; the last one gave {}",
                    place.name(),
                    gave.unwrap_or_default()
                ),
            }
        })
    }

    pub(super) async fn look_again(&mut self) -> Played {
        if let Some(look) = self.look() {
            self.aside(vec![look]).await?;
        }
        Ok(())
    }
}

fn aim(place: Place, [left, top, right, bottom]: [u32; 4], view: &Picture) -> Value {
    let (x, y) = (left.midpoint(right), top.midpoint(bottom));
    // A mark that touches an edge reaches to the very first or last pixel.
    let outermost = |start: u32, end: u32, length: u32| match start.midpoint(end) < length / 2 {
        true if start <= SLACK => 0,
        true => start,
        false if end + SLACK >= length => length - 1,
        false => end - 1,
    };
    match place {
        Place::Element(_) | Place::RefOf(_) | Place::PointOf(_) => json!([x, y]),
        Place::RegionOf(_) => json!([
            left.saturating_sub(REGION_MARGIN),
            top.saturating_sub(REGION_MARGIN),
            (right + REGION_MARGIN).min(view.width - 1),
            (bottom + REGION_MARGIN).min(view.height - 1),
        ]),
        Place::CornerOf(_) => json!([
            outermost(left, right, view.width),
            outermost(top, bottom, view.height)
        ]),
        Place::Beside(_) => json!([view.width, y]),
        Place::Below(_) => json!([x, view.height]),
    }
}
