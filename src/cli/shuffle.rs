//! `slidebox shuffle`: deals a puzzle's board for a run of seeds.

use std::io::Write;

use serde::Serialize;

use super::Failure;
use super::output::{self, OutputFormat};
use super::puzzle_args::PuzzleArgs;

/// The arguments of `slidebox shuffle`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// How many boards to deal, for seeds N, N+1, …
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    format: OutputFormat,
}

/// The board for one seed. The field names are the keys of the JSON output.
#[derive(Serialize)]
struct Deal<'a> {
    seed: u64,
    board: Vec<Vec<&'a str>>,
}

/// Prints the board that each seed deals.
pub fn run(args: &Args) -> Result<(), Failure> {
    let puzzle = args.puzzle.load_puzzle()?;
    let first_seed = args.puzzle.seed_for(&puzzle);
    let mut out = output::stdout();
    for offset in 0..args.count {
        let seed = first_seed.wrapping_add(offset);
        let board = puzzle.deal(seed)?.rows(&puzzle.board);
        if args.format.json {
            output::write_json_line(&mut out, &Deal { seed, board })?;
        } else {
            if offset > 0 {
                writeln!(out)?;
            }
            writeln!(out, "seed {seed}")?;
            output::write_board(&mut out, &board)?;
        }
    }
    Ok(out.flush()?)
}
