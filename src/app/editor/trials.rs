//! What is found out about a sketch off the window's thread.

use std::sync::Arc;

use crate::app::inquiry::LIMITS;
use crate::board::Position;
use crate::edit::Document;
use crate::edit::Sketch;
use crate::puzzle::{Diagnostic, Puzzle};
use crate::solver::{Progress, SearchRequest, format_count};

pub fn dealt(document: &Document, sketch: &Sketch) -> Result<(Arc<Puzzle>, Position), Diagnostic> {
    let puzzle = document
        .load(sketch)
        .puzzle
        .map_err(|mut diagnostics| diagnostics.0.swap_remove(0))?;
    let start = puzzle.deal(puzzle.seed(None, 0))?;
    Ok((puzzle.into(), start))
}

pub fn hardest(
    document: &Document,
    sketch: &Sketch,
    progress: &Progress,
) -> Result<Vec<char>, String> {
    let (puzzle, _) = dealt(document, sketch).map_err(|diagnostic| diagnostic.message)?;
    let survey = SearchRequest::new(&puzzle, &puzzle.start).enumerate(LIMITS, progress);
    let survey = survey.map_err(|stop| {
        format!(
            "Stopped after {} positions: {stop}.",
            format_count(progress.positions())
        )
    })?;
    let marks = survey
        .hardest
        .and_then(|(position, _)| Sketch::marks_of(&puzzle.board, &position));
    marks.ok_or("No position that can be reached is solvable.".into())
}
