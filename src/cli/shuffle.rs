//! `slidebox shuffle`

use std::io::Write;

use serde::Serialize;

use super::Failure;
use super::output::{self, Format};
use super::puzzle_args::PuzzleArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// How many boards to deal, for seeds N, N+1, …
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Deal<'a> {
    seed: u64,
    board: Vec<Vec<&'a str>>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (puzzle, first) = args.puzzle.load()?;
    let mut out = output::stdout();
    for seed in (0..args.count).map(|offset| first.wrapping_add(offset)) {
        let board = puzzle.deal(seed)?.rows(&puzzle.board);
        if args.format.json {
            output::json_line(&mut out, &Deal { seed, board })?;
        } else {
            writeln!(out, "{}seed {seed}", if seed == first { "" } else { "\n" })?;
            output::board(&mut out, &board)?;
        }
    }
    Ok(out.flush()?)
}
