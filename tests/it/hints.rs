//! Hints, and watching a solution.

use slidebox::app::Wake;
use slidebox::puzzle::Outcome;

use crate::support::{Player, blocks};

fn follow_hints_to_a_win(player: &mut Player) {
    for _ in 0..2000 {
        if player.keys("h h").game().outcome() == Outcome::Won {
            return;
        }
    }
    panic!("the hints lead to no win: {}", player.text());
}

#[test]
fn following_hints_ends_in_a_win_that_says_so_even_after_straying() {
    for id in ["ane-rouge", "tiles", "box-room", "spacewalk", "climb-15-1"] {
        let mut player = Player::bundled(id);
        let before = player.board();
        player.keys("h").assert_shows("H again makes this move");
        assert_eq!(player.board(), before);
        player.keys("h");
        // A stray move in Spacewalk loses the game.
        if id != "spacewalk" {
            player.keys("Tab Return Down Left");
        }
        follow_hints_to_a_win(&mut player);
        player.wait(5000).assert_shows("with hints");
    }
}

#[test]
fn the_larger_sizes_of_bundled_puzzles_have_hints_too() {
    let magic = include_str!("../../puzzles/2-tiles/magic-square.lua");
    let rings = include_str!("../../puzzles/5-variants/two-rings.lua");
    for (script, usual, larger) in [
        (magic, "default = 3", "default = 4"),
        (rings, "default = 12", "default = 20"),
    ] {
        assert!(script.contains(usual));
        let mut player = Player::new(&script.replace(usual, larger));
        follow_hints_to_a_win(player.keys("Down Right"));
    }
}

#[test]
fn a_solution_is_watched_paused_and_stepped() {
    let mut player = Player::bundled("elbow-room");
    player.assert_shows("par 6");
    for (keys, moves) in [("p", 2), ("", 3), ("p", 3), (". .", 5), (",", 4), ("p", 6)] {
        player.keys(keys).wait(2000);
        assert_eq!(player.game().counts().moves, moves, "after {keys:?}");
    }
    player.wait(9000);
    assert_eq!(player.app.wake(player.now), Wake::Never);
}

#[test]
fn a_search_is_cancelled_if_the_player_moves_or_presses_escape() {
    for key in ["Right", "Escape"] {
        let mut player = Player::new(&blocks("A__/___", ".../..A", ""));
        player.hold_tasks().keys("h");
        player.wait(300).assert_shows("Searching");
        assert_eq!(player.pending_tasks(), ["hint"]);
        assert!(player.keys(key).pending_tasks().is_empty());
        player.catch_up().assert_does_not_show("to go");
        assert_eq!(player.game().hints(), 0);
    }
}

#[test]
fn a_search_is_cancelled_by_a_reload() {
    let mut player = Player::new(&blocks("A__/___", ".../..A", ""));
    player.hold_tasks().keys("h");
    player.reload(&blocks("A__/___", ".../A..", ""));
    player.notice_file_changes().finish_task("reload");
    assert_eq!(player.pending_tasks(), ["replay"]);
    player.catch_up().assert_does_not_show("to go");
    assert_eq!(player.game().hints(), 0);
}

#[test]
fn a_hint_that_arrives_during_a_shuffle_is_not_shown_on_the_new_board() {
    let mut player = Player::bundled("tiles");
    player.hold_tasks().keys("h s");
    player.finish_task("hint").finish_task("shuffle");
    player.catch_up().assert_does_not_show("to go");
    assert_eq!(player.game().hints(), 0);
}

#[test]
fn a_hint_says_when_there_is_no_winning() {
    let one_way =
        "can_step = function(_, way, cells) return way == 'R' or cells[1].column == 1 end";
    let mut player = Player::new(&blocks("_A_", "A..", one_way));
    player
        .keys("Right h")
        .assert_shows("There is no winning from here");
}
