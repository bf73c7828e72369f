//! What a game reports of a win, for the records.

use std::time::Duration;

use super::played_moves::PlayedMoves;
use crate::board::Counts;

/// A win that a move has just made. Reaching a won position by undo or redo is not one.
#[derive(Clone, Debug)]
pub struct NewWin {
    /// The index of the attempt that was won.
    pub attempt: usize,
    /// The length of the attempt when it was won.
    pub counts: Counts,
    /// The time on the attempt's clock when it was won.
    pub elapsed: Duration,
    /// Whether the player was shown a hint, or finished somebody else's game.
    pub is_helped: bool,
    /// Whether the player knew the way: they had played this deal before, or undid a win.
    pub is_practice: bool,
    /// The moves that won.
    pub moves: PlayedMoves,
}
