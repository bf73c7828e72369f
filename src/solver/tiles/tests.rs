//! Checks the n-puzzle methods against a plain breadth-first search and against known lengths.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::board::TileBoard;
use super::grid::Grid;

/// Runs `check` on `cases` values of `strategy`, which are the same on every run.
#[track_caller]
fn check_cases<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let mut runner = TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let result = runner.run(&strategy, |value| {
        check(value);
        Ok(())
    });
    if let Err(error) = result {
        panic!("{error}");
    }
}

fn solved(columns: usize, rows: usize, hole_goal: usize) -> TileBoard {
    let grid = Grid { columns, rows };
    TileBoard {
        grid,
        tiles: (0..grid.area() as u16).collect(),
        hole_goal,
    }
}

fn with_tiles(goal: &TileBoard, tiles: Vec<u16>) -> TileBoard {
    TileBoard {
        tiles,
        ..goal.clone()
    }
}

/// Any arrangement of the tiles of `goal`. Half of them are solvable.
fn any_arrangement(goal: TileBoard) -> impl Strategy<Value = TileBoard> {
    let shuffled = Just(goal.tiles.clone()).prop_shuffle();
    shuffled.prop_map(move |tiles| with_tiles(&goal, tiles))
}

fn solvable_arrangement(goal: TileBoard) -> impl Strategy<Value = TileBoard> {
    any_arrangement(goal).prop_filter("the board must be solvable", TileBoard::is_solvable)
}

/// A fifteen puzzle as it is usually written: tiles from 1, and 0 for the hole, which ends last.
fn fifteen_puzzle(rows: [[u16; 4]; 4]) -> TileBoard {
    let numbers = rows.as_flattened();
    let tiles = numbers.iter().map(|number| (number + 15) % 16).collect();
    with_tiles(&solved(4, 4, 15), tiles)
}

fn board_of_57_moves() -> TileBoard {
    fifteen_puzzle([[13, 6, 8, 12], [15, 14, 0, 10], [11, 7, 4, 5], [9, 1, 3, 2]])
}

fn board_of_55_moves() -> TileBoard {
    fifteen_puzzle([[10, 5, 1, 0], [15, 9, 13, 14], [2, 8, 4, 7], [6, 12, 11, 3]])
}

