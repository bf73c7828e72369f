//! Draws a raster stretched or rotated, by bilinear sampling.

use super::pixel::{FULL_WEIGHT, PackedPixel, Pixel, blend_over, fade, mix, pack};
use super::raster::Raster;
use crate::geometry::Point;

/// How many of a fixed-point coordinate's bits are its fraction.
const FRACTION_BITS: u32 = 16;

/// Evenly spaced points of a raster, in its own coordinates.
pub struct SampleLine {
    /// The first of the points.
    pub first: Point,
    /// The offset from each point to the next.
    pub step: Point,
}

/// Lays the colours of `source` along `line` over the pixels of `target`. `opacity` is out of
/// [`FULL_WEIGHT`].
pub fn resample_row(target: &mut [Pixel], source: &Raster, line: SampleLine, opacity: u32) {
    // The colour of a pixel lies at its centre.
    let mut x = to_fixed_point(line.first.x - 0.5 - source.area.left as f32);
    let mut y = to_fixed_point(line.first.y - 0.5 - source.area.top as f32);
    let step_x = to_fixed_point(line.step.x);
    let step_y = to_fixed_point(line.step.y);
    let pixels = Pixels {
        values: &source.pixels,
        width: source.area.width(),
        height: source.area.height(),
    };
    for under in target {
        let color = pixels.sample(x, y);
        x = x.wrapping_add(step_x);
        y = y.wrapping_add(step_y);
        if color == 0 {
            continue;
        }
        let color = if opacity < FULL_WEIGHT {
            fade(color, opacity)
        } else {
            color
        };
        *under = blend_over(color, *under);
    }
}

fn to_fixed_point(value: f32) -> i64 {
    (value * (1 << FRACTION_BITS) as f32).round() as i64
}

/// The fraction of a fixed-point coordinate, out of [`FULL_WEIGHT`].
#[inline]
fn weight_of_next(coordinate: i64) -> u32 {
    let weight_bits = FULL_WEIGHT.ilog2();
    (coordinate >> (FRACTION_BITS - weight_bits)) as u32 % FULL_WEIGHT
}

/// The pixels of a raster, counted from its top left.
struct Pixels<'a> {
    values: &'a [Pixel],
    width: usize,
    height: usize,
}

impl Pixels<'_> {
    /// The colour at a point whose coordinates are fixed-point.
    #[inline]
    fn sample(&self, x: i64, y: i64) -> PackedPixel {
        // The square of pixels around the point ends at this column and row. Before the raster
        // they wrap round to huge numbers.
        let right = ((x >> FRACTION_BITS) + 1) as usize;
        let bottom = ((y >> FRACTION_BITS) + 1) as usize;
        if right > self.width || bottom > self.height {
            return 0;
        }
        let [top_left, top_right] = self.pair_ending_at(right, bottom.wrapping_sub(1));
        let [bottom_left, bottom_right] = self.pair_ending_at(right, bottom);
        // Most of a piece or of its shadow is one colour.
        if top_left == top_right && bottom_left == bottom_right && top_left == bottom_left {
            return top_left;
        }
        let upper = mix(top_left, top_right, weight_of_next(x));
        let lower = mix(bottom_left, bottom_right, weight_of_next(x));
        mix(upper, lower, weight_of_next(y))
    }

    /// The pixel before `column` and the one at it. Those outside the raster are transparent.
    #[inline]
    fn pair_ending_at(&self, column: usize, row: usize) -> [PackedPixel; 2] {
        if row >= self.height {
            return [0, 0];
        }
        let index = row * self.width + column;
        let before = if column > 0 {
            pack(self.values[index - 1])
        } else {
            0
        };
        let at = if column < self.width {
            pack(self.values[index])
        } else {
            0
        };
        [before, at]
    }
}
