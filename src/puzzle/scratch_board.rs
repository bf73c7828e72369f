//! The scratch board that a script's hooks edit. Its edits are committed all together or not at all.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::read_log::{BoardRead, note};
use super::{Changes, Diagnostic, Stepper};
use crate::board::{
    Assignment, Board, Cell, Change, Direction, PieceId, Placement, Position, Shift,
};

/// Every stage is kept in the history and animated in turn, so a move cannot have any number of them.
const MAX_STAGES: usize = 256;

/// An edit that would leave something other than a position.
#[derive(Debug, thiserror::Error)]
pub enum BadEdit {
    #[error("piece {piece} is placed on the wall at {cell}")]
    OnWall { piece: String, cell: String },
    #[error("pieces {first} and {second} both end up on cell {cell}")]
    Overlap {
        first: String,
        second: String,
        cell: String,
    },
    #[error("a move has at most {MAX_STAGES} stages")]
    TooManyStages,
}

pub struct ScratchBoard {
    stepper: Arc<Stepper>,
    /// As the last stage left it.
    settled: Position,
    /// With the present stage's edits. Pieces may overlap until it ends, and the last one placed shows.
    current: Position,
    moved: BTreeMap<PieceId, Shift>,
    stages: Changes,
}

impl ScratchBoard {
    pub fn new(stepper: Arc<Stepper>, position: &Position) -> Self {
        let (settled, current) = (position.clone(), position.clone());
        Self {
            stepper,
            settled,
            current,
            moved: BTreeMap::new(),
            stages: Changes::new(),
        }
    }

    pub fn board(&self) -> &Board {
        self.stepper.board()
    }

    pub fn at(&self, cell: Cell) -> Option<PieceId> {
        note(BoardRead::At(cell));
        self.current.at(cell)
    }

    pub fn cells_of(&self, piece: PieceId) -> Placement {
        note(BoardRead::Where(piece));
        self.moved
            .get(&piece)
            .map_or_else(|| self.settled.cells_of(piece), |shift| shift.to.clone())
    }

    pub fn value(&self, variable: usize) -> i32 {
        note(BoardRead::Value(variable));
        self.current.value(variable)
    }

    pub fn set_value(&mut self, variable: usize, value: i32) {
        note(BoardRead::Value(variable));
        self.current.set_value(variable, value);
    }

    /// Takes the plain step if it is legal, and says whether it was.
    pub fn step(&mut self, piece: PieceId, direction: Direction) -> Result<bool, Diagnostic> {
        let from = self.cells_of(piece);
        from.iter()
            .filter_map(|&cell| self.board().neighbour(cell, direction))
            .for_each(|cell| note(BoardRead::At(cell)));
        let landing = self.stepper.step(&self.current, piece, &from, direction)?;
        Ok(landing.map(|to| self.shift(piece, to)).is_ok())
    }

    /// Puts a piece on `cells` whatever is there, or takes it off the board if there are none.
    pub fn place(&mut self, piece: PieceId, mut cells: Placement) -> Result<(), BadEdit> {
        let board = self.board();
        if let Some(&wall) = cells.iter().find(|&&cell| board[cell].wall) {
            return Err(BadEdit::OnWall {
                piece: board[piece].id.clone(),
                cell: board[wall].id.clone(),
            });
        }
        cells.sort_unstable();
        cells.dedup();
        note(BoardRead::Where(piece));
        cells.iter().for_each(|&cell| note(BoardRead::At(cell)));
        self.shift(piece, cells);
        Ok(())
    }

    fn shift(&mut self, piece: PieceId, to: Placement) {
        let shift = self.moved.entry(piece).or_insert_with(|| {
            let from = self.settled.cells_of(piece);
            Shift {
                piece,
                to: from.clone(),
                from,
            }
        });
        let left = std::mem::replace(&mut shift.to, to.clone());
        for cell in left {
            if self.current.at(cell) == Some(piece) {
                self.current.fill(&[cell], self.covered_at(cell));
            }
        }
        self.current.fill(&to, Some(piece));
    }

    /// The piece, if any, that was lying under another one on `cell`.
    fn covered_at(&self, cell: Cell) -> Option<PieceId> {
        let unmoved = self
            .settled
            .at(cell)
            .filter(|piece| !self.moved.contains_key(piece));
        unmoved.or_else(|| {
            self.moved
                .values()
                .find(|shift| shift.to.contains(&cell))
                .map(|shift| shift.piece)
        })
    }

    /// Ends a stage of the animation. Pieces must not overlap at this point.
    pub fn end_stage(&mut self) -> Result<(), BadEdit> {
        let shifts = self
            .moved
            .values()
            .filter(|shift| shift.from != shift.to)
            .cloned()
            .collect();
        let assignments = (0..self.board().variables().len())
            .map(|variable| Assignment {
                variable,
                from: self.settled.value(variable),
                to: self.current.value(variable),
            })
            .filter(|assignment| assignment.from != assignment.to);
        let change = Change {
            shifts,
            assignments: assignments.collect(),
        };
        self.check_overlap(&change)?;
        if change != Change::default() {
            if self.stages.len() == MAX_STAGES {
                return Err(BadEdit::TooManyStages);
            }
            self.settled.apply(&change);
            self.stages.push(change);
        }
        self.current.clone_from(&self.settled);
        self.moved.clear();
        Ok(())
    }

    fn check_overlap(&self, change: &Change) -> Result<(), BadEdit> {
        let (board, mut trial) = (self.board(), self.settled.clone());
        change
            .shifts
            .iter()
            .for_each(|shift| trial.fill(&shift.from, None));
        for shift in &change.shifts {
            if let Some((cell, other)) = shift
                .to
                .iter()
                .find_map(|&cell| Some((cell, trial.at(cell)?)))
            {
                let [first, second] = [other, shift.piece].map(|piece| board[piece].id.clone());
                return Err(BadEdit::Overlap {
                    first,
                    second,
                    cell: board[cell].id.clone(),
                });
            }
            trial.fill(&shift.to, Some(shift.piece));
        }
        Ok(())
    }

    /// The position that the edits lead to, and its stages.
    pub fn finish(mut self) -> Result<(Position, Changes), BadEdit> {
        self.end_stage()?;
        Ok((self.settled, self.stages))
    }
}
