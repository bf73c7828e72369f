//! Holds the sprites of a scene, finds where it differs from the one before, and composes any part of it.

use std::collections::HashMap;
use std::sync::Arc;

use super::raster::{Area, Pixel, Raster, Sprite};
use super::rasterizer::Rasterizer;
use super::{DrawingRef, Item, Scene};
use crate::geometry::Color;

/// Sprites that have left the scene are kept until they add up to this many pixels.
const SPARE_PIXELS: usize = 1 << 20;

/// A frame is composed this many pixels at a time, so that the screen's own buffer is the only whole copy of it.
const BAND_PIXELS: usize = 1 << 15;

#[derive(Default)]
pub struct Compositor {
    /// With the number of the last scene that each was in.
    sprites: HashMap<DrawingRef, (Arc<Sprite>, u64)>,
    scenes: u64,
    area: Area,
    background: Option<[Color; 2]>,
    items: Vec<(Item, Area)>,
}

impl Compositor {
    pub fn area(&self) -> Area {
        self.area
    }

    /// Bakes what is new in the scene, and returns the area in which it differs from the one before.
    pub fn set(&mut self, scene: Scene) -> Area {
        self.scenes += 1;
        let mut rasterizer = Rasterizer::default();
        let items: Vec<(Item, Area)> = scene
            .items
            .into_iter()
            .map(|item| self.prepare(item, &mut rasterizer))
            .collect();
        let whole = Area::from(scene.size);
        let same_ground = self.background == Some(scene.background) && self.area == whole;
        let damage = if same_ground {
            difference(&self.items, &items).intersection(whole)
        } else {
            whole
        };
        (self.area, self.background, self.items) = (whole, Some(scene.background), items);
        self.drop_spare_sprites();
        damage
    }

    /// Paints `part` of a framebuffer that has the scene's size. `convert` is given opaque RGBA.
    pub fn compose<T>(&self, part: Area, frame: &mut [T], convert: impl Fn(Pixel) -> T) {
        let part = part.intersection(self.area);
        let Some([top, bottom]) = self.background.filter(|_| !part.is_empty()) else {
            return;
        };
        let touching = self
            .items
            .iter()
            .filter(|(_, area)| !area.intersection(part).is_empty());
        let touching: Vec<(&Item, &Sprite)> = touching
            .map(|(item, _)| (item, &*self.sprites[&item.drawing].0))
            .collect();
        let (rows, mut band) = (BAND_PIXELS.div_ceil(part.width()), Raster::default());
        for y in (part.top..part.bottom).step_by(rows) {
            band.area = Area {
                top: y,
                bottom: part.bottom.min(y + rows as i32),
                ..part
            };
            band.pixels.clear();
            for y in y..band.area.bottom {
                let color = top.mix(bottom, y as f32 / self.area.height() as f32);
                band.pixels
                    .extend(std::iter::repeat_n(color.0, part.width()));
            }
            touching
                .iter()
                .for_each(|(item, sprite)| band.draw(sprite, item));
            for (y, row) in (y..).zip(band.pixels.chunks(part.width())) {
                let targets = &mut frame[self.area.span(y, part)];
                targets
                    .iter_mut()
                    .zip(row)
                    .for_each(|(target, &pixel)| *target = convert(pixel));
            }
        }
    }

    fn prepare(&mut self, item: Item, rasterizer: &mut Rasterizer) -> (Item, Area) {
        let (sprite, last_seen) = self
            .sprites
            .entry(item.drawing.clone())
            .or_insert_with(|| (rasterizer.bake(&item.drawing), 0));
        *last_seen = self.scenes;
        let area = sprite.area_as(&item);
        (item, area)
    }

    fn drop_spare_sprites(&mut self) {
        let spare = self
            .sprites
            .values()
            .filter(|(_, last_seen)| *last_seen != self.scenes);
        // Even an empty sprite takes some room.
        if spare
            .map(|(sprite, _)| sprite.pixel_count() + 256)
            .sum::<usize>()
            > SPARE_PIXELS
        {
            self.sprites
                .retain(|_, (_, last_seen)| *last_seen == self.scenes);
        }
    }
}

/// An area outside which both lists paint the same pixels.
fn difference(old: &[(Item, Area)], new: &[(Item, Area)]) -> Area {
    let same_start = old
        .iter()
        .zip(new)
        .take_while(|(old, new)| old == new)
        .count();
    let (old, new) = (&old[same_start..], &new[same_start..]);
    let same_end = old
        .iter()
        .rev()
        .zip(new.iter().rev())
        .take_while(|(old, new)| old == new)
        .count();
    let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    let changed = (0..old.len().max(new.len())).filter(|&index| old.get(index) != new.get(index));
    let areas = changed
        .flat_map(|index| [old.get(index), new.get(index)])
        .flatten()
        .map(|&(_, area)| area);
    areas.fold(Area::default(), Area::union)
}
