//! Where the seeds of a sitting's deals come from.

use std::sync::Arc;

use crate::game::Game;
use crate::puzzle::{Diagnostic, Puzzle, Random};

#[derive(Clone)]
pub struct Seeds {
    /// The player's, and the one to deal with if neither they nor the script chose.
    pub chosen: Option<u64>,
    drawn: u64,
    later: Random,
}

impl Seeds {
    pub fn new(chosen: Option<u64>, entropy: u64) -> Self {
        Self {
            chosen,
            drawn: entropy,
            later: Random::new(chosen.unwrap_or(entropy)),
        }
    }

    pub fn first_game(&self, puzzle: Arc<Puzzle>) -> Result<Game, Diagnostic> {
        let seed = puzzle.seed(self.chosen, self.drawn);
        Game::new(puzzle, seed)
    }

    pub fn for_shuffle(&mut self) -> u64 {
        self.later.bits()
    }
}
