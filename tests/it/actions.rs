//! What the player is told about a script's own keys, moves in place and losses.

use crate::support::{Player, blocks};

/// A puzzle that is won by turning piece B, with the key E or a right click.
const TURNING: &str = "local puzzle = require 'rules.blocks' { title = 'Test', start = 'A_B',
      variables = { turned = 0 },
      move = function(board, piece, way)
        if way == 'TURN' then board:set_variable('turned', piece.id:byte()) end
      end,
      won = function(board) return board:variable 'turned' == ('B'):byte() end }
    table.insert(puzzle.directions, { name = 'TURN', key = 'e', click = 'right' })
    return puzzle";

#[test]
fn the_list_of_keys_has_the_puzzles_own_in_place_of_those_that_it_takes() {
    let mut plain = Player::new(&blocks("A_", ".A", ""));
    assert!(plain.keys("?").text().contains("edit this puzzle"));

    let mut player = Player::new(TURNING);
    player.keys("?").assert_shows("E or right-click");
    player.assert_shows("move TURN");
    player.assert_does_not_show("edit this puzzle");
}

#[test]
fn a_hint_for_a_move_in_place_marks_the_piece_and_names_the_key() {
    let mut player = Player::new(TURNING);
    let piece = player.spot((2.0, 0.0));
    let other = player.spot((1.0, 0.0));
    let count_items_at_piece = |player: &Player| {
        let items = player.scene().items;
        let is_at_piece = |x: f32| other.x < x && x < piece.x;
        items
            .iter()
            .filter(|item| is_at_piece(item.at.x) && item.at.y < piece.y)
            .count()
    };
    let before = count_items_at_piece(&player);
    player
        .keys("h")
        .assert_shows("makes this move: E or right-click.");
    assert_eq!(count_items_at_piece(&player), before + 1);
}

#[test]
fn an_action_that_several_pieces_can_take_asks_which() {
    Player::new(TURNING)
        .keys("e")
        .assert_shows("More than one can do that");
}

#[test]
fn a_loss_is_explained_for_as_long_as_it_lasts() {
    let fields = "lost = function(board)
        return board:at(board:cell 'r1c2') ~= nil, 'The ice broke.' end";
    let mut player = Player::new(&blocks("A__", "..A", fields));
    player.assert_does_not_show("The ice broke.");
    player
        .keys("Right")
        .assert_shows("The ice broke. Undo, or restart.");
    player.keys("ctrl+z").assert_does_not_show("The ice broke.");
}
