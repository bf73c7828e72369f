//! `slidebox replay`

use std::collections::BTreeMap;
use std::io::Write;

use serde::Serialize;

use super::Failure;
use super::output::{self, Format};
use super::puzzle_args::GameArgs;
use crate::board::{Counts, Metric};
use crate::puzzle::{Outcome, printable};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    title: &'a str,
    board: Vec<Vec<&'a str>>,
    moves: u32,
    slides: u32,
    steps: u32,
    won: bool,
    lost: bool,
    variables: BTreeMap<&'a str, i32>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let game = args.game.play()?;
    let (
        puzzle,
        counts @ Counts {
            moves,
            slides,
            steps,
            ..
        },
    ) = (game.puzzle(), game.counts());
    let outcome = puzzle.rules.outcome(game.position())?;
    let (title, board) = (&puzzle.metadata.title, game.position().rows(&puzzle.board));
    let (won, lost) = (outcome == Outcome::Won, outcome == Outcome::Lost);
    let own = puzzle
        .board
        .variables()
        .iter()
        .enumerate()
        .filter(|(_, variable)| variable.owner.is_none());
    let variables: BTreeMap<_, _> = own
        .map(|(index, it)| (it.name.as_str(), game.position().value(index)))
        .collect();
    let mut out = output::stdout();
    if args.format.json {
        output::json_line(
            &mut out,
            &Report {
                title,
                board,
                moves,
                slides,
                steps,
                won,
                lost,
                variables,
            },
        )?;
    } else {
        writeln!(out, "{title}")?;
        output::board(&mut out, &board)?;
        variables
            .iter()
            .try_for_each(|(name, value)| writeln!(out, "{} = {value}", printable(name)))?;
        let verdict = match outcome {
            Outcome::Won => "solved",
            Outcome::Lost => "lost",
            Outcome::Open => "not solved",
        };
        writeln!(
            out,
            "{}: {verdict}",
            Metric::ALL
                .map(|metric| metric.phrase(counts.get(metric)))
                .join(", ")
        )?;
    }
    Ok(out.flush()?)
}
