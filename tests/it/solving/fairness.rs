//! No endless move and no one search method can keep the solver from an answer that is near.

use std::sync::Arc;

use slidebox::solver::{Progress, SearchOutcome, SearchRequest, UnsolvableReason};

use super::helpers::{
    assert_wins, clockless_limits, expect_unproven_solution, is_proven_solution, position_limit,
    solve,
};
use crate::support::{blocks, load};

/// Every step adds to a variable, so a piece that can go to and fro never repeats a position.
const COUNTS_STEPS: &str = "variables = { n = 0 },
  move = function(board, piece, way)
    if board:step(piece, way) then board:set_variable('n', board:variable 'n' + 1) end
  end";

/// The tutorial's rules. A win is not a loss, so play can go on from it with less than no fuel.
const ON_ICE: &str = "variables = { fuel = 3 },
  move = function(board, piece, way)
    if not board:step(piece, way) then return false end
    while board:step(piece, way) do end
    board:set_variable('fuel', board:variable 'fuel' - 1)
  end,
  lost = function(board) return board:variable 'fuel' == 0 end";

#[test]
fn a_win_in_one_move_is_found_however_endless_the_moves_are() {
    for (start, finish, rules) in [
        ("A_", ".A", COUNTS_STEPS),
        ("A___/____/___B/____", "..../A.../..../....", ON_ICE),
        // The move of A comes first and never ends, and only B can win.
        ("A_+B___", "......B", COUNTS_STEPS),
        // Moving B out of the way takes fewer steps than going round it.
        ("AB__/____/+__+", "...A/..../....", COUNTS_STEPS),
    ] {
        let puzzle = Arc::new(load(&blocks(start, finish, rules)));
        let result = solve(&puzzle, &puzzle.start, position_limit(50_000));
        assert!(is_proven_solution(&result), "{start}: {result:?}");
        assert_eq!(result.length(puzzle.metadata.metric), Some(1), "{start}");
        assert_wins(&puzzle, result.steps());
    }
}

#[test]
fn a_win_in_several_endless_moves_is_found_but_not_called_the_shortest() {
    let puzzle = Arc::new(load(&blocks("AB_/+_+", "..A/...", COUNTS_STEPS)));
    let result = solve(&puzzle, &puzzle.start, position_limit(50_000));
    assert_wins(&puzzle, expect_unproven_solution(&result));
    assert_eq!(result.length(puzzle.metadata.metric), Some(2));
}

#[test]
fn a_very_long_move_that_does_end_is_followed_to_its_end() {
    let counts_to_5000 = COUNTS_STEPS.replace("'n' + 1", "'n' % 5000 + 1");
    let unsolvable = load(&blocks("A_+_", "...A", &counts_to_5000));
    let result = solve(&unsolvable, &unsolvable.start, clockless_limits());
    let exhausted = SearchOutcome::Unsolvable(UnsolvableReason::Exhausted);
    assert_eq!(result.outcome, exhausted);
    assert_eq!(result.positions, 5001);
}

#[test]
fn a_misleading_estimate_does_not_take_the_time_that_breadth_first_search_needs() {
    // The estimate leads to ever higher counts, and only a count of 3,000 below the start wins.
    let rules = "metric = 'steps', variables = { n = 0 },
      move = function(board, _, way)
        board:set_variable('n', board:variable 'n' + (way == 'R' and 1 or way == 'L' and -1 or 0))
      end,
      won = function(board) return board:variable 'n' == -3000 end,
      estimate = function(board) return board:variable 'n' < 0 and 1 or 0 end";
    let puzzle = Arc::new(load(&blocks("A_", "", rules)));
    for prove in [true, false] {
        let request = SearchRequest {
            prove,
            ..SearchRequest::new(&puzzle, &puzzle.start)
        };
        // The proof needs 6,000 positions, and gets 4,000 before best-first search begins.
        let result = request.solve(position_limit(20_000), &Progress::default());
        assert_eq!(result.steps().len(), 3000, "{:?}", result.outcome);
    }
}
