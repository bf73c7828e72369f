//! The editor, and what its saves do to a file.

use slidebox::app::PointerEvent;
use slidebox::ui::widgets::Part;

use crate::support::{Folder, Player, blocks};

const SCRIPT: &str = "-- L'Âne
local blocks = require 'rules.blocks'
return blocks {
  title = 'Â', -- start = 'no'
  start = [[
\tAB_
\t___
  ]], -- here
  finish = '.../..A',
}
";

const CARS: &str = "oooBooooxBooAAoBoooooooooooooooooCCo";

fn editing(folder: &Folder, name: &str) -> Player {
    let mut player = Player::saving_in(folder, name);
    player.keys("e");
    player
}

/// The start and the finish, separated by a space.
fn grids(player: &Player) -> String {
    let sketch = player.editor().sketch();
    let start = sketch.lines(&sketch.start).join("/");
    let finish = sketch.lines(&sketch.finish).join("/");
    format!("{start} {finish}")
}

fn drag(player: &mut Player, from: (f32, f32), to: (f32, f32)) {
    player.press(from).point(to).release();
}

#[test]
fn each_tool_changes_the_layout_and_its_verdict_and_is_undone_as_one() {
    let folder = Folder::new();
    folder.write("a.lua", SCRIPT);
    let mut player = editing(&folder, "a.lua");
    #[rustfmt::skip]
    let edits = [
        ("Right",     (3.0, 0.0), (3.0, 1.0), "AB_C/___C ..../..A.", "solvable in 1 move"),
        ("",          (0.0, 0.0), (0.0, 1.0), "AB_C/A__C ..../....", "nothing says how to win"),
        ("Tab",       (0.0, 0.0), (2.0, 0.0), "AB_C/A__C ..A./..A.", "unsolvable: all"),
        ("Tab Tab 3", (1.0, 0.0), (2.0, 1.0), "A__C/A_BC ..A./..A.", "unsolvable: all"),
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
    player.click_button("editor.wall_tool").click((2.0, 1.0));
    assert_eq!(grids(&player), "A__/__+ .A./...");
    player
        .click_button("editor.finish_layer")
        .assert_shows("Empty");
    player
        .click_button("editor.undo")
        .click_button("editor.save");
    assert!(folder.read("a.lua").contains("start = 'A__/___'"));
}

/// A way in which a text editor stores a file.
struct FileForm {
    /// Adds a byte-order mark or changes the line ends. The editor keeps these.
    decorate: fn(&str) -> String,
    /// The editor saves UTF-8, whatever this was.
    encode: fn(&str) -> Vec<u8>,
}

#[test]
fn a_save_is_utf_8_and_leaves_every_other_character_as_it_was() {
    let unchanged = |text: &str| text.to_owned();
    let utf_8 = |text: &str| text.as_bytes().to_vec();
    let forms = [
        FileForm {
            decorate: unchanged,
            encode: utf_8,
        },
        FileForm {
            decorate: |text| format!("\u{feff}{}\u{1a}", text.replace('\n', "\r\n")),
            encode: utf_8,
        },
        FileForm {
            decorate: |text| text.replace('\n', "\r"),
            encode: utf_8,
        },
        FileForm {
            decorate: unchanged,
            encode: |text| text.chars().map(|letter| letter as u8).collect(),
        },
        FileForm {
            decorate: unchanged,
            encode: |text| {
                let marked = format!("\u{feff}{text}");
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
            },
        },
    ];
    let ini = "title:L'Âne\n# AB_\nStart:\n  AB_\n  ___\n\nfinish:\n...\n..A\ngoal:x";
    let edited_script = SCRIPT
        .replace("AB_\n\t___", "AB_\n\t___\n\tC__")
        .replace("..A", "..A/...");
    let edited_ini = ini
        .replace("  ___", "  ___\n  C__")
        .replace("..A", "..A\n...");
    for (name, before, after) in [("a.lua", SCRIPT, edited_script), ("a.ini", ini, edited_ini)] {
        for form in &forms {
            let folder = Folder::new();
            folder.write(name, (form.encode)(&(form.decorate)(before)));
            let mut player = editing(&folder, name);
            player.keys("Down ctrl+s").click((0.0, 2.0)).keys("ctrl+s");
            assert_eq!(
                folder.read(name),
                (form.decorate)(&after),
                "{name}: {}",
                player.text()
            );
        }
    }
}

#[test]
fn a_slot_is_moved_and_resized() {
    let folder = Folder::new();
    folder.write("a.lua", blocks("A_", ".A", ""));
    let mut player = editing(&folder, "a.lua");
    drag(player.keys("Tab Tab"), (1.0, 0.0), (1.0, 0.25));
    drag(
        player.keys("ctrl+s Escape e Tab Tab"),
        (1.45, 0.25),
        (1.95, 0.25),
    );
    player.keys("ctrl+s");
    let slots = "start = 'A_',
  slots = {
    { x = 0, y = 0, width = 1, height = 1 },
    { x = 1, y = 0.25, width = 1.5, height = 1 },
  }, finish";
    let saved = folder.read("a.lua");
    assert!(saved.contains(slots), "{saved}");
}

#[test]
fn slots_that_the_script_computes_cannot_be_edited() {
    let folder = Folder::new();
    folder.write(
        "a.lua",
        blocks("A_", ".A", "slots = { { x = math.sin(0) } }"),
    );
    let mut player = editing(&folder, "a.lua");
    player.keys("Tab Tab").assert_does_not_show("Drag a slot");
    assert!(!player.widget("editor.slots_layer").is_enabled);
}

#[test]
fn if_the_file_changes_meanwhile_neither_version_is_lost() {
    let new_comment = SCRIPT.replace("here", "there");
    let new_layout = SCRIPT.replace("AB_", "A_B");
    for (theirs, our_file) in [(new_comment, "a.lua"), (new_layout, "a-edited.lua")] {
        let folder = Folder::new();
        folder.write("a.lua", SCRIPT);
        let mut player = editing(&folder, "a.lua");
        player.click((0.0, 1.0));
        folder.write("a.lua", &theirs);
        player.keys("ctrl+s");
        assert!(folder.read(our_file).contains("AB_\n\tC__"));
        assert_eq!(folder.read("a.lua").replace("C__", "___"), theirs);
    }
}

#[test]
fn a_built_in_puzzle_is_copied_with_its_modules() {
    let folder = Folder::new();
    let mut player = editing(&folder, "traffic-jam-1");
    player.assert_shows("your own copy");
    player.keys("h ctrl+s Escape");
    assert!(
        player
            .game()
            .puzzle()
            .metadata
            .file
            .ends_with("traffic-jam-1.lua")
    );
    assert!(folder.path("data/puzzles/4-cars/_traffic.lua").exists());
    assert_ne!(player.board(), Player::bundled("traffic-jam-1").board());
}

#[test]
fn a_computed_layout_gets_a_new_file() {
    let folder = Folder::new();
    for (name, file, text) in [
        ("fifteen", "my-fifteen.lua", "1234\n    5678\n    9ABC"),
        ("forty-cars#3", "my-beginner-3.lua", "rules.cars"),
        (CARS, "my-rush-hour.lua", "Rush Hour"),
    ] {
        let mut player = editing(&folder, name);
        player.assert_shows("Saving makes a new one");
        player.keys("ctrl+s");
        assert!(
            folder.read(&format!("data/puzzles/{file}")).contains(text),
            "{name}"
        );
    }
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
fn unsaved_edits_survive_quitting_even_of_a_new_puzzle() {
    let folder = Folder::new();
    let new_puzzle = || {
        let mut player = Player::saving_in(&folder, "fifteen");
        player.keys("l ctrl+n");
        player
    };
    drag(&mut new_puzzle(), (0.0, 0.0), (1.0, 0.0));
    let mut player = new_puzzle();
    assert!(grids(&player).starts_with("AA__/____"));
    assert!(player.title().ends_with("unsaved"));
    drag(player.keys("Tab"), (0.0, 0.0), (1.0, 1.0));
    player.keys("ctrl+s").assert_shows("Saved");
    drop(player);
    assert!(grids(&new_puzzle()).starts_with("____/____"));
}

#[test]
fn a_new_puzzle_that_would_not_load_stays_a_draft() {
    let folder = Folder::new();
    let mut player = Player::saving_in(&folder, "fifteen");
    drag(player.keys("l ctrl+n"), (0.0, 0.0), (1.0, 0.0));
    player.keys("ctrl+s").assert_shows("stays a draft");
    player.assert_shows("nothing says how to win");
    assert!(!folder.path("data/puzzles").exists());
    assert!(grids(player.keys("Escape ctrl+n")).starts_with("AA__/____"));
}

#[test]
fn a_layout_that_would_not_load_never_replaces_one_that_does() {
    let folder = Folder::new();
    let with_tags = blocks("A__/___", ".../..A", "tags = { ice = 'x../...' }");
    folder.write("a.lua", &with_tags);
    for name in ["gatekeepers", "a.lua"] {
        let mut player = editing(&folder, name);
        let edited = grids(player.keys("Down"));
        player.keys("ctrl+s").assert_shows("stays a draft");
        assert!(player.title().ends_with("unsaved"));
        drop(player);
        assert_eq!(grids(&editing(&folder, name)), edited);
    }
    assert_eq!(folder.read("a.lua"), with_tags);
    assert!(!folder.path("data/puzzles").exists());
}

#[test]
fn looking_at_a_built_in_puzzle_in_the_editor_writes_no_copy() {
    let folder = Folder::new();
    for id in ["baby-steps", "traffic-jam-1"] {
        let mut player = editing(&folder, id);
        player.assert_shows("solvable in");
        assert_eq!(player.keys("t Escape Escape").top_screen(), "play");
    }
    assert!(!folder.path("data/puzzles").exists());
}

#[test]
fn a_changed_layout_s_par_is_no_longer_called_proven() {
    let folder = Folder::new();
    folder.write("a.lua", blocks("A__", "..A", "par = 1, proven = true"));
    let mut player = editing(&folder, "a.lua");
    player.keys("ctrl+s");
    assert!(folder.read("a.lua").contains("proven = true"));
    player
        .keys("Down ctrl+s Escape")
        .assert_does_not_show("proven");
    assert!(folder.read("a.lua").contains("par = 1, proven = false"));
}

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
