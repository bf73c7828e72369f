use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Tiles;

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn scatter(&mut self, mut tiles: Tiles) -> Tiles {
        (1..tiles.cells.len()).for_each(|cell| tiles.cells.swap(cell, self.below(cell + 1)));
        tiles
    }

    fn deal(&mut self, goal: &Tiles) -> Tiles {
        std::iter::repeat_with(|| self.scatter(goal.clone()))
            .find(Tiles::is_solvable)
            .unwrap()
    }
}

fn solved(columns: usize, rows: usize, hole: usize) -> Tiles {
    Tiles {
        columns,
        rows,
        cells: (0..(columns * rows) as u16).collect(),
        hole,
    }
}

/// Tiles are numbered from 1, and the hole, 0, ends last.
fn four_by_four(rows: [[u16; 4]; 4]) -> Tiles {
    Tiles {
        cells: rows
            .as_flattened()
            .iter()
            .map(|tile| (tile + 15) % 16)
            .collect(),
        ..solved(4, 4, 15)
    }
}

fn fifty_seven_moves() -> Tiles {
    four_by_four([[13, 6, 8, 12], [15, 14, 0, 10], [11, 7, 4, 5], [9, 1, 3, 2]])
}

fn fifty_five_moves() -> Tiles {
    four_by_four([[10, 5, 1, 0], [15, 9, 13, 14], [2, 8, 4, 7], [6, 12, 11, 3]])
}

/// Plain breadth-first search, as far as `depth` moves from the goal.
fn distances(goal: &Tiles, depth: usize) -> HashMap<Vec<u16>, usize> {
    let mut distances = HashMap::from([(goal.cells.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.cells.clone(), goal.hole, 0)]);
    while let Some((cells, hole, distance)) = queue.pop_front().filter(|entry| entry.2 < depth) {
        for from in goal.grid().neighbours(hole) {
            let mut next = cells.clone();
            next.swap(from, hole);
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back((next.clone(), from, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

#[track_caller]
fn check_solves(tiles: &Tiles, path: &[u16]) {
    let mut cells = tiles.cells.clone();
    let mut hole = tiles.places()[tiles.hole];
    for from in path.iter().map(|&cell| usize::from(cell)) {
        assert_eq!(tiles.grid().distance(from, hole), 1, "{tiles:?}");
        cells.swap(from, hole);
        hole = from;
    }
    assert!(cells.is_sorted(), "{tiles:?}");
}

#[track_caller]
fn check_shortest(tiles: &Tiles, length: Option<usize>) {
    let path = tiles.shortest(&|_| true);
    assert_eq!(path.as_ref().map(Vec::len), length, "{tiles:?}");
    if let Some(path) = path {
        check_solves(tiles, &path);
    }
}

#[test]
fn parity_and_shortest_agree_with_plain_search_wherever_the_hole_ends() {
    let mut dice = Dice(1);
    for (columns, rows) in [(2, 2), (2, 3), (3, 2), (4, 2), (2, 4)] {
        for goal in (0..columns * rows).map(|hole| solved(columns, rows, hole)) {
            let distances = distances(&goal, usize::MAX);
            for tiles in (0..40).map(|_| dice.scatter(goal.clone())) {
                let distance = distances.get(&tiles.cells).copied();
                assert_eq!(tiles.is_solvable(), distance.is_some(), "{tiles:?}");
                check_shortest(&tiles, distance);
            }
        }
    }
}

#[test]
fn mirrors_and_several_teams_never_lengthen_a_solution() {
    let squares = (0..9).map(|hole| solved(3, 3, hole));
    for goal in squares.chain([solved(4, 3, 5), solved(2, 5, 0)]) {
        let mut boards = Vec::from_iter(distances(&goal, 17));
        boards.sort_unstable();
        for (cells, distance) in boards.into_iter().step_by(199) {
            check_shortest(
                &Tiles {
                    cells,
                    ..goal.clone()
                },
                Some(distance),
            );
        }
    }
}

#[test]
fn two_threads_at_once_find_the_known_lengths() {
    std::thread::scope(|scope| {
        scope.spawn(|| check_shortest(&fifty_seven_moves(), Some(57)));
        check_shortest(&fifty_five_moves(), Some(55));
    });
}

#[test]
fn a_search_stops_at_the_first_refusal() {
    let refusals = AtomicU64::new(0);
    let go_on = |positions| positions == 0 || refusals.fetch_add(1, Relaxed) > 0;
    assert_eq!(fifty_seven_moves().shortest(&go_on), None);
    assert_eq!(refusals.into_inner(), 1);
}

#[test]
fn a_stopped_build_leaves_the_next_caller_unharmed() {
    let mut tiles = solved(6, 2, 3);
    tiles.cells.swap(3, 4);
    let calls = AtomicU64::new(0);
    let go_on = |positions| {
        assert_eq!(positions, 0, "the search has begun");
        calls.fetch_add(1, Relaxed) != 2
    };
    assert_eq!(tiles.shortest(&go_on), None);
    check_shortest(&tiles, Some(1));
}

#[test]
fn constructed_solutions_replay_and_never_turn_back() {
    let mut dice = Dice(2);
    let small = (2..=6).flat_map(|columns| (2..=6).map(move |rows| (columns, rows)));
    for (columns, rows) in small.chain([(2, 20), (20, 2), (3, 17), (13, 8), (20, 20)]) {
        let area = columns * rows;
        for hole in [0, area - 1, dice.below(area), dice.below(area)] {
            let tiles = dice.deal(&solved(columns, rows, hole));
            let path = tiles.constructed();
            check_solves(&tiles, &path);
            assert!(
                path.windows(3).all(|cells| cells[0] != cells[2]),
                "{tiles:?}"
            );
        }
    }
}

#[test]
fn a_board_of_four_thousand_cells_is_constructed() {
    let tiles = Dice(3).deal(&solved(64, 64, 1000));
    check_solves(&tiles, &tiles.constructed());
}

#[test]
fn a_solved_board_takes_no_moves() {
    check_shortest(&solved(3, 2, 1), Some(0));
    assert!(solved(7, 5, 11).constructed().is_empty());
}

#[test]
fn more_than_sixteen_cells_cannot_be_proven() {
    assert!(solved(2, 8, 0).can_be_proven());
    assert!(!solved(2, 9, 0).can_be_proven());
    check_shortest(&solved(2, 9, 0), None);
}

#[test]
fn a_malformed_board_has_no_solution() {
    let with = |cells: &[u16]| Tiles {
        cells: cells.to_vec(),
        ..solved(2, 2, 0)
    };
    for tiles in [
        with(&[]),
        with(&[0, 1, 1, 3]),
        with(&[0, 1, 2, 9]),
        solved(2, 2, 4),
        solved(1, 4, 0),
    ] {
        assert!(!tiles.is_solvable());
        check_shortest(&tiles, None);
        assert!(tiles.constructed().is_empty());
        assert_eq!(tiles.table_bytes(), 0);
    }
}
