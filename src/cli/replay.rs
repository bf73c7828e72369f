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
    #[serde(flatten)]
    numbers: Numbers<'a>,
}

/// Whole numbers by name.
type Values<'a> = BTreeMap<&'a str, i32>;

/// The numbers that a script keeps in the position.
#[derive(Default, Serialize)]
struct Numbers<'a> {
    variables: Values<'a>,
    /// The properties of each piece that is on the board, by its id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    properties: BTreeMap<&'a str, Values<'a>>,
    /// The properties that no longer have their declared values, by the id of their cell.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    cell_properties: BTreeMap<&'a str, Values<'a>>,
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
        numbers: numbers_of(game),
    })
}

fn numbers_of(game: &Game) -> Numbers<'_> {
    let puzzle = game.puzzle();
    let board = &puzzle.board;
    let position = game.position();
    let mut numbers = Numbers::default();
    for (index, variable) in board.variables().iter().enumerate() {
        let value = position.value(index);
        let values = match variable.owner {
            Owner::Board => &mut numbers.variables,
            Owner::Piece(piece) if !position.cells_of(piece).is_empty() => {
                numbers.properties.entry(&board[piece].id).or_default()
            }
            Owner::Cell(cell) if value != puzzle.start.value(index) => {
                numbers.cell_properties.entry(&board[cell].id).or_default()
            }
            _ => continue,
        };
        values.insert(&variable.name, value);
    }
    numbers
}

fn write_text(out: &mut impl Write, summary: &GameSummary) -> io::Result<()> {
    writeln!(out, "{}", summary.title)?;
    output::write_board(out, &summary.board)?;
    for (name, value) in &summary.numbers.variables {
        writeln!(out, "{} = {value}", printable(name))?;
    }
    let numbers = &summary.numbers;
    for (owner, values) in numbers.properties.iter().chain(&numbers.cell_properties) {
        for (name, value) in values {
            writeln!(out, "{owner}.{} = {value}", printable(name))?;
        }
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
