//! The ways to solve a [`TileBoard`].

use super::board::TileBoard;
use super::cancel::ShouldContinue;
use super::patterns::PatternSet;
use super::{cache, construct, ida_star, parity};

impl TileBoard {
    /// Whether the board is well formed and has a solution.
    pub fn is_solvable(&self) -> bool {
        self.is_well_formed() && parity::is_solvable(self)
    }

    /// Finds the cells that the hole moves to in a shortest solution.
    ///
    /// `None` means that the board is unsolvable or too large, or that `should_continue` said no.
    pub fn shortest_solution(&self, should_continue: ShouldContinue) -> Option<Vec<u16>> {
        if !self.can_be_proven() || !self.is_solvable() {
            return None;
        }
        let patterns = cache::get_or_build(self.grid, self.hole_goal, should_continue).ok()?;
        ida_star::solve(self, &patterns, should_continue).ok()
    }

    /// Finds the cells that the hole moves to in a solution that is quick to construct, but long.
    /// The list is empty if the board is unsolvable.
    pub fn constructed_solution(&self) -> Vec<u16> {
        if !self.is_solvable() {
            return Vec::new();
        }
        construct::solve(self).unwrap_or_default()
    }

    /// About the most memory that `shortest_solution` needs, in bytes.
    pub fn database_bytes(&self) -> usize {
        if self.can_be_proven() && self.is_well_formed() {
            PatternSet::bytes_for(self.grid, self.hole_goal)
        } else {
            0
        }
    }
}
