//! `slidebox replay`: applies moves to a puzzle and prints the board.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::Failure;
use super::output::{self, OutputFormat};
use super::puzzle_args::GameArgs;
use crate::board::{Metric, Owner};
use crate::game::Game;
use crate::puzzle::{Outcome, printable};

/// The arguments of `slidebox replay`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    format: OutputFormat,
}

/// A game after its last move. The field names are the keys of the JSON output.
#[derive(Serialize)]
struct GameSummary<'a> {
    title: &'a str,
    board: Vec<Vec<&'a str>>,
    moves: u32,
    slides: u32,
    steps: u32,
    won: bool,
    lost: bool,
    variables: BTreeMap<&'a str, i32>,
}

/// Plays the moves, and prints the board that they lead to.
pub fn run(args: &Args) -> Result<(), Failure> {
    let game = args.game.play()?;
    let summary = summarize(&game)?;
    let mut out = output::stdout();
    if args.format.json {
        output::write_json_line(&mut out, &summary)?;
    } else {
        write_text(&mut out, &summary)?;
    }
    Ok(out.flush()?)
}

fn summarize(game: &Game) -> Result<GameSummary<'_>, Failure> {
    let puzzle = game.puzzle();
    let counts = game.counts();
    let outcome = puzzle.rules.outcome(game.position())?;
    Ok(GameSummary {
        title: &puzzle.metadata.title,
        board: game.position().rows(&puzzle.board),
        moves: counts.moves,
        slides: counts.slides,
        steps: counts.steps,
        won: outcome == Outcome::Won,
        lost: outcome == Outcome::Lost,
        variables: board_variables(game),
    })
}

/// The values of the script's `variables`, by name. The properties of pieces and cells are left out.
fn board_variables(game: &Game) -> BTreeMap<&str, i32> {
    let mut values = BTreeMap::new();
    for (index, variable) in game.puzzle().board.variables().iter().enumerate() {
        if variable.owner == Owner::Board {
            values.insert(variable.name.as_str(), game.position().value(index));
        }
    }
    values
}

fn write_text(out: &mut impl Write, summary: &GameSummary) -> io::Result<()> {
    writeln!(out, "{}", summary.title)?;
    output::write_board(out, &summary.board)?;
    for (name, value) in &summary.variables {
        writeln!(out, "{} = {value}", printable(name))?;
    }
    let moves = Metric::Moves.phrase(summary.moves);
    let slides = Metric::Slides.phrase(summary.slides);
    let steps = Metric::Steps.phrase(summary.steps);
    let verdict = if summary.won {
        "solved"
    } else if summary.lost {
        "lost"
    } else {
        "not solved"
    };
    writeln!(out, "{moves}, {slides}, {steps}: {verdict}")
}
