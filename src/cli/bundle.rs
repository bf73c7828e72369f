//! `slidebox bundle`: writes a puzzle with its own modules and pictures as one file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::convert::convert;
use super::files::{self, IfExists};
use super::puzzle_args::Choices;
use super::{Failure, output};
use crate::library::{
    ASSETS, BUNDLED_SCRIPT, Bundle, FileDeps, Library, PuzzleSource, Request, SCRIPTS, pictures,
};
use crate::picture::has_picture_extension;
use crate::puzzle::{Param, ParamRange};
use crate::script::{silent_log, string_literals};

/// The most values of one param with which the script is run, to find the files that they need.
const MAX_VALUES_TRIED: usize = 100;

/// The arguments of `slidebox bundle`.
#[derive(clap::Args)]
pub struct Args {
    /// A puzzle's id, a script, or a file in another format
    puzzle: String,
    /// The file to write, such as mine.slidebox
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write over a file that is there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    choices: Choices,
}

/// Writes the bundle. A puzzle that does not load is refused.
pub fn run(args: &Args) -> Result<(), Failure> {
    if Library::is_script(&args.output) {
        return Err(Failure::Unusable(format!(
            "cannot write {}: a bundle's name must not end in .lua",
            args.output.display()
        )));
    }
    let mut library = Library::standard();
    library.log = silent_log();
    let contents = collect_files(&library, &args.choices.request(&args.puzzle))?;
    let bytes =
        Bundle::write(&contents).map_err(|error| Failure::unwritable(&args.output, &error))?;
    files::write(&args.output, &bytes, IfExists::from_force_flag(args.force))?;

    let count = output::pluralize(contents.len(), "file");
    output::message(format!("Wrote {}, with {count}.", args.output.display()));
    Ok(())
}

/// Returns the contents of each file that goes into the bundle, by its name there.
fn collect_files(
    library: &Library,
    request: &Request,
) -> Result<BTreeMap<String, Vec<u8>>, Failure> {
    let deps = FileDeps::default();
    let source = library.open(request, &deps)?;
    let script_text;
    let mut picture_names;
    if source.script_form().is_some() {
        script_text = library.source(&source.name)?.text;
        picture_names = try_script(library, &source, &deps)?;
    } else {
        let converted = convert(&source)?;
        script_text = converted.text;
        picture_names = converted.picture_names;
    }

    let mut scripts = deps.modules();
    scripts.retain(|path, text| !is_built_in_module(path, text));
    if scripts.insert(BUNDLED_SCRIPT.into(), script_text).is_some() {
        let message =
            format!("a bundle's script is called {BUNDLED_SCRIPT}, so rename that module");
        return Err(Failure::Unusable(message));
    }

    let mut contents = BTreeMap::new();
    for (name, text) in scripts {
        // A hook may name a picture that it shows only in a position that no trial reached.
        let mut literals = string_literals(&text);
        literals.retain(|literal| has_picture_extension(Path::new(literal)));
        picture_names.extend(literals);
        contents.insert(name, text.into_bytes());
    }
    for name in picture_names {
        // A picture that cannot be read is left out. Loading the puzzle has warned of it.
        if let Ok(path) = pictures::relative(&name)
            && let Ok(bytes) = source.read_picture(&name)
            && ASSETS.built_in_bytes(&path) != Some(&bytes)
        {
            contents.insert(pictures::name_in_bundle(&path), bytes.into_owned());
        }
    }
    Ok(contents)
}

/// Loads every puzzle of a script, and again with each value of each param. Records the modules
/// that they require in `deps`, and returns the names of the pictures that they use.
fn try_script(
    library: &Library,
    source: &PuzzleSource,
    deps: &FileDeps,
) -> Result<BTreeSet<String>, Failure> {
    if source.indices().len() < source.puzzle_count() {
        let message = format!(
            "a bundle holds a whole script, so name it as {}",
            source.name
        );
        return Err(Failure::Unusable(message));
    }
    let mut other_choices = BTreeSet::new();
    for index in source.indices() {
        let puzzle = source.puzzle(index)?;
        output::warn(&puzzle.warnings);
        for param in &puzzle.params {
            for value in values_of(param) {
                other_choices.insert(BTreeMap::from([(param.name.clone(), value)]));
            }
        }
    }

    let mut picture_names = source.picture_names();
    for params in other_choices {
        let name = source.name.clone();
        if let Ok(other) = library.open(&Request { name, params }, deps) {
            picture_names.extend(other.picture_names());
        }
    }
    Ok(picture_names)
}

fn values_of(param: &Param) -> Vec<String> {
    match &param.range {
        ParamRange::Choices(choices) => choices.clone(),
        ParamRange::Range(range) => {
            let numbers = range.clone().take(MAX_VALUES_TRIED);
            numbers.map(|number| number.to_string()).collect()
        }
    }
}

/// Returns whether every copy of Slidebox has this very module.
fn is_built_in_module(path: &str, text: &str) -> bool {
    let built_in = SCRIPTS.built_in_script(Path::new(path));
    built_in.is_some_and(|module| module.source.text == text)
}
