//! Finding files, listing folders, and reading text however an editor saved it.

use std::path::Path;

use slidebox::library::{Collection, FileDeps, Freshness, LARGEST_SCRIPT, Library, Request};
use slidebox::puzzle::Puzzle;

use crate::support::{Folder, blocks, bundled, drawn, tiles};

/// A format that reads any `.titles` file whose head has `é` in it. Each line is a puzzle's title.
const TITLES_FORMAT: &str = r#"return {
  by_line = true,
  recognise = function(name, head) return name:find "%.titles$" and head:find "é" end,
  read = function(line) return "rules.blocks", { title = line, start = "A_", finish = ".A" } end,
}"#;

fn load(folder: &Folder, name: &str) -> Puzzle {
    let loaded = folder.library().load(&folder.request(name));
    loaded.puzzle.unwrap()
}

/// Returns the puzzles that are listed for the subfolder `top`, by their paths within it.
fn listed(folder: &Folder, top: &str) -> Vec<String> {
    let top = folder.path(top);
    let catalogue = folder
        .library()
        .catalogue(Collection::Folder(top.clone()), &FileDeps::default())
        .unwrap();
    let mut paths = Vec::new();
    for name in catalogue.names() {
        let relative_path = Path::new(&name).strip_prefix(&top).unwrap();
        paths.push(relative_path.to_str().unwrap().replace('\\', "/"));
    }
    paths
}

fn windows_1252(text: &str) -> Vec<u8> {
    let (bytes, _, has_unmappable) = encoding_rs::WINDOWS_1252.encode(text);
    assert!(!has_unmappable, "{text}");
    bytes.into_owned()
}

/// Returns `text` in each encoding and with each line end that must be read, with a label for each.
fn saved_forms(text: &str) -> Vec<(String, Vec<u8>)> {
    let mut forms = Vec::new();
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        let little_endian = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let encodings = [
            ("UTF-8", text.clone().into_bytes()),
            ("UTF-8 with a mark", marked.clone().into_bytes()),
            ("UTF-8 with Ctrl+Z", format!("{marked}\u{1a}").into_bytes()),
            ("UTF-16LE", little_endian),
            ("UTF-16BE", big_endian),
            ("Windows-1252", windows_1252(&text)),
        ];
        for (encoding, bytes) in encodings {
            forms.push((format!("{encoding}, {line_end:?}"), bytes));
        }
    }
    forms
}

#[test]
fn the_first_root_to_have_a_file_wins_and_the_built_in_one_comes_last() {
    let first = Folder::new();
    let second = Folder::new();
    let library = Library::new(vec![first.path(""), second.path("")]);
    let found_file = || {
        let puzzle = library.load(&Request::new("fifteen")).puzzle.unwrap();
        puzzle.metadata.file
    };
    assert_eq!(found_file(), "<built-in>/puzzles/2-tiles/fifteen.lua");

    let in_second = second.write("puzzles/fifteen.lua", tiles(3, 3, ""));
    assert_eq!(Path::new(&found_file()), in_second);

    let in_first = first.write("puzzles/fifteen.lua", tiles(3, 3, ""));
    assert_eq!(Path::new(&found_file()), in_first);
}

#[test]
fn a_plugin_on_disk_changes_a_built_in_puzzle() {
    let original = bundled("rush-hour-1");
    assert!(!original.looks.own.pieces.is_empty());
    for look in original.looks.own.pieces.iter() {
        assert!(!look.decals.is_empty());
    }

    let folder = Folder::new();
    folder.write("scripts/rules/cars.lua", "return require 'rules.blocks'");
    let loaded = folder.library().load(&Request::new("rush-hour-1"));
    let changed = loaded.puzzle.unwrap();
    assert_eq!(
        changed.looks.own.pieces.len(),
        original.looks.own.pieces.len()
    );
    for look in changed.looks.own.pieces.iter() {
        assert!(look.decals.is_empty());
    }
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
    let text = "-- comment
return require 'rules.blocks' {
 title = \"L'Âne\",
 start = [[
  A_
  +B
 ]],
 finish = '.A/..',
}
";
    let mut forms = saved_forms(text);
    let with_stray_spaces = text.replace('\n', " \t\n\n\t");
    forms.push(("stray spaces".into(), with_stray_spaces.trim_end().into()));

    let folder = Folder::new();
    for (form, bytes) in forms {
        folder.write("my âne/Puzzle 1.LUA", bytes);
        let puzzle = load(&folder, "my âne/Puzzle 1.LUA");
        assert_eq!(puzzle.metadata.title, "L'Âne", "{form}");
        assert_eq!(drawn(&puzzle, &puzzle.start), "A_/+B", "{form}");
    }
}

