//! A game's save: a header and then a line for each thing that happened, only ever added to.
//!
//! A window that finds that another has added to its journal, or that it has gone, goes on in a copy of its own. The latest is resumed.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::{Identity, Store, files, is_newer, lock};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    #[serde(flatten)]
    identity: Identity,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LineKind {
    Deal,
    Reveal,
    Share,
    Steps,
    Undo,
    Redo,
    Hint,
    #[default]
    Clock,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct JournalLine {
    pub kind: LineKind,
    pub attempt: usize,
    pub turn: usize,
    pub ms: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub won: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub moves: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<i32>,
}

#[derive(Default)]
struct Tail {
    path: Option<PathBuf>,
    /// Every line so far, of which the first `written` bytes are in the file.
    bytes: Vec<u8>,
    written: usize,
    /// The file's length when it was last seen, which is more if its last line is torn.
    seen: u64,
}

#[derive(Clone)]
pub struct Journal {
    store: Store,
    folder: PathBuf,
    tail: Arc<Mutex<Tail>>,
}

impl Journal {
    pub fn add(&self, mut lines: Vec<JournalLine>) {
        let (tail, folder) = (self.tail.clone(), self.folder.clone());
        self.store.later(folder.clone(), move || {
            let mut tail = lock(&tail);
            lines
                .drain(..)
                .try_for_each(|line| push_line(&mut tail.bytes, &line))?;
            tail.write(&folder)
        });
    }
}

pub(super) fn push_line(bytes: &mut Vec<u8>, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *bytes, line)?;
    bytes.push(b'\n');
    Ok(())
}

impl Tail {
    fn write(&mut self, folder: &Path) -> io::Result<()> {
        let file = self
            .path
            .as_ref()
            .and_then(|path| File::options().write(true).open(path).ok());
        // Where there are no locks, the length still tells of another window.
        let file = file
            .inspect(|file| drop(file.lock()))
            .filter(|file| file.metadata().is_ok_and(|it| it.len() == self.seen));
        if let Some(mut file) = file {
            if self.seen > self.written as u64 {
                file.set_len(self.written as u64)?;
            }
            let done = file
                .seek(SeekFrom::End(0))
                .and_then(|_| file.write_all(&self.bytes[self.written..]));
            self.seen = file.metadata()?.len();
            done?;
        } else {
            let mut names =
                (1..).map(|number| folder.join(format!("{number}-{}.jsonl", std::process::id())));
            let path = names.find(|path| !path.exists()).unwrap_or_default();
            files::replace(&path, &self.bytes)?;
            self.path = Some(path);
        }
        (self.written, self.seen) = (self.bytes.len(), self.bytes.len() as u64);
        Ok(())
    }
}

fn latest(folder: &Path) -> Option<PathBuf> {
    let files = folder
        .read_dir()
        .ok()?
        .flatten()
        .filter(|file| file.path().extension() == Some("jsonl".as_ref()));
    files
        .max_by_key(|file| {
            (
                file.metadata().and_then(|it| it.modified()).ok(),
                file.path(),
            )
        })
        .map(|file| file.path())
}

impl Store {
    fn save_folder(
        &self,
        Identity {
            puzzle,
            params,
            layout,
        }: &Identity,
    ) -> PathBuf {
        let params: String = params
            .iter()
            .map(|(name, value)| format!("{name}={value}\n"))
            .collect();
        self.folders
            .data
            .join("saves")
            .join(files::digest(&format!("{puzzle}\n{params}{layout}")))
    }

    /// A journal with nothing in it. No file is made until something is added.
    pub fn new_journal(&self, identity: &Identity) -> Journal {
        let mut tail = Tail::default();
        let _ = push_line(
            &mut tail.bytes,
            &Header {
                version: VERSION,
                identity: identity.clone(),
            },
        );
        Journal {
            store: self.clone(),
            folder: self.save_folder(identity),
            tail: Arc::new(tail.into()),
        }
    }

    /// Hands each line of the latest save to `take`, which says whether it makes sense. If one does not, the file is
    /// set aside and the game goes on from the lines before it.
    pub fn journal(
        &self,
        identity: &Identity,
        mut take: impl FnMut(JournalLine) -> Option<()>,
    ) -> Journal {
        self.flush();
        let folder = self.save_folder(identity);
        let Some(path) = latest(&folder) else {
            return self.new_journal(identity);
        };
        let bytes = fs::read(&path).inspect_err(|error| {
            self.note(format!("⚠ {} cannot be read: {error}", path.display()))
        });
        let Ok(bytes) = bytes else {
            return self.new_journal(identity);
        };
        let ended = memchr::memrchr(b'\n', &bytes).map_or(0, |end| end + 1);
        let mut lines = bytes[..ended].split_inclusive(|&byte| byte == b'\n');
        let header = lines.next().unwrap_or_default();
        if is_newer(header, VERSION) {
            self.note(format!(
                "The save {} is from a newer version of Slidebox, and is left as it is.",
                path.display()
            ));
            return self.new_journal(identity);
        } else if serde_json::from_slice::<Header>(header).is_err() {
            self.set_aside(&path, "line 1 is no header");
            return self.new_journal(identity);
        }
        let sound = lines.take_while(|line| {
            serde_json::from_slice(line)
                .ok()
                .and_then(&mut take)
                .is_some()
        });
        let (count, whole) = sound.fold((1, header.len()), |(count, whole), line| {
            (count + 1, whole + line.len())
        });
        let (seen, mut bytes) = (bytes.len() as u64, bytes);
        bytes.truncate(whole);
        let tail = Tail {
            path: Some(path.clone()),
            bytes,
            written: whole,
            seen,
        };
        let journal = Journal {
            store: self.clone(),
            folder,
            tail: Arc::new(tail.into()),
        };
        if whole < ended {
            self.set_aside(
                &path,
                format!(
                    "line {} makes no sense, so the game stops before it",
                    count + 1
                ),
            );
            lock(&journal.tail).path = None;
            journal.add(Vec::new());
        }
        journal
    }

    /// Whether the latest save has moves in force and is not won. Only its end is read.
    pub fn is_in_progress(&self, identity: &Identity) -> bool {
        let last_line = || {
            let (mut file, mut end) = (
                File::open(latest(&self.save_folder(identity))?).ok()?,
                Vec::new(),
            );
            file.seek(SeekFrom::Start(
                file.metadata().ok()?.len().saturating_sub(16_384),
            ))
            .ok()?;
            file.read_to_end(&mut end).ok()?;
            end.rsplit(|&byte| byte == b'\n')
                .find_map(|line| serde_json::from_slice::<JournalLine>(line).ok())
        };
        last_line().is_some_and(|line| line.turn > 0 && !line.won)
    }
}
