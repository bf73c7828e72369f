//! Makes a set of levels whose lengths rise evenly.
//!
//! The range of lengths is divided into a band for each level. The bands are filled in rounds, whose
//! attempts run in parallel but are taken in order, so the number of threads changes nothing.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

use super::attempt::{AttemptResult, FirstSuccess, LevelAttempt};
use super::band::{Band, divide};
use super::evaluator::WORK_PER_SECOND;
use super::level::Level;
use super::run::Run;
use super::similarity::Variety;
use crate::puzzle::Random;

/// The work of an attempt in the first round. It doubles in each further round.
const FIRST_WORK: u64 = WORK_PER_SECOND * 3 / 4;
/// After this many rounds, the bands that are still open stay so.
const ROUNDS: u32 = 10;

/// The bands that are still open in this round are hard to fill. From then on, levels may be more
/// alike.
const FIRST_LATE_ROUND: u32 = 2;
/// The open bands of a late round share at least this many attempts, so that threads have work.
const ATTEMPTS_IN_LATE_ROUND: usize = 8;

/// How many attempts find out how long the levels of a model can be, if no longest is given.
const TRIAL_COUNT: usize = 4;
/// If no shortest length is given, it is this fraction (one in so many) of the longest.
const LENGTH_RATIO: u32 = 10;

/// The levels that are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// How many levels there are to be.
    pub count: usize,
    /// The shortest that a level may be, if that is limited.
    pub min_length: Option<u32>,
    /// The longest that a level may be, if that is limited.
    pub max_length: Option<u32>,
    /// If this is given, a level as short as this is taken when no longer one is found soon.
    pub fallback_length: Option<u32>,
    /// Of how many levels of about one length the most difficult is taken.
    pub choices: usize,
    /// The seed from which every choice follows.
    pub seed: u64,
}

/// The set while it is being made.
struct Grading<'a> {
    run: &'a Run<'a>,
    wanted: Wanted,
    random: Random,
    levels: Vec<Level>,
    open_bands: Vec<Band>,
    /// The trials that no band has taken. They are better than nothing if the run is cut short.
    spare_levels: Vec<Level>,
    /// How much a new level must differ from the others.
    variety: Variety,
}

impl Run<'_> {
    /// Makes the wanted levels, sorted by length. There are fewer if the run is interrupted, or if
    /// no more can be found.
    pub fn graded_levels(&self, wanted: Wanted) -> Vec<Level> {
        let mut grading = Grading {
            run: self,
            wanted,
            random: Random::new(wanted.seed),
            levels: Vec::new(),
            open_bands: Vec::new(),
            spare_levels: Vec::new(),
            variety: Variety::Wide,
        };
        grading.fill_bands();
        let mut levels = grading.levels;
        levels.sort_by(|first, second| {
            let by_score = first
                .difficulty
                .score()
                .total_cmp(&second.difficulty.score());
            first.length().cmp(&second.length()).then(by_score)
        });
        levels
    }
}

impl Wanted {
    fn lengths(self) -> RangeInclusive<u32> {
        let shortest = self.fallback_length.or(self.min_length);
        shortest.unwrap_or(1)..=self.max_length.unwrap_or(u32::MAX)
    }
}

