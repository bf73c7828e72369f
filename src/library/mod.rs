//! Finds puzzles and modules by name. Files on disk shadow the ones that are built in.

mod catalogue;
mod dependencies;
mod folder;
mod formats;
mod line_index;
pub mod pictures;
mod resource_dir;
mod source;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use catalogue::{Catalogue, Collection, Section};
use dependencies::Stamp;
pub use dependencies::{FileDeps, Freshness, LARGEST_SCRIPT};
use line_index::Lines;
use resource_dir::SCRIPTS;
pub use resource_dir::{FileOrigin, PUZZLES};
pub use source::PuzzleSource;

use crate::puzzle::{Diagnostic, Location, Puzzle};
use crate::script::{self, Diagnostics, Log, Params, Resolver, Source};
use crate::store::text;

/// A puzzle as the player names it: an id, a path or a typed board, and any choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub name: String,
    pub params: Params,
}

impl Request {
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            params: Params::new(),
        }
    }
}

pub struct Loaded {
    pub puzzle: Result<Puzzle, Diagnostics>,
    /// The files that the result depends on, whether or not it is a success.
    pub deps: FileDeps,
}

type KnownPack = (PathBuf, Stamp, Arc<Lines>);

#[derive(Clone)]
pub struct Library {
    /// Folders that may hold `puzzles/` and `scripts/`. The first to have a file wins.
    roots: Vec<PathBuf>,
    /// The root that is the user's own to write to.
    pub data: Option<PathBuf>,
    /// Where the scripts that it loads print to.
    pub log: Log,
    /// So that a large pack is read once, however many of its puzzles are opened.
    last_pack: Arc<Mutex<Option<KnownPack>>>,
}

impl Library {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        // A closed standard error is no fault of a script's.
        Self {
            roots,
            data: None,
            last_pack: Arc::default(),
            log: Arc::new(|line| drop(writeln!(std::io::stderr(), "{line}"))),
        }
    }

    /// Looks in the current folder, the user's data folder and the executable's.
    pub fn standard() -> Self {
        let data = crate::store::Folders::standard().map(|folders| folders.data);
        let beside = std::env::current_exe()
            .ok()
            .and_then(|program| Some(program.parent()?.to_owned()));
        Self {
            data: data.clone(),
            ..Self::new(
                [Some(PathBuf::new()), data, beside]
                    .into_iter()
                    .flatten()
                    .collect(),
            )
        }
    }

    /// The id of the puzzle to open when none is named.
    pub fn first_puzzle(&self) -> Result<String, Diagnostics> {
        script::default_name(&self.script("defaults.lua")?, "puzzle")
    }

    /// A file of `scripts/` that must be there.
    pub fn script(&self, file: &str) -> Result<Source, Diagnostic> {
        let found = SCRIPTS.find(&self.roots, file, &FileDeps::default())?;
        Ok(found
            .ok_or_else(|| Location::whole_file(file).diagnostic("there is no such script"))?
            .0)
    }

    /// The built-in contents of `scripts/`, by path.
    pub fn built_in_scripts() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
        SCRIPTS.built_in()
    }

    pub fn is_script(path: &Path) -> bool {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
    }

    /// The text of a puzzle's own script.
    pub fn source(&self, name: &str) -> Result<Source, Diagnostic> {
        Ok(self
            .find_script(name, &FileDeps::default())?
            .ok_or_else(|| self.no_such_puzzle(name))?
            .0)
    }

    /// The folder in which the user's own puzzles are saved.
    pub fn own_puzzles(&self) -> Result<PathBuf, Diagnostic> {
        let missing = || {
            Location::whole_file(PUZZLES.name).diagnostic("there is no folder for your own files")
        };
        self.data
            .as_ref()
            .map(|data| data.join(PUZZLES.name))
            .ok_or_else(missing)
    }

    /// One puzzle.
    pub fn load(&self, request: &Request) -> Loaded {
        self.load_into(request, FileDeps::default())
    }

    pub fn load_into(&self, request: &Request, deps: FileDeps) -> Loaded {
        Loaded {
            puzzle: self
                .open(request, &deps)
                .and_then(|volume| volume.only_puzzle()),
            deps,
        }
    }

    /// Looks for modules beside the script at `home`, and then in `scripts/`.
    fn resolver(&self, home: Option<FileOrigin>, deps: &FileDeps) -> Resolver {
        let (roots, deps) = (self.roots.clone(), deps.clone());
        Arc::new(move |module| {
            let beside = match &home {
                Some(FileOrigin::Disk(script)) => {
                    let path = script.with_file_name(module);
                    let location = Location::whole_file(path.display().to_string());
                    deps.read(
                        &folder::confined(script, path)
                            .map_err(|cause| location.diagnostic(cause))?,
                    )?
                }
                Some(FileOrigin::BuiltIn(script)) => PUZZLES
                    .own(&script.with_file_name(module))
                    .map(|(source, _)| source),
                None => None,
            };
            beside.map_or_else(
                || Ok(SCRIPTS.find(&roots, module, &deps)?.map(|it| it.0)),
                |it| Ok(Some(it)),
            )
        })
    }
}
