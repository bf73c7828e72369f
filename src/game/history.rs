//! The log of what happens in a game, from which the game can be built again.

use std::time::Duration;

use super::Origin;
use crate::board::{Position, Step};

/// Something that has happened in a game and has to be saved.
#[derive(Clone, Debug)]
pub enum GameEvent {
    /// A new attempt began from this position.
    Deal(Origin, Position),
    /// The player committed a gesture with these steps.
    Steps(Vec<Step>),
    /// The player went back by one or more turns, or to the previous attempt.
    Undo,
    /// The player went forward by one or more turns, or to the next attempt.
    Redo,
    /// The player was shown a hint.
    Hint,
    /// The clock was paused, so its time is all that has changed.
    Clock,
}

/// An event, and the state of the game after it. Because each entry says where the game stands, it
/// stays correct even if changed rules have cut the game short.
#[derive(Clone, Debug)]
pub struct HistoryEntry {
    /// What happened.
    pub event: GameEvent,
    /// The index of the attempt that was current after the event.
    pub attempt: usize,
    /// How many turns of the current attempt had been played and not undone after the event,
    /// including any that the rules no longer accept.
    pub turn: usize,
    /// The time on the current attempt's clock.
    pub elapsed: Duration,
    /// Whether the game was won after the event.
    pub won: bool,
}
