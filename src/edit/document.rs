//! A puzzle's file, and the loading of other texts in its place.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::Layout;
use super::text::{
    FieldOwner, FileForm, GridText, LinesText, Notation, PuzzleText, ScriptText, merge,
};
use crate::library::{
    BUNDLED_SCRIPT, Bundle, FileDeps, LARGEST_SCRIPT, Library, PuzzleSource, Request,
};
use crate::puzzle::{Location, Puzzle};
use crate::script::{Diagnostics, FieldKey, Params};
use crate::store::decoding::{decode, normalise_line_ends};

/// A puzzle's file, opened for the editor. The file may not have been written yet.
#[derive(Clone)]
pub struct Document {
    /// Where the puzzle's modules and pictures are found.
    pub(super) library: Library,
    /// The document's file. That of a new puzzle is only where its script is run from.
    pub path: PathBuf,
    /// The params with which the puzzle is loaded.
    pub(super) params: Params,
    /// What kind of file the document has.
    pub(super) storage: Storage,
    /// The file's line ends and byte-order mark.
    pub(super) form: FileForm,
    /// The text that was last read, or given to be written. A new puzzle has its first text.
    pub saved: PuzzleText,
}

/// What kind of file a document has.
#[derive(Clone)]
pub enum Storage {
    /// A script or a text of the user's own.
    File,
    /// A bundle, of which the script is edited.
    Bundle,
    /// The user's copy of a built-in puzzle, which exists only while it differs from the original.
    CopyOfBuiltIn(Arc<BuiltIn>),
    /// None yet. The file gets its name when it is first saved.
    New,
}

/// The original of a built-in puzzle.
pub struct BuiltIn {
    /// The id that opens the puzzle.
    pub id: String,
    /// The original script.
    pub text: PuzzleText,
    /// The text of each module that a copy needs beside it, by its path there.
    pub modules: BTreeMap<PathBuf, String>,
}

/// One level, loaded to be drawn and edited.
pub struct LoadedLevel {
    /// The level with its real looks and its goal. It cannot be played.
    pub puzzle: Arc<Puzzle>,
    /// The level's layers.
    pub layout: Layout,
    /// The name of each field that the level has, whether that is written out or computed.
    pub field_names: Vec<String>,
}

impl Storage {
    /// Reads the bytes of the text that is edited, from the file at `path`.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Self::Bundle = self else {
            return fs::read(path);
        };
        let bundle = Bundle::open(path).map_err(|error| io::Error::other(error.message))?;
        let script = bundle
            .read(BUNDLED_SCRIPT, LARGEST_SCRIPT)
            .map_err(io::Error::other)?;
        Ok(script.unwrap_or_default())
    }
}

impl Document {
    /// Returns the document of the file at `path`, whose text is `text`.
    pub(super) fn new(
        library: &Library,
        path: PathBuf,
        params: Params,
        storage: Storage,
        text: String,
    ) -> Result<Self, Diagnostics> {
        let mut document = Self {
            library: library.clone(),
            path,
            params,
            storage,
            form: FileForm::PLAIN,
            saved: PuzzleText::Lines(LinesText::new(String::new())),
        };
        document.saved = document.index(text)?;
        Ok(document)
    }

    /// Returns the document of the file at `path`, which must exist.
    pub(super) fn read(
        library: &Library,
        path: PathBuf,
        params: Params,
        storage: Storage,
    ) -> Result<Self, Diagnostics> {
        let bytes = storage
            .read(&path)
            .map_err(|error| error_in(&path, format!("cannot be read: {error}")))?;
        let text = normalise_line_ends(&decode(&bytes));
        Ok(Self {
            form: FileForm::of(&bytes),
            ..Self::new(library, path, params, storage, text)?
        })
    }

    /// Returns the document as its file is now.
    pub(super) fn read_again(self) -> Result<Self, Diagnostics> {
        Self::read(&self.library, self.path, self.params, self.storage)
    }

    /// Returns whether the document is a new puzzle, which has no file yet.
    pub fn is_new(&self) -> bool {
        matches!(self.storage, Storage::New)
    }

    /// Returns the original text, if the document is a built-in puzzle or the user's copy of one.
    pub fn original(&self) -> Option<&PuzzleText> {
        match &self.storage {
            Storage::CopyOfBuiltIn(built_in) => Some(&built_in.text),
            Storage::File | Storage::Bundle | Storage::New => None,
        }
    }

    /// Returns whether `text` is the original of the built-in puzzle that the document is a copy
    /// of.
    pub fn is_original(&self, text: &PuzzleText) -> bool {
        self.original()
            .is_some_and(|original| original.as_str() == text.as_str())
    }

    /// Returns the request that opens a level as it was last saved, or `None` for a new puzzle.
    pub fn request(&self, level: usize) -> Option<Request> {
        let mut name = match &self.storage {
            Storage::New => return None,
            Storage::CopyOfBuiltIn(built_in) if !self.path.exists() => built_in.id.clone(),
            _ => self.path.display().to_string(),
        };
        let level_count = self.saved.level_count();
        if level_count > 1 {
            name += &format!("#{}", level_count.min(level + 1));
        }
        let params = self.params.clone();
        Some(Request { name, params })
    }

