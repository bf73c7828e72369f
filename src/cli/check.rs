//! `slidebox check`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::output::count;
use crate::library::{Library, Loaded, Request, folder};
use crate::puzzle::{Fault, Site, audit};
use crate::script;

#[derive(clap::Args)]
pub struct Args {
    /// Scripts, folders of them, or ids from `slidebox list`
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

struct Report {
    path: PathBuf,
    faults: Vec<Fault>,
    /// The other files that it loads.
    modules: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let library = Library::standard();
    let (mut files, mut told) = (0, HashSet::new());
    for path in &args.paths {
        for report in if path.is_dir() { check_folder(&library, path) } else { vec![check(&library, path)] } {
            files += 1;
            // A fault in a module is the same for every puzzle that requires it.
            for line in report.faults.iter().map(Fault::to_string).filter(|line| told.insert(line.clone())) {
                let _ = writeln!(io::stderr(), "{line}");
            }
        }
    }
    let files = count(files, "file");
    if !told.is_empty() {
        return Err(Failure::No(format!("{} in {files}", count(told.len(), "error"))));
    }
    let _ = writeln!(io::stderr(), "no errors in {files}");
    Ok(())
}

/// A module that one of the puzzles requires is checked with it, and not as a puzzle.
fn check_folder(library: &Library, path: &Path) -> Vec<Report> {
    let scripts = folder::files(path).into_iter().filter(|file| Library::is_script(file));
    let mut reports: Vec<Report> = scripts.map(|file| check(library, &file)).collect();
    if reports.is_empty() {
        let fault = Site::whole(path.display().to_string()).fault("there is no puzzle in this folder");
        reports.push(Report { path: path.to_owned(), faults: vec![fault], modules: Vec::new() });
    }
    let real = |path: &PathBuf| path.canonicalize().ok();
    let modules: HashSet<PathBuf> =
        reports.iter().flat_map(|report| &report.modules).filter_map(real).collect();
    reports.retain(|report| real(&report.path).is_none_or(|path| !modules.contains(&path)));
    reports
}

fn check(library: &Library, path: &Path) -> Report {
    let Loaded { puzzle, footprint } = library.load(&Request::new(path.to_string_lossy()));
    let mut faults = puzzle.map_or_else(|faults| faults.0, |puzzle| audit(&puzzle));
    let unrun: Vec<Fault> = footprint.sources().iter().flat_map(script::undeclared_globals).collect();
    faults.retain(|fault| {
        !unrun.iter().any(|it| it.site == fault.site && fault.message.starts_with(&it.message))
    });
    faults.extend(unrun);
    faults.sort_by_key(|fault| (fault.site.file.clone(), fault.site.line.unwrap_or(usize::MAX)));
    let modules = footprint.paths().into_iter().filter(|module| module != path).collect();
    Report { path: path.to_owned(), faults, modules }
}
