//! Makes a set of levels whose lengths rise evenly.
//!
//! The range of lengths is divided into a band for each level. The bands are filled in rounds, whose
//! attempts run in parallel but are taken in order, so the number of threads changes nothing.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

use super::arrangement::Arrangement;
use super::attempt::{Attempt, AttemptResult, FirstSuccess};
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

/// The first round takes a level that misses its band by this fraction (one in so many).
const TOLERANCE_DIVISOR: u32 = 8;

/// How many attempts find out how long the levels of a model can be, if no longest is given.
const TRIAL_COUNT: usize = 4;
/// If no shortest length is given, it is this fraction (one in so many) of the longest.
const LENGTH_RATIO: u32 = 10;
/// Lengths grow with this power of a level's number, so that the early steps are the smallest.
const GROWTH_POWER: f64 = 1.4;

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

/// A band of lengths, for which one level is still to be made.
struct Band {
    /// The lengths that are wanted.
    lengths: RangeInclusive<u32>,
    /// The level so far whose length comes nearest to `lengths`.
    nearest: Option<Level>,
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
            let can_go_on = !self.open_bands.is_empty() && self.run.check().is_ok();
            if !can_go_on || !self.run_round(round) {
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

    /// Makes a few levels that are as long as the first round can make them, and returns one that
    /// other attempts can be expected to match, because it did not have the most luck.
    fn run_trials(&mut self) -> Option<Level> {
        let first_success = FirstSuccess::default();
        let attempt_ranked = |rank| {
            Attempt::longest(
                self.random.bits(),
                u32::MAX,
                FIRST_WORK,
                rank,
                &first_success,
            )
        };
        let attempts: Vec<Attempt> = (0..TRIAL_COUNT).map(attempt_ranked).collect();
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
                attempts.push(Attempt {
                    seed: self.random.bits(),
                    lengths: band.lengths.clone(),
                    max_tidied_length: *self.wanted.lengths().end(),
                    work: FIRST_WORK << round,
                    choices: self.wanted.choices,
                    origin: band.origin(self.wanted),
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

impl Band {
    fn offer(&mut self, level: Option<Level>) {
        let levels = [level, self.nearest.take()].into_iter().flatten();
        self.nearest = levels.min_by_key(|level| level.distance_from(&self.lengths));
    }

    /// The layout from which the next attempt goes on. There is none if the nearest level is
    /// shorter than the fallback length, because a random layout then gets further sooner.
    fn origin(&self, wanted: Wanted) -> Option<&Arrangement> {
        let nearest = self.nearest.as_ref()?;
        let is_promising = nearest.length() >= wanted.fallback_length.unwrap_or(0);
        is_promising.then_some(&nearest.arrangement)
    }

    /// Whether the nearest level is so near that another round would gain little.
    fn is_nearly_filled(&self) -> bool {
        let tolerance = self.lengths.start() / TOLERANCE_DIVISOR;
        let nearest = self.nearest.as_ref();
        nearest.is_some_and(|level| level.distance_from(&self.lengths) <= tolerance)
    }

    /// Lets the band take more lengths, in case its own have only near copies left. After the first
    /// round it gains a few longer ones, and after any other round many on both sides.
    fn widen(&mut self, allowed: RangeInclusive<u32>, round: u32) {
        let mut shortest = *self.lengths.start();
        let mut longest = *self.lengths.end();
        if round == 0 {
            longest = longest.saturating_add(longest / 4 + 2);
        } else {
            shortest -= shortest / 3;
            longest = longest.saturating_mul(4);
        }
        self.lengths = shortest.max(*allowed.start())..=longest.min(*allowed.end());
    }
}

/// Divides a range of lengths into `count` ranges that follow one another. If there are too few
/// lengths, some ranges are the same.
fn divide(lengths: RangeInclusive<u32>, count: usize) -> Vec<RangeInclusive<u32>> {
    let length_count = f64::from(lengths.end() - lengths.start()) + 1.0;
    // Each range first gets one length, if there are enough. Later ranges get more of the rest.
    let even_share = length_count.min(count as f64);
    let start_of = |number: usize| {
        let fraction = number as f64 / count as f64;
        let growth = (length_count - even_share) * fraction.powf(GROWTH_POWER);
        u64::from(*lengths.start()) + (even_share * number as f64 / count as f64 + growth) as u64
    };
    let range_of = |number: usize| {
        let start = start_of(number);
        let end = (start_of(number + 1) - 1).max(start);
        start as u32..=end as u32
    };
    (0..count).map(range_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_range_is_divided_into_ranges_that_grow_and_leave_no_gap() {
        let ranges = divide(10..=80, 5);
        assert_eq!(ranges, [10..=16, 17..=29, 30..=44, 45..=61, 62..=80]);
    }

    #[test]
    fn a_narrow_range_gives_each_length_to_several_levels() {
        assert_eq!(divide(4..=5, 4), [4..=4, 4..=4, 5..=5, 5..=5]);
    }

    #[test]
    fn the_widest_range_can_be_divided() {
        assert_eq!(divide(1..=u32::MAX, 1), [1..=u32::MAX]);
    }
}
