//! Opens whatever a name leads to. It is tried as a script's path or a puzzle's id, then as the
//! path of a bundle or of another kind of file, and last as a typed board.

use std::path::Path;

use super::dependencies::FileDeps;
use super::generated_level::GeneratedLevel;
use super::head::FileHead;
use super::pictures::is_picture_file;
use super::request::Request;
use super::resource_dir::FileOrigin;
use super::roots::Library;
use super::snapshot::LARGEST_SCRIPT;
use super::source::{Contents, PuzzleSource, display_name};
use super::text_contents::TextFile;
use crate::puzzle::{Diagnostic, Location, Puzzle};
use crate::script::{self, Diagnostics, Params, Script, Source};
use crate::store::decoding::{BYTE_ORDER_MARK, normalise_line_ends};

/// The result of loading one puzzle.
pub struct Loaded {
    /// The puzzle, or the reasons why it did not load.
    pub puzzle: Result<Puzzle, Diagnostics>,
    /// The files that the result depends on, whether or not the puzzle loaded.
    pub deps: FileDeps,
}

/// The contents that a name leads to, and their file unless they were typed.
struct Opened {
    contents: Contents,
    origin: Option<FileOrigin>,
}

impl Library {
    /// Loads the one puzzle that `request` names. A whole pack is an error.
    pub fn load(&self, request: &Request) -> Loaded {
        self.load_into(request, FileDeps::default())
    }

    /// Loads the one puzzle that `request` names, and records the files that it reads in `deps`.
    pub fn load_into(&self, request: &Request, deps: FileDeps) -> Loaded {
        let source = self.open(request, &deps);
        Loaded {
            puzzle: source.and_then(|source| source.only_puzzle()),
            deps,
        }
    }

    /// Opens the puzzle or pack that `request` names. Every path that is looked at, now or when a
    /// puzzle is read from the result, is recorded in `deps`.
    pub fn open(&self, request: &Request, deps: &FileDeps) -> Result<PuzzleSource, Diagnostics> {
        if request.name.len() as u64 > LARGEST_SCRIPT {
            let message = "it is past the limit of 1 MiB for text that is typed or pasted";
            return Err(error_in(&request.name, message));
        }
        let (numbered_name, generated_fields) = split_generated_fields(&request.name);
        let (name, number) = split_pack_number(numbered_name);
        let name = without_verbatim_prefix(name);
        let likely_index = number.unwrap_or(1).saturating_sub(1);
        let opened = self.open_name(name, &request.params, likely_index, deps)?;
        let path = opened.origin.as_ref().and_then(FileOrigin::path_on_disk);
        let mut source = PuzzleSource {
            name: name.to_owned(),
            path: path.map(Path::to_owned),
            origin: opened.origin,
            contents: opened.contents,
            picked: None,
            generated: None,
            library: self.clone(),
            deps: deps.clone(),
        };

        let count = source.puzzle_count();
        if count == 0 {
            return Err(error_in(name, "there is no puzzle in this file"));
        }
        if let Some(number) = number {
            if !(1..=count).contains(&number) {
                // A script that fails before it has listed its levels counts as one puzzle.
                if count == 1 {
                    source.puzzle(0)?;
                }
                let message =
                    format!("there is no #{number}: the puzzles are numbered 1 to {count}");
                return Err(error_in(name, &message));
            }
            source.picked = Some(number - 1);
        }
        if let Some(fields) = generated_fields {
            let Some(level) = GeneratedLevel::parse(fields) else {
                return Err(error_in(
                    name,
                    "the generated level is cut short or garbled",
                ));
            };
            source.replace_layout(level)?;
        }
        Ok(source)
    }

    /// Returns the text of the puzzle script with the path or id `name`, without running it.
    pub fn source(&self, name: &str) -> Result<Source, Diagnostic> {
        match self.find_script(name, &FileDeps::default())? {
            Some(script) => Ok(script.source),
            None => Err(self.no_such_puzzle(name, "there is no such puzzle; see 'slidebox list'")),
        }
    }

    fn open_name(
        &self,
        name: &str,
        params: &Params,
        likely_index: usize,
        deps: &FileDeps,
    ) -> Result<Opened, Diagnostics> {
        if let Some(file) = self.find_script(name, deps)? {
            let resolver = self.resolver(Some(file.origin.clone()), deps);
            let script = Script::run(
                &file.source,
                resolver,
                params,
                likely_index,
                self.log.clone(),
            )?;
            return Ok(Opened {
                contents: Contents::Script(script),
                origin: Some(file.origin),
            });
        }

        let path = Path::new(name);
        if path.exists() {
            return Ok(Opened {
                contents: self.open_file(path, params, deps)?,
                origin: Some(FileOrigin::Disk(path.to_owned())),
            });
        }

        // Record that there is no such file, so that one that appears is noticed.
        deps.stamp(path);
        Ok(Opened {
            contents: self.open_typed(name, params, deps)?,
            origin: None,
        })
    }

