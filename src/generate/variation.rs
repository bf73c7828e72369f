//! Makes a variation of a layout, and finds its hardest start.

use super::arrangement::Arrangement;
use super::background::Grids;
use super::changes::Changer;
use super::error::ModelError;
use super::evaluator::Evaluator;
use super::model::Model;
use super::run::{Interruption, Run};
use crate::puzzle::{GridsByField, Puzzle};
use crate::solver::{Finding, SurveyLimits};

/// What proposing one layout costs, whether or not it is then loaded.
const PROPOSAL_WORK: u64 = 200;

/// The chance that a change is followed by another before the layout is judged.
const FURTHER_CHANGE_CHANCE: f64 = 0.15;

/// A layout that can be solved.
#[derive(Clone)]
pub struct Candidate {
    /// The layout's items.
    pub arrangement: Arrangement,
    /// The length of its shortest solution.
    pub length: u32,
    /// How much work its search took.
    pub work: u64,
}

/// A layout whose positions have been searched.
pub struct Explored {
    /// The layout with the hardest start that was found.
    pub candidate: Candidate,
    /// The layout's puzzle, which has the script's hooks.
    pub puzzle: Puzzle,
    /// Whether all of the layout's positions were compared.
    pub is_complete: bool,
    /// After an incomplete search, the layout with another start that is worth trying.
    pub distant: Option<Arrangement>,
}

/// Varies and judges the layouts of one model.
pub struct Variator<'a> {
    /// Loads and searches the layouts, and counts the work.
    pub evaluator: Evaluator<'a>,
    /// Makes the changes that the script does not make itself.
    pub changer: Changer<'a>,
    /// The model.
    pub model: &'a Model,
}

impl<'a> Variator<'a> {
    /// Makes a variator whose choices follow from `seed`.
    pub fn new(run: &'a Run<'a>, seed: u64) -> Result<Self, Interruption> {
        Ok(Self {
            evaluator: Evaluator::new(run)?,
            changer: Changer::new(run.model, seed),
            model: run.model,
        })
    }

    /// The grids of a new random layout.
    pub fn scatter(&mut self) -> Grids {
        self.evaluator.work += PROPOSAL_WORK;
        self.model.background.grids(&self.changer.scatter())
    }

    /// The grids of `arrangement` after a small random change, which a hook of `puzzle` may make.
    /// Returns `None` if the change that was picked does not fit.
    pub fn vary(
        &mut self,
        arrangement: &Arrangement,
        puzzle: &Puzzle,
    ) -> Result<Option<Grids>, Interruption> {
        self.evaluator.work += PROPOSAL_WORK;
        self.evaluator.run.check()?;
        if let Some(grids) = self.change_by_hook(arrangement, puzzle)? {
            return Ok(Some(grids));
        }
        let mut changed = self.changer.change(arrangement);
        while let Some(so_far) = &changed
            && self.changer.random.fraction() < FURTHER_CHANGE_CHANCE
        {
            changed = self.changer.change(so_far);
        }
        Ok(changed.map(|changed| self.model.background.grids(&changed)))
    }

    /// Loads a layout, and looks for its hardest start.
    pub fn explore(
        &mut self,
        grids: &Grids,
        limits: SurveyLimits,
    ) -> Result<Finding<Explored>, Interruption> {
        let Some(loaded) = self.evaluator.load(grids)? else {
            return Ok(Finding::NoSolution);
        };
        let survey = self.evaluator.find_hardest_start(&loaded, limits)?;
        let found = match survey.finding {
            Finding::Solved(found) => found,
            Finding::NoSolution => return Ok(Finding::NoSolution),
            Finding::Unknown => return Ok(Finding::Unknown),
        };
        let background = &self.model.background;
        let starting_at = |position| background.read_at(grids, &loaded.puzzle, position);
        let Some(arrangement) = starting_at(&found.hardest.position) else {
            return Ok(Finding::NoSolution);
        };
        Ok(Finding::Solved(Explored {
            candidate: Candidate {
                arrangement,
                length: found.hardest.solution_length,
                work: survey.work,
            },
            is_complete: found.is_complete,
            distant: found.distant_start.as_ref().and_then(starting_at),
            puzzle: loaded.puzzle,
        }))
    }

    /// The grids that the script's `change` makes of `arrangement`. `None` means that it has no
    /// such hook, or leaves this change to the generator.
    fn change_by_hook(
        &mut self,
        arrangement: &Arrangement,
        puzzle: &Puzzle,
    ) -> Result<Option<Grids>, ModelError> {
        let Some(change) = &puzzle.generator.change else {
            return Ok(None);
        };
        let Model {
            layout, background, ..
        } = self.model;
        let field_of = |index: usize| &layout.grids[index].layer.field;
        let mut grids = background.grids(arrangement);
        let mut given = GridsByField::new();
        for &index in &background.varied_grids {
            let rows = layout.shape.split(&grids[index]).into_iter();
            given.insert(field_of(index).clone(), rows.map(Vec::from).collect());
        }
        let Some(changed) = change(&given, self.changer.random.bits())? else {
            return Ok(None);
        };
        for &index in &background.varied_grids {
            grids[index] = changed[field_of(index)].concat();
        }
        Ok(Some(grids))
    }
}
