//! The rule of each rule plugin, and the drags, keys and animation that the host gives it.

use slidebox::app::PointerEvent;
use slidebox::puzzle::Outcome;
use slidebox::ui::widgets::Part;

use crate::support::{Player, after, replay, script};

const FORBIDDEN: &str = "the rules do not let it go that way";
const NOT_GRABBABLE: &str = "this puzzle does not let a player grab that";

/// A script for a 3×3 board of numbered tiles that begin in order.
fn unshuffled(plugin: &str) -> String {
    script(plugin, "columns = 3, rows = 3, shuffle = false")
}

/// The outcome of the game after `moves`, which must be legal.
fn outcome(script: &str, moves: &str) -> Outcome {
    replay(script, moves).unwrap().outcome()
}

/// Moves the pointer to the centre of the cell with the given id.
fn point_at_cell(player: &mut Player, id: &str) {
    let board = &player.game().puzzle().board;
    let cell = board.cell_named(id).unwrap();
    let on_screen = player.play().on_screen(board[cell].slot.bounds());
    player.move_to(on_screen.centre());
}

/// The size of the board that is being played, as `COLUMNSxROWS`.
fn board_size(player: &Player) -> String {
    let game = player.game();
    let rows = game.position().rows(&game.puzzle().board);
    format!("{}x{}", rows[0].len(), rows.len())
}

#[test]
fn a_gate_lets_only_its_own_piece_through() {
    let fields = "start = 'A_/_B', finish = '../A.', tags = { gate = '.A/..' }";
    let gates = script("gates", fields);
    assert_eq!(after(&gates, "A:R"), "_A/_B");
    assert_eq!(after(&gates, "B:U"), FORBIDDEN);
}

#[test]
fn an_arrow_is_crossed_only_in_its_direction() {
    let fields = "start = 'A__', finish = '..A', tags = { arrow = '.>.' }";
    let gates = script("gates", fields);
    assert_eq!(after(&gates, "A:RR"), "__A");
    assert_eq!(after(&gates, "A:RL"), FORBIDDEN);
}

#[test]
fn the_rows_and_columns_of_a_torus_wrap_around() {
    assert_eq!(after(&unshuffled("torus"), "1:L 5:U"), "251/486/739");
}

#[test]
fn twiddle_rotates_a_block_of_tiles_that_fits_on_the_board() {
    let twiddle = unshuffled("twiddle");
    assert_eq!(after(&twiddle, "r1c1:CW"), "413/526/789");
    assert_eq!(after(&twiddle, "r3c3:CW"), NOT_GRABBABLE);
}

#[test]
fn a_gliding_piece_needs_another_piece_to_stop_it() {
    let glide = script("glide", "start = 'A__B', finish = '..A.'");
    assert_eq!(after(&glide, "A:R"), "__AB");
    assert_eq!(after(&glide, "B:L A:R"), "it would change nothing");
    assert_eq!(after(&glide, "A:RL"), "Nothing is there to stop it.");
}

#[test]
fn tilting_slides_every_piece_as_far_as_it_can_go() {
    let tilt = script("tilt", "start = 'AB__/C_+_', finish = '...A/....'");
    assert_eq!(after(&tilt, "*:R"), "__AB/_C+_");
}

#[test]
fn a_crate_moves_only_when_the_porter_pushes_it() {
    let crates = script("crates", "start = 'PA__/____', finish = '...A/....'");
    assert_eq!(after(&crates, "P:RR"), "__PA/____");
    assert_eq!(after(&crates, "A:R"), NOT_GRABBABLE);
}

#[test]
fn a_crate_that_is_pushed_where_it_cannot_reach_its_target_loses() {
    let crates = script("crates", "start = '___/PA_/___', finish = '.A./.../...'");
    assert_eq!(outcome(&crates, "P:R"), Outcome::Lost);
}

#[test]
fn gems_fall_and_vanish_when_they_touch_their_own_colour() {
    let gems = script("gems", "start = 'R_G/+_+/+R+/+G+'");
    assert_eq!(after(&gems, "R1:R"), "_ _ G2/+ _ +/+ _ +/+ G4 +");
}

#[test]
fn a_gem_that_is_left_without_a_partner_loses() {
    let gems = script("gems", "start = 'R_R_R'");
    assert_eq!(outcome(&gems, "R1:R"), Outcome::Lost);
}

