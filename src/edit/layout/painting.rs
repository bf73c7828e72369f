//! Paints and erases marks. After each change to the start, the other layers fit it again.

use super::grids::Layout;
use crate::puzzle::{LayerRole, Mark};

impl Layout {
    /// Paints `mark` on one cell of a grid, as the brush that has that mark does.
    pub fn paint(&mut self, grid: usize, cell: usize, mark: &Mark) {
        let layer = self.grids[grid].layer.clone();
        if layer.role != LayerRole::Start && self.is_wall(cell) {
            return;
        }
        let before = self.clone();
        let mut painted = mark;
        if let Some(brush) = layer.brush_for(mark) {
            let under = &before.grids[grid].marks[cell];
            if let Some(combination) = brush
                .combinations
                .iter()
                .find(|combination| combination.under == *under)
            {
                painted = &combination.result;
            }
            if brush.is_unique {
                self.grids[grid].clear(before.grids[grid].cells_with(mark));
            }
        }
        // A target has its piece's shape, so it cannot lose just one cell.
        if layer.role == LayerRole::Finish {
            self.grids[grid].clear(before.whole_of(grid, cell));
        }
        self.grids[grid].set(cell, painted);
        self.fit_layers_to_start(&before);
    }

    /// Makes one cell of a grid blank. In the finish, all of a target goes.
    pub fn erase(&mut self, grid: usize, cell: usize) {
        if let Some(blank) = self.grids[grid].layer.blank.clone() {
            self.paint(grid, cell, &blank);
        }
    }

    /// Removes the whole of whatever is on one cell of a grid.
    pub fn delete(&mut self, grid: usize, cell: usize) {
        let before = self.clone();
        self.grids[grid].clear(before.whole_of(grid, cell));
        self.fit_layers_to_start(&before);
    }

    /// Makes every grid that the level has blank, as far as it can be edited.
    pub fn clear(&mut self) {
        let cell_count = self.shape.cell_count();
        for grid in self.grids.iter_mut().filter(|grid| grid.is_given) {
            grid.clear(0..cell_count);
        }
    }

    /// Returns all the cells of the piece that covers `cell` in a grid, or else just that cell.
    pub(super) fn whole_of(&self, grid: usize, cell: usize) -> Vec<usize> {
        let mark = &self.grids[grid].marks[cell];
        if self.is_shape(grid, mark) {
            self.grids[grid].cells_with(mark)
        } else {
            vec![cell]
        }
    }

    /// Returns whether all the cells that have `mark` in a grid are one piece.
    pub fn is_shape(&self, grid: usize, mark: &Mark) -> bool {
        self.brush_of(grid, mark)
            .is_some_and(|brush| brush.draws_shapes())
    }
}
