//! The [`Library`] itself: its root folders, and how scripts and modules are found in them. The
//! files for opening, listing and browsing puzzles add their own methods to it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dependencies::FileDeps;
use super::folder;
use super::line_index::LineIndex;
use super::pack_cache::PackCache;
use super::resource_dir::{FileOrigin, PUZZLES, SCRIPTS, ScriptFile};
use super::skipped_formats::SkippedFormats;
use crate::puzzle::{Diagnostic, Location};
use crate::script::{self, Diagnostics, FoundPuzzles, Log, Resolver, Source};
use crate::store::Folders;

/// A puzzle's id has fewer bytes than this. A longer name may be a typed board, and may be too long
/// for the system to look up as a file.
const ID_LENGTH_LIMIT: usize = 200;

/// The places in which puzzles, scripts and pictures are looked for. It is cheap to clone.
#[derive(Clone)]
pub struct Library {
    /// The folders that may hold `puzzles/`, `scripts/` and `assets/`, in the order of search.
    pub(super) roots: Vec<PathBuf>,
    /// The root in which the user's own puzzles are saved, or `None` if there is no such folder.
    pub data: Option<PathBuf>,
    /// The function that receives each line that a script prints.
    pub log: Log,
    /// The large pack with a puzzle on each line that was opened last.
    pub(super) last_line_index: PackCache<LineIndex>,
    /// The puzzles that a format found last.
    pub(super) last_found_puzzles: PackCache<FoundPuzzles>,
    /// The formats that are skipped because they ran past their limit.
    pub(super) skipped_formats: SkippedFormats,
}

