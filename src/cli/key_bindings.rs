//! `slidebox key-bindings`: prints every command with its keys, as `settings.toml` would have them.

use std::io::Write;

use super::{Failure, output};
use crate::app::command_table;

/// Prints a `[keys]` table with the default keys in comments, so that it changes nothing as it is.
pub fn run() -> Result<(), Failure> {
    let mut out = output::stdout();
    writeln!(out, "[keys]")?;
    writeln!(
        out,
        "# To change a command's keys, edit its line and remove the # in front."
    )?;
    for row in &command_table().rows {
        let keys = toml_edit::Array::from_iter(row.keys.iter().map(|key| key.name()));
        let entry = format!("# {} = {keys}", row.name);
        match row.help {
            "" => writeln!(out, "{entry}")?,
            help => writeln!(out, "{entry:52} # {help}")?,
        }
    }
    Ok(out.flush()?)
}
