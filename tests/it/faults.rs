//! A script with an error is reported with its file, its line and the cause.

use crate::support::{Folder, blocks, diagnostics, tiles, try_load};

/// Writes a script in which line 4 is the first row of `start`, line 8 is the first row of
/// `finish`, and `fields` begins on line 11.
fn script(start: [&str; 2], finish: [&str; 2], fields: &str) -> String {
    let start = long_string(start);
    let finish = long_string(finish);
    format!(
        "return require 'rules.blocks' {{
          title = 'Test',
          start = {start},
          finish = {finish},
          {fields}
        }}"
    )
}

fn long_string(rows: [&str; 2]) -> String {
    format!("[[\n    {}\n  ]]", rows.join("\n    "))
}

#[track_caller]
fn assert_grid_error(start: [&str; 2], finish: [&str; 2], line: usize, message: &str) {
    let actual = diagnostics(script(start, finish, ""));
    assert_eq!(actual, format!("test.lua:{line}: {message}"));
}

#[track_caller]
fn assert_field_error(fields: &str, line: usize, message: &str) {
    let actual = diagnostics(script(["A__", "___"], ["...", "..A"], fields));
    assert_eq!(actual, format!("test.lua:{line}: {message}"));
}

#[test]
fn an_error_in_a_grid_names_the_line_of_its_row() {
    assert_grid_error(
        ["AB_", "AB"],
        ["...", "..."],
        5,
        "row 2 of start has 2 cells, but row 1 has 3",
    );
    assert_grid_error(
        ["AB_", "Aé_"],
        ["...", "..."],
        5,
        "start has a stray 'é': it takes letters, digits, _ for empty and + for a wall",
    );
    assert_grid_error(
        ["BB_", "BB_"],
        ["...", ".BB"],
        9,
        "piece B is 2x2 in start but 2x1 in finish",
    );
    assert_grid_error(
        ["BB_", "B__"],
        [".BB", "..B"],
        8,
        "piece B has one shape in start and another in finish",
    );
    assert_grid_error(
        ["A__", "___"],
        ["...", "..a"],
        9,
        "piece a is in finish but not in start",
    );
    assert_grid_error(
        ["A__", "__+"],
        ["...", "..A"],
        9,
        "finish has 'A' on the wall in column 3",
    );
    assert_grid_error(
        ["A__", "___"],
        ["+..", "..A"],
        8,
        "finish has '+' in column 1, where start has no wall",
    );
    assert_grid_error(
        ["A__", "___"],
        ["..", ".A"],
        7,
        "finish is 2x2 but start is 3x2",
    );
    assert_grid_error(
        ["A__", "___"],
        ["...", "..."],
        7,
        "nothing says how to win: give a finish or a won",
    );
}

#[test]
fn an_error_in_a_top_level_field_names_its_line() {
    assert_field_error(
        "dificulty = 2",
        11,
        "unknown field 'dificulty'; did you mean 'difficulty'?",
    );
    assert_field_error(
        "difficulty = 'hard'",
        11,
        "difficulty must be a whole number from 0 to 5, not \"hard\"",
    );
    assert_field_error(
        "metric = 'turns'",
        11,
        "metric cannot be 'turns'; it is one of moves, slides, steps",
    );
    assert_field_error(
        "lost = function() local a, b = 1, {} end,\nmove = true",
        12,
        "move must be a function, not true",
    );
    assert_field_error(
        "shuffle = 300",
        11,
        "shuffle must be a table such as { moves = 300 }, a function, or false, not 300",
    );
    assert_field_error(
        "grab = 'board'",
        11,
        "grab can name cells or the board only where a move function says what they do",
    );
}

#[test]
fn an_error_in_a_nested_field_names_its_line_and_its_path() {
    assert_field_error(
        "tween = {\neasing = 'easeoutquad' }",
        12,
        "tween.easing cannot be 'easeoutquad'; did you mean 'easeOutQuad'?",
    );
    assert_field_error(
        "tween = { duration = 0/0 }",
        11,
        "tween.duration must be a number from 0 to 10000, not NaN",
    );
    assert_field_error(
        "looks = {\n['A'] = {\ncolour = 'red' } }",
        13,
        "unknown field 'looks.A.colour'; did you mean 'color'?",
    );
    assert_field_error(
        "looks = { a = {} }",
        11,
        "looks.a is for a piece that the puzzle does not have; did you mean 'A'?",
    );
    assert_field_error(
        "tray = { rim = 'rde' }",
        11,
        "tray.rim must be a colour such as \"#d9480f\" or \"teal\", not \"rde\"",
    );
    assert_field_error(
        "params = { { name = 'n', min = 1, max = 3, default = 4 } }",
        11,
        "params[1].default must be a whole number from 1 to 3, not 4",
    );
    assert_field_error(
        "tags = { lava = 'x../...' }, floors = { lvaa = {} }",
        11,
        "floors.lvaa is for a tag that no cell has; did you mean 'lava'?",
    );
}

