//! Which folders to watch for the files of a load, and which of the system's events concern them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::library::FileDeps;

/// The longest chain of symbolic links that is followed.
const MAX_LINKS: usize = 8;
/// As the last part of a watched path, this stands for every file in the folder.
const ANY_FILE: &str = "*";

/// Each file and listed folder as events will name it. For a link, that includes where it leads.
pub fn event_paths(files: &FileDeps) -> Vec<PathBuf> {
    let mut paths = files.paths();
    paths.extend(
        files
            .folders()
            .into_iter()
            .map(|folder| folder.join(ANY_FILE)),
    );
    let link_target =
        |link: &PathBuf| with_real_folders(&link.parent()?.join(link.read_link().ok()?));
    let with_targets = |path: &PathBuf| {
        std::iter::successors(with_real_folders(path), link_target).take(MAX_LINKS)
    };
    paths.iter().flat_map(with_targets).collect()
}

/// The folder of each path or, where that does not exist yet, the nearest one above it.
pub fn nearest_folders<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> BTreeSet<PathBuf> {
    let nearest = |path: &PathBuf| {
        path.ancestors()
            .skip(1)
            .find(|folder| folder.is_dir())
            .map(Path::to_owned)
    };
    paths.into_iter().filter_map(nearest).collect()
}

/// `path` made absolute, with the links resolved in as many of its folders as exist.
fn with_real_folders(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors().skip(1).find_map(|folder| {
        let rest = path.strip_prefix(folder).ok()?;
        Some(folder.canonicalize().ok()?.join(rest))
    })
}

/// Whether an event could mean that one of `watched`, which are in lower case, has changed.
pub fn may_have_changed(event: &notify::Event, watched: &[PathBuf]) -> bool {
    let affects_watched = |changed: &PathBuf| {
        let changed = lowercase(changed);
        let any_sibling = changed.with_file_name(ANY_FILE);
        watched
            .iter()
            .any(|path| path.starts_with(&changed) || *path == any_sibling)
    };
    event.paths.is_empty() || event.paths.iter().any(affects_watched)
}

/// The form in which paths are compared. On Windows and macOS, `mine.lua` opens `Mine.lua`, and
/// events have the second name. Elsewhere a false match only has the files compared for nothing.
pub fn lowercase(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_concerns_a_file_that_was_opened_in_another_case() {
        let watched = [lowercase(Path::new("/Puzzles/âne.lua"))];
        let event_for = |path: &str| notify::Event::default().add_path(path.into());
        assert!(may_have_changed(&event_for("/Puzzles/Âne.LUA"), &watched));
        assert!(!may_have_changed(
            &event_for("/Puzzles/other.lua"),
            &watched
        ));
    }
}
