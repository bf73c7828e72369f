//! Reading, naming, replacing and renaming files, so that no crash leaves half of one and none is lost.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The size limit for a stored file that is read whole, in bytes. The largest that Slidebox writes
/// is a draft, which holds two scripts.
pub const LARGEST_STORED_FILE: u64 = 16 << 20;

/// Reads a whole file. It fails with `FileTooLarge` if that has more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let message = format!("it is past the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Replaces the file at `path` atomically, or creates it along with any missing folders.
///
/// A symbolic link is followed. An existing file keeps its permissions, and is refused if it is
/// read-only. A new file gets the permissions that any other new file would.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old_permissions = path.metadata().ok().map(|old| old.permissions());
    if let Some(permissions) = &old_permissions
        && permissions.readonly()
    {
        return Err(io::ErrorKind::PermissionDenied.into());
    }

    write_temporary(&path, bytes, old_permissions)?.persist(&path)?;
    Ok(())
}

/// Creates the file at `path` atomically, along with any missing folders. It fails with
/// `AlreadyExists` if there is such a file.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    write_temporary(path, bytes, None)?.persist_noclobber(path)?;
    Ok(())
}

/// Writes `bytes` to a new file beside `path`, which is deleted if it is dropped.
fn write_temporary(
    path: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // The leading dot hides the file from the gallery. `tempfile_in` would make it private to the
    // user, whereas `File::create_new` leaves its mode to the umask.
    let mut temporary = tempfile::Builder::new()
        .prefix(".slidebox-")
        .suffix(".tmp")
        .make_in(folder, |name| File::create_new(name))?;

    let file = temporary.as_file_mut();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(temporary)
}

/// Renames a damaged file, so that it is neither in the way nor lost, and returns its new path.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let new_path = first_unused(|number| path.with_added_extension(format!("damaged-{number}")));
    fs::rename(path, &new_path)?;
    Ok(new_path)
}

/// Returns the first of `numbered_path(1)`, `numbered_path(2)` and so on at which there is no file.
pub fn first_unused(numbered_path: impl Fn(usize) -> PathBuf) -> PathBuf {
    let mut number = 1;
    loop {
        let path = numbered_path(number);
        if !path.exists() {
            return path;
        }
        number += 1;
    }
}

/// Returns the path `stem.extension` in `folder` or, if that is taken, `stem-2.extension` and so
/// on.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    first_unused(|number| match number {
        1 => folder.join(format!("{stem}.{extension}")),
        _ => folder.join(format!("{stem}-{number}.{extension}")),
    })
}

/// Returns the 64-bit FNV-1a hash of `text`, as 16 hexadecimal digits.
///
/// Files are named by this digest, so it must never change. That is why no library computes it.
pub fn digest(text: &str) -> String {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;

    let mut hash = OFFSET_BASIS;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    format!("{hash:016x}")
}
