//! Finds a picture by the name that a puzzle gives it, which may have been typed on another system.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::dependencies::FileDeps;
use super::folder;
use super::resource_dir::{ASSETS, FileOrigin};
use super::roots::Library;
use super::snapshot::read_start;
use crate::picture;

/// The size limit for a picture's file, in bytes.
const LARGEST_FILE: u64 = 1 << 30;

/// Returns whether the file at `path` is a picture, by its extension or else by how it begins.
pub(super) fn is_picture_file(path: &Path) -> bool {
    picture::has_picture_extension(path)
        || read_start(path, picture::SIGNATURE_BYTES)
            .is_ok_and(|start| picture::has_signature(&start))
}

/// Turns a picture's name, with either kind of slash, into a relative path. Fails if the path could
/// lead out of the folder that it is joined to.
pub fn relative(name: &str) -> Result<PathBuf, String> {
    let parts: Vec<&str> = name.trim().split(['/', '\\']).collect();
    let is_absolute = parts.first() == Some(&"") || name.contains(':');
    if is_absolute || parts.contains(&"..") {
        return Err("a picture must be in the puzzle's folder, or below it".into());
    }
    let mut path = PathBuf::new();
    for part in parts {
        if !part.is_empty() && part != "." {
            path.push(part);
        }
    }
    Ok(path)
}

/// Joins `path` to `top`, and spells each name in it in the case that it has on disk. A name that
/// matches nothing on disk stays as it is.
pub fn in_any_case(top: &Path, path: &Path) -> PathBuf {
    let mut found = top.to_owned();
    for name in path {
        found = child_in_any_case(&found, name);
    }
    found
}

/// Returns the child of `parent` called `name`. An exact match comes first, then a file whose name
/// differs only in case, and then such a folder.
fn child_in_any_case(parent: &Path, name: &OsStr) -> PathBuf {
    let exact = parent.join(name);
    if exact.exists() {
        return exact;
    }
    let wanted = lower_case(name);
    let children = folder::children(parent);
    for child in children.files.into_iter().chain(children.folders) {
        if lower_case(child.file_name().unwrap_or_default()) == wanted {
            return child;
        }
    }
    exact
}

fn lower_case(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

/// Returns where the picture at the relative `path` is, in any case, for the puzzle at `script`.
/// Fails if a symbolic link leads it out of the puzzle's folder.
fn beside(script: &Path, path: &Path) -> Result<PathBuf, String> {
    let picture = in_any_case(script.parent().unwrap_or(script), path);
    folder::check_inside_script_folder(script, &picture)?;
    Ok(picture)
}

/// Reads a picture's file, which must be a plain file of at most 1 GiB.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    match path.metadata() {
        Ok(file) if !file.is_file() => Err("it is not a plain file".into()),
        Ok(file) if file.len() > LARGEST_FILE => Err("it is past the limit of 1 GiB".into()),
        _ => std::fs::read(path).map_err(|error| error.to_string()),
    }
}

/// Returns the name that the picture at the relative `path` has in a bundle.
pub fn name_in_bundle(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Reads the picture at the relative `path` from a puzzle's own folder or bundle. Returns `None` if
/// it is not there.
pub fn read_beside(
    puzzle_origin: &FileOrigin,
    path: &Path,
    deps: &FileDeps,
) -> Result<Option<Vec<u8>>, String> {
    match puzzle_origin {
        FileOrigin::Disk(puzzle_file) => {
            let file = beside(puzzle_file, path)?;
            deps.stamp(&file).map(|_| read(&file)).transpose()
        }
        FileOrigin::Bundle(bundle) => bundle.read(&name_in_bundle(path), LARGEST_FILE),
        FileOrigin::BuiltIn(_) => Ok(None),
    }
}

impl Library {
    /// Reads the file of the picture called `name`. It is looked for beside the puzzle or in its
    /// bundle, then in each root's `assets/`, and then among the built-in assets.
    pub(super) fn read_picture(
        &self,
        name: &str,
        puzzle_origin: Option<&FileOrigin>,
        deps: &FileDeps,
    ) -> Result<Cow<'static, [u8]>, String> {
        let path = relative(name)?;
        if let Some(origin) = puzzle_origin
            && let Some(bytes) = read_beside(origin, &path, deps)?
        {
            return Ok(bytes.into());
        }
        for root in &self.roots {
            let file = in_any_case(&root.join(ASSETS.name), &path);
            if deps.stamp(&file).is_some() {
                return Ok(read(&file)?.into());
            }
        }
        match ASSETS.built_in_bytes(&path) {
            Some(bytes) => Ok(bytes.into()),
            None => Err("there is no such file".into()),
        }
    }
}
