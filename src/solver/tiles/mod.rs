//! Rectangles of single tiles with one hole: the shortest solution of a small board, and a fair one of any.

mod cache;
mod cancel;
mod cell_sets;
mod construct;
mod grid;
mod ida_star;
mod mover;
mod parity;
mod pattern_db;
mod patterns;
mod ranking;
#[cfg(test)]
mod tests;

use grid::Grid;
use patterns::Patterns;

/// The most cells on which a solution can be proven shortest. A set of them fits in a `u16`.
const PROVABLE_CELLS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    pub columns: usize,
    pub rows: usize,
    /// `cells[i]` is the goal cell (in reading order, from 0) of whatever is on cell `i`.
    pub cells: Vec<u16>,
    /// The goal cell of the hole, which may be any cell.
    pub hole: usize,
}

impl Tiles {
    /// Also false if a side is shorter than 2, or if `cells` does not name every cell once.
    pub fn is_solvable(&self) -> bool {
        self.is_well_formed() && parity::allows(self)
    }

    pub fn can_be_proven(&self) -> bool {
        self.cells.len() <= PROVABLE_CELLS
    }

    /// The cells that the hole visits, after its first. `None` if the board is unsolvable or cannot be
    /// proven, or once `go_on` says false. That is asked about every millisecond, from several threads while
    /// tables are built, and is told how many positions were searched since the last time.
    pub fn shortest(&self, go_on: &(dyn Fn(u64) -> bool + Sync)) -> Option<Vec<u16>> {
        if !self.can_be_proven() || !self.is_solvable() {
            return None;
        }
        let patterns = cache::patterns(self.grid(), self.hole, go_on)?;
        ida_star::solve(self, &patterns, go_on)
    }

    /// The cells that the hole visits in a solution that is quick to find. Empty if there is no solution.
    pub fn constructed(&self) -> Vec<u16> {
        self.is_solvable()
            .then(|| construct::solve(self))
            .flatten()
            .unwrap_or_default()
    }

    /// About the most memory that `shortest` needs.
    pub fn table_bytes(&self) -> usize {
        if self.can_be_proven() && self.is_well_formed() {
            Patterns::bytes(self.grid(), self.hole)
        } else {
            0
        }
    }

    fn is_well_formed(&self) -> bool {
        let mut goals = self.cells.clone();
        goals.sort_unstable();
        self.columns.min(self.rows) >= 2
            && self.columns.checked_mul(self.rows) == Some(goals.len())
            && self.hole < goals.len()
            && goals
                .iter()
                .enumerate()
                .all(|(cell, &goal)| cell == usize::from(goal))
    }

    fn grid(&self) -> Grid {
        Grid {
            columns: self.columns,
            rows: self.rows,
        }
    }

    /// The inverse of `cells`: where each tile is now. A tile goes by the number of its goal cell.
    fn places(&self) -> Vec<usize> {
        let mut places = vec![0; self.cells.len()];
        for (cell, &tile) in self.cells.iter().enumerate() {
            places[usize::from(tile)] = cell;
        }
        places
    }
}
