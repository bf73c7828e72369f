//! Opens whatever the player names: a puzzle becomes the game, and a pack or a folder a gallery.

use std::path::Path;
use std::sync::Arc;

use super::environment::{Environment, PuzzleInPlay};
use super::input_queue::Blocking;
use super::pasted_picture;
use super::screen::{Context, OpenTarget};
use super::screens::endless::{self, EndlessScreen};
use super::screens::gallery::{self, GalleryScreen, Listing};
use super::screens::play::{self, PlayScreen};
use super::stack::ScreenStack;
use crate::generate::{RunLimits, Series};
use crate::library::{
    Collection, FileDeps, Library, PuzzleSource, Request, is_generated_name, is_same_source,
    pack_of_endless,
};
use crate::puzzle::Puzzle;
use crate::script::Diagnostics;
use crate::session::{self, RequestedPuzzle, Seeds, Session, Share};
use crate::store::{RecentPuzzle, Store};
use crate::tween::Time;

const GENERATING: Blocking = Blocking {
    name: "generate",
    message: "Making a level…",
    is_cancellable: true,
};

/// A typed board whose text has more bytes than this is not listed among the recent puzzles.
const LONGEST_RECENT_ADDRESS: usize = 4096;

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
    request: Request,
    files: FileDeps,
    session: Session,
    seeds: Seeds,
    in_play: PuzzleInPlay,
    /// The name of an easier puzzle to offer, if the player is new.
    starter: Option<String>,
}

/// Everything that opening needs, in a form that can go to a worker thread.
pub struct Loader {
    library: Library,
    store: Option<Store>,
    seeds: Seeds,
    generator_limits: RunLimits,
    /// Whether a puzzle gets the params with which the player last had it open.
    applies_last_choices: bool,
    /// Whether the puzzle has just been generated, and so is the one that Continue leads back to.
    is_new_level: bool,
}

impl Loader {
    /// A loader that deals with `seed` if the player has chosen one.
    pub fn new(env: &Environment, seed: Option<u64>) -> Self {
        Self {
            library: env.library.clone(),
            store: env.store.clone(),
            seeds: env.seeds(seed),
            generator_limits: env.generator_limits(),
            applies_last_choices: false,
            is_new_level: false,
        }
    }

