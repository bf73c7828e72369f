//! `slidebox bundle`, and opening the file that it writes.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use slidebox::library::Bundle;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, Player, blocks, png};

fn picture(red: u8) -> Vec<u8> {
    png(8, 8, |_, _| [red, 0, 0, 255])
}

fn names_in(folder: &Folder, name: &str) -> Vec<String> {
    let archive = zip::ZipArchive::new(std::fs::File::open(folder.path(name)).unwrap()).unwrap();
    archive
        .file_names()
        .map(|name| name.unwrap().into_owned())
        .collect()
}

fn write_zip(folder: &Folder, files: &[(&str, &[u8])]) {
    let files: BTreeMap<_, _> = files
        .iter()
        .map(|(name, bytes)| (name.to_string(), bytes.to_vec()))
        .collect();
    folder.write("a.slidebox", Bundle::write(&files).unwrap());
}

#[test]
fn a_bundle_has_what_the_puzzle_needs_and_opens_anywhere() {
    let author = Folder::new();
    author.write("scripts/rules/ice.lua", "return function(spec) spec.move = require 'parts.slide' return require 'rules.blocks'(spec) end");
    author.write("game/parts/slide.lua", "return require 'slidebox.slide'");
    author.write("game/unused.lua", "return 1");
    for (index, name) in [
        "game/Art/a.png",
        "assets/b.png",
        "game/size2.png",
        "game/rare.png",
        "game/unused.png",
    ]
    .iter()
    .enumerate()
    {
        author.write(name, picture(index as u8));
    }
    author.write("game/ice.lua", r"return require 'rules.ice' {
      title = 'Ice',
      params = { { name = 'size', default = 1, min = 1, max = 2 } },
      setup = function(params) return { preview = params.size > 1 and 'size' .. params.size .. '.png' or 'goat.svg' } end,
      floor = function(board) return board:at(board.cells[1]) == false and { picture = 'rare.png' } or nil end,
      levels = {
        { start = 'A__', finish = '..A', looks = { A = { picture = 'art\\a.png' } } },
        { start = 'A_/__', finish = '../.A', looks = { A = { picture = 'b' .. '.png' } } },
      },
    }");
    let ran = author.run(&["bundle", "game/ice.lua", "-o", "ice.slidebox"]);
    assert_eq!(ran.status, Some(0), "{ran:?}");
    let expected = [
        "art/a.png",
        "b.png",
        "parts/slide.lua",
        "puzzle.lua",
        "rare.png",
        "rules/ice.lua",
        "size2.png",
    ];
    assert_eq!(names_in(&author, "ice.slidebox"), expected);

    let friend = Folder::new();
    friend.write(
        "puzzles/gift",
        std::fs::read(author.path("ice.slidebox")).unwrap(),
    );
    assert_eq!(
        friend.run(&["check", "puzzles/gift"]).err,
        "no errors in 1 file\n"
    );
    assert_eq!(
        friend.run(&["solve", "puzzles/gift#2", "--json"]).json()[0]["length"],
        1
    );
    assert!(friend.run(&["list"]).out.contains("gift"));
    for (folder, name) in [(&author, "game/ice.lua#1"), (&friend, "puzzles/gift#1")] {
        assert_eq!(
            folder.run(&["render", name, "-o", "out.png"]).status,
            Some(0)
        );
    }
    assert_eq!(
        std::fs::read(author.path("out.png")).unwrap(),
        std::fs::read(friend.path("out.png")).unwrap()
    );
}

#[test]
fn built_in_puzzles_other_formats_and_bundles_are_bundled() {
    let folder = Folder::new();
    folder.write("photo.png", png(64, 64, |x, y| [x as u8, y as u8, 0, 255]));
    for (puzzle, output, names) in [
        (
            "traffic-jam-1",
            "a.slidebox",
            ["_traffic.lua", "puzzle.lua"],
        ),
        ("photo.png", "b.slidebox", ["photo.png", "puzzle.lua"]),
        ("b.slidebox", "c.slidebox", ["photo.png", "puzzle.lua"]),
    ] {
        assert_eq!(
            folder.run(&["bundle", puzzle, "-o", output]).status,
            Some(0)
        );
        assert_eq!(names_in(&folder, output), names);
        assert_eq!(folder.run(&["check", output]).err, "no errors in 1 file\n");
    }
}

#[test]
fn nothing_is_written_for_a_broken_puzzle_or_over_another_file() {
    let folder = Folder::new();
    folder.write("bad.lua", blocks("A_", "", ""));
    folder.write("taken", "mine");
    folder
        .run(&["bundle", "bad.lua", "-o", "out"])
        .assert_fails(2, "bad.lua");
    folder
        .run(&["bundle", "forty-cars#2", "-o", "out"])
        .assert_fails(2, "a whole script");
    folder
        .run(&["bundle", "fifteen", "-o", "out.lua"])
        .assert_fails(2, "must not end in .lua");
    folder
        .run(&["bundle", "fifteen", "-o", "taken"])
        .assert_fails(2, "taken");
    assert!(!folder.path("out").exists());
    assert_eq!(folder.read("taken"), "mine");
}

