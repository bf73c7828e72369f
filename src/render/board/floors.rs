//! Draws the floors of cells, and the small copies of them that show over pieces.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::frame::{BoardFrame, FloorSprite};
use super::goal_marks;
use super::labels;
use super::looks::{self, PlacedDecal};
use super::transform::{BoardTransform, PIECE_GAP};
use crate::board::Cell;
use crate::geometry::{Color, Point};
use crate::puzzle::Look;
use crate::render::drawing::Drawing;
use crate::render::palette;
use crate::render::rotation::Rotation;
use crate::render::scene::Item;

// In shares of a slot's side.
const TINT_INSET: f32 = 2.5 * PIECE_GAP;
const BADGE_MARGIN: f32 = 0.04;

/// The size of a badge, as a share of its cell's.
const BADGE_SIZE: f32 = 0.38;

/// Slots that are narrower than this many pixels get no badges, which could not be read.
const MIN_SLOT_FOR_BADGES: f32 = 24.0;

// The opacity of what is drawn on a cell whose look gives no colour.
const TINT_ALPHA: f32 = 0.04;
const LABEL_ALPHA: f32 = 0.5;

/// How many drawings are cached for each cell. A fade shows two at once.
const CACHED_PER_CELL: usize = 3;

/// The floors that never change, which are drawn as part of the tray. If a script can change
/// floors, that is only the faint tint that marks each cell.
pub fn fixed_floors(transform: &BoardTransform) -> Vec<Item> {
    let looks = &transform.puzzle.looks;
    let plain = Look::default();
    // Among tiles that fill the board, a tinted hole would look like one more tile.
    let tint_alpha = if goal_marks::has_label_on_most_cells(transform) {
        0.0
    } else {
        TINT_ALPHA
    };
    let mut items = Vec::new();
    for (cell, own) in transform.board().cells().zip(looks.own.floors.iter()) {
        let look = if looks.floors_can_change() {
            &plain
        } else {
            &**own
        };
        if is_drawn(transform, cell, look) {
            let origin = transform.bounds_on_screen(&[cell]).origin().round();
            let tint = transform
                .floor_color()
                .readable_text_color()
                .with_alpha(tint_alpha);
            for part in floor_parts(transform, cell, look, tint) {
                items.push(part.drawing.at(origin + part.at));
            }
        }
    }
    items
}

/// Draws the floors of one view that are not part of its tray.
#[derive(Default)]
pub struct FloorPainter {
    /// The latest drawings of each cell. Describing hundreds of floors would slow every frame.
    cache: RefCell<HashMap<Cell, Vec<FloorDrawings>>>,
}

/// What is drawn for one look on one cell.
#[derive(Clone)]
struct FloorDrawings {
    look: Arc<Look>,
    floor: Item,
    /// The middle of the cell, from the origin of `floor`.
    centre: Point,
    badge: Option<Item>,
}

impl FloorPainter {
    /// The floors of `frame`, if the script can change them.
    pub fn changing_floors(&self, transform: &BoardTransform, frame: &BoardFrame) -> Vec<Item> {
        let mut items = Vec::new();
        if !transform.puzzle.looks.floors_can_change() {
            return items;
        }
        for sprite in &frame.floors {
            if is_drawn(transform, sprite.cell, &sprite.layer.look) {
                let drawings = self.drawings(transform, sprite);
                items.push(Item {
                    rotation: Rotation::new(sprite.layer.extra_angle, drawings.centre),
                    opacity: sprite.layer.opacity(),
                    ..drawings.floor
                });
            }
        }
        items
    }

    /// A small copy of each floor that matters and that a piece of `frame` covers.
    pub fn badges(&self, transform: &BoardTransform, frame: &BoardFrame) -> Vec<Item> {
        let mut items = Vec::new();
        let floors = frame.floors.iter();
        let mut with_badges = floors
            .filter(|sprite| has_badge(&sprite.layer.look))
            .peekable();
        if with_badges.peek().is_none() || transform.slot_side < MIN_SLOT_FOR_BADGES {
            return items;
        }
        let covering = covering_looks(transform, frame);
        for sprite in with_badges {
            let Some(piece_look) = covering.get(&sprite.cell) else {
                continue;
            };
            let label = &sprite.layer.look.label;
            let piece_says_the_same = label.is_some() && *label == piece_look.label;
            if !piece_says_the_same && let Some(mut badge) = self.drawings(transform, sprite).badge
            {
                badge.opacity = sprite.layer.opacity();
                items.push(badge);
            }
        }
        items
    }

