//! Dragging slots.

use slidebox::board::Cell;

use super::{drag, editing_script};
use crate::support::{Folder, blocks, load, script};

#[test]
fn a_slot_is_moved_and_resized() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("A_", ".A", ""));
    drag(player.click_label("Slots"), (1.0, 0.0), (1.0, 0.25));
    drag(
        player.keys("ctrl+s Escape e shift+Tab"),
        (1.45, 0.25),
        (1.95, 0.25),
    );
    player.keys("ctrl+s");
    let slots = "finish = '.A', slots = {
  { x = 0, y = 0, width = 1, height = 1 },
  { x = 1, y = 0.25, width = 1.5, height = 1 },
},";
    let saved = folder.read("a.lua");
    assert!(saved.contains(slots), "{saved}");
}

#[test]
fn only_the_dragged_slot_is_rewritten_and_new_cells_follow_on_from_their_neighbours() {
    let folder = Folder::new();
    let slots = "slots = {\n  { x = 0, width = 10, height = 10 }, -- first\n  { x = 10, width = 10, height = 10 },\n}";
    let mut player = editing_script(&folder, &blocks("A_", ".A", slots));
    player.keys("shift+Tab space shift+Right ctrl+Down ctrl+shift+Right ctrl+s");
    let nudged = "{ x = 0, width = 10, height = 10 }, -- first\n  { x = 10, y = 0.5, width = 10.5, height = 10 },";
    assert!(
        folder.read("a.lua").contains(nudged),
        "{}",
        folder.read("a.lua")
    );
    player.keys("Right ctrl+s");
    assert!(
        folder
            .read("a.lua")
            .contains("{ x = 20.5, y = 0.5, width = 10.5, height = 10 },")
    );
}

#[test]
fn a_hexagon_s_slot_keeps_its_shape() {
    let folder = Folder::new();
    let text = script("hex", "start = 'A_/___', finish = '../..A'");
    let mut player = editing_script(&folder, &text);
    player.keys("shift+Tab space ctrl+Up ctrl+s");
    let first = Cell::new(0);
    let before = load(&text).board[first].slot.clone();
    let after = load(&folder.read("a.lua")).board[first].slot.clone();
    assert_eq!(after.points().len(), 6);
    assert!(after.bounds().y < before.bounds().y);
    assert!((after.area() - before.area()).abs() < 0.01);
    assert_eq!(folder.read("a.lua").matches("points").count(), 1);
}

#[test]
fn slots_that_the_script_computes_cannot_be_edited() {
    let folder = Folder::new();
    let mut player = editing_script(
        &folder,
        &blocks("A_", ".A", "slots = { { x = math.sin(0) } }"),
    );
    drag(player.click_label("Slots"), (1.0, 0.0), (1.0, 0.25));
    player.assert_shows("they cannot be dragged");
    assert!(!player.title().ends_with("unsaved"));
}

#[test]
fn a_slot_that_a_background_stretches_is_written_in_the_script_s_own_units() {
    let folder = Folder::new();
    let picture = "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='200'/>";
    folder.write("back.svg", picture);
    let fields = "background = { file = 'back.svg', width = 200, height = 200 },
slots = { { x = 0, y = 0, width = 1, height = 1 }, { x = 1, y = 0, width = 1, height = 1 } }";
    let mut player = editing_script(&folder, &blocks("A_", ".A", fields));
    player.keys("shift+Tab space shift+Right ctrl+Right ctrl+s");
    let saved = folder.read("a.lua");
    assert!(
        saved.contains("{ x = 1.05, y = 0, width = 1, height = 1 }"),
        "{saved}"
    );
}
