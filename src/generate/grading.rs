//! Makes a set of levels whose lengths rise evenly.
//!
//! The range of lengths is divided into a slot for each level. The slots are filled in rounds, whose
//! attempts run in parallel but are taken in order, so the number of threads changes nothing.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

use super::attempt::{Attempt, FirstSuccess};
use super::evaluator::WORK_PER_SECOND;
use super::level::Level;
use super::run::Run;
use crate::puzzle::Random;

/// The work of an attempt in the first round. It doubles in each further round.
const FIRST_WORK: u64 = WORK_PER_SECOND * 3 / 4;
/// After this many rounds, the slots that are still open stay so.
const ROUNDS: u32 = 10;

/// From this round on, the open slots share at least this many attempts. Such slots are hard to
/// fill, and may be too few to give every thread work.
const FIRST_WIDE_ROUND: u32 = 2;
const ATTEMPTS_IN_WIDE_ROUND: usize = 8;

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
    /// Of how many levels of about one length the most difficult is taken.
    pub choices: usize,
    /// The seed from which every choice follows.
    pub seed: u64,
}

/// A place in the set that has no level yet.
struct Slot {
    /// The lengths that suit the place.
    lengths: RangeInclusive<u32>,
    /// The longest level so far that is too short for the place.
    nearest: Option<Level>,
}

/// The set while it is being made.
struct Grading<'a> {
    run: &'a Run<'a>,
    wanted: Wanted,
    random: Random,
    levels: Vec<Level>,
    open_slots: Vec<Slot>,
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
            open_slots: Vec::new(),
        };
        grading.fill_slots();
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
        self.min_length.unwrap_or(1)..=self.max_length.unwrap_or(u32::MAX)
    }
}

impl Grading<'_> {
    fn fill_slots(&mut self) {
        self.plan_slots();
        for round in 0..ROUNDS {
            if self.open_slots.is_empty() || self.run.check().is_err() {
                break;
            }
            self.run_round(round);
        }
        self.take_nearest_levels(|_| true);
    }

    fn plan_slots(&mut self) {
        let mut trials = match self.wanted.max_length {
            Some(_) => Vec::new(),
            None => self.run_trials(),
        };
        // Other attempts can be expected to match the trials that did not have the most luck.
        let usual_length = trials.get(trials.len() / 2).map_or(1, Level::length);
        let max_length = self.wanted.max_length.unwrap_or(usual_length);
        let default_min = (max_length / LENGTH_RATIO).max(2).min(max_length);
        let min_length = self.wanted.min_length.unwrap_or(default_min);
        let ranges = divide(min_length..=max_length.max(min_length), self.wanted.count);
        for lengths in ranges.into_iter().rev() {
            let nearest = trials.pop();
            self.open_slots.insert(0, Slot { lengths, nearest });
        }
        self.take_nearest_levels(|slot| {
            let length = slot.nearest.as_ref().map(Level::length);
            length >= Some(*slot.lengths.start())
        });
    }

    /// Makes a few levels that are as long as the first round can make them, shortest first.
    fn run_trials(&mut self) -> Vec<Level> {
        let first_success = FirstSuccess::default();
        let attempt_ranked = |rank| Attempt {
            seed: self.random.bits(),
            lengths: u32::MAX..=u32::MAX,
            work: FIRST_WORK,
            choices: 1,
            origin: None,
            others: &[],
            rank,
            first_success: &first_success,
        };
        let attempts: Vec<Attempt> = (0..TRIAL_COUNT).map(attempt_ranked).collect();
        let results = self
            .run
            .in_parallel(&attempts, |attempt| attempt.run(self.run));
        let mut levels: Vec<Level> = results.into_iter().flatten().collect();
        levels.sort_by_key(Level::length);
        levels
    }

    fn run_round(&mut self, round: u32) {
        let results = self.attempt_open_slots(round);
        for (slot, result) in self.open_slots.iter_mut().zip(results) {
            slot.offer(result);
        }
        // The first round is strict. After that, a shorter level is better than a long wait.
        self.take_nearest_levels(|slot| round > 0 || slot.is_filled());
        for slot in &mut self.open_slots {
            slot.widen(self.wanted.lengths(), round);
        }
    }

    /// Returns the best level that one round's attempts have made for each open slot.
    fn attempt_open_slots(&mut self, round: u32) -> Vec<Option<Level>> {
        let slot_count = self.open_slots.len();
        let ranks = match round {
            ..FIRST_WIDE_ROUND => 1,
            _ => ATTEMPTS_IN_WIDE_ROUND.div_ceil(slot_count),
        };
        let first_successes = Vec::from_iter((0..slot_count).map(|_| FirstSuccess::default()));
        let mut attempts = Vec::new();
        for rank in 0..ranks {
            for (slot, first_success) in self.open_slots.iter().zip(&first_successes) {
                attempts.push(Attempt {
                    seed: self.random.bits(),
                    lengths: slot.lengths.clone(),
                    work: FIRST_WORK << round,
                    choices: self.wanted.choices,
                    origin: slot.nearest.as_ref().map(|level| &level.arrangement),
                    others: &self.levels,
                    rank,
                    first_success,
                });
            }
        }
        let results = self.run.in_parallel(&attempts, |attempt| {
            let level = attempt.run(self.run)?;
            if attempt.rank == 0 && attempt.is_met_by(&level) {
                self.run.status.levels.fetch_add(1, Relaxed);
            }
            Some(level)
        });
        let best_for = |slot: usize| {
            let own_results = results[slot..].iter().step_by(slot_count);
            attempts[slot].best_of(own_results.cloned())
        };
        (0..slot_count).map(best_for).collect()
    }

    /// Closes each slot for which `should_take` is true with its nearest level, if that is usable.
    fn take_nearest_levels(&mut self, should_take: impl Fn(&Slot) -> bool) {
        let allowed_lengths = self.wanted.lengths();
        let levels = &mut self.levels;
        self.open_slots.retain_mut(|slot| {
            slot.nearest
                .take_if(|level| level.is_near_copy_of_any(levels));
            let is_due = should_take(slot);
            let is_usable = |level: &mut Level| allowed_lengths.contains(&level.length());
            let Some(level) = slot.nearest.take_if(|level| is_due && is_usable(level)) else {
                return true;
            };
            levels.push(level);
            false
        });
        self.run.status.levels.store(self.levels.len(), Relaxed);
    }
}

impl Slot {
    fn offer(&mut self, level: Option<Level>) {
        if level.as_ref().map(Level::length) >= self.nearest.as_ref().map(Level::length) {
            self.nearest = level;
        }
    }

    fn is_filled(&self) -> bool {
        let nearest = self.nearest.as_ref();
        nearest.is_some_and(|level| self.lengths.contains(&level.length()))
    }

    /// Lets the slot take longer levels, in case its own lengths have only near copies left.
    fn widen(&mut self, allowed: RangeInclusive<u32>, round: u32) {
        let longest = self.lengths.end().saturating_add(1 << round);
        self.lengths = *self.lengths.start()..=longest.min(*allowed.end());
    }
}

/// Divides a range of lengths into `count` ranges that follow one another. If there are too few
/// lengths, some ranges are the same.
fn divide(lengths: RangeInclusive<u32>, count: usize) -> Vec<RangeInclusive<u32>> {
    let length_count = f64::from(lengths.end() - lengths.start()) + 1.0;
    // Where each level can have a length of its own, the growth comes on top of that.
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
