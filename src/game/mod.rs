//! A game in progress: the position, its history, the counts and the clock.

mod attempt;
mod clock;
mod gesture;
pub mod reach;
mod recital;

use std::sync::Arc;
use std::time::Duration;

use attempt::Attempt;
pub use attempt::{Cut, Origin};
pub use gesture::{Gesture, Motion, Trail};
pub use recital::Stumble;

use crate::board::{Counts, Position, Step};
use crate::puzzle::{Fault, Outcome, Puzzle, Task};
use crate::tween::Time;

#[derive(Clone)]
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

    /// Whether nothing at all has been done since the first deal.
    pub fn is_untouched(&self) -> bool {
        self.attempts.len() == 1 && self.attempt().is_untouched()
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

    /// A copy whose clock stands still.
    pub fn paused(&self, now: Time) -> Self {
        let mut copy = self.clone();
        copy.attempts[self.current].clock.run(false, now);
        copy
    }

    /// How often the player has been shown a move since this attempt began.
    pub fn hints(&self) -> u32 {
        self.attempt().hints
    }

    pub fn note_hint(&mut self) {
        self.attempts[self.current].hints += 1;
    }

    /// The position that this attempt began from.
    pub fn start(&self) -> &Position {
        &self.attempt().start
    }

    /// The steps in force since then.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.attempt().turns[..self.attempt().done].iter().flat_map(|turn| turn.trail.steps())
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

    /// Begins again from a board that the puzzle has dealt.
    pub fn redeal(&mut self, dealt: Position, now: Time) -> Motion {
        self.begin(Origin::Dealt, dealt, now)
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
        let _span = puzzle.rules.budget.open(Task::Load);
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
        self.attempts[self.current].forget_undone();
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
