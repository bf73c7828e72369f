//! Solves a permutation puzzle by sorting its pieces with commutators, and checks the result on
//! the real rules.

use super::commutators::{Generators, Mapping};
use crate::board::{Board, Grab, Kind, Position, Step};
use crate::puzzle::{Outcome, Rules};
use crate::solver::space::permutation::PermutationSpace;
use crate::solver::tracker::LimitTracker;

/// Finds a long solution without searching the puzzle's positions. `start` must be the position
/// that `space` was recognised from.
///
/// `None` means that sorting failed or was stopped, or that its result does not really win.
pub fn solve<const W: usize>(
    space: &PermutationSpace<W>,
    rules: &Rules,
    start: &Position,
    tracker: &LimitTracker,
) -> Option<Vec<Step>> {
    let kinds = kinds_by_cell(rules.board(), start);
    let goal_kinds = kinds_by_cell(rules.board(), space.goal());
    let destinations = assign_destinations(&kinds, &goal_kinds)?;
    let generators = Generators::new(space.cell_mappings())?;
    let sequence = generators.sort(destinations, interchangeable_pair(&kinds), tracker)?;

    let mut position = start.clone();
    let mut steps = Vec::new();
    for generator in sequence {
        let mut step = space.step_from_start(generator);
        // The same permutation is now made by whichever piece is on the cell that was grabbed.
        if let Grab::Piece(piece) = step.grab {
            let cell = *start.cells_of(piece).first()?;
            step.grab = Grab::Piece(position.at(cell)?);
        }
        if tracker.check().is_err() {
            return None;
        }
        let Ok(Some(next)) = rules.after(&position, step) else {
            return None;
        };
        position = next;
        steps.push(step);
        if rules.outcome(&position) == Ok(Outcome::Won) {
            return Some(steps);
        }
    }
    None
}

fn kinds_by_cell(board: &Board, position: &Position) -> Vec<Option<Kind>> {
    board
        .cells()
        .map(|cell| position.at(cell).map(|piece| board[piece].kind))
        .collect()
}

/// Chooses a goal cell for the piece on each cell. A piece that is on a cell of its kind stays.
/// `None` means that the goal has too few cells for some kind.
fn assign_destinations(kinds: &[Option<Kind>], goal_kinds: &[Option<Kind>]) -> Option<Mapping> {
    let misplaced: Vec<usize> = (0..kinds.len())
        .filter(|&cell| kinds[cell] != goal_kinds[cell])
        .collect();
    let mut destinations: Mapping = (0..kinds.len()).collect();
    let mut unassigned = misplaced.clone();
    for cell in misplaced {
        let index = unassigned
            .iter()
            .position(|&goal_cell| goal_kinds[goal_cell] == kinds[cell])?;
        destinations[cell] = unassigned.remove(index);
    }
    Some(destinations)
}

/// Finds two cells that hold pieces of the same kind, if there are any.
fn interchangeable_pair(kinds: &[Option<Kind>]) -> Option<[usize; 2]> {
    for (cell, kind) in kinds.iter().enumerate() {
        if let Some(earlier) = kinds[..cell].iter().position(|other| other == kind) {
            return Some([cell, earlier]);
        }
    }
    None
}
