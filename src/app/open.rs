//! Opens whatever the player names: a puzzle becomes the game, and a pack or a folder a gallery.

use super::environment::Environment;
use super::input_queue::Blocking;
use super::loader::{Loader, Opened, OpenedGame};
use super::pasted_picture;
use super::screen::{Context, OpenTarget};
use super::screens::endless;
use super::screens::gallery::{self, GalleryScreen};
use super::screens::play::{self, PlayScreen};
use super::stack::ScreenStack;
use crate::library::{Collection, Request, is_generated_name};
use crate::script::Diagnostics;
use crate::session::{self, Share};
use crate::tween::Time;

const GENERATING: Blocking = Blocking {
    name: "generate",
    message: "Making a level…",
    is_cancellable: true,
};

/// A typed board whose text has more bytes than this is not listed among the recent puzzles.
const LONGEST_RECENT_ADDRESS: usize = 4096;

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
            let work = move || loader.generate_after(&current, seed);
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
            let work = move || loader.load_after(current, collection);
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
            let work = move || loader.load_picture(&picture);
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
