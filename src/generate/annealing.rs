//! Simulated annealing: a random walk among layouts that prefers those with long solutions.
//!
//! A layout is scored by the hardest start among all the positions that can be reached in it, and
//! the walk goes on from that start. So one search judges thousands of starts.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::arrangement::Arrangement;
use super::background::Grids;
use super::evaluator::{Evaluator, WORK_PER_SECOND};
use super::run::{Interruption, Run};
use super::variation::{Candidate, Explored, Variator};
use crate::solver::{Finding, SurveyLimits};

/// A layout whose score is lower by this much is taken about one time in three.
const TEMPERATURE: f64 = 0.035;
/// How much a slow search counts against a layout, compared with a short solution.
const WORK_PENALTY: f64 = 0.1;

/// Every search may take this much work.
const LEAST_SEARCH_WORK: u64 = 60_000;
/// A search may also take this many times the work of the present layout's. So the walk can grow
/// into large puzzles, but wastes little on them.
const SEARCH_GROWTH: u64 = 3;

/// The walk begins afresh if it has had no new record for as long as the last one took, and then
/// for this much more work.
const EXTRA_WORK_BEFORE_RESTART: u64 = WORK_PER_SECOND;

/// If a walk meets fewer different layouts than this, it may have met all that there are.
const FEW_LAYOUTS: usize = 200;
/// A walk has run out of layouts after this many proposals for each layout that it has met.
const PROPOSALS_PER_LAYOUT: usize = 40;

/// How far the walk has come since it last began afresh.
#[derive(Default)]
struct SinceRestart {
    /// How much work had been done when it began.
    began_at: u64,
    /// The longest solution that it has had.
    record: u32,
    /// How much work it had done when it set that record.
    work_to_record: u64,
}

/// A walk among the layouts of one model.
pub struct Annealer<'a> {
    variator: Variator<'a>,
    /// No start is taken whose solution is longer than this.
    max_length: u32,
    /// The most work that one search may take.
    max_search_work: u64,
    /// The work that a search may take while the walk has found no layout that can be solved.
    first_search_work: u64,
    /// Where the walk is. `None` until a layout has been found that can be solved.
    current: Option<Explored>,
    since_restart: SinceRestart,
    /// A hash of each layout that has been tried since the walk last moved.
    tried: FxHashSet<u64>,
    /// A hash of each of the first layouts that were ever tried, up to `FEW_LAYOUTS` of them.
    first_layouts: FxHashSet<u64>,
    /// How many layouts have been proposed, whether or not they fitted or were new.
    proposal_count: usize,
}

impl<'a> Annealer<'a> {
    /// Prepares a walk whose choices follow from `seed`.
    pub fn new(
        run: &'a Run<'a>,
        seed: u64,
        max_length: u32,
        max_search_work: u64,
    ) -> Result<Self, Interruption> {
        Ok(Self {
            variator: Variator::new(run, seed)?,
            max_length,
            max_search_work,
            first_search_work: LEAST_SEARCH_WORK,
            current: None,
            since_restart: SinceRestart::default(),
            tried: FxHashSet::default(),
            first_layouts: FxHashSet::default(),
            proposal_count: 0,
        })
    }

    /// The layout that the walk is at, or `None` if it has found none that can be solved.
    pub fn candidate(&self) -> Option<&Candidate> {
        self.current.as_ref().map(|current| &current.candidate)
    }

