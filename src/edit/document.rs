//! A puzzle's file, opened for the editor.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::layout_text::{FieldPlace, LayoutText};
use super::new_script::{stem_for_title, unused_path, with_plugin_of};
use super::sketch::Sketch;
use crate::library::{
    FileDeps, FileOrigin, Library, Loaded, PUZZLES, PuzzleSource, Request, ScriptFile,
};
use crate::puzzle::{Location, Puzzle};
use crate::script::{self, Diagnostics};
use crate::store::decoding::{BYTE_ORDER_MARK, decode};
use crate::store::files;

/// The script, within `scripts/`, from which a new puzzle starts.
const BLANK_TEMPLATE: &str = "templates/blank.lua";

/// A puzzle's file, opened for the editor. The file may not have been written yet.
#[derive(Clone)]
pub struct Document {
    library: Library,
    /// The file that the document is saved to.
    pub path: PathBuf,
    /// The request that opens the document's puzzle, once it has been saved.
    pub request: Request,
    /// The file's bytes when it was last read or saved, or `None` if it has not been written yet.
    bytes_on_disk: Option<Vec<u8>>,
    /// For the user's copy of a built-in puzzle, the text of each module that must be saved beside
    /// it, by path. `None` for any other document.
    built_in_modules: Option<BTreeMap<PathBuf, String>>,
    /// The text as it was first read. Every version that is saved is made afresh from this one.
    original_text: LayoutText,
    /// The layout that `original_text` spells out.
    original_sketch: Sketch,
    /// The layout that was saved last, or `None` if none has been since the document was opened.
    saved_sketch: Option<Sketch>,
    /// Whether the edits in progress were made to a layout that the file no longer has.
    pub has_diverged: bool,
}

/// The document in which a puzzle is edited, which may not be the puzzle's own file.
pub struct EditTarget {
    /// The document that edits are saved to.
    pub document: Document,
    /// A message that tells the player where saves will go, or `None` if to the puzzle's own file.
    pub message: Option<String>,
}

/// A document that has just been saved.
pub struct SavedDocument {
    /// The document as it is after the save. Its path may have changed.
    pub document: Document,
    /// A message that tells the player which file was written.
    pub message: String,
}

impl Document {
    /// Opens the puzzle that `request` names for editing.
    ///
    /// A built-in puzzle gets a copy in the user's folder, and a puzzle whose layout is not written
    /// out in its file gets a new script. Neither is written until it is saved.
    pub fn open(library: &Library, request: &Request) -> Result<EditTarget, Diagnostics> {
        let source = library.open(request, &FileDeps::default())?;
        let puzzle = source.only_puzzle()?;
        let Some(sketch) = Sketch::of(&puzzle) else {
            let cause = "the editor has only 61 letters for pieces";
            return Err(error_in(request.name.as_ref(), cause));
        };
        let script = library.find_script(&source.name, &FileDeps::default())?;
        let opened = OpenedPuzzle {
            library,
            request,
            source,
            puzzle,
            sketch,
            script,
        };

        if let Some(built_in_path) = opened.built_in_path() {
            if let Some(document) = opened.copy_of_built_in(built_in_path)? {
                let path = document.path.display();
                let message = format!("Saving makes your own copy, {path}");
                return Ok(EditTarget {
                    document,
                    message: Some(message),
                });
            }
        } else if let Some(document) = opened.edit_in_place() {
            return Ok(EditTarget {
                document,
                message: None,
            });
        }

        let document = opened.make_new_script()?;
        let message = format!(
            "This layout is not written out in a file. Saving makes a new one, {}",
            document.path.display()
        );
        Ok(EditTarget {
            document,
            message: Some(message),
        })
    }

    /// Returns a document with an empty board, which will be saved in the user's folder.
    pub fn blank(library: &Library) -> Result<Self, Diagnostics> {
        Self::from_blank_template(library, "my-puzzle")
    }

    /// Returns whether the document has a file yet.
    pub fn is_written(&self) -> bool {
        self.bytes_on_disk.is_some()
    }

