//! Converts between board units and pixels, and finds the outlines of cells on screen.

use std::sync::Arc;

use crate::board::{Board, Cell};
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::Puzzle;
use crate::render::outline::Outline;
use crate::render::palette;
use crate::render::px::Px;

/// The gap between a piece and the edge of its slots, as a share of a slot's side.
pub const PIECE_GAP: f32 = 0.028;

/// The radius of a piece's corners, as a share of a slot's side.
pub const CORNER_RADIUS: f32 = 0.13;

/// The width of a piece's sloping edge, as a share of a slot's side.
pub const BEVEL: f32 = 0.042;

/// The least radius of the corners of a mark, as a share of a slot's side.
const MIN_CORNER_RADIUS: f32 = 0.04;

/// The width of the rim, as a share of the side of a square with the board's area.
const RIM_WIDTH: f32 = 0.058;

/// The least width of the rim, as a share of a slot's side.
const MIN_RIM_WIDTH: f32 = 0.14;

/// Slots that are narrower than this many pixels are not rounded to a whole number of them.
const MIN_ROUNDED_SLOT: f32 = 4.0;

/// A slot is a rectangle if it covers more than this share of its bounds.
const RECTANGLE_FILL: f32 = 0.99;

/// The scale is never 0, so that pixels can always be converted back to board units.
const MIN_SCALE: f32 = 1e-9;

/// A puzzle with the mapping between its board units and pixels.
pub struct BoardTransform {
    /// The puzzle whose board is shown.
    pub puzzle: Arc<Puzzle>,
    /// The number of pixels in one board unit.
    pub scale: f32,
    /// Where the board's origin lies on screen.
    offset: Point,
    /// The side of a slot, in pixels.
    pub slot_side: f32,
    /// The width of the rim, in pixels.
    pub rim_width: f32,
    /// The widest gap that the script has left between neighbouring slots, in pixels.
    pub slot_gap: f32,
    /// The bounds of all the slots, in pixels.
    pub floor: Rect,
    /// The bounds of the tray or the backdrop, in board units.
    pub outer: Rect,
}

/// The slots of some cells, on screen.
pub struct Region {
    /// The outline of the slots, in pixels from the top left of `bounds`. So the same shape has the
    /// same outline, and shares a sprite, wherever it lies.
    pub outline: Outline,
    /// The bounds of the slots, in pixels.
    pub bounds: Rect,
    /// How many cells the region has.
    pub cell_count: usize,
}

impl Region {
    /// The bounds of the slots, in the coordinates of `outline`.
    pub fn own_bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.bounds.width, self.bounds.height)
    }
}

impl BoardTransform {
    /// Makes the transform that shows a puzzle as large as fits in the middle of `area`.
    pub fn new(puzzle: Arc<Puzzle>, area: Rect) -> Self {
        let board = &puzzle.board;
        let bounds = board.bounds();
        let rim_width = rim_width(board);
        let outer = match &puzzle.looks.backdrop {
            Some(backdrop) => backdrop.area,
            None => bounds.inset(-rim_width),
        };
        let scale = scale_to_fit(outer, area, board.unit());
        let corner = (area.centre() - (outer.centre() - bounds.origin()) * scale).round();
        Self {
            scale,
            offset: corner - bounds.origin() * scale,
            slot_side: board.unit() * scale,
            rim_width: rim_width * scale,
            slot_gap: widest_slot_gap(board) * scale,
            floor: Rect::new(
                corner.x,
                corner.y,
                bounds.width * scale,
                bounds.height * scale,
            ),
            outer,
            puzzle,
        }
    }

    /// A transform that makes everything `factor` times as large. It is for drawings that are placed
    /// by hand, since its places on screen mean nothing.
    pub fn resized(&self, factor: f32) -> Self {
        Self {
            puzzle: self.puzzle.clone(),
            scale: self.scale * factor,
            slot_side: self.slot_side * factor,
            slot_gap: self.slot_gap * factor,
            ..*self
        }
    }

    /// The colour that the tray's floor is seen to have.
    pub fn floor_color(&self) -> Color {
        let looks = &self.puzzle.looks;
        let rim = looks.rim.unwrap_or(palette::RIM).over(palette::FLOOR);
        looks.floor.unwrap_or(palette::FLOOR).over(rim)
    }

