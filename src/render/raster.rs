//! Pixels in memory, and laying one lot of them over another.

use std::ops::Range;

use super::Item;
use crate::geometry::Size;
use crate::geometry::{Point, Rect};

/// RGBA with premultiplied alpha.
pub type Pixel = [u8; 4];

/// A rectangle of whole pixels. The right and bottom edges lie outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn around(low: Point, high: Point) -> Self {
        let (left, top) = (low.x.floor() as i32, low.y.floor() as i32);
        Self {
            left,
            top,
            right: high.x.ceil() as i32,
            bottom: high.y.ceil() as i32,
        }
    }

    pub fn width(self) -> usize {
        usize::try_from(self.right.saturating_sub(self.left)).unwrap_or(0)
    }

    pub fn height(self) -> usize {
        usize::try_from(self.bottom.saturating_sub(self.top)).unwrap_or(0)
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// The indices, among this area's pixels, of the part of row `y` that lies within `columns`.
    pub fn span(self, y: i32, columns: Self) -> Range<usize> {
        let start = (y - self.top) as usize * self.width() + (columns.left - self.left) as usize;
        start..start + columns.width()
    }

    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self {
            left,
            top,
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self {
            left,
            top,
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self::around(rect.origin(), Point::new(rect.right(), rect.bottom()))
    }
}

impl From<Size> for Area {
    fn from(size: Size) -> Self {
        Self {
            left: 0,
            top: 0,
            right: size.width.cast_signed(),
            bottom: size.height.cast_signed(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Raster {
    pub area: Area,
    pub pixels: Vec<Pixel>,
}

impl Raster {
    pub fn new(area: Area) -> Self {
        Self {
            area,
            pixels: vec![[0; 4]; area.width() * area.height()],
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Lays `sprite` over this raster where `item` puts it.
    pub fn draw(&mut self, sprite: &Sprite, item: &Item) {
        let area = sprite.area_as(item).intersection(self.area);
        if area.is_empty() {
            return;
        }
        for y in area.top..area.bottom {
            let row = &mut self.pixels[self.area.span(y, area)];
            if item.scale == Item::UNSCALED && item.opacity >= 1.0 {
                sprite.blit_row(row, area.left - item.at.x as i32, y - item.at.y as i32);
            } else {
                sprite.resample_row(row, area.left, y, item);
            }
        }
    }
}

/// A raster that is ready to be blitted.
#[derive(Debug, Default)]
pub struct Sprite {
    raster: Raster,
    /// The longest opaque run of each row, which can be copied instead of blended.
    opaque: Vec<Range<usize>>,
}

impl From<Raster> for Sprite {
    fn from(raster: Raster) -> Self {
        let longest_run = |row: &[Pixel]| {
            let (mut longest, mut start) = (0..0, 0);
            for run in row.split(|pixel| pixel[3] != 255) {
                if run.len() > longest.len() {
                    longest = start..start + run.len();
                }
                start += run.len() + 1;
            }
            longest
        };
        Self {
            opaque: raster
                .pixels
                .chunks(raster.area.width().max(1))
                .map(longest_run)
                .collect(),
            raster,
        }
    }
}

impl Sprite {
    pub fn pixel_count(&self) -> usize {
        self.raster.pixels.len()
    }

    /// As if it were drawn at `at` on nothing.
    pub fn into_raster(self, at: Point) -> Raster {
        let (
            Area {
                left,
                top,
                right,
                bottom,
            },
            x,
            y,
        ) = (self.raster.area, at.x as i32, at.y as i32);
        Raster {
            area: Area {
                left: left + x,
                top: top + y,
                right: right + x,
                bottom: bottom + y,
            },
            ..self.raster
        }
    }

    /// The pixels that this sprite may touch when it is drawn as `item`.
    pub fn area_as(&self, item: &Item) -> Area {
        let Area {
            left,
            top,
            right,
            bottom,
        } = self.raster.area;
        let place =
            |x: i32, y: i32| item.at + Point::new(x as f32 * item.scale.x, y as f32 * item.scale.y);
        let area = Area::around(place(left, top), place(right, bottom));
        item.clip.map_or(area, |clip| area.intersection(clip))
    }

    /// `x` and `y` are the sprite's own coordinates for the start of `target`.
    fn blit_row(&self, target: &mut [Pixel], x: i32, y: i32) {
        let own = self.raster.area;
        let skipped = (x - own.left) as usize;
        let source = &self.raster.pixels[own.span(y, own)][skipped..][..target.len()];
        let opaque = &self.opaque[(y - own.top) as usize];
        let [start, end] =
            [opaque.start, opaque.end].map(|edge| edge.saturating_sub(skipped).min(source.len()));
        target[start..end].copy_from_slice(&source[start..end]);
        for part in [0..start, end..source.len()] {
            for (under, pixel) in target[part.clone()].iter_mut().zip(&source[part]) {
                *under = over(u32::from_le_bytes(*pixel), *under);
            }
        }
    }

    fn resample_row(&self, target: &mut [Pixel], left: i32, y: i32, item: &Item) {
        let own = self.raster.area;
        let fetch = |x: i32, y: i32| {
            let inside = (own.left..own.right).contains(&x) && (own.top..own.bottom).contains(&y);
            let index = || (y - own.top) as usize * own.width() + (x - own.left) as usize;
            if inside {
                u32::from_le_bytes(self.raster.pixels[index()])
            } else {
                0
            }
        };
        // A whole pixel of the sprite, and the weight of the next one out of 256.
        let source = |at: i32, origin: f32, scale: f32| {
            let fixed = (((at as f32 + 0.5 - origin) / scale - 0.5) * 256.0) as i32;
            (fixed >> 8, (fixed & 255).cast_unsigned())
        };
        let mix = |first, second, weight| faded(first, 256 - weight) + faded(second, weight);
        let ((y, down), opacity) = (
            source(y, item.at.y, item.scale.y),
            (item.opacity.min(1.0) * 256.0) as u32,
        );
        for (under, x) in target.iter_mut().zip(left..) {
            let (x, across) = source(x, item.at.x, item.scale.x);
            let [upper, lower] = [y, y + 1].map(|y| mix(fetch(x, y), fetch(x + 1, y), across));
            *under = over(faded(mix(upper, lower, down), opacity), *under);
        }
    }
}

/// All four channels times `weight` / 256, two at a time.
pub fn faded(pixel: u32, weight: u32) -> u32 {
    const ALTERNATE: u32 = 0x00ff_00ff;
    (((pixel & ALTERNATE) * weight) >> 8) & ALTERNATE
        | (((pixel >> 8) & ALTERNATE) * weight) & !ALTERNATE
}

fn over(pixel: u32, under: Pixel) -> Pixel {
    pixel
        .wrapping_add(faded(u32::from_le_bytes(under), 256 - (pixel >> 24)))
        .to_le_bytes()
}

/// A colour from 0 to 255 in each channel, at an opacity from 0 to 255.
pub fn premultiplied([red, green, blue]: [u8; 3], alpha: u8) -> Pixel {
    let scale = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}
