//! Finds puzzles and modules by name. Files on disk shadow the ones that are built in.

pub mod folder;
mod footprint;
mod shelf;
mod text;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
pub use footprint::{Footprint, Freshness};
use shelf::{Found, PUZZLES, SCRIPTS};

use crate::puzzle::{Fault, Puzzle, Site};
use crate::script::{self, Faults, Log, Params, Source};

/// A puzzle as the player names it: an id or a path, and any choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub name: String,
    pub params: Params,
}

impl Request {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), params: Params::new() }
    }
}

pub struct Loaded {
    pub puzzle: Result<Puzzle, Faults>,
    /// The files that the result depends on, whether or not it is a success.
    pub footprint: Footprint,
}

#[derive(Clone)]
pub struct Library {
    /// Folders that may hold `puzzles/` and `scripts/`. The first to have a file wins.
    roots: Vec<PathBuf>,
    /// Where the scripts that it loads print to.
    pub log: Log,
}

impl Library {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        // A closed standard error is no fault of a script's.
        Self { roots, log: Arc::new(|line| drop(writeln!(std::io::stderr(), "{line}"))) }
    }

    /// Looks in the current folder, the user's data folder and the executable's.
    pub fn standard() -> Self {
        let data =
            etcetera::base_strategy::choose_native_strategy().map(|user| user.data_dir().join("slidebox"));
        let beside = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        Self::new([Some(PathBuf::new()), data.ok(), beside].into_iter().flatten().collect())
    }

    /// In alphabetical order.
    pub fn ids(&self) -> Vec<String> {
        let on_disk = self.roots.iter().flat_map(|root| folder::files(&root.join(PUZZLES.name)));
        let paths = on_disk.chain(PUZZLES.built_in().map(|(path, _)| path.to_owned()));
        let id = |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".lua")?.to_owned());
        paths.filter_map(id).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The id of the puzzle to open when none is named.
    pub fn first_puzzle(&self) -> Result<String, Faults> {
        script::first_puzzle(&self.script("defaults.lua")?)
    }

    /// A file of `scripts/` that must be there.
    pub fn script(&self, file: &str) -> Result<Source, Fault> {
        let found = SCRIPTS.find(&self.roots, file, &Footprint::default())?;
        Ok(found.ok_or_else(|| Site::whole(file).fault("there is no such script"))?.0)
    }

    /// The built-in contents of `scripts/`, by path.
    pub fn built_in_scripts() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
        SCRIPTS.built_in()
    }

    pub fn is_script(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
    }

    /// The text of a puzzle's own script.
    pub fn source(&self, name: &str) -> Result<Source, Fault> {
        Ok(self.find_puzzle(name, &Footprint::default())?.0)
    }

    pub fn load(&self, request: &Request) -> Loaded {
        let footprint = Footprint::default();
        let puzzle =
            self.find_puzzle(&request.name, &footprint).map_err(Faults::from).and_then(|(source, path)| {
                let (library, footprint) = (self.clone(), footprint.clone());
                let resolve = move |module: &str| {
                    let beside = path.as_deref().and_then(Path::parent).map(|folder| folder.join(module));
                    match beside.map(|beside| footprint.read(&beside)).transpose()?.flatten() {
                        Some(source) => Ok(Some(source)),
                        None => {
                            Ok(SCRIPTS.find(&library.roots, module, &footprint)?.map(|(source, _)| source))
                        }
                    }
                };
                script::load(&source, Arc::new(resolve), &request.params, self.log.clone())
            });
        Loaded { puzzle, footprint }
    }

    fn find_puzzle(&self, name: &str, footprint: &Footprint) -> Result<Found, Fault> {
        let (path, site) = (Path::new(name), Site::whole(name));
        if Self::is_script(path) {
            let source = footprint.read(path)?.ok_or_else(|| site.fault("there is no such file"))?;
            return Ok((source, Some(path.to_owned())));
        }
        if !name.contains(['/', '\\'])
            && let Some(found) = PUZZLES.search(&self.roots, &format!("{name}.lua"), footprint)?
        {
            return Ok(found);
        }
        if path.exists() {
            return Err(site.fault("this is not a puzzle script, whose name ends in .lua"));
        }
        let mut known = self.ids();
        known.extend(Some(format!("{name}.lua")).filter(|file| Path::new(file).is_file()));
        let hint = Some(script::suggestion(name, &known)).filter(|hint| !hint.is_empty());
        Err(site
            .fault(format!("there is no such puzzle{}", hint.as_deref().unwrap_or("; see 'slidebox list'"))))
    }
}