#[test]
fn a_few_accents_in_windows_1252_are_not_taken_for_another_encoding() {
    let titles = [
        "Â",
        "Café",
        "Größe",
        "El niño",
        "Crème brûlée",
        "Coração",
        "Blåbærsyltetøy",
        "Naïve",
        "Così è",
        "Œuf",
        "4×4",
        "£5 – “cheap”",
        "½ © 1994",
    ];
    let folder = Folder::new();
    for title in titles {
        let ini = format!("start:\nA_\nfinish:\n.A\ntitle:{title}");
        folder.write("a.ini", windows_1252(&ini));
        assert_eq!(load(&folder, "a.ini").metadata.title, title);
    }
}

#[test]
fn a_large_pack_reads_the_same_however_it_was_saved() {
    let filler = format!("# {}\n", "x".repeat(1000)).repeat(1100);
    let text = format!("1 Café\n\n{filler}  2 Crème\n3 Thé");
    assert!(text.len() as u64 > LARGEST_SCRIPT);

    let folder = Folder::new();
    folder.write("scripts/formats/titles.lua", TITLES_FORMAT);
    for (form, bytes) in saved_forms(&text) {
        folder.write("a.titles", bytes);
        let request = folder.request("a.titles");
        let pack = folder.library().open(&request, &FileDeps::default());
        let pack = pack.unwrap();
        let titles: Vec<String> = pack
            .indices()
            .map(|index| pack.puzzle(index).unwrap().metadata.title)
            .collect();
        assert_eq!(titles, ["1 Café", "2 Crème", "3 Thé"], "{form}");
    }
}

