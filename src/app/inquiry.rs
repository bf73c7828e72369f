//! A search in the background, on a copy of the rules with a Lua state of its own.

use std::sync::Arc;
use std::time::Duration;

use super::{Event, Order};
use crate::board::Position;
use crate::game::Game;
use crate::puzzle::{Fault, Puzzle, Site};
use crate::solver::{Answer, Finding, Limits, Problem, Progress, Stop};

/// One core is left to the window.
pub const LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 1 << 30,
    threads: 1,
};
/// A game that is longer than this is not retraced to a solution that the script carries.
const LONGEST_LEAD: usize = 20_000;

pub enum Found {
    /// With a fingerprint of the position before each step of a solution.
    Answer(Answer, Vec<u64>),
    /// What the editor's sketch loads as, with its deal.
    Drafted(Result<(Arc<Puzzle>, Position), Fault>),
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
                let puzzle = Arc::new(twin(game.puzzle())()?);
                let lead = lead(&puzzle, &game)?;
                let answer = Problem {
                    prove: false,
                    lead: &lead,
                    ..Problem::new(&puzzle, game.position())
                }
                .solve(LIMITS, progress);
                let (mut position, mut marks) = (game.position().clone(), Vec::new());
                for &step in answer.steps() {
                    marks.push(position.fingerprint());
                    position = puzzle.rules.after(&position, step)?.unwrap_or(position);
                }
                Ok(Found::Answer(answer, marks))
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
pub fn twin(puzzle: &Puzzle) -> impl FnOnce() -> Result<Puzzle, Fault> + use<> {
    let (twin, site) = (puzzle.twin.clone(), Site::whole(&puzzle.about.file));
    move || twin.ok_or_else(|| site.fault("this puzzle cannot be loaded a second time"))?()
}

pub fn failed(fault: Fault) -> Found {
    Found::Answer(
        Answer {
            finding: Finding::Unknown(Stop::Fault(fault)),
            positions: 0,
        },
        Vec::new(),
    )
}

/// Back through the game to its start, and then along the solution that the script carries.
fn lead(puzzle: &Arc<Puzzle>, game: &Game) -> Result<Vec<Position>, Fault> {
    let carried = Game::with_carried_solution(puzzle).ok().flatten();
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
