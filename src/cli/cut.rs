//! `slidebox cut`: cuts a picture into tiles, and writes a script that plays them.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use image::{DynamicImage, ImageFormat};
use serde::Serialize;

use super::Failure;
use super::files::{self, IfExists};
use super::output::{self, OutputFormat};
use super::puzzle_args::{GridSize, parse_grid};
use super::template::Template;
use crate::geometry::Rect;
use crate::library::{Library, pictures};
use crate::picture::{self, Bitmap, FramedOn};
use crate::puzzle::{Location, SMALLEST_TILE};

/// The name of the script in the output folder.
const SCRIPT_NAME: &str = "puzzle.lua";

/// The arguments of `slidebox cut`.
#[derive(clap::Args)]
pub struct Args {
    /// A PNG, JPEG, WebP, GIF, BMP or TIFF file
    image: PathBuf,
    /// The folder for the tiles and puzzle.lua
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Columns and rows
    #[arg(long, value_name = "CxR", default_value = "4x4", value_parser = parse_grid)]
    grid: GridSize,
    /// Scale the frame about its centre, to leave a margin around the subject
    #[arg(long, default_value_t = 1.0, value_parser = parse_pad)]
    pad: f32,
    /// Write over files that are there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    format: OutputFormat,
}

fn parse_pad(text: &str) -> Result<f32, &'static str> {
    match text.parse() {
        Ok(pad) if (0.1..=10.0).contains(&pad) => Ok(pad),
        _ => Err("it is a number from 0.1 to 10"),
    }
}

/// How the picture was cut. The field names are the keys of the JSON output.
#[derive(Serialize)]
struct CutSummary {
    /// The part of the picture that the tiles cover.
    frame: PixelRect,
    /// What the frame was chosen to fit.
    framed_on: &'static str,
    /// The numbers of the tiles that show nothing.
    blank: Vec<u32>,
}

/// A part of the picture, in whole pixels. The field names are keys of the JSON output.
#[derive(Clone, Copy, Serialize)]
struct PixelRect {
    x: u32,
    y: u32,
    width: u32,
    height: u32,
}

impl PixelRect {
    fn from_edges(left: u32, top: u32, right: u32, bottom: u32) -> Self {
        Self {
            x: left,
            y: top,
            width: right - left,
            height: bottom - top,
        }
    }

    /// Moves each edge of a rectangle to the nearest whole pixel.
    fn rounded(rect: Rect) -> Self {
        Self::from_edges(
            rect.x.round() as u32,
            rect.y.round() as u32,
            rect.right().round() as u32,
            rect.bottom().round() as u32,
        )
    }

    /// The part of this frame that a tile covers. Tiles are numbered from 1, in reading order.
    fn tile(self, grid: GridSize, number: u32) -> Self {
        let column = (number - 1) % grid.columns;
        let row = (number - 1) / grid.columns;
        let left_of = |column| self.x + column * self.width / grid.columns;
        let top_of = |row| self.y + row * self.height / grid.rows;
        Self::from_edges(
            left_of(column),
            top_of(row),
            left_of(column + 1),
            top_of(row + 1),
        )
    }

    fn to_rect(self) -> Rect {
        Rect::new(
            self.x as f32,
            self.y as f32,
            self.width as f32,
            self.height as f32,
        )
    }
}

/// A file that is ready to be written.
struct OutputFile {
    path: PathBuf,
    contents: Vec<u8>,
}

