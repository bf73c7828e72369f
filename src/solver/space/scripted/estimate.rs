//! Guesses how far a position is from a win, for a script that has no `estimate` of its own.

use super::cached_rules::CachedRules;
use super::context::{NumberedTarget, SearchContext};
use super::indexed_position::IndexedPosition;

/// The estimated distance of a target whose kind has no piece on the board.
const MISSING_PIECE_DISTANCE: usize = 100;

/// With no targets, the estimate is this number less the reads that `won` makes.
const MOST_READS: usize = 1000;

/// Guesses for the current position of `rules`, about which `is_won` must have been asked.
///
/// With targets, the guess adds up how far each is from the nearest piece of its kind. With none,
/// it relies on `won` giving up at the first thing that is wrong: the more that it reads, the more
/// is right.
pub fn estimate(context: &SearchContext, rules: &mut CachedRules) -> u32 {
    if context.targets.is_empty() {
        return MOST_READS.saturating_sub(rules.reads_of_won()) as u32;
    }
    let mut sum = 0;
    for target in &context.targets {
        sum += distance_to_nearest_piece(context, &mut rules.current, target);
    }
    sum as u32
}

/// How many rows and columns lie between `target` and the nearest piece of its kind.
fn distance_to_nearest_piece(
    context: &SearchContext,
    position: &mut IndexedPosition,
    target: &NumberedTarget,
) -> usize {
    let board = context.board();
    let to = &board[target.first_cell];
    let mut nearest: Option<usize> = None;
    for piece in board.pieces() {
        if board[piece].kind == target.kind
            && let Some(&cell) = position.cells_of(position.placement_of(piece)).first()
        {
            let from = &board[cell];
            let distance = from.row.abs_diff(to.row) + from.column.abs_diff(to.column);
            if nearest.is_none_or(|best| distance < best) {
                nearest = Some(distance);
            }
        }
    }
    nearest.unwrap_or(MISSING_PIECE_DISTANCE)
}