impl Library {
    /// Returns a library that searches `roots` in order, and then the built-in files. Its scripts
    /// print to standard error.
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self {
            roots,
            data: None,
            log: Arc::new(print_to_stderr),
            last_line_index: PackCache::default(),
            last_found_puzzles: PackCache::default(),
            skipped_formats: SkippedFormats::default(),
        }
    }

    /// Returns the library that searches the current folder, the user's data folder and the
    /// executable's folder, in that order.
    pub fn standard() -> Self {
        let current_folder = PathBuf::new();
        let mut roots = vec![current_folder];
        let data = Folders::standard().map(|folders| folders.data);
        if let Some(data) = &data {
            roots.push(data.clone());
        }
        if let Ok(executable) = std::env::current_exe()
            && let Some(folder) = executable.parent()
        {
            roots.push(folder.to_owned());
        }
        Self {
            data,
            ..Self::new(roots)
        }
    }

    /// Returns the same library, but one that discards whatever its scripts print.
    pub fn silenced(&self) -> Self {
        Self {
            log: script::silent_log(),
            ..self.clone()
        }
    }

    /// Returns the id of the puzzle to open when none is named.
    pub fn first_puzzle(&self) -> Result<String, Diagnostics> {
        self.default_name("puzzle")
    }

    /// Returns the id of the puzzle that is recommended to a new player, if one is.
    pub fn starter_puzzle(&self) -> Option<String> {
        self.default_name("starter").ok()
    }

    /// Reads the file at `path` within `scripts/`. It is an error if there is none.
    pub fn script(&self, path: &str) -> Result<Source, Diagnostic> {
        match SCRIPTS.find(&self.roots, path, &FileDeps::default())? {
            Some(script) => Ok(script.source),
            None => Err(Location::whole_file(path).diagnostic("there is no such script")),
        }
    }

    /// Returns the path within `scripts/` of each script in `folder` there, whether it is built in
    /// or the user's own, in natural order.
    pub fn scripts_in(&self, folder: &str) -> Vec<String> {
        let built_in = SCRIPTS.built_in_files().map(|(path, _)| path.to_owned());
        let mut paths: Vec<PathBuf> = built_in
            .filter(|path| path.parent() == Some(Path::new(folder)))
            .collect();
        for root in &self.roots {
            paths.extend(folder::children(&root.join(SCRIPTS.name).join(folder)).files);
        }
        let mut names: Vec<&str> = paths
            .iter()
            .filter_map(|path| folder::script_name(path))
            .collect();
        names.sort_by(|first, second| folder::natural_order(first.as_ref(), second.as_ref()));
        names.dedup();
        names
            .iter()
            .map(|name| format!("{folder}/{name}.lua"))
            .collect()
    }

    /// Returns the path within `scripts/`, and the contents, of every built-in script.
    pub fn built_in_scripts() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
        SCRIPTS.built_in_files()
    }

    /// Returns whether `path` names a Lua script, judging by its extension alone.
    pub fn is_script(path: &Path) -> bool {
        folder::is_script(path)
    }

    /// Returns the folder in which the user's own puzzles are saved. It may not exist yet.
    pub fn own_puzzles(&self) -> Result<PathBuf, Diagnostic> {
        let Some(data) = &self.data else {
            let location = Location::whole_file(PUZZLES.name);
            return Err(location.diagnostic("there is no folder for your own files"));
        };
        Ok(data.join(PUZZLES.name))
    }

    /// Finds the puzzle script with the path or id `name`, or in the bundle with that path. A path
    /// that ends in `.lua` must exist. For any other name, `None` means that it is no script.
    pub fn find_script(
        &self,
        name: &str,
        deps: &FileDeps,
    ) -> Result<Option<ScriptFile>, Diagnostic> {
        if folder::is_script(Path::new(name)) {
            return match ScriptFile::read(name.into(), deps)? {
                Some(script) => Ok(Some(script)),
                None => Err(Location::whole_file(name).diagnostic("there is no such file")),
            };
        }
        let could_be_id = !name.contains(['/', '\\']) && name.len() < ID_LENGTH_LIMIT;
        if could_be_id
            && let Some(script) =
                PUZZLES.find_at_any_depth(&self.roots, &format!("{name}.lua"), deps)?
        {
            return Ok(Some(script));
        }
        ScriptFile::in_bundle(Path::new(name), deps)
    }

    /// Returns the name that `scripts/defaults.lua` gives for `field`.
    pub(super) fn default_name(&self, field: &str) -> Result<String, Diagnostics> {
        script::default_name(&self.script("defaults.lua")?, field)
    }

    /// Returns the path within `puzzles/` of the built-in puzzle of which the file at `path` is the
    /// user's own copy, or `None` if it is no such copy.
    pub fn built_in_original(&self, path: &Path) -> Option<PathBuf> {
        let own_puzzles = self.own_puzzles().ok()?.canonicalize().ok()?;
        let real_path = path.canonicalize().ok()?;
        let relative_path = real_path.strip_prefix(own_puzzles).ok()?;
        PUZZLES
            .built_in_bytes(relative_path)
            .map(|_| relative_path.to_owned())
    }

    /// Returns the function with which `require` finds modules. It looks beside the puzzle at
    /// `puzzle_origin`, if there is one, and then in `scripts/`.
    pub(super) fn resolver(&self, puzzle_origin: Option<FileOrigin>, deps: &FileDeps) -> Resolver {
        let roots = self.roots.clone();
        let deps = deps.clone();
        Arc::new(move |module_path| {
            let mut module = None;
            if let Some(origin) = &puzzle_origin {
                module = find_module_beside(origin, module_path, &deps)?;
            }
            if module.is_none() {
                let script = SCRIPTS.find(&roots, module_path, &deps)?;
                module = script.map(|script| script.source);
            }
            if let Some(source) = &module {
                deps.record_module(module_path, source);
            }
            Ok(module)
        })
    }
}

/// Reads the module at `module_path` in the folder of a puzzle, or returns `None` if it is not
/// there.
pub(super) fn find_module_beside(
    puzzle_origin: &FileOrigin,
    module_path: &str,
    deps: &FileDeps,
) -> Result<Option<Source>, Diagnostic> {
    match puzzle_origin {
        FileOrigin::Disk(puzzle) => {
            let path = puzzle.with_file_name(module_path);
            if let Err(cause) = folder::check_inside_script_folder(puzzle, &path) {
                return Err(Location::whole_file(path.display().to_string()).diagnostic(cause));
            }
            deps.read(&path)
        }
        FileOrigin::Bundle(bundle) => {
            let module = bundle.script(module_path)?;
            if let Some(module) = &module {
                deps.record_bundled_script(module);
            }
            Ok(module)
        }
        FileOrigin::BuiltIn(puzzle) => {
            let module = PUZZLES.built_in_script(&puzzle.with_file_name(module_path));
            Ok(module.map(|module| module.source))
        }
    }
}

fn print_to_stderr(line: &str) {
    // `eprintln!` would panic if standard error were closed, which is no fault of the script's.
    writeln!(std::io::stderr(), "{line}").ok();
}
