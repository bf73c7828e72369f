//! A bad script gets its file, its line and the cause.

use crate::support::{Folder, blocks, diagnostics, tiles, try_load};

/// Line 4 is the first row of `start`, line 8 the first of `finish`, and `fields` begins on line 11.
fn script(start: [&str; 2], finish: [&str; 2], fields: &str) -> String {
    let [start, finish] =
        [start, finish].map(|rows| format!("[[\n    {}\n  ]]", rows.join("\n    ")));
    format!(
        "return require 'rules.blocks' {{\n  title = 'Test',\n  start = {start},\n  finish = {finish},\n{fields}\n}}"
    )
}

#[test]
fn a_fault_in_a_grid_names_the_line_of_its_row() {
    for (start, finish, diagnostic) in [
        (
            ["AB_", "AB"],
            ["...", "..."],
            "5: row 2 of start has 2 cells, but row 1 has 3",
        ),
        (
            ["AB_", "Aé_"],
            ["...", "..."],
            "5: start has a stray 'é': it takes letters, digits, _ for empty and + for a wall",
        ),
        (
            ["BB_", "BB_"],
            ["...", ".BB"],
            "9: piece B is 2x2 in start but 2x1 in finish",
        ),
        (
            ["BB_", "B__"],
            [".BB", "..B"],
            "8: piece B has one shape in start and another in finish",
        ),
        (
            ["A__", "___"],
            ["...", "..a"],
            "9: piece a is in finish but not in start",
        ),
        (
            ["A__", "__+"],
            ["...", "..A"],
            "9: finish has 'A' on the wall in column 3",
        ),
        (
            ["A__", "___"],
            ["+..", "..A"],
            "8: finish has '+' in column 1, where start has no wall",
        ),
        (
            ["A__", "___"],
            ["..", ".A"],
            "7: finish is 2x2 but start is 3x2",
        ),
        (
            ["A__", "___"],
            ["...", "..."],
            "7: nothing says how to win: give a finish or a won",
        ),
    ] {
        assert_eq!(
            diagnostics(script(start, finish, "")),
            format!("test.lua:{diagnostic}")
        );
    }
}

#[test]
fn a_fault_in_a_field_names_its_line() {
    for (fields, diagnostic) in [
        (
            "dificulty = 2",
            "11: unknown field 'dificulty'; did you mean 'difficulty'?",
        ),
        (
            "difficulty = 'hard'",
            "11: difficulty must be a whole number from 0 to 5, not \"hard\"",
        ),
        (
            "metric = 'turns'",
            "11: metric cannot be 'turns'; it is one of moves, slides, steps",
        ),
        (
            "tween = {\neasing = 'easeoutquad' }",
            "12: tween.easing cannot be 'easeoutquad'; did you mean 'easeOutQuad'?",
        ),
        (
            "tween = { duration = 0/0 }",
            "11: tween.duration must be a number from 0 to 10000, not NaN",
        ),
        (
            "looks = {\n['A'] = {\ncolour = 'red' } }",
            "13: unknown field 'looks.A.colour'; did you mean 'color'?",
        ),
        (
            "looks = { a = {} }",
            "11: looks.a is for a piece that the puzzle does not have; did you mean 'A'?",
        ),
        (
            "tray = { rim = 'rde' }",
            "11: tray.rim must be a colour such as \"#d9480f\" or \"teal\", not \"rde\"",
        ),
        (
            "slots = {\n{ x = math.max(1, 2) },\n{ width = 0 } }",
            "13: slots[2].width must be a number from 0.001 to 100000, not 0",
        ),
        (
            "slots = { [7] = {} }",
            "11: slots[7] is for no cell: they are numbered 1 to 6",
        ),
        (
            "slots = function() return { points = {} } end",
            "11: slots[1] encloses no area",
        ),
        (
            "slots = function(cell)\nreturn cell.nowhere.x end",
            "12: attempt to index a nil value (field 'nowhere')",
        ),
        (
            "lost = function() local a, b = 1, {} end,\nmove = true",
            "12: move must be a function, not true",
        ),
        (
            "shuffle = 300",
            "11: shuffle must be a table such as { moves = 300 }, a function, or false, not 300",
        ),
        (
            "grab = 'board'",
            "11: grab can name cells or the board only where a move function says what they do",
        ),
        (
            "params = { { name = 'n', min = 1, max = 3, default = 4 } }",
            "11: params[1].default must be a whole number from 1 to 3, not 4",
        ),
        (
            "kinds = { Z = 'twin' }",
            "11: kinds names piece Z, which is not in start",
        ),
        (
            "pieces = {}",
            "11: pieces cannot be given to a plugin, which makes its own",
        ),
        (
            "tags = { lava = 'x../...' }, floors = { lvaa = {} }",
            "11: floors.lvaa is for a tag that no cell has; did you mean 'lava'?",
        ),
        (
            "slots = function(cell) return { x = 100 * cell.column, y = 100 * cell.row } end",
            "11: slots are too small for the distances between them: give each a width and a height",
        ),
        ("par = = 1", "11: unexpected symbol near '='"),
        (
            "par = best",
            "11: 'best' is not declared, or is not available to scripts",
        ),
    ] {
        assert_eq!(
            diagnostics(script(["A__", "___"], ["...", "..A"], fields)),
            format!("test.lua:{diagnostic}")
        );
    }
}

