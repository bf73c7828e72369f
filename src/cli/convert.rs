//! `slidebox convert`: writes a puzzle or a pack from another format as a Lua script.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc;

use super::files::{self, IfExists};
use super::puzzle_args::Choices;
use super::{Failure, output};
use crate::library::{FileDeps, LARGEST_SCRIPT, Library, PuzzleSource};
use crate::script;

/// The most puzzles that are written to one script.
const MAX_PUZZLES: usize = 4000;

/// The arguments of `slidebox convert`.
#[derive(clap::Args)]
pub struct Args {
    /// A file in another format, FILE#N of a pack, a picture, or a board
    file: String,
    /// The .lua file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write over a file that is there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    choices: Choices,
}

/// A script that is ready to be written.
pub struct Converted {
    /// The script's Lua code.
    pub text: String,
    /// The names of the pictures that the script uses.
    pub picture_names: BTreeSet<String>,
}

/// Writes the script, and copies the pictures that it uses into its folder.
pub fn run(args: &Args) -> Result<(), Failure> {
    if !Library::is_script(&args.output) {
        return Err(Failure::Unusable(format!(
            "cannot write {}: its name must end in .lua",
            args.output.display()
        )));
    }
    let request = args.choices.request(&args.file);
    let source = Library::standard().open(&request, &FileDeps::default())?;
    let converted = convert(&source)?;
    let if_exists = IfExists::from_force_flag(args.force);
    files::write(&args.output, converted.text.as_bytes(), if_exists)?;

    // A script can only use pictures in its own folder.
    if let Some(output_folder) = args.output.parent() {
        for name in &converted.picture_names {
            files::copy_picture(name, &source, output_folder)?;
        }
    }
    Ok(())
}

/// Makes a script of every puzzle of a source, and prints their warnings.
pub fn convert(source: &PuzzleSource) -> Result<Converted, Failure> {
    if source.indices().len() > MAX_PUZZLES {
        return Err(pack_too_large(source));
    }
    let (name_sender, picture_names) = mpsc::channel();
    let mut literals = Vec::new();
    for index in source.indices() {
        let puzzle = source.puzzle_reporting_pictures(index, name_sender.clone())?;
        output::warn(&puzzle.warnings);
        literals.push(source.literal(index)?);
    }

    let pack_title = source.is_pack().then(|| source.title());
    let text = script::write_script(&literals, pack_title.as_deref());
    if text.len() as u64 > LARGEST_SCRIPT {
        return Err(pack_too_large(source));
    }
    Ok(Converted {
        text,
        picture_names: picture_names.try_iter().collect(),
    })
}

fn pack_too_large(source: &PuzzleSource) -> Failure {
    Failure::Unusable(format!(
        "this pack is too large for one script: pick a puzzle, as in {}#1",
        source.name
    ))
}
