//! Other programs' files, typed boards, packs, and `slidebox convert`.

use std::fs;

use serde_json::json;
use slidebox::library::{Library, Request};
use slidebox::puzzle::{Artwork, Puzzle};

use crate::support::{Folder, Ran, drawn, png};

/// A SHIMA file with every keyword that has to do with looks.
const INI: &str = "\
title:L'Âne
goal:Go
creator:Me
difficulty:2
pieces:art/tiles.png
background:board.png
pospieces:10,20
info:board.png
preview:board.png
# comment
start:
gG_
g+_

finish:
..G
...
";

/// A Rush Hour board, row by row.
const CARS: &str = "oooBooooxBooAAoBoooooooooooooooooCCo";

/// Returns a folder with the pictures that [`INI`] names.
fn folder_with_pictures() -> Folder {
    let folder = Folder::new();
    folder.write("art/tiles.png", png(60, 40, |x, _| [x as u8, 0, 0, 255]));
    folder.write("board.png", png(100, 100, |_, _| [0, 90, 0, 255]));
    folder
}

fn load(folder: &Folder, name: &str) -> Puzzle {
    let loaded = folder.library().load(&folder.request(name));
    loaded.puzzle.unwrap()
}

fn replay(folder: &Folder, puzzle: &str, moves: &str) -> Ran {
    folder.run(&["replay", puzzle, "--moves", moves, "--json"])
}

/// Runs `slidebox check` on [`INI`] with `old` replaced by `new`. `message` begins with its line.
#[track_caller]
fn assert_check_says(old: &str, new: &str, status: i32, message: &str) {
    let folder = folder_with_pictures();
    folder.write("a.ini", INI.replace(old, new));
    let ran = folder.run(&["check", "a.ini"]);
    assert_eq!(ran.status, Some(status), "{ran:?}");
    assert!(ran.err.contains(&format!("a.ini:{message}")), "{ran:?}");
}

#[test]
fn every_keyword_of_an_ini_is_read_however_the_file_was_typed() {
    let with_stray_spaces = INI
        .replace('\n', " \t\r\n")
        .replace("title:", " TITLE : ")
        .replace("\ng", "\n  g");
    let with_windows_path = INI
        .replace("art/tiles.png", r".\ART\Tiles.PNG")
        .replace("start:", "Start:\n");
    let with_mark = format!("\u{feff}ShuffleFirst: No\n{INI}");

    let folder = folder_with_pictures();
    for text in [
        INI,
        &with_stray_spaces,
        with_windows_path.trim_end(),
        &with_mark,
    ] {
        folder.write("my âne.INI", text);
        let puzzle = load(&folder, "my âne.INI");
        assert_eq!(puzzle.warnings, [], "{text}");
        assert_eq!(puzzle.metadata.title, "L'Âne", "{text}");
        assert_eq!(puzzle.metadata.difficulty, Some(2), "{text}");
        assert_eq!(drawn(&puzzle, &puzzle.deal(0).unwrap()), "gG_/g+_");

        let looks = &puzzle.looks;
        let Some(Artwork::Flat(picture)) = &looks.own.pieces[1].artwork else {
            panic!("G has no picture")
        };
        assert_eq!(picture.part.x, 20.0);
        assert_eq!(picture.part.width, 20.0);
        assert_eq!(picture.part.height, 20.0);

        let backdrop_area = looks.backdrop.as_ref().unwrap().area;
        assert_eq!(backdrop_area.x, -0.5);
        assert_eq!(backdrop_area.y, -1.0);
        assert_eq!(backdrop_area.width, 5.0);

        assert!(looks.own.floors[4].artwork.is_some());
        assert!(looks.info.is_some());
        assert!(looks.preview.is_some());
    }
}

#[test]
fn a_cosmetic_mistake_in_an_ini_is_a_warning_at_its_line() {
    let cases = [
        ("goal:", "gaol:", "2: warning: unknown keyword 'gaol'"),
        (
            "difficulty:2",
            "difficulty:9",
            "4: warning: difficulty should be a whole number from 0 to 5",
        ),
        (
            "tiles.png",
            "gone.png",
            "5: warning: cannot use the picture art/gone.png: there is no such file",
        ),
        (
            "art/",
            "../",
            "5: warning: cannot use the picture ../tiles.png: a picture must be in the puzzle's",
        ),
        (
            "10,20",
            "90,20",
            "6: warning: the board does not fit on the background",
        ),
    ];
    for (old, new, message) in cases {
        assert_check_says(old, new, 0, message);
    }
}

#[test]
fn an_ambiguous_ini_is_an_error_at_its_line() {
    let cases = [
        (
            "g+_",
            "g+",
            "13: row 2 of start has 2 cells, but row 1 has 3",
        ),
        ("g+_", "g+_\n\nggg", "15: this row belongs to no grid"),
        ("..G", "..Z", "16: piece Z is in finish but not in start"),
        (
            "# comment",
            "movement:up",
            "10: movement must be shortest or longest",
        ),
        ("finish:", "start:", "15: start is given twice"),
    ];
    for (old, new, message) in cases {
        assert_check_says(old, new, 1, message);
    }
}

