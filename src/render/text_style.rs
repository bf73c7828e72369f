//! How text looks, and measuring and wrapping it.

use std::sync::Arc;

use cosmic_text::Wrap;

use super::font::Face;
use super::px::Px;
use super::shaped_text::ShapedText;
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

    /// The width of `text` on one line, in pixels. Spaces at either end count.
    pub fn width(self, text: &str) -> f32 {
        self.shape(text).width(self.size.get())
    }

    /// How many pixels from the left end of `text` a caret stands, if it is at the byte offset
    /// `position`.
    pub fn caret_offset(self, text: &str, position: usize) -> f32 {
        self.shape(text).caret_offset(self.size.get(), position)
    }

    /// This style, made smaller if `text` would otherwise be wider than `max_width` pixels.
    pub fn fitted(self, text: &str, max_width: f32) -> Self {
        let factor = (max_width / self.width(text)).min(1.0);
        Self {
            size: (self.size.get() * factor).into(),
            ..self
        }
    }

    /// Breaks `text` into lines of at most `max_width` pixels. Lines end where Unicode allows, or
    /// within a word that is too long for one. If `max_lines` are not enough, the last ends with an
    /// ellipsis.
    pub fn wrap(self, text: &str, max_width: f32, max_lines: usize) -> Vec<String> {
        let text = text.trim();
        let starts = self.line_starts(text, max_width, Wrap::WordOrGlyph);
        let mut lines = Vec::new();
        for (index, &start) in starts.iter().enumerate() {
            let is_last_line = index + 1 >= max_lines;
            match starts.get(index + 1) {
                None => lines.push(text[start..].to_owned()),
                Some(_) if is_last_line => {
                    lines.push(self.shortened(&text[start..], max_width));
                    break;
                }
                Some(&end) => lines.push(text[start..end].trim().to_owned()),
            }
        }
        lines
    }

    /// The glyphs of `text` in this style's face.
    pub(super) fn shape(self, text: &str) -> Arc<ShapedText> {
        ShapedText::of(text, self.face)
    }

    /// As much of `text` as fits in `max_width` with an ellipsis after it.
    fn shortened(self, text: &str, max_width: f32) -> String {
        let starts = self.line_starts(text, max_width - self.width(ELLIPSIS), Wrap::Glyph);
        let end = starts.get(1).copied().unwrap_or(text.len());
        format!("{}{ELLIPSIS}", text[..end].trim_end())
    }

    fn line_starts(self, text: &str, max_width: f32, wrap: Wrap) -> Vec<usize> {
        self.shape(text)
            .line_starts(self.size.get(), max_width, wrap)
    }
}

/// The characters of `text` that neither the embedded fonts nor the system's have.
pub fn characters_without_font(text: &str) -> Vec<char> {
    ShapedText::of(text, Face::Plain).missing_characters()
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

    #[test]
    fn chinese_wraps_between_characters_but_not_before_a_full_stop() {
        let max_width = style().width("横刀立马") + 0.5;
        let lines = style().wrap("横刀立马。指挥若定", max_width, 5);
        assert_eq!(lines[0], "横刀立");
        assert!(lines[1].starts_with("马。"), "{lines:?}");
    }

    #[test]
    fn a_caret_goes_through_a_ligature_and_from_right_to_left_in_hebrew() {
        let offsets = |text: &str| -> Vec<f32> {
            let positions = (0..=text.len()).filter(|&position| text.is_char_boundary(position));
            let offset = |position| style().caret_offset(text, position);
            positions.map(offset).collect()
        };
        let latin = offsets("fit it ");
        assert!(latin.is_sorted_by(|left, right| left < right), "{latin:?}");
        assert!((latin[7] - style().width("fit it ")).abs() < 0.01);

        let hebrew = offsets("שלום");
        assert!(
            hebrew.is_sorted_by(|right, left| right > left),
            "{hebrew:?}"
        );
        assert!(hebrew[4].abs() < 0.01, "{hebrew:?}");
    }

    #[test]
    fn only_a_character_that_no_font_has_is_reported() {
        assert!(characters_without_font("Âne\n★ \u{200d}").is_empty());
        assert_eq!(characters_without_font("a\u{10fffd}b"), ['\u{10fffd}']);
    }

    #[test]
    fn directions_that_are_nested_to_the_limit_are_ignored() {
        let text = format!("{}one two three", "\u{202b}".repeat(63));
        let max_width = style().width("three") + 0.5;
        assert_eq!(style().wrap(&text, max_width, 5)[1..], ["two", "three"]);
    }

    #[test]
    fn wrapping_any_mixture_of_scripts_loses_only_spaces() {
        use rand::seq::IndexedRandom;
        use rand::{RngExt, SeedableRng};

        let alphabet: Vec<char> =
            "aVfi- -\n\t\u{85}\u{2029}\u{202e}\u{2067}\u{200d}\u{301}1(שלع ب王。🐐\u{fe0f}क्"
                .chars()
                .collect();
        let without_spaces = |text: &str| text.replace(char::is_whitespace, "");
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        for _ in 0..2000 {
            let length = random.random_range(0..20);
            let characters = (0..length).map(|_| *alphabet.choose(&mut random).unwrap());
            let text: String = characters.collect();
            let max_width = random.random_range(-5.0..100.0);

            let lines = style().wrap(&text, max_width, usize::MAX);
            assert_eq!(without_spaces(&lines.concat()), without_spaces(&text));
            assert!(style().wrap(&text, max_width, 1).len() <= 1);
            assert!(style().caret_offset(&text, text.len()).is_finite());
        }
    }
}
