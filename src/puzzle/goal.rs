//! A win condition given as a pattern, which can be tested without calling the script.

use crate::board::{Board, Cell, PieceId, Placement, Position};

/// One requirement of a goal: cells that a piece of a certain kind must cover exactly.
#[derive(Clone, Debug)]
pub struct Target {
    /// The piece that the script named. Any piece of the same kind meets the target too.
    pub piece: PieceId,
    /// The cells that the piece must cover.
    pub cells: Placement,
}

impl Target {
    /// Whether a piece of the right kind covers the target's cells, and no others, in `position`.
    pub fn is_met(&self, board: &Board, position: &Position) -> bool {
        let Some(&first_cell) = self.cells.first() else {
            return false;
        };
        let Some(occupant) = position.at(first_cell) else {
            return false;
        };
        board[occupant].kind == board[self.piece].kind && position.cells_of(occupant) == self.cells
    }
}

/// The pattern that a winning position must match. Cells that it does not mention may hold
/// anything.
#[derive(Clone, Debug, Default)]
pub struct Goal {
    /// The places where pieces must be.
    pub targets: Vec<Target>,
    /// The cells that must be empty.
    pub vacant: Vec<Cell>,
}

impl Goal {
    /// Whether `position` matches the pattern.
    pub fn is_met(&self, board: &Board, position: &Position) -> bool {
        let is_vacant = |&cell: &Cell| position.at(cell).is_none();
        let is_met = |target: &Target| target.is_met(board, position);
        self.vacant.iter().all(is_vacant) && self.targets.iter().all(is_met)
    }

    /// The position in which every piece is on its target, with the variables of `start`. It is
    /// `None` if a piece that is on the board in `start` has no target.
    pub fn whole_position(&self, board: &Board, start: &Position) -> Option<Position> {
        let mut position = Position::empty(board.cells().len(), start.values().to_vec());
        let mut has_target = vec![false; board.pieces().len()];
        for target in &self.targets {
            position.fill(&target.cells, Some(target.piece));
            has_target[target.piece.index()] = true;
        }
        for cell in board.cells() {
            if let Some(piece) = start.at(cell)
                && !has_target[piece.index()]
            {
                return None;
            }
        }
        Some(position)
    }
}