    fn drawings(&self, transform: &BoardTransform, sprite: &FloorSprite) -> FloorDrawings {
        let look = &sprite.layer.look;
        let mut cache = self.cache.borrow_mut();
        let cached = cache.entry(sprite.cell).or_default();
        if let Some(drawings) = cached.iter().find(|drawings| drawings.look == *look) {
            return drawings.clone();
        }

        let bounds = transform.bounds_on_screen(&[sprite.cell]);
        let parts = floor_parts(transform, sprite.cell, look, Color::TRANSPARENT);
        let drawings = FloorDrawings {
            look: look.clone(),
            floor: Drawing::group(parts).at(bounds.origin()),
            centre: bounds.centre() - bounds.origin(),
            badge: has_badge(look).then(|| badge(transform, sprite.cell, look)),
        };
        cached.insert(0, drawings.clone());
        cached.truncate(CACHED_PER_CELL);
        drawings
    }
}

/// Whether a cell's look is drawn. A wall needs a picture for that, and a backdrop is covered only
/// where the script has given a cell a look.
fn is_drawn(transform: &BoardTransform, cell: Cell, look: &Look) -> bool {
    if transform.board()[cell].wall {
        look.artwork.is_some()
    } else if transform.puzzle.looks.backdrop.is_some() {
        *look != Look::default()
    } else {
        true
    }
}

fn has_badge(look: &Look) -> bool {
    look.badge.unwrap_or(look.has_label())
}

/// The look of the piece on each cell that one rests on, or has come over the middle of.
fn covering_looks<'a>(
    transform: &BoardTransform,
    frame: &'a BoardFrame,
) -> HashMap<Cell, &'a Look> {
    let board = transform.board();
    let mut covering = HashMap::new();
    for sprite in &frame.pieces {
        for &cell in &sprite.cells {
            if sprite
                .pose
                .rect
                .contains(board[cell].slot.bounds().centre())
            {
                covering.insert(cell, &*sprite.layer.look);
            }
        }
    }
    covering
}

/// The colour, decals, picture and label of one cell, placed from the top left of its slot. `tint`
/// is used if the look has no colour.
fn floor_parts(transform: &BoardTransform, cell: Cell, look: &Look, tint: Color) -> Vec<Item> {
    let region = transform.region(&[cell]);
    let outline = if look.rounding.is_some() || look.size.is_some() {
        looks::shape(transform, look, &region)
    } else {
        let rotation = Rotation::new(look.angle, region.own_bounds().centre());
        transform
            .rounded(&region.outline, TINT_INSET)
            .rotated(rotation)
    };
    let mut parts = Vec::new();
    let color = look.color.unwrap_or(tint);
    if color.alpha() > 0.0 {
        parts.push(Drawing::Fill { outline, color }.at_origin());
    }

    let decals = looks::decals(transform, look, &region);
    parts.extend(decals.into_iter().map(PlacedDecal::into_item));
    if let Some(artwork) = looks::artwork(look, &region) {
        parts.push(artwork.at(Point::default()));
    }
    parts.extend(looks::decal_pictures(transform, look, &region));
    let floor_color = transform.floor_color();
    let default_label_color = match look.color {
        Some(color) => color.over(floor_color).readable_text_color(),
        None => floor_color.readable_text_color().with_alpha(LABEL_ALPHA),
    };
    let label_color = look.label_color.unwrap_or(default_label_color);
    parts.extend(labels::floor_label(transform, look, &[cell], label_color));
    parts
}

/// A small copy of a floor on a plate, in the bottom right corner of its cell.
fn badge(transform: &BoardTransform, cell: Cell, look: &Look) -> Item {
    let small = transform.resized(BADGE_SIZE);
    let region = small.region(&[cell]);
    let plate = Drawing::Fill {
        outline: small.rounded(&region.outline, 0.0),
        color: palette::OVERLAY,
    };
    let mut parts = vec![plate.at_origin()];
    let floor_color = transform.floor_color();
    let mut copy = look.clone();
    copy.color = Some(look.color.unwrap_or(floor_color).over(floor_color));
    parts.extend(floor_parts(&small, cell, &copy, floor_color));

    let slot = transform.bounds_on_screen(&[cell]);
    let margin = BADGE_MARGIN * transform.slot_side;
    let left = slot.right() - margin - region.bounds.width;
    let top = slot.bottom() - margin - region.bounds.height;
    Drawing::group(parts).at(Point::new(left, top))
}
