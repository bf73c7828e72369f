//! Changes of look, angle and shape, and pieces that come and go, frame by frame.

use super::helpers::{GREEN, LABEL_IS_COLUMN, color_at, endless, labels_of, sprites_of};
use crate::support::Player;

/// The angle at which the only sprite of piece A is shown.
fn shown_angle(player: &Player) -> f32 {
    let sprites = sprites_of(player, "A");
    assert_eq!(sprites.len(), 1);
    let layer = &sprites[0].layer;
    (layer.look.angle + layer.extra_angle)
        .rem_euclid(360.0)
        .round()
}

/// The column of the middle of each sprite of the piece with this id, counted from 0.
fn columns_of(player: &Player, id: &str) -> Vec<f32> {
    let sprites = sprites_of(player, id);
    let centres = sprites.iter().map(|sprite| sprite.pose.rect.centre().x);
    centres
        .map(|x| ((x - 0.5) * 100.0).round() / 100.0)
        .collect()
}

#[test]
fn each_look_fades_in_during_its_own_stage_and_undo_runs_backwards() {
    let moves_twice = "move = function(board, piece, way)
        board:step(piece, way) board:stage() board:step(piece, way) end";
    let mut player = Player::new(&endless("A__", &format!("{LABEL_IS_COLUMN} {moves_twice}")));
    assert_eq!(labels_of(player.keys("Right"), "A"), ["1"]);
    assert_eq!(labels_of(player.wait(50), "A"), ["1", "2"]);
    assert_eq!(labels_of(player.wait(100), "A"), ["2", "3"]);
    assert_eq!(labels_of(player.wait(50), "A"), ["3"]);

    assert_eq!(labels_of(player.keys("ctrl+z").wait(50), "A"), ["3", "2"]);
    assert_eq!(labels_of(player.wait(100), "A"), ["2", "1"]);
}

#[test]
fn a_stage_that_changes_only_a_floor_takes_its_time() {
    let fields = "variables = { lit = 0 },
        move = function(board, piece, way)
          board:set_variable('lit', 1) board:stage() board:step(piece, way)
        end,
        floor = function(board)
          if board:variable 'lit' == 1 then return { color = '#00ff00' } end
        end";
    let mut player = Player::new(&endless("A__", fields));
    let [_, unlit, _] = color_at(&player, (2.0, 0.0));
    let [_, half_lit, _] = color_at(player.keys("Right").wait(25), (2.0, 0.0));
    assert!(unlit < half_lit && half_lit < 255);
    assert_eq!(color_at(player.wait(75), (2.0, 0.0)), GREEN);
    assert_eq!(player.shown("A"), (0.0, 0.0));
    assert_eq!(player.wait(50).shown("A"), (0.5, 0.0));
}

#[test]
fn an_angle_turns_by_the_shorter_way() {
    let fields = "look = function(board, piece)
        return { angle = board:where(piece)[1].column == 1 and -60 or 40 } end";
    let mut player = Player::new(&endless("A_", fields));
    assert_eq!(shown_angle(&player), 300.0);
    assert_eq!(shown_angle(player.keys("Right").wait(20)), 320.0);
    assert_eq!(shown_angle(player.wait(60)), 20.0);
    assert_eq!(shown_angle(player.wait(20)), 40.0);
}

#[test]
fn a_decal_is_seen_halfway_through_its_turn() {
    let fields = "floor = function(board, cell)
          local angle = board:at(board:cell 'r1c1') and 0 or 90
          local bar = { x = 0, y = 0.4, width = 1, height = 0.2, color = '#00ff00', angle = angle }
          if cell.column == 3 then return { decals = { bar } } end
        end";
    let mut player = Player::new(&endless("A__", fields));
    let spots = [(2.3, 0.0), (2.25, 0.25), (2.0, 0.3)];
    let green_spots = |player: &Player| spots.map(|spot| color_at(player, spot) == GREEN);
    assert_eq!(green_spots(&player), [true, false, false]);
    assert_eq!(
        green_spots(player.keys("Right").wait(50)),
        [false, true, false]
    );
    assert_eq!(green_spots(player.wait(50)), [false, false, true]);
}

