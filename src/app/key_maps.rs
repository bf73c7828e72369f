//! The table of commands with the keys that the player has chosen.

use super::command::{CommandSpec, CommandTable, ScreenId};
use super::commands::{command_table, default_table};
use crate::puzzle::printable;
use crate::script::suggestion;
use crate::store::{KeyBinding, KeyBindings, MoveKeys, SettingsMistake};
use crate::ui::Shortcut;

/// What the choice of WASD changes, as the keys of some commands. Shuffle has to give up S.
const WASD_KEYS: [(&str, &[&str]); 9] = [
    ("play.move_up", &["KeyW", "Up"]),
    ("play.move_left", &["KeyA", "Left"]),
    ("play.move_down", &["KeyS", "Down"]),
    ("play.move_right", &["KeyD", "Right"]),
    ("play.select_up", &["Shift+Up", "Shift+KeyW"]),
    ("play.select_left", &["Shift+Left", "Shift+KeyA"]),
    ("play.select_down", &["Shift+Down", "Shift+KeyS"]),
    ("play.select_right", &["Shift+Right", "Shift+KeyD"]),
    ("play.shuffle", &["J"]),
];

/// A table of commands for each choice of the keys for moving, with the player's own keys in both.
pub struct KeyMaps {
    arrows: &'static CommandTable,
    wasd: &'static CommandTable,
    /// What is wrong with the player's own keys, in the order of the settings file.
    pub mistakes: Vec<SettingsMistake>,
}

impl KeyMaps {
    /// Makes the tables. They are never freed, so that widgets can borrow their labels, and so this
    /// is meant to be called once.
    pub fn new(own_keys: KeyBindings) -> Self {
        let mut arrows = default_table();
        let mut wasd = default_table();
        for (command, keys) in WASD_KEYS {
            rebind(&mut wasd, command, keys).expect("the keys of WASD are valid");
        }
        let mut mistakes = own_keys.mistakes;
        for KeyBinding {
            command,
            keys,
            line,
        } in own_keys.bindings
        {
            let result = rebind(&mut arrows, &command, &keys);
            if let Err(cause) = result.and(rebind(&mut wasd, &command, &keys)) {
                let cause = printable(&cause);
                mistakes.push(SettingsMistake { line, cause });
            }
        }
        mistakes.sort_by_key(|mistake| mistake.line);
        Self {
            arrows: Box::leak(Box::new(arrows)),
            wasd: Box::leak(Box::new(wasd)),
            mistakes,
        }
    }

    /// The table for one choice of the keys for moving.
    pub fn table(&self, move_keys: MoveKeys) -> &'static CommandTable {
        match move_keys {
            MoveKeys::Arrows => self.arrows,
            MoveKeys::Wasd => self.wasd,
        }
    }
}

/// Gives `keys` to the row that is named `command`, and takes them from every row that could apply
/// at the same time. The error says what is wrong, for the player.
fn rebind(table: &mut CommandTable, command: &str, keys: &[impl AsRef<str>]) -> Result<(), String> {
    let defaults = command_table();
    let Some(target) = defaults.named(command) else {
        let names: Vec<&str> = defaults.rows.iter().map(|row| row.name).collect();
        let advice = suggestion(command, &names);
        return Err(format!("there is no command '{command}'{advice}"));
    };
    let parsed = keys.iter().map(|key| key.as_ref().parse());
    let keys: Vec<Shortcut> = parsed.collect::<Result<_, _>>()?;
    for row in &mut table.rows {
        if row.name == command {
            row.set_keys(keys.clone());
        } else if share_a_screen(row, target) {
            let mut remaining = row.keys.clone();
            remaining.retain(|&old| !keys.iter().any(|new| new.is_same_on_us_keyboard(old)));
            row.set_keys(remaining);
        }
    }
    Ok(())
}

fn share_a_screen(first: &CommandSpec, second: &CommandSpec) -> bool {
    let is_general = |row: &CommandSpec| {
        let general = [ScreenId::EVERYWHERE, ScreenId::ANY_FULL_SCREEN];
        row.screens.iter().any(|screen| general.contains(screen))
    };
    let mut screens = first.screens.iter();
    is_general(first) || is_general(second) || screens.any(|screen| second.screens.contains(screen))
}
