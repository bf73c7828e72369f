//! A puzzle fitted into a rectangle of the screen, and the sprites of its pieces there.

use std::sync::Arc;

use super::text::{Anchor, Face};
use super::{Art, Drawing, Item, Outline, Px, Scene, Size, theme, tray};
use crate::board::{Board, Cell, PieceId, Placement, Point, Position, Rect};
use crate::puzzle::{Color, Look, Puzzle};
use crate::tween::Blend;

// In shares of a slot's side.
pub(super) const GAP: f32 = 0.028;
pub(super) const CORNER: f32 = 0.13;
const BEVEL: f32 = 0.042;

/// How a piece is shown at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Its bounds, in the board's units.
    pub rect: Rect,
    /// From 0 for gone to 1 for fully there.
    pub presence: f32,
}

impl Pose {
    pub fn on(board: &Board, cells: &[Cell]) -> Self {
        Self { rect: board.bounds_of(cells), presence: if cells.is_empty() { 0.0 } else { 1.0 } }
    }

    /// Larger or smaller about its centre.
    pub fn swollen(self, factor: f32) -> Self {
        Self {
            rect: Rect::centred(self.rect.centre(), self.rect.width * factor, self.rect.height * factor),
            ..self
        }
    }

    pub fn shifted(self, by: Point) -> Self {
        Self { rect: self.rect.shifted(by), ..self }
    }
}

impl Blend for Pose {
    fn blend(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        let (from, to) = (self.rect, other.rect);
        let (width, height) = (mix(from.width, to.width).max(0.0), mix(from.height, to.height).max(0.0));
        let presence = mix(self.presence, other.presence).clamp(0.0, 1.0);
        Self { rect: Rect::new(mix(from.x, to.x), mix(from.y, to.y), width, height), presence }
    }

    fn distance(self, other: Self) -> f32 {
        let growth = Point::new(other.rect.width - self.rect.width, other.rect.height - self.rect.height);
        (other.rect.centre() - self.rect.centre()).length() + growth.length()
    }
}

/// A piece with the shape that it has on `cells`, shown at `pose`.
#[derive(Clone, Debug)]
pub struct Figure {
    pub piece: PieceId,
    pub cells: Placement,
    pub pose: Pose,
}

impl Figure {
    pub fn at_rest(board: &Board, piece: PieceId, cells: Placement) -> Self {
        Self { piece, pose: Pose::on(board, &cells), cells }
    }

    pub fn all_at_rest(board: &Board, position: &Position) -> Vec<Self> {
        board
            .pieces()
            .zip(position.placements(board))
            .map(|(piece, cells)| Self::at_rest(board, piece, cells))
            .collect()
    }
}

/// The mapping between a board's units and pixels.
pub(super) struct Fit {
    pub puzzle: Arc<Puzzle>,
    scale: f32,
    offset: Point,
    /// The side of a slot and the width of the rim, in pixels.
    pub unit: f32,
    pub rim: f32,
    /// The widest gap that a script has left between linked slots, in pixels.
    bridge: f32,
}

impl Fit {
    fn new(puzzle: Arc<Puzzle>, area: Rect) -> Self {
        let board = &puzzle.board;
        let (bounds, unit) = (board.bounds(), board.unit());
        let rim = (0.058 * bounds.area().sqrt()).max(0.14 * unit);
        let fitting =
            (area.width / (bounds.width + 2.0 * rim)).min(area.height / (bounds.height + 2.0 * rim));
        // With slots a whole number of pixels wide, a piece is the same sharp sprite wherever it lies.
        let scale = if fitting * unit < 4.0 { fitting } else { (fitting * unit).floor() / unit }.max(1e-9);
        let corner = (area.centre() - Point::new(bounds.width, bounds.height) * (scale / 2.0)).round();
        let links =
            board.cells().flat_map(|cell| board[cell].links.iter().flatten().map(move |&next| (cell, next)));
        let gaps = links.map(|(cell, next)| board[cell].slot.bounds().gap_to(board[next].slot.bounds()));
        let bridge = gaps.filter(|&gap| gap < unit / 2.0).fold(0.0, f32::max) * scale;
        let offset = corner - bounds.origin() * scale;
        Self { scale, offset, unit: unit * scale, rim: rim * scale, bridge, puzzle }
    }

