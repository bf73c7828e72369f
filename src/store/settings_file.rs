//! `settings.toml`, which both the game and the user edit. The game changes one value at a time,
//! and leaves the rest of the file as it is.

use std::io;
use std::path::{Path, PathBuf};

use toml_edit::{Document, Item, Value};

use super::decoding::{decode, normalise_line_ends};
use super::files;
use super::handle::Store;
use super::key_bindings::KeyBindings;
use super::settings::{Setting, Settings, SettingsMistake};
use super::warnings::Warnings;
use super::writer::WriteJob;

const FILE_NAME: &str = "settings.toml";

/// The text that a new settings file starts with.
const TEMPLATE: &str = r#"# Slidebox's settings. They are read when it starts.

theme = "system"     # "light", "dark" or "system"
animation = 1.0      # speed, from 0.1 to 10; 0 for none
numbers = "puzzle"   # badges on pictures: true, false, or as the "puzzle" has it
window = "1040x700"  # in points
volume = 50          # from 0 to 100
muted = false
tenths = false       # whether the clock shows tenths of a second
move_keys = "arrows" # or "wasd"
hover = false        # whether tiles move when the pointer touches them

# To change keys, add what `slidebox key-bindings` prints to the end of this file.
"#;

/// The most mistakes in the file that the user is warned of at once.
const MAX_WARNINGS: usize = 3;

/// The size limit for the file, in bytes.
const LARGEST_FILE: u64 = 1 << 20;

impl Store {
    /// Returns the path of `settings.toml`, whether or not the file exists.
    pub fn settings_path(&self) -> PathBuf {
        self.folders.config.join(FILE_NAME)
    }

    /// Reads the settings, and warns of the first few mistakes in their file. Returns the defaults
    /// if the file is missing, cannot be read, or has a syntax error.
    pub fn settings(&self) -> Settings {
        let path = self.settings_path();
        let text = read_text(&path).unwrap_or_else(|error| {
            if error.kind() == io::ErrorKind::FileTooLarge {
                self.warnings.add(format!("⚠ {}: {error}", path.display()));
            }
            String::new()
        });
        let (settings, mistakes) = Settings::parse(&text);
        self.warn_of_mistakes(&mistakes);
        settings
    }

    /// Reads the keys that the player has given to commands.
    pub fn key_bindings(&self) -> KeyBindings {
        KeyBindings::parse(&read_text(&self.settings_path()).unwrap_or_default())
    }

    /// Warns of the first few of some mistakes in `settings.toml`. Only the first warning has the
    /// file's folder, so that they all fit on screen.
    pub fn warn_of_mistakes(&self, mistakes: &[SettingsMistake]) {
        let mut path = self.settings_path();
        for mistake in mistakes.iter().take(MAX_WARNINGS) {
            self.warnings.add(warning_for(&path, mistake));
            path = FILE_NAME.into();
        }
        if mistakes.len() > MAX_WARNINGS {
            let others = mistakes.len() - MAX_WARNINGS;
            self.warnings.add(format!("⚠ And {others} more."));
        }
    }

    /// Saves the value that `settings` has for `setting`, in the background.
    ///
    /// A file with a syntax error is left untouched, and the user is warned once that the change
    /// is not saved.
    pub fn save_setting(&self, settings: Settings, setting: Setting) {
        let path = self.settings_path();
        let value = settings.toml_value(setting);
        let warnings = self.warnings.clone();
        self.writer.queue(WriteJob {
            folder: self.folders.config.clone(),
            target: format!("setting {}", setting.name()),
            write: Box::new(move || write_value(&path, setting, &value, &warnings)),
        });
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    let bytes = files::read(path, LARGEST_FILE)?;
    Ok(normalise_line_ends(&decode(&bytes)))
}

fn warning_for(path: &Path, mistake: &SettingsMistake) -> String {
    format!("⚠ {}:{}: {}", path.display(), mistake.line, mistake.cause)
}

fn write_value(
    path: &Path,
    setting: Setting,
    value: &Value,
    warnings: &Warnings,
) -> io::Result<()> {
    let old_text = if path.exists() {
        read_text(path)?
    } else {
        TEMPLATE.to_owned()
    };
    match with_value(&old_text, setting, value.clone()) {
        Ok(new_text) => files::replace(path, new_text.as_bytes()),
        Err(mut mistake) => {
            mistake.cause += ". Your change is not saved, and lasts only until you quit.";
            warnings.add_once(warning_for(path, &mistake));
            // An error would have the write tried again, over whatever the user has typed by then.
            Ok(())
        }
    }
}

/// Returns `text` with one value replaced or added. A comment beside the old value stays.
fn with_value(text: &str, setting: Setting, mut value: Value) -> Result<String, SettingsMistake> {
    let key = setting.name();
    let parsed = Document::parse(text).map_err(|error| SettingsMistake::syntax(text, &error))?;
    if parsed.get(key).is_some_and(|item| !item.is_value()) {
        // Putting a value in place of a table would delete everything in the table.
        let cause = setting.wrong_value_message();
        return Err(SettingsMistake::at_key(text, parsed.as_table(), key, cause));
    }

    let mut document = parsed.into_mut();
    match document.get_mut(key).and_then(Item::as_value_mut) {
        Some(old_value) => {
            *value.decor_mut() = old_value.decor().clone();
            *old_value = value;
        }
        None => document[key] = Item::Value(value),
    }
    Ok(document.to_string())
}
