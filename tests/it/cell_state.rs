//! The parts of a position that belong to cells: their properties, and their order in a snake.

use crate::support::{Folder, Player, after, blocks, diagnostics};

/// A snake whose head leads, and that swaps its head and tail if it is sent into itself.
const SNAKE: &str = "metric = 'steps', cell_order = { S = { 'r1c3', 'r1c2', 'r1c1' } },
    move = function(board, snake, way)
      local cells = board:ordered_cells(snake)
      local ahead = cells[1].links[way]
      if ahead == cells[2] then
        board:place(snake, { cells[3], cells[2], cells[1] })
      elseif ahead and not ahead.wall then
        board:place(snake, { ahead, cells[1], cells[2] })
      end
    end";

fn solution_length(script: &str) -> serde_json::Value {
    let folder = Folder::new();
    folder.write("test.lua", script);
    folder.run(&["solve", "test.lua", "--json"]).json()[0]["length"].clone()
}

#[test]
fn the_solver_tells_positions_apart_by_their_cells_properties() {
    let fields = "metric = 'steps', cell_properties = { seen = 0 },
        move = function(board, piece, way)
          if board:step(piece, way) then board:set_property(board:where(piece)[1], 'seen', 1) end
        end,
        won = function(board) return board:property(board:cell 'r1c1', 'seen') == 1 end";
    assert_eq!(solution_length(&blocks("_A__", "...A", fields)), 4);
}

#[test]
fn cell_properties_that_a_shuffle_sets_are_saved() {
    let fields = "cell_properties = { a = 1, b = 2 },
        shuffle = function(board, random)
          board:set_property(board:cell 'r1c2', 'b', random(3, 1000000))
        end";
    let folder = Folder::new();
    folder.write("test.lua", blocks("A__", "..A", fields));
    let played = Player::saving_in(&folder, "test.lua")
        .keys("s Right")
        .game()
        .position()
        .clone();
    assert!(played.value(3) > 2);
    assert_eq!(
        *Player::saving_in(&folder, "test.lua").game().position(),
        played
    );
}

#[test]
fn a_snake_keeps_its_head_through_turns_and_may_finish_in_another_shape() {
    let script = blocks("SSS/___", ".S./SS.", SNAKE);
    assert_eq!(after(&script, "S:DLL"), "___/SSS");
    assert_eq!(after(&script, "S:LD"), "SS_/S__");
    assert_eq!(solution_length(&script), 4);
}

#[test]
fn undo_restores_the_order_of_a_snake() {
    let mut player = Player::new(&blocks("SSS/___", ".S./SS.", SNAKE));
    assert_eq!(player.keys("Left ctrl+z Down").board(), "_SS/__S");
}

#[test]
fn a_plain_step_keeps_the_order_and_where_keeps_the_boards() {
    let fields = "cell_order = { S = { 'r1c2', 'r1c1' } }, move = function(board, snake, way)
        board:step(snake, way) board:stage()
        return false, board:ordered_cells(snake)[1].id .. ' ' .. board:where(snake)[1].id end";
    assert_eq!(after(&blocks("SS/__", "../SS", fields), "S:D"), "r2c2 r2c1");
}

#[test]
fn without_a_move_a_piece_must_finish_in_its_own_shape() {
    let message = diagnostics(blocks("AA/__", "A./A.", ""));
    assert!(message.contains("piece A is 2x1 in start but 1x2 in finish"));
}

#[test]
fn a_mistake_in_cell_properties_or_cell_order_is_named_with_its_line() {
    let nine = "cell_properties = { a=0, b=0, c=0, d=0, e=0, f=0, g=0, h=0, i=0 }";
    let cases = [
        (
            "cell_properties = { open = true }",
            "cell_properties.open must be a whole number",
        ),
        (nine, "cell_properties is past the limit of 8 entries"),
        (
            "cell_order = { A = true }",
            "cell_order is of use only to a move function",
        ),
        (
            "move = print, cell_order = { Z = true }",
            "cell_order.Z is for a piece that",
        ),
        (
            "move = print, cell_order = { A = { 'r1c1' } }",
            "cell_order.A must list each cell",
        ),
        (
            "move = print, cell_order = { A = { 'x' } }",
            "cell_order.A[1] must be one of the",
        ),
    ];
    for (fields, expected) in cases {
        let message = diagnostics(blocks("AA_", ".AA", fields));
        assert!(
            message.contains(&format!("test.lua:2: {expected}")),
            "{message}"
        );
    }
}

#[test]
fn a_hook_is_told_where_to_declare_what_it_asks_for() {
    let calling = |call: &str| {
        let fields = format!("move = function(board, piece) {call} end");
        after(&blocks("A_", ".A", &fields), "A:R")
    };
    let undeclared = calling("board:property(board.cells[1], 'open')");
    assert!(undeclared.ends_with("'open' is not declared in cell_properties"));
    let unordered = calling("board:ordered_cells(piece)");
    assert!(unordered.ends_with("piece A is not listed in cell_order"));
}