    pub fn on_screen(&self, rect: Rect) -> Rect {
        let corner = rect.origin() * self.scale + self.offset;
        Rect::new(corner.x, corner.y, rect.width * self.scale, rect.height * self.scale)
    }

    /// The slots of `cells` around the top left of their bounds, and those bounds on screen.
    pub fn outline(&self, cells: &[Cell]) -> (Outline, Rect) {
        let board = &self.puzzle.board;
        let bounds = board.bounds_of(cells);
        let polygon = |&cell: &Cell| {
            board[cell]
                .slot
                .points()
                .iter()
                .map(|&point| Px::pair((point - bounds.origin()) * self.scale))
                .collect()
        };
        (Outline::new(cells.iter().map(polygon), self.bridge), self.on_screen(bounds))
    }

    /// `outline` drawn in by `inset` slots, with corners to match those of a piece.
    pub fn rounded(&self, outline: &Outline, inset: f32) -> Outline {
        outline.styled(inset * self.unit, (CORNER + GAP - inset).max(0.04) * self.unit)
    }

    /// A label for something on `cells`, placed from the top left of their bounds.
    pub fn label(&self, label: &str, cells: &[Cell], color: Color) -> Item {
        let board = &self.puzzle.board;
        let bounds = board.bounds_of(cells);
        let slots = || cells.iter().map(|&cell| board[cell].slot.bounds());
        // The middle of an L is not on it, so a shape that leaves much of its bounds bare uses one slot.
        let filled = slots().map(|slot| slot.inset(-self.bridge / self.scale / 2.0).area()).sum::<f32>();
        let off_centre = |slot: &Rect| (slot.centre() - bounds.centre()).length();
        let central = slots().min_by(|first, second| off_centre(first).total_cmp(&off_centre(second)));
        let room = central.filter(|_| filled < 0.9 * bounds.area()).unwrap_or(bounds);
        let is_symbol = !label.chars().any(char::is_alphanumeric);
        let size = room.width.min(room.height) * self.scale * if is_symbol { 0.5 } else { 0.4 };
        let style = Face::Bold.style(size, color).fitted(label, room.width * self.scale * 0.74);
        let raised = Point::new(0.0, -BEVEL * self.unit / 2.0);
        style.write(label, Anchor::Ink, (room.centre() - bounds.origin()) * self.scale + raised)
    }

    /// A look's decals, for something whose bounds have the size of `rect`.
    pub fn patches(&self, look: &Look, rect: Rect) -> Vec<(Outline, Color)> {
        let face = Rect::new(0.0, 0.0, rect.width, rect.height - BEVEL * self.unit).inset(GAP * self.unit);
        let patch = |Rect { x, y, width, height }, rounding: f32| {
            let (width, height) = (width * face.width, height * face.height);
            let area = Rect::new(face.x + x * face.width, face.y + y * face.height, width, height);
            Outline::rect(area, rounding * width.min(height) / 2.0)
        };
        look.decals.iter().map(|decal| (patch(decal.area, decal.rounding), decal.color)).collect()
    }
}

pub struct Tableau {
    fit: Fit,
    under: Item,
    over: Vec<Item>,
}

impl Tableau {
    /// As large as fits, in the middle of `area`.
    pub fn new(puzzle: Arc<Puzzle>, area: Rect) -> Self {
        let fit = Fit::new(puzzle, area);
        Self { under: tray::under_pieces(&fit), over: tray::over_pieces(&fit), fit }
    }

    /// The part of `area` that a tableau would cover.
    pub fn extent(puzzle: &Arc<Puzzle>, area: Rect) -> Rect {
        let fit = Fit::new(puzzle.clone(), area);
        fit.on_screen(puzzle.board.bounds()).inset(-fit.rim)
    }

    /// A picture of one position and nothing else.
    pub fn still(puzzle: Arc<Puzzle>, position: &Position, size: Size) -> Scene {
        let whole = Rect::new(0.0, 0.0, size.width as f32, size.height as f32);
        let figures = Figure::all_at_rest(&puzzle.board, position);
        Scene {
            size,
            items: Self::new(puzzle, whole.inset(0.06 * whole.width.min(whole.height))).draw(&figures),
        }
    }