    /// Returns whether the document's path was picked only because no file has it yet.
    pub fn has_provisional_path(&self) -> bool {
        !self.is_written() && self.built_in_modules.is_none()
    }

    /// Returns whether the slots cannot be edited, because the script computes them or the file's
    /// format has none.
    pub fn has_fixed_slots(&self) -> bool {
        self.original_text.slots == FieldPlace::Fixed
    }

    /// Returns the layout that is on disk or, if there is no file yet, the one that it began with.
    pub fn as_saved(&self) -> &Sketch {
        self.saved_sketch.as_ref().unwrap_or(&self.original_sketch)
    }

    /// Loads the puzzle as it would be if `sketch` were saved. Nothing is written.
    pub fn load(&self, sketch: &Sketch) -> Loaded {
        let mut texts = self.unwritten_modules();
        texts.insert(self.path.clone(), self.text_with(sketch));
        let deps = FileDeps::with_overrides(texts);
        self.library.load_into(&self.request, deps)
    }

    /// Saves `sketch` to the file, in UTF-8. A layout that would not load is refused.
    ///
    /// If the file has changed on disk, the layout goes into its new version. If that version has
    /// another layout too, it is left alone and the layout goes into a new file beside it.
    pub fn save(&self, sketch: &Sketch) -> Result<SavedDocument, Diagnostics> {
        let mut document = self.clone();
        let mut message = "Saved";
        if self.has_changed_on_disk() {
            if let Some(reopened) = self.reopen_if_same_layout() {
                document = reopened;
            } else {
                document.switch_to_file_beside();
                message = "The file has changed on disk and is kept. Yours is";
            }
        }

        document.check_that_it_loads(sketch)?;
        let not_saved = |error| error_in(&document.path, format!("cannot be saved: {error}"));
        let backup = back_up_unless_utf_8(&document.path).map_err(not_saved)?;
        for (path, text) in document.unwritten_modules() {
            files::create(&path, text.as_bytes()).map_err(not_saved)?;
        }
        let bytes = document.text_with(sketch).into_bytes();
        files::replace(&document.path, &bytes).map_err(not_saved)?;
        document.bytes_on_disk = Some(bytes);
        document.saved_sketch = Some(sketch.clone());
        document.has_diverged = false;

        let mut message = format!("{message} {}", document.path.display());
        if let Some(backup) = backup {
            message += &format!(" as UTF-8. The original is kept as {}", backup.display());
        }
        Ok(SavedDocument { document, message })
    }

    fn from_blank_template(library: &Library, stem: &str) -> Result<Self, Diagnostics> {
        let template = library.script(BLANK_TEMPLATE)?;
        Self::unwritten(library, stem, template.text, None)
    }

    /// Returns a document for the new script `text`, to be saved as `stem` in the user's folder.
    /// The script must spell out `sketch`. If that is `None`, its start is taken as it is written.
    fn unwritten(
        library: &Library,
        stem: &str,
        text: String,
        sketch: Option<&Sketch>,
    ) -> Result<Self, Diagnostics> {
        let path = unused_path(&library.own_puzzles()?, stem, "lua");
        let unusable = || error_in(BLANK_TEMPLATE.as_ref(), "it must spell out a start");
        let request = Request::new(path.to_str().ok_or_else(unusable)?);
        let text = LayoutText::in_script(text, None).ok_or_else(unusable)?;
        let sketch = match sketch {
            Some(sketch) => sketch.clone(),
            None => text.start_only().ok_or_else(unusable)?,
        };
        Ok(Self {
            library: library.clone(),
            path,
            request,
            bytes_on_disk: None,
            built_in_modules: None,
            original_sketch: text.as_written(sketch).ok_or_else(unusable)?,
            original_text: text,
            saved_sketch: None,
            has_diverged: false,
        })
    }

