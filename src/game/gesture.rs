//! A gesture: the steps of one drag, key press or click, which are undone together.

use super::step_log::{StepLog, TakenStep};
use crate::board::{Grab, Position, Step};
use crate::puzzle::{Diagnostic, Refusal, Rules};

/// A step that the rules do not allow, with the reason.
#[derive(Debug)]
pub struct IllegalStep {
    /// The step that was refused.
    pub step: Step,
    /// Why the rules refused the step.
    pub refusal: Refusal,
}

/// The steps of one drag, key press or click, each of which the rules have allowed. A gesture has
/// no effect on the game until it is passed to `Game::commit`.
#[derive(Clone, Debug)]
pub struct Gesture {
    /// The position after the steps so far.
    position: Position,
    step_log: StepLog,
}

impl From<Position> for Gesture {
    /// An empty gesture that begins from `position`.
    fn from(position: Position) -> Self {
        Self {
            position,
            step_log: StepLog::default(),
        }
    }
}

impl Gesture {
    /// A gesture that takes `step` from `position`. If the rules allow pushing, the pieces in its
    /// way first take a step in the same direction. The outer error is a failure of a hook.
    pub fn pushing(
        rules: &Rules,
        position: &Position,
        step: Step,
    ) -> Result<Result<Self, Refusal>, Diagnostic> {
        let mut gesture = Self::from(position.clone());
        // Each entry of this stack is blocked by the one above it.
        let mut waiting = vec![step.grab];
        // Nothing is pushed twice, so pieces that block each other in a ring end the loop.
        let mut seen = vec![step.grab];
        while let Some(&grab) = waiting.last() {
            match gesture.take_step(rules, Step { grab, ..step })? {
                Ok(()) => {
                    waiting.pop();
                }
                Err(Refusal::Blocked(blocker))
                    if rules.pushes && !seen.contains(&Grab::Piece(blocker)) =>
                {
                    waiting.push(Grab::Piece(blocker));
                    seen.push(Grab::Piece(blocker));
                }
                Err(refusal) => return Ok(Err(refusal)),
            }
        }
        Ok(Ok(gesture))
    }

    /// The position after the gesture's steps.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The gesture's steps, with what each one changed.
    pub fn step_log(&self) -> &StepLog {
        &self.step_log
    }

    /// Takes each of `steps` in turn. At the first illegal step it stops, keeps the earlier steps,
    /// and returns that step with the reason. The outer error is a failure of a hook.
    pub fn follow(
        &mut self,
        rules: &Rules,
        steps: impl IntoIterator<Item = Step>,
    ) -> Result<Result<(), IllegalStep>, Diagnostic> {
        for step in steps {
            if let Err(refusal) = self.take_step(rules, step)? {
                return Ok(Err(IllegalStep { step, refusal }));
            }
        }
        Ok(Ok(()))
    }

    /// Appends `continuation`, which must begin where this gesture ends. Whenever that returns to
    /// an earlier position of the gesture, the steps in between are removed, so that an unsteady
    /// drag does not add to the counts.
    pub fn extend(&mut self, continuation: Self) {
        for taken in continuation.step_log.into_taken_steps() {
            self.push(taken);
            self.step_log.remove_final_loop(&self.position);
        }
    }

    /// The final position and the step log, which is made compact for storing in the history.
    pub(super) fn into_parts(mut self) -> (Position, StepLog) {
        self.step_log.shrink_to_fit();
        (self.position, self.step_log)
    }

    /// Takes one step, if the game is not lost and the rules allow the step.
    fn take_step(&mut self, rules: &Rules, step: Step) -> Result<Result<(), Refusal>, Diagnostic> {
        if rules.has_ended_in_loss(&self.position)? {
            return Ok(Err(Refusal::Lost));
        }
        match rules.judge(&self.position, step)? {
            Ok(changes) => {
                self.push(TakenStep { step, changes });
                Ok(Ok(()))
            }
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    fn push(&mut self, taken: TakenStep) {
        taken.apply(&mut self.position);
        self.step_log.push(taken);
    }
}
