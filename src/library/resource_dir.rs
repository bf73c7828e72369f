//! The folders that every root may have, and the copies of them that are built into the program.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use super::bundle::{BUNDLED_SCRIPT, Bundle};
use super::dependencies::FileDeps;
use crate::puzzle::Diagnostic;
use crate::script::Source;
use crate::store::decoding::normalise_line_ends;

/// A folder that every root may have, with a built-in copy for files that no root has.
pub struct ResourceDir {
    /// The folder's name within a root.
    pub name: &'static str,
    built_in: Dir<'static>,
}

/// The `puzzles/` folder, which holds the puzzles that have ids.
pub static PUZZLES: ResourceDir = ResourceDir {
    name: "puzzles",
    built_in: include_dir!("$CARGO_MANIFEST_DIR/puzzles"),
};

/// The `scripts/` folder, which holds rule plugins, formats, templates and other Lua modules.
pub static SCRIPTS: ResourceDir = ResourceDir {
    name: "scripts",
    built_in: include_dir!("$CARGO_MANIFEST_DIR/scripts"),
};

/// The `assets/` folder, which holds the pictures that any puzzle may use.
pub static ASSETS: ResourceDir = ResourceDir {
    name: "assets",
    built_in: include_dir!("$CARGO_MANIFEST_DIR/assets"),
};

/// Where a file was found.
#[derive(Clone, Debug)]
pub enum FileOrigin {
    /// The file is on disk, at this path.
    Disk(PathBuf),
    /// The file is built into the program, at this path within its resource folder.
    BuiltIn(PathBuf),
    /// The file is the script of this bundle.
    Bundle(Bundle),
}

impl FileOrigin {
    /// Returns the file on disk that is or holds the file, or `None` if it is built in.
    pub fn path_on_disk(&self) -> Option<&Path> {
        match self {
            Self::Disk(path) => Some(path),
            Self::Bundle(bundle) => Some(&bundle.path),
            Self::BuiltIn(_) => None,
        }
    }
}

/// A script that has been found and read.
pub struct ScriptFile {
    /// The script's text, and its name for error messages.
    pub source: Source,
    /// Where the script was found.
    pub origin: FileOrigin,
}

impl ScriptFile {
    /// Reads the script at `path`, or returns `None` if there is no such file.
    pub(super) fn read(path: PathBuf, deps: &FileDeps) -> Result<Option<Self>, Diagnostic> {
        let Some(source) = deps.read(&path)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            source,
            origin: FileOrigin::Disk(path),
        }))
    }

    /// Reads the script of the bundle at `path`. Returns `None` if the file is no ZIP file.
    pub(super) fn in_bundle(path: &Path, deps: &FileDeps) -> Result<Option<Self>, Diagnostic> {
        if !Bundle::is_archive(path) {
            return Ok(None);
        }
        deps.stamp(path);
        let bundle = Bundle::open(path)?;
        let Some(mut source) = bundle.script(BUNDLED_SCRIPT)? else {
            return Ok(None);
        };
        if let Some(text) = deps.unsaved_text_for(path) {
            source.text = text.to_owned();
        }
        deps.record_bundled_script(&source);
        let origin = FileOrigin::Bundle(bundle);
        Ok(Some(Self { source, origin }))
    }
}

impl ResourceDir {
    /// Finds the script at `path` within this folder: in the first of `roots` to have it, or else
    /// built in. Returns `None` if there is none.
    pub(super) fn find(
        &self,
        roots: &[PathBuf],
        path: &str,
        deps: &FileDeps,
    ) -> Result<Option<ScriptFile>, Diagnostic> {
        for root in roots {
            if let Some(script) = ScriptFile::read(root.join(self.name).join(path), deps)? {
                return Ok(Some(script));
            }
        }
        Ok(self.built_in_script(Path::new(path)))
    }

    /// Finds a script called `file_name` at any depth within this folder: in the first of `roots`
    /// to have one, or else built in. Returns `None` if there is none.
    pub(super) fn find_at_any_depth(
        &self,
        roots: &[PathBuf],
        file_name: &str,
        deps: &FileDeps,
    ) -> Result<Option<ScriptFile>, Diagnostic> {
        for root in roots {
            for folder in deps.folders_in_tree(&root.join(self.name)) {
                if let Some(script) = ScriptFile::read(folder.join(file_name), deps)? {
                    return Ok(Some(script));
                }
            }
        }
        for (path, _) in self.built_in_files() {
            if path.file_name() == Some(file_name.as_ref()) {
                return Ok(self.built_in_script(path));
            }
        }
        Ok(None)
    }

    /// Returns the path within this folder, and the contents, of every built-in file.
    pub fn built_in_files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        let mut files = Vec::new();
        collect_files(&self.built_in, &mut files);
        files.into_iter().map(|file| (file.path(), file.contents()))
    }

    /// Returns the contents of the built-in file at `path` within this folder, if there is one.
    pub fn built_in_bytes(&self, path: &Path) -> Option<&[u8]> {
        self.built_in.get_file(path).map(File::contents)
    }

    /// Returns the built-in script at `path` within this folder, if there is one.
    pub fn built_in_script(&self, path: &Path) -> Option<ScriptFile> {
        // Built-in scripts are UTF-8, but Git may have given them CRLF line ends on Windows.
        let text = String::from_utf8_lossy(self.built_in_bytes(path)?);
        let source = Source {
            name: format!("<built-in>/{}/{}", self.name, path.display()),
            text: normalise_line_ends(&text),
        };
        Some(ScriptFile {
            source,
            origin: FileOrigin::BuiltIn(path.to_owned()),
        })
    }
}

/// Adds the files in and below `folder` to `files`.
fn collect_files<'a>(folder: &'a Dir<'a>, files: &mut Vec<&'a File<'a>>) {
    files.extend(folder.files());
    for subfolder in folder.dirs() {
        collect_files(subfolder, files);
    }
}
