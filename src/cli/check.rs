//! `slidebox check`

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Failure;
use super::output::{count, say};
use crate::game::Game;
use crate::library::{Collection, FileDeps, Library, Request};
use crate::puzzle::{Diagnostic, Location, audit};
use crate::script::{self, Diagnostics};

/// A pack of millions would take hours.
const MOST_OF_A_PACK: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// Puzzle files, folders of them, or ids from `slidebox list`
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(Default)]
struct Report {
    path: PathBuf,
    diagnostics: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// The other files that it loads.
    modules: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let library = Library::standard();
    let (mut files, mut errors) = (0, HashSet::new());
    for path in &args.paths {
        for report in if path.is_dir() {
            check_folder(&library, path)?
        } else {
            vec![check(&library, path)]
        } {
            files += 1;
            // A fault in a module is the same for every puzzle that requires it.
            report
                .diagnostics
                .iter()
                .map(Diagnostic::to_string)
                .filter(|line| errors.insert(line.clone()))
                .for_each(say);
            report
                .warnings
                .iter()
                .map(Diagnostic::as_warning)
                .for_each(say);
        }
    }
    let files = count(files, "file");
    if !errors.is_empty() {
        return Err(Failure::No(format!(
            "{} in {files}",
            count(errors.len(), "error")
        )));
    }
    say(format!("no errors in {files}"));
    Ok(())
}

/// A module that one of the puzzles requires is checked with it, and not as a puzzle.
fn check_folder(library: &Library, path: &Path) -> Result<Vec<Report>, Diagnostics> {
    let catalogue = library.catalogue(Collection::Folder(path.to_owned()), &FileDeps::default())?;
    let mut reports: Vec<Report> = catalogue
        .names()
        .map(|file| check(library, file.as_ref()))
        .collect();
    if reports.is_empty() {
        let diagnostic = Location::whole_file(path.display().to_string())
            .diagnostic("there is no puzzle in this folder");
        reports.push(Report {
            diagnostics: vec![diagnostic],
            ..Report::default()
        });
    }
    let real = |path: &PathBuf| path.canonicalize().ok();
    let modules: HashSet<PathBuf> = reports
        .iter()
        .flat_map(|report| &report.modules)
        .filter_map(real)
        .collect();
    reports.retain(|report| real(&report.path).is_none_or(|path| !modules.contains(&path)));
    Ok(reports)
}

fn check(library: &Library, path: &Path) -> Report {
    let (deps, mut diagnostics, mut warnings) = (FileDeps::default(), Vec::new(), Vec::new());
    match library.open(&Request::new(path.to_string_lossy()), &deps) {
        Err(Diagnostics(more)) => diagnostics = more,
        Ok(volume) => {
            if volume.indices().len() > MOST_OF_A_PACK {
                warnings.push(Location::whole_file(&volume.name).diagnostic(format!(
                    "only the first {MOST_OF_A_PACK} puzzles are checked"
                )));
            }
            for puzzle in volume
                .indices()
                .take(MOST_OF_A_PACK)
                .map(|index| volume.puzzle(index))
            {
                match puzzle.map(Arc::new) {
                    Ok(puzzle) => {
                        diagnostics.extend(
                            audit(&puzzle)
                                .into_iter()
                                .chain(Game::with_stored_solution(&puzzle).err()),
                        );
                        warnings.extend_from_slice(&puzzle.warnings);
                    }
                    Err(Diagnostics(more)) => diagnostics.extend(more),
                }
            }
        }
    }
    let unrun: Vec<Diagnostic> = deps
        .sources()
        .iter()
        .flat_map(script::undeclared_globals)
        .collect();
    diagnostics.retain(|diagnostic| {
        !unrun.iter().any(|it| {
            it.location == diagnostic.location && diagnostic.message.starts_with(&it.message)
        })
    });
    diagnostics.extend(unrun);
    diagnostics.sort_by_key(|diagnostic| {
        (
            diagnostic.location.file.clone(),
            diagnostic.location.line.unwrap_or(usize::MAX),
        )
    });
    let modules = deps
        .paths()
        .into_iter()
        .filter(|module| module != path)
        .collect();
    Report {
        path: path.to_owned(),
        diagnostics,
        warnings,
        modules,
    }
}
