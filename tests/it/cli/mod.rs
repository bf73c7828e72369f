//! Runs the binary from an empty folder, with no display.

mod licences;
mod templates;
mod writing;

use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, Ran, blocks, tiles};

/// Runs `slidebox replay` with the given arguments, and returns its JSON output.
fn replay_json(folder: &Folder, args: &[&str]) -> Value {
    let mut all_args = vec!["replay", "--json"];
    all_args.extend(args);
    let mut lines = folder.run(&all_args).json();
    assert_eq!(lines.len(), 1);
    lines.remove(0)
}

#[test]
fn list_shows_each_puzzle_and_the_file_in_use() {
    let folder = Folder::new();
    folder.write("puzzles/mine.lua", tiles(3, 3, ""));
    let rows = folder.run(&["list", "--json"]).json();
    let row = |id: &str| rows.iter().find(|row| row["id"] == id).unwrap();

    assert_eq!(row("ane-rouge")["title"], "L'Âne Rouge");
    assert_eq!(row("ane-rouge")["par"], 81);
    assert_eq!(
        row("rush-hour-1")["file"],
        "<built-in>/puzzles/4-cars/rush-hour-1.lua"
    );
    let expected = json!({
        "id": "mine",
        "title": "Test",
        "creator": null,
        "difficulty": null,
        "par": null,
        "file": Path::new("puzzles").join("mine.lua"),
        "puzzles": 1,
    });
    assert_eq!(*row("mine"), expected);
}

