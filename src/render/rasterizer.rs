//! Turns one drawing into pixels. This is the slow part of rendering, and its results are cached.

use std::collections::HashMap;
use std::sync::Arc;

use tiny_skia::{
    FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, PixmapMut, Stroke, StrokeDash,
    Transform,
};

use super::raster::{Area, Raster, Sprite, faded};
use super::shading::{self, Coverage, into_area, mask};
use super::{Drawing, DrawingRef, Px, text};
use crate::geometry::Color;
use crate::geometry::Point;

/// Keeps the small parts of groups while it lives, since tiles that differ only in their numbers share a body.
#[derive(Default)]
pub struct Rasterizer(HashMap<DrawingRef, Arc<Sprite>>);

const SMALL: usize = 1 << 18;

impl Rasterizer {
    /// A drawing that is too small to show gives an empty sprite.
    pub fn bake(&mut self, art: &DrawingRef) -> Arc<Sprite> {
        match &**art {
            Drawing::Baked(baked) => baked.sprite.clone(),
            drawing => Arc::new(raster(drawing, self).unwrap_or_default().into()),
        }
    }

    fn part(&mut self, art: &DrawingRef) -> Arc<Sprite> {
        let sprite = self.0.get(art).cloned().unwrap_or_else(|| self.bake(art));
        if sprite.pixel_count() < SMALL {
            self.0.insert(art.clone(), sprite.clone());
        }
        sprite
    }
}

fn raster(drawing: &Drawing, rasterizer: &mut Rasterizer) -> Option<Raster> {
    match drawing {
        Drawing::Fill { outline, color } => {
            let path = outline.path()?;
            painted(area_of(&path, 0.0), |canvas| canvas.fill(&path, *color))
        }
        Drawing::Border {
            outline,
            color,
            width,
            dash,
        } => stroked(&outline.path()?, *color, width.get(), dash.get()),
        Drawing::Strokes {
            lines,
            color,
            width,
        } => stroked(&polylines(lines)?, *color, width.get(), 0.0),
        Drawing::Hatch {
            outline,
            color,
            spacing,
        } => hatched(&outline.path()?, *color, spacing.get().max(3.0)),
        Drawing::Shadow {
            outline,
            color,
            blur,
        } => {
            let path = outline.path()?;
            Some(shading::shadow(
                &Coverage::of(&path, area_of(&path, blur.get() + 1.0))?,
                *color,
                blur.get(),
            ))
        }
        Drawing::Recess {
            outline,
            color,
            depth,
        } => {
            let path = outline.path()?;
            Some(shading::recess(
                &Coverage::of(&path, area_of(&path, 0.0))?,
                *color,
                depth.get(),
            ))
        }
        Drawing::Solid {
            outline,
            color,
            bevel,
            grain,
            patches,
            print,
        } => {
            let path = outline.path()?;
            let mut face = painted(area_of(&path, 1.0), |canvas| {
                canvas.pixmap.fill(skia_color(color.with_alpha(1.0)));
                for (patch, color) in patches {
                    patch.path().inspect(|patch| canvas.fill(patch, *color));
                }
            })?;
            if let Some(print) = print {
                face.draw(&rasterizer.bake(print), &print.at(Point::default()));
            }
            if *grain {
                shading::add_grain(&mut face);
            }
            let shape = Coverage::of(&path, face.area)?;
            shading::emboss(&mut face, &shape, bevel.get());
            Some(face)
        }
        Drawing::Picture {
            picture,
            area,
            within,
        } => {
            let pixels =
                picture
                    .image
                    .paint(picture.part, area.width() as u32, area.height() as u32);
            let mut raster = Raster {
                area: *area,
                pixels,
            };
            if let Some(outline) = within {
                let mask = mask(&outline.path()?, *area)?;
                for (pixel, &cover) in raster
                    .pixels
                    .iter_mut()
                    .zip(mask.data())
                    .filter(|(_, cover)| **cover < 255)
                {
                    *pixel = faded(u32::from_le_bytes(*pixel), cover.into()).to_le_bytes();
                }
            }
            Some(raster)
        }
        Drawing::Text {
            text,
            style,
            anchor,
        } => Some(text::raster(text, *style, *anchor)),
        Drawing::Group(parts) => Some(format_count(parts, rasterizer)),
        Drawing::Baked(_) => None,
    }
}

