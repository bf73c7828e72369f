//! Moves what is in a grid to other cells.

use super::grids::Layout;
use crate::board::{Owner, Position};
use crate::puzzle::{LayerRole, Mark, Puzzle};

/// Something that is about to be moved.
struct Picked {
    mark: Mark,
    cells: Vec<usize>,
    /// Whether the grid has it, as opposed to a piece that is only shown in the finish.
    is_in_grid: bool,
}

impl Layout {
    /// Moves what is on `from` in a grid, so that that cell of it is on `to`. Two things that each
    /// take up one cell change places. Returns false, and changes nothing, if it does not fit.
    pub fn move_in(&mut self, grid: usize, from: usize, to: usize) -> bool {
        let Some(picked) = self.pick(grid, from) else {
            return false;
        };
        let Some(new_cells) = self.shape.shifted(&picked.cells, from, to) else {
            return false;
        };
        let is_start = self.grids[grid].layer.role == LayerRole::Start;
        if !is_start && new_cells.iter().any(|&cell| self.is_wall(cell)) {
            return false;
        }

        let before = self.clone();
        let displaced = &before.grids[grid].marks[to];
        if picked.is_in_grid
            && !self.is_shape(grid, &picked.mark)
            && !self.is_shape(grid, displaced)
        {
            self.grids[grid].set(from, displaced);
        } else if !new_cells
            .iter()
            .all(|&cell| self.has_room(grid, cell, &picked.mark))
        {
            return false;
        } else if picked.is_in_grid {
            self.grids[grid].clear(picked.cells);
        }
        for cell in new_cells {
            self.grids[grid].set(cell, &picked.mark);
        }
        self.fit_layers_to_start(&before);
        true
    }

    /// Returns the layout that starts from `position`. This one must be that of `puzzle`. Returns
    /// `None` if a grid cannot say where the pieces are, or what they have become.
    pub fn starting_from(&self, puzzle: &Puzzle, position: &Position) -> Option<Self> {
        let board = &puzzle.board;
        let start = self.start().filter(|start| start.is_editable)?;
        for (index, variable) in board.variables().iter().enumerate() {
            if matches!(variable.owner, Owner::Piece(_))
                && position.value(index) != puzzle.start.value(index)
            {
                return None;
            }
        }

        let mut piece_marks = vec![None; board.pieces().len()];
        let mut vacant_mark = start.layer.blank.as_ref();
        for cell in board.cells() {
            let mark = &start.marks[self.shape.index_of(board, cell)?];
            match puzzle.start.at(cell) {
                Some(piece) if !start.layer.is_blank(mark) => {
                    piece_marks[piece.index()] = Some(mark)
                }
                Some(_) => {}
                None => vacant_mark = vacant_mark.or(Some(mark)),
            }
        }

        let mut layout = self.clone();
        let new_start = &mut layout.grids[self.index_with(LayerRole::Start)?];
        for cell in board
            .cells()
            .filter(|&cell| position.at(cell) != puzzle.start.at(cell))
        {
            let mark = match position.at(cell) {
                Some(piece) => piece_marks[piece.index()]?,
                None => vacant_mark?,
            };
            new_start.set(self.shape.index_of(board, cell)?, mark);
        }
        Some(layout)
    }

    fn pick(&self, grid: usize, cell: usize) -> Option<Picked> {
        let layer = &self.grids[grid].layer;
        if layer.role == LayerRole::Finish
            && let Some(piece) = self
                .untargeted()
                .into_iter()
                .find(|piece| piece.cells.contains(&cell))
        {
            return Some(Picked {
                mark: piece.mark,
                cells: piece.cells,
                is_in_grid: false,
            });
        }
        let mark = &self.grids[grid].marks[cell];
        if layer.is_blank(mark) || (layer.role != LayerRole::Start && self.is_wall(cell)) {
            return None;
        }
        Some(Picked {
            mark: mark.clone(),
            cells: self.whole_of(grid, cell),
            is_in_grid: true,
        })
    }

    /// Returns whether a piece can be put on a cell. A target may cover anything but another piece.
    fn has_room(&self, grid: usize, cell: usize, piece: &Mark) -> bool {
        let layer = &self.grids[grid].layer;
        let present = &self.grids[grid].marks[cell];
        let can_be_covered = layer.role == LayerRole::Finish && !self.names_piece(grid, present);
        layer.is_blank(present) || present == piece || can_be_covered
    }
}
