//! Lists and walks folders on disk. Symbolic links are followed, and hidden names are left out.

use std::cmp::Ordering;
use std::collections::{HashSet, VecDeque};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::puzzle::CancelToken;

/// How far below the top folder a file may be. One that is in the top folder has a depth of 1.
const MAX_DEPTH: usize = 6;

/// A name that begins with one of these is a text editor's own file, or a module but no puzzle.
const HIDDEN_PREFIXES: [char; 3] = ['.', '_', '#'];

/// The contents of one folder, in natural order.
#[derive(Default)]
pub struct Children {
    /// The paths of the folders in the folder, and of links to folders.
    pub folders: Vec<PathBuf>,
    /// The paths of everything else in the folder, including links that lead nowhere.
    pub files: Vec<PathBuf>,
}

/// Lists `folder`. One that is missing or cannot be read is empty.
pub fn children(folder: &Path) -> Children {
    // The empty path stands for the current folder, but cannot itself be opened.
    let openable = Path::new(".").join(folder);
    let walk = WalkDir::new(openable).min_depth(1).max_depth(1);

    let mut children = Children::default();
    for entry in walk.into_iter().flatten() {
        if is_hidden(entry.file_name()) {
            continue;
        }
        let path = folder.join(entry.file_name());
        if entry.file_type().is_dir() || (entry.path_is_symlink() && path.is_dir()) {
            children.folders.push(path);
        } else {
            children.files.push(path);
        }
    }
    children.folders.sort_by(|a, b| natural_order(a, b));
    children.files.sort_by(|a, b| natural_order(a, b));
    children
}

/// Returns `top`, even if it is missing, and then the folders below it, depth first and in natural
/// order. A folder that links lead to is there once, under its own path if that is below `top`.
pub fn tree(top: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let mut seen = HashSet::new();
    // Each link is walked after everything that can be reached without it.
    let mut starts = VecDeque::from([top.to_owned()]);
    while let Some(start) = starts.pop_front() {
        // The root is tested here, because `filter_entry` descends into a root that is a link even
        // if it rejects it.
        if !start.is_dir() || !seen.insert(resolve_links(&start)) {
            continue;
        }
        let start_depth = start.iter().count() - top.iter().count();
        let mut links = Vec::new();
        let walk = WalkDir::new(&start).max_depth(MAX_DEPTH - start_depth);
        let walk = walk.into_iter().filter_entry(|entry| {
            if entry.depth() == 0 {
                return true;
            }
            if entry.file_type().is_file() || is_hidden(entry.file_name()) {
                return false;
            }
            if entry.path_is_symlink() {
                links.push(entry.path().to_owned());
                return false;
            }
            entry.file_type().is_dir() && seen.insert(resolve_links(entry.path()))
        });
        for entry in walk.flatten() {
            if CancelToken::is_current_cancelled() {
                break;
            }
            folders.push(entry.into_path());
        }
        links.retain(|link| link.is_dir());
        links.sort_by(|a, b| depth_first_order(a, b));
        starts.extend(links);
    }
    if folders.is_empty() {
        folders.push(top.to_owned());
    }
    // Having `WalkDir` sort would also sort the files, of which there may be very many.
    folders.sort_by(|a, b| depth_first_order(a, b));
    folders
}

/// Compares paths as people count, and without regard to case: `jam-9` comes before `Jam-11`.
pub fn natural_order(first: &Path, second: &Path) -> Ordering {
    natord::compare_ignore_case(&first.to_string_lossy(), &second.to_string_lossy())
        .then_with(|| first.cmp(second))
}

/// Compares paths one name at a time, so that a folder's contents come straight after the folder.
fn depth_first_order(first: &Path, second: &Path) -> Ordering {
    for (first_name, second_name) in first.iter().zip(second) {
        if first_name != second_name {
            return natural_order(first_name.as_ref(), second_name.as_ref());
        }
    }
    first.iter().count().cmp(&second.iter().count())
}

/// Returns whether a file or folder called `name` is left out of listings.
pub fn is_hidden(name: &OsStr) -> bool {
    name.to_string_lossy().starts_with(HIDDEN_PREFIXES)
}

/// Returns whether `path` ends in `.lua`, in any case.
pub fn is_script(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
}

/// Returns a script's file name without its `.lua`. Returns `None` unless the extension is exactly
/// that, in lower case, because only such a file can be found by the shorter name.
pub fn script_name(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()?.strip_suffix(".lua")
}

/// Fails if symbolic links lead `path` out of the folder of `script`.
///
/// A script that is itself a link has two folders: the one that the link is in, and its target's.
pub fn check_inside_script_folder(script: &Path, path: &Path) -> Result<(), String> {
    let Some(real_path) = resolve_links(path) else {
        // There is no such file, so nothing outside the folder can be read.
        return Ok(());
    };
    if let Some(link_folder) = script.parent().and_then(resolve_links)
        && real_path.starts_with(link_folder)
    {
        return Ok(());
    }
    if let Some(real_script) = resolve_links(script)
        && let Some(target_folder) = real_script.parent()
        && real_path.starts_with(target_folder)
    {
        return Ok(());
    }
    Err("it is a link that leads out of the puzzle's folder".into())
}

/// Returns the absolute path that `path` leads to. The empty path stands for the current folder.
fn resolve_links(path: &Path) -> Option<PathBuf> {
    Path::new(".").join(path).canonicalize().ok()
}