/// The distance of each arrangement within `max_distance` moves of `goal`, by breadth-first search.
fn distances_from(goal: &TileBoard, max_distance: usize) -> BTreeMap<Vec<u16>, usize> {
    let mut distances = BTreeMap::from([(goal.tiles.clone(), 0)]);
    let mut queue = VecDeque::from([goal.clone()]);
    while let Some(board) = queue.pop_front() {
        let distance = distances[&board.tiles];
        if distance == max_distance {
            break;
        }
        let hole = board.hole();
        for from in board.grid.neighbours(hole) {
            let mut next = board.clone();
            next.tiles.swap(from, hole);
            if !distances.contains_key(&next.tiles) {
                distances.insert(next.tiles.clone(), distance + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

#[track_caller]
fn assert_solves(board: &TileBoard, hole_path: &[u16]) {
    let mut tiles = board.tiles.clone();
    let mut hole = board.hole();
    for &cell in hole_path {
        let from = usize::from(cell);
        assert_eq!(board.grid.distance(from, hole), 1, "{board:?}");
        tiles.swap(from, hole);
        hole = from;
    }
    assert!(tiles.is_sorted(), "{board:?}");
}

/// Asserts that the shortest solution works and has `length` moves, or that there is none.
#[track_caller]
fn assert_shortest(board: &TileBoard, length: Option<usize>) {
    let hole_path = board.shortest_solution(&|_| true);
    assert_eq!(hole_path.as_ref().map(Vec::len), length, "{board:?}");
    if let Some(hole_path) = hole_path {
        assert_solves(board, &hole_path);
    }
}

#[test]
fn parity_and_shortest_lengths_agree_with_a_plain_search_wherever_the_hole_ends() {
    let solvable_count = AtomicU64::new(0);
    let unsolvable_count = AtomicU64::new(0);
    for (columns, rows) in [(2, 2), (2, 3), (3, 2), (4, 2), (2, 4)] {
        for hole_goal in 0..columns * rows {
            let goal = solved(columns, rows, hole_goal);
            let distances = distances_from(&goal, usize::MAX);
            check_cases(40, any_arrangement(goal), |board| {
                let distance = distances.get(&board.tiles).copied();
                assert_eq!(board.is_solvable(), distance.is_some(), "{board:?}");
                assert_shortest(&board, distance);
                match distance {
                    Some(_) => solvable_count.fetch_add(1, Relaxed),
                    None => unsolvable_count.fetch_add(1, Relaxed),
                };
            });
        }
    }
    assert!(solvable_count.into_inner() > 400);
    assert!(unsolvable_count.into_inner() > 400);
}

#[test]
fn reflections_and_several_groups_never_lengthen_a_solution() {
    let mut goals: Vec<TileBoard> = (0..9).map(|hole_goal| solved(3, 3, hole_goal)).collect();
    goals.push(solved(4, 3, 5));
    goals.push(solved(2, 5, 0));
    for goal in goals {
        let distances = distances_from(&goal, 17);
        assert!(distances.len() > 5000, "{goal:?}");
        for (tiles, distance) in distances.into_iter().step_by(199) {
            assert_shortest(&with_tiles(&goal, tiles), Some(distance));
        }
    }
}

#[test]
fn two_threads_at_once_find_the_known_lengths() {
    std::thread::scope(|scope| {
        scope.spawn(|| assert_shortest(&board_of_57_moves(), Some(57)));
        assert_shortest(&board_of_55_moves(), Some(55));
    });
}

#[test]
fn a_search_stops_the_first_time_that_it_is_told_to() {
    let calls_during_search = AtomicU64::new(0);
    let should_continue = |positions: u64| {
        let is_building = positions == 0;
        is_building || calls_during_search.fetch_add(1, Relaxed) > 0
    };
    let solution = board_of_57_moves().shortest_solution(&should_continue);
    assert_eq!(solution, None);
    assert_eq!(calls_during_search.into_inner(), 1);
}

#[test]
fn a_build_that_is_stopped_does_not_harm_the_next_caller() {
    let mut board = solved(6, 2, 3);
    board.tiles.swap(3, 4);
    let calls = AtomicU64::new(0);
    let stop_at_third_call = |positions: u64| {
        assert_eq!(positions, 0, "the search has begun");
        calls.fetch_add(1, Relaxed) != 2
    };
    assert_eq!(board.shortest_solution(&stop_at_third_call), None);
    assert_shortest(&board, Some(1));
}

#[test]
fn constructed_solutions_work_and_never_undo_a_move() {
    let mut sizes = vec![(2, 20), (20, 2), (3, 17), (13, 8), (20, 20)];
    for columns in 2..=6 {
        for rows in 2..=6 {
            sizes.push((columns, rows));
        }
    }
    let move_count = AtomicU64::new(0);
    let check = |board: TileBoard| {
        let hole_path = board.constructed_solution();
        assert_solves(&board, &hole_path);
        for cells in hole_path.windows(3) {
            assert_ne!(cells[0], cells[2], "{board:?}");
        }
        move_count.fetch_add(hole_path.len() as u64, Relaxed);
    };
    for (columns, rows) in sizes {
        let last_cell = columns * rows - 1;
        let board_for = move |hole_goal| solvable_arrangement(solved(columns, rows, hole_goal));
        check_cases(1, board_for(0), check);
        check_cases(1, board_for(last_cell), check);
        check_cases(2, (0..=last_cell).prop_flat_map(board_for), check);
    }
    assert!(move_count.into_inner() > 10_000);
}

#[test]
fn a_board_of_four_thousand_cells_gets_a_constructed_solution() {
    check_cases(1, solvable_arrangement(solved(64, 64, 1000)), |board| {
        let hole_path = board.constructed_solution();
        assert!(!hole_path.is_empty());
        assert_solves(&board, &hole_path);
    });
}

#[test]
fn a_solved_board_takes_no_moves() {
    assert_shortest(&solved(3, 2, 1), Some(0));
    assert!(solved(7, 5, 11).constructed_solution().is_empty());
}

#[test]
fn more_than_sixteen_cells_cannot_be_proven() {
    assert!(solved(2, 8, 0).can_be_proven());
    assert!(!solved(2, 9, 0).can_be_proven());
    assert_shortest(&solved(2, 9, 0), None);
}

#[test]
fn a_malformed_board_has_no_solution() {
    let square = solved(2, 2, 0);
    let no_tiles = with_tiles(&square, Vec::new());
    let repeated_tile = with_tiles(&square, vec![0, 1, 1, 3]);
    let tile_with_no_goal = with_tiles(&square, vec![0, 1, 2, 9]);
    let hole_off_the_board = solved(2, 2, 4);
    let single_column = solved(1, 4, 0);
    for board in [
        no_tiles,
        repeated_tile,
        tile_with_no_goal,
        hole_off_the_board,
        single_column,
    ] {
        assert!(!board.is_solvable());
        assert_shortest(&board, None);
        assert!(board.constructed_solution().is_empty());
        assert_eq!(board.database_bytes(), 0);
    }
}
