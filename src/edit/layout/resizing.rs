//! Changes the size of every layer, and of the slots, together.

use super::grids::Layout;
use super::shape::{GridShape, SizeChange};
use crate::puzzle::{Resize, ShapeKind};

/// The most rows or columns to which the editor enlarges a board.
const LONGEST_SIDE: usize = 30;

impl Layout {
    /// Returns the shape that a change of size leads to, or `None` if the change cannot be made.
    pub fn shape_after(&self, change: SizeChange) -> Option<GridShape> {
        let is_at_limit = match change {
            SizeChange::AddColumn => self.shape.columns() >= LONGEST_SIDE,
            SizeChange::AddRow => self.shape.rows() >= LONGEST_SIDE,
            SizeChange::RemoveColumn | SizeChange::RemoveRow => false,
        };
        if is_at_limit || !self.can_be_resized() {
            return None;
        }
        self.shape.resized(change)
    }

    /// Gives the board another shape. A grid that has no blank mark for new cells is dropped.
    pub fn resize(&mut self, shape: GridShape) {
        let before = self.clone();
        let old_cells = shape.same_cells_in(&before.shape);
        for grid in &mut self.grids {
            let blank = grid.layer.blank.clone().unwrap_or_default();
            let old_mark = |old_cell: &Option<usize>| {
                old_cell.map_or(&blank, |cell| &grid.marks[cell]).clone()
            };
            grid.marks = old_cells.iter().map(old_mark).collect();
            grid.is_given &= grid.layer.blank.is_some();
        }
        self.slots.resize(&before.shape, &shape);
        self.shape = shape;
        self.fit_layers_to_start(&before);
    }

    fn can_be_resized(&self) -> bool {
        let has_way = match self.resize {
            Resize::Grids => self.grids.iter().any(|grid| grid.is_given),
            Resize::Fields => true,
            Resize::Never => false,
        };
        let has_computed_grid = self
            .grids
            .iter()
            .any(|grid| grid.is_given && !grid.is_editable);
        has_way
            && !has_computed_grid
            && self.shape.kind != ShapeKind::List
            && self.slots.can_follow(&self.shape)
    }
}
