//! Which puzzles count as solved, and which one Next leads to.

use crate::saves::resume_last;
use crate::support::{Folder, Player, blocks};

/// A puzzle that one press of Right wins.
fn one_step(title: &str, fields: &str) -> String {
    blocks("A_", ".A", &format!("title = '{title}', {fields}"))
}

/// A pack of three levels, each of which one press of Right wins.
fn pack(second_start: &str) -> String {
    format!(
        "return require 'rules.blocks' {{ title = 'Pack', family = 'Mine', difficulty = 2, levels = {{
            {{ start = 'A_', finish = '.A' }},
            {{ start = '{second_start}', finish = '..A' }},
            {{ start = '++A_', finish = '...A' }},
        }} }}"
    )
}

fn with_family() -> Folder {
    let folder = Folder::new();
    for (name, difficulty) in [("Hard", 5), ("Easy", 0), ("Fair", 1)] {
        let fields = format!("family = 'Mine', difficulty = {difficulty}");
        folder.write(&format!("data/puzzles/{name}.lua"), one_step(name, &fields));
    }
    folder.write("data/puzzles/pack.lua", pack("+A_"));
    folder
}

/// Wins the puzzle in play, presses Next, and returns the title of the puzzle that opens.
fn win_and_go_on(player: &mut Player) -> String {
    player.keys("Right").click_button("win.next");
    player.game().puzzle().metadata.numbered_title()
}

#[test]
fn next_goes_through_the_unsolved_puzzles_of_a_family_and_then_to_another_family() {
    let folder = with_family();
    for solved in ["pack#1", "pack#2", "pack#3"] {
        Player::saving_in(&folder, solved).keys("Right");
    }
    let mut player = Player::saving_in(&folder, "Fair");
    for expected in ["Hard", "Easy", "Baby Steps"] {
        assert_eq!(win_and_go_on(&mut player), expected);
    }
}

#[test]
fn next_enters_a_pack_at_its_first_unsolved_level_and_passes_over_solved_ones() {
    let folder = with_family();
    Player::saving_in(&folder, "pack#2").keys("Right");
    let mut player = Player::saving_in(&folder, "Fair");
    for expected in ["Pack 1", "Pack 3"] {
        assert_eq!(win_and_go_on(&mut player), expected);
    }
}

#[test]
fn next_goes_back_for_a_level_that_was_left_out() {
    let folder = with_family();
    let mut player = Player::saving_in(&folder, "pack#3");
    assert_eq!(win_and_go_on(&mut player), "Pack 1");
}

#[test]
fn next_finds_the_family_of_a_puzzle_that_was_resumed_by_its_path_or_is_not_listed() {
    let folder = with_family();
    Player::saving_in(&folder, "Easy");
    assert_eq!(win_and_go_on(&mut resume_last(&folder)), "Fair");

    folder.write("elsewhere.lua", one_step("Elsewhere", "family = 'Tilting'"));
    let mut player = Player::saving_in(&folder, "elsewhere.lua");
    win_and_go_on(&mut player);
    assert_eq!(player.game().puzzle().metadata.address, "marble-run#1");
}

#[test]
fn next_from_a_bundled_puzzle_stays_at_its_difficulty() {
    let folder = Folder::new();
    let mut player = Player::saving_in(&folder, "ane-rouge");
    player.keys("p");
    while !player.title().ends_with("solved") {
        player.wait(1000);
    }
    let next = &player.keys("Return").game().puzzle().metadata;
    assert_eq!(next.address, "dads-puzzler");
    assert_eq!(next.difficulty, Some(2));
}

#[test]
fn groups_and_packs_count_their_solved_puzzles_but_not_one_that_has_changed_since() {
    let folder = with_family();
    for solved in ["Easy", "pack#1", "pack#2"] {
        Player::saving_in(&folder, solved).keys("Right");
    }
    let mut player = Player::saving_in(&folder, "Easy");
    player.keys("l").assert_shows("Mine 3 / 6");
    player.assert_shows("A pack of 3 puzzles.  2 / 3");
    player
        .keys("Right Right Return")
        .assert_shows("Levels 2 / 3");

    folder.write("data/puzzles/pack.lua", pack("_A_"));
    player.notice_file_changes().assert_shows("Levels 1 / 3");
}

#[test]
fn a_first_run_opens_the_fifteen_puzzle_with_a_way_to_the_starters_until_something_is_won() {
    let folder = Folder::new();
    let mut player = resume_last(&folder);
    assert!(player.title().starts_with("Fifteen"));
    assert!(
        player
            .click_button("play.starters")
            .title()
            .starts_with("Baby Steps")
    );
    assert!(player.find_widget("play.starters").is_none());

    player
        .keys("p")
        .wait(1000)
        .wait(1000)
        .wait(1000)
        .paste("fifteen");
    assert!(player.title().starts_with("Fifteen"));
    assert!(player.find_widget("play.starters").is_none());
}

#[test]
fn next_passes_over_a_level_that_does_not_load() {
    let folder = with_family();
    folder.write("data/puzzles/pack.lua", pack("?"));
    let mut player = Player::saving_in(&folder, "pack#1");
    assert_eq!(win_and_go_on(&mut player), "Pack 3");
    assert_eq!(player.keys("Right Return").top_screen(), "endless");
}

#[test]
fn the_last_level_to_be_solved_leads_to_endless_wherever_it_is_in_its_pack() {
    let folder = with_family();
    for solved in ["pack#1", "pack#3"] {
        Player::saving_in(&folder, solved).keys("Right");
    }
    let mut player = Player::saving_in(&folder, "pack#2");
    assert_eq!(player.keys("Right Return").top_screen(), "endless");
}

#[test]
fn a_file_that_only_has_the_name_of_a_bundled_puzzle_is_not_taken_for_it() {
    let folder = Folder::new();
    folder.write("fifteen.lua", one_step("Mine", ""));
    let mut player = Player::saving_in(&folder, "fifteen.lua");
    assert!(player.find_widget("play.starters").is_none());
    assert_eq!(player.keys("l").gallery().selected_name(), None);
}
