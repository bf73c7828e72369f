//! Loads whatever the player names, on a worker thread.

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use super::environment::{Environment, PuzzleInPlay};
use super::pasted_picture;
use super::screens::endless::EndlessScreen;
use super::screens::gallery::Listing;
use crate::generate::{RunLimits, Series};
use crate::library::{
    Collection, FileDeps, Library, PuzzleSource, Request, is_same_source, pack_of_endless,
};
use crate::puzzle::Puzzle;
use crate::script::Diagnostics;
use crate::session::{self, RequestedPuzzle, Seeds, Session, Share};
use crate::store::{RecentPuzzle, Store};

/// What a name has turned out to mean, loaded and ready to be shown.
pub enum Opened {
    /// One puzzle.
    Game(Box<OpenedGame>),
    /// A pack or a folder.
    Collection(Listing),
    /// The choice of a new level for a pack, with the pack's own levels.
    Endless(EndlessScreen, Listing),
}

/// A puzzle with its game resumed or dealt.
pub struct OpenedGame {
    /// The request that loads the puzzle again.
    pub request: Request,
    /// The files that the puzzle was loaded from.
    pub files: FileDeps,
    /// The game, with its autosave.
    pub session: Session,
    /// The seeds for the game's further deals.
    pub seeds: Seeds,
    /// What other screens need to know about the puzzle.
    pub in_play: PuzzleInPlay,
    /// The name of an easier puzzle to offer, if the player is new.
    pub starter: Option<String>,
}

/// Everything that opening needs, in a form that can go to a worker thread.
pub struct Loader {
    library: Library,
    store: Option<Store>,
    seeds: Seeds,
    generator_limits: RunLimits,
    kind: LoadKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LoadKind {
    /// The puzzle gets the params of the request.
    AsRequested,
    /// The puzzle gets the params with which the player last had it open.
    AsLastPlayed,
    /// The puzzle has just been generated, and so is the one that Continue leads back to.
    NewLevel,
}

impl Loader {
    /// A loader that deals with `seed` if the player has chosen one.
    pub fn new(env: &Environment, seed: Option<u64>) -> Self {
        Self {
            library: env.library.clone(),
            store: env.store.clone(),
            seeds: env.seeds(seed),
            generator_limits: env.generator_limits(),
            kind: LoadKind::AsRequested,
        }
    }

    /// Loads a puzzle as the player last had it open, or a pack or a folder.
    pub fn load_as_last_played(mut self, name: String) -> Result<Opened, Diagnostics> {
        self.kind = LoadKind::AsLastPlayed;
        self.load(Request::new(name))
    }

    /// Loads a puzzle, a pack, a folder, a typed board or a share text.
    pub fn load(self, request: Request) -> Result<Opened, Diagnostics> {
        // A puzzle's id wins over a folder of the same name, which `./name` opens.
        if Path::new(&request.name).is_dir() && self.library.source(&request.name).is_err() {
            return Ok(Opened::Collection(Listing::unread_folder(
                request.name.into(),
            )));
        }
        if let Some(pack_name) = pack_of_endless(&request.name) {
            let screen = EndlessScreen::read(&self.library, self.store.as_ref(), pack_name)?;
            let listing = Listing::read(&self.library, Collection::Pack(pack_name.into()))?;
            return Ok(Opened::Endless(screen, listing));
        }
        match Share::parse(&request.name).transpose()? {
            Some(share) => self.load_puzzle(share.request.clone(), Some(&share)),
            None => self.load_puzzle(request, None),
        }
    }

    /// Makes a new level for a pack, and loads it.
    pub fn generate(mut self, series: &Series, seed: u64) -> Result<Opened, Diagnostics> {
        let name = series.new_level(&self.library, seed, self.generator_limits)?;
        self.kind = LoadKind::NewLevel;
        self.load(Request::new(name))
    }

    /// Makes and loads another level like the generated one that has this name.
    pub fn generate_after(self, name: &str, seed: u64) -> Result<Opened, Diagnostics> {
        let series = Series::of_level(&self.library, name)?;
        self.generate(&series, seed)
    }

    /// Loads the puzzle that comes after the named one, in its pack or else in `collection`.
    pub fn load_after(self, name: String, collection: Collection) -> Result<Opened, Diagnostics> {
        let next = session::next_puzzle(&name, collection, &self.library, self.store.as_ref());
        self.load_as_last_played(next.unwrap_or(name))
    }

    /// Saves a pasted picture as a file, and loads that.
    pub fn load_picture(self, picture: &RgbaImage) -> Result<Opened, Diagnostics> {
        let path = pasted_picture::save(picture, self.store.as_ref())?;
        self.load(Request::new(path.to_string_lossy()))
    }

    /// Loads a puzzle or a pack. The game is that of `share`, if there is one.
    pub fn load_puzzle(
        self,
        request: Request,
        share: Option<&Share>,
    ) -> Result<Opened, Diagnostics> {
        let files = FileDeps::default();
        let source = self.library.open(&request, &files)?;
        if source.is_pack() {
            let listing = Listing::read(&self.library, Collection::Pack(source.name))?;
            return Ok(Opened::Collection(listing));
        }
        let mut loaded = RequestedPuzzle {
            request,
            puzzle: source.only_puzzle()?,
        };
        if self.kind == LoadKind::AsLastPlayed {
            loaded = loaded.with_last_choices(&self.library, self.store.as_ref(), &files);
        }
        if let Some(store) = &self.store
            && self.kind == LoadKind::NewLevel
        {
            let address = loaded.puzzle.metadata.address.clone();
            store.save_last_endless_level(&source.address(), address);
        }
        let puzzle = Arc::new(loaded.puzzle);
        let session = Session::begin(puzzle, self.store.as_ref(), &self.seeds, share)?;
        Ok(Opened::Game(Box::new(OpenedGame {
            in_play: describe_in_play(&source, session.puzzle()),
            starter: self.starter_to_offer(&source),
            request: loaded.request,
            files,
            session,
            seeds: self.seeds,
        })))
    }

    /// The starter, if `source` is the puzzle of a first run and the player has never won anything.
    fn starter_to_offer(&self, source: &PuzzleSource) -> Option<String> {
        if self.store.as_ref()?.has_any_win() {
            return None;
        }
        let first_puzzle = self.library.first_puzzle().ok()?;
        let is_first_puzzle = is_same_source(&source.name, &first_puzzle);
        is_first_puzzle.then(|| self.library.starter_puzzle())?
    }
}

fn describe_in_play(source: &PuzzleSource, puzzle: &Puzzle) -> PuzzleInPlay {
    let index = match source.generated {
        Some(_) => source.puzzle_count(),
        None => source.indices().start,
    };
    PuzzleInPlay {
        source_name: source.name.clone(),
        index_in_pack: (source.puzzle_count() > 1).then_some(index),
        recent: RecentPuzzle {
            puzzle: puzzle.metadata.address.clone(),
            source: source.address(),
            title: puzzle.metadata.numbered_title(),
        },
    }
}
