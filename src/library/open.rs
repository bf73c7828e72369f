//! Opens whatever a name leads to. It is tried as a script's path or a puzzle's id, then as the
//! path of another kind of file, and last as a typed board.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dependencies::FileDeps;
use super::head::FileHead;
use super::line_index::LineIndex;
use super::request::Request;
use super::resource_dir::FileOrigin;
use super::roots::Library;
use super::snapshot::LARGEST_SCRIPT;
use super::source::{Contents, PuzzleSource};
use crate::picture;
use crate::puzzle::{Diagnostic, Location, Puzzle};
use crate::script::{self, Diagnostics, Format, Params, Script, Source};

/// The size limit for a file with one puzzle on each line, in bytes.
const LARGEST_PACK: u64 = 256 << 20;

/// A row of column headings in a pack has fewer bytes than this.
const HEADING_LENGTH_LIMIT: usize = 200;

/// The result of loading one puzzle.
pub struct Loaded {
    /// The puzzle, or the reasons why it did not load.
    pub puzzle: Result<Puzzle, Diagnostics>,
    /// The files that the result depends on, whether or not the puzzle loaded.
    pub deps: FileDeps,
}

/// The contents that a name leads to, and their file if they have one on disk.
struct Opened {
    contents: Contents,
    path: Option<PathBuf>,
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
        let (name, number) = split_pack_number(&request.name);
        let opened = self.open_name(name, &request.params, deps)?;
        let mut source = PuzzleSource {
            name: name.to_owned(),
            path: opened.path,
            contents: opened.contents,
            picked: None,
            library: self.clone(),
            deps: deps.clone(),
        };

        let count = source.puzzle_count();
        if count == 0 {
            return Err(error_in(name, "there is no puzzle in this file"));
        }
        if let Some(number) = number {
            if !(1..=count).contains(&number) {
                let message =
                    format!("there is no #{number}: the puzzles are numbered 1 to {count}");
                return Err(error_in(name, &message));
            }
            source.picked = Some(number - 1);
        }
        Ok(source)
    }

    /// Returns the text of the puzzle script with the path or id `name`, without running it.
    pub fn source(&self, name: &str) -> Result<Source, Diagnostic> {
        match self.find_script(name, &FileDeps::default())? {
            Some(script) => Ok(script.source),
            None => Err(self.no_such_puzzle(name)),
        }
    }

    fn open_name(
        &self,
        name: &str,
        params: &Params,
        deps: &FileDeps,
    ) -> Result<Opened, Diagnostics> {
        if let Some(file) = self.find_script(name, deps)? {
            let resolver = self.resolver(Some(file.origin.clone()), deps);
            let script = Script::run(&file.source, resolver, params, self.log.clone())?;
            let path = match file.origin {
                FileOrigin::Disk(path) => Some(path),
                FileOrigin::BuiltIn(_) => None,
            };
            return Ok(Opened {
                contents: Contents::Script(script),
                path,
            });
        }

        let path = Path::new(name);
        if path.exists() {
            return Ok(Opened {
                contents: self.open_file(path, params, deps)?,
                path: Some(path.to_owned()),
            });
        }

        // Record that there is no such file, so that one that appears is noticed.
        deps.stamp(path);
        let head = FileHead::of_typed_board(name);
        let Some(format) = self.load_formats(params, deps).into_format_for(&head)? else {
            return Err(self.no_such_puzzle(name).into());
        };
        Ok(Opened {
            contents: Contents::WholeText(format, name.trim().to_owned()),
            path: None,
        })
    }

    /// Opens a file that is not a script: a picture, or a text that one of the formats reads.
    fn open_file(
        &self,
        path: &Path,
        params: &Params,
        deps: &FileDeps,
    ) -> Result<Contents, Diagnostics> {
        let error = |message: &str| error_in(&path.display().to_string(), message);
        let Some(stamp) = deps.stamp(path) else {
            return Err(error("this is not a plain file"));
        };
        if picture::is_picture(path) {
            let module_name = self.default_name("pictures")?;
            let format = self.load_format(&module_name, params, deps)?;
            return Ok(Contents::Picture(format));
        }

        // Reading a small file through `deps` lets an error quote it, and the editor override it.
        let small_file = if stamp.size <= LARGEST_SCRIPT {
            deps.read(path)?
        } else {
            None
        };
        let head = FileHead::read(path);
        let Some(format) = self.load_formats(params, deps).into_format_for(&head)? else {
            return Err(error(
                "this is not a puzzle script, a picture, or in any format of scripts/formats",
            ));
        };

        if !format.by_line {
            return match small_file {
                Some(file) => Ok(Contents::WholeText(format, file.text)),
                None => Err(error("it is past the limit of 1 MiB for one puzzle")),
            };
        }
        let is_heading = |line: &str| is_column_headings(&format, &head.file_name, line);
        let lines = match small_file {
            Some(file) => Arc::new(LineIndex::new(file.text, is_heading)),
            None if stamp.size > LARGEST_PACK => {
                return Err(error("it is past the limit of 256 MiB for a pack"));
            }
            None => self
                .pack_cache
                .get_or_read(path, stamp, is_heading)
                .map_err(|cause| error(&format!("cannot be read: {cause}")))?,
        };
        Ok(Contents::Lines(format, lines))
    }

    /// Returns the error for a name that leads nowhere, with a suggestion if it is nearly an id.
    fn no_such_puzzle(&self, name: &str) -> Diagnostic {
        let location = Location::whole_file(name);
        // A typed board may have dots in it too, for its empty cells.
        let looks_like_file = Path::new(name).extension().is_some() && !name.contains("..");
        if looks_like_file {
            return location.diagnostic("there is no such file");
        }

        let mut known_names = self.ids();
        let with_extension = format!("{name}.lua");
        if Path::new(&with_extension).is_file() {
            known_names.push(with_extension);
        }
        let suggestion = script::suggestion(name, &known_names);
        if suggestion.is_empty() {
            location.diagnostic("there is no such puzzle; see 'slidebox list'")
        } else {
            location.diagnostic(format!("there is no such puzzle{suggestion}"))
        }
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

/// Returns whether the first line of a pack is a row of headings, such as `moves,board,size`.
fn is_column_headings(format: &Format, file_name: &str, line: &str) -> bool {
    !line.contains(char::is_numeric)
        && line.len() < HEADING_LENGTH_LIMIT
        && format.recognises(file_name, line) == Ok(false)
}

fn error_in(file: &str, message: &str) -> Diagnostics {
    Location::whole_file(file).diagnostic(message).into()
}
