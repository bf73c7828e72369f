//! The strip of levels: adding, copying, deleting and reordering.

use super::{editing, editing_script, grid};
use crate::support::{Folder, Player, script};

const LEVELS: &str = "return require 'rules.blocks' {
  title = 'Pack',
  tags = { ice = 'i..', mud = '..m' },
  finish = '..A',
  par = 1,
  levels = {
    -- The first.
    { start = 'A__' }, -- easy
    { start = '_A_', title = 'Two' }
  },
}
";

const LIST: &str = "local pack = require 'slidebox.pack'
local levels = {
  title = 'Pack',
  shared = { finish = '..A', par = 1 },
  -- The first.
  { title = 'One', start = 'A__' }, -- easy
  { start = '_A_', title = 'Two' }
}
return pack(require 'rules.blocks', levels)
";

fn editing_level(folder: &Folder, text: &str, number: usize) -> Player {
    folder.write("a.lua", text);
    editing(folder, &folder.request(&format!("a.lua#{number}")).name)
}

fn saved_starts(folder: &Folder) -> Vec<String> {
    let source = folder
        .library()
        .open(&folder.request("a.lua"), &Default::default())
        .unwrap();
    let puzzles = source.indices().map(|index| source.puzzle(index).unwrap());
    puzzles
        .map(|puzzle| crate::support::drawn(&puzzle, &puzzle.start))
        .collect()
}

#[test]
fn levels_are_copied_reordered_added_and_deleted_in_both_kinds_of_pack() {
    for text in [LEVELS, LIST] {
        let folder = Folder::new();
        let mut player = editing_level(&folder, text, 1);
        player
            .click_button("editor.move_level_later")
            .keys("ctrl+s");
        assert_eq!(saved_starts(&folder), ["_A_", "A__"]);
        let saved = folder.read("a.lua");
        let offsets =
            ["'Two' },", "-- The first.", "'A__' }, -- easy"].map(|part| saved.find(part).unwrap());
        assert!(offsets.is_sorted(), "{saved}");

        player
            .click_label("Level 1")
            .click_button("editor.copy_level");
        player.click((0.0, 0.0)).click_button("editor.add_level");
        assert_eq!(grid(&player, "start"), "___");
        player
            .keys("Prior ctrl+s")
            .assert_shows("level 3 cannot be played yet");
        player
            .click_label("Level 3")
            .click_button("editor.delete_level")
            .keys("ctrl+s");
        assert_eq!(saved_starts(&folder), ["_A_", "BA_", "A__"]);

        player.keys("ctrl+Delete ctrl+Delete ctrl+Delete ctrl+s");
        assert_eq!(saved_starts(&folder), ["_A_"]);
        assert!(!folder.read("a.lua").contains("easy"));
    }
}

#[test]
fn a_change_to_a_shared_field_is_made_in_one_level_only() {
    let folder = Folder::new();
    let mut player = editing_level(&folder, LEVELS, 1);
    player.click_label("Ice").click((1.0, 0.0));
    player
        .click_label("Start")
        .keys("2")
        .click((1.0, 0.0))
        .keys("ctrl+z");
    player
        .click_label("Fences")
        .click((1.0, 0.0))
        .keys("ctrl+s");
    let level =
        "{ par = false, start = 'A__', tags = { ice = 'ii.', mud = '..m' }, fences = \".|.\" }";
    assert_eq!(
        folder.read("a.lua"),
        LEVELS.replace("{ start = 'A__' }", level)
    );
}

#[test]
fn a_puzzle_that_gets_a_second_level_becomes_a_pack_with_its_comments_and_code() {
    let folder = Folder::new();
    let single = "return require 'rules.blocks' {
  title = 'On Ice',
  par = 1, -- by hand
  proven = true,
  -- The board.
  start = [[
    A__
  ]],
  finish = '..A',
  move = function(board, piece, direction)
    while board:step(piece, direction) do end
  end
}
";
    let pack = "return require 'rules.blocks' {
  title = 'On Ice',
  move = function(board, piece, direction)
    while board:step(piece, direction) do end
  end,
  levels = {
    {
      par = 1, -- by hand
      proven = true,
      -- The board.
      start = [[
        A__
      ]],
      finish = '..A',
    },
    {
      -- by hand
      -- The board.
      start = [[
        A___
      ]],
      finish = '..A.',
    },
  },
}
";
    let mut player = editing_script(&folder, single);
    player
        .keys("ctrl+d Right ctrl+s")
        .assert_shows("unsolvable");
    assert_eq!(folder.read("a.lua"), pack);
    assert_eq!(
        player.keys("Escape").title(),
        "On Ice 2 · 0 moves · Slidebox"
    );
}

#[test]
fn undo_and_redo_open_the_level_that_they_change() {
    let folder = Folder::new();
    let mut player = editing_level(&folder, LEVELS, 1);
    player.click((1.0, 0.0)).keys("Next");
    assert_eq!(grid(player.keys("ctrl+z"), "start"), "A__");
    assert_eq!(grid(player.keys("Next ctrl+y"), "start"), "AB_");
}

#[test]
fn a_level_that_was_broken_before_does_not_stop_another_from_being_saved() {
    let folder = Folder::new();
    let mut player = editing_level(&folder, &LEVELS.replace("'_A_'", "'_?_'"), 1);
    player.keys("Next").assert_shows("start has a stray '?'");
    player
        .keys("Prior")
        .click((1.0, 0.0))
        .keys("ctrl+s")
        .assert_shows("Saved");
}

#[test]
fn levels_that_the_script_computes_are_shown_and_judged_but_not_changed() {
    let folder = Folder::new();
    let computed = "local levels = {}
      for length = 1, 3 do levels[length] = { start = 'A' .. ('_'):rep(length), finish = ('.'):rep(length) .. 'A' } end\n";
    let text = computed.to_owned() + &script("blocks", "metric = 'steps', levels = levels");
    let mut player = editing_level(&folder, &text, 1);
    player
        .click_label("Level 3")
        .assert_shows("solvable in 3 steps");
    player
        .keys("ctrl+d")
        .assert_shows("does not list its levels");
    player.click((1.0, 0.0)).keys("ctrl+s");
    assert_eq!(folder.read("a.lua"), text);
}

#[test]
fn the_list_of_levels_is_told_apart_from_another_of_the_same_length() {
    let levels = "local LEVELS = { { start = 'A__' }, { start = '_A_' } }\n";
    let others = "local TWO = { { x = 1 }, { x = 2 } }\nlocal THREE = { { x = 1 }, {}, {} }\n";
    let call = "return require 'rules.blocks' { title = 'T', finish = '..A', levels = LEVELS }\n";
    let folder = Folder::new();
    let mut player = editing_level(&folder, &format!("{levels}{others}{call}"), 1);
    player.keys("ctrl+d shift+Next ctrl+s");
    assert_eq!(saved_starts(&folder), ["A__", "_A_", "A__"]);
    assert!(folder.read("a.lua").contains(others));
}
