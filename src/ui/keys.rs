//! Keys and shortcuts, with their names on screen and in `settings.toml`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::geometry::Point;

/// One of the four arrow keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrow {
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
}

impl Arrow {
    /// The vector of length 1 along which the arrow points on screen.
    pub fn vector(self) -> Point {
        match self {
            Self::Up => Point::new(0.0, -1.0),
            Self::Down => Point::new(0.0, 1.0),
            Self::Left => Point::new(-1.0, 0.0),
            Self::Right => Point::new(1.0, 0.0),
        }
    }
}

/// A key that a shortcut can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// An arrow key.
    Arrow(Arrow),
    /// The Tab key.
    Tab,
    /// The Enter or Return key.
    Enter,
    /// The Escape key.
    Escape,
    /// The key that deletes backwards.
    Backspace,
    /// The key that deletes forwards.
    Delete,
    /// The Page Up key.
    PageUp,
    /// The Page Down key.
    PageDown,
    /// The Home key.
    Home,
    /// The End key.
    End,
    /// A function key, by its number.
    Function(u8),
    /// A letter in lower case, a digit, a sign or the space bar.
    Character(char),
    /// The key that lies where a US keyboard has this letter, whatever it types. It suits keys that
    /// form a shape, such as W, A, S and D.
    Position(char),
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Arrow(Arrow::Up) => write!(out, "↑"),
            Self::Arrow(Arrow::Down) => write!(out, "↓"),
            Self::Arrow(Arrow::Left) => write!(out, "←"),
            Self::Arrow(Arrow::Right) => write!(out, "→"),
            Self::Tab => write!(out, "Tab"),
            Self::Enter => write!(out, "Enter"),
            Self::Escape => write!(out, "Escape"),
            Self::Backspace => write!(out, "Backspace"),
            Self::Delete => write!(out, "Delete"),
            Self::PageUp => write!(out, "PgUp"),
            Self::PageDown => write!(out, "PgDn"),
            Self::Home => write!(out, "Home"),
            Self::End => write!(out, "End"),
            Self::Function(number) => write!(out, "F{number}"),
            Self::Character(' ') => write!(out, "Space"),
            Self::Character(',') => write!(out, "Comma"),
            Self::Character('.') => write!(out, "Full stop"),
            Self::Character(character) | Self::Position(character) => {
                write!(out, "{}", character.to_uppercase())
            }
        }
    }
}

/// The keys that have names in `settings.toml`, besides the function keys. Every other key is
/// written as its character.
const KEY_NAMES: [(&str, Key); 14] = [
    ("Up", Key::Arrow(Arrow::Up)),
    ("Down", Key::Arrow(Arrow::Down)),
    ("Left", Key::Arrow(Arrow::Left)),
    ("Right", Key::Arrow(Arrow::Right)),
    ("Tab", Key::Tab),
    ("Enter", Key::Enter),
    ("Escape", Key::Escape),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
    ("Home", Key::Home),
    ("End", Key::End),
    ("Space", Key::Character(' ')),
];

/// Other common names for keys, which are read but never written.
const KEY_ALIASES: [(&str, Key); 3] = [
    ("Return", Key::Enter),
    ("Esc", Key::Escape),
    ("Del", Key::Delete),
];

const FUNCTION_KEYS: RangeInclusive<u8> = 1..=12;

/// What is printed on the key that is held for shortcuts such as Undo.
const CONTROL_LABEL: &str = if cfg!(target_os = "macos") {
    "Cmd"
} else {
    "Ctrl"
};

impl Key {
    /// The key's name in `settings.toml`.
    fn name(self) -> String {
        match (KEY_NAMES.iter().find(|(_, key)| *key == self), self) {
            (Some((name, _)), _) => (*name).to_owned(),
            (None, Self::Character(character)) => character.to_ascii_uppercase().to_string(),
            (None, Self::Position(letter)) => format!("Key{}", letter.to_ascii_uppercase()),
            (None, _) => self.to_string(),
        }
    }

