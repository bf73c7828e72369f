//! An opened script, picture, other program's file or typed board, which holds one puzzle or many.

mod names;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use super::dependencies::FileDeps;
use super::generated_level::GeneratedLevel;
use super::line_index::LineIndex;
use super::resource_dir::FileOrigin;
use super::roots::Library;
use crate::picture;
use crate::puzzle::{Diagnostic, Location, Preview, Puzzle, audit};
use crate::script::{
    Diagnostics, Excerpt, FieldLine, Format, FoundPuzzles, PictureLoader, PuzzleLiteral, Script,
    ScriptForm,
};

/// The most characters of a name that a message shows. Only typed text is ever longer.
const MAX_DISPLAYED_CHARS: usize = 1000;

/// What messages call typed text that is too long to be shown, or has several lines.
const NAME_OF_TEXT: &str = "Text";

/// A pack needs this many levels for new ones to be made at three grades.
const FEWEST_LEVELS_FOR_ENDLESS: usize = 3;

/// Returns what messages call the source that `name` opens.
pub fn display_name(name: &str) -> &str {
    if name.trim_end().contains(['\n', '\r']) || name.chars().count() > MAX_DISPLAYED_CHARS {
        NAME_OF_TEXT
    } else {
        name
    }
}

/// What a [`PuzzleSource`] holds, with the format that reads it unless it is a script.
pub enum Contents {
    /// A Lua script that has been run, and has returned a puzzle or a pack.
    Script(Script),
    /// A picture, which this format turns into a puzzle.
    Picture(Format),
    /// A text that is one puzzle as a whole.
    WholeText(Format, String),
    /// A text with one puzzle on each line.
    Lines(Format, Arc<LineIndex>),
    /// A text in which the format has found puzzles of any number of lines.
    Found(Format, Arc<FoundPuzzles>),
}

/// An opened script, picture, other program's file or typed board, from which puzzles can be read.
/// One that holds several puzzles is a pack.
pub struct PuzzleSource {
    /// The name that opened the source, without any suffix such as `#7`.
    pub name: String,
    /// The source's file on disk, or `None` for a built-in puzzle or a typed board.
    pub path: Option<PathBuf>,
    /// Where the source's file was found, or `None` for a typed board.
    pub origin: Option<FileOrigin>,
    /// The script or text from which puzzles are read.
    pub(super) contents: Contents,
    /// The index of the puzzle that the name picked with `#`, or `None` if it had no such suffix.
    pub(super) picked: Option<usize>,
    /// The level that takes the place of the picked one, if the name has spelt one out.
    pub generated: Option<GeneratedLevel>,
    /// The library in which the puzzles' pictures are looked for.
    pub(super) library: Library,
    /// The record of the files that the source and its puzzles depend on.
    pub(super) deps: FileDeps,
}

impl PuzzleSource {
    /// Returns whether the source holds several puzzles, of which its name picked none.
    pub fn is_pack(&self) -> bool {
        self.picked.is_none() && self.puzzle_count() != 1
    }

    /// Returns the indices of the puzzles that were asked for: the picked one, or else all of them.
    pub fn indices(&self) -> Range<usize> {
        match self.picked {
            Some(index) => index..index + 1,
            None => 0..self.puzzle_count(),
        }
    }

    /// Returns the title that a script gives its pack, or else the source's file name.
    pub fn title(&self) -> String {
        if let Contents::Script(script) = &self.contents
            && let Some(title) = script.pack_title()
        {
            return title.to_owned();
        }
        self.name_without_folder()
    }

    /// Reads the one puzzle that was asked for. It is an error if a whole pack was.
    pub fn only_puzzle(&self) -> Result<Puzzle, Diagnostics> {
        if self.is_pack() {
            let name = display_name(&self.name);
            let count = self.puzzle_count();
            let message = format!("this is a pack: pick one of {name}#1 to {name}#{count}");
            return Err(Location::whole_file(name).diagnostic(message).into());
        }
        self.puzzle(self.indices().start)
    }

    /// Reads the puzzle at `index`, counted from 0, with its looks and pictures.
    pub fn puzzle(&self, index: usize) -> Result<Puzzle, Diagnostics> {
        self.read(index, Some(self.picture_loader()))
    }

    /// Reads the puzzle at `index`, and sends `names` the name of each picture that the puzzle asks
    /// for, whether now or when one of its hooks returns a look.
    pub fn puzzle_reporting_pictures(
        &self,
        index: usize,
        names: Sender<String>,
    ) -> Result<Puzzle, Diagnostics> {
        let load = self.picture_loader();
        let report_and_load = move |name: &str| {
            names.send(name.to_owned()).ok();
            load(name)
        };
        self.read(index, Some(Arc::new(report_and_load)))
    }

