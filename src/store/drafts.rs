//! Edits that have not been saved to their puzzle's file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Store, files};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// A digest of the layout that was edited.
    pub base: String,
    pub start: Vec<String>,
    pub finish: Vec<String>,
    /// `x`, `y`, `width` and `height` for each cell.
    pub slots: Option<Vec<[f32; 4]>>,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    puzzle: String,
    #[serde(flatten)]
    draft: T,
}

fn is_newer(path: &Path) -> bool {
    std::fs::read(path).is_ok_and(|bytes| super::is_newer(&bytes, VERSION))
}

impl Draft {
    fn is_sound(&self) -> bool {
        let columns = self.start.first().map_or(0, String::len);
        let is_row = |row: &String| {
            row.len() == columns
                && row
                    .chars()
                    .all(|it| it.is_ascii_alphanumeric() || "_+.".contains(it))
        };
        let is_slot =
            |slot: &[f32; 4]| slot.iter().all(|it| it.abs() < 1e5) && slot[2].min(slot[3]) > 0.0;
        let cells = columns * self.start.len();
        (1..=4096).contains(&cells)
            && self.start.len() == self.finish.len()
            && self.start.iter().chain(&self.finish).all(is_row)
            && self
                .slots
                .as_ref()
                .is_none_or(|slots| slots.len() == cells && slots.iter().all(is_slot))
    }
}

impl Store {
    fn draft_path(&self, puzzle: &str) -> PathBuf {
        self.folders
            .data
            .join("drafts")
            .join(files::digest(puzzle) + ".json")
    }

    pub fn draft(&self, puzzle: &str) -> Option<Draft> {
        self.flush();
        let path = Some(self.draft_path(puzzle)).filter(|path| !is_newer(path))?;
        let read = serde_json::from_slice::<File<Draft>>(&std::fs::read(&path).ok()?)
            .map_err(|error| error.to_string());
        let sound = read.and_then(|file| {
            Some(file.draft)
                .filter(Draft::is_sound)
                .ok_or("it is no layout".into())
        });
        sound.map_err(|cause| self.set_aside(&path, cause)).ok()
    }

    /// `None` forgets it.
    pub fn save_draft(&self, puzzle: &str, draft: Option<Draft>) {
        let (path, puzzle) = (self.draft_path(puzzle), puzzle.to_owned());
        self.later(path.clone(), move || match &draft {
            _ if is_newer(&path) => Ok(()),
            Some(draft) => files::replace(
                &path,
                &serde_json::to_vec(&File {
                    version: VERSION,
                    puzzle: puzzle.clone(),
                    draft,
                })?,
            ),
            None if path.exists() => std::fs::remove_file(&path),
            None => Ok(()),
        });
    }
}
