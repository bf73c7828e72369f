//! Writes a document's text to its file, and names that file if it is new.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::document::{Document, Storage};
use crate::library::{Bundle, FileDeps, FileOrigin, LARGEST_SCRIPT, pictures};
use crate::script::ScriptForm;
use crate::store::files;

/// The most words of a puzzle's title that go into a new file's name.
const MAX_TITLE_WORDS: usize = 4;

/// The most characters in a new file's name, without its extension.
const MAX_STEM_CHARS: usize = 40;

/// How the name of every new file begins. It keeps the file from hiding a built-in puzzle.
const NEW_FILE_PREFIX: &str = "my";

impl Document {
    /// Writes the text `saved` to the file, and returns a message that says what was done.
    pub(super) fn write(&mut self) -> io::Result<String> {
        if self.is_original(&self.saved) {
            if self.path.exists() {
                fs::remove_file(&self.path)?;
            }
            return Ok("The built-in puzzle is as it was".to_owned());
        }
        let contents = self.file_contents()?;
        if self.is_new() {
            self.path = self.prepare_new_file()?;
            self.storage = Storage::File;
        }
        let backup = match self.storage {
            Storage::Bundle => None,
            _ => back_up_unless_utf_8(&self.path)?,
        };
        self.write_modules()?;
        files::replace(&self.path, &contents)?;

        let mut message = format!("Saved {}", self.path.display());
        if let Some(backup) = backup {
            message += &format!(" as UTF-8. The original is kept as {}", backup.display());
        }
        Ok(message)
    }

    /// Does what [`Document::write`] does, but to a new file: `a-edited.lua` in place of `a.lua`.
    pub(super) fn write_beside(&mut self) -> io::Result<String> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        let new_path =
            files::unused_path(folder_of(&self.path), &format!("{stem}-edited"), &extension);
        self.write_modules()?;
        files::create(&new_path, &self.file_contents()?)?;

        self.path = new_path;
        if self.original().is_some() {
            self.storage = Storage::File;
        }
        Ok(format!(
            "The file has changed on disk and is kept. Yours is {}",
            self.path.display()
        ))
    }

    /// Returns the path of a new puzzle's file, which is named after its title. A puzzle that needs
    /// modules from its folder stays there. Any other goes among the user's puzzles, with copies of
    /// its pictures.
    fn prepare_new_file(&self) -> io::Result<PathBuf> {
        let source = self
            .open_quietly(self.saved.as_str(), 0)
            .map_err(io::Error::other)?;
        let first_level = source.preview(0).map_err(io::Error::other)?;
        let stem = match source.script_form() {
            Some(ScriptForm::Levels | ScriptForm::List) => stem_for_title(&source.title()),
            _ => stem_for_title(&first_level.puzzle.metadata.title),
        };
        let picture_names = source.picture_names();

        let folder = folder_of(&self.path);
        let own_puzzles = self.library.own_puzzles().map_err(io::Error::other)?;
        let needs_module = source
            .module_paths()
            .iter()
            .any(|module| folder.join(module).exists());
        if needs_module || folder.starts_with(&own_puzzles) {
            return Ok(files::unused_path(folder, &stem, "lua"));
        }
        let new_folder = self.copy_pictures(&picture_names, &own_puzzles, &stem)?;
        Ok(files::unused_path(&new_folder, &stem, "lua"))
    }

    /// Copies those of the pictures that are beside the script into a new folder in `parent`, and
    /// returns that folder. If there are none, it returns `parent`.
    fn copy_pictures(
        &self,
        names: &BTreeSet<String>,
        parent: &Path,
        stem: &str,
    ) -> io::Result<PathBuf> {
        let origin = FileOrigin::Disk(self.path.clone());
        let new_folder = files::first_unused(|number| match number {
            1 => parent.join(stem),
            _ => parent.join(format!("{stem}-{number}")),
        });
        let mut folder = parent;
        for name in names {
            if let Ok(path) = pictures::relative(name)
                && let Ok(Some(bytes)) = pictures::read_beside(&origin, &path, &FileDeps::default())
            {
                files::replace(&new_folder.join(path), &bytes)?;
                folder = &new_folder;
            }
        }
        Ok(folder.to_owned())
    }

    fn write_modules(&self) -> io::Result<()> {
        for (path, text) in self.unwritten_modules() {
            files::create(&path, text.as_bytes())?;
        }
        Ok(())
    }

    fn file_contents(&self) -> io::Result<Vec<u8>> {
        let bytes = self.form.encode(self.saved.as_str());
        if bytes.len() as u64 > LARGEST_SCRIPT {
            return Err(io::Error::other(
                "it would be past the limit of 1 MiB for a script",
            ));
        }
        let Storage::Bundle = self.storage else {
            return Ok(bytes);
        };
        Bundle::open(&self.path)
            .map_err(io::Error::other)?
            .with_script(&bytes)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// Turns a puzzle's title, such as `Red Door 3`, into a file stem, such as `my-red-door-3`.
fn stem_for_title(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .skip_while(|&word| word == NEW_FILE_PREFIX);
    let mut stem = NEW_FILE_PREFIX.to_owned();
    for word in words.take(MAX_TITLE_WORDS) {
        stem.push('-');
        stem.push_str(word);
    }
    stem.chars().take(MAX_STEM_CHARS).collect()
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
    let backup = files::unused_path(folder_of(path), &stem, "original");
    files::replace(&backup, &bytes)?;
    Ok(Some(backup))
}
