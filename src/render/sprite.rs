//! Lays one raster over another. These are the innermost loops of drawing a frame.

use std::ops::Range;

use super::area::Area;
use super::pixel::{FULL_WEIGHT, OPAQUE, Pixel, blend_over, fade, pack};
use super::raster::Raster;
use super::resample::{SampleLine, resample_row};
use super::rotation::Rotation;
use crate::geometry::{Point, Rect};

/// How many pixels of a row are tested at once for being all opaque, or all transparent.
const CHUNK_PIXELS: usize = 16;

/// Where and how a sprite is drawn.
#[derive(Clone, Copy, Debug)]
pub struct SpritePlacement {
    /// Where the sprite's origin goes, in pixels.
    pub at: Point,
    /// How much the sprite is stretched along each axis.
    pub scale: Point,
    /// How the sprite is rotated before it is stretched.
    pub rotation: Rotation,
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
            rotation: Rotation::default(),
            opacity: 1.0,
            clip: None,
        }
    }

    fn needs_resampling(&self) -> bool {
        let is_on_whole_pixels = self.at == self.at.round();
        self.scale != Self::UNSCALED || !self.rotation.is_identity() || !is_on_whole_pixels
    }

    /// The opacity as a weight out of [`FULL_WEIGHT`].
    fn opacity_weight(&self) -> u32 {
        (self.opacity.min(1.0) * FULL_WEIGHT as f32) as u32
    }

    /// Where a point of the sprite is drawn.
    fn to_target(self, point: Point) -> Point {
        let rotated = self.rotation.apply(point);
        self.at + Point::new(rotated.x * self.scale.x, rotated.y * self.scale.y)
    }

    /// The point of the sprite that is drawn at `point`.
    fn to_sprite(self, point: Point) -> Point {
        let offset = point - self.at;
        let rotated = Point::new(offset.x / self.scale.x, offset.y / self.scale.y);
        self.rotation.inverse().apply(rotated)
    }

    /// The points of the sprite that are drawn on row `y` of `area`.
    fn sample_line(&self, area: Area, y: i32) -> SampleLine {
        let pixel_centre = |x: i32| self.to_sprite(Point::new(x as f32 + 0.5, y as f32 + 0.5));
        let first = pixel_centre(area.left);
        SampleLine {
            first,
            step: (pixel_centre(area.right) - first) * (1.0 / area.width() as f32),
        }
    }
}

/// A raster that is ready to be drawn quickly.
#[derive(Debug, Default)]
pub struct Sprite {
    raster: Raster,
    /// A long run of opaque pixels in each row, which can be copied instead of blended.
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
        let own = self.raster.area;
        let own_rect = Rect::new(
            own.left as f32,
            own.top as f32,
            own.width() as f32,
            own.height() as f32,
        );
        let bounds = Rect::around(own_rect.corners().map(|corner| placement.to_target(corner)));
        let area = Area::around(bounds.origin(), Point::new(bounds.right(), bounds.bottom()));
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
        let needs_resampling = placement.needs_resampling();
        let opacity = placement.opacity_weight();
        for y in area.top..area.bottom {
            let row = &mut target.pixels[target.area.row_indices(y, area)];
            if needs_resampling {
                resample_row(row, &self.raster, placement.sample_line(area, y), opacity);
            } else {
                let sprite_x = area.left - placement.at.x as i32;
                let sprite_y = y - placement.at.y as i32;
                self.blit_row(row, sprite_x, sprite_y, opacity);
            }
        }
    }

    /// Lays part of one row over `target`, starting from the sprite's own pixel at `x` and `y`.
    /// `opacity` is out of [`FULL_WEIGHT`].
    fn blit_row(&self, target: &mut [Pixel], x: i32, y: i32, opacity: u32) {
        let own = self.raster.area;
        let row = &self.raster.pixels[own.row_indices(y, own)];
        let skipped = (x - own.left) as usize;
        let source = &row[skipped..skipped + target.len()];
        if opacity < FULL_WEIGHT {
            blend_faded_row(target, source, opacity);
            return;
        }

        let opaque_run = &self.opaque_runs[(y - own.top) as usize];
        let start = opaque_run.start.saturating_sub(skipped).min(source.len());
        let end = opaque_run.end.saturating_sub(skipped).min(source.len());

        target[start..end].copy_from_slice(&source[start..end]);
        blend_row(&mut target[..start], &source[..start]);
        blend_row(&mut target[end..], &source[end..]);
    }
}

#[inline]
fn blend_faded_row(target: &mut [Pixel], source: &[Pixel], opacity: u32) {
    for (under, &pixel) in target.iter_mut().zip(source) {
        *under = blend_over(fade(pack(pixel), opacity), *under);
    }
}

#[inline]
fn blend_row(target: &mut [Pixel], source: &[Pixel]) {
    let chunks = target
        .chunks_mut(CHUNK_PIXELS)
        .zip(source.chunks(CHUNK_PIXELS));
    for (target, source) in chunks {
        if is_transparent(source) {
            continue;
        }
        for (under, &pixel) in target.iter_mut().zip(source) {
            *under = blend_over(pack(pixel), *under);
        }
    }
}

/// The longest run of chunks that are wholly opaque, as a range of pixels.
fn longest_opaque_run(row: &[Pixel]) -> Range<usize> {
    let mut longest = 0..0;
    let mut run = 0..0;
    for chunk in row.chunks(CHUNK_PIXELS) {
        run.end += chunk.len();
        if !is_opaque(chunk) {
            run.start = run.end;
        } else if run.len() > longest.len() {
            longest = run.clone();
        }
    }
    longest
}

/// This does not stop at the first pixel that is not opaque, so that it can be vectorised.
fn is_opaque(pixels: &[Pixel]) -> bool {
    let common_bits = pixels.iter().fold(!0, |bits, &pixel| bits & pack(pixel));
    common_bits >> 24 == u32::from(OPAQUE)
}

/// This does not stop at the first pixel that shows, so that it can be vectorised.
fn is_transparent(pixels: &[Pixel]) -> bool {
    pixels.iter().fold(0, |bits, &pixel| bits | pack(pixel)) == 0
}
