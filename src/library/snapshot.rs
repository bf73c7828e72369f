//! What was found at one path at one time, in a form that can be compared with a later look.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folder;
use crate::store::decoding::{decode, normalise_line_ends};

const STARTS_WITH_ZERO_BYTE: &str =
    "it is not text, or is UTF-16 with no byte-order mark: save it as UTF-8";

/// The size limit for a script, or for any other file that holds one puzzle, in bytes.
pub const LARGEST_SCRIPT: u64 = 1 << 20;

/// A file's size and modification time, which tell its versions apart without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    /// The file's size, in bytes.
    pub size: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// Returns the stamp of the file at `path`, or `None` unless there is a plain file there.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        if !metadata.is_file() {
            return None;
        }
        Some(Self {
            size: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}

/// What was found at one path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Snapshot {
    /// There was no file.
    Absent,
    /// There was a file that could not be read, for this reason.
    Unreadable(String),
    /// There was a text file with this text, in which every line ends in `\n`.
    Text(String),
    /// There was a file with this stamp, or no plain file if it is `None`. The contents are not
    /// held, since they may be large.
    Stamped(Option<Stamp>),
    /// The path was searched as a folder. These are the folder itself and every folder below it.
    Tree(Vec<PathBuf>),
    /// The path was listed as a folder.
    Listing(Listing),
}

/// The contents of one folder, with enough about each file to notice that it has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The paths of the files in the folder, in natural order.
    pub files: Vec<PathBuf>,
    /// The stamp of each of `files`.
    stamps: Vec<Option<Stamp>>,
    folders: Vec<PathBuf>,
}

impl Listing {
    /// Lists the folder at `path`. One that is missing or cannot be read is empty.
    pub fn of(path: &Path) -> Self {
        let children = folder::children(path);
        Self {
            stamps: children.files.iter().map(|file| Stamp::of(file)).collect(),
            files: children.files,
            folders: children.folders,
        }
    }
}

impl Snapshot {
    /// Reads the text file at `path`. One that is larger than [`LARGEST_SCRIPT`] is unreadable.
    pub fn of_text_file(path: &Path) -> Self {
        match read_small_file(path) {
            Ok(bytes) => decode_script(&bytes).map_or_else(Self::Unreadable, Self::Text),
            Err(error) if counts_as_absent(path, &error) => Self::Absent,
            Err(error) => Self::Unreadable(format!("cannot be read: {error}")),
        }
    }

    /// Looks at `path` again, in the way that this snapshot was taken.
    pub fn retake(&self, path: &Path) -> Self {
        match self {
            Self::Absent | Self::Unreadable(_) | Self::Text(_) => Self::of_text_file(path),
            Self::Stamped(_) => Self::Stamped(Stamp::of(path)),
            Self::Tree(_) => Self::Tree(folder::tree(path)),
            Self::Listing(_) => Self::Listing(Listing::of(path)),
        }
    }

    /// Returns whether this is the snapshot of a file that is missing or empty.
    pub fn is_missing_or_empty(&self) -> bool {
        match self {
            Self::Absent => true,
            Self::Text(text) => text.is_empty(),
            Self::Stamped(stamp) => stamp.is_none_or(|stamp| stamp.size == 0),
            Self::Unreadable(_) | Self::Tree(_) | Self::Listing(_) => false,
        }
    }
}

/// Turns the bytes of a small text file into text in which every line ends in `\n`.
pub fn decode_script(bytes: &[u8]) -> Result<String, String> {
    match bytes {
        [0, ..] | [_, 0, ..] => Err(STARTS_WITH_ZERO_BYTE.into()),
        _ => Ok(normalise_line_ends(&decode(bytes))),
    }
}

/// Reads at most `limit` bytes from the start of the plain file at `path`.
pub fn read_start(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_small_file(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = read_start(path, LARGEST_SCRIPT + 1)?;
    if bytes.len() as u64 > LARGEST_SCRIPT {
        return Err(io::Error::other(
            "it is past the limit of 1 MiB for a script",
        ));
    }
    Ok(bytes)
}

fn counts_as_absent(path: &Path, error: &io::Error) -> bool {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => true,
        // Typed text is tried as a file's name first, and may be nothing that a name can be.
        ErrorKind::InvalidFilename | ErrorKind::InvalidInput => true,
        // A folder that may not be entered must not hide the roots that are searched after it.
        ErrorKind::PermissionDenied => path.metadata().is_err(),
        _ => false,
    }
}
