//! The [`Store`] handle. The file for each kind of saved data adds its own methods to it.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::files;
use super::folders::Folders;
use super::record_cache::RecordCache;
use super::warnings::Warnings;
use super::writer::{WriteJob, Writer};

/// A handle to the user's saved files. Its clones share one writing thread and one warning queue.
#[derive(Clone)]
pub struct Store {
    /// The folders that hold the store's files.
    pub folders: Folders,
    /// The thread that makes every write.
    pub(super) writer: Writer,
    /// The warnings that the player has yet to be shown.
    pub(super) warnings: Warnings,
    /// The wins that have been read from `records.jsonl`, and those yet to be written to it.
    pub(super) records: Arc<Mutex<RecordCache>>,
}

impl Store {
    /// Opens the store in `folders`. No folder is created until something is written to it.
    pub fn new(folders: Folders) -> Self {
        let warnings = Warnings::default();
        Self {
            folders,
            writer: Writer::start(warnings.clone()),
            warnings,
            records: Arc::default(),
        }
    }

    /// Waits until every queued write has been made, or has failed once more.
    pub fn flush(&self) {
        self.writer.flush();
    }

    /// Returns the storage warnings, such as a full disk, that have arisen since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    /// Queues a write to the data folder. `target` names what is written, as in [`WriteJob`].
    pub(super) fn queue_write(
        &self,
        target: String,
        write: impl FnMut() -> io::Result<()> + Send + 'static,
    ) {
        self.writer.queue(WriteJob {
            folder: self.folders.data.clone(),
            target,
            write: Box::new(write),
        });
    }

    /// Reads a stored file whole, if it can be read. One that is too large is set aside.
    pub(super) fn read_or_set_aside(&self, path: &Path) -> Option<Vec<u8>> {
        match files::read(path, files::LARGEST_STORED_FILE) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                self.set_aside(path, error);
                None
            }
            Err(_) => None,
        }
    }

    /// Renames a damaged file out of the way, and warns the player with `cause`.
    pub(super) fn set_aside(&self, path: &Path, cause: impl Display) {
        let new_path = files::set_aside(path).unwrap_or_else(|_| path.to_owned());
        self.warnings.add(format!(
            "⚠ A damaged file is set aside as {}: {cause}",
            new_path.display()
        ));
    }
}