#[test]
fn a_misspelt_field_of_a_plugin_s_is_reported_with_what_follows_from_it() {
    assert_eq!(
        diagnostics(blocks("A_", ".A", "").replace("start", "strat")),
        "test.lua:1: unknown field 'strat'; did you mean 'start'?\n\
         test.lua: start is missing: it must be rows of text between [[ and ]]"
    );
    assert_eq!(
        diagnostics(tiles(1, 4, "")),
        "test.lua:1: columns must be a whole number from 2 to 20"
    );
}

#[test]
fn cells_and_pieces_take_only_the_fields_that_the_host_or_a_plugin_declares() {
    let script =
        include_str!("../fixtures/hexagons.lua").replace("id = \"B\", start", "id = \"B\", strat");
    assert!(
        diagnostics(&script).ends_with("unknown field 'pieces[2].strat'; did you mean 'start'?")
    );
    assert!(try_load(&script.replace("title =", "fields = { 'piece.strat' }, title =")).is_ok());
}

#[test]
fn a_script_must_return_a_puzzle() {
    for script in ["", "return 15", "require 'rules.tiles' { title = 'Test' }"] {
        assert_eq!(
            diagnostics(script),
            "test.lua: a script must return a puzzle, as in 'return blocks { … }', or a list of them"
        );
    }
    assert!(
        diagnostics("return { title = 'Test' }").starts_with("test.lua: the puzzle has no cells")
    );
    assert_eq!(
        diagnostics("return require 'rules.tiles' {}"),
        "test.lua: title is missing: it must be text"
    );
}

#[test]
fn a_fault_in_a_module_names_the_module_and_the_puzzle() {
    let folder = Folder::new();
    folder.write("test.lua", "\nlocal test = require 'parts.test'");
    folder.write("parts/test.lua", "\n\nerror('no good')");
    assert_eq!(
        folder.diagnostics("test.lua"),
        "parts/test.lua:3: no good (reached from test.lua:2)"
    );
    folder.write("parts/test.lua", "return return");
    assert!(
        folder
            .diagnostics("test.lua")
            .starts_with("parts/test.lua:1: unexpected symbol near 'return'")
    );
    folder.write("parts/test.lua", "require 'parts.test'");
    assert!(
        folder
            .diagnostics("test.lua")
            .starts_with("parts/test.lua:1: module 'parts.test' requires itself")
    );
}

#[test]
fn a_long_path_is_named_in_full() {
    let (folder, name) = (
        Folder::new(),
        format!("{}/my âne: {}.lua", "deep".repeat(30), "long".repeat(20)),
    );
    folder.write(&name, "\nerror('no good')");
    assert_eq!(folder.diagnostics(&name), format!("{name}:2: no good"));
}

#[test]
fn limits_are_refused_by_name() {
    assert!(
        diagnostics(" ".repeat((1 << 20) + 1)).ends_with("past the limit of 1 MiB for a script")
    );
    assert!(
        diagnostics(blocks(&"_".repeat(4097), "", ""))
            .ends_with("start is past the limit of 4096 cells")
    );
    let piled = tiles(8, 8, "slots = function() return { x = 0, y = 0 } end");
    assert_eq!(
        diagnostics(piled),
        "test.lua:2: slots are piled up past the limit of 32 layers"
    );
}
