//! A gesture is one drag, key or click: single steps, each checked by the rules, that are undone as one.

use crate::board::{Change, Grab, Position, Shift, Step};
use crate::puzzle::{Changes, Diagnostic, Outcome, Refusal, Rules};

/// What there is to animate.
#[derive(Debug)]
pub enum Motion {
    /// Stages that follow one another. Within a stage, a piece that shifts twice follows a path.
    Stages(Vec<Vec<Shift>>),
    /// The whole position was replaced, and every piece goes straight to its new place.
    Jump,
}

impl Motion {
    pub fn reversed(self) -> Self {
        let reverse = |stage: &Vec<Shift>| stage.iter().rev().map(Shift::reversed).collect();
        match self {
            Self::Stages(stages) => Self::Stages(stages.iter().rev().map(reverse).collect()),
            Self::Jump => Self::Jump,
        }
    }
}

/// Steps that were taken, with what each one did.
#[derive(Clone, Debug, Default)]
pub struct StepLog(Vec<(Step, Changes)>);

impl StepLog {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.0.iter().map(|&(step, _)| step)
    }

    pub fn shifts(&self) -> impl Iterator<Item = &Shift> {
        self.changes().flat_map(|change| &change.shifts)
    }

    /// Whether a script has given any of its steps more than one stage.
    pub fn is_staged(&self) -> bool {
        self.0.iter().any(|(_, effect)| effect.len() > 1)
    }

    /// The steps run together, so that a pushed run or a path is one tween. Only a script's stages wait.
    pub fn motion(&self) -> Motion {
        let mut stages = vec![Vec::new()];
        for (_, effect) in &self.0 {
            let first = stages.len() - 1;
            stages.resize(first + effect.len().max(1), Vec::new());
            for (stage, change) in stages[first..].iter_mut().zip(effect) {
                stage.extend_from_slice(&change.shifts);
            }
        }
        Motion::Stages(stages)
    }

    pub(super) fn apply(&self, position: &mut Position) {
        self.changes().for_each(|change| position.apply(change));
    }

    pub(super) fn revert(&self, position: &mut Position) {
        self.changes()
            .rev()
            .for_each(|change| position.apply(&change.reversed()));
    }

    fn changes(&self) -> impl DoubleEndedIterator<Item = &Change> {
        self.0.iter().flat_map(|(_, effect)| effect)
    }
}

/// A gesture in the making. Nothing happens to the game until it is committed.
#[derive(Clone, Debug)]
pub struct Gesture {
    position: Position,
    step_log: StepLog,
}

impl From<Position> for Gesture {
    fn from(position: Position) -> Self {
        Self {
            position,
            step_log: StepLog::default(),
        }
    }
}

impl Gesture {
    /// A gesture of one step, after those of any pieces that the rules let it push out of its way.
    pub fn pushing(
        rules: &Rules,
        position: &Position,
        step: Step,
    ) -> Result<Result<Self, Refusal>, Diagnostic> {
        let mut gesture = Self::from(position.clone());
        let (mut waiting, mut asked) = (vec![step.grab], vec![step.grab]);
        while let Some(&grab) = waiting.last() {
            match gesture.step(rules, Step { grab, ..step })? {
                Ok(()) => drop(waiting.pop()),
                Err(Refusal::Blocked(other))
                    if rules.pushes && !asked.contains(&Grab::Piece(other)) =>
                {
                    waiting.push(Grab::Piece(other));
                    asked.push(Grab::Piece(other));
                }
                Err(refusal) => return Ok(Err(refusal)),
            }
        }
        Ok(Ok(gesture))
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn step_log(&self) -> &StepLog {
        &self.step_log
    }

    /// Takes steps up to the first illegal one, which it returns with the reason.
    pub fn follow(
        &mut self,
        rules: &Rules,
        steps: impl IntoIterator<Item = Step>,
    ) -> Result<Result<(), (Step, Refusal)>, Diagnostic> {
        for step in steps {
            if let Err(refusal) = self.step(rules, step)? {
                return Ok(Err((step, refusal)));
            }
        }
        Ok(Ok(()))
    }

    /// Goes on with a gesture that began where this one stands. If that returns to a position it has
    /// passed through, the steps in between are dropped: a wobbling hand costs nothing.
    pub fn extend(&mut self, more: Self) {
        for taken in more.step_log.0 {
            taken
                .1
                .iter()
                .for_each(|change| self.position.apply(change));
            self.step_log.0.push(taken);
            let mut earlier = self.position.clone();
            let revisited = self.step_log.0.iter().rposition(|(_, effect)| {
                effect
                    .iter()
                    .rev()
                    .for_each(|change| earlier.apply(&change.reversed()));
                earlier == self.position
            });
            self.step_log.0.truncate(revisited.unwrap_or(usize::MAX));
        }
    }

    pub(super) fn finish(mut self) -> (Position, StepLog) {
        self.step_log.0.shrink_to_fit();
        (self.position, self.step_log)
    }

    fn step(&mut self, rules: &Rules, step: Step) -> Result<Result<(), Refusal>, Diagnostic> {
        if rules.lost_hook.is_some() && rules.outcome(&self.position)? == Outcome::Lost {
            return Ok(Err(Refusal::Lost));
        }
        Ok(rules.judge(&self.position, step)?.map(|effect| {
            effect.iter().for_each(|change| self.position.apply(change));
            self.step_log.0.push((step, effect));
        }))
    }
}
