//! The model: plain steps, `can_step` tables, the `move` hook, goals and counts.

use slidebox::puzzle::Outcome;

use crate::support::{Folder, after, blocks, drawn, load, replay, tiles};

const NEVER: &str = "won = function() return false end,";

fn outcome(script: &str, moves: &str) -> Outcome {
    replay(script, moves).unwrap().outcome()
}

#[test]
fn a_block_steps_only_into_free_cells() {
    let script = blocks("AA_/A+B/___", "", NEVER);
    assert_eq!(after(&script, "B:DL"), "AA_/A+_/_B_");
    assert_eq!(after(&script, "A:R"), "a wall is in the way");
    assert_eq!(after(&script, "B:R"), "the board ends there");
    assert_eq!(after(&script, "B:UL"), "piece A is in the way");
}

#[test]
fn counts_follow_the_steps_however_they_are_typed() {
    let script = blocks("A__/___/B__", "", NEVER);
    for (moves, expected) in [
        ("A:RRD", (1, 2, 3)),
        ("A:R A:R A:D", (1, 2, 3)),
        ("A:r,r,d", (1, 2, 3)),
        ("A:RL", (1, 2, 2)),
        ("A:R B:R A:R", (3, 3, 3)),
    ] {
        let counts = replay(&script, moves).unwrap().counts();
        assert_eq!(
            (counts.moves, counts.slides, counts.steps),
            expected,
            "{moves}"
        );
    }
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
    assert_eq!(outcome(&blocks("AB_", "..A", ""), "B:R"), Outcome::Open);
    assert_eq!(
        outcome(
            &blocks("AB_", "..A", "kinds = { A = 'twin', B = 'twin' }"),
            "B:R"
        ),
        Outcome::Won
    );
}

#[test]
fn blocks_are_alike_by_shape_until_a_hook_could_tell_them_apart() {
    let kinds = |fields: &str| {
        let board = load(&blocks("ABC/DD_", "..A/...", fields)).board;
        board
            .pieces()
            .map(|piece| board[piece].kind.index())
            .collect::<Vec<_>>()
    };
    assert_eq!(kinds(""), [0, 1, 1, 3]);
    assert_eq!(kinds(NEVER), [0, 1, 2, 3]);
    assert_eq!(kinds(&format!("{NEVER} kinds = 'shape'")), [0, 1, 1, 3]);
}

#[test]
fn a_car_keeps_to_its_lane_and_to_the_script_s_own_rule() {
    let rule = "can_step = function(car, way) return car.id ~= 'C' or way == 'D' end";
    let script =
        blocks("AA_B/___B/C___/____", "..AA/..../..../....", rule).replace("blocks", "cars");
    assert_eq!(after(&script, "A:R B:D C:D"), "_AA_/___B/___B/C___");
    for moves in ["A:D", "B:DL", "C:R", "C:U"] {
        assert_eq!(
            after(&script, moves),
            "the rules do not let it go that way",
            "{moves}"
        );
    }
}

#[test]
fn can_step_sees_the_tags_of_the_cells_ahead() {
    let gate = "tags = { gate = '.x/..' },
        can_step = function(piece, _, cells) return piece.id == 'A' or not cells[1].tags.gate end";
    let script = blocks("A_/_B", ".A/..", gate);
    assert_eq!(after(&script, "A:R"), "_A/_B");
    assert_eq!(after(&script, "B:U"), "the rules do not let it go that way");
}

#[test]
fn can_step_is_asked_once_for_each_kind_and_reachable_placement_and_never_in_play() {
    let folder = Folder::new();
    let rule = "kinds = 'shape', can_step = function(_, way, cells) print(way .. cells[1].id) return true end,";
    folder.write("test.lua", blocks("AB_+_", "", &format!("{NEVER} {rule}")));
    let ran = folder.run(&["replay", "test.lua", "--moves", "B:R A:R A:L B:L"]);
    let mut asked: Vec<&str> = ran.err.lines().collect();
    asked.sort_unstable();
    assert_eq!(
        (ran.status, asked),
        (Some(0), vec!["Lr1c1", "Lr1c2", "Rr1c2", "Rr1c3"])
    );
}

