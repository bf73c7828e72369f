//! The arguments that several subcommands share: which puzzle, which deal, and which moves.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Failure, output};
use crate::game::Game;
use crate::library::{Library, Request};
use crate::puzzle::Puzzle;
use crate::session::Share;

#[derive(clap::Args)]
pub struct Choices {
    /// Deal the board with this seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Set one of the puzzle's params
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = name_and_value)]
    params: Vec<(String, String)>,
    /// Columns and rows, for a picture or a puzzle that has them as params
    #[arg(long, value_name = "CxR", value_parser = grid)]
    grid: Option<(u32, u32)>,
}

impl Choices {
    pub fn request(&self, name: &str) -> Request {
        let grid = self
            .grid
            .into_iter()
            .flat_map(|(columns, rows)| [("columns", columns), ("rows", rows)]);
        let grid = grid.map(|(name, count)| (name.into(), count.to_string()));
        Request {
            name: name.into(),
            params: self.params.iter().cloned().chain(grid).collect(),
        }
    }
}

/// `640x480`, with both numbers in `range`.
pub fn pair(text: &str, range: RangeInclusive<u32>) -> Option<(u32, u32)> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| range.contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(first, second)| side(first).zip(side(second)))
}

pub fn grid(text: &str) -> Result<(u32, u32), &'static str> {
    pair(text, 2..=20).ok_or("a grid is columns by rows, such as 5x4, each from 2 to 20")
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text
        .split_once('=')
        .ok_or("a param is written NAME=VALUE, such as size=5")?;
    Ok((name.into(), value.into()))
}

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// An id from `slidebox list`, a file, FILE#N of a pack, or a board
    puzzle: String,
    #[command(flatten)]
    choices: Choices,
}

impl PuzzleArgs {
    /// The puzzle and its seed, which is 0 unless one is asked for, so that output repeats.
    pub fn load(&self) -> Result<(Arc<Puzzle>, u64), Failure> {
        let request = Share::parse(&self.puzzle)
            .transpose()?
            .map_or_else(|| self.choices.request(&self.puzzle), |it| it.request);
        let puzzle = Library::standard().load(&request).puzzle?;
        output::warn(&puzzle.warnings);
        let seed = puzzle.seed(self.choices.seed, 0);
        Ok((puzzle.into(), seed))
    }

    /// As it is dealt, or as it was shared.
    pub fn game(&self) -> Result<Game, Failure> {
        let ((puzzle, seed), share) = (self.load()?, Share::parse(&self.puzzle).transpose()?);
        Ok(share.map_or_else(
            || Game::new(puzzle.clone(), seed),
            |share| share.play(puzzle.clone(), None),
        )?)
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
        let mut game = self.puzzle.game()?;
        game.play_text(self.moves.as_deref().unwrap_or_default())?;
        Ok(game)
    }
}