#[test]
fn nothing_in_a_bundle_reaches_a_file_outside_it() {
    let folder = Folder::new();
    folder.write("secret.lua", "return 1");
    folder.write("secret.png", picture(0));
    let script = blocks("A_", ".A", "");
    for name in ["../a.png", "/a.png", "art\\..\\..\\a.png", "C:a.png"] {
        write_zip(&folder, &[("puzzle.lua", script.as_bytes()), (name, b"")]);
        folder
            .run(&["replay", "a.slidebox"])
            .assert_fails(2, "names a path outside itself");
    }

    write_zip(&folder, &[("puzzle.lua", b"require 'secret'")]);
    assert!(
        folder
            .diagnostics("a.slidebox")
            .contains("a.slidebox/puzzle.lua:1:")
    );
    for name in ["secret.png", "../secret.png"] {
        let script = blocks("A_", ".A", &format!("preview = '{name}'"));
        write_zip(&folder, &[("puzzle.lua", script.as_bytes())]);
        assert!(
            folder
                .run(&["check", "a.slidebox"])
                .err
                .contains("cannot use the picture")
        );
    }

    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer
        .add_symlink("secret.lua", "../secret.lua", SimpleFileOptions::default())
        .unwrap();
    writer
        .start_file("puzzle.lua", SimpleFileOptions::default())
        .unwrap();
    writer.write_all(b"require 'secret'").unwrap();
    folder.write("a.slidebox", writer.finish().unwrap().into_inner());
    assert!(folder.diagnostics("a.slidebox").contains("it is a link"));
}

#[test]
fn a_bundle_has_the_limits_of_a_folder_and_a_damaged_one_says_so() {
    let folder = Folder::new();
    let too_long = vec![b' '; (1 << 20) + 1];
    for (name, contents, message) in [
        ("puzzle.lua", &too_long[..], "past the limit of 1 MiB"),
        (
            "puzzle.lua",
            b"while true do end",
            "a.slidebox/puzzle.lua:1",
        ),
        ("puzzle.lua", b"io.open 'x'", "'io'"),
        (
            "game/puzzle.lua",
            b"",
            "it has no puzzle.lua outside its folders",
        ),
    ] {
        write_zip(&folder, &[(name, contents)]);
        assert!(
            folder.diagnostics("a.slidebox").contains(message),
            "{}",
            folder.diagnostics("a.slidebox")
        );
    }

    write_zip(
        &folder,
        &[("puzzle.lua", blocks("A_", ".A", "").as_bytes())],
    );
    let whole = std::fs::read(folder.path("a.slidebox")).unwrap();
    folder.write("a.slidebox", &whole[..whole.len() / 2]);
    assert!(
        folder
            .diagnostics("a.slidebox")
            .contains("this bundle cannot be read")
    );
    for index in 4..whole.len() {
        let mut damaged = whole.clone();
        damaged[index] ^= 0xff;
        folder.write("a.slidebox", damaged);
        if let Ok(puzzle) = folder.library().load(&folder.request("a.slidebox")).puzzle {
            assert_eq!(puzzle.metadata.title, "Test");
        }
    }
}

#[test]
fn a_bundle_is_edited_in_place_and_keeps_its_other_files() {
    let folder = Folder::new();
    let script = blocks("A_", ".A", "looks = { A = { picture = 'a.png' } }");
    write_zip(
        &folder,
        &[("puzzle.lua", script.as_bytes()), ("a.png", &picture(1))],
    );
    let mut player = Player::saving_in(&folder, "a.slidebox");
    player.keys("e Down ctrl+s Escape");
    assert_eq!(player.board(), "A_/__");
    assert_eq!(player.game().puzzle().warnings, []);
}

#[test]
fn check_finds_an_undeclared_global_in_a_bundle_s_script_and_in_its_module() {
    let folder = Folder::new();
    let script = format!(
        "require 'helper'\nlocal function unused() return bord end\n{}",
        blocks("A_", ".A", "")
    );
    let helper = b"return function() return peice end";
    write_zip(
        &folder,
        &[("puzzle.lua", script.as_bytes()), ("helper.lua", helper)],
    );
    let ran = folder.run(&["check", "a.slidebox"]);
    assert_eq!(ran.status, Some(1));
    assert!(ran.err.contains("puzzle.lua:2"), "{}", ran.err);
    assert!(ran.err.contains("helper.lua:1"), "{}", ran.err);
}

#[test]
fn a_copy_and_a_bundle_have_the_modules_of_a_list_s_later_puzzles() {
    let folder = Folder::new();
    folder.write("game/first.lua", blocks("A_", ".A", ""));
    folder.write("game/second.lua", blocks("A__", "..A", ""));
    folder.write(
        "game/pack.lua",
        "return { function() return require 'first' end, function() return require 'second' end }",
    );
    folder.run(&["new", "copy/pack", "--from", "game/pack.lua"]);
    folder.run(&["bundle", "game/pack.lua", "-o", "pack.slidebox"]);
    for name in ["copy/pack.lua", "pack.slidebox"] {
        assert_eq!(folder.run(&["solve", name, "--json"]).json().len(), 2);
    }
}
