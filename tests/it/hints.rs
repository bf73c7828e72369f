//! Hints, and watching a solution.

use slidebox::app::Wake;
use slidebox::puzzle::Outcome;

use crate::support::{Player, blocks};

fn follow_hints(player: &mut Player) {
    for _ in 0..2000 {
        player.keys("h h");
    }
    assert_eq!(player.game().outcome(), Outcome::Won);
}

#[test]
fn following_hints_ends_in_a_win_that_says_so_even_after_straying() {
    for id in ["ane-rouge", "tiles", "box-room", "spacewalk", "climb-15-1"] {
        let mut player = Player::bundled(id);
        let before = player.board();
        player.keys("h");
        player.assert_shows("H again makes this move");
        assert_eq!(player.board(), before);
        player.keys(if id == "spacewalk" {
            "h"
        } else {
            "h Tab Return Down Left"
        });
        follow_hints(&mut player);
        player.wait(5000).assert_shows("with hints");
    }
}

#[test]
fn the_larger_sizes_of_bundled_puzzles_have_hints_too() {
    let magic = include_str!("../../puzzles/2-tiles/magic-square.lua")
        .replace("default = 3", "default = 4");
    let rings = include_str!("../../puzzles/5-variants/two-rings.lua")
        .replace("default = 12", "default = 20");
    for script in [magic, rings] {
        let mut player = Player::new(&script);
        player.keys("Down Right");
        follow_hints(&mut player);
    }
}

#[test]
fn a_solution_is_watched_paused_and_stepped() {
    let mut player = Player::bundled("elbow-room");
    player.assert_shows("par 6 proven");
    let moves = |player: &mut Player| player.wait(2000).game().counts().moves;
    player.keys("p");
    assert_eq!([moves(&mut player), moves(&mut player)], [2, 3]);
    for (keys, count) in [("p", 3), (". .", 5), (",", 4), ("p", 6)] {
        player.keys(keys);
        assert_eq!(moves(&mut player), count);
    }
    assert_eq!(
        player
            .wait(9000)
            .app
            .wake(9000 * std::time::Duration::from_secs(1)),
        Wake::Never
    );
}

#[test]
fn an_answer_is_dropped_if_the_player_has_moved_or_cancelled_or_saved() {
    let script = blocks("A__/___", ".../..A", "");
    for meanwhile in ["Right", "Escape", ""] {
        let mut player = Player::new(&script);
        player.put_off = Some(Vec::new());
        player.keys("h");
        player.wait(300).assert_shows("Searching");
        player.keys(meanwhile);
        if meanwhile.is_empty() {
            player.reload(&script);
        }
        assert!(
            !player.catch_up().text().contains("to go") && player.game().hints() == 0,
            "{meanwhile}"
        );
    }
}

#[test]
fn a_hint_says_when_there_is_no_winning() {
    let mut player = Player::new(&blocks(
        "_A_",
        "A..",
        "can_step = function(_, way, cells) return way == 'R' or cells[1].column == 1 end",
    ));
    player.keys("Right h");
    player.assert_shows("There is no winning from here");
}
