//! Checks that puzzles under hooks are searched with little work, however large they are.

use std::sync::Arc;

use slidebox::puzzle::Puzzle;
use slidebox::solver::{Limits, Progress, SearchOutcome, SearchRequest, StopReason};

use super::helpers::{assert_wins, clockless_limits, is_proven_solution, position_limit, solve};
use crate::support::{blocks, bundled, load, script};

const SLIDE: &str = "metric = 'steps',
    move = function(board, piece, way) while board:step(piece, way) do end end";

/// A square grid of `blank`, with `marks` at some of its cells, which are counted from 0.
fn square_grid(side: usize, blank: char, marks: &[(usize, char)]) -> String {
    let mut cells = vec![blank; side * side];
    for &(index, mark) in marks {
        cells[index] = mark;
    }
    let rows: Vec<String> = cells.chunks(side).map(String::from_iter).collect();
    rows.join("/")
}

#[track_caller]
fn assert_proves(puzzle: Puzzle, length: u32, limits: Limits) {
    let puzzle = Arc::new(puzzle);
    let result = solve(&puzzle, &puzzle.start, limits);
    assert!(is_proven_solution(&result), "{:?}", result.outcome);
    assert_eq!(result.length(puzzle.metadata.metric), Some(length));
    assert_wins(&puzzle, result.steps());
}

/// Asserts that a search for any solution, such as a hint, finds one within `positions`.
#[track_caller]
fn assert_gets_a_hint(script: &str, positions: u64) {
    let puzzle = Arc::new(load(script));
    let request = SearchRequest {
        prove: false,
        ..SearchRequest::new(&puzzle, &puzzle.start)
    };
    let result = request.solve(position_limit(positions), &Progress::default());
    assert!(!result.steps().is_empty(), "{:?}", result.outcome);
    assert_wins(&puzzle, result.steps());
}

#[test]
fn the_largest_board_is_searched_under_a_hook_if_its_pieces_are_few() {
    // `B` must wait in the far corner, for `A` to stop beside it.
    let start = square_grid(64, '_', &[(0, 'A'), (127, 'B')]);
    let finish = square_grid(64, '.', &[(4094, 'A')]);
    assert_proves(load(&blocks(&start, &finish, SLIDE)), 3, clockless_limits());
}

#[test]
fn a_board_of_a_thousand_cells_is_searched_with_a_property_on_each() {
    let start = square_grid(32, '_', &[(0, 'A')]);
    let finish = square_grid(32, '.', &[(1023, 'A')]);
    let fields = format!("cell_properties = {{ paint = 0 }}, {SLIDE}");
    assert_proves(
        load(&blocks(&start, &finish, &fields)),
        2,
        clockless_limits(),
    );
}

#[test]
fn a_position_that_no_key_can_hold_is_refused() {
    let start = square_grid(64, '_', &[(0, 'A')]);
    let finish = square_grid(64, '.', &[(4095, 'A')]);
    let fields = format!("cell_properties = {{ paint = 0 }}, {SLIDE}");
    let puzzle = load(&blocks(&start, &finish, &fields));
    let result = solve(&puzzle, &puzzle.start, clockless_limits());
    assert_eq!(result.outcome, SearchOutcome::Unknown(StopReason::TooLarge));
}

#[test]
fn a_counter_is_followed_past_the_values_that_its_field_can_hold() {
    // The cells' properties leave the counter 16 bits.
    let fields = "metric = 'steps', variables = { n = 0 }, cell_properties = { unused = 0 },
        move = function(board, _, way)
          board:set_variable('n', board:variable 'n' + (way == 'U' and 30000 or -7))
        end,
        won = function(board) return board:variable 'n' == 89986 end";
    let start = "A".to_owned() + &"_".repeat(19);
    assert_proves(load(&blocks(&start, "", fields)), 5, clockless_limits());
}

#[test]
fn a_lone_piece_walks_across_a_large_room_without_storing_each_cell_on_the_way() {
    // Breadth-first search needs 861,000 positions.
    let start = square_grid(9, '_', &[(0, 'P'), (20, 'A'), (24, 'B'), (56, 'C')]);
    let finish = square_grid(9, '.', &[(40, 'A'), (41, 'B'), (42, 'C')]);
    let fields = format!("start = '{start}', finish = '{finish}'");
    assert_proves(load(&script("crates", &fields)), 29, position_limit(30_000));
}

