//! `slidebox generate`, and the levels that the game and the editor make.

mod command;
mod endless;
mod hooks;
pub mod quality;
mod suggestions;

use serde_json::Value;

use crate::support::{Folder, Ran};

const ICE: &str = "return require 'rules.blocks' {
  title = 'Ice',
  metric = 'steps',
  start = 'A__B/____/_+__/C___',
  move = function(board, piece, direction)
    while board:step(piece, direction) do end
  end,
  won = function(board) return board:at(board:cell 'r2c2') == board:piece 'A' end,
}";

/// Runs `generate` on a model, with no time limit that a test could reach, and writes `pack.lua`.
/// `options` are separated by spaces.
fn run_generate(folder: &Folder, model: &str, options: &str) -> Ran {
    let mut args = vec!["generate", model, "-o", "pack.lua", "--json"];
    args.extend(options.split_whitespace());
    if !options.contains("--time-limit") {
        args.push("--time-limit=100000");
    }
    folder.run(&args)
}

/// Writes `script` as `model.lua`, and returns the reports of the levels that are made from it.
fn generate_from(folder: &Folder, script: &str, options: &str) -> Vec<Value> {
    folder.write("model.lua", script);
    run_generate(folder, "model.lua", options).json()
}

fn lengths(reports: &[Value]) -> Vec<u64> {
    let reports = reports.iter();
    reports
        .map(|report| report["length"].as_u64().unwrap())
        .collect()
}

/// Asserts that `check` has nothing to say about a pack, and that `solve` agrees with `reports`.
#[track_caller]
fn assert_is_proven(folder: &Folder, pack: &str, reports: &[Value]) {
    assert_eq!(folder.run(&["check", pack]).err, "no errors in 1 file\n");
    let solved = folder.run(&["solve", pack, "--json"]);
    assert_eq!(solved.err, "");
    assert_eq!(lengths(&solved.json()), lengths(reports));
    assert!(solved.json().iter().all(|answer| answer["optimal"] == true));
}
