//! The differences between one position and the next.

use smallvec::SmallVec;

use super::{Cell, PieceId};

/// The cells under one piece, in ascending order. It is empty while the piece is off the board.
pub type Placement = SmallVec<[Cell; 8]>;

/// One piece going from one placement to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shift {
    /// The piece that moves.
    pub piece: PieceId,
    /// The cells that the piece covered before. It is empty if the piece enters the board.
    pub from: Placement,
    /// The cells that the piece covers afterwards. It is empty if the piece leaves the board.
    pub to: Placement,
}

impl Shift {
    /// The shift that undoes this one.
    pub fn reversed(&self) -> Self {
        Self {
            piece: self.piece,
            from: self.to.clone(),
            to: self.from.clone(),
        }
    }
}

/// One variable going from one value to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The variable's index in `Board::variables`.
    pub variable: usize,
    /// The variable's old value.
    pub from: i32,
    /// The variable's new value.
    pub to: i32,
}

impl Assignment {
    /// The assignment that undoes this one.
    fn reversed(&self) -> Self {
        Self {
            variable: self.variable,
            from: self.to,
            to: self.from,
        }
    }
}

/// Edits to a position that all happen at the same moment. No piece or variable appears twice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// The pieces that move.
    pub shifts: SmallVec<[Shift; 1]>,
    /// The variables that get new values.
    pub assignments: Vec<Assignment>,
}

impl Change {
    /// Whether the change moves no piece and sets no variable.
    pub fn is_empty(&self) -> bool {
        self.shifts.is_empty() && self.assignments.is_empty()
    }

    /// The change that undoes this one.
    pub fn reversed(&self) -> Self {
        Self {
            shifts: self.shifts.iter().map(Shift::reversed).collect(),
            assignments: self.assignments.iter().map(Assignment::reversed).collect(),
        }
    }
}
