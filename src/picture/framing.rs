//! Finds what a picture is of, so that tiles are not wasted on the plate around a logo.

use crate::geometry::{Point, Rect};

const OPAQUE: u8 = 200;
const FAINT: u8 = 16;
/// The spread between channels from which a pixel has a colour.
const CHROMATIC: u8 = 40;
/// A row or column with less than this share of the fullest one's pixels holds only strays.
const STRAYS: f32 = 0.025;
/// So does a whole picture with less than this share of them.
const SPECKS: f32 = 0.002;
/// With this share of detailed pixels around it, a subject is only the colourful part of a photograph.
const BUSY: f32 = 0.15;
const BLANK: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Subject,
    Alpha,
    Whole,
}

/// Pixels that stand for a picture with the given bounds, at whatever size.
pub struct Survey<'a> {
    pixels: &'a [[u8; 4]],
    width: usize,
    bounds: Rect,
}

fn is_coloured([red, green, blue, alpha]: [u8; 4]) -> bool {
    alpha >= OPAQUE && red.max(green).max(blue) - red.min(green).min(blue) >= CHROMATIC
}

impl<'a> Survey<'a> {
    pub fn new(pixels: &'a [[u8; 4]], width: usize, bounds: Rect) -> Self {
        Self {
            pixels,
            width,
            bounds,
        }
    }

    /// The subject's box, widened to `aspect`, scaled by `pad` and kept inside the picture.
    pub fn frame(&self, aspect: f32, pad: f32) -> (Rect, Basis) {
        let subject = self
            .extent(is_coloured)
            .filter(|&subject| !self.is_spot(subject) && !self.is_busy_around(subject));
        let is_clear = || self.pixels.iter().any(|pixel| pixel[3] < FAINT);
        let alpha = || {
            self.extent(|pixel| pixel[3] >= FAINT)
                .filter(|_| is_clear())
        };
        let (found, basis) = (subject.map(|it| (it, Basis::Subject)))
            .or_else(|| alpha().map(|it| (it, Basis::Alpha)))
            .unwrap_or((self.own_bounds(), Basis::Whole));
        let found = found.mapped(self.own_bounds(), self.bounds);
        let width =
            (pad * found.width.max(found.height * aspect)).min(self.bounds.fitting(aspect).width);
        let frame = Rect::centred(found.centre(), width, width / aspect);
        let x = frame.x.min(self.bounds.width - frame.width).max(0.0);
        (
            Rect {
                x,
                y: frame.y.min(self.bounds.height - frame.height).max(0.0),
                ..frame
            },
            basis,
        )
    }

    pub fn is_blank(&self, part: Rect) -> bool {
        let part = part.mapped(self.bounds, self.own_bounds());
        let rows = self
            .pixels
            .chunks(self.width)
            .skip(part.y as usize)
            .take(part.height as usize);
        let pixels =
            rows.flat_map(|row| row.iter().skip(part.x as usize).take(part.width as usize));
        (pixels.filter(|&&pixel| is_coloured(pixel)).count() as f32) < BLANK * part.area()
    }

    fn own_bounds(&self) -> Rect {
        Rect::new(
            0.0,
            0.0,
            self.width as f32,
            (self.pixels.len() / self.width) as f32,
        )
    }

    /// The box round the rows and columns in which more than strays are `wanted`.
    fn extent(&self, wanted: impl Fn([u8; 4]) -> bool) -> Option<Rect> {
        let (mut columns, mut rows) =
            (vec![0; self.width], vec![0; self.pixels.len() / self.width]);
        for (in_row, row) in rows.iter_mut().zip(self.pixels.chunks(self.width)) {
            for (in_column, &pixel) in columns.iter_mut().zip(row) {
                let found = u32::from(wanted(pixel));
                (*in_row, *in_column) = (*in_row + found, *in_column + found);
            }
        }
        let span = |counts: &[u32]| {
            let least = (*counts.iter().max()? as f32 * STRAYS) as u32;
            let first = counts.iter().position(|&count| count > least)?;
            Some((
                first as f32,
                (counts.iter().rposition(|&count| count > least)? + 1 - first) as f32,
            ))
        };
        let ((x, width), (y, height)) = (span(&columns)?, span(&rows)?);
        let found = rows.iter().sum::<u32>() as f32;
        (found > SPECKS * self.pixels.len() as f32).then(|| Rect::new(x, y, width, height))
    }

    /// Too small to make tiles of, in a picture that is not.
    fn is_spot(&self, subject: Rect) -> bool {
        let subject = subject.mapped(self.own_bounds(), self.bounds);
        subject.width.max(subject.height)
            < (self.bounds.width.min(self.bounds.height) / 4.0).min(32.0)
    }

    fn is_busy_around(&self, subject: Rect) -> bool {
        let stride = self.width.div_ceil(200);
        let (mut around, mut detailed) = (0.0, 0.0);
        for (y, row) in self.pixels.chunks(self.width).enumerate().step_by(stride) {
            for x in (stride..self.width).step_by(stride) {
                if !subject.contains(Point::new(x as f32, y as f32)) {
                    around += 1.0;
                    detailed += f32::from(
                        row[x][3] >= OPAQUE && row[x][1].abs_diff(row[x - stride][1]) > 8,
                    );
                }
            }
        }
        detailed > BUSY * around
    }
}
