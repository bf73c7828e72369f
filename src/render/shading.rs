//! Shadows, recesses and bevels, which are all made from blurred copies of a shape.
//!
//! An amount of light runs from −1, which turns a colour black, to 1, which turns it white.

use super::coverage::{BoxBlur, Coverage};
use super::pixel::{OPAQUE, Pixel, TRANSPARENT, fast_round, premultiply, scale_channel};
use super::raster::Raster;
use crate::geometry::Color;

/// The share of its brightness that the floor of a recess has in the deepest shade.
const RECESS_DARKEST: f32 = 0.25;

/// The thickness that shows along the bottom of a solid, as a share of its bevel.
const SIDE_HEIGHT: f32 = 0.9;

/// The light on the side of a solid.
const SIDE_LIGHT: f32 = -0.38;

/// The light at the top of a solid's face, and how much less there is at the bottom.
const SHEEN_AT_TOP: f32 = 0.05;
const SHEEN_FALL: f32 = 0.10;

/// The direction in which the light shines: a little to the right, and mostly down.
const LIGHT_DIRECTION_X: f32 = 0.45;
const LIGHT_DIRECTION_Y: f32 = 0.9;

/// How strongly a bevel is lit where it faces the light, and shaded where it faces away.
const HIGHLIGHT_STRENGTH: f32 = 0.62;
const SHADE_STRENGTH: f32 = 0.2;

/// The height, out of 1, above which a solid's face is flat.
const FLAT_HEIGHT: f32 = 0.9999;

/// A pixel for each blurred coverage from 0 to 255.
type ColorRamp = [Pixel; 256];

/// Paints a shape in `color`, with edges that are blurred by `blur` pixels.
pub fn shadow(shape: &Coverage, color: Color, blur: f32) -> Raster {
    let Color([red, green, blue, alpha]) = color;
    let ramp: ColorRamp = std::array::from_fn(|coverage| {
        let opacity = coverage * usize::from(alpha) / 255;
        premultiply([red, green, blue], opacity as u8)
    });
    paint_blurred(shape, blur, &ramp)
}

/// Paints a shape as a sunken floor of `color`, which is shaded for `depth` pixels from its edges.
pub fn recess(shape: &Coverage, color: Color, depth: f32) -> Raster {
    let Color([red, green, blue, alpha]) = color;
    let ramp: ColorRamp = std::array::from_fn(|coverage| {
        let brightness = RECESS_DARKEST + (1.0 - RECESS_DARKEST) * coverage as f32 / 255.0;
        let dim = |channel: u8| (f32::from(channel) * brightness + 0.5) as u8;
        premultiply([dim(red), dim(green), dim(blue)], alpha)
    });
    // Light comes from above, so the upper edge casts the most shade.
    let lit_part = shape.moved_down((depth / 2.0) as usize);
    let mut floor = paint_blurred(&lit_part, depth, &ramp);
    for (pixel, &coverage) in floor.pixels.iter_mut().zip(&shape.values) {
        if coverage < OPAQUE {
            *pixel = partly_covered(*pixel, coverage);
        }
    }
    floor
}

fn paint_blurred(shape: &Coverage, blur: f32, ramp: &ColorRamp) -> Raster {
    let mut pixels = Vec::with_capacity(shape.values.len());
    for row in shape.blurred_rows(blur) {
        pixels.extend(row.into_iter().map(|share| ramp_color(ramp, share)));
    }
    Raster {
        area: shape.area,
        pixels,
    }
}

fn ramp_color(ramp: &ColorRamp, share: f32) -> Pixel {
    let coverage = fast_round(share.clamp(0.0, 1.0) * 255.0) as u8;
    ramp[usize::from(coverage)]
}

/// Cuts `face` to `shape`, and lights it from the upper left. Its edge slopes for `bevel`
/// pixels, and its thickness shows along the bottom.
///
/// `shape` must have the face's area, and must not cover the outermost pixels of it.
pub fn emboss(face: &mut Raster, shape: &Coverage, bevel: f32) {
    let side_rows = (bevel * SIDE_HEIGHT).round().max(1.0) as usize;
    let mut top = shape.moved_up(side_rows);
    top.intersect(shape);
    let height_map = HeightMap::new(&top, bevel);

    let width = shape.area.width();
    let row_count = shape.area.height();
    for y in 0..row_count {
        let sheen = SHEEN_AT_TOP - SHEEN_FALL * y as f32 / row_count as f32;
        // Most of a row is flat, and so gets the same light.
        let flat_levels: [u8; 256] =
            std::array::from_fn(|level| lighten(level as u8, OPAQUE, sheen));
        let flat = |channel: u8| flat_levels[usize::from(channel)];

        for index in y * width..(y + 1) * width {
            let coverage = shape.values[index];
            let pixel = &mut face.pixels[index];
            let [red, green, blue, alpha] = *pixel;
            if coverage == 0 {
                *pixel = TRANSPARENT;
            } else if alpha == OPAQUE && height_map.is_flat(index) {
                *pixel = [flat(red), flat(green), flat(blue), OPAQUE];
            } else {
                // A pixel here may show some of the top and some of the side.
                let top_light = sheen + height_map.light_on_slope(index);
                let top_coverage = f32::from(top.values[index]);
                let light =
                    SIDE_LIGHT + (top_light - SIDE_LIGHT) * top_coverage / f32::from(coverage);
                let lit = |channel: u8| lighten(channel, alpha, light);
                *pixel = partly_covered([lit(red), lit(green), lit(blue), alpha], coverage);
            }
        }
    }
}

/// The height of the top of a solid at each pixel, from 0 to 1.
struct HeightMap {
    heights: Vec<f32>,
    width: usize,
    /// The factor that makes the steepest slope about 1, whatever the width of the bevel.
    slope_scale: f32,
}

impl HeightMap {
    fn new(top: &Coverage, bevel: f32) -> Self {
        let mut heights = Vec::with_capacity(top.values.len());
        for row in top.blurred_rows(bevel) {
            heights.extend(row);
        }
        Self {
            heights,
            width: top.area.width(),
            slope_scale: BoxBlur::for_radius(bevel).window_size() as f32 / 2.0,
        }
    }

    fn is_flat(&self, index: usize) -> bool {
        self.heights[index] > FLAT_HEIGHT
    }

    /// The light that a pixel gains or loses by its slope. It must have neighbours on all sides.
    fn light_on_slope(&self, index: usize) -> f32 {
        let rise_x = self.heights[index + 1] - self.heights[index - 1];
        let rise_y = self.heights[index + self.width] - self.heights[index - self.width];
        let slope_x = rise_x * self.slope_scale;
        let slope_y = rise_y * self.slope_scale;
        let facing_light = LIGHT_DIRECTION_X * slope_x + LIGHT_DIRECTION_Y * slope_y;
        if facing_light > 0.0 {
            facing_light * HIGHLIGHT_STRENGTH
        } else {
            facing_light * SHADE_STRENGTH
        }
    }
}

/// Moves a channel's level towards white, or towards black if `light` is negative. The level is
/// premultiplied by `alpha`, so that is the level of white.
fn lighten(level: u8, alpha: u8, light: f32) -> u8 {
    let level = f32::from(level);
    let white = f32::from(alpha);
    let range = if light > 0.0 { white - level } else { level };
    (level + light * range).min(white) as u8
}

/// What shows of a pixel of which a shape covers only a part, from 0 to 255.
fn partly_covered(pixel: Pixel, coverage: u8) -> Pixel {
    pixel.map(|channel| scale_channel(channel, coverage))
}
