//! A game in progress: the position, its history, the counts and the clock.

mod clock;
mod gesture;
pub mod reach;

use std::sync::Arc;
use std::time::Duration;

use clock::Clock;
pub use gesture::{Gesture, Motion, Trail};

use crate::board::{Counts, Position, Step};
use crate::puzzle::{Fault, Outcome, Puzzle, Refusal, Task};
use crate::tween::Time;

/// One gesture in the history, and how things stood after it.
struct Turn {
    trail: Trail,
    counts: Counts,
    outcome: Outcome,
}

/// How an attempt's first position came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Dealt,
    /// The solved picture was asked for, so nothing that follows from it is a win.
    Revealed,
}

/// Play from one first position. Shuffling and restarting begin a new attempt, and undo returns to the last.
struct Attempt {
    origin: Origin,
    start: Position,
    turns: Vec<Turn>,
    /// How many turns are in force. The rest can be redone.
    done: usize,
    clock: Clock,
}

impl Attempt {
    fn new(origin: Origin, start: Position) -> Self {
        Self { origin, start, turns: Vec::new(), done: 0, clock: Clock::default() }
    }

    fn last_turn(&self) -> Option<&Turn> {
        self.turns[..self.done].last()
    }

    fn counts(&self) -> Counts {
        self.last_turn().map(|turn| turn.counts).unwrap_or_default()
    }

    fn position(&self) -> Position {
        let mut position = self.start.clone();
        self.turns[..self.done].iter().for_each(|turn| turn.trail.apply(&mut position));
        position
    }

    /// Adds a turn in place of those that could be redone, and returns the position after it.
    fn record(&mut self, puzzle: &Puzzle, gesture: Gesture) -> Result<Position, Fault> {
        let (position, trail) = gesture.finish();
        let outcome = match self.origin {
            Origin::Dealt => puzzle.rules.outcome(&position)?,
            Origin::Revealed => Outcome::Open,
        };
        let counts = trail.steps().fold(self.counts(), Counts::after);
        self.turns.truncate(self.done);
        self.turns.push(Turn { trail, counts, outcome });
        self.done += 1;
        Ok(position)
    }

    /// The same attempt under another puzzle's rules, as far as they allow it.
    fn replayed(&self, puzzle: &Puzzle) -> Result<(Self, Option<Cut>), Fault> {
        let mut copy = Self { clock: self.clock, ..Self::new(self.origin, self.start.clone()) };
        let (mut position, mut cut) = (self.start.clone(), None);
        for turn in &self.turns {
            let _span = puzzle.rules.budget.open(Task::Input);
            let mut gesture = Gesture::from(position);
            if let Err((step, refusal)) = gesture.follow(&puzzle.rules, turn.trail.steps())? {
                cut = (copy.done < self.done).then_some(Cut { step, refusal });
                break;
            }
            position = copy.record(puzzle, gesture)?;
        }
        copy.done = copy.done.min(self.done);
        Ok((copy, cut))
    }
}

/// The first step of a game that new rules do not allow.
#[derive(Debug)]
pub struct Cut {
    pub step: Step,
    pub refusal: Refusal,
}

pub struct Game {
    puzzle: Arc<Puzzle>,
    position: Position,
    /// Never empty, and the first one is dealt.
    attempts: Vec<Attempt>,
    current: usize,
}

impl Game {
    pub fn new(puzzle: Arc<Puzzle>, seed: u64) -> Result<Self, Fault> {
        let position = puzzle.deal(seed)?;
        Ok(Self {
            attempts: vec![Attempt::new(Origin::Dealt, position.clone())],
            current: 0,
            position,
            puzzle,
        })
    }

    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn counts(&self) -> Counts {
        self.attempt().counts()
    }

    pub fn origin(&self) -> Origin {
        self.attempt().origin
    }

    /// What the player's moves have led to. A board that is solved from the outset is not a win.
    pub fn outcome(&self) -> Outcome {
        self.attempt().last_turn().map_or(Outcome::Open, |turn| turn.outcome)
    }

    pub fn elapsed(&self, now: Time) -> Duration {
        self.attempt().clock.read(now)
    }

    pub fn clock_is_running(&self) -> bool {
        self.attempt().clock.is_running()
    }

    pub fn can_undo(&self) -> bool {
        self.current > 0 || self.attempt().done > 0
    }

