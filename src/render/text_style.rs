//! How text looks, and measuring and wrapping it.

use super::font::{Face, GlyphLine};
use super::px::Px;
use crate::geometry::Color;

/// The distance from one line to the next, as a multiple of the size of the text.
const LINE_SPACING: f32 = 1.36;

const ELLIPSIS: &str = "…";

/// The point of a line of text that goes where the text is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// The left end of the line, halfway up a capital letter.
    Start,
    /// The middle of the line, halfway up a capital letter.
    Middle,
    /// The right end of the line, halfway up a capital letter.
    End,
    /// The centre of the pixels that are painted. It suits a label on a piece.
    Ink,
}

/// The face, size and colour of some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextStyle {
    face: Face,
    /// The size of an em.
    pub(super) size: Px,
    /// The colour of the text.
    pub(super) color: Color,
}

impl Face {
    /// Makes a style of this face, at `size` pixels to the em.
    pub fn style(self, size: f32, color: Color) -> TextStyle {
        TextStyle {
            face: self,
            size: size.into(),
            color,
        }
    }
}

impl TextStyle {
    /// The distance from one line to the next, in whole pixels.
    pub fn line_height(self) -> f32 {
        (self.size.get() * LINE_SPACING).round()
    }

    /// The width of `text` on one line, in pixels. Spaces at either end count, so the width of a
    /// prefix of a text is the place for a caret after it.
    pub fn width(self, text: &str) -> f32 {
        self.glyph_line(text).width
    }

    /// This style, made smaller if `text` would otherwise be wider than `max_width` pixels.
    pub fn fitted(self, text: &str, max_width: f32) -> Self {
        let factor = (max_width / self.width(text)).min(1.0);
        Self {
            size: (self.size.get() * factor).into(),
            ..self
        }
    }

    /// Breaks `text` into lines of at most `max_width` pixels. Lines end at spaces, or within a
    /// word that is too long for one. If `max_lines` are not enough, the last ends with an
    /// ellipsis.
    pub fn wrap(self, text: &str, max_width: f32, max_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let fitting = self.fitting_prefix(rest, max_width);
            let is_last_line = lines.len() + 1 >= max_lines;
            if is_last_line && fitting.len() < rest.len() {
                lines.push(self.shortened(rest, max_width));
                break;
            }
            let line_end = line_break(rest, fitting.len());
            lines.push(rest[..line_end].to_owned());
            rest = rest[line_end..].trim_start();
        }
        lines
    }

    /// The glyphs of `text` in this style, on one line.
    pub(super) fn glyph_line(self, text: &str) -> GlyphLine {
        GlyphLine::new(text, self.face, self.size.get())
    }

    /// As much of `text` as fits in `max_width` with an ellipsis after it.
    fn shortened(self, text: &str, max_width: f32) -> String {
        let prefix = self.fitting_prefix(text, max_width - self.width(ELLIPSIS));
        format!("{}{ELLIPSIS}", prefix.trim_end())
    }

    /// The longest prefix of `text` that fits in `max_width`, but at least one character.
    fn fitting_prefix(self, text: &str, max_width: f32) -> &str {
        let count = self.glyph_line(text).count_fitting(max_width).max(1);
        match text.char_indices().nth(count) {
            Some((end, _)) => &text[..end],
            None => text,
        }
    }
}

/// The byte offset at which to end the first line of `text`, when the bytes before `limit` fit.
fn line_break(text: &str, limit: usize) -> usize {
    let (fitting, overflow) = text.split_at(limit);
    if overflow.is_empty() || overflow.starts_with(' ') {
        return limit;
    }
    fitting.rfind(' ').unwrap_or(limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn style() -> TextStyle {
        Face::Plain.style(16.0, Color::WHITE)
    }

    #[test]
    fn text_wraps_at_spaces() {
        let max_width = style().width("L'Âne Rouge") + 0.5;
        let lines = style().wrap("L'Âne Rouge is red", max_width, 3);
        assert_eq!(lines, ["L'Âne Rouge", "is red"]);
    }

    #[test]
    fn text_ends_in_an_ellipsis_when_lines_run_out() {
        let max_width = style().width("L'Âne Rouge") + 0.5;
        let lines = style().wrap("L'Âne Rouge is red", max_width, 1);
        assert_eq!(lines.len(), 1, "{lines:?}");
        assert!(lines[0].ends_with('…'), "{lines:?}");
        assert!(style().width(&lines[0]) <= max_width, "{lines:?}");
    }

    #[test]
    fn a_line_has_one_character_even_if_none_fits() {
        assert_eq!(style().wrap("ÂÂÂ", 0.0, 5), ["Â", "Â", "Â"]);
    }

    #[test]
    fn each_prefix_is_wider_than_the_one_before_even_if_it_ends_in_a_space() {
        assert_eq!(style().width(""), 0.0);
        let mut prefix = String::new();
        for character in " AV Â. ★ ".chars() {
            let width_before = style().width(&prefix);
            prefix.push(character);
            assert!(style().width(&prefix) > width_before, "{prefix:?}");
        }
    }
}
