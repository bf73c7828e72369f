//! `slidebox render`: draws the board as a PNG file, or the moves as an animated GIF.

use std::path::{Path, PathBuf};

use super::files;
use super::progress_line::ProgressLine;
use super::puzzle_args::{GameArgs, parse_dimensions};
use super::{Failure, search};
use crate::board::{Step, notation};
use crate::game::Game;
use crate::geometry::Size;
use crate::render::{BoardView, export, replay_frames, replay_stills};
use crate::solver::{Limits, SearchOutcome, SearchRequest, StopReason};

/// The greatest width or height of a picture, in pixels.
const MAX_SIDE: u32 = 8192;

/// The arguments of `slidebox render`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A .png file of the board, or a .gif of the moves
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "800x800", value_parser = parse_size)]
    size: Size,
    /// Go on to a win
    #[arg(long)]
    solve: bool,
}

fn parse_size(text: &str) -> Result<Size, String> {
    match parse_dimensions(text, 1..=MAX_SIDE) {
        Some((width, height)) => Ok(Size { width, height }),
        None => Err(format!(
            "a size is written like 640x480, with sides from 1 to {MAX_SIDE}"
        )),
    }
}

enum PictureFormat {
    Png,
    Gif,
}

impl PictureFormat {
    /// The format that a file's extension asks for.
    fn of(path: &Path) -> Result<Self, Failure> {
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("png") {
            Ok(Self::Png)
        } else if extension.eq_ignore_ascii_case("gif") {
            Ok(Self::Gif)
        } else {
            Err(Failure::Unusable(format!(
                "cannot write {}: its name must end in .png or .gif",
                path.display()
            )))
        }
    }
}

/// Plays the moves, and writes the picture over any file of the same name.
pub fn run(args: &Args) -> Result<(), Failure> {
    let format = PictureFormat::of(&args.output)?;
    let mut game = args.game.play()?;
    if args.solve {
        play_to_a_win(&mut game)?;
    }
    let bytes = match format {
        PictureFormat::Png => encode_png(&game, args.size)?,
        PictureFormat::Gif => encode_gif(&game, args.size)?,
    };
    files::overwrite(&args.output, &bytes)
}

/// Plays the script's own solution if it starts from this position, and otherwise the solver's.
fn play_to_a_win(game: &mut Game) -> Result<(), Failure> {
    let steps = match Game::with_stored_solution(game.puzzle())? {
        Some(stored) if stored.start() == game.position() => stored.steps().collect(),
        _ => find_any_solution(game)?,
    };
    let moves = notation::write_moves(&game.puzzle().board, &steps);
    Ok(game.play_text(&moves.join(" "))?)
}

fn find_any_solution(game: &Game) -> Result<Vec<Step>, Failure> {
    let request = SearchRequest {
        prove: false,
        ..SearchRequest::new(game.puzzle(), game.position())
    };
    let limits = Limits {
        threads: search::thread_count(),
        ..Limits::default()
    };
    let result = search::with_progress(|progress| request.solve(limits, progress));
    match result.outcome {
        SearchOutcome::Solved { steps, .. } => Ok(steps),
        SearchOutcome::Unsolvable(_) => Err(Failure::No("it cannot be solved".into())),
        SearchOutcome::Unknown(StopReason::Script(diagnostic)) => Err(diagnostic.into()),
        SearchOutcome::Unknown(reason) => {
            Err(Failure::Unknown(format!("no solution was found: {reason}")))
        }
    }
}

fn encode_png(game: &Game, size: Size) -> Result<Vec<u8>, Failure> {
    let scene = BoardView::still(game.puzzle().clone(), game.position(), size)?;
    Ok(export::png(scene)?)
}

fn encode_gif(game: &Game, size: Size) -> Result<Vec<u8>, Failure> {
    let progress_bar = ProgressLine::bar();
    let mut encoder = export::Gif::new(Vec::new(), size, replay_stills(game, size)?)?;
    replay_frames::<Failure>(game, size, |scene, duration, fraction_done| {
        progress_bar.set_fraction(fraction_done);
        Ok(encoder.add(scene, duration)?)
    })?;
    Ok(encoder.finish()?)
}
