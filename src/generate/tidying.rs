//! Takes out of a layout whatever plays no part in it.

use super::arrangement::{Arrangement, Item, ItemKind};
use super::evaluator::{Evaluator, Loaded, WORK_PER_SECOND};
use super::model::Model;
use super::run::Interruption;
use super::variation::Candidate;
use crate::board::Cell;
use crate::solver::{Finding, SurveyLimits};

/// A layout without one of its pieces may take this many times the work of the whole, because the
/// other pieces have more room.
const PIECE_WORK_FACTOR: u64 = 24;
/// A layout without one of its walls or floors may take this many times the work of the whole.
const MARK_WORK_FACTOR: u64 = 4;
/// The work that each search of a simpler layout may take, besides its multiple of the whole's.
const EXTRA_WORK: u64 = WORK_PER_SECOND / 8;

/// What trying to do without one item has shown.
enum Verdict {
    /// The item plays a part.
    Matters,
    /// This simpler layout is at least as long.
    Simpler(Candidate),
    /// The search was too large to tell.
    Unknown,
}

/// The limits of a search of a candidate from which items may have been removed.
pub fn limits_for(candidate: &Candidate) -> SurveyLimits {
    SurveyLimits {
        max_length: u32::MAX,
        work: PIECE_WORK_FACTOR * candidate.work + EXTRA_WORK,
        work_once_solved: 0,
    }
}

/// Removes items until every one that is left matters. The solution may get longer, but never
/// shorter. A wall or a floor that cannot be judged stays. Returns `None` if a piece cannot be.
pub fn tidy(
    evaluator: &mut Evaluator,
    candidate: &Candidate,
) -> Result<Option<Candidate>, Interruption> {
    let mut tidied = candidate.clone();
    // Pieces go first, because that makes most other searches smaller.
    let items = &mut tidied.arrangement.items;
    items.sort_by_key(|item| item.kind != ItemKind::Piece);
    // A removal can make any other item useless, so the items are tried in a circle.
    let mut index = 0;
    let mut kept_in_a_row = 0;
    while kept_in_a_row < tidied.arrangement.items.len() {
        index %= tidied.arrangement.items.len();
        let item = &tidied.arrangement.items[index];
        let verdict = match item.kind {
            ItemKind::Piece => judge_piece(evaluator, &tidied, item)?,
            ItemKind::Wall | ItemKind::Floor => judge_mark(evaluator, &tidied, item)?,
        };
        match verdict {
            Verdict::Matters => {
                index += 1;
                kept_in_a_row += 1;
            }
            Verdict::Simpler(simpler) => {
                tidied = simpler;
                kept_in_a_row = 0;
            }
            Verdict::Unknown => return Ok(None),
        }
    }
    Ok(Some(tidied))
}

/// A piece matters if the level is shorter without it, or cannot be solved.
fn judge_piece(
    evaluator: &mut Evaluator,
    candidate: &Candidate,
    piece: &Item,
) -> Result<Verdict, Interruption> {
    let inventory = &evaluator.run.model.inventory;
    if inventory.is_required(piece) {
        return Ok(Verdict::Matters);
    }
    let mut limits = limits_for(candidate);
    // The rules may change without a piece that the script names, so it goes only if idle.
    if !inventory.is_optional(piece) {
        limits.max_length = candidate.length;
    }
    compare(
        evaluator,
        candidate,
        candidate.arrangement.without(piece),
        limits,
    )
}

/// A wall or a floor matters if the level has another length without it. A floor that does no more
/// than a wall would, such as a door that is never opened, becomes a wall.
fn judge_mark(
    evaluator: &mut Evaluator,
    candidate: &Candidate,
    item: &Item,
) -> Result<Verdict, Interruption> {
    let limits = SurveyLimits {
        max_length: candidate.length,
        work: MARK_WORK_FACTOR * candidate.work + EXTRA_WORK,
        work_once_solved: 0,
    };
    let without = candidate.arrangement.without(item);
    let with_wall = match item.kind {
        ItemKind::Floor => with_wall_on(evaluator.run.model, &without, item.cells[0]),
        ItemKind::Piece | ItemKind::Wall => None,
    };
    for simpler in [Some(without), with_wall].into_iter().flatten() {
        if let verdict @ Verdict::Simpler(_) = compare(evaluator, candidate, simpler, limits)? {
            return Ok(verdict);
        }
    }
    Ok(Verdict::Matters)
}

/// Finds out whether `simpler` is at least as long as `candidate`, within `limits`.
fn compare(
    evaluator: &mut Evaluator,
    candidate: &Candidate,
    simpler: Arrangement,
    limits: SurveyLimits,
) -> Result<Verdict, Interruption> {
    let grids = evaluator.run.model.background.grids(&simpler);
    let Some(loaded) = evaluator.load(&grids)? else {
        return Ok(Verdict::Matters);
    };
    Ok(match evaluator.measure(&loaded, limits)?.finding {
        Finding::Solved(measurement) if measurement.length() >= candidate.length => {
            Verdict::Simpler(Candidate {
                arrangement: simpler,
                length: measurement.length(),
                work: candidate.work,
            })
        }
        Finding::Solved(_) | Finding::NoSolution => Verdict::Matters,
        Finding::Unknown => Verdict::Unknown,
    })
}

/// Returns `arrangement` with a wall on one more cell, or `None` if the model has no walls or there
/// is no room for one.
fn with_wall_on(model: &Model, arrangement: &Arrangement, cell: usize) -> Option<Arrangement> {
    let mut own_items = model.own.items.iter();
    let mut wall = own_items.find(|item| item.kind == ItemKind::Wall)?.clone();
    wall.cells = vec![cell];
    if !arrangement.has_room_for(&wall) || !model.background.has_room_for(&wall) {
        return None;
    }
    let mut walled = arrangement.clone();
    walled.items.push(wall);
    Some(walled)
}

/// Returns `arrangement` with walls on the floor that is sealed off from every piece. `loaded` is
/// its level.
pub fn with_sealed_floor_filled(
    model: &Model,
    arrangement: &Arrangement,
    loaded: &Loaded,
) -> Arrangement {
    let mut filled = arrangement.clone();
    for cell in model
        .background
        .indices_of(&loaded.puzzle, &sealed_cells(loaded))
    {
        filled = with_wall_on(model, &filled, cell).unwrap_or(filled);
    }
    filled
}

/// The cells that no links lead to from any piece.
fn sealed_cells(loaded: &Loaded) -> Vec<Cell> {
    let board = &loaded.puzzle.board;
    let mut is_sealed: Vec<bool> = board.cells().map(|cell| !board[cell].wall).collect();
    let has_piece = |&cell: &Cell| loaded.start.at(cell).is_some();
    let mut pending: Vec<Cell> = board.cells().filter(has_piece).collect();
    while let Some(cell) = pending.pop() {
        if std::mem::take(&mut is_sealed[cell.index()]) {
            pending.extend(board[cell].links.iter().flatten());
        }
    }
    board
        .cells()
        .filter(|cell| is_sealed[cell.index()])
        .collect()
}