#[test]
fn a_misspelt_keyword_of_an_ini_is_pointed_out_by_solve_too() {
    let folder = Folder::new();
    folder.write("a.ini", "movment:shortest\nstart:\nA_\nfinish:\n.A\n");
    let ran = folder.run(&["solve", "a.ini"]);
    assert!(ran.err.contains("unknown keyword 'movment'"), "{ran:?}");
}

#[test]
fn a_spaced_out_row_after_a_blank_line_of_an_ini_is_an_error() {
    let folder = Folder::new();
    folder.write("a.ini", "start:\nA _\n\n_ _\nfinish:\n. A\n");
    let ran = folder.run(&["replay", "a.ini"]);
    ran.assert_fails(2, "a.ini:4: this row belongs to no grid");
}

#[test]
fn the_movement_of_an_ini_keeps_pieces_along_or_across_their_length() {
    let folder = Folder::new();
    for (movement, legal_moves, illegal_move) in [
        ("shortest", "A:R B:U", "A:D"),
        ("longest", "A:D B:L", "A:R"),
    ] {
        let ini = format!("movement:{movement}\nstart:\nAA_\n___\n__B\nfinish:\n...\n...\nAA.");
        folder.write("a.ini", ini);
        assert_eq!(replay(&folder, "a.ini", legal_moves).status, Some(0));
        assert_eq!(replay(&folder, "a.ini", illegal_move).status, Some(1));
    }
}

#[test]
fn a_rush_hour_board_can_be_typed_with_its_own_kind_of_moves() {
    let folder = Folder::new();
    let with_dots = CARS.replace('o', ".");
    let result = replay(&folder, &with_dots, "C-2 B+3, A+4").json();
    assert_eq!(result[0]["won"], true);

    let with_split_car = CARS.replacen('o', "C", 1);
    replay(&folder, &with_split_car, "")
        .assert_fails(2, "car C must be two or more cells in one straight line");
}

#[test]
fn a_tile_position_can_be_typed_with_its_own_kind_of_moves() {
    let folder = Folder::new();
    let result = replay(&folder, "1 2 3/4 5 6/7 0 8", "RD l2U").json();
    assert_eq!(
        result[0]["board"],
        json!([["1", "2", "3"], ["5", "6", "8"], ["4", "7", "_"]])
    );

    replay(&folder, "1 2 3/4 5 6/7 0 8", "U").assert_fails(1, "nothing can go that way");
    replay(&folder, "1 2 3/4 5 6/7 0 7", "").assert_fails(2, "7 is there twice");
    replay(&folder, "1 2 3/4 0", "").assert_fails(2, "row 2 has 2 tiles, but row 1 has 3");

    let unsolvable = replay(&folder, "1 2 3/4 5 6/8 7 0", "");
    let warning = "warning: this position cannot be solved";
    assert!(unsolvable.err.contains(warning), "{unsolvable:?}");
}

/// Returns every position of a 2×2 board, in reading order, with 0 for the hole.
fn two_by_two_positions() -> Vec<[u8; 4]> {
    let mut positions = Vec::new();
    for number in 0..=u8::MAX {
        // The four digits of `number` in base 4.
        let cells = [number % 4, number / 4 % 4, number / 16 % 4, number / 64];
        if (0..4).all(|tile| cells.contains(&tile)) {
            positions.push(cells);
        }
    }
    positions
}

#[test]
fn only_unsolvable_tile_positions_get_a_warning() {
    let library = Library::new(Vec::new());
    let mut solvable_count = 0;
    for [top_left, top_right, bottom_left, bottom_right] in two_by_two_positions() {
        // No move on a 2×2 board changes the order of the tiles around it.
        let mut clockwise = vec![top_left, top_right, bottom_right, bottom_left];
        clockwise.retain(|&tile| tile != 0);
        let is_solvable = matches!(clockwise[..], [1, 2, 3] | [2, 3, 1] | [3, 1, 2]);

        let board = format!("{top_left} {top_right}/{bottom_left} {bottom_right}");
        let puzzle = library.load(&Request::new(&board)).puzzle.unwrap();
        assert_eq!(puzzle.warnings.is_empty(), is_solvable, "{board}");
        if is_solvable {
            solvable_count += 1;
        }
    }
    assert_eq!(solvable_count, 12);
}

#[test]
fn one_puzzle_of_a_large_pack_is_picked_without_parsing_the_others() {
    let folder = Folder::new();
    let rows = format!("03 {CARS} 9\r\n").repeat(40_000);
    let pack = format!("# moves, board\r\n\r\n{rows}not a board\r\n");
    folder.write("pack.txt", pack);

    let result = replay(&folder, "pack.txt#40000", "").json();
    assert_eq!(result[0]["title"], "Rush Hour #40000");
    for (name, message) in [
        (
            "pack.txt#40001",
            "pack.txt:40003: expected a board of 36 letters",
        ),
        ("pack.txt#0", "the puzzles are numbered 1 to 40001"),
        ("pack.txt", "this is a pack: pick one of pack.txt#1 to"),
    ] {
        folder.run(&["replay", name]).assert_fails(2, message);
    }
}

