//! The copy of a position that a script's hook reads and edits.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::read_log::{BoardRead, log_read};
use super::{Changes, Diagnostic, Stepper};
use crate::board::{
    Assignment, Board, Cell, Change, Direction, PieceId, Placement, Position, Shift,
};

/// The most stages that one step may have. There is a limit because every stage is stored in the
/// history and animated in turn.
const MAX_STAGES: usize = 256;

/// Why a hook's edit to a scratch board is invalid.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    /// A piece was placed on a wall.
    #[error("piece {piece} is placed on the wall at {cell}")]
    OnWall {
        /// The id of the piece.
        piece: String,
        /// The id of the wall's cell.
        cell: String,
    },
    /// Two pieces were on one cell at the end of a stage.
    #[error("pieces {first} and {second} both end up on cell {cell}")]
    Overlap {
        /// The id of one of the pieces.
        first: String,
        /// The id of the other piece, which moved during the stage.
        second: String,
        /// The id of the cell that both pieces cover.
        cell: String,
    },
    /// The hook ended more stages than one step may have.
    #[error("a move has at most {MAX_STAGES} stages")]
    TooManyStages,
}

/// A copy of a position that a hook reads and edits. Its edits reach the game all together or not
/// at all.
///
/// The edits are grouped into stages, which are animated one after another. Everything that the
/// hook could learn about the position is reported to the read log.
pub struct ScratchBoard {
    stepper: Arc<Stepper>,
    /// The position at the beginning of the current stage.
    stage_start: Position,
    /// The position with the current stage's edits. Pieces may overlap until the stage ends, and a
    /// shared cell then holds the piece that was placed last.
    current: Position,
    /// The pieces that have been moved in the current stage.
    shifts: BTreeMap<PieceId, Shift>,
    finished_stages: Changes,
}

impl ScratchBoard {
    /// A scratch board that starts as a copy of `position`.
    pub fn new(stepper: Arc<Stepper>, position: &Position) -> Self {
        Self {
            stepper,
            stage_start: position.clone(),
            current: position.clone(),
            shifts: BTreeMap::new(),
            finished_stages: Changes::new(),
        }
    }

    /// The board that the position is on.
    pub fn board(&self) -> &Board {
        self.stepper.board()
    }

    /// The piece on `cell` after the edits so far, or `None` if there is none.
    pub fn at(&self, cell: Cell) -> Option<PieceId> {
        log_read(BoardRead::At(cell));
        self.current.at(cell)
    }

    /// The cells of `piece` after the edits so far, including any that another piece also covers.
    pub fn cells_of(&self, piece: PieceId) -> Placement {
        log_read(BoardRead::Where(piece));
        match self.shifts.get(&piece) {
            Some(shift) => shift.to.clone(),
            None => self.stage_start.cells_of(piece),
        }
    }

    /// The value of the variable that has this index in `Board::variables`, after the edits so far.
    pub fn value(&self, variable: usize) -> i32 {
        log_read(BoardRead::Value(variable));
        self.current.value(variable)
    }

    /// Sets the variable that has this index in `Board::variables`.
    pub fn set_value(&mut self, variable: usize, value: i32) {
        // Whether this changes anything depends on the old value, so it counts as a read.
        log_read(BoardRead::Value(variable));
        self.current.set_value(variable, value);
    }

    /// Moves `piece` by one plain step if that is legal, and returns whether it moved.
    pub fn step(&mut self, piece: PieceId, direction: Direction) -> Result<bool, Diagnostic> {
        let from = self.cells_of(piece);
        for &cell in &from {
            if let Some(neighbour) = self.board().neighbour(cell, direction) {
                log_read(BoardRead::At(neighbour));
            }
        }
        let Ok(to) = self.stepper.step(&self.current, piece, &from, direction)? else {
            return Ok(false);
        };
        self.move_piece(piece, to);
        Ok(true)
    }

    /// Puts `piece` on `cells`, even if other pieces are there. An empty list of cells takes the
    /// piece off the board.
    pub fn place(&mut self, piece: PieceId, mut cells: Placement) -> Result<(), EditError> {
        let board = self.board();
        if let Some(&wall) = cells.iter().find(|&&cell| board[cell].wall) {
            return Err(EditError::OnWall {
                piece: board[piece].id.clone(),
                cell: board[wall].id.clone(),
            });
        }
        cells.sort_unstable();
        cells.dedup();

        log_read(BoardRead::Where(piece));
        for &cell in &cells {
            log_read(BoardRead::At(cell));
        }
        self.move_piece(piece, cells);
        Ok(())
    }

    fn move_piece(&mut self, piece: PieceId, to: Placement) {
        let shift = self.shifts.entry(piece).or_insert_with(|| {
            let cells = self.stage_start.cells_of(piece);
            Shift {
                piece,
                from: cells.clone(),
                to: cells,
            }
        });
        let vacated = std::mem::replace(&mut shift.to, to.clone());
        for cell in vacated {
            if self.current.at(cell) == Some(piece) {
                self.current.fill(&[cell], self.piece_left_on(cell));
            }
        }
        self.current.fill(&to, Some(piece));
    }

    /// The piece, if any, that is still on `cell` now that the piece on top of it has moved.
    fn piece_left_on(&self, cell: Cell) -> Option<PieceId> {
        if let Some(piece) = self.stage_start.at(cell)
            && !self.shifts.contains_key(&piece)
        {
            return Some(piece);
        }
        let shift = self
            .shifts
            .values()
            .find(|shift| shift.to.contains(&cell))?;
        Some(shift.piece)
    }

    /// Ends the current stage of the animation. Pieces must not overlap at this point. A stage that
    /// changes nothing is left out.
    pub fn end_stage(&mut self) -> Result<(), EditError> {
        let change = self.current_change();
        self.check_overlap(&change)?;
        if !change.is_empty() {
            if self.finished_stages.len() == MAX_STAGES {
                return Err(EditError::TooManyStages);
            }
            self.stage_start.apply(&change);
            self.finished_stages.push(change);
        }
        self.current.clone_from(&self.stage_start);
        self.shifts.clear();
        Ok(())
    }

    /// The net effect of the current stage, without the edits that cancel out.
    fn current_change(&self) -> Change {
        let mut change = Change::default();
        for shift in self.shifts.values() {
            if shift.from != shift.to {
                change.shifts.push(shift.clone());
            }
        }
        for variable in 0..self.board().variables().len() {
            let from = self.stage_start.value(variable);
            let to = self.current.value(variable);
            if from != to {
                change.assignments.push(Assignment { variable, from, to });
            }
        }
        change
    }

    /// Fails if ending the stage with `change` would leave two pieces on one cell.
    fn check_overlap(&self, change: &Change) -> Result<(), EditError> {
        let board = self.board();
        let mut position = self.stage_start.clone();
        for shift in &change.shifts {
            position.fill(&shift.from, None);
        }
        for shift in &change.shifts {
            for &cell in &shift.to {
                if let Some(occupant) = position.at(cell) {
                    return Err(EditError::Overlap {
                        first: board[occupant].id.clone(),
                        second: board[shift.piece].id.clone(),
                        cell: board[cell].id.clone(),
                    });
                }
            }
            position.fill(&shift.to, Some(shift.piece));
        }
        Ok(())
    }

    /// Ends the last stage, and returns the final position and the stages that lead to it.
    pub fn finish(mut self) -> Result<(Position, Changes), EditError> {
        self.end_stage()?;
        Ok((self.stage_start, self.finished_stages))
    }
}
