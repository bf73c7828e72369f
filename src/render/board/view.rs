//! A puzzle fitted into a rectangle of the screen.

use std::sync::Arc;

use smallvec::SmallVec;

use super::exit::Exit;
use super::floors::{self, FloorPainter};
use super::frame::{BoardFrame, PieceSprite};
use super::pieces::PiecePainter;
use super::transform::{BoardTransform, PIECE_GAP};
use super::{arrows, fences, goal_marks, looks, markers, pieces, rim_buttons, tray};
use crate::board::{Cell, Direction, Position};
use crate::geometry::{Point, Rect, Size};
use crate::puzzle::{Diagnostic, Puzzle};
use crate::render::drawing::Drawing;
use crate::render::outline::Outline;
use crate::render::palette;
use crate::render::scene::{Item, Scene};

/// The margin around a board in an exported picture, as a share of the picture's shorter side.
const PICTURE_MARGIN: f32 = 0.06;

/// Draws one puzzle at one place and size on screen.
pub struct BoardView {
    transform: BoardTransform,
    /// The tray, with everything on it that no changing floor can cover.
    tray: Vec<Item>,
    floor_painter: FloorPainter,
    /// What lies between the changing floors and the pieces.
    over_floors: Vec<Item>,
    piece_painter: PiecePainter,
    over_pieces: Vec<Item>,
    /// Whether pieces that have pictures also show their labels.
    pub shows_numbers: bool,
}

impl BoardView {
    /// Makes a view that shows a puzzle as large as fits in the middle of `area`, which is in
    /// pixels.
    pub fn new(puzzle: Arc<Puzzle>, area: Rect) -> Self {
        let mut view = Self::with_tray_in_parts(puzzle, area);
        view.tray = vec![Drawing::group(view.tray).at_origin()];
        view
    }

    /// Makes a view like [`BoardView::new`], but with a sprite for each part of the tray. Its
    /// frames take longer, but a view of a slightly different puzzle can reuse most of the sprites.
    pub fn with_tray_in_parts(puzzle: Arc<Puzzle>, area: Rect) -> Self {
        let numbers = puzzle.looks.numbers;
        let transform = BoardTransform::new(puzzle, area);
        let mut tray_parts = tray::draw(&transform);
        tray_parts.extend(floors::fixed_floors(&transform));
        let mut over_floors = goal_marks::under_pieces(&transform);
        if !transform.puzzle.looks.floors_can_change() {
            tray_parts.append(&mut over_floors);
        }

        let mut over_pieces = fences::draw(&transform);
        over_pieces.extend(goal_marks::over_pieces(&transform));
        over_pieces.extend(tray::studs(&transform));
        over_pieces.extend(rim_buttons::draw(&transform));
        Self {
            tray: tray_parts,
            floor_painter: FloorPainter::default(),
            piece_painter: PiecePainter::default(),
            over_floors,
            over_pieces,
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

    /// A scene that shows one position of a puzzle and nothing else. It is an error if the script's
    /// `look` or `floor` fails.
    pub fn still(
        puzzle: Arc<Puzzle>,
        position: &Position,
        size: Size,
    ) -> Result<Scene, Diagnostic> {
        let appearance = puzzle.appearance(position);
        if let Some(error) = appearance.error {
            return Err(error);
        }
        let frame = BoardFrame::at_rest(&puzzle.board, position, &appearance);
        Ok(Scene {
            size,
            background: palette::BACKGROUND,
            items: Self::filling(puzzle, size).draw(&frame),
        })
    }

    /// Converts a point from pixels to board units.
    pub fn to_board(&self, point: Point) -> Point {
        self.transform.to_board(point)
    }

    /// Converts a rectangle from board units to pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.transform.on_screen(rect)
    }

    /// The tray with the floors and pieces of `frame` in it.
    pub fn draw(&self, frame: &BoardFrame) -> Vec<Item> {
        let transform = &self.transform;
        let mut items = self.tray.clone();
        items.extend(self.floor_painter.changing_floors(transform, frame));
        items.extend_from_slice(&self.over_floors);
        let pieces = self
            .piece_painter
            .draw(transform, &frame.pieces, self.shows_numbers);
        items.extend(pieces);
        items.extend_from_slice(&self.over_pieces);
        items.extend(self.floor_painter.badges(transform, frame));
        items
    }

    /// A selection ring around a piece. There are two while the piece slides over an edge.
    pub fn ring_around(&self, sprite: &PieceSprite) -> SmallVec<[Item; 2]> {
        let transform = &self.transform;
        let region = transform.region(&sprite.cells);
        let outline = looks::shape(transform, &sprite.layer.look, &region);
        let drawing = markers::ring(transform, outline).into();
        let mut ring = pieces::at_pose(transform, &drawing, sprite);
        ring.opacity = sprite.pose.presence;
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

    /// Where the labels of `frame` are, in pixels.
    pub fn label_areas(&self, frame: &BoardFrame) -> Vec<Rect> {
        arrows::label_areas(&self.transform, frame)
    }

    /// An arrow from `piece` through `points`, which are in board units. It keeps clear of
    /// `labels`, and is `None` if it has no length.
    pub fn arrow(
        &self,
        piece: Option<&PieceSprite>,
        points: &[Point],
        labels: &[Rect],
    ) -> Option<Item> {
        arrows::draw(&self.transform, piece, points, labels)
    }

    /// The way out through the rim's exit, as a vector of length 1. `None` if no exit is drawn.
    pub fn exit_direction(&self) -> Option<Point> {
        let puzzle = &self.transform.puzzle;
        let exit = Exit::find(&self.transform, puzzle.rules.goal.as_ref()?)?;
        puzzle.looks.backdrop.is_none().then(|| exit.outwards())
    }

    /// The picture that is cut up among the pieces, whole and over all the open cells. `None` if
    /// the puzzle has no such picture.
    pub fn whole_picture(&self) -> Option<Item> {
        let transform = &self.transform;
        let picture = transform.puzzle.looks.whole_picture.as_ref()?;
        let board = transform.board();
        let open_cells: Vec<Cell> = board.cells().filter(|&cell| !board[cell].wall).collect();
        let region = transform.region(&open_cells);
        let origin = region.bounds.origin();
        let area = transform.floor.shifted(origin * -1.0);
        let outline = transform.rounded(&region.outline, 0.0);
        Some(Drawing::picture(picture, area, Some(outline)).at(origin))
    }

    /// The rim's button for `direction`, made to stand out. It is `None` if there is no such
    /// button.
    pub fn lit_rim_button(&self, direction: Direction) -> Option<Item> {
        rim_buttons::draw_lit(&self.transform, direction)
    }

    /// A dot that marks a cell to which the selected piece can go.
    pub fn dot(&self, cell: Cell) -> Item {
        markers::dot(&self.transform, cell)
    }
}
