//! `slidebox convert`

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::puzzle_args::Choices;
use super::{Failure, output};
use crate::library::{FileDeps, LARGEST_SCRIPT, Library, pictures};
use crate::script;

const MOST_PUZZLES: usize = 4000;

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

pub fn run(args: &Args) -> Result<(), Failure> {
    if !Library::is_script(&args.output) {
        return Err(Failure::Unusable(format!(
            "cannot write {}: its name must end in .lua",
            args.output.display()
        )));
    }
    let volume =
        Library::standard().open(&args.choices.request(&args.file), &FileDeps::default())?;
    let too_many = || {
        Failure::Unusable(format!(
            "this pack is too large for one script: pick a puzzle, as in {}#1",
            volume.name
        ))
    };
    if volume.indices().len() > MOST_PUZZLES {
        return Err(too_many());
    }
    let (mut literals, wanted) = (Vec::new(), RefCell::new(BTreeSet::new()));
    for index in volume.indices() {
        output::warn(
            &volume
                .puzzle_noting(index, &|name| {
                    _ = wanted.borrow_mut().insert(name.to_owned())
                })?
                .warnings,
        );
        literals.push(volume.literal(index)?);
    }
    let text = script::script_of(
        &literals,
        volume.is_pack().then(|| volume.title()).as_deref(),
    );
    if text.len() as u64 > LARGEST_SCRIPT {
        return Err(too_many());
    }
    output::write(&args.output, text.as_bytes(), args.force)
        .map_err(|error| Failure::unwritable(&args.output, &error))?;
    let places = volume.path.as_deref().zip(args.output.parent());
    places.map_or(Ok(()), |(file, to)| {
        wanted
            .take()
            .iter()
            .try_for_each(|name| copy_picture(name, file, to))
    })
}

/// A script reaches only the pictures in its own folder. One that is missing has had its warning.
fn copy_picture(name: &str, file: &Path, to: &Path) -> Result<(), Failure> {
    let Ok(path) = pictures::relative(name) else {
        return Ok(());
    };
    let Ok(bytes) = pictures::beside(file, &path).and_then(|it| pictures::read(&it)) else {
        return Ok(());
    };
    let copy = pictures::in_any_case(to, &path);
    match output::create(&copy, &bytes) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => {
            return Err(Failure::unwritable(&copy, &error));
        }
        Err(_) if pictures::read(&copy) != Ok(bytes) => output::say(format!(
            "{}: warning: another picture has this name, and is kept",
            copy.display()
        )),
        _ => {}
    }
    Ok(())
}
