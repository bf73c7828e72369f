//! The `[keys]` table of `settings.toml`, which gives other keys to commands. The store knows
//! neither the commands nor the keys, so both are plain text here.

use toml_edit::{Document, Item, TableLike};

use super::settings::{KEYS_TABLE, Setting, SettingsMistake, line_of_key};

/// The most entries that are read. It is well above the number of commands.
const MAX_BINDINGS: usize = 500;

/// The keys that the player wants for one command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyBinding {
    /// The command's name, such as `play.undo`.
    pub command: String,
    /// The keys, such as `Ctrl+Z`, which take the place of the command's own. There may be none.
    pub keys: Vec<String>,
    /// The line of the file that the entry is on, counted from 1.
    pub line: usize,
}

/// What was read from the `[keys]` table.
#[derive(Default)]
pub struct KeyBindings {
    /// The entries that have the right form, in the order of the file.
    pub bindings: Vec<KeyBinding>,
    /// What is wrong with the other entries.
    pub mistakes: Vec<SettingsMistake>,
}

impl KeyBindings {
    /// Reads the text of `settings.toml`. A syntax error gives no entries and no mistake, because
    /// `Settings::parse` reports it.
    pub fn parse(text: &str) -> Self {
        let mut read = Self::default();
        if let Ok(document) = Document::parse(text)
            && let Some(item) = document.get(KEYS_TABLE)
        {
            match item.as_table_like() {
                Some(table) => read.add_table(text, table, ""),
                None => {
                    let cause = "keys must be a table, which begins with the line [keys]".into();
                    let top = document.as_table();
                    let mistake = SettingsMistake::at_key(text, top, KEYS_TABLE, cause);
                    read.mistakes.push(mistake);
                }
            }
        }
        // TOML gathers the entries that begin alike, wherever they stand.
        read.bindings.sort_by_key(|binding| binding.line);
        read
    }

    /// Adds the entries of `table`. TOML reads `play.undo = …` as an entry of a table `play`, so
    /// the names of the tables on the way to an entry make up its `prefix`.
    fn add_table(&mut self, text: &str, table: &dyn TableLike, prefix: &str) {
        for (key, item) in table.iter() {
            let command = format!("{prefix}{key}");
            if let Some(inner) = item.as_table_like() {
                self.add_table(text, inner, &format!("{command}."));
                continue;
            }
            let count = self.bindings.len() + self.mistakes.len();
            if count > MAX_BINDINGS {
                return;
            }
            let line = line_of_key(text, table, key);
            match read_keys(&command, item) {
                _ if count == MAX_BINDINGS => {
                    let cause = format!("keys is past the limit of {MAX_BINDINGS} entries");
                    self.mistakes.push(SettingsMistake { line, cause });
                }
                Ok(keys) => self.bindings.push(KeyBinding {
                    command,
                    keys,
                    line,
                }),
                Err(cause) => self.mistakes.push(SettingsMistake { line, cause }),
            }
        }
    }
}

/// Reads one key, or a list of keys. The error says what is wrong, for the player.
fn read_keys(command: &str, item: &Item) -> Result<Vec<String>, String> {
    if Setting::ALL.iter().any(|setting| setting.name() == command) {
        return Err(format!(
            "{command} is a setting, and must come before [keys]"
        ));
    }
    let keys = match item.as_array() {
        Some(list) => list.iter().map(|key| key.as_str()).collect(),
        None => item.as_str().map(|key| vec![key]),
    };
    match keys {
        Some(keys) => Ok(keys.into_iter().map(String::from).collect()),
        None => Err(format!(
            r#"{command} must be a key in quotes, such as "J", or a list of them"#
        )),
    }
}
