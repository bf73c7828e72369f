//! A puzzle's file, opened for the editor.

use std::io;
use std::path::{Path, PathBuf};

use super::rewrite::Literals;
use super::sketch::Sketch;
use crate::library::{FileDeps, Library, Loaded, PuzzleSource, Request};
use crate::library::{FileOrigin, PUZZLES};
use crate::puzzle::Location;
use crate::script::{self, Diagnostics};
use crate::store::files;
use crate::store::text::Storage;

const BLANK: &str = "templates/blank.lua";

#[derive(Clone)]
pub struct Document {
    library: Library,
    pub path: PathBuf,
    /// What opens it.
    pub request: Request,
    /// As they were read, unless the file is yet to be written.
    bytes: Option<Vec<u8>>,
    storage: Storage,
    literals: Literals,
    /// What the literals spell.
    sketch: Sketch,
    saved: Option<Sketch>,
    /// Whether the edits are to a layout that the file no longer has.
    pub has_diverged: bool,
}

fn diagnostic(path: &Path, cause: impl std::fmt::Display) -> Diagnostics {
    Location::whole_file(path.display().to_string())
        .diagnostic(cause.to_string())
        .into()
}

/// `stem.extension` in `folder` or, if that is taken, with a number.
fn free_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let numbered = |number| {
        folder.join(if number == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem}-{number}.{extension}")
        })
    };
    (1..)
        .map(numbered)
        .find(|path| !path.exists())
        .unwrap_or_default()
}

impl Document {
    /// With what the player should be told about where it is.
    pub fn open(
        library: &Library,
        request: &Request,
    ) -> Result<(Self, Option<String>), Diagnostics> {
        let volume = library.open(request, &FileDeps::default())?;
        let puzzle = volume.only_puzzle()?;
        let too_large = || {
            diagnostic(
                request.name.as_ref(),
                "the editor has only 61 letters for pieces",
            )
        };
        let sketch = Sketch::of(&puzzle).ok_or_else(too_large)?;
        let script = library.find_script(&volume.name, &FileDeps::default())?;
        let (own, built_in) = match (&script, &volume.path) {
            (Some((_, FileOrigin::BuiltIn(file))), _) => {
                (PUZZLES.bytes(file).map(Vec::from), Some(file))
            }
            (_, path) => (
                path.as_ref().and_then(|path| std::fs::read(path).ok()),
                None,
            ),
        };
        let path = built_in
            .map(|file| library.own_puzzles().map(|top| top.join(file)))
            .transpose()?
            .or(volume.path.clone());
        let found = own.zip(path).and_then(|(bytes, path)| {
            Self::read(library, request, &volume, path, bytes, sketch.clone())
        });
        match (found, built_in) {
            (Some(document), None) => Ok((document, None)),
            (Some(document), Some(file)) => {
                document
                    .copy_from(file)
                    .map_err(|error| diagnostic(&document.path, error))?;
                let note = format!("You are editing your own copy, {}", document.path.display());
                Ok((document, Some(note)))
            }
            (None, _) => {
                let title = puzzle.metadata.title.to_lowercase();
                let words = title
                    .split(|it: char| !it.is_alphanumeric())
                    .filter(|word| !word.is_empty())
                    .take(4);
                let stem = std::iter::once("my")
                    .chain(words)
                    .collect::<Vec<_>>()
                    .join("-")
                    .chars()
                    .take(40)
                    .collect::<String>();
                let converted = volume
                    .literal(volume.indices().start)
                    .map(|literal| script::script_of(&[literal], None));
                let document = converted
                    .ok()
                    .and_then(|text| Self::unwritten(library, &stem, text, Some(&sketch)).ok());
                let plugin = script.as_ref().filter(|_| {
                    puzzle
                        .board
                        .pieces()
                        .all(|it| puzzle.board[it].id.len() == 1)
                });
                let document = document.map_or_else(
                    || Self::copy(library, &stem, &sketch, plugin.map(|it| &*it.0.text)),
                    Ok,
                )?;
                let note = format!(
                    "This layout is not written out in a file. Saving makes a new one, {}",
                    document.path.display()
                );
                Ok((document, Some(note)))
            }
        }
    }

    pub fn blank(library: &Library) -> Result<Self, Diagnostics> {
        Self::unwritten(library, "my-puzzle", library.script(BLANK)?.text, None)
    }

    /// The blank script with `sketch` in it, and with the plugin of `original` if that takes such grids.
    fn copy(
        library: &Library,
        stem: &str,
        sketch: &Sketch,
        original: Option<&str>,
    ) -> Result<Self, Diagnostics> {
        let blank = Self::unwritten(library, stem, library.script(BLANK)?.text, None)?;
        let text = blank.text_with(sketch);
        let plugin = |text: &str| {
            Some(
                text[text.find("rules.")?..]
                    .split(['"', '\''])
                    .next()?
                    .to_owned(),
            )
        };
        let same_rules = original
            .and_then(plugin)
            .zip(plugin(&text))
            .map(|(theirs, own)| text.replace(&own, &theirs));
        let same_rules =
            same_rules.and_then(|text| Self::unwritten(library, stem, text, Some(sketch)).ok());
        let literals = Literals::in_script(text, None).unwrap_or(blank.literals.clone());
        Ok(same_rules
            .filter(|it| it.load(sketch).puzzle.is_ok())
            .unwrap_or(Self {
                literals,
                sketch: sketch.clone(),
                ..blank
            }))
    }

