//! Deals: solvable, well mixed, never solved, and the same for a seed in every release.

use std::collections::HashSet;

use slidebox::puzzle::{Puzzle, Random};

use crate::support::{blocks, bundled, drawn, load, tiles};

/// Tile numbers in reading order, with 0 for the hole.
fn deal(puzzle: &Puzzle, seed: u64) -> Vec<usize> {
    let position = puzzle.deal(seed).unwrap();
    position
        .rows(&puzzle.board)
        .concat()
        .iter()
        .map(|id| id.parse().unwrap_or(0))
        .collect()
}

fn solved(cells: usize) -> Vec<usize> {
    (1..cells).chain([0]).collect()
}

/// Every step swaps the hole with a tile and moves it one cell, so those two parities stay equal.
fn is_solvable(tiles: &[usize], columns: usize) -> bool {
    let homes: Vec<usize> = tiles
        .iter()
        .map(|tile| (tile + tiles.len() - 1) % tiles.len())
        .collect();
    let later_and_lower =
        |(at, home): (usize, &usize)| homes[at..].iter().filter(|other| *other < home).count();
    let swaps: usize = homes.iter().enumerate().map(later_and_lower).sum();
    let from_end = tiles.iter().rev().position(|&tile| tile == 0).unwrap();
    swaps % 2 == (from_end / columns + from_end % columns) % 2
}

fn astray(tiles: &[usize]) -> usize {
    tiles
        .iter()
        .zip(1..)
        .filter(|&(&tile, place)| tile != 0 && tile != place)
        .count()
}

#[test]
fn twenty_thousand_deals_are_whole_solvable_unsolved_and_well_mixed() {
    let puzzle = bundled("fifteen");
    let deals: HashSet<Vec<usize>> = (1..=20_000).map(|seed| deal(&puzzle, seed)).collect();
    assert_eq!(deals.len(), 20_000);
    for tiles in &deals {
        assert!(
            (0..16).all(|tile| tiles.contains(&tile)),
            "corrupt: {tiles:?}"
        );
        assert!(
            is_solvable(tiles, 4) && *tiles != solved(16),
            "unsolvable or solved: {tiles:?}"
        );
    }
    let mean = deals.iter().map(|tiles| astray(tiles)).sum::<usize>() as f64 / 20_000.0;
    assert!((13.95..14.1).contains(&mean), "{mean} tiles out of place");
}

#[test]
fn as_a_control_about_half_of_all_permutations_pass_the_parity_test() {
    let (mut random, mut tiles) = (Random::new(1), solved(16));
    let mut permuted = || {
        (1..16).for_each(|last| tiles.swap(last, random.below(last as u64 + 1) as usize));
        is_solvable(&tiles, 4)
    };
    let solvable = (0..20_000).filter(|_| permuted()).count();
    assert!((9_700..10_300).contains(&solvable), "{solvable}");
    assert!(is_solvable(&solved(16), 4));
    assert!(!is_solvable(
        &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14, 0],
        4
    ));
}

#[test]
fn a_seed_deals_the_board_that_it_always_has() {
    assert_eq!(
        deal(&bundled("fifteen"), 3),
        [15, 12, 7, 13, 2, 1, 10, 8, 6, 11, 3, 4, 14, 0, 9, 5]
    );
}

#[test]
fn two_by_two_is_never_dealt_solved_though_its_walk_ends_there() {
    let puzzle = load(&tiles(2, 2, ""));
    for tiles in (0..50).map(|seed| deal(&puzzle, seed)) {
        assert!(tiles != solved(4) && is_solvable(&tiles, 2), "{tiles:?}");
    }
}

#[test]
fn the_walk_grows_with_the_board() {
    for (columns, rows) in [(5, 3), (3, 7), (10, 10), (20, 20)] {
        let tiles = deal(&load(&tiles(columns, rows, "")), 1);
        let travel = |(place, &tile): (usize, &usize)| {
            let home = (tile + tiles.len() - 1) % tiles.len();
            (place / columns).abs_diff(home / columns) + (place % columns).abs_diff(home % columns)
        };
        // In a random arrangement a tile is a third of each side from home.
        let mixed = tiles.iter().enumerate().map(travel).sum::<usize>() * 3;
        assert!(
            is_solvable(&tiles, columns) && mixed * 10 > 7 * tiles.len() * (columns + rows),
            "{tiles:?}"
        );
    }
}

#[test]
fn a_walk_turns_back_only_at_a_dead_end() {
    for (moves, expected) in [(3, "___A"), (4, "__A_"), (6, "_A__")] {
        let puzzle = load(&blocks(
            "A___",
            "A...",
            &format!("shuffle = {{ moves = {moves} }}"),
        ));
        assert!(
            (0..10).all(|seed| drawn(&puzzle, &puzzle.deal(seed).unwrap()) == expected),
            "{moves} moves"
        );
    }
}

#[test]
fn a_walk_takes_no_step_that_cannot_be_reversed() {
    let one_way = "shuffle = {}, can_step = function(_, way) return way ~= 'U' end";
    let puzzle = load(&blocks("A__/___", "A../...", one_way));
    assert!((0..50).all(|seed| drawn(&puzzle, &puzzle.deal(seed).unwrap()).ends_with("/___")));

    let diagnostic = load(&blocks("A/_", "A/.", one_way))
        .deal(0)
        .unwrap_err()
        .to_string();
    assert!(
        diagnostic
            .ends_with("test.lua:2: shuffle needs a move that can be reversed, and there is none"),
        "{diagnostic}"
    );
}

#[test]
fn a_shuffle_function_draws_on_the_seed_and_is_asked_again_for_a_won_board() {
    let scatter = "shuffle = function(board, random) board:place(board.pieces[1], board.cells[random(3)]) end";
    let puzzle = load(&blocks("A__", "A..", scatter));
    let deals = || {
        (0..30)
            .map(|seed| drawn(&puzzle, &puzzle.deal(seed).unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(deals(), deals());
    assert_eq!(
        HashSet::from_iter(deals()),
        HashSet::from(["_A_".to_owned(), "__A".to_owned()])
    );

    let idle = load(&blocks("A__", "A..", "shuffle = function() end"))
        .deal(0)
        .unwrap_err();
    assert_eq!(
        idle.message,
        "shuffle finds only boards that are already won or lost"
    );
}
