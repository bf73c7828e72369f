//! Turns a line of text into pixels.

use cosmic_text::{LayoutGlyph, SwashContent, SwashImage};

use super::area::Area;
use super::font_store::fonts;
use super::pixel::{Pixel, blend_over, pack, premultiply, scale_channel};
use super::raster::Raster;
use super::text_style::{Anchor, TextStyle};
use crate::geometry::Color;

/// The height of a capital letter, as a share of the size of the text.
const CAPITAL_HEIGHT: f32 = 0.73;
/// The smallest text that is drawn, in pixels to the em. swash takes a size of 0 to mean that the
/// glyphs are not to be scaled.
const MIN_SIZE: f32 = 0.5;

/// The picture of a glyph, and where it lies in its line.
struct PlacedGlyph {
    image: SwashImage,
    area: Area,
}

/// Paints `text` on one line, with its `anchor` at the origin.
pub fn rasterize_text(text: &str, style: TextStyle, anchor: Anchor) -> Raster {
    let size = style.size.get();
    if size < MIN_SIZE {
        return Raster::default();
    }
    let shaped = style.shape(text);
    let glyphs: Vec<PlacedGlyph> = shaped.glyphs(size).iter().filter_map(place).collect();
    let areas = glyphs.iter().map(|glyph| glyph.area);
    let ink = areas.fold(Area::default(), Area::union);

    let mut raster = Raster::new(ink);
    for glyph in &glyphs {
        paint_glyph(&mut raster, glyph, style.color);
    }

    let anchor_x = match anchor {
        Anchor::Start => 0,
        Anchor::Middle => (shaped.width(size) / 2.0).round() as i32,
        Anchor::End => shaped.width(size).round() as i32,
        Anchor::Ink => ink.left.midpoint(ink.right),
    };
    let half_capital = (size * CAPITAL_HEIGHT / 2.0).round() as i32;
    let anchor_y = match anchor {
        Anchor::Start | Anchor::Middle | Anchor::End => -half_capital,
        Anchor::Ink => ink.top.midpoint(ink.bottom),
    };
    raster.area = ink.shifted(-anchor_x, -anchor_y);
    raster
}

/// Draws a glyph by itself. `None` means that it has no pixels, as a space has none.
fn place(glyph: &LayoutGlyph) -> Option<PlacedGlyph> {
    let on_pixel_grid = glyph.physical((0.0, 0.0), 1.0);
    let image = fonts().glyph_image(on_pixel_grid.cache_key)?;
    let left = on_pixel_grid.x + image.placement.left;
    let top = on_pixel_grid.y - image.placement.top;
    let area = Area {
        left,
        top,
        right: left + image.placement.width.cast_signed(),
        bottom: top + image.placement.height.cast_signed(),
    };
    (!area.is_empty()).then_some(PlacedGlyph { image, area })
}

fn paint_glyph(raster: &mut Raster, glyph: &PlacedGlyph, color: Color) {
    let PlacedGlyph { image, area } = glyph;
    let bytes_per_row = image.data.len() / area.height();
    for (y, row) in (area.top..).zip(image.data.chunks_exact(bytes_per_row)) {
        let start = raster.area.index_of(area.left, y);
        let targets = &mut raster.pixels[start..start + area.width()];
        match image.content {
            SwashContent::Mask => paint_coverage(targets, row, color),
            SwashContent::Color | SwashContent::SubpixelMask => paint_picture(targets, row, color),
        }
    }
}

/// Adds a row of an ordinary glyph. Where glyphs overlap, the result is no more opaque than `color`.
fn paint_coverage(targets: &mut [Pixel], row: &[u8], color: Color) {
    let Color([red, green, blue, alpha]) = color;
    for (target, &coverage) in targets.iter_mut().zip(row) {
        if coverage > 0 {
            let [_, _, _, old_opacity] = *target;
            let added_opacity = scale_channel(alpha, coverage);
            let opacity = old_opacity.saturating_add(added_opacity).min(alpha);
            *target = premultiply([red, green, blue], opacity);
        }
    }
}

/// Adds a row of a glyph that has colours of its own, such as an emoji, at the opacity of `color`.
fn paint_picture(targets: &mut [Pixel], row: &[u8], color: Color) {
    let Color([_, _, _, opacity]) = color;
    let (pixels, _) = row.as_chunks();
    for (target, &[red, green, blue, alpha]) in targets.iter_mut().zip(pixels) {
        let pixel = premultiply([red, green, blue], scale_channel(alpha, opacity));
        *target = blend_over(pack(pixel), *target);
    }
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

    #[test]
    fn text_that_is_fitted_into_no_room_has_no_pixels() {
        for room in [0.0, -5.0] {
            let style = Face::Bold.style(30.0, Color::WHITE).fitted("A", room);
            assert_eq!(rasterize_text("A", style, Anchor::Start).pixels.len(), 0);
        }
    }
}
