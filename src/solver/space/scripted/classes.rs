//! Sorts the pieces into classes. The pieces of one class are interchangeable in a search.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::board::{Grab, Kind, Owner, PieceId};
use crate::puzzle::Rules;

/// The classes of one puzzle's pieces. A class is known by its index.
pub struct PieceClasses {
    /// Every piece, class by class. A piece's index in this list is its *slot*.
    pieces_by_slot: Vec<PieceId>,
    /// The slots of each class.
    slots: Vec<Range<usize>>,
    /// The class of each piece.
    class_by_piece: Vec<usize>,
}

/// What pieces must have in common to be interchangeable.
#[derive(PartialEq, Eq, Hash)]
struct PieceTraits {
    kind: Kind,
    can_be_grabbed: bool,
    /// The piece itself if it has properties, since that makes it unlike any other.
    property_owner: Option<PieceId>,
    has_cell_order: bool,
}

impl PieceTraits {
    fn of(piece: PieceId, rules: &Rules) -> Self {
        let board = rules.board();
        let mut variables = board.variables().iter();
        let has_properties = variables.any(|variable| variable.owner == Owner::Piece(piece));
        Self {
            kind: board[piece].kind,
            can_be_grabbed: rules.grabs.contains(&Grab::Piece(piece)),
            property_owner: has_properties.then_some(piece),
            has_cell_order: board[piece].has_cell_order,
        }
    }
}

impl PieceClasses {
    /// Finds the classes of the pieces on the board of `rules`.
    pub fn new(rules: &Rules) -> Self {
        let board = rules.board();
        let mut groups: IndexMap<PieceTraits, Vec<PieceId>, FxBuildHasher> = IndexMap::default();
        let mut class_by_piece = Vec::new();
        for piece in board.pieces() {
            let entry = groups.entry(PieceTraits::of(piece, rules));
            class_by_piece.push(entry.index());
            entry.or_default().push(piece);
        }

        let mut pieces_by_slot = Vec::new();
        let mut slots = Vec::new();
        for group in groups.into_values() {
            let first_slot = pieces_by_slot.len();
            pieces_by_slot.extend(group);
            slots.push(first_slot..pieces_by_slot.len());
        }
        Self {
            pieces_by_slot,
            slots,
            class_by_piece,
        }
    }

    /// The index of every class.
    pub fn indices(&self) -> Range<usize> {
        0..self.slots.len()
    }

    /// The class that `piece` belongs to.
    #[inline]
    pub fn class_of(&self, piece: PieceId) -> usize {
        self.class_by_piece[piece.index()]
    }

    /// The slots of the pieces of `class`.
    #[inline]
    pub fn slots(&self, class: usize) -> Range<usize> {
        self.slots[class].clone()
    }

    /// The pieces of `class`. There is at least one.
    pub fn pieces(&self, class: usize) -> &[PieceId] {
        &self.pieces_by_slot[self.slots(class)]
    }

    /// The piece in each slot.
    pub fn pieces_by_slot(&self) -> &[PieceId] {
        &self.pieces_by_slot
    }
}
