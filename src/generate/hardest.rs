//! Spends a whole run on one level, as long as can be found.

use super::attempt::{FirstSuccess, LevelAttempt};
use super::level::Level;
use super::run::Run;
use crate::puzzle::Random;

impl Run<'_> {
    /// Makes the longest level that it can before the run is interrupted, or until it has one of
    /// `max_length`. Returns `None` if it has found no level at all.
    pub fn hardest_level(&self, seed: u64, max_length: u32) -> Option<Level> {
        let mut random = Random::new(seed);
        let first_success = FirstSuccess::default();
        let attempt_ranked =
            |rank| LevelAttempt::longest(random.bits(), max_length, u64::MAX, rank, &first_success);
        let attempts: Vec<LevelAttempt> = (0..self.thread_count()).map(attempt_ranked).collect();
        let results = self.in_parallel(&attempts, |attempt| attempt.run(self).level);
        attempts[0].best_of(results)
    }
}
