//! Finds puzzles and modules by name. Files on disk shadow the ones that are built in.

mod catalogue;
mod document;
mod folder;
mod footprint;
mod formats;
mod lines;
mod literals;
pub mod pictures;
mod share;
mod shelf;
pub mod sketch;
mod volume;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use catalogue::{Catalogue, Collection, Section};
pub use document::Document;
use footprint::Stamp;
pub use footprint::{Footprint, Freshness, LARGEST_SCRIPT};
use lines::Lines;
pub use share::Share;
use shelf::{Home, PUZZLES, SCRIPTS};
pub use volume::Volume;

use crate::puzzle::{Fault, Puzzle, Site};
use crate::script::{self, Faults, Log, Params, Resolver, Source};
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
    pub puzzle: Result<Puzzle, Faults>,
    /// The files that the result depends on, whether or not it is a success.
    pub footprint: Footprint,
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
    pub fn first_puzzle(&self) -> Result<String, Faults> {
        script::default_name(&self.script("defaults.lua")?, "puzzle")
    }

    /// A file of `scripts/` that must be there.
    pub fn script(&self, file: &str) -> Result<Source, Fault> {
        let found = SCRIPTS.find(&self.roots, file, &Footprint::default())?;
        Ok(found
            .ok_or_else(|| Site::whole(file).fault("there is no such script"))?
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
    pub fn source(&self, name: &str) -> Result<Source, Fault> {
        Ok(self
            .find_script(name, &Footprint::default())?
            .ok_or_else(|| self.no_such_puzzle(name))?
            .0)
    }

    /// One puzzle.
    pub fn load(&self, request: &Request) -> Loaded {
        self.load_into(request, Footprint::default())
    }

    fn load_into(&self, request: &Request, footprint: Footprint) -> Loaded {
        Loaded {
            puzzle: self
                .open(request, &footprint)
                .and_then(|volume| volume.only_puzzle()),
            footprint,
        }
    }

    /// Looks for modules beside the script at `home`, and then in `scripts/`.
    fn resolver(&self, home: Option<Home>, footprint: &Footprint) -> Resolver {
        let (roots, footprint) = (self.roots.clone(), footprint.clone());
        Arc::new(move |module| {
            let beside = match &home {
                Some(Home::Disk(script)) => {
                    let path = script.with_file_name(module);
                    let site = Site::whole(path.display().to_string());
                    footprint
                        .read(&folder::confined(script, path).map_err(|cause| site.fault(cause))?)?
                }
                Some(Home::BuiltIn(script)) => PUZZLES
                    .own(&script.with_file_name(module))
                    .map(|(source, _)| source),
                None => None,
            };
            beside.map_or_else(
                || Ok(SCRIPTS.find(&roots, module, &footprint)?.map(|it| it.0)),
                |it| Ok(Some(it)),
            )
        })
    }
}
