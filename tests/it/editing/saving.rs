//! What a save writes, and what it leaves alone.

use super::{CARS, SCRIPT, drag, editing, editing_script, grid, grids};
use crate::support::{Folder, Player, SEARCH_LIMITS, blocks, png};
use slidebox::solver::Limits;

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
        .replace("'no'\n", "'no'\n  par = 1,\n  proven = true,\n")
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
fn the_original_of_a_file_that_was_not_utf_8_is_kept_once() {
    let folder = Folder::new();
    let mut bytes = format!("{SCRIPT}-- 华容道 ").into_bytes();
    bytes.push(0xe9);
    folder.write("a.lua", &bytes);
    let mut player = editing(&folder, "a.lua");
    player.keys("Down ctrl+s").assert_shows("_a.lua.original");
    assert_eq!(
        std::fs::read(folder.path("_a.lua.original")).unwrap(),
        bytes
    );
    player.keys("Down ctrl+s").assert_shows("Saved");
    assert!(!folder.path("_a.lua-2.original").exists());
}

#[test]
fn par_and_proven_follow_the_verdict_and_only_a_stale_solution_is_removed() {
    let folder = Folder::new();
    let fields = "metric = 'steps', par = 2, proven = false, solution = 'A:RR', info = 'x'";
    let mut player = editing_script(&folder, &blocks("A__", "..A", fields));
    let saved_fields = |player: &mut Player| {
        player.keys("ctrl+s");
        let text = folder.read("a.lua");
        text[text.find("metric").unwrap()..].to_owned()
    };
    assert_eq!(
        saved_fields(player.keys("Down")),
        fields.replace("false", "true") + " }"
    );
    player.keys("2").click((1.0, 0.0));
    assert_eq!(
        saved_fields(&mut player),
        "metric = 'steps', par = 4, proven = true, info = 'x' }"
    );
    player.click((1.0, 1.0));
    assert_eq!(saved_fields(&mut player), "metric = 'steps', info = 'x' }");
}

#[test]
fn a_par_is_removed_if_the_verdict_is_unknown_and_kept_if_the_layout_is_unchanged() {
    let folder = Folder::new();
    let limits = Limits {
        positions: 3,
        ..SEARCH_LIMITS
    };
    let mut player = Player::saving_with_limits(&folder, "dads-puzzler", limits);
    let saved = || folder.read("data/puzzles/3-blocks/dads-puzzler.lua");
    player
        .keys("e i")
        .type_text("!")
        .keys("Return ctrl+s")
        .assert_shows("unknown");
    assert!(saved().contains("  par = 59,\n  proven = true,\n"));
    player.keys("Down ctrl+s");
    assert!(saved().contains("  difficulty = 2,\n  info"), "{}", saved());
}

#[test]
fn a_save_that_comes_before_the_verdict_searches_for_the_par_itself() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("A__", "..A", "metric = 'steps', par = 2"));
    drag(player.keys("3").hold_tasks(), (0.0, 0.0), (1.0, 0.0));
    player.keys("ctrl+s").finish_task("save");
    assert!(folder.read("a.lua").contains("par = 1, proven = true"));
}

#[test]
fn the_look_of_a_deleted_piece_goes_when_the_file_is_saved_and_not_before() {
    let folder = Folder::new();
    let looks = "looks = { A = { label = 'a' }, B = { label = 'bee' } }";
    let mut player = editing_script(&folder, &blocks("AB_", "..A", looks));
    player.keys("4").click((1.0, 0.0)).assert_shows("solvable");
    player.keys("1").click((1.0, 0.0)).assert_shows("bee");
    player.keys("ctrl+z ctrl+s");
    assert!(
        folder
            .read("a.lua")
            .contains("looks = { A = { label = 'a' } }")
    );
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
        assert_eq!(
            without_par(&folder.read("a.lua")).replace("C__", "___"),
            theirs
        );
    }
}

fn without_par(script: &str) -> String {
    let lines = script.split_inclusive('\n');
    lines
        .filter(|line| !line.starts_with("  par") && !line.starts_with("  proven"))
        .collect()
}

