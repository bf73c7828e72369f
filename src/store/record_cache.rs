//! Reads and appends to `records.jsonl`, and remembers what it has read so as to read it only once.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::identity::{Identity, SaveKey};
use super::json;
use super::warnings::Warnings;

const VERSION: u32 = 1;

/// One win of a puzzle. The names of these fields are part of the file format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Win {
    /// The length of the winning game in moves, each of which takes one piece any distance.
    pub moves: u32,
    /// The length of the winning game in slides, each of which goes in one straight line.
    pub slides: u32,
    /// The length of the winning game in steps of one cell.
    pub steps: u32,
    /// How long the game took, in milliseconds.
    pub ms: u64,
    /// Whether the win used hints or came from a shared game. Such a win sets no record.
    pub helped: bool,
    /// Whether the win was practice on a deal that had been played before, or followed a win that
    /// was undone. Its time is no best time, and counts in no average.
    pub again: bool,
    /// When the win was made, in seconds since 1970. Older records do not have it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<u64>,
    /// The digest that names the winning game's file in `replays/`. Older records do not have it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
}

/// One line of `records.jsonl`.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    #[serde(flatten)]
    identity: Identity,
    #[serde(flatten)]
    win: Win,
}

/// The records that have been read from `records.jsonl`, and those yet to be written to it.
#[derive(Default)]
pub struct RecordCache {
    /// How many bytes of the file have been read into `records`.
    bytes_read: usize,
    records: Vec<Record>,
    unwritten_lines: Vec<u8>,
}

impl RecordCache {
    /// Returns the wins of one game that have been read so far, oldest first.
    pub fn wins(&self, key: &SaveKey) -> Vec<Win> {
        self.records
            .iter()
            .filter(|record| key.matches_record(&record.identity))
            .map(|record| record.win.clone())
            .collect()
    }

    /// Returns the address of the puzzle of each win that has been read so far.
    pub fn addresses(&self) -> impl Iterator<Item = &str> {
        let records = self.records.iter();
        records.map(|record| record.identity.puzzle.as_str())
    }

    /// Reads the lines that have been added to the file at `path` since the last call. A line that
    /// cannot be read is skipped, and stays in the file.
    pub fn read_new_lines(&mut self, path: &Path, warnings: &Warnings) {
        // The file does not exist until the first win.
        let bytes = read_from(path, self.bytes_read as u64).unwrap_or_default();
        for line in json::lines(json::complete_lines(&bytes)) {
            self.bytes_read += line.len();
            match serde_json::from_slice::<Record>(line) {
                Ok(record) if record.version <= VERSION => self.records.push(record),
                Err(error) if is_damaged(line, &error) => warnings.add_once(format!(
                    "⚠ {} has damaged lines, which are skipped.",
                    path.display()
                )),
                Ok(_) | Err(_) => {}
            }
        }
    }

    /// Adds a win in memory. [`RecordCache::write`] puts it on disk.
    pub fn push(&mut self, identity: Identity, win: Win) -> io::Result<()> {
        let record = Record {
            version: VERSION,
            identity,
            win,
        };
        json::push_line(&mut self.unwritten_lines, &record)
    }

    /// Appends the unwritten wins to the file at `path`, which is created if need be.
    pub fn write(&mut self, path: &Path) -> io::Result<()> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)?;
        // A file system without locks is no reason to lose the win.
        file.lock().ok();

        let mut bytes = Vec::new();
        let ends_in_torn_line = read_last_byte(&mut file).is_ok_and(|byte| byte != b'\n');
        if ends_in_torn_line {
            // End the torn line, so that it does not spoil the first new one.
            bytes.push(b'\n');
        }
        bytes.extend_from_slice(&self.unwritten_lines);
        let old_length = file.metadata()?.len();
        if let Err(error) = file.write_all(&bytes) {
            // Any whole lines that were written would be there twice after the next try.
            file.set_len(old_length).ok();
            return Err(error);
        }
        self.unwritten_lines.clear();
        Ok(())
    }
}

/// Returns whether a line that did not parse deserves a warning. One that a crash cut short does
/// not, and nor does one from a newer version.
fn is_damaged(line: &[u8], error: &serde_json::Error) -> bool {
    let is_torn = error.is_eof() || line.starts_with(b"{\"version\"");
    !is_torn && !json::is_newer(line, VERSION)
}

fn read_from(path: &Path, offset: u64) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads the last byte of `file`. It is an error if the file is empty.
fn read_last_byte(file: &mut File) -> io::Result<u8> {
    let mut buffer = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut buffer)?;
    Ok(buffer[0])
}
