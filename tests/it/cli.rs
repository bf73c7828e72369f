//! The binary, run from an empty folder with no display.

use std::process::Stdio;

use serde_json::json;

use crate::support::{Folder, Ran, blocks, tiles};

#[test]
fn list_shows_each_puzzle_and_the_file_in_use() {
    let folder = Folder::new();
    folder.write("puzzles/mine.lua", tiles(3, 3, ""));
    let rows = folder.run(&["list", "--json"]).json();
    let row = |id: &str| rows.iter().find(|row| row["id"] == id).unwrap();
    assert_eq!(
        (&row("ane-rouge")["title"], &row("ane-rouge")["par"]),
        (&json!("L'Âne Rouge"), &json!(81))
    );
    assert_eq!(
        row("rush-hour-1")["file"],
        "<built-in>/puzzles/4-cars/rush-hour-1.lua"
    );
    let file = std::path::Path::new("puzzles").join("mine.lua");
    let mine = json!({ "id": "mine", "title": "Test", "creator": null, "difficulty": null, "par": null, "file": file, "puzzles": 1 });
    assert_eq!(*row("mine"), mine);
}

#[test]
fn list_goes_on_past_a_broken_script() {
    let folder = Folder::new();
    folder.write("puzzles/broken.lua", "return return");
    let ran = folder.run(&["list"]);
    assert!(
        ran.status == Some(2) && ran.out.contains("Fifteen") && ran.err.contains("broken.lua:1"),
        "{ran:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_user_s_data_folder_is_searched() {
    let folder = Folder::new();
    folder.write("data/slidebox/puzzles/mine.lua", tiles(3, 3, ""));
    let mut command = folder.command(&["replay", "mine", "--json"]);
    assert_eq!(
        Ran::from(
            command
                .env("XDG_DATA_HOME", folder.path("data"))
                .output()
                .unwrap()
        )
        .json()[0]["title"],
        "Test"
    );
}

#[test]
fn replay_prints_the_board_and_its_counts() {
    let folder = Folder::new();
    let ran = folder.run(&["replay", "ane-rouge", "--moves", "I:L G:DU G:D"]);
    assert_eq!(
        ran.out,
        "L'Âne Rouge\nABBC\nABBC\nDEEF\nD_HF\nIGJ_\n2 moves, 4 slides, 4 steps: not solved\n"
    );
    folder.write(
        "test.lua",
        blocks("A_/+_", "../.A", "variables = { keys = 2 }"),
    );
    let board = [["_", "_"], ["+", "A"]];
    assert_eq!(
        folder
            .run(&["replay", "test.lua", "--moves", "A:RD", "--json"])
            .json(),
        [
            json!({ "title": "Test", "board": board, "moves": 1, "slides": 2, "steps": 2, "won": true, "lost": false, "variables": { "keys": 2 } })
        ]
    );
}

#[test]
fn an_illegal_move_is_a_no_and_anything_unusable_is_status_2() {
    let folder = Folder::new();
    folder.write("broken.lua", "local a = 1\nlocal b = = 2\n");
    folder.write("notes.txt", "");
    let moving = |moves| vec!["replay", "ane-rouge", "--moves", moves];
    for (args, status, message) in [
        (
            moving("I:L B:D"),
            1,
            "move 2 is illegal at its step 1 (B:D): piece E is in the way",
        ),
        (moving("Z:L"), 2, "move 1 (Z:L): there is no piece 'Z'"),
        (
            moving("I:X"),
            2,
            "'X' is not made of this board's directions (U, D, L, R)",
        ),
        (moving("IL"), 2, "a move is written PIECE:PATH"),
        (moving("I:"), 2, "no direction follows the colon"),
        (
            vec!["fiften"],
            2,
            "fiften: there is no such puzzle; did you mean 'fifteen'?",
        ),
        (
            vec!["replay", "absent.lua"],
            2,
            "absent.lua: there is no such file",
        ),
        (
            vec!["replay", "notes.txt"],
            2,
            "notes.txt: this is not a puzzle script",
        ),
        (vec!["broken"], 2, "did you mean 'broken.lua'?"),
        (vec!["broken.lua"], 2, "broken.lua:2: unexpected symbol"),
        (
            vec!["replay", "fifteen", "--param", "size=3"],
            2,
            "there is no param 'size'",
        ),
        (
            vec!["render", "fifteen", "-o", "out.txt"],
            2,
            "cannot write out.txt: its name must end in .png",
        ),
        (
            vec!["render", "fifteen", "-o", "absent/out.png"],
            2,
            "cannot write absent/out.png",
        ),
    ] {
        folder.run(&args).assert_fails(status, message);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn playing_without_a_display_says_so() {
    for args in [
        &[][..],
        &["ane-rouge"],
        &["play", "fifteen", "--renderer", "pixels"],
        &["--seed", "1"],
    ] {
        Folder::new()
            .run(args)
            .assert_fails(2, "there is no display");
    }
}

#[test]
fn shuffle_deals_the_boards_that_replay_starts_from() {
    let folder = Folder::new();
    let deals = folder
        .run(&["shuffle", "fifteen", "--count", "3", "--json"])
        .json();
    assert_eq!(
        deals
            .iter()
            .map(|deal| deal["seed"].as_u64().unwrap())
            .collect::<Vec<_>>(),
        [0, 1, 2]
    );
    assert_eq!(
        folder.run(&["replay", "fifteen", "--json"]).json()[0]["board"],
        deals[0]["board"]
    );
    assert_eq!(
        folder
            .run(&["replay", "fifteen", "--seed", "2", "--json"])
            .json()[0]["board"],
        deals[2]["board"]
    );
    let text = "seed 3\n15 12  7 13\n 2  1 10  8\n 6 11  3  4\n14  _  9  5\n";
    assert_eq!(folder.run(&["shuffle", "fifteen", "--seed", "3"]).out, text);
}

#[test]
fn a_script_s_own_seed_holds_unless_another_is_given() {
    let folder = Folder::new();
    folder.write("fixed.lua", tiles(4, 4, "shuffle = { seed = 9 }"));
    let board = |args: &[&str]| {
        folder.run(&[&["replay", "--json"], args].concat()).json()[0]["board"].clone()
    };
    assert_eq!(board(&["fixed.lua"]), board(&["fifteen", "--seed", "9"]));
    assert_eq!(board(&["fixed.lua", "--seed", "0"]), board(&["fifteen"]));
}

#[test]
fn params_are_checked_and_handed_to_setup() {
    let folder = Folder::new();
    let fields = "params = {
          { name = 'size', default = 3, min = 2, max = 5 },
          { name = 'name', default = 'plain', choices = { 'plain', 'fancy' } },
        },
        setup = function(params) return { rows = params.size, title = params.name } end";
    folder.write("test.lua", tiles(2, 2, fields));
    let run = |params: &[&str]| folder.run(&[&["replay", "test.lua", "--json"], params].concat());
    let seen = |ran: Ran| {
        ran.json()
            .pop()
            .map(|it| (it["board"].as_array().unwrap().len(), it["title"].clone()))
    };
    assert_eq!(seen(run(&[])), Some((3, json!("plain"))));
    assert_eq!(
        seen(run(&["--param", "size=5", "--param", "name=fancy"])),
        Some((5, json!("fancy")))
    );
    run(&["--param", "size=6"])
        .assert_fails(2, "params.size must be a whole number from 2 to 5, not 6");
    run(&["--param", "sise=3"]).assert_fails(2, "there is no param 'sise'; did you mean 'size'?");
}

#[test]
fn render_writes_a_png_of_the_position_at_the_size_asked_for() {
    let folder = Folder::new();
    let picture = |moves: &str, size: &str| {
        let ran = folder.run(&[
            "render",
            "ane-rouge",
            "-o",
            "out.png",
            "--moves",
            moves,
            "--size",
            size,
        ]);
        assert_eq!(ran.status, Some(0), "{ran:?}");
        image::open(folder.path("out.png")).unwrap().into_rgba8()
    };
    assert_eq!(picture("", "320x200").dimensions(), (320, 200));
    assert_eq!(picture("", "1x1").dimensions(), (1, 1));
    assert!(
        picture("I:LR", "200x200") == picture("", "200x200")
            && picture("I:L", "200x200") != picture("", "200x200")
    );
    assert_eq!(
        folder
            .run(&["render", "fifteen", "-o", "out.png", "--size", "0x9"])
            .status,
        Some(2)
    );
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let folder = Folder::new();
    let mut command = folder.command(&["shuffle", "fifteen", "--count", "1000000"]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
}

#[test]
fn a_script_s_control_characters_never_reach_the_terminal() {
    let folder = Folder::new();
    folder.write(
        "json.lua",
        blocks("A_", ".A", r"variables = { ['a\u{9b}'] = 1 }"),
    );
    assert!(
        folder
            .run(&["replay", "json.lua", "--json"])
            .out
            .contains(r#""a\u009b":1"#)
    );
    folder.write(
        "test.lua",
        blocks(
            "A_",
            ".A",
            r"title = 'a\27[2Jb', won = print('c\27d', 1) or print",
        ),
    );
    let ran = folder.run(&["replay", "test.lua"]);
    assert!(
        ran.out.starts_with("a [2Jb\n") && ran.err == "c d 1\n",
        "{ran:?}"
    );
}

#[test]
fn the_binary_carries_its_licences_and_completions() {
    let (folder, font) = (Folder::new(), "Bitstream Vera");
    let licences = folder.run(&["licences"]).out;
    assert!(
        [font, "PUC-Rio", "==== mlua", "Apache License"]
            .iter()
            .all(|text| licences.contains(text))
    );
    assert!(
        folder
            .run(&["completions", "bash"])
            .out
            .contains("--time-limit")
    );
}