    /// Runs `text` as if it were the file, to find out where its levels or its grids are.
    pub fn index(&self, text: String) -> Result<PuzzleText, Diagnostics> {
        let source = self.open_quietly(&text, 0)?;
        if let Some(form) = source.script_form() {
            let count_levels = |code: &str| Some(self.open_quietly(code, 0).ok()?.puzzle_count());
            let script = ScriptText::new(text, form, source.puzzle_count());
            return Ok(script.with_list_confirmed(count_levels).into());
        }
        let field_lines = source.field_lines().unwrap_or_default();
        let mut lines = LinesText::new(text);
        for layer in source.preview(0)?.layers.list {
            if let Some(field_line) = field_lines.iter().find(|line| line.name == layer.field)
                && let Some(grid) = &layer.text
            {
                let rows = GridText::new(grid, Notation::default()).rows();
                lines.add_grid(&layer.field, field_line.line, rows.len());
            }
        }
        Ok(PuzzleText::Lines(lines))
    }

    /// Loads a level of `text` to be drawn and edited. It fails only if that cannot be drawn.
    pub fn preview(&self, text: &PuzzleText, level: usize) -> Result<LoadedLevel, Diagnostics> {
        let preview = self.open_quietly(text.as_str(), level)?.preview(level)?;
        // This calls the hooks for looks now, so that the window's thread need not.
        preview.puzzle.start_appearance();
        Ok(LoadedLevel {
            layout: Layout::of(&preview, text, level),
            puzzle: Arc::new(preview.puzzle),
            field_names: preview.field_names,
        })
    }

    /// Loads a level as it would be played if `text` were saved. Nothing is written.
    pub fn load(&self, text: &PuzzleText, level: usize) -> Result<Puzzle, Diagnostics> {
        let text = self.without_unused_looks(text, level);
        self.open(&self.library, text.as_str(), level)?
            .puzzle(level)
    }

    /// Opens `text` as if it had been saved, with `level` picked. What it prints is discarded.
    pub fn source(&self, text: &PuzzleText, level: usize) -> Result<PuzzleSource, Diagnostics> {
        self.open_quietly(self.without_unused_looks(text, level).as_str(), level)
    }

    /// Returns `base` with the changes of both `ours` and `theirs`. Returns `None` if they
    /// conflict, or would give a level a layout that it has in neither.
    pub(super) fn merge(
        &self,
        base: &str,
        ours: &PuzzleText,
        theirs: &PuzzleText,
    ) -> Option<PuzzleText> {
        let merged = self
            .index(merge(base, ours.as_str(), theirs.as_str())?)
            .ok()?;
        let layout = self.preview(&merged, 0).ok()?.layout;
        let field_names = layout.field_names();
        let layouts_of = |text: &PuzzleText| -> HashSet<u64> {
            let levels = 0..text.level_count();
            levels
                .map(|level| text.hash_of_fields(level, |name| field_names.contains(&name)))
                .collect()
        };
        let known_layouts = &layouts_of(ours) | &layouts_of(theirs);
        layouts_of(&merged)
            .is_subset(&known_layouts)
            .then_some(merged)
    }

    /// Returns `text` without the `looks` that a level has for pieces that it lacks, which would be
    /// errors. They are kept until the file is saved, in case the pieces are drawn again.
    pub(super) fn without_unused_looks(&self, text: &PuzzleText, level: usize) -> PuzzleText {
        let owner = FieldOwner::Level(level);
        let looks = FieldKey::Name("looks".into());
        let Some(script) = text
            .script()
            .ok()
            .filter(|script| script.has_own(owner, "looks"))
        else {
            return text.clone();
        };
        let Ok(loaded) = self.preview(text, level) else {
            return text.clone();
        };
        let mut script = script.clone();
        for id in script.written_keys(owner, std::slice::from_ref(&looks)) {
            if loaded.puzzle.board.piece_named(&id.to_string()).is_none()
                && let Ok(changed) = script.without(owner, &[looks.clone(), id])
            {
                script = changed;
            }
        }
        script.into()
    }

    /// Opens `text` as if it were the file, and discards whatever the script prints.
    pub(super) fn open_quietly(
        &self,
        text: &str,
        level: usize,
    ) -> Result<PuzzleSource, Diagnostics> {
        self.open(&self.library.silenced(), text, level)
    }

    /// Returns the modules that saving would write. A file that exists already is left as it is.
    pub(super) fn unwritten_modules(&self) -> BTreeMap<PathBuf, String> {
        let Storage::CopyOfBuiltIn(built_in) = &self.storage else {
            return BTreeMap::new();
        };
        let mut modules = built_in.modules.clone();
        modules.retain(|path, _| !path.exists());
        modules
    }

    fn open(
        &self,
        library: &Library,
        text: &str,
        level: usize,
    ) -> Result<PuzzleSource, Diagnostics> {
        let mut texts = self.unwritten_modules();
        texts.insert(self.path.clone(), text.to_owned());
        let request = Request {
            name: format!("{}#{}", self.path.display(), level + 1),
            params: self.params.clone(),
        };
        library.open(&request, &FileDeps::with_unsaved_texts(texts))
    }
}

/// Returns an error about a file as a whole.
pub fn error_in(file: &Path, cause: impl Display) -> Diagnostics {
    let location = Location::whole_file(file.display().to_string());
    location.diagnostic(cause.to_string()).into()
}
