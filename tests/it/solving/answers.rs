//! Checks the solver's answers for particular puzzles, and the pars of the bundled ones.

use std::sync::Arc;

use slidebox::board::Metric;
use slidebox::game::Game;
use slidebox::solver::{Limits, SearchOutcome, UnsolvableReason};

use super::helpers::{
    assert_wins, clockless_limits, expect_unproven_solution, is_proven_solution,
    shortest_by_plain_search, solve,
};
use crate::support::{blocks, bundled, bundled_names, load, sample_of_bundled_names, tiles};

/// Solves `script`, asserts that a plain search finds the same length, and returns the outcome.
#[track_caller]
fn checked_outcome(script: &str) -> SearchOutcome {
    let puzzle = load(script);
    let result = solve(&puzzle, &puzzle.start, clockless_limits());
    let expected = shortest_by_plain_search(&puzzle, Metric::Moves);
    assert_eq!(result.length(Metric::Moves), expected, "{script}");
    result.outcome
}

#[test]
fn parity_decides_only_while_tiles_are_distinct_and_free() {
    let two_swapped = blocks("BAC/DE_", "ABC/DE_", "");
    assert_eq!(
        checked_outcome(&two_swapped),
        SearchOutcome::Unsolvable(UnsolvableReason::Parity)
    );

    let hole_ends_first = blocks("CAB/D_E", "_AB/CDE", "");
    let two_alike = blocks("BAC/DE_", "ABC/DE_", "kinds = { C = 'twin', D = 'twin' }");
    let partial_goal = blocks("BAC/DE_", "AB./...", "");
    for script in [hole_ends_first, two_alike, partial_goal] {
        let outcome = checked_outcome(&script);
        assert!(matches!(outcome, SearchOutcome::Solved { .. }), "{script}");
    }

    let rule = "can_step = function(piece) return piece.id ~= 'E' end";
    let one_tile_fixed = blocks("ABC/D_E", "ABC/DE_", rule);
    assert_eq!(
        checked_outcome(&one_tile_fixed),
        SearchOutcome::Unsolvable(UnsolvableReason::Exhausted)
    );
}

#[test]
fn a_large_tile_puzzle_gets_a_solution_that_is_not_proven() {
    let puzzle = Arc::new(load(&tiles(12, 9, "")));
    let result = solve(&puzzle, &puzzle.deal(0).unwrap(), clockless_limits());
    assert_wins(&puzzle, expect_unproven_solution(&result));
}

/// Writes a grid `side` cells wide. Each row is given by its first letters and the one that fills
/// it.
fn wide_grid(side: usize, rows: &[(&str, &str)]) -> String {
    let mut grid = String::new();
    for (head, filler) in rows {
        grid += head;
        grid += &filler.repeat(side - head.len());
        grid += "/";
    }
    grid
}

#[test]
fn a_board_of_more_than_64_cells_is_solved_whatever_the_width_of_its_keys() {
    for side in [9, 20, 40] {
        let mut start = vec![("", "+"); side];
        start[0] = ("AB_", "+");
        start[1] = ("_C_", "+");
        start[side - 1] = ("D", "_");
        let mut finish = vec![("", "."); side];
        finish[1] = ("..A", ".");

        let script = blocks(&wide_grid(side, &start), &wide_grid(side, &finish), "");
        let puzzle = load(&script);
        let result = solve(&puzzle, &puzzle.start, clockless_limits());
        assert_eq!(result.length(Metric::Moves), Some(2), "{side}");
    }
}

/// A bundled puzzle has a stored solution if it is too large to solve quickly.
fn has_stored_solution(name: &str) -> bool {
    let puzzle = Arc::new(bundled(name));
    Game::with_stored_solution(&puzzle).unwrap().is_some()
}

fn names_with_a_proven_par() -> Vec<String> {
    let mut names = sample_of_bundled_names();
    names.retain(|name| bundled(name).metadata.proven);
    names
}

#[track_caller]
fn assert_solver_proves_par(name: &str) {
    let puzzle = Arc::new(bundled(name));
    let limits = Limits {
        threads: 2,
        memory: 16 << 30,
        ..clockless_limits()
    };
    let result = solve(&puzzle, &puzzle.start, limits);
    assert!(is_proven_solution(&result), "{name}");
    let length = result.length(puzzle.metadata.metric);
    assert_eq!(length, puzzle.metadata.par, "{name}");
    assert_wins(&puzzle, result.steps());
}

#[test]
fn each_stored_solution_is_as_long_as_par() {
    let mut checked = 0;
    for name in bundled_names() {
        let puzzle = Arc::new(bundled(&name));
        if let Some(game) = Game::with_stored_solution(&puzzle).unwrap() {
            let length = game.counts().get(puzzle.metadata.metric);
            assert_eq!(Some(length), puzzle.metadata.par, "{name}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn the_solver_confirms_the_proven_par_of_each_puzzle_with_no_stored_solution() {
    let mut names = names_with_a_proven_par();
    names.retain(|name| !has_stored_solution(name));
    assert!(names.len() > 50, "{names:?}");
    for name in names {
        assert_solver_proves_par(&name);
    }
}

#[test]
#[ignore = "takes many minutes and up to 16 GiB"]
fn the_solver_confirms_the_proven_par_of_each_puzzle_with_a_stored_solution() {
    let mut names = names_with_a_proven_par();
    names.retain(|name| has_stored_solution(name));
    assert!(!names.is_empty());
    for name in names {
        assert_solver_proves_par(&name);
    }
}
