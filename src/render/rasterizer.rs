//! Turns one drawing into pixels. This is the slow part of rendering, so its results are cached.
//!
//! Functions here return `None` for a drawing that is too small to cover any pixel.

use std::collections::HashMap;
use std::sync::Arc;

use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Stroke, StrokeDash};

use super::area::Area;
use super::canvas::{Canvas, area_around, mask};
use super::coverage::Coverage;
use super::drawing::{Baked, Drawing, DrawingRef, GroupPart};
use super::grain::add_grain;
use super::hatching;
use super::outline::Outline;
use super::pixel::{OPAQUE, fade, pack, unpack};
use super::px::Px;
use super::raster::Raster;
use super::rotation::Rotation;
use super::shading;
use super::sprite::{Sprite, SpritePlacement};
use super::text_raster::rasterize_text;
use crate::geometry::{Color, Point};
use crate::puzzle::Picture;

/// A part of a group is cached only if it has fewer pixels than this.
const MAX_CACHED_PART_PIXELS: usize = 1 << 18;

/// No more parts are cached once they add up to this many pixels.
const MAX_CACHED_PIXELS: usize = 1 << 23;

/// The shortest dash of a dashed line, in pixels.
const MIN_DASH: f32 = 2.0;

/// Turns drawings into sprites.
#[derive(Default)]
pub struct Rasterizer {
    /// The small parts of the groups seen so far. Tiles that differ only in their numbers share a
    /// body.
    parts: HashMap<DrawingRef, Arc<Sprite>>,
    /// The number of pixels in all of `parts`.
    cached_pixels: usize,
}

impl DrawingRef {
    /// Rasterizes the drawing now, so that the window's thread need not, and returns a drawing that
    /// holds the pixels.
    pub fn baked(&self) -> Self {
        let sprite = Rasterizer::default().rasterize(self);
        Drawing::Baked(Baked::new(self, sprite)).into()
    }
}

impl Rasterizer {
    /// Makes the sprite of a drawing. One that is too small to show gives an empty sprite.
    pub fn rasterize(&mut self, drawing: &Drawing) -> Arc<Sprite> {
        let raster = match drawing {
            Drawing::Baked(baked) => return baked.sprite.clone(),
            Drawing::Fill { outline, color } => fill(outline, *color),
            Drawing::Border {
                outline,
                color,
                width,
                dash,
            } => border(outline, *color, width.get(), dash.get()),
            Drawing::Strokes {
                lines,
                color,
                width,
            } => strokes(lines, *color, width.get()),
            Drawing::Hatch {
                outline,
                color,
                spacing,
            } => hatch(outline, *color, spacing.get()),
            Drawing::Shadow {
                outline,
                color,
                blur,
            } => shadow(outline, *color, blur.get()),
            Drawing::Recess {
                outline,
                color,
                depth,
            } => recess(outline, *color, depth.get()),
            Drawing::Solid {
                outline,
                color,
                bevel,
                grain,
                patches,
                artwork,
            } => {
                let surface = Surface {
                    color: *color,
                    patches,
                    artwork: artwork.as_deref(),
                    has_grain: *grain,
                };
                self.solid(outline, &surface, bevel.get())
            }
            Drawing::Picture {
                picture,
                area,
                within,
            } => stretched_picture(picture, *area, within.as_ref()),
            Drawing::Text {
                text,
                style,
                anchor,
            } => Some(rasterize_text(text, *style, *anchor)),
            Drawing::Rotated { drawing, rotation } => Some(self.rotated(drawing, *rotation)),
            Drawing::Group(parts) => Some(self.group(parts)),
        };
        Arc::new(Sprite::from(raster.unwrap_or_default()))
    }

    fn solid(&mut self, outline: &Outline, surface: &Surface, bevel: f32) -> Option<Raster> {
        let path = outline.path()?;
        let mut face = Raster::new(area_around(&path, 1.0));
        let mut canvas = Canvas::new(&mut face)?;
        canvas.clear(surface.color);
        for (patch, color) in surface.patches {
            if let Some(patch_path) = patch.path() {
                canvas.fill(&patch_path, *color);
            }
        }
        if let Some(artwork) = surface.artwork {
            let sprite = self.rasterize(artwork);
            sprite.draw_onto(&mut face, &SpritePlacement::at(Point::default()));
        }
        if surface.has_grain {
            add_grain(&mut face);
        }
        let shape = Coverage::of(&path, face.area)?;
        shading::emboss(&mut face, &shape, bevel);
        Some(face)
    }

    /// The pixels of `drawing` after `rotation`, in a raster that just covers them.
    fn rotated(&mut self, drawing: &DrawingRef, rotation: Rotation) -> Raster {
        let sprite = self.part_sprite(drawing);
        let placement = SpritePlacement {
            rotation,
            ..SpritePlacement::at(Point::default())
        };
        let mut raster = Raster::new(sprite.covered_area(&placement));
        sprite.draw_onto(&mut raster, &placement);
        raster
    }

