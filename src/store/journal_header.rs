//! The first line of a saved game. The names of these fields are part of the file format.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::identity::SaveKey;

/// The version of the format in which games are saved.
pub const VERSION: u32 = 2;

/// The first line of a journal, which says whose game it holds.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    version: u32,
    puzzle: String,
    params: BTreeMap<String, String>,
    /// The names of the params that had their default values. Version 1 does not have this.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    defaults: BTreeSet<String>,
    /// The digest of the cells and the start position. In version 1 it covers the variables too.
    layout: String,
}

impl Header {
    /// The header with which a game of this key is written.
    pub fn new(key: &SaveKey) -> Self {
        Self {
            version: VERSION,
            puzzle: key.identity.puzzle.clone(),
            params: key.identity.params.clone(),
            defaults: key.defaults.clone(),
            layout: key.board.clone(),
        }
    }

    /// Whether the game was played with the params that the player has chosen in `key`.
    pub fn has_choices_of(&self, key: &SaveKey) -> bool {
        key.has_same_choices(&self.params, &self.defaults)
    }
}
