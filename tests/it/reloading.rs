//! What saving a script does to the game that is being played on it.

use crate::support::{Folder, Player, blocks, tiles};

const NEVER_DOWN: &str = "can_step = function(_, way) return way ~= 'D' end";

/// One piece on two rows of three cells, with these fields.
fn two_rows(fields: &str) -> String {
    blocks("A__/___", ".../A..", fields)
}

#[test]
fn new_looks_slots_and_timing_keep_the_position_and_the_history() {
    let mut player = Player::with_seed(&tiles(4, 4, ""), 3);
    let dealt = player.board();
    let played = player.keys("Down Left").wait(3000).board();
    let fields =
        "looks = { [15] = { label = 'XV' } }, tween = { duration = 50, easing = 'linear' },
        slots = function(cell) return { x = 2 * cell.column, y = cell.row, width = 2 } end";
    assert_eq!(player.reload(&tiles(4, 4, fields)).board(), played);
    player.assert_shows("STEPS 2 TIME 0:03");
    player.assert_shows("XV");
    assert_eq!(player.wait(100).shown("15"), (2.0, 1.0));
    assert_eq!(player.pose("15").rect.width, 2.0);
    assert_eq!(player.keys("ctrl+z ctrl+z").board(), dealt);
}

#[test]
fn a_reload_before_the_first_move_keeps_the_deal() {
    let mut player = Player::with_seed(&tiles(4, 4, ""), 77);
    let dealt = player.board();
    assert_eq!(
        player.reload(&tiles(4, 4, "title = 'Renamed'")).board(),
        dealt
    );
    assert_ne!(
        player
            .reload(&tiles(4, 4, "shuffle = { moves = 5 }"))
            .board(),
        dealt
    );
}

#[test]
fn a_broken_save_leaves_the_game_playable_under_a_banner_until_a_good_one() {
    let script = blocks("A___", "...A", "");
    let mut player = Player::new(&script);
    player.keys("Right").reload("\nreturn return").keys("Right");
    assert_eq!(player.board(), "__A_");
    assert_eq!(player.title(), "Test · 1 move · Slidebox · error");
    player.assert_shows("test.lua:2");
    player.assert_shows("unexpected symbol near 'return'");

    assert_eq!(player.reload(&script).title(), "Test · 1 move · Slidebox");
    assert_eq!(player.board(), "__A_");
    player.assert_does_not_show("unexpected");
}

#[test]
fn a_rule_that_fails_on_the_game_so_far_counts_as_a_broken_save() {
    let mut player = Player::new(&blocks("A___", "...A", ""));
    player.keys("Right");
    player.reload(&blocks(
        "A___",
        "...A",
        "move = function() error('no good') end",
    ));
    assert_eq!(player.keys("Right").board(), "__A_");
    assert!(player.title().ends_with("error"));
}

#[test]
fn a_shuffle_that_fails_counts_as_a_broken_save() {
    let mut player = Player::new(&tiles(3, 3, ""));
    player
        .keys("Up Down")
        .reload(&tiles(3, 3, "shuffle = function() error('no deal') end"));
    player.assert_shows("test.lua:2");
    player.assert_shows("no deal");
}

#[test]
fn new_rules_keep_the_moves_that_they_allow_and_name_the_first_that_they_do_not() {
    let mut player = Player::new(&two_rows(""));
    player
        .keys("Right Down Right")
        .reload(&two_rows(NEVER_DOWN));
    assert_eq!(player.board(), "_A_/___");
    player.assert_shows("stops before A:D");
}

#[test]
fn mending_a_rule_restores_the_game_unless_the_player_has_moved_since() {
    let good = two_rows("");
    let mut player = Player::new(&good);
    player.keys("Right Down Right ctrl+z");
    player.reload(&two_rows("can_step = function() end"));
    player.reload(&two_rows("can_step = function() return false end"));
    assert_eq!(player.board(), "A__/___");
    assert_eq!(player.reload(&good).board(), "___/_A_");
    assert_eq!(player.keys("ctrl+y").board(), "___/__A");

    player.reload(&two_rows(NEVER_DOWN)).keys("Right");
    assert_eq!(player.reload(&good).board(), "__A/___");
}

#[test]
fn a_hook_that_fails_in_the_search_for_a_verdict_gets_the_banner() {
    let mut player = Player::new(&two_rows(""));
    let misspelt = "variables = { fuel = 1 }, move = function(board) board:variable 'feul' end";
    player.reload(&two_rows(misspelt));
    player.assert_shows("A search for a solution ran into this");
    player.assert_shows("'feul' is not declared in variables");
    assert!(player.title().ends_with("error"));
    assert!(!player.reload(&two_rows("")).title().ends_with("error"));
}

