//! The editor shows and judges the script's own rules, and says what it cannot edit.

use super::{drag, editing_script, grid, grids};
use crate::support::{Folder, blocks, script};

#[test]
fn a_script_that_adjusts_its_board_in_lua_is_judged_as_adjusted() {
    let folder = Folder::new();
    let adjusted = "local puzzle = require 'rules.blocks' { title = 'T', start = 'A__/___', finish = '..A/...', metric = 'steps' }
      puzzle.cells[2].wall = true
      return puzzle";
    let mut player = editing_script(&folder, adjusted);
    player.assert_shows("solvable in 4 steps");
    player
        .keys("2")
        .click((1.0, 1.0))
        .assert_shows("unsolvable");
    player.keys("ctrl+s");
    assert_eq!(folder.read("a.lua"), adjusted.replace("A__/___", "A__/_+_"));
}

#[test]
fn a_level_of_a_pack_is_judged_by_its_own_plugin() {
    let folder = Folder::new();
    let pack = "return {
      require 'rules.blocks' { title = 'One', start = 'A_', finish = '.A' },
      function() return require 'rules.glide' { title = 'Two', start = 'A__', finish = '..A' } end,
    }";
    folder.write("a.lua", pack);
    let mut player = super::editing(&folder, &folder.request("a.lua#2").name);
    player.assert_shows("unsolvable");
    player.keys("Right 2").click((3.0, 0.0)).keys("ctrl+s");
    let saved = "{ title = 'Two', par = 1, proven = true, start = 'A__+', finish = '..A.' } end";
    assert!(
        folder.read("a.lua").contains(saved),
        "{}",
        folder.read("a.lua")
    );
}

#[test]
fn a_computed_layer_is_shown_and_left_alone_while_the_others_are_edited() {
    let computed = [
        script("blocks", "start = 'A' .. ('_'):rep(2), finish = '..A'"),
        "local spec = { title = 'T', start = '__A', finish = '..A' }
         spec.start = spec.start:reverse()
         return require 'rules.blocks'(spec)"
            .to_owned(),
    ];
    for text in computed {
        let folder = Folder::new();
        let mut player = editing_script(&folder, &text);
        player.assert_shows("The script computes this layer");
        player.click((1.0, 0.0)).keys("Right");
        assert_eq!(grids(&player), "A__ ..A");

        drag(player.keys("Tab"), (2.0, 0.0), (1.0, 0.0));
        player.keys("ctrl+s");
        let saved = folder.read("a.lua").replace(", par = 1, proven = true", "");
        assert_eq!(saved, text.replace("'..A'", "'.A.'"));
        assert!(!folder.path("data/puzzles").exists());
    }
}

#[test]
fn a_change_that_the_script_overrules_is_taken_back() {
    let folder = Folder::new();
    let fields = "params = { { name = 'columns', default = 2, min = 2, max = 3 } }, rows = 2";
    let mut player = editing_script(&folder, &script("torus", fields));
    player
        .keys("Right")
        .assert_shows("does not allow that change");
    assert!(!player.title().ends_with("unsaved"));
}

#[test]
fn a_layout_on_which_the_script_fails_can_still_be_edited_even_after_quitting() {
    let folder = Folder::new();
    let fragile =
        "local puzzle = require 'rules.blocks' { title = 'T', start = 'A__', finish = '.A.' }
      puzzle.cells[3].tags.last = true
      return puzzle";
    editing_script(&folder, fragile)
        .keys("Left")
        .assert_shows("In the script: ");
    let mut player = super::editing(&folder, "a.lua");
    assert_eq!(grid(&player, "start"), "A_");
    player.keys("Right").assert_shows("solvable in 1 move");
}

#[test]
fn a_script_without_layers_says_so_and_can_be_renamed() {
    let folder = Folder::new();
    let mut player = editing_script(
        &folder,
        &blocks("A_", ".A", "fields = { 'layers' }, layers = 7"),
    );
    player.assert_shows("there is nothing to paint");
    player
        .keys("ctrl+n")
        .assert_shows("does not list its levels");
    player.keys("i").type_text("s").keys("Return ctrl+s");
    assert!(folder.read("a.lua").contains("title = \"Tests\""));
}

#[test]
fn check_reports_a_mistake_in_layers_with_its_line() {
    let folder = Folder::new();
    folder.write(
        "a.lua",
        blocks(
            "A_",
            ".A",
            "\nlayers = { { field = 'start', brushs = {} } }",
        ),
    );
    let ran = folder.run(&["check", "a.lua"]);
    assert_eq!(ran.status, Some(1));
    assert!(
        ran.err
            .starts_with("a.lua:3: unknown field 'layers[1].brushs'"),
        "{}",
        ran.err
    );
}

#[test]
fn a_start_that_the_rules_give_up_on_is_called_lost() {
    let folder = Folder::new();
    let lost = "lost = function() return true end";
    editing_script(&folder, &blocks("A__", "..A", lost)).assert_shows("the start is already lost");
}

#[test]
fn a_start_that_is_as_hard_as_any_is_not_replaced() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("_A__", "...A", ""));
    player
        .keys("h")
        .assert_shows("No position that can be reached is harder");
    assert!(!player.editor().model().is_unsaved());
}

#[test]
fn check_reports_a_layer_that_could_not_be_painted() {
    for (layer, message) in [
        ("field = 'mud'", "must be \"tags.mud\""),
        (
            "field = 'tags.mud', brushes = { { label = 'Mud', mark = 'mud' } }",
            "needs spaced = true",
        ),
    ] {
        let folder = Folder::new();
        let fields = format!("tags = {{ mud = '.m.' }},\nlayers = {{ {{ {layer} }} }}");
        folder.write("a.lua", blocks("A__", "..A", &fields));
        let ran = folder.run(&["check", "a.lua"]);
        let said = ran.out + &ran.err;
        assert_eq!(ran.status, Some(1), "{said}");
        assert!(said.contains("a.lua:3") && said.contains(message), "{said}");
    }
}
