//! Brushes and tools on every kind of layer, with the mouse and with the keyboard.

use slidebox::app::PointerEvent;
use slidebox::ui::widgets::{Control, Part};

use super::{
    SCRIPT, click_cell, drag, drag_cells, editing, editing_script, grid, grids, marked_cells,
};
use crate::support::{Folder, blocks, script};

#[test]
fn each_tool_changes_the_layout_and_its_verdict_and_is_undone_as_one() {
    let folder = Folder::new();
    folder.write("a.lua", SCRIPT);
    let mut player = editing(&folder, "a.lua");
    #[rustfmt::skip]
    let edits = [
        ("Right",     (3.0, 0.0), (3.0, 1.0), "AB_C/___C ..../..A.", "solvable in 1 move"),
        ("",          (0.0, 0.0), (0.0, 1.0), "AB_C/A__C ..../....", "Mark where a piece must end up"),
        ("Tab",       (0.0, 0.0), (2.0, 0.0), "AB_C/A__C ..A./..A.", "unsolvable: all"),
        ("shift+Tab 3", (1.0, 0.0), (2.0, 1.0), "A__C/A_BC ..A./..A.", "unsolvable: all"),
        ("4",         (2.0, 1.0), (3.0, 1.0), "A__C/A___ ..A./..A.", "solvable in 1 move"),
        ("2",         (1.0, 1.0), (1.0, 1.0), "A__C/A+__ ..A./..A.", "all 5 positions tried"),
    ];
    let mut versions = Vec::new();
    for (keys, from, to, result, verdict) in edits {
        versions.push(grids(player.keys(keys)));
        drag(&mut player, from, to);
        assert_eq!(grids(&player), result);
        player.assert_shows(verdict);
    }
    player.point((3.0, 0.0)).pointer(PointerEvent::RightClick);
    assert_eq!(grids(&player), "A___/A+__ ..A./..A.");
    player.keys("ctrl+z ctrl+z ctrl+y");
    for version in versions.iter().rev() {
        assert_eq!(grids(player.keys("ctrl+z")), *version);
    }
}

#[test]
fn the_panel_s_buttons_do_what_the_keys_do() {
    let folder = Folder::new();
    folder.write("a.lua", blocks("A_", ".A", ""));
    let mut player = editing(&folder, "a.lua");
    player
        .click_part("rows", Part::Next)
        .click_part("columns", Part::Next);
    player.click_label("Wall").click((2.0, 1.0));
    assert_eq!(grids(&player), "A__/__+ .A./...");
    player.click_label("Finish").assert_shows("Empty");
    player
        .click_button("editor.undo")
        .click_button("editor.save");
    assert!(folder.read("a.lua").contains("start = 'A__/___'"));
}

#[test]
fn gates_arrows_and_fences_are_painted_and_change_the_verdict() {
    let folder = Folder::new();
    let fields = "start = 'A__/B__', finish = '..A/...', metric = 'steps'";
    let mut player = editing_script(&folder, &script("gates", fields));
    player.assert_shows("solvable in 2 steps");

    player
        .click_label("Gates")
        .click_label("Gate for B")
        .click((1.0, 0.0));
    assert_eq!(grid(&player, "tags.gate"), ".B./...");
    player.assert_shows("solvable in 6 steps");
    player
        .click_label("Arrows")
        .click_label("Left")
        .click((2.0, 1.0));
    player.assert_shows("unsolvable");
    player.click((2.0, 1.0));
    assert_eq!(grid(&player, "tags.arrow"), ".../...");

    player.click_label("Fences").click((1.0, 0.0));
    player.click_label("Fence below").click((1.0, 0.0));
    assert_eq!(grid(&player, "fences"), ".J./...");
}

#[test]
fn resizing_changes_every_layer_together() {
    let folder = Folder::new();
    let fields = "start = 'A_/__', finish = '../.A', fences = '|./..', tags = { gate = '../A.', ice = '.i/..' }";
    let mut player = editing_script(&folder, &script("gates", fields));
    player.keys("Right Down Down Up ctrl+s");
    let resized = "start = 'A__/___/___', finish = '.../.A./...', fences = '|../.../...', \
                   tags = { gate = '.../A../...', ice = '.i./.../...' }";
    assert!(
        folder.read("a.lua").contains(resized),
        "{}",
        folder.read("a.lua")
    );
}

#[test]
fn a_wall_clears_what_other_layers_have_on_its_cell() {
    let folder = Folder::new();
    let fields = "start = 'P_+_', items = '.a+.', finish = '..+P'";
    let mut player = editing_script(&folder, &script("doors", fields));
    player
        .click_label("Wall")
        .click((1.0, 0.0))
        .click((2.0, 0.0));
    assert_eq!(grids(&player), "P+__ ...P");
    assert_eq!(grid(&player, "items"), "....");
    player
        .click_label("Items")
        .click((1.0, 0.0))
        .click((2.0, 0.0));
    assert_eq!(grid(&player, "items"), "..a.");
}