    /// Opens a board, or several, that were typed or pasted in place of a name.
    fn open_typed(
        &self,
        typed: &str,
        params: &Params,
        deps: &FileDeps,
    ) -> Result<Contents, Diagnostics> {
        let mut text = normalise_line_ends(typed.trim_start_matches(BYTE_ORDER_MARK));
        let head = FileHead::of_typed_board(&text);
        let formats = self.load_formats(params, deps);
        let format = formats.into_format_for(&head, &text, |readable| {
            let message = format!("Slidebox cannot read this. It reads {readable}");
            self.no_such_puzzle(typed, &message)
        })?;
        // Indentation matters only in puzzles of several lines, which a format finds for itself.
        if !format.can_find_puzzles() {
            text = text.trim().to_owned();
        }
        let location = Location::whole_file(display_name(typed));
        self.divide_text(format, text, &location, params, deps)
    }

    /// Opens a file that is not a script: a picture, or a text that one of the formats reads.
    fn open_file(
        &self,
        path: &Path,
        params: &Params,
        deps: &FileDeps,
    ) -> Result<Contents, Diagnostics> {
        let Some(stamp) = deps.stamp(path) else {
            return Err(error_in(
                &path.display().to_string(),
                "this is not a plain file",
            ));
        };
        if is_picture_file(path) {
            let module_name = self.default_name("pictures")?;
            let format = self.load_format(&module_name, params, deps)?;
            return Ok(Contents::Picture(format));
        }
        self.open_text_file(&TextFile {
            path,
            stamp,
            params,
            deps,
        })
    }

    /// Returns the error for a name that leads nowhere. That is `otherwise`, unless the name looks
    /// like a file's or is nearly an id.
    fn no_such_puzzle(&self, name: &str, otherwise: &str) -> Diagnostic {
        let location = Location::whole_file(display_name(name));
        if name.contains('\n') {
            return location.diagnostic(otherwise);
        }
        if looks_like_file_name(name) {
            return location.diagnostic("there is no such file");
        }

        let mut known_names = self.ids();
        let with_extension = format!("{name}.lua");
        if Path::new(&with_extension).is_file() {
            known_names.push(with_extension);
        }
        let suggestion = script::suggestion(name, &known_names);
        if suggestion.is_empty() {
            location.diagnostic(otherwise)
        } else {
            location.diagnostic(format!("there is no such puzzle{suggestion}"))
        }
    }
}

/// Returns whether `name` ends in an extension. A sentence, an address or a board may have dots
/// too.
fn looks_like_file_name(name: &str) -> bool {
    let Some(extension) = Path::new(name).extension().and_then(|text| text.to_str()) else {
        return false;
    };
    let is_word = !extension.is_empty() && extension.chars().all(char::is_alphanumeric);
    is_word && !name.contains("..") && !name.contains("://")
}

/// Returns whether `name` spells out a generated level.
pub fn is_generated_name(name: &str) -> bool {
    split_generated_fields(name).1.is_some()
}

/// Returns each path at which opening `name` may look for a file, without touching the disk.
pub fn possible_paths(name: &str) -> Vec<&Path> {
    let mut numbered_names = vec![name];
    numbered_names.extend(name.rsplit_once('?').map(|(level, _fields)| level));
    let mut paths = Vec::new();
    for numbered_name in numbered_names {
        paths.push(Path::new(numbered_name));
        if let Some((pack_name, _number)) = numbered_name.rsplit_once('#') {
            paths.push(Path::new(pack_name));
        }
    }
    paths
}

/// Removes the `\\?\` with which Windows begins a resolved path, where the path is the same without.
fn without_verbatim_prefix(name: &str) -> &str {
    dunce::simplified(Path::new(name)).to_str().unwrap_or(name)
}

/// Splits `pack.lua#7?start=A_` into `pack.lua#7` and `start=A_`, unless a file has that very name.
fn split_generated_fields(name: &str) -> (&str, Option<&str>) {
    match name.rsplit_once('?') {
        Some((level, fields))
            if split_pack_number(level).1.is_some() && !Path::new(name).exists() =>
        {
            (level, Some(fields))
        }
        _ => (name, None),
    }
}

/// Splits `pack.txt#7` into `pack.txt` and 7, unless a file has that very name.
fn split_pack_number(name: &str) -> (&str, Option<usize>) {
    if let Some((pack_name, digits)) = name.rsplit_once('#')
        && let Ok(number) = digits.parse()
        && !Path::new(name).exists()
    {
        return (pack_name, Some(number));
    }
    (name, None)
}

fn error_in(file: &str, message: &str) -> Diagnostics {
    Location::whole_file(display_name(file))
        .diagnostic(message)
        .into()
}
