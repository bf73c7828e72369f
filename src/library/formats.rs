//! Finds the format plugin, in `scripts/formats/`, that reads a file.

use std::path::PathBuf;

use super::dependencies::FileDeps;
use super::folder;
use super::head::FileHead;
use super::resource_dir::{FileOrigin, SCRIPTS, ScriptFile};
use super::roots::Library;
use crate::picture;
use crate::puzzle::{BudgetExceeded, CancelToken, Diagnostic, Location};
use crate::script::{Diagnostics, Format, Params};

/// The folder of `scripts/` that holds the formats.
const FORMATS_FOLDER: &str = "formats";

/// Every format, with the user's own first. One that fails to load does not stop the others.
pub struct Formats<'a> {
    library: &'a Library,
    working: Vec<LoadedFormat>,
    /// Why each of the other formats did not load, or failed when it was asked about a file.
    errors: Vec<Diagnostics>,
}

struct LoadedFormat {
    script: ScriptFile,
    format: Format,
}

impl Formats<'_> {
    /// Returns whether any working format recognises the file that begins with `head`.
    pub fn any_recognises(&mut self, head: &FileHead) -> bool {
        self.find(|format| format.recognises(&head.file_name, &head.text))
            .is_some()
    }

    /// Returns the first format that recognises the file that begins with `head`. If none does,
    /// those that can skip other text are shown the `whole_text`, if it is longer.
    ///
    /// The error is that of the first broken format, because that one may have been meant for the
    /// file. If no format is broken either, `unrecognised` makes the error from a list in words of
    /// all that can be read.
    pub fn into_format_for(
        mut self,
        head: &FileHead,
        whole_text: &str,
        unrecognised: impl FnOnce(&str) -> Diagnostic,
    ) -> Result<Format, Diagnostics> {
        let name = &head.file_name;
        let mut found = self.find(|format| format.recognises(name, &head.text));
        if found.is_none() && whole_text.len() > head.text.len() {
            found = self.find(|format| format.recognises_anywhere(name, whole_text));
        }
        match found {
            Some(index) => Ok(self.working.swap_remove(index).format),
            None if self.errors.is_empty() => Err(unrecognised(&self.describe()).into()),
            None => Err(self.errors.swap_remove(0)),
        }
    }

    /// Returns the index of the first working format for which `ask` returns true.
    fn find(&mut self, ask: impl Fn(&Format) -> Result<bool, Diagnostic>) -> Option<usize> {
        let mut index = 0;
        while let Some(loaded) = self.working.get(index) {
            match ask(&loaded.format) {
                Ok(true) => return Some(index),
                Ok(false) => index += 1,
                Err(error) => {
                    if self.library.skip_if_over_budget(&loaded.script, &error) {
                        self.working.remove(index);
                    } else {
                        index += 1;
                    }
                    // Only the first error is ever shown, and a folder may have very many files.
                    if self.errors.is_empty() {
                        self.errors.push(error.into());
                    }
                }
            }
        }
        None
    }

    /// Lists in words everything that can be opened.
    fn describe(&self) -> String {
        let mut kinds = vec!["Lua scripts", "shared games"];
        for loaded in &self.working {
            kinds.extend(loaded.format.description.as_deref());
        }
        format!(
            "{}, and {} pictures",
            kinds.join(", "),
            picture::FORMAT_NAMES
        )
    }
}

impl Library {
    /// Loads every format, from the roots and then from the built-in scripts.
    pub(super) fn load_formats(&self, params: &Params, deps: &FileDeps) -> Formats<'_> {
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

        let mut working = Vec::new();
        let mut errors = Vec::new();
        for module_name in &module_names {
            match self.find_and_run_format(module_name, params, deps) {
                Ok(loaded) => working.push(loaded),
                Err(diagnostics) => errors.push(diagnostics),
            }
        }
        Formats {
            library: self,
            working,
            errors,
        }
    }

    /// Loads one format by its module name, such as `formats.tiles`.
    pub(super) fn load_format(
        &self,
        module_name: &str,
        params: &Params,
        deps: &FileDeps,
    ) -> Result<Format, Diagnostics> {
        Ok(self.find_and_run_format(module_name, params, deps)?.format)
    }

    fn find_and_run_format(
        &self,
        module_name: &str,
        params: &Params,
        deps: &FileDeps,
    ) -> Result<LoadedFormat, Diagnostics> {
        let path = format!("{}.lua", module_name.replace('.', "/"));
        let Some(script) = SCRIPTS.find(&self.roots, &path, deps)? else {
            let location = Location::whole_file(path);
            return Err(location.diagnostic("there is no such format").into());
        };
        if let Some(error) = self.skipped_formats.error_of(&script.source) {
            return Err(error.into());
        }
        let resolver = self.resolver(None, deps);
        match Format::load(&script.source, resolver, params, self.log.clone()) {
            Ok(format) => Ok(LoadedFormat { script, format }),
            Err(diagnostics) => {
                self.skip_if_over_budget(&script, &diagnostics.0[0]);
                Err(diagnostics)
            }
        }
    }

    /// If `error` says that one of the user's formats has run past its limit, reports that once
    /// and has the format skipped from now on. Returns whether it did.
    fn skip_if_over_budget(&self, script: &ScriptFile, error: &Diagnostic) -> bool {
        let is_built_in = matches!(script.origin, FileOrigin::BuiltIn(_));
        // Cancelled work ends with the same error.
        if is_built_in || !BudgetExceeded::is_cause_of(error) || CancelToken::is_current_cancelled()
        {
            return false;
        }
        if self.skipped_formats.insert(&script.source, error) {
            (self.log)(&format!(
                "{}, so this format is skipped",
                error.as_warning()
            ));
        }
        true
    }

    fn files_in_format_folders(&self, deps: &FileDeps) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for root in &self.roots {
            files.extend(deps.files_in(&root.join(SCRIPTS.name).join(FORMATS_FOLDER)));
        }
        for (path, _) in SCRIPTS.built_in_files() {
            // A file in a folder below is a format's module.
            if path.parent() == Some(FORMATS_FOLDER.as_ref()) {
                files.push(path.to_owned());
            }
        }
        files
    }
}