    /// What loads and searches the walk's layouts.
    pub fn evaluator(&mut self) -> &mut Evaluator<'a> {
        &mut self.variator.evaluator
    }

    /// How much work has been done.
    pub fn work(&self) -> u64 {
        self.variator.evaluator.work
    }

    /// Whether the model has so few layouts that the walk has been through them many times.
    pub fn has_run_out_of_layouts(&self) -> bool {
        let layout_count = self.first_layouts.len();
        layout_count < FEW_LAYOUTS
            && self.proposal_count > PROPOSALS_PER_LAYOUT * (layout_count + 5)
    }

    /// Makes the walk go on from `arrangement`, or from a random layout if that cannot be solved.
    pub fn restart_at(&mut self, arrangement: &Arrangement) -> Result<(), Interruption> {
        self.forget_layout();
        let grids = self.variator.model.background.grids(arrangement);
        let limits = SurveyLimits {
            work: self.max_search_work,
            ..self.search_limits()
        };
        if let Finding::Solved(first) = self.variator.explore(&grids, limits)? {
            self.move_to(first);
        }
        Ok(())
    }

    /// Makes the walk go on from `arrangement`, with a limit on length that is one of `lengths`.
    pub fn restart_within(
        &mut self,
        arrangement: &Arrangement,
        lengths: RangeInclusive<u32>,
    ) -> Result<(), Interruption> {
        let count = u64::from(lengths.end().saturating_sub(*lengths.start())) + 1;
        self.max_length = lengths.start() + self.variator.changer.random.below(count) as u32;
        self.restart_at(arrangement)
    }

    /// Makes the walk go on from a random layout or, if the script makes the changes, the model's.
    pub fn restart(&mut self) -> Result<(), Interruption> {
        let model = self.variator.model;
        if model.has_change_hook {
            return self.restart_at(&model.own);
        }
        self.forget_layout();
        Ok(())
    }

    /// Begins afresh if the walk has long been getting nowhere. If no random layout can be solved,
    /// it tries the model's own.
    pub fn restart_if_stuck(&mut self) -> Result<(), Interruption> {
        let work = self.work() - self.since_restart.began_at;
        match self.current {
            None if work > 2 * self.max_search_work => self.restart_at(&self.variator.model.own),
            Some(_) if work > 2 * self.since_restart.work_to_record + EXTRA_WORK_BEFORE_RESTART => {
                self.restart()
            }
            _ => Ok(()),
        }
    }

    /// Tries one more layout, and returns whether the walk has moved to it.
    pub fn step(&mut self) -> Result<bool, Interruption> {
        self.proposal_count += 1;
        let Some(grids) = self.propose()? else {
            return Ok(false);
        };
        let hash = FxBuildHasher.hash_one(&grids);
        if self.first_layouts.len() < FEW_LAYOUTS {
            self.first_layouts.insert(hash);
        }
        // A walk that could drop the last gate or key would mostly find levels that have none.
        let lacks_layer = self.variator.model.background.empty_layer(&grids).is_some();
        if lacks_layer || !self.tried.insert(hash) {
            return Ok(false);
        }
        let limits = self.search_limits();
        match self.variator.explore(&grids, limits)? {
            Finding::Solved(next) if self.accepts(&next.candidate) => {
                self.move_to(next);
                return Ok(true);
            }
            // Perhaps every layout of this model takes a long search.
            Finding::Unknown if self.current.is_none() => {
                self.first_search_work = limits.work + limits.work / 8;
            }
            _ => {}
        }
        Ok(false)
    }

    /// The next layout to try, or `None` if the change that was picked does not fit.
    fn propose(&mut self) -> Result<Option<Grids>, Interruption> {
        let Some(current) = &mut self.current else {
            return Ok(Some(self.variator.scatter()));
        };
        match current.distant.take() {
            Some(distant) => Ok(Some(self.variator.model.background.grids(&distant))),
            None => self
                .variator
                .vary(&current.candidate.arrangement, &current.puzzle),
        }
    }

    fn search_limits(&self) -> SurveyLimits {
        let work = match self.candidate() {
            Some(candidate) => LEAST_SEARCH_WORK + SEARCH_GROWTH * candidate.work,
            None => self.first_search_work,
        };
        // A variation of a layout with too many positions is not worth searching to its end.
        let is_large = self
            .current
            .as_ref()
            .is_some_and(|current| !current.is_complete);
        SurveyLimits {
            max_length: self.max_length,
            work: work.min(self.max_search_work),
            work_once_solved: if is_large { LEAST_SEARCH_WORK } else { work },
        }
    }

    /// Whether to move to `next`. A layout with a lower score is taken by chance.
    fn accepts(&mut self, next: &Candidate) -> bool {
        let Some(current) = self.candidate() else {
            return true;
        };
        let gain = score(next) - score(current);
        self.variator.changer.random.fraction() < (gain / TEMPERATURE).exp()
    }

    fn forget_layout(&mut self) {
        self.current = None;
        self.tried.clear();
        self.since_restart = SinceRestart {
            began_at: self.work(),
            ..SinceRestart::default()
        };
    }

    fn move_to(&mut self, next: Explored) {
        if next.candidate.length > self.since_restart.record {
            self.since_restart.record = next.candidate.length;
            self.since_restart.work_to_record = self.work() - self.since_restart.began_at;
        }
        self.tried.clear();
        self.current = Some(next);
    }
}

/// A longer solution scores more. So does a quicker search, which lets more layouts be tried.
fn score(candidate: &Candidate) -> f64 {
    // The additions stop small differences between very small numbers from counting for much.
    let length = f64::from(candidate.length + 2);
    let work = (candidate.work + LEAST_SEARCH_WORK / 2) as f64;
    length.ln() - WORK_PENALTY * work.ln()
}
