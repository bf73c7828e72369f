//! Measuring, wrapping and drawing text, in the embedded DejaVu fonts.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, PxScale, ScaleFont, point};

use super::raster::{Area, Raster, premultiplied};
use super::{Drawing, Item, Px};
use crate::geometry::Color;
use crate::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Plain,
    Bold,
    Heading,
    Code,
}

impl Face {
    fn font(self) -> &'static FontRef<'static> {
        static FONTS: LazyLock<[FontRef; 4]> = LazyLock::new(|| {
            [
                dejavu::sans_condensed::regular(),
                dejavu::sans::bold(),
                dejavu::serif_condensed::bold(),
                dejavu::sans_mono::regular(),
            ]
            .map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded fonts are valid"))
        });
        &FONTS[self as usize]
    }

    pub fn style(self, size: f32, color: Color) -> TextStyle {
        TextStyle {
            face: self,
            size: size.into(),
            color,
        }
    }
}

/// The point of a text that goes where it is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// The left end, halfway up a capital letter. `Middle` and `End` are on the same level.
    Start,
    Middle,
    End,
    /// The centre of the ink, for labels.
    Ink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextStyle {
    face: Face,
    size: Px,
    color: Color,
}

impl TextStyle {
    pub fn line_height(self) -> f32 {
        (self.size.get() * 1.36).round()
    }

    pub fn width(self, text: &str) -> f32 {
        self.lay_out(text).1
    }

    /// This style, made smaller if `text` would otherwise be wider than `room`.
    pub fn fitted(self, text: &str, room: f32) -> Self {
        Self {
            size: (self.size.get() * (room / self.width(text)).min(1.0)).into(),
            ..self
        }
    }

    pub fn write(self, text: impl Into<String>, anchor: Anchor, at: Point) -> Item {
        Drawing::Text {
            text: text.into(),
            style: self,
            anchor,
        }
        .at(at)
    }

    /// Lines that start at `corner`, the top left of the first.
    pub fn paragraph(self, lines: Vec<String>, corner: Point) -> impl Iterator<Item = Item> {
        lines.into_iter().enumerate().map(move |(index, line)| {
            self.write(
                line,
                Anchor::Start,
                corner + Point::new(0.0, (index as f32 + 0.5) * self.line_height()),
            )
        })
    }

    /// Breaks text at spaces, or within a word that is too long, and ends it with `…` if it does not fit.
    pub fn wrap(self, text: &str, room: f32, max_lines: usize) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() {
            let fitting = self.fitting(rest, room);
            if fitting < rest.len() && lines.len() + 1 >= max_lines {
                lines.push(format!(
                    "{}…",
                    rest[..self.fitting(rest, room - self.width("…"))].trim_end()
                ));
                break;
            }
            let at_word_end = fitting == rest.len() || rest[fitting..].starts_with(' ');
            let end = if at_word_end {
                fitting
            } else {
                rest[..fitting].rfind(' ').unwrap_or(fitting)
            };
            lines.push(rest[..end].into());
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// The length in bytes of the start of `text` that fits in `room`: one character at the least.
    fn fitting(self, text: &str, room: f32) -> usize {
        let (glyphs, width) = self.lay_out(text);
        let ends = glyphs
            .iter()
            .skip(1)
            .map(|(_, glyph)| glyph.position.x)
            .chain([width]);
        let count = ends.take_while(|&end| end <= room).count().max(1);
        text.char_indices()
            .nth(count)
            .map_or(text.len(), |(offset, _)| offset)
    }

    /// A glyph for each character, along a baseline from the origin, and their total width.
    fn lay_out(self, text: &str) -> (Vec<(Face, Glyph)>, f32) {
        let (mut glyphs, mut x): (Vec<(Face, Glyph)>, f32) = (Vec::new(), 0.0);
        for letter in text.chars() {
            // The sans-serif faces have symbols and scripts that the heading's lacks.
            let has_letter = |face: &Face| face.font().glyph_id(letter).0 != 0;
            let face = [self.face, Face::Bold, Face::Plain]
                .into_iter()
                .find(has_letter)
                .unwrap_or(self.face);
            let font = face.font();
            let ems = font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
            let (font, id) = (
                font.as_scaled(PxScale::from(self.size.get() * ems)),
                font.glyph_id(letter),
            );
            x += glyphs
                .last()
                .filter(|(last, _)| *last == face)
                .map_or(0.0, |(_, last)| font.kern(last.id, id));
            glyphs.push((
                face,
                id.with_scale_and_position(font.scale(), point(x, 0.0)),
            ));
            x += font.h_advance(id);
        }
        (glyphs, x)
    }
}

pub(super) fn raster(text: &str, style: TextStyle, anchor: Anchor) -> Raster {
    const CAPITAL_HEIGHT: f32 = 0.73;
    let (glyphs, width) = style.lay_out(text);
    let shapes: Vec<_> = glyphs
        .into_iter()
        .filter_map(|(face, glyph)| face.font().outline_glyph(glyph))
        .collect();
    let area_of = |shape: &ab_glyph::OutlinedGlyph| {
        let ab_glyph::Rect { min, max } = shape.px_bounds();
        Area::around(Point::new(min.x, min.y), Point::new(max.x, max.y))
    };
    let ink = shapes
        .iter()
        .map(area_of)
        .fold(Area::default(), Area::union);
    let mut raster = Raster::new(ink);
    let Color([red, green, blue, alpha]) = style.color;
    for shape in &shapes {
        let area = area_of(shape);
        shape.draw(|x, y, coverage| {
            let index = ink.span(area.top + y.cast_signed(), area).start + x as usize;
            let opacity = (coverage.min(1.0) * f32::from(alpha)) as u8;
            let pixel = &mut raster.pixels[index];
            *pixel = premultiplied(
                [red, green, blue],
                pixel[3].saturating_add(opacity).min(alpha),
            );
        });
    }
    let level = -(style.size.get() * CAPITAL_HEIGHT / 2.0).round() as i32;
    let (x, y) = match anchor {
        Anchor::Start => (0, level),
        Anchor::Middle => ((width / 2.0).round() as i32, level),
        Anchor::End => (width.round() as i32, level),
        Anchor::Ink => (ink.left.midpoint(ink.right), ink.top.midpoint(ink.bottom)),
    };
    raster.area = Area {
        left: ink.left - x,
        top: ink.top - y,
        right: ink.right - x,
        bottom: ink.bottom - y,
    };
    raster
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_at_spaces_and_ends_in_an_ellipsis_when_lines_run_out() {
        let style = Face::Plain.style(16.0, Color::WHITE);
        let room = style.width("L'Âne Rouge") + 0.5;
        assert_eq!(
            style.wrap("L'Âne Rouge is red", room, 3),
            ["L'Âne Rouge", "is red"]
        );
        let cut = style.wrap("L'Âne Rouge is red", room, 1);
        assert!(
            cut.len() == 1 && cut[0].ends_with('…') && style.width(&cut[0]) <= room,
            "{cut:?}"
        );
        assert_eq!(style.wrap("ÂÂÂ", 0.0, 5), ["Â", "Â", "Â"]);
    }

    #[test]
    fn an_accent_is_drawn_above_its_letter_with_soft_edges() {
        let [plain, accented] = ["A", "Â"]
            .map(|text| raster(text, Face::Heading.style(30.0, Color::WHITE), Anchor::Start));
        assert!(
            accented.area.top < plain.area.top - 3 && accented.area.bottom == plain.area.bottom
        );
        assert!(
            accented
                .pixels
                .iter()
                .any(|pixel| (60..200).contains(&pixel[3]))
        );
    }
}
