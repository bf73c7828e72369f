//! Reads files for a load, and records what it found so as to tell later whether that has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::folder;
use super::snapshot::{Listing, Snapshot, Stamp};
use crate::lock::lock;
use crate::puzzle::{Diagnostic, Location, printable};
use crate::script::Source;

/// The most characters of a line that [`FileDeps::quote`] returns.
const LONGEST_QUOTE: usize = 200;

/// Whether the files that a load depends on are still as it found them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freshness {
    /// Every file is as the load found it.
    Current,
    /// A file has changed or appeared since the load.
    Changed,
    /// A file has gone or become empty, as it does for a moment while some editors save.
    MaybeMidSave,
}

/// Every path that a load looked at, and what it found there. Its clones share one record.
///
/// Paths at which nothing was found count too, because a new file there would shadow another.
#[derive(Clone, Debug, Default)]
pub struct FileDeps {
    snapshots: Arc<Mutex<BTreeMap<PathBuf, Snapshot>>>,
    /// Text that the load reads in place of whatever is on disk, by path.
    unsaved_texts: Arc<BTreeMap<PathBuf, String>>,
    /// The text of each module that was required, by its path such as `rules/blocks.lua`.
    modules: Arc<Mutex<BTreeMap<String, String>>>,
    /// The text of each script that was read from a bundle, by its name in messages.
    bundled_scripts: Arc<Mutex<BTreeMap<String, String>>>,
    examined_files: Arc<AtomicUsize>,
}

impl FileDeps {
    /// Returns an empty record for a load that reads each of `texts` in place of the file at its
    /// path. Their lines must end in `\n`.
    pub fn with_unsaved_texts(texts: BTreeMap<PathBuf, String>) -> Self {
        // A name is opened without the prefix that Windows gives to a resolved path.
        let mut unsaved_texts = BTreeMap::new();
        for (path, text) in texts {
            unsaved_texts.insert(dunce::simplified(&path).to_owned(), text);
        }
        Self {
            unsaved_texts: Arc::new(unsaved_texts),
            ..Self::default()
        }
    }

    /// Returns how many files a listing has examined so far. Another thread may show this as
    /// progress.
    pub fn examined_files(&self) -> usize {
        self.examined_files.load(Ordering::Relaxed)
    }

    /// Counts one more file that a listing has examined.
    pub(super) fn count_examined_file(&self) {
        self.examined_files.fetch_add(1, Ordering::Relaxed);
    }

    /// Returns the line at `location` as the load read it, trimmed and cut short for display.
    /// Returns `None` if the location has no line, or the load did not read that file as text.
    pub fn quote(&self, location: &Location) -> Option<String> {
        let snapshots = self.snapshots();
        let Snapshot::Text(text) = snapshots.get(Path::new(&location.file))? else {
            return None;
        };
        let index = location.line?.checked_sub(1)?;
        let line = text.lines().nth(index)?.trim();
        Some(printable(line).chars().take(LONGEST_QUOTE).collect())
    }

    /// Returns how many paths have been looked at.
    pub fn count(&self) -> usize {
        self.snapshots().len()
    }

    /// Returns the path of every file that the load looked for, whether or not it was there.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (path, snapshot) in self.snapshots().iter() {
            if !matches!(snapshot, Snapshot::Tree(_) | Snapshot::Listing(_)) {
                paths.push(path.clone());
            }
        }
        paths
    }

    /// Returns every folder that the load listed or searched, whether or not it was there.
    pub fn folders(&self) -> Vec<PathBuf> {
        let mut folders = BTreeSet::new();
        for (path, snapshot) in self.snapshots().iter() {
            match snapshot {
                Snapshot::Tree(tree) => folders.extend(tree.iter().cloned()),
                Snapshot::Listing(_) => {
                    folders.insert(path.clone());
                }
                _ => {}
            }
        }
        folders.into_iter().collect()
    }

    /// Returns the text of every Lua script that the load read from disk or from a bundle.
    pub fn sources(&self) -> Vec<Source> {
        let mut sources = Vec::new();
        for (name, text) in lock(&self.bundled_scripts).clone() {
            sources.push(Source { name, text });
        }
        for (path, snapshot) in self.snapshots().iter() {
            if let Snapshot::Text(text) = snapshot
                && folder::is_script(path)
            {
                sources.push(Source {
                    name: path.display().to_string(),
                    text: text.clone(),
                });
            }
        }
        sources
    }

    /// Looks at every path again, and returns whether anything has changed since the load.
    pub fn freshness(&self) -> Freshness {
        let mut freshness = Freshness::Current;
        for (path, before) in self.snapshots().iter() {
            let now = before.retake(path);
            if now == *before {
                continue;
            }
            if now.is_missing_or_empty() {
                return Freshness::MaybeMidSave;
            }
            freshness = Freshness::Changed;
        }
        freshness
    }

    /// Returns the text of each module that was required, by its path such as `rules/blocks.lua`.
    pub fn modules(&self) -> BTreeMap<String, String> {
        lock(&self.modules).clone()
    }

    /// Records that the module at `module_path` was required, wherever it was found.
    pub(super) fn record_module(&self, module_path: &str, source: &Source) {
        let mut modules = lock(&self.modules);
        modules.insert(module_path.to_owned(), source.text.clone());
    }

    /// Records that a script was read from a bundle.
    pub(super) fn record_bundled_script(&self, source: &Source) {
        lock(&self.bundled_scripts).insert(source.name.clone(), source.text.clone());
    }

    /// Returns the text that the load reads in place of the file at `path`, if there is any.
    pub(super) fn unsaved_text_for(&self, path: &Path) -> Option<&str> {
        self.unsaved_texts.get(path).map(String::as_str)
    }

    /// Reads and records the text file at `path`. Returns `None` if there is no such file.
    pub(super) fn read(&self, path: &Path) -> Result<Option<Source>, Diagnostic> {
        let snapshot = match self.unsaved_text_for(path) {
            Some(text) => Snapshot::Text(text.to_owned()),
            None => Snapshot::of_text_file(path),
        };
        self.record(path, snapshot.clone());

        let name = path.display().to_string();
        match snapshot {
            Snapshot::Text(text) => Ok(Some(Source { name, text })),
            Snapshot::Unreadable(cause) => Err(Location::whole_file(name).diagnostic(cause)),
            _ => Ok(None),
        }
    }

    /// Records the stamp of a file that is read in some other way. Returns `None`, and records
    /// that, if there is no plain file at `path`.
    pub(super) fn stamp(&self, path: &Path) -> Option<Stamp> {
        let stamp = Stamp::of(path);
        self.record(path, Snapshot::Stamped(stamp));
        stamp
    }

    /// Returns the files in `folder`, and records them so that a change to any of them counts.
    pub(super) fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let listing = Listing::of(folder);
        let files = listing.files.clone();
        self.record(folder, Snapshot::Listing(listing));
        files
    }

    /// Returns the files in and below `top`, and records them so that a change to any counts.
    pub(super) fn files_in_tree(&self, top: &Path) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for folder in folder::tree(top) {
            files.extend(self.files_in(&folder));
        }
        files
    }

    /// Returns `top` and the folders below it, and records them but not their files.
    pub(super) fn folders_in_tree(&self, top: &Path) -> Vec<PathBuf> {
        let folders = folder::tree(top);
        self.record(top, Snapshot::Tree(folders.clone()));
        folders
    }

    fn record(&self, path: &Path, snapshot: Snapshot) {
        self.snapshots().insert(path.to_owned(), snapshot);
    }

    fn snapshots(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Snapshot>> {
        lock(&self.snapshots)
    }
}
