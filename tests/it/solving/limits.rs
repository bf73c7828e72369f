//! Checks what a search does when it reaches a limit or is cancelled.

use std::sync::Arc;
use std::time::Duration;

use slidebox::board::Metric;
use slidebox::game::Game;
use slidebox::puzzle::{CancelToken, Outcome, Puzzle};
use slidebox::solver::{Limits, Progress, SearchOutcome, SearchRequest, SearchResult, StopReason};

use super::helpers::{
    assert_wins, clockless_limits, endless_script, expect_unproven_solution, is_proven_solution,
    position_limit, solve,
};
use crate::support::{blocks, bundled, load};

/// No search method counts more positions than this in one batch.
const LARGEST_BATCH: u64 = 70_000;

fn memory_limit(memory: usize) -> Limits {
    Limits {
        memory,
        ..clockless_limits()
    }
}

#[test]
fn a_search_with_too_little_memory_or_time_says_which() {
    let puzzle = bundled("neo-black-and-white");
    let result = solve(&puzzle, &puzzle.start, memory_limit(1 << 20));
    assert_eq!(result.outcome, SearchOutcome::Unknown(StopReason::Memory));

    let no_time = Limits {
        time: Duration::ZERO,
        ..Limits::default()
    };
    let result = solve(&puzzle, &puzzle.start, no_time);
    assert_eq!(result.outcome, SearchOutcome::Unknown(StopReason::Time));
}

#[test]
fn a_puzzle_that_is_too_large_to_prove_in_memory_still_gets_a_solution() {
    for id in ["traffic-jam-11", "sixteen"] {
        let puzzle = Arc::new(bundled(id));
        let result = solve(&puzzle, &puzzle.deal(0).unwrap(), memory_limit(4 << 20));
        assert_wins(&puzzle, expect_unproven_solution(&result));
    }
}

fn sized_puzzle(plugin: &str, columns: usize, rows: usize) -> Puzzle {
    load(&format!(
        "return require 'rules.{plugin}' {{ title = '', columns = {columns}, rows = {rows} }}"
    ))
}

#[test]
fn boards_that_wrap_or_rotate_are_sorted_even_with_no_memory_to_search_them() {
    let puzzles = [
        sized_puzzle("torus", 6, 6),
        sized_puzzle("torus", 7, 5),
        sized_puzzle("torus", 12, 2),
        sized_puzzle("twiddle", 6, 6),
        sized_puzzle("twiddle", 9, 2),
        bundled("two-rings"),
    ];
    for puzzle in puzzles {
        for seed in 0..3 {
            let start = puzzle.deal(seed).unwrap();
            let result = solve(&puzzle, &start, memory_limit(1 << 16));
            let steps = expect_unproven_solution(&result);
            let rules = &puzzle.rules;
            let positions = rules.positions(&start, steps.iter().copied()).unwrap();
            assert_eq!(rules.outcome(&positions[steps.len()]), Ok(Outcome::Won));
        }
    }
}

/// What a search under a position limit gave, and how many positions it looked at in all.
struct LimitedRun {
    result: SearchResult,
    total_positions: u64,
}

/// Runs `request` three times under a position limit, and asserts that the runs are all the same.
#[track_caller]
fn run_repeatably(request: &SearchRequest, limit: u64) -> LimitedRun {
    let run = || {
        let progress = Progress::default();
        let result = request.solve(position_limit(limit), &progress);
        LimitedRun {
            result,
            total_positions: progress.positions(),
        }
    };
    let first = run();
    for _ in 0..2 {
        let again = run();
        assert_eq!(again.result.outcome, first.result.outcome);
        assert_eq!(again.result.positions, first.result.positions);
        assert_eq!(again.total_positions, first.total_positions);
    }
    assert!(first.total_positions <= limit + LARGEST_BATCH);
    first
}

/// Asserts that a proof of the deal for seed 0 is stopped by `limit`, at the same place every time.
#[track_caller]
fn stop_proof_repeatably(puzzle: &Puzzle, limit: u64) -> SearchResult {
    let start = puzzle.deal(0).unwrap();
    let run = run_repeatably(&SearchRequest::new(puzzle, &start), limit);
    assert!(run.total_positions > limit, "{}", run.total_positions);
    run.result
}

#[test]
fn the_position_limit_stops_a_search_of_tables_at_the_same_place_and_says_why() {
    let result = stop_proof_repeatably(&bundled("neo-black-and-white"), 50_000);
    let SearchOutcome::Unknown(reason) = result.outcome else {
        panic!("{:?}", result.outcome);
    };
    assert_eq!(reason, StopReason::Positions);
    assert_eq!(reason.to_string(), "too many positions to search");
}

#[test]
fn the_position_limit_stops_a_search_through_hooks_at_the_same_place() {
    let result = stop_proof_repeatably(&bundled("night-shift"), 2000);
    assert_eq!(
        result.outcome,
        SearchOutcome::Unknown(StopReason::Positions)
    );
}

#[test]
fn the_position_limit_stops_a_single_move_that_never_ends() {
    let puzzle = load(&endless_script());
    let request = SearchRequest {
        metric: Metric::Moves,
        ..SearchRequest::new(&puzzle, &puzzle.start)
    };
    let run = run_repeatably(&request, 3000);
    assert_eq!(
        run.result.outcome,
        SearchOutcome::Unknown(StopReason::Positions)
    );
}

