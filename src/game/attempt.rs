//! An attempt: the turns played from one starting position, with their clock.

use super::clock::Clock;
use super::played_moves::PlayedMoves;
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
    /// Whether the turn won or lost the attempt.
    pub outcome: Outcome,
}

/// Where an attempt's starting position came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The puzzle dealt the position.
    Dealt,
    /// The puzzle shuffles, and the player has played this deal before, so its time is no record.
    Practice,
    /// The player asked to see the solved position, so nothing that follows from it is a win.
    Revealed,
    /// The position came from somebody else's shared game.
    Shared,
}

/// Gestures that follow an attempt's turns but have not been accepted by the rules.
///
/// When changed rules refuse a gesture or fail on it, it and the later ones wait here, so that
/// fixing a typo in the rules restores the game. Gestures that are read from a save also wait here
/// until they are replayed.
#[derive(Clone, Default)]
pub struct SuspendedMoves {
    /// The steps of each gesture, in the order in which they were played.
    pub gestures: Vec<Vec<Step>>,
    /// How many of the gestures had been played and not undone.
    pub gestures_done: usize,
}

impl SuspendedMoves {
    /// Counts every gesture as played and not undone.
    pub fn redo_all(&mut self) {
        self.gestures_done = self.gestures.len();
    }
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
    /// Whether a move has ever won the attempt, even one that has since been undone.
    pub was_won: bool,
    /// The gestures after the last turn that the rules have not accepted.
    pub suspended: SuspendedMoves,
}

/// Why an attempt could not be played again to its end.
pub enum EarlyStop {
    /// The rules refuse a step that the player had made and not undone.
    Illegal(IllegalStep),
    /// One of the script's hooks failed.
    Failed(Diagnostic),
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
            was_won: false,
            suspended: SuspendedMoves::default(),
        }
    }

    /// Whether the attempt has no moves at all, not even undone or suspended ones.
    pub fn is_untouched(&self) -> bool {
        self.turns.is_empty() && !self.has_suspended_moves()
    }

    /// The turns that have been played and not undone.
    pub fn done_turns(&self) -> &[Turn] {
        &self.turns[..self.turns_done]
    }

    /// The steps of the turns that have been played and not undone.
    pub fn done_steps(&self) -> impl Iterator<Item = Step> {
        let turns = self.done_turns().iter();
        turns.flat_map(|turn| turn.step_log.steps())
    }

    /// The start, with the steps that have been played from it and not undone.
    pub fn played_moves(&self) -> PlayedMoves {
        PlayedMoves {
            start: self.start.clone(),
            steps: self.done_steps().collect(),
        }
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

    /// Whether the player made moves that the rules now do not accept, even ones that are undone.
    pub fn has_suspended_moves(&self) -> bool {
        !self.suspended.gestures.is_empty()
    }

    /// Discards the turns and the suspended gestures that have been undone.
    pub fn discard_undone_moves(&mut self) {
        let suspended_done = self.gestures_done() - self.turns_done;
        self.turns.truncate(self.turns_done);
        self.suspended.gestures.truncate(suspended_done);
        self.suspended.gestures_done = suspended_done;
    }

    /// A copy of the attempt with only its done turns.
    pub fn up_to_done_turns(&self) -> Self {
        Self {
            start: self.start.clone(),
            turns: self.done_turns().to_vec(),
            suspended: SuspendedMoves::default(),
            ..*self
        }
    }

    /// Adds `gesture` as a turn in place of those that could be redone, and returns the position
    /// after it. If a hook fails, the attempt is unchanged.
    pub fn add_turn(&mut self, puzzle: &Puzzle, gesture: Gesture) -> Result<Position, Diagnostic> {
        let (position, step_log) = gesture.into_parts();
        let outcome = match self.origin {
            Origin::Dealt | Origin::Practice | Origin::Shared => puzzle.rules.outcome(&position)?,
            Origin::Revealed => Outcome::Open,
        };
        let counts = step_log.steps().fold(self.counts(), Counts::after);
        self.turns.truncate(self.turns_done);
        self.suspended = SuspendedMoves::default();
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

    /// A copy of the attempt that begins from `start`, with all its gestures suspended.
    pub fn suspended_from(&self, start: Position) -> Self {
        Self {
            start,
            turns: Vec::new(),
            turns_done: 0,
            suspended: SuspendedMoves {
                gestures: self.gestures().collect(),
                gestures_done: self.gestures_done(),
            },
            ..*self
        }
    }

    /// Plays the suspended gestures of an attempt that has no turns, as far as the rules of
    /// `puzzle` allow. Returns what stopped it, unless that is an illegal step that was undone.
    pub fn replay(&mut self, puzzle: &Puzzle) -> Option<EarlyStop> {
        let mut moves = std::mem::take(&mut self.suspended);
        let stop = self.add_turns(puzzle, &moves.gestures).err();

        let accepted = self.turns.len();
        self.turns_done = moves.gestures_done.min(accepted);
        moves.gestures.drain(..accepted);
        moves.gestures_done -= self.turns_done;
        self.suspended = moves;
        match stop {
            Some(EarlyStop::Illegal(_)) if self.suspended.gestures_done == 0 => None,
            stop => stop,
        }
    }

    fn add_turns(&mut self, puzzle: &Puzzle, gestures: &[Vec<Step>]) -> Result<(), EarlyStop> {
        let mut position = self.start.clone();
        for steps in gestures {
            let mut gesture = Gesture::from(position);
            gesture
                .follow(&puzzle.rules, steps.iter().copied())
                .map_err(EarlyStop::Failed)?
                .map_err(EarlyStop::Illegal)?;
            position = self.add_turn(puzzle, gesture).map_err(EarlyStop::Failed)?;
        }
        Ok(())
    }

    /// The steps of every turn, followed by those of every suspended gesture.
    pub fn gestures(&self) -> impl Iterator<Item = Vec<Step>> {
        let played = self
            .turns
            .iter()
            .map(|turn| turn.step_log.steps().collect());
        played.chain(self.suspended.gestures.iter().cloned())
    }

    /// How many turns and suspended gestures the attempt has.
    pub fn gesture_count(&self) -> usize {
        self.turns.len() + self.suspended.gestures.len()
    }

    /// How many of `gestures` have been played and not undone. Undoing a turn also undoes all the
    /// suspended gestures, because they come after it.
    pub fn gestures_done(&self) -> usize {
        if self.turns_done == self.turns.len() {
            self.turns_done + self.suspended.gestures_done
        } else {
            self.turns_done
        }
    }
}
