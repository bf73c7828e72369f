//! Writes the files that subcommands produce, without overwriting the user's own by accident.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::Failure;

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
    let result = match create_new(path, contents) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => match if_exists {
            IfExists::Fail => Err(error),
            IfExists::Skip => Ok(()),
            IfExists::Overwrite => fs::write(path, contents),
        },
        result => result,
    };
    result.map_err(|error| Failure::unwritable(path, &error))
}

fn create_new(path: &Path, contents: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::create_new(path)?.write_all(contents)
}
