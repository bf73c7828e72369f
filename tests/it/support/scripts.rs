//! Short ways to write a script, load it, and play moves on it.

use std::sync::Arc;

use slidebox::board::{Position, notation};
use slidebox::game::Game;
use slidebox::library::{FileDeps, Library, Request};
use slidebox::puzzle::Puzzle;
use slidebox::script::Diagnostics;
use slidebox::tween::Time;

use super::Folder;

/// The ids of the bundled packs whose levels were generated.
pub const GENERATED_PACKS: [&str; 11] = [
    "beehive",
    "block-by-block",
    "chemistry-set",
    "deep-space",
    "gem-falls",
    "lock-and-key",
    "marble-run",
    "ring-roads",
    "robot-factory",
    "toll-gates",
    "warehouse",
];

/// A script for the blocks plugin. Rows are separated by `/`, and an empty `finish` is left out.
/// `fields` begin on line 2.
pub fn blocks(start: &str, finish: &str, fields: &str) -> String {
    let finish = if finish.is_empty() {
        String::new()
    } else {
        format!("finish = '{finish}',")
    };
    format!(
        "return require 'rules.blocks' {{ title = 'Test', start = '{start}', {finish}\n{fields} }}"
    )
}

/// A script for the plugin `rules.<plugin>`, with the given fields.
pub fn script(plugin: &str, fields: &str) -> String {
    format!("return require 'rules.{plugin}' {{ title = 'Test', {fields} }}")
}

/// A script for the tiles plugin. `fields` begin on line 2.
pub fn tiles(columns: usize, rows: usize, fields: &str) -> String {
    format!(
        "return require 'rules.tiles' {{ title = 'Test', columns = {columns}, rows = {rows},\n{fields} }}"
    )
}

pub fn try_load(script: &str) -> Result<Puzzle, Diagnostics> {
    let folder = Folder::new();
    folder.write("test.lua", script);
    folder.library().load(&folder.request("test.lua")).puzzle
}

pub fn load(script: &str) -> Puzzle {
    try_load(script).unwrap_or_else(|errors| panic!("{errors}"))
}

/// The messages for a script that does not load.
pub fn diagnostics(script: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    folder.write("test.lua", script);
    folder.diagnostics("test.lua")
}

pub fn bundled(id: &str) -> Puzzle {
    Library::new(Vec::new())
        .load(&Request::new(id))
        .puzzle
        .unwrap()
}

/// The same names as [`bundled_names`], but of a generated pack only one level in six.
pub fn sample_of_bundled_names() -> Vec<String> {
    let mut names = bundled_names();
    names.retain(|name| match name.split_once('#') {
        Some((id, number)) if GENERATED_PACKS.contains(&id) => {
            number.parse::<usize>().unwrap() % 6 == 1
        }
        _ => true,
    });
    names
}

/// The name that opens each bundled puzzle, including those in packs.
pub fn bundled_names() -> Vec<String> {
    let library = Library::new(Vec::new());
    let mut names = Vec::new();
    for id in library.ids() {
        let source = library
            .open(&Request::new(id), &FileDeps::default())
            .unwrap();
        names.extend(source.indices().map(|index| source.name_of(index)));
    }
    assert!(!names.is_empty());
    names
}

/// A position as `AB_/CC+`, with spaces between the cells if any id is longer than one letter.
pub fn drawn(puzzle: &Puzzle, position: &Position) -> String {
    let rows = position.rows(&puzzle.board);
    let has_long_ids = rows.iter().flatten().any(|id| id.len() > 1);
    let separator = if has_long_ids { " " } else { "" };
    let rows: Vec<String> = rows.iter().map(|row| row.join(separator)).collect();
    rows.join("/")
}

/// Plays each move as one gesture. The error is why a move is illegal, or how a hook failed.
pub fn replay(script: &str, moves: &str) -> Result<Game, String> {
    let puzzle = Arc::new(load(script));
    let mut game = Game::new(puzzle.clone(), 0).map_err(|error| error.to_string())?;
    for steps in notation::parse(&puzzle.board, &puzzle.rules.grabs, moves)
        .map_err(|error| error.to_string())?
    {
        let mut gesture = game.gesture();
        let followed = gesture
            .follow(&puzzle.rules, steps)
            .map_err(|error| error.to_string())?;
        followed.map_err(|illegal| illegal.refusal.explain(&puzzle.board))?;
        game.commit(gesture, Time::ZERO)
            .map_err(|error| error.to_string())?;
    }
    Ok(game)
}

/// The board after some moves, or else why they cannot be played.
pub fn after(script: &str, moves: &str) -> String {
    match replay(script, moves) {
        Ok(game) => drawn(game.puzzle(), game.position()),
        Err(reason) => reason,
    }
}
