//! The parts of a board that never move: its rim, floor, walls, links and handles.

use super::link_lines::{self, LinkLine};
use super::transform::{BoardTransform, CORNER_RADIUS, PIECE_GAP};
use crate::board::Cell;
use crate::geometry::{Color, Point, Rect, convex_hull};
use crate::puzzle::Backdrop;
use crate::render::drawing::Drawing;
use crate::render::outline::Outline;
use crate::render::palette;
use crate::render::px::Px;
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
const HATCH_INSET: f32 = 0.06;
const HATCH_SPACING: f32 = 0.19;
const STUD_DIAMETER: f32 = 0.2;

// In shares of a stud's diameter.
const STUD_BEVEL: f32 = 0.14;
const STUD_SHADOW_BLUR: f32 = 0.2;
const STUD_SHADOW_DROP: f32 = 0.1;

/// The opacity of the shadow of an opaque rim.
const RIM_SHADOW_ALPHA: f32 = 0.5;

/// The opacity of the highlight below an opaque floor.
const FLOOR_HIGHLIGHT_ALPHA: f32 = 0.2;

const HATCH_COLOR: Color = Color::BLACK.with_alpha(0.3);

/// The tray or the backdrop, with the lines of its links.
pub fn draw(transform: &BoardTransform) -> Vec<Item> {
    let links = link_lines::find(transform);
    let mut items = match &transform.puzzle.looks.backdrop {
        Some(picture) => backdrop(transform, picture),
        None => wooden_tray(transform, &links),
    };
    items.extend(links.iter().map(|link| link.draw(transform)));
    items
}

/// A stud for each cell that has a handle.
pub fn studs(transform: &BoardTransform) -> Vec<Item> {
    let board = transform.board();
    let handles = board.cells().filter_map(|cell| board[cell].handle);
    handles.map(|handle| stud(transform, handle)).collect()
}

/// A picture in place of the tray. Walls that have no picture of their own are hatched on it.
fn backdrop(transform: &BoardTransform, backdrop: &Backdrop) -> Vec<Item> {
    let rect = transform.on_screen(backdrop.area);
    let outline = Outline::rect(rect, BACKDROP_RADIUS * transform.rim_width);
    let picture = Drawing::picture(&backdrop.picture, rect, Some(outline));

    let board = transform.board();
    let floors = &transform.puzzle.looks.own.floors;
    let plain_walls: Vec<Cell> = board
        .cells()
        .filter(|&cell| board[cell].wall && floors[cell.index()].artwork.is_none())
        .collect();
    vec![picture.at_origin(), hatching(transform, &plain_walls)]
}

/// A slab of wood with the floor cut out of it. Walls are left standing as part of the rim, and are
/// hatched so that none can be taken for a piece.
fn wooden_tray(transform: &BoardTransform, links: &[LinkLine]) -> Vec<Item> {
    let board = transform.board();
    let (walls, open_cells): (Vec<Cell>, Vec<Cell>) =
        board.cells().partition(|&cell| board[cell].wall);
    let mut items = vec![slab(transform, links), hatching(transform, &walls)];
    items.extend(sunken_floor(transform, &open_cells, links));
    items
}

/// The wood that lies under all the cells and reaches past them as the rim, with its shadow.
fn slab(transform: &BoardTransform, links: &[LinkLine]) -> Item {
    let rim_width = transform.rim_width;
    let cells: Vec<Cell> = transform.board().cells().collect();
    let region = transform.region(&cells);
    let radius = CORNER_RADIUS * transform.slot_side + RIM_EXTRA_RADIUS * rim_width;
    let footprint = if links.is_empty() {
        region.outline
    } else {
        hull_of_slots(transform)
    };
    let outline = footprint.styled(-rim_width, radius);
    let color = transform.puzzle.looks.rim.unwrap_or(palette::RIM);

    let shadow = Drawing::Shadow {
        outline: outline.clone(),
        color: Color::BLACK.with_alpha(RIM_SHADOW_ALPHA * color.alpha()),
        blur: (RIM_SHADOW_BLUR * rim_width).into(),
    };
    let wood = Drawing::Solid {
        outline,
        color,
        bevel: (RIM_BEVEL * rim_width).into(),
        grain: true,
        patches: Vec::new(),
        artwork: None,
    };
    let origin = region.bounds.origin();
    let parts = [
        shadow.at(origin + Point::new(0.0, RIM_SHADOW_DROP * rim_width)),
        wood.at(origin + Point::new(0.0, RIM_DROP * rim_width)),
    ];
    Drawing::group(parts).at_origin()
}

/// One convex shape around all the slots, in pixels from the top left of their bounds. The cells of
/// a graph lie far apart, and would otherwise each have a slab of its own.
fn hull_of_slots(transform: &BoardTransform) -> Outline {
    let board = transform.board();
    let origin = board.bounds().origin();
    let corners = board.cells().flat_map(|cell| board[cell].slot.points());
    let points = corners.map(|&corner| (corner - origin) * transform.scale);
    let hull = convex_hull(points.collect());
    Outline::new([hull.into_iter().map(Px::pair).collect()], 0.0)
}

/// The recess under `cells` and along `links`, with a highlight where its lower edge catches the
/// light.
fn sunken_floor(transform: &BoardTransform, cells: &[Cell], links: &[LinkLine]) -> Vec<Item> {
    let region = transform.region(cells);
    let origin = region.bounds.origin();
    let grooves = links.iter().map(|link| link.groove(transform, origin));
    let outline = transform.rounded(&region.outline.joined_with(grooves), -FLOOR_OUTSET);
    let color = transform.puzzle.looks.floor.unwrap_or(palette::FLOOR);
    let highlight = Drawing::Fill {
        outline: outline.clone(),
        color: Color::WHITE.with_alpha(FLOOR_HIGHLIGHT_ALPHA * color.alpha()),
    };
    let recess = Drawing::Recess {
        outline,
        color,
        depth: (FLOOR_DEPTH * transform.slot_side).into(),
    };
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
