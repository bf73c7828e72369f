//! Where a piece is shown at one moment.

use crate::board::{Board, Cell};
use crate::geometry::{Point, Rect};
use crate::tween::Blend;

/// Where a piece is shown, and how solidly. This is what tweens change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The piece's bounds, in board units.
    pub rect: Rect,
    /// The piece's opacity, from 0 when it is off the board to 1 when it is fully there.
    pub presence: f32,
}

impl Pose {
    /// The pose of a piece that rests on `cells`. With no cells, it is invisible.
    pub fn on(board: &Board, cells: &[Cell]) -> Self {
        Self {
            rect: board.bounds_of(cells),
            presence: if cells.is_empty() { 0.0 } else { 1.0 },
        }
    }

    /// The pose made `factor` times as large, about its centre.
    pub fn scaled(self, factor: f32) -> Self {
        let width = self.rect.width * factor;
        let height = self.rect.height * factor;
        Self {
            rect: Rect::centred(self.rect.centre(), width, height),
            ..self
        }
    }

    /// The pose moved by a vector in board units.
    pub fn shifted(self, by: Point) -> Self {
        Self {
            rect: self.rect.shifted(by),
            ..self
        }
    }

    /// The pose moved so that its centre is on `centre`.
    pub(super) fn centred_on(self, centre: Point) -> Self {
        self.shifted(centre - self.rect.centre())
    }

    /// Whether any of the piece shows.
    pub(super) fn is_visible(self) -> bool {
        self.presence > 0.0
    }
}

impl Blend for Pose {
    fn blend(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        // Some easings overshoot, so sizes and presence must be held within their ranges.
        let rect = Rect {
            x: mix(self.rect.x, other.rect.x),
            y: mix(self.rect.y, other.rect.y),
            width: mix(self.rect.width, other.rect.width).max(0.0),
            height: mix(self.rect.height, other.rect.height).max(0.0),
        };
        let presence = mix(self.presence, other.presence).clamp(0.0, 1.0);
        Self { rect, presence }
    }

    fn distance(self, other: Self) -> f32 {
        let travel = other.rect.centre() - self.rect.centre();
        let growth = Point::new(
            other.rect.width - self.rect.width,
            other.rect.height - self.rect.height,
        );
        travel.length() + growth.length()
    }
}
