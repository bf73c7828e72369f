//! `check`, `new` and the console.

use slidebox::library::Request;

use crate::support::{Folder, Player, blocks, fewest_moves, load, tiles};

#[test]
fn check_reports_several_faults_of_each_file_and_goes_on_to_the_next() {
    let folder = Folder::new();
    folder.write(
        "a.lua",
        blocks(
            "A_/_",
            ".A",
            "dificulty = 2,\nwon = function() return bord end",
        ),
    );
    folder.write("b.lua", "return return");
    folder.write("c.lua", tiles(3, 3, "looks = require 'looks'"));
    folder.write("looks.lua", "return {}");
    let ran = folder.run(&["check", "."]);
    let expected = [
        "a.lua:1: row 2 of start has 1 cells, but row 1 has 2",
        "a.lua:2: unknown field 'dificulty'; did you mean 'difficulty'?",
        "a.lua:3: 'bord' is not declared, or is not available to scripts",
        "b.lua:1: unexpected symbol near 'return'",
        "slidebox: 4 errors in 3 files",
    ];
    let lines = ran
        .err
        .lines()
        .map(|line| line.trim_start_matches(['.', '/', '\\']));
    assert_eq!(
        (ran.status, lines.collect::<Vec<_>>()),
        (Some(1), expected.to_vec())
    );
    assert_eq!(folder.run(&["check", "c.lua", "fifteen"]).status, Some(0));
}

#[test]
fn check_finds_a_hook_that_remembers() {
    let folder = Folder::new();
    for (hook, body) in [
        ("can_step", "return calls < 5"),
        ("move", "if calls % 3 == 0 then board:step(piece, way) end"),
        ("lost", "return calls % 2 == 0"),
    ] {
        let field = format!("{hook} = function(board, piece, way) calls = calls + 1 {body} end");
        folder.write(
            "test.lua",
            format!("local calls = 0 {}", blocks("A__/___", ".../..A", &field)),
        );
        let ran = folder.run(&["check", "test.lua"]);
        let message = format!("test.lua:2: {hook} answers differently when asked twice");
        assert!(
            ran.status == Some(1) && ran.err.starts_with(&message),
            "{ran:?}"
        );
    }
}

#[test]
fn new_writes_a_puzzle_that_can_be_won_and_never_overwrites() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new", "my-first"]).status, Some(0));
    let text = std::fs::read_to_string(folder.path("my-first.lua")).unwrap();
    assert!(load(&text).metadata.title == "My first" && fewest_moves(&load(&text)).len() > 3);
    assert!(
        folder.path(".luarc.json").exists() && folder.path(".slidebox/types/slidebox.lua").exists()
    );

    folder
        .run(&["new", "my-first.lua", "--from", "fifteen"])
        .assert_fails(2, "it exists already");
    assert_eq!(
        std::fs::read_to_string(folder.path("my-first.lua")).unwrap(),
        text
    );
    folder.run(&["new", "more/cars", "--from", "rush-hour-1"]);
    assert_eq!(
        folder.run(&["replay", "more/cars.lua", "--json"]).json()[0]["title"],
        "Rush Hour 1"
    );
    assert_eq!(folder.run(&["check", "."]).status, Some(0));
}

fn open(folder: &Folder, script: &str) -> Player {
    folder.write("test.lua", script);
    let mut library = folder.library();
    library.log = slidebox::script::silence();
    Player::open(library, folder.request("test.lua"))
}

#[test]
fn what_a_script_prints_opens_the_console_and_f12_hides_it() {
    let rule = "move = function(board, piece, way) if board:step(piece, way) then print('went', way) end end";
    let mut player = open(&Folder::new(), &blocks("A__", "..A", rule));
    assert!(!player.text().contains("CONSOLE"));
    player.keys("Right");
    player.assert_shows("went R");
    player.keys("F12");
    assert!(!player.text().contains("went R"));
}

#[test]
fn a_rule_that_fails_shows_its_traceback_and_leaves_the_position() {
    let rule = "move = function(board, piece, way)\nboard:step(piece, way)\nfail()\nend";
    let script = format!(
        "local function fail() error('no good') end {}",
        blocks("A__", "..A", rule)
    );
    let mut player = open(&Folder::new(), &script);
    player.keys("Right");
    for text in [
        "no good",
        "test.lua:1: in upvalue 'fail'",
        "test.lua:4: in a function",
    ] {
        player.assert_shows(text);
    }
    assert_eq!(player.board(), "A__");
}

#[test]
fn while_a_deal_is_out_frames_go_on_and_keys_wait_for_the_new_board() {
    let [mut slow, mut quick] =
        [(); 2].map(|()| Player::open(Folder::new().library(), Request::new("fifteen")));
    slow.put_off = Some(Vec::new());
    let before = slow.board();
    for player in [&mut slow, &mut quick] {
        player.keys("s Up Left Down");
    }
    slow.wait(300).assert_shows("Shuffling…");
    assert_eq!(slow.board(), before);
    assert_eq!(slow.catch_up().board(), quick.board());
}

#[test]
fn a_deal_that_comes_back_after_another_puzzle_has_been_opened_is_dropped() {
    let mut player = Player::bundled("fifteen");
    player.put_off = Some(Vec::new());
    player.keys("s");
    player.app.open(Request::new("ane-rouge"), None).unwrap();
    assert_eq!(player.catch_up().board(), "ABBC/ABBC/DEEF/DGHF/_IJ_");
}
