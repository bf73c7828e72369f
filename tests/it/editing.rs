//! The editor, and what its saves do to a file.

use slidebox::app::Event;

use crate::support::{Folder, Player, blocks};

const SCRIPT: &str = "-- L'Âne\nlocal blocks = require 'rules.blocks'\nreturn blocks {\n  title = 'Â', -- start = 'no'\n  \
    start = [[\n\tAB_\n\t___\n  ]], -- here\n  finish = '.../..A',\n}\n";

fn editing(folder: &Folder, name: &str) -> Player {
    let mut player = Player::sitting(folder, name);
    player.keys("e");
    player
}

/// `start finish`
fn grids(player: &Player) -> String {
    let sketch = player.app.editor().unwrap().sketch();
    [&sketch.start, &sketch.finish]
        .map(|marks| sketch.lines(marks).join("/"))
        .join(" ")
}

fn drag(player: &mut Player, from: (f32, f32), to: (f32, f32)) {
    player.press(from).point(to).release();
}

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn each_tool_changes_the_layout_and_its_verdict_and_is_undone_as_one() {
    let folder = Folder::new();
    folder.write("a.lua", SCRIPT);
    let (mut player, mut seen) = (editing(&folder, "a.lua"), Vec::new());
    for (keys, from, to, result, verdict) in [
        (
            "Right",
            (3.0, 0.0),
            (3.0, 1.0),
            "AB_C/___C ..../..A.",
            "solvable in 1 move",
        ),
        (
            "",
            (0.0, 0.0),
            (0.0, 1.0),
            "AB_C/A__C ..../....",
            "nothing says how to win",
        ),
        (
            "Tab",
            (0.0, 0.0),
            (2.0, 0.0),
            "AB_C/A__C ..A./..A.",
            "unsolvable: all",
        ),
        (
            "Tab Tab 3",
            (1.0, 0.0),
            (2.0, 1.0),
            "A__C/A_BC ..A./..A.",
            "unsolvable: all",
        ),
        (
            "4",
            (2.0, 1.0),
            (3.0, 1.0),
            "A__C/A___ ..A./..A.",
            "solvable in 1 move",
        ),
        (
            "2",
            (1.0, 1.0),
            (1.0, 1.0),
            "A__C/A+__ ..A./..A.",
            "unsolvable: all 5 positions tried",
        ),
    ] {
        player.keys(keys);
        seen.push(grids(&player));
        drag(&mut player, from, to);
        assert_eq!(grids(&player), result);
        player.assert_shows(verdict);
    }
    player.point((3.0, 0.0)).send(Event::RightClick);
    assert_eq!(grids(&player), "A___/A+__ ..A./..A.");
    player.keys("ctrl+z ctrl+z ctrl+y");
    for before in seen.iter().rev() {
        player.keys("ctrl+z");
        assert_eq!(grids(&player), *before);
    }
}

#[test]
fn a_save_leaves_every_other_byte_as_it_was() {
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect()
    };
    let forms: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{}\u{1a}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        utf16,
    ];
    let ini = "title:Â\n# AB_\nStart:\n  AB_\n  ___\n\nfinish:\n...\n..A\ngoal:x";
    for (name, before, after) in [
        (
            "a.lua",
            SCRIPT,
            SCRIPT
                .replace("AB_\n\t___", "AB_\n\t___\n\tC__")
                .replace("..A", "..A/..."),
        ),
        (
            "a.ini",
            ini,
            ini.replace("  ___", "  ___\n  C__")
                .replace("..A", "..A\n..."),
        ),
    ] {
        for form in forms {
            let folder = Folder::new();
            folder.write(name, form(before));
            let mut player = editing(&folder, name);
            player.keys("Down ctrl+s");
            player.click((0.0, 2.0)).keys("ctrl+s");
            assert_eq!(
                std::fs::read(folder.path(name)).unwrap(),
                form(&after),
                "{name}: {}",
                player.text()
            );
        }
    }
}

