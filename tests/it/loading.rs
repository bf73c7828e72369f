//! What a load caches never changes the puzzle that it reads.

use crate::support::{after, blocks, diagnostics, load};

#[test]
fn what_a_slots_function_changes_in_a_cell_is_read() {
    let fields = "slots = function(cell) cell.wall = cell.column == 3 end";
    assert_eq!(after(&blocks("A__", ".A.", fields), ""), "A_+");
}

#[test]
fn a_link_whose_key_is_a_number_is_not_the_link_for_a_direction_of_that_name() {
    let neighbour_with_key = |key: &str| {
        let puzzle = load(&format!(
            "local second = {{ id = 'b' }}
            local first = {{ id = 'a', links = {{ [{key}] = second }} }}
            return {{
              title = 'Test',
              cells = {{ first, second }},
              directions = {{ {{ name = '1' }} }},
              won = print,
            }}"
        ));
        let board = &puzzle.board;
        let first = board.cell_named("a").unwrap();
        board.neighbour(first, board.direction_named("1").unwrap())
    };
    assert!(neighbour_with_key("'1'").is_some());
    assert!(neighbour_with_key("1").is_none());
}

#[test]
fn a_character_that_one_grid_allows_is_still_a_stray_in_another() {
    let script = format!(
        "require 'rules.blocks' {{ start = 'A_', finish = '.A' }}\n{}",
        blocks("A.", ".A", "")
    );
    let message = diagnostics(script);
    assert!(message.contains("start has a stray '.'"), "{message}");
}

#[test]
fn one_piece_may_cover_nearly_all_of_the_largest_board() {
    let rows = format!("{}/", "A".repeat(64)).repeat(63);
    let start = format!("{rows}{}", "_".repeat(64));
    let finish = format!("{}/{rows}", ".".repeat(64));
    assert!(load(&blocks(&start, &finish, "")).warnings.is_empty());
}
