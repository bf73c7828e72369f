//! Keys, key presses and shortcuts.

use std::fmt;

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
            Self::Character(character) => write!(out, "{}", character.to_uppercase()),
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

    /// The bindings that pressing this shortcut can trigger, the closest match first.
    ///
    /// Shift is optional because many signs cannot be typed without it. Control is optional on
    /// keys such as the arrows, which are often pressed just before it is released.
    pub fn matching_bindings(self) -> [Self; 3] {
        let mut without_shift = self;
        without_shift.modifiers.shift = false;
        let loosest = match self.key {
            Key::Character(_) | Key::Tab | Key::Enter => without_shift,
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

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.modifiers.control {
            write!(out, "Ctrl+")?;
        }
        if self.modifiers.shift {
            write!(out, "Shift+")?;
        }
        write!(out, "{}", self.key)
    }
}

/// One press of a key.
///
/// The shortcut and the text differ on most keyboard layouts: on a Russian one, the key that is
/// the shortcut R types "к".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// What the press means as a shortcut.
    pub shortcut: Shortcut,
    /// What the press types. It is empty for a key that types nothing.
    pub text: String,
    /// Whether the key is being held down, so that this is not its first press.
    pub is_repeat: bool,
}

impl From<Key> for KeyPress {
    /// A first press with no modifiers, which types the key's own character if it has one.
    fn from(key: Key) -> Self {
        let text = match key {
            Key::Character(character) => character.to_string(),
            _ => String::new(),
        };
        Self {
            shortcut: key.into(),
            text,
            is_repeat: false,
        }
    }
}
