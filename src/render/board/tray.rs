//! The parts of a board that never move: its rim, floor, walls and handles.

use super::transform::{BoardTransform, CORNER_RADIUS, PIECE_GAP};
use super::{goal_marks, looks};
use crate::board::Cell;
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::{Backdrop, Look};
use crate::render::drawing::Drawing;
use crate::render::outline::Outline;
use crate::render::palette;
use crate::render::scene::Item;

// In shares of the rim's width. A drop is how far something is moved down.
const RIM_EXTRA_RADIUS: f32 = 0.8;
const RIM_BEVEL: f32 = 0.17;
const RIM_DROP: f32 = 0.06;
const RIM_SHADOW_BLUR: f32 = 0.8;
const RIM_SHADOW_DROP: f32 = 0.4;
const FLOOR_HIGHLIGHT_DROP: f32 = 0.05;
const BACKDROP_RADIUS: f32 = 0.3;

// In shares of a slot's side.
const FLOOR_OUTSET: f32 = 1.5 * PIECE_GAP;
const FLOOR_DEPTH: f32 = 0.14;
const CELL_TINT_INSET: f32 = 2.5 * PIECE_GAP;
const HATCH_INSET: f32 = 0.06;
const HATCH_SPACING: f32 = 0.19;
const STUD_DIAMETER: f32 = 0.2;

// In shares of a stud's diameter.
const STUD_BEVEL: f32 = 0.14;
const STUD_SHADOW_BLUR: f32 = 0.2;
const STUD_SHADOW_DROP: f32 = 0.1;

const RIM_SHADOW_COLOR: Color = Color::BLACK.with_alpha(0.5);
const FLOOR_HIGHLIGHT_COLOR: Color = Color::WHITE.with_alpha(0.2);
const HATCH_COLOR: Color = Color::BLACK.with_alpha(0.3);

// The opacity of what is drawn on a cell whose look gives no colour.
const CELL_TINT_ALPHA: f32 = 0.04;
const CELL_LABEL_ALPHA: f32 = 0.5;

/// Everything that lies under the pieces, as one item.
pub fn under_pieces(transform: &BoardTransform) -> Item {
    let looks = &transform.puzzle.looks;
    let floor_color = looks.floor.unwrap_or(palette::FLOOR);
    let floor_ink = floor_color.readable_text_color();

    let mut items = match &looks.backdrop {
        Some(picture) => backdrop(transform, picture),
        None => wooden_tray(transform, floor_color),
    };
    for (cell, look) in transform.board().cells().zip(&looks.floors) {
        if is_floor_drawn(transform, cell, look) {
            items.extend(cell_floor(transform, cell, look, floor_ink));
        }
    }
    items.extend(goal_marks::under_pieces(transform, floor_ink));
    Drawing::group(items).at_origin()
}

/// Everything that lies over the pieces.
pub fn over_pieces(transform: &BoardTransform) -> Vec<Item> {
    let board = transform.board();
    let mut items = goal_marks::over_pieces(transform);
    for cell in board.cells() {
        if let Some(handle) = board[cell].handle {
            items.push(stud(transform, handle));
        }
    }
    items
}

/// A picture in place of the tray. Walls that have no picture of their own are hatched on it.
fn backdrop(transform: &BoardTransform, backdrop: &Backdrop) -> Vec<Item> {
    let rect = transform.on_screen(backdrop.area);
    let outline = Outline::rect(rect, BACKDROP_RADIUS * transform.rim_width);
    let picture = Drawing::picture(&backdrop.picture, rect, Some(outline));

    let board = transform.board();
    let floors = &transform.puzzle.looks.floors;
    let plain_walls: Vec<Cell> = board
        .cells()
        .filter(|&cell| board[cell].wall && floors[cell.index()].artwork.is_none())
        .collect();
    vec![picture.at_origin(), hatching(transform, &plain_walls)]
}

/// A slab of wood with the floor cut out of it. Walls are left standing as part of the rim, and are
/// hatched so that none can be taken for a piece.
fn wooden_tray(transform: &BoardTransform, floor_color: Color) -> Vec<Item> {
    let board = transform.board();
    let (walls, open_cells): (Vec<Cell>, Vec<Cell>) =
        board.cells().partition(|&cell| board[cell].wall);
    let mut items = slab(transform);
    items.push(hatching(transform, &walls));
    items.extend(sunken_floor(transform, &open_cells, floor_color));
    items
}

