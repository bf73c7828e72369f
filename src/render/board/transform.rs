//! A board's units as pixels, and the outlines and labels of things on its cells.

use std::sync::Arc;

use crate::board::Cell;
use crate::geometry::Color;
use crate::geometry::{Point, Rect};
use crate::puzzle::{Artwork, Look, Puzzle};
use crate::render::text::{Anchor, Face};
use crate::render::{Drawing, Item, Outline, Px};

// In shares of a slot's side.
pub const GAP: f32 = 0.028;
pub const CORNER: f32 = 0.13;
pub const BEVEL: f32 = 0.042;

/// The mapping between a board's units and pixels.
pub struct BoardTransform {
    pub puzzle: Arc<Puzzle>,
    pub scale: f32,
    offset: Point,
    /// The side of a slot and the width of the rim, in pixels.
    pub unit: f32,
    pub rim: f32,
    /// The widest gap that a script has left between linked slots, in pixels.
    bridge: f32,
    /// The bounds of the slots, in pixels.
    pub floor: Rect,
    /// The bounds of the tray or the backdrop, in the board's units.
    pub outer: Rect,
}

impl BoardTransform {
    pub fn new(puzzle: Arc<Puzzle>, area: Rect) -> Self {
        let board = &puzzle.board;
        let (bounds, unit) = (board.bounds(), board.unit());
        let rim = (0.058 * bounds.area().sqrt()).max(0.14 * unit);
        let outer = puzzle
            .looks
            .backdrop
            .as_ref()
            .map_or(bounds.inset(-rim), |backdrop| backdrop.area);
        let fitting = (area.width / outer.width).min(area.height / outer.height);
        // With slots a whole number of pixels wide, a piece is the same sharp sprite wherever it lies.
        let scale = if fitting * unit < 4.0 {
            fitting
        } else {
            (fitting * unit).floor() / unit
        }
        .max(1e-9);
        let corner = (area.centre() - (outer.centre() - bounds.origin()) * scale).round();
        let links = board.cells().flat_map(|cell| {
            board[cell]
                .links
                .iter()
                .flatten()
                .map(move |&next| (cell, next))
        });
        let gaps =
            links.map(|(cell, next)| board[cell].slot.bounds().gap_to(board[next].slot.bounds()));
        let bridge = gaps.filter(|&gap| gap < unit / 2.0).fold(0.0, f32::max) * scale;
        let offset = corner - bounds.origin() * scale;
        let floor = Rect::new(
            corner.x,
            corner.y,
            bounds.width * scale,
            bounds.height * scale,
        );
        Self {
            scale,
            offset,
            floor,
            outer,
            unit: unit * scale,
            rim: rim * scale,
            bridge,
            puzzle,
        }
    }

    pub fn on_screen(&self, rect: Rect) -> Rect {
        let corner = rect.origin() * self.scale + self.offset;
        Rect::new(
            corner.x,
            corner.y,
            rect.width * self.scale,
            rect.height * self.scale,
        )
    }

    pub fn to_board(&self, point: Point) -> Point {
        (point - self.offset) * (1.0 / self.scale)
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
        (
            Outline::new(cells.iter().map(polygon), self.bridge),
            self.on_screen(bounds),
        )
    }

    /// `outline` drawn in by `inset` slots, with corners to match those of a piece.
    pub fn rounded(&self, outline: &Outline, inset: f32) -> Outline {
        outline.styled(
            inset * self.unit,
            (CORNER + GAP - inset).max(0.04) * self.unit,
        )
    }

    /// `outline` as a piece with this look fills it.
    pub fn shaped(&self, outline: &Outline, look: &Look) -> Outline {
        let inset = GAP + (1.0 - look.size.unwrap_or(1.0)) / 2.0;
        let radius = look
            .rounding
            .map_or(CORNER, |rounding| rounding * (0.5 - inset));
        outline.styled(inset * self.unit, radius * self.unit)
    }

