//! Bundles: ZIP files that hold a script together with its own modules and pictures.
//!
//! Nothing is ever unpacked. A file is looked up by its name in the archive, and read into memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::snapshot::{LARGEST_SCRIPT, decode_script, read_start};
use crate::puzzle::{Diagnostic, Location, printable};
use crate::script::Source;

/// The name of the script that a bundle opens as.
pub const BUNDLED_SCRIPT: &str = "puzzle.lua";

/// The bytes with which a ZIP file begins.
const SIGNATURE: &[u8] = b"PK\x03\x04";

/// The most files that a bundle may hold.
const MAX_FILES: usize = 4096;

/// An opened bundle. Its clones share the open file.
#[derive(Clone, Debug)]
pub struct Bundle {
    /// The bundle's file.
    pub path: PathBuf,
    archive: Arc<Mutex<ZipArchive<File>>>,
    /// The name of each entry of the archive, in order, with `/` between folders.
    names: Arc<[String]>,
}

impl Bundle {
    /// Returns whether the file at `path` is a ZIP file, by how it begins.
    pub fn is_archive(path: &Path) -> bool {
        read_start(path, SIGNATURE.len() as u64).is_ok_and(|start| start == SIGNATURE)
    }

    /// Opens the bundle at `path`, and checks the names of its files.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let error =
            |cause: String| Location::whole_file(path.display().to_string()).diagnostic(cause);
        let damaged = |cause| error(format!("this bundle cannot be read: {cause}"));
        let file = File::open(path).map_err(|cause| damaged(cause.into()))?;
        let archive = ZipArchive::new(file).map_err(damaged)?;
        if archive.len() > MAX_FILES {
            return Err(error(format!("it is past the limit of {MAX_FILES} files")));
        }

        let mut names = Vec::new();
        for name in archive.file_names() {
            let name = name.map_err(damaged)?.replace('\\', "/");
            if leads_outside(&name) {
                let name = printable(&name);
                return Err(error(format!("it names a path outside itself: {name}")));
            }
            names.push(name);
        }
        if !names.iter().any(|name| name == BUNDLED_SCRIPT) {
            return Err(error(format!(
                "this ZIP file is no bundle: it has no {BUNDLED_SCRIPT} outside its folders"
            )));
        }
        Ok(Self {
            path: path.to_owned(),
            archive: Arc::new(Mutex::new(archive)),
            names: names.into(),
        })
    }

    /// Returns the bytes of a bundle that holds `files`, which are given by their names.
    pub fn write(files: &BTreeMap<String, Vec<u8>>) -> io::Result<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            writer.start_file(name, SimpleFileOptions::default())?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    }

    /// Returns the bytes of a copy of this bundle in which the script is `script`.
    pub fn with_script(&self, script: &[u8]) -> io::Result<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.start_file(BUNDLED_SCRIPT, SimpleFileOptions::default())?;
        writer.write_all(script)?;
        let mut archive = self.archive();
        for (index, name) in self.names.iter().enumerate() {
            if name != BUNDLED_SCRIPT {
                writer.raw_copy_file(archive.by_index_raw(index)?)?;
            }
        }
        Ok(writer.finish()?.into_inner())
    }

    /// Reads the script or module called `name`. Returns `None` if the bundle has no such file.
    pub fn script(&self, name: &str) -> Result<Option<Source>, Diagnostic> {
        let location = Location::whole_file(self.display_name(name));
        let bytes = self.read(name, LARGEST_SCRIPT);
        let Some(bytes) = bytes.map_err(|cause| location.diagnostic(cause))? else {
            return Ok(None);
        };
        let text = decode_script(&bytes).map_err(|cause| location.diagnostic(cause))?;
        Ok(Some(Source {
            name: location.file,
            text,
        }))
    }

    /// Returns what messages call the file `name` of this bundle.
    pub fn display_name(&self, name: &str) -> String {
        format!("{}/{name}", self.path.display())
    }

    /// Reads the file called `name`, in any case, unless it has more than `limit` bytes. Returns
    /// `None` if the bundle has no such file.
    pub fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>, String> {
        let Some(index) = self.index_of(name) else {
            return Ok(None);
        };
        let unreadable = |cause: io::Error| format!("it cannot be read: {cause}");
        let mut archive = self.archive();
        let file = archive
            .by_index(index)
            .map_err(|cause| unreadable(cause.into()))?;
        if file.is_symlink() {
            return Err("it is a link, which a bundle may not have".into());
        }
        let stated_size = file.size();
        if stated_size > limit {
            return Err(format!("it is past the limit of {} MiB", limit >> 20));
        }

        // The stated size may be false. Reading one byte more finds that out, and bounds the work.
        let mut bytes = Vec::new();
        file.take(stated_size + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        if bytes.len() as u64 != stated_size {
            return Err(
                "it cannot be read: it does not have the size that the bundle gives".into(),
            );
        }
        Ok(Some(bytes))
    }

    /// Finds a file by its exact name or, failing that, by one that differs only in case.
    fn index_of(&self, name: &str) -> Option<usize> {
        let lower_case = name.to_lowercase();
        let exact = self.names.iter().position(|other| other == name);
        exact.or_else(|| {
            self.names
                .iter()
                .position(|other| other.to_lowercase() == lower_case)
        })
    }

    fn archive(&self) -> MutexGuard<'_, ZipArchive<File>> {
        self.archive.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Returns whether a name in an archive is absolute on any system, or goes up a folder.
fn leads_outside(name: &str) -> bool {
    name.starts_with('/') || name.contains(':') || name.split('/').any(|part| part == "..")
}
