//! Compares the solver with a plain search, on random layouts under each kind of rule.

use std::cell::Cell;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use slidebox::board::Metric;
use slidebox::puzzle::Puzzle;
use slidebox::solver::{Limits, Progress, SearchOutcome, SearchRequest};

use super::helpers::{assert_wins, clockless_limits, shortest_by_plain_search};
use crate::support::{blocks, try_load};

const LAYOUTS_PER_RULE: u32 = 200;

/// The cells of a piece, as offsets in columns and rows from its top left corner.
type Shape = &'static [(usize, usize)];

const SHAPES: &[Shape] = &[
    &[(0, 0)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0), (0, 1)],
];

#[derive(Clone, Copy, Debug)]
struct Corner {
    column: usize,
    row: usize,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    shape: Shape,
    corner: Corner,
}

/// A small board with a few blocks and perhaps a wall, and a finish for piece `A`. A piece that
/// does not fit is left out.
#[derive(Clone, Debug)]
struct Layout {
    columns: usize,
    rows: usize,
    /// The pieces `A` to `D`, and then `E` or the wall.
    pieces: [Piece; 5],
    last_piece_is_wall: bool,
    target: Corner,
    first_cell_must_be_vacant: bool,
}

prop_compose! {
    fn any_corner(columns: usize, rows: usize)(column in 0..columns, row in 0..rows) -> Corner {
        Corner { column, row }
    }
}

prop_compose! {
    fn any_piece(columns: usize, rows: usize)(
        shape in select(SHAPES),
        corner in any_corner(columns, rows),
    ) -> Piece {
        Piece { shape, corner }
    }
}

prop_compose! {
    fn any_layout()(columns in 3..=4_usize, rows in 2..=3_usize)(
        pieces in prop::array::uniform5(any_piece(columns, rows)),
        last_piece_is_wall in any::<bool>(),
        target in any_corner(columns, rows),
        first_cell_must_be_vacant in prop::bool::weighted(0.2),
        columns in Just(columns),
        rows in Just(rows),
    ) -> Layout {
        Layout { columns, rows, pieces, last_piece_is_wall, target, first_cell_must_be_vacant }
    }
}

impl Layout {
    fn script(&self, rule: &str) -> String {
        let mut start = LetterGrid::new(self.columns, self.rows, '_');
        let last_letter = if self.last_piece_is_wall { '+' } else { 'E' };
        for (piece, letter) in self.pieces.iter().zip(['A', 'B', 'C', 'D', last_letter]) {
            start.add_if_it_fits(letter, piece.shape, piece.corner);
        }
        let mut finish = LetterGrid::new(self.columns, self.rows, '.');
        finish.add_if_it_fits('A', self.pieces[0].shape, self.target);
        if self.first_cell_must_be_vacant {
            finish.rows[0][0] = '_';
        }
        blocks(&start.text(), &finish.text(), rule)
    }
}

/// The `start` or `finish` of a script, while it is being filled.
struct LetterGrid {
    rows: Vec<Vec<char>>,
    blank: char,
}

impl LetterGrid {
    fn new(columns: usize, rows: usize, blank: char) -> Self {
        Self {
            rows: vec![vec![blank; columns]; rows],
            blank,
        }
    }

    fn is_blank(&self, column: usize, row: usize) -> bool {
        let letter = self.rows.get(row).and_then(|letters| letters.get(column));
        letter == Some(&self.blank)
    }

    fn add_if_it_fits(&mut self, letter: char, shape: Shape, corner: Corner) {
        let fits = shape
            .iter()
            .all(|(right, down)| self.is_blank(corner.column + right, corner.row + down));
        if fits {
            for (right, down) in shape {
                self.rows[corner.row + down][corner.column + right] = letter;
            }
        }
    }

    fn text(&self) -> String {
        let rows: Vec<String> = self.rows.iter().map(String::from_iter).collect();
        rows.join("/")
    }
}

/// How many searches ended in each way. It shows that the layouts were worth testing.
#[derive(Debug, Default)]
struct Coverage {
    solved_with_moves: Cell<u32>,
    unsolvable: Cell<u32>,
}

fn check_against_plain_search(puzzle: &Arc<Puzzle>, metric: Metric, coverage: &Coverage) {
    let limits = Limits {
        threads: 2,
        ..clockless_limits()
    };
    let request = SearchRequest {
        metric,
        ..SearchRequest::new(puzzle, &puzzle.start)
    };
    let result = request.solve(limits, &Progress::default());
    let expected = shortest_by_plain_search(puzzle, metric);
    assert_eq!(result.length(metric), expected, "{metric:?}");
    match &result.outcome {
        SearchOutcome::Solved { steps, optimal } => {
            assert!(optimal, "{metric:?}");
            assert_wins(puzzle, steps);
            if !steps.is_empty() {
                coverage.solved_with_moves.update(|count| count + 1);
            }
        }
        SearchOutcome::Unsolvable(_) => coverage.unsolvable.update(|count| count + 1),
        SearchOutcome::Unknown(reason) => panic!("the search stopped: {reason}"),
    }
}

/// Asserts that the solver finds the same lengths as a plain search, in every metric, on random
/// layouts whose scripts have the fields `rule`.
#[track_caller]
fn assert_lengths_match_under(rule: &str) {
    let mut runner = TestRunner::new(Config {
        cases: LAYOUTS_PER_RULE,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    });
    let coverage = Coverage::default();
    let scripts = any_layout().prop_map(|layout| layout.script(rule));
    let result = runner.run(&scripts, |script| {
        // Some layouts are not valid puzzles, such as those in which `A` did not fit.
        if let Ok(puzzle) = try_load(&script) {
            let puzzle = Arc::new(puzzle);
            for metric in Metric::ALL {
                check_against_plain_search(&puzzle, metric, &coverage);
            }
        }
        Ok(())
    });
    if let Err(error) = result {
        panic!("{error}");
    }
    assert!(coverage.solved_with_moves.get() > 20, "{coverage:?}");
    assert!(coverage.unsolvable.get() > 20, "{coverage:?}");
}

#[test]
fn plain_blocks_get_the_shortest_length() {
    assert_lengths_match_under("");
}

#[test]
fn one_way_steps_get_the_shortest_length() {
    assert_lengths_match_under(
        "kinds = 'shape',
         can_step = function(piece, way) return piece.width == 1 or way ~= 'L' end",
    );
}

#[test]
fn pieces_that_cannot_turn_get_the_shortest_length() {
    assert_lengths_match_under(
        "can_step = function(piece, way)
           return (way == 'L' or way == 'R') == (piece.width >= piece.height)
         end",
    );
}

#[test]
fn a_move_hook_on_interchangeable_pieces_gets_the_shortest_length() {
    assert_lengths_match_under(
        "kinds = 'shape',
         move = function(board, piece, way) board:step(piece, way) end",
    );
}

#[test]
fn pieces_that_slide_until_they_are_blocked_get_the_shortest_length() {
    assert_lengths_match_under(
        "move = function(board, piece, way) while board:step(piece, way) do end end",
    );
}

#[test]
fn a_game_that_can_be_lost_gets_the_shortest_length() {
    assert_lengths_match_under(
        "lost = function(board) return board:at(board.cells[2]) == board:piece 'A' end",
    );
}

#[test]
fn a_win_that_depends_on_a_variable_gets_the_shortest_length() {
    assert_lengths_match_under(
        "variables = { n = 0 },
         won = function(board) return board:variable 'n' == 1 end,
         move = function(board, piece, way)
           if board:step(piece, way) and way == 'U' then
             board:set_variable('n', 1 - board:variable 'n')
           end
         end",
    );
}
