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

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};

pub use drafts::Draft;
use etcetera::BaseStrategy;
pub use journal::{Journal, Kind, Line};
pub use records::Win;
use serde::{Deserialize, Serialize};
pub use settings::{Setting, Settings, ThemeChoice};

#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub config: PathBuf,
}

impl Folders {
    pub fn standard() -> Option<Self> {
        let user = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(Self { data: user.data_dir().join("slidebox"), config: user.config_dir().join("slidebox") })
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

type Chore = Box<dyn FnOnce() -> io::Result<()> + Send>;

#[derive(Clone)]
pub struct Store {
    pub folders: Folders,
    chores: Sender<Chore>,
    /// What the player has yet to be told.
    notes: Arc<Mutex<Vec<String>>>,
    records: Arc<Mutex<records::Ledger>>,
}

impl Store {
    pub fn new(folders: Folders) -> Self {
        let ((chores, queue), notes) = (mpsc::channel::<Chore>(), Arc::<Mutex<Vec<String>>>::default());
        let (own_notes, data) = (notes.clone(), folders.data.clone());
        std::thread::spawn(move || {
            // Every chore is done, and only the first failure is told.
            for (_, error) in queue
                .into_iter()
                .filter_map(|chore| chore().err())
                .enumerate()
                .filter(|&(count, _)| count == 0)
            {
                let note = format!("⚠ Nothing can be saved in {}: {error}. Play goes on.", data.display());
                own_notes.lock().unwrap_or_else(PoisonError::into_inner).push(note);
            }
        });
        Self { folders, chores, notes, records: Arc::default() }
    }

    /// Waits until everything that has been handed over is written.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.later(move || done.send(()).or(Ok(())));
        let _ = wait.recv();
    }

    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.notes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn note(&self, note: String) {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).push(note);
    }

    fn later(&self, chore: impl FnOnce() -> io::Result<()> + Send + 'static) {
        // The thread ends only when every sender has gone.
        let _ = self.chores.send(Box::new(chore));
    }

    fn set_aside(&self, path: &std::path::Path, cause: impl std::fmt::Display) {
        let place = files::set_aside(path).unwrap_or_else(|_| path.to_owned());
        self.note(format!("⚠ A damaged file is set aside as {}: {cause}", place.display()));
    }
}
