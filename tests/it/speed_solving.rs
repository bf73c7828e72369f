//! What a player who races the clock needs: a quick new deal, tenths, hovering and an honest pause.

use std::time::Duration;

use slidebox::app::{Event, Wake};

use crate::saves::{played, with_lane};
use crate::support::{Folder, Player, blocks, tiles};

fn with_settings(script: &str, settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.lua", script);
    folder.write("config/settings.toml", settings);
    folder
}

#[test]
fn space_deals_again_after_a_win_unless_it_is_only_being_held() {
    let shuffle = "shuffle = function(board) board:step(board:piece '3', 'R') end";
    let mut player = Player::new(&tiles(2, 2, shuffle));
    assert_eq!(player.keys("Left held+space").board(), "12/3_");
    assert_eq!(player.keys("space").board(), "12/_3");
    player
        .keys("Down")
        .wait(1000)
        .keys("Up Left")
        .assert_does_not_show("practice");

    let mut player = Player::new(&blocks("A_", ".A", ""));
    assert_eq!(player.keys("Right space").board(), "A_");
}

#[test]
fn the_clock_can_show_tenths_and_then_wakes_for_each() {
    let folder = with_settings(&blocks("A__", "..A", ""), "tenths = true");
    let mut player = played(&folder, "");
    assert_eq!(player.app.wake(player.now), Wake::Never);
    player.keys("Right").wait(3470).assert_shows("TIME 0:03.4");
    let next_tenth = player.now + Duration::from_millis(30);
    assert_eq!(player.app.wake(player.now), Wake::At(next_tenth));
}

#[test]
fn tiles_can_move_under_the_pointer_and_push_a_row() {
    let script = tiles(3, 3, "shuffle = false, won = function() end");
    let folder = with_settings(&script, "hover = true");
    let mut player = played(&folder, "");
    assert_eq!(player.point((0.0, 0.0)).board(), "123/456/78_");
    assert_eq!(player.point((0.0, 2.0)).board(), "123/456/_78");
    assert_eq!(player.point((0.0, 1.0)).board(), "123/_56/478");
    // The tile that an undo puts under a resting pointer stays there.
    assert_eq!(
        player.keys("ctrl+z").point((0.1, 1.0)).board(),
        "123/456/_78"
    );

    assert_eq!(
        Player::new(&script).point((1.0, 2.0)).board(),
        "123/456/78_"
    );
}

#[test]
fn blocks_do_not_move_under_the_pointer() {
    let folder = with_settings(&blocks("A_", ".A", ""), "hover = true");
    assert_eq!(played(&folder, "").point((0.0, 0.0)).board(), "A_");
}

#[test]
fn a_paused_clock_says_so_and_dims_the_board_until_the_player_is_back() {
    let folder = with_lane();
    let mut player = played(&folder, "");
    player.send(Event::FocusLost).assert_does_not_show("Paused");
    player.send(Event::FocusGained).keys("Right").wait(2000);
    player
        .send(Event::FocusLost)
        .wait(9000)
        .assert_shows("PAUSED 0:02");
    player.assert_shows("Paused");
    player
        .send(Event::FocusGained)
        .assert_does_not_show("Paused");
    player.send(Event::FocusLost);
    drop(player);

    let mut player = played(&folder, "");
    player.assert_shows("Paused");
    player.keys("Tab").assert_does_not_show("Paused");
    player.assert_shows("PAUSED 0:02");
    player.keys("Right").assert_shows("TIME 0:02");
}

#[test]
fn the_board_of_a_script_that_is_being_edited_is_not_dimmed() {
    let mut player = Player::new(&blocks("A__", "..A", ""));
    player.keys("Right").wait(1000).send(Event::FocusLost);
    player
        .reload(&blocks("A__", "..A", "par = 1"))
        .assert_shows("PAUSED");
    player.assert_does_not_show("Paused");
}

#[test]
fn tiles_stay_put_under_a_pointer_that_crosses_a_window_without_the_focus() {
    let folder = with_settings(&tiles(2, 2, "shuffle = false"), "hover = true");
    let mut player = played(&folder, "");
    assert_eq!(
        player.send(Event::FocusLost).point((0.0, 1.0)).board(),
        "12/3_"
    );
}
