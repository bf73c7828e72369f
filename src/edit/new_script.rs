//! Naming a new script, and choosing its rule plugin, for a layout that has no file to edit.

use std::path::{Path, PathBuf};

use crate::store::files;

/// The most words of a puzzle's title that go into a new file's name.
const MAX_TITLE_WORDS: usize = 4;

/// The most characters in a new file's name, without its extension.
const MAX_STEM_CHARS: usize = 40;

/// How the module name of every rule plugin begins.
const PLUGIN_PREFIX: &str = "rules.";

/// Turns a puzzle's title, such as `Red Door 3`, into a file stem, such as `my-red-door-3`.
pub fn stem_for_title(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let mut stem = "my".to_owned();
    for word in words.take(MAX_TITLE_WORDS) {
        stem.push('-');
        stem.push_str(word);
    }
    stem.chars().take(MAX_STEM_CHARS).collect()
}

/// Returns the path `stem.extension` in `folder` or, if that is taken, `stem-2.extension` and so
/// on.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    files::first_unused(|number| match number {
        1 => folder.join(format!("{stem}.{extension}")),
        _ => folder.join(format!("{stem}-{number}.{extension}")),
    })
}

/// Returns `script` with its rule plugin replaced by the one that `other_script` uses. Returns
/// `None` if either of them names no plugin.
pub fn with_plugin_of(script: &str, other_script: &str) -> Option<String> {
    let old_plugin = plugin_name(script)?;
    let new_plugin = plugin_name(other_script)?;
    Some(script.replace(old_plugin, new_plugin))
}

/// Guesses a script's rule plugin: the text from the first `rules.` up to the next quotation mark.
///
/// The script is not parsed, so a comment can mislead this. A script that is made with the guess
/// must be loaded to see whether it works.
fn plugin_name(script: &str) -> Option<&str> {
    let from_name = &script[script.find(PLUGIN_PREFIX)?..];
    let name_length = from_name.find(['"', '\'']).unwrap_or(from_name.len());
    Some(&from_name[..name_length])
}
