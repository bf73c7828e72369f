//! The modules and pictures that a puzzle has beside it, which a copy in another folder needs too.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Failure, files};
use crate::library::{FileDeps, Library, PuzzleSource, Request};
use crate::script::Params;

/// The files that one puzzle or pack needs.
pub struct NeededFiles {
    /// The text of each module, by its path from the puzzle's folder.
    pub modules: BTreeMap<String, String>,
    /// The puzzle, or `None` if it cannot be opened.
    source: Option<PuzzleSource>,
}

impl NeededFiles {
    /// Finds the files of the puzzle that `name` opens.
    /// If its script fails, only the modules that it required before the error are listed.
    pub fn of(name: &str) -> Result<Self, Failure> {
        let library = Library::standard().silenced();
        let source = library.open(&Request::new(name), &FileDeps::default()).ok();
        let script_name = source.as_ref().map_or(name, |source| &source.name);
        let modules = match library.find_script(script_name, &FileDeps::default())? {
            Some(script) => library.modules_beside(&script, &Params::new()),
            None => BTreeMap::new(),
        };
        Ok(Self { modules, source })
    }

    /// Fails if `folder` has another module in the place of one of these.
    pub fn check_no_other_modules_in(&self, folder: &Path) -> Result<(), Failure> {
        for (name, text) in &self.modules {
            let path = folder.join(name).display().to_string();
            if Library::standard()
                .source(&path)
                .is_ok_and(|other| other.text != *text)
            {
                let message =
                    format!("{path} is another module than the puzzle's own of that name");
                return Err(Failure::Unusable(message));
            }
        }
        Ok(())
    }

    /// Copies the files into `folder`, but never over another file.
    pub fn copy_to(&self, folder: &Path) -> Result<(), Failure> {
        for (path, text) in &self.modules {
            files::write_copy(&folder.join(path), text.as_bytes(), "module")?;
        }
        if let Some(source) = &self.source {
            for name in source.picture_names() {
                files::copy_picture(&name, source, folder)?;
            }
        }
        Ok(())
    }
}
