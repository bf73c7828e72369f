//! Draws the parts of a [`Look`] that pieces and floors share: shape, label, artwork and decals.
//!
//! Everything here is placed in pixels from the top left of the bounds of the cells that it is on.

use super::transform::{BEVEL, BoardTransform, CORNER_RADIUS, PIECE_GAP, Region};
use crate::board::Cell;
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::{Artwork, Look};
use crate::render::drawing::{Drawing, DrawingRef};
use crate::render::outline::Outline;
use crate::render::rotation::Rotation;
use crate::render::scene::Item;
use crate::render::text::{Anchor, Face, TextStyle};

// The size of a label, as a share of the shorter side of the room for it.
const TEXT_LABEL_SIZE: f32 = 0.4;
const SYMBOL_LABEL_SIZE: f32 = 0.5;

/// The height of a capital letter or a digit, as a share of the height of its line.
const LABEL_INK_HEIGHT: f32 = 0.6;

/// The greatest width of a label, as a share of the width of the room for it.
const MAX_LABEL_WIDTH: f32 = 0.74;

/// A shape must cover this share of its bounds for its label to go in the middle of them.
const MIN_FILLED_SHARE: f32 = 0.9;

/// The height of a badge, as a share of a slot's side.
const BADGE_HEIGHT: f32 = 0.22;

/// On small slots a badge takes a larger share, to stay legible. It grows in that way only until
/// slots are [`SMALL_SLOT_PIXELS`] wide.
const SMALL_SLOT_BADGE_HEIGHT: f32 = 0.4;
const SMALL_SLOT_PIXELS: f32 = 36.0;

// In shares of a slot's side.
const BADGE_MARGIN: f32 = 0.08;
const MAX_BADGE_TEXT_WIDTH: f32 = 0.6;

// In shares of a badge's height.
const BADGE_TEXT_SIZE: f32 = 0.62;
const BADGE_PADDING: f32 = 0.45;

const BADGE_COLOR: Color = Color::BLACK.with_alpha(0.62);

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

/// How a label is written on something.
struct LabelLayout {
    style: TextStyle,
    /// The middle of the label, in pixels from the top left of the bounds of its cells.
    centre: Point,
}

impl LabelLayout {
    fn new(transform: &BoardTransform, look: &Look, cells: &[Cell], text: &str) -> Self {
        let board = transform.board();
        let margin = (1.0 - look.size.unwrap_or(1.0)) * board.unit() / 2.0;
        let room = label_room(transform, cells).inset(margin);

        let relative_size = if is_symbol(text) {
            SYMBOL_LABEL_SIZE
        } else {
            TEXT_LABEL_SIZE
        };
        let size = room.width.min(room.height) * transform.scale * relative_size;
        let max_width = room.width * transform.scale * MAX_LABEL_WIDTH;
        let centre = (room.centre() - board.bounds_of(cells).origin()) * transform.scale;
        // The top of a piece lies a little above the middle of its slots.
        let lift = Point::new(0.0, BEVEL * transform.slot_side / 2.0);
        Self {
            style: Face::Bold.style(size, Color::WHITE).fitted(text, max_width),
            centre: centre - lift,
        }
    }
}

/// `text` as a large label in the middle of something with `look` on `cells`.
pub fn label(
    transform: &BoardTransform,
    look: &Look,
    cells: &[Cell],
    text: &str,
    color: Color,
) -> Item {
    let layout = LabelLayout::new(transform, look, cells, text);
    let mut style = layout.style;
    style.color = color;
    let upright = style.write(text, Anchor::Ink, layout.centre);
    let rotation = Rotation::new(look.angle, Point::default());
    upright.drawing.rotated(rotation).at(upright.at)
}

/// The part of the screen that the large label of `look` on `cells` covers, if there is a label.
pub fn label_area(transform: &BoardTransform, look: &Look, cells: &[Cell]) -> Option<Rect> {
    let text = look.label.as_deref().filter(|text| !text.is_empty())?;
    let layout = LabelLayout::new(transform, look, cells, text);
    let centre = transform.bounds_on_screen(cells).origin() + layout.centre;
    let height = LABEL_INK_HEIGHT * layout.style.line_height();
    Some(Rect::centred(centre, layout.style.width(text), height))
}

/// Whether the label of `look` is written on the floor of its target. A letter or a number means
/// nothing there unless the piece shows it too.
pub fn has_floor_label(transform: &BoardTransform, look: &Look) -> bool {
    let is_shown_on_pieces = look.artwork.is_none() || transform.puzzle.looks.numbers;
    let label = look.label.as_deref();
    label.is_some_and(|text| is_shown_on_pieces || is_symbol(text))
}

/// The label of `look` as it is written on the floor of `cells`, if it is written there.
pub fn floor_label(
    transform: &BoardTransform,
    look: &Look,
    cells: &[Cell],
    color: Color,
) -> Option<Item> {
    let text = look.label.as_deref()?;
    has_floor_label(transform, look).then(|| label(transform, look, cells, text, color))
}

/// `text` on a small plate in the corner of the first of `cells`, where it hides little of a
/// picture.
pub fn number_badge(transform: &BoardTransform, cells: &[Cell], text: &str) -> Vec<Item> {
    let side = transform.slot_side;
    let height = (BADGE_HEIGHT * side).max(SMALL_SLOT_BADGE_HEIGHT * side.min(SMALL_SLOT_PIXELS));
    let style = Face::Bold
        .style(BADGE_TEXT_SIZE * height, Color::WHITE)
        .fitted(text, MAX_BADGE_TEXT_WIDTH * side);
    let width = height.max(style.width(text) + BADGE_PADDING * height);

    let board = transform.board();
    let first_slot = board.bounds_of(&cells[..1]);
    let corner = (first_slot.origin() - board.bounds_of(cells).origin()) * transform.scale;
    let margin = BADGE_MARGIN * side;
    let rect = Rect::new(corner.x + margin, corner.y + margin, width, height);
    let plate = Drawing::Fill {
        outline: Outline::rect(rect, height),
        color: BADGE_COLOR,
    };
    vec![
        plate.at_origin(),
        style.write(text, Anchor::Ink, rect.centre()),
    ]
}

/// Whether a label has no letters or digits.
fn is_symbol(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

/// The rectangle in which to centre a label on `cells`, in board units.
///
/// The middle of an L is not on it, so a shape that leaves much of its bounds empty has its label
/// on the slot that is nearest to the middle.
fn label_room(transform: &BoardTransform, cells: &[Cell]) -> Rect {
    let board = transform.board();
    let bounds = board.bounds_of(cells);
    let half_gap = transform.slot_gap / transform.scale / 2.0;

    let mut filled_area = 0.0;
    let mut central_slot = bounds;
    let mut least_distance = f32::INFINITY;
    for &cell in cells {
        let slot = board[cell].slot.bounds();
        filled_area += slot.inset(-half_gap).area();
        let distance = (slot.centre() - bounds.centre()).length();
        if distance < least_distance {
            central_slot = slot;
            least_distance = distance;
        }
    }
    if filled_area < MIN_FILLED_SHARE * bounds.area() {
        central_slot
    } else {
        bounds
    }
}