#[test]
fn the_position_limit_stops_a_search_from_both_ends_at_the_same_place() {
    // The two alike tiles keep this from being an n-puzzle, and it has just one winning position.
    let puzzle = Arc::new(load(&blocks(
        "MFHL/ON_J/KGDE/IACB",
        "ABCD/EFGH/IJKL/MNO_",
        "kinds = { N = 'twin', O = 'twin' }",
    )));
    let result = stop_proof_repeatably(&puzzle, 1_000_000);
    assert_wins(&puzzle, expect_unproven_solution(&result));
}

#[test]
fn the_position_limit_stops_a_search_of_permutations_at_the_same_place() {
    let puzzle = Arc::new(bundled("sixteen"));
    let result = stop_proof_repeatably(&puzzle, 50_000);
    assert_wins(&puzzle, expect_unproven_solution(&result));
}

#[test]
fn the_position_limit_stops_sorting_by_commutators_at_the_same_place() {
    // The first attempt at a proof takes less than half of the limit, and sorting comes next.
    let result = stop_proof_repeatably(&sized_puzzle("torus", 12, 12), 3000);
    assert_eq!(
        result.outcome,
        SearchOutcome::Unknown(StopReason::Positions)
    );
}

#[test]
fn the_position_limit_stops_the_proof_of_an_n_puzzle_at_the_same_place() {
    let puzzle = Arc::new(bundled("fifteen"));
    let result = stop_proof_repeatably(&puzzle, 100);
    assert_wins(&puzzle, expect_unproven_solution(&result));
}

#[test]
fn the_position_limit_stops_an_enumeration_at_the_same_place() {
    let puzzle = bundled("huarong-dao");
    let positions_at_stop = || {
        let progress = Progress::default();
        let request = SearchRequest::new(&puzzle, &puzzle.start);
        let result = request.enumerate(position_limit(5000), &progress);
        assert_eq!(result.err(), Some(StopReason::Positions));
        progress.positions()
    };
    let positions = positions_at_stop();
    assert!((5001..6000).contains(&positions), "{positions}");
    assert_eq!(positions_at_stop(), positions);
}

#[test]
fn under_a_position_limit_a_hint_shortens_its_known_path_the_same_way_every_time() {
    let puzzle = Arc::new(bundled("neo-black-and-white"));
    let stored = Game::with_stored_solution(&puzzle).unwrap().unwrap();
    let known_path = puzzle.rules.positions(&puzzle.start, stored.steps());
    let request = SearchRequest {
        prove: false,
        known_path: &known_path.unwrap(),
        ..SearchRequest::new(&puzzle, &puzzle.start)
    };
    let run = run_repeatably(&request, 200_000);
    assert_wins(&puzzle, expect_unproven_solution(&run.result));
    assert!(run.total_positions < 200_000);
}

#[test]
fn a_search_that_stays_within_the_position_limit_is_not_stopped() {
    let puzzle = bundled("huarong-dao");
    let run = run_repeatably(&SearchRequest::new(&puzzle, &puzzle.start), 200_000);
    assert!(is_proven_solution(&run.result));
    assert_eq!(run.result.length(Metric::Moves), Some(81));
}

/// Runs `search` on this thread, under a token that has been cancelled.
fn under_cancelled_token<T>(search: impl FnOnce() -> T) -> T {
    let token = CancelToken::default();
    token.cancel();
    let _scope = token.enter();
    search()
}

#[test]
fn a_cancelled_token_stops_a_search_and_an_enumeration_in_any_space() {
    for id in ["huarong-dao", "night-shift", "sixteen"] {
        let puzzle = bundled(id);
        let start = puzzle.deal(0).unwrap();
        let request = SearchRequest::new(&puzzle, &start);
        let progress = Progress::default();

        let result = under_cancelled_token(|| request.solve(clockless_limits(), &progress));
        let cancelled = SearchOutcome::Unknown(StopReason::Cancelled);
        assert_eq!(result.outcome, cancelled, "{id}");

        let counted = under_cancelled_token(|| request.enumerate(clockless_limits(), &progress));
        assert_eq!(counted.err(), Some(StopReason::Cancelled), "{id}");
    }
}

#[test]
fn a_cancelled_token_leaves_an_n_puzzle_with_a_solution_that_is_not_proven() {
    let puzzle = Arc::new(bundled("fifteen"));
    let start = puzzle.deal(0).unwrap();
    let result = under_cancelled_token(|| solve(&puzzle, &start, clockless_limits()));
    assert_wins(&puzzle, expect_unproven_solution(&result));
}

#[test]
fn a_hook_that_is_cut_short_by_a_cancelled_token_is_not_blamed() {
    let slow_rule = "lost = function() for _ = 1, 1000000 do end return false end";
    let puzzle = load(&blocks("A_", ".A", slow_rule));
    let search = || solve(&puzzle, &puzzle.start, clockless_limits());
    assert!(is_proven_solution(&search()));
    assert_eq!(
        under_cancelled_token(search).outcome,
        SearchOutcome::Unknown(StopReason::Cancelled)
    );
}

#[test]
fn another_thread_can_cancel_a_running_search_with_its_token() {
    let puzzle = load(&endless_script());
    let request = SearchRequest {
        metric: Metric::Steps,
        ..SearchRequest::new(&puzzle, &puzzle.start)
    };
    let token = CancelToken::default();
    let progress = Progress::default();
    let result = std::thread::scope(|scope| {
        let search = scope.spawn(|| {
            let _scope = token.enter();
            request.solve(clockless_limits(), &progress)
        });
        while progress.positions() < 100 && !search.is_finished() {
            std::thread::yield_now();
        }
        token.cancel();
        search.join().unwrap()
    });
    assert_eq!(
        result.outcome,
        SearchOutcome::Unknown(StopReason::Cancelled)
    );
    assert!(result.positions >= 100);
}
