//! Which sounds the game asks for, and when. `window::sound` records what is really played.

use std::time::Duration;

use slidebox::board::Sound;

use crate::saves::{played, with_lane};
use crate::support::{Player, blocks, script};

/// The sounds that have been asked for since the last call.
fn heard(player: &mut Player) -> Vec<Sound> {
    let requests = player.sounds.drain(..);
    requests.map(|request| request.sound).collect()
}

#[test]
fn a_slide_a_bump_and_a_win_each_have_their_sound_and_the_win_waits_for_the_piece() {
    let mut player = Player::new(&blocks("A__", "..A", ""));
    assert_eq!(heard(&mut player), []);
    assert_eq!(heard(player.keys("Left")), [Sound::Bump]);
    assert_eq!(heard(player.keys("Right")), [Sound::Slide]);
    player.wait(1000).keys("Right");
    assert_eq!(player.sounds[1].delay, Duration::from_millis(130));
    assert_eq!(heard(&mut player), [Sound::Slide, Sound::Win]);
    assert_eq!(heard(player.keys("Escape l Escape").wait(9000)), []);
}

#[test]
fn a_drag_sounds_at_each_step_and_not_again_when_it_ends() {
    let mut player = Player::new(&blocks("A___", "...A", ""));
    assert_eq!(heard(player.press((0.0, 0.0)).point((0.3, 0.0))), []);
    assert_eq!(
        heard(player.point((1.0, 0.0)).point((2.0, 0.0))),
        [Sound::Slide; 2]
    );
    assert_eq!(heard(player.release()), []);
}

#[test]
fn the_variants_sound_as_they_merge_vanish_pick_up_and_lose() {
    for (plugin, fields, expected) in [
        (
            "merge",
            "start = '2 _ 2 4', new_tiles = {}, target = 8",
            Sound::Merge,
        ),
        ("gems", "start = 'R_R+G_G'", Sound::Vanish),
        (
            "doors",
            "start = 'P___', finish = '...P', items = '.aA.'",
            Sound::Chime,
        ),
        (
            "blocks",
            "start = 'A__', finish = '..A', lost = function(board) return board:at(board.cells[2]) end",
            Sound::Lose,
        ),
    ] {
        let mut player = Player::new(&script(plugin, fields));
        player.keys("Tab Right");
        assert!(heard(&mut player).contains(&expected), "{plugin}");
        assert_eq!(heard(player.keys("ctrl+z")), [Sound::Slide], "{plugin}");
    }
}

#[test]
fn a_script_names_the_sound_of_each_stage() {
    let hook = "move = function(board, piece, direction)
        board:sound 'click'
        board:stage()
        board:step(piece, direction)
        board:stage()
        board:step(piece, direction)
        board:stage()
        board:sound 'chime'
    end";
    let mut player = Player::new(&blocks("A____", "....A", hook));
    player.keys("Right");
    let delays: Vec<u128> = player
        .sounds
        .iter()
        .map(|request| request.delay.as_millis())
        .collect();
    assert_eq!(delays, [0, 130]);
    assert_eq!(heard(&mut player), [Sound::Click, Sound::Chime]);
}

#[test]
fn a_sound_alone_is_no_move_and_an_unknown_one_is_an_error_that_lists_the_others() {
    let hook = |name: &str| format!("move = function(board) board:sound '{name}' end");
    let mut player = Player::new(&blocks("A_", ".A", &hook("win")));
    assert_eq!(heard(player.keys("Right")), [Sound::Bump]);
    assert_eq!(player.game().counts().steps, 0);
    player
        .reload(&blocks("A_", ".A", &hook("boing")))
        .keys("Right");
    player.assert_shows("expected the name of a sound (slide, bump,");
}

#[test]
fn a_script_s_own_method_of_that_name_still_works() {
    let hook = "move = function(board, piece, direction)
        function board:sound(depth) return depth > 1 end
        if board:sound(2) then board:step(piece, direction) end
    end";
    assert_eq!(
        Player::new(&blocks("A__", "..A", hook))
            .keys("Right")
            .board(),
        "_A_"
    );
}

#[test]
fn the_mute_key_and_the_volume_are_obeyed_and_remembered() {
    let folder = with_lane();
    let mut player = played(&folder, "m");
    player.assert_shows("The sound is off. M turns it on.");
    assert_eq!(heard(player.keys("Right")), []);
    drop(player);

    let mut player = played(&folder, "Left");
    assert_eq!(heard(&mut player), []);
    player.keys("m o Up Right Right Right Right Right Right Right Escape");
    drop(player);
    assert_eq!(played(&folder, "Right").sounds[0].volume, 1.0);
}

#[test]
fn a_reload_of_a_won_game_is_silent() {
    let mut player = Player::new(&blocks("A_", ".A", ""));
    heard(player.keys("Right"));
    assert_eq!(heard(player.reload(&blocks("A_", ".A", "par = 1"))), []);
}
