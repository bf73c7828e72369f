//! Lays one raster over another. These are the innermost loops of drawing a frame.

use std::ops::Range;

use super::area::Area;
use super::pixel::{FULL_WEIGHT, OPAQUE, PackedPixel, Pixel, blend_over, fade, mix, pack};
use super::raster::Raster;
use crate::geometry::Point;

/// Where and how a sprite is drawn.
#[derive(Clone, Copy, Debug)]
pub struct SpritePlacement {
    /// Where the sprite's origin goes, in pixels.
    pub at: Point,
    /// How much the sprite is stretched along each axis.
    pub scale: Point,
    /// The sprite's opacity, from 0 to 1.
    pub opacity: f32,
    /// The area outside which nothing is drawn. `None` means no limit.
    pub clip: Option<Area>,
}

impl SpritePlacement {
    /// The scale of a sprite that is drawn at its own size.
    pub const UNSCALED: Point = Point::new(1.0, 1.0);

    /// Places a sprite, unchanged, with its origin on the whole pixel nearest to `at`.
    pub fn at(at: Point) -> Self {
        Self {
            at: at.round(),
            scale: Self::UNSCALED,
            opacity: 1.0,
            clip: None,
        }
    }

    fn needs_resampling(&self) -> bool {
        let is_unchanged = self.scale == Self::UNSCALED && self.opacity >= 1.0;
        !is_unchanged
    }
}

/// A raster that is ready to be drawn quickly.
#[derive(Debug, Default)]
pub struct Sprite {
    raster: Raster,
    /// The longest run of opaque pixels in each row, which can be copied instead of blended.
    opaque_runs: Vec<Range<usize>>,
}

impl From<Raster> for Sprite {
    fn from(raster: Raster) -> Self {
        let rows = raster.pixels.chunks(raster.area.width().max(1));
        let opaque_runs = rows.map(longest_opaque_run).collect();
        Self {
            raster,
            opaque_runs,
        }
    }
}

impl Sprite {
    /// The number of pixels that the sprite holds in memory.
    pub fn pixel_count(&self) -> usize {
        self.raster.pixels.len()
    }

    /// The raster that drawing the sprite at `at` on nothing would give, made without a copy.
    pub fn into_raster(self, at: Point) -> Raster {
        Raster {
            area: self.raster.area.shifted(at.x as i32, at.y as i32),
            pixels: self.raster.pixels,
        }
    }

    /// The pixels that the sprite may touch when it is drawn with `placement`.
    pub fn covered_area(&self, placement: &SpritePlacement) -> Area {
        let SpritePlacement { at, scale, .. } = *placement;
        let place = |x: i32, y: i32| at + Point::new(x as f32 * scale.x, y as f32 * scale.y);
        let own = self.raster.area;
        let area = Area::around(place(own.left, own.top), place(own.right, own.bottom));
        match placement.clip {
            Some(clip) => area.intersection(clip),
            None => area,
        }
    }

    /// Lays the sprite over `target`.
    pub fn draw_onto(&self, target: &mut Raster, placement: &SpritePlacement) {
        let area = self.covered_area(placement).intersection(target.area);
        if area.is_empty() {
            return;
        }
        for y in area.top..area.bottom {
            let row = &mut target.pixels[target.area.row_indices(y, area)];
            if placement.needs_resampling() {
                self.resample_row(row, area.left, y, placement);
            } else {
                let sprite_x = area.left - placement.at.x as i32;
                let sprite_y = y - placement.at.y as i32;
                self.blit_row(row, sprite_x, sprite_y);
            }
        }
    }

    /// Lays part of one row over `target`, starting from the sprite's own pixel at `x` and `y`.
    fn blit_row(&self, target: &mut [Pixel], x: i32, y: i32) {
        let own = self.raster.area;
        let row = &self.raster.pixels[own.row_indices(y, own)];
        let skipped = (x - own.left) as usize;
        let source = &row[skipped..skipped + target.len()];

        let opaque_run = &self.opaque_runs[(y - own.top) as usize];
        let start = opaque_run.start.saturating_sub(skipped).min(source.len());
        let end = opaque_run.end.saturating_sub(skipped).min(source.len());

        target[start..end].copy_from_slice(&source[start..end]);
        blend_row(&mut target[..start], &source[..start]);
        blend_row(&mut target[end..], &source[end..]);
    }

    /// Lays the sprite, scaled bilinearly and faded, over one row. `target` starts at `left` and
    /// `y`, which are in the coordinates of the raster that it belongs to.
    fn resample_row(&self, target: &mut [Pixel], left: i32, y: i32, placement: &SpritePlacement) {
        let opacity = (placement.opacity.min(1.0) * FULL_WEIGHT as f32) as u32;
        let row = Sample::new(y, placement.at.y, placement.scale.y);
        for (under, x) in target.iter_mut().zip(left..) {
            let column = Sample::new(x, placement.at.x, placement.scale.x);
            let upper = self.sample_row(column, row.index);
            let lower = self.sample_row(column, row.index + 1);
            let pixel = mix(upper, lower, row.next_weight);
            *under = blend_over(fade(pixel, opacity), *under);
        }
    }

    /// The colour between two neighbouring pixels of row `y`.
    #[inline]
    fn sample_row(&self, column: Sample, y: i32) -> PackedPixel {
        let left = self.pixel_at(column.index, y);
        let right = self.pixel_at(column.index + 1, y);
        mix(left, right, column.next_weight)
    }

    /// One of the sprite's pixels. Those outside it are transparent.
    #[inline]
    fn pixel_at(&self, x: i32, y: i32) -> PackedPixel {
        let own = self.raster.area;
        if own.contains(x, y) {
            pack(self.raster.pixels[own.index_of(x, y)])
        } else {
            0
        }
    }
}

/// A place between two neighbouring columns, or two neighbouring rows, of a sprite.
#[derive(Clone, Copy)]
struct Sample {
    /// The first of the two.
    index: i32,
    /// The weight of the second, out of [`FULL_WEIGHT`].
    next_weight: u32,
}

impl Sample {
    /// The place that lies under the centre of the target's column or row `target_index`, for a
    /// sprite that is drawn at `origin` and stretched by `scale` along that axis.
    #[inline]
    fn new(target_index: i32, origin: f32, scale: f32) -> Self {
        let position = (target_index as f32 + 0.5 - origin) / scale - 0.5;
        let fixed_point = (position * FULL_WEIGHT as f32) as i32;
        Self {
            index: fixed_point >> 8,
            next_weight: (fixed_point & 0xff).cast_unsigned(),
        }
    }
}

#[inline]
fn blend_row(target: &mut [Pixel], source: &[Pixel]) {
    for (under, &pixel) in target.iter_mut().zip(source) {
        *under = blend_over(pack(pixel), *under);
    }
}

fn longest_opaque_run(row: &[Pixel]) -> Range<usize> {
    let mut longest = 0..0;
    let mut start = 0;
    for run in row.split(|&[_, _, _, alpha]| alpha != OPAQUE) {
        if run.len() > longest.len() {
            longest = start..start + run.len();
        }
        start += run.len() + 1;
    }
    longest
}
