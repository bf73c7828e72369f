//! Whatever a name leads to: a script, a picture, another program's file or typed text, with one puzzle or many.

use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};

use super::dependencies::LARGEST_SCRIPT;
use super::formats::glance;
use super::line_index::Lines;
use super::resource_dir::{FileOrigin, PUZZLES};
use super::{FileDeps, Library, Request, text};
use crate::picture;
use crate::puzzle::{Diagnostic, Location, Puzzle};
use crate::script::{
    self, Diagnostics, Excerpt, Format, Literal, Params, Pictures, Script, Source,
};

const LARGEST_PACK: u64 = 256 << 20;

enum Contents {
    Script(Script),
    Picture(Format),
    Whole(Format, String),
    Lines(Format, Arc<Lines>),
}

pub struct PuzzleSource {
    /// What opens it, without any `#7`.
    pub name: String,
    /// The file that it is in, if that is on disk.
    pub path: Option<PathBuf>,
    contents: Contents,
    /// The one puzzle that was asked for, from 0.
    picked: Option<usize>,
    library: Library,
    deps: FileDeps,
}

impl PuzzleSource {
    /// Whether there is a choice of puzzles left to make.
    pub fn is_pack(&self) -> bool {
        self.picked.is_none() && self.size() != 1
    }

    /// The puzzles that were asked for.
    pub fn indices(&self) -> std::ops::Range<usize> {
        self.picked.map_or(0..self.size(), |index| index..index + 1)
    }

    /// The name that opens one of them.
    pub fn name_of(&self, index: usize) -> String {
        if self.size() == 1 {
            self.name.clone()
        } else {
            format!("{}#{}", self.name, index + 1)
        }
    }

    pub fn title(&self) -> String {
        let own = if let Contents::Script(script) = &self.contents {
            script.pack_title.clone()
        } else {
            None
        };
        own.unwrap_or_else(|| {
            Path::new(&self.name)
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into()
        })
    }

    pub fn only_puzzle(&self) -> Result<Puzzle, Diagnostics> {
        if self.is_pack() {
            let (name, size) = (&self.name, self.size());
            return Err(Location::whole_file(name)
                .diagnostic(format!(
                    "this is a pack: pick one of {name}#1 to {name}#{size}"
                ))
                .into());
        }
        self.puzzle(self.indices().start)
    }

    pub fn puzzle(&self, index: usize) -> Result<Puzzle, Diagnostics> {
        self.puzzle_noting(index, &|_| ())
    }

    /// `note` is told the name of each picture that the puzzle asks for.
    pub fn puzzle_noting(&self, index: usize, note: &dyn Fn(&str)) -> Result<Puzzle, Diagnostics> {
        let pictures = |name: &str| {
            note(name);
            self.library.picture(name, self.path.as_deref(), &self.deps)
        };
        self.read(index, Some(&pictures))
    }

    /// A puzzle with no looks, which is quicker to read.
    pub fn bare_puzzle(&self, index: usize) -> Result<Puzzle, Diagnostics> {
        if let Contents::Picture(_) = self.contents {
            self.puzzle(index)
        } else {
            self.read(index, None)
        }
    }

    fn read(&self, index: usize, pictures: Option<Pictures>) -> Result<Puzzle, Diagnostics> {
        let (mut puzzle, pick) = (
            self.read_contents(index, pictures)?,
            self.name_of(index).split_off(self.name.len()),
        );
        let real = self
            .path
            .as_ref()
            .map(|path| path.canonicalize().unwrap_or(path.clone()));
        // The user's copy of a built-in puzzle keeps that one's saves and records.
        let copied_id = real.as_ref().and_then(|path| self.library.id_of_copy(path));
        let address = copied_id
            .clone()
            .or(real.map(|path| path.display().to_string()));
        puzzle.metadata.address = address.unwrap_or(self.name.clone()) + &pick;
        let is_id = self
            .path
            .as_ref()
            .is_none_or(|path| *path != Path::new(&self.name));
        let file_name = Path::new(&self.name)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        puzzle.metadata.public_name = match self.contents {
            Contents::Lines(..) => self.excerpt(index).text,
            _ => {
                copied_id.unwrap_or(if is_id {
                    self.name.clone()
                } else {
                    file_name.into()
                }) + &pick
            }
        };
        Ok(puzzle)
    }

