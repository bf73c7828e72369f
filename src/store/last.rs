//! The puzzle that was last opened.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Identity, Store, files, is_newer};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Last {
    version: u32,
    pub puzzle: String,
    pub params: BTreeMap<String, String>,
}

impl Store {
    fn last_path(&self) -> PathBuf {
        self.folders.data.join("last.json")
    }

    pub fn last(&self) -> Option<Last> {
        let bytes = std::fs::read(self.last_path())
            .ok()
            .filter(|bytes| !is_newer(bytes, VERSION))?;
        serde_json::from_slice(&bytes)
            .map_err(|error| self.set_aside(&self.last_path(), error))
            .ok()
    }

    pub fn save_last(&self, Identity { puzzle, params, .. }: Identity) {
        let (path, last) = (
            self.last_path(),
            Last {
                version: VERSION,
                puzzle,
                params,
            },
        );
        self.later(path.clone(), move || {
            let (old, new) = (
                std::fs::read(&path).unwrap_or_default(),
                serde_json::to_vec(&last)?,
            );
            if old == new || is_newer(&old, VERSION) {
                Ok(())
            } else {
                files::replace(&path, &new)
            }
        });
    }
}