#[test]
fn can_step_holds_for_a_piece_that_a_hook_has_put_out_of_its_reach() {
    let rules = "can_step = function(_, way) return way == 'L' end,
        move = function(board, piece, way)
          if way == 'U' then board:place(piece, board:cell 'r1c4') else return board:step(piece, way) end
        end,";
    let script = blocks("A+___", "", &format!("{NEVER} {rules}"));
    assert_eq!(after(&script, "A:UL"), "_+A__");
    assert_eq!(
        after(&script, "A:UR"),
        "the rules do not let it go that way"
    );
}

#[test]
fn one_call_of_a_move_hook_is_one_step_and_must_change_something() {
    let script = blocks(
        "A__B_",
        "....A",
        "move = function(board, piece, way) while board:step(piece, way) do end end",
    );
    assert_eq!(after(&script, "A:R"), "__AB_");
    assert_eq!(replay(&script, "A:R").unwrap().counts().steps, 1);
    assert_eq!(after(&script, "A:RR"), "it would change nothing");

    let there_and_back =
        "move = function(b, piece) b:step(piece, 'R') b:stage() b:step(piece, 'L') end";
    assert_eq!(
        after(&blocks("A_", ".A", there_and_back), "A:R"),
        "it would change nothing"
    );
}

#[test]
fn a_move_hook_refuses_with_its_own_reason() {
    let rule =
        "move = function(board, piece, way) board:step(piece, way) return false, 'not today' end";
    assert_eq!(after(&blocks("A_", ".A", rule), "A:R"), "not today");
}

#[test]
fn a_move_hook_can_grab_a_cell_and_pass_pieces_over_one_another() {
    let rule = "grab = { 'r1c1' }, directions = { { name = 'CW' }, { name = 'U' }, { name = 'D' }, { name = 'L' }, { name = 'R' } },
        move = function(board, cell)
          local ring = { cell, cell.links.R, cell.links.R.links.D, cell.links.D }
          local pieces = { board:at(ring[1]), board:at(ring[2]), board:at(ring[3]), board:at(ring[4]) }
          for index, piece in ipairs(pieces) do board:place(piece, ring[index % 4 + 1]) end
        end";
    let script = blocks("AB/CD", "DC/BA", rule);
    assert_eq!(after(&script, "r1c1:CW"), "CA/DB");
    assert_eq!(outcome(&script, "r1c1:CW,CW"), Outcome::Won);
    assert_eq!(
        after(&script, "A:CW"),
        "this puzzle does not let a player grab that"
    );
}

#[test]
fn a_move_hook_can_grab_the_board() {
    let rule = "grab = 'board', move = function(board, _, way)
          for _ = 1, 2 do for _, piece in ipairs(board.pieces) do while board:step(piece, way) do end end end
        end";
    assert_eq!(
        after(&blocks("A_B_/____", "..../A...", rule), "*:RD"),
        "____/__AB"
    );
    let counts = replay(&blocks("A_B_/____", "..../.A..", rule), "*:RDL")
        .unwrap()
        .counts();
    assert_eq!((counts.moves, counts.slides, counts.steps), (3, 3, 3));
}