#[test]
fn one_budget_covers_the_whole_replay() {
    let mut player = Player::new(&blocks("A__", "..A", ""));
    player.keys(&"Right Left ".repeat(100));
    player.reload(&blocks(
        "A__",
        "..A",
        "lost = function() for _ = 1, 2e6 do end end",
    ));
    player.assert_shows("1 s of Lua for a load");
}

#[test]
fn a_new_goal_is_judged_at_once() {
    let mut player = Player::new(&blocks("A__", "..A", ""));
    player.keys("Right").reload(&blocks("A__", ".A.", ""));
    assert!(player.title().ends_with("solved"));
}

#[test]
fn a_new_layout_starts_afresh_even_in_mid_drag() {
    let mut player = Player::new(&blocks("A__/_B_", "..A/...", ""));
    player.press((1.0, 1.0)).point((2.0, 1.0));
    player.reload(&blocks("_C", "C.", ""));
    assert_eq!(player.point((0.0, 0.0)).release().board(), "_C");
    assert!(!player.game().can_undo());
}

#[test]
fn the_game_comes_back_when_a_change_of_layout_is_reverted() {
    let first = blocks("A___", "...A", "");
    let second = blocks("A_/__", "../.A", "");
    let mut player = Player::new(&first);
    assert_eq!(player.keys("Right Right").reload(&second).board(), "A_/__");
    assert_eq!(player.keys("Down").reload(&first).board(), "__A_");
    assert_eq!(player.keys("ctrl+z").board(), "_A__");
    assert_eq!(player.reload(&second).board(), "__/A_");
}

#[test]
fn each_save_gets_a_verdict() {
    let mut player = Player::new(&blocks("A_", ".A", ""));
    for (start, finish, verdict) in [
        ("AB_/C__", ".../..A", "solvable in 2 moves"),
        ("AB__", "...A", "unsolvable: all 6 positions tried"),
        ("BA/C_", "AB/C_", "unsolvable: two tiles"),
        ("_A", ".A", "already solved"),
    ] {
        player
            .reload(&blocks(start, finish, ""))
            .assert_shows(verdict);
    }
}

#[test]
fn a_key_reloads_by_hand_and_the_banner_quotes_the_line() {
    let folder = Folder::new();
    folder.write("test.lua", blocks("A_", ".A", ""));
    let mut player = Player::open(folder.library(), folder.request("test.lua"));
    player.hold_tasks();
    folder.write("test.lua", blocks("A_", ".A", "  dificulty = 2,"));
    player.keys("F5").finish_task("reload");
    player.assert_shows("2 │ dificulty = 2, }");
}

#[test]
fn a_move_during_the_load_is_replayed_and_one_during_the_replay_waits() {
    let mut player = Player::new(&blocks("A___", "...A", ""));
    player
        .hold_tasks()
        .reload(&blocks("A___", "...A", "title = 'Second'"));
    player.notice_file_changes().keys("Right");
    assert_eq!(player.board(), "_A__");
    player.finish_task("reload").keys("Right");
    assert_eq!(player.board(), "_A__");
    player.finish_task("replay");
    assert_eq!(player.board(), "__A_");
    assert!(player.title().starts_with("Second"));
}

#[test]
fn a_save_during_the_replay_of_the_one_before_is_not_missed() {
    let mut player = Player::new(&blocks("A_", ".A", ""));
    player
        .hold_tasks()
        .reload(&blocks("A_", ".A", "title = 'Second'"));
    player.notice_file_changes().finish_task("reload");
    player
        .reload(&blocks("A_", ".A", "title = 'Third'"))
        .notice_file_changes();
    assert!(player.finish_task("replay").title().starts_with("Second"));
    assert!(player.catch_up().title().starts_with("Third"));
}

#[test]
fn a_reload_waits_for_a_shuffle_that_is_using_the_script() {
    let mut player = Player::new(&tiles(3, 3, ""));
    let dealt = player.board();
    player.hold_tasks().reload(&tiles(3, 3, "title = 'Second'"));
    player.notice_file_changes().keys("s").finish_task("reload");
    assert_eq!(player.pending_tasks(), ["shuffle"]);
    let shuffled = player.finish_task("shuffle").board();
    assert_ne!(shuffled, dealt);
    assert_eq!(player.finish_task("replay").board(), shuffled);
    assert!(player.title().starts_with("Second"));
}
