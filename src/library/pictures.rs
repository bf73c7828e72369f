//! Finds a picture by the name that a puzzle gives it, which may have been typed on another system.

use std::path::{Path, PathBuf};

use super::resource_dir::ASSETS;
use super::{FileDeps, Library, folder};
use crate::picture;
use crate::puzzle::Picture;

const LARGEST_FILE: u64 = 1 << 30;

/// `name` as a path that cannot lead out of the folder that it is joined to.
pub fn relative(name: &str) -> Result<PathBuf, String> {
    let parts = || name.trim().split(['/', '\\']);
    if parts().next() == Some("") || name.contains(':') || parts().any(|part| part == "..") {
        return Err("a picture must be in the puzzle's folder, or below it".into());
    }
    Ok(parts().filter(|part| !["", "."].contains(part)).collect())
}

/// The file at `path` below `top`, in whatever case its names are written.
pub fn in_any_case(top: &Path, path: &Path) -> PathBuf {
    let folded = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
    path.iter().fold(top.to_owned(), |folder, name| {
        let children = [false, true]
            .into_iter()
            .flat_map(|folders| folder::children(&folder, folders));
        let mut alike =
            children.filter(|child| child.file_name().map(folded) == Some(folded(name)));
        Some(folder.join(name))
            .filter(|exact| exact.exists())
            .or_else(|| alike.next())
            .unwrap_or(folder.join(name))
    })
}

/// The same for a picture of the puzzle at `script`.
pub fn beside(script: &Path, path: &Path) -> Result<PathBuf, String> {
    folder::confined(script, in_any_case(script.parent().unwrap_or(script), path))
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    match path.metadata() {
        Ok(file) if !file.is_file() => Err("it is not a plain file".into()),
        Ok(file) if file.len() > LARGEST_FILE => Err("it is past the limit of 1 GiB".into()),
        _ => std::fs::read(path).map_err(|error| error.to_string()),
    }
}

impl Library {
    /// Looks beside the puzzle, and then among the assets.
    pub(super) fn picture(
        &self,
        name: &str,
        script: Option<&Path>,
        deps: &FileDeps,
    ) -> Result<Picture, String> {
        let path = relative(name)?;
        let assets = self.roots.iter().map(|root| root.join(ASSETS.name));
        let own = script.map(|script| beside(script, &path)).transpose()?;
        let mut places = own
            .into_iter()
            .chain(assets.map(|it| in_any_case(&it, &path)));
        match places.find(|place| deps.stamp(place).is_some()) {
            Some(found) => picture::load(&read(&found)?),
            None => picture::load(ASSETS.bytes(&path).ok_or("there is no such file")?),
        }
    }
}
