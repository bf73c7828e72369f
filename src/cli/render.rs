//! `slidebox render`

use std::path::PathBuf;

use super::Failure;
use super::puzzle_args::{GameArgs, pair};
use super::search::{self, Status};
use crate::board::notation;
use crate::game::Game;
use crate::geometry::Size;
use crate::render::replay_frames;
use crate::render::{BoardView, export};
use crate::solver::{Limits, SearchOutcome, SearchRequest, StopReason};

const LONGEST_SIDE: u32 = 8192;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A .png file of the board, or a .gif of the moves
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "800x800", value_parser = size)]
    size: Size,
    /// Go on to a win
    #[arg(long)]
    solve: bool,
}

fn size(text: &str) -> Result<Size, String> {
    let sides = pair(text, 1..=LONGEST_SIDE);
    let wrong = || format!("a size is written like 640x480, with sides from 1 to {LONGEST_SIDE}");
    sides
        .map(|(width, height)| Size { width, height })
        .ok_or_else(wrong)
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let is = |format: &str| {
        args.output
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(format))
    };
    if !is("png") && !is("gif") {
        return Err(Failure::Unusable(format!(
            "cannot write {}: its name must end in .png or .gif",
            args.output.display()
        )));
    }
    let mut game = args.game.play()?;
    if args.solve {
        finish(&mut game)?;
    }
    let still = || {
        export::png(BoardView::still(
            game.puzzle().clone(),
            game.position(),
            args.size,
        ))
    };
    let bytes = if is("gif") {
        animate(&game, args.size)?
    } else {
        still()?
    };
    std::fs::write(&args.output, bytes).map_err(|error| Failure::unwritable(&args.output, &error))
}

fn finish(game: &mut Game) -> Result<(), Failure> {
    let (puzzle, carried) = (
        game.puzzle().clone(),
        Game::with_stored_solution(game.puzzle())?,
    );
    let steps = match carried.filter(|carried| carried.start() == game.position()) {
        Some(carried) => carried.steps().collect(),
        None => {
            let problem = SearchRequest {
                prove: false,
                ..SearchRequest::new(&puzzle, game.position())
            };
            match search::watched(|progress| {
                problem.solve(
                    Limits {
                        threads: search::cores(),
                        ..Limits::default()
                    },
                    progress,
                )
            })
            .outcome
            {
                SearchOutcome::Solved { steps, .. } => steps,
                SearchOutcome::Unsolvable(_) => {
                    return Err(Failure::No("it cannot be solved".into()));
                }
                SearchOutcome::Unknown(StopReason::Script(diagnostic)) => {
                    return Err(diagnostic.into());
                }
                SearchOutcome::Unknown(stop) => {
                    return Err(Failure::Unknown(format!("no solution was found: {stop}")));
                }
            }
        }
    };
    Ok(game.play_text(&notation::write_moves(&puzzle.board, &steps).join(" "))?)
}

fn animate(game: &Game, size: Size) -> Result<Vec<u8>, Failure> {
    const BAR: usize = 30;
    let (mut gif, mut status) = (None, Status::new());
    replay_frames(game, size, |scene, stays, done| {
        let filled = (done * BAR as f32) as usize;
        status.show(&format!(
            "{}{} {:3.0} %",
            "█".repeat(filled),
            "░".repeat(BAR - filled),
            100.0 * done
        ));
        let begun = gif
            .take()
            .map_or_else(|| export::Gif::new(Vec::new(), scene.clone()), Ok)?;
        Ok::<_, Failure>(gif.insert(begun).add(scene, stays)?)
    })?;
    Status::wipe();
    Ok(gif
        .map(export::Gif::finish)
        .transpose()?
        .unwrap_or_default())
}
