//! Saved games. Each is a journal: a header, and then one line for each event, only ever appended.
//!
//! A window that finds that its journal has gone, or that another window has added to it, goes on
//! in a copy of its own. The copy that was written last is the one that is resumed.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::handle::Store;
use super::identity::Identity;
use super::journal_file::{EXTENSION, JournalFile};
use super::journal_line::JournalLine;
use super::locking::lock;
use super::{files, json};

const VERSION: u32 = 1;

/// How many bytes at the end of a journal are searched for its last line.
const LAST_LINE_SEARCH_BYTES: u64 = 16_384;

/// The first line of a journal.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    #[serde(flatten)]
    identity: Identity,
}

/// A saved game that is open for adding lines.
#[derive(Clone)]
pub struct Journal {
    store: Store,
    /// The folder that holds every journal of this game.
    folder: PathBuf,
    file: Arc<Mutex<JournalFile>>,
}

impl Journal {
    fn new(store: &Store, folder: PathBuf, file: JournalFile) -> Self {
        Self {
            store: store.clone(),
            folder,
            file: Arc::new(Mutex::new(file)),
        }
    }

    /// Appends `lines` to the saved game, in the background.
    pub fn add(&self, mut lines: Vec<JournalLine>) {
        let file = self.file.clone();
        let folder = self.folder.clone();
        self.store.queue_write(self.folder.clone(), move || {
            let mut file = lock(&file);
            // The lines are drained so that trying the write again does not add them twice.
            for line in lines.drain(..) {
                file.push_line(&line)?;
            }
            file.write(&folder)
        });
    }
}

impl Store {
    /// Returns an empty journal for a game. No file is created until a line is added.
    pub fn new_journal(&self, identity: &Identity) -> Journal {
        let header = Header {
            version: VERSION,
            identity: identity.clone(),
        };
        let mut file = JournalFile::default();
        // A header holds only strings and a number, so serialising it cannot fail.
        file.push_line(&header).ok();
        Journal::new(self, self.journal_folder(identity), file)
    }

    /// Opens a game's latest journal, and passes each of its lines to `replay_line`. Returns an
    /// empty journal if the game has no usable one.
    ///
    /// `replay_line` returns `false` for a line that makes no sense. The file is then set aside,
    /// and the game goes on from the lines before that one.
    pub fn resume_journal(
        &self,
        identity: &Identity,
        mut replay_line: impl FnMut(JournalLine) -> bool,
    ) -> Journal {
        self.flush();
        let folder = self.journal_folder(identity);
        let Some(path) = latest_journal(&folder) else {
            return self.new_journal(identity);
        };
        let Some(mut bytes) = self.read_journal(&path) else {
            return self.new_journal(identity);
        };

        let mut lines = json::lines(json::complete_lines(&bytes));
        let header = lines.next().unwrap_or_default();
        let mut valid_length = header.len();
        let mut damaged_line_number = None;
        for (line_number, text) in (2_usize..).zip(lines) {
            let is_replayed = serde_json::from_slice(text).is_ok_and(&mut replay_line);
            if !is_replayed {
                damaged_line_number = Some(line_number);
                break;
            }
            valid_length += text.len();
        }

        let length_on_disk = bytes.len() as u64;
        bytes.truncate(valid_length);
        let Some(number) = damaged_line_number else {
            let file = JournalFile::existing(path, bytes, length_on_disk);
            return Journal::new(self, folder, file);
        };
        let cause = format!("line {number} makes no sense, so the game stops before it");
        self.set_aside(&path, cause);
        let journal = Journal::new(self, folder, JournalFile::unwritten(bytes));
        // Write the valid lines to a new file now, in case the player never moves.
        journal.add(Vec::new());
        journal
    }

    /// Returns whether a game's latest journal has moves in force and is not won. Only the end of
    /// the file is read.
    pub fn is_in_progress(&self, identity: &Identity) -> bool {
        let Some(path) = latest_journal(&self.journal_folder(identity)) else {
            return false;
        };
        match read_last_line(&path) {
            Ok(Some(line)) => line.turn > 0 && !line.won,
            Ok(None) | Err(_) => false,
        }
    }

    /// Reads a journal whose header this version understands. Otherwise, warns and returns `None`.
    fn read_journal(&self, path: &Path) -> Option<Vec<u8>> {
        let bytes = match fs::read(path) {
            Ok(bytes) => bytes,
            Err(error) => {
                let warning = format!("⚠ {} cannot be read: {error}", path.display());
                self.warnings.add(warning);
                return None;
            }
        };
        let complete_lines = json::complete_lines(&bytes);
        let header = json::lines(complete_lines).next().unwrap_or_default();
        if json::is_newer(header, VERSION) {
            self.warnings.add(format!(
                "The save {} is from a newer version of Slidebox, and is left as it is.",
                path.display()
            ));
            return None;
        }
        if serde_json::from_slice::<Header>(header).is_err() {
            self.set_aside(path, "line 1 is no header");
            return None;
        }
        Some(bytes)
    }

    /// Returns the folder for a game's journals. Its name is part of the stored format.
    fn journal_folder(&self, identity: &Identity) -> PathBuf {
        let mut key = format!("{}\n", identity.puzzle);
        for (name, value) in &identity.params {
            key += &format!("{name}={value}\n");
        }
        key += &identity.layout;
        self.folders.data.join("saves").join(files::digest(&key))
    }
}

/// Returns the journal in `folder` that was modified last. A tie goes to the later name.
fn latest_journal(folder: &Path) -> Option<PathBuf> {
    let mut journals = Vec::new();
    for entry in folder.read_dir().ok()?.flatten() {
        let path = entry.path();
        if path.extension() == Some(EXTENSION.as_ref()) {
            let modified = entry.metadata().and_then(|file| file.modified()).ok();
            journals.push((modified, path));
        }
    }
    let (_, latest) = journals.into_iter().max()?;
    Some(latest)
}

/// Returns the last valid line near the end of a journal, or `None` if there is none.
fn read_last_line(path: &Path) -> io::Result<Option<JournalLine>> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let start = length.saturating_sub(LAST_LINE_SEARCH_BYTES);
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;

    let mut lines_backwards = bytes.rsplit(|&byte| byte == b'\n');
    Ok(lines_backwards.find_map(|line| serde_json::from_slice(line).ok()))
}
