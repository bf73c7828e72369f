//! A game in progress: the position, its history, the counts and the clock.

mod attempt;
mod clock;
mod gesture;
mod history;
pub mod reach;
mod replay;

use std::sync::Arc;
use std::time::Duration;

use attempt::Attempt;
pub use attempt::{IllegalStep, Origin};
pub use gesture::{Gesture, Motion, StepLog};
pub use history::{GameEvent, HistoryBuilder, HistoryEntry};
pub use replay::ReplayError;

use crate::board::{Counts, Position, Step};
use crate::puzzle::{Diagnostic, Outcome, Puzzle};
use crate::tween::Time;

#[derive(Clone)]
pub struct Game {
    puzzle: Arc<Puzzle>,
    position: Position,
    /// Never empty, and the first one is not revealed.
    attempts: Vec<Attempt>,
    current: usize,
    /// What has happened since it was last asked.
    pending_events: Vec<HistoryEntry>,
}

impl Game {
    pub fn new(puzzle: Arc<Puzzle>, seed: u64) -> Result<Self, Diagnostic> {
        Ok(Self::starting_from(
            puzzle.deal(seed)?,
            Origin::Dealt,
            puzzle,
        ))
    }

    pub fn starting_from(position: Position, origin: Origin, puzzle: Arc<Puzzle>) -> Self {
        let attempts = vec![Attempt::new(origin, position.clone())];
        let mut game = Self {
            attempts,
            current: 0,
            position: position.clone(),
            puzzle,
            pending_events: Vec::new(),
        };
        game.tell(GameEvent::Deal(origin, position), Time::ZERO);
        game
    }

    pub fn take_pending_events(&mut self) -> Vec<HistoryEntry> {
        std::mem::take(&mut self.pending_events)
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
        self.attempt()
            .last_turn()
            .map_or(Outcome::Open, |turn| turn.outcome)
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

    /// Stops the clock until the next move, or `resume`. Says whether it was running.
    pub fn pause(&mut self, now: Time) -> bool {
        let was_running = self.clock_is_running();
        if was_running {
            self.attempts[self.current].clock.run(false, now);
            self.tell(GameEvent::Clock, now);
        }
        was_running
    }

    pub fn resume(&mut self, now: Time) {
        self.set_clock(now);
    }

    /// How many turns of this attempt have been played and not undone.
    pub fn turns_done(&self) -> usize {
        self.attempt().done
    }

    /// How many turns this attempt has, including those that can be redone.
    pub fn turn_count(&self) -> usize {
        self.attempt().turns.len()
    }

    /// Goes back or on to where `turn` turns are in force. Looking through a game does not start its clock.
    pub fn seek(&mut self, turn: usize, now: Time) -> Option<Motion> {
        let (done, turn) = (self.attempt().done, turn.min(self.attempt().turns.len()));
        let attempt = &mut self.attempts[self.current];
        let passed = &attempt.turns[done.min(turn)..done.max(turn)];
        let motion = match passed {
            [] => return None,
            [only] if turn > done => only.step_log.motion(),
            [only] => only.step_log.motion().reversed(),
            _ => Motion::Jump,
        };
        match turn > done {
            true => passed
                .iter()
                .for_each(|turn| turn.step_log.apply(&mut self.position)),
            false => passed
                .iter()
                .rev()
                .for_each(|turn| turn.step_log.revert(&mut self.position)),
        }
        attempt.done = turn;
        if self.outcome() == Outcome::Won {
            self.set_clock(now);
        }
        self.tell(
            if turn > done {
                GameEvent::Redo
            } else {
                GameEvent::Undo
            },
            now,
        );
        Some(motion)
    }

    /// How often the player has been shown a move since this attempt began.
    pub fn hints(&self) -> u32 {
        self.attempt().hints
    }

    pub fn record_hint(&mut self, now: Time) {
        self.attempts[self.current].hints += 1;
        self.tell(GameEvent::Hint, now);
    }

    /// The position that this attempt began from.
    pub fn start(&self) -> &Position {
        &self.attempt().start
    }

    /// The steps in force since then.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.attempt().turns[..self.attempt().done]
            .iter()
            .flat_map(|turn| turn.step_log.steps())
    }

    pub fn gesture(&self) -> Gesture {
        Gesture::from(self.position.clone())
    }

