//! A step: the smallest thing that a player can do.

use super::{Cell, Direction, PieceId};

/// What the player takes hold of in order to move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grab {
    /// One piece, as in most puzzles.
    Piece(PieceId),
    /// One cell, such as the pivot of a block of tiles that rotates.
    Cell(Cell),
    /// The whole board, as when it is tilted.
    Board,
}

/// One push of a piece, a cell or the board in one direction. The rules decide what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    /// What is pushed.
    pub grab: Grab,
    /// The direction in which it is pushed.
    pub direction: Direction,
}

impl Step {
    /// Whether `next` belongs to the same move as this step, which it does if both grab the same
    /// piece. Each step of a cell or of the board is a move of its own.
    pub fn is_same_move_as(&self, next: &Self) -> bool {
        self.grab == next.grab && matches!(self.grab, Grab::Piece(_))
    }
}
