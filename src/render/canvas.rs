//! Fills and strokes paths with tiny-skia, on rasters that need not start at the origin.

use tiny_skia::{BlendMode, FillRule, Mask, Paint, Path, PixmapMut, Stroke, Transform};

use super::area::Area;
use super::raster::Raster;
use crate::geometry::{Color, Point};

/// A raster on which paths can be painted.
pub struct Canvas<'a> {
    pixmap: PixmapMut<'a>,
    transform: Transform,
}

impl<'a> Canvas<'a> {
    /// Makes a canvas that paints on `raster`. It is `None` if the raster has no pixels.
    pub fn new(raster: &'a mut Raster) -> Option<Self> {
        let area = raster.area;
        let bytes = raster.pixels.as_flattened_mut();
        let pixmap = PixmapMut::from_bytes(bytes, area.width() as u32, area.height() as u32)?;
        Some(Self {
            pixmap,
            transform: transform_into(area),
        })
    }

    /// Sets every pixel to `color`.
    pub fn clear(&mut self, color: Color) {
        self.pixmap.fill(skia_color(color));
    }

    /// Paints the inside of `path`.
    pub fn fill(&mut self, path: &Path, color: Color) {
        self.pixmap
            .fill_path(path, &paint(color), FillRule::Winding, self.transform, None);
    }

    /// Sets the inside of `path` to `color`. On an empty canvas, this is a faster [`Canvas::fill`].
    pub fn overwrite(&mut self, path: &Path, color: Color) {
        let mut paint = paint(color);
        paint.blend_mode = BlendMode::Source;
        self.pixmap
            .fill_path(path, &paint, FillRule::Winding, self.transform, None);
    }

    /// Paints a line along `path`.
    pub fn stroke(&mut self, path: &Path, color: Color, stroke: &Stroke) {
        self.pixmap
            .stroke_path(path, &paint(color), stroke, self.transform, None);
    }
}

/// How much `path` covers of each pixel of `area`. It is `None` if the area has no pixels.
pub fn mask(path: &Path, area: Area) -> Option<Mask> {
    let mut mask = Mask::new(area.width() as u32, area.height() as u32)?;
    let anti_alias = true;
    mask.fill_path(path, FillRule::Winding, anti_alias, transform_into(area));
    Some(mask)
}

/// The area that holds `path` with `margin` pixels around it, and one more for its soft edge.
pub fn area_around(path: &Path, margin: f32) -> Area {
    let bounds = path.bounds();
    let margin = Point::new(margin + 1.0, margin + 1.0);
    let top_left = Point::new(bounds.left(), bounds.top());
    let bottom_right = Point::new(bounds.right(), bounds.bottom());
    Area::around(top_left - margin, bottom_right + margin)
}

/// The transform that moves the top left of `area` to the origin.
fn transform_into(area: Area) -> Transform {
    Transform::from_translate(-area.left as f32, -area.top as f32)
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(skia_color(color));
    paint
}

fn skia_color(Color([red, green, blue, alpha]): Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}
