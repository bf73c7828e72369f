//! `board:random`, whose generator is part of the position.

use std::sync::Arc;

use slidebox::game::Game;

use crate::support::{Folder, Player, after, blocks, load};

/// A script in which each move sets the only variable to `board:random(highest)`.
fn rolling(highest: &str, fields: &str) -> String {
    let fields = format!(
        "variables = {{ roll = 0 }}, won = function() return false end, {fields}
         move = function(board) board:set_variable('roll', board:random({highest})) end"
    );
    blocks("A_", "", &fields)
}

fn last_roll(game: &Game) -> i32 {
    game.position().value(0)
}

fn rolls(script: &str, seed: u64, count: usize) -> Vec<i32> {
    let mut game = Game::new(Arc::new(load(script)), seed).unwrap();
    let roll = |_| {
        game.play_text("A:R").unwrap();
        last_roll(&game)
    };
    (0..count).map(roll).collect()
}

#[test]
fn a_seed_gives_the_same_numbers_in_every_release() {
    let script = rolling("1000", "");
    assert_eq!(rolls(&script, 1, 4), [537, 425, 833, 757]);
    assert_ne!(rolls(&script, 2, 4), rolls(&script, 1, 4));
}

#[test]
fn every_pair_of_throws_of_a_die_is_about_as_common() {
    let mut counts = [[0; 6]; 6];
    for pair in rolls(&rolling("6", ""), 1, 7201).windows(2) {
        counts[pair[0] as usize - 1][pair[1] as usize - 1] += 1;
    }
    let is_near_200 = |count: &i32| (150..=250).contains(count);
    assert!(counts.as_flattened().iter().all(is_near_200), "{counts:?}");
}

#[test]
fn undo_restart_and_a_reload_repeat_the_luck_and_a_shuffle_does_not() {
    let script = rolling("1000000", "");
    let mut player = Player::new(&script);
    let roll = last_roll(player.keys("Right Right").game());
    assert_eq!(last_roll(player.keys("ctrl+z Right").game()), roll);
    assert_eq!(last_roll(player.keys("r Right Right").game()), roll);
    assert_eq!(
        last_roll(player.reload(&format!("{script}\n")).game()),
        roll
    );
    assert_ne!(last_roll(player.keys("s Right Right").game()), roll);
}

#[test]
fn a_save_and_a_share_text_keep_the_luck_to_come() {
    let script = rolling("1000000", "");
    let folder = Folder::new();
    folder.write("test.lua", &script);
    let mut player = Player::saving_in(&folder, "test.lua");
    let shared = player.keys("s Right ctrl+c").clipboard.clone();
    let next_roll = last_roll(player.keys("Right").game());
    player.keys("ctrl+z");
    drop(player);

    let mut resumed = Player::saving_in(&folder, "test.lua");
    assert_eq!(last_roll(resumed.keys("Right").game()), next_roll);
    let mut friend = Player::with_seed(&script, 99);
    assert_eq!(
        last_roll(friend.paste(&shared).keys("Right").game()),
        next_roll
    );
}

#[test]
fn each_game_has_new_luck_unless_the_script_turns_shuffling_off() {
    let first_roll = |fields: &str, entropy: u64| {
        let mut player = Player::with_seed(&rolling("1000000", fields), entropy);
        last_roll(player.keys("Right").game())
    };
    assert_ne!(first_roll("", 1), first_roll("", 2));
    assert_eq!(
        first_roll("shuffle = false,", 1),
        first_roll("shuffle = false,", 2)
    );
    let shuffle = "shuffle = function() end,";
    assert_ne!(first_roll(shuffle, 1), first_roll(shuffle, 2));
}

#[test]
fn hints_win_a_game_of_chance() {
    let fields = "move = function(board, piece, way)
        if board:random(3) > 1 then board:step(piece, way) end end";
    let mut player = Player::new(&blocks("A___", "...A", fields));
    player.keys("p");
    for _ in 0..40 {
        player.wait(500);
    }
    assert!(player.title().ends_with("solved"));
}

#[test]
fn only_a_call_of_the_boards_method_makes_a_game_of_chance() {
    let has_chance = |preamble: &str, statement: &str| {
        let fields = format!("move = function(board, b) {statement} end");
        let script = format!("{preamble} {}", blocks("A_", ".A", &fields));
        load(&script).board.chance_variable().is_some()
    };
    let own_methods = [
        "local dice = {} function dice:random() return 1 end",
        "local dice = {} function dice.random() return 1 end",
        "local dice = {} dice.random = function() return 1 end",
        "local dice = { random = function() return 1 end }",
    ];
    for own_method in own_methods {
        assert!(!has_chance(own_method, "dice:random()"), "{own_method}");
        assert!(has_chance(own_method, "board:random(2)"), "{own_method}");
    }
    assert!(!has_chance("--[[ board:random(2) ]]", "return ':random'"));
    assert!(has_chance("local random = 1", "b : random(2)"));
}

#[test]
fn a_game_shared_before_its_script_had_chance_still_opens() {
    let script = "return require 'rules.blocks' { title = 'Test', start = 'A__', finish = '..A',
          variables = { n = 1 },
          move = function(board, piece, way) board:random(2) board:step(piece, way) end }";
    let mut player = Player::new(script);
    assert_eq!(
        player.paste("slidebox:1/test%2Elua//_.A._/5/A:L").board(),
        "A__"
    );
    assert_eq!(player.game().position().value(0), 5);
}

#[test]
fn a_number_that_is_out_of_range_is_an_error_at_its_line() {
    for highest in ["0", "-1", "1.5", "", "'six'", "1 << 32"] {
        let message = after(&rolling(highest, ""), "A:R");
        let expected = "test.lua:3: expected a whole number from 1 to 4294967295";
        assert!(message.contains(expected), "{message}");
    }
}
