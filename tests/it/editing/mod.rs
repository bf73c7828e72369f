//! The editor, and what its saves do to a file.

mod bundled;
mod details;
mod drafts;
mod levels;
mod new_puzzles;
mod painting;
mod real_rules;
mod saving;
mod slots;

use crate::support::{Folder, Player};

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

/// Writes `a.lua`, and opens it in the editor.
fn editing_script(folder: &Folder, script: &str) -> Player {
    folder.write("a.lua", script);
    editing(folder, "a.lua")
}

/// The grid of one field, with slashes between its rows.
#[track_caller]
fn grid(player: &Player, field: &str) -> String {
    let layout = player.editor().model().layout();
    layout.grid_text(layout.index_of(field).unwrap())
}

/// The start and the finish, separated by a space.
fn grids(player: &Player) -> String {
    format!("{} {}", grid(player, "start"), grid(player, "finish"))
}

fn drag(player: &mut Player, from: (f32, f32), to: (f32, f32)) {
    player.press(from).point(to).release();
}

/// Drags from one cell to another. Cells are counted from 0, in reading order.
fn drag_cells(player: &mut Player, from: usize, to: usize) {
    player
        .move_to(player.editor_cell(from))
        .pointer(slidebox::app::PointerEvent::Down);
    player.move_to(player.editor_cell(to)).release();
}

fn click_cell(player: &mut Player, index: usize) {
    player.click_at(player.editor_cell(index));
}

/// The ids of the cells on which problems are marked.
fn marked_cells(player: &Player) -> Vec<String> {
    let problems = player.editor().problems().iter();
    problems
        .flat_map(|problem| problem.cell_ids.clone())
        .collect()
}
