//! Edits that have not been saved, in both versions of the stored format.

use slidebox::store::files::digest;

use super::{CARS, SCRIPT, editing, editing_script, grid, grids};
use crate::support::{Folder, Player, blocks, script};

#[test]
fn old_unsaved_edits_overwrite_no_newer_layout() {
    let folder = Folder::new();
    folder.write("a.lua", SCRIPT);
    editing(&folder, "a.lua").click((0.0, 1.0));
    folder.write("a.lua", SCRIPT.replace("AB_", "A_B"));
    editing(&folder, "a.lua").keys("ctrl+s");
    assert!(folder.read("a.lua").contains("A_B"));
    assert!(folder.read("a-edited.lua").contains("AB_\n\tC__"));
}

#[test]
fn unsaved_edits_turn_up_in_no_other_puzzle() {
    let folder = Folder::new();
    editing(&folder, CARS).click((0.0, 0.0));
    let other = editing(&folder, "ooooBoooxoBoAAooBooooooooooooooooCCo");
    assert!(grids(&other).starts_with("____B_/"));
}

#[test]
fn a_draft_has_every_layer_and_level_and_takes_in_a_later_change_to_the_file() {
    let folder = Folder::new();
    let text = script("gates", "start = 'A__', finish = '..A',\n-- old\n");
    let mut player = editing_script(&folder, &text);
    player
        .keys("ctrl+d")
        .click_label("Arrows")
        .click((1.0, 0.0));
    drop(player);

    folder.write("a.lua", text.replace("old", "new"));
    let mut player = editing(&folder, "a.lua");
    player.assert_shows("Your unsaved edits are back");
    assert_eq!(grid(&player, "tags.arrow"), ".^.");
    player.keys("ctrl+s").flush();
    assert!(folder.read("a.lua").contains("-- new"));
    assert_eq!(player.store.as_ref().unwrap().drafts().len(), 0);
}

/// Stores a draft as version 1 did. `base` is the rows of the start and then those of the finish.
fn write_version_1(folder: &Folder, name: &str, base: &str, start: &str, finish: &str) {
    let draft = serde_json::json!({
        "version": 1,
        "puzzle": name,
        "base": digest(base),
        "start": Vec::from_iter(start.split('/')),
        "finish": Vec::from_iter(finish.split('/')),
        "slots": null,
    });
    folder.write(
        &format!("data/drafts/{}.json", digest(name)),
        draft.to_string(),
    );
}

#[test]
fn a_draft_of_version_1_opens_and_its_size_reaches_the_other_layers() {
    let folder = Folder::new();
    let path = folder.write("a.lua", blocks("A_", ".A", "tags = { ice = '.i' }"));
    write_version_1(&folder, path.to_str().unwrap(), "A_/.A", "A_/B_", "../.A");
    let mut player = editing(&folder, "a.lua");
    assert_eq!(grids(&player), "A_/B_ ../.A");
    assert_eq!(grid(&player, "tags.ice"), ".i/..");
    player.keys("ctrl+s");
    assert!(folder.read("a.lua").contains("'A_/B_'"));
}

#[test]
fn a_draft_of_version_1_overwrites_no_newer_layout() {
    let folder = Folder::new();
    let path = folder.write("a.lua", blocks("A__", "..A", ""));
    write_version_1(&folder, path.to_str().unwrap(), "A_/.A", "A_/B_", "../.A");
    editing(&folder, "a.lua").keys("ctrl+s");
    assert!(folder.read("a.lua").contains("'A__'"));
    assert!(folder.read("a-edited.lua").contains("'A_/B_'"));
}

#[test]
fn drafts_of_version_1_for_the_levels_of_a_pack_become_one() {
    let folder = Folder::new();
    let level = "require 'rules.blocks' { title = 'T', start = 'A_', finish = '.A' }";
    let path = folder.write("a.lua", format!("return {{ {level}, {level} }}"));
    for (number, start) in [(1, "A_B"), (2, "A_+")] {
        write_version_1(
            &folder,
            &format!("{}#{number}", path.display()),
            "A_/.A",
            start,
            ".A.",
        );
    }
    drop(editing(&folder, &folder.request("a.lua#1").name));
    let mut player = editing(&folder, &folder.request("a.lua#1").name);
    assert_eq!(grid(&player, "start"), "A_B");
    assert_eq!(grid(player.keys("Next"), "start"), "A_+");
    assert_eq!(player.store.as_ref().unwrap().drafts().len(), 1);
}

#[test]
fn a_draft_of_version_1_that_had_no_file_returns_to_its_level_or_is_offered_as_a_new_puzzle() {
    let folder = Folder::new();
    let finish = "....../....../....AA/....../....../......";
    let base = format!("______/BB__CD/AA__CD/____EE/______/____FF/{finish}");
    let start = "______/BB__CD/AA__CD/____EE/______/______";
    write_version_1(
        &folder,
        &format!("my-beginner-1.lua {}", digest(&base)),
        &base,
        start,
        finish,
    );
    write_version_1(
        &folder,
        "my-puzzle.lua 0123456789abcdef",
        "",
        "AA_/___",
        ".../.AA",
    );
    assert_eq!(grid(&editing(&folder, "forty-cars#1"), "start"), start);

    let mut player = Player::saving_in(&folder, "fifteen");
    player.keys("l ctrl+n").click_label("Unsaved");
    assert_eq!(grids(&player), "AA_/___ .../.AA");
}

#[test]
fn the_sample_draft_of_version_2_opens() {
    let folder = Folder::new();
    let name = "data/drafts/613c43fca4e73258.json";
    let sample = format!(
        "{}/tests/fixtures/stored-2/{name}",
        env!("CARGO_MANIFEST_DIR")
    );
    folder.write(name, std::fs::read(sample).unwrap());
    let mut player = Player::saving_in(&folder, "fifteen");
    player.keys("l ctrl+n").click_label("Unsaved: Sample");
    assert_eq!(grids(&player), "A_/_+ ../A.");
    assert_eq!(grids(player.keys("Prior")), "A_ .A");
}

#[test]
fn a_draft_of_version_1_keeps_its_board_s_rules_after_it_is_looked_at_as_a_new_puzzle() {
    let folder = Folder::new();
    let base = grids(&editing(&folder, CARS)).replace(' ', "/");
    let finish = "....../....../....AA/....../....../......";
    let start = "___B__/__+B__/AA_B__/______/______/______";
    let name = format!("my-board.lua {}", digest(&base));
    write_version_1(&folder, &name, &base, start, finish);
    let mut player = Player::saving_in(&folder, "fifteen");
    player.keys("l ctrl+n").click_label("Unsaved").flush();
    assert_eq!(grid(&player, "start"), start);
    assert_eq!(grid(&editing(&folder, CARS), "start"), start);
}

#[test]
fn a_draft_of_version_1_opens_for_a_plugin_that_has_no_layers() {
    let folder = Folder::new();
    let text = "local spec = { title = 'T', start = 'A__', finish = '..A' }
local puzzle = require 'rules.blocks' (spec)
puzzle.layers = nil
return puzzle
";
    let path = folder.write("a.lua", text);
    write_version_1(&folder, path.to_str().unwrap(), "A__/..A", "A_/B_", "../.A");
    editing(&folder, "a.lua").keys("ctrl+s");
    let saved = folder.read("a-edited.lua");
    assert!(
        saved.contains("start = 'A_/B_', finish = '../.A'"),
        "{saved}"
    );
}
