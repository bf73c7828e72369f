//! `slidebox check`: reports what is wrong with scripts, without opening a window.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::missing_glyphs::MissingGlyphs;
use super::{Failure, output};
use crate::game::Game;
use crate::library::{Collection, FileDeps, Library, PuzzleSource, Request};
use crate::puzzle::{Diagnostic, Location, Puzzle, audit, check_looks};
use crate::script::{self, Diagnostics};
use crate::solver::{Limits, Progress, SearchRequest};

/// How many of a pack's puzzles are checked. A pack of millions would take hours.
const MAX_PUZZLES_PER_PACK: usize = 1000;

/// The limits of the search that tests a puzzle's par. `slidebox solve` searches for longer.
const PAR_SEARCH_TIME: Duration = Duration::from_secs(1);
const PAR_SEARCH_POSITIONS: u64 = 250_000;

/// The arguments of `slidebox check`.
#[derive(clap::Args)]
pub struct Args {
    /// Puzzle files, folders of them, or ids from `slidebox list`
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// What is wrong with one file.
#[derive(Default)]
struct CheckedFile {
    path: PathBuf,
    /// The name by which messages refer to the puzzle's own script, if it has one.
    script_name: Option<String>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// The other files that this one loads.
    dependencies: Vec<PathBuf>,
    /// The tags that any of the file's puzzles sets. `None` means that no puzzle has loaded.
    tag_names: Option<BTreeSet<String>>,
    missing_glyphs: MissingGlyphs,
}

/// Prints the errors and warnings of every file, and fails if there are any errors.
pub fn run(args: &Args) -> Result<(), Failure> {
    let library = Library::standard();
    let mut file_count = 0;
    // An error in a module is found again in every puzzle that requires it, but is printed once.
    let mut printed_errors = HashSet::new();
    for path in &args.paths {
        let files = if path.is_dir() {
            check_folder(&library, path)?
        } else {
            vec![check_file(&library, path)]
        };
        for file in files {
            file_count += 1;
            for error in &file.errors {
                let line = error.to_string();
                if printed_errors.insert(line.clone()) {
                    output::message(line);
                }
            }
            output::warn(&file.warnings);
        }
    }

    let files = output::pluralize(file_count, "file");
    if !printed_errors.is_empty() {
        let errors = output::pluralize(printed_errors.len(), "error");
        return Err(Failure::No(format!("{errors} in {files}")));
    }
    output::message(format!("no errors in {files}"));
    Ok(())
}

/// Checks the puzzles in a folder. A module that one of them requires is checked as part of that
/// puzzle, and not as a puzzle of its own.
fn check_folder(library: &Library, folder: &Path) -> Result<Vec<CheckedFile>, Diagnostics> {
    let collection = Collection::Folder(folder.to_owned());
    let catalogue = library.catalogue(collection, &FileDeps::default())?;
    let mut files: Vec<CheckedFile> = catalogue
        .names()
        .map(|name| check_file(library, name.as_ref()))
        .collect();
    if files.is_empty() {
        let location = Location::whole_file(folder.display().to_string());
        return Ok(vec![CheckedFile {
            errors: vec![location.diagnostic("there is no puzzle in this folder")],
            ..CheckedFile::default()
        }]);
    }

    let modules: HashSet<PathBuf> = files
        .iter()
        .flat_map(|file| &file.dependencies)
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    let is_module = |path: &Path| {
        path.canonicalize()
            .is_ok_and(|real| modules.contains(&real))
    };
    files.retain(|file| !is_module(&file.path));
    Ok(files)
}

fn check_file(library: &Library, path: &Path) -> CheckedFile {
    let mut file = CheckedFile {
        path: path.to_owned(),
        ..CheckedFile::default()
    };
    let deps = FileDeps::default();
    match library.open(&Request::new(path.to_string_lossy()), &deps) {
        Ok(source) => file.check_puzzles(&source),
        Err(Diagnostics(errors)) => file.errors = errors,
    }
    file.check_globals(&deps);
    file.check_tags(&deps);
    file.check_glyphs(&deps);
    file.errors.sort_by_key(|error| {
        // An error about a whole file comes after those that have a line.
        let line = error.location.line.unwrap_or(usize::MAX);
        (error.location.file.clone(), line)
    });
    let paths = deps.paths().into_iter();
    file.dependencies = paths.filter(|dependency| dependency != path).collect();
    file
}

impl CheckedFile {
    /// Loads and checks the file's one puzzle, or the puzzles of its pack.
    fn check_puzzles(&mut self, source: &PuzzleSource) {
        self.script_name = source.script().map(|script| script.source().name.clone());
        if source.indices().len() > MAX_PUZZLES_PER_PACK {
            let location = Location::whole_file(&source.name);
            let message = format!("only the first {MAX_PUZZLES_PER_PACK} puzzles are checked");
            self.warnings.push(location.diagnostic(message));
        }
        for index in source.indices().take(MAX_PUZZLES_PER_PACK) {
            match source.puzzle(index) {
                Ok(puzzle) => self.check_puzzle(&Arc::new(puzzle)),
                Err(Diagnostics(errors)) => self.errors.extend(errors),
            }
        }
        // Only the editor reads `layers`, so nothing else would report a mistake in them.
        if self.errors.is_empty()
            && let Err(Diagnostics(errors)) = source.preview(source.indices().start)
        {
            self.errors.extend(errors);
        }
    }

