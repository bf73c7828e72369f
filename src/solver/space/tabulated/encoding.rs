//! Packs a set of occupied placements into a key.
//!
//! Each placement has a code, and a key is the XOR of the codes of the occupied placements. So a
//! move is two XORs, and the interchangeable pieces of a group need no sorting.

use super::placement_graph::PlacementGraph;
use crate::solver::space::key::{BitField, FieldAllocator, Key};

/// The part of a key that describes the placements from `first_placement` on.
struct PlacementField {
    bits: BitField,
    first_placement: usize,
    format: FieldFormat,
}

#[derive(Clone, Copy)]
enum FieldFormat {
    /// For a group of one piece: the offset of its placement from the first one, plus 1.
    Number,
    /// For a group of several pieces: one bit for each of up to 64 placements.
    BitPerPlacement,
}

/// How one placement appears in a key.
pub struct PlacementCode<const W: usize> {
    /// The bits that show whether the placement is occupied.
    pub mask: Key<W>,
    /// The value that those bits have when it is occupied.
    pub value: Key<W>,
}

/// The fields of the keys of one puzzle.
pub struct KeyEncoding {
    fields: Vec<PlacementField>,
    words: usize,
}

impl KeyEncoding {
    /// Lays out the keys for the placements of `graph`.
    pub fn new(graph: &PlacementGraph) -> Self {
        let mut allocator = FieldAllocator::default();
        let mut fields = Vec::new();
        // The wide fields are allocated first, so that the narrow ones can fill the gaps.
        for group in graph.groups.iter().filter(|group| group.pieces.len() > 1) {
            for first_placement in group.placements.clone().step_by(64) {
                let width = (group.placements.end - first_placement).min(64);
                fields.push(PlacementField {
                    bits: allocator.allocate(width as u32),
                    first_placement,
                    format: FieldFormat::BitPerPlacement,
                });
            }
        }
        for group in graph.groups.iter().filter(|group| group.pieces.len() == 1) {
            fields.push(PlacementField {
                bits: allocator.allocate_for(group.placements.len()),
                first_placement: group.placements.start,
                format: FieldFormat::Number,
            });
        }
        Self {
            fields,
            words: allocator.words(),
        }
    }

    /// The fewest words that a key must have.
    pub fn words(&self) -> usize {
        self.words
    }

    /// Works out how `placement` appears in a key. This is too slow to call during a search.
    pub fn code<const W: usize>(&self, placement: usize) -> PlacementCode<W> {
        let mut code = PlacementCode {
            mask: [0; W],
            value: [0; W],
        };
        let field = self
            .fields
            .iter()
            .filter(|field| field.first_placement <= placement)
            .max_by_key(|field| field.first_placement);
        let Some(field) = field else {
            return code;
        };
        let offset = placement - field.first_placement;
        match field.format {
            FieldFormat::Number => {
                field.bits.xor(&mut code.mask, field.bits.max_value());
                field.bits.xor(&mut code.value, offset as u64 + 1);
            }
            FieldFormat::BitPerPlacement => {
                field.bits.xor(&mut code.mask, 1 << offset);
                field.bits.xor(&mut code.value, 1 << offset);
            }
        }
        code
    }

    /// Calls `visit` with each placement that is occupied in `key`.
    #[inline]
    pub fn for_each_placement<const W: usize>(&self, key: &Key<W>, mut visit: impl FnMut(usize)) {
        for field in &self.fields {
            let mut value = field.bits.get(key);
            match field.format {
                FieldFormat::Number => visit(field.first_placement + value as usize - 1),
                FieldFormat::BitPerPlacement => {
                    while value != 0 {
                        visit(field.first_placement + value.trailing_zeros() as usize);
                        // This clears the lowest bit that is set.
                        value &= value - 1;
                    }
                }
            }
        }
    }
}
