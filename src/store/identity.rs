//! The key under which a game and its wins are saved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The key under which a game and its wins are saved. Puzzles with equal identities share them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The puzzle's address: a built-in puzzle's id, a file's full path, or a typed board.
    pub puzzle: String,
    /// The value of each of the puzzle's parameters, by name.
    pub params: BTreeMap<String, String>,
    /// A digest of the puzzle's cells and its start position.
    pub layout: String,
}