    fn check_that_it_loads(&self, sketch: &Sketch) -> Result<(), Diagnostics> {
        let error = match self.load(sketch).puzzle {
            Ok(puzzle) => puzzle.deal(puzzle.seed(None, 0)).err(),
            Err(errors) => errors.0.into_iter().next(),
        };
        let Some(error) = error else {
            return Ok(());
        };
        let cause = error.message;
        let message = format!("this layout stays a draft, because it would not load: {cause}");
        Err(error_in(&self.path, message))
    }

    /// Returns the modules that saving would write. A file that exists already is left as it is.
    fn unwritten_modules(&self) -> BTreeMap<PathBuf, String> {
        let mut modules = self.built_in_modules.clone().unwrap_or_default();
        modules.retain(|path, _| !path.exists());
        modules
    }

    fn text_with(&self, sketch: &Sketch) -> String {
        self.original_text.rewritten(&self.original_sketch, sketch)
    }

    /// Returns whether simply writing the file would lose someone else's changes to it.
    fn has_changed_on_disk(&self) -> bool {
        match fs::read(&self.path) {
            Ok(bytes) => self.has_diverged || Some(bytes) != self.bytes_on_disk,
            Err(_) => false,
        }
    }

    /// Opens the file's present version, unless its layout is not the one that was being edited.
    fn reopen_if_same_layout(&self) -> Option<Self> {
        let reopened = Self::open(&self.library, &self.request).ok()?.document;
        let is_same_layout = !self.has_diverged && reopened.original_sketch == *self.as_saved();
        if reopened.path != self.path || !is_same_layout {
            return None;
        }
        Some(reopened)
    }

    /// Changes the document's path from `a.lua` to an unused one such as `a-edited.lua`.
    fn switch_to_file_beside(&mut self) {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        let new_path = unused_path(folder, &format!("{stem}-edited"), &extension);

        // The request's name is the path, followed by any suffix such as `#7`.
        let old_name = self.path.to_string_lossy();
        let suffix = self.request.name.strip_prefix(&*old_name).unwrap_or("");
        self.request.name = format!("{}{suffix}", new_path.display());
        self.path = new_path;
    }
}

/// A puzzle that has been loaded, and from which a document is about to be made.
struct OpenedPuzzle<'a> {
    library: &'a Library,
    request: &'a Request,
    source: PuzzleSource,
    puzzle: Puzzle,
    sketch: Sketch,
    /// The puzzle's script, or `None` if a format read the puzzle.
    script: Option<ScriptFile>,
}