    /// The key that has this name in `settings.toml` or on screen, in any case.
    fn named(text: &str) -> Option<Self> {
        let named_keys = KEY_NAMES.iter().map(|&(_, key)| key);
        let characters = (b'!'..=b'~').map(|byte| Self::Character(char::from(byte)));
        let mut keys = named_keys
            .chain(FUNCTION_KEYS.map(Self::Function))
            .chain(characters.filter(|key| !matches!(key, Self::Character('A'..='Z'))))
            .chain(('a'..='z').map(Self::Position));
        let is_text = |name: &str| name.eq_ignore_ascii_case(text);
        let alias = KEY_ALIASES.iter().find(|(name, _)| is_text(name));
        match alias {
            Some(&(_, key)) => Some(key),
            None => keys.find(|key| is_text(&key.name()) || is_text(&key.to_string())),
        }
    }
}

/// The modifier keys that are held down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Whether Control is down, or Command on a Mac.
    pub control: bool,
    /// Whether Shift is down.
    pub shift: bool,
}

impl Modifiers {
    /// Both modifiers as the text before a key's name, such as `Ctrl+Shift+`.
    fn prefix(self, control_name: &str) -> String {
        let mut prefix = String::new();
        if self.control {
            prefix = format!("{control_name}+");
        }
        if self.shift {
            prefix.push_str("Shift+");
        }
        prefix
    }
}

/// A key together with its modifiers, such as Ctrl+Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// The key that is pressed.
    pub key: Key,
    /// The modifiers that are held down with the key.
    pub modifiers: Modifiers,
}

impl Shortcut {
    /// This shortcut with Control held down.
    pub fn with_control(mut self) -> Self {
        self.modifiers.control = true;
        self
    }

    /// This shortcut with Shift held down.
    pub fn with_shift(mut self) -> Self {
        self.modifiers.shift = true;
        self
    }

    /// The shortcut as it is written in `settings.toml`, which is the same on every system.
    pub fn name(self) -> String {
        format!("{}{}", self.modifiers.prefix("Ctrl"), self.key.name())
    }

    /// Whether two shortcuts are pressed in the same way on a US keyboard.
    pub fn is_same_on_us_keyboard(self, other: Self) -> bool {
        let by_character = |key| match key {
            Key::Position(letter) => Key::Character(letter),
            key => key,
        };
        self.modifiers == other.modifiers && by_character(self.key) == by_character(other.key)
    }

    /// The bindings that pressing this shortcut can trigger, the closest match first.
    ///
    /// Shift is optional because many signs cannot be typed without it. Control is optional on
    /// keys such as the arrows, which are often pressed just before it is released.
    pub fn matching_bindings(self) -> [Self; 3] {
        let mut without_shift = self;
        without_shift.modifiers.shift = false;
        let loosest = match self.key {
            Key::Character(_) | Key::Position(_) | Key::Tab | Key::Enter => without_shift,
            key => key.into(),
        };
        [self, without_shift, loosest]
    }
}

impl From<Key> for Shortcut {
    fn from(key: Key) -> Self {
        Self {
            key,
            modifiers: Modifiers::default(),
        }
    }
}

impl fmt::Display for Modifiers {
    /// Writes what comes before a key's name on screen, such as `Ctrl+`, or `Cmd+` on a Mac.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.prefix(CONTROL_LABEL))
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.modifiers, self.key)
    }
}

impl FromStr for Shortcut {
    type Err = String;

    /// Reads a shortcut such as `Ctrl+Shift+Z`. The error says what is wrong, for the player.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut modifiers = Modifiers::default();
        let mut rest = text.trim();
        while let Some((modifier, after)) = rest.split_once('+')
            && !after.is_empty()
        {
            match modifier.trim().to_lowercase().as_str() {
                "ctrl" | "control" | "cmd" => modifiers.control = true,
                "shift" => modifiers.shift = true,
                _ => {
                    return Err(format!(
                        "'{text}' can have only Ctrl and Shift before its key"
                    ));
                }
            }
            rest = after.trim();
        }
        match Key::named(rest) {
            // Shift makes such a key type another sign, and that is how its press arrives.
            Some(Key::Character(sign))
                if modifiers.shift && sign != ' ' && !sign.is_alphabetic() =>
            {
                Err(format!(
                    "in place of '{text}', write the sign that those keys type"
                ))
            }
            Some(key) => Ok(Self { key, modifiers }),
            None => Err(format!(
                "'{text}' is not a key such as \"J\", \"Space\", \"F3\" or \"Ctrl+Left\""
            )),
        }
    }
}
