//! `last.json`, which names the puzzle that was opened most recently, and the files in `choices/`,
//! which have the params with which each puzzle was last opened. Both have the same format.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::handle::Store;
use super::identity::SaveKey;
use super::{files, json};

const VERSION: u32 = 1;

/// A puzzle as it was last opened.
#[derive(Clone, Serialize, Deserialize)]
pub struct LastPuzzle {
    version: u32,
    /// The puzzle's address: a built-in puzzle's id, a file's full path, or a typed board.
    pub puzzle: String,
    /// The values that the player chose for the puzzle's parameters, by name.
    pub params: BTreeMap<String, String>,
}

impl Store {
    /// Returns the puzzle that was opened most recently. Returns `None` if `last.json` is missing,
    /// is from a newer version, or is damaged, in which case it is set aside.
    pub fn last_puzzle(&self) -> Option<LastPuzzle> {
        self.read_last(&self.last_path())
    }

    /// Returns the params that the player chose when the puzzle at `address` was last opened.
    pub fn last_choices(&self, address: &str) -> BTreeMap<String, String> {
        self.flush();
        match self.read_last(&self.choices_path(address)) {
            Some(last) => last.params,
            None => BTreeMap::new(),
        }
    }

    /// Saves a puzzle as the one that was opened most recently, along with the player's choices
    /// for its params, in the background.
    pub fn save_last(&self, key: &SaveKey) {
        let last = LastPuzzle {
            version: VERSION,
            puzzle: key.identity.puzzle.clone(),
            params: key.choices(),
        };
        if !key.identity.params.is_empty() {
            let path = self.choices_path(&last.puzzle);
            let choices = last.clone();
            self.queue_write(format!("choices {}", last.puzzle), move || {
                if choices.params.is_empty() && !path.exists() {
                    return Ok(());
                }
                write_if_changed(&path, &choices)
            });
        }
        let path = self.last_path();
        self.queue_write("last".into(), move || write_if_changed(&path, &last));
    }

    /// Returns the name of the level that was last generated for the pack at `address`, if any was.
    pub fn last_endless_level(&self, address: &str) -> Option<String> {
        self.flush();
        Some(self.read_last(&self.endless_path(address))?.puzzle)
    }

    /// Saves the name of a level as the last that was generated for the pack at `address`, in the
    /// background.
    pub fn save_last_endless_level(&self, address: &str, name: String) {
        let last = LastPuzzle {
            version: VERSION,
            puzzle: name,
            params: BTreeMap::new(),
        };
        let path = self.endless_path(address);
        self.queue_write(format!("endless {address}"), move || {
            write_if_changed(&path, &last)
        });
    }

    fn read_last(&self, path: &Path) -> Option<LastPuzzle> {
        let bytes = self.read_or_set_aside(path)?;
        if json::is_newer(&bytes, VERSION) {
            return None;
        }
        match serde_json::from_slice(&bytes) {
            Ok(last) => Some(last),
            Err(error) => {
                self.set_aside(path, error);
                None
            }
        }
    }

    fn last_path(&self) -> PathBuf {
        self.folders.data.join("last.json")
    }

    fn endless_path(&self, address: &str) -> PathBuf {
        let file_name = format!("{}.json", files::digest(address));
        self.folders.data.join("endless").join(file_name)
    }

    fn choices_path(&self, address: &str) -> PathBuf {
        let file_name = format!("{}.json", files::digest(address));
        self.folders.data.join("choices").join(file_name)
    }
}

fn write_if_changed(path: &Path, last: &LastPuzzle) -> io::Result<()> {
    let old_bytes = files::read(path, files::LARGEST_STORED_FILE).unwrap_or_default();
    let new_bytes = serde_json::to_vec(last)?;
    if old_bytes == new_bytes || json::is_newer(&old_bytes, VERSION) {
        return Ok(());
    }
    files::replace(path, &new_bytes)
}
