//! `slidebox check`

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Failure;
use super::output::{count, say};
use crate::game::Game;
use crate::library::{Collection, Footprint, Library, Request};
use crate::puzzle::{Fault, Site, audit};
use crate::script::{self, Faults};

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
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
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
                .faults
                .iter()
                .map(Fault::to_string)
                .filter(|line| errors.insert(line.clone()))
                .for_each(say);
            report.warnings.iter().map(Fault::as_warning).for_each(say);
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
fn check_folder(library: &Library, path: &Path) -> Result<Vec<Report>, Faults> {
    let catalogue =
        library.catalogue(Collection::Folder(path.to_owned()), &Footprint::default())?;
    let mut reports: Vec<Report> = catalogue
        .names()
        .map(|file| check(library, file.as_ref()))
        .collect();
    if reports.is_empty() {
        let fault =
            Site::whole(path.display().to_string()).fault("there is no puzzle in this folder");
        reports.push(Report {
            faults: vec![fault],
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
    let (footprint, mut faults, mut warnings) = (Footprint::default(), Vec::new(), Vec::new());
    match library.open(&Request::new(path.to_string_lossy()), &footprint) {
        Err(Faults(more)) => faults = more,
        Ok(volume) => {
            if volume.indices().len() > MOST_OF_A_PACK {
                warnings.push(Site::whole(&volume.name).fault(format!(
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
                        faults.extend(
                            audit(&puzzle)
                                .into_iter()
                                .chain(Game::with_carried_solution(&puzzle).err()),
                        );
                        warnings.extend_from_slice(&puzzle.warnings);
                    }
                    Err(Faults(more)) => faults.extend(more),
                }
            }
        }
    }
    let unrun: Vec<Fault> = footprint
        .sources()
        .iter()
        .flat_map(script::undeclared_globals)
        .collect();
    faults.retain(|fault| {
        !unrun
            .iter()
            .any(|it| it.site == fault.site && fault.message.starts_with(&it.message))
    });
    faults.extend(unrun);
    faults.sort_by_key(|fault| {
        (
            fault.site.file.clone(),
            fault.site.line.unwrap_or(usize::MAX),
        )
    });
    let modules = footprint
        .paths()
        .into_iter()
        .filter(|module| module != path)
        .collect();
    Report {
        path: path.to_owned(),
        faults,
        warnings,
        modules,
    }
}
