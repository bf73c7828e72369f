//! What is in a folder.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// How far down folders are searched, which also ends a circle of links.
const DEPTH: usize = 6;

/// Names that begin with these are an editor's own files, or modules that are no puzzles.
const HIDDEN: [char; 3] = ['.', '_', '#'];

/// The folders in `folder` if `folders`, and otherwise the files, in order.
pub fn children(folder: &Path, folders: bool) -> Vec<PathBuf> {
    let entries = if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    }
    .read_dir()
    .into_iter()
    .flatten()
    .flatten();
    let is_folder = |entry: &std::fs::DirEntry| {
        entry
            .file_type()
            .is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir())
    };
    let wanted =
        entries.filter(|entry| !is_hidden(&entry.file_name()) && is_folder(entry) == folders);
    let mut paths: Vec<PathBuf> = wanted.map(|entry| folder.join(entry.file_name())).collect();
    paths.sort_by(|first, second| in_order(first, second));
    paths
}

/// As people count: `jam-9` comes before `jam-11`.
pub fn in_order(first: &Path, second: &Path) -> Ordering {
    natord::compare_ignore_case(&first.to_string_lossy(), &second.to_string_lossy())
        .then_with(|| first.cmp(second))
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.to_string_lossy().starts_with(HIDDEN)
}

/// `folder` and those below it, as `subfolders` lists them.
pub fn tree(folder: &Path, subfolders: impl Fn(&Path) -> Vec<PathBuf>) -> Vec<PathBuf> {
    let (mut all, mut unvisited) = (Vec::new(), vec![(folder.to_owned(), 0)]);
    while let Some((folder, depth)) = unvisited.pop() {
        if depth < DEPTH {
            unvisited.extend(
                subfolders(&folder)
                    .into_iter()
                    .rev()
                    .map(|below| (below, depth + 1)),
            );
        }
        all.push(folder);
    }
    all
}

/// `path`, unless links lead it out of the folder of `script`. A script that is a link itself has two folders.
pub fn confined(script: &Path, path: PathBuf) -> Result<PathBuf, String> {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let folders = [
        script.parent().and_then(real),
        real(script).and_then(|it| Some(it.parent()?.to_owned())),
    ];
    match real(&path) {
        Some(real)
            if !folders
                .iter()
                .flatten()
                .any(|folder| real.starts_with(folder)) =>
        {
            Err("it is a link that leads out of the puzzle's folder".into())
        }
        _ => Ok(path),
    }
}
