//! The tools for a script's author: `slidebox check`, `slidebox new` and the console.

use std::fs;

use slidebox::library::Request;

use crate::support::{Folder, Player, blocks, diagnostics, fewest_moves, load, tiles};

#[test]
fn check_reports_several_errors_in_each_file_and_goes_on_to_the_next() {
    let folder = Folder::new();
    let bad_fields = "dificulty = 2,\nwon = function() return bord end";
    folder.write("a.lua", blocks("A_/_", ".A", bad_fields));
    folder.write("b.lua", "return return");
    folder.write("c.lua", tiles(3, 3, "looks = require 'looks'"));
    folder.write("looks.lua", "return {}");

    let checked = folder.run(&["check", "."]);
    assert_eq!(checked.status, Some(1));
    let lines: Vec<&str> = checked.err.lines().map(without_leading_dot).collect();
    assert_eq!(
        lines,
        [
            "a.lua:1: row 2 of start has 1 cells, but row 1 has 2",
            "a.lua:2: unknown field 'dificulty'; did you mean 'difficulty'?",
            "a.lua:3: 'bord' is not declared, or is not available to scripts",
            "b.lua:1: unexpected symbol near 'return'",
            "slidebox: 4 errors in 3 files",
        ]
    );
    assert_eq!(folder.run(&["check", "c.lua", "fifteen"]).status, Some(0));
}

/// Removes the `./` or `.\` from the path at the start of a message.
fn without_leading_dot(line: &str) -> &str {
    line.trim_start_matches(['.', '/', '\\'])
}

#[test]
fn check_reports_an_undeclared_global_once_even_if_running_the_script_finds_it_too() {
    let folder = Folder::new();
    folder.write("test.lua", "colours = {\n  'red',\n}");
    let checked = folder.run(&["check", "test.lua"]);
    let lines: Vec<&str> = checked.err.lines().collect();
    let (_summary, errors) = lines.split_last().unwrap();
    assert_eq!(
        errors,
        ["test.lua:3: 'colours' is not declared: write 'local colours'"]
    );
}

/// Asserts that `check` rejects a hook whose `body` depends on the number of `calls` so far.
#[track_caller]
fn assert_check_finds_state_in(hook: &str, body: &str) {
    let field = format!("{hook} = function(board, piece, way) calls = calls + 1 {body} end");
    let script = format!("local calls = 0 {}", blocks("A__/___", ".../..A", &field));
    let folder = Folder::new();
    folder.write("test.lua", script);

    let checked = folder.run(&["check", "test.lua"]);
    assert_eq!(checked.status, Some(1), "{checked:?}");
    let expected = format!("test.lua:2: {hook} answers differently when asked twice");
    assert!(checked.err.starts_with(&expected), "{checked:?}");
}

#[test]
fn check_finds_a_hook_that_has_state_of_its_own() {
    assert_check_finds_state_in("can_step", "return calls < 5");
    assert_check_finds_state_in("move", "if calls % 3 == 0 then board:step(piece, way) end");
    assert_check_finds_state_in("lost", "return calls % 2 == 0");
}

#[test]
fn new_writes_a_puzzle_that_can_be_won_and_the_files_for_a_code_editor() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new", "my-first"]).status, Some(0));

    let puzzle = load(&fs::read_to_string(folder.path("my-first.lua")).unwrap());
    assert_eq!(puzzle.metadata.title, "My first");
    assert!(fewest_moves(&puzzle).len() > 3);
    assert!(folder.path(".luarc.json").exists());
    assert!(folder.path(".slidebox/types/slidebox.lua").exists());
}

#[test]
fn new_never_overwrites_a_file() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new", "my-first"]).status, Some(0));
    let path = folder.path("my-first.lua");
    let original = fs::read_to_string(&path).unwrap();

    let second_try = folder.run(&["new", "my-first.lua", "--from", "fifteen"]);
    second_try.assert_fails(2, "it exists already");
    assert_eq!(fs::read_to_string(&path).unwrap(), original);
}

#[test]
fn new_can_copy_a_bundled_puzzle_and_all_that_it_writes_passes_check() {
    let folder = Folder::new();
    folder.run(&["new", "my-first"]);
    folder.run(&["new", "more/cars", "--from", "rush-hour-1"]);
    let replayed = folder.run(&["replay", "more/cars.lua", "--json"]);
    assert_eq!(replayed.json()[0]["title"], "Rush Hour 1");
    assert_eq!(folder.run(&["check", "."]).status, Some(0));
}

