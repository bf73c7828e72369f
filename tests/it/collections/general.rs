//! What holds for every format: packs, limits, messages, and formats that go wrong.

use super::{assert_error, read_file, starts, try_read, warnings};
use crate::support::{Folder, Player, drawn};

const BOARD: &str = "oooooooooBooAAoBoooooooooooooooooooo";

const READABLE: &str = "It reads Lua scripts, shared games, Rush Hour boards, SHIMA's .ini files, \
    Sokoban levels, positions of numbered tiles, and PNG, JPEG";

#[test]
fn a_file_or_a_paste_that_nothing_reads_gets_a_list_of_what_can_be_read() {
    let folder = Folder::new();
    let letter = "Dear all.\nThis is no puzzle.";
    folder.write("a.txt", letter);
    for name in ["a.txt", letter, "hello", "One line. Two sentences"] {
        folder.run(&["solve", name]).assert_fails(2, READABLE);
    }
    let mut player = Player::bundled("baby-steps");
    player.paste(letter).assert_shows("Sokoban levels");
}

#[test]
fn an_empty_file_is_said_to_be_empty() {
    assert_error(" \n", "a.txt: this file is empty");
}

#[test]
fn pasted_text_past_the_limit_is_refused() {
    let mut player = Player::bundled("baby-steps");
    player.paste(&"1 2 3/4 5 6/7 0 8\n".repeat(100_000));
    player.assert_shows("past the limit of 1 MiB");
}

#[test]
fn a_pack_that_is_too_large_to_search_is_numbered_like_a_small_one() {
    let folder = Folder::new();
    for count in [2, 10_000, 40_000] {
        let boards = format!("{BOARD}\n").repeat(count);
        folder.write("a.txt", format!("Some boards\nthat I found:\n{boards}"));
        let request = folder.request(&format!("a.txt#{count}"));
        let puzzles = try_read(&folder, &request).unwrap();
        assert_eq!(puzzles[0].metadata.title, format!("Rush Hour #{count}"));
        assert!(warnings(&puzzles)[0].starts_with("1: this line is"));
    }
}

/// A format whose puzzles are paragraphs, in which A must reach the last cell.
const PARAGRAPHS: &str = r#"return {
  description = "paragraphs",
  recognise = function(name) return name:find "%.par$" end,
  find_puzzles = function(text)
    local found = {}
    for at, rows in text:gmatch "()(%S+\n%S+)" do
      local _, line_ends = text:sub(1, at):gsub("\n", "")
      found[#found + 1] = { text = rows, line = line_ends + 1 }
    end
    return found
  end,
  read = function(text)
    return "rules.blocks", { title = "T", start = text, finish = "../.A" }, { start = 1 }
  end,
}"#;

#[test]
fn a_format_can_make_a_pack_of_puzzles_that_have_several_lines() {
    let folder = Folder::new();
    folder.write("scripts/formats/paragraphs.lua", PARAGRAPHS);
    folder.write("a.par", "A_\n__\n\n_A\n__\n\nA_\n_?\n");
    let second = try_read(&folder, &folder.request("a.par#2")).unwrap();
    assert_eq!(starts(&second), ["_A/__"]);
    assert!(
        folder
            .diagnostics("a.par#3")
            .starts_with("a.par:8: start has a stray '?'")
    );
    folder
        .run(&["solve", "hello"])
        .assert_fails(2, "shared games, paragraphs, Rush");

    folder.write(
        "scripts/formats/paragraphs.lua",
        PARAGRAPHS.replace("return found", "return { 1 }"),
    );
    assert!(
        folder
            .diagnostics("a.par")
            .contains("find_puzzles must return a list")
    );
}

#[test]
fn a_first_line_that_is_dropped_as_a_heading_gets_a_warning() {
    let folder = Folder::new();
    let format = r#"return {
      by_line = true,
      recognise = function(_, head) return head:find "A_" end,
      read = function(line) return "rules.blocks", { title = "T", start = line, finish = ".A" } end,
    }"#;
    folder.write("scripts/formats/lanes.lua", format);
    folder.write("a.txt", "A-\nA_\n");
    let puzzles = try_read(&folder, &folder.request("a.txt")).unwrap();
    assert_eq!(
        warnings(&puzzles),
        ["1: this line is taken to be a heading, and is skipped"]
    );
}

#[test]
fn a_format_that_never_returns_is_reported_once_and_then_skipped() {
    for format in [
        "return { read = print, recognise = function() print 'asked' while true do end end }",
        "print 'asked' while true do end",
    ] {
        let folder = Folder::new();
        folder.write("scripts/formats/endless.lua", format);
        for number in 0..5 {
            folder.write(&format!("boards/{number}.txt"), BOARD);
        }
        let ran = folder.run(&["check", "boards"]);
        assert_eq!(ran.err.matches("asked").count(), 1, "{ran:?}");
        assert_eq!(
            ran.err.matches("so this format is skipped").count(),
            1,
            "{ran:?}"
        );
        assert!(ran.err.contains("no errors in 5 files"), "{ran:?}");
    }
}

#[test]
fn convert_writes_valid_lua_whatever_names_and_text_a_format_returns() {
    let folder = Folder::new();
    folder.write("scripts/my/end.lua", "return require 'rules.blocks'");
    let format = r#"return {
      recognise = function(name) return name:find "%.odd$" end,
      read = function()
        return "my.end", {
          title = "T", start = "A_", finish = ".A", info = "  One.\n\nTwo\r]",
          fields = { "end", "huge" }, ["end"] = 1, huge = 1e300,
        }
      end,
    }"#;
    folder.write("scripts/formats/odd.lua", format);
    folder.write("a.odd", "?");
    assert_eq!(
        folder.run(&["convert", "a.odd", "-o", "a.lua"]).status,
        Some(0)
    );
    let info_of = |name: &str| {
        try_read(&folder, &folder.request(name))
            .unwrap()
            .remove(0)
            .metadata
            .info
    };
    assert_eq!(info_of("a.lua"), info_of("a.odd"));
}

#[test]
fn shufflefirst_shuffles_if_it_is_empty_or_says_yes() {
    let folder = Folder::new();
    for (value, shuffles) in [("", true), ("y", true), (" Y # mix", true), ("n", false)] {
        let ini = format!("shufflefirst:{value}\nstart:\nAB\nC_\nfinish:\nAB\nC.\n");
        folder.write("a.ini", ini);
        let puzzles = try_read(&folder, &folder.request("a.ini")).unwrap();
        assert_eq!(puzzles[0].shuffle.is_some(), shuffles, "{value}");
    }
}

#[test]
fn a_comment_may_follow_a_row_of_an_ini_and_the_editor_keeps_it() {
    let folder = Folder::new();
    let ini = "start: # the board\nA__ # top: left/right\n___ # low\nfinish:\n... # any\n..A\n";
    folder.write("a.ini", ini);
    let puzzles = try_read(&folder, &folder.request("a.ini")).unwrap();
    assert_eq!(drawn(&puzzles[0], &puzzles[0].start), "A__/___");

    let mut player = Player::saving_in(&folder, "a.ini");
    player
        .keys("e 3")
        .press((0.0, 0.0))
        .point((1.0, 1.0))
        .release()
        .keys("ctrl+s");
    let moved = ini
        .replace("A__ #", "___ #")
        .replace("___ # low", "_A_ # low");
    assert_eq!(folder.read("a.ini"), moved);
}

#[test]
fn words_that_only_look_like_rows_are_not_a_puzzle() {
    assert_eq!(
        starts(&read_file(&format!("Good\nBook\nLook\nTool\n{BOARD}"))).len(),
        1
    );
}
