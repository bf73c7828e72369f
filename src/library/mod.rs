//! Finds puzzles and modules by name. Files on disk shadow the ones that are built in.

mod footprint;
mod text;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
pub use footprint::{Footprint, Freshness};
use include_dir::{Dir, include_dir};

use crate::puzzle::{Fault, Puzzle, Site};
use crate::script::{self, Faults, Params, Source};

/// One of the two folders that every root may have.
struct Shelf {
    name: &'static str,
    built_in: Dir<'static>,
}

static PUZZLES: Shelf = Shelf { name: "puzzles", built_in: include_dir!("$CARGO_MANIFEST_DIR/puzzles") };
static SCRIPTS: Shelf = Shelf { name: "scripts", built_in: include_dir!("$CARGO_MANIFEST_DIR/scripts") };

/// A puzzle as the player names it: an id or a path, and any choices.
#[derive(Clone, Debug)]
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

#[derive(Clone, Debug)]
pub struct Library {
    /// Folders that may hold `puzzles/` and `scripts/`. The first to have a file wins.
    roots: Vec<PathBuf>,
}

impl Library {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self { roots }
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
        let folders = self.roots.iter().filter_map(|root| root.join(PUZZLES.name).read_dir().ok());
        let on_disk = folders.flatten().flatten().map(|entry| entry.path());
        let paths = on_disk.chain(PUZZLES.built_in.files().map(|file| file.path().to_owned()));
        let id = |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".lua")?.to_owned());
        paths.filter_map(id).filter(|id| !id.starts_with('.')).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The id of the puzzle to open when none is named.
    pub fn first_puzzle(&self) -> Result<String, Faults> {
        const DEFAULTS: &str = "defaults.lua";
        let found = self.find(&SCRIPTS, DEFAULTS, &Footprint::default())?;
        script::first_puzzle(&found.ok_or_else(|| Site::whole(DEFAULTS).fault("there is no such script"))?.0)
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
                        None => Ok(library.find(&SCRIPTS, module, &footprint)?.map(|(source, _)| source)),
                    }
                };
                script::load(&source, Arc::new(resolve), &request.params)
            });
        Loaded { puzzle, footprint }
    }

    fn find_puzzle(&self, name: &str, footprint: &Footprint) -> Result<Found, Fault> {
        let (path, site) = (Path::new(name), Site::whole(name));
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua")) {
            let source = footprint.read(path)?.ok_or_else(|| site.fault("there is no such file"))?;
            return Ok((source, Some(path.to_owned())));
        }
        if !name.contains(['/', '\\'])
            && let Some(found) = self.find(&PUZZLES, &format!("{name}.lua"), footprint)?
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

    fn find(&self, shelf: &Shelf, file: &str, footprint: &Footprint) -> Result<Option<Found>, Fault> {
        for root in &self.roots {
            let path = root.join(shelf.name).join(file);
            if let Some(source) = footprint.read(&path)? {
                return Ok(Some((source, Some(path))));
            }
        }
        let name = format!("<built-in>/{}/{file}", shelf.name);
        Ok(shelf
            .built_in
            .get_file(file)
            .map(|file| (Source { name, text: text::decode(file.contents()) }, None)))
    }
}

/// A script, and its path unless it is built in.
type Found = (Source, Option<PathBuf>);
