//! Drafts: edits that have not yet been saved to their puzzle's file.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::handle::Store;
use super::{files, json};

const VERSION: u32 = 1;

/// The most cells that a valid draft has.
const MAX_CELLS: usize = 4096;

/// Every coordinate and side of a valid draft's slots is smaller than this, in board units.
const SLOT_LIMIT: f32 = 1e5;

/// An edited layout that has not yet been saved to its puzzle's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// A digest of the layout as it was before the edits.
    pub base: String,
    /// The rows of the start grid, with one character for each cell.
    pub start: Vec<String>,
    /// The rows of the finish grid, with one character for each cell.
    pub finish: Vec<String>,
    /// The `x`, `y`, `width` and `height` of each cell's slot, or `None` for unit squares.
    pub slots: Option<Vec<[f32; 4]>>,
}

#[derive(Serialize, Deserialize)]
struct DraftFile {
    version: u32,
    puzzle: String,
    #[serde(flatten)]
    draft: Draft,
}

impl Draft {
    /// Returns whether the grids are rectangles of one size, with a usable slot for each cell.
    fn is_valid(&self) -> bool {
        let columns = self.start.first().map_or(0, String::len);
        let cells = columns * self.start.len();
        if !(1..=MAX_CELLS).contains(&cells) || self.start.len() != self.finish.len() {
            return false;
        }
        let mut rows = self.start.iter().chain(&self.finish);
        if !rows.all(|row| row.len() == columns && row.chars().all(is_mark)) {
            return false;
        }
        match &self.slots {
            Some(slots) => slots.len() == cells && slots.iter().all(is_valid_slot),
            None => true,
        }
    }
}

fn is_mark(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_+.".contains(character)
}

fn is_valid_slot(slot: &[f32; 4]) -> bool {
    let [_, _, width, height] = *slot;
    width > 0.0 && height > 0.0 && slot.iter().all(|length| length.abs() < SLOT_LIMIT)
}

impl Store {
    /// Returns the draft that is saved under the name `puzzle`, or `None` if there is no usable
    /// one. A damaged draft is set aside, and one from a newer version is left as it is.
    pub fn draft(&self, puzzle: &str) -> Option<Draft> {
        self.flush();
        let path = self.draft_path(puzzle);
        let bytes = fs::read(&path).ok()?;
        if json::is_newer(&bytes, VERSION) {
            return None;
        }
        match serde_json::from_slice::<DraftFile>(&bytes) {
            Ok(file) if file.draft.is_valid() => return Some(file.draft),
            Ok(_) => self.set_aside(&path, "it is no layout"),
            Err(error) => self.set_aside(&path, error),
        }
        None
    }

    /// Saves a draft under the name `puzzle`, in the background. `None` deletes the saved draft.
    pub fn save_draft(&self, puzzle: &str, draft: Option<Draft>) {
        let path = self.draft_path(puzzle);
        let file = draft.map(|draft| DraftFile {
            version: VERSION,
            puzzle: puzzle.to_owned(),
            draft,
        });
        let target = format!("draft {puzzle}");
        self.queue_write(target, move || write_or_delete(&path, file.as_ref()));
    }

    fn draft_path(&self, puzzle: &str) -> PathBuf {
        let file_name = format!("{}.json", files::digest(puzzle));
        self.folders.data.join("drafts").join(file_name)
    }
}

fn write_or_delete(path: &Path, file: Option<&DraftFile>) -> io::Result<()> {
    let old_bytes = fs::read(path).unwrap_or_default();
    if json::is_newer(&old_bytes, VERSION) {
        return Ok(());
    }
    match file {
        Some(file) => files::replace(path, &serde_json::to_vec(file)?),
        None if path.exists() => fs::remove_file(path),
        None => Ok(()),
    }
}
