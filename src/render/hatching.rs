//! Fills a shape with diagonal stripes.

use std::f32::consts::SQRT_2;

use super::coverage::Coverage;
use super::pixel::{Pixel, premultiply, scale_channel};
use super::raster::Raster;
use crate::geometry::{Color, Point};

/// The least distance between stripes, in pixels.
const MIN_SPACING: f32 = 3.0;

/// The thickness of a stripe, as a share of the distance between them.
const STRIPE_WIDTH: f32 = 0.25;

/// Paints stripes that run down and to the left within `shape`. They are `spacing` pixels apart
/// along a row, and one of them passes through `corner`.
pub fn hatch(shape: &Coverage, color: Color, spacing: f32, corner: Point) -> Raster {
    let area = shape.area;
    let spacing = spacing.max(MIN_SPACING);
    let first_centre = Point::new(area.left as f32 + 0.5, area.top as f32 + 0.5) - corner;
    // Each row is the one above it, moved a pixel to the left. So all are parts of one long row.
    let long_row: Vec<Pixel> = (0..area.width() + area.height())
        .map(|x| stripe_pixel(first_centre.x + first_centre.y + x as f32, spacing, color))
        .collect();

    let mut pixels = Vec::with_capacity(shape.values.len());
    for (y, coverages) in shape.values.chunks(area.width()).enumerate() {
        let row = long_row[y..].iter().zip(coverages);
        pixels.extend(
            row.map(|(pixel, &coverage)| pixel.map(|channel| scale_channel(channel, coverage))),
        );
    }
    Raster { area, pixels }
}

/// The pixel whose centre is `offset` pixels along its row from the middle of some stripe.
fn stripe_pixel(offset: f32, spacing: f32, color: Color) -> Pixel {
    let to_nearest_stripe = (offset - (offset / spacing).round() * spacing).abs() / SQRT_2;
    let half_width = STRIPE_WIDTH * spacing / 2.0;
    let coverage = (half_width - to_nearest_stripe + 0.5).clamp(0.0, 1.0);
    let Color([red, green, blue, alpha]) = color;
    premultiply(
        [red, green, blue],
        (coverage * f32::from(alpha)).round() as u8,
    )
}
