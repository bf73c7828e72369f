//! The changes that can be made to a sketch. After each one, its finish fits its start again.
//!
//! A cell is given by its index in reading order. A piece's target is its shape in the finish.

use super::sketch::{ANYTHING, EMPTY, Sketch, WALL, cells_with, is_piece, piece_marks};
use crate::geometry::{Point, Rect};

/// The most rows or columns to which the editor enlarges a grid.
pub const LONGEST_SIDE: usize = 30;

impl Sketch {
    /// Returns a mark for a new piece, or `None` if every one is in use.
    pub fn unused_piece_mark(&self) -> Option<char> {
        piece_marks().find(|mark| !self.start.contains(mark))
    }

    /// Sets the mark of one cell of the start.
    pub fn paint(&mut self, cell: usize, mark: char) {
        self.start[cell] = mark;
        self.fit_finish_to_start();
    }

    /// Removes the wall, or the whole of the piece, that is on `cell` in the start.
    pub fn delete(&mut self, cell: usize) {
        let mark = self.start[cell];
        if is_piece(mark) {
            replace_marks(&mut self.start, mark, EMPTY);
        }
        self.paint(cell, EMPTY);
    }

    /// Moves the piece or wall that is on `from` in the start, so that that cell of it is on `to`.
    /// Returns false, and changes nothing, if it does not fit there.
    pub fn move_in_start(&mut self, from: usize, to: usize) -> bool {
        let mark = self.start[from];
        let old_cells = if is_piece(mark) {
            cells_with(&self.start, mark)
        } else {
            vec![from]
        };
        let Some(new_cells) = self.shifted(&old_cells, from, to) else {
            return false;
        };
        let is_free = |cell: &usize| self.start[*cell] == EMPTY || old_cells.contains(cell);
        if !new_cells.iter().all(is_free) {
            return false;
        }

        for cell in old_cells {
            self.start[cell] = EMPTY;
        }
        for cell in new_cells {
            self.start[cell] = mark;
        }
        self.fit_finish_to_start();
        true
    }

    /// Gives a new target to the piece that [`Sketch::finish_in_full`] shows on `from`, so that
    /// that cell of it is on `to`. Returns false, and changes nothing, if there is no piece there
    /// or it does not fit.
    pub fn move_target(&mut self, from: usize, to: usize) -> bool {
        let shown = self.finish_in_full();
        let piece = shown[from];
        if !is_piece(piece) {
            return false;
        }
        let Some(new_cells) = self.shifted(&cells_with(&shown, piece), from, to) else {
            return false;
        };

        let mut changed = self.clone();
        replace_marks(&mut changed.finish, piece, ANYTHING);
        if !changed.place_target(piece, new_cells[0]) {
            return false;
        }
        *self = changed;
        true
    }

    /// Lets `cell` of the finish hold anything. If it was part of a target, all of that goes.
    pub fn clear_finish_at(&mut self, cell: usize) {
        let mark = self.finish[cell];
        if is_piece(mark) {
            replace_marks(&mut self.finish, mark, ANYTHING);
        }
        self.finish[cell] = ANYTHING;
    }

    /// Changes the size of the grids, by adding or removing cells on the right and at the bottom.
    pub fn resize(&mut self, columns: usize, rows: usize) {
        let mut start = Vec::new();
        let mut finish = Vec::new();
        let mut slots = Vec::new();
        for row in 0..rows {
            for column in 0..columns {
                if column < self.columns && row < self.rows() {
                    let old_cell = row * self.columns + column;
                    start.push(self.start[old_cell]);
                    finish.push(self.finish[old_cell]);
                } else {
                    start.push(EMPTY);
                    finish.push(ANYTHING);
                }
                if let Some(old_slots) = &self.slots {
                    slots.push(self.extended_slot(old_slots, column, row));
                }
            }
        }

        self.columns = columns;
        self.start = start;
        self.finish = finish;
        if self.slots.is_some() {
            self.slots = Some(slots);
        }
        self.fit_finish_to_start();
    }

    /// Replaces the start with `grid`, which must have the same size.
    pub fn set_start(&mut self, grid: Vec<char>) {
        self.start = grid;
        self.fit_finish_to_start();
    }

    /// Returns the finish with the pieces that have no target added, so that they can be picked up.
    ///
    /// Such a piece is shown where it starts or, if that place is taken, wherever there is room.
    pub fn finish_in_full(&self) -> Vec<char> {
        let mut full = self.clone();
        for piece in piece_marks() {
            let Some(own_cell) = self.start.iter().position(|&mark| mark == piece) else {
                continue;
            };
            if !self.finish.contains(&piece) && !full.place_target(piece, own_cell) {
                full.place_target_at_first_fit(piece, 0..self.start.len());
            }
        }
        full.finish
    }

    /// Returns the slot at `column` and `row`. Beyond the grid, the nearest slot is repeated.
    fn extended_slot(&self, slots: &[Rect], column: usize, row: usize) -> Rect {
        let nearest_column = column.min(self.columns - 1);
        let nearest_row = row.min(self.rows() - 1);
        let nearest = slots[nearest_row * self.columns + nearest_column];
        nearest.shifted(Point::new(
            (column - nearest_column) as f32 * nearest.width,
            (row - nearest_row) as f32 * nearest.height,
        ))
    }

    /// Returns `cells` moved by the offset from `from` to `to`, or `None` if any leaves the grid.
    fn shifted(&self, cells: &[usize], from: usize, to: usize) -> Option<Vec<usize>> {
        let columns = self.columns;
        let mut moved = Vec::new();
        for cell in cells {
            let column = (cell % columns + to % columns).checked_sub(from % columns)?;
            let row = (cell / columns + to / columns).checked_sub(from / columns)?;
            if column >= columns || row >= self.rows() {
                return None;
            }
            moved.push(row * columns + column);
        }
        Some(moved)
    }

    /// Puts a piece's shape into the finish, with its first cell on `first_cell`. Returns false,
    /// and changes nothing, if the piece is not in the start or does not fit there.
    fn place_target(&mut self, piece: char, first_cell: usize) -> bool {
        let shape = cells_with(&self.start, piece);
        let Some(&own_first_cell) = shape.first() else {
            return false;
        };
        let Some(cells) = self.shifted(&shape, own_first_cell, first_cell) else {
            return false;
        };
        let is_free = |&cell: &usize| self.start[cell] != WALL && !is_piece(self.finish[cell]);
        if !cells.iter().all(is_free) {
            return false;
        }
        for cell in cells {
            self.finish[cell] = piece;
        }
        true
    }

    /// Puts a piece's shape into the finish at the first of `candidates` where it fits, if any.
    fn place_target_at_first_fit(
        &mut self,
        piece: char,
        candidates: impl IntoIterator<Item = usize>,
    ) {
        for first_cell in candidates {
            if self.place_target(piece, first_cell) {
                return;
            }
        }
    }

    /// Gives each target its piece's present shape, or removes it if that shape does not fit.
    fn fit_finish_to_start(&mut self) {
        let old_finish = self.finish.clone();
        for (finish_mark, &start_mark) in self.finish.iter_mut().zip(&self.start) {
            let disagree_on_wall = (*finish_mark == WALL) != (start_mark == WALL);
            if is_piece(*finish_mark) || disagree_on_wall {
                *finish_mark = ANYTHING;
            }
        }
        for piece in piece_marks() {
            self.place_target_at_first_fit(piece, cells_with(&old_finish, piece));
        }
    }
}

fn replace_marks(grid: &mut [char], old_mark: char, new_mark: char) {
    for mark in grid {
        if *mark == old_mark {
            *mark = new_mark;
        }
    }
}
