//! What happens in a game, as entries from which it can be built again.

use std::sync::Arc;
use std::time::Duration;

use super::attempt::Attempt;
use super::clock::Clock;
use super::{Game, IllegalStep, Origin};
use crate::board::{Position, Step};
use crate::puzzle::{Diagnostic, Puzzle};
use crate::tween::Time;

#[derive(Clone, Debug)]
pub enum GameEvent {
    Deal(Origin, Position),
    Steps(Vec<Step>),
    Undo,
    Redo,
    Hint,
    /// Only the clock has moved.
    Clock,
}

/// A deed, and how things stood after it. Saying so outright keeps entries right even where changed rules have cut
/// the game short.
#[derive(Clone, Debug)]
pub struct HistoryEntry {
    pub event: GameEvent,
    pub attempt: usize,
    /// How many of its turns were in force.
    pub turn: usize,
    pub elapsed: Duration,
    pub won: bool,
}

/// A game's history with no rules applied to it yet.
#[derive(Default)]
pub struct HistoryBuilder {
    attempts: Vec<Attempt>,
    current: usize,
}

impl HistoryBuilder {
    /// `None` if the entry cannot follow those before it.
    pub fn add(
        &mut self,
        HistoryEntry {
            event,
            attempt: number,
            turn,
            elapsed,
            ..
        }: HistoryEntry,
    ) -> Option<()> {
        if let GameEvent::Deal(origin, start) = &event {
            (number <= self.attempts.len() && (number > 0 || *origin != Origin::Revealed))
                .then_some(())?;
            self.attempts.truncate(number);
            self.attempts
                .last_mut()
                .into_iter()
                .for_each(|last| last.suspended.gestures.truncate(last.suspended.done));
            self.attempts.push(Attempt::new(*origin, start.clone()));
        }
        let attempt = self.attempts.get_mut(number)?;
        attempt.clock = Clock::stopped_at(elapsed);
        let suspended = &mut attempt.suspended;
        match event {
            GameEvent::Steps(steps) => {
                suspended.gestures.truncate(
                    turn.checked_sub(1).filter(|&before| {
                        before <= suspended.gestures.len() && !steps.is_empty()
                    })?,
                );
                suspended.gestures.push(steps);
                suspended.done = turn;
                self.attempts.truncate(number + 1);
            }
            GameEvent::Undo | GameEvent::Redo => {
                suspended.done = Some(turn).filter(|&turn| turn <= suspended.gestures.len())?
            }
            GameEvent::Hint => attempt.hints = attempt.hints.saturating_add(1),
            GameEvent::Deal(..) | GameEvent::Clock => {}
        }
        self.current = number;
        Some(())
    }

    /// Plays it through the rules, as far as they allow. Its clock waits for the next move.
    pub fn into_game(
        self,
        puzzle: Arc<Puzzle>,
    ) -> Result<Option<(Game, Option<IllegalStep>)>, Diagnostic> {
        let Some(position) = self.attempts.first().map(|first| first.start.clone()) else {
            return Ok(None);
        };
        let game = Game {
            puzzle: puzzle.clone(),
            position,
            attempts: self.attempts,
            current: self.current,
            pending_events: Vec::new(),
        };
        game.replayed(puzzle, Time::ZERO).map(Some)
    }
}