/// The wood that lies under all the cells and reaches past them as the rim, with its shadow.
fn slab(transform: &BoardTransform) -> Vec<Item> {
    let rim_width = transform.rim_width;
    let cells: Vec<Cell> = transform.board().cells().collect();
    let region = transform.region(&cells);
    let radius = CORNER_RADIUS * transform.slot_side + RIM_EXTRA_RADIUS * rim_width;
    let outline = region.outline.styled(-rim_width, radius);

    let shadow = Drawing::Shadow {
        outline: outline.clone(),
        color: RIM_SHADOW_COLOR,
        blur: (RIM_SHADOW_BLUR * rim_width).into(),
    };
    let wood = Drawing::Solid {
        outline,
        color: transform.puzzle.looks.rim.unwrap_or(palette::RIM),
        bevel: (RIM_BEVEL * rim_width).into(),
        grain: true,
        patches: Vec::new(),
        artwork: None,
    };
    let origin = region.bounds.origin();
    vec![
        shadow.at(origin + Point::new(0.0, RIM_SHADOW_DROP * rim_width)),
        wood.at(origin + Point::new(0.0, RIM_DROP * rim_width)),
    ]
}

/// The recess under `cells`, with a highlight where its lower edge catches the light.
fn sunken_floor(transform: &BoardTransform, cells: &[Cell], color: Color) -> Vec<Item> {
    let region = transform.region(cells);
    let outline = transform.rounded(&region.outline, -FLOOR_OUTSET);
    let highlight = Drawing::Fill {
        outline: outline.clone(),
        color: FLOOR_HIGHLIGHT_COLOR,
    };
    let recess = Drawing::Recess {
        outline,
        color,
        depth: (FLOOR_DEPTH * transform.slot_side).into(),
    };
    let origin = region.bounds.origin();
    let highlight_drop = (FLOOR_HIGHLIGHT_DROP * transform.rim_width).max(1.0);
    vec![
        highlight.at(origin + Point::new(0.0, highlight_drop)),
        recess.at(origin),
    ]
}

fn hatching(transform: &BoardTransform, walls: &[Cell]) -> Item {
    let region = transform.region(walls);
    let stripes = Drawing::Hatch {
        outline: transform.rounded(&region.outline, HATCH_INSET),
        color: HATCH_COLOR,
        spacing: (HATCH_SPACING * transform.slot_side).into(),
    };
    stripes.at(region.bounds.origin())
}

/// Whether a cell's look is drawn. A wall needs a picture for that, and a backdrop is covered only
/// where the script has given a cell a look.
fn is_floor_drawn(transform: &BoardTransform, cell: Cell, look: &Look) -> bool {
    if transform.board()[cell].wall {
        look.artwork.is_some()
    } else if transform.puzzle.looks.backdrop.is_some() {
        *look != Look::default()
    } else {
        true
    }
}

/// The tint, decals, picture and label of one cell. `floor_ink` is a colour that shows on the
/// floor.
fn cell_floor(transform: &BoardTransform, cell: Cell, look: &Look, floor_ink: Color) -> Vec<Item> {
    let region = transform.region(&[cell]);
    let origin = region.bounds.origin();

    let tint_outline = if look.rounding.is_some() || look.size.is_some() {
        looks::shape(transform, look, &region.outline)
    } else {
        transform.rounded(&region.outline, CELL_TINT_INSET)
    };
    let tint = Drawing::Fill {
        outline: tint_outline,
        color: look.color.unwrap_or(floor_ink.with_alpha(CELL_TINT_ALPHA)),
    };
    let mut items = vec![tint.at(origin)];

    for (outline, color) in looks::decals(transform, look, &region) {
        items.push(Drawing::Fill { outline, color }.at(origin));
    }
    if let Some(artwork) = looks::artwork(look, &region) {
        items.push(artwork.at(origin));
    }
    let default_label_color = match look.color {
        Some(color) => color.readable_text_color(),
        None => floor_ink.with_alpha(CELL_LABEL_ALPHA),
    };
    let label_color = look.label_color.unwrap_or(default_label_color);
    if let Some(label) = looks::floor_label(transform, look, &[cell], label_color) {
        items.push(label);
    }
    items
}

/// A brass stud in the middle of a cell's handle, which is given in board units.
fn stud(transform: &BoardTransform, handle: Rect) -> Item {
    let diameter = STUD_DIAMETER * transform.slot_side;
    let square = Rect::centred(Point::default(), diameter, diameter);
    let circle = Outline::rect(square, diameter);
    let shadow = Drawing::Shadow {
        outline: circle.clone(),
        color: Color::BLACK,
        blur: (STUD_SHADOW_BLUR * diameter).into(),
    };
    let head = Drawing::solid(circle, palette::GOLD, STUD_BEVEL * diameter);
    let parts = [
        shadow.at(Point::new(0.0, STUD_SHADOW_DROP * diameter)),
        head.at_origin(),
    ];
    Drawing::group(parts).at(transform.on_screen(handle).centre())
}