    pub fn to_board(&self, point: Point) -> Point {
        (point - self.fit.offset) * (1.0 / self.fit.scale)
    }

    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.fit.on_screen(rect)
    }

    /// The tray with `figures` in it, the last one uppermost.
    pub fn draw(&self, figures: &[Figure]) -> Vec<Item> {
        let split = self.split_if_scattered(figures);
        let figures = split.as_deref().unwrap_or(figures);
        let (mut items, mut bodies) = (vec![self.under.clone()], Vec::new());
        for figure in figures.iter().filter(|figure| figure.pose.presence > 0.0) {
            let (outline, rect) = self.fit.outline(&figure.cells);
            let outline = self.fit.rounded(&outline, GAP);
            let (color, blur) = (Color::BLACK.with_alpha(0.6), (0.08 * self.fit.unit).into());
            let mut shadow = self.posed(Drawing::Shadow { outline: outline.clone(), color, blur }, figure);
            shadow.at.y += (0.04 * self.fit.unit).round();
            items.push(shadow);
            bodies.push(self.posed(self.body(figure, outline, rect), figure));
        }
        items.extend(bodies);
        items.extend_from_slice(&self.over);
        items
    }

    /// A sprite is as large as its piece's bounds. Pieces strewn all over the board would take gigabytes
    /// that way, and so are drawn a cell at a time.
    fn split_if_scattered(&self, figures: &[Figure]) -> Option<Vec<Figure>> {
        let board = &self.fit.puzzle.board;
        let area: f32 = figures.iter().map(|figure| board.bounds_of(&figure.cells).area()).sum();
        let parts = figures.iter().filter(|figure| figure.pose.presence > 0.0).flat_map(|figure| {
            figure
                .cells
                .iter()
                .map(|&cell| Figure::at_rest(board, figure.piece, Placement::from_slice(&[cell])))
        });
        (area > 16.0 * board.bounds().area()).then(|| parts.collect())
    }

    /// A ring around what is selected, light on dark so that it shows on any colour.
    pub fn ring(&self, cells: &[Cell], pose: Pose) -> Item {
        let outline = self.fit.rounded(&self.fit.outline(cells).0, GAP);
        let width = (0.04 * self.fit.unit).max(2.0);
        let border = |color, width: f32| {
            Drawing::Border { outline: outline.clone(), color, width: width.into(), dash: Px::default() }
                .at(Point::default())
        };
        let ring = Drawing::group([border(theme::NOTICE, 2.0 * width), border(theme::SELECTION, width)]);
        self.stretched(ring.into(), cells, pose)
    }

    /// A dot on a cell that the selection can be sent to.
    pub fn dot(&self, cell: Cell) -> Item {
        let side = 0.16 * self.fit.unit;
        let outline = Outline::rect(Rect::centred(Point::default(), side, side), side);
        let centre = self.on_screen(self.fit.puzzle.board[cell].slot.bounds()).centre();
        Drawing::Fill { outline, color: theme::SELECTION.with_alpha(0.75) }.at(centre)
    }

    /// One sprite with the label baked in, so that a number rides on its tile.
    fn body(&self, figure: &Figure, outline: Outline, rect: Rect) -> Drawing {
        let look = &self.fit.puzzle.looks.pieces[figure.piece.index()];
        let color = look.color.unwrap_or(theme::PIECE);
        let (bevel, patches) = ((BEVEL * self.fit.unit).into(), self.fit.patches(look, rect));
        let solid = Drawing::Solid { outline, color, bevel, grain: false, patches };
        let Some(label) = &look.label else { return solid };
        let label = self.fit.label(label, &figure.cells, look.label_color.unwrap_or(color.ink()));
        Drawing::group([solid.at(Point::default()), label])
    }

    fn posed(&self, drawing: Drawing, figure: &Figure) -> Item {
        self.stretched(drawing.into(), &figure.cells, figure.pose)
    }

    /// Puts something that was drawn to fit `cells` at `pose`.
    fn stretched(&self, art: Art, cells: &[Cell], pose: Pose) -> Item {
        let (own, shown) =
            (self.on_screen(self.fit.puzzle.board.bounds_of(cells)), self.on_screen(pose.rect));
        let item = Item { opacity: pose.presence, ..art.at(shown.origin()) };
        if (own.width - shown.width).abs().max((own.height - shown.height).abs()) < 0.5 {
            return item;
        }
        Item {
            at: shown.origin(),
            scale: Point::new(shown.width / own.width, shown.height / own.height),
            ..item
        }
    }
}
