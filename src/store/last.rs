//! `last.json`, which names the puzzle that was opened most recently.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::handle::Store;
use super::identity::Identity;
use super::{files, json};

const VERSION: u32 = 1;

/// The puzzle that was opened most recently.
#[derive(Serialize, Deserialize)]
pub struct LastPuzzle {
    version: u32,
    /// The puzzle's address: a built-in puzzle's id, a file's full path, or a typed board.
    pub puzzle: String,
    /// The value of each of the puzzle's parameters, by name.
    pub params: BTreeMap<String, String>,
}

impl Store {
    /// Returns the puzzle that was opened most recently. Returns `None` if `last.json` is missing,
    /// is from a newer version, or is damaged, in which case it is set aside.
    pub fn last_puzzle(&self) -> Option<LastPuzzle> {
        let path = self.last_path();
        let bytes = fs::read(&path).ok()?;
        if json::is_newer(&bytes, VERSION) {
            return None;
        }
        match serde_json::from_slice(&bytes) {
            Ok(last) => Some(last),
            Err(error) => {
                self.set_aside(&path, error);
                None
            }
        }
    }

    /// Saves a puzzle as the one that was opened most recently, in the background.
    pub fn save_last(&self, identity: Identity) {
        let path = self.last_path();
        let last = LastPuzzle {
            version: VERSION,
            puzzle: identity.puzzle,
            params: identity.params,
        };
        self.queue_write(path.clone(), move || write_if_changed(&path, &last));
    }

    fn last_path(&self) -> PathBuf {
        self.folders.data.join("last.json")
    }
}

fn write_if_changed(path: &Path, last: &LastPuzzle) -> io::Result<()> {
    let old_bytes = fs::read(path).unwrap_or_default();
    let new_bytes = serde_json::to_vec(last)?;
    if old_bytes == new_bytes || json::is_newer(&old_bytes, VERSION) {
        return Ok(());
    }
    files::replace(path, &new_bytes)
}
