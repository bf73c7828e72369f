//! Reads scripts, and remembers what it found so as to tell later whether a load is out of date.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::{folder, text};
use crate::puzzle::{Diagnostic, Location, printable};
use crate::script::Source;

pub const LARGEST_SCRIPT: u64 = 1 << 20;

/// What tells one version of a file from another without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub size: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// `None` unless it is a plain file.
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok().filter(|file| file.is_file())?;
        Some(Self {
            size: file.len(),
            modified: file.modified().ok(),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Contents {
    Absent,
    Unreadable(String),
    Text(String),
    /// The folders in a folder.
    Folders(Vec<PathBuf>),
    /// Its files too.
    Listing(Vec<(PathBuf, Option<Stamp>)>),
    /// A file that is too large to keep.
    Stamped(Stamp),
}

impl Contents {
    /// The same look at `path`, taken now.
    fn afresh(&self, path: &Path) -> Self {
        match self {
            Self::Folders(_) => Self::Folders(folder::children(path, true)),
            Self::Listing(_) => listing(path),
            Self::Stamped(_) => Stamp::of(path).map_or(Self::Absent, Self::Stamped),
            _ => contents(path),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freshness {
    Current,
    Changed,
    /// A file has gone or is empty, as it is for a moment while some editors save.
    MaybeMidSave,
}

/// Every path that a load looked at. Those where nothing was count too: a new file there would shadow.
#[derive(Clone, Debug, Default)]
pub struct FileDeps {
    files: Arc<Mutex<BTreeMap<PathBuf, Contents>>>,
    /// A file that is to be read as this text, whatever is on disk.
    draft: Option<Arc<(PathBuf, String)>>,
}

impl FileDeps {
    pub fn with_draft(path: PathBuf, text: String) -> Self {
        Self {
            draft: Some(Arc::new((path, text))),
            ..Self::default()
        }
    }

    /// The line of a file that a site names, as it was read.
    pub fn quote(&self, location: &Location) -> Option<String> {
        let files = self.files();
        let Contents::Text(text) = files.get(Path::new(&location.file))? else {
            return None;
        };
        Some(
            printable(text.lines().nth(location.line?.checked_sub(1)?)?.trim())
                .chars()
                .take(200)
                .collect(),
        )
    }

    /// The files that were looked for.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.paths_where(|contents| {
            !matches!(contents, Contents::Folders(_) | Contents::Listing(_))
        })
    }

    /// The folders that were listed.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.paths_where(|contents| matches!(contents, Contents::Folders(_) | Contents::Listing(_)))
    }

    /// The text of each script that was read.
    pub fn sources(&self) -> Vec<Source> {
        let source = |(path, contents): (&PathBuf, &Contents)| match contents {
            Contents::Text(text) if super::Library::is_script(path) => Some(Source {
                name: path.display().to_string(),
                text: text.clone(),
            }),
            _ => None,
        };
        self.files().iter().filter_map(source).collect()
    }

    pub fn freshness(&self) -> Freshness {
        let compare = |(path, before): (&PathBuf, &Contents)| match before.afresh(path) {
            now if now == *before => Freshness::Current,
            Contents::Absent | Contents::Stamped(Stamp { size: 0, .. }) => Freshness::MaybeMidSave,
            Contents::Text(text) if text.is_empty() => Freshness::MaybeMidSave,
            _ => Freshness::Changed,
        };
        self.files()
            .iter()
            .map(compare)
            .max()
            .unwrap_or(Freshness::Current)
    }

    pub(super) fn read(&self, path: &Path) -> Result<Option<Source>, Diagnostic> {
        let draft = self
            .draft
            .as_ref()
            .filter(|draft| draft.0 == path)
            .map(|draft| Contents::Text(text::decode(draft.1.as_bytes())));
        let (found, name) = (
            draft.unwrap_or_else(|| contents(path)),
            path.display().to_string(),
        );
        self.files().insert(path.to_owned(), found.clone());
        match found {
            Contents::Unreadable(cause) => Err(Location::whole_file(name).diagnostic(cause)),
            Contents::Text(text) => Ok(Some(Source { name, text })),
            _ => Ok(None),
        }
    }

    /// Notes a file that is read in some other way, or that it is not there.
    pub(super) fn stamp(&self, path: &Path) -> Option<Stamp> {
        let stamp = Stamp::of(path);
        self.files().insert(
            path.to_owned(),
            stamp.map_or(Contents::Absent, Contents::Stamped),
        );
        stamp
    }

    /// The files in `folder`. A change to any of them will count.
    pub(super) fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files().insert(folder.to_owned(), listing(folder));
        folder::children(folder, false)
    }

    /// The same for the folders below it too.
    pub(super) fn list_tree(&self, top: &Path) -> Vec<PathBuf> {
        folder::tree(top, |path| folder::children(path, true))
            .iter()
            .flat_map(|folder| self.list(folder))
            .collect()
    }

    /// `top` and the folders below it.
    pub(super) fn tree(&self, top: &Path) -> Vec<PathBuf> {
        folder::tree(top, |path| {
            let below = folder::children(path, true);
            self.files()
                .insert(path.to_owned(), Contents::Folders(below.clone()));
            below
        })
    }

    fn paths_where(&self, wanted: impl Fn(&Contents) -> bool) -> Vec<PathBuf> {
        self.files()
            .iter()
            .filter(|(_, contents)| wanted(contents))
            .map(|(path, _)| path.clone())
            .collect()
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Contents>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn listing(folder: &Path) -> Contents {
    let children = [true, false]
        .into_iter()
        .flat_map(|folders| folder::children(folder, folders));
    Contents::Listing(
        children
            .map(|path| (path.clone(), Stamp::of(&path)))
            .collect(),
    )
}

fn contents(path: &Path) -> Contents {
    let read = || {
        // Opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        let mut bytes = Vec::new();
        File::open(path)?
            .take(LARGEST_SCRIPT + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LARGEST_SCRIPT {
            return Err(io::Error::other(
                "it is past the limit of 1 MiB for a script",
            ));
        }
        Ok(text::decode(&bytes))
    };
    // A folder that may not be entered hides nothing from those behind it in the search.
    let unseen =
        |error: &io::Error| error.kind() == ErrorKind::PermissionDenied && path.metadata().is_err();
    match read() {
        Ok(text) => Contents::Text(text),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Contents::Absent
        }
        Err(error) if unseen(&error) => Contents::Absent,
        Err(error) => Contents::Unreadable(format!("cannot be read: {error}")),
    }
}
