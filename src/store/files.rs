//! Writing files so that no crash leaves half of one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes a new file beside the old one and renames it. A link is followed, and the permissions are kept.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let permissions = path.metadata().ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(|it| it.readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let temporary = path.with_file_name(format!(".{name}.{}.tmp", std::process::id()));
    let write = || {
        let mut file = File::create(&temporary)?;
        file.write_all(bytes)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()?;
        fs::rename(&temporary, &path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// Renames a file that cannot be read, so that it is neither in the way nor lost.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let aside = names.find(|path| !path.exists()).unwrap_or_default();
    fs::rename(path, &aside).map(|()| aside)
}

/// FNV-1a, spelt out because files are named by it and so it must never change.
pub fn digest(text: &str) -> String {
    let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{hash:016x}")
}
