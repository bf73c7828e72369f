//! Results on standard output, for people or as one JSON object a line.

use std::fs::{self, File};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use serde::Serialize;

#[derive(clap::Args)]
pub struct Format {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::new(io::stdout().lock())
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// As a script would write it if every id is one character, and otherwise in columns.
pub fn board(out: &mut impl Write, rows: &[Vec<&str>]) -> io::Result<()> {
    let width = rows.iter().flatten().map(|id| id.chars().count()).max().unwrap_or(1);
    for row in rows {
        let padded: Vec<String> = row.iter().map(|id| format!("{id:>width$}")).collect();
        writeln!(out, "{}", padded.join(if width > 1 { " " } else { "" }))?;
    }
    Ok(())
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Writes a file that is not there yet, and the folders above it.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(contents)
}
