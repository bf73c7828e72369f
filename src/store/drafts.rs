//! Drafts: edits that have not yet been saved to their puzzle's file.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::handle::Store;
use super::{files, json};

const VERSION: u32 = 2;

/// The most cells that a valid draft has.
const MAX_CELLS: usize = 4096;

/// Every coordinate and side of a valid draft's slots is smaller than this, in board units.
const SLOT_LIMIT: f32 = 1e5;

/// The edits to a file that have not yet been saved to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextDraft {
    /// The file that the edits are to. For a new puzzle, it is where its modules are looked for.
    pub path: PathBuf,
    /// The file's text as it was before the edits.
    pub base: String,
    /// The file's text with the edits.
    pub text: String,
    /// The index of the level that was being edited.
    pub level: usize,
}

/// The edits to one layout, as version 1 of the format has them. Such a draft is only ever read.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct GridDraft {
    /// A digest of the layout as it was before the edits.
    pub base: String,
    /// The rows of the start grid, with one character for each cell.
    pub start: Vec<String>,
    /// The rows of the finish grid, with one character for each cell.
    pub finish: Vec<String>,
    /// The `x`, `y`, `width` and `height` of each cell's slot, or `None` for unit squares.
    pub slots: Option<Vec<[f32; 4]>>,
}

/// A draft in any version of the format.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Draft {
    /// A draft of version 2.
    Text(TextDraft),
    /// A draft of version 1.
    Grids(GridDraft),
}

/// A draft with the name under which it is saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NamedDraft<T = Draft> {
    version: u32,
    /// The name under which the draft is saved.
    #[serde(rename = "puzzle")]
    pub name: String,
    /// The edits.
    #[serde(flatten)]
    pub draft: T,
}

impl GridDraft {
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
    /// Returns every usable draft, in the order of their names. A damaged draft is set aside, and
    /// one from a newer version is left as it is.
    pub fn drafts(&self) -> Vec<NamedDraft> {
        self.flush();
        let mut drafts = Vec::new();
        for entry in fs::read_dir(self.drafts_folder())
            .into_iter()
            .flatten()
            .flatten()
        {
            let path = entry.path();
            if path.extension() == Some("json".as_ref()) && path.is_file() {
                drafts.extend(self.read_draft(&path));
            }
        }
        drafts.sort_by(|first, second| first.name.cmp(&second.name));
        drafts
    }

    /// Saves a draft under `name`, in the background. `None` deletes the saved draft.
    pub fn save_draft(&self, name: &str, draft: Option<TextDraft>) {
        let path = self
            .drafts_folder()
            .join(format!("{}.json", files::digest(name)));
        let file = draft.map(|draft| NamedDraft {
            version: VERSION,
            name: name.to_owned(),
            draft,
        });
        let target = format!("draft {name}");
        self.queue_write(target, move || write_or_delete(&path, file.as_ref()));
    }

    fn read_draft(&self, path: &Path) -> Option<NamedDraft> {
        let bytes = self.read_or_set_aside(path)?;
        if json::is_newer(&bytes, VERSION) {
            return None;
        }
        match serde_json::from_slice::<NamedDraft>(&bytes) {
            Ok(NamedDraft {
                draft: Draft::Grids(grids),
                ..
            }) if !grids.is_valid() => self.set_aside(path, "it is no layout"),
            Ok(file) => return Some(file),
            Err(error) => self.set_aside(path, error),
        }
        None
    }

    fn drafts_folder(&self) -> PathBuf {
        self.folders.data.join("drafts")
    }
}

fn write_or_delete(path: &Path, file: Option<&NamedDraft<TextDraft>>) -> io::Result<()> {
    let old_bytes = files::read(path, files::LARGEST_STORED_FILE).unwrap_or_default();
    if json::is_newer(&old_bytes, VERSION) {
        return Ok(());
    }
    match file {
        Some(file) => files::replace(path, &serde_json::to_vec(file)?),
        None if path.exists() => fs::remove_file(path),
        None => Ok(()),
    }
}
