//! Turns and mirrors the outlines of pieces, and whole boards.

use crate::edit::{GridShape, Place};
use crate::puzzle::ShapeKind;

/// How far each cell of a shape is from the first of them, in reading order.
pub type Offsets = Vec<Place>;

/// One way to turn and mirror something on a grid.
#[derive(Clone, Copy)]
pub struct Orientation {
    kind: ShapeKind,
    /// The number of quarter turns, or of sixths on a staggered grid.
    turns: usize,
    is_mirrored: bool,
}

impl Orientation {
    /// Every orientation on a kind of grid. The first changes nothing.
    pub fn all(kind: ShapeKind) -> Vec<Self> {
        let turns_in_circle = match kind {
            ShapeKind::Rectangle => 4,
            ShapeKind::Staggered => 6,
            ShapeKind::List => 1,
        };
        let mut orientations = Vec::new();
        for turns in 0..turns_in_circle {
            for is_mirrored in [false, true] {
                // A list says nothing about where its cells are.
                if !is_mirrored || kind != ShapeKind::List {
                    orientations.push(Self {
                        kind,
                        turns,
                        is_mirrored,
                    });
                }
            }
        }
        orientations
    }

    /// The offsets of an outline's cells in this orientation, in their old order. They are measured
    /// from the cell that now comes first in reading order.
    pub fn apply(self, outline: &[Place]) -> Offsets {
        let turned: Vec<Place> = outline.iter().map(|&place| self.turn(place)).collect();
        let Some(&first) = turned.iter().min_by_key(|place| (place.row, place.column)) else {
            return turned;
        };
        let from_first = |place: Place| Place {
            row: place.row - first.row,
            column: place.column - first.column,
        };
        turned.into_iter().map(from_first).collect()
    }

    /// An offset in this orientation.
    pub fn turn(self, mut offset: Place) -> Place {
        if self.is_mirrored {
            offset.column = -offset.column;
        }
        for _ in 0..self.turns {
            let Place { row, column } = offset;
            offset = match self.kind {
                ShapeKind::Staggered => Place {
                    row: (column + row) / 2,
                    column: (column - 3 * row) / 2,
                },
                ShapeKind::Rectangle | ShapeKind::List => Place {
                    row: column,
                    column: -row,
                },
            };
        }
        offset
    }
}

/// The cells of an outline whose first cell is `first_cell`, or `None` if any is outside the grid.
/// They are in the order of the outline.
pub fn cells_at(shape: &GridShape, outline: &[Place], first_cell: usize) -> Option<Vec<usize>> {
    let offsets = outline.iter();
    offsets
        .map(|&offset| shape.moved(first_cell, offset))
        .collect()
}

/// Each way to turn or mirror a grid onto itself, as the cell that each cell goes to.
pub fn symmetries(shape: &GridShape) -> Vec<Vec<usize>> {
    let whole_grid = shape.outline(&Vec::from_iter(0..shape.cell_count()));
    Orientation::all(shape.kind)
        .into_iter()
        .filter_map(|orientation| cells_at(shape, &orientation.apply(&whole_grid), 0))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn staggered(row_lengths: &[usize]) -> GridShape {
        GridShape {
            kind: ShapeKind::Staggered,
            row_lengths: row_lengths.to_vec(),
        }
    }

    #[test]
    fn a_board_has_the_symmetries_of_its_outline() {
        assert_eq!(symmetries(&GridShape::rectangle(4, 4)).len(), 8);
        assert_eq!(symmetries(&GridShape::rectangle(4, 5)).len(), 4);
        assert_eq!(symmetries(&staggered(&[3, 4, 5, 4, 3])).len(), 12);
        assert_eq!(symmetries(&staggered(&[1, 2, 3])).len(), 6);
        assert_eq!(symmetries(&staggered(&[3, 4, 3])).len(), 4);
    }
}
