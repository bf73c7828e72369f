//! Which puzzles of a file the player has solved. A win with help counts as solving.

use std::collections::BTreeSet;
use std::ops::AddAssign;

use super::identity::save_key;
use crate::library::PuzzleSource;
use crate::puzzle::CancelToken;
use crate::store::Store;

/// How many puzzles of a pack or a group are solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SolvedCount {
    /// How many are solved.
    pub solved: usize,
    /// How many there are.
    pub total: usize,
}

impl SolvedCount {
    /// The progress through all the puzzles of `source`. This loads those that have been won.
    pub fn of(source: &PuzzleSource, store: Option<&Store>) -> Self {
        Self {
            solved: solved_indices(source, store).len(),
            total: source.puzzle_count(),
        }
    }
}

impl AddAssign for SolvedCount {
    fn add_assign(&mut self, other: Self) {
        self.solved += other.solved;
        self.total += other.total;
    }
}

/// The indices of the puzzles of `source` that are solved. A puzzle that has been edited or moved
/// since its win is not, unless it has params. Those change its layout, so any win counts for it.
pub fn solved_indices(source: &PuzzleSource, store: Option<&Store>) -> BTreeSet<usize> {
    let Some(store) = store else {
        return BTreeSet::new();
    };
    let is_still_solved = |&index: &usize| {
        !CancelToken::is_current_cancelled()
            && source.bare_puzzle(index).is_ok_and(|puzzle| {
                !puzzle.params.is_empty() || !store.wins(&save_key(&puzzle)).is_empty()
            })
    };
    let suffixes = store.won_addresses_after(&source.address());
    let indices = suffixes
        .iter()
        .filter_map(|suffix| source.index_with_suffix(suffix));
    indices.filter(is_still_solved).collect()
}