#[test]
fn a_slot_is_moved_and_resized_unless_the_script_computes_them() {
    let folder = Folder::new();
    folder.write("a.lua", blocks("A_", ".A", ""));
    let mut player = editing(&folder, "a.lua");
    player.keys("Tab Tab");
    drag(&mut player, (1.0, 0.0), (1.0, 0.25));
    player.keys("ctrl+s Escape e Tab Tab");
    drag(&mut player, (1.45, 0.25), (1.95, 0.25));
    player.keys("ctrl+s");
    let slots = "start = 'A_',\n  slots = {\n    { x = 0, y = 0, width = 1, height = 1 },\n    { x = 1, y = 0.25, width = 1.5, height = 1 },\n  }, finish";
    assert!(
        read(&folder, "a.lua").contains(slots),
        "{}",
        read(&folder, "a.lua")
    );

    folder.write(
        "b.lua",
        blocks("A_", ".A", "slots = { { x = math.sin(0) } }"),
    );
    let mut player = editing(&folder, "b.lua");
    player.keys("Tab Tab");
    assert!(!player.text().contains("Drag a slot"));
}

#[test]
fn if_the_file_changes_meanwhile_neither_version_is_lost() {
    for (theirs, ours) in [
        (SCRIPT.replace("here", "there"), "a.lua"),
        (SCRIPT.replace("AB_", "A_B"), "a-edited.lua"),
    ] {
        let folder = Folder::new();
        folder.write("a.lua", SCRIPT);
        let mut player = editing(&folder, "a.lua");
        player.click((0.0, 1.0));
        folder.write("a.lua", &theirs);
        player.keys("ctrl+s");
        assert!(read(&folder, ours).contains("AB_\n\tC__"));
        assert_eq!(read(&folder, "a.lua").replace("C__", "___"), theirs);
    }
}

#[test]
fn a_built_in_puzzle_is_copied_and_a_computed_layout_gets_a_new_file() {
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

    for (name, file, text) in [
        ("fifteen", "my-fifteen.lua", "1234\n    5678\n    9ABC"),
        ("forty-cars#3", "my-beginner-3.lua", "rules.cars"),
        (
            "oooBooooxBooAAoBoooooooooooooooooCCo",
            "my-rush-hour.lua",
            "Rush Hour",
        ),
    ] {
        let mut player = editing(&folder, name);
        player.assert_shows("Saving makes a new one");
        player.keys("ctrl+s");
        assert!(
            read(&folder, &format!("data/puzzles/{file}")).contains(text),
            "{name}"
        );
    }
}

#[test]
fn a_layout_is_tried_made_harder_and_started_from_where_it_was_played_to() {
    let folder = Folder::new();
    folder.write("a.lua", blocks("_A__", "...A", ""));
    let mut player = editing(&folder, "a.lua");
    player.keys("e Right");
    player.assert_shows("E goes back to the editor");
    player.keys("e u");
    assert_eq!(grids(&player), "__A_ ...A");
    folder.write("b.lua", blocks("_A__", "...A", "metric = 'steps'"));
    let mut player = editing(&folder, "b.lua");
    player.keys("h");
    player.assert_shows("solvable in 3 steps");
}

#[test]
fn unsaved_edits_survive_quitting_even_of_a_new_puzzle() {
    let folder = Folder::new();
    let new_puzzle = || {
        let mut player = Player::sitting(&folder, "fifteen");
        player.keys("l ctrl+n");
        player
    };
    drag(&mut new_puzzle(), (0.0, 0.0), (1.0, 0.0));
    let mut player = new_puzzle();
    assert!(grids(&player).starts_with("AA__/____") && player.app.title().ends_with("unsaved"));
    player.keys("ctrl+s");
    drop(player);
    assert!(grids(&new_puzzle()).starts_with("____/____"));
}

#[test]
fn old_unsaved_edits_overwrite_no_newer_layout_and_turn_up_in_no_other_puzzle() {
    let folder = Folder::new();
    folder.write("a.lua", SCRIPT);
    editing(&folder, "a.lua").click((0.0, 1.0));
    folder.write("a.lua", SCRIPT.replace("AB_", "A_B"));
    editing(&folder, "a.lua").keys("ctrl+s");
    assert!(
        read(&folder, "a.lua").contains("A_B")
            && read(&folder, "a-edited.lua").contains("AB_\n\tC__")
    );

    editing(&folder, "oooBooooxBooAAoBoooooooooooooooooCCo").click((0.0, 0.0));
    assert!(
        grids(&editing(&folder, "ooooBoooxoBoAAooBooooooooooooooooCCo")).starts_with("____B_/")
    );
}
