//! Draws the pieces of a board, each at its pose and with its shadow.

use smallvec::{SmallVec, smallvec};

use super::looks;
use super::piece_sprite::{PieceSprite, Pose};
use super::transform::{BEVEL, BoardTransform, Region};
use crate::board::{Board, Placement};
use crate::geometry::{Color, Point};
use crate::puzzle::{Artwork, Look};
use crate::render::drawing::{Drawing, DrawingRef};
use crate::render::palette;
use crate::render::scene::Item;

// In shares of a slot's side.
const SHADOW_BLUR: f32 = 0.08;
const SHADOW_DROP: f32 = 0.04;

const SHADOW_COLOR: Color = Color::BLACK.with_alpha(0.6);

/// Pieces are scattered if their bounds add up to more than this many times the area of the board.
const SCATTERED_AREA: f32 = 16.0;

/// A sprite is not stretched to a pose whose sides differ from its own by less than this many
/// pixels.
const MIN_STRETCH: f32 = 0.5;

/// Adds the shadows of all the pieces to `items`, and then their bodies. With `has_badges`, pieces
/// that have pictures show their labels on badges.
pub fn draw(
    transform: &BoardTransform,
    sprites: &[PieceSprite],
    has_badges: bool,
    items: &mut Vec<Item>,
) {
    // A sprite is as large as its piece's bounds, so scattered pieces would take gigabytes.
    let single_cells;
    let sprites = if are_scattered(transform.board(), sprites) {
        single_cells = split_into_cells(transform.board(), sprites);
        &single_cells
    } else {
        sprites
    };

    let mut bodies = Vec::new();
    for sprite in sprites.iter().filter(|sprite| sprite.pose.is_visible()) {
        let look = look_of(transform, sprite);
        let region = transform.region(&sprite.cells);
        if !is_flat(look) {
            let shadow = shadow(transform, sprite, &region);
            items.extend(with_wrapped_copy(transform, shadow, sprite.pose));
        }
        let drawing = labelled_body(transform, sprite, &region, has_badges);
        let body = at_pose(transform, drawing, sprite);
        bodies.extend(with_wrapped_copy(transform, body, sprite.pose));
    }
    items.extend(bodies);
}

/// The look of the piece that a sprite shows.
pub fn look_of<'a>(transform: &'a BoardTransform, sprite: &PieceSprite) -> &'a Look {
    &transform.puzzle.looks.pieces[sprite.piece.index()]
}

/// Places a drawing that was made to fit a sprite's cells, so that it fits the sprite's pose.
pub fn at_pose(transform: &BoardTransform, drawing: Drawing, sprite: &PieceSprite) -> Item {
    let own = transform.bounds_on_screen(&sprite.cells);
    let shown = transform.on_screen(sprite.pose.rect);
    let mut item = drawing.at(shown.origin());
    item.opacity = sprite.pose.presence;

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

/// One resting sprite for each cell of each visible piece.
fn split_into_cells(board: &Board, sprites: &[PieceSprite]) -> Vec<PieceSprite> {
    let mut single_cells = Vec::new();
    for sprite in sprites.iter().filter(|sprite| sprite.pose.is_visible()) {
        for &cell in sprite.cells.iter() {
            let cells = Placement::from_slice(&[cell]);
            single_cells.push(PieceSprite::at_rest(board, sprite.piece, cells));
        }
    }
    single_cells
}

/// Whether a piece is just its picture, with no bevel or shadow.
fn is_flat(look: &Look) -> bool {
    matches!(look.artwork, Some(Artwork::Flat(_)))
}

fn shadow(transform: &BoardTransform, sprite: &PieceSprite, region: &Region) -> Item {
    let drawing = Drawing::Shadow {
        outline: looks::shape(transform, look_of(transform, sprite), &region.outline),
        color: SHADOW_COLOR,
        blur: (SHADOW_BLUR * transform.slot_side).into(),
    };
    let mut item = at_pose(transform, drawing, sprite);
    item.at.y += (SHADOW_DROP * transform.slot_side).round();
    item
}

/// A piece and its label as one drawing, so that the label moves and fades with the piece.
fn labelled_body(
    transform: &BoardTransform,
    sprite: &PieceSprite,
    region: &Region,
    has_badges: bool,
) -> Drawing {
    let look = look_of(transform, sprite);
    let color = look.color.unwrap_or(palette::PIECE);
    let body = body(transform, look, region, color);

    let text = look.label.as_deref().unwrap_or_default();
    let has_picture = look.artwork.is_some();
    if text.is_empty() || (has_picture && !has_badges) {
        return body;
    }
    if has_picture {
        let mut parts = vec![body.at_origin()];
        parts.extend(looks::badge(transform, &sprite.cells, text));
        return Drawing::group(parts);
    }
    let label_color = look.label_color.unwrap_or(color.readable_text_color());
    let label = looks::label(transform, look, &sprite.cells, text, label_color);
    Drawing::group([body.at_origin(), label])
}

fn body(transform: &BoardTransform, look: &Look, region: &Region, color: Color) -> Drawing {
    match looks::artwork(look, region) {
        Some(picture) if is_flat(look) => picture,
        artwork => Drawing::Solid {
            outline: looks::shape(transform, look, &region.outline),
            color,
            bevel: (BEVEL * transform.slot_side).into(),
            grain: false,
            patches: looks::decals(transform, look, region),
            artwork: artwork.map(DrawingRef::from),
        },
    }
}