#[test]
fn a_lone_piece_with_placements_without_end_does_not_hold_up_a_short_solution() {
    // Each step adds the first free cell that is next to the piece in its direction.
    let fields = "metric = 'steps', grab = { 'A' },
        move = function(board, piece, way)
          local cells = board:where(piece)
          for _, cell in ipairs(cells) do
            local ahead = cell.links[way]
            if ahead and not board:at(ahead) then
              table.insert(cells, ahead)
              return board:place(piece, cells)
            end
          end
        end,
        won = function(board) return board:at(board:cell 'r7c10') ~= nil end";
    let start = square_grid(13, '_', &[(84, 'A')]);
    let limits = Limits {
        small_search_limit: 0,
        memory: 1 << 22,
        ..clockless_limits()
    };
    assert_proves(load(&blocks(&start, "", fields)), 3, limits);
}

#[test]
fn two_crates_that_have_jammed_each_other_are_known_to_be_stuck() {
    // Each of `A` and `B` could reach a mark along the top wall, but for the other.
    let start = square_grid(
        9,
        '_',
        &[(3, 'A'), (4, 'B'), (30, 'C'), (50, 'D'), (80, 'P')],
    );
    let finish = square_grid(9, '.', &[(0, 'A'), (8, 'B'), (40, 'C'), (41, 'D')]);
    let puzzle = load(&script(
        "crates",
        &format!("start = '{start}', finish = '{finish}'"),
    ));
    let result = solve(&puzzle, &puzzle.start, position_limit(30_000));
    assert!(matches!(result.outcome, SearchOutcome::Unsolvable(_)));
}

#[test]
fn a_hook_that_fails_only_on_boards_with_pieces_missing_is_not_blamed() {
    let fields = "metric = 'steps',
        move = function(board, piece, way)
          assert(board:where(board:piece 'B')[1])
          board:step(piece, way)
        end";
    let puzzle = load(&blocks("AB__/____", "..../...A", fields));
    let limits = Limits {
        small_search_limit: 0,
        ..clockless_limits()
    };
    assert_proves(puzzle, 4, limits);
}

#[test]
fn a_hook_that_fails_on_another_thread_is_reported() {
    let fields = "move = function(board, piece, way)
          board:step(piece, way)
          assert(board:where(piece)[1].id ~= 'r3c4', 'no way')
        end";
    let puzzle = load(&blocks("AB__/C___/____", "..../..../...A", fields));
    let limits = Limits {
        threads: 4,
        small_search_limit: 0,
        ..clockless_limits()
    };
    let SearchOutcome::Unknown(reason) = solve(&puzzle, &puzzle.start, limits).outcome else {
        panic!("the error was lost");
    };
    assert!(reason.to_string().contains("no way"), "{reason}");
}

#[test]
fn a_search_by_bounds_keeps_to_its_memory_limit() {
    let puzzle = bundled("night-shift");
    let limits = Limits {
        memory: 1 << 16,
        small_search_limit: 0,
        ..clockless_limits()
    };
    let result = solve(&puzzle, &puzzle.start, limits);
    assert_eq!(result.outcome, SearchOutcome::Unknown(StopReason::Memory));
}

#[test]
fn a_tight_box_gets_a_hint_however_large_the_yard_beside_it() {
    let start = "BAAC+______/BAAC+______/DEEF+______/DGHF_______/I__J_______";
    let finish = ".........AA/.........AA/.........../.........../...........";
    assert_gets_a_hint(&blocks(start, finish, ""), 500_000);
}

#[test]
fn pieces_that_wander_in_a_yard_do_not_distract_a_hint_from_the_box() {
    let start = "BAAC+K_____/BAAC+___L__/DEEF+______/DGHF+_M____/I__J+____N_";
    let finish = ".........../.........../.........../.AA......../.AA........";
    assert_gets_a_hint(&blocks(start, finish, ""), 3_000_000);
}

#[test]
fn a_molecule_gets_a_hint_with_no_estimate() {
    let script = "local puzzle = require 'rules.atoms' {
          title = 'Test',
          molecule = '  a\\n  |\\nb-c-d\\n  |\\n  e',
          start = [[
            ___+_____
            ____+____
            __+______
            +_+____++
            +____+_+e
            ____c__+a
            _________
            _b___+___
            _d+______
          ]],
        }
        puzzle.estimate = nil
        return puzzle";
    assert_gets_a_hint(script, 1_000_000);
}
