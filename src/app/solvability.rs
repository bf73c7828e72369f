//! One line that says whether a layout can be solved, from a search in the background.

use std::sync::Arc;
use std::time::Duration;

use super::screen::Context;
use super::task::Task;
use crate::board::{Metric, Position};
use crate::puzzle::{Diagnostic, Location, Outcome, Puzzle};
use crate::render::Item;
use crate::solver::{
    Limits, Progress, SearchOutcome, SearchRequest, SearchResult, StopReason, UnsolvableReason,
    WrongPar, format_positions,
};
use crate::ui::Column;

const TIME_LIMIT: Duration = Duration::from_secs(8);

#[derive(Default)]
struct Verdict {
    text: String,
    /// Whether the layout is a puzzle that takes at least one move and can be won.
    is_solvable: bool,
    /// How the search has contradicted the puzzle's par, if it has.
    wrong_par: Option<WrongPar>,
    /// The position that the puzzle's par is about, if it has a par and always begins alike.
    par_start: Option<Position>,
    /// The error of a hook that failed in the search.
    script_error: Option<Diagnostic>,
}

impl Verdict {
    fn negative(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }
}

/// The verdict on a layout that has just changed. Dropping it cancels its search.
pub struct SolvabilityCheck {
    search: Option<Task<Verdict>>,
    verdict: Verdict,
}

impl SolvabilityCheck {
    /// Starts a search for a solution from `start`.
    pub fn start(puzzle: &Arc<Puzzle>, start: &Position, context: &mut Context) -> Self {
        let puzzle = puzzle.clone();
        let start = start.clone();
        let limits = verdict_limits(context);
        let search = context.spawn("solvability", move || search(&puzzle, &start, limits));
        Self {
            search: Some(search),
            verdict: Verdict::negative("searching…"),
        }
    }

    /// Takes the search's result if it has arrived.
    pub fn update(&mut self) {
        match Task::take_finished(&mut self.search) {
            Some(Ok(verdict)) => self.verdict = verdict,
            Some(Err(error)) => self.verdict = Verdict::negative(format!("unknown: {error}")),
            None => {}
        }
    }

    /// How the search has contradicted the puzzle's par, if it has.
    pub fn wrong_par(&self) -> Option<WrongPar> {
        self.verdict.wrong_par
    }

    /// The position that the puzzle's par is about. It is `None` until the search has ended, and
    /// for a puzzle that has no par or whose deals vary.
    pub fn par_start(&self) -> Option<&Position> {
        self.verdict.par_start.as_ref()
    }

    /// The error of a hook that failed in the search, if one did.
    pub fn script_errors(&self) -> &[Diagnostic] {
        self.verdict.script_error.as_slice()
    }

    /// Draws the verdict in `column`.
    pub fn draw(&self, column: &mut Column, max_lines: usize) -> Vec<Item> {
        let style = if self.verdict.is_solvable {
            column.style.accented(13.5)
        } else {
            column.style.bold(12.5)
        };
        column.paragraph(style, &self.verdict.text, max_lines)
    }
}

/// The limits on a search for a verdict.
pub fn verdict_limits(context: &Context) -> Limits {
    let limits = context.env.search_limits;
    Limits {
        time: limits.time.min(TIME_LIMIT),
        ..limits
    }
}

/// Loads a puzzle's rules into a Lua state of their own, so that a worker thread can search them
/// while the window's thread goes on using the original.
pub fn fork_for_search(puzzle: &Puzzle) -> Result<Puzzle, Diagnostic> {
    match &puzzle.fork {
        Some(fork) => fork(),
        None => {
            let location = Location::whole_file(&puzzle.metadata.file);
            Err(location.diagnostic("this puzzle cannot be loaded a second time"))
        }
    }
}

fn search(puzzle: &Puzzle, start: &Position, limits: Limits) -> Verdict {
    let puzzle = match fork_for_search(puzzle) {
        Ok(fork) => fork,
        Err(error) => return Verdict::negative(format!("unknown: {error}")),
    };
    let request = SearchRequest {
        prove: false,
        ..SearchRequest::new(&puzzle, start)
    };
    let result = request.solve(limits, &Progress::default());
    Verdict {
        text: describe(&result, puzzle.metadata.metric, is_lost(&puzzle, start)),
        is_solvable: !result.steps().is_empty(),
        wrong_par: request.wrong_par(&result),
        par_start: puzzle.metadata.par.and_then(|_| puzzle.usual_start()),
        script_error: match result.outcome {
            SearchOutcome::Unknown(StopReason::Script(error)) => Some(error),
            _ => None,
        },
    }
}

/// Whether the rules count a position as lost. This may call a hook.
pub fn is_lost(puzzle: &Puzzle, position: &Position) -> bool {
    matches!(puzzle.rules.outcome(position), Ok(Outcome::Lost))
}

/// Puts the result of a search into the words of a verdict.
pub fn describe(result: &SearchResult, metric: Metric, is_start_lost: bool) -> String {
    let length = metric.phrase(result.length(metric).unwrap_or(0));
    let positions = format_positions(result.positions);
    match &result.outcome {
        SearchOutcome::Solved { steps, .. } if steps.is_empty() => "already solved".into(),
        SearchOutcome::Solved { optimal: true, .. } => format!("solvable in {length}"),
        SearchOutcome::Solved { .. } => format!("solvable in at most {length}"),
        SearchOutcome::Unsolvable(_) if is_start_lost => {
            "unsolvable: the start is already lost".into()
        }
        SearchOutcome::Unsolvable(UnsolvableReason::Parity) => {
            "unsolvable: two tiles would have to be swapped".into()
        }
        SearchOutcome::Unsolvable(UnsolvableReason::Exhausted) => match result.positions {
            1 => "unsolvable: nothing can move".into(),
            _ => format!("unsolvable: all {positions} tried"),
        },
        SearchOutcome::Unknown(StopReason::Script(error)) => format!("unknown: {error}"),
        SearchOutcome::Unknown(_) => format!("unknown: stopped after {positions}"),
    }
}