#[test]
fn an_accent_far_into_a_large_pack_decides_its_encoding() {
    let filler = format!("# {}\n", "x".repeat(1000)).repeat(1100);
    let folder = Folder::new();
    let format = TITLES_FORMAT.replace(r#" and head:find "é""#, "");
    folder.write("scripts/formats/titles.lua", format);
    let text = format!("1 Tea\n{filler}2 Café\n");
    for bytes in [windows_1252(&text), text.into_bytes()] {
        folder.write("a.titles", bytes);
        assert_eq!(load(&folder, "a.titles#2").metadata.title, "2 Café");
    }
}

#[test]
fn a_format_sees_the_right_letters_wherever_the_head_of_a_file_is_cut() {
    let folder = Folder::new();
    folder.write("scripts/formats/titles.lua", TITLES_FORMAT);
    // Each `é` takes two bytes, so any cut falls in the middle of one in one of these files.
    for padding in ["", " "] {
        let text = format!("1 Café\n# {padding}{}\n", "é".repeat(20_000));
        folder.write("pack/a.titles", text);
        assert_eq!(listed(&folder, "pack"), ["a.titles"]);
        assert_eq!(load(&folder, "pack/a.titles").metadata.title, "1 Café");
    }
}

#[test]
fn a_folder_is_listed_in_natural_order_without_hidden_or_very_deep_files() {
    let expected = [
        "jam-9.lua",
        "Jam-11.lua",
        "1/2/3/4/5/6/deep.lua",
        "set-2/a.lua",
        "set-10/a.lua",
    ];
    let left_out = [
        "_module.lua",
        ".swap.lua",
        "#autosave.lua",
        "_private/a.lua",
        ".git/below/a.lua",
        "1/2/3/4/5/6/7/too-deep.lua",
    ];
    let folder = Folder::new();
    for path in expected.iter().chain(&left_out) {
        // The top folder is listed even though its own name is a hidden one.
        folder.write(&format!("_top/{path}"), blocks("A_", ".A", ""));
    }
    assert_eq!(listed(&folder, "_top"), expected);
}

#[test]
fn an_id_is_looked_for_in_folders_depth_first_and_in_natural_order() {
    let folder = Folder::new();
    // Each file comes earlier in the search than the one before it.
    for subfolder in ["set-10", "set-2 b", "set-2/below", "set-2", ""] {
        let path = Path::new("puzzles").join(subfolder).join("mine.lua");
        let file = folder.write(path.to_str().unwrap(), blocks("A_", ".A", ""));
        let puzzle = folder.library().load(&Request::new("mine")).puzzle.unwrap();
        assert_eq!(Path::new(&puzzle.metadata.file), file);
    }
}

#[test]
fn a_new_folder_that_could_shadow_a_puzzle_makes_its_load_out_of_date() {
    let folder = Folder::new();
    folder.write("puzzles/mine/other.lua", "");
    let deps = folder.library().load(&Request::new("fifteen")).deps;
    assert_eq!(deps.freshness(), Freshness::Current);
    assert!(deps.folders().contains(&folder.path("puzzles/mine")));

    folder.write("puzzles/mine/new/fifteen.lua", tiles(3, 3, ""));
    assert_eq!(deps.freshness(), Freshness::Changed);
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_round_in_a_circle() {
    use std::os::unix::fs::symlink;

    let folder = Folder::new();
    let script = folder.write("elsewhere/a.lua", blocks("A_", ".A", ""));
    folder.write("top/own.lua", blocks("A_", ".A", ""));
    symlink(script, folder.path("top/linked.lua")).unwrap();
    symlink(folder.path("elsewhere"), folder.path("top/more")).unwrap();
    symlink(".", folder.path("top/circle")).unwrap();
    symlink("top", folder.path("link-to-top")).unwrap();

    let expected = ["linked.lua", "own.lua", "more/a.lua"];
    assert_eq!(listed(&folder, "top"), expected);
    assert_eq!(listed(&folder, "link-to-top"), expected);
}

#[cfg(unix)]
#[test]
fn a_puzzle_is_listed_once_however_many_links_lead_to_its_folder() {
    use std::os::unix::fs::symlink;

    let folder = Folder::new();
    let lane = crate::support::blocks("A_", ".A", "");
    folder.write("puzzles/real/mine.lua", &lane);
    folder.write("elsewhere/far.lua", &lane);
    // A walk that went round these loops would have billions of paths to try.
    for number in 0..40 {
        symlink(".", folder.path(&format!("puzzles/self{number}"))).unwrap();
        symlink("real", folder.path(&format!("puzzles/alias{number}"))).unwrap();
        symlink("../elsewhere", folder.path(&format!("puzzles/out{number}"))).unwrap();
    }
    let rows = folder.run(&["list", "--json"]).json();
    let own_rows = rows.iter().filter(|row| row["title"] == "Test");
    let files: Vec<_> = own_rows.map(|row| row["file"].as_str().unwrap()).collect();
    assert_eq!(files, ["puzzles/out0/far.lua", "puzzles/real/mine.lua"]);
}

#[test]
fn a_folder_that_is_named_as_a_picture_does_not_count_as_a_change() {
    let folder = Folder::new();
    folder.write("art/other.txt", "");
    folder.write(
        "a.lua",
        crate::support::blocks("A_", ".A", "preview = 'art'"),
    );
    let loaded = folder.library().load(&folder.request("a.lua"));
    assert_eq!(loaded.puzzle.unwrap().warnings.len(), 1);
    assert_eq!(
        loaded.deps.freshness(),
        slidebox::library::Freshness::Current
    );
}
