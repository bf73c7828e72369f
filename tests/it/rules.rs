//! The rules: plain steps, `can_step`, the `move` hook, goals and counts.

use slidebox::puzzle::Outcome;
use slidebox::tween::Time;

use crate::support::{Folder, after, blocks, drawn, load, replay, tiles};

/// A script field for puzzles that need no goal.
const NEVER_WON: &str = "won = function() return false end,";

const FORBIDDEN: &str = "the rules do not let it go that way";
const NO_CHANGE: &str = "it would change nothing";

/// The outcome of the game after `moves`, which must be legal.
fn outcome(script: &str, moves: &str) -> Outcome {
    replay(script, moves).unwrap().outcome()
}

/// The length of the game after `moves`, written out in every metric.
fn lengths(script: &str, moves: &str) -> String {
    let counts = replay(script, moves).unwrap().counts();
    format!(
        "moves {}, slides {}, steps {}",
        counts.moves, counts.slides, counts.steps
    )
}

/// The index of each piece's kind.
fn kinds(script: &str) -> Vec<usize> {
    let board = load(script).board;
    board
        .pieces()
        .map(|piece| board[piece].kind.index())
        .collect()
}

#[test]
fn a_block_steps_only_into_free_cells() {
    let script = blocks("AA_/A+B/___", "", NEVER_WON);
    assert_eq!(after(&script, "B:DL"), "AA_/A+_/_B_");
    assert_eq!(after(&script, "A:R"), "a wall is in the way");
    assert_eq!(after(&script, "B:R"), "the board ends there");
    assert_eq!(after(&script, "B:UL"), "piece A is in the way");
}

#[test]
fn counts_follow_the_steps_however_they_are_typed() {
    let script = blocks("A__/___/B__", "", NEVER_WON);
    assert_eq!(lengths(&script, "A:RRD"), "moves 1, slides 2, steps 3");
    assert_eq!(
        lengths(&script, "A:R A:R A:D"),
        "moves 1, slides 2, steps 3"
    );
    assert_eq!(lengths(&script, "A:r,r,d"), "moves 1, slides 2, steps 3");
    assert_eq!(lengths(&script, "A:RL"), "moves 1, slides 2, steps 2");
    assert_eq!(
        lengths(&script, "A:R B:R A:R"),
        "moves 3, slides 3, steps 3"
    );
}

#[test]
fn a_finish_can_ask_for_a_cell_to_be_empty_and_its_top_row_counts() {
    let script = blocks("_AB/___", "A._/...", "");
    assert_eq!(outcome(&script, "A:L"), Outcome::Open);
    assert_eq!(outcome(&script, "B:D"), Outcome::Open);
    assert_eq!(outcome(&script, "A:L B:D"), Outcome::Won);
}

#[test]
fn a_target_takes_any_piece_of_its_kind_and_no_other() {
    let different_kinds = blocks("AB_", "..A", "");
    assert_eq!(outcome(&different_kinds, "B:R"), Outcome::Open);

    let same_kind = blocks("AB_", "..A", "kinds = { A = 'twin', B = 'twin' }");
    assert_eq!(outcome(&same_kind, "B:R"), Outcome::Won);
}

#[test]
fn blocks_of_one_shape_are_one_kind_until_a_hook_could_tell_them_apart() {
    let script_with = |fields: &str| blocks("ABC/DD_", "..A/...", fields);
    assert_eq!(kinds(&script_with("")), [0, 1, 1, 3]);
    assert_eq!(kinds(&script_with(NEVER_WON)), [0, 1, 2, 3]);

    let hook_and_kinds = format!("{NEVER_WON} kinds = 'shape'");
    assert_eq!(kinds(&script_with(&hook_and_kinds)), [0, 1, 1, 3]);
}

#[test]
fn a_car_keeps_to_its_lane_and_to_the_script_s_own_rule() {
    let script = "return require 'rules.cars' {
          title = 'Test', start = 'AA_B/___B/C___/____', finish = '..AA/..../..../....',
          can_step = function(car, direction) return car.id ~= 'C' or direction == 'D' end,
        }";
    assert_eq!(after(script, "A:R B:D C:D"), "_AA_/___B/___B/C___");
    for moves in ["A:D", "B:DL", "C:R", "C:U"] {
        assert_eq!(after(script, moves), FORBIDDEN, "{moves}");
    }
}

#[test]
fn can_step_sees_the_tags_of_the_cells_ahead() {
    let fields = "tags = { gate = '.x/..' },
        can_step = function(piece, _, cells) return piece.id == 'A' or not cells[1].tags.gate end";
    let script = blocks("A_/_B", ".A/..", fields);
    assert_eq!(after(&script, "A:R"), "_A/_B");
    assert_eq!(after(&script, "B:U"), FORBIDDEN);
}