/// Opens a script in the app, without copying what it prints to the test's output.
fn open_quietly(script: &str) -> Player {
    let folder = Folder::new();
    folder.write("test.lua", script);
    let mut library = folder.library();
    library.log = slidebox::script::silent_log();
    Player::open(library, folder.request("test.lua"))
}

#[test]
fn what_a_script_prints_opens_the_console_and_f12_hides_it() {
    let rule = "move = function(board, piece, way)
        if board:step(piece, way) then print('went', way) end
    end";
    let mut player = open_quietly(&blocks("A__", "..A", rule));
    assert!(!player.text().contains("CONSOLE"));
    player.keys("Right");
    player.assert_shows("went R");
    player.keys("F12");
    assert!(!player.text().contains("went R"));
}

#[test]
fn a_rule_that_fails_shows_its_traceback_and_leaves_the_position() {
    let helper = "local function fail() error('no good') end";
    let rule = "move = function(board, piece, way)
        board:step(piece, way)
        fail()
    end";
    let mut player = open_quietly(&format!("{helper} {}", blocks("A__", "..A", rule)));
    player.keys("Right");
    player.assert_shows("no good");
    player.assert_shows("test.lua:1: in upvalue 'fail'");
    player.assert_shows("test.lua:4: in a function");
    assert_eq!(player.board(), "A__");
}

fn open_fifteen() -> Player {
    Player::open(Folder::new().library(), Request::new("fifteen"))
}

#[test]
fn while_a_deal_is_running_frames_go_on_and_keys_wait_for_the_new_board() {
    let keys = "s Up Left Down";
    let mut quick = open_fifteen();
    quick.keys(keys);

    let mut slow = open_fifteen();
    slow.hold_tasks();
    let before = slow.board();
    slow.keys(keys);
    slow.wait(300).assert_shows("Shuffling…");
    assert_eq!(slow.board(), before);
    assert_eq!(slow.catch_up().board(), quick.board());
}

#[test]
fn a_deal_that_finishes_after_another_puzzle_has_been_opened_is_dropped() {
    let mut player = Player::bundled("fifteen");
    player.hold_tasks();
    player.keys("s");
    player.app.open(Request::new("ane-rouge"), None).unwrap();
    assert_eq!(player.catch_up().board(), "ABBC/ABBC/DEEF/DGHF/_IJ_");
}

#[test]
fn layers_that_share_their_brushes_cannot_have_millions_of_marks() {
    let folder = Folder::new();
    let script = "local marks, brushes, layers, tags = {}, {}, {}, {}
      for index = 1, 256 do
        marks[index] = utf8.char(0x3ff + index)
        brushes[index] = { label = 'Brush', marks = marks }
        tags['t' .. index] = '..'
        layers[index] = { field = 'tags.t' .. index, blank = '.', brushes = brushes }
      end
      return require 'rules.blocks' { title = 'T', start = 'A_', finish = '.A', tags = tags,
        layers = layers }";
    folder.write("a.lua", script);
    let ran = folder.run(&["check", "a.lua"]);
    let message = "a.lua:9: layers is past the limit of 65536 marks in all its brushes";
    assert!(ran.err.contains(message), "{ran:?}");
}

#[test]
fn a_backtick_in_place_of_a_quote_is_a_syntax_error_at_its_line() {
    let folder = Folder::new();
    let fields = "goal = `Go`, move = function(board) return board:random(2) end";
    folder.write("a.lua", blocks("A_", ".A", fields));
    let ran = folder.run(&["check", "a.lua"]);
    let expected = "a.lua:2: unexpected symbol near '`'\nslidebox: 1 error in 1 file\n";
    assert_eq!(ran.err, expected);
}

#[test]
fn a_problem_may_quote_a_part_of_a_character() {
    let script = "require('slidebox').problem(nil, 'no ' .. ('é'):sub(1, 1)) return {}";
    let errors = diagnostics(script);
    assert!(errors.contains("no \u{fffd}"), "{errors}");
}

#[test]
fn check_warns_of_a_tag_that_nothing_sets_however_the_script_is_named() {
    let folder = Folder::new();
    let hook = "can_step = function(_, _, cells) return not cells[1].tags.ice end";
    folder.write("puzzles/mine.lua", blocks("A_", ".A", hook));
    for name in ["puzzles/mine.lua", "puzzles/mine.lua#1", "mine"] {
        let said = folder.run(&["check", name]).err;
        assert!(said.contains("the tag 'ice' is read"), "{name}: {said}");
    }
}
