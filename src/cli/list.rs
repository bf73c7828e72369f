//! `slidebox list`: lists the puzzles that can be opened by id.

use std::io::{self, Write};

use serde::Serialize;

use super::Failure;
use super::output::{self, OutputFormat};
use crate::library::{FileDeps, Library, Request};
use crate::puzzle::printable;
use crate::script::Diagnostics;

const HEADINGS: [&str; 6] = ["ID", "TITLE", "CREATOR", "DIFFICULTY", "PAR", "FILE"];

/// The text in each column of one line of the table.
type TableRow = [String; HEADINGS.len()];

/// The arguments of `slidebox list`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: OutputFormat,
}

/// One puzzle, or one whole pack. The field names are the keys of the JSON output.
#[derive(Serialize)]
struct ListEntry {
    id: String,
    title: String,
    creator: Option<String>,
    difficulty: Option<u8>,
    par: Option<u32>,
    file: String,
    puzzles: usize,
}

/// Prints every puzzle that loads, and then fails with the errors of any that do not.
pub fn run(args: &Args) -> Result<(), Failure> {
    let library = Library::standard();
    let mut entries = Vec::new();
    let mut errors = Vec::new();
    for id in library.ids() {
        match load_entry(&library, id) {
            Ok(entry) => entries.push(entry),
            Err(Diagnostics(diagnostics)) => errors.extend(diagnostics),
        }
    }

    let mut out = output::stdout();
    if args.format.json {
        for entry in &entries {
            output::write_json_line(&mut out, entry)?;
        }
    } else {
        write_table(&mut out, &entries)?;
    }
    out.flush()?;
    if !errors.is_empty() {
        return Err(Diagnostics(errors).into());
    }
    Ok(())
}

/// Describes a puzzle or a pack. A pack is listed with the creator of its first puzzle.
fn load_entry(library: &Library, id: String) -> Result<ListEntry, Diagnostics> {
    let source = library.open(&Request::new(&id), &FileDeps::default())?;
    let metadata = source.puzzle(0)?.metadata;
    let mut entry = ListEntry {
        id,
        title: metadata.title,
        creator: metadata.creator,
        difficulty: metadata.difficulty,
        par: metadata.par,
        file: metadata.file,
        puzzles: source.indices().len(),
    };
    if source.is_pack() {
        entry.title = source.title();
        entry.difficulty = None;
        entry.par = None;
    }
    Ok(entry)
}

fn write_table(out: &mut impl Write, entries: &[ListEntry]) -> io::Result<()> {
    let mut rows = vec![HEADINGS.map(String::from)];
    rows.extend(entries.iter().map(table_row));

    let mut widths = [0; HEADINGS.len()];
    for row in &rows {
        for (width, text) in widths.iter_mut().zip(row) {
            *width = text.chars().count().max(*width);
        }
    }
    for row in &rows {
        let mut line = String::new();
        for (text, width) in row.iter().zip(widths) {
            line += &format!("{text:width$}  ");
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn table_row(entry: &ListEntry) -> TableRow {
    let mut id = printable(&entry.id);
    if entry.puzzles > 1 {
        id += &format!("#1…{}", entry.puzzles);
    }
    [
        id,
        entry.title.clone(),
        text_or_dash(entry.creator.as_ref()),
        text_or_dash(entry.difficulty),
        text_or_dash(entry.par),
        printable(&entry.file),
    ]
}

fn text_or_dash(value: Option<impl ToString>) -> String {
    match value {
        Some(value) => value.to_string(),
        None => "-".to_owned(),
    }
}