    /// A label for something on `cells`, placed from the top left of their bounds.
    pub fn label(&self, label: &str, cells: &[Cell], color: Color, size: Option<f32>) -> Item {
        let board = &self.puzzle.board;
        let bounds = board.bounds_of(cells);
        let slots = || cells.iter().map(|&cell| board[cell].slot.bounds());
        // The middle of an L is not on it, so a shape that leaves much of its bounds bare uses one slot.
        let filled = slots()
            .map(|slot| slot.inset(-self.bridge / self.scale / 2.0).area())
            .sum::<f32>();
        let off_centre = |slot: &Rect| (slot.centre() - bounds.centre()).length();
        let central =
            slots().min_by(|first, second| off_centre(first).total_cmp(&off_centre(second)));
        let room = central
            .filter(|_| filled < 0.9 * bounds.area())
            .unwrap_or(bounds)
            .inset((1.0 - size.unwrap_or(1.0)) * board.unit() / 2.0);
        let is_symbol = !label.chars().any(char::is_alphanumeric);
        let size = room.width.min(room.height) * self.scale * if is_symbol { 0.5 } else { 0.4 };
        let style = Face::Bold
            .style(size, color)
            .fitted(label, room.width * self.scale * 0.74);
        let raised = Point::new(0.0, -BEVEL * self.unit / 2.0);
        style.write(
            label,
            Anchor::Ink,
            (room.centre() - bounds.origin()) * self.scale + raised,
        )
    }

    /// A look's picture, for something with this outline whose bounds have the size of `rect`.
    pub fn print(&self, look: &Look, outline: &Outline, rect: Rect) -> Option<Drawing> {
        let whole = Rect {
            x: 0.0,
            y: 0.0,
            ..rect
        };
        Some(match look.artwork.as_ref()? {
            Artwork::Emblem(picture) => {
                Drawing::picture(picture, whole.fitting(picture.part.aspect()), None)
            }
            Artwork::Tile(picture) => Drawing::picture(picture, whole, None),
            Artwork::Flat(picture) => Drawing::picture(picture, whole, Some(outline.clone())),
        })
    }

    /// A label on a small plate, for the top left of something with a picture on `cells`.
    pub fn badge(&self, label: &str, cells: &[Cell]) -> [Item; 2] {
        let (board, height) = (
            &self.puzzle.board,
            (0.22 * self.unit).max(0.4 * self.unit.min(36.0)),
        );
        let style = Face::Bold
            .style(0.62 * height, Color::WHITE)
            .fitted(label, 0.6 * self.unit);
        let corner =
            (board.bounds_of(&cells[..1]).origin() - board.bounds_of(cells).origin()) * self.scale;
        let width = height.max(style.width(label) + 0.45 * height);
        let plate = Rect::new(
            corner.x + 0.08 * self.unit,
            corner.y + 0.08 * self.unit,
            width,
            height,
        );
        let fill = Drawing::Fill {
            outline: Outline::rect(plate, height),
            color: Color::BLACK.with_alpha(0.62),
        };
        [
            fill.at(Point::default()),
            style.write(label, Anchor::Ink, plate.centre()),
        ]
    }

    /// A look's decals, for something whose bounds have the size of `rect`.
    pub fn patches(&self, look: &Look, rect: Rect) -> Vec<(Outline, Color)> {
        let face =
            Rect::new(0.0, 0.0, rect.width, rect.height - BEVEL * self.unit).inset(GAP * self.unit);
        let patch = |Rect {
                         x,
                         y,
                         width,
                         height,
                     },
                     rounding: f32| {
            let (width, height) = (width * face.width, height * face.height);
            let area = Rect::new(
                face.x + x * face.width,
                face.y + y * face.height,
                width,
                height,
            );
            Outline::rect(area, rounding * width.min(height) / 2.0)
        };
        look.decals
            .iter()
            .map(|decal| (patch(decal.area, decal.rounding), decal.color))
            .collect()
    }
}
