//! What the win panel, the gallery and the records page say about earlier wins.

use slidebox::app::screens::play::ReplayScreen;
use slidebox::puzzle::Outcome;
use slidebox::ui::widgets::Part;

use crate::saves::{played, resume_last, with_lane, with_samples};
use crate::support::{Folder, Player, drawn, tiles};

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
    assert_eq!(player.click_button("play.solve").board(), "A____");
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
fn the_gallery_marks_what_is_in_progress_and_gives_a_win_its_medals() {
    let folder = with_lane();
    for (keys, mark) in [
        ("Right", "par 4 in progress"),
        (WIN_IN_SIX, "Best: 6 steps par 4 ★ ★ ."),
        (WIN_IN_FOUR, "Best: 4 steps par 4 ★ ★ ★ ."),
    ] {
        played(&folder, keys);
        // The card is followed by the folder's name, which begins with a dot.
        Player::saving_in(&folder, "").assert_shows(mark);
    }
}

#[test]
fn a_gallery_that_comes_back_shows_what_has_been_played_since() {
    let folder = with_lane();
    let mut player = Player::saving_in(&folder, "");
    player.assert_does_not_show("Best");
    player
        .keys("Home Return")
        .keys(WIN_IN_FOUR)
        .keys("l")
        .assert_shows("Best: 4 steps par 4 ★ ★ ★");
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
    Player::saving_in(&folder, "").assert_shows("✓ with help");
    played(&folder, WIN_IN_SIX);
    let player = Player::saving_in(&folder, "");
    player.assert_shows("Best: 6 steps");
    player.assert_does_not_show("with help");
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

/// The position on the replay screen, as `AB_/CC+`.
fn replayed_board(player: &Player) -> String {
    let game = player.app.screen::<ReplayScreen>().unwrap().game();
    drawn(game.puzzle(), game.position())
}

/// Waits until the replay on screen has come to its end, and returns how many steps it had.
fn finish_replay(player: &mut Player) -> u32 {
    for _ in 0..40 {
        player.wait(1000);
    }
    let game = player.app.screen::<ReplayScreen>().unwrap().game();
    assert_eq!(game.outcome(), Outcome::Won);
    game.counts().steps
}

#[test]
fn the_best_count_and_time_are_beside_the_counter() {
    let folder = with_lane();
    let mut player = played(&folder, "Right");
    player.assert_does_not_show("best");
    player.wait(2500).keys("Right Right Right r");
    player.assert_shows("STEPS par 4 best 4 0 TIME best 2.50 s 0:00");
    player.keys("F5").assert_shows("par 4 best known best 4");
}

#[test]
fn the_records_page_lists_wins_with_the_best_and_the_latest_average() {
    let folder = with_one_step_shuffle();
    let mut player = played(&folder, "t");
    player.assert_shows("Your wins of this puzzle will be listed here.");
    player.keys("Return Down End Escape");
    for seconds in [9, 2, 4, 1, 3, 8, 7] {
        player.keys("s Down").wait(seconds * 1000).keys("Up Left");
    }
    player.click_button("open.records");
    player.assert_shows("FEWEST STEPS 3");
    player.assert_shows("BEST TIME 1.00 s");
    player.assert_shows("BEST AVERAGE OF 5 3.00 s latest 4.67 s");
    player.assert_shows("BEST AVERAGE OF 12 – after 12 timed wins");
    player.assert_shows("7 3 steps 7.00 s  just now ★ 6 3 steps 8.00 s");
}

#[test]
fn any_recorded_win_is_replayed_and_that_changes_neither_the_game_nor_the_records() {
    let folder = with_lane();
    // Undoing the first win and playing on removes its moves from the saved game.
    played(&folder, WIN_IN_SIX).keys("Home Right Right Right Right r Right");
    let records = folder.read("data/records.jsonl");
    let mut player = played(&folder, "t Down Return");
    assert_eq!(replayed_board(&player), "A____");
    assert_eq!(finish_replay(&mut player), 6);
    assert_eq!(replayed_board(player.keys("Home")), "A____");

    let latest = player
        .keys("Escape")
        .widget("wins")
        .part_rect(Part::Item(0));
    assert_eq!(finish_replay(player.click_at(latest.unwrap().centre())), 4);
    assert_eq!(player.keys("Escape Escape").flush().board(), "_A___");
    assert_eq!(folder.read("data/records.jsonl"), records);
}

#[test]
fn a_win_whose_moves_no_longer_win_says_so() {
    let folder = with_lane();
    played(&folder, WIN_IN_FOUR);
    let script = folder.read("a.lua");
    folder.write("a.lua", script.replace("par = 4", "won = function() end"));
    let player = played(&folder, "t Return");
    assert_eq!(player.top_screen(), "records");
    player.assert_shows("no longer fit the puzzle");
}

#[test]
fn a_win_of_the_first_release_counts_and_is_replayed_from_its_saved_game() {
    let folder = with_samples("stored-1");
    let mut player = resume_last(&folder);
    player.keys("t").assert_shows("1 10 steps 3.51 s with help");
    assert_eq!(finish_replay(player.keys("Return")), 10);
    player.keys("Escape Escape l").assert_shows("Tiles 1 / 6");
}

/// The samples are as version 2 wrote them, and must open in every later one.
#[test]
fn the_samples_of_a_record_with_its_replay_and_of_the_recent_puzzles_open() {
    let folder = with_samples("stored-2");
    let mut player = Player::saving_in(&folder, "fifteen");
    player.keys("l").click_label("Elbow Room").keys("t Return");
    assert_eq!(player.top_screen(), "replay");
    finish_replay(&mut player);
}
