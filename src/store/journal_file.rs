//! Appends lines to the file of a saved game, without ever mixing in another window's lines.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::Serialize;

use super::{files, json};

/// The extension of a saved game's file.
pub const EXTENSION: &str = "jsonl";

/// A journal's file as it was last seen. Its length shows whether another window has added to it.
#[derive(Clone)]
pub struct SeenFile {
    /// Where the file is.
    pub path: PathBuf,
    /// The file's length in bytes, including any torn last line.
    pub length: u64,
}

impl SeenFile {
    /// Opens and locks the file, unless it has gone or has changed since it was seen.
    fn lock_if_unchanged(&self) -> Option<File> {
        let file = File::options().write(true).open(&self.path).ok()?;
        // On a file system without locks, the length still shows that another window has written.
        file.lock().ok();
        // The path is asked and not the open file, which the lock's last holder may have deleted.
        if self.path.metadata().ok()?.len() != self.length {
            return None;
        }
        Some(file)
    }

    /// Deletes the file, unless another window has added to it.
    fn delete_if_unchanged(&self) {
        if let Some(_lock) = self.lock_if_unchanged() {
            // A file that stays is merged again at the next resume, which adds nothing.
            fs::remove_file(&self.path).ok();
        }
    }
}

/// The lines of one saved game, and how much of them is on disk.
pub struct JournalFile {
    /// The file that is appended to, or `None` if there is none yet.
    file: Option<SeenFile>,
    /// Every line so far, including the header.
    bytes: Vec<u8>,
    /// How many of `bytes` are known to be in the file.
    written: usize,
    /// When the game was last played. The file gets this as its modification time.
    played_at: SystemTime,
    /// Whether the game has been played since the last successful write.
    has_unwritten_play: bool,
    /// The files from which this game was read. They are deleted once `bytes` is on disk.
    superseded: Vec<SeenFile>,
}

impl JournalFile {
    /// Goes on with an existing file, which begins with the complete lines in `bytes`.
    pub fn existing(file: SeenFile, bytes: Vec<u8>, played_at: SystemTime) -> Self {
        Self {
            file: Some(file),
            written: bytes.len(),
            bytes,
            played_at,
            has_unwritten_play: false,
            superseded: Vec::new(),
        }
    }

    /// A journal with no lines and no file, which is to take the place of the `superseded` files.
    /// Their game was last played at `played_at`.
    pub fn replacing(superseded: Vec<SeenFile>, played_at: SystemTime) -> Self {
        Self {
            file: None,
            bytes: Vec::new(),
            written: 0,
            played_at,
            has_unwritten_play: false,
            superseded,
        }
    }

    /// The files on disk that hold nothing but what this journal holds.
    pub fn files(&self) -> Vec<SeenFile> {
        self.file.iter().chain(&self.superseded).cloned().collect()
    }

    /// When the game was last played.
    pub fn played_at(&self) -> SystemTime {
        self.played_at
    }

    /// Adds a line in memory. [`JournalFile::write`] puts it on disk.
    pub fn push_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        json::push_line(&mut self.bytes, line)
    }

    /// Notes that the game was played at `time`, which makes it worth a file of its own.
    pub fn mark_played(&mut self, time: SystemTime) {
        self.played_at = time;
        self.has_unwritten_play = true;
    }

    /// Appends the unwritten lines to the file. If there is no file, or another window has added to
    /// it, every line goes into a new file in `folder`, but only once the game has been played.
    pub fn write(&mut self, folder: &Path) -> io::Result<()> {
        if let Some(seen) = &mut self.file
            && let Some(mut file) = seen.lock_if_unchanged()
        {
            let result = write_from(&mut file, &self.bytes, self.written);
            // A write that fails may still add some bytes, which are not another window's.
            seen.length = file.metadata()?.len();
            file.set_modified(self.played_at).ok();
            result?;
        } else if self.has_unwritten_play {
            self.create_in(folder)?;
        } else {
            return Ok(());
        }
        self.written = self.bytes.len();
        self.has_unwritten_play = false;
        Ok(())
    }

    fn create_in(&mut self, folder: &Path) -> io::Result<()> {
        // No name is ever used twice, so that no window takes a new file for one that it has seen.
        let nanoseconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let process = std::process::id();
        let path = folder.join(format!("{nanoseconds}-{process}.{EXTENSION}"));
        write_whole(&path, &self.bytes, self.played_at)?;
        self.file = Some(SeenFile {
            path,
            length: self.bytes.len() as u64,
        });
        for file in std::mem::take(&mut self.superseded) {
            file.delete_if_unchanged();
        }
        Ok(())
    }
}

/// Writes a whole journal atomically, with `played_at` as its modification time.
pub fn write_whole(path: &Path, bytes: &[u8], played_at: SystemTime) -> io::Result<()> {
    files::replace(path, bytes)?;
    if let Ok(file) = File::options().write(true).open(path) {
        // Where the time cannot be set, the time of this write is close enough.
        file.set_modified(played_at).ok();
    }
    Ok(())
}

/// Makes `file` hold `bytes`, given that it has the first `written` of them already. A torn line
/// after those is cut off.
fn write_from(file: &mut File, bytes: &[u8], written: usize) -> io::Result<()> {
    if file.metadata()?.len() > written as u64 {
        file.set_len(written as u64)?;
    }
    file.seek(SeekFrom::End(0))?;
    file.write_all(&bytes[written..])
}