#[test]
fn hexagons_are_drawn_moved_and_resized_as_hexagons() {
    let folder = Folder::new();
    let fields = "\n  start = [[\n     A _\n    _ _ _\n     _ _\n  ]],\n  finish = '../.../.A',\n";
    let mut player = editing_script(&folder, &script("hex", fields));
    player.assert_shows("solvable in 1 move");
    drag_cells(&mut player, 1, 3);
    assert_eq!(grid(&player, "start"), "AB/_B_/__");
    drag_cells(player.keys("3"), 1, 4);
    assert_eq!(grids(&player), "A_/__B/_B ../.../.A");

    player.keys("Down Right ctrl+s");
    let start = "start = [[\n     A _ _\n    _ _ B _\n     _ B _\n    _ _ _ _\n  ]],";
    assert!(
        folder.read("a.lua").contains(start),
        "{}",
        folder.read("a.lua")
    );
}

#[test]
fn a_deleted_porter_is_drawn_again_and_each_crate_gets_a_mark() {
    let folder = Folder::new();
    let mut player = editing_script(
        &folder,
        &script("crates", "start = 'PA__/____', finish = '..A./....'"),
    );
    player.point((0.0, 0.0)).pointer(PointerEvent::RightClick);
    player.assert_shows("Place the porter.");
    player
        .click_label("Porter")
        .click((3.0, 1.0))
        .click((0.0, 1.0));
    player.click_label("Crate").click((1.0, 1.0));
    assert_eq!(grid(&player, "start"), "_A__/PB__");
    player.assert_shows("Put down a mark for every crate.");
    assert_eq!(marked_cells(&player), ["r2c2"]);

    player.click_label("Marks").click((3.0, 1.0));
    player.assert_shows("solvable in");
    player
        .click((3.0, 0.0))
        .assert_shows("None of these is left");
    assert_eq!(grid(&player, "finish"), "..A./...B");
}

#[test]
fn a_piece_s_letter_can_be_chosen_and_a_deleted_one_comes_back_first() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("X___", "..._", "grab = { 'X' }"));
    player.point((0.0, 0.0)).pointer(PointerEvent::RightClick);
    player.assert_shows("The rules need a piece X.");
    player.click((1.0, 0.0));
    player
        .click_part("letter", Part::Next)
        .click_part("letter", Part::Next);
    player.click((2.0, 0.0));
    assert_eq!(grid(&player, "start"), "_XB_");
}

#[test]
fn gems_tiles_atoms_and_tokens_have_their_own_brushes_and_tools() {
    #[rustfmt::skip]
    let cases = [
        ("gems",  "start = 'R_R_'",                    "Blue gem", 1, 1, "RBR_"),
        ("merge", "start = '2 _ _', target = 64",      "Tile 16",  1, 2, "2 16 16"),
        ("atoms", "start = 'H_h_', molecule = 'H-h'",  "Atom h",   3, 1, "Hh__"),
        ("words", "start = 'A_', finish = '_A'",       "B",        0, 0, "B_"),
        ("tiles", "start = '1 2/3 0'",                 "Move",     0, 3, "0 2/3 1"),
        ("graph", "vertices = { 'a', 'b', 'c' }, edges = 'a-b-c', start = '1 _ _', finish = '. . 1'",
                                                       "Token",    1, 1, "1 2 _"),
    ];
    for (plugin, fields, brush, from, to, start) in cases {
        let folder = Folder::new();
        let mut player = editing_script(&folder, &script(plugin, fields));
        drag_cells(player.click_label(brush), from, to);
        assert_eq!(grid(&player, "start"), start, "{plugin}");
    }
}

#[test]
fn a_board_whose_size_is_two_fields_is_resized_through_them() {
    for (plugin, fields, resized) in [
        ("torus", "columns = 2, rows = 2", "columns = 3, rows = 2"),
        (
            "tiles",
            "start = '1 2/0 3'",
            "'Test', columns = 3, rows = 2 }",
        ),
        (
            "merge",
            "start = '2_/_2', columns = 2, target = 4",
            "start = '2 _ _/_ 2 _', columns = 3, target",
        ),
    ] {
        let folder = Folder::new();
        editing_script(&folder, &script(plugin, fields)).keys("Right ctrl+s");
        assert!(
            folder.read("a.lua").contains(resized),
            "{}",
            folder.read("a.lua")
        );
    }
}

