//! Other people's files, packs, and `convert`.

use serde_json::json;
use slidebox::library::{Library, Request};
use slidebox::puzzle::Artwork;

use crate::support::{Folder, drawn, png};

const INI: &str = "title:L'Âne\ngoal:Go\ncreator:Me\ndifficulty:2\npieces:art/tiles.png\nbackground:board.png\n\
    pospieces:10,20\ninfo:board.png\npreview:board.png\n# remark\nstart:\ngG_\ng+_\n\nfinish:\n..G\n...\n";
const CARS: &str = "oooBooooxBooAAoBoooooooooooooooooCCo";

fn with_pictures() -> Folder {
    let folder = Folder::new();
    folder.write("art/tiles.png", png(60, 40, |x, _| [x as u8, 0, 0, 255]));
    folder.write("board.png", png(100, 100, |_, _| [0, 90, 0, 255]));
    folder
}

#[test]
fn every_keyword_of_an_ini_is_read_however_the_file_was_saved() {
    let folder = with_pictures();
    for text in [
        INI.into(),
        INI.replace('\n', " \t\r\n")
            .replace("title:", " TITLE : ")
            .replace("\ng", "\n  g"),
        INI.replace("art/tiles.png", r".\ART\Tiles.PNG")
            .replace("start:", "Start:\n")
            .trim_end()
            .into(),
        format!("\u{feff}ShuffleFirst: No\n{INI}"),
    ] {
        folder.write("my âne.INI", &text);
        let puzzle = folder
            .library()
            .load(&folder.request("my âne.INI"))
            .puzzle
            .unwrap();
        let (metadata, looks) = (&puzzle.metadata, &puzzle.looks);
        assert_eq!(
            (&*metadata.title, metadata.difficulty, &puzzle.warnings[..]),
            ("L'Âne", Some(2), &[][..]),
            "{text}"
        );
        assert_eq!(drawn(&puzzle, &puzzle.deal(0).unwrap()), "gG_/g+_");
        let Some(Artwork::Flat(picture)) = &looks.pieces[1].artwork else {
            panic!("G has no picture")
        };
        assert_eq!(
            (picture.part.x, picture.part.width, picture.part.height),
            (20.0, 20.0, 20.0)
        );
        let area = looks.backdrop.as_ref().unwrap().area;
        assert_eq!((area.x, area.y, area.width), (-0.5, -1.0, 5.0));
        assert!(
            looks.floors[4].artwork.is_some() && looks.info.is_some() && looks.preview.is_some()
        );
    }
}

#[test]
fn what_is_cosmetic_is_a_warning_and_what_is_ambiguous_an_error_at_its_line() {
    let folder = with_pictures();
    for (from, to, status, message) in [
        ("goal:", "gaol:", 0, "2: warning: unknown keyword 'gaol'"),
        (
            ":2",
            ":9",
            0,
            "4: warning: difficulty should be a whole number from 0 to 5",
        ),
        (
            "tiles.png",
            "gone.png",
            0,
            "5: warning: cannot use the picture art/gone.png: there is no such file",
        ),
        (
            "art/",
            "../",
            0,
            "5: warning: cannot use the picture ../tiles.png: a picture must be in the puzzle's",
        ),
        (
            "10,20",
            "90,20",
            0,
            "6: warning: the board does not fit on the background",
        ),
        (
            "g+_",
            "g+",
            1,
            "13: row 2 of start has 2 cells, but row 1 has 3",
        ),
        ("g+_", "g+_\n\nggg", 1, "15: this row belongs to no grid"),
        ("..G", "..Z", 1, "16: piece Z is in finish but not in start"),
        (
            "# remark",
            "movement:up",
            1,
            "10: movement must be shortest or longest",
        ),
        ("finish:", "start:", 1, "15: start is given twice"),
    ] {
        folder.write("a.ini", INI.replace(from, to));
        let ran = folder.run(&["check", "a.ini"]);
        assert!(
            ran.status == Some(status) && ran.err.contains(&format!("a.ini:{message}")),
            "{ran:?}"
        );
    }
}

