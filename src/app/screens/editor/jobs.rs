//! What the editor finds out about a layout on worker threads.

use std::sync::Arc;

use crate::board::Position;
use crate::edit::{Document, Sketch};
use crate::puzzle::{Diagnostic, Puzzle};
use crate::script::Diagnostics;
use crate::session::{Seeds, Session};
use crate::solver::{Limits, Progress, SearchRequest, format_count};

/// A layout, loaded as the script that saving it would make.
pub struct LoadedSketch {
    /// The puzzle.
    pub puzzle: Arc<Puzzle>,
    /// The position that play would begin from.
    pub start: Position,
}

/// Loads `sketch` as it would be saved in `document`. Only the first error is returned.
pub fn load(document: &Document, sketch: &Sketch) -> Result<LoadedSketch, Diagnostic> {
    let puzzle = document
        .load(sketch)
        .puzzle
        .map_err(|mut errors| errors.0.swap_remove(0))?;
    let start = puzzle.deal(puzzle.seed(None, 0))?;
    Ok(LoadedSketch {
        puzzle: Arc::new(puzzle),
        start,
    })
}

/// Begins a game on `sketch`, which is never saved.
pub fn begin_test_game(document: &Document, sketch: &Sketch) -> Result<Session, Diagnostics> {
    let puzzle = Arc::new(document.load(sketch).puzzle?);
    Ok(Session::begin(puzzle, None, &Seeds::new(None, 0), None)?)
}

/// The start grid of the hardest position that can be reached, or why there is none.
pub fn hardest_start(
    document: &Document,
    sketch: &Sketch,
    limits: Limits,
) -> Result<Vec<char>, String> {
    const NONE_SOLVABLE: &str = "No position that can be reached is solvable.";
    let puzzle = load(document, sketch)
        .map_err(|error| error.message)?
        .puzzle;
    let progress = Progress::default();
    let enumeration = SearchRequest::new(&puzzle, &puzzle.start)
        .enumerate(limits, &progress)
        .map_err(|reason| {
            format!(
                "Stopped after {} positions: {reason}.",
                format_count(progress.positions())
            )
        })?;
    let position = enumeration.hardest.ok_or(NONE_SOLVABLE)?.position;
    Ok(Sketch::marks_of(&puzzle.board, &position).ok_or(NONE_SOLVABLE)?)
}