impl Grading<'_> {
    fn fill_bands(&mut self) {
        self.plan_bands();
        for round in 0..ROUNDS {
            if self.open_bands.is_empty() || self.run.check().is_err() {
                break;
            }
            let is_worth_another_round = self.run_round(round);
            if !is_worth_another_round {
                break;
            }
        }
        self.take_nearest_levels(|_| true);
        for band in &mut self.open_bands {
            band.nearest = self.spare_levels.pop();
        }
        self.take_nearest_levels(|_| true);
    }

    fn plan_bands(&mut self) {
        let trial = match self.wanted.max_length {
            Some(_) => None,
            None => self.run_trials(),
        };
        let trial_length = trial.as_ref().map_or(1, Level::length);
        let max_length = self.wanted.max_length.unwrap_or(trial_length);
        let default_min = (max_length / LENGTH_RATIO).max(2).min(max_length);
        let min_length = self.wanted.min_length.unwrap_or(default_min);
        for mut lengths in divide(min_length..=max_length.max(min_length), self.wanted.count) {
            // If the trials fell short of even the shortest length, any level from there up will do.
            if self.wanted.max_length.is_none() && max_length < min_length {
                lengths = min_length..=u32::MAX;
            }
            self.open_bands.push(Band {
                lengths,
                nearest: None,
            });
        }
        if let Some(last_band) = self.open_bands.last_mut() {
            last_band.nearest = trial;
        }
        self.take_nearest_levels(Band::is_nearly_filled);
    }

    /// Makes a few levels that are as long as the first round can make them, and returns one of
    /// middling length, which other attempts can be expected to match.
    fn run_trials(&mut self) -> Option<Level> {
        let first_success = FirstSuccess::default();
        let attempt_ranked = |rank| {
            LevelAttempt::longest(
                self.random.bits(),
                u32::MAX,
                FIRST_WORK,
                rank,
                &first_success,
            )
        };
        let attempts: Vec<LevelAttempt> = (0..TRIAL_COUNT).map(attempt_ranked).collect();
        let results = self
            .run
            .in_parallel(&attempts, |attempt| attempt.run(self.run).level);
        let mut levels: Vec<Level> = results.into_iter().flatten().collect();
        levels.sort_by_key(Level::length);
        let trial = (!levels.is_empty()).then(|| levels.remove(levels.len() / 2));
        self.spare_levels = levels;
        trial
    }

    /// Attempts each open band, and returns whether another round could be of any use.
    fn run_round(&mut self, round: u32) -> bool {
        let count_before = self.levels.len();
        if round == FIRST_LATE_ROUND {
            self.variety = Variety::Narrow;
        }
        let results = self.attempt_open_bands(round);
        let is_out_of_work = results.iter().any(|result| result.is_out_of_work);
        for (band, result) in self.open_bands.iter_mut().zip(results) {
            band.offer(result.level);
        }
        // After the first round, a level of another length is better than a long wait.
        self.take_nearest_levels(|band| round > 0 || band.is_nearly_filled());
        for band in &mut self.open_bands {
            band.widen(self.wanted.lengths(), round);
        }
        round <= FIRST_LATE_ROUND || is_out_of_work || self.levels.len() > count_before
    }

    /// Returns the best level that one round's attempts have made for each open band.
    fn attempt_open_bands(&mut self, round: u32) -> Vec<AttemptResult> {
        let band_count = self.open_bands.len();
        let ranks = match round {
            ..FIRST_LATE_ROUND => 1,
            _ => ATTEMPTS_IN_LATE_ROUND.div_ceil(band_count),
        };
        let first_successes = Vec::from_iter((0..band_count).map(|_| FirstSuccess::default()));
        let mut attempts = Vec::new();
        for rank in 0..ranks {
            for (band, first_success) in self.open_bands.iter().zip(&first_successes) {
                attempts.push(LevelAttempt {
                    seed: self.random.bits(),
                    lengths: band.lengths.clone(),
                    max_tidied_length: *self.wanted.lengths().end(),
                    work: FIRST_WORK << round,
                    choices: self.wanted.choices,
                    origin: band.origin(self.wanted.fallback_length),
                    others: &self.levels,
                    variety: self.variety,
                    rank,
                    first_success,
                });
            }
        }
        let results = self.run.in_parallel(&attempts, |attempt| {
            let result = attempt.run(self.run);
            let level = result.level.as_ref();
            if attempt.rank == 0 && level.is_some_and(|level| attempt.is_met_by(level)) {
                self.run.status.levels.fetch_add(1, Relaxed);
            }
            result
        });
        let best_for = |band: usize| {
            let own_results = || results[band..].iter().step_by(band_count);
            AttemptResult {
                level: attempts[band].best_of(own_results().map(|result| result.level.clone())),
                is_out_of_work: own_results().any(|result| result.is_out_of_work),
            }
        };
        (0..band_count).map(best_for).collect()
    }

    /// Closes each band for which `should_take` is true with its nearest level, if that is usable.
    fn take_nearest_levels(&mut self, should_take: impl Fn(&Band) -> bool) {
        let allowed_lengths = self.wanted.lengths();
        let levels = &mut self.levels;
        self.open_bands.retain_mut(|band| {
            band.nearest
                .take_if(|level| level.is_near_copy_of_any(levels, self.variety));
            let is_due = should_take(band);
            let is_usable = |level: &mut Level| allowed_lengths.contains(&level.length());
            let Some(level) = band.nearest.take_if(|level| is_due && is_usable(level)) else {
                return true;
            };
            levels.push(level);
            false
        });
        self.run.status.levels.store(self.levels.len(), Relaxed);
    }
}