#[test]
fn can_step_is_called_once_for_each_kind_and_reachable_placement_and_never_in_play() {
    let fields = "kinds = 'shape',
        can_step = function(_, direction, cells)
          print(direction .. cells[1].id)
          return true
        end";
    let script = blocks("AB_+_", "", &format!("{NEVER_WON} {fields}"));
    let folder = Folder::new();
    folder.write("test.lua", script);

    let ran = folder.run(&["replay", "test.lua", "--moves", "B:R A:R A:L B:L"]);
    assert_eq!(ran.status, Some(0));
    let mut calls: Vec<&str> = ran.err.lines().collect();
    calls.sort_unstable();
    assert_eq!(calls, ["Lr1c1", "Lr1c2", "Rr1c2", "Rr1c3"]);
}

#[test]
fn can_step_applies_to_a_piece_that_a_hook_has_put_where_it_could_not_slide() {
    let fields = "can_step = function(_, direction) return direction == 'L' end,
        move = function(board, piece, direction)
          if direction == 'U' then
            board:place(piece, board:cell 'r1c4')
          else
            return board:step(piece, direction)
          end
        end";
    let script = blocks("A+___", "", &format!("{NEVER_WON} {fields}"));
    assert_eq!(after(&script, "A:UL"), "_+A__");
    assert_eq!(after(&script, "A:UR"), FORBIDDEN);
}

#[test]
fn one_call_of_a_move_hook_is_one_step() {
    let glide = "move = function(board, piece, direction)
          while board:step(piece, direction) do end
        end";
    let script = blocks("A__B_", "....A", glide);
    assert_eq!(after(&script, "A:R"), "__AB_");
    assert_eq!(replay(&script, "A:R").unwrap().counts().steps, 1);
    assert_eq!(after(&script, "A:RR"), NO_CHANGE);
}

#[test]
fn a_move_hook_that_ends_where_it_began_is_refused() {
    let there_and_back = "move = function(board, piece)
          board:step(piece, 'R')
          board:stage()
          board:step(piece, 'L')
        end";
    let script = blocks("A_", ".A", there_and_back);
    assert_eq!(after(&script, "A:R"), NO_CHANGE);
}

#[test]
fn a_move_hook_refuses_with_its_own_reason() {
    let refuse = "move = function(board, piece, direction)
          board:step(piece, direction)
          return false, 'not today'
        end";
    let script = blocks("A_", ".A", refuse);
    assert_eq!(after(&script, "A:R"), "not today");
}

#[test]
fn a_move_hook_can_grab_a_cell_and_pass_pieces_over_one_another() {
    let rotate = "grab = { 'r1c1' },
        directions = { { name = 'CW' }, { name = 'U' }, { name = 'D' }, { name = 'L' }, { name = 'R' } },
        move = function(board, cell)
          local ring = { cell, cell.links.R, cell.links.R.links.D, cell.links.D }
          local pieces = { board:at(ring[1]), board:at(ring[2]), board:at(ring[3]), board:at(ring[4]) }
          for index, piece in ipairs(pieces) do
            board:place(piece, ring[index % 4 + 1])
          end
        end";
    let script = blocks("AB/CD", "DC/BA", rotate);
    assert_eq!(after(&script, "r1c1:CW"), "CA/DB");
    assert_eq!(outcome(&script, "r1c1:CW,CW"), Outcome::Won);
    assert_eq!(
        after(&script, "A:CW"),
        "this puzzle does not let a player grab that"
    );
}

#[test]
fn a_move_hook_can_grab_the_board_and_each_such_step_is_a_move() {
    let tilt = "grab = 'board',
        move = function(board, _, direction)
          for _ = 1, 2 do
            for _, piece in ipairs(board.pieces) do
              while board:step(piece, direction) do end
            end
          end
        end";
    let script = blocks("A_B_/____", "..../A...", tilt);
    assert_eq!(after(&script, "*:RD"), "____/__AB");

    let script = blocks("A_B_/____", "..../.A..", tilt);
    assert_eq!(lengths(&script, "*:RDL"), "moves 3, slides 3, steps 3");
}

#[test]
fn pieces_come_and_go_with_their_properties_and_variables_and_undo_restores_them() {
    let script = "local grid = require 'slidebox.grid'
        local cells = grid.cells(3, 1)
        return {
          title = 'Test',
          cells = cells,
          directions = grid.directions(),
          variables = { drops = 0 },
          pieces = {
            { id = 'A', start = { cells[1] }, properties = { fuel = 2 } },
            { id = 'x', kind = 'drop' },
          },
          move = function(board, piece, direction)
            local from = board:where(piece)
            if not board:step(piece, direction) then
              return false
            end
            board:set_property(piece, 'fuel', board:property(piece, 'fuel') - 1)
            if board:add('drop', from) then
              board:set_variable('drops', board:variable 'drops' + 1)
            end
            if board:property(piece, 'fuel') == 0 then
              board:stage()
              board:remove(piece)
            end
          end,
          won = function(board) return board:variable 'drops' > 1 end,
          lost = function(board) return #board:where(board:piece 'A') == 0 end,
        }";
    assert_eq!(after(script, "A:R"), "xA_");

    let mut game = replay(script, "A:R A:R").unwrap();
    assert_eq!(drawn(game.puzzle(), game.position()), "x__");
    assert_eq!(game.outcome(), Outcome::Lost);
    let drops = game.position().value(0);
    let fuel = game.position().value(1);
    assert_eq!(drops, 1);
    assert_eq!(fuel, 0);

    assert!(game.undo(Time::ZERO).is_some());
    assert!(game.undo(Time::ZERO).is_some());
    assert!(game.undo(Time::ZERO).is_none());
    assert_eq!(*game.position(), game.puzzle().start);
}

