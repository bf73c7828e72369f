//! Sorts the pieces into classes. The pieces of one class are interchangeable in a search.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::board::{Grab, Kind, Owner, PieceId};
use crate::puzzle::Rules;

/// The classes of one puzzle's pieces. A class is known by its index.
pub struct PieceClasses {
    /// Every piece, class by class. A key lists their placements in this order.
    pieces_in_key_order: Vec<PieceId>,
    /// For each class, the indices of its pieces in `pieces_in_key_order`.
    key_indices: Vec<Range<usize>>,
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

        let mut pieces_in_key_order = Vec::new();
        let mut key_indices = Vec::new();
        for group in groups.into_values() {
            let first_index = pieces_in_key_order.len();
            pieces_in_key_order.extend(group);
            key_indices.push(first_index..pieces_in_key_order.len());
        }
        Self {
            pieces_in_key_order,
            key_indices,
            class_by_piece,
        }
    }

    /// The index of every class.
    pub fn indices(&self) -> Range<usize> {
        0..self.key_indices.len()
    }

    /// The class that `piece` belongs to.
    #[inline]
    pub fn class_of(&self, piece: PieceId) -> usize {
        self.class_by_piece[piece.index()]
    }

    /// Where the pieces of `class` come among the placements of a key.
    #[inline]
    pub fn key_indices(&self, class: usize) -> Range<usize> {
        self.key_indices[class].clone()
    }

    /// The pieces of `class`. There is at least one.
    pub fn pieces(&self, class: usize) -> &[PieceId] {
        &self.pieces_in_key_order[self.key_indices(class)]
    }

    /// Every piece, in the order in which a key lists their placements.
    pub fn pieces_in_key_order(&self) -> &[PieceId] {
        &self.pieces_in_key_order
    }
}