#[test]
fn a_mistake_in_a_lua_pack_is_reported_at_the_line_of_its_own_puzzle() {
    let good = "{ title = 'T',\nstart = 'A_', finish = '.A' }";
    let bad = "{ title = 'T',\nstart = 'A?', finish = '.A' }";
    let folder = Folder::new();
    for pack in [
        format!("{{\nblocks {good},\nblocks {bad},\nblocks {good} }}"),
        format!("require 'slidebox.pack'(blocks, {{\n{good},\n{bad},\n{good} }})"),
    ] {
        let script = format!("local blocks = require 'rules.blocks' return {pack}");
        folder.write("pack.lua", script);
        assert_eq!(folder.run(&["replay", "pack.lua#3"]).status, Some(0));
        let ran = folder.run(&["replay", "pack.lua#2"]);
        ran.assert_fails(2, "pack.lua:5: start has a stray '?'");
    }
}

#[test]
fn a_pack_may_have_headings_quotes_and_comments_and_only_a_whole_row_gives_a_par() {
    let folder = Folder::new();
    let pack = format!("moves,board,size\n\"3\",\"{CARS}\",\"9\" # easy\n1 {CARS}\n");
    folder.write("a.csv", pack);
    assert_eq!(load(&folder, "a.csv#1").metadata.par, Some(3));
    assert_eq!(load(&folder, "a.csv#2").metadata.par, None);
}

#[test]
fn a_pack_is_recognised_after_any_number_of_comments() {
    let folder = Folder::new();
    // The head that a format is shown ends just after the 93rd of these lines.
    for line_count in [0, 92, 93, 94, 5000] {
        let licence = "# Some forty-four letters of a long licence\n".repeat(line_count);
        folder.write("pack.txt", licence + "1 2 3/4 5 6/7 0 8\n");
        let result = folder.run(&["solve", "pack.txt", "--json"]).json();
        assert_eq!(result[0]["length"], 1, "{line_count}");
    }
}

#[test]
fn the_format_in_the_manual_works_beside_one_that_is_broken() {
    let manual = include_str!("../../docs/formats.md");
    let (_, from_example) = manual.split_once("```lua").unwrap();
    let (example, _) = from_example.split_once("```").unwrap();

    let folder = Folder::new();
    folder.write("scripts/formats/lanes.lua", example);
    folder.write("scripts/formats/broken.lua", "return return");
    folder.write("my.lanes", "A__\nA_B_\n");
    assert_eq!(replay(&folder, "my.lanes#1", "A:RR").json()[0]["won"], true);

    folder.write("my.other", "?");
    let ran = folder.run(&["replay", "my.other"]);
    ran.assert_fails(2, "broken.lua:1: unexpected symbol");
}

/// Returns the bytes of the picture that `slidebox render` makes of a puzzle, without any warning.
fn rendered(folder: &Folder, name: &str) -> Vec<u8> {
    let ran = folder.run(&["render", name, "-o", "x.png", "--size", "90x90"]);
    assert_eq!(ran.err, "");
    fs::read(folder.path("x.png")).unwrap()
}

#[test]
fn convert_writes_a_script_that_plays_and_looks_the_same() {
    let folder = folder_with_pictures();
    folder.write("a.ini", INI.replace("Go", r#"Say "go" \ ]]"#));
    folder.write("pack.txt", format!("{CARS}\n3 {CARS}"));
    for (input, output, number_suffix) in [
        ("a.ini", "ini/p.lua", ""),
        ("pack.txt", "pack/p.lua", "#2"),
        ("1 2/0 3", "typed/p.lua", ""),
        ("board.png", "picture/p.lua", ""),
    ] {
        let convert = ["convert", input, "-o", output];
        assert_eq!(folder.run(&convert).status, Some(0));

        let original = format!("{input}{number_suffix}");
        let converted = format!("{output}{number_suffix}");
        assert_eq!(
            folder.run(&["replay", &original]).out,
            folder.run(&["replay", &converted]).out
        );
        let looks_the_same = rendered(&folder, &original) == rendered(&folder, &converted);
        assert!(looks_the_same, "{input}");

        folder.run(&convert).assert_fails(2, "it exists already");
    }

    let script = fs::read_to_string(folder.path("ini/p.lua")).unwrap();
    let start_grid = "  start = [[\n    gG_\n    g+_\n  ]],\n";
    assert!(script.contains(start_grid), "{script}");
}

#[test]
fn convert_keeps_the_numbers_of_a_list_that_has_a_gap() {
    let folder = Folder::new();
    let format = "return { recognise = function(name) return name == 'a.gap' end, read = function()
          return 'rules.blocks', { title = 'Gap', start = '12_', finish = '.12',
            looks = { ['1'] = { label = 'one' }, [2] = { label = 'two' } } }
        end }";
    folder.write("scripts/formats/gap.lua", format);
    folder.write("a.gap", "anything");
    let ran = folder.run(&["convert", "a.gap", "-o", "a.lua"]);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    let script = folder.read("a.lua");
    assert!(script.contains("[2] = { label = \"two\" }"), "{script}");
}
