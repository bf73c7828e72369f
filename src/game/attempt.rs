//! An attempt: the turns played from one starting position, with their clock.

use super::clock::Clock;
use super::{Gesture, IllegalStep, Motion, StepLog};
use crate::board::{Counts, Position, Step};
use crate::puzzle::{Diagnostic, Outcome, Puzzle};

/// One committed gesture, and the state of the attempt after it.
#[derive(Clone)]
pub struct Turn {
    /// The steps of the gesture, with what each one changed.
    pub step_log: StepLog,
    /// The length of the attempt up to and including this turn.
    counts: Counts,
    outcome: Outcome,
}

/// Where an attempt's starting position came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The puzzle dealt the position.
    Dealt,
    /// The player asked to see the solved position, so nothing that follows from it is a win.
    Revealed,
    /// The position came from somebody else's shared game.
    Shared,
}

/// Gestures that follow an attempt's turns but have not been accepted by the rules.
///
/// When a reload makes a gesture illegal, it and the later ones wait here until the player moves,
/// so that fixing a typo in the rules restores the game. Gestures that are read from a save also
/// wait here until they are replayed.
#[derive(Clone, Default)]
pub struct SuspendedMoves {
    /// The steps of each gesture, in the order in which they were played.
    pub gestures: Vec<Vec<Step>>,
    /// How many of the gestures had been played and not undone.
    pub gestures_done: usize,
}

/// The turns played from one starting position. Shuffling or restarting begins a new attempt, and
/// undoing that returns to the previous one.
#[derive(Clone)]
pub struct Attempt {
    /// Where the starting position came from.
    pub origin: Origin,
    /// The position before the first turn.
    pub start: Position,
    /// Every turn of the attempt, including those that have been undone.
    pub turns: Vec<Turn>,
    /// How many of the turns have been played and not undone. The rest can be redone.
    pub turns_done: usize,
    /// The time that the player has spent on the attempt.
    pub clock: Clock,
    /// How many hints the player has been shown in the attempt.
    pub hints: u32,
    /// The gestures after the last turn that the rules have not accepted.
    pub suspended: SuspendedMoves,
}

/// An attempt that has been played again, under rules that may have changed.
pub struct ReplayedAttempt {
    /// The attempt, with the first illegal gesture and all later ones suspended.
    pub attempt: Attempt,
    /// The first illegal step. It is `None` if there is none, or if it had been undone anyway.
    pub illegal_step: Option<IllegalStep>,
}

impl Attempt {
    /// An attempt with no turns, whose clock is stopped at zero.
    pub fn new(origin: Origin, start: Position) -> Self {
        Self {
            origin,
            start,
            turns: Vec::new(),
            turns_done: 0,
            clock: Clock::default(),
            hints: 0,
            suspended: SuspendedMoves::default(),
        }
    }

    /// Whether the attempt has no moves at all, not even undone or suspended ones.
    pub fn is_untouched(&self) -> bool {
        self.turns.is_empty() && self.suspended.gestures.is_empty()
    }

    /// The turns that have been played and not undone.
    pub fn done_turns(&self) -> &[Turn] {
        &self.turns[..self.turns_done]
    }

    /// The length of the done turns in every metric.
    pub fn counts(&self) -> Counts {
        match self.done_turns().last() {
            Some(turn) => turn.counts,
            None => Counts::default(),
        }
    }

    /// The outcome after the done turns. It is always open before the first turn.
    pub fn outcome(&self) -> Outcome {
        match self.done_turns().last() {
            Some(turn) => turn.outcome,
            None => Outcome::Open,
        }
    }

    /// The position after the done turns, worked out from the start.
    pub fn position(&self) -> Position {
        let mut position = self.start.clone();
        for turn in self.done_turns() {
            turn.step_log.apply(&mut position);
        }
        position
    }

    /// Discards the turns that could be redone, and the suspended moves.
    pub fn discard_undone_turns(&mut self) {
        self.turns.truncate(self.turns_done);
        self.suspended = SuspendedMoves::default();
    }

    /// Adds `gesture` as a turn in place of those that could be redone, and returns the position
    /// after it. If a hook fails, the attempt is unchanged.
    pub fn add_turn(&mut self, puzzle: &Puzzle, gesture: Gesture) -> Result<Position, Diagnostic> {
        let (position, step_log) = gesture.into_parts();
        let outcome = match self.origin {
            Origin::Dealt | Origin::Shared => puzzle.rules.outcome(&position)?,
            Origin::Revealed => Outcome::Open,
        };
        let counts = step_log.steps().fold(self.counts(), Counts::after);
        self.discard_undone_turns();
        self.turns.push(Turn {
            step_log,
            counts,
            outcome,
        });
        self.turns_done += 1;
        Ok(position)
    }

    /// Redoes turns on `position` until `target` turns are done. Only a single turn is animated
    /// along its path.
    pub fn redo_to(&mut self, target: usize, position: &mut Position) -> Motion {
        let redone = &self.turns[self.turns_done..target];
        for turn in redone {
            turn.step_log.apply(position);
        }
        self.turns_done = target;
        match redone {
            [turn] => turn.step_log.motion(),
            _ => Motion::Jump,
        }
    }

    /// Undoes turns on `position` until `target` turns are done. Only a single turn is animated
    /// along its path.
    pub fn undo_to(&mut self, target: usize, position: &mut Position) -> Motion {
        let undone = &self.turns[target..self.turns_done];
        for turn in undone.iter().rev() {
            turn.step_log.revert(position);
        }
        self.turns_done = target;
        match undone {
            [turn] => turn.step_log.motion().reversed(),
            _ => Motion::Jump,
        }
    }

    /// Plays the attempt's turns and suspended moves again under the rules of `puzzle`, as far as
    /// those rules allow.
    pub fn replayed(&self, puzzle: &Puzzle) -> Result<ReplayedAttempt, Diagnostic> {
        let gestures_done = self.gestures_done();
        let mut attempt = Self::new(self.origin, self.start.clone());
        attempt.clock = self.clock;
        attempt.hints = self.hints;

        let mut position = self.start.clone();
        let mut illegal_step = None;
        let mut gestures = self.gestures();
        while let Some(steps) = gestures.next() {
            let mut gesture = Gesture::from(position);
            if let Err(refused) = gesture.follow(&puzzle.rules, steps.iter().copied())? {
                let gestures_lost = gestures_done.saturating_sub(attempt.turns.len());
                if gestures_lost > 0 {
                    illegal_step = Some(refused);
                }
                attempt.suspended.gestures.push(steps);
                attempt.suspended.gestures.extend(gestures);
                attempt.suspended.gestures_done = gestures_lost;
                break;
            }
            position = attempt.add_turn(puzzle, gesture)?;
        }
        attempt.turns_done = gestures_done.min(attempt.turns.len());
        Ok(ReplayedAttempt {
            attempt,
            illegal_step,
        })
    }

    /// The steps of every turn, followed by those of every suspended gesture.
    fn gestures(&self) -> impl Iterator<Item = Vec<Step>> {
        let played = self
            .turns
            .iter()
            .map(|turn| turn.step_log.steps().collect());
        played.chain(self.suspended.gestures.iter().cloned())
    }

    /// How many of `gestures` have been played and not undone. Undoing a turn also undoes all the
    /// suspended gestures, because they come after it.
    fn gestures_done(&self) -> usize {
        if self.turns_done == self.turns.len() {
            self.turns_done + self.suspended.gestures_done
        } else {
            self.turns_done
        }
    }
}
