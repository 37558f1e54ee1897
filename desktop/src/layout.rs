//! What lies where on the desktop.
//!
//! Every case sees the same boxes in the same colours. Only the names of the pads change, so one
//! screenshot is enough to aim by for a whole conversation.

use std::collections::BTreeMap;

use toolset_test_pages::marks::{Colour, PALETTE};

use crate::Error;

/// The size of a display, in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

/// The display for which the boxes below are given. On another they are scaled.
pub(crate) const PLANNED: Size = Size {
    width: 1280,
    height: 800,
};

/// The name of all that is no mark.
pub const BACKGROUND: &str = "desktop";
/// Only its very middle answers to this name, and the rest to [`DOT_RIM`].
pub const DOT: &str = "Dot";
const DOT_RIM: &str = "the rim of Dot";
/// Each left click on it shows or hides [`LAMP`].
pub const SWITCH: &str = "Switch";
pub const LAMP: &str = "Lamp";
/// It holds stripes that are one pixel wide, which no shrunken screenshot keeps.
pub const FINE_PRINT: &str = "Fine print";
/// How many other names a case may aim at. One pad more is painted.
pub const MAX_PADS: usize = 12;

/// Left, top, width and height, on the [`PLANNED`] display.
type Plan = [u16; 4];

const FIXED: [(&str, Plan); 7] = [
    ("North west", [0, 0, 64, 64]),
    ("North east", [1216, 0, 64, 64]),
    ("South west", [0, 736, 64, 64]),
    ("South east", [1216, 736, 64, 64]),
    (DOT, [1120, 676, 48, 48]),
    (LAMP, cell(MAX_PADS + 1)),
    // Small, so that a zoom of it keeps its stripes even at the size of a small screenshot.
    (FINE_PRINT, [980, 540, 72, 54]),
];
const DOT_MIDDLE: Plan = [1138, 694, 12, 12];
pub(crate) const RUN_MARK: Plan = [140, 90, 640, 48];
const REST: Plan = [640, 730, 1, 1];

const fn cell(index: usize) -> Plan {
    let (column, row) = (index as u16 % 5, index as u16 / 5);
    [140 + column * 210, 200 + row * 170, 140, 110]
}

/// Those of the names that a case aims at which need a pad, each once.
pub fn pads(names: &[&str]) -> Result<Vec<String>, Error> {
    let mut pads: Vec<_> = names.iter().map(ToString::to_string).collect();
    pads.retain(|name| FIXED.iter().all(|(fixed, _)| fixed != name));
    pads.sort_unstable();
    pads.dedup();
    match pads.len() {
        0..=MAX_PADS => Ok(pads),
        named => Err(Error::TooManyPads {
            named,
            room: MAX_PADS,
        }),
    }
}

/// A box in pixels of the display.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Area {
    pub x: i16,
    pub y: i16,
    pub width: u16,
    pub height: u16,
}

impl Area {
    pub fn new([x, y, width, height]: Plan, size: Size) -> Self {
        let scale = |length: u16, from: u16, to: u16| {
            (u32::from(length) * u32::from(to) / u32::from(from)) as u16
        };
        let (left, top) = (
            scale(x, PLANNED.width, size.width),
            scale(y, PLANNED.height, size.height),
        );
        Self {
            x: left.cast_signed(),
            y: top.cast_signed(),
            width: scale(x + width, PLANNED.width, size.width) - left,
            height: scale(y + height, PLANNED.height, size.height) - top,
        }
    }

    fn holds(self, (x, y): (i16, i16)) -> bool {
        let within = |at: i16, from: i16, length: u16| (from..from + length as i16).contains(&at);
        within(x, self.x, self.width) && within(y, self.y, self.height)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Mark {
    /// A pad that the case does not aim at has none.
    pub name: Option<String>,
    pub area: Area,
    pub colour: Colour,
}

#[derive(Debug, Clone)]
pub(crate) struct Layout {
    pub size: Size,
    pub marks: Vec<Mark>,
    /// Where an executor last put the pointer.
    pub left_at: (i16, i16),
}

impl Layout {
    /// No name goes to the pad at `left_at`, because an executor may believe that the pointer is
    /// still there, and skip the move.
    pub fn new(size: Size, pads: &[String], left_at: (i16, i16)) -> Self {
        let mut names = pads.iter().map(String::as_str);
        let fixed = FIXED.map(|(name, plan)| (Some(name), Area::new(plan, size)));
        let cells = (0..=MAX_PADS).map(|index| Area::new(cell(index), size));
        let pads = cells.map(|area| match area.holds(left_at) {
            true => (None, area),
            false => (names.next(), area),
        });
        let marks = fixed.into_iter().chain(pads).zip(PALETTE);
        let marks = marks.map(|((name, area), colour)| Mark {
            name: name.map(String::from),
            area,
            colour,
        });
        Self {
            size,
            marks: marks.collect(),
            left_at,
        }
    }

    /// Where the pointer is when a case begins.
    pub fn rest(&self) -> (i16, i16) {
        let Area { x, y, .. } = Area::new(REST, self.size);
        (x, y)
    }

    /// The layout of the next case, now that the pointer is here.
    pub fn next(&self, pads: &[String], pointer: (i16, i16)) -> Self {
        let was_moved = pointer != self.rest();
        let left_at = if was_moved { pointer } else { self.left_at };
        Self::new(self.size, pads, left_at)
    }

    /// Whether the executor left the pointer on one of these marks.
    pub fn was_left_on(&self, names: &[&str]) -> bool {
        let name = self.mark_at(self.left_at);
        name.is_some_and(|name| names.contains(&name))
    }

    /// The name of the mark at this point. Marks do not overlap.
    fn mark_at(&self, point: (i16, i16)) -> Option<&str> {
        let mark = self.marks.iter().find(|mark| mark.area.holds(point))?;
        mark.name.as_deref()
    }

    pub fn name_at(&self, point: (i16, i16)) -> &str {
        match self.mark_at(point) {
            Some(DOT) if !Area::new(DOT_MIDDLE, self.size).holds(point) => DOT_RIM,
            name => name.unwrap_or(BACKGROUND),
        }
    }

    pub fn colours(&self) -> BTreeMap<String, Colour> {
        let named = |mark: &Mark| Some((mark.name.clone()?, mark.colour));
        self.marks.iter().filter_map(named).collect()
    }
}
