//! A puzzle fitted into a rectangle of the screen.

use std::sync::Arc;

use smallvec::SmallVec;

use super::piece_sprite::PieceSprite;
use super::transform::{BoardTransform, PIECE_GAP};
use super::{looks, markers, pieces, tray};
use crate::board::{Cell, Position};
use crate::geometry::{Point, Rect, Size};
use crate::puzzle::Puzzle;
use crate::render::outline::Outline;
use crate::render::palette;
use crate::render::scene::{Item, Scene};

/// The margin around a board in an exported picture, as a share of the picture's shorter side.
const PICTURE_MARGIN: f32 = 0.06;

/// Draws one puzzle at one place and size on screen.
pub struct BoardView {
    transform: BoardTransform,
    under_pieces: Item,
    over_pieces: Vec<Item>,
    /// Whether pieces that have pictures also show their labels.
    pub shows_numbers: bool,
}

impl BoardView {
    /// Makes a view that shows a puzzle as large as fits in the middle of `area`, which is in
    /// pixels.
    pub fn new(puzzle: Arc<Puzzle>, area: Rect) -> Self {
        let numbers = puzzle.looks.numbers;
        let transform = BoardTransform::new(puzzle, area);
        Self {
            under_pieces: tray::under_pieces(&transform),
            over_pieces: tray::over_pieces(&transform),
            transform,
            shows_numbers: numbers,
        }
    }

    /// Makes a view that fills a picture of `size`, apart from a margin.
    pub(super) fn filling(puzzle: Arc<Puzzle>, size: Size) -> Self {
        let whole = Rect::new(0.0, 0.0, size.width as f32, size.height as f32);
        let margin = PICTURE_MARGIN * whole.width.min(whole.height);
        Self::new(puzzle, whole.inset(margin))
    }

    /// The part of `area` that a view of `puzzle` would cover, with its rim or backdrop.
    pub fn extent(puzzle: &Arc<Puzzle>, area: Rect) -> Rect {
        let transform = BoardTransform::new(puzzle.clone(), area);
        transform.on_screen(transform.outer)
    }

    /// A scene that shows one position of a puzzle and nothing else.
    pub fn still(puzzle: Arc<Puzzle>, position: &Position, size: Size) -> Scene {
        let sprites = PieceSprite::all_at_rest(&puzzle.board, position);
        Scene {
            size,
            background: palette::BACKGROUND,
            items: Self::filling(puzzle, size).draw(&sprites),
        }
    }

    /// Converts a point from pixels to board units.
    pub fn to_board(&self, point: Point) -> Point {
        self.transform.to_board(point)
    }

    /// Converts a rectangle from board units to pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.transform.on_screen(rect)
    }

    /// The tray with `sprites` in it. Later sprites are drawn over earlier ones.
    pub fn draw(&self, sprites: &[PieceSprite]) -> Vec<Item> {
        let mut items = vec![self.under_pieces.clone()];
        pieces::draw(&self.transform, sprites, self.shows_numbers, &mut items);
        items.extend_from_slice(&self.over_pieces);
        items
    }

    /// A selection ring around a piece. There are two while the piece slides over an edge.
    pub fn ring_around(&self, sprite: &PieceSprite) -> SmallVec<[Item; 2]> {
        let transform = &self.transform;
        let slots = transform.region(&sprite.cells).outline;
        let outline = looks::shape(transform, pieces::look_of(transform, sprite), &slots);
        let ring = pieces::at_pose(transform, markers::ring(transform, outline), sprite);
        pieces::with_wrapped_copy(transform, ring, sprite.pose)
    }

    /// A selection ring around a rectangle in board units.
    pub fn ring_at(&self, rect: Rect) -> Item {
        let bounds = self.on_screen(rect);
        let sharp = Outline::rect(Rect::new(0.0, 0.0, bounds.width, bounds.height), 0.0);
        let outline = self.transform.rounded(&sharp, 0.0);
        markers::ring(&self.transform, outline).at(bounds.origin())
    }

    /// A selection ring around a cell's slot.
    pub fn ring_on(&self, cell: Cell) -> Item {
        let region = self.transform.region(&[cell]);
        let outline = self.transform.rounded(&region.outline, PIECE_GAP);
        markers::ring(&self.transform, outline).at(region.bounds.origin())
    }

    /// An arrow through `points`, which are in board units. It is `None` if there are fewer than
    /// two.
    pub fn arrow(&self, points: &[Point]) -> Option<Item> {
        markers::arrow(&self.transform, points)
    }

    /// A dot that marks a cell to which the selected piece can go.
    pub fn dot(&self, cell: Cell) -> Item {
        markers::dot(&self.transform, cell)
    }
}
