//! Finding files, and reading them as editors save them.

use std::path::Path;

use slidebox::library::{Library, Request};

use crate::support::{Folder, bundled, drawn, tiles};

#[test]
fn the_first_root_to_have_a_file_wins_and_the_built_in_one_comes_last() {
    let (first, second) = (Folder::new(), Folder::new());
    let library = Library::new(vec![first.path(""), second.path("")]);
    let found = || {
        library
            .load(&Request::new("fifteen"))
            .puzzle
            .unwrap()
            .metadata
            .file
    };
    assert_eq!(found(), "<built-in>/puzzles/2-tiles/fifteen.lua");
    for folder in [&second, &first] {
        let path = folder.write("puzzles/fifteen.lua", tiles(3, 3, ""));
        assert_eq!(Path::new(&found()), path);
    }
}

#[test]
fn a_plugin_on_disk_changes_a_built_in_puzzle() {
    let folder = Folder::new();
    folder.write("scripts/rules/cars.lua", "return require 'rules.blocks'");
    let puzzle = folder
        .library()
        .load(&Request::new("rush-hour-1"))
        .puzzle
        .unwrap();
    assert!(
        puzzle
            .looks
            .pieces
            .iter()
            .all(|look| look.decals.is_empty())
    );
    assert!(
        bundled("rush-hour-1")
            .looks
            .pieces
            .iter()
            .all(|look| !look.decals.is_empty())
    );
}

#[test]
fn a_script_names_the_first_puzzle() {
    let folder = Folder::new();
    assert_eq!(folder.library().first_puzzle().unwrap(), "fifteen");
    folder.write("scripts/defaults.lua", "return { puzzle = 'ane-rouge' }");
    assert_eq!(folder.library().first_puzzle().unwrap(), "ane-rouge");
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let text = "-- remark\nreturn require 'rules.blocks' {\n title = \"L'Âne\",\n start = [[\n  A_\n  +B\n ]],\n finish = '.A/..',\n}\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let forms = [
        text.into(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', " \t\n\n\t").trim_end().into(),
        format!("\u{feff}{text}\u{1a}").into_bytes(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        text.chars()
            .map(|letter| u8::try_from(letter).unwrap())
            .collect(),
    ];
    let folder = Folder::new();
    for (number, form) in forms.iter().enumerate() {
        folder.write("my âne/Puzzle 1.LUA", form);
        let puzzle = folder
            .library()
            .load(&folder.request("my âne/Puzzle 1.LUA"))
            .puzzle
            .unwrap();
        assert_eq!(
            (&*puzzle.metadata.title, &*drawn(&puzzle, &puzzle.start)),
            ("L'Âne", "A_/+B"),
            "form {number}"
        );
    }
}