#[test]
fn pieces_come_and_go_with_their_properties_and_variables_and_undo_restores_them() {
    let script = "local grid = require 'slidebox.grid'
        local cells = grid.cells(3, 1)
        return {
          title = 'Test', cells = cells, directions = grid.directions(), variables = { drops = 0 },
          pieces = { { id = 'A', start = { cells[1] }, properties = { fuel = 2 } }, { id = 'x', kind = 'drop' } },
          move = function(board, piece, way)
            local from = board:where(piece)
            if not board:step(piece, way) then return false end
            board:set_property(piece, 'fuel', board:property(piece, 'fuel') - 1)
            if board:add('drop', from) then board:set_variable('drops', board:variable 'drops' + 1) end
            if board:property(piece, 'fuel') == 0 then board:stage() board:remove(piece) end
          end,
          won = function(board) return board:variable 'drops' > 1 end,
          lost = function(board) return #board:where(board:piece 'A') == 0 end,
        }";
    assert_eq!(after(script, "A:R"), "xA_");
    let mut game = replay(script, "A:R A:R").unwrap();
    assert_eq!(
        (
            drawn(game.puzzle(), game.position()).as_str(),
            game.outcome()
        ),
        ("x__", Outcome::Lost)
    );
    assert_eq!([game.position().value(0), game.position().value(1)], [1, 0]);
    while game.undo(Default::default()).is_some() {}
    assert_eq!(*game.position(), game.puzzle().start);
}

#[test]
fn a_piece_can_be_placed_where_another_was() {
    let swap = "move = function(board)
          local a, b = table.unpack(board.pieces)
          local first, second = board:where(a), board:where(b)
          board:place(a, second) board:place(b, first)
        end";
    assert_eq!(after(&blocks("AA_/BB_", ".../.AA", swap), "A:D"), "BB_/AA_");
}

#[test]
fn no_step_follows_a_loss_however_the_steps_are_grouped() {
    let script = blocks(
        "A__",
        "..A",
        "lost = function(board) return board:at(board.cells[2]) end",
    );
    assert_eq!(outcome(&script, "A:R"), Outcome::Lost);
    assert_eq!(
        [after(&script, "A:RR"), after(&script, "A:R A:R")],
        ["the game is lost"; 2]
    );
}

#[test]
fn a_won_hook_replaces_the_order_of_the_tiles() {
    let script = tiles(
        2,
        2,
        "shuffle = false, won = function(board) return not board:at(board.cells[1]) end",
    );
    assert_eq!(outcome(&script, "3:R 1:D"), Outcome::Won);
}

#[test]
fn a_board_need_not_be_a_grid() {
    let script = include_str!("../fixtures/hexagons.lua");
    assert_eq!(after(script, "A:NE"), "+B_/BA_/__+");
    assert_eq!(outcome(script, "A:NE,E"), Outcome::Won);
    assert_eq!(after(script, "A:NW"), "piece B is in the way");
}

#[test]
fn a_hook_that_breaks_the_board_is_a_fault_at_its_line() {
    for (edit, diagnostic) in [
        (
            "board:place(piece, board.cells[2])",
            "test.lua:2: pieces B and A both end up on cell r1c2",
        ),
        (
            "board:place(piece, board.cells[3])",
            "test.lua:3: piece A is placed on the wall at r1c3",
        ),
        (
            "board:place(piece, board.cells[9])",
            "test.lua:3: expected a cell of this board, not nil",
        ),
        (
            "board:step('A', 'R')",
            "test.lua:3: expected a piece of this board, not \"A\"; write board:piece(\"A\")",
        ),
        (
            "board:step(piece, 'right')",
            "test.lua:3: expected the name of one of this board's directions, not \"right\"",
        ),
        (
            "board.step(piece, 'R')",
            "test.lua:3: write board:step(…), with a colon",
        ),
        (
            "board:set_variable('score', 1)",
            "test.lua:3: 'score' is not declared in variables",
        ),
        (
            "board:set_variable('n', 0 / 0)",
            "test.lua:3: expected a whole number of 32 bits, not NaN",
        ),
        (
            "for n = 1, 999 do board:set_variable('n', n) board:stage() end",
            "test.lua:3: a move has at most 256 stages",
        ),
        (
            "require 'rules.tiles'",
            "test.lua:3: require belongs at the top of a script",
        ),
    ] {
        let rule = format!("variables = {{ n = 0 }}, move = function(board, piece)\n{edit}\nend");
        let got = after(&blocks("AB+_", "...A", &rule), "A:R");
        assert!(got.ends_with(diagnostic), "{got}");
    }
}
