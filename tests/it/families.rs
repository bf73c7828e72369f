//! Each rule plugin's rule, and the drags, keys and animation that the host gives it.

use slidebox::app::Event;
use slidebox::app::play::Command;
use slidebox::puzzle::Outcome;

use crate::support::{Player, after, replay};

fn script(plugin: &str, fields: &str) -> String {
    format!("return require 'rules.{plugin}' {{ title = 'Test', {fields} }}")
}

fn unshuffled(plugin: &str) -> String {
    script(plugin, "columns = 3, rows = 3, shuffle = false")
}

#[test]
fn each_plugin_moves_and_refuses_as_its_family_does() {
    let gate = script(
        "gates",
        "start = 'A_/_B', finish = '../A.', tags = { gate = '.A/..' }",
    );
    let arrow = script(
        "gates",
        "start = 'A__', finish = '..A', tags = { arrow = '.>.' }",
    );
    let glide = script("glide", "start = 'A__B', finish = '..A.'");
    let crates = script("crates", "start = 'PA__/____', finish = '...A/....'");
    let gems = script("gems", "start = 'R_G/+_+/+R+/+G+'");
    let hex = script("hex", "start = 'A_/___', finish = '../..A'");
    for (script, moves, result) in [
        (&gate, "A:R", "_A/_B"),
        (&gate, "B:U", "the rules do not let it go that way"),
        (&arrow, "A:RR", "__A"),
        (&arrow, "A:RL", "the rules do not let it go that way"),
        (&unshuffled("torus"), "1:L 5:U", "2 5 1/4 8 6/7 3 9"),
        (&unshuffled("twiddle"), "r1c1:CW", "4 1 3/5 2 6/7 8 9"),
        (
            &unshuffled("twiddle"),
            "r3c3:CW",
            "this puzzle does not let a player grab that",
        ),
        (&glide, "A:R", "__AB"),
        (&glide, "B:L A:R", "it would change nothing"),
        (&glide, "A:RL", "Nothing is there to stop it."),
        (
            &script("tilt", "start = 'AB__/C_+_', finish = '...A/....'"),
            "*:R",
            "__AB/_C+_",
        ),
        (&crates, "P:RR", "__PA/____"),
        (
            &crates,
            "A:R",
            "this puzzle does not let a player grab that",
        ),
        (&gems, "R1:R", "_ _ G2/+ _ +/+ _ +/+ G4 +"),
        (&hex, "A:E,SE", "+_+_+/_+_+A"),
    ] {
        assert_eq!(
            after(script, moves).replace(' ', ""),
            result.replace(' ', ""),
            "{script} {moves}"
        );
    }
}

#[test]
fn wins_and_losses_follow_each_family_s_rule() {
    let twins = script("words", "start = 'OO/_N', finish = 'ON/O_'");
    let magic = script(
        "magic",
        "size = 3, shuffle = function(board)
        for cell, id in ipairs { 7, 5, 0, 2, 4, 6, 3, 8, 1 } do
          if id > 0 then board:place(board:piece(id), board.cells[cell]) end
        end end",
    );
    for (script, moves, outcome) in [
        (&twins, "O1:D O2:L N:U", Outcome::Won),
        (&magic, "5:R", Outcome::Won),
        (&magic, "6:U", Outcome::Open),
        (
            &script("crates", "start = '___/PA_/___', finish = '.A./.../...'"),
            "P:R",
            Outcome::Lost,
        ),
        (&script("gems", "start = 'R_R_R'"), "R1:R", Outcome::Lost),
    ] {
        assert_eq!(
            replay(script, moves).unwrap().outcome(),
            outcome,
            "{script} {moves}"
        );
    }
}

#[test]
fn a_dragged_row_follows_the_pointer_and_a_tile_wraps_by_the_short_way() {
    let mut player = Player::new(&unshuffled("torus"));
    player.press((0.0, 0.0)).point((0.3, 0.0));
    assert_eq!(
        [player.shown("1"), player.shown("3")],
        [(0.3, 0.0), (2.3, 0.0)]
    );
    player.point((1.0, 0.0)).release().wait(1000);
    assert_eq!(player.board(), "312/456/789");
    player.keys("ctrl+z");
    assert!(player.wait(20).shown("3").0 > 2.0);
}

#[test]
fn a_click_on_a_stud_turns_its_block_and_a_right_click_turns_it_back() {
    let mut player = Player::new(&unshuffled("twiddle"));
    assert_eq!(
        player.click((1.5, 0.5)).click((0.5, 1.5)).board(),
        "152/743/869"
    );
    player.send(Event::RightClick);
    assert_eq!(player.board(), "152/463/789");
}

#[test]
fn keys_and_swipes_tilt_the_board_and_drive_the_porter() {
    let mut player = Player::new(&script(
        "tilt",
        "start = 'A__/___/___', finish = '.../.A./...'",
    ));
    player.keys("Right");
    assert_eq!(
        player.press((1.0, 1.0)).point((1.0, 1.8)).release().board(),
        "___/___/__A"
    );
    let mut player = Player::bundled("box-room");
    player.keys("Left");
    assert_eq!(player.board(), "_+__/_A__/__B_/_P_+");
}

#[test]
fn a_ring_is_turned_by_dragging_one_of_its_balls() {
    let rings = script("rings", "shuffle = false");
    let mut player = Player::new(&rings);
    let board = player.game().puzzle().board.clone();
    for (id, events) in [
        ("L7", vec![Event::PointerDown]),
        ("L8", vec![Event::PointerUp]),
    ] {
        let slot = board[board.cell_named(id).unwrap()].slot.bounds();
        player.send(Event::PointerMoved(player.play().on_screen(slot).centre()));
        events.into_iter().for_each(|event| _ = player.send(event));
    }
    assert_eq!(player.board(), after(&rings, "*:LCW"));
}

#[test]
fn a_variable_with_a_gauge_is_shown() {
    let mut player = Player::new(&script("gems", "start = 'R_R/+++/G_G'"));
    player.assert_shows("GEMS 4");
    player
        .press((0.0, 0.0))
        .point((1.0, 0.0))
        .release()
        .assert_shows("GEMS 2");
}

#[test]
fn the_size_is_chosen_in_the_game_from_2_to_20() {
    let mut player = Player::bundled("tiles");
    let size = |player: &Player| {
        let rows = player.game().position().rows(&player.game().puzzle().board);
        (rows[0].len(), rows.len())
    };
    player.keys("- - -");
    assert_eq!(
        size(player.click_button(Command::Choose {
            param: 1,
            forward: true
        })),
        (2, 4)
    );
    player.keys(&"= ] ".repeat(19));
    assert_eq!(size(&player), (20, 20));
}