fn format_count(parts: &[(DrawingRef, [Px; 2])], rasterizer: &mut Rasterizer) -> Raster {
    // One at a time, for a tray's parts are each as large as the tray. The first is nearly always the largest.
    let mut raster = Raster::default();
    for (art, [x, y]) in parts {
        let (mut sprite, item) = (rasterizer.part(art), art.at(Point::new(x.get(), y.get())));
        if let Some(unshared) = Arc::get_mut(&mut sprite).filter(|_| raster.area.is_empty()) {
            raster = std::mem::take(unshared).into_raster(item.at);
            continue;
        }
        let area = raster.area.union(sprite.area_as(&item));
        if area != raster.area {
            let so_far = Sprite::from(std::mem::replace(&mut raster, Raster::new(area)));
            raster.draw(&so_far, &art.at(Point::default()));
        }
        raster.draw(&sprite, &item);
    }
    raster
}

fn stroked(path: &Path, color: Color, width: f32, dash: f32) -> Option<Raster> {
    let dash = StrokeDash::new(vec![dash.max(2.0); 2], 0.0).filter(|_| dash > 0.0);
    let stroke = Stroke {
        width,
        dash,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    painted(area_of(path, width / 2.0), |canvas| {
        canvas.stroke(path, color, &stroke, None)
    })
}

fn hatched(path: &Path, color: Color, spacing: f32) -> Option<Raster> {
    let (area, bounds) = (area_of(path, 0.0), path.bounds());
    let inside = mask(path, area)?;
    let mut stripes = PathBuilder::new();
    for stripe in 0..((bounds.width() + bounds.height()) / spacing) as usize + 1 {
        let x = bounds.left() + stripe as f32 * spacing;
        stripes.move_to(x, bounds.top());
        stripes.line_to(x - bounds.height(), bounds.bottom());
    }
    let (stripes, stroke) = (
        stripes.finish()?,
        Stroke {
            width: spacing / 4.0,
            ..Stroke::default()
        },
    );
    painted(area, |canvas| {
        canvas.stroke(&stripes, color, &stroke, Some(&inside))
    })
}

fn polylines(lines: &[Vec<[Px; 2]>]) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for line in lines {
        let ([x, y], rest) = line.split_first()?;
        builder.move_to(x.get(), y.get());
        rest.iter()
            .for_each(|[x, y]| builder.line_to(x.get(), y.get()));
    }
    builder.finish()
}

fn area_of(path: &Path, margin: f32) -> Area {
    let (bounds, margin) = (path.bounds(), Point::new(margin + 1.0, margin + 1.0));
    Area::around(
        Point::new(bounds.left(), bounds.top()) - margin,
        Point::new(bounds.right(), bounds.bottom()) + margin,
    )
}

struct Canvas<'a> {
    pixmap: PixmapMut<'a>,
    transform: Transform,
}

impl Canvas<'_> {
    fn fill(&mut self, path: &Path, color: Color) {
        self.pixmap
            .fill_path(path, &paint(color), FillRule::Winding, self.transform, None);
    }

    fn stroke(&mut self, path: &Path, color: Color, stroke: &Stroke, clip: Option<&Mask>) {
        self.pixmap
            .stroke_path(path, &paint(color), stroke, self.transform, clip);
    }
}

fn painted(area: Area, draw: impl FnOnce(&mut Canvas)) -> Option<Raster> {
    let mut raster = Raster::new(area);
    let pixmap = PixmapMut::from_bytes(
        raster.pixels.as_flattened_mut(),
        area.width() as u32,
        area.height() as u32,
    )?;
    draw(&mut Canvas {
        pixmap,
        transform: into_area(area),
    });
    Some(raster)
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(skia_color(color));
    paint
}

fn skia_color(Color([red, green, blue, alpha]): Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}
