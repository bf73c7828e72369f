//! Lays things out one below another.

use super::UiStyle;
use crate::geometry::Rect;
use crate::puzzle::printable;
use crate::render::Item;
use crate::render::text::{Face, TextStyle};

/// The usual space between two widgets, in points.
pub const SPACING: f32 = 10.0;

/// The smallest share of its usual size to which a column is shrunk to fit.
const MIN_SCALE: f32 = 0.3;

/// Hands out full-width strips from the top down.
pub struct Column {
    /// The left edge and width of the column, and the top of its next strip. The height is unused.
    pub next: Rect,
    /// The zoom and colours of what is put in the column.
    pub style: UiStyle,
}

impl Column {
    /// A column that starts at the top of `area` and has its width.
    pub fn new(area: Rect, style: UiStyle) -> Self {
        Self { next: area, style }
    }

    /// A column at the top of `area`, in `style` or as much smaller as it must be for what `fill`
    /// puts in it to fit the height of `area`. `fill` is called only to measure.
    pub fn fitted<T>(area: Rect, style: UiStyle, fill: impl Fn(&mut Column) -> T) -> Self {
        let mut measuring = Self::new(Rect { y: 0.0, ..area }, style);
        fill(&mut measuring);
        let shrink = (area.height / measuring.next.y.max(1.0)).clamp(MIN_SCALE, 1.0);
        Self::new(area, style.with_zoom(style.zoom * shrink))
    }

    /// Takes a strip that is `pixels` high.
    pub fn take(&mut self, pixels: f32) -> Rect {
        let strip = Rect {
            height: pixels.round(),
            ..self.next
        };
        self.next.y += strip.height;
        strip
    }

    /// Leaves a gap that is `points` high.
    pub fn skip(&mut self, points: f32) {
        self.take(points * self.style.zoom);
    }

    /// Takes a strip that is `points` high, cuts it into `count` equal cells, and leaves a gap.
    pub fn row(&mut self, points: f32, count: usize) -> Vec<Rect> {
        let strip = self.take(points * self.style.zoom);
        self.skip(SPACING);

        let gap = (SPACING * self.style.zoom).round();
        let pitch = (strip.width + gap) / count as f32;
        let left_edge = |index: usize| strip.x + (index as f32 * pitch).round();
        let cell = |index| Rect {
            x: left_edge(index),
            width: (left_edge(index + 1) - left_edge(index) - gap).max(0.0),
            ..strip
        };
        (0..count).map(cell).collect()
    }

    /// Takes `count` cells in rows of at most `per_row`. The cells of a short last row are wider.
    pub fn grid(&mut self, count: usize, per_row: usize, points: f32) -> Vec<Rect> {
        let mut cells = Vec::with_capacity(count);
        while cells.len() < count {
            cells.extend(self.row(points, per_row.min(count - cells.len())));
        }
        cells
    }

    /// Draws `text` wrapped to the column's width, and cut off after `max_lines`.
    pub fn paragraph(&mut self, style: TextStyle, text: &str, max_lines: usize) -> Vec<Item> {
        let lines = style.wrap(text, self.next.width, max_lines);
        let strip = self.take(lines.len() as f32 * style.line_height());
        style.paragraph(lines, strip.origin()).collect()
    }

    /// Draws as much of the end of a file's path as fits on one line.
    pub fn file_path(&mut self, path: &str) -> Vec<Item> {
        let style = Face::Plain.style(12.0 * self.style.zoom, self.style.theme.faint);
        let path = printable(path);
        let tail_from = |start: usize| match start {
            0 => path.clone(),
            _ => format!("…{}", &path[start..]),
        };
        let starts: Vec<usize> = path.char_indices().map(|(start, _)| start).collect();
        let too_wide =
            starts.partition_point(|&start| style.width(&tail_from(start)) > self.next.width);
        match starts.get(too_wide) {
            Some(&start) => self.paragraph(style, &tail_from(start), 1),
            None => Vec::new(),
        }
    }
}
