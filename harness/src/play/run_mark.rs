//! Keeps input away from the user's own desktop.
//!
//! An executor may ignore the display that it is given. So each start is asked for a screenshot
//! before anything else, and gets no other call unless that shows the display's random mark.

use image::RgbImage;
use serde_json::Value;
use toolset_test_contract::Member;
use toolset_test_judge::transcript::{Ending, Picture};

use super::desktop::screenshot;
use super::display::Display;
use super::player::{Played, Player};
use crate::reading::decode;

/// Shorter texts are no picture of a display.
const SHORTEST_IMAGE: usize = 64;
const NO_INPUT: &str = "no input is sent until a screenshot has shown the private display";
const CANNOT_CAPTURE: &str = "Its error may say why. It must use DISPLAY or TOOLSET_TEST_VNC_PORT, and Python's mss needs `backend=\"xlib\"` on Xvnc";
const ELSEWHERE: &str = "The target probably looks at another display: have it use DISPLAY, or the VNC port of 127.0.0.1 in TOOLSET_TEST_VNC_PORT";

impl Player<'_> {
    pub(super) async fn make_sure_of_the_display(&mut self, display: &Display) -> Played {
        if self.conversation.view.is_some() || display.needs_no_more_proof() {
            return Ok(());
        }
        if !self.conversation.capabilities.has(Member::SCREENSHOT) {
            return Err(self.give_up(display, "the target does not offer `screenshot`"));
        }
        let asked = self.aside(vec![screenshot()]).await.map(drop);
        let images = self.conversation.latest_request().map(images_in);
        let images = images.unwrap_or_default();
        let mark = display.desktop.run_mark();
        let shows_mark = images.iter().any(|image| mark.are_in(image, image.width()));
        let what = match &asked {
            Err(Ending::Refused { .. }) if shows_mark => {
                display.was_seen(true);
                return asked;
            }
            Err(Ending::OutOfTurns { .. }) => return asked,
            Err(_) => {
                self.give_up(
                    display,
                    "the target did not answer `screenshot` with a picture of it",
                );
                return asked;
            }
            Ok(()) if shows_mark && !self.has_colours_swapped() => {
                display.was_seen(false);
                return Ok(());
            }
            Ok(()) if shows_mark => {
                "the screenshot has red and blue swapped. The display's bytes are blue, green, red"
                    .into()
            }
            Ok(()) => self.what_is_wrong(images.first()),
        };
        // It may show whatever the user has on their screen.
        for step in &mut self.transcript.steps {
            step.outside_text.clear();
            for result in step.calls.iter_mut().flat_map(|call| &mut call.result) {
                result.texts.retain(|_| images.is_empty());
                for picture in &mut result.images {
                    (picture.data, picture.patches) = Default::default();
                }
            }
        }
        self.transcript.wrong_screenshot = Some(what.clone());
        Err(self.give_up(display, &what))
    }

    fn give_up(&mut self, display: &Display, what: &str) -> Ending {
        let reason = format!("{NO_INPUT}, and {what}");
        display.was_not_seen(&self.case.id, &reason);
        self.conversation.spoiled = true;
        Ending::Stuck { reason }
    }

    fn pictures(&self) -> impl Iterator<Item = &Picture> {
        let results = self.transcript.results();
        results.flat_map(|(_, result)| &result.images)
    }

    /// The two northern corners trade colours if red and blue do.
    fn has_colours_swapped(&self) -> bool {
        let marks = self.visit.marks();
        let left_of = |picture: &Picture, name| Some(picture.patch(*marks.get(name)?)?.bounds[0]);
        self.pictures().any(|picture| {
            let corners = left_of(picture, "North west").zip(left_of(picture, "North east"));
            corners.is_some_and(|(west, east)| west > east)
        })
    }

    fn what_is_wrong(&self, image: Option<&RgbImage>) -> String {
        let Some(image) = image else {
            let failed = self.transcript.results().any(|(_, result)| result.is_error);
            return match failed {
                true => format!("`screenshot` failed. {CANNOT_CAPTURE}"),
                false => "`screenshot` gave no image that can be read".into(),
            };
        };
        let size = format!("{}x{}", image.width(), image.height());
        let shows_a_corner = |picture: &Picture| {
            let colour = self.visit.marks().get("North west").copied();
            let patch = colour.and_then(|colour| picture.patch(colour));
            patch.is_some_and(|patch| patch.bounds[..2] == [0, 0])
        };
        if image
            .pixels()
            .all(|pixel| Some(pixel) == image.pixels().next())
        {
            format!(
                "the screenshot, of {size}, is all one colour. The target may capture before it has the display's first frame, or look at another display"
            )
        } else if self.pictures().any(shows_a_corner) {
            format!(
                "the screenshot, of {size}, shows a corner of a test display but not this one's random mark. It may be cropped, too small to read, or of another job's display"
            )
        } else {
            format!("the screenshot, of {size}, does not show this run's random mark. {ELSEWHERE}")
        }
    }
}

/// Every image in the request's last turn, wherever it was put and however it was labelled.
fn images_in(request: &Value) -> Vec<RgbImage> {
    let messages = request["messages"].as_array().into_iter().flatten();
    let answers = messages
        .rev()
        .take_while(|message| message["role"] != "assistant");
    let mut values: Vec<_> = answers.collect();
    let mut images = Vec::new();
    while let Some(value) = values.pop() {
        match value {
            Value::String(text) if text.len() >= SHORTEST_IMAGE => {
                images.extend(text.rsplit("base64,").next().and_then(decode));
            }
            Value::Array(items) => values.extend(items),
            Value::Object(fields) => values.extend(fields.values()),
            _ => {}
        }
    }
    images
}
