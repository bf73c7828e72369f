//! The plain step: one piece follows the links of its cells, if `can_step` lets it and nothing is there.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::{Diagnostic, Refusal};
use crate::board::{Board, Cell, Direction, Kind, PieceId, Placement, Position};

pub type StepHook =
    Box<dyn Fn(PieceId, Direction, &[Cell]) -> Result<bool, Diagnostic> + Send + Sync>;

/// The directions that `can_step` allows from a placement, one bit each.
type StepTable = FxHashMap<(Kind, Placement), u32>;

pub struct Stepper {
    board: Arc<Board>,
    can_step: Option<StepHook>,
    table: Mutex<StepTable>,
}

impl Stepper {
    /// Asks `can_step` about every placement that the pieces of `start` could reach on an empty board.
    /// Only a piece that a script puts somewhere else can lead to another question.
    pub fn new(
        board: Arc<Board>,
        can_step: Option<StepHook>,
        start: &Position,
    ) -> Result<Self, Diagnostic> {
        let stepper = Self {
            can_step,
            ..Self::unhooked(board)
        };
        if stepper.can_step.is_some() {
            for (piece, cells) in stepper.board.pieces().zip(start.placements(&stepper.board)) {
                stepper.tabulate(piece, cells)?;
            }
        }
        Ok(stepper)
    }

    pub fn unhooked(board: Arc<Board>) -> Self {
        Self {
            board,
            can_step: None,
            table: Mutex::default(),
        }
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn has_hook(&self) -> bool {
        self.can_step.is_some()
    }

    /// Where `piece` lands if it steps from `from`, among the other pieces of `position`.
    pub fn step(
        &self,
        position: &Position,
        piece: PieceId,
        from: &Placement,
        direction: Direction,
    ) -> Result<Result<Placement, Refusal>, Diagnostic> {
        let to = match self.follow_links(from, direction) {
            Ok(to) => to,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if self.allowed(piece, from)? & 1 << direction.index() == 0 {
            return Ok(Err(Refusal::Forbidden));
        }
        let blocker = to
            .iter()
            .find_map(|&cell| position.at(cell).filter(|&other| other != piece));
        Ok(blocker.map_or(Ok(to), |other| Err(Refusal::Blocked(other))))
    }

    fn follow_links(&self, from: &Placement, direction: Direction) -> Result<Placement, Refusal> {
        if from.is_empty() {
            return Err(Refusal::OffBoard);
        }
        let mut to = Placement::new();
        for &cell in from {
            let next = self.board.neighbour(cell, direction).ok_or(Refusal::Edge)?;
            if self.board[next].wall {
                return Err(Refusal::Wall);
            }
            to.push(next);
        }
        to.sort_unstable();
        // Links that merge would squash the piece, and a full ring of them would not move it.
        let squashed = to.windows(2).any(|pair| pair[0] == pair[1]);
        if squashed || to == *from {
            Err(Refusal::Edge)
        } else {
            Ok(to)
        }
    }

    fn allowed(&self, piece: PieceId, from: &Placement) -> Result<u32, Diagnostic> {
        let Some(can_step) = &self.can_step else {
            return Ok(u32::MAX);
        };
        let key = (self.board[piece].kind, from.clone());
        if let Some(&allowed) = self.table().get(&key) {
            return Ok(allowed);
        }
        let allowed = self.ask(can_step, piece, from)?;
        self.table().insert(key, allowed);
        Ok(allowed)
    }

    fn ask(
        &self,
        can_step: &StepHook,
        piece: PieceId,
        from: &Placement,
    ) -> Result<u32, Diagnostic> {
        let mut allowed = 0;
        for direction in self.board.directions() {
            if let Ok(to) = self.follow_links(from, direction) {
                allowed |= u32::from(can_step(piece, direction, &to)?) << direction.index();
            }
        }
        Ok(allowed)
    }

    /// Asks `can_step` everything again, and returns a piece for which an answer has changed.
    pub(super) fn find_changed_answer(&self) -> Result<Option<PieceId>, Diagnostic> {
        let Some(can_step) = &self.can_step else {
            return Ok(None);
        };
        let mut answers: Vec<_> = self
            .table()
            .iter()
            .map(|(key, &allowed)| (key.clone(), allowed))
            .collect();
        answers.sort();
        for ((kind, from), allowed) in answers {
            // A kind has the number of its first piece.
            let piece = PieceId::new(kind.index());
            if self.ask(can_step, piece, &from)? != allowed {
                return Ok(Some(piece));
            }
        }
        Ok(None)
    }

    fn tabulate(&self, piece: PieceId, start: Placement) -> Result<(), Diagnostic> {
        let mut unvisited = vec![start];
        while let Some(from) = unvisited.pop() {
            if !self
                .table()
                .contains_key(&(self.board[piece].kind, from.clone()))
            {
                let allowed = self.allowed(piece, &from)?;
                let open = self
                    .board
                    .directions()
                    .filter(|direction| allowed & 1 << direction.index() != 0);
                unvisited
                    .extend(open.filter_map(|direction| self.follow_links(&from, direction).ok()));
            }
        }
        Ok(())
    }

    fn table(&self) -> MutexGuard<'_, StepTable> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
