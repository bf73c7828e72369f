//! A position that can say at once both what is on a cell and where a piece is.

use super::codec::KeyContents;
use super::context::{NumberedTarget, SearchContext};
use super::placements::PlacementId;
use crate::board::{Cell, PieceId, Placement, Position};
use crate::puzzle::BoardRead;
use crate::solver::space::key::Key;
use crate::solver::space::traits::{Fact, PlacedPiece};

/// What a read finds in a position, as a number. The commonest results are 0 and 1.
pub type Observation = u64;

/// A position, and the placement of each of its pieces. One is reused for every key of a search.
#[derive(Clone)]
pub struct IndexedPosition<'a> {
    context: &'a SearchContext<'a>,
    position: Position,
    placement_by_piece: Vec<PlacementId>,
    /// This thread's copy of the context's table of placements.
    cells_by_placement: Vec<Placement>,
    /// The contents of the last key that was loaded, whose memory is reused.
    contents: KeyContents,
}

impl<'a> IndexedPosition<'a> {
    /// Makes a position in which every piece is off the board.
    pub fn new(context: &'a SearchContext<'a>) -> Self {
        let board = context.board();
        Self {
            context,
            position: Position::empty(board.cells().len(), context.start.values().to_vec()),
            placement_by_piece: vec![PlacementId::OFF_BOARD; board.pieces().len()],
            cells_by_placement: vec![Placement::new()],
            contents: KeyContents::default(),
        }
    }

    /// The position itself.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Where `piece` is.
    #[inline]
    pub fn placement_of(&self, piece: PieceId) -> PlacementId {
        self.placement_by_piece[piece.index()]
    }

    /// The cells of `placement`.
    #[inline]
    pub fn cells_of(&mut self, placement: PlacementId) -> &Placement {
        self.ensure_copied(placement);
        &self.cells_by_placement[placement.index()]
    }

    /// The piece that has `placement`, or `None` if that is off the board.
    pub fn piece_with(&mut self, placement: PlacementId) -> Option<PieceId> {
        let first_cell = *self.cells_of(placement).first()?;
        self.position.at(first_cell)
    }

    /// Makes this one of the positions that have `key`.
    #[inline]
    pub fn load<const W: usize>(&mut self, key: &Key<W>) {
        let mut contents = std::mem::take(&mut self.contents);
        self.context.codec.unpack(key, &mut contents);
        self.load_contents(&contents);
        self.contents = contents;
    }

    fn load_contents(&mut self, contents: &KeyContents) {
        let pieces = self.context.classes.pieces_in_key_order();
        // All pieces are lifted before any is put down, since one may land where another was.
        for &piece in pieces {
            self.fill(self.placement_of(piece), None);
        }
        for (&piece, &placement) in pieces.iter().zip(&contents.placements) {
            self.put_down(piece, placement);
        }
        for (variable, &value) in contents.values.iter().enumerate() {
            self.position.set_value(variable, value);
        }
    }

    /// Moves `piece` to `placement`, where no other piece may be.
    #[inline]
    pub fn move_piece(&mut self, piece: PieceId, placement: PlacementId) {
        self.fill(self.placement_of(piece), None);
        self.put_down(piece, placement);
    }

    /// Sets the variable that has this index in `Board::variables`.
    pub fn set_value(&mut self, variable: usize, value: i32) {
        self.position.set_value(variable, value);
    }

    /// What `read` finds here. A piece is known by its class and its placement, so positions that
    /// differ only by swapping interchangeable pieces give the same observations.
    #[inline(always)]
    pub fn observe(&self, read: BoardRead) -> Observation {
        match read {
            BoardRead::IsOccupied(cell) => self.position.at(cell).is_some().into(),
            BoardRead::HasKind(cell, kind) => {
                let board = self.context.board();
                let occupant = self.position.at(cell);
                let has_kind = occupant.is_some_and(|piece| board[piece].kind == kind);
                has_kind.into()
            }
            BoardRead::At(cell) => match self.position.at(cell) {
                Some(piece) => self.observe_piece(piece),
                None => 0,
            },
            BoardRead::Where(piece) => self.placement_of(piece).index() as Observation,
            BoardRead::Value(variable) => {
                let value = self.position.value(variable as usize);
                value.cast_unsigned().into()
            }
        }
    }

    /// Adds a fact for each piece, and for each variable that is not as it was at the start.
    pub fn add_facts(&self, facts: &mut Vec<Fact>) {
        let board = self.context.board();
        for piece in board.pieces() {
            let kind = board[piece].kind;
            let cells = &self.cells_by_placement[self.placement_of(piece).index()];
            facts.push(Fact {
                id: self.observe_piece(piece),
                piece: cells.first().map(|&cell| PlacedPiece { kind, cell }),
            });
        }
        for variable in 0..board.variables().len() {
            let value = self.position.value(variable);
            if value != self.context.start.value(variable) {
                // Variables are numbered after the classes, of which there are no more than pieces.
                let subject = (board.pieces().len() + variable) as u64;
                let id = (subject << u32::BITS) | u64::from(value.cast_unsigned());
                facts.push(Fact { id, piece: None });
            }
        }
    }

    /// Whether the position matches the pattern of the goal. It does if there is no goal.
    #[inline]
    pub fn matches_goal(&self) -> bool {
        let Some(goal) = &self.context.rules().goal else {
            return true;
        };
        let is_vacant = |&cell: &Cell| self.position.at(cell).is_none();
        let mut targets = self.context.targets.iter();
        targets.all(|target| self.meets(target)) && goal.vacant.iter().all(is_vacant)
    }

    #[inline]
    fn meets(&self, target: &NumberedTarget) -> bool {
        let Some(piece) = self.position.at(target.first_cell) else {
            return false;
        };
        let has_kind = self.context.board()[piece].kind == target.kind;
        has_kind && self.placement_of(piece) == target.placement
    }

    /// The class and the placement of `piece`, as one number. It is not 0 for a piece on the board.
    #[inline]
    fn observe_piece(&self, piece: PieceId) -> Observation {
        let class = self.context.classes.class_of(piece) as Observation;
        let placement = self.placement_of(piece).index() as Observation;
        (class << u32::BITS) | placement
    }

    #[inline]
    fn put_down(&mut self, piece: PieceId, placement: PlacementId) {
        self.ensure_copied(placement);
        self.fill(placement, Some(piece));
        self.placement_by_piece[piece.index()] = placement;
    }

    #[inline]
    fn fill(&mut self, placement: PlacementId, occupant: Option<PieceId>) {
        let cells = &self.cells_by_placement[placement.index()];
        self.position.fill(cells, occupant);
    }

    #[inline]
    fn ensure_copied(&mut self, placement: PlacementId) {
        if placement.index() >= self.cells_by_placement.len() {
            let table = &self.context.placements;
            table.update_copy(&mut self.cells_by_placement);
        }
    }
}
