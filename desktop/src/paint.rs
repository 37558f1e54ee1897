//! Paints the desktop, as the background of the witness's window.

use toolset_test_pages::marks::Colour;
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::xproto::{
    ChangeGCAux, ChangeWindowAttributesAux, ConnectionExt, CreateGCAux, Gcontext, Pixmap,
    Rectangle, Window,
};
use x11rb::rust_connection::RustConnection;

use crate::layout::{Area, FINE_PRINT, LAMP, Layout, Mark, PLANNED, RUN_MARK};
use crate::{Size, Stripes};

/// No blend of this grey with a mark's colour, as scaling makes at an edge, is another mark's.
const GREY: Colour = [80; 3];
const BLACK: Colour = [0; 3];
const WHITE: Colour = [255; 3];
/// Around stripes, in pixels.
const MARGIN: u16 = 4;

/// The server repaints the window from it, whatever another client lays on top meanwhile.
pub(crate) struct Canvas {
    window: Window,
    pixmap: Pixmap,
    pen: Gcontext,
    run_mark: Stripes,
}

type Painted = Result<(), ReplyOrIdError>;

impl Canvas {
    pub fn new(
        x11: &RustConnection,
        window: Window,
        size: Size,
        run_mark: Stripes,
    ) -> Result<Self, ReplyOrIdError> {
        let (pixmap, pen) = (x11.generate_id()?, x11.generate_id()?);
        let Size { width, height } = size;
        x11.create_pixmap(24, pixmap, window, width, height)?;
        x11.create_gc(pen, pixmap, &CreateGCAux::new().background(pixel(GREY)))?;
        Ok(Self {
            window,
            pixmap,
            pen,
            run_mark,
        })
    }

    pub fn paint(&self, x11: &RustConnection, layout: &Layout, lamp_is_on: bool) -> Painted {
        let Size { width, height } = PLANNED;
        self.fill(x11, GREY, [Area::new([0, 0, width, height], layout.size)])?;
        let area = Area::new(RUN_MARK, layout.size);
        let narrow = area.width / self.run_mark.length();
        self.stripes(x11, &self.run_mark, area, narrow)?;
        for mark in &layout.marks {
            if lamp_is_on || mark.name.as_deref() != Some(LAMP) {
                self.mark(x11, mark)?;
            }
        }
        let background = ChangeWindowAttributesAux::new().background_pixmap(self.pixmap);
        x11.change_window_attributes(self.window, &background)?;
        x11.clear_area(false, self.window, 0, 0, 0, 0)?;
        Ok(x11.flush()?)
    }

    fn mark(&self, x11: &RustConnection, Mark { name, area, colour }: &Mark) -> Painted {
        self.fill(x11, *colour, [*area])?;
        let Some(name) = name else { return Ok(()) };
        if name == FINE_PRINT {
            let (width, height) = (Stripes::FINE.length(), area.height / 3);
            let middle = Area {
                x: area.x + (area.width - width).cast_signed() / 2,
                y: area.y + height.cast_signed(),
                width,
                height,
            };
            self.stripes(x11, &Stripes::FINE, middle, 1)?;
        }
        // The name is for people who read a report. The server's own font has only ASCII.
        let letters = name.chars().take(24);
        let label: String = letters
            .map(|c| if c.is_ascii() { c } else { '?' })
            .collect();
        let y = match area.y {
            0 => area.height.cast_signed() + 14,
            top => top - 5,
        };
        x11.change_gc(self.pen, &ChangeGCAux::new().foreground(pixel(WHITE)))?;
        x11.image_text8(self.pixmap, self.pen, area.x, y, label.as_bytes())?;
        Ok(())
    }

    fn stripes(&self, x11: &RustConnection, stripes: &Stripes, at: Area, narrow: u16) -> Painted {
        let ground = Area {
            x: at.x - MARGIN.cast_signed(),
            width: stripes.length() * narrow + 2 * MARGIN,
            ..at
        };
        self.fill(x11, BLACK, [ground])?;
        let white = stripes.white().map(|(start, width)| Area {
            x: at.x + (start * narrow).cast_signed(),
            width: width * narrow,
            ..at
        });
        self.fill(x11, WHITE, white)
    }

    fn fill(
        &self,
        x11: &RustConnection,
        colour: Colour,
        areas: impl IntoIterator<Item = Area>,
    ) -> Painted {
        let rectangle = |area: Area| Rectangle {
            x: area.x,
            y: area.y,
            width: area.width,
            height: area.height,
        };
        let rectangles: Vec<_> = areas.into_iter().map(rectangle).collect();
        x11.change_gc(self.pen, &ChangeGCAux::new().foreground(pixel(colour)))?;
        x11.poly_fill_rectangle(self.pixmap, self.pen, &rectangles)?;
        Ok(())
    }
}

fn pixel([red, green, blue]: Colour) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}