    /// Loads a puzzle as the player last had it open, or a pack or a folder.
    fn load_as_last_played(mut self, name: String) -> Result<Opened, Diagnostics> {
        self.applies_last_choices = true;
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
    fn generate(mut self, series: &Series, seed: u64) -> Result<Opened, Diagnostics> {
        let name = series.new_level(&self.library, seed, self.generator_limits)?;
        self.is_new_level = true;
        self.load(Request::new(name))
    }

    fn load_puzzle(self, request: Request, share: Option<&Share>) -> Result<Opened, Diagnostics> {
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
        if self.applies_last_choices {
            loaded = loaded.with_last_choices(&self.library, self.store.as_ref(), &files);
        }
        if let Some(store) = &self.store
            && self.is_new_level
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

/// Starts loading `target` on behalf of the top screen, which shows the error if that fails.
pub fn start(target: OpenTarget, stack: &mut ScreenStack, env: &mut Environment, now: Time) {
    let loader = Loader::new(env, None);
    match target {
        OpenTarget::Request(request) => {
            let name = request.name.clone();
            load(&name, move || loader.load(request), stack, env, now);
        }
        OpenTarget::AsLastPlayed(name) => {
            let chosen = name.clone();
            let work = move || loader.load_as_last_played(chosen);
            load(&name, work, stack, env, now);
        }
        OpenTarget::PuzzleAfter(name) if is_generated_name(&name) => {
            let seed = env.take_seed();
            let current = name.clone();
            let work = move || {
                let series = Series::of_level(&loader.library, &current)?;
                loader.generate(&series, seed)
            };
            stack.with_top(env, now, |_, context| {
                context.load_as(GENERATING, &name, work, show);
            });
        }
        OpenTarget::PuzzleAfter(name) => {
            let last_gallery = stack
                .screens()
                .find_map(|screen| screen.downcast::<GalleryScreen>());
            let collection =
                last_gallery.map_or(Collection::Library, |gallery| gallery.collection().clone());
            let current = name.clone();
            let work = move || {
                let store = loader.store.as_ref();
                let next = session::next_puzzle(&current, collection, &loader.library, store);
                loader.load_as_last_played(next.unwrap_or(current))
            };
            load(&name, work, stack, env, now);
        }
        OpenTarget::NewLevel(series) => {
            let seed = env.take_seed();
            let name = series.pack_name.clone();
            let work = move || loader.generate(&series, seed);
            stack.with_top(env, now, |_, context| {
                context.load_as(GENERATING, &name, work, show);
            });
        }
        OpenTarget::PastedPicture(picture) => {
            let work = move || {
                let path = pasted_picture::save(&picture, loader.store.as_ref())?;
                loader.load(Request::new(path.to_string_lossy()))
            };
            load(pasted_picture::NAME, work, stack, env, now);
        }
        OpenTarget::PastedText(text) if text.trim().is_empty() => {
            stack.with_top(env, now, |_, context| {
                context.show_toast("There is no text or picture to paste.")
            });
        }
        OpenTarget::PastedText(text) => match share_of_current_puzzle(&text, stack) {
            Some((request, share)) => {
                let name = request.name.clone();
                load(
                    &name,
                    move || loader.load_puzzle(request, Some(&share)),
                    stack,
                    env,
                    now,
                );
            }
            None => start(
                OpenTarget::Request(Request::new(trim_pasted(&text))),
                stack,
                env,
                now,
            ),
        },
    }
}

/// Puts what has been loaded on top. The galleries of the library and of folders stay open under a
/// game, since they are slow to list, and the game stays under a gallery. Other screens are closed.
pub fn show(opened: Opened, context: &mut Context) {
    match opened {
        Opened::Game(game) => show_game(*game, context),
        Opened::Collection(listing) => {
            context.close_where(|screen| screen.id() != gallery::ID && screen.id() != play::ID);
            gallery::show(listing, context);
        }
        Opened::Endless(screen, listing) => {
            // A dialog needs something to stand on, and there is nothing when the program starts.
            if context.open_screens.is_empty() {
                gallery::show(listing, context);
            }
            context.close_where(|screen| screen.id() == endless::ID);
            context.push(screen);
        }
    }
}

fn show_game(game: OpenedGame, context: &mut Context) {
    context.env.advance_seeds();
    if let Some(store) = &context.env.store {
        store.save_last(&session::save_key(game.session.puzzle()));
        let recent = &game.in_play.recent;
        if recent.source.len().max(recent.puzzle.len()) <= LONGEST_RECENT_ADDRESS {
            store.add_recent_puzzle(recent.clone());
        }
    }
    context.env.puzzle_in_play = Some(game.in_play);
    let screen = PlayScreen::new(
        game.request,
        game.files,
        game.session,
        game.seeds,
        game.starter,
        context.env,
    );
    context.close_where(|screen| {
        let gallery = screen.downcast::<GalleryScreen>();
        gallery.is_none_or(|gallery| matches!(gallery.collection(), Collection::Pack(_)))
    });
    context.push(screen);
}

fn load(
    name: &str,
    work: impl FnOnce() -> Result<Opened, Diagnostics> + Send + 'static,
    stack: &mut ScreenStack,
    env: &mut Environment,
    now: Time,
) {
    stack.with_top(env, now, |_, context| context.load(name, work, show));
}

/// If `text` is a shared game of the puzzle in play, the request that opens that very file. A share
/// text names a file without its folder, so it might not be found otherwise.
fn share_of_current_puzzle(text: &str, stack: &ScreenStack) -> Option<(Request, Share)> {
    let share = Share::parse(text)?.ok()?;
    let play = stack
        .screens()
        .find(|screen| screen.id() == play::ID)?
        .downcast::<PlayScreen>()?;
    if share.request.name != play.game().puzzle().metadata.public_name {
        return None;
    }
    let request = Request {
        name: play.request()?.name.clone(),
        params: share.request.params.clone(),
    };
    Some((request, share))
}

/// Removes the space around pasted text, and the quotes that Windows puts around a copied path. Text
/// of several lines keeps the indentation of its first line, which may be part of a board.
fn trim_pasted(text: &str) -> &str {
    let trimmed = text.trim();
    if trimmed.contains('\n') {
        return text.trim_end();
    }
    let unquoted = trimmed
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    unquoted.unwrap_or(trimmed)
}