    /// Rasterizes the parts one at a time, because each part of a tray is as large as the tray.
    /// The first is nearly always the largest, so the raster seldom has to grow.
    fn group(&mut self, parts: &[GroupPart]) -> Raster {
        let mut raster = Raster::default();
        for part in parts {
            let mut sprite = self.part_sprite(&part.drawing);
            let placement = SpritePlacement::at(Px::point(part.offset));
            if raster.area.is_empty()
                && let Some(unshared) = Arc::get_mut(&mut sprite)
            {
                // Nothing else holds these pixels, so they need not be copied.
                raster = std::mem::take(unshared).into_raster(placement.at);
                continue;
            }
            let needed_area = raster.area.union(sprite.covered_area(&placement));
            if needed_area != raster.area {
                raster = enlarge(raster, needed_area);
            }
            sprite.draw_onto(&mut raster, &placement);
        }
        raster
    }

    fn part_sprite(&mut self, drawing: &DrawingRef) -> Arc<Sprite> {
        if let Some(sprite) = self.parts.get(drawing) {
            return sprite.clone();
        }
        let sprite = self.rasterize(drawing);
        if sprite.pixel_count() < MAX_CACHED_PART_PIXELS && self.cached_pixels < MAX_CACHED_PIXELS {
            self.cached_pixels += sprite.pixel_count();
            self.parts.insert(drawing.clone(), sprite.clone());
        }
        sprite
    }
}

/// What is painted on the face of a [`Drawing::Solid`] before it is lit.
struct Surface<'a> {
    color: Color,
    patches: &'a [(Outline, Color)],
    artwork: Option<&'a Drawing>,
    has_grain: bool,
}

/// Copies a raster into a larger, transparent one.
fn enlarge(raster: Raster, area: Area) -> Raster {
    let mut larger = Raster::new(area);
    Sprite::from(raster).draw_onto(&mut larger, &SpritePlacement::at(Point::default()));
    larger
}

fn fill(outline: &Outline, color: Color) -> Option<Raster> {
    let path = outline.path()?;
    let mut raster = Raster::new(area_around(&path, 0.0));
    Canvas::new(&mut raster)?.overwrite(&path, color);
    Some(raster)
}

fn border(outline: &Outline, color: Color, width: f32, dash: f32) -> Option<Raster> {
    let mut stroke = round_stroke(width);
    if dash > 0.0 {
        let length = dash.max(MIN_DASH);
        stroke.dash = StrokeDash::new(vec![length, length], 0.0);
    }
    stroke_path(&outline.path()?, color, &stroke)
}

fn strokes(lines: &[Vec<[Px; 2]>], color: Color, width: f32) -> Option<Raster> {
    let mut builder = PathBuilder::new();
    for line in lines {
        let ([x, y], rest) = line.split_first()?;
        builder.move_to(x.get(), y.get());
        for [x, y] in rest {
            builder.line_to(x.get(), y.get());
        }
    }
    stroke_path(&builder.finish()?, color, &round_stroke(width))
}

fn round_stroke(width: f32) -> Stroke {
    Stroke {
        width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }
}

fn stroke_path(path: &Path, color: Color, stroke: &Stroke) -> Option<Raster> {
    let mut raster = Raster::new(area_around(path, stroke.width / 2.0));
    Canvas::new(&mut raster)?.stroke(path, color, stroke);
    Some(raster)
}

fn hatch(outline: &Outline, color: Color, spacing: f32) -> Option<Raster> {
    let path = outline.path()?;
    let shape = Coverage::of(&path, area_around(&path, 0.0))?;
    let corner = Point::new(path.bounds().left(), path.bounds().top());
    Some(hatching::hatch(&shape, color, spacing, corner))
}

fn shadow(outline: &Outline, color: Color, blur: f32) -> Option<Raster> {
    let path = outline.path()?;
    let shape = Coverage::of(&path, area_around(&path, blur + 1.0))?;
    Some(shading::shadow(&shape, color, blur))
}

fn recess(outline: &Outline, color: Color, depth: f32) -> Option<Raster> {
    let path = outline.path()?;
    let shape = Coverage::of(&path, area_around(&path, 0.0))?;
    Some(shading::recess(&shape, color, depth))
}

fn stretched_picture(picture: &Picture, area: Area, within: Option<&Outline>) -> Option<Raster> {
    let width = area.width() as u32;
    let height = area.height() as u32;
    let mut pixels = picture.image.paint(picture.part, width, height);
    if let Some(outline) = within {
        let inside = mask(&outline.path()?, area)?;
        for (pixel, &coverage) in pixels.iter_mut().zip(inside.data()) {
            if coverage < OPAQUE {
                *pixel = unpack(fade(pack(*pixel), coverage.into()));
            }
        }
    }
    Some(Raster { area, pixels })
}
