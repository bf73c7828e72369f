//! Deals are solvable, well mixed, never solved, and the same for a seed in every release.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use slidebox::puzzle::{Puzzle, Random};

use crate::support::{blocks, bundled, drawn, load, tiles};

/// An arrangement of numbered tiles on a grid with one hole.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Arrangement {
    /// The number of the tile on each cell in reading order, with `HOLE` for the hole.
    tiles: Vec<usize>,
    columns: usize,
}

const HOLE: usize = 0;

impl Arrangement {
    /// The arrangement that a tile puzzle deals for `seed`.
    fn dealt(puzzle: &Puzzle, seed: u64) -> Self {
        let position = puzzle.deal(seed).unwrap();
        let rows = position.rows(&puzzle.board);
        let mut tiles = Vec::new();
        for id in rows.concat() {
            tiles.push(if id == "_" { HOLE } else { id.parse().unwrap() });
        }
        Self {
            tiles,
            columns: rows[0].len(),
        }
    }

    /// The tiles in ascending order, with the hole last.
    fn solved(columns: usize, rows: usize) -> Self {
        let mut tiles: Vec<usize> = (1..columns * rows).collect();
        tiles.push(HOLE);
        Self { tiles, columns }
    }

    /// The cell on which a tile or the hole belongs.
    fn home(&self, tile: usize) -> usize {
        if tile == HOLE {
            self.tiles.len() - 1
        } else {
            tile - 1
        }
    }

    /// How many rows and columns the tile or hole on `cell` is away from its home.
    fn distance_from_home(&self, cell: usize) -> usize {
        let home = self.home(self.tiles[cell]);
        let rows = (cell / self.columns).abs_diff(home / self.columns);
        let columns = (cell % self.columns).abs_diff(home % self.columns);
        rows + columns
    }

    fn total_distance_from_home(&self) -> usize {
        let cells = 0..self.tiles.len();
        cells.map(|cell| self.distance_from_home(cell)).sum()
    }

    /// Whether the hole and every tile are there exactly once.
    fn is_complete(&self) -> bool {
        (0..self.tiles.len()).all(|tile| self.tiles.contains(&tile))
    }

    fn is_solved(&self) -> bool {
        self.total_distance_from_home() == 0
    }

    /// Every step swaps the hole with a tile, and moves the hole by one cell. So the parity of the
    /// permutation always equals the parity of the hole's distance from its home.
    fn is_solvable(&self) -> bool {
        let mut inversions = 0;
        for (cell, &tile) in self.tiles.iter().enumerate() {
            for &later_tile in &self.tiles[cell + 1..] {
                if self.home(later_tile) < self.home(tile) {
                    inversions += 1;
                }
            }
        }
        let hole_cell = self.tiles.iter().position(|&tile| tile == HOLE).unwrap();
        inversions % 2 == self.distance_from_home(hole_cell) % 2
    }

    /// How many tiles are not on their homes. The hole is not counted.
    fn misplaced_tiles(&self) -> usize {
        let mut misplaced = 0;
        for (cell, &tile) in self.tiles.iter().enumerate() {
            if tile != HOLE && self.home(tile) != cell {
                misplaced += 1;
            }
        }
        misplaced
    }

    /// Puts the tiles and the hole in a uniformly random order, whether solvable or not.
    fn permute(&mut self, random: &mut Random) {
        for last in 1..self.tiles.len() {
            let other = random.below(last as u64 + 1) as usize;
            self.tiles.swap(last, other);
        }
    }

    #[track_caller]
    fn assert_playable(&self) {
        assert!(self.is_complete(), "corrupt: {self:?}");
        assert!(self.is_solvable(), "unsolvable: {self:?}");
        assert!(!self.is_solved(), "already solved: {self:?}");
    }
}

/// The boards that `puzzle` deals for the seeds from 0 up to `count`, each as text.
fn first_deals(puzzle: &Puzzle, count: u64) -> Vec<String> {
    (0..count)
        .map(|seed| drawn(puzzle, &puzzle.deal(seed).unwrap()))
        .collect()
}

#[test]
fn twenty_thousand_deals_are_distinct_playable_and_well_mixed() {
    const DEALS: usize = 20_000;
    let puzzle = bundled("fifteen");
    let mut distinct = HashSet::new();
    let mut misplaced = 0;
    for seed in 1..=DEALS as u64 {
        let deal = Arrangement::dealt(&puzzle, seed);
        deal.assert_playable();
        misplaced += deal.misplaced_tiles();
        distinct.insert(deal);
    }
    assert_eq!(distinct.len(), DEALS);

    // In a uniformly random arrangement, 15 × 15/16 = 14.06 tiles are out of place.
    let mean = misplaced as f64 / DEALS as f64;
    assert!((13.95..14.1).contains(&mean), "{mean} tiles out of place");
}