    /// Returns the names of the pictures that the source's puzzles use, as far as they load.
    pub fn picture_names(&self) -> BTreeSet<String> {
        let (name_sender, names) = mpsc::channel();
        for index in self.indices() {
            if let Ok(puzzle) = self.puzzle_reporting_pictures(index, name_sender.clone())
                && puzzle.looks.hooks.is_some()
            {
                // Only playing finds out which pictures the hooks for looks return.
                audit(&puzzle);
            }
        }
        names.try_iter().collect()
    }

    /// Returns the path, such as `rules/blocks.lua`, of each module that has been required so far.
    pub fn module_paths(&self) -> Vec<String> {
        self.deps.modules().into_keys().collect()
    }

    /// Reads the file of the picture that the source's puzzles call `name`.
    pub fn read_picture(&self, name: &str) -> Result<Cow<'static, [u8]>, String> {
        self.library
            .read_picture(name, self.origin.as_ref(), &self.deps)
    }

    /// Reads the puzzle at `index` for the editor, which draws it even if it cannot be played.
    pub fn preview(&self, index: usize) -> Result<Preview, Diagnostics> {
        let pictures = self.picture_loader();
        match &self.contents {
            Contents::Script(script) => script.preview(index, pictures),
            Contents::Picture(format)
            | Contents::WholeText(format, _)
            | Contents::Found(format, _)
            | Contents::Lines(format, _) => format.preview(&self.excerpt(index), pictures),
        }
    }

    /// Returns how the source's script holds its puzzles, or `None` if a format reads the source.
    pub fn script_form(&self) -> Option<ScriptForm> {
        self.script().map(Script::form)
    }

    /// Returns the source's script, or `None` if a format reads the source.
    pub fn script(&self) -> Option<&Script> {
        match &self.contents {
            Contents::Script(script) => Some(script),
            _ => None,
        }
    }

    /// Returns the loader of the pictures that the source's puzzles name.
    pub fn picture_loader(&self) -> PictureLoader {
        let library = self.library.clone();
        let origin = self.origin.clone();
        let deps = self.deps.clone();
        Arc::new(move |name| picture::load(&library.read_picture(name, origin.as_ref(), &deps)?))
    }

    /// Reads the puzzle at `index` without its looks, which is quicker.
    pub fn bare_puzzle(&self, index: usize) -> Result<Puzzle, Diagnostics> {
        match self.contents {
            // A picture that cannot be loaded is no puzzle, so it must be loaded all the same.
            Contents::Picture(_) => self.puzzle(index),
            _ => self.read(index, None),
        }
    }

    /// Converts the puzzle at `index` to Lua source. It is an error if the source is a script.
    pub fn literal(&self, index: usize) -> Result<PuzzleLiteral, Diagnostic> {
        match &self.contents {
            Contents::Script(_) => {
                Err(Location::whole_file(&self.name).diagnostic("this is a script already"))
            }
            Contents::Picture(format)
            | Contents::WholeText(format, _)
            | Contents::Found(format, _)
            | Contents::Lines(format, _) => format.literal(&self.excerpt(index)),
        }
    }

    /// Returns the name of each of the puzzle's fields, with the number of the line that it begins
    /// on. Returns `None` unless a format reads the whole text as one puzzle.
    pub fn field_lines(&self) -> Option<Vec<FieldLine>> {
        match &self.contents {
            Contents::WholeText(format, _) => Some(format.field_lines(&self.excerpt(0))),
            _ => None,
        }
    }

    /// Returns how many puzzles the source holds, whichever of them were asked for.
    pub fn puzzle_count(&self) -> usize {
        match &self.contents {
            Contents::Script(script) => script.puzzle_count(),
            Contents::Lines(_, lines) => lines.count(),
            Contents::Found(_, found) => found.puzzles.len(),
            Contents::Picture(_) | Contents::WholeText(..) => 1,
        }
    }

    /// Returns whether the source is a pack for which more levels can be generated.
    pub fn has_endless(&self) -> bool {
        let has_layout = |preview: Preview| {
            let mut layers = preview.layers.list.iter();
            layers.any(|layer| layer.varies && layer.text.is_some())
        };
        self.script_form() == Some(ScriptForm::Levels)
            && self.puzzle_count() >= FEWEST_LEVELS_FOR_ENDLESS
            && self.preview(0).is_ok_and(has_layout)
    }

    /// Makes the picked puzzle into a generated level.
    pub(super) fn replace_layout(&mut self, level: GeneratedLevel) -> Result<(), Diagnostics> {
        let location = Location::whole_file(display_name(&self.name));
        let index = self.indices().start;
        let Contents::Script(script) = &self.contents else {
            return Err(location
                .diagnostic("only a script has generated levels")
                .into());
        };
        // The name may come from a stranger, who must not choose other fields, such as pictures.
        let layers = self.preview(index)?.layers.list;
        for field in level.grids.keys() {
            if !layers.iter().any(|layer| layer.field == *field) {
                let message = format!("the generated level has '{field}', which is not a layer");
                return Err(location.diagnostic(message).into());
            }
        }
        let script = script.restart_with(index, level.overrides(&self.title()))?;
        self.contents = Contents::Script(script);
        self.generated = Some(level);
        Ok(())
    }

    /// Reads the puzzle at `index`, and names it. Without `pictures`, it gets no looks.
    fn read(&self, index: usize, pictures: Option<PictureLoader>) -> Result<Puzzle, Diagnostics> {
        let mut puzzle = match &self.contents {
            Contents::Script(script) => script.puzzle(index, pictures)?,
            Contents::Picture(format)
            | Contents::WholeText(format, _)
            | Contents::Found(format, _)
            | Contents::Lines(format, _) => format.puzzle(&self.excerpt(index), pictures)?,
        };
        // A picture that cannot be used is only a warning elsewhere, but here it is the puzzle.
        if matches!(self.contents, Contents::Picture(_)) && !puzzle.warnings.is_empty() {
            return Err(Diagnostics(puzzle.warnings));
        }

        if index == self.indices().start {
            puzzle.warnings.splice(..0, self.warnings());
        }

        let names = self.portable_names();
        let suffix = self.number_suffix(index);
        puzzle.metadata.is_built_in =
            self.path.is_none() && matches!(self.contents, Contents::Script(_));
        puzzle.metadata.address = names.address + &suffix;
        puzzle.metadata.public_name = match self.contents {
            // A puzzle of such a pack can be typed as a board, so the receiver needs no file.
            Contents::Lines(..) | Contents::Found(..) => self.excerpt(index).text,
            _ => names.public_name + &suffix,
        };
        if self.is_typed_pack() {
            puzzle.metadata.address = puzzle.metadata.public_name.clone();
        }
        Ok(puzzle)
    }

    fn is_typed_pack(&self) -> bool {
        self.path.is_none()
            && matches!(self.contents, Contents::Found(..))
            && self.puzzle_count() > 1
    }

    /// Returns the warnings about the text as a whole. They go with the first puzzle that was
    /// asked for, so that they are shown once.
    fn warnings(&self) -> Vec<Diagnostic> {
        match &self.contents {
            Contents::Found(_, found) => found.warnings.clone(),
            Contents::Lines(_, lines) if lines.first_skipped_line.is_some() => {
                let location = Location {
                    file: self.name.clone(),
                    line: lines.first_skipped_line,
                };
                vec![location.diagnostic("this line is taken to be a heading, and is skipped")]
            }
            _ => Vec::new(),
        }
    }

    /// Returns what a format is given to read the puzzle at `index`.
    fn excerpt(&self, index: usize) -> Excerpt {
        let mut excerpt = Excerpt {
            location: Location::whole_file(display_name(&self.name)),
            text: String::new(),
            file_name: None,
            number: None,
        };
        match &self.contents {
            Contents::WholeText(_, text) => excerpt.text = text.clone(),
            Contents::Lines(_, lines) => {
                if let Some(line) = lines.get(index) {
                    excerpt.text = line.text.to_owned();
                    excerpt.location.line = Some(line.number);
                }
            }
            Contents::Found(_, found) => {
                if let Some(puzzle) = found.puzzles.get(index) {
                    excerpt.text = puzzle.text.clone();
                    // A board that was typed on one line is its own name, and needs no line.
                    if self.path.is_some() || excerpt.location.file != self.name {
                        excerpt.location.line = Some(puzzle.line);
                    }
                }
            }
            Contents::Script(_) | Contents::Picture(_) => {}
        }
        if let Some(file_name) = self.path.as_deref().and_then(Path::file_name) {
            excerpt.file_name = Some(file_name.to_string_lossy().into_owned());
        }
        if self.puzzle_count() > 1 {
            excerpt.number = Some(index + 1);
        }
        excerpt
    }
}
