//! A script's `levels`, which make it a pack.

use slidebox::library::FileDeps;

use crate::support::{Folder, Player, drawn, script};

const ON_ICE: &str = "return require 'rules.blocks' {
  title = 'On Ice',
  par = 1,
  move = require 'slidebox.slide',
  looks = { B = { label = 'b' } },
  kinds = { B = 'post' },
  levels = {
    { start = 'A__/___', finish = '..A/...' },
    { title = 'The Post', start = 'A_B/___', finish = '.../.A.', par = false, metric = 'steps' },
  },
}";

#[test]
fn each_level_s_fields_replace_the_script_s_own() {
    let folder = Folder::new();
    folder.write("a.lua", ON_ICE);
    let answers = folder.run(&["solve", "a.lua", "--json"]).json();
    let lengths: Vec<_> = answers
        .iter()
        .map(|answer| answer["length"].as_u64().unwrap())
        .collect();
    assert_eq!(lengths, [1, 2]);
    assert_eq!(folder.run(&["check", "a.lua"]).err, "no errors in 1 file\n");

    let source = folder
        .library()
        .open(&folder.request("a.lua"), &Default::default())
        .unwrap();
    assert_eq!(source.title(), "On Ice");
    let [second, first] = [1, 0].map(|index| source.puzzle(index).unwrap().metadata);
    assert_eq!((first.title.as_str(), first.par), ("On Ice", Some(1)));
    assert_eq!((second.title.as_str(), second.par), ("The Post", None));
}

#[test]
fn a_level_without_a_title_is_told_apart_by_its_number() {
    let folder = Folder::new();
    folder.write("a.lua", ON_ICE);
    let mut player = Player::open(folder.library(), folder.request("a.lua"));
    player.assert_shows("Level 1");
    player.keys("Home Return Right");
    assert!(player.title().starts_with("On Ice 1 · 1 move"));
    assert!(player.keys("Return").title().starts_with("The Post"));
}

#[test]
fn code_after_the_plugin_adjusts_each_level() {
    let folder = Folder::new();
    let levels =
        "levels = { { start = 'A__', finish = '.A.' }, { start = 'A___', finish = '.A..' } }";
    let text = script("blocks", levels).replace("return", "local puzzle =");
    folder.write(
        "a.lua",
        text + "\npuzzle.cells[#puzzle.cells].wall = true\nreturn puzzle",
    );
    let puzzle = folder
        .library()
        .load(&folder.request("a.lua#2"))
        .puzzle
        .unwrap();
    assert_eq!(drawn(&puzzle, &puzzle.start), "A__+");
}

#[test]
fn every_kind_of_plugin_takes_levels() {
    for (plugin, first, second, board) in [
        (
            "cars",
            "start = 'AA_', finish = '.AA'",
            "start = '_AA', finish = 'AA.'",
            "_AA",
        ),
        (
            "hex",
            "start = 'A_', finish = '.A'",
            "start = '_A', finish = 'A.'",
            "_+A",
        ),
        ("gems", "start = 'R_R'", "start = 'B_B'", "B1 _ B2"),
        ("magic", "size = 4", "size = 3", "123/456/78_"),
        (
            "tiles",
            "columns = 2",
            "start = '1 0/2 3', hole = 'first'",
            "1_/23",
        ),
    ] {
        let folder = Folder::new();
        folder.write(
            "a.lua",
            script(
                plugin,
                &format!("levels = {{ {{ {first} }}, {{ {second} }} }}"),
            ),
        );
        let puzzle = folder
            .library()
            .load(&folder.request("a.lua#2"))
            .puzzle
            .unwrap();
        assert_eq!(drawn(&puzzle, &puzzle.start), board, "{plugin}");
    }
}

