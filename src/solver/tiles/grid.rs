//! The shape of the board. Cells are numbered in reading order.

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn area(self) -> usize {
        self.columns * self.rows
    }

    pub fn cell(self, column: usize, row: usize) -> usize {
        row * self.columns + column
    }

    pub fn column(self, cell: usize) -> usize {
        cell % self.columns
    }

    pub fn row(self, cell: usize) -> usize {
        cell / self.columns
    }

    pub fn distance(self, from: usize, to: usize) -> usize {
        self.column(from).abs_diff(self.column(to)) + self.row(from).abs_diff(self.row(to))
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        let (column, row) = (self.column(cell), self.row(cell));
        let up = (row > 0).then(|| cell - self.columns);
        let left = (column > 0).then(|| cell - 1);
        let right = (column + 1 < self.columns).then_some(cell + 1);
        let down = (row + 1 < self.rows).then_some(cell + self.columns);
        [up, left, right, down].into_iter().flatten()
    }

    /// The neighbours of every cell, for loops that cannot afford to divide.
    pub fn neighbourhoods(self) -> Vec<Vec<usize>> {
        (0..self.area())
            .map(|cell| self.neighbours(cell).collect())
            .collect()
    }

    /// The image of every cell in a diagonal through `fixed`, if the board is square and has one.
    pub fn mirror(self, fixed: usize) -> Option<Vec<usize>> {
        if self.columns != self.rows {
            return None;
        }
        let falling: Vec<_> = (0..self.area())
            .map(|cell| self.cell(self.row(cell), self.column(cell)))
            .collect();
        let rising = falling.iter().rev().copied().collect();
        [falling, rising]
            .into_iter()
            .find(|images| images[fixed] == fixed)
    }
}
