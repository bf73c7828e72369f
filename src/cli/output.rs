//! Results on standard output, for people or as one JSON object a line.

use std::fs::{self, File};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use serde::Serialize;

use crate::puzzle::{Diagnostic, printable};

#[derive(clap::Args)]
pub struct Format {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::new(io::stdout().lock())
}

/// A line on standard error, which is no worse off for being closed.
pub fn say(message: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", printable(message.as_ref()));
}

pub fn warn(warnings: &[Diagnostic]) {
    warnings
        .iter()
        .for_each(|warning| say(warning.as_warning()));
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    // JSON has to escape only the first 32 control characters, and a terminal obeys others too.
    let escaped = |letter: char| {
        if letter.is_control() {
            format!("\\u{:04x}", u32::from(letter))
        } else {
            letter.into()
        }
    };
    match serde_json::to_string(value)? {
        json if json.contains(char::is_control) => {
            writeln!(out, "{}", json.chars().map(escaped).collect::<String>())
        }
        json => writeln!(out, "{json}"),
    }
}

/// As a script would write it if every id is one character, and otherwise in columns.
pub fn board(out: &mut impl Write, rows: &[Vec<&str>]) -> io::Result<()> {
    let width = rows
        .iter()
        .flatten()
        .map(|id| id.chars().count())
        .max()
        .unwrap_or(1);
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

/// Writes a new file, or over a file that is there if `force`.
pub fn write(path: &Path, contents: &[u8], force: bool) -> io::Result<()> {
    match create(path, contents) {
        Err(error) if force && error.kind() == io::ErrorKind::AlreadyExists => {
            fs::write(path, contents)
        }
        done => done,
    }
}

/// Writes a file that is not there yet, and the folders above it.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(contents)
}
