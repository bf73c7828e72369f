//! The title, goal, creator and difficulty, and the colours and labels of pieces.

use slidebox::geometry::Color;
use slidebox::ui::widgets::Part;

use super::{editing, editing_script};
use crate::support::{Folder, blocks, load, script};

#[test]
fn details_are_set_and_whatever_is_typed_stays_text() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("A_", ".A", "creator = 'Nobody'"));
    let title = r#"", x = ]] \ 华"#;
    player
        .click_button("editor.details")
        .keys("ctrl+a")
        .type_text(title);
    player
        .keys("Tab")
        .type_text("Go right.")
        .click_part("Creator", Part::Clear);
    player
        .click_part("difficulty", Part::Next)
        .keys("Right Right");
    player.click_button("dialog.done").keys("ctrl+s");

    let metadata = load(&folder.read("a.lua")).metadata;
    assert_eq!(metadata.title, title);
    assert_eq!(metadata.goal_text.as_deref(), Some("Go right."));
    assert_eq!(metadata.creator, None);
    assert_eq!(metadata.difficulty, Some(2));
    assert!(player.keys("ctrl+z").title().starts_with("Test ·"));
}

#[test]
fn in_a_pack_the_goal_is_shared_and_the_title_is_the_level_s_own() {
    let folder = Folder::new();
    let level = "{ par = 1, proven = true, start = 'A_', finish = '.A' }";
    folder.write(
        "a.lua",
        script("blocks", &format!("levels = {{ {level}, {level} }}")),
    );
    let mut player = editing(&folder, &folder.request("a.lua#2").name);
    player.keys("i").type_text("s").keys("Tab").type_text("Two");
    player.keys("Tab").type_text("Go.").keys("Return ctrl+s");
    let titled = level.replace("{ ", "{ title = \"Two\", ");
    let expected = format!("title = \"Tests\", goal = \"Go.\", levels = {{ {level}, {titled} }}");
    assert!(
        folder.read("a.lua").contains(&expected),
        "{}",
        folder.read("a.lua")
    );
}

#[test]
fn a_detail_that_the_script_sets_cannot_be_changed() {
    let folder = Folder::new();
    let fields =
        "goal = 'Unused', creator = ('x'):rep(2), setup = function() return { goal = 'Real' } end";
    let mut player = editing_script(&folder, &blocks("A_", ".A", fields));
    player.keys("i").assert_shows("Real");
    let is_enabled = ["Title", "Goal", "Creator"].map(|label| player.labelled(label).is_enabled);
    assert_eq!(is_enabled, [true, false, false]);
}

#[test]
fn a_piece_is_coloured_and_labelled_and_its_colour_is_given_back() {
    let folder = Folder::new();
    let mut player = editing_script(
        &folder,
        &blocks("AB_", ".._", "looks = { A = { size = 0.9 } }"),
    );
    player.click_button("editor.look_tool").click((1.0, 0.0));
    player
        .click_label("Purple")
        .type_text("Bee")
        .keys("Return ctrl+s");
    let look = load(&folder.read("a.lua")).looks.own.pieces[1].clone();
    assert_eq!(look.color, Some(Color::hex(0x9479c4)));
    assert_eq!(look.label.as_deref(), Some("Bee"));

    player.click((1.0, 0.0)).keys("Tab space Escape ctrl+s");
    assert!(
        folder
            .read("a.lua")
            .contains("looks = { A = { size = 0.9 }, B = { label = \"Bee\" } }")
    );
}

#[test]
fn looks_that_the_script_computes_are_left_alone() {
    let folder = Folder::new();
    let mut player = editing_script(
        &folder,
        &format!(
            "local looks = {{}}\n{}",
            blocks("A_", ".A", "looks = looks")
        ),
    );
    player
        .keys("5")
        .click((0.0, 0.0))
        .assert_shows("The script computes this");
    assert_eq!(player.top_screen(), "editor");
}

#[test]
fn a_colour_that_is_given_back_leaves_the_other_items_of_a_list_in_place() {
    let folder = Folder::new();
    let looks = "looks = { { color = '#ff0000' }, { color = '#00ff00' } }";
    let mut player = editing_script(&folder, &blocks("12_", "..2", looks));
    player.click_button("editor.look_tool").click((0.0, 0.0));
    player.keys("Tab space Escape ctrl+s");
    let saved = folder.read("a.lua");
    assert!(saved.contains("{ { }, { color = '#00ff00' } }"), "{saved}");
}

#[test]
fn no_search_changes_the_layout_under_a_dialog() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("_A_/B_C", "..A/...", ""));
    player.hold_tasks().keys("h");
    assert_eq!(player.pending_tasks(), ["hardest start"]);
    player.keys("i").catch_up().keys("Escape");
    assert!(!player.editor().model().can_undo());
}

#[test]
fn typing_and_pasting_do_nothing_while_the_difficulty_has_the_focus() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("A_", ".A", ""));
    player.keys("i").type_text("s");
    player.click_part("difficulty", Part::Next);
    player
        .type_text("3")
        .keys("BackSpace BackSpace")
        .paste("fifteen");
    player.click_button("dialog.done").keys("ctrl+s");
    assert_eq!(load(&folder.read("a.lua")).metadata.title, "Tests");
}
