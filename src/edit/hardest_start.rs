//! Moves a level's pieces to the hardest position that they can reach.

use super::document::Document;
use super::history::Version;
use super::layout::Layout;
use crate::solver::{Limits, Progress, SearchRequest, format_positions};

/// The layout that starts from the hardest position that can be reached, or why there is none.
pub fn hardest_layout(
    document: &Document,
    version: &Version,
    limits: Limits,
) -> Result<Layout, String> {
    let puzzle = document.load(&version.text, version.level);
    let puzzle = puzzle.map_err(|errors| errors.0[0].for_designer().to_owned())?;
    let progress = Progress::default();
    let enumeration = SearchRequest::new(&puzzle, &puzzle.start).enumerate(limits, &progress);
    let enumeration = enumeration.map_err(|reason| {
        let positions = format_positions(progress.positions());
        format!("Stopped after {positions}: {reason}.")
    })?;
    let hardest = enumeration
        .hardest
        .ok_or("No position that can be reached is solvable.")?;
    let present = SearchRequest::new(&puzzle, &puzzle.start).solve(limits, &Progress::default());
    if present.length(puzzle.metadata.metric) == Some(hardest.solution_length) {
        return Err("No position that can be reached is harder than this one.".into());
    }
    let layout = version.layout.starting_from(&puzzle, &hardest.position);
    Ok(layout.ok_or("The hardest position cannot be drawn as a start.")?)
}
