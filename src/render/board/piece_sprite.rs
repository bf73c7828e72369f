//! A piece as it is shown at one moment.

use crate::board::{Board, Cell, PieceId, Placement, Position};
use crate::geometry::{Point, Rect};
use crate::tween::Blend;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Its bounds, in the board's units.
    pub rect: Rect,
    /// From 0 for gone to 1 for fully there.
    pub presence: f32,
}

impl Pose {
    pub fn on(board: &Board, cells: &[Cell]) -> Self {
        Self {
            rect: board.bounds_of(cells),
            presence: if cells.is_empty() { 0.0 } else { 1.0 },
        }
    }

    /// Larger or smaller about its centre.
    pub fn scaled(self, factor: f32) -> Self {
        Self {
            rect: Rect::centred(
                self.rect.centre(),
                self.rect.width * factor,
                self.rect.height * factor,
            ),
            ..self
        }
    }

    pub fn shifted(self, by: Point) -> Self {
        Self {
            rect: self.rect.shifted(by),
            ..self
        }
    }
}

impl Blend for Pose {
    fn blend(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        let (from, to) = (self.rect, other.rect);
        let (width, height) = (
            mix(from.width, to.width).max(0.0),
            mix(from.height, to.height).max(0.0),
        );
        let presence = mix(self.presence, other.presence).clamp(0.0, 1.0);
        Self {
            rect: Rect::new(mix(from.x, to.x), mix(from.y, to.y), width, height),
            presence,
        }
    }

    fn distance(self, other: Self) -> f32 {
        let growth = Point::new(
            other.rect.width - self.rect.width,
            other.rect.height - self.rect.height,
        );
        (other.rect.centre() - self.rect.centre()).length() + growth.length()
    }
}

/// A piece with the shape that it has on `cells`, shown at `pose`.
#[derive(Clone, Debug)]
pub struct PieceSprite {
    pub piece: PieceId,
    pub cells: Placement,
    pub pose: Pose,
}

impl PieceSprite {
    pub fn at_rest(board: &Board, piece: PieceId, cells: Placement) -> Self {
        Self {
            piece,
            pose: Pose::on(board, &cells),
            cells,
        }
    }

    pub fn all_at_rest(board: &Board, position: &Position) -> Vec<Self> {
        board
            .pieces()
            .zip(position.placements(board))
            .map(|(piece, cells)| Self::at_rest(board, piece, cells))
            .collect()
    }
}