    /// Plays a puzzle at random to exercise its hooks, replays its `solution`, and tests its par.
    fn check_puzzle(&mut self, puzzle: &Arc<Puzzle>) {
        self.errors.extend(audit(puzzle));
        if let Err(error) = check_solution(puzzle)
            && !self.errors.contains(&error)
        {
            self.errors.push(error);
        }
        let tag_names = self.tag_names.get_or_insert_default();
        tag_names.extend(puzzle.tag_names.iter().cloned());
        self.warnings.extend_from_slice(&puzzle.warnings);
        self.warnings.extend(par_warning(puzzle));
        self.missing_glyphs.search_puzzle(puzzle);
    }

    /// Warns of the characters that no font has.
    fn check_glyphs(&mut self, deps: &FileDeps) {
        for source in deps.sources() {
            self.missing_glyphs.search_script(&source);
        }
        self.warnings.extend(self.missing_glyphs.warnings());
    }

    /// Warns of each tag that the script reads but that no cell has. A plugin may read tags that a
    /// puzzle need not set, so a read in a module is reported only if it looks like a misspelling.
    fn check_tags(&mut self, deps: &FileDeps) {
        let Some(tag_names) = &self.tag_names else {
            return;
        };
        let tag_names: Vec<&String> = tag_names.iter().collect();
        for source in deps.sources() {
            let is_module = Some(&source.name) != self.script_name.as_ref();
            for read in script::find_tag_reads(&source) {
                let advice = script::suggestion(&read.name, &tag_names);
                if tag_names.contains(&&read.name) || (is_module && advice.is_empty()) {
                    continue;
                }
                let message = format!(
                    "the tag '{}' is read, but no grid sets it{advice}",
                    read.name
                );
                self.warnings.push(read.location.diagnostic(message));
            }
        }
    }

    /// Finds undeclared globals in every script that was loaded, even in code that never ran.
    fn check_globals(&mut self, deps: &FileDeps) {
        for source in deps.sources().iter() {
            let globals = script::undeclared_globals(source);
            // A global in code that did run has been reported already, in a longer message.
            for global in &globals {
                self.errors.retain(|error| !is_same_mistake(error, global));
            }
            self.errors.extend(globals);
        }
    }
}

/// Replays the script's `solution`, if it has one, and tests the hooks for looks along it.
fn check_solution(puzzle: &Arc<Puzzle>) -> Result<(), Diagnostic> {
    match Game::with_stored_solution(puzzle)? {
        Some(game) if puzzle.looks.hooks.is_some() => {
            let positions = puzzle.rules.positions(game.start(), game.steps())?;
            check_looks(puzzle, &positions)
        }
        _ => Ok(()),
    }
}

/// A warning if a short search contradicts the puzzle's par.
fn par_warning(puzzle: &Puzzle) -> Option<Diagnostic> {
    puzzle.metadata.par?;
    let start = puzzle.usual_start()?;
    let limits = Limits {
        time: PAR_SEARCH_TIME,
        positions: PAR_SEARCH_POSITIONS,
        ..Limits::default()
    };
    let request = SearchRequest::new(puzzle, &start);
    let result = request.solve(limits, &Progress::default());
    Some(request.wrong_par(&result)?.warning(&puzzle.metadata))
}

fn is_same_mistake(error: &Diagnostic, undeclared_global: &Diagnostic) -> bool {
    error.location == undeclared_global.location
        && error.message.starts_with(&undeclared_global.message)
}