#[test]
fn list_goes_on_past_a_broken_script() {
    let folder = Folder::new();
    folder.write("puzzles/broken.lua", "return return");
    let ran = folder.run(&["list"]);
    assert_eq!(ran.status, Some(2), "{ran:?}");
    assert!(ran.out.contains("Fifteen"), "{ran:?}");
    assert!(ran.err.contains("broken.lua:1"), "{ran:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn puzzles_are_found_in_the_data_folder() {
    let folder = Folder::new();
    folder.write("data/slidebox/puzzles/mine.lua", tiles(3, 3, ""));
    let mut command = folder.command(&["replay", "mine", "--json"]);
    command.env("XDG_DATA_HOME", folder.path("data"));
    let ran = Ran::from(command.output().unwrap());
    assert_eq!(ran.json()[0]["title"], "Test");
}

#[test]
fn replay_prints_the_board_and_its_counts() {
    let ran = Folder::new().run(&["replay", "ane-rouge", "--moves", "I:L G:DU G:D"]);
    assert_eq!(
        ran.out,
        "L'Âne Rouge\nABBC\nABBC\nDEEF\nD_HF\nIGJ_\n2 moves, 4 slides, 4 steps: not solved\n"
    );
}

#[test]
fn replay_describes_the_game_in_json() {
    let folder = Folder::new();
    let script = blocks("A_/+_", "../.A", "variables = { keys = 2 }");
    folder.write("test.lua", script);
    let expected = json!({
        "title": "Test",
        "board": [["_", "_"], ["+", "A"]],
        "moves": 1,
        "slides": 2,
        "steps": 2,
        "won": true,
        "lost": false,
        "variables": { "keys": 2 },
    });
    let replayed = replay_json(&folder, &["test.lua", "--moves", "A:RD"]);
    assert_eq!(replayed, expected);
}

#[test]
fn solve_counts_a_single_position_in_the_singular() {
    let folder = Folder::new();
    folder.write("stuck.lua", blocks("A+_", "..A", ""));
    let ran = folder.run(&["solve", "stuck.lua"]);
    assert!(ran.out.contains("(1 position, "), "{ran:?}");
}

#[test]
fn an_illegal_move_exits_with_status_1() {
    let ran = Folder::new().run(&["replay", "ane-rouge", "--moves", "I:L B:D"]);
    let message = "move 2 is illegal at its step 1 (B:D): piece E is in the way";
    ran.assert_fails(1, message);
}

#[test]
fn an_unreadable_move_exits_with_status_2() {
    let folder = Folder::new();
    let replay = |moves| folder.run(&["replay", "ane-rouge", "--moves", moves]);
    replay("Z:L").assert_fails(2, "move 1 (Z:L): there is no piece 'Z'");
    replay("I:X").assert_fails(2, "'X' is not made of this board's directions (U, D, L, R)");
    replay("IL").assert_fails(2, "a move is written PIECE:PATH");
    replay("I:").assert_fails(2, "no direction follows the colon");
}

#[test]
fn an_unusable_argument_exits_with_status_2() {
    let folder = Folder::new();
    folder.write("broken.lua", "local a = 1\nlocal b = = 2\n");
    folder.write("notes.txt", "Buy milk.");
    let commands_and_messages = [
        (
            "fiften",
            "fiften: there is no such puzzle; did you mean 'fifteen'?",
        ),
        ("replay absent.lua", "absent.lua: there is no such file"),
        (
            "replay notes.txt",
            "notes.txt: Slidebox cannot read this file",
        ),
        ("broken", "did you mean 'broken.lua'?"),
        ("broken.lua", "broken.lua:2: unexpected symbol"),
        ("replay fifteen --param size=3", "there is no param 'size'"),
        (
            "render fifteen -o out.txt",
            "cannot write out.txt: its name must end in .png",
        ),
        (
            "render fifteen -o absent/out.png",
            "cannot write absent/out.png",
        ),
    ];
    for (command, message) in commands_and_messages {
        let args: Vec<&str> = command.split(' ').collect();
        folder.run(&args).assert_fails(2, message);
    }
}

#[test]
fn help_lists_every_subcommand_by_its_public_name() {
    let help = Folder::new().run(&["--help"]).out;
    let (_, after_heading) = help.split_once("Commands:\n").unwrap();
    let (list, _) = after_heading.split_once("\n\n").unwrap();
    let names: Vec<&str> = list
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert_eq!(
        names.join(" "),
        "play list replay shuffle render check solve analyze generate new cut convert bundle \
         key-bindings completions licences help"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn playing_without_a_display_says_so() {
    let commands: [&[&str]; 4] = [
        &[],
        &["ane-rouge"],
        &["play", "fifteen", "--renderer", "pixels"],
        &["--seed", "1"],
    ];
    for args in commands {
        let ran = Folder::new().run(args);
        ran.assert_fails(2, "there is no display");
    }
}

#[test]
fn shuffle_deals_the_boards_that_replay_starts_from() {
    let folder = Folder::new();
    let ran = folder.run(&["shuffle", "fifteen", "--count", "3", "--json"]);
    let deals = ran.json();
    let seeds: Vec<&Value> = deals.iter().map(|deal| &deal["seed"]).collect();
    assert_eq!(seeds, [0, 1, 2]);

    let default_deal = replay_json(&folder, &["fifteen"]);
    assert_eq!(default_deal["board"], deals[0]["board"]);
    let chosen_deal = replay_json(&folder, &["fifteen", "--seed", "2"]);
    assert_eq!(chosen_deal["board"], deals[2]["board"]);
}

#[test]
fn shuffle_aligns_long_ids_in_columns() {
    let ran = Folder::new().run(&["shuffle", "fifteen", "--seed", "3"]);
    let expected = "seed 3\n15 12  7 13\n 2  1 10  8\n 6 11  3  4\n14  _  9  5\n";
    assert_eq!(ran.out, expected);
}

#[test]
fn the_seed_in_a_script_is_used_unless_another_is_given() {
    let folder = Folder::new();
    folder.write("fixed.lua", tiles(4, 4, "shuffle = { seed = 9 }"));
    let board = |args: &[&str]| replay_json(&folder, args)["board"].clone();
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

    let by_default = replay_json(&folder, &["test.lua"]);
    assert_eq!(by_default["board"].as_array().unwrap().len(), 3);
    assert_eq!(by_default["title"], "plain");

    let args = ["test.lua", "--param", "size=5", "--param", "name=fancy"];
    let chosen = replay_json(&folder, &args);
    assert_eq!(chosen["board"].as_array().unwrap().len(), 5);
    assert_eq!(chosen["title"], "fancy");

    let with_param = |param| folder.run(&["replay", "test.lua", "--json", "--param", param]);
    with_param("size=6").assert_fails(2, "params.size must be a whole number from 2 to 5, not 6");
    with_param("sise=3").assert_fails(2, "there is no param 'sise'; did you mean 'size'?");
}

/// Runs `slidebox render` on a bundled puzzle, and reads the picture that it writes.
fn render_png(moves: &str, size: &str) -> image::RgbaImage {
    let folder = Folder::new();
    let mut args = vec!["render", "ane-rouge", "-o", "out.png"];
    args.extend(["--moves", moves, "--size", size]);
    let ran = folder.run(&args);
    assert_eq!(ran.status, Some(0), "{ran:?}");
    image::open(folder.path("out.png")).unwrap().into_rgba8()
}

#[test]
fn render_writes_a_png_of_the_size_asked_for() {
    assert_eq!(render_png("", "320x200").dimensions(), (320, 200));
    assert_eq!(render_png("", "1x1").dimensions(), (1, 1));
    let ran = Folder::new().run(&["render", "fifteen", "-o", "out.png", "--size", "0x9"]);
    assert_eq!(ran.status, Some(2));
}

#[test]
fn render_draws_the_position_after_the_moves() {
    let start = render_png("", "200x200");
    // `assert_eq!` would print every pixel.
    assert!(render_png("I:LR", "200x200") == start);
    assert!(render_png("I:L", "200x200") != start);
}

#[test]
fn no_progress_is_shown_if_standard_error_is_not_a_terminal() {
    let mut args = vec!["render", "ane-rouge", "-o", "out.gif"];
    args.extend(["--moves", "I:L G:D", "--size", "40x40"]);
    let ran = Folder::new().run(&args);
    assert_eq!(ran.status, Some(0), "{ran:?}");
    assert_eq!(ran.out, "");
    assert_eq!(ran.err, "");
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let mut command = folder.command(&["shuffle", "fifteen", "--count", "1000000"]);
    command.stdout(Stdio::from(writer));
    let ran = Ran::from(command.output().unwrap());
    assert_eq!(ran.status, Some(0));
    assert_eq!(ran.err, "");
}

#[test]
fn control_characters_from_a_script_are_escaped_in_json() {
    let folder = Folder::new();
    let script = blocks("A_", ".A", r"variables = { ['a\u{9b}'] = 1 }");
    folder.write("test.lua", script);
    let ran = folder.run(&["replay", "test.lua", "--json"]);
    assert!(ran.out.contains(r#""a\u009b":1"#), "{ran:?}");
}

#[test]
fn control_characters_from_a_script_are_blanked_in_text() {
    let folder = Folder::new();
    let fields = r"title = 'a\27[2Jb', won = print('c\27d', 1) or print";
    folder.write("test.lua", blocks("A_", ".A", fields));
    let ran = folder.run(&["replay", "test.lua"]);
    assert!(ran.out.starts_with("a [2Jb\n"), "{ran:?}");
    assert_eq!(ran.err, "c d 1\n");
}

#[test]
fn completions_include_the_options_of_subcommands() {
    let ran = Folder::new().run(&["completions", "bash"]);
    assert!(ran.out.contains("--time-limit"));
}
