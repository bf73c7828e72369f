//! One press of a key, and the bindings that it can trigger.

use super::keys::{Key, Shortcut};

/// One press of a key.
///
/// The shortcut, the text and the position differ on most keyboard layouts. On a Russian one, the
/// key that is the shortcut R types "к". On a French one, the shortcut A is at the position of Q.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// What the press means as a shortcut.
    pub shortcut: Shortcut,
    /// What the press types. It is empty for a key that types nothing.
    pub text: String,
    /// The character that a US keyboard has in the key's place, if it has one there.
    pub position: Option<char>,
    /// Whether the key is being held down, so that this is not its first press.
    pub is_repeat: bool,
}

impl KeyPress {
    /// The bindings that this press can trigger, the closest match first.
    pub fn matching_bindings(&self) -> Vec<Shortcut> {
        let mut keys = Vec::new();
        keys.extend(self.position.map(Key::Position));
        keys.push(self.shortcut.key);
        keys.extend(self.digit_without_shift().map(Key::Character));

        let modifiers = self.shortcut.modifiers;
        let mut bindings = Vec::new();
        for key in keys {
            bindings.extend(Shortcut { key, modifiers }.matching_bindings());
        }
        // A binding with the very modifiers that are held comes before any looser one.
        bindings.sort_by_key(|binding| binding.modifiers != modifiers);
        bindings
    }

    /// The digit on a key of the top row that types a sign unless Shift is held, as a French one does.
    fn digit_without_shift(&self) -> Option<char> {
        let Key::Character(typed) = self.shortcut.key else {
            return None;
        };
        let is_plain_sign = typed.is_ascii_punctuation() && !self.shortcut.modifiers.shift;
        self.position
            .filter(|position| is_plain_sign && position.is_ascii_digit())
    }
}

impl From<Key> for KeyPress {
    /// A first press on a US keyboard, with no modifiers.
    fn from(key: Key) -> Self {
        let character = match key {
            Key::Character(character) => Some(character),
            _ => None,
        };
        Self {
            shortcut: key.into(),
            text: character.map(String::from).unwrap_or_default(),
            position: character,
            is_repeat: false,
        }
    }
}
