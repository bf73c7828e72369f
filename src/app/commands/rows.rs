//! Short ways to write a row of the table of commands.

use crate::app::command::{Command, CommandSpec, ScreenId};
use crate::ui::{Key, Shortcut};

/// A row with no keys, no button and no help.
pub fn row(name: &'static str, command: Command, screens: &[ScreenId]) -> CommandSpec {
    CommandSpec::new(name, command, screens)
}

/// The key of a character, with Control held down.
pub fn control(character: char) -> Shortcut {
    Shortcut::from(Key::Character(character)).with_control()
}

/// A key with Shift held down.
pub fn shift(key: Key) -> Shortcut {
    Shortcut::from(key).with_shift()
}
