//! Draws the parts of a [`Look`] that pieces and floors share: shape, artwork and decals.
//!
//! Everything here is placed in pixels from the top left of the bounds of the cells that it is on.

use super::transform::{BEVEL, BoardTransform, CORNER_RADIUS, PIECE_GAP, Region};
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::{Artwork, Look};
use crate::render::drawing::{Drawing, DrawingRef};
use crate::render::outline::Outline;
use crate::render::rotation::Rotation;
use crate::render::scene::Item;

/// The rectangle in which a script gives the places of decals.
const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// A decal as it is drawn.
pub struct PlacedDecal {
    /// The decal's shape.
    pub outline: Outline,
    /// The decal's colour.
    pub color: Color,
    /// Whether the decal also shows outside the outline of its piece.
    pub overhangs: bool,
}

impl PlacedDecal {
    /// The decal as a flat shape that nothing clips.
    pub fn into_item(self) -> Item {
        let Self { outline, color, .. } = self;
        Drawing::Fill { outline, color }.at_origin()
    }
}

/// The outline that something with `look` has on a region. Only that of a single cell is rotated.
pub fn shape(transform: &BoardTransform, look: &Look, region: &Region) -> Outline {
    let inset = PIECE_GAP + (1.0 - look.size.unwrap_or(1.0)) / 2.0;
    let radius = match look.rounding {
        Some(rounding) => rounding * (0.5 - inset),
        None => CORNER_RADIUS,
    };
    let side = transform.slot_side;
    let outline = region.outline.styled(inset * side, radius * side);
    if region.cell_count > 1 {
        return outline;
    }
    outline.rotated(Rotation::new(look.angle, region.own_bounds().centre()))
}

/// The picture of `look` on a region, or `None` if the look has no picture.
pub fn artwork(look: &Look, region: &Region) -> Option<DrawingRef> {
    let whole = before_rotation(region.own_bounds(), look, region);
    let drawing = match look.artwork.as_ref()? {
        Artwork::Emblem(picture) => {
            Drawing::picture(picture, whole.fitting(picture.part.aspect()), None)
        }
        Artwork::Tile(picture) => Drawing::picture(picture, whole, None),
        Artwork::Flat(picture) => Drawing::picture(picture, whole, Some(region.outline.clone())),
    };
    Some(DrawingRef::from(drawing).rotated(Rotation::new(look.angle, whole.centre())))
}

/// The shapes of the decals of `look` on a region, from back to front.
pub fn decals(transform: &BoardTransform, look: &Look, region: &Region) -> Vec<PlacedDecal> {
    let face = face(transform, look, region);
    let mut decals = Vec::with_capacity(look.decals.len());
    for decal in look.decals.iter().filter(|decal| decal.color.alpha() > 0.0) {
        let rect = decal.area.mapped(UNIT_SQUARE, face);
        let radius = decal.rounding * rect.width.min(rect.height) / 2.0;
        let outline = Outline::rect(rect, radius)
            .rotated(Rotation::new(decal.angle, rect.centre()))
            .rotated(Rotation::new(look.angle, face.centre()));
        decals.push(PlacedDecal {
            outline,
            color: decal.color,
            overhangs: decal.overhangs,
        });
    }
    decals
}

/// The pictures of the decals of `look` on a region, from back to front.
pub fn decal_pictures(transform: &BoardTransform, look: &Look, region: &Region) -> Vec<Item> {
    let face = face(transform, look, region);
    let mut items = Vec::new();
    for decal in &look.decals {
        let Some(picture) = &decal.picture else {
            continue;
        };
        let rect = decal.area.mapped(UNIT_SQUARE, face);
        let centre = Rotation::new(look.angle, face.centre()).apply(rect.centre());
        let room = Rect::centred(Point::default(), rect.width, rect.height);
        let upright = Drawing::picture(picture, room.fitting(picture.part.aspect()), None);
        let rotation = Rotation::new(look.angle + decal.angle, Point::default());
        items.push(DrawingRef::from(upright).rotated(rotation).at(centre));
    }
    items
}

/// The rectangle in which decals are placed. It is the top of a piece, which leaves out the side
/// that shows below it.
fn face(transform: &BoardTransform, look: &Look, region: &Region) -> Rect {
    let top_height = region.bounds.height - BEVEL * transform.slot_side;
    let top = Rect::new(0.0, 0.0, region.bounds.width, top_height);
    before_rotation(top.inset(PIECE_GAP * transform.slot_side), look, region)
}

/// The rectangle in which to lay out what must fill `rect` once the look's angle has rotated it.
/// The shape of several cells is not rotated, so near a quarter turn its sides change places.
fn before_rotation(rect: Rect, look: &Look, region: &Region) -> Rect {
    let is_sideways = (45.0..135.0).contains(&look.angle.rem_euclid(180.0));
    if region.cell_count > 1 && is_sideways {
        Rect::centred(rect.centre(), rect.height, rect.width)
    } else {
        rect
    }
}
