//! Keeps one framebuffer up to date, repainting only where a scene differs from the one before.

use std::collections::HashMap;
use std::sync::Arc;

use super::bake::Oven;
use super::raster::{Area, Raster, Sprite};
use super::{Art, Item, Scene};
use crate::puzzle::Color;

/// Sprites that have left the scene are kept until they add up to this many pixels.
const SPARE_PIXELS: usize = 1 << 20;

#[derive(Default)]
pub struct Painter {
    frame: Raster,
    /// With the number of the last scene that each was in.
    sprites: HashMap<Art, (Arc<Sprite>, u64)>,
    scenes: u64,
    ground: Option<[Color; 2]>,
    painted: Vec<(Item, Area)>,
}

impl Painter {
    /// Opaque, so its pixels are plain RGBA.
    pub fn frame(&self) -> &Raster {
        &self.frame
    }

    /// Returns the area that has changed.
    pub fn paint(&mut self, scene: Scene) -> Area {
        self.scenes += 1;
        let mut oven = Oven::default();
        let items: Vec<(Item, Area)> =
            scene.items.into_iter().map(|item| self.prepare(item, &mut oven)).collect();
        drop(oven);
        let whole = Area::from(scene.size);
        let damage = if self.ground.replace(scene.ground) == Some(scene.ground) && self.frame.area == whole {
            difference(&self.painted, &items).intersection(whole)
        } else {
            self.frame = Raster::new(whole);
            whole
        };
        if !damage.is_empty() {
            self.paint_ground(damage, scene.ground);
            for (item, _) in items.iter().filter(|(_, area)| !area.intersection(damage).is_empty()) {
                self.frame.draw(&self.sprites[&item.art].0, item, damage);
            }
        }
        self.painted = items;
        self.drop_spare_sprites();
        damage
    }

    fn prepare(&mut self, item: Item, oven: &mut Oven) -> (Item, Area) {
        let (sprite, last_seen) =
            self.sprites.entry(item.art.clone()).or_insert_with(|| (oven.bake(&item.art), 0));
        *last_seen = self.scenes;
        let area = sprite.area_as(&item);
        (item, area)
    }

    fn paint_ground(&mut self, area: Area, [top, bottom]: [Color; 2]) {
        for y in area.top..area.bottom {
            let (span, share) = (self.frame.span(y, area), y as f32 / self.frame.area.height() as f32);
            self.frame.pixels[span].fill(top.mix(bottom, share).0);
        }
    }

    fn drop_spare_sprites(&mut self) {
        let spare = self.sprites.values().filter(|(_, last_seen)| *last_seen != self.scenes);
        // Even an empty sprite takes some room.
        if spare.map(|(sprite, _)| sprite.pixel_count() + 256).sum::<usize>() > SPARE_PIXELS {
            self.sprites.retain(|_, (_, last_seen)| *last_seen == self.scenes);
        }
    }
}

/// An area outside which both lists paint the same pixels.
fn difference(old: &[(Item, Area)], new: &[(Item, Area)]) -> Area {
    let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[same_start..], &new[same_start..]);
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    let changed = (0..old.len().max(new.len())).filter(|&index| old.get(index) != new.get(index));
    let areas = changed.flat_map(|index| [old.get(index), new.get(index)]).flatten().map(|&(_, area)| area);
    areas.fold(Area::default(), Area::union)
}