proptest! {
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_seed_deals_a_playable_board_of_any_size(
        columns in 2..=6usize,
        rows in 2..=6usize,
        seed in any::<u64>(),
    ) {
        let puzzle = load(&tiles(columns, rows, ""));
        Arrangement::dealt(&puzzle, seed).assert_playable();
    }
}

#[test]
fn the_parity_test_accepts_about_half_of_all_permutations() {
    let mut random = Random::new(1);
    let mut arrangement = Arrangement::solved(4, 4);
    let mut solvable = 0;
    for _ in 0..20_000 {
        arrangement.permute(&mut random);
        if arrangement.is_solvable() {
            solvable += 1;
        }
    }
    assert!((9_700..10_300).contains(&solvable), "{solvable}");
}

#[test]
fn the_parity_test_accepts_the_solved_board_and_rejects_it_with_14_and_15_swapped() {
    let mut arrangement = Arrangement::solved(4, 4);
    assert!(arrangement.is_solved());
    assert!(arrangement.is_solvable());

    arrangement.tiles.swap(13, 14);
    assert!(!arrangement.is_solvable());
}

#[test]
fn a_seed_deals_the_board_that_it_always_has() {
    let deal = Arrangement::dealt(&bundled("fifteen"), 3);
    assert_eq!(
        deal.tiles,
        [15, 12, 7, 13, 2, 1, 10, 8, 6, 11, 3, 4, 14, HOLE, 9, 5]
    );
}

#[test]
fn two_by_two_is_never_dealt_solved_though_its_walk_ends_there() {
    let puzzle = load(&tiles(2, 2, ""));
    for seed in 0..50 {
        Arrangement::dealt(&puzzle, seed).assert_playable();
    }
}

#[test]
fn the_walk_grows_with_the_board_so_that_large_boards_are_well_mixed() {
    for (columns, rows) in [(5, 3), (3, 7), (10, 10), (20, 20)] {
        let puzzle = load(&tiles(columns, rows, ""));
        let deal = Arrangement::dealt(&puzzle, 1);
        deal.assert_playable();

        // In a uniformly random arrangement, a tile is about a third of each side from its home.
        let random_distance = (columns + rows) as f64 / 3.0;
        let mean_distance = deal.total_distance_from_home() as f64 / deal.tiles.len() as f64;
        assert!(mean_distance > 0.7 * random_distance, "{deal:?}");
    }
}

#[test]
fn a_walk_turns_back_only_at_a_dead_end() {
    for (moves, expected) in [(3, "___A"), (4, "__A_"), (6, "_A__")] {
        let shuffle = format!("shuffle = {{ moves = {moves} }}");
        let puzzle = load(&blocks("A___", "A...", &shuffle));
        assert_eq!(first_deals(&puzzle, 10), [expected; 10], "{moves} moves");
    }
}

/// Script fields for a walk in which no step down can be reversed.
const NEVER_UP: &str =
    "shuffle = {}, can_step = function(_, direction) return direction ~= 'U' end";

#[test]
fn a_walk_takes_no_step_that_cannot_be_reversed() {
    let puzzle = load(&blocks("A__/___", "A../...", NEVER_UP));
    let deals = first_deals(&puzzle, 50);
    assert_eq!(deals.len(), 50);
    for deal in deals {
        assert!(deal.ends_with("/___"), "{deal}");
    }
}

#[test]
fn a_walk_fails_if_no_step_can_be_reversed() {
    let puzzle = load(&blocks("A/_", "A/.", NEVER_UP));
    let message = puzzle.deal(0).unwrap_err().to_string();
    let expected = "test.lua:2: shuffle needs a move that can be reversed, and there is none";
    assert!(message.ends_with(expected), "{message}");
}

#[test]
fn a_shuffle_function_follows_the_seed_and_is_called_again_after_a_won_board() {
    let shuffle = "shuffle = function(board, random)
          board:place(board.pieces[1], board.cells[random(3)])
        end";
    let puzzle = load(&blocks("A__", "A..", shuffle));
    let deals = first_deals(&puzzle, 30);
    assert_eq!(first_deals(&puzzle, 30), deals);

    let distinct: HashSet<&str> = deals.iter().map(String::as_str).collect();
    assert_eq!(distinct, HashSet::from(["_A_", "__A"]));
}

#[test]
fn a_shuffle_function_fails_if_it_only_gives_won_boards() {
    let puzzle = load(&blocks("A__", "A..", "shuffle = function() end"));
    assert_eq!(
        puzzle.deal(0).unwrap_err().message,
        "shuffle finds only boards that are already won or lost"
    );
}
