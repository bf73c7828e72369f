//! A finished level, which has been loaded as the game loads it, and has a proven par.

use std::ops::RangeInclusive;

use super::arrangement::Arrangement;
use super::background::Grids;
use super::difficulty::Difficulty;
use super::evaluator::Evaluator;
use super::run::Interruption;
use super::similarity::{Fingerprint, Variety};
use super::tidying::{limits_for, tidy, with_sealed_floor_filled};
use super::variation::Candidate;
use crate::solver::Finding;

/// A generated level.
#[derive(Clone)]
pub struct Level {
    /// The level's items.
    pub(super) arrangement: Arrangement,
    /// The level's grids.
    pub(super) grids: Grids,
    fingerprint: Fingerprint,
    /// The length of the level's shortest solution, and what lies on the way.
    pub difficulty: Difficulty,
    /// The start as rows of piece ids, with `_` for an empty cell and `+` for a wall.
    pub board: Vec<Vec<String>>,
}

impl Level {
    /// Makes a level of what matters in a candidate. Returns `None` if that cannot be judged, or if
    /// nothing is left on one of the layers that the model uses.
    pub(super) fn tidied(
        evaluator: &mut Evaluator,
        candidate: &Candidate,
    ) -> Result<Option<Self>, Interruption> {
        let model = evaluator.run.model;
        let Some(tidied) = tidy(evaluator, candidate)? else {
            return Ok(None);
        };
        let grids = model.background.grids(&tidied.arrangement);
        if let Some(field) = model.background.empty_layer(&grids) {
            evaluator
                .run
                .obstacles
                .idle_layer
                .get_or_init(|| field.to_owned());
            return Ok(None);
        }
        if let Some(loaded) = evaluator.load(&grids)? {
            let filled = Candidate {
                arrangement: with_sealed_floor_filled(model, &tidied.arrangement, &loaded),
                ..tidied
            };
            // A rule may let pieces jump to floor that no link leads to.
            if let Some(level) = Self::exactly(evaluator, &filled)? {
                return Ok(Some(level));
            }
        }
        Self::exactly(evaluator, &tidied)
    }

    /// Makes a level of a candidate as it is. Returns `None` unless it has the expected length when
    /// it is loaded as the game loads it.
    pub(super) fn exactly(
        evaluator: &mut Evaluator,
        candidate: &Candidate,
    ) -> Result<Option<Self>, Interruption> {
        let model = evaluator.run.model;
        let arrangement = candidate.arrangement.clone();
        let grids = model.background.grids(&arrangement);
        let Some(loaded) = evaluator.load_as_played(&grids)? else {
            return Ok(None);
        };
        let survey = evaluator.measure(&loaded, limits_for(candidate))?;
        let Finding::Solved(measurement) = survey.finding else {
            return Ok(None);
        };
        if measurement.length() != candidate.length || candidate.length == 0 {
            return Ok(None);
        }
        let rows = loaded.start.rows(&loaded.puzzle.board).into_iter();
        Ok(Some(Self {
            fingerprint: Fingerprint::of(model, &arrangement, &loaded.puzzle, &measurement.path),
            difficulty: Difficulty::of(&measurement, &loaded.puzzle.rules),
            board: rows
                .map(|row| row.into_iter().map(String::from).collect())
                .collect(),
            arrangement,
            grids,
        }))
    }

    /// The length of the level's shortest solution.
    pub fn length(&self) -> u32 {
        self.difficulty.length
    }

    /// Whether the level is much like any of `others`, which must have the same model.
    pub(super) fn is_near_copy_of_any(&self, others: &[Self], variety: Variety) -> bool {
        let mut others = others.iter();
        others.any(|other| {
            self.fingerprint
                .is_near_copy_of(&other.fingerprint, variety)
        })
    }

    /// By how much the level is too short or too long for a range of lengths.
    pub(super) fn distance_from(&self, lengths: &RangeInclusive<u32>) -> u32 {
        let nearest = self.length().clamp(*lengths.start(), *lengths.end());
        nearest.abs_diff(self.length())
    }
}