/// Writes the tiles and the script, and prints how the picture was cut.
pub fn run(args: &Args) -> Result<(), Failure> {
    let image = pictures::read(&args.image)
        .and_then(|bytes| picture::decode(&bytes))
        .map_err(|cause| cannot_cut(args, &cause))?;
    let summary = plan_cut(args, &Bitmap::new(&image))?;

    let mut outputs = vec![script_file(args)?];
    for number in 1..=args.grid.columns * args.grid.rows {
        outputs.push(OutputFile {
            path: args.output.join(format!("tile-{number:02}.png")),
            contents: crop_to_png(&image, summary.frame.tile(args.grid, number))?,
        });
    }
    write_files(&outputs, IfExists::from_force_flag(args.force))?;

    let mut out = output::stdout();
    if args.format.json {
        output::write_json_line(&mut out, &summary)?;
    } else {
        write_text(&mut out, &summary)?;
        let script = args.output.join(SCRIPT_NAME);
        output::message(format!("Play it with 'slidebox {}'.", script.display()));
    }
    Ok(out.flush()?)
}

fn cannot_cut(args: &Args, cause: &str) -> Failure {
    let location = Location::whole_file(args.image.display().to_string());
    let diagnostic = location.diagnostic(format!("cannot be cut: {cause}"));
    diagnostic.into()
}

/// Chooses the frame, and finds the blank tiles in it.
fn plan_cut(args: &Args, bitmap: &Bitmap) -> Result<CutSummary, Failure> {
    let grid = args.grid;
    let finder = bitmap.subject_finder();
    let aspect = grid.columns as f32 / grid.rows as f32;
    let (exact_frame, basis) = finder.frame(aspect, args.pad);
    let tile_width = exact_frame.width / grid.columns as f32;
    if tile_width < SMALLEST_TILE {
        let cause = format!("it is too small: a tile needs {SMALLEST_TILE} pixels a side");
        return Err(cannot_cut(args, &cause));
    }

    let frame = PixelRect::rounded(exact_frame);
    // The last tile is the hole, so it does not matter whether it is blank.
    let hole_number = grid.columns * grid.rows;
    let blank = (1..hole_number)
        .filter(|&number| finder.is_blank(frame.tile(grid, number).to_rect()))
        .collect();
    let framed_on = match basis {
        FramedOn::Subject => "subject",
        FramedOn::Alpha => "alpha",
        FramedOn::Whole => "whole",
    };
    Ok(CutSummary {
        frame,
        framed_on,
        blank,
    })
}

fn script_file(args: &Args) -> Result<OutputFile, Failure> {
    let template = Template::Cut {
        title: &args.image.file_stem().unwrap_or_default().to_string_lossy(),
        columns: args.grid.columns,
        rows: args.grid.rows,
    };
    Ok(OutputFile {
        path: args.output.join(SCRIPT_NAME),
        contents: template.render(&Library::standard())?.into_bytes(),
    })
}

fn crop_to_png(image: &DynamicImage, part: PixelRect) -> io::Result<Vec<u8>> {
    let tile = image.crop_imm(part.x, part.y, part.width, part.height);
    let mut bytes = Cursor::new(Vec::new());
    tile.to_rgba8()
        .write_to(&mut bytes, ImageFormat::Png)
        .map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

/// Writes all of the files, or none of them if one exists and may not be overwritten.
fn write_files(outputs: &[OutputFile], if_exists: IfExists) -> Result<(), Failure> {
    if if_exists == IfExists::Fail
        && let Some(existing) = outputs.iter().find(|file| file.path.exists())
    {
        return Err(Failure::Unusable(format!(
            "{} exists already; --force writes over it",
            existing.path.display()
        )));
    }
    for file in outputs {
        files::write(&file.path, &file.contents, if_exists)?;
    }
    Ok(())
}

fn write_text(out: &mut impl Write, summary: &CutSummary) -> io::Result<()> {
    let frame = summary.frame;
    writeln!(
        out,
        "framed on: {}, {}x{} at {},{}",
        summary.framed_on, frame.width, frame.height, frame.x, frame.y
    )?;
    if summary.blank.is_empty() {
        writeln!(out, "blank tiles: none")
    } else {
        let numbers: Vec<String> = summary.blank.iter().map(u32::to_string).collect();
        writeln!(out, "blank tiles: {}", numbers.join(" "))
    }
}
