//! Finds the subject of a picture, so that tiles are not wasted on the background around a logo.

use std::ops::Range;

use crate::geometry::{Point, Rect};

/// The alpha from which a pixel counts as opaque.
const OPAQUE_ALPHA: u8 = 200;

/// The alpha from which a pixel counts as visible.
const VISIBLE_ALPHA: u8 = 16;

/// The difference between its highest and lowest channels from which a pixel counts as coloured.
const COLOURED_SPREAD: u8 = 40;

/// A row or column with no more than this share of the fullest one's pixels holds only strays.
const STRAYS_IN_LINE: f32 = 0.025;

/// A picture in which no more than this share of the pixels match holds only strays.
const STRAYS_IN_PICTURE: f32 = 0.002;

/// A subject is too small to make tiles of if its longer side is under this many pixels, and also
/// under [`SMALL_SUBJECT_SHARE`] of the picture's shorter side.
const SMALL_SUBJECT_PIXELS: f32 = 32.0;
const SMALL_SUBJECT_SHARE: f32 = 0.25;

/// About this many pixels of a row are sampled in the search for detail.
const DETAIL_SAMPLES_PER_ROW: usize = 200;

/// A sample is detailed if its green differs from that of the sample before by more than this.
const DETAIL_CONTRAST: u8 = 8;

/// With more than this share of detailed samples around it, a subject is only the colourful part of
/// a photograph.
const PHOTOGRAPH_DETAIL: f32 = 0.15;

/// A part of a picture with less than this share of coloured pixels is blank.
const BLANK_SHARE: f32 = 0.05;

/// What a frame was placed around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FramedOn {
    /// The pixels that are opaque and coloured.
    Subject,
    /// The pixels that are not transparent.
    Alpha,
    /// The whole picture.
    Whole,
}

/// A copy of a picture, at any size, in which to look for the subject.
///
/// Rectangles that are passed in and out are in the picture's own pixels, not in those of the copy.
pub struct SubjectFinder<'a> {
    pixels: &'a [[u8; 4]],
    /// The width of the copy.
    width: usize,
    /// The bounds of the picture itself.
    bounds: Rect,
}

impl<'a> SubjectFinder<'a> {
    /// Makes a finder from RGBA rows of `width` pixels, which show a picture with `bounds`.
    pub fn new(pixels: &'a [[u8; 4]], width: usize, bounds: Rect) -> Self {
        Self {
            pixels,
            width,
            bounds,
        }
    }

    /// The part of the picture to cut into tiles, and what it was placed around.
    ///
    /// It is the subject's bounding box, widened to be `aspect` times as wide as it is high, scaled
    /// by `pad`, and moved to lie inside the picture.
    pub fn frame(&self, aspect: f32, pad: f32) -> (Rect, FramedOn) {
        let (content, basis) = self.find_content();
        let content = self.to_picture(content);

        let wanted_width = pad * content.width.max(content.height * aspect);
        let width = wanted_width.min(self.bounds.fitting(aspect).width);
        let mut frame = Rect::centred(content.centre(), width, width / aspect);
        frame.x = frame.x.min(self.bounds.width - frame.width).max(0.0);
        frame.y = frame.y.min(self.bounds.height - frame.height).max(0.0);
        (frame, basis)
    }

    /// Whether `part` of the picture has so few coloured pixels that a tile of it would look empty.
    pub fn is_blank(&self, part: Rect) -> bool {
        let part = part.mapped(self.bounds, self.copy_bounds());
        let mut coloured_count = 0;
        for row in self.rows().skip(part.y as usize).take(part.height as usize) {
            let pixels = row.iter().skip(part.x as usize).take(part.width as usize);
            coloured_count += pixels.filter(|&&pixel| is_coloured(pixel)).count();
        }
        (coloured_count as f32) < BLANK_SHARE * part.area()
    }

