//! Holds every way of searching under hooks to a plain search, on random rules and layouts.
//!
//! Set `SLIDEBOX_RANDOM_RULES` to the number of puzzles of each family, for a longer run.

use std::collections::HashSet;
use std::sync::Arc;

use slidebox::board::{Kind, Metric, Position};
use slidebox::puzzle::Puzzle;
use slidebox::solver::{Limits, Progress, SearchOutcome, SearchRequest, SearchResult, StopReason};

use super::helpers::{assert_wins, clockless_limits, shortest_by_plain_search};
use super::random_puzzles::{Family, PuzzleMaker};
use crate::support::try_load;

/// Limits under which even a tiny puzzle is searched by A*, or on `threads` threads at once.
fn eager_limits(threads: usize) -> Limits {
    Limits {
        threads,
        small_search_limit: 0,
        ..clockless_limits()
    }
}

/// Calls `check` with each of some random puzzles. A failure shows the script.
fn for_each_puzzle(family: Family, seed: u64, mut check: impl FnMut(&Arc<Puzzle>)) {
    let chosen_count = std::env::var("SLIDEBOX_RANDOM_RULES");
    // The first family takes longest, and the others have fewer long solutions.
    let usual_count = match family {
        Family::AllPieces => 60,
        Family::Walker => 500,
        Family::NoPiece => 250,
    };
    let count = chosen_count.map_or(usual_count, |count| count.parse().unwrap());
    let mut maker = PuzzleMaker::new(seed);
    for _ in 0..count {
        let script = maker.script(family);
        let puzzle = try_load(&script).unwrap_or_else(|error| panic!("{error:?}\n{script}"));
        // A puzzle of chance cannot be dealt if it begins won or lost.
        if puzzle.deal(0).is_ok() {
            let puzzle = Arc::new(puzzle);
            let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&puzzle)));
            assert!(result.is_ok(), "{script}");
        }
    }
}

fn search(puzzle: &Puzzle, metric: Metric, limits: Limits) -> SearchResult {
    let start = puzzle.deal(0).unwrap();
    let request = SearchRequest {
        metric,
        ..SearchRequest::new(puzzle, &start)
    };
    request.solve(limits, &Progress::default())
}

/// Asserts that a search under `limits` claims nothing but the truth, which is that the shortest
/// solution has the length `expected`. Returns whether it has proven that.
#[track_caller]
fn check_claims(
    puzzle: &Arc<Puzzle>,
    metric: Metric,
    limits: Limits,
    expected: Option<u32>,
) -> bool {
    let result = search(puzzle, metric, limits);
    match &result.outcome {
        SearchOutcome::Solved { steps, optimal } => {
            assert_wins(puzzle, steps);
            if *optimal {
                assert_eq!(result.length(metric), expected, "{metric:?}, {limits:?}");
            }
            *optimal
        }
        SearchOutcome::Unsolvable(_) => {
            assert_eq!(None, expected, "{metric:?}, {limits:?}");
            true
        }
        SearchOutcome::Unknown(reason) => {
            assert!(matches!(reason, StopReason::Positions | StopReason::Memory));
            false
        }
    }
}

#[track_caller]
fn assert_lengths_match(family: Family, metrics: &[Metric]) {
    let mut long_solutions = 0;
    let mut unsolvable = 0;
    for_each_puzzle(family, 1, |puzzle| {
        for &metric in metrics {
            let expected = shortest_by_plain_search(puzzle, metric);
            for limits in [clockless_limits(), eager_limits(1), eager_limits(3)] {
                assert!(check_claims(puzzle, metric, limits, expected), "{limits:?}");
            }
            long_solutions += usize::from(expected > Some(2));
            unsolvable += usize::from(expected.is_none());
        }
    });
    assert!(long_solutions >= 10, "{long_solutions} long solutions");
    assert!(unsolvable >= 10, "{unsolvable} unsolvable");
}

#[test]
fn rules_for_every_piece_get_the_fewest_steps() {
    assert_lengths_match(Family::AllPieces, &[Metric::Steps]);
}

#[test]
fn rules_for_every_piece_get_the_fewest_moves_and_slides() {
    assert_lengths_match(Family::AllPieces, &[Metric::Moves, Metric::Slides]);
}

#[test]
fn rules_for_a_lone_piece_get_the_shortest_length() {
    assert_lengths_match(Family::Walker, &[Metric::Steps, Metric::Slides]);
}

#[test]
fn rules_for_the_board_or_its_cells_get_the_fewest_steps() {
    assert_lengths_match(Family::NoPiece, &[Metric::Steps]);
}

/// With few positions allowed, best-first search takes turns with the proof. With little memory,
/// the caches of answers fill up.
#[test]
fn a_search_that_is_short_of_positions_or_memory_claims_nothing_false() {
    let mut unproven = 0;
    for family in [Family::AllPieces, Family::Walker] {
        for_each_puzzle(family, 2, |puzzle| {
            let expected = shortest_by_plain_search(puzzle, Metric::Steps);
            for (positions, memory) in [(40, 1 << 30), (700, 1 << 30), (100_000, 1 << 16)] {
                let limits = Limits {
                    positions,
                    memory,
                    ..eager_limits(1)
                };
                unproven += usize::from(!check_claims(puzzle, Metric::Steps, limits, expected));
            }
        });
    }
    assert!(unproven >= 10, "{unproven}");
}

/// A position with its pieces known only by kind.
#[derive(PartialEq, Eq, Hash)]
struct AnonymousPosition {
    pieces: Vec<(Kind, Vec<usize>)>,
    values: Vec<i32>,
}

impl AnonymousPosition {
    fn of(puzzle: &Puzzle, position: &Position) -> Self {
        let mut pieces = Vec::new();
        for piece in puzzle.board.pieces() {
            let cells = position.cells_of(piece);
            let indices = cells.iter().map(|cell| cell.index()).collect();
            pieces.push((puzzle.board[piece].kind, indices));
        }
        pieces.sort();
        Self {
            pieces,
            values: position.values().to_vec(),
        }
    }
}

fn count_by_plain_search(puzzle: &Puzzle, start: &Position) -> usize {
    let mut seen = HashSet::from([AnonymousPosition::of(puzzle, start)]);
    let mut unvisited = vec![start.clone()];
    while let Some(position) = unvisited.pop() {
        if puzzle.rules.is_lost(&position).unwrap() {
            continue;
        }
        for step in puzzle.rules.candidates(&position) {
            if let Some(next) = puzzle.rules.after(&position, step).unwrap()
                && seen.insert(AnonymousPosition::of(puzzle, &next))
            {
                unvisited.push(next);
            }
        }
    }
    seen.len()
}

#[test]
fn an_enumeration_is_the_same_on_one_thread_and_on_several() {
    for_each_puzzle(Family::AllPieces, 3, |puzzle| {
        let start = puzzle.deal(0).unwrap();
        let request = SearchRequest {
            metric: Metric::Steps,
            ..SearchRequest::new(puzzle, &start)
        };
        let [alone, together] = [1, 3].map(|threads| {
            let enumeration = request.enumerate(eager_limits(threads), &Progress::default());
            enumeration.unwrap()
        });
        assert_eq!(alone.positions, count_by_plain_search(puzzle, &start));
        assert_eq!(together.positions, alone.positions);
        let [alone, together] = [alone, together].map(|found| found.hardest);
        assert_eq!(
            together.map(|hardest| hardest.position),
            alone.map(|hardest| hardest.position)
        );
    });
}
