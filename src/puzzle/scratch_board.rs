//! The copy of a position that a script's hook reads and edits.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::read_log::{BoardRead, log_read};
use super::stage_edits::PieceEdits;
use super::{Changes, Diagnostic, Stepper, chance};
use crate::board::{
    Assignment, Board, Cell, Change, Direction, Kind, PieceId, Placement, Position, Sound,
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
    /// A piece was placed on cells that have a fence between them.
    #[error("piece {piece} is placed across a fence")]
    AcrossFence {
        /// The id of the piece.
        piece: String,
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
    moved: BTreeMap<PieceId, PieceEdits>,
    /// The sound that has been asked for and that no stage has taken yet.
    sound: Option<Sound>,
    finished_stages: Changes,
}

impl ScratchBoard {
    /// A scratch board that starts as a copy of `position`.
    pub fn new(stepper: Arc<Stepper>, position: &Position) -> Self {
        Self {
            stepper,
            stage_start: position.clone(),
            current: position.clone(),
            moved: BTreeMap::new(),
            sound: None,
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

    /// Whether a piece of `kind` is on `cell` after the edits so far.
    pub fn has_kind(&self, cell: Cell, kind: Kind) -> bool {
        log_read(BoardRead::HasKind(cell, kind));
        let occupant = self.current.at(cell);
        occupant.is_some_and(|piece| self.board()[piece].kind == kind)
    }

    /// The cells of `piece` after the edits so far, including any that another piece also covers.
    pub fn cells_of(&self, piece: PieceId) -> Placement {
        log_read(BoardRead::Where(piece));
        match self.moved.get(&piece) {
            Some(edits) => edits.to.clone(),
            None => self.stage_start.cells_of(piece),
        }
    }

    /// The cells of `piece` in the order in which it was placed on them. The piece must be one whose
    /// cells have an order.
    pub fn ordered_cells_of(&self, piece: PieceId) -> Vec<Cell> {
        if let Some(edits) = self.moved.get(&piece) {
            return edits.order.clone();
        }
        let mut cells = self.cells_of(piece).to_vec();
        cells.sort_by_cached_key(|&cell| {
            let variable = self.board().cell_order_variable(cell)?;
            Some(self.value(variable))
        });
        cells
    }

    /// The value of the variable that has this index in `Board::variables`, after the edits so far.
    pub fn value(&self, variable: usize) -> i32 {
        log_read(BoardRead::Value(variable as u32));
        self.current.value(variable)
    }

    /// Sets the variable that has this index in `Board::variables`.
    pub fn set_value(&mut self, variable: usize, value: i32) {
        // Whether this changes anything depends on the old value, so it counts as a read.
        log_read(BoardRead::Value(variable as u32));
        self.current.set_value(variable, value);
    }

    /// Draws a whole number from 1 to `highest`. `None` means that the puzzle has no generator.
    pub fn random(&mut self, highest: u32) -> Option<u32> {
        let variable = self.board().chance_variable()?;
        let draw = chance::draw(self.value(variable), highest);
        self.set_value(variable, draw.next_state);
        Some(draw.number)
    }

    /// Makes `sound` the sound of the current stage. It is no part of the position.
    pub fn set_sound(&mut self, sound: Sound) {
        self.sound = Some(sound);
    }

    /// Moves `piece` by one plain step if that is legal, and returns whether it moved.
    pub fn step(&mut self, piece: PieceId, direction: Direction) -> Result<bool, Diagnostic> {
        let from = self.cells_of(piece);
        let Ok(to) = self.stepper.step(&self.current, piece, &from, direction)? else {
            return Ok(false);
        };
        let mut order = Vec::new();
        if self.board()[piece].has_cell_order {
            for cell in self.ordered_cells_of(piece) {
                order.extend(self.board().neighbour(cell, direction));
            }
        }
        self.move_piece(piece, to).order = order;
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
        if cells.is_empty() {
            self.remove(piece, None);
            return Ok(());
        }
        let mut order = Vec::new();
        if board[piece].has_cell_order {
            let mut seen = HashSet::new();
            order.extend(cells.iter().filter(|&&cell| seen.insert(cell)));
        }
        cells.sort_unstable();
        cells.dedup();
        if board.has_fence_within(&cells) {
            let piece = board[piece].id.clone();
            return Err(EditError::AcrossFence { piece });
        }

        log_read(BoardRead::Where(piece));
        for &cell in &cells {
            log_read(BoardRead::IsOccupied(cell));
        }
        self.move_piece(piece, cells).order = order;
        Ok(())
    }

    /// Puts a piece that is off the board on `cells`, where it is seen to appear.
    pub fn add(&mut self, piece: PieceId, cells: Placement) -> Result<(), EditError> {
        self.place(piece, cells)?;
        if let Some(edits) = self.moved.get_mut(&piece) {
            edits.was_added = true;
        }
        Ok(())
    }

    /// Takes `piece` off the board. It is seen to slide to `exit` first or, with `None`, to vanish
    /// where the edits so far have put it.
    pub fn remove(&mut self, piece: PieceId, exit: Option<Placement>) {
        let cells = self.cells_of(piece);
        if cells.is_empty() {
            return;
        }
        let edits = self.move_piece(piece, Placement::new());
        edits.order.clear();
        // A piece that was added in this stage has not been seen, and an earlier exit stands.
        if !edits.was_added {
            edits.exit = exit.unwrap_or(cells);
        }
    }

    /// Moves `piece` to the cells `to`, and returns its edits.
    fn move_piece(&mut self, piece: PieceId, to: Placement) -> &mut PieceEdits {
        let vacated = std::mem::replace(&mut self.edits_of(piece).to, to.clone());
        for cell in vacated {
            if self.current.at(cell) == Some(piece) {
                self.current.fill(&[cell], self.piece_left_on(cell));
            }
        }
        self.current.fill(&to, Some(piece));
        self.edits_of(piece)
    }

    fn edits_of(&mut self, piece: PieceId) -> &mut PieceEdits {
        let entry = self.moved.entry(piece);
        entry.or_insert_with(|| PieceEdits::new(self.stage_start.cells_of(piece)))
    }

    /// The piece, if any, that is still on `cell` now that the piece on top of it has moved.
    fn piece_left_on(&self, cell: Cell) -> Option<PieceId> {
        if let Some(piece) = self.stage_start.at(cell)
            && !self.moved.contains_key(&piece)
        {
            return Some(piece);
        }
        let mut moved = self.moved.iter();
        let (&piece, _) = moved.find(|(_, edits)| edits.to.contains(&cell))?;
        Some(piece)
    }

    /// Writes the order of the moved pieces' cells into the position. This waits for the end of a
    /// stage, because until then two pieces may share a cell.
    fn store_cell_orders(&mut self) {
        let mut places = BTreeMap::new();
        for (&piece, edits) in &self.moved {
            if !self.board()[piece].has_cell_order {
                continue;
            }
            for &cell in &edits.from {
                places.entry(cell).or_insert(0);
            }
            places.extend(edits.order.iter().copied().zip(0..));
        }
        for (cell, place) in places {
            if let Some(variable) = self.board().cell_order_variable(cell) {
                self.set_value(variable, place);
            }
        }
    }

    /// Ends the current stage of the animation. Pieces must not overlap at this point. A stage that
    /// changes nothing is left out, and its sound goes to the next one.
    pub fn end_stage(&mut self) -> Result<(), EditError> {
        self.store_cell_orders();
        let mut change = self.current_change();
        self.check_overlap(&change)?;
        if !change.is_empty() {
            if self.finished_stages.len() == MAX_STAGES {
                return Err(EditError::TooManyStages);
            }
            change.sound = self.sound.take();
            self.stage_start.apply(&change);
            self.finished_stages.push(change);
        }
        self.current.clone_from(&self.stage_start);
        self.moved.clear();
        Ok(())
    }

    /// The net effect of the current stage, without the edits that cancel out.
    fn current_change(&self) -> Change {
        let mut change = Change::default();
        for (&piece, edits) in &self.moved {
            change.shifts.extend(edits.shift(piece));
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
        if let Some(last) = self.finished_stages.last_mut() {
            last.sound = self.sound.or(last.sound);
        }
        Ok((self.stage_start, self.finished_stages))
    }
}
