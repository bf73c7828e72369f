//! Chooses the seed for each deal of a session.

use std::sync::Arc;

use crate::game::Game;
use crate::puzzle::{Diagnostic, Puzzle, Random};

/// The source of the seeds for a session's first deal and for its later shuffles.
#[derive(Clone)]
pub struct Seeds {
    /// The seed that the player asked for, if any.
    pub chosen: Option<u64>,
    /// The seed of the first deal if neither the player nor the script chose one.
    fallback: u64,
    /// Generates the seeds of later shuffles.
    generator: Random,
}

impl Seeds {
    /// Seeds that all follow from the player's `chosen` seed, or from the random number `entropy`
    /// if the player chose none.
    pub fn new(chosen: Option<u64>, entropy: u64) -> Self {
        Self {
            chosen,
            fallback: entropy,
            generator: Random::new(chosen.unwrap_or(entropy)),
        }
    }

    /// Deals the session's first game, with the player's seed, or else the script's, or else a
    /// random one.
    pub fn first_game(&self, puzzle: Arc<Puzzle>) -> Result<Game, Diagnostic> {
        let seed = puzzle.seed(self.chosen, self.fallback);
        Game::new(puzzle, seed)
    }

    /// A new seed for the next shuffle.
    pub fn for_shuffle(&mut self) -> u64 {
        self.generator.bits()
    }
}
