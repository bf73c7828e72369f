//! The last card of a pack, which makes new levels.

use serde_json::json;
use slidebox::game::Game;

use crate::support::{Folder, Player, app, bundled};

const PACK: &str = "return require 'rules.crates' {
  title = 'Shed',
  levels = {
    { par = 3, start = 'P___/_A__/___+', finish = '..../...A/....' },
    { par = 9, start = 'P___/_A__/___+/____', finish = '..../...A/..../....' },
    { par = 14, start = 'P___/_AB_/___+/____', finish = '..../..../..../AB..' },
  },
}";

/// A name as it is stored. It must open the same level in every later release.
const STORED_NAME: &str = "warehouse#12?finish=..../..A.&start=P+__/_A__&par=2&difficulty=1";

fn choosing(folder: &Folder) -> Player {
    folder.write("shed.lua", PACK);
    let mut player = Player::saving_in(folder, "shed.lua");
    player.keys("End Return");
    player
}

fn par(game: &Game) -> u32 {
    game.puzzle().metadata.par.unwrap()
}

fn win(player: &mut Player) {
    for _ in 0..par(player.game()) {
        if !player.text().contains("Solved in") {
            player.keys("h h").wait(2000);
        }
    }
    player.assert_shows("Solved in");
}

#[test]
fn each_grade_gives_a_proven_level_about_as_long_as_that_part_of_the_pack() {
    for (label, lengths) in [("Easy", 3..=4), ("Medium", 7..=12), ("Hard", 11..=18)] {
        let folder = Folder::new();
        let mut player = choosing(&folder);
        player.assert_shows("about 9 steps");
        player.click_label(label);
        assert!(player.title().starts_with("Shed: Endless"));
        assert!(lengths.contains(&par(player.game())), "{label}");

        let name = &player.game().puzzle().metadata.address;
        let answer = &folder.run(&["solve", name, "--json"]).json()[0];
        assert_eq!(answer["length"], par(player.game()));
    }
}

#[test]
fn next_leads_from_the_last_level_to_endless_and_then_to_another_of_the_same_grade() {
    let folder = Folder::new();
    let mut player = choosing(&folder);
    player.keys("Escape Home Return");
    for _ in 0..3 {
        win(&mut player);
        player.keys("Return");
    }
    assert_eq!(player.top_screen(), "endless");
    let first = player.keys("2").game().puzzle().metadata.address.clone();
    win(&mut player);
    let second = &player.keys("Return").game().puzzle().metadata.address;
    assert!(
        second.contains("shed.lua#2?") && *second != first,
        "{second}"
    );
}

#[test]
fn a_generated_level_is_resumed_continued_and_shared() {
    let folder = Folder::new();
    let mut player = choosing(&folder);
    player.assert_does_not_show("Continue");
    let start = player.keys("Return").board();
    let board = player.keys("h h").wait(1000).board();
    assert_ne!(board, start);
    let share = player.keys("ctrl+c").flush().clipboard.clone();

    let (mut resumed, _store) = app(&folder);
    resumed
        .resume(slidebox::library::Request::new(""), None)
        .unwrap();
    assert_eq!(Player::at(resumed).board(), board);

    let from_a_friend = "#1?start=PA__/____/____&finish=...A/..../....";
    player.paste(&format!(
        "{}{from_a_friend}",
        folder.path("shed.lua").display()
    ));
    assert_eq!(player.board(), "PA__/____/____");
    player
        .keys("l Home Return l End Return")
        .click_label("Continue");
    assert_eq!(player.board(), board);

    let friend = Folder::new();
    friend.write("shed.lua", PACK);
    let replayed = &friend.run(&["replay", &share, "--json"]).json()[0];
    let game = player.game();
    assert_eq!(
        replayed["board"],
        json!(game.position().rows(&game.puzzle().board))
    );
}

#[test]
fn a_stored_name_opens_its_layout_under_the_pack_s_rules() {
    let puzzle = bundled(STORED_NAME);
    assert_eq!(crate::support::drawn(&puzzle, &puzzle.start), "P+__/_A__");
    assert_eq!(puzzle.metadata.address, STORED_NAME);
    assert_eq!(puzzle.metadata.par, Some(2));

    let folder = Folder::new();
    let samples = format!(
        "{}/tests/fixtures/stored-2/data/endless",
        env!("CARGO_MANIFEST_DIR")
    );
    for sample in std::fs::read_dir(samples).unwrap().flatten() {
        let name = format!("data/endless/{}", sample.file_name().display());
        folder.write(&name, std::fs::read(sample.path()).unwrap());
    }
    let mut player = Player::saving_in(&folder, "warehouse#endless");
    assert_eq!(player.keys("c Down Right").board(), "_+__/_PA_");
    player.assert_shows("Solved in 2 steps, at par");
}

#[test]
fn a_name_can_replace_nothing_but_layers() {
    let folder = Folder::new();
    for (name, message) in [
        (
            "warehouse#2?picture=x.png",
            "'picture', which is not a layer",
        ),
        ("warehouse#2?start=P_A&par=", "cut short or garbled"),
        ("warehouse#99?start=P_A", "there is no #99"),
    ] {
        folder.run(&["replay", name]).assert_fails(2, message);
    }
}

#[test]
fn escape_cancels_the_making_of_a_level() {
    let folder = Folder::new();
    let mut player = choosing(&folder);
    player.hold_tasks().keys("3").wait(300);
    player.assert_shows("Making a level…");
    player.keys("Escape");
    assert!(!player.pending_tasks().contains(&"generate"));
    assert_eq!(player.top_screen(), "endless");
}

#[test]
fn a_generated_level_is_edited_as_a_new_puzzle_and_leaves_its_pack_alone() {
    let folder = Folder::new();
    let mut player = choosing(&folder);
    let board = player.keys("2").board();
    player.keys("e ctrl+s Escape");
    assert_eq!(player.board(), board);
    assert!(player.game().puzzle().metadata.file.contains("my-shed"));
    assert_eq!(folder.read("shed.lua"), PACK);
}

#[test]
fn a_pack_that_is_too_short_or_has_no_layout_has_no_endless() {
    let folder = Folder::new();
    let twiddles = "return require 'rules.twiddle' { title = 'T', levels = { {}, {}, {} } }";
    let short = "return require 'rules.gems' { title = 'T', levels = { { start = 'R_R' }, { start = 'B_B' } } }";
    for (script, card_count) in [(twiddles, 3), (short, 2)] {
        folder.write("a.lua", script);
        let player = Player::saving_in(&folder, "a.lua");
        assert_eq!(player.gallery().cards_in_view(player.now).len(), card_count);
    }
}

#[test]
fn a_generated_level_has_its_own_par_even_if_setup_gives_one() {
    let folder = Folder::new();
    folder.write(
        "a.lua",
        PACK.replace(
            "levels",
            "setup = function() return { par = 1 } end, levels",
        ),
    );
    let ran = folder.run(&["solve", "a.lua#1?start=PA__&finish=...A&par=2"]);
    assert_eq!(ran.err, "");
}
