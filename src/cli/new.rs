//! `slidebox new`: writes a script to start from, and sets up its folder for a Lua editor.

use std::path::{Path, PathBuf};

use super::files::{self, IfExists};
use super::needed_files::NeededFiles;
use super::template::Template;
use super::{Failure, output};
use crate::library::Library;
use crate::puzzle::printable;

/// The folder beside the script that holds a copy of the plugins and of the API's declarations.
/// Only editors read it.
const DEFINITIONS_FOLDER: &str = ".slidebox";

/// The contents of `.luarc.json`, which points the Lua language server at the definitions.
const LUARC: &str = r#"{
  "runtime.version": "Lua 5.4",
  "workspace.library": [".slidebox"],
  "workspace.checkThirdParty": "Disable"
}
"#;

/// The arguments of `slidebox new`.
#[derive(clap::Args)]
pub struct Args {
    /// The file to write, with or without .lua
    name: PathBuf,
    /// Start from a copy of this puzzle
    #[arg(long, value_name = "ID")]
    from: Option<String>,
}

/// Writes the script and the editor's files. It never overwrites a file.
pub fn run(args: &Args) -> Result<(), Failure> {
    let path = script_path(&args.name)?;
    let text = script_text(&path, args.from.as_deref())?;
    files::write(&path, text.as_bytes(), IfExists::Fail)?;

    let folder = path.parent().unwrap_or(Path::new(""));
    if let Some(original) = &args.from {
        NeededFiles::of(original)?.copy_to(folder)?;
    }
    let luarc = folder.join(".luarc.json");
    write_definitions(folder)?;
    files::write(&luarc, LUARC.as_bytes(), IfExists::Skip)?;

    output::message(format!(
        "Wrote {0}. Play it with 'slidebox {0}', and edit it as you play.",
        path.display()
    ));
    if !mentions_definitions(&luarc) {
        output::message(format!(
            "For completion, add \"{DEFINITIONS_FOLDER}\" to workspace.library in {}.",
            luarc.display()
        ));
    }
    Ok(())
}

/// Adds `.lua` to a name that does not end in it.
fn script_path(name: &Path) -> Result<PathBuf, Failure> {
    let mut path = name.to_owned();
    if Library::is_script(&path) {
        return Ok(path);
    }
    let has_file_name = path.add_extension("lua");
    if !has_file_name {
        let message = format!("'{}' is no name for a file", name.display());
        return Err(Failure::Unusable(message));
    }
    Ok(path)
}

/// The header, followed by a copy of the puzzle with the id `from`, or else by the sample puzzle.
fn script_text(path: &Path, from: Option<&str>) -> Result<String, Failure> {
    let library = Library::standard();
    let file_name = &path.file_name().unwrap_or_default().to_string_lossy();
    let header = Template::Header { file_name }.render(&library)?;
    let body = match from {
        Some(id) => library.source(id)?.text,
        None => {
            let title = &title_from_file_name(path);
            Template::Puzzle { title }.render(&library)?
        }
    };
    Ok(format!("{header}\n{body}"))
}

/// Turns `my-first.lua` into `My first`.
fn title_from_file_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let words = printable(&stem).replace(['-', '_'], " ");
    let mut characters = words.trim().chars();
    match characters.next() {
        Some(first) => format!("{}{}", first.to_uppercase(), characters.as_str()),
        None => String::new(),
    }
}

/// Copies the built-in scripts into the definitions folder, except those that are there already.
fn write_definitions(folder: &Path) -> Result<(), Failure> {
    for (path, contents) in Library::built_in_scripts() {
        if !path.starts_with("templates") {
            let copy = folder.join(DEFINITIONS_FOLDER).join(path);
            files::write(&copy, contents, IfExists::Skip)?;
        }
    }
    Ok(())
}

/// Whether a `.luarc.json`, which may be the user's own, refers to the definitions folder.
fn mentions_definitions(luarc: &Path) -> bool {
    std::fs::read_to_string(luarc).is_ok_and(|settings| settings.contains(DEFINITIONS_FOLDER))
}
