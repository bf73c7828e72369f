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
    for under in target {
        let square = square_at(source, x >> FRACTION_BITS, y >> FRACTION_BITS);
        if square != [0; 4] {
            let [top_left, top_right, bottom_left, bottom_right] = square;
            let upper = mix(top_left, top_right, weight_of_next(x));
            let lower = mix(bottom_left, bottom_right, weight_of_next(x));
            let pixel = mix(upper, lower, weight_of_next(y));
            *under = blend_over(fade(pixel, opacity), *under);
        }
        x = x.wrapping_add(step_x);
        y = y.wrapping_add(step_y);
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

/// Two by two pixels in reading order, from `column` and `row` counted from the raster's top left.
/// Those outside the raster are transparent.
#[inline]
fn square_at(source: &Raster, column: i64, row: i64) -> [PackedPixel; 4] {
    let width = source.area.width() as i64;
    let height = source.area.height() as i64;
    let pixel = |column: i64, row: i64| pack(source.pixels[(row * width + column) as usize]);
    let corners = [
        [column, row],
        [column + 1, row],
        [column, row + 1],
        [column + 1, row + 1],
    ];
    if (0..width - 1).contains(&column) && (0..height - 1).contains(&row) {
        return corners.map(|[column, row]| pixel(column, row));
    }
    corners.map(|[column, row]| {
        let is_inside = (0..width).contains(&column) && (0..height).contains(&row);
        if is_inside { pixel(column, row) } else { 0 }
    })
}