    fn read_contents(
        &self,
        index: usize,
        pictures: Option<Pictures>,
    ) -> Result<Puzzle, Diagnostics> {
        match &self.contents {
            Contents::Script(script) => script.puzzle(index, pictures),
            // Without its picture there is no puzzle to speak of.
            Contents::Picture(format) => match format.puzzle(&self.excerpt(index), pictures)? {
                puzzle if puzzle.warnings.is_empty() => Ok(puzzle),
                puzzle => Err(Diagnostics(puzzle.warnings)),
            },
            Contents::Whole(format, _) | Contents::Lines(format, _) => {
                format.puzzle(&self.excerpt(index), pictures)
            }
        }
    }

    pub fn literal(&self, index: usize) -> Result<Literal, Diagnostic> {
        match &self.contents {
            Contents::Script(_) => {
                Err(Location::whole_file(&self.name).diagnostic("this is a script already"))
            }
            Contents::Picture(it) | Contents::Whole(it, _) | Contents::Lines(it, _) => {
                it.literal(&self.excerpt(index))
            }
        }
    }

    /// For a file that another format reads whole.
    pub fn field_lines(&self) -> Option<Vec<(String, usize)>> {
        if let Contents::Whole(format, _) = &self.contents {
            Some(format.lines(&self.excerpt(0)))
        } else {
            None
        }
    }

    fn size(&self) -> usize {
        match &self.contents {
            Contents::Script(script) => script.pack_size().unwrap_or(1),
            Contents::Lines(_, lines) => lines.count(),
            Contents::Picture(_) | Contents::Whole(..) => 1,
        }
    }

    fn excerpt(&self, index: usize) -> Excerpt {
        let (text, line) = match &self.contents {
            Contents::Whole(_, text) => (text.as_str(), None),
            Contents::Lines(_, lines) => lines
                .get(index)
                .map_or(("", None), |(text, line)| (text, Some(line))),
            Contents::Script(_) | Contents::Picture(_) => ("", None),
        };
        let file_name = self
            .path
            .as_deref()
            .and_then(Path::file_name)
            .map(|name| name.to_string_lossy().into());
        let location = Location {
            file: self.name.clone(),
            line,
        };
        Excerpt {
            location,
            text: text.into(),
            file_name,
            number: (self.size() > 1).then_some(index + 1),
        }
    }
}

/// `pack.txt#7` is split, unless a file has that very name.
fn split_number(name: &str) -> (&str, Option<usize>) {
    let split = name.rsplit_once('#').filter(|_| !Path::new(name).exists());
    split
        .and_then(|(file, number)| Some((file, Some(number.parse().ok()?))))
        .unwrap_or((name, None))
}

impl Library {
    /// Every file that is looked at goes into `deps`.
    pub fn open(&self, request: &Request, deps: &FileDeps) -> Result<PuzzleSource, Diagnostics> {
        let (name, number) = split_number(&request.name);
        let (contents, path) = self.contents(name, &request.params, deps)?;
        let picked = number.map(|number| number.wrapping_sub(1));
        let volume = PuzzleSource {
            name: name.into(),
            path,
            contents,
            picked,
            library: self.clone(),
            deps: deps.clone(),
        };
        match (volume.size(), number) {
            (0, _) => Err(Location::whole_file(name)
                .diagnostic("there is no puzzle in this file")
                .into()),
            (size, Some(number)) if !(1..=size).contains(&number) => {
                Err(Location::whole_file(name)
                    .diagnostic(format!(
                        "there is no #{number}: the puzzles are numbered 1 to {size}"
                    ))
                    .into())
            }
            _ => Ok(volume),
        }
    }

    fn id_of_copy(&self, real: &Path) -> Option<String> {
        let within = real
            .strip_prefix(self.data.as_ref()?.join(PUZZLES.name).canonicalize().ok()?)
            .ok()?;
        PUZZLES
            .bytes(within)
            .and(Some(within.file_stem()?.to_str()?.into()))
    }

