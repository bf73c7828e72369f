//! `slidebox render`

use std::path::PathBuf;

use image::{ExtendedColorType, ImageFormat};

use super::Failure;
use super::puzzle_args::{GameArgs, pair};
use crate::render::{Painter, Size, Tableau};

const LONGEST_SIDE: u32 = 8192;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The .png file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "800x800", value_parser = size)]
    size: Size,
}

fn size(text: &str) -> Result<Size, String> {
    let sides = pair(text, 1..=LONGEST_SIDE);
    let wrong = || format!("a size is written like 640x480, with sides from 1 to {LONGEST_SIDE}");
    sides.map(|(width, height)| Size { width, height }).ok_or_else(wrong)
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let unwritable =
        |cause: &str| Failure::Unusable(format!("cannot write {}: {cause}", args.output.display()));
    if ImageFormat::from_path(&args.output).ok() != Some(ImageFormat::Png) {
        return Err(unwritable("its name must end in .png"));
    }
    let (game, mut painter) = (args.game.play()?, Painter::default());
    painter.paint(Tableau::still(game.puzzle().clone(), game.position(), args.size));
    let Size { width, height } = args.size;
    image::save_buffer(&args.output, painter.frame().bytes(), width, height, ExtendedColorType::Rgba8)
        .map_err(|error| unwritable(&error.to_string()))
}
