//! Finds the format plugin, in `scripts/formats/`, that reads a file.

use std::path::PathBuf;

use super::dependencies::FileDeps;
use super::folder;
use super::head::FileHead;
use super::resource_dir::SCRIPTS;
use super::roots::Library;
use crate::puzzle::Location;
use crate::script::{Diagnostics, Format, Params};

/// The folder of `scripts/` that holds the formats.
const FORMATS_FOLDER: &str = "formats";

/// Every format, with the user's own first. One that fails to load does not stop the others.
pub struct Formats {
    formats: Vec<Result<Format, Diagnostics>>,
}

impl Formats {
    /// Returns whether any working format recognises the file that begins with `head`.
    pub fn any_recognises(&self, head: &FileHead) -> bool {
        let mut working_formats = self.formats.iter().flatten();
        working_formats.any(|format| format.recognises(&head.file_name, &head.text) == Ok(true))
    }

    /// Returns the first format that recognises the file that begins with `head`.
    ///
    /// If none does, this returns the error of the first broken format, because that one may have
    /// been meant for the file. It returns `None` if no format is broken either.
    pub fn into_format_for(self, head: &FileHead) -> Result<Option<Format>, Diagnostics> {
        let mut errors = Vec::new();
        for loaded in self.formats {
            match loaded {
                Ok(format) => match format.recognises(&head.file_name, &head.text) {
                    Ok(true) => return Ok(Some(format)),
                    Ok(false) => {}
                    Err(diagnostic) => errors.push(diagnostic.into()),
                },
                Err(diagnostics) => errors.push(diagnostics),
            }
        }
        match errors.into_iter().next() {
            Some(first_error) => Err(first_error),
            None => Ok(None),
        }
    }
}

impl Library {
    /// Loads every format, from the roots and then from the built-in scripts.
    pub(super) fn load_formats(&self, params: &Params, deps: &FileDeps) -> Formats {
        let mut module_names = Vec::new();
        for file in self.files_in_format_folders(deps) {
            let Some(name) = folder::script_name(&file) else {
                continue;
            };
            let module_name = format!("{FORMATS_FOLDER}.{name}");
            if !module_names.contains(&module_name) {
                module_names.push(module_name);
            }
        }
        let formats = module_names
            .iter()
            .map(|module_name| self.load_format(module_name, params, deps))
            .collect();
        Formats { formats }
    }

    /// Loads one format by its module name, such as `formats.tiles`.
    pub(super) fn load_format(
        &self,
        module_name: &str,
        params: &Params,
        deps: &FileDeps,
    ) -> Result<Format, Diagnostics> {
        let path = format!("{}.lua", module_name.replace('.', "/"));
        let Some(script) = SCRIPTS.find(&self.roots, &path, deps)? else {
            let location = Location::whole_file(path);
            return Err(location.diagnostic("there is no such format").into());
        };
        let resolver = self.resolver(None, deps);
        Format::load(&script.source, resolver, params, self.log.clone())
    }

    fn files_in_format_folders(&self, deps: &FileDeps) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for root in &self.roots {
            files.extend(deps.files_in(&root.join(SCRIPTS.name).join(FORMATS_FOLDER)));
        }
        for (path, _) in SCRIPTS.built_in_files() {
            if path.starts_with(FORMATS_FOLDER) {
                files.push(path.to_owned());
            }
        }
        files
    }
}