    /// Makes a gesture that began from the present position part of the game. On a fault nothing changes.
    pub fn commit(&mut self, gesture: Gesture, now: Time) -> Result<Motion, Diagnostic> {
        let motion = gesture.step_log().motion();
        if !gesture.step_log().is_empty() {
            let steps = gesture.step_log().steps().collect();
            self.position = self.attempts[self.current].record(&self.puzzle, gesture)?;
            self.attempts.truncate(self.current + 1);
            self.set_clock(now);
            self.tell(GameEvent::Steps(steps), now);
        }
        Ok(motion)
    }

    pub fn undo(&mut self, now: Time) -> Option<Motion> {
        let Some(turn) = self.attempt().done.checked_sub(1) else {
            return Some(self.switch_to(self.current.checked_sub(1)?, GameEvent::Undo, now));
        };
        self.seek(turn, now).inspect(|_| self.set_clock(now))
    }

    pub fn redo(&mut self, now: Time) -> Option<Motion> {
        let motion = self
            .seek(self.attempt().done + 1, now)
            .inspect(|_| self.set_clock(now));
        motion.or_else(|| {
            self.can_redo()
                .then(|| self.switch_to(self.current + 1, GameEvent::Redo, now))
        })
    }

    /// Begins again from a board that the puzzle has dealt.
    pub fn redeal(&mut self, dealt: Position, now: Time) -> Motion {
        self.begin(Origin::Dealt, dealt, now)
    }

    /// Goes back to the board that was last dealt.
    pub fn restart(&mut self, now: Time) -> Option<Motion> {
        let dealt = self.attempts[..=self.current]
            .iter()
            .rfind(|attempt| attempt.origin != Origin::Revealed)?;
        let is_usual = !self.puzzle.deals_vary() && self.puzzle.start == dealt.start;
        let (origin, start) = (
            if is_usual {
                Origin::Dealt
            } else {
                dealt.origin
            },
            dealt.start.clone(),
        );
        self.can_restart().then(|| self.begin(origin, start, now))
    }

    /// Sets out the solved picture, if the puzzle has one that is not on the board already.
    pub fn reveal(&mut self, now: Time) -> Option<Motion> {
        let solved = self
            .puzzle
            .solved()
            .filter(|solved| *solved != self.position)?;
        Some(self.begin(Origin::Revealed, solved, now))
    }

    /// This game with its whole history replayed under `puzzle`, which must have the same parts.
    pub fn replayed(
        &self,
        puzzle: Arc<Puzzle>,
        now: Time,
    ) -> Result<(Self, Option<IllegalStep>), Diagnostic> {
        let replays = self
            .attempts
            .iter()
            .map(|attempt| attempt.replayed(&puzzle));
        let (attempts, mut cuts): (Vec<_>, Vec<_>) = replays.collect::<Result<_, _>>()?;
        let (position, pending_events) = (
            attempts[self.current].position(),
            self.pending_events.clone(),
        );
        let mut game = Self {
            position,
            attempts,
            puzzle,
            pending_events,
            ..*self
        };
        if self.clock_is_running() {
            game.set_clock(now);
        }
        Ok((game, cuts.swap_remove(self.current)))
    }

    fn attempt(&self) -> &Attempt {
        &self.attempts[self.current]
    }

    pub fn begin(&mut self, origin: Origin, start: Position, now: Time) -> Motion {
        self.attempts.truncate(self.current + 1);
        self.attempts[self.current].forget_undone();
        self.attempts.push(Attempt::new(origin, start.clone()));
        self.switch_to(self.current + 1, GameEvent::Deal(origin, start), now)
    }

    fn switch_to(&mut self, attempt: usize, event: GameEvent, now: Time) -> Motion {
        self.pause(now);
        self.current = attempt;
        self.position = self.attempt().position();
        self.set_clock(now);
        self.tell(event, now);
        Motion::Jump
    }

    fn tell(&mut self, event: GameEvent, now: Time) {
        let (attempt, turn, won) = (
            self.current,
            self.attempt().done,
            self.outcome() == Outcome::Won,
        );
        self.pending_events.push(HistoryEntry {
            event,
            attempt,
            turn,
            elapsed: self.elapsed(now),
            won,
        });
    }

    /// The clock runs from the first move of a dealt board until it is won.
    fn set_clock(&mut self, now: Time) {
        let begun = self.origin() != Origin::Revealed && !self.attempt().turns.is_empty();
        let running = begun && self.outcome() != Outcome::Won;
        self.attempts[self.current].clock.run(running, now);
    }
}
