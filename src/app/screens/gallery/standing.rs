//! How far the player has come with one puzzle, as its card shows it.

use crate::puzzle::Puzzle;
use crate::session::statistics::Best;
use crate::session::{self, Medals};
use crate::store::Store;

/// The player's results in one puzzle.
#[derive(Clone, Copy)]
pub struct Standing {
    /// The best results, if the puzzle has been won unaided.
    pub best: Option<Best>,
    /// The medals of the shortest unaided win.
    pub medals: Medals,
    /// Whether the puzzle has been won at all.
    pub is_solved: bool,
    /// Whether the saved game has moves and is not won.
    pub is_in_progress: bool,
}

impl Standing {
    /// Reads the player's results in `puzzle`. This reads the disk.
    pub fn of(puzzle: &Puzzle, store: Option<&Store>) -> Self {
        let key = session::save_key(puzzle);
        let wins = store.map(|store| store.wins(&key)).unwrap_or_default();
        let best = Best::of(&wins, puzzle.metadata.metric);
        Self {
            best,
            medals: Medals::new(best.map(|best| best.length), puzzle.metadata.par),
            is_solved: !wins.is_empty(),
            is_in_progress: store.is_some_and(|store| store.is_in_progress(&key)),
        }
    }
}
