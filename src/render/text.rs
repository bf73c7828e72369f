//! Text in a scene. [`Face::style`] makes a [`TextStyle`], which measures, wraps and places text.

use super::drawing::Drawing;
pub use super::font::Face;
use super::scene::Item;
pub use super::text_style::{Anchor, TextStyle, characters_without_font};
use crate::geometry::Point;

impl TextStyle {
    /// Makes an item that shows `text` on one line, with its `anchor` at `at`.
    pub fn write(self, text: impl Into<String>, anchor: Anchor, at: Point) -> Item {
        let drawing = Drawing::Text {
            text: text.into(),
            style: self,
            anchor,
        };
        drawing.at(at)
    }

    /// Makes an item for each of `lines`, one below another and aligned on the left.
    pub fn paragraph(self, lines: Vec<String>, top_left: Point) -> impl Iterator<Item = Item> {
        lines.into_iter().enumerate().map(move |(index, line)| {
            let middle = (index as f32 + 0.5) * self.line_height();
            self.write(line, Anchor::Start, top_left + Point::new(0.0, middle))
        })
    }
}
