//! The arguments that several subcommands share: which puzzle, which deal, and which moves.

use std::sync::Arc;

use super::Failure;
use crate::board::notation;
use crate::game::Game;
use crate::library::{Library, Request};
use crate::puzzle::{Puzzle, Task};
use crate::tween::Time;

#[derive(clap::Args)]
pub struct Choices {
    /// Deal the board with this seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Set one of the puzzle's params
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = name_and_value)]
    params: Vec<(String, String)>,
}

impl Choices {
    pub fn request(&self, name: &str) -> Request {
        Request { name: name.into(), params: self.params.iter().cloned().collect() }
    }
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("a param is written NAME=VALUE, such as size=5")?;
    Ok((name.into(), value.into()))
}

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// An id from `slidebox list`, or a .lua file
    puzzle: String,
    #[command(flatten)]
    choices: Choices,
}

impl PuzzleArgs {
    /// The puzzle and its seed, which is 0 unless one is asked for, so that output repeats.
    pub fn load(&self) -> Result<(Arc<Puzzle>, u64), Failure> {
        let puzzle = Library::standard().load(&self.choices.request(&self.puzzle)).puzzle?;
        let seed = puzzle.seed(self.choices.seed, 0);
        Ok((puzzle.into(), seed))
    }
}

#[derive(clap::Args)]
pub struct GameArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Moves to apply, such as "G:DL B:D"
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
}

impl GameArgs {
    pub fn play(&self) -> Result<Game, Failure> {
        let (puzzle, seed) = self.puzzle.load()?;
        let moves = notation::parse(&puzzle.board, self.moves.as_deref().unwrap_or_default())?;
        let mut game = Game::new(puzzle.clone(), seed)?;
        for (steps, number) in moves.into_iter().zip(1..) {
            for (step, place) in steps.into_iter().zip(1..) {
                let (_span, mut gesture) = (puzzle.rules.budget.open(Task::Input), game.gesture());
                if let Err((step, refusal)) = gesture.follow(&puzzle.rules, [step])? {
                    let (step, reason) =
                        (notation::write(&puzzle.board, step), refusal.explain(&puzzle.board));
                    return Err(Failure::No(format!(
                        "move {number} is illegal at its step {place} ({step}): {reason}"
                    )));
                }
                game.commit(gesture, Time::ZERO)?;
            }
        }
        Ok(game)
    }
}
