//! The arguments that several subcommands share: which puzzle, which deal, and which moves.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Failure, output};
use crate::game::Game;
use crate::library::{Library, Request};
use crate::puzzle::{Diagnostic, Puzzle};
use crate::session::Share;

/// The seed that is used if neither the user nor the script gives one, so that output repeats.
const DEFAULT_SEED: u64 = 0;

/// The standard library of puzzles, with scripts' `print` kept apart from the progress line.
pub fn library_for_progress_line() -> Library {
    let mut library = Library::standard();
    library.log = Arc::new(|line| output::message(line));
    library
}

/// The options that choose a puzzle's deal and params.
#[derive(clap::Args)]
pub struct Choices {
    /// Deal the board with this seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Set one of the puzzle's params
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = parse_param)]
    params: Vec<ParamChoice>,
    /// Columns and rows, for a picture or a puzzle that has them as params
    #[arg(long, value_name = "CxR", value_parser = parse_grid)]
    grid: Option<GridSize>,
}

/// One `--param NAME=VALUE`.
#[derive(Clone)]
struct ParamChoice {
    name: String,
    value: String,
}

/// The value of `--grid`.
#[derive(Clone, Copy)]
pub struct GridSize {
    /// The number of tiles across.
    pub columns: u32,
    /// The number of tiles down.
    pub rows: u32,
}

/// What a `PUZZLE` argument names.
pub struct NamedPuzzle {
    /// The request that opens the puzzle.
    pub request: Request,
    /// The start and moves of a shared game. `None` if the argument is any other kind of name.
    pub share: Option<Share>,
}

impl Choices {
    /// A request for the named puzzle with the chosen params. `--grid` overrides `--param`.
    pub fn request(&self, name: &str) -> Request {
        let mut request = Request::new(name);
        let params = &mut request.params;
        for param in &self.params {
            params.insert(param.name.clone(), param.value.clone());
        }
        if let Some(grid) = self.grid {
            params.insert("columns".into(), grid.columns.to_string());
            params.insert("rows".into(), grid.rows.to_string());
        }
        request
    }

    /// Interprets a `PUZZLE` argument. A shared game has its own params, and ignores the options.
    pub fn resolve(&self, argument: &str) -> Result<NamedPuzzle, Diagnostic> {
        let share = Share::parse(argument).transpose()?;
        let request = match &share {
            Some(share) => share.request.clone(),
            None => self.request(argument),
        };
        Ok(NamedPuzzle { request, share })
    }

    /// The seed with which to deal a puzzle: the user's, or else the script's, or else 0.
    pub fn seed_for(&self, puzzle: &Puzzle) -> u64 {
        puzzle.seed(self.seed, DEFAULT_SEED)
    }
}

/// Parses text such as `640x480`. `None` if it is malformed, or if a number is outside `range`.
pub fn parse_dimensions(text: &str, range: RangeInclusive<u32>) -> Option<(u32, u32)> {
    let (across, down) = text.split_once(['x', 'X', '×'])?;
    let across = across.trim().parse().ok()?;
    let down = down.trim().parse().ok()?;
    if range.contains(&across) && range.contains(&down) {
        Some((across, down))
    } else {
        None
    }
}

/// Parses the value of `--grid`.
pub fn parse_grid(text: &str) -> Result<GridSize, &'static str> {
    match parse_dimensions(text, 2..=20) {
        Some((columns, rows)) => Ok(GridSize { columns, rows }),
        None => Err("a grid is columns by rows, such as 5x4, each from 2 to 20"),
    }
}

fn parse_param(text: &str) -> Result<ParamChoice, &'static str> {
    let Some((name, value)) = text.split_once('=') else {
        return Err("a param is written NAME=VALUE, such as size=5");
    };
    Ok(ParamChoice {
        name: name.into(),
        value: value.into(),
    })
}

/// The arguments that name one puzzle and its deal.
#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// An id from `slidebox list`, a file, FILE#N of a pack, or a board
    puzzle: String,
    #[command(flatten)]
    choices: Choices,
}

impl PuzzleArgs {
    /// Loads the puzzle, and prints its warnings.
    pub fn load_puzzle(&self) -> Result<Arc<Puzzle>, Failure> {
        load_and_warn(&self.choices.resolve(&self.puzzle)?.request)
    }

    /// The seed with which to deal a puzzle: the user's, or else the script's, or else 0.
    pub fn seed_for(&self, puzzle: &Puzzle) -> u64 {
        self.choices.seed_for(puzzle)
    }

    /// Loads the puzzle and deals it, or replays the game if it is a shared one.
    pub fn start_game(&self) -> Result<Game, Failure> {
        let named = self.choices.resolve(&self.puzzle)?;
        let puzzle = load_and_warn(&named.request)?;
        let seed = self.seed_for(&puzzle);
        match named.share {
            Some(share) => Ok(share.play(puzzle, None)?),
            None => Ok(Game::new(puzzle, seed)?),
        }
    }
}

fn load_and_warn(request: &Request) -> Result<Arc<Puzzle>, Failure> {
    let puzzle = library_for_progress_line().load(request).puzzle?;
    output::warn(&puzzle.warnings);
    Ok(Arc::new(puzzle))
}

/// The arguments that name one puzzle, its deal, and some moves.
#[derive(clap::Args)]
pub struct GameArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Moves to apply, such as "G:DL B:D"
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
}

impl GameArgs {
    /// Starts the game and applies the moves.
    pub fn play(&self) -> Result<Game, Failure> {
        let mut game = self.puzzle.start_game()?;
        if let Some(moves) = &self.moves {
            game.play_text(moves)?;
        }
        Ok(game)
    }
}