    /// The script with this path or id.
    pub fn find_script(
        &self,
        name: &str,
        deps: &FileDeps,
    ) -> Result<Option<(Source, FileOrigin)>, Diagnostic> {
        let path = Path::new(name);
        if Self::is_script(path) {
            let source = deps
                .read(path)?
                .ok_or_else(|| Location::whole_file(name).diagnostic("there is no such file"))?;
            return Ok(Some((source, FileOrigin::Disk(path.to_owned()))));
        }
        let is_id = !name.contains(['/', '\\']) && name.len() < 200;
        Ok(is_id
            .then(|| PUZZLES.search(&self.roots, &format!("{name}.lua"), deps))
            .transpose()?
            .flatten())
    }

    fn contents(
        &self,
        name: &str,
        params: &Params,
        deps: &FileDeps,
    ) -> Result<(Contents, Option<PathBuf>), Diagnostics> {
        let path = Path::new(name);
        if let Some((source, home)) = self.find_script(name, deps)? {
            let script = Script::run(
                &source,
                self.resolver(Some(home.clone()), deps),
                params,
                self.log.clone(),
            )?;
            return Ok((
                Contents::Script(script),
                if let FileOrigin::Disk(path) = home {
                    Some(path)
                } else {
                    None
                },
            ));
        }
        if path.exists() {
            return Ok((self.file(path, params, deps)?, Some(path.to_owned())));
        }
        deps.stamp(path);
        let format = self.formats(params, deps).take("", name)?;
        Ok((
            Contents::Whole(
                format.ok_or_else(|| self.no_such_puzzle(name))?,
                name.trim().into(),
            ),
            None,
        ))
    }

    fn file(&self, path: &Path, params: &Params, deps: &FileDeps) -> Result<Contents, Diagnostics> {
        let location = Location::whole_file(path.display().to_string());
        let stamp = deps
            .stamp(path)
            .ok_or_else(|| location.diagnostic("this is not a plain file"))?;
        if picture::is_picture(path) {
            let format = script::default_name(&self.script("defaults.lua")?, "pictures")?;
            return Ok(Contents::Picture(self.format(&format, params, deps)?));
        }
        let small = (stamp.size <= LARGEST_SCRIPT)
            .then(|| deps.read(path))
            .transpose()?
            .flatten();
        let (name, head) = glance(path);
        let unknown = || {
            location.diagnostic(
                "this is not a puzzle script, a picture, or in any format of scripts/formats",
            )
        };
        let format = self
            .formats(params, deps)
            .take(&name, &head)?
            .ok_or_else(unknown)?;
        let is_heading = |line: &str| {
            !line.contains(char::is_numeric)
                && line.len() < 200
                && format.recognises(&name, line) == Ok(false)
        };
        match (small, format.by_line) {
            (Some(source), false) => Ok(Contents::Whole(format, source.text)),
            (Some(source), true) => {
                let lines = Lines::new(source.text, is_heading);
                Ok(Contents::Lines(format, lines.into()))
            }
            (None, false) => Err(location
                .diagnostic("it is past the limit of 1 MiB for one puzzle")
                .into()),
            (None, true) if stamp.size > LARGEST_PACK => Err(location
                .diagnostic("it is past the limit of 256 MiB for a pack")
                .into()),
            (None, true) => {
                let mut last = self
                    .last_pack
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner);
                let known = last
                    .take()
                    .filter(|(other, since, _)| other == path && *since == stamp);
                let read = || {
                    std::fs::read(path)
                        .map(|bytes| Arc::new(Lines::new(text::decode_owned(bytes), is_heading)))
                };
                let lines = known.map_or_else(read, |(.., lines)| Ok(lines));
                let lines = lines
                    .map_err(|error| location.diagnostic(format!("cannot be read: {error}")))?;
                *last = Some((path.to_owned(), stamp, lines.clone()));
                Ok(Contents::Lines(format, lines))
            }
        }
    }

    pub(super) fn no_such_puzzle(&self, name: &str) -> Diagnostic {
        if Path::new(name).extension().is_some() && !name.contains("..") {
            return Location::whole_file(name).diagnostic("there is no such file");
        }
        let mut known = self.ids();
        known.extend(Some(format!("{name}.lua")).filter(|file| Path::new(file).is_file()));
        let hint = Some(script::suggestion(name, &known)).filter(|hint| !hint.is_empty());
        Location::whole_file(name).diagnostic(format!(
            "there is no such puzzle{}",
            hint.as_deref().unwrap_or("; see 'slidebox list'")
        ))
    }
}