#[test]
fn a_change_to_the_rules_on_disk_is_merged_and_decides_the_par_and_outlasts_undo() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("A__", "..A", ""));
    player.keys("Down");
    folder.write("a.lua", blocks("A__", "..A", "metric = 'steps'"));
    player.keys("ctrl+s").assert_shows("solvable in 2 steps");
    let merged = folder.read("a.lua");
    assert!(
        merged.contains("par = 2, proven = true, start = 'A__/___'"),
        "{merged}"
    );

    player.keys("ctrl+z ctrl+s");
    assert!(folder.read("a.lua").contains("metric = 'steps'"));
}

#[test]
fn changes_to_different_rows_of_one_grid_are_not_merged() {
    let folder = Folder::new();
    let tall = SCRIPT
        .replace("\t___", "\t___\n\t___")
        .replace("'.../", "'.../.../");
    let mut player = editing_script(&folder, &tall);
    player.click((0.0, 2.0));
    folder.write("a.lua", tall.replace("AB_", "A_B"));
    player.keys("ctrl+s").assert_shows("a-edited.lua");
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
fn a_changed_built_in_puzzle_is_restored_and_that_can_be_undone() {
    let folder = Folder::new();
    let copy = folder.path("data/puzzles/1-starters/baby-steps.lua");
    editing(&folder, "baby-steps").keys("Down ctrl+n ctrl+z ctrl+s");
    let mut player = editing(&folder, "baby-steps");
    player
        .click_button("editor.restore")
        .assert_shows("solvable in 3 moves");
    assert_eq!(grid(player.keys("ctrl+z"), "start"), "A__/_BC/_BC/___");
    assert!(copy.exists());

    player.keys("r ctrl+s");
    assert!(!copy.exists());
    assert!(!player.widget("editor.restore").is_enabled);
    assert_eq!(player.keys("Escape").board(), "A__/_BC/_BC");
}

#[test]
fn a_puzzle_whose_file_cannot_be_rewritten_gets_a_new_one_with_the_same_rules() {
    let folder = Folder::new();
    folder.write("a.xsb", "#####\n#@$.#\n#####\n");
    folder.write("photo.png", png(64, 64, |x, y| [x as u8, y as u8, 0, 255]));
    for (name, file, text) in [
        (CARS, "my-rush-hour.lua", "rules.cars"),
        ("a.xsb", "my-a.lua", "rules.crates"),
        ("photo.png", "my-photo/my-photo.lua", "rules.tiles"),
    ] {
        let mut player = editing(&folder, name);
        player.assert_shows("Saving makes a new one");
        player.keys("ctrl+s Escape");
        assert!(
            folder.read(&format!("data/puzzles/{file}")).contains(text),
            "{name}"
        );
        assert_eq!(player.game().puzzle().warnings, []);
    }
}

#[test]
fn a_layout_that_would_not_load_never_replaces_one_that_does() {
    let folder = Folder::new();
    let script = blocks("A_B/___", ".../..A", "");
    folder.write("a.lua", &script);
    for name in ["baby-steps", "a.lua"] {
        let mut player = editing(&folder, name);
        let edited = grids(player.keys("4").click((0.0, 0.0)));
        player.keys("ctrl+s").assert_shows("stays a draft");
        assert!(player.title().ends_with("unsaved"));
        drop(player);
        assert_eq!(grids(&editing(&folder, name)), edited);
    }
    assert_eq!(folder.read("a.lua"), script);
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
fn a_stroke_that_is_undone_after_a_merge_is_taken_out_of_the_file() {
    let folder = Folder::new();
    let mut player = editing_script(&folder, &blocks("A__", "..A", ""));
    player.keys("Down Down");
    folder.write("a.lua", blocks("A__", "..A", "metric = 'steps'"));
    player.keys("ctrl+s ctrl+z ctrl+s");
    let saved = folder.read("a.lua");
    assert!(saved.contains("start = 'A__/___',"), "{saved}");
    assert!(saved.contains("metric = 'steps'"), "{saved}");
}

#[test]
fn a_par_goes_into_no_table_but_the_level_s() {
    let folder = Folder::new();
    let text = "local function level(start, looks)
  return require 'rules.blocks' { title = 'T', start = start, finish = '..A', looks = looks }
end
return { level('A__', { A = { color = '#ff0000' } }), level('_A_', { A = { label = 'x' } }) }
";
    folder.write("a.lua", text);
    let mut player = editing(&folder, &folder.request("a.lua#1").name);
    player.keys("ctrl+s").assert_shows("Saved");
    assert_eq!(folder.read("a.lua"), text);
}