#[test]
fn movement_keeps_pieces_along_or_across_their_length() {
    let folder = Folder::new();
    for (movement, legal, illegal) in [
        ("shortest", "A:R B:U", "A:D"),
        ("longest", "A:D B:L", "A:R"),
    ] {
        folder.write(
            "a.ini",
            format!("movement:{movement}\nstart:\nAA_\n___\n__B\nfinish:\n...\n...\nAA."),
        );
        let status = |moves| folder.run(&["replay", "a.ini", "--moves", moves]).status;
        assert_eq!([status(legal), status(illegal)], [Some(0), Some(1)]);
    }
}

#[test]
fn a_board_or_a_position_can_be_typed_with_its_own_kind_of_moves() {
    let folder = Folder::new();
    let replay = |puzzle: &str, moves| folder.run(&["replay", puzzle, "--moves", moves, "--json"]);
    assert_eq!(
        replay(&CARS.replace('o', "."), "C-2 B+3, A+4").json()[0]["won"],
        true
    );
    let tiles = &replay("1 2 3/4 5 6/7 0 8", "RD l2U").json()[0];
    assert_eq!(
        tiles["board"],
        json!([["1", "2", "3"], ["5", "6", "8"], ["4", "7", "_"]])
    );
    replay("1 2 3/4 5 6/7 0 8", "U").assert_fails(1, "nothing can go that way");
    replay("1 2 3/4 5 6/7 0 7", "").assert_fails(2, "7 is there twice");
    replay("1 2 3/4 0", "").assert_fails(2, "row 2 has 2 tiles, but row 1 has 3");
    replay(&CARS.replacen('o', "C", 1), "")
        .assert_fails(2, "car C must be two or more cells in one straight line");
    assert!(
        replay("1 2 3/4 5 6/8 7 0", "")
            .err
            .contains("warning: this position cannot be solved")
    );
}

#[test]
fn only_unsolvable_positions_are_pointed_out() {
    let (library, mut solvable) = (Library::new(Vec::new()), 0);
    for order in (0..256)
        .map(|it| [it & 3, it >> 2 & 3, it >> 4 & 3, it >> 6])
        .filter(|it| (0..4).all(|n| it.contains(&n)))
    {
        let puzzle = library
            .load(&Request::new(format!(
                "{} {}/{} {}",
                order[0], order[1], order[2], order[3]
            )))
            .puzzle
            .unwrap();
        let round: Vec<_> = [0, 1, 3, 2]
            .into_iter()
            .map(|cell| order[cell])
            .filter(|&tile| tile > 0)
            .collect();
        assert_eq!(
            puzzle.warnings.is_empty(),
            [[1, 2, 3], [2, 3, 1], [3, 1, 2]].contains(&round[..].try_into().unwrap())
        );
        solvable += usize::from(puzzle.warnings.is_empty());
    }
    assert_eq!(solvable, 12);
}

#[test]
fn one_puzzle_of_a_large_pack_is_picked_without_reading_the_others() {
    let folder = Folder::new();
    folder.write(
        "pack.txt",
        format!(
            "# moves, board\r\n\r\n{}not a board\r\n",
            format!("03 {CARS} 9\r\n").repeat(40_000)
        ),
    );
    assert_eq!(
        folder.run(&["replay", "pack.txt#40000", "--json"]).json()[0]["title"],
        "Rush Hour #40000"
    );
    folder
        .run(&["replay", "pack.txt#40001"])
        .assert_fails(2, "pack.txt:40003: expected a board of 36 letters");
    folder
        .run(&["replay", "pack.txt#0"])
        .assert_fails(2, "the puzzles are numbered 1 to 40001");
    folder
        .run(&["replay", "pack.txt"])
        .assert_fails(2, "this is a pack: pick one of pack.txt#1 to");
}