#[test]
fn a_piece_on_hexagons_steps_sideways_and_diagonally() {
    let hex = script("hex", "start = 'A_/___', finish = '../..A'");
    assert_eq!(after(&hex, "A:E,SE"), "+_+_+/_+_+A");
}

#[test]
fn tiles_with_the_same_letter_are_interchangeable_in_a_word() {
    let words = script("words", "start = 'OO/_N', finish = 'ON/O_'");
    assert_eq!(outcome(&words, "O1:D O2:L N:U"), Outcome::Won);
}

#[test]
fn only_a_magic_square_wins_the_magic_puzzle() {
    let fields = "size = 3,
        shuffle = function(board)
          for cell, id in ipairs { 7, 5, 0, 2, 4, 6, 3, 8, 1 } do
            if id > 0 then
              board:place(board:piece(id), board.cells[cell])
            end
          end
        end";
    let magic = script("magic", fields);
    assert_eq!(outcome(&magic, "5:R"), Outcome::Won);
    assert_eq!(outcome(&magic, "6:U"), Outcome::Open);
}

#[test]
fn a_dragged_row_follows_the_pointer_and_a_tile_wraps_by_the_short_way() {
    let mut player = Player::new(&unshuffled("torus"));
    player.press((0.0, 0.0));
    player.point((0.3, 0.0));
    assert_eq!(player.shown("1"), (0.3, 0.0));
    assert_eq!(player.shown("3"), (2.3, 0.0));

    player.point((1.0, 0.0));
    player.release();
    player.wait(1000);
    assert_eq!(player.board(), "312/456/789");

    // Tile 3 goes back over the edge, so it comes in from beyond the last column.
    player.keys("ctrl+z");
    player.wait(20);
    let (column, _row) = player.shown("3");
    assert!(column > 2.0, "{column}");
}

#[test]
fn a_click_on_a_stud_rotates_its_block_and_a_right_click_rotates_it_back() {
    let mut player = Player::new(&unshuffled("twiddle"));
    player.click((1.5, 0.5));
    player.click((0.5, 1.5));
    assert_eq!(player.board(), "152/743/869");

    player.pointer(PointerEvent::RightClick);
    assert_eq!(player.board(), "152/463/789");
}

#[test]
fn keys_and_swipes_tilt_the_board() {
    let tilt = script("tilt", "start = 'A__/___/___', finish = '.../.A./...'");
    let mut player = Player::new(&tilt);
    player.keys("Right");
    player.press((1.0, 1.0));
    player.point((1.0, 1.8));
    player.release();
    assert_eq!(player.board(), "___/___/__A");
}

#[test]
fn arrow_keys_move_the_porter() {
    let mut player = Player::bundled("box-room");
    player.keys("Left");
    assert_eq!(player.board(), "_+__/_A__/__B_/_P_+");
}

#[test]
fn a_ring_is_rotated_by_dragging_one_of_its_balls() {
    let rings = script("rings", "shuffle = false");
    let mut player = Player::new(&rings);
    point_at_cell(&mut player, "L7");
    player.pointer(PointerEvent::Down);
    point_at_cell(&mut player, "L8");
    player.pointer(PointerEvent::Up);
    assert_eq!(player.board(), after(&rings, "*:LCW"));
}

#[test]
fn a_variable_with_a_gauge_is_shown() {
    let mut player = Player::new(&script("gems", "start = 'R_R/+++/G_G'"));
    player.assert_shows("GEMS 4");

    player.press((0.0, 0.0));
    player.point((1.0, 0.0));
    player.release();
    player.assert_shows("GEMS 2");
}

#[test]
fn the_size_is_chosen_in_the_game_from_2_to_20() {
    let mut player = Player::bundled("tiles");
    player.keys("- - -");
    player.click_part("rows", Part::Next);
    assert_eq!(board_size(&player), "2x4");

    player.keys(&"= ] ".repeat(19));
    assert_eq!(board_size(&player), "20x20");
}

#[test]
fn gems_have_eight_colours_and_each_has_its_own_mark() {
    let script = "return require 'rules.gems' { title = 'T', start = 'RGBYPOCW_W' }";
    let puzzle = crate::support::load(script);
    let looks = &puzzle.looks.own.pieces[..8];
    for (index, look) in looks.iter().enumerate() {
        for other in &looks[..index] {
            assert_ne!(look.label, other.label);
            assert_ne!(look.color, other.color);
        }
    }
    let pair = "return require 'rules.gems' { title = 'T', start = 'W_W' }";
    assert_eq!(after(pair, "W1:R"), "___");
}
