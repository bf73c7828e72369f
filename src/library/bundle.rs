//! Bundles: ZIP files that hold a script together with its own modules and pictures.
//!
//! Nothing is ever unpacked. A file is looked up by its name in the archive, and read into memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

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

/// A bundle that has been checked. Its file is open only during a read, because Windows does not
/// let a file be replaced while it is open.
#[derive(Clone, Debug)]
pub struct Bundle {
    /// The bundle's file.
    pub path: PathBuf,
}

/// A bundle's file while it is open.
struct Archive {
    zip: ZipArchive<BufReader<File>>,
    /// The name of each entry, in order, with `/` between folders.
    names: Vec<String>,
}

impl Bundle {
    /// Returns whether the file at `path` is a ZIP file, by how it begins.
    pub fn is_archive(path: &Path) -> bool {
        read_start(path, SIGNATURE.len() as u64).is_ok_and(|start| start == SIGNATURE)
    }

    /// Opens the bundle at `path`, and checks the names of its files.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        match Archive::open(path) {
            Ok(_) => Ok(Self {
                path: path.to_owned(),
            }),
            Err(cause) => Err(Location::whole_file(path.display().to_string()).diagnostic(cause)),
        }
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
        let mut archive = Archive::open(&self.path).map_err(io::Error::other)?;
        for (index, name) in archive.names.iter().enumerate() {
            if name != BUNDLED_SCRIPT {
                writer.raw_copy_file(archive.zip.by_index_raw(index)?)?;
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
        let mut archive = Archive::open(&self.path)?;
        let Some(index) = archive.index_of(name) else {
            return Ok(None);
        };
        let unreadable = |cause: io::Error| format!("it cannot be read: {cause}");
        let file = archive
            .zip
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
}

impl Archive {
    /// Opens a bundle's file and checks the names in it. The error says what is wrong.
    fn open(path: &Path) -> Result<Self, String> {
        let damaged = |cause| format!("this bundle cannot be read: {cause}");
        let file = File::open(path).map_err(|cause| damaged(cause.into()))?;
        let zip = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        if zip.len() > MAX_FILES {
            return Err(format!("it is past the limit of {MAX_FILES} files"));
        }

        let mut names = Vec::new();
        for name in zip.file_names() {
            let name = name.map_err(damaged)?.replace('\\', "/");
            if leads_outside(&name) {
                let name = printable(&name);
                return Err(format!("it names a path outside itself: {name}"));
            }
            names.push(name);
        }
        if !names.iter().any(|name| name == BUNDLED_SCRIPT) {
            return Err(format!(
                "this ZIP file is no bundle: it has no {BUNDLED_SCRIPT} outside its folders"
            ));
        }
        Ok(Self { zip, names })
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
}

/// Returns whether a name in an archive is absolute on any system, or goes up a folder.
fn leads_outside(name: &str) -> bool {
    name.starts_with('/') || name.contains(':') || name.split('/').any(|part| part == "..")
}