#[test]
fn a_script_s_own_tags_are_layers_and_it_can_name_their_brushes() {
    let folder = Folder::new();
    let fields = "tags = { ice = '.i.', toll = '...' },
      layers = { { field = 'tags.toll', label = 'Tolls', brushes = { { label = 'Quote', mark = '\"' } } } },
      can_step = function(_, _, cells) return cells[1].tags.toll ~= '\"' end";
    let mut player = editing_script(&folder, &blocks("A__", "..A", fields));
    player.click_label("Ice").click((2.0, 0.0));
    player
        .click_label("Tolls")
        .click_label("Quote")
        .click((1.0, 0.0));
    player.keys("ctrl+s").assert_shows("unsolvable");
    assert!(
        folder
            .read("a.lua")
            .contains(r#"tags = { ice = '.ii', toll = ".\"." }"#)
    );
}

#[test]
fn every_brush_of_a_layer_has_a_picture_of_its_own() {
    let folder = Folder::new();
    for (id, tab, count) in [
        ("cellars", "Items", 12),
        ("cascade", "Start", 9),
        ("no-brakes", "Fences", 3),
    ] {
        let mut player = editing(&folder, id);
        player.click_label(tab);
        let mut pictures = Vec::new();
        for widget in player.app.widgets(player.now) {
            if let ("brush", Control::Swatch(swatch)) = (widget.id.name, widget.control) {
                let picture = swatch.picture.unwrap();
                assert!(!pictures.contains(&picture), "{}", widget.label);
                pictures.push(picture);
            }
        }
        assert_eq!(pictures.len(), count, "{id}");
    }
}

#[test]
fn a_problem_is_marked_on_the_cells_that_have_it() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("AA_", ".AA", ""));
    player.click_label("Fences").click((0.0, 0.0));
    player.assert_shows("A fence cuts through piece A");
    assert_eq!(marked_cells(&player), ["r1c1", "r1c2"]);
    player
        .keys("e")
        .assert_shows("A fence cuts through piece A");
    assert_eq!(player.top_screen(), "editor");
}

#[test]
fn a_level_is_drawn_with_the_keyboard_alone() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("A___/____", "..../...A", ""));
    player.keys("space shift+Right ctrl+Down shift+Right 2 space");
    assert_eq!(grid(&player, "start"), "AB__/_B+_");
    // The piece goes past the wall, to the first place where it fits.
    player.keys("3 shift+Left ctrl+Right");
    assert_eq!(grid(&player, "start"), "A__B/__+B");
    player.keys("Delete Tab ctrl+Up");
    assert_eq!(grids(&player), "A___/__+_ ...A/....");
}

#[test]
fn the_solution_is_stepped_through_and_any_edit_returns_to_the_layout() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("AB_/+_+", "..A/...", ""));
    player.keys(". .").assert_shows("2 of 2");
    assert!(!player.widget("editor.step_solution").is_enabled);
    player
        .click_button("editor.step_back")
        .assert_shows("1 of 2");
    click_cell(&mut player, 2);
    player.assert_does_not_show(" of 2");
    assert_eq!(grid(&player, "start"), "AB_/+_+");
    assert_eq!(player.keys(". Escape").top_screen(), "editor");
}

#[test]
fn a_layout_is_tried_and_started_from_where_it_was_played_to() {
    let folder = Folder::new();
    folder.write("a.lua", blocks("_A__", "...A", ""));
    let mut player = editing(&folder, "a.lua");
    player
        .keys("e Right")
        .assert_shows("E goes back to the editor");
    assert_eq!(grids(player.keys("e u")), "__A_ ...A");
}

#[test]
fn a_layout_is_made_harder() {
    let folder = Folder::new();
    folder.write("a.lua", blocks("_A__", "...A", "metric = 'steps'"));
    editing(&folder, "a.lua")
        .keys("h")
        .assert_shows("solvable in 3 steps");
}

#[test]
fn every_family_is_made_harder_and_started_as_played_under_its_own_rules() {
    for (plugin, fields, harder, played) in [
        (
            "hex",
            "start = '_A/+__', finish = '../..A', metric = 'steps'",
            "A_/+__",
            "A_/+__",
        ),
        ("crates", "start = '_PA_', finish = '...A'", "P_A_", "P_A_"),
        ("tiles", "start = '1 2/0 3'", "0 3/2 1", "1 2/3 0"),
    ] {
        let folder = Folder::new();
        let mut player = editing_script(&folder, &script(plugin, fields));
        player.keys("h");
        assert_eq!(grid(&player, "start"), harder);
        assert_eq!(grid(player.keys("ctrl+z e Left e u"), "start"), played);
    }
}

#[test]
fn brushes_with_the_same_label_each_get_one_picture() {
    let folder = Folder::new();
    let fields = "tags = { toll = '...' }, layers = { { field = 'tags.toll', label = 'Tolls',
      brushes = { { label = 'Toll', mark = 'a' }, { label = 'Toll', mark = 'b' } } } }";
    let mut player = editing_script(&folder, &blocks("A__", "..A", fields));
    player.hold_tasks().click_label("Tolls");
    for _ in 0..20 {
        if !player.pending_tasks().is_empty() {
            player.finish_task_at(0);
        }
    }
    assert_eq!(player.pending_tasks(), [""; 0]);
}
