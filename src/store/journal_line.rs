//! One line of a saved game. The names of these fields and variants are part of the file format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The kind of event that a line of a saved game records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LineKind {
    /// A new attempt began, from a deal or a restart.
    Deal,
    /// A new attempt began, from a deal that the player had played before.
    Practice,
    /// A new attempt began, from the solved board.
    Reveal,
    /// A new attempt began, from a shared game.
    Share,
    /// The player moved, with one drag, click or key.
    Steps,
    /// The player went back to the line's attempt and turn.
    Undo,
    /// The player went forward to the line's attempt and turn.
    Redo,
    /// The player was shown a hint.
    Hint,
    /// The clock was paused.
    #[default]
    Clock,
}

/// One line of a saved game: an event, and how the game stood after it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct JournalLine {
    /// The kind of event that the line records.
    pub kind: LineKind,
    /// The attempt in play after the event, counted from 0.
    pub attempt: usize,
    /// How many turns of the attempt had been played, and not undone, after the event.
    pub turn: usize,
    /// The time on the game's clock, in milliseconds.
    pub ms: u64,
    /// Whether the game was won after the event.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub won: bool,
    /// The steps of a [`LineKind::Steps`] line, in move notation.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub moves: String,
    /// The id of the piece on each cell when a new attempt began. An empty cell has `""`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<String>,
    /// The variables that did not have their declared values when a new attempt began, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<String, i32>,
    /// What version 1 has in place of `variables`: the value of every variable, in order.
    #[serde(default, skip_serializing)]
    pub values: Vec<i32>,
}

impl JournalLine {
    /// Whether the line records something that the player did to the game. The first deal and a
    /// paused clock follow from opening and closing a window, which must not make a game the latest.
    pub(super) fn is_play(&self) -> bool {
        match self.kind {
            LineKind::Clock => false,
            LineKind::Deal => self.attempt > 0,
            _ => true,
        }
    }
}
