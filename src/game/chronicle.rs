//! What happens in a game, as entries from which it can be built again.

use std::sync::Arc;
use std::time::Duration;

use super::attempt::Attempt;
use super::clock::Clock;
use super::{Cut, Game, Origin};
use crate::board::{Position, Step};
use crate::puzzle::{Fault, Puzzle};
use crate::tween::Time;

#[derive(Clone, Debug)]
pub enum Deed {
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
pub struct Entry {
    pub deed: Deed,
    pub attempt: usize,
    /// How many of its turns were in force.
    pub turn: usize,
    pub elapsed: Duration,
    pub won: bool,
}

/// A game's history with no rules applied to it yet.
#[derive(Default)]
pub struct Chronicle {
    attempts: Vec<Attempt>,
    current: usize,
}

impl Chronicle {
    /// `None` if the entry cannot follow those before it.
    pub fn add(
        &mut self,
        Entry {
            deed,
            attempt: number,
            turn,
            elapsed,
            ..
        }: Entry,
    ) -> Option<()> {
        if let Deed::Deal(origin, start) = &deed {
            (number <= self.attempts.len() && (number > 0 || *origin != Origin::Revealed))
                .then_some(())?;
            self.attempts.truncate(number);
            self.attempts
                .last_mut()
                .into_iter()
                .for_each(|last| last.shelf.gestures.truncate(last.shelf.done));
            self.attempts.push(Attempt::new(*origin, start.clone()));
        }
        let attempt = self.attempts.get_mut(number)?;
        attempt.clock = Clock::stopped_at(elapsed);
        let shelf = &mut attempt.shelf;
        match deed {
            Deed::Steps(steps) => {
                shelf.gestures.truncate(
                    turn.checked_sub(1)
                        .filter(|&before| before <= shelf.gestures.len() && !steps.is_empty())?,
                );
                shelf.gestures.push(steps);
                shelf.done = turn;
                self.attempts.truncate(number + 1);
            }
            Deed::Undo | Deed::Redo => {
                shelf.done = Some(turn).filter(|&turn| turn <= shelf.gestures.len())?
            }
            Deed::Hint => attempt.hints = attempt.hints.saturating_add(1),
            Deed::Deal(..) | Deed::Clock => {}
        }
        self.current = number;
        Some(())
    }

    /// Plays it through the rules, as far as they allow. Its clock waits for the next move.
    pub fn into_game(self, puzzle: Arc<Puzzle>) -> Result<Option<(Game, Option<Cut>)>, Fault> {
        let Some(position) = self.attempts.first().map(|first| first.start.clone()) else {
            return Ok(None);
        };
        let game = Game {
            puzzle: puzzle.clone(),
            position,
            attempts: self.attempts,
            current: self.current,
            news: Vec::new(),
        };
        game.replayed(puzzle, Time::ZERO).map(Some)
    }
}
