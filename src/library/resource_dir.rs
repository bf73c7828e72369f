//! The folders that every root may have, and their built-in copies.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use super::{FileDeps, text};
use crate::puzzle::Diagnostic;
use crate::script::Source;

pub struct ResourceDir {
    pub name: &'static str,
    built_in: Dir<'static>,
}

pub static PUZZLES: ResourceDir = ResourceDir {
    name: "puzzles",
    built_in: include_dir!("$CARGO_MANIFEST_DIR/puzzles"),
};
pub static SCRIPTS: ResourceDir = ResourceDir {
    name: "scripts",
    built_in: include_dir!("$CARGO_MANIFEST_DIR/scripts"),
};

pub static ASSETS: ResourceDir = ResourceDir {
    name: "assets",
    built_in: include_dir!("$CARGO_MANIFEST_DIR/assets"),
};

/// Where a file is.
#[derive(Clone, Debug)]
pub enum FileOrigin {
    Disk(PathBuf),
    /// Within its shelf.
    BuiltIn(PathBuf),
}

pub type Found = (Source, FileOrigin);

impl ResourceDir {
    /// The first of `roots` to have `file` wins, and the built-in one comes last.
    pub fn find(
        &self,
        roots: &[PathBuf],
        file: &str,
        deps: &FileDeps,
    ) -> Result<Option<Found>, Diagnostic> {
        let on_disk = first_of(
            roots.iter().map(|root| root.join(self.name).join(file)),
            deps,
        )?;
        Ok(on_disk.or_else(|| self.own(Path::new(file))))
    }

    /// The same for a file that may be in any folder of the shelf.
    pub fn search(
        &self,
        roots: &[PathBuf],
        name: &str,
        deps: &FileDeps,
    ) -> Result<Option<Found>, Diagnostic> {
        let folders = roots
            .iter()
            .flat_map(|root| deps.tree(&root.join(self.name)));
        let on_disk = first_of(folders.map(|folder| folder.join(name)), deps)?;
        let built_in = || {
            self.files()
                .into_iter()
                .find(|file| file.path().file_name() == Some(name.as_ref()))
        };
        Ok(on_disk.or_else(|| built_in().and_then(|file| self.own(file.path()))))
    }

    /// Every built-in file, by its path within the shelf.
    pub fn built_in(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files()
            .into_iter()
            .map(|file| (file.path(), file.contents()))
    }

    fn files(&self) -> Vec<&File<'static>> {
        fn within<'a>(folder: &'a Dir<'static>) -> Vec<&'a File<'static>> {
            folder
                .files()
                .chain(folder.dirs().flat_map(within))
                .collect()
        }
        within(&self.built_in)
    }

    /// A built-in script.
    pub fn own(&self, path: &Path) -> Option<Found> {
        let (name, text) = (
            format!("<built-in>/{}/{}", self.name, path.display()),
            text::decode(self.bytes(path)?),
        );
        Some((Source { name, text }, FileOrigin::BuiltIn(path.to_owned())))
    }

    pub fn bytes(&self, path: &Path) -> Option<&[u8]> {
        self.built_in.get_file(path).map(File::contents)
    }
}

fn first_of(
    paths: impl Iterator<Item = PathBuf>,
    deps: &FileDeps,
) -> Result<Option<Found>, Diagnostic> {
    for path in paths {
        if let Some(source) = deps.read(&path)? {
            return Ok(Some((source, FileOrigin::Disk(path))));
        }
    }
    Ok(None)
}
