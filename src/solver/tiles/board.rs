//! A position of an n-puzzle.

use super::grid::Grid;

/// The most cells on which a solution can be proven shortest. A set of them fits in a `u16`.
pub const MAX_PROVABLE_CELLS: usize = 16;

/// An arrangement of tiles on a rectangle. Each tile has the number of its goal cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileBoard {
    /// The size of the rectangle.
    pub grid: Grid,
    /// The tile on each cell. The hole counts as the tile numbered `hole_goal`.
    pub tiles: Vec<u16>,
    /// The cell on which the hole must end, which may be any cell.
    pub hole_goal: usize,
}

impl TileBoard {
    /// Whether both sides have at least 2 cells, and each tile and the hole appear exactly once.
    pub fn is_well_formed(&self) -> bool {
        let Grid { columns, rows } = self.grid;
        let cell_count = self.tiles.len();
        if columns < 2 || rows < 2 || columns.checked_mul(rows) != Some(cell_count) {
            return false;
        }
        let mut sorted: Vec<usize> = self.tiles.iter().map(|&tile| tile.into()).collect();
        sorted.sort_unstable();
        self.hole_goal < cell_count && sorted.into_iter().eq(0..cell_count)
    }

    /// Whether the board is small enough for its shortest solution to be found.
    pub fn can_be_proven(&self) -> bool {
        self.tiles.len() <= MAX_PROVABLE_CELLS
    }

    /// The cell that each tile is on. This is the inverse of `tiles`.
    pub fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells = vec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells[usize::from(tile)] = cell;
        }
        cells
    }

    /// The cell that the hole is on.
    pub fn hole(&self) -> usize {
        self.cells_by_tile()[self.hole_goal]
    }

    /// The sum of the distances of the tiles from their goal cells. No solution is shorter.
    pub fn manhattan_distance(&self) -> usize {
        let mut sum = 0;
        for (cell, &tile) in self.tiles.iter().enumerate() {
            let goal = usize::from(tile);
            if goal != self.hole_goal {
                sum += self.grid.distance(cell, goal);
            }
        }
        sum
    }
}
