//! The keys under which a game and its wins are saved.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// A puzzle as a line of `records.jsonl` names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The puzzle's address: a built-in puzzle's id, a file's full path, or a typed board.
    pub puzzle: String,
    /// The value of each of the puzzle's parameters, by name.
    pub params: BTreeMap<String, String>,
    /// A digest of the puzzle's cells, its start position and its variables.
    pub layout: String,
}

/// Everything that decides which saved games and wins belong to a loaded puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveKey {
    /// The puzzle's address, its params, and the digest under which its wins are recorded.
    pub identity: Identity,
    /// A digest of the puzzle's cells and its start position, under which its games are saved.
    /// It leaves out the variables, so that changing one is like changing a rule.
    pub board: String,
    /// The names of the params that have their default values.
    pub defaults: BTreeSet<String>,
}

impl SaveKey {
    /// Whether something that was stored with `params`, of which those in `defaults` had their
    /// default values, fits this key's params.
    ///
    /// It does if the player has made the same choices. A script may gain a param, lose one or
    /// change a default, and keep its games.
    pub(super) fn has_same_choices(
        &self,
        params: &BTreeMap<String, String>,
        defaults: &BTreeSet<String>,
    ) -> bool {
        self.identity.params.iter().all(|(name, value)| {
            let has_same_value = params.get(name) == Some(value);
            let was_default = !params.contains_key(name) || defaults.contains(name);
            has_same_value || (was_default && self.defaults.contains(name))
        })
    }

    /// Whether a win that was recorded under `identity` is a win of this key's puzzle.
    pub(super) fn matches_record(&self, identity: &Identity) -> bool {
        identity.puzzle == self.identity.puzzle
            && identity.layout == self.identity.layout
            && self.has_same_choices(&identity.params, &BTreeSet::new())
    }

    /// The params whose values are not their defaults.
    pub fn choices(&self) -> BTreeMap<String, String> {
        let mut choices = self.identity.params.clone();
        choices.retain(|name, _| !self.defaults.contains(name));
        choices
    }
}
