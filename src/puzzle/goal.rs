//! Victory as a pattern, which needs no script to test.

use crate::board::{Board, Cell, PieceId, Placement, Position};

/// Cells that `piece`, or another of its kind, must cover exactly.
#[derive(Clone, Debug)]
pub struct Target {
    pub piece: PieceId,
    pub cells: Placement,
}

impl Target {
    pub fn is_met(&self, board: &Board, position: &Position) -> bool {
        let occupant = self.cells.first().and_then(|&cell| position.at(cell));
        occupant.is_some_and(|piece| {
            board[piece].kind == board[self.piece].kind && position.cells_of(piece) == self.cells
        })
    }
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub targets: Vec<Target>,
    /// Cells that must be empty.
    pub vacant: Vec<Cell>,
}

impl Goal {
    pub fn is_met(&self, board: &Board, position: &Position) -> bool {
        self.vacant.iter().all(|&cell| position.at(cell).is_none())
            && self
                .targets
                .iter()
                .all(|target| target.is_met(board, position))
    }

    /// The one position that meets the goal, if every piece of `start` has a target.
    pub fn whole_position(&self, board: &Board, start: &Position) -> Option<Position> {
        let mut unplaced = start.placements(board);
        let mut position = start.clone();
        unplaced.iter().for_each(|cells| position.fill(cells, None));
        for Target { piece, cells } in &self.targets {
            position.fill(cells, Some(*piece));
            unplaced[piece.index()].clear();
        }
        unplaced.iter().all(Placement::is_empty).then_some(position)
    }
}