#[test]
fn a_piece_can_be_placed_where_another_was() {
    let swap = "move = function(board)
          local a = board.pieces[1]
          local b = board.pieces[2]
          local cells_of_a = board:where(a)
          local cells_of_b = board:where(b)
          board:place(a, cells_of_b)
          board:place(b, cells_of_a)
        end";
    let script = blocks("AA_/BB_", ".../.AA", swap);
    assert_eq!(after(&script, "A:D"), "BB_/AA_");
}

#[test]
fn no_step_follows_a_loss_however_the_steps_are_grouped() {
    let lost_in_the_middle = "lost = function(board) return board:at(board.cells[2]) end";
    let script = blocks("A__", "..A", lost_in_the_middle);
    assert_eq!(outcome(&script, "A:R"), Outcome::Lost);
    assert_eq!(after(&script, "A:RR"), "the game is lost");
    assert_eq!(after(&script, "A:R A:R"), "the game is lost");
}

#[test]
fn a_won_hook_replaces_the_order_of_the_tiles() {
    let fields = "shuffle = false, won = function(board) return not board:at(board.cells[1]) end";
    let script = tiles(2, 2, fields);
    assert_eq!(outcome(&script, "3:R 1:D"), Outcome::Won);
}

#[test]
fn a_board_need_not_be_a_grid() {
    let script = include_str!("../fixtures/hexagons.lua");
    assert_eq!(after(script, "A:NE"), "+B_/BA_/__+");
    assert_eq!(outcome(script, "A:NE,E"), Outcome::Won);
    assert_eq!(after(script, "A:NW"), "piece B is in the way");
}

/// Asserts that a move fails with `expected` if the `move` hook, which begins on line 2 of its
/// script, has `statement` on line 3.
#[track_caller]
fn assert_move_hook_fails(statement: &str, expected: &str) {
    let fields =
        format!("variables = {{ n = 0 }}, move = function(board, piece)\n{statement}\nend");
    let script = blocks("AB+_", "...A", &fields);
    let message = after(&script, "A:R");
    assert!(message.ends_with(expected), "{message}");
}

#[test]
fn a_hook_that_misuses_the_board_fails_with_its_line() {
    assert_move_hook_fails(
        "board:place(piece, board.cells[2])",
        "test.lua:2: pieces B and A both end up on cell r1c2",
    );
    assert_move_hook_fails(
        "board:place(piece, board.cells[3])",
        "test.lua:3: piece A is placed on the wall at r1c3",
    );
    assert_move_hook_fails(
        "board:place(piece, board.cells[9])",
        "test.lua:3: expected a cell of this board, not nil",
    );
    assert_move_hook_fails(
        "board:step('A', 'R')",
        "test.lua:3: expected a piece of this board, not \"A\"; write board:piece(\"A\")",
    );
    assert_move_hook_fails(
        "board:step(piece, 'right')",
        "test.lua:3: expected the name of one of this board's directions, not \"right\"",
    );
    assert_move_hook_fails(
        "board.step(piece, 'R')",
        "test.lua:3: write board:step(…), with a colon",
    );
    assert_move_hook_fails(
        "board:set_variable('score', 1)",
        "test.lua:3: 'score' is not declared in variables",
    );
    assert_move_hook_fails(
        "board:set_variable('n', 0 / 0)",
        "test.lua:3: expected a whole number of 32 bits, not NaN",
    );
    assert_move_hook_fails(
        "for n = 1, 999 do board:set_variable('n', n) board:stage() end",
        "test.lua:3: a move has at most 256 stages",
    );
    assert_move_hook_fails(
        "require 'rules.tiles'",
        "test.lua:3: require belongs at the top of a script",
    );
}

#[test]
fn any_on_finds_a_kind_on_one_cell_or_on_a_list_after_the_edits_so_far() {
    let fields = "kinds = { B = 'box', C = 'box' },
        move = function(board, piece, way)
          local cells = board.cells
          assert(board:any_on('box', cells[3]) and not board:any_on('box', cells[1]))
          assert(not board:any_on('box', {}) and not board:any_on('box', { cells[1], cells[2] }))
          board:step(piece, way)
          assert(board:any_on('box', { cells[1], cells[2] }) and not board:any_on('box', cells[3]))
        end";
    assert_eq!(after(&blocks("A_BC", ".A..", fields), "B:L"), "AB_C");
}

#[test]
fn any_on_names_a_kind_that_no_piece_has() {
    let fields = "move = function(board) board:any_on('bx', board.cells) end";
    let error = replay(&blocks("A_", ".A", fields), "A:R").err().unwrap();
    assert!(
        error.contains("expected the kind of one of the pieces"),
        "{error}"
    );
}
