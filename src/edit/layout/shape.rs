//! The rows that every grid of a level has, and where their marks are on the board.

use crate::board::{Board, Cell};
use crate::puzzle::ShapeKind;

/// The length of each row of a level's grids.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GridShape {
    /// How the marks map to cells.
    pub kind: ShapeKind,
    /// The number of marks in each row.
    pub row_lengths: Vec<usize>,
}

/// A row and a column of the board, counted from 0, or the difference between two such.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// How many rows down it is.
    pub row: isize,
    /// How many columns across it is. In a staggered grid, a mark is two columns wide.
    pub column: isize,
}

/// One step in resizing a board. Cells come and go on the right and at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeChange {
    /// Every row gets one cell longer.
    AddColumn,
    /// Every row gets one cell shorter.
    RemoveColumn,
    /// There is one more row.
    AddRow,
    /// The last row goes.
    RemoveRow,
}

impl GridShape {
    /// Returns the shape of a rectangle.
    pub fn rectangle(columns: usize, rows: usize) -> Self {
        Self {
            kind: ShapeKind::Rectangle,
            row_lengths: vec![columns; rows],
        }
    }

    /// Returns the number of marks in a grid.
    pub fn cell_count(&self) -> usize {
        self.row_lengths.iter().sum()
    }

    /// Returns the number of rows.
    pub fn rows(&self) -> usize {
        self.row_lengths.len()
    }

    /// Returns the number of marks in the longest row.
    pub fn columns(&self) -> usize {
        self.row_lengths.iter().copied().max().unwrap_or(0)
    }

    /// Splits a list that has one item for each cell into its rows.
    pub fn split<'a, T>(&self, mut items: &'a [T]) -> Vec<&'a [T]> {
        let mut rows = Vec::new();
        for &length in &self.row_lengths {
            let (row, rest) = items.split_at(length);
            rows.push(row);
            items = rest;
        }
        rows
    }

    /// Returns the index of the mark of one of `board`'s cells, or `None` if it has none.
    pub fn index_of(&self, board: &Board, cell: Cell) -> Option<usize> {
        if self.kind == ShapeKind::List {
            return Some(cell.index()).filter(|&index| index < self.cell_count());
        }
        self.index_at(Place {
            row: board[cell].row.cast_signed(),
            column: board[cell].column.cast_signed(),
        })
    }

    /// Returns the cell of `board` that each mark belongs to, or `None` for one that has none.
    pub fn cells_on(&self, board: &Board) -> Vec<Option<Cell>> {
        let mut cells = vec![None; self.cell_count()];
        for cell in board.cells() {
            if let Some(index) = self.index_of(board, cell) {
                cells[index] = Some(cell);
            }
        }
        cells
    }

    /// Returns how far each of `cells` is from the first of them.
    pub fn outline(&self, cells: &[usize]) -> Vec<Place> {
        cells
            .iter()
            .map(|&cell| self.offset(cells[0], cell))
            .collect()
    }

    /// Returns `cells` moved by the offset from `from` to `to`, or `None` if any leaves the grid.
    pub fn shifted(&self, cells: &[usize], from: usize, to: usize) -> Option<Vec<usize>> {
        let offset = self.offset(from, to);
        cells.iter().map(|&cell| self.moved(cell, offset)).collect()
    }

    /// Returns the shape after a change of size, or `None` if that leaves a row or the grid empty.
    pub fn resized(&self, change: SizeChange) -> Option<Self> {
        let mut row_lengths = self.row_lengths.clone();
        match change {
            SizeChange::AddColumn => {
                row_lengths = row_lengths.iter().map(|length| length + 1).collect()
            }
            SizeChange::RemoveColumn => {
                row_lengths = row_lengths.iter().map(|length| length - 1).collect()
            }
            SizeChange::AddRow => row_lengths.push(self.length_of_new_row()),
            SizeChange::RemoveRow => row_lengths.truncate(self.rows() - 1),
        }
        if row_lengths.is_empty() || row_lengths.contains(&0) {
            return None;
        }
        Some(Self {
            kind: self.kind,
            row_lengths,
        })
    }

    /// Returns, for each cell, the index of the cell of `other` that is as far along the same row.
    pub fn same_cells_in(&self, other: &Self) -> Vec<Option<usize>> {
        let mut indices = Vec::new();
        for (row, &length) in self.row_lengths.iter().enumerate() {
            indices.extend((0..length).map(|position| other.index_in_row(row, position)));
        }
        indices
    }

    /// Returns where the mark with this index is.
    pub fn place_of(&self, index: usize) -> Place {
        let mut row = 0;
        let mut position = index;
        while position >= self.row_lengths[row] {
            position -= self.row_lengths[row];
            row += 1;
        }
        let column = match self.kind {
            ShapeKind::Staggered => self.margin_of(row) + 2 * position,
            ShapeKind::Rectangle | ShapeKind::List => position,
        };
        Place {
            row: row.cast_signed(),
            column: column.cast_signed(),
        }
    }

    /// Staggered rows interlock only if each is one longer or one shorter than the one before.
    fn length_of_new_row(&self) -> usize {
        let last = self.row_lengths.last().copied().unwrap_or(1);
        match self.kind {
            ShapeKind::Staggered if last < self.columns() || last == 1 => last + 1,
            ShapeKind::Staggered => last - 1,
            ShapeKind::Rectangle | ShapeKind::List => last,
        }
    }

    /// Returns the column in which a staggered row begins.
    fn margin_of(&self, row: usize) -> usize {
        self.columns() - self.row_lengths[row]
    }

    fn offset(&self, from: usize, to: usize) -> Place {
        let from = self.place_of(from);
        let to = self.place_of(to);
        Place {
            row: to.row - from.row,
            column: to.column - from.column,
        }
    }

    /// Returns the cell that is `offset` from `cell`, or `None` if that is outside the grid.
    pub fn moved(&self, cell: usize, offset: Place) -> Option<usize> {
        let place = self.place_of(cell);
        self.index_at(Place {
            row: place.row + offset.row,
            column: place.column + offset.column,
        })
    }

    fn index_at(&self, place: Place) -> Option<usize> {
        let row = usize::try_from(place.row)
            .ok()
            .filter(|&row| row < self.rows())?;
        let column = usize::try_from(place.column).ok()?;
        if self.kind != ShapeKind::Staggered {
            return self.index_in_row(row, column);
        }
        let from_margin = column.checked_sub(self.margin_of(row))?;
        if !from_margin.is_multiple_of(2) {
            return None;
        }
        self.index_in_row(row, from_margin / 2)
    }

    fn index_in_row(&self, row: usize, position: usize) -> Option<usize> {
        if position >= *self.row_lengths.get(row)? {
            return None;
        }
        Some(self.row_lengths[..row].iter().sum::<usize>() + position)
    }
}