#[test]
fn a_removed_piece_slides_to_its_cell_and_undo_brings_it_back_from_there() {
    let fields =
        "grab = { 'A' }, move = function(board, piece) board:remove(piece, board:cell 'r1c3') end";
    let mut player = Player::new(&endless("A_B", fields));
    assert_eq!(player.keys("Right").board(), "__B");
    assert_eq!(columns_of(player.wait(50), "A"), [1.0]);
    assert_eq!(player.pose("A").presence, 1.0);
    assert_eq!(columns_of(player.wait(100), "A"), [2.0]);
    assert_eq!(player.pose("A").presence, 0.5);
    assert!(sprites_of(player.wait(50), "A").is_empty());

    assert_eq!(columns_of(player.keys("ctrl+z").wait(25), "A"), [1.5]);
}

#[test]
fn a_piece_that_is_removed_and_added_at_once_appears_in_place() {
    let fields = "kinds = { A = 'tile' }, move = function(board, piece)
        board:remove(piece, board:cell 'r1c2') board:add('tile', board:cell 'r1c4') end";
    let mut player = Player::new(&endless("A___", fields));
    assert_eq!(columns_of(player.keys("Right").wait(50), "A"), [0.5, 3.0]);
    assert_eq!(columns_of(player.wait(500), "A"), [3.0]);
}

#[test]
fn a_piece_that_is_removed_and_placed_at_once_slides() {
    let fields = "move = function(board, piece)
        board:remove(piece) board:place(piece, board:cell 'r1c3') end";
    let mut player = Player::new(&endless("A__", fields));
    assert_eq!(columns_of(player.keys("Right").wait(50), "A"), [1.0]);
}

#[test]
fn a_piece_that_changes_shape_is_never_stretched() {
    let fields = "move = function(board, piece)
        board:place(piece, { board:cell 'r1c1', board:cell 'r2c1' }) end";
    let mut player = Player::new(&endless("AA/__", fields));
    let sprites = sprites_of(player.keys("Down").wait(50), "A");
    let sizes: Vec<[f32; 2]> = sprites
        .iter()
        .map(|sprite| [sprite.pose.rect.width, sprite.pose.rect.height])
        .collect();
    assert_eq!(sizes, [[2.0, 1.0], [1.0, 2.0]]);
}

#[test]
fn quick_moves_end_in_the_look_of_the_last() {
    let mut player = Player::new(&endless("A___", LABEL_IS_COLUMN));
    for key in ["Right", "Right", "ctrl+z", "Right", "Right", "Left"] {
        player.keys(key).wait(20);
    }
    assert_eq!(labels_of(player.wait(100), "A"), ["3"]);
}

#[test]
fn a_piece_that_comes_back_before_it_has_vanished_is_shown_once() {
    let fields = "grab = { 'A' }, move = function(board, piece, way)
        board:step(piece, way) board:stage() board:step(piece, way) board:stage()
        board:remove(board:piece 'B') end";
    for key in ["ctrl+z", "r"] {
        let mut player = Player::new(&endless("A__B", fields));
        player.keys("Right").wait(20).keys(key).wait(50);
        assert_eq!(columns_of(&player, "B"), [3.0], "{key}");
    }
}

#[test]
fn a_label_stays_over_a_decal_that_turns() {
    let fields = "variables = { angle = 0 },
        move = function(board) board:set_variable('angle', 90) end,
        look = function(board)
          local angle = board:variable 'angle'
          local plate = { x = 0.1, y = 0.1, width = 0.8, height = 0.8, color = 'red', angle = angle }
          return { label = '■', label_color = '#00ff00', decals = { plate } }
        end";
    let mut player = Player::new(&endless("A_", fields));
    assert_eq!(color_at(player.keys("Right").wait(50), (0.0, 0.0)), GREEN);
}

#[test]
fn a_piece_on_offset_rows_slides_along_itself_without_a_fade() {
    let fields = "slots = function(cell)
          return { x = cell.column - cell.row % 2 / 2, y = cell.row, width = 1, height = 1 }
        end,
        move = function(board, piece)
          board:place(piece, { board:cell 'r2c1', board:cell 'r3c2' })
        end";
    let mut player = Player::new(&endless("A_/A_/__", fields));
    assert_eq!(player.keys("Down").wait(50).board(), "__/A_/_A");
    assert_eq!(sprites_of(&player, "A").len(), 1);
}
