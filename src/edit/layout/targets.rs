//! Keeps the other layers in step with the start. A piece's target is its place in the finish.

use super::grids::{Grid, Layout};
use crate::puzzle::{LayerRole, Mark};

/// The index of the start among the grids of a layout that has one.
const START: usize = 0;

/// A piece that has no target, and where it is shown among those that have, to be picked up.
pub struct Untargeted {
    /// The piece's mark.
    pub mark: Mark,
    /// The first cell that the piece covers in the start.
    pub start_cell: usize,
    /// The cells on which it is shown.
    pub cells: Vec<usize>,
}

impl Layout {
    /// Returns the pieces that have no target. Each is shown where it starts or, if that place is
    /// taken, wherever there is room.
    pub fn untargeted(&self) -> Vec<Untargeted> {
        let Some(start) = self.start() else {
            return Vec::new();
        };
        let Some(finish) = self.index_with(LayerRole::Finish) else {
            return Vec::new();
        };
        let mut shown = self.grids[finish].clone();
        let mut pieces = Vec::new();
        for mark in start.marks_in_use() {
            if !self.names_piece(finish, &mark) || shown.marks.contains(&mark) {
                continue;
            }
            let start_cell = start.cells_with(&mark)[0];
            let shape = self.whole_of(START, start_cell);
            let candidates = std::iter::once(start_cell).chain(0..shown.marks.len());
            if let Some(cells) = self.first_fit(&shown, &shape, candidates) {
                for &cell in &cells {
                    shown.marks[cell] = mark.clone();
                }
                pieces.push(Untargeted {
                    mark,
                    start_cell,
                    cells,
                });
            }
        }
        pieces
    }

    /// Follows a change to the start, which was as in `before`. Nothing stays where a wall has come
    /// or gone, and each target gets the present shape of its piece or is removed.
    pub(super) fn fit_layers_to_start(&mut self, before: &Self) {
        let Some(start) = self.start() else {
            return;
        };
        let Some(old_start) = before.start() else {
            return;
        };
        if start.marks == old_start.marks && self.shape == before.shape {
            return;
        }
        let mut changed_walls = Vec::new();
        for (cell, old_cell) in self
            .shape
            .same_cells_in(&before.shape)
            .into_iter()
            .enumerate()
        {
            if old_cell.is_some_and(|old_cell| before.is_wall(old_cell) != self.is_wall(cell)) {
                changed_walls.push(cell);
            }
        }

        for index in START + 1..self.grids.len() {
            let uncleared = self.grids[index].clone();
            self.grids[index].clear(changed_walls.iter().copied());
            if uncleared.layer.role == LayerRole::Finish {
                for mark in uncleared.marks_in_use() {
                    self.fit_target(index, &mark, &uncleared.cells_with(&mark), before);
                }
            }
        }
    }

    /// Puts a target back on one of its `old_cells`, if it or its piece has changed shape.
    fn fit_target(&mut self, finish: usize, mark: &Mark, old_cells: &[usize], before: &Self) {
        if !self.names_piece(finish, mark) {
            return;
        }
        let shape = self.grids[START].cells_with(mark);
        let has_changed = |grid: usize| {
            let now = self.shape.outline(&self.grids[grid].cells_with(mark));
            now != before.shape.outline(&before.grids[grid].cells_with(mark))
        };
        let is_reshaped =
            self.is_shape(finish, mark) && (has_changed(START) || has_changed(finish));
        if !shape.is_empty() && !is_reshaped {
            return;
        }

        let target = self.grids[finish].cells_with(mark);
        self.grids[finish].clear(target);
        let fit = self.first_fit(&self.grids[finish], &shape, old_cells.iter().copied());
        for cell in fit.unwrap_or_default() {
            self.grids[finish].set(cell, mark);
        }
    }

    /// Returns the cells of `shape` when its first cell is on the first of `candidates` for which
    /// it covers no wall and no other piece of `finish`.
    fn first_fit(
        &self,
        finish: &Grid,
        shape: &[usize],
        candidates: impl Iterator<Item = usize>,
    ) -> Option<Vec<usize>> {
        let first_cell = *shape.first()?;
        let is_free =
            |&cell: &usize| !self.is_wall(cell) && !self.names_piece(START, &finish.marks[cell]);
        let mut places =
            candidates.filter_map(|candidate| self.shape.shifted(shape, first_cell, candidate));
        places.find(|cells| cells.iter().all(is_free))
    }

    /// Returns whether a mark of a grid stands for one particular piece.
    pub(super) fn names_piece(&self, grid: usize, mark: &Mark) -> bool {
        self.brush_of(grid, mark)
            .is_some_and(|brush| brush.names_pieces())
    }
}