    fn unwritten(
        library: &Library,
        stem: &str,
        text: String,
        sketch: Option<&Sketch>,
    ) -> Result<Self, Diagnostics> {
        let path = free_path(&library.own_puzzles()?, stem, "lua");
        let read = || {
            let ((storage, text), request) = (
                Storage::read(text.as_bytes())?,
                Request::new(path.to_str()?),
            );
            let literals = Literals::in_script(text, None)?;
            let sketch = literals.spell(sketch.cloned().or_else(|| literals.bare_sketch())?)?;
            Some(Self {
                library: library.clone(),
                path: path.clone(),
                request,
                bytes: None,
                storage,
                literals,
                sketch,
                saved: None,
                has_diverged: false,
            })
        };
        read().ok_or_else(|| diagnostic(BLANK.as_ref(), "it must spell out a start"))
    }

    fn read(
        library: &Library,
        request: &Request,
        volume: &PuzzleSource,
        path: PathBuf,
        bytes: Vec<u8>,
        sketch: Sketch,
    ) -> Option<Self> {
        let ((storage, text), pick) = (
            Storage::read(&bytes)?,
            request.name.strip_prefix(&volume.name)?,
        );
        let literals = match volume.field_lines() {
            Some(lines) => Literals::in_lines(text, &lines, sketch.rows())?,
            None if Library::is_script(&path) => {
                Literals::in_script(text, pick.trim_start_matches('#').parse().ok())?
            }
            None => return None,
        };
        let request = Request {
            name: format!("{}{pick}", path.to_str()?),
            ..request.clone()
        };
        Some(Self {
            library: library.clone(),
            sketch: literals.spell(sketch)?,
            path,
            request,
            bytes: Some(bytes),
            storage,
            literals,
            saved: None,
            has_diverged: false,
        })
    }

    /// With the modules beside it that it names.
    fn copy_from(&self, built_in: &Path) -> io::Result<()> {
        let is_wanted = |file: &Path| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            file == built_in
                || file.parent() == built_in.parent()
                    && stem.starts_with('_')
                    && self.literals.text.contains(&*stem)
        };
        let copies = PUZZLES.built_in().filter(|(file, _)| is_wanted(file));
        let copies = copies.map(|(file, bytes)| {
            (
                self.path
                    .with_file_name(file.file_name().unwrap_or_default()),
                bytes,
            )
        });
        copies
            .filter(|(path, _)| !path.exists())
            .try_for_each(|(path, bytes)| files::replace(&path, bytes))
    }

    pub fn is_written(&self) -> bool {
        self.bytes.is_some()
    }

    pub fn has_fixed_slots(&self) -> bool {
        self.literals.has_fixed_slots()
    }

    fn text_with(&self, sketch: &Sketch) -> String {
        self.literals.rewritten(&self.sketch, sketch)
    }

    /// The puzzle as it would be if `sketch` were saved.
    pub fn load(&self, sketch: &Sketch) -> Loaded {
        self.library.load_into(
            &self.request,
            FileDeps::with_draft(self.path.clone(), self.text_with(sketch)),
        )
    }

    /// Returns the document as it then is, and what to tell the player. If the file has changed meanwhile, the
    /// layout goes into its new version or, if that has another layout too, into a file beside it.
    pub fn saved(&self, sketch: &Sketch) -> Result<(Self, String), Diagnostics> {
        let (mut document, mut note) = (self.clone(), "Saved");
        let on_disk = std::fs::read(&self.path).ok();
        if on_disk.is_some() && (on_disk != self.bytes || self.has_diverged) {
            let theirs = Self::open(&self.library, &self.request)
                .ok()
                .map(|(theirs, _)| theirs);
            if let Some(theirs) = theirs.filter(|it| {
                !self.has_diverged && it.path == self.path && it.sketch == *self.as_saved()
            }) {
                document = theirs;
            } else {
                let [stem, extension] = [self.path.file_stem(), self.path.extension()]
                    .map(|it| it.unwrap_or_default().to_string_lossy());
                document.path = free_path(
                    self.path.parent().unwrap_or(Path::new("")),
                    &format!("{stem}-edited"),
                    &extension,
                );
                document.request.name = self.request.name.replacen(
                    &*self.path.to_string_lossy(),
                    &document.path.to_string_lossy(),
                    1,
                );
                note = "The file has changed on disk and is kept. Yours is";
            }
        }
        let text = document.text_with(sketch);
        let bytes = document.storage.write(&text);
        files::replace(&document.path, &bytes)
            .map_err(|error| diagnostic(&document.path, format!("cannot be saved: {error}")))?;
        let note = format!("{note} {}", document.path.display());
        // Its spans stay those of the text that was read, from which every later version is made afresh.
        Ok((
            Self {
                bytes: Some(bytes),
                saved: Some(sketch.clone()),
                has_diverged: false,
                ..document
            },
            note,
        ))
    }

    /// What is on disk, or will be unless it is changed.
    pub fn as_saved(&self) -> &Sketch {
        self.saved.as_ref().unwrap_or(&self.sketch)
    }
}
