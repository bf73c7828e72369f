//! The place in the rim by which the piece of a goal is to leave the board.

use super::transform::{BoardTransform, PIECE_GAP, is_rectangle};
use crate::geometry::{Point, Rect};
use crate::puzzle::Goal;
use crate::render::drawing::Drawing;
use crate::render::icon::Icon;
use crate::render::outline::Outline;
use crate::render::palette;
use crate::render::scene::Item;

/// How much shorter the exit's plate is than the side of the target, as a share of a slot's side.
const EXIT_SHORTFALL: f32 = 0.2;

/// The thickness of the exit's plate, as a share of the rim's width.
const EXIT_THICKNESS: f32 = 0.46;

// In shares of the thickness of the exit's plate.
const EXIT_BEVEL: f32 = 0.1;
const EXIT_CHEVRON_SIZE: f32 = 0.95;

/// A target touches a side of the board if it is less than this many pixels from it.
const TOUCHING_DISTANCE: f32 = 0.5;

/// A brass plate in the rim, which shows where a piece is to leave the board.
pub struct Exit {
    /// The bounds of the target beside the exit, in pixels.
    target: Rect,
    side: Side,
}

impl Exit {
    /// The goal's exit. There is one only if the goal has a single target, and that lies flat
    /// against exactly one side of the board.
    pub fn find(transform: &BoardTransform, goal: &Goal) -> Option<Self> {
        let [target] = goal.targets.as_slice() else {
            return None;
        };
        let board = transform.board();
        let has_straight_sides = target
            .cells
            .iter()
            .all(|&cell| is_rectangle(board, &[cell]));
        if !has_straight_sides {
            return None;
        }

        let target = transform.bounds_on_screen(&target.cells);
        let whole = transform.on_screen(board.bounds());
        let touched_sides: Vec<Side> = Side::ALL
            .into_iter()
            .filter(|side| side.distance(target, whole) < TOUCHING_DISTANCE)
            .collect();
        match touched_sides[..] {
            [side] => Some(Self { target, side }),
            _ => None,
        }
    }

    /// The vector of length 1 that points out of the board through the exit.
    pub fn outwards(&self) -> Point {
        self.side.outwards()
    }

    /// The plate, with a chevron that points outwards.
    pub fn draw(&self, transform: &BoardTransform) -> Vec<Item> {
        let thickness = EXIT_THICKNESS * transform.rim_width;
        let shortfall = EXIT_SHORTFALL * transform.slot_side;
        let target_depth;
        let rect;
        match self.side {
            Side::Top | Side::Bottom => {
                let length = (self.target.width - shortfall).max(0.0);
                rect = Rect::centred(Point::default(), length, thickness);
                target_depth = self.target.height;
            }
            Side::Left | Side::Right => {
                let length = (self.target.height - shortfall).max(0.0);
                rect = Rect::centred(Point::default(), thickness, length);
                target_depth = self.target.width;
            }
        }

        let outwards = self.outwards();
        let distance = (target_depth + transform.rim_width + PIECE_GAP * transform.slot_side) / 2.0;
        let centre = self.target.centre() + outwards * distance;

        let outline = Outline::rect(rect, thickness);
        let plate = Drawing::solid(outline, palette::GOLD, EXIT_BEVEL * thickness);
        let chevron = Icon::Chevron(outwards).drawing(
            EXIT_CHEVRON_SIZE * thickness,
            palette::GOLD.readable_text_color(),
        );
        vec![plate.at(centre), chevron.at(centre)]
    }
}

/// One side of the board.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// The vector of length 1 that points out of the board through this side.
    fn outwards(self) -> Point {
        match self {
            Self::Left => Point::new(-1.0, 0.0),
            Self::Right => Point::new(1.0, 0.0),
            Self::Top => Point::new(0.0, -1.0),
            Self::Bottom => Point::new(0.0, 1.0),
        }
    }

    /// How far `inner` is from this side of `outer`.
    fn distance(self, inner: Rect, outer: Rect) -> f32 {
        match self {
            Self::Left => inner.x - outer.x,
            Self::Right => outer.right() - inner.right(),
            Self::Top => inner.y - outer.y,
            Self::Bottom => outer.bottom() - inner.bottom(),
        }
    }
}
