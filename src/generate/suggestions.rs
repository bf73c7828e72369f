//! Variations of a model's own layout, for its designer to choose from. Nothing is tidied away.

use super::evaluator::WORK_PER_SECOND;
use super::level::Level;
use super::run::{Interruption, Run};
use super::similarity::have_same_features;
use super::variation::{Candidate, Variator};
use crate::edit::Layout;
use crate::puzzle::Random;
use crate::solver::{Finding, SurveyLimits};

/// How many times each suggestion's layout is changed. With no change, only the start differs.
const CHANGE_COUNTS: [usize; 8] = [0, 1, 1, 2, 3, 5, 2, 4];

/// The most suggestions that are made.
pub const MAX_SUGGESTIONS: usize = 6;

/// The work that goes into one suggestion, unless its first change takes longer to find.
const USUAL_WORK: u64 = WORK_PER_SECOND / 10;
/// The most work that goes into one suggestion, or into one search.
const MOST_WORK: u64 = WORK_PER_SECOND / 2;

/// A variation of a layout.
pub struct Suggestion {
    /// The whole layout.
    pub layout: Layout,
    /// The length of its shortest solution.
    pub par: u32,
}

impl Run<'_> {
    /// Makes a few different variations of the model's layout, sorted by length. The layout itself
    /// need not be one that can be solved.
    pub fn suggestions(&self, seed: u64) -> Vec<Suggestion> {
        let mut random = Random::new(seed);
        let mut levels: Vec<Level> = Vec::new();
        for change_count in CHANGE_COUNTS {
            if levels.len() == MAX_SUGGESTIONS {
                break;
            }
            let result = self.variation(change_count, random.bits());
            let Some(Some(level)) = self.unless_interrupted(result) else {
                continue;
            };
            if self.is_new(&level, &levels) {
                levels.push(level);
            }
        }
        levels.sort_by_key(Level::length);
        let to_suggestion = |level: &Level| Suggestion {
            layout: self.model.layout_with(&level.grids),
            par: level.length(),
        };
        levels.iter().map(to_suggestion).collect()
    }

    /// Whether `level` differs by more than its letters from the model, and from each of `others`.
    fn is_new(&self, level: &Level, others: &[Level]) -> bool {
        let is_same = |arrangement| have_same_features(self.model, &level.arrangement, arrangement);
        !is_same(&self.model.own) && !others.iter().any(|other| is_same(&other.arrangement))
    }

    /// Changes the model's layout up to `change_count` times, each of which makes it longer. If no
    /// change does, the result is the longest of those that were tried.
    fn variation(&self, change_count: usize, seed: u64) -> Result<Option<Level>, Interruption> {
        let mut variator = Variator::new(self, seed)?;
        let own_grids = self.model.background.grids(&self.model.own);
        let own = match variator.explore(&own_grids, limits(MOST_WORK))? {
            Finding::Solved(explored) => Some(explored.candidate),
            Finding::NoSolution | Finding::Unknown => None,
        };
        let best = match change_count {
            0 => own,
            _ => self.longest_variation(&mut variator, own, change_count)?,
        };
        match best {
            Some(best) => Level::exactly(&mut variator.evaluator, &best),
            None => Ok(None),
        }
    }

    /// Returns the longest layout that has been reached from the model's. `own` is that layout, if
    /// it can be solved.
    fn longest_variation(
        &self,
        variator: &mut Variator,
        own: Option<Candidate>,
        mut changes_left: usize,
    ) -> Result<Option<Candidate>, Interruption> {
        let puzzle = variator.evaluator.load_model()?;
        let search_work = own.as_ref().map_or(MOST_WORK / 8, |own| 4 * own.work);
        let limits = limits(search_work.max(USUAL_WORK / 16));
        let mut origin = self.model.own.clone();
        let mut length_to_beat = own.map_or(0, |own| own.length);
        let mut best: Option<Candidate> = None;
        let began_at = variator.evaluator.work;
        while changes_left > 0 {
            let allowed_work = if best.is_some() {
                USUAL_WORK
            } else {
                MOST_WORK
            };
            if variator.evaluator.work - began_at > allowed_work {
                break;
            }
            let Some(grids) = variator.vary(&origin, &puzzle)? else {
                continue;
            };
            let Finding::Solved(explored) = variator.explore(&grids, limits)? else {
                continue;
            };
            let candidate = explored.candidate;
            // A change that leaves the length as it is has most likely changed nothing that matters.
            if candidate.length == length_to_beat {
                continue;
            }
            if candidate.length > length_to_beat {
                length_to_beat = candidate.length;
                origin = candidate.arrangement.clone();
                changes_left -= 1;
            }
            if candidate.length > best.as_ref().map_or(0, |best| best.length) {
                best = Some(candidate);
            }
        }
        Ok(best)
    }
}

fn limits(work: u64) -> SurveyLimits {
    SurveyLimits {
        max_length: u32::MAX,
        work: work.min(MOST_WORK),
        work_once_solved: USUAL_WORK / 8,
    }
}
