//! Rebuilds a game from its history entries.

use std::sync::Arc;

use super::attempt::Attempt;
use super::clock::Clock;
use super::{Game, GameEvent, HistoryEntry, Origin, ReplayedGame};
use crate::board::Position;
use crate::puzzle::Puzzle;

/// The error for a history entry that cannot follow the entries before it, as in a damaged save.
#[derive(Debug, thiserror::Error)]
#[error("the history entry cannot follow those before it")]
pub struct InvalidEntry;

/// Collects a game's history entries without applying any rules, and then replays them.
#[derive(Default)]
pub struct HistoryBuilder {
    /// These attempts have no turns. All their gestures are suspended until `into_game`.
    attempts: Vec<Attempt>,
    /// The index of the attempt that the last entry was about.
    current: usize,
}

impl HistoryBuilder {
    /// Adds the next entry. After an error, the builder still has the moves that came before it.
    pub fn add(&mut self, entry: HistoryEntry) -> Result<(), InvalidEntry> {
        if let GameEvent::Deal(origin, start) = &entry.event {
            self.begin_attempt(entry.attempt, *origin, start)?;
        }
        let attempt = self.attempts.get_mut(entry.attempt).ok_or(InvalidEntry)?;
        attempt.clock = Clock::stopped_at(entry.elapsed);
        attempt.was_won |= entry.won;

        let moves = &mut attempt.suspended;
        match entry.event {
            GameEvent::Steps(steps) => {
                let turns_before = entry.turn.checked_sub(1).ok_or(InvalidEntry)?;
                if turns_before > moves.gestures.len() || steps.is_empty() {
                    return Err(InvalidEntry);
                }
                // A new move discards everything that could have been redone.
                moves.gestures.truncate(turns_before);
                moves.gestures.push(steps);
                moves.gestures_done = entry.turn;
                self.attempts.truncate(entry.attempt + 1);
            }
            GameEvent::Undo | GameEvent::Redo => {
                if entry.turn > moves.gestures.len() {
                    return Err(InvalidEntry);
                }
                moves.gestures_done = entry.turn;
            }
            GameEvent::Hint => attempt.hints = attempt.hints.saturating_add(1),
            GameEvent::Deal(..) | GameEvent::Clock => {}
        }
        self.current = entry.attempt;
        Ok(())
    }

    /// Makes a new attempt the one at `index`, and discards everything that could have been redone.
    fn begin_attempt(
        &mut self,
        index: usize,
        origin: Origin,
        start: &Position,
    ) -> Result<(), InvalidEntry> {
        let skips_an_attempt = index > self.attempts.len();
        let begins_game_revealed = index == 0 && origin == Origin::Revealed;
        if skips_an_attempt || begins_game_revealed {
            return Err(InvalidEntry);
        }
        self.attempts.truncate(index);
        if let Some(previous) = self.attempts.last_mut() {
            previous.discard_undone_moves();
        }
        self.attempts.push(Attempt::new(origin, start.clone()));
        Ok(())
    }

    /// Adds the attempts of an `earlier` history of the same puzzle, as another window leaves one.
    /// They go just before the current attempt, where undo reaches them. Those that undo reaches
    /// already are left out.
    pub fn merge(&mut self, earlier: Self) {
        if self.attempts.is_empty() {
            *self = earlier;
            return;
        }
        for mut attempt in earlier.attempts {
            attempt.discard_undone_moves();
            if attempt.is_untouched() || attempt.origin == Origin::Revealed {
                continue;
            }
            let reachable = &self.attempts[..=self.current];
            if reachable.iter().any(|own| passes_through(own, &attempt)) {
                continue;
            }
            // The solved board stays next to the attempt to which a restart returns from it.
            let index = reachable
                .iter()
                .rposition(|own| own.origin != Origin::Revealed);
            self.attempts.insert(index.unwrap_or(0), attempt);
            self.current += 1;
        }
    }

    /// Plays the history under the rules of `puzzle`, as far as they allow. The game's clock is
    /// stopped until the next move. Returns `None` if the history is empty.
    pub fn into_game(self, puzzle: Arc<Puzzle>) -> Option<ReplayedGame> {
        if self.attempts.is_empty() {
            return None;
        }
        Some(Game::from_attempts(puzzle, self.attempts, self.current))
    }
}

/// Whether undoing the moves of `longer` leads to the end of `shorter`. Neither has any turns yet.
fn passes_through(longer: &Attempt, shorter: &Attempt) -> bool {
    let done = &longer.suspended.gestures[..longer.suspended.gestures_done];
    longer.origin != Origin::Revealed
        && longer.start == shorter.start
        && done.starts_with(&shorter.suspended.gestures)
}
