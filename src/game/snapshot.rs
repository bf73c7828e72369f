//! Describes attempts as history entries, as if they had been played with no undo along the way.

use super::attempt::Attempt;
use super::{GameEvent, HistoryEntry, Origin};
use crate::puzzle::Outcome;
use crate::tween::Time;

/// The entries from which a `HistoryBuilder` builds a game that has these attempts, and is at the
/// one whose index is `current`.
pub fn game_entries(attempts: &[Attempt], current: usize, now: Time) -> Vec<HistoryEntry> {
    let mut entries = Vec::new();
    for (index, attempt) in attempts.iter().enumerate() {
        entries.extend(attempt_entries(attempt, index, now));
    }
    // Beginning an attempt discards what was undone in the one before, so the undos come last.
    for (index, attempt) in attempts.iter().enumerate() {
        if attempt.gestures_done() < attempt.gesture_count() {
            entries.push(entry(GameEvent::Undo, attempt, index, now));
        }
    }
    entries.push(entry(GameEvent::Undo, &attempts[current], current, now));
    entries
}

/// The entries that begin `attempt` at `index` and play all its gestures, even the undone ones.
pub fn attempt_entries(attempt: &Attempt, index: usize, now: Time) -> Vec<HistoryEntry> {
    let after_turns = |turn: usize, event: GameEvent| HistoryEntry {
        event,
        attempt: index,
        turn,
        elapsed: attempt.clock.read(now),
        won: is_won_after(attempt, turn),
    };
    // If the turn that won has been discarded, a second win must still count as practice.
    let has_won_turn = (1..=attempt.turns.len()).any(|turns| is_won_after(attempt, turns));
    let origin = match attempt.origin {
        Origin::Dealt if attempt.was_won && !has_won_turn => Origin::Practice,
        origin => origin,
    };

    let deal = GameEvent::Deal(origin, attempt.start.clone());
    let mut entries = vec![after_turns(0, deal)];
    for _ in 0..attempt.hints {
        entries.push(after_turns(0, GameEvent::Hint));
    }
    for (turn, steps) in (1..).zip(attempt.gestures()) {
        entries.push(after_turns(turn, GameEvent::Steps(steps)));
    }
    entries
}

/// The entry for an event after which the game is at `attempt`, whose index is `index`.
pub fn entry(event: GameEvent, attempt: &Attempt, index: usize, now: Time) -> HistoryEntry {
    HistoryEntry {
        event,
        attempt: index,
        turn: attempt.gestures_done(),
        elapsed: attempt.clock.read(now),
        won: attempt.outcome() == Outcome::Won,
    }
}

fn is_won_after(attempt: &Attempt, turns: usize) -> bool {
    let Some(last) = turns.checked_sub(1) else {
        return false;
    };
    let turn = attempt.turns.get(last);
    turn.is_some_and(|turn| turn.outcome == Outcome::Won)
}
