//! Draws the pieces of a board, each at its pose and with its shadow.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::frame::PieceSprite;
use super::labels;
use super::looks::{self, PlacedDecal};
use super::pose::Pose;
use super::transform::{BEVEL, BoardTransform, Region};
use crate::board::{Board, PieceId, Placement};
use crate::geometry::{Color, Point};
use crate::puzzle::{Artwork, Look};
use crate::render::drawing::{Drawing, DrawingRef};
use crate::render::palette;
use crate::render::rotation::Rotation;
use crate::render::scene::Item;

// In shares of a slot's side.
const SHADOW_BLUR: f32 = 0.08;
const SHADOW_DROP: f32 = 0.04;

/// The opacity of the shadow of an opaque piece.
const SHADOW_ALPHA: f32 = 0.6;

/// Pieces are scattered if their bounds add up to more than this many times the area of the board.
const SCATTERED_AREA: f32 = 16.0;

/// A sprite is not stretched to a pose whose sides differ from its own by less than this many
/// pixels.
const MIN_STRETCH: f32 = 0.5;

/// Draws the pieces of one view.
#[derive(Default)]
pub struct PiecePainter {
    /// The latest drawings of each piece. Describing hundreds of pieces would slow every frame.
    cache: RefCell<HashMap<PieceId, CacheEntry>>,
}

/// What is drawn for a piece, wherever it is shown.
#[derive(Clone)]
struct PieceDrawings {
    /// `None` for a flat piece.
    shadow: Option<DrawingRef>,
    body: DrawingRef,
}

/// The drawings of a piece, with everything that they depend on.
struct CacheEntry {
    cells: Placement,
    look: Arc<Look>,
    has_number_badges: bool,
    drawings: PieceDrawings,
}

impl PiecePainter {
    /// The shadows of all the pieces, and then their bodies. With `has_number_badges`, pieces that
    /// have pictures show their labels on badges.
    pub fn draw(
        &self,
        transform: &BoardTransform,
        sprites: &[PieceSprite],
        has_number_badges: bool,
    ) -> Vec<Item> {
        // A sprite is as large as its piece's bounds, so scattered pieces would take gigabytes.
        let single_cells;
        let sprites = if are_scattered(transform.board(), sprites) {
            single_cells = split_into_cells(transform.board(), sprites);
            &single_cells
        } else {
            sprites
        };

        let mut items = Vec::with_capacity(2 * sprites.len());
        let mut bodies = Vec::with_capacity(sprites.len());
        for sprite in sprites {
            let drawings = self.drawings(transform, sprite, has_number_badges);
            if let Some(shadow) = &drawings.shadow {
                let shadow = shadow_at_pose(transform, shadow, sprite);
                items.extend(with_wrapped_copy(transform, shadow, sprite.pose));
            }
            let body = at_pose(transform, &drawings.body, sprite);
            bodies.extend(with_wrapped_copy(transform, body, sprite.pose));
        }
        items.extend(bodies);
        items
    }

    fn drawings(
        &self,
        transform: &BoardTransform,
        sprite: &PieceSprite,
        has_number_badges: bool,
    ) -> PieceDrawings {
        let look = &sprite.layer.look;
        let mut cache = self.cache.borrow_mut();
        if let Some(entry) = cache.get(&sprite.piece)
            && Arc::ptr_eq(&entry.look, look)
            && entry.cells == sprite.cells
            && entry.has_number_badges == has_number_badges
        {
            return entry.drawings.clone();
        }

        let region = transform.region(&sprite.cells);
        let drawings = PieceDrawings {
            shadow: (!is_flat(look)).then(|| shadow(transform, look, &region).into()),
            body: labelled_body(transform, sprite, &region, has_number_badges).into(),
        };
        let entry = CacheEntry {
            cells: sprite.cells.clone(),
            look: look.clone(),
            has_number_badges,
            drawings: drawings.clone(),
        };
        cache.insert(sprite.piece, entry);
        drawings
    }
}

/// Places a drawing that was made to fit a sprite's cells, so that it fits the sprite's pose.
pub fn at_pose(transform: &BoardTransform, drawing: &DrawingRef, sprite: &PieceSprite) -> Item {
    let own = transform.bounds_on_screen(&sprite.cells);
    let shown = transform.on_screen(sprite.pose.rect);
    let mut item = drawing.at(shown.origin());
    item.opacity = sprite.pose.presence * sprite.layer.opacity();
    item.rotation = Rotation::new(sprite.layer.extra_angle, own.centre() - own.origin());

    let width_change = (own.width - shown.width).abs();
    let height_change = (own.height - shown.height).abs();
    if width_change.max(height_change) >= MIN_STRETCH {
        // A stretched sprite is resampled anyway, so it need not lie on whole pixels.
        item.at = shown.origin();
        item.scale = Point::new(shown.width / own.width, shown.height / own.height);
    }
    item
}

