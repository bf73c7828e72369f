//! Finds and reads the journals of a game. There are several if two windows have played it at once.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::handle::Store;
use super::identity::SaveKey;
use super::journal_file::{self, EXTENSION, SeenFile};
use super::journal_header::{Header, VERSION};
use super::journal_line::JournalLine;
use super::{files, json};

/// How many bytes at the end of a journal are searched for its last line.
const LAST_LINE_SEARCH_BYTES: u64 = 16_384;

/// A file in one of a game's folders.
struct Candidate {
    path: PathBuf,
    /// The file's modification time, which is when its game was last played.
    played_at: SystemTime,
}

/// What a file's first line says about it.
enum FirstLine {
    Header(Header),
    /// The file is from a newer version of Slidebox.
    Newer,
    Damaged,
}

/// A journal that has been read from disk.
pub struct StoredJournal {
    /// The file that it was read from.
    pub(super) file: SeenFile,
    /// When its game was last played.
    pub(super) played_at: SystemTime,
    /// Its first line.
    pub(super) header: Header,
    /// Its complete lines, including the header.
    pub(super) bytes: Vec<u8>,
}

impl Store {
    /// Reads every journal of a game, beginning with the one that was played last.
    pub fn read_journals(&self, key: &SaveKey) -> Vec<StoredJournal> {
        self.flush();
        let mut journals = Vec::new();
        for (index, candidate) in self.candidates(key).iter().enumerate() {
            match self.read_if_it_fits(candidate, key) {
                Ok(journal) => journals.extend(journal),
                Err(warning) if index == 0 => self.warnings.add(warning),
                // The player has seen the warning, and has gone on in a later file.
                Err(_) => {}
            }
        }
        journals
    }

    /// Reads a journal, unless it is damaged or was played with other params. The error is a
    /// warning for the player.
    fn read_if_it_fits(
        &self,
        candidate: &Candidate,
        key: &SaveKey,
    ) -> Result<Option<StoredJournal>, String> {
        let path = &candidate.path;
        let unreadable = |error| format!("⚠ {} cannot be read: {error}", path.display());
        match read_first_line(path).map_err(unreadable)? {
            FirstLine::Header(header) if header.has_choices_of(key) => {
                let journal = read_journal(candidate, header).map_err(unreadable)?;
                Ok(Some(journal))
            }
            FirstLine::Header(_) => Ok(None),
            FirstLine::Damaged => {
                self.set_aside(path, "line 1 is no header");
                Ok(None)
            }
            FirstLine::Newer => Err(format!(
                "The save {} is from a newer version of Slidebox, and is left as it is.",
                path.display()
            )),
        }
    }

    /// Passes each line of `journal` after the header to `replay_line`, which returns `false` for a
    /// line that makes no sense. The file is then set aside, and the lines before that one take
    /// its place.
    pub fn replay_journal(
        &self,
        journal: &mut StoredJournal,
        mut replay_line: impl FnMut(JournalLine) -> bool,
    ) {
        let mut lines = json::lines(&journal.bytes);
        let mut valid_length = lines.next().unwrap_or_default().len();
        let mut damaged_line_number = None;
        for (line_number, text) in (2_usize..).zip(lines) {
            let is_replayed = serde_json::from_slice(text).is_ok_and(&mut replay_line);
            if !is_replayed {
                damaged_line_number = Some(line_number);
                break;
            }
            valid_length += text.len();
        }
        let Some(number) = damaged_line_number else {
            return;
        };

        journal.bytes.truncate(valid_length);
        journal.file.length = valid_length as u64;
        let path = &journal.file.path;
        let cause = format!("line {number} makes no sense, so the game stops before it");
        self.set_aside(path, cause);
        if !path.exists() {
            // If this fails, the valid lines are written when the player next moves.
            journal_file::write_whole(path, &journal.bytes, journal.played_at).ok();
        }
    }

    /// Returns whether the game that was played last has moves in force and is not won. Only the
    /// two ends of its file are read.
    pub fn is_in_progress(&self, key: &SaveKey) -> bool {
        for candidate in self.candidates(key) {
            if let Ok(FirstLine::Header(header)) = read_first_line(&candidate.path)
                && header.has_choices_of(key)
            {
                return match read_last_line(&candidate.path) {
                    Ok(Some(line)) => line.turn > 0 && !line.won,
                    Ok(None) | Err(_) => false,
                };
            }
        }
        false
    }

    /// Returns the folder in which a game is saved. Its name is part of the stored format.
    pub(super) fn journal_folder(&self, key: &SaveKey) -> PathBuf {
        self.saves_folder(&format!("{}\n{}", key.identity.puzzle, key.board))
    }

    /// Returns the folder in which version 1 saved a game. For a puzzle with no params and no
    /// variables, it is the same as `journal_folder`.
    fn version_1_folder(&self, key: &SaveKey) -> PathBuf {
        let mut text = format!("{}\n", key.identity.puzzle);
        for (name, value) in &key.identity.params {
            text += &format!("{name}={value}\n");
        }
        text += &key.identity.layout;
        self.saves_folder(&text)
    }

    fn saves_folder(&self, text: &str) -> PathBuf {
        self.folders.data.join("saves").join(files::digest(text))
    }

    /// Returns the journals in a game's folders, the latest first. A tie goes to the later name.
    fn candidates(&self, key: &SaveKey) -> Vec<Candidate> {
        let mut folders = vec![self.journal_folder(key), self.version_1_folder(key)];
        folders.dedup();
        let mut candidates: Vec<_> = folders.iter().flat_map(|path| journals_in(path)).collect();
        candidates.sort_by_key(|file| Reverse((file.played_at, file.path.clone())));
        candidates
    }
}

fn journals_in(folder: &Path) -> Vec<Candidate> {
    let Ok(entries) = folder.read_dir() else {
        return Vec::new();
    };
    let mut journals = Vec::new();
    for entry in entries.flatten() {
        let path = entry.path();
        if path.extension() == Some(EXTENSION.as_ref())
            && let Ok(played_at) = entry.metadata().and_then(|file| file.modified())
        {
            journals.push(Candidate { path, played_at });
        }
    }
    journals
}

fn read_first_line(path: &Path) -> io::Result<FirstLine> {
    let mut bytes = Vec::new();
    BufReader::new(File::open(path)?).read_until(b'\n', &mut bytes)?;
    let line = json::complete_lines(&bytes);
    if json::is_newer(line, VERSION) {
        return Ok(FirstLine::Newer);
    }
    match serde_json::from_slice(line) {
        Ok(header) => Ok(FirstLine::Header(header)),
        Err(_) => Ok(FirstLine::Damaged),
    }
}

fn read_journal(candidate: &Candidate, header: Header) -> io::Result<StoredJournal> {
    let mut bytes = fs::read(&candidate.path)?;
    let file = SeenFile {
        path: candidate.path.clone(),
        length: bytes.len() as u64,
    };
    bytes.truncate(json::complete_lines(&bytes).len());
    Ok(StoredJournal {
        file,
        played_at: candidate.played_at,
        header,
        bytes,
    })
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