    /// The board that is shown.
    pub fn board(&self) -> &Board {
        &self.puzzle.board
    }

    /// Converts a point from board units to pixels.
    pub fn point_on_screen(&self, point: Point) -> Point {
        point * self.scale + self.offset
    }

    /// Converts a rectangle from board units to pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        let corner = self.point_on_screen(rect.origin());
        Rect::new(
            corner.x,
            corner.y,
            rect.width * self.scale,
            rect.height * self.scale,
        )
    }

    /// Converts a point from pixels to board units.
    pub fn to_board(&self, point: Point) -> Point {
        (point - self.offset) * (1.0 / self.scale)
    }

    /// The bounds of the slots of `cells`, in pixels.
    pub fn bounds_on_screen(&self, cells: &[Cell]) -> Rect {
        self.on_screen(self.board().bounds_of(cells))
    }

    /// The centre of a cell's slot, in pixels.
    pub fn centre_on_screen(&self, cell: Cell) -> Point {
        self.on_screen(self.board()[cell].slot.bounds()).centre()
    }

    /// The outline and the bounds of the slots of `cells`.
    pub fn region(&self, cells: &[Cell]) -> Region {
        let bounds = self.board().bounds_of(cells);
        let polygons = cells
            .iter()
            .map(|&cell| self.slot_polygon(cell, bounds.origin()));
        Region {
            outline: Outline::new(polygons, self.slot_gap),
            bounds: self.on_screen(bounds),
            cell_count: cells.len(),
        }
    }

    /// An outline shrunk by `inset`, which is a share of a slot's side, with corners that are
    /// concentric with those of a piece.
    pub fn rounded(&self, outline: &Outline, inset: f32) -> Outline {
        let radius = (CORNER_RADIUS + PIECE_GAP - inset).max(MIN_CORNER_RADIUS);
        outline.styled(inset * self.slot_side, radius * self.slot_side)
    }

    /// The corners of a cell's slot, in pixels from `origin`, which is in board units.
    fn slot_polygon(&self, cell: Cell, origin: Point) -> Vec<[Px; 2]> {
        let points = self.board()[cell].slot.points();
        points
            .iter()
            .map(|&point| Px::pair((point - origin) * self.scale))
            .collect()
    }
}

/// Whether the slots of `cells` fill their bounds.
pub fn is_rectangle(board: &Board, cells: &[Cell]) -> bool {
    let area: f32 = cells.iter().map(|&cell| board[cell].slot.area()).sum();
    area > RECTANGLE_FILL * board.bounds_of(cells).area()
}

/// The width of a board's rim, in board units.
pub fn rim_width(board: &Board) -> f32 {
    (RIM_WIDTH * board.bounds().area().sqrt()).max(MIN_RIM_WIDTH * board.unit())
}

/// The largest scale at which `outer` fits in `area`. `slot_side` is in board units, as `outer` is.
fn scale_to_fit(outer: Rect, area: Rect, slot_side: f32) -> f32 {
    let largest = (area.width / outer.width).min(area.height / outer.height);
    let slot_pixels = largest * slot_side;
    let scale = if slot_pixels < MIN_ROUNDED_SLOT {
        largest
    } else {
        // With slots a whole number of pixels wide, a piece is the same sharp sprite wherever it
        // lies.
        slot_pixels.floor() / slot_side
    };
    scale.max(MIN_SCALE)
}

/// The widest gap between two linked slots, in board units. Slots that are half a slot apart or
/// more, such as those at the two ends of a row that wraps, are not neighbours and do not count.
fn widest_slot_gap(board: &Board) -> f32 {
    let limit = board.unit() / 2.0;
    let mut widest: f32 = 0.0;
    for cell in board.cells() {
        let bounds = board[cell].slot.bounds();
        let behind_fences = board[cell].fences.iter().map(|(_, neighbour)| neighbour);
        for &linked in board[cell].links.iter().flatten().chain(behind_fences) {
            let gap = bounds.gap_to(board[linked].slot.bounds());
            if gap < limit {
                widest = widest.max(gap);
            }
        }
    }
    widest
}
