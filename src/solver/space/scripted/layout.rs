//! Divides a key into one field for each piece and one for each variable.
//!
//! Nobody knows in advance what a hook will store, so the widths are estimates. `codec` copes with
//! a position that does not fit them.

use super::classes::PieceClasses;
use crate::board::{Board, Owner, Position};
use crate::solver::space::key::{BitField, FieldAllocator};

/// The fields of the keys of one search.
pub struct KeyLayout {
    /// The lowest bit of the first word.
    pub marker: BitField,
    /// The field of each piece, class by class, which holds the id of a placement.
    pub piece_fields: Vec<BitField>,
    /// The field of each variable.
    pub variable_fields: Vec<BitField>,
    /// The fewest words that a key must have.
    pub words: usize,
}

/// Works out the layouts that are possible for one puzzle.
pub struct LayoutPlanner<'a> {
    /// The classes of the puzzle's pieces.
    pub classes: &'a PieceClasses,
    board: &'a Board,
    /// For each piece, class by class, the highest placement id that it is expected to have.
    highest_ids: Vec<usize>,
}

impl<'a> LayoutPlanner<'a> {
    /// Plans for pieces that keep the shapes which they have in `start`.
    pub fn new(board: &'a Board, classes: &'a PieceClasses, start: &Position) -> Self {
        let sizes = start.piece_sizes(board);
        let is_large = |class: &usize| {
            let mut pieces = classes.pieces(*class).iter();
            pieces.any(|piece| sizes[piece.index()] > 1)
        };
        // A shape has at most one placement for each cell, and those of single cells come first.
        let cell_count = board.cells().len();
        let shape_count = 1 + classes.indices().filter(is_large).count();

        let mut highest_ids = Vec::new();
        for class in classes.indices() {
            let highest_id = if is_large(&class) {
                shape_count * cell_count
            } else {
                cell_count
            };
            highest_ids.extend(classes.key_indices(class).map(|_| highest_id));
        }
        Self {
            classes,
            board,
            highest_ids,
        }
    }

    /// The fewest words that any layout needs.
    pub fn fewest_words(&self) -> usize {
        self.layout(0).words
    }

    /// The layout that gives the variables the most bits within `words`.
    pub fn widest_layout_within(&self, words: usize) -> KeyLayout {
        let mut widest = self.layout(0);
        for extra_bits in 1..i32::BITS {
            let wider = self.layout(extra_bits);
            if wider.words > words {
                break;
            }
            widest = wider;
        }
        widest
    }

    /// The layout in which each variable has `extra_bits` more than its least.
    fn layout(&self, extra_bits: u32) -> KeyLayout {
        let mut allocator = FieldAllocator::default();
        let marker = allocator.allocate(1);
        let mut piece_fields = Vec::new();
        for &highest_id in &self.highest_ids {
            piece_fields.push(allocator.allocate_for(highest_id));
        }
        let mut variable_fields = Vec::new();
        for variable in self.board.variables() {
            let bits = least_bits(variable.owner) + extra_bits;
            variable_fields.push(allocator.allocate(bits.min(i32::BITS)));
        }
        KeyLayout {
            marker,
            piece_fields,
            variable_fields,
            words: allocator.words(),
        }
    }
}

/// The fewest bits for a variable of `owner`. Those of cells get least, because they are the most
/// numerous, and are mostly flags.
fn least_bits(owner: Owner) -> u32 {
    match owner {
        Owner::Board => 16,
        Owner::Piece(_) => 8,
        Owner::Cell(_) => 2,
        Owner::CellOrder(_) => 4,
        Owner::Chance => i32::BITS,
    }
}
