//! One attempt to make a level of a certain length, on one thread and with a fixed effort.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::annealing::Annealer;
use super::arrangement::Arrangement;
use super::evaluator::WORK_PER_SECOND;
use super::level::Level;
use super::run::{Interruption, Run};
use super::similarity::Variety;
use super::variation::Candidate;

/// One search may take this fraction (one in so many) of an attempt's work.
const SEARCH_WORK_DIVISOR: u64 = 8;

/// The walk moves this many times between two layouts that are made into levels.
const MOVES_BETWEEN_LEVELS: usize = 6;

/// An attempt gives up after this many near copies, because the model may have nothing else left.
const MAX_NEAR_COPIES: usize = 16;

/// The longest layout so far is first made into a level after this much work. The interval then
/// doubles, up to a limit, so that an attempt that is cut short has something to show.
const FIRST_INTERVAL: u64 = WORK_PER_SECOND / 8;
const LONGEST_INTERVAL: u64 = WORK_PER_SECOND;

/// What an attempt is to make, and how hard it tries.
#[derive(Clone)]
pub struct LevelAttempt<'a> {
    /// The seed from which all of its choices follow.
    pub seed: u64,
    /// The lengths that are wanted.
    pub lengths: RangeInclusive<u32>,
    /// Tidying can make a level longer than is wanted. It is of no use if it is longer than this.
    pub max_tidied_length: u32,
    /// The work after which it gives up.
    pub work: u64,
    /// How many levels of those lengths it makes, of which it returns the most difficult.
    pub choices: usize,
    /// The layout to begin with. `None` begins with a random one.
    pub origin: Option<&'a Arrangement>,
    /// The levels of which it must make no near copy.
    pub others: &'a [Level],
    /// How much the level must differ from each of `others`.
    pub variety: Variety,
    /// The attempt's place among those at the same level.
    pub rank: usize,
    /// The first of the attempts at the same level that has succeeded.
    pub first_success: &'a FirstSuccess,
}

/// What an attempt has achieved.
#[derive(Default)]
pub struct AttemptResult {
    /// A level of one of the wanted lengths or, failing that, the one that comes nearest.
    pub level: Option<Level>,
    /// Whether the attempt ran out of work, so that a longer one might do better.
    pub is_out_of_work: bool,
}

/// Lets attempts at the same level stop once one that comes before them has succeeded.
pub struct FirstSuccess(AtomicUsize);

/// The state of an attempt that is under way.
struct AttemptState<'a> {
    attempt: &'a LevelAttempt<'a>,
    annealer: Annealer<'a>,
    /// The longest layout that is too short, unless it has been made into a level already.
    longest: Option<Candidate>,
    /// The best level so far.
    best: Option<Level>,
    /// How many levels of the wanted lengths have been made.
    choice_count: usize,
    /// How many levels have turned out to be near copies.
    copy_count: usize,
}

impl Default for FirstSuccess {
    fn default() -> Self {
        Self(AtomicUsize::new(usize::MAX))
    }
}

impl<'a> LevelAttempt<'a> {
    /// An attempt to make one level that is as long as it can be, up to `max_length`.
    pub fn longest(
        seed: u64,
        max_length: u32,
        work: u64,
        rank: usize,
        first_success: &'a FirstSuccess,
    ) -> Self {
        Self {
            seed,
            lengths: max_length..=max_length,
            max_tidied_length: max_length,
            work,
            choices: 1,
            origin: None,
            others: &[],
            variety: Variety::Wide,
            rank,
            first_success,
        }
    }

    /// Makes the attempt. If the run is interrupted, the result has the best level so far.
    pub fn run(&self, run: &Run) -> AttemptResult {
        let Some(mut state) = run.unless_interrupted(AttemptState::new(self, run)) else {
            return AttemptResult::default();
        };
        run.unless_interrupted(state.search());
        if state.choice_count > 0 {
            self.first_success.0.fetch_min(self.rank, Relaxed);
        }
        AttemptResult {
            is_out_of_work: state.work() >= self.work,
            level: state.best,
        }
    }

    /// Chooses among the results of some attempts like this one, in the order of their ranks: the
    /// first that has a wanted length, or else the one that comes nearest.
    pub fn best_of(&self, results: impl IntoIterator<Item = Option<Level>>) -> Option<Level> {
        let mut best: Option<Level> = None;
        for level in results.into_iter().flatten() {
            if self.is_met_by(&level) {
                return Some(level);
            }
            if best.as_ref().is_none_or(|best| self.prefers(&level, best)) {
                best = Some(level);
            }
        }
        best
    }

