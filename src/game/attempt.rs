//! Play from one first position: its gestures, how many of them are in force, and its clock.

use super::clock::Clock;
use super::{Gesture, StepLog};
use crate::board::{Counts, Position, Step};
use crate::puzzle::{Diagnostic, Outcome, Puzzle, Refusal};

/// One gesture in the history, and how things stood after it.
#[derive(Clone)]
pub struct Turn {
    pub step_log: StepLog,
    counts: Counts,
    pub outcome: Outcome,
}

/// How an attempt's first position came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Dealt,
    /// The solved picture was asked for, so nothing that follows from it is a win.
    Revealed,
    /// It came in a text from somebody else.
    Shared,
}

/// The first step of a game that new rules do not allow.
#[derive(Debug)]
pub struct IllegalStep {
    pub step: Step,
    pub refusal: Refusal,
}

/// Gestures that a reload made illegal. They are kept until the player moves, so that mending a typo in
/// the rules restores the game.
#[derive(Clone, Default)]
pub struct SuspendedMoves {
    pub gestures: Vec<Vec<Step>>,
    /// How many of them were in force.
    pub done: usize,
}

/// Shuffling and restarting begin a new attempt, and undo returns to the last.
#[derive(Clone)]
pub struct Attempt {
    pub origin: Origin,
    pub start: Position,
    pub turns: Vec<Turn>,
    /// How many turns are in force. The rest can be redone.
    pub done: usize,
    pub clock: Clock,
    pub hints: u32,
    pub suspended: SuspendedMoves,
}

impl Attempt {
    pub fn new(origin: Origin, start: Position) -> Self {
        Self {
            origin,
            start,
            turns: Vec::new(),
            done: 0,
            clock: Clock::default(),
            hints: 0,
            suspended: SuspendedMoves::default(),
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.turns.is_empty() && self.suspended.gestures.is_empty()
    }

    pub fn last_turn(&self) -> Option<&Turn> {
        self.turns[..self.done].last()
    }

    pub fn counts(&self) -> Counts {
        self.last_turn().map(|turn| turn.counts).unwrap_or_default()
    }

    pub fn position(&self) -> Position {
        let mut position = self.start.clone();
        self.turns[..self.done]
            .iter()
            .for_each(|turn| turn.step_log.apply(&mut position));
        position
    }

    pub fn forget_undone(&mut self) {
        self.turns.truncate(self.done);
        self.suspended = SuspendedMoves::default();
    }

    /// Adds a turn in place of those that could be redone, and returns the position after it.
    pub fn record(&mut self, puzzle: &Puzzle, gesture: Gesture) -> Result<Position, Diagnostic> {
        let (position, step_log) = gesture.finish();
        let outcome = match self.origin {
            Origin::Dealt | Origin::Shared => puzzle.rules.outcome(&position)?,
            Origin::Revealed => Outcome::Open,
        };
        let counts = step_log.steps().fold(self.counts(), Counts::after);
        self.forget_undone();
        self.turns.push(Turn {
            step_log,
            counts,
            outcome,
        });
        self.done += 1;
        Ok(position)
    }

    /// The same attempt under another puzzle's rules, as far as they allow it.
    pub fn replayed(&self, puzzle: &Puzzle) -> Result<(Self, Option<IllegalStep>), Diagnostic> {
        let played = self
            .turns
            .iter()
            .map(|turn| turn.step_log.steps().collect::<Vec<_>>());
        let mut gestures = played.chain(self.suspended.gestures.iter().cloned());
        let done = self.done
            + if self.done == self.turns.len() {
                self.suspended.done
            } else {
                0
            };

        let mut copy = Self {
            clock: self.clock,
            hints: self.hints,
            ..Self::new(self.origin, self.start.clone())
        };
        let (mut position, mut cut) = (self.start.clone(), None);
        while let Some(steps) = gestures.next() {
            let mut gesture = Gesture::from(position);
            if let Err((step, refusal)) = gesture.follow(&puzzle.rules, steps.iter().copied())? {
                cut = (copy.done < done).then_some(IllegalStep { step, refusal });
                let gestures = std::iter::once(steps).chain(gestures).collect();
                copy.suspended = SuspendedMoves {
                    gestures,
                    done: done.saturating_sub(copy.done),
                };
                break;
            }
            position = copy.record(puzzle, gesture)?;
        }
        copy.done = copy.done.min(done);
        Ok((copy, cut))
    }
}
