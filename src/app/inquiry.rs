//! A search in the background, on a copy of the rules with a Lua state of its own.

use std::sync::Arc;
use std::time::Duration;

use super::{Event, Order};
use crate::board::Position;
use crate::game::Game;
use crate::puzzle::{Diagnostic, Location, Puzzle};
use crate::solver::{Limits, Progress, SearchOutcome, SearchRequest, SearchResult, StopReason};

/// One core is left to the window.
pub const LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 1 << 30,
    threads: 1,
    positions: u64::MAX,
};
/// A game that is longer than this is not retraced to a solution that the script carries.
const LONGEST_LEAD: usize = 20_000;

pub enum Found {
    /// With a fingerprint of the position before each step of a solution.
    SearchResult(SearchResult, Vec<u64>),
    /// What the editor's sketch loads as, with its deal.
    Drafted(Result<(Arc<Puzzle>, Position), Diagnostic>),
    /// The hardest start as marks, or why there is none.
    Hardest(Result<Vec<char>, String>),
}

pub struct Reply {
    asker: Arc<Progress>,
    pub found: Found,
}

/// Dropping it calls the search off, and its reply is then nobody's.
pub struct Inquiry(Arc<Progress>);

impl Inquiry {
    pub fn start(search: impl FnOnce(&Progress) -> Found + Send + 'static) -> (Self, Order) {
        let asker = Arc::new(Progress::default());
        (
            Self(asker.clone()),
            Order::Spawn(Box::new(move || {
                Event::Replied(Reply {
                    found: search(&asker),
                    asker,
                })
            })),
        )
    }

    /// Some way to win from where `game` stands.
    pub fn way_on(game: &Game) -> (Self, Order) {
        let game = game.clone();
        Self::start(move |progress| {
            let search = || {
                let puzzle = Arc::new(fork(game.puzzle())()?);
                let known_path = known_path(&puzzle, &game)?;
                let answer = SearchRequest {
                    prove: false,
                    known_path: &known_path,
                    ..SearchRequest::new(&puzzle, game.position())
                }
                .solve(LIMITS, progress);
                let (mut position, mut marks) = (game.position().clone(), Vec::new());
                for &step in answer.steps() {
                    marks.push(position.fingerprint());
                    position = puzzle.rules.after(&position, step)?.unwrap_or(position);
                }
                Ok(Found::SearchResult(answer, marks))
            };
            search().unwrap_or_else(failed)
        })
    }

    pub fn positions(&self) -> u64 {
        self.0.positions()
    }

    pub fn is_answered_by(&self, reply: &Reply) -> bool {
        Arc::ptr_eq(&self.0, &reply.asker)
    }
}

impl Drop for Inquiry {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// For the other thread to call.
pub fn fork(puzzle: &Puzzle) -> impl FnOnce() -> Result<Puzzle, Diagnostic> + use<> {
    let (fork, location) = (
        puzzle.fork.clone(),
        Location::whole_file(&puzzle.metadata.file),
    );
    move || fork.ok_or_else(|| location.diagnostic("this puzzle cannot be loaded a second time"))?()
}

pub fn failed(diagnostic: Diagnostic) -> Found {
    Found::SearchResult(
        SearchResult {
            outcome: SearchOutcome::Unknown(StopReason::Script(diagnostic)),
            positions: 0,
        },
        Vec::new(),
    )
}

/// Back through the game to its start, and then along the solution that the script carries.
fn known_path(puzzle: &Arc<Puzzle>, game: &Game) -> Result<Vec<Position>, Diagnostic> {
    let carried = Game::with_stored_solution(puzzle).ok().flatten();
    let Some(carried) =
        carried.filter(|it| it.start() == game.start() && game.steps().count() < LONGEST_LEAD)
    else {
        return Ok(Vec::new());
    };
    let back = puzzle
        .rules
        .positions(game.start(), game.steps())?
        .into_iter()
        .rev();
    Ok(back
        .chain(puzzle.rules.positions(game.start(), carried.steps())?)
        .collect())
}
