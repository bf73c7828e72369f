//! A record of steps and their effects, from which they can be animated, undone and redone without
//! calling the rules.

use crate::board::{Change, Position, Shift, Step};
use crate::puzzle::Changes;

/// How to animate the way from one position to the next.
#[derive(Debug)]
pub enum Motion {
    /// Stages that are animated one after another. A piece that shifts more than once within a
    /// stage follows a path.
    Stages(Vec<Vec<Change>>),
    /// Stages of one change each, which run into one another at a quick and steady pace.
    Walk(Vec<Vec<Change>>),
    /// The whole position was replaced, and every piece goes straight to its new place.
    Jump,
}

impl Motion {
    /// This motion played backwards.
    pub fn reversed(self) -> Self {
        match self {
            Self::Stages(stages) => Self::Stages(reversed_stages(&stages)),
            Self::Walk(stages) => Self::Walk(reversed_stages(&stages)),
            Self::Jump => Self::Jump,
        }
    }
}

fn reversed_stages(stages: &[Vec<Change>]) -> Vec<Vec<Change>> {
    let mut reversed = Vec::with_capacity(stages.len());
    for stage in stages.iter().rev() {
        reversed.push(stage.iter().rev().map(Change::reversed).collect());
    }
    reversed
}

/// A step that the rules have allowed, with what it changed.
#[derive(Clone, Debug)]
pub(super) struct TakenStep {
    /// What was grabbed, and in which direction it was pushed.
    pub step: Step,
    /// What the step did, stage by stage.
    pub changes: Changes,
}

impl TakenStep {
    /// Turns the position before the step into the position after it.
    pub fn apply(&self, position: &mut Position) {
        for change in &self.changes {
            position.apply(change);
        }
    }

    /// Turns the position after the step into the position before it.
    fn revert(&self, position: &mut Position) {
        for change in self.changes.iter().rev() {
            position.apply(&change.reversed());
        }
    }
}

/// A sequence of steps that were taken, with what each one changed.
#[derive(Clone, Debug, Default)]
pub struct StepLog {
    taken: Vec<TakenStep>,
}

impl StepLog {
    /// Whether the log has no steps.
    pub fn is_empty(&self) -> bool {
        self.taken.is_empty()
    }

    /// The steps, in the order in which they were taken.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.taken.iter().map(|taken| taken.step)
    }

    /// Every shift of a piece that the steps caused, in order.
    pub fn shifts(&self) -> impl Iterator<Item = &Shift> {
        self.changes().flat_map(|change| &change.shifts)
    }

    /// Whether a script has given any of the steps more than one stage.
    pub fn is_staged(&self) -> bool {
        self.taken.iter().any(|taken| taken.changes.len() > 1)
    }

    /// The animation of the steps. Consecutive steps share a stage, so that a path or a row of
    /// pushed pieces is one tween. A new stage begins only where a script has ended one.
    pub fn motion(&self) -> Motion {
        let mut stages = Vec::new();
        let mut stage = Vec::new();
        for taken in &self.taken {
            for (index, change) in taken.changes.iter().enumerate() {
                if index > 0 {
                    stages.push(std::mem::take(&mut stage));
                }
                stage.push(change.clone());
            }
        }
        stages.push(stage);
        Motion::Stages(stages)
    }

    /// The animation of the steps as a walk, in which each one is seen.
    pub fn walk_motion(&self) -> Motion {
        Motion::Walk(self.changes().map(|change| vec![change.clone()]).collect())
    }

    /// Adds a step to the end of the log.
    pub(super) fn push(&mut self, taken: TakenStep) {
        self.taken.push(taken);
    }

    /// The steps with their changes, in order.
    pub(super) fn into_taken_steps(self) -> Vec<TakenStep> {
        self.taken
    }

    /// If the steps passed through `end` before they finished there, removes the steps since then.
    /// `end` must be the position after the last step.
    pub(super) fn remove_final_loop(&mut self, end: &Position) {
        let mut earlier = end.clone();
        for index in (0..self.taken.len()).rev() {
            self.taken[index].revert(&mut earlier);
            if earlier == *end {
                self.taken.truncate(index);
                return;
            }
        }
    }

    /// Frees the log's spare capacity.
    pub(super) fn shrink_to_fit(&mut self) {
        self.taken.shrink_to_fit();
    }

    /// Turns the position before the first step into the position after the last.
    pub(super) fn apply(&self, position: &mut Position) {
        for taken in &self.taken {
            taken.apply(position);
        }
    }

    /// Turns the position after the last step into the position before the first.
    pub(super) fn revert(&self, position: &mut Position) {
        for taken in self.taken.iter().rev() {
            taken.revert(position);
        }
    }

    /// Every stage of every step, in order.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.taken.iter().flat_map(|taken| &taken.changes)
    }
}
