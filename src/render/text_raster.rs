//! Turns a line of text into pixels.

use ab_glyph::{Font, OutlinedGlyph};

use super::area::Area;
use super::font::PlacedGlyph;
use super::pixel::premultiply;
use super::raster::Raster;
use super::text_style::{Anchor, TextStyle};
use crate::geometry::{Color, Point};

/// The height of a capital letter, as a share of the size of the text.
const CAPITAL_HEIGHT: f32 = 0.73;

/// Paints `text` on one line, with its `anchor` at the origin.
pub fn rasterize_text(text: &str, style: TextStyle, anchor: Anchor) -> Raster {
    let line = style.glyph_line(text);
    let mut outlines = Vec::new();
    let mut ink = Area::default();
    for PlacedGlyph { face, glyph } in line.glyphs {
        // A space has no outline.
        if let Some(outline) = face.font().outline_glyph(glyph) {
            ink = ink.union(glyph_area(&outline));
            outlines.push(outline);
        }
    }

    let mut raster = Raster::new(ink);
    for outline in &outlines {
        paint_glyph(&mut raster, outline, style.color);
    }

    let anchor_x = match anchor {
        Anchor::Start => 0,
        Anchor::Middle => (line.width / 2.0).round() as i32,
        Anchor::End => line.width.round() as i32,
        Anchor::Ink => ink.left.midpoint(ink.right),
    };
    let half_capital = (style.size.get() * CAPITAL_HEIGHT / 2.0).round() as i32;
    let anchor_y = match anchor {
        Anchor::Start | Anchor::Middle | Anchor::End => -half_capital,
        Anchor::Ink => ink.top.midpoint(ink.bottom),
    };
    raster.area = ink.shifted(-anchor_x, -anchor_y);
    raster
}

fn glyph_area(outline: &OutlinedGlyph) -> Area {
    let ab_glyph::Rect { min, max } = outline.px_bounds();
    Area::around(Point::new(min.x, min.y), Point::new(max.x, max.y))
}

/// Adds a glyph to `raster`. Where glyphs overlap, the result is no more opaque than `color`.
fn paint_glyph(raster: &mut Raster, outline: &OutlinedGlyph, color: Color) {
    let Color([red, green, blue, alpha]) = color;
    let area = glyph_area(outline);
    outline.draw(|column, row, coverage| {
        let x = area.left + column.cast_signed();
        let y = area.top + row.cast_signed();
        let pixel = &mut raster.pixels[raster.area.index_of(x, y)];
        let [_, _, _, old_opacity] = *pixel;
        let added_opacity = (coverage.min(1.0) * f32::from(alpha)) as u8;
        let opacity = old_opacity.saturating_add(added_opacity).min(alpha);
        *pixel = premultiply([red, green, blue], opacity);
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::font::Face;

    #[test]
    fn an_accent_is_drawn_above_its_letter_with_soft_edges() {
        let style = Face::Heading.style(30.0, Color::WHITE);
        let plain = rasterize_text("A", style, Anchor::Start);
        let accented = rasterize_text("Â", style, Anchor::Start);
        assert!(accented.area.top < plain.area.top - 3);
        assert_eq!(accented.area.bottom, plain.area.bottom);

        let is_soft = |[_, _, _, alpha]: &[u8; 4]| (60..200).contains(alpha);
        assert!(accented.pixels.iter().any(is_soft));
    }
}
