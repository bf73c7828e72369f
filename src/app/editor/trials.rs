//! What is found out about a sketch off the window's thread.

use std::sync::Arc;

use crate::app::inquiry::LIMITS;
use crate::board::Position;
use crate::library::Document;
use crate::library::sketch::Sketch;
use crate::puzzle::{Fault, Puzzle};
use crate::solver::{Problem, Progress, grouped};

pub fn dealt(document: &Document, sketch: &Sketch) -> Result<(Arc<Puzzle>, Position), Fault> {
    let puzzle = document
        .load(sketch)
        .puzzle
        .map_err(|mut faults| faults.0.swap_remove(0))?;
    let start = puzzle.deal(puzzle.seed(None, 0))?;
    Ok((puzzle.into(), start))
}

pub fn hardest(
    document: &Document,
    sketch: &Sketch,
    progress: &Progress,
) -> Result<Vec<char>, String> {
    let (puzzle, _) = dealt(document, sketch).map_err(|fault| fault.message)?;
    let survey = Problem::new(&puzzle, &puzzle.start).survey(LIMITS, progress);
    let survey = survey.map_err(|stop| {
        format!(
            "Stopped after {} positions: {stop}.",
            grouped(progress.positions())
        )
    })?;
    let marks = survey
        .hardest
        .and_then(|(position, _)| Sketch::marks_of(&puzzle.board, &position));
    marks.ok_or("No position that can be reached is solvable.".into())
}
