//! Puzzles as people really write and collect them, from a file, the command line or a paste.

mod general;
mod rush_hour;
mod sokoban;
mod tiles;

use slidebox::library::{FileDeps, Request};
use slidebox::puzzle::Puzzle;

use crate::support::{Folder, Player, drawn};

/// Reads every puzzle that `request` opens. The error is the first message of a load that fails.
fn try_read(folder: &Folder, request: &Request) -> Result<Vec<Puzzle>, String> {
    let source = folder.library().open(request, &FileDeps::default());
    let puzzles =
        source.and_then(|source| source.indices().map(|index| source.puzzle(index)).collect());
    let top = folder.path("").display().to_string();
    puzzles.map_err(|errors| errors.0[0].to_string().replace(&top, ""))
}

/// Reads every puzzle of a file called `a.txt` that holds `text`.
fn try_read_file(text: &str) -> Result<Vec<Puzzle>, String> {
    let folder = Folder::new();
    folder.write("a.txt", text);
    try_read(&folder, &folder.request("a.txt"))
}

#[track_caller]
fn read_file(text: &str) -> Vec<Puzzle> {
    match try_read_file(text) {
        Ok(puzzles) => puzzles,
        Err(error) => panic!("{error}\n{text}"),
    }
}

fn starts(puzzles: &[Puzzle]) -> Vec<String> {
    let start_of = |puzzle: &Puzzle| drawn(puzzle, &puzzle.start);
    puzzles.iter().map(start_of).collect()
}

/// Every warning of some puzzles, as `line: message`.
fn warnings(puzzles: &[Puzzle]) -> Vec<String> {
    let mut texts = Vec::new();
    for warning in puzzles.iter().flat_map(|puzzle| &puzzle.warnings) {
        let line = warning.location.line.unwrap_or(0);
        texts.push(format!("{line}: {}", warning.message));
    }
    texts
}

/// Asserts that `text` is the one puzzle `start`, with no warning, in a file, typed and pasted.
#[track_caller]
fn assert_reads_as(text: &str, start: &str) {
    let from_windows = format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"));
    for version in [text, &from_windows] {
        let typed = try_read(&Folder::new(), &Request::new(version));
        for puzzles in [
            read_file(version),
            typed.unwrap_or_else(|error| panic!("{error}")),
        ] {
            assert_eq!(starts(&puzzles), [start], "{version}");
            assert_eq!(warnings(&puzzles), [""; 0], "{version}");
        }
    }
    let mut player = Player::bundled("baby-steps");
    assert_eq!(player.paste(&format!("\n{text}\n")).board(), start);
}

#[track_caller]
fn assert_error(text: &str, message: &str) {
    let error = try_read_file(text)
        .err()
        .expect("the file should be refused");
    assert!(error.starts_with(message), "{error}");
}
