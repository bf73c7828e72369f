//! Writes the files that subcommands produce, without overwriting the user's own by accident and
//! without ever leaving half of one.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::{Failure, output};
use crate::library::{FileDeps, PuzzleSource, pictures};
use crate::store::files;

/// What to do if the file to be written exists already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfExists {
    /// Leave the file alone, and fail.
    Fail,
    /// Leave the file alone, and succeed.
    Skip,
    /// Replace the file's contents.
    Overwrite,
}

impl IfExists {
    /// What the presence or absence of `--force` asks for.
    pub fn from_force_flag(force: bool) -> Self {
        if force { Self::Overwrite } else { Self::Fail }
    }
}

/// Writes a file, and creates the folders above it if they are missing.
pub fn write(path: &Path, contents: &[u8], if_exists: IfExists) -> Result<(), Failure> {
    let result = match files::create(path, contents) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => match if_exists {
            IfExists::Fail => Err(error),
            IfExists::Skip => Ok(()),
            IfExists::Overwrite => replace(path, contents),
        },
        result => result,
    };
    result.map_err(|error| Failure::unwritable(path, &error))
}

/// Writes a file in a folder that exists, in place of any file of that name.
pub fn overwrite(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let result = fs::metadata(folder).and_then(|_| replace(path, contents));
    result.map_err(|error| Failure::unwritable(path, &error))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        // A pipe or a device must be written to, not replaced by a file.
        return fs::write(path, contents);
    }
    files::replace(path, contents)
}

/// Copies a picture from beside `source` into `folder`, but never over another file.
///
/// A picture that cannot be read is skipped, because loading the puzzle warns of it.
pub fn copy_picture(name: &str, source: &PuzzleSource, folder: &Path) -> Result<(), Failure> {
    let Ok(relative_path) = pictures::relative(name) else {
        return Ok(());
    };
    let Some(origin) = &source.origin else {
        return Ok(());
    };
    let Ok(Some(bytes)) = pictures::read_beside(origin, &relative_path, &FileDeps::default())
    else {
        return Ok(());
    };
    let copy = pictures::in_any_case(folder, &relative_path);
    write_copy(&copy, &bytes, "picture")
}

/// Writes a file that a script needs, and warns if a different one is in its place. `kind` says
/// what sort of file it is.
pub fn write_copy(path: &Path, contents: &[u8], kind: &str) -> Result<(), Failure> {
    write(path, contents, IfExists::Skip)?;
    if !path.is_file() || fs::read(path).is_ok_and(|bytes| bytes != contents) {
        let path = path.display();
        output::message(format!(
            "{path}: warning: another {kind} has this name, and is kept"
        ));
    }
    Ok(())
}