    fn is_superseded(&self) -> bool {
        self.first_success.0.load(Relaxed) < self.rank
    }

    /// Whether a level has one of the wanted lengths.
    pub fn is_met_by(&self, level: &Level) -> bool {
        self.lengths.contains(&level.length())
    }

    /// Whether `level` is nearer to the wanted lengths than `other`, or as near and more difficult.
    fn prefers(&self, level: &Level, other: &Level) -> bool {
        let merit = |level: &Level| {
            (
                Reverse(level.distance_from(&self.lengths)),
                level.difficulty.score(),
            )
        };
        merit(level) > merit(other)
    }
}

impl<'a> AttemptState<'a> {
    fn new(attempt: &'a LevelAttempt<'a>, run: &'a Run<'a>) -> Result<Self, Interruption> {
        let max_search_work = (attempt.work / SEARCH_WORK_DIVISOR).min(WORK_PER_SECOND);
        let max_length = *attempt.lengths.end();
        let mut annealer = Annealer::new(run, attempt.seed, max_length, max_search_work)?;
        match attempt.origin {
            Some(origin) => annealer.restart_at(origin)?,
            None => annealer.restart()?,
        }
        Ok(Self {
            attempt,
            annealer,
            longest: None,
            best: None,
            choice_count: 0,
            copy_count: 0,
        })
    }

    fn search(&mut self) -> Result<(), Interruption> {
        let mut moves_to_wait: usize = 0;
        let mut next_checkpoint = FIRST_INTERVAL;
        while !self.is_finished() {
            self.annealer.evaluator().run.check()?;
            if self.attempt.is_superseded() {
                return Ok(());
            }
            if self.annealer.step()? {
                moves_to_wait = moves_to_wait.saturating_sub(1);
                if let Some(candidate) = self.note_move()
                    && moves_to_wait == 0
                {
                    self.offer(&candidate)?;
                    moves_to_wait = MOVES_BETWEEN_LEVELS;
                }
            }
            self.annealer.restart_if_stuck()?;
            if self.work() > next_checkpoint {
                self.offer_longest()?;
                next_checkpoint = self.work() + self.work().min(LONGEST_INTERVAL);
            }
        }
        self.offer_longest()
    }

    fn is_finished(&self) -> bool {
        self.work() >= self.attempt.work
            || self.choice_count >= self.attempt.choices
            || self.copy_count >= MAX_NEAR_COPIES
            || self.annealer.has_run_out_of_layouts()
    }

    /// Notes the layout that the walk has moved to, and returns it if it is long enough.
    fn note_move(&mut self) -> Option<Candidate> {
        let candidate = self.annealer.candidate()?;
        if candidate.length >= *self.attempt.lengths.start() {
            return Some(candidate.clone());
        }
        let longest = self.longest.as_ref().map_or(0, |longest| longest.length);
        if candidate.length > longest.max(self.best.as_ref().map_or(0, Level::length)) {
            self.longest = Some(candidate.clone());
        }
        None
    }

    fn offer_longest(&mut self) -> Result<(), Interruption> {
        match self.longest.take() {
            Some(longest) if self.choice_count == 0 => self.offer(&longest),
            _ => Ok(()),
        }
    }

    /// Makes a candidate into a level, and keeps that if it is the best so far.
    fn offer(&mut self, candidate: &Candidate) -> Result<(), Interruption> {
        let evaluator = self.annealer.evaluator();
        let Some(level) = Level::tidied(evaluator, candidate)? else {
            return Ok(());
        };
        if level.length() > self.attempt.max_tidied_length {
            return Ok(());
        }
        if level.is_near_copy_of_any(self.attempt.others, self.attempt.variety) {
            self.copy_count += 1;
            // A small model has few starts of one length, so the walk aims at another.
            let lengths = &self.attempt.lengths;
            let longest = level.length().saturating_mul(2).min(*lengths.end());
            return self
                .annealer
                .restart_within(&level.arrangement, *lengths.start()..=longest);
        }
        evaluator.run.note_length(level.length());
        if self.attempt.is_met_by(&level) {
            self.choice_count += 1;
        }
        let best = self.best.as_ref();
        if best.is_none_or(|best| self.attempt.prefers(&level, best)) {
            self.best = Some(level);
        }
        Ok(())
    }

    fn work(&self) -> u64 {
        self.annealer.work()
    }
}