impl OpenedPuzzle<'_> {
    /// Returns the puzzle's path within the built-in `puzzles/`, or `None` if it is not built in.
    fn built_in_path(&self) -> Option<&Path> {
        match &self.script.as_ref()?.origin {
            FileOrigin::BuiltIn(path) => Some(path),
            FileOrigin::Disk(_) => None,
        }
    }

    /// Returns a document for the puzzle's own file, or `None` if its layout cannot be edited
    /// there.
    fn edit_in_place(&self) -> Option<Document> {
        let path = self.source.path.clone()?;
        let bytes = fs::read(&path).ok()?;
        self.document_for_file(path, bytes)
    }

    /// Returns a document for a copy of a built-in puzzle in the user's folder, or `None` if its
    /// layout could not be edited there.
    fn copy_of_built_in(&self, built_in_path: &Path) -> Result<Option<Document>, Diagnostics> {
        let path = self.library.own_puzzles()?.join(built_in_path);
        let (Some(script), Some(bytes)) = (&self.script, PUZZLES.built_in_bytes(built_in_path))
        else {
            return Ok(None);
        };
        let mut modules = BTreeMap::new();
        for (module_path, text) in self.library.modules_beside(script, &self.request.params) {
            modules.insert(path.with_file_name(module_path), text);
        }
        let document = self.document_for_file(path, bytes.to_vec());
        Ok(document.map(|document| Document {
            bytes_on_disk: None,
            built_in_modules: Some(modules),
            ..document
        }))
    }

    /// Returns a document for a file that has `bytes`, or `None` unless they spell out the layout.
    fn document_for_file(&self, path: PathBuf, bytes: Vec<u8>) -> Option<Document> {
        let text = editable_text(&bytes);
        let number_suffix = self.request.name.strip_prefix(&self.source.name)?;
        let text = if let Some(field_lines) = self.source.field_lines() {
            LayoutText::in_lines(text, &field_lines, self.sketch.rows())?
        } else if Library::is_script(&path) {
            let pack_number = number_suffix.trim_start_matches('#').parse().ok();
            LayoutText::in_script(text, pack_number)?
        } else {
            return None;
        };
        let request = Request {
            name: format!("{}{number_suffix}", path.to_str()?),
            params: self.request.params.clone(),
        };
        Some(Document {
            library: self.library.clone(),
            path,
            request,
            bytes_on_disk: Some(bytes),
            built_in_modules: None,
            original_sketch: text.as_written(self.sketch.clone())?,
            original_text: text,
            saved_sketch: None,
            has_diverged: false,
        })
    }

    /// Returns a document for a new script with the puzzle's layout, and as much else of the
    /// puzzle as can be carried over.
    fn make_new_script(&self) -> Result<Document, Diagnostics> {
        let stem = stem_for_title(&self.puzzle.metadata.title);
        if let Some(document) = self.converted_to_script(&stem) {
            return Ok(document);
        }

        let mut document = Document::from_blank_template(self.library, &stem)?;
        let text = document.text_with(&self.sketch);
        if let Some(with_own_plugin) = self.with_own_plugin(&stem, &text) {
            return Ok(with_own_plugin);
        }
        if let Some(text) = LayoutText::in_script(text, None) {
            document.original_text = text;
        }
        document.original_sketch = self.sketch.clone();
        Ok(document)
    }

    /// Returns a document for the script that `slidebox convert` would write. Returns `None` if
    /// the puzzle is a script already, or the result does not spell out its layout.
    fn converted_to_script(&self, stem: &str) -> Option<Document> {
        let literal = self.source.literal(self.source.indices().start).ok()?;
        let text = script::write_script(&[literal], None);
        Document::unwritten(self.library, stem, text, Some(&self.sketch)).ok()
    }

    /// Returns a document for the script `text`, changed to use the puzzle's own rule plugin.
    /// Returns `None` if that plugin does not take the layout as a grid of marks.
    fn with_own_plugin(&self, stem: &str, text: &str) -> Option<Document> {
        let board = &self.puzzle.board;
        let every_id_is_one_letter = board.pieces().all(|piece| board[piece].id.len() == 1);
        if !every_id_is_one_letter {
            return None;
        }
        let text = with_plugin_of(text, &self.script.as_ref()?.source.text)?;
        let document = Document::unwritten(self.library, stem, text, Some(&self.sketch)).ok()?;
        if document.load(&self.sketch).puzzle.is_err() {
            return None;
        }
        Some(document)
    }
}

/// Copies the file at `path` if it exists and is not UTF-8, and returns the copy's path.
///
/// The encoding of such a file is only a guess, so saving it as UTF-8 could garble its text. The
/// copy's name begins with `_`, which keeps it out of the gallery.
fn back_up_unless_utf_8(path: &Path) -> io::Result<Option<PathBuf>> {
    let Ok(bytes) = fs::read(path) else {
        return Ok(None);
    };
    if str::from_utf8(&bytes).is_ok() {
        return Ok(None);
    }
    let stem = format!("_{}", path.file_name().unwrap_or_default().display());
    let backup = unused_path(path.parent().unwrap_or(Path::new("")), &stem, "original");
    files::replace(&backup, &bytes)?;
    Ok(Some(backup))
}

/// Decodes a file for editing, with its line ends and any UTF-8 byte-order mark.
fn editable_text(bytes: &[u8]) -> String {
    let text = decode(bytes);
    if bytes.starts_with(BYTE_ORDER_MARK.to_string().as_bytes()) {
        format!("{BYTE_ORDER_MARK}{text}")
    } else {
        text.into_owned()
    }
}

fn error_in(file: &Path, cause: impl Display) -> Diagnostics {
    let location = Location::whole_file(file.display().to_string());
    location.diagnostic(cause.to_string()).into()
}