    fn rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        self.pixels.chunks(self.width)
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    fn copy_bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f32, self.height() as f32)
    }

    /// Converts a rectangle from the pixels of the copy to those of the picture.
    fn to_picture(&self, rect: Rect) -> Rect {
        rect.mapped(self.copy_bounds(), self.bounds)
    }

    /// The part of the copy that is worth showing, and how it was found.
    fn find_content(&self) -> (Rect, FramedOn) {
        if let Some(subject) = self.bounding_box(is_coloured)
            && !self.is_too_small(subject)
            && !self.has_detail_around(subject)
        {
            return (subject, FramedOn::Subject);
        }
        let has_transparency = self.pixels.iter().any(|&pixel| !is_visible(pixel));
        if has_transparency && let Some(visible) = self.bounding_box(is_visible) {
            return (visible, FramedOn::Alpha);
        }
        (self.copy_bounds(), FramedOn::Whole)
    }

    /// The box around the pixels that match, ignoring strays. It is `None` if all of them are
    /// strays.
    fn bounding_box(&self, matches: impl Fn([u8; 4]) -> bool) -> Option<Rect> {
        let mut column_counts = vec![0; self.width];
        let mut row_counts = vec![0; self.height()];
        for (row_count, row) in row_counts.iter_mut().zip(self.rows()) {
            for (column_count, &pixel) in column_counts.iter_mut().zip(row) {
                let count = u32::from(matches(pixel));
                *row_count += count;
                *column_count += count;
            }
        }
        let total: u32 = row_counts.iter().sum();
        if total as f32 <= STRAYS_IN_PICTURE * self.pixels.len() as f32 {
            return None;
        }
        let columns = occupied_range(&column_counts)?;
        let rows = occupied_range(&row_counts)?;
        Some(Rect::new(
            columns.start as f32,
            rows.start as f32,
            columns.len() as f32,
            rows.len() as f32,
        ))
    }

    /// Whether a subject is too small to make tiles of, in a picture that is large enough.
    fn is_too_small(&self, subject: Rect) -> bool {
        let subject = self.to_picture(subject);
        let shorter_side = self.bounds.width.min(self.bounds.height);
        let min_side = (shorter_side * SMALL_SUBJECT_SHARE).min(SMALL_SUBJECT_PIXELS);
        subject.width.max(subject.height) < min_side
    }

    /// Whether what surrounds a subject is as detailed as a photograph, and not a plain background.
    fn has_detail_around(&self, subject: Rect) -> bool {
        let stride = self.width.div_ceil(DETAIL_SAMPLES_PER_ROW);
        let mut sample_count: usize = 0;
        let mut detailed_count: usize = 0;
        for (y, row) in self.rows().enumerate().step_by(stride) {
            for x in (stride..self.width).step_by(stride) {
                if subject.contains(Point::new(x as f32, y as f32)) {
                    continue;
                }
                sample_count += 1;
                if is_detailed(row[x], row[x - stride]) {
                    detailed_count += 1;
                }
            }
        }
        detailed_count as f32 > PHOTOGRAPH_DETAIL * sample_count as f32
    }
}

/// The lines from the first to the last that holds more than strays, given each line's count of
/// matching pixels. It is `None` if there are no such lines.
fn occupied_range(counts: &[u32]) -> Option<Range<usize>> {
    let fullest = *counts.iter().max()?;
    let max_strays = (fullest as f32 * STRAYS_IN_LINE) as u32;
    let first = counts.iter().position(|&count| count > max_strays)?;
    let last = counts.iter().rposition(|&count| count > max_strays)?;
    Some(first..last + 1)
}

fn is_coloured([red, green, blue, alpha]: [u8; 4]) -> bool {
    let spread = red.max(green).max(blue) - red.min(green).min(blue);
    alpha >= OPAQUE_ALPHA && spread >= COLOURED_SPREAD
}

fn is_visible([_, _, _, alpha]: [u8; 4]) -> bool {
    alpha >= VISIBLE_ALPHA
}

fn is_detailed(sample: [u8; 4], previous: [u8; 4]) -> bool {
    let [_, green, _, alpha] = sample;
    let [_, previous_green, _, _] = previous;
    alpha >= OPAQUE_ALPHA && green.abs_diff(previous_green) > DETAIL_CONTRAST
}
