//! Caches the sprites of a scene, finds where it differs from the scene before, and paints any part
//! of it.

use std::collections::HashMap;
use std::sync::Arc;

use super::area::Area;
use super::drawing::DrawingRef;
use super::pixel::Pixel;
use super::raster::Raster;
use super::rasterizer::Rasterizer;
use super::scene::{Item, Scene};
use super::sprite::{Sprite, SpritePlacement};
use crate::geometry::Color;

/// Sprites that have left the scene stay in the cache until they add up to this many pixels.
const MAX_UNUSED_PIXELS: usize = 1 << 20;

/// The memory that even an empty sprite takes in the cache, counted in pixels.
const SPRITE_OVERHEAD_PIXELS: usize = 256;

/// A frame is composed in bands of about this many pixels, so that the screen's own buffer is the
/// only whole copy of it.
const BAND_PIXELS: usize = 1 << 15;

/// Paints one scene after another, and says which part of the frame each one changes.
#[derive(Default)]
pub struct Compositor {
    sprites: HashMap<DrawingRef, CachedSprite>,
    /// The number of the current scene, counted from 1.
    scene_number: u64,
    area: Area,
    /// The background of the current scene, or `None` before the first scene.
    background: Option<[Color; 2]>,
    placed_items: Vec<PlacedItem>,
}

struct CachedSprite {
    sprite: Arc<Sprite>,
    /// The number of the last scene that used the sprite.
    last_used: u64,
}

/// An item of the current scene, with the pixels that it may touch.
#[derive(PartialEq)]
struct PlacedItem {
    item: Item,
    area: Area,
}

impl Compositor {
    /// The whole area of the current scene. It is empty before the first scene.
    pub fn area(&self) -> Area {
        self.area
    }

    /// Makes `scene` the current one, and rasterizes the drawings in it that are not cached.
    /// Returns the damage, which is the area in which it differs from the scene before.
    pub fn set_scene(&mut self, scene: Scene) -> Area {
        self.scene_number += 1;
        let mut rasterizer = Rasterizer::default();
        let mut placed_items = Vec::with_capacity(scene.items.len());
        for item in scene.items {
            placed_items.push(self.place_item(item, &mut rasterizer));
        }

        let whole = Area::from(scene.size);
        let damage = if self.area == whole && self.background == Some(scene.background) {
            changed_area(&self.placed_items, &placed_items).intersection(whole)
        } else {
            whole
        };

        self.area = whole;
        self.background = Some(scene.background);
        self.placed_items = placed_items;
        self.evict_unused_sprites();
        damage
    }

    /// Paints `part` of the current scene into `frame`, which must have the scene's size.
    /// `copy_row` fills a row of the frame, in the frame's own format, from opaque RGBA pixels.
    pub fn compose<T>(&self, part: Area, frame: &mut [T], copy_row: impl Fn(&mut [T], &[Pixel])) {
        let Some(background) = self.background else {
            return;
        };
        let part = part.intersection(self.area);
        if part.is_empty() {
            return;
        }
        let sprites = self.sprites_touching(part);
        let rows_per_band = BAND_PIXELS.div_ceil(part.width());
        let mut band = Raster::default();
        for top in (part.top..part.bottom).step_by(rows_per_band) {
            band.area = Area {
                top,
                bottom: part.bottom.min(top + rows_per_band as i32),
                ..part
            };
            self.fill_with_background(&mut band, background);
            for (sprite, placement) in &sprites {
                sprite.draw_onto(&mut band, placement);
            }
            for (y, row) in (top..).zip(band.pixels.chunks(part.width())) {
                copy_row(&mut frame[self.area.row_indices(y, part)], row);
            }
        }
    }

    /// The sprites that may show in `part`, from back to front.
    fn sprites_touching(&self, part: Area) -> Vec<(&Sprite, SpritePlacement)> {
        let mut sprites = Vec::new();
        for PlacedItem { item, area } in &self.placed_items {
            if !area.intersection(part).is_empty() {
                let cached = &self.sprites[&item.drawing];
                sprites.push((&*cached.sprite, item.placement()));
            }
        }
        sprites
    }

    /// Replaces the pixels of `band` with its share of the gradient between two colours.
    fn fill_with_background(&self, band: &mut Raster, [top, bottom]: [Color; 2]) {
        band.pixels.clear();
        for y in band.area.top..band.area.bottom {
            let Color(pixel) = top.mix(bottom, y as f32 / self.area.height() as f32);
            let row = std::iter::repeat_n(pixel, band.area.width());
            band.pixels.extend(row);
        }
    }

    /// Makes sure that an item's sprite is in the cache, and finds the area that it covers.
    fn place_item(&mut self, item: Item, rasterizer: &mut Rasterizer) -> PlacedItem {
        let entry = self.sprites.entry(item.drawing.clone());
        let cached = entry.or_insert_with(|| CachedSprite {
            sprite: rasterizer.rasterize(&item.drawing),
            last_used: self.scene_number,
        });
        cached.last_used = self.scene_number;
        let area = cached.sprite.covered_area(&item.placement());
        PlacedItem { item, area }
    }

    /// Removes every sprite that the current scene does not use, if together they take too much
    /// room.
    fn evict_unused_sprites(&mut self) {
        let mut unused_pixels = 0;
        for cached in self.sprites.values() {
            if cached.last_used != self.scene_number {
                unused_pixels += cached.sprite.pixel_count() + SPRITE_OVERHEAD_PIXELS;
            }
        }
        if unused_pixels > MAX_UNUSED_PIXELS {
            self.sprites
                .retain(|_, cached| cached.last_used == self.scene_number);
        }
    }
}

/// An area outside which both lists of items paint the same pixels.
fn changed_area(mut old: &[PlacedItem], mut new: &[PlacedItem]) -> Area {
    // Without what they share at each end, an insertion does not make every later item look
    // changed.
    let shared_start = count_equal(old.iter(), new.iter());
    old = &old[shared_start..];
    new = &new[shared_start..];
    let shared_end = count_equal(old.iter().rev(), new.iter().rev());
    old = &old[..old.len() - shared_end];
    new = &new[..new.len() - shared_end];

    let mut changed = Area::default();
    for index in 0..old.len().max(new.len()) {
        if old.get(index) == new.get(index) {
            continue;
        }
        if let Some(placed) = old.get(index) {
            changed = changed.union(placed.area);
        }
        if let Some(placed) = new.get(index) {
            changed = changed.union(placed.area);
        }
    }
    changed
}

/// The number of items that two sequences share before their first difference.
fn count_equal<'a>(
    old: impl Iterator<Item = &'a PlacedItem>,
    new: impl Iterator<Item = &'a PlacedItem>,
) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).count()
}
