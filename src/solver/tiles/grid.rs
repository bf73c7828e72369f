//! The geometry of a rectangular board.

/// The size of a rectangle whose cells are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The number of cells in each row.
    pub columns: usize,
    /// The number of cells in each column.
    pub rows: usize,
}

impl Grid {
    /// The number of cells.
    pub fn area(self) -> usize {
        self.columns * self.rows
    }

    /// The cell in `column` and `row`, which are counted from 0.
    pub fn cell(self, column: usize, row: usize) -> usize {
        row * self.columns + column
    }

    /// The column that `cell` is in.
    pub fn column(self, cell: usize) -> usize {
        cell % self.columns
    }

    /// The row that `cell` is in.
    pub fn row(self, cell: usize) -> usize {
        cell / self.columns
    }

    /// The number of steps between two cells.
    pub fn distance(self, from: usize, to: usize) -> usize {
        self.column(from).abs_diff(self.column(to)) + self.row(from).abs_diff(self.row(to))
    }

    /// The cells beside `cell`, in reading order.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        let column = self.column(cell);
        let row = self.row(cell);
        let up = (row > 0).then(|| cell - self.columns);
        let left = (column > 0).then(|| cell - 1);
        let right = (column + 1 < self.columns).then_some(cell + 1);
        let down = (row + 1 < self.rows).then_some(cell + self.columns);
        [up, left, right, down].into_iter().flatten()
    }

    /// The neighbours of every cell, for loops in which the division in `neighbours` is too slow.
    pub fn neighbour_lists(self) -> Vec<Vec<usize>> {
        (0..self.area())
            .map(|cell| self.neighbours(cell).collect())
            .collect()
    }

    /// The image of every cell when the board is reflected in a diagonal through `fixed_cell`.
    /// `None` means that the board is not square, or that the cell is on neither diagonal.
    pub fn diagonal_reflection(self, fixed_cell: usize) -> Option<Vec<usize>> {
        if self.columns != self.rows {
            return None;
        }
        let mut images: Vec<usize> = (0..self.area())
            .map(|cell| self.cell(self.row(cell), self.column(cell)))
            .collect();
        if images[fixed_cell] == fixed_cell {
            return Some(images);
        }
        // A half turn of the board makes this the reflection in the other diagonal.
        images.reverse();
        if images[fixed_cell] == fixed_cell {
            return Some(images);
        }
        None
    }
}