#[test]
fn a_mistake_is_reported_at_its_line_and_spoils_no_other_level() {
    for (old, new, name, message) in [
        (
            "'A_B/___'",
            "'A_B/__'",
            "a.lua#2",
            "a.lua:9: row 2 of start has 2 cells",
        ),
        (
            "metric",
            "metrik",
            "a.lua#2",
            "a.lua:9: unknown field 'metrik'",
        ),
        (
            "par = 1",
            "par = 'one'",
            "a.lua#1",
            "a.lua:3: par must be a whole number",
        ),
    ] {
        let folder = Folder::new();
        folder.write("a.lua", ON_ICE.replace(old, new));
        assert!(
            folder.diagnostics(name).contains(message),
            "{}",
            folder.diagnostics(name)
        );
        let other = if name == "a.lua#1" {
            "a.lua#2"
        } else {
            "a.lua#1"
        };
        assert!(folder.library().load(&folder.request(other)).puzzle.is_ok());
    }
}

#[test]
fn levels_that_are_not_a_list_of_tables_are_refused() {
    let level = "{ start = 'A_', finish = '.A' }";
    for (levels, message) in [
        ("7".to_owned(), "levels must be a table"),
        ("{}".to_owned(), "levels must have at least one level"),
        ("{ 'A_' }".to_owned(), "levels[1] must be a table"),
        (level.to_owned(), "levels must be a plain list"),
        (
            format!("{{ {{ levels = {{ {level} }} }} }}"),
            "cannot have levels of its own",
        ),
        (
            format!("{{ require 'rules.blocks' {level} }}"),
            "not a call of a plugin",
        ),
    ] {
        let folder = Folder::new();
        folder.write("a.lua", script("blocks", &format!("levels = {levels}")));
        assert!(
            folder.diagnostics("a.lua").contains(message),
            "{}",
            folder.diagnostics("a.lua")
        );
    }
    let folder = Folder::new();
    folder.write(
        "a.lua",
        format!("return {{ require 'rules.blocks' {{ title = 'T', levels = {{ {level} }} }} }}"),
    );
    assert!(
        folder
            .diagnostics("a.lua")
            .contains("cannot have levels too")
    );
}

#[test]
fn a_script_or_a_plugin_that_declares_levels_keeps_its_own_meaning() {
    let folder = Folder::new();
    folder.write(
        "a.lua",
        script(
            "blocks",
            "start = 'A_', finish = '.A', fields = { 'levels' }, levels = { {}, {} }",
        ),
    );
    let plugin = "local spec = require('slidebox.plugin').begin({ title = 'T', start = 'A_', finish = '.A', levels = 3 }, { 'levels' })";
    folder.write(
        "b.lua",
        format!("{plugin}\nreturn require 'rules.blocks'(spec)"),
    );
    for name in ["a.lua", "b.lua"] {
        assert!(
            folder.library().load(&folder.request(name)).puzzle.is_ok(),
            "{name}"
        );
    }
}

#[test]
fn what_one_level_s_run_changes_in_a_module_reaches_no_other_level() {
    let folder = Folder::new();
    folder.write(
        "starts.lua",
        "return { { start = 'A__' }, { start = '_A_' } }",
    );
    folder.write(
        "a.lua",
        "local levels = require 'starts'
for _, level in ipairs(levels) do level.start = level.start .. '/___' end
return require 'rules.blocks' { title = 'T', finish = '..A/...', levels = levels }",
    );
    let source = folder
        .library()
        .open(&folder.request("a.lua"), &FileDeps::default())
        .unwrap();
    for (index, start) in ["A__/___", "_A_/___"].into_iter().enumerate() {
        let puzzle = source.puzzle(index).unwrap();
        assert_eq!(drawn(&puzzle, &puzzle.start), start);
    }
}

#[test]
fn an_error_before_the_levels_are_listed_is_reported_for_any_level() {
    let folder = Folder::new();
    folder.write("a.lua", format!("error('too early')\n{ON_ICE}"));
    let message = folder.diagnostics("a.lua#2");
    assert!(message.contains("a.lua:1: too early"), "{message}");
}
