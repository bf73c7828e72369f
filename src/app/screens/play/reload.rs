//! Follows a puzzle's files, and carries the game over to each new version of them.
//!
//! A reload is three tasks in a row: wait for a file to change, load the script in a fresh Lua
//! state, and replay the game under the new rules. Only the last holds input back.

use std::sync::Arc;

use crate::app::input_queue::Blocking;
use crate::app::screen::Context;
use crate::app::task::{Task, TaskError, flatten};
use crate::library::{FileDeps, Library, Request};
use crate::puzzle::{Diagnostic, Puzzle};
use crate::script::Diagnostics;
use crate::session::{RequestedPuzzle, Seeds, Session, has_same_layout, without_outdated_params};

/// How many games on earlier layouts are remembered.
const MAX_STASHED_GAMES: usize = 4;

const REPLAYING: Blocking = Blocking {
    name: "replay",
    message: "Reloading…",
    is_cancellable: true,
};

enum State {
    /// The files are not being watched yet.
    Idle,
    Watching {
        task: Task<()>,
        /// How many files were known when the watch began.
        file_count: usize,
    },
    Loading {
        task: Task<Result<RequestedPuzzle, Diagnostics>>,
        /// The load adds each file that it reads, so they are known even if it panics.
        files: FileDeps,
    },
    Replaying(Task<Result<Session, Diagnostic>>),
}

/// A point in a reload at which the play screen has something to do.
pub enum ReloadEvent {
    /// The script has loaded. The screen must call `Reloader::start_replay` with it.
    Loaded(Arc<Puzzle>),
    /// The game is ready under the new script, and replaces the old one.
    Replayed(Box<Session>),
    /// The new script is broken. `Reloader::errors` says why.
    Failed,
    /// The player has cancelled the replay.
    Cancelled,
}

/// Reloads one puzzle whenever its files change.
pub struct Reloader {
    request: Request,
    files: FileDeps,
    state: State,
    errors: Vec<Diagnostic>,
    /// The games on layouts that the script had earlier, in case an edit is reverted.
    stashed: Vec<Session>,
}

impl Reloader {
    /// A reloader for the puzzle that `request` has loaded from `files`.
    pub fn new(request: Request, files: FileDeps) -> Self {
        Self {
            request,
            files,
            state: State::Idle,
            errors: Vec::new(),
            stashed: Vec::new(),
        }
    }

    /// What opens the puzzle.
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// The files that the last load read, whether or not it succeeded.
    pub fn files(&self) -> &FileDeps {
        &self.files
    }

    /// Why the script on disk is not the one in play. It is empty if it is the one in play.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// Starts loading the script, in place of any load that is under way.
    pub fn start_load(&mut self, context: &mut Context) {
        let library = context.env.library.clone();
        let request = self.request.clone();
        let files = FileDeps::default();
        let shared_files = files.clone();
        let task = context.spawn("reload", move || load(&library, request, shared_files));
        self.state = State::Loading { task, files };
    }

    /// Starts carrying a game over to `puzzle`: the `current` one or a stashed one, whichever has
    /// its layout. If none has, a game on the new layout is resumed or dealt.
    pub fn start_replay(
        &mut self,
        puzzle: Arc<Puzzle>,
        current: Session,
        seeds: Seeds,
        context: &mut Context,
    ) {
        let fits = |session: &Session| has_same_layout(session.puzzle(), &puzzle);
        let previous = if fits(&current) && !current.game.is_untouched() {
            Some(current)
        } else {
            self.stashed.iter().find(|session| fits(session)).cloned()
        };
        let store = context.env.store.clone();
        let now = context.now;
        let task = context.spawn_blocking(REPLAYING, move || match previous {
            Some(session) => session.replayed(puzzle, now),
            None => Session::begin(puzzle, store.as_ref(), &seeds, None),
        });
        self.state = State::Replaying(task);
    }

    /// Remembers a game whose layout the script no longer has.
    pub fn stash(&mut self, session: Session) {
        self.stashed.insert(0, session);
        self.stashed.truncate(MAX_STASHED_GAMES);
    }

    /// Moves the reload on if its present task has finished.
    pub fn update(&mut self, context: &mut Context) -> Option<ReloadEvent> {
        match &self.state {
            State::Idle => self.watch(context),
            State::Watching { task, file_count } => {
                if task.poll() == Some(Ok(())) {
                    self.start_load(context);
                } else if *file_count != self.files.count() {
                    // A hook has returned a look with a picture that had not been loaded yet.
                    self.watch(context);
                }
            }
            // The game must not be touched while another task is using it.
            State::Loading { .. } if context.env.input.is_blocked() => {}
            State::Loading { task, files } => {
                let result = task.poll()?;
                self.files = files.clone();
                return Some(self.finish_load(result, context));
            }
            State::Replaying(task) => {
                let result = task.poll()?;
                self.watch(context);
                return Some(self.finish_replay(result));
            }
        }
        None
    }

    fn watch(&mut self, context: &mut Context) {
        self.state = State::Watching {
            file_count: self.files.count(),
            task: context.watch(self.files.clone()),
        };
    }

    fn finish_load(
        &mut self,
        result: Result<Result<RequestedPuzzle, Diagnostics>, TaskError>,
        context: &mut Context,
    ) -> ReloadEvent {
        match flatten(result, &self.request.name) {
            Ok(loaded) => {
                self.state = State::Idle;
                self.request = loaded.request;
                ReloadEvent::Loaded(Arc::new(loaded.puzzle))
            }
            Err(errors) => {
                self.errors = errors.0;
                self.watch(context);
                ReloadEvent::Failed
            }
        }
    }

    fn finish_replay(
        &mut self,
        result: Result<Result<Session, Diagnostic>, TaskError>,
    ) -> ReloadEvent {
        // Any earlier errors were those of a version that is gone.
        self.errors.clear();
        if matches!(result, Err(TaskError::Cancelled)) {
            return ReloadEvent::Cancelled;
        }
        match flatten(result, &self.request.name) {
            Ok(session) => {
                self.stashed
                    .retain(|stashed| !has_same_layout(stashed.puzzle(), session.puzzle()));
                ReloadEvent::Replayed(Box::new(session))
            }
            Err(error) => {
                self.errors.push(error);
                ReloadEvent::Failed
            }
        }
    }
}

/// Loads the puzzle again. If the script has dropped a param or a value that the player had chosen,
/// that choice is dropped too.
fn load(
    library: &Library,
    mut request: Request,
    files: FileDeps,
) -> Result<RequestedPuzzle, Diagnostics> {
    let puzzle = match library.load_into(&request, files.clone()).puzzle {
        Ok(puzzle) => puzzle,
        Err(errors) => {
            request = without_outdated_params(library, &request).ok_or(errors)?;
            library.load_into(&request, files).puzzle?
        }
    };
    // A shuffle that fails makes the save a broken one, even if no deal is due.
    puzzle.deal(puzzle.seed(None, 0))?;
    Ok(RequestedPuzzle { request, puzzle })
}
