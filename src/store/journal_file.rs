//! Appends lines to the file of a saved game, without ever mixing in another window's lines.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{files, json};

/// The extension of a saved game's file.
pub const EXTENSION: &str = "jsonl";

/// The lines of one saved game, and how much of them is on disk.
#[derive(Default)]
pub struct JournalFile {
    /// The file that is appended to, or `None` if the next write must create one.
    path: Option<PathBuf>,
    /// Every line so far, including the header.
    bytes: Vec<u8>,
    /// How many of `bytes` are known to be in the file.
    written: usize,
    /// The file's length when it was last seen. It exceeds `written` if the last line is torn.
    length_on_disk: u64,
}

impl JournalFile {
    /// Goes on with the existing file at `path`, which is `length_on_disk` bytes long and begins
    /// with the complete lines in `bytes`.
    pub fn existing(path: PathBuf, bytes: Vec<u8>, length_on_disk: u64) -> Self {
        Self {
            path: Some(path),
            written: bytes.len(),
            bytes,
            length_on_disk,
        }
    }

    /// Starts from the complete lines in `bytes`, which the next write puts in a new file.
    pub fn unwritten(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            ..Self::default()
        }
    }

    /// Adds a line in memory. [`JournalFile::write`] puts it on disk.
    pub fn push_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        json::push_line(&mut self.bytes, line)
    }

    /// Appends the unwritten lines to the file. If there is no file, or another window has added to
    /// it, every line goes into a new file in `folder` instead.
    pub fn write(&mut self, folder: &Path) -> io::Result<()> {
        match self.open_if_unchanged() {
            Some(file) => self.append_to(file)?,
            None => self.create_in(folder)?,
        }
        self.written = self.bytes.len();
        self.length_on_disk = self.bytes.len() as u64;
        Ok(())
    }

    /// Opens and locks the file, unless it has gone or has changed since it was last seen.
    fn open_if_unchanged(&self) -> Option<File> {
        let path = self.path.as_ref()?;
        let file = File::options().write(true).open(path).ok()?;
        // On a file system without locks, the length still shows that another window has written.
        file.lock().ok();
        if file.metadata().ok()?.len() != self.length_on_disk {
            return None;
        }
        Some(file)
    }

    fn append_to(&mut self, mut file: File) -> io::Result<()> {
        let has_torn_line = self.length_on_disk > self.written as u64;
        if has_torn_line {
            file.set_len(self.written as u64)?;
        }
        let result = write_at_end(&mut file, &self.bytes[self.written..]);
        // A write that fails may still add some bytes, which are not another window's.
        self.length_on_disk = file.metadata()?.len();
        result
    }

    fn create_in(&mut self, folder: &Path) -> io::Result<()> {
        let process = std::process::id();
        let path =
            files::first_unused(|number| folder.join(format!("{number}-{process}.{EXTENSION}")));
        files::replace(&path, &self.bytes)?;
        self.path = Some(path);
        Ok(())
    }
}

fn write_at_end(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::End(0))?;
    file.write_all(bytes)
}