    pub fn can_redo(&self) -> bool {
        self.current + 1 < self.attempts.len() || self.attempt().done < self.attempt().turns.len()
    }

    pub fn can_restart(&self) -> bool {
        self.attempt().done > 0 || self.origin() == Origin::Revealed || self.clock_is_running()
    }

    pub fn gesture(&self) -> Gesture {
        Gesture::from(self.position.clone())
    }

    /// Makes a gesture that began from the present position part of the game. On a fault nothing changes.
    pub fn commit(&mut self, gesture: Gesture, now: Time) -> Result<Motion, Fault> {
        let motion = gesture.trail().motion();
        if !gesture.trail().is_empty() {
            self.position = self.attempts[self.current].record(&self.puzzle, gesture)?;
            self.attempts.truncate(self.current + 1);
            self.set_clock(now);
        }
        Ok(motion)
    }

    pub fn undo(&mut self, now: Time) -> Option<Motion> {
        let attempt = &mut self.attempts[self.current];
        if attempt.done == 0 {
            return Some(self.switch_to(self.current.checked_sub(1)?, now));
        }
        attempt.done -= 1;
        let trail = &attempt.turns[attempt.done].trail;
        trail.revert(&mut self.position);
        let motion = trail.motion().reversed();
        self.set_clock(now);
        Some(motion)
    }

    pub fn redo(&mut self, now: Time) -> Option<Motion> {
        let attempt = &mut self.attempts[self.current];
        let Some(turn) = attempt.turns.get(attempt.done) else {
            return self.can_redo().then(|| self.switch_to(self.current + 1, now));
        };
        turn.trail.apply(&mut self.position);
        let motion = turn.trail.motion();
        attempt.done += 1;
        self.set_clock(now);
        Some(motion)
    }

    pub fn shuffle(&mut self, seed: u64, now: Time) -> Result<Motion, Fault> {
        Ok(self.begin(Origin::Dealt, self.puzzle.deal(seed)?, now))
    }

    /// Goes back to the board that was last dealt.
    pub fn restart(&mut self, now: Time) -> Option<Motion> {
        let dealt = self.attempts[..=self.current].iter().rfind(|attempt| attempt.origin == Origin::Dealt)?;
        let start = dealt.start.clone();
        self.can_restart().then(|| self.begin(Origin::Dealt, start, now))
    }

    /// Sets out the solved picture, if the puzzle has one that is not on the board already.
    pub fn reveal(&mut self, now: Time) -> Option<Motion> {
        let solved = self.puzzle.solved().filter(|solved| *solved != self.position)?;
        Some(self.begin(Origin::Revealed, solved, now))
    }

    /// This game with its whole history replayed under `puzzle`, which must have the same parts.
    pub fn replayed(&self, puzzle: Arc<Puzzle>, now: Time) -> Result<(Self, Option<Cut>), Fault> {
        let replays = self.attempts.iter().map(|attempt| attempt.replayed(&puzzle));
        let (attempts, mut cuts): (Vec<_>, Vec<_>) = replays.collect::<Result<_, _>>()?;
        let mut game = Self { position: attempts[self.current].position(), attempts, puzzle, ..*self };
        game.set_clock(now);
        Ok((game, cuts.swap_remove(self.current)))
    }

    fn attempt(&self) -> &Attempt {
        &self.attempts[self.current]
    }

    fn begin(&mut self, origin: Origin, start: Position, now: Time) -> Motion {
        self.attempts.truncate(self.current + 1);
        let attempt = &mut self.attempts[self.current];
        attempt.turns.truncate(attempt.done);
        self.attempts.push(Attempt::new(origin, start));
        self.switch_to(self.current + 1, now)
    }

    fn switch_to(&mut self, attempt: usize, now: Time) -> Motion {
        self.attempts[self.current].clock.run(false, now);
        self.current = attempt;
        self.position = self.attempt().position();
        self.set_clock(now);
        Motion::Leap
    }

    /// The clock runs from the first move of a dealt board until it is won.
    fn set_clock(&mut self, now: Time) {
        let begun = self.origin() == Origin::Dealt && !self.attempt().turns.is_empty();
        let running = begun && self.outcome() != Outcome::Won;
        self.attempts[self.current].clock.run(running, now);
    }
}
