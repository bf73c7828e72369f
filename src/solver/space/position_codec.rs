//! Packs any position into a key, with one field for each cell and one for each variable.

use smallvec::{SmallVec, smallvec};

use super::key::{BitField, FieldAllocator, Key};
use crate::board::{Cell, Grab, Kind, Owner, PieceId, Position};
use crate::puzzle::Rules;

/// The value of a vacant cell's field. Any other value is the index of a piece, plus 1.
const VACANT: u64 = 0;

/// Converts between the positions of one puzzle and their keys.
///
/// Interchangeable pieces are relabelled in the order in which they are met on the cells, so
/// positions that differ only by swapping them get the same key.
pub struct PositionCodec {
    cell_fields: Vec<BitField>,
    variable_fields: Vec<BitField>,
    /// A bit that is always set, so that no key is all zeros.
    marker: BitField,
    words: usize,
    /// Each set of interchangeable pieces.
    classes: Vec<Vec<PieceId>>,
    /// For each piece, its index in `classes`.
    class_of: Vec<usize>,
}

/// What pieces must have in common to be interchangeable.
#[derive(PartialEq)]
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

impl PositionCodec {
    /// Lays out the keys for the board of `rules`.
    pub fn new(rules: &Rules) -> Self {
        let board = rules.board();
        let mut class_traits = Vec::new();
        let mut classes: Vec<Vec<PieceId>> = Vec::new();
        let mut class_of = Vec::new();
        for piece in board.pieces() {
            let traits = PieceTraits::of(piece, rules);
            if let Some(class) = class_traits.iter().position(|other| *other == traits) {
                class_of.push(class);
                classes[class].push(piece);
            } else {
                class_of.push(classes.len());
                classes.push(vec![piece]);
                class_traits.push(traits);
            }
        }

        let mut allocator = FieldAllocator::default();
        let variable_fields = board
            .variables()
            .iter()
            .map(|_| allocator.allocate(i32::BITS))
            .collect();
        let cell_fields = board
            .cells()
            .map(|_| allocator.allocate_for(board.pieces().len()))
            .collect();
        let marker = allocator.allocate(1);
        Self {
            cell_fields,
            variable_fields,
            marker,
            words: allocator.words(),
            classes,
            class_of,
        }
    }

    /// The fewest words that a key must have.
    pub fn words(&self) -> usize {
        self.words
    }

    /// Packs `position` into its key.
    pub fn encode<const W: usize>(&self, position: &Position) -> Key<W> {
        const UNLABELLED: u16 = 0;
        // For each piece, the value that its cells get.
        let mut labels: SmallVec<[u16; 32]> = smallvec![UNLABELLED; self.class_of.len()];
        // For each class, how many of its pieces have been met.
        let mut met: SmallVec<[u16; 32]> = smallvec![0; self.classes.len()];
        let mut key = [0; W];
        for (cell, field) in self.cell_fields.iter().enumerate() {
            let Some(piece) = position.at(Cell::new(cell)) else {
                continue;
            };
            let label = &mut labels[piece.index()];
            if *label == UNLABELLED {
                let class = self.class_of[piece.index()];
                let stand_in = self.classes[class][usize::from(met[class])];
                *label = stand_in.index() as u16 + 1;
                met[class] += 1;
            }
            field.xor(&mut key, u64::from(*label));
        }
        for (variable, field) in self.variable_fields.iter().enumerate() {
            let value = position.value(variable).cast_unsigned();
            field.xor(&mut key, u64::from(value));
        }
        self.marker.xor(&mut key, 1);
        key
    }

    /// Unpacks `key` into one of the positions that have it.
    pub fn decode<const W: usize>(&self, key: &Key<W>) -> Position {
        let values = self
            .variable_fields
            .iter()
            .map(|field| field.get(key) as i32)
            .collect();
        let mut position = Position::empty(self.cell_fields.len(), values);
        for (cell, field) in self.cell_fields.iter().enumerate() {
            let occupant = match field.get(key) {
                VACANT => None,
                label => Some(PieceId::new(label as usize - 1)),
            };
            position.fill(&[Cell::new(cell)], occupant);
        }
        position
    }
}
