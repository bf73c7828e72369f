//! How many links apart the cells of a board are, by ways that cross no wall or fence.

use crate::board::{Board, Cell};
use crate::solver::distances::distances_to;

/// The distances to each cell, which are worked out when they are first asked for.
pub struct CellDistances {
    /// For each cell, the cells that link to it.
    predecessors: Vec<Vec<usize>>,
    rows: Vec<Option<Vec<u16>>>,
    /// How many of the rows have been worked out.
    row_count: usize,
}

impl CellDistances {
    /// Prepares to measure `board`.
    pub fn new(board: &Board) -> Self {
        let mut predecessors = Vec::new();
        for cell in board.cells() {
            let neighbours = board.arrivals(cell).iter().map(|arrival| arrival.from);
            let open_neighbours = neighbours.filter(|&from| !board[from].wall);
            predecessors.push(open_neighbours.map(Cell::index).collect());
        }
        Self {
            predecessors,
            rows: vec![None; board.cells().len()],
            row_count: 0,
        }
    }

    /// The memory that the distances hold, in bytes.
    pub fn bytes(&self) -> usize {
        self.row_count * self.rows.len() * size_of::<u16>()
    }

    /// The distance from each cell to `cell`. It is `u16::MAX` where no way leads there.
    pub fn to(&mut self, cell: Cell) -> &[u16] {
        self.rows[cell.index()].get_or_insert_with(|| {
            self.row_count += 1;
            let distances = distances_to(&self.predecessors, [cell.index()]).into_iter();
            distances
                .map(|distance| distance.map_or(u16::MAX, |links| links as u16))
                .collect()
        })
    }
}
