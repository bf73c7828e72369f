//! `slidebox list`

use std::io::{self, Write};

use serde::Serialize;

use super::Failure;
use super::output::{self, Format};
use crate::library::{FileDeps, Library, Request};
use crate::puzzle::{Metadata, printable};
use crate::script::Diagnostics;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Row {
    id: String,
    title: String,
    creator: Option<String>,
    difficulty: Option<u8>,
    par: Option<u32>,
    file: String,
    puzzles: usize,
}

/// A broken script does not hide the others: its faults follow the list.
pub fn run(args: &Args) -> Result<(), Failure> {
    let (library, mut rows, mut diagnostics) = (Library::standard(), Vec::new(), Vec::new());
    for id in library.ids() {
        match row(&library, id) {
            Ok(row) => rows.push(row),
            Err(more) => diagnostics.extend(more.0),
        }
    }
    let mut out = output::stdout();
    if args.format.json {
        rows.iter()
            .try_for_each(|row| output::json_line(&mut out, row))?;
    } else {
        table(&mut out, rows)?;
    }
    out.flush()?;
    if diagnostics.is_empty() {
        Ok(())
    } else {
        Err(Diagnostics(diagnostics).into())
    }
}

/// A pack is one row, with the creator of its first puzzle.
fn row(library: &Library, id: String) -> Result<Row, Diagnostics> {
    let volume = library.open(&Request::new(&id), &FileDeps::default())?;
    let (
        Metadata {
            title,
            creator,
            difficulty,
            par,
            file,
            ..
        },
        puzzles,
    ) = (volume.puzzle(0)?.metadata, volume.indices().len());
    let row = Row {
        id,
        title,
        creator,
        difficulty,
        par,
        file,
        puzzles,
    };
    Ok(if volume.is_pack() {
        Row {
            title: volume.title(),
            difficulty: None,
            par: None,
            ..row
        }
    } else {
        row
    })
}

fn table(out: &mut impl Write, rows: Vec<Row>) -> io::Result<()> {
    let cells = |row: Row| {
        let [difficulty, par] =
            [row.difficulty.map(u32::from), row.par].map(|it| it.map(|it| it.to_string()));
        let [creator, difficulty, par] =
            [row.creator, difficulty, par].map(|it| it.unwrap_or("-".into()));
        let range = if row.puzzles > 1 {
            format!("#1…{}", row.puzzles)
        } else {
            String::new()
        };
        [
            printable(&row.id) + &range,
            row.title,
            creator,
            difficulty,
            par,
            printable(&row.file),
        ]
    };
    let heads = ["ID", "TITLE", "CREATOR", "DIFFICULTY", "PAR", "FILE"].map(String::from);
    let lines: Vec<[String; 6]> = std::iter::once(heads)
        .chain(rows.into_iter().map(cells))
        .collect();
    let widths: [usize; 6] = std::array::from_fn(|at| {
        lines
            .iter()
            .map(|it| it[at].chars().count())
            .max()
            .unwrap_or(0)
    });
    for line in &lines {
        let padded: Vec<String> = line
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}"))
            .collect();
        writeln!(out, "{}", padded.join("  ").trim_end())?;
    }
    Ok(())
}
