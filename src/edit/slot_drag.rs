//! Moves and resizes one slot. Points are in the board's units.

use super::layout::round_length;
use crate::board::Cell;
use crate::geometry::{Point, Rect};

/// How near to a slot's edge a press must be to grab that edge, as a fraction of a cell's side.
pub const EDGE_GRAB_DISTANCE: f32 = 0.18;

/// The step by which a slot is moved or resized, as a fraction of a cell's side.
const SNAP: f32 = 0.05;

/// The shortest that a slot's side can be made, as a fraction of a cell's side.
const SHORTEST_SIDE: f32 = 0.2;

/// A slot that is being dragged, and which of its edges follow the pointer.
#[derive(Clone, Copy)]
pub struct SlotDrag {
    /// The cell whose slot it is.
    pub cell: Cell,
    /// The slot's bounds when the drag began.
    bounds: Rect,
    /// The shorter side of a typical slot.
    cell_side: f32,
    horizontal: HeldEdges,
    vertical: HeldEdges,
}

/// What a key does to a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotNudge {
    /// The whole slot moves.
    Move,
    /// The slot's bottom right corner moves.
    Resize,
}

/// Which of a slot's two edges along one axis follow the pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HeldEdges {
    Neither,
    /// The left or top edge.
    Low,
    /// The right or bottom edge.
    High,
    Both,
}

/// A slot's extent along one axis.
#[derive(Clone, Copy)]
struct Extent {
    start: f32,
    length: f32,
}

impl SlotDrag {
    /// Grabs the edges of a slot that are near `point` or, if none is, the whole slot.
    pub fn new(cell: Cell, bounds: Rect, point: Point, cell_side: f32) -> Self {
        let reach = EDGE_GRAB_DISTANCE * cell_side;
        let mut horizontal = HeldEdges::near(point.x - bounds.x, bounds.right() - point.x, reach);
        let mut vertical = HeldEdges::near(point.y - bounds.y, bounds.bottom() - point.y, reach);
        if horizontal == HeldEdges::Neither && vertical == HeldEdges::Neither {
            horizontal = HeldEdges::Both;
            vertical = HeldEdges::Both;
        }
        Self {
            cell,
            bounds,
            cell_side,
            horizontal,
            vertical,
        }
    }

    /// Returns the slot's bounds when the pointer has moved by `travel`, or `None` if that is less
    /// than one step.
    pub fn bounds_after(self, travel: Point) -> Option<Rect> {
        let step = SNAP * self.cell_side;
        let offset = (travel * (1.0 / step)).round() * step;
        if offset == Point::default() {
            return None;
        }
        let across = Extent {
            start: self.bounds.x,
            length: self.bounds.width,
        };
        let down = Extent {
            start: self.bounds.y,
            length: self.bounds.height,
        };
        let shortest = SHORTEST_SIDE * self.cell_side;
        let across = self.horizontal.dragged(across, offset.x, shortest);
        let down = self.vertical.dragged(down, offset.y, shortest);
        Some(Rect::new(
            round_length(across.start),
            round_length(down.start),
            round_length(across.length),
            round_length(down.length),
        ))
    }
}

impl SlotNudge {
    /// Returns the bounds of a cell's slot after one step along `direction`, whose length is 1.
    pub fn apply(self, cell: Cell, bounds: Rect, direction: Point, cell_side: f32) -> Option<Rect> {
        let edges = match self {
            Self::Move => HeldEdges::Both,
            Self::Resize => HeldEdges::High,
        };
        let drag = SlotDrag {
            cell,
            bounds,
            cell_side,
            horizontal: edges,
            vertical: edges,
        };
        drag.bounds_after(direction * (SNAP * cell_side))
    }
}

impl HeldEdges {
    /// Returns the edges that are within `reach`, given how far inside each of them a press is.
    fn near(distance_to_low: f32, distance_to_high: f32, reach: f32) -> Self {
        let is_near_low = distance_to_low < reach;
        let is_near_high = distance_to_high < reach;
        if is_near_low && is_near_high {
            Self::Both
        } else if is_near_low {
            Self::Low
        } else if is_near_high {
            Self::High
        } else {
            Self::Neither
        }
    }

    fn dragged(self, extent: Extent, offset: f32, shortest: f32) -> Extent {
        let Extent { start, length } = extent;
        match self {
            Self::Neither => extent,
            Self::Low => Extent {
                start: start + offset.min(length - shortest),
                length: (length - offset).max(shortest),
            },
            Self::High => Extent {
                start,
                length: (length + offset).max(shortest),
            },
            Self::Both => Extent {
                start: start + offset,
                length,
            },
        }
    }
}
