//! Saved games. Each is a journal: a header, and then one line for each event, only ever appended.
//!
//! A window that finds that its journal has gone, or that another window has added to it, goes on
//! in a copy of its own from its next move. A journal's modification time is when its game was last
//! played.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{SystemTime, UNIX_EPOCH};

use super::handle::Store;
use super::identity::SaveKey;
use super::journal_file::JournalFile;
use super::journal_header::Header;
use super::journal_line::JournalLine;
use super::journal_search::StoredJournal;
use crate::lock::lock;

/// How many journals this process has opened.
static JOURNAL_COUNT: AtomicU64 = AtomicU64::new(0);

/// A saved game that is open for adding lines.
#[derive(Clone)]
pub struct Journal {
    store: Store,
    /// Tells this journal's writes from those of any other journal of the same game.
    number: u64,
    /// The folder that holds the journals of this game.
    folder: PathBuf,
    file: Arc<Mutex<JournalFile>>,
}

impl Journal {
    /// Goes on with the game in the `stored` journals.
    ///
    /// A single journal with an up-to-date header is appended to. Otherwise, once the game is
    /// played, they are all replaced by a new file that begins with the lines of `whole_game`.
    pub fn resume(
        store: &Store,
        key: &SaveKey,
        mut stored: Vec<StoredJournal>,
        whole_game: impl FnOnce() -> Vec<JournalLine>,
    ) -> Self {
        if stored.len() == 1 && stored[0].header == Header::new(key) {
            let only = stored.remove(0);
            let file = JournalFile::existing(only.file, only.bytes, only.played_at);
            return Self::new(store, key, file);
        }
        let played_at = stored.iter().map(|journal| journal.played_at).max();
        let files = stored.into_iter().map(|journal| journal.file).collect();
        let file = JournalFile::replacing(files, played_at.unwrap_or(UNIX_EPOCH));
        Self::new(store, key, with_lines(file, key, &whole_game()))
    }

    /// A journal that holds `whole_game` under another key. If this one is on disk, the new one
    /// replaces it at once, because `key` may not find it. This waits for the writing thread.
    pub fn moved_to(&self, key: &SaveKey, whole_game: Vec<JournalLine>) -> Self {
        self.store.flush();
        let old = lock(&self.file);
        let files = old.files();
        let is_on_disk = !files.is_empty();
        let file = JournalFile::replacing(files, old.played_at());
        let moved = Self::new(&self.store, key, with_lines(file, key, &whole_game));
        if is_on_disk {
            moved.queue_write(Vec::new(), Some(old.played_at()));
        }
        moved
    }

    /// Appends `lines` to the saved game, in the background.
    pub fn add(&self, lines: Vec<JournalLine>) {
        if lines.is_empty() {
            return;
        }
        let played_at = lines.iter().any(JournalLine::is_play).then(SystemTime::now);
        self.queue_write(lines, played_at);
    }

    /// Writes `lines` in the background. A new file is created only if `played_at` is given.
    fn queue_write(&self, mut lines: Vec<JournalLine>, played_at: Option<SystemTime>) {
        let file = self.file.clone();
        let folder = self.folder.clone();
        let target = format!("journal {}", self.number);
        self.store.queue_write(target, move || {
            let mut file = lock(&file);
            // The lines are drained so that trying the write again does not add them twice.
            for line in lines.drain(..) {
                file.push_line(&line)?;
            }
            if let Some(time) = played_at {
                file.mark_played(time);
            }
            file.write(&folder)
        });
    }

    fn new(store: &Store, key: &SaveKey, file: JournalFile) -> Self {
        Self {
            store: store.clone(),
            number: JOURNAL_COUNT.fetch_add(1, Ordering::Relaxed),
            folder: store.journal_folder(key),
            file: Arc::new(Mutex::new(file)),
        }
    }
}

/// Fills an empty `file` with the header for `key`, followed by `lines`.
fn with_lines(mut file: JournalFile, key: &SaveKey, lines: &[JournalLine]) -> JournalFile {
    // The header and the lines hold only strings and numbers, so serialising cannot fail.
    file.push_line(&Header::new(key)).ok();
    for line in lines {
        file.push_line(line).ok();
    }
    file
}
