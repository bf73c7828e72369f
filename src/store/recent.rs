//! `recent.json`, which lists the puzzles that were opened most recently.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::handle::Store;
use super::{files, json};

const VERSION: u32 = 1;

/// How many puzzles the list holds.
const MAX_PUZZLES: usize = 10;

/// One entry of the list. The names of these fields are part of the file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecentPuzzle {
    /// The address that opens the puzzle.
    pub puzzle: String,
    /// The address of the puzzle's file or pack. The list has one entry for each.
    pub source: String,
    /// The title that the puzzle had when it was opened.
    pub title: String,
}

#[derive(Serialize, Deserialize)]
struct RecentFile {
    version: u32,
    /// The latest comes first.
    puzzles: Vec<RecentPuzzle>,
}

impl Store {
    /// Returns the puzzles that were opened most recently, the latest first. Files that have gone
    /// since are left out.
    pub fn recent_puzzles(&self) -> Vec<RecentPuzzle> {
        self.flush();
        let bytes = files::read(&self.recent_path(), files::LARGEST_STORED_FILE);
        let mut puzzles = parse(&bytes.unwrap_or_default());
        puzzles.retain(|recent| {
            let path = Path::new(&recent.source);
            !path.is_absolute() || path.exists()
        });
        puzzles
    }

    /// Puts a puzzle at the top of the list, in the background.
    pub fn add_recent_puzzle(&self, recent: RecentPuzzle) {
        let path = self.recent_path();
        self.queue_write("recent".into(), move || put_first(&path, &recent));
    }

    fn recent_path(&self) -> PathBuf {
        self.folders.data.join("recent.json")
    }
}

/// Reads the list. One that is damaged counts as empty, since no game or record depends on it.
fn parse(bytes: &[u8]) -> Vec<RecentPuzzle> {
    match serde_json::from_slice::<RecentFile>(bytes) {
        Ok(file) if file.version <= VERSION => file.puzzles,
        _ => Vec::new(),
    }
}

fn put_first(path: &Path, recent: &RecentPuzzle) -> io::Result<()> {
    let old_bytes = files::read(path, files::LARGEST_STORED_FILE).unwrap_or_default();
    let mut puzzles = parse(&old_bytes);
    if puzzles.first() == Some(recent) || json::is_newer(&old_bytes, VERSION) {
        return Ok(());
    }
    puzzles.retain(|other| other.source != recent.source);
    puzzles.insert(0, recent.clone());
    puzzles.truncate(MAX_PUZZLES);
    let file = RecentFile {
        version: VERSION,
        puzzles,
    };
    files::replace(path, &serde_json::to_vec(&file)?)
}
