//! Prints results on standard output, as text or as JSON, and messages on standard error.

use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;

use super::progress_line;
use crate::puzzle::{Diagnostic, printable};

/// The option that chooses between text and JSON.
#[derive(clap::Args)]
pub struct OutputFormat {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// Locks and buffers standard output. The caller must flush it to learn of a failed write.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::new(io::stdout().lock())
}

/// Prints a message as one line of standard error, with its control characters blanked.
pub fn message(text: impl AsRef<str>) {
    let line = printable(text.as_ref());
    // If standard error is closed, there is nowhere to say so.
    let _ = progress_line::suspend(|| writeln!(io::stderr(), "{line}"));
}

/// Prints each diagnostic on standard error, as a warning.
pub fn warn(warnings: &[Diagnostic]) {
    for warning in warnings {
        message(warning.as_warning());
    }
}

/// Writes a value as one line of JSON, with every control character escaped.
pub fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut json = serde_json::to_string(value)?;
    // JSON has to escape only the first 32 control characters, but a terminal obeys others too.
    if json.contains(char::is_control) {
        json = escape_control_characters(&json);
    }
    writeln!(out, "{json}")
}

fn escape_control_characters(json: &str) -> String {
    let mut escaped = String::new();
    for character in json.chars() {
        if character.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Writes rows of piece ids. They are run together as in a script if every id is one character,
/// and are otherwise aligned in columns.
pub fn write_board(out: &mut impl Write, rows: &[Vec<&str>]) -> io::Result<()> {
    let id_widths = rows.iter().flatten().map(|id| id.chars().count());
    let width = id_widths.max().unwrap_or(1);
    let separator = if width > 1 { " " } else { "" };
    for row in rows {
        let padded: Vec<String> = row.iter().map(|id| format!("{id:>width$}")).collect();
        writeln!(out, "{}", padded.join(separator))?;
    }
    Ok(())
}

/// Puts a number before a noun, and makes the noun agree: `1 file`, `2 files`.
pub fn pluralize(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}
