//! `slidebox cut`

use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use image::{DynamicImage, ImageFormat};
use serde::Serialize;

use super::output::{self, Format};
use super::{Failure, puzzle_args};
use crate::geometry::Rect;
use crate::library::{Library, pictures};
use crate::picture::{self, Basis, Bitmap};
use crate::puzzle::{Location, SMALLEST_TILE};
use crate::script::quoted;

#[derive(clap::Args)]
pub struct Args {
    /// A PNG, JPEG, WebP, GIF or BMP file
    image: PathBuf,
    /// The folder for the tiles and puzzle.lua
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Columns and rows
    #[arg(long, value_name = "CxR", default_value = "4x4", value_parser = puzzle_args::grid)]
    grid: (u32, u32),
    /// Scale the frame about its centre, to leave air round the subject
    #[arg(long, default_value_t = 1.0, value_parser = pad)]
    pad: f32,
    /// Write over files that are there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    format: Format,
}

fn pad(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|pad| (0.1..=10.0).contains(pad))
        .ok_or("it is a number from 0.1 to 10")
}

#[derive(Clone, Copy, Serialize)]
struct Frame {
    x: u32,
    y: u32,
    width: u32,
    height: u32,
}

#[derive(Serialize)]
struct Report {
    frame: Frame,
    framed_on: &'static str,
    blank: Vec<u32>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let unusable = |cause: String| {
        Location::whole_file(args.image.display().to_string())
            .diagnostic(format!("cannot be cut: {cause}"))
    };
    let image = pictures::read(&args.image)
        .and_then(|bytes| picture::decode(&bytes))
        .map_err(unusable)?;
    let ((columns, rows), bitmap) = (args.grid, Bitmap::new(&image));
    let (found, basis) = bitmap
        .survey()
        .frame(columns as f32 / rows as f32, args.pad);
    if found.width / (columns as f32) < SMALLEST_TILE {
        return Err(unusable(format!(
            "it is too small: a tile needs {SMALLEST_TILE} pixels a side"
        ))
        .into());
    }
    let [x, y, right, bottom] =
        [found.x, found.y, found.right(), found.bottom()].map(|it| it.round() as u32);
    let frame = Frame {
        x,
        y,
        width: right - x,
        height: bottom - y,
    };

    let (mut files, mut blank) = (
        vec![("puzzle.lua".into(), script(args)?.into_bytes())],
        Vec::new(),
    );
    for (index, number) in (0..columns * rows).zip(1..) {
        let edges = |place: u32, count, from, length| {
            [place, place + 1].map(|it| from + it * length / count)
        };
        let ([left, right], [top, bottom]) = (
            edges(index % columns, columns, x, frame.width),
            edges(index / columns, rows, y, frame.height),
        );
        files.push((
            format!("tile-{number:02}.png"),
            png(&image.crop_imm(left, top, right - left, bottom - top))?,
        ));
        let [left, top, width, height] =
            [left, top, right - left, bottom - top].map(|it| it as f32);
        // The last is the hole's.
        blank.extend(
            (number < columns * rows
                && bitmap
                    .survey()
                    .is_blank(Rect::new(left, top, width, height)))
            .then_some(number),
        );
    }
    write_all(args, files)?;
    let framed_on = match basis {
        Basis::Subject => "subject",
        Basis::Alpha => "alpha",
        Basis::Whole => "whole",
    };
    tell(
        args,
        &Report {
            frame,
            framed_on,
            blank,
        },
    )
}

fn png(tile: &DynamicImage) -> io::Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    tile.to_rgba8()
        .write_to(&mut bytes, ImageFormat::Png)
        .map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

fn script(args: &Args) -> Result<String, Failure> {
    let title = quoted(&args.image.file_stem().unwrap_or_default().to_string_lossy());
    let template = Library::standard().script("templates/cut.lua")?.text;
    Ok(template
        .replace("4, 4", &format!("{}, {}", args.grid.0, args.grid.1))
        .replace("\"Untitled\"", &title))
}

/// Writes nothing if any of them is in the way.
fn write_all(args: &Args, files: Vec<(String, Vec<u8>)>) -> Result<(), Failure> {
    let files: Vec<_> = files
        .into_iter()
        .map(|(name, bytes)| (args.output.join(name), bytes))
        .collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| !args.force && path.exists()) {
        return Err(Failure::Unusable(format!(
            "{} exists already; --force writes over it",
            path.display()
        )));
    }
    files.iter().try_for_each(|(path, bytes)| {
        output::write(path, bytes, args.force).map_err(|it| Failure::unwritable(path, &it))
    })
}

fn tell(args: &Args, report: &Report) -> Result<(), Failure> {
    let (
        mut out,
        Frame {
            x,
            y,
            width,
            height,
        },
    ) = (output::stdout(), report.frame);
    if args.format.json {
        output::json_line(&mut out, report)?;
    } else {
        writeln!(
            out,
            "framed on: {}, {width}x{height} at {x},{y}",
            report.framed_on
        )?;
        let blank: Vec<String> = report.blank.iter().map(u32::to_string).collect();
        writeln!(
            out,
            "blank tiles: {}",
            if blank.is_empty() {
                "none".into()
            } else {
                blank.join(" ")
            }
        )?;
        output::say(format!(
            "Play it with 'slidebox {}'.",
            args.output.join("puzzle.lua").display()
        ));
    }
    Ok(out.flush()?)
}
