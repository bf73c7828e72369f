//! Applies params that the player chose earlier, as far as the puzzle still offers them.

use crate::library::{FileDeps, Library, Request};
use crate::puzzle::Puzzle;
use crate::script::Params;
use crate::store::Store;

/// A puzzle, with the request that has loaded it.
pub struct RequestedPuzzle {
    /// The puzzle's name and the player's choices.
    pub request: Request,
    /// The loaded puzzle.
    pub puzzle: Puzzle,
}

impl RequestedPuzzle {
    /// This puzzle, which was loaded with no choices, as the player last had it open. It is
    /// unchanged if they chose nothing, or if it does not load with their choices.
    pub fn with_last_choices(
        self,
        library: &Library,
        store: Option<&Store>,
        files: &FileDeps,
    ) -> Self {
        let Some(store) = store.filter(|_| !self.puzzle.params.is_empty()) else {
            return self;
        };
        let choices = store.last_choices(&self.puzzle.metadata.address);
        let request = Request {
            name: self.request.name.clone(),
            params: still_offered(choices, &self.puzzle),
        };
        if request.params.is_empty() {
            return self;
        }
        match library.load_into(&request, files.clone()).puzzle {
            Ok(puzzle) => Self { request, puzzle },
            Err(_) => self,
        }
    }
}

/// `request` without the choices that its puzzle no longer offers. Returns `None` if there are no
/// such choices, or if the puzzle does not load even without any.
pub fn without_outdated_params(library: &Library, request: &Request) -> Option<Request> {
    if request.params.is_empty() {
        return None;
    }
    let library = library.silenced();
    let with_defaults = library.load(&Request::new(&request.name)).puzzle.ok()?;
    let params = still_offered(request.params.clone(), &with_defaults);
    if params == request.params {
        return None;
    }
    Some(Request {
        name: request.name.clone(),
        params,
    })
}

fn still_offered(mut choices: Params, puzzle: &Puzzle) -> Params {
    choices.retain(|name, value| {
        let mut params = puzzle.params.iter();
        params.any(|param| param.name == *name && param.allows(value))
    });
    choices
}
