//! What the win panel and the gallery say about earlier wins.

use crate::saves::{played, with_lane};
use crate::support::{Folder, Player, tiles};

const WIN_IN_FOUR: &str = "r Right Right Right Right";
const WIN_IN_SIX: &str = "r Right Left Right Right Right Right";

#[test]
fn the_win_panel_compares_with_par_and_the_best_and_hints_set_no_record() {
    let folder = with_lane();
    let mut player = played(&folder, "");
    for (keys, headline, record) in [
        ("p . . .", "with hints", "It sets no record"),
        (WIN_IN_SIX, "2 over par", "Your first win"),
        (WIN_IN_FOUR, "at par", "A new best! Before: 6 steps"),
    ] {
        player.keys(keys).assert_shows(headline);
        player.assert_shows(record);
    }
    drop(player);
    played(&folder, WIN_IN_SIX).assert_shows("Your best: 4 steps");
}

#[test]
fn the_win_panel_replays_the_game_and_leads_to_the_next_puzzle() {
    let folder = with_lane();
    let mut player = played(&folder, WIN_IN_SIX);
    assert_eq!(player.click_button("win.watch").board(), "A____");
    assert_eq!(player.wait(1000).board(), "_A___");
    assert!(player.keys("End Return").title().starts_with("Baby Steps"));
}

#[test]
fn shuffled_puzzles_show_the_pace_and_an_average_without_the_best_and_the_worst() {
    let folder = with_one_step_shuffle();
    let mut player = played(&folder, "");
    for seconds in [9, 2, 4, 1, 3] {
        player.keys("s Down").wait(seconds * 1000).keys("Up Left");
    }
    player.assert_shows("3.00 s  ·  1.00 steps a second");
    player.assert_shows("Average of 5: 3.00 s");
}

#[test]
fn the_gallery_marks_what_is_in_progress_solved_and_solved_at_par() {
    let folder = with_lane();
    for (keys, mark) in [
        ("Right", "in progress"),
        (WIN_IN_SIX, "✓ solved"),
        (WIN_IN_FOUR, "★ at par"),
    ] {
        played(&folder, keys);
        Player::saving_in(&folder, "").assert_shows(mark);
    }
}

#[test]
fn a_gallery_that_comes_back_shows_what_has_been_played_since() {
    let folder = with_lane();
    let mut player = Player::saving_in(&folder, "");
    player.assert_does_not_show("at par");
    player
        .keys("Home Return")
        .keys(WIN_IN_FOUR)
        .keys("l")
        .assert_shows("★ at par");
}

fn with_one_step_shuffle() -> Folder {
    let folder = Folder::new();
    let shuffle = "shuffle = function(board) board:step(board:piece '3', 'R') end";
    folder.write("a.lua", tiles(2, 2, shuffle));
    folder
}

#[test]
fn playing_a_deal_again_is_practice_with_no_best_time_and_no_average() {
    let folder = with_one_step_shuffle();
    let mut player = played(&folder, "");
    for _ in 0..5 {
        player.keys("s Down").wait(4000).keys("Up Left");
    }
    for _ in 0..3 {
        player.keys("r Down").wait(1000).keys("Up Left");
        player.assert_shows("This was practice");
        player.assert_shows("Your best: 3 steps, 4.00 s");
    }
    player.keys("s Down").wait(4000).keys("Up Left");
    player.assert_shows("Average of 5: 4.00 s");
}

#[test]
fn the_gallery_says_when_a_puzzle_has_only_been_solved_with_help() {
    let folder = with_lane();
    played(&folder, "p . . .");
    Player::saving_in(&folder, "").assert_shows("solved with help");
    played(&folder, WIN_IN_SIX);
    Player::saving_in(&folder, "").assert_shows("✓ solved");
}

#[test]
fn a_win_is_the_first_only_when_it_is_made() {
    let folder = with_lane();
    let mut player = played(&folder, "Right");
    player.wait(2000).keys("Right Right Right");
    player.assert_shows("Your first win");
    drop(player);
    played(&folder, "").assert_shows("Your best: 4 steps, 2.00 s");
}

#[test]
fn a_won_game_that_is_pasted_has_no_time_and_is_not_recorded() {
    let folder = with_lane();
    let share_text = played(&folder, WIN_IN_FOUR)
        .keys("ctrl+c")
        .clipboard
        .clone();
    let other_user = with_lane();
    let mut player = played(&other_user, "");
    player.paste(&share_text).flush();
    player.assert_shows("at par It sets no record");
    assert!(!other_user.path("data/records.jsonl").exists());
}

#[test]
fn any_number_of_damaged_records_gets_one_warning_and_the_others_still_count() {
    let folder = with_lane();
    played(&folder, WIN_IN_FOUR);
    let good = folder.read("data/records.jsonl");
    folder.write("data/records.jsonl", "oops\n".repeat(20_000) + &good);
    let mut player = played(&folder, "");
    assert_eq!(player.text().matches("damaged").count(), 1);
    player
        .wait(60_000)
        .keys(WIN_IN_SIX)
        .assert_shows("Your best: 4");
    player.keys("l").assert_does_not_show("damaged");
}

#[test]
fn a_win_that_a_key_ends_in_the_middle_of_a_drag_is_recorded_as_it_was_made() {
    for key in ["r", "ctrl+z"] {
        let folder = with_lane();
        let mut player = played(&folder, "");
        player.press((0.0, 0.0)).point((4.0, 0.0));
        player.keys(key).release().flush();
        assert!(folder.read("data/records.jsonl").contains(r#""steps":4"#));
        played(&folder, WIN_IN_SIX).assert_shows("Your best: 4 steps");
    }
}
