//! What is kept for the user from one run to the next. `docs/storage.md` has the formats.
//!
//! Writing is done in order on a thread of its own. Reading waits for it, and so is not for the window's thread.

mod drafts;
pub mod files;
mod journal;
mod last;
mod records;
mod settings;
pub mod text;
mod writer;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use drafts::Draft;
use etcetera::BaseStrategy;
pub use journal::{Journal, JournalLine, LineKind};
pub use records::Win;
use serde::{Deserialize, Serialize};
pub use settings::{Setting, Settings, ThemeChoice};
use writer::Writer;

#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub config: PathBuf,
}

impl Folders {
    pub fn standard() -> Option<Self> {
        let user = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(Self {
            data: user.data_dir().join("slidebox"),
            config: user.config_dir().join("slidebox"),
        })
    }
}

/// What a game is kept under.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// A built-in puzzle's id, a file's whole path, or a typed board.
    pub puzzle: String,
    pub params: BTreeMap<String, String>,
    /// A digest of the cells and the start.
    pub layout: String,
}

/// Whether a JSON object says that it is of a later version than `own`.
fn is_newer(json: &[u8], own: u32) -> bool {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    serde_json::from_slice::<Versioned>(json).is_ok_and(|file| file.version > own.into())
}

#[derive(Clone)]
pub struct Store {
    pub folders: Folders,
    writer: Writer,
    /// What the player has yet to be told.
    notes: Arc<Mutex<Vec<String>>>,
    records: Arc<Mutex<records::Ledger>>,
}

/// No panic can leave what these guard half changed in a way that matters more than going on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    pub fn new(folders: Folders) -> Self {
        let notes = Arc::<Mutex<Vec<String>>>::default();
        let warnings = notes.clone();
        Self {
            folders,
            writer: Writer::start(move |it| lock(&warnings).push(it)),
            notes,
            records: Arc::default(),
        }
    }

    /// Waits until everything that has been handed over is written, or has failed once more.
    pub fn flush(&self) {
        self.writer.flush();
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.notes))
    }

    fn note(&self, note: String) {
        lock(&self.notes).push(note);
    }

    fn later(&self, file: PathBuf, chore: impl FnMut() -> io::Result<()> + Send + 'static) {
        let folder = if file == self.settings_path() {
            &self.folders.config
        } else {
            &self.folders.data
        };
        self.writer.later(folder.clone(), file, chore);
    }

    fn set_aside(&self, path: &std::path::Path, cause: impl std::fmt::Display) {
        let place = files::set_aside(path).unwrap_or_else(|_| path.to_owned());
        self.note(format!(
            "⚠ A damaged file is set aside as {}: {cause}",
            place.display()
        ));
    }
}