#[test]
fn an_error_in_slots_names_its_line() {
    assert_field_error(
        "slots = {\n{ x = math.max(1, 2) },\n{ width = 0 } }",
        13,
        "slots[2].width must be a number from 0.001 to 100000, not 0",
    );
    assert_field_error(
        "slots = { [7] = {} }",
        11,
        "slots[7] is for no cell: they are numbered 1 to 6",
    );
    assert_field_error(
        "slots = function() return { points = {} } end",
        11,
        "slots[1] encloses no area",
    );
    assert_field_error(
        "slots = function(cell)\nreturn cell.nowhere.x end",
        12,
        "attempt to index a nil value (field 'nowhere')",
    );
    assert_field_error(
        "slots = function(cell) return { x = 100 * cell.column, y = 100 * cell.row } end",
        11,
        "slots are too small for the distances between them: give each a width and a height",
    );
}

#[test]
fn an_error_that_a_plugin_finds_names_its_line() {
    assert_field_error(
        "kinds = { Z = 'twin' }",
        11,
        "kinds names piece Z, which is not in start",
    );
    assert_field_error(
        "pieces = {}",
        11,
        "pieces cannot be given to a plugin, which makes its own",
    );
}

#[test]
fn an_error_that_lua_raises_names_its_line() {
    assert_field_error("par = = 1", 11, "unexpected symbol near '='");
    assert_field_error(
        "par = best",
        11,
        "'best' is not declared, or is not available to scripts",
    );
}

#[test]
fn a_misspelt_plugin_field_is_reported_along_with_the_error_that_it_causes() {
    let script = blocks("A_", ".A", "").replace("start", "strat");
    assert_eq!(
        diagnostics(script),
        "test.lua:1: unknown field 'strat'; did you mean 'start'?\n\
         test.lua: start is missing: it must be rows of text between [[ and ]]"
    );
}

#[test]
fn a_plugin_field_that_is_out_of_range_is_reported_with_the_range() {
    assert_eq!(
        diagnostics(tiles(1, 4, "")),
        "test.lua:1: columns must be a whole number from 2 to 20"
    );
}

#[test]
fn cells_and_pieces_take_only_the_fields_that_the_host_or_a_plugin_declares() {
    let original = include_str!("../fixtures/hexagons.lua");
    let misspelt = original.replace("id = \"B\", start", "id = \"B\", strat");
    let message = diagnostics(&misspelt);
    let expected = "unknown field 'pieces[2].strat'; did you mean 'start'?";
    assert!(message.ends_with(expected), "{message}");

    let declared = misspelt.replace("title =", "fields = { 'piece.strat' }, title =");
    assert!(try_load(&declared).is_ok());
}

#[test]
fn a_script_must_return_a_puzzle() {
    for script in ["", "return 15", "require 'rules.tiles' { title = 'Test' }"] {
        assert_eq!(
            diagnostics(script),
            "test.lua: a script must return a puzzle, as in 'return blocks { … }', or a list of them"
        );
    }
}

#[test]
fn a_puzzle_must_have_cells() {
    let message = diagnostics("return { title = 'Test' }");
    let expected = "test.lua: the puzzle has no cells";
    assert!(message.starts_with(expected), "{message}");
}

#[test]
fn a_puzzle_must_have_a_title() {
    assert_eq!(
        diagnostics("return require 'rules.tiles' {}"),
        "test.lua: title is missing: it must be text"
    );
}

/// Returns the errors of a script whose second line requires a module with this text.
fn diagnostics_with_module(module: &str) -> String {
    let folder = Folder::new();
    folder.write("test.lua", "\nlocal test = require 'parts.test'");
    folder.write("parts/test.lua", module);
    folder.diagnostics("test.lua")
}

#[test]
fn an_error_in_a_module_names_the_module_and_the_puzzle() {
    assert_eq!(
        diagnostics_with_module("\n\nerror('no good')"),
        "parts/test.lua:3: no good (reached from test.lua:2)"
    );
}

#[test]
fn a_syntax_error_in_a_module_names_the_module() {
    let message = diagnostics_with_module("return return");
    let expected = "parts/test.lua:1: unexpected symbol near 'return'";
    assert!(message.starts_with(expected), "{message}");
}

#[test]
fn a_module_cannot_require_itself() {
    let message = diagnostics_with_module("require 'parts.test'");
    let expected = "parts/test.lua:1: module 'parts.test' requires itself";
    assert!(message.starts_with(expected), "{message}");
}

#[test]
fn a_long_path_is_named_in_full() {
    let folder = Folder::new();
    let name = format!("{}/my âne: {}.lua", "deep".repeat(30), "long".repeat(20));
    folder.write(&name, "\nerror('no good')");
    assert_eq!(folder.diagnostics(&name), format!("{name}:2: no good"));
}

#[test]
fn a_script_that_is_too_large_is_refused_with_the_limit() {
    let one_mebibyte = 1 << 20;
    let message = diagnostics(" ".repeat(one_mebibyte + 1));
    let expected = "past the limit of 1 MiB for a script";
    assert!(message.ends_with(expected), "{message}");
}

#[test]
fn a_board_that_is_too_large_is_refused_with_the_limit() {
    let message = diagnostics(blocks(&"_".repeat(4097), "", ""));
    let expected = "start is past the limit of 4096 cells";
    assert!(message.ends_with(expected), "{message}");
}

#[test]
fn slots_that_overlap_too_much_are_refused_with_the_limit() {
    let script = tiles(8, 8, "slots = function() return { x = 0, y = 0 } end");
    assert_eq!(
        diagnostics(script),
        "test.lua:2: slots are piled up past the limit of 32 layers"
    );
}
