//! Checks the scripts that `new` and `cut` write from their templates.

use super::replay_json;
use crate::support::{Folder, png};

/// Runs a subcommand that must succeed, and returns the text of the script that it writes.
fn written_script(folder: &Folder, args: &[&str], script: &str) -> String {
    let ran = folder.run(args);
    assert_eq!(ran.status, Some(0), "{ran:?}");
    std::fs::read_to_string(folder.path(script)).unwrap()
}

/// Cuts a picture with the given file name into 3 columns and 2 rows. Returns `out/puzzle.lua`.
fn cut_3_by_2(folder: &Folder, picture: &str) -> String {
    folder.write(picture, png(120, 80, |x, y| [x as u8, y as u8, 0, 255]));
    let args = ["cut", picture, "-o", "out", "--grid", "3x2"];
    written_script(folder, &args, "out/puzzle.lua")
}

/// Checks that `out/puzzle.lua` loads, with the given title and 2 rows of 3 cells.
#[track_caller]
fn assert_cut_puzzle_is_3_by_2(folder: &Folder, title: &str) {
    let puzzle = replay_json(folder, &["out/puzzle.lua"]);
    assert_eq!(puzzle["title"], title);
    let rows = puzzle["board"].as_array().unwrap();
    assert_eq!(rows.len(), 2);
    assert_eq!(rows[0].as_array().unwrap().len(), 3);
}

#[test]
fn no_placeholder_is_left_in_a_script() {
    let folder = Folder::new();
    let new = written_script(&folder, &["new", "my-first"], "my-first.lua");
    assert!(new.contains("slidebox check my-first.lua"), "{new}");
    assert!(!new.contains("{{"), "{new}");

    let cut = cut_3_by_2(&folder, "cat.png");
    assert!(!cut.contains("{{"), "{cut}");
    assert_cut_puzzle_is_3_by_2(&folder, "cat");
}

#[test]
fn a_file_name_that_looks_like_a_placeholder_stays_text() {
    for title in ["0 --[[{{columns}}]]", "4, 4", "{{title}}", "Untitled"] {
        let folder = Folder::new();
        cut_3_by_2(&folder, &format!("{title}.png"));
        assert_cut_puzzle_is_3_by_2(&folder, title);
    }
}

// Other systems do not allow these characters in a file name.
#[cfg(unix)]
#[test]
fn a_file_name_that_looks_like_lua_stays_text() {
    let folder = Folder::new();
    let name = "a\" .. error() .. \"\\\nerror().lua";
    written_script(&folder, &["new", name], name);
    let puzzle = replay_json(&folder, &[name]);
    assert_eq!(puzzle["title"], "A\" .. error() .. \"\\ error()");
}

#[test]
fn copies_of_the_templates_of_slidebox_0_1_are_still_filled_in() {
    let folder = Folder::new();
    folder.write("scripts/templates/header.lua", "-- Mine: NAME.lua\n");
    folder.write(
        "scripts/templates/puzzle.lua",
        r#"return require "rules.blocks" { title = "Untitled", start = "A_", finish = ".A" }"#,
    );
    folder.write(
        "scripts/templates/cut.lua",
        r#"local columns, rows = 4, 4
           return require "rules.tiles" { title = "Untitled", columns = columns, rows = rows }"#,
    );

    let new = written_script(&folder, &["new", "my-first"], "my-first.lua");
    assert!(new.starts_with("-- Mine: my-first.lua\n"), "{new}");
    assert_eq!(replay_json(&folder, &["my-first.lua"])["title"], "My first");

    let cut = cut_3_by_2(&folder, "4, 4.png");
    assert!(cut.starts_with("local columns, rows = 3, 2\n"), "{cut}");
    assert_cut_puzzle_is_3_by_2(&folder, "4, 4");
}
