//! Patterns of white and black stripes, which can be recognised in a picture at any scale.

const NARROW: u16 = 1;
const WIDE: u16 = 3;
/// Odd, so that the first and the last stripe are white, and stand out from the background.
const COUNT: usize = 41;
/// Every pattern is taller than this, at any scale that leaves it readable.
const ROW_STEP: usize = 6;

/// The widths of stripes that are white and black in turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stripes([u16; COUNT]);

impl Stripes {
    /// All narrow. Painted one pixel wide, some are lost to any shrinking.
    pub const FINE: Self = Self([NARROW; COUNT]);

    /// One of more than 10^11 patterns.
    pub(crate) fn random() -> Self {
        let mut widths = [NARROW; COUNT];
        widths[..COUNT / 2].fill(WIDE);
        fastrand::shuffle(&mut widths);
        Self(widths)
    }

    /// The width of the whole pattern, in narrow stripes.
    pub(crate) fn length(&self) -> u16 {
        self.0.iter().sum()
    }

    /// Where each white stripe begins and how wide it is, in narrow stripes.
    pub(crate) fn white(&self) -> impl Iterator<Item = (u16, u16)> {
        let placed = self.0.iter().scan(0, |end, width| {
            *end += width;
            Some((*end - width, *width))
        });
        placed.step_by(2)
    }

    /// Whether a picture shows the pattern. `rgb` holds its rows, three bytes to a pixel.
    pub fn are_in(&self, rgb: &[u8], width: u32) -> bool {
        let rows = rgb.chunks_exact(3 * width.max(1) as usize);
        rows.step_by(ROW_STEP).any(|row| {
            let runs = runs(row);
            runs.windows(COUNT).any(|window| self.matches(window))
        })
    }

    fn matches(&self, runs: &[usize]) -> bool {
        let narrow = runs.iter().sum::<usize>() as f64 / f64::from(self.length());
        runs.iter().zip(self.0).all(|(run, width)| {
            let range = match width {
                WIDE => 2.0..4.5,
                // Closer, so that a random mark is not taken for it.
                _ if *self == Self::FINE => 0.57..1.43,
                _ => 0.3..2.0,
            };
            range.contains(&(*run as f64 / narrow))
        })
    }
}

/// The lengths of a row's light and dark stretches. Green alone decides, since it is the one
/// channel that stays in place when red and blue are swapped.
fn runs(row: &[u8]) -> Vec<usize> {
    let (pixels, _) = row.as_chunks::<3>();
    let runs = pixels.chunk_by(|a, b| (a[1] >= 128) == (b[1] >= 128));
    runs.map(<[_]>::len).collect()
}

#[cfg(test)]
mod tests {
    use image::imageops::{FilterType, resize};
    use image::{Rgb, RgbImage};
    use rstest::rstest;

    use super::*;

    fn painted(stripes: &Stripes, narrow: u16) -> RgbImage {
        let mut image = RgbImage::from_pixel(u32::from(90 * narrow), 1, Rgb([0; 3]));
        for (start, width) in stripes.white() {
            for x in (start + 4) * narrow..(start + 4 + width) * narrow {
                image.put_pixel(x.into(), 0, Rgb([255; 3]));
            }
        }
        image
    }

    fn scaled(image: &RgbImage, scale: f64, filter: FilterType) -> RgbImage {
        resize(image, (f64::from(image.width()) * scale) as u32, 1, filter)
    }

    #[rstest]
    fn a_random_mark_is_told_from_any_other_at_any_scale(
        #[values(0.35, 0.5, 0.8, 1.0, 2.0)] scale: f64,
        #[values(FilterType::Nearest, FilterType::Lanczos3)] filter: FilterType,
    ) {
        fastrand::seed(18);
        let mark = Stripes::random();
        let image = scaled(&painted(&mark, 7), scale, filter);
        assert!(mark.are_in(&image, image.width()));
        assert!(!Stripes::FINE.are_in(&image, image.width()));
        assert!((0..200).all(|_| !Stripes::random().are_in(&image, image.width())));
    }

    #[rstest]
    fn fine_stripes_survive_enlarging_but_not_shrinking_first(
        #[values(FilterType::Nearest, FilterType::Triangle, FilterType::Lanczos3)]
        filter: FilterType,
    ) {
        let native = painted(&Stripes::FINE, 1);
        let is_fine = |image: RgbImage| Stripes::FINE.are_in(&image, image.width());
        assert!(
            [1.0, 1.7, 2.4, 6.0].map(|scale| is_fine(scaled(&native, scale, filter))) == [true; 4]
        );
        for scale in [0.33, 0.5, 0.67] {
            assert!(!is_fine(scaled(
                &scaled(&native, scale, filter),
                6.0,
                filter
            )));
        }
    }
}