#[test]
fn a_fault_in_a_script_s_pack_is_at_the_line_of_its_own_puzzle() {
    let folder = Folder::new();
    let [good, bad] =
        ["A_", "A?"].map(|start| format!("{{ title = 'T',\nstart = '{start}', finish = '.A' }}"));
    for pack in [
        format!("{{\nblocks {good},\nblocks {bad},\nblocks {good} }}"),
        format!("require 'slidebox.pack'(blocks, {{\n{good},\n{bad},\n{good} }})"),
    ] {
        folder.write(
            "pack.lua",
            format!("local blocks = require 'rules.blocks' return {pack}"),
        );
        assert_eq!(folder.run(&["replay", "pack.lua#3"]).status, Some(0));
        folder
            .run(&["replay", "pack.lua#2"])
            .assert_fails(2, "pack.lua:5: start has a stray '?'");
    }
}

#[test]
fn the_format_in_the_manual_works_beside_one_that_is_broken() {
    let (folder, page) = (Folder::new(), include_str!("../../docs/formats.md"));
    folder.write(
        "scripts/formats/lanes.lua",
        page.split("```lua")
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap(),
    );
    folder.write("scripts/formats/broken.lua", "return return");
    folder.write("my.lanes", "A__\nA_B_\n");
    assert_eq!(
        folder
            .run(&["replay", "my.lanes#1", "--moves", "A:RR", "--json"])
            .json()[0]["won"],
        true
    );
    folder.write("my.other", "?");
    folder
        .run(&["replay", "my.other"])
        .assert_fails(2, "broken.lua:1: unexpected symbol");
}

#[test]
fn convert_writes_a_script_that_plays_and_looks_the_same() {
    let folder = with_pictures();
    folder.write("a.ini", INI.replace("Go", r#"Say "go" \ ]]"#));
    folder.write("pack.txt", format!("{CARS}\n3 {CARS}"));
    for (index, (from, pick)) in [
        ("a.ini", ""),
        ("pack.txt", "#2"),
        ("1 2/0 3", ""),
        ("board.png", ""),
    ]
    .into_iter()
    .enumerate()
    {
        let to = format!("out{index}/p.lua");
        assert_eq!(folder.run(&["convert", from, "-o", &to]).status, Some(0));
        let seen = |name: &str| {
            let name = format!("{name}{pick}");
            assert_eq!(
                folder
                    .run(&["render", &name, "-o", "x.png", "--size", "90x90"])
                    .err,
                ""
            );
            (
                folder.run(&["replay", &name]).out,
                std::fs::read(folder.path("x.png")).unwrap(),
            )
        };
        assert!(seen(from) == seen(&to), "{from}");
        folder
            .run(&["convert", from, "-o", &to])
            .assert_fails(2, "it exists already");
    }
    let script = std::fs::read_to_string(folder.path("out0/p.lua")).unwrap();
    assert!(
        script.contains("  start = [[\n    gG_\n    g+_\n  ]],\n"),
        "{script}"
    );
}

#[test]
fn a_pack_may_have_headings_quotes_and_remarks_and_only_a_whole_row_gives_a_par() {
    let folder = Folder::new();
    folder.write(
        "a.csv",
        format!("moves,board,size\n\"3\",\"{CARS}\",\"9\" # easy\n1 {CARS}\n"),
    );
    let par = |pick| {
        folder
            .library()
            .load(&folder.request(&format!("a.csv#{pick}")))
            .puzzle
            .unwrap()
            .metadata
            .par
    };
    assert_eq!([par(1), par(2)], [Some(3), None]);
    folder.write("a.ini", "movment:shortest\nstart:\nA_\nfinish:\n.A\n");
    assert!(
        folder
            .run(&["solve", "a.ini"])
            .err
            .contains("unknown keyword 'movment'")
    );
    folder.write("a.ini", "start:\nA _\n\n_ _\nfinish:\n. A\n");
    folder
        .run(&["replay", "a.ini"])
        .assert_fails(2, "a.ini:4: this row belongs to no grid");
}

#[test]
fn a_pack_is_recognised_after_any_amount_of_remarks() {
    let folder = Folder::new();
    for remarks in [0, 92, 93, 94, 5000] {
        let licence = "# Some forty-four letters of a long licence\n".repeat(remarks);
        folder.write("pack.txt", licence + "1 2 3/4 5 6/7 0 8\n");
        assert_eq!(
            folder.run(&["solve", "pack.txt", "--json"]).json()[0]["length"],
            1,
            "{remarks}"
        );
    }
}
