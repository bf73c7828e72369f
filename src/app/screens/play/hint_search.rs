//! Finds a way to win from where a game stands. It runs on a worker thread.

use std::sync::Arc;

use crate::app::solvability::fork_for_search;
use crate::board::{Position, Step};
use crate::game::Game;
use crate::puzzle::{Diagnostic, Puzzle};
use crate::solver::{
    Limits, Progress, SearchOutcome, SearchRequest, SearchResult, StopReason, WrongPar,
    format_positions,
};

/// A game with more steps than this is not retraced to the solution that its script holds.
const MAX_RETRACED_STEPS: usize = 20_000;

/// What the player is told when a game cannot be won any more.
pub const NO_WAY_TO_WIN: &str = "There is no winning from here. Undo, or restart.";

/// A step of a solution.
pub struct PlannedStep {
    /// The fingerprint of the position that the step is taken from.
    pub from: u64,
    /// The step itself.
    pub step: Step,
}

/// What a search for a hint has found.
pub struct HintSearchResult {
    /// The solution, or why there is none.
    pub hint: Hint,
    /// How the search has contradicted the puzzle's par, if it has.
    pub wrong_par: Option<WrongPar>,
}

/// The answer to a player who asks for a hint.
pub enum Hint {
    /// A solution of at least one step.
    Solution(Vec<PlannedStep>),
    /// No solution, with the reason in the player's words.
    NoSolution(String),
}

/// Looks for any solution from the present position of `game`.
pub fn search(
    game: &Game,
    limits: Limits,
    progress: &Progress,
) -> Result<HintSearchResult, Diagnostic> {
    let puzzle = Arc::new(fork_for_search(game.puzzle())?);
    let known_path = path_by_stored_solution(&puzzle, game)?;
    let request = SearchRequest {
        prove: false,
        known_path: &known_path,
        ..SearchRequest::new(&puzzle, game.position())
    };
    let result = request.solve(limits, progress);
    Ok(HintSearchResult {
        wrong_par: request.wrong_par(&result),
        hint: hint_from(result, &puzzle, game)?,
    })
}

fn hint_from(result: SearchResult, puzzle: &Puzzle, game: &Game) -> Result<Hint, Diagnostic> {
    let reason = match result.outcome {
        SearchOutcome::Solved { steps, .. } if steps.is_empty() => {
            "This is a winning position already.".into()
        }
        SearchOutcome::Solved { steps, .. } => {
            return plan(puzzle, game.position(), &steps).map(Hint::Solution);
        }
        SearchOutcome::Unsolvable(_) if game.counts().steps == 0 => {
            "This puzzle cannot be solved.".into()
        }
        SearchOutcome::Unsolvable(_) => NO_WAY_TO_WIN.into(),
        SearchOutcome::Unknown(StopReason::Script(error)) => return Err(error),
        SearchOutcome::Unknown(reason) => {
            let positions = format_positions(result.positions);
            format!("No solution in {positions}: {reason}.")
        }
    };
    Ok(Hint::NoSolution(reason))
}

fn plan(puzzle: &Puzzle, start: &Position, steps: &[Step]) -> Result<Vec<PlannedStep>, Diagnostic> {
    let mut position = start.clone();
    let mut planned = Vec::with_capacity(steps.len());
    for &step in steps {
        planned.push(PlannedStep {
            from: position.fingerprint(),
            step,
        });
        if let Some(next) = puzzle.rules.after(&position, step)? {
            position = next;
        }
    }
    Ok(planned)
}

/// The positions back through the game to its start, and then along the script's own `solution`.
/// It is empty if the script has no solution from that start.
fn path_by_stored_solution(puzzle: &Arc<Puzzle>, game: &Game) -> Result<Vec<Position>, Diagnostic> {
    let Ok(Some(solved)) = Game::with_stored_solution(puzzle) else {
        return Ok(Vec::new());
    };
    if solved.start() != game.start() || game.steps().count() >= MAX_RETRACED_STEPS {
        return Ok(Vec::new());
    }
    let mut path = puzzle.rules.positions(game.start(), game.steps())?;
    path.reverse();
    path.extend(puzzle.rules.positions(game.start(), solved.steps())?);
    Ok(path)
}