/// An item at `pose`, with a copy at the opposite edge if it is on its way over an edge of a board
/// that wraps. Both are then clipped, so that they slide under the rim.
pub fn with_wrapped_copy(
    transform: &BoardTransform,
    mut item: Item,
    pose: Pose,
) -> SmallVec<[Item; 2]> {
    let Some(offset) = transform
        .board()
        .seams()
        .wrapped_copy_offset(pose.rect.centre())
    else {
        return smallvec![item];
    };
    item.clip = Some(transform.floor.into());
    let mut copy = item.clone();
    copy.at = item.at + (offset * transform.scale).round();
    smallvec![copy, item]
}

fn are_scattered(board: &Board, sprites: &[PieceSprite]) -> bool {
    let total_area: f32 = sprites
        .iter()
        .map(|sprite| board.bounds_of(&sprite.cells).area())
        .sum();
    total_area > SCATTERED_AREA * board.bounds().area()
}

/// One resting sprite for each cell of each piece.
fn split_into_cells(board: &Board, sprites: &[PieceSprite]) -> Vec<PieceSprite> {
    let mut single_cells = Vec::new();
    for sprite in sprites {
        for &cell in sprite.cells.iter() {
            let cells = Placement::from_slice(&[cell]);
            single_cells.push(PieceSprite::at_rest(
                board,
                sprite.piece,
                cells,
                &sprite.layer.look,
            ));
        }
    }
    single_cells
}

fn color_of(look: &Look) -> Color {
    look.color.unwrap_or(palette::PIECE)
}

/// Whether a piece is just its picture, decals and label, with no bevel or shadow.
fn is_flat(look: &Look) -> bool {
    matches!(look.artwork, Some(Artwork::Flat(_))) || color_of(look).alpha() == 0.0
}

fn shadow(transform: &BoardTransform, look: &Look, region: &Region) -> Drawing {
    Drawing::Shadow {
        outline: looks::shape(transform, look, region),
        color: Color::BLACK.with_alpha(SHADOW_ALPHA * color_of(look).alpha()),
        blur: (SHADOW_BLUR * transform.slot_side).into(),
    }
}

fn shadow_at_pose(transform: &BoardTransform, shadow: &DrawingRef, sprite: &PieceSprite) -> Item {
    let mut item = at_pose(transform, shadow, sprite);
    item.at.y += (SHADOW_DROP * transform.slot_side).round();
    // The two shadows of a fade must add up to one.
    item.opacity = sprite.pose.presence * sprite.layer.weight;
    item
}

/// A piece and its label as one drawing, so that the label moves and fades with the piece.
fn labelled_body(
    transform: &BoardTransform,
    sprite: &PieceSprite,
    region: &Region,
    has_number_badges: bool,
) -> Drawing {
    let look = &sprite.layer.look;
    let mut parts = body(transform, look, region);
    parts.extend(looks::decal_pictures(transform, look, region));
    let text = look.label.as_deref().unwrap_or_default();
    if text.is_empty() {
        return Drawing::group(parts);
    }
    if look.artwork.is_none() {
        let background = color_of(look).over(transform.floor_color());
        let color = look.label_color.unwrap_or(background.readable_text_color());
        parts.push(labels::label(transform, look, &sprite.cells, text, color));
    } else if has_number_badges {
        parts.extend(labels::number_badge(transform, &sprite.cells, text));
    }
    Drawing::group(parts)
}

/// The parts of a piece without its label, from back to front.
fn body(transform: &BoardTransform, look: &Look, region: &Region) -> Vec<Item> {
    let decals = looks::decals(transform, look, region);
    let artwork = looks::artwork(look, region);
    let mut parts = Vec::new();
    if is_flat(look) {
        parts.extend(decals.into_iter().map(PlacedDecal::into_item));
        parts.extend(artwork.map(|picture| picture.at(Point::default())));
        return parts;
    }

    // A decal that overhangs is painted on the face like any other, and whole under the piece.
    let mut patches = Vec::new();
    for decal in decals {
        patches.push((decal.outline.clone(), decal.color));
        if decal.overhangs {
            parts.push(decal.into_item());
        }
    }
    let solid = Drawing::Solid {
        outline: looks::shape(transform, look, region),
        color: color_of(look),
        bevel: (BEVEL * transform.slot_side).into(),
        grain: false,
        patches,
        artwork,
    };
    parts.push(solid.at_origin());
    parts
}
