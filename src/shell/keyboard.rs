//! Works out what a key press types and which shortcut it is, on any keyboard layout.

use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::app::Event;
use crate::ui::{Arrow, Key, KeyPress, Modifiers, Shortcut};

/// The character that each key has on a US keyboard.
#[rustfmt::skip]
const US_CHARACTERS: [(KeyCode, char); 47] = [
    (KeyCode::KeyA, 'a'), (KeyCode::KeyB, 'b'), (KeyCode::KeyC, 'c'), (KeyCode::KeyD, 'd'),
    (KeyCode::KeyE, 'e'), (KeyCode::KeyF, 'f'), (KeyCode::KeyG, 'g'), (KeyCode::KeyH, 'h'),
    (KeyCode::KeyI, 'i'), (KeyCode::KeyJ, 'j'), (KeyCode::KeyK, 'k'), (KeyCode::KeyL, 'l'),
    (KeyCode::KeyM, 'm'), (KeyCode::KeyN, 'n'), (KeyCode::KeyO, 'o'), (KeyCode::KeyP, 'p'),
    (KeyCode::KeyQ, 'q'), (KeyCode::KeyR, 'r'), (KeyCode::KeyS, 's'), (KeyCode::KeyT, 't'),
    (KeyCode::KeyU, 'u'), (KeyCode::KeyV, 'v'), (KeyCode::KeyW, 'w'), (KeyCode::KeyX, 'x'),
    (KeyCode::KeyY, 'y'), (KeyCode::KeyZ, 'z'),
    (KeyCode::Digit1, '1'), (KeyCode::Digit2, '2'), (KeyCode::Digit3, '3'), (KeyCode::Digit4, '4'),
    (KeyCode::Digit5, '5'), (KeyCode::Digit6, '6'), (KeyCode::Digit7, '7'), (KeyCode::Digit8, '8'),
    (KeyCode::Digit9, '9'), (KeyCode::Digit0, '0'),
    (KeyCode::Backquote, '`'), (KeyCode::Minus, '-'), (KeyCode::Equal, '='),
    (KeyCode::BracketLeft, '['), (KeyCode::BracketRight, ']'), (KeyCode::Backslash, '\\'),
    (KeyCode::Semicolon, ';'), (KeyCode::Quote, '\''),
    (KeyCode::Comma, ','), (KeyCode::Period, '.'), (KeyCode::Slash, '/'),
];

/// The systems that differ in what their modifier keys are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// Command is for shortcuts, and Option types more characters.
    Mac,
    /// Ctrl and Alt together type more characters, as AltGr does.
    Windows,
    /// Linux and the other systems that use X11 or Wayland.
    Unix,
}

impl System {
    /// The system that the program was built for.
    pub const CURRENT: Self = if cfg!(target_os = "macos") {
        Self::Mac
    } else if cfg!(windows) {
        Self::Windows
    } else {
        Self::Unix
    };
}

/// What the system reports about a key that has gone down.
pub struct SystemKey {
    physical: PhysicalKey,
    /// What the key means with the modifiers that are held.
    logical: keyboard::Key,
    /// What the key means by itself.
    unmodified: keyboard::Key,
    /// What the press types, which includes the accent of a dead key before it.
    text: String,
    is_repeat: bool,
}

impl From<KeyEvent> for SystemKey {
    fn from(event: KeyEvent) -> Self {
        Self {
            physical: event.physical_key,
            unmodified: event.key_without_modifiers(),
            logical: event.logical_key,
            text: event.text.map(String::from).unwrap_or_default(),
            is_repeat: event.repeat,
        }
    }
}

impl SystemKey {
    /// The app's event for this press. `None` means that it is not meant for the app.
    pub fn event(self, held: ModifiersState, system: System) -> Option<Event> {
        let modifiers = self.modifiers(held, system)?;
        let types_nothing = modifiers.control || self.text.contains(char::is_control);
        let text = if types_nothing {
            String::new()
        } else {
            self.text.clone()
        };
        let Some(key) = self.shortcut_key(modifiers) else {
            return (!text.is_empty()).then_some(Event::Typed(text));
        };
        Some(Event::Key(KeyPress {
            shortcut: Shortcut { key, modifiers },
            text,
            position: self.us_character(),
            is_repeat: self.is_repeat,
        }))
    }

    /// The modifiers that count for shortcuts. `None` means that the press is for the desktop, as
    /// Alt+Tab is.
    fn modifiers(&self, held: ModifiersState, system: System) -> Option<Modifiers> {
        let is_alt_gr = system == System::Windows
            && held.contains(ModifiersState::CONTROL | ModifiersState::ALT)
            && self.is_changed_by_modifiers();
        let control = match system {
            System::Mac => held.super_key() || held.control_key(),
            _ if is_alt_gr => false,
            _ if held.alt_key() || held.super_key() => return None,
            _ => held.control_key(),
        };
        Some(Modifiers {
            control,
            shift: held.shift_key(),
        })
    }

    /// What the key means as a shortcut. A key whose own character is not in ASCII, such as a
    /// Russian letter or the French é, means what a US keyboard has in its place.
    fn shortcut_key(&self, modifiers: Modifiers) -> Option<Key> {
        if let keyboard::Key::Named(key) = self.logical {
            return named_key(key);
        }
        let typed = character_of(&self.logical)?;
        let is_foreign_key = character_of(&self.unmodified).is_some_and(|own| !own.is_ascii());
        // Shift or AltGr may give such a key a sign such as `?`, which is a shortcut as it is.
        let goes_by_position = is_foreign_key && (modifiers.control || !typed.is_ascii());
        match self.us_character() {
            Some(character) if goes_by_position => Some(Key::Character(character)),
            _ => Some(Key::Character(typed)),
        }
    }

    /// Whether the modifiers change the key's character by more than its case.
    fn is_changed_by_modifiers(&self) -> bool {
        character_of(&self.logical) != character_of(&self.unmodified)
    }

    fn us_character(&self) -> Option<char> {
        let mut keys = US_CHARACTERS.into_iter();
        let (_, character) = keys.find(|&(code, _)| self.physical == code)?;
        Some(character)
    }
}

/// The character of a key, in lower case.
fn character_of(key: &keyboard::Key) -> Option<char> {
    match key {
        keyboard::Key::Character(text) => text.to_lowercase().chars().next(),
        _ => None,
    }
}

fn named_key(key: NamedKey) -> Option<Key> {
    Some(match key {
        NamedKey::ArrowUp => Key::Arrow(Arrow::Up),
        NamedKey::ArrowDown => Key::Arrow(Arrow::Down),
        NamedKey::ArrowLeft => Key::Arrow(Arrow::Left),
        NamedKey::ArrowRight => Key::Arrow(Arrow::Right),
        NamedKey::Tab => Key::Tab,
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::F1 => Key::Function(1),
        NamedKey::F2 => Key::Function(2),
        NamedKey::F3 => Key::Function(3),
        NamedKey::F4 => Key::Function(4),
        NamedKey::F5 => Key::Function(5),
        NamedKey::F6 => Key::Function(6),
        NamedKey::F7 => Key::Function(7),
        NamedKey::F8 => Key::Function(8),
        NamedKey::F9 => Key::Function(9),
        NamedKey::F10 => Key::Function(10),
        NamedKey::F11 => Key::Function(11),
        NamedKey::F12 => Key::Function(12),
        NamedKey::Space => Key::Character(' '),
        _ => return None,
    })
}

// The window tests press real layouts under X11. These are for other layouts and other systems.
#[cfg(test)]
mod tests {
    use super::*;

    const OPTION: ModifiersState = ModifiersState::ALT;
    const COMMAND: ModifiersState = ModifiersState::SUPER;

    /// A key that is `unmodified` by itself, and `typed` with the modifiers that are held.
    fn key(code: KeyCode, unmodified: &str, typed: &str) -> SystemKey {
        SystemKey {
            physical: code.into(),
            logical: keyboard::Key::Character(typed.into()),
            unmodified: keyboard::Key::Character(unmodified.into()),
            text: typed.into(),
            is_repeat: false,
        }
    }

    /// The shortcut's name and the typed text, separated by a space.
    fn press(key: SystemKey, held: ModifiersState, system: System) -> Option<String> {
        match key.event(held, system)? {
            Event::Key(press) => Some(format!("{} {}", press.shortcut.name(), press.text)),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn option_types_on_a_mac_and_is_not_the_shortcut_of_its_key() {
        let bracket = key(KeyCode::Digit5, "5", "[");
        assert_eq!(press(bracket, OPTION, System::Mac).unwrap(), "[ [");
        let euro = key(KeyCode::KeyE, "e", "€");
        assert_eq!(press(euro, OPTION, System::Mac).unwrap(), "€ €");
    }

    #[test]
    fn the_logo_key_is_for_shortcuts_only_on_a_mac() {
        let undo = || key(KeyCode::KeyZ, "я", "я");
        assert_eq!(press(undo(), COMMAND, System::Mac).unwrap(), "Ctrl+Z ");
        assert_eq!(press(undo(), COMMAND, System::Windows), None);
        assert_eq!(press(undo(), COMMAND, System::Unix), None);
    }

    #[test]
    fn ctrl_and_alt_type_on_windows_if_the_key_has_a_character_for_them() {
        let both = ModifiersState::CONTROL | ModifiersState::ALT;
        let at_sign = || key(KeyCode::KeyQ, "q", "@");
        assert_eq!(press(at_sign(), both, System::Windows).unwrap(), "@ @");
        assert_eq!(press(at_sign(), both, System::Unix), None);
        let letter = key(KeyCode::KeyS, "s", "s");
        assert_eq!(press(letter, both, System::Windows), None);
    }

    #[test]
    fn ctrl_and_shift_go_by_position_where_shift_gives_another_character() {
        let both = ModifiersState::CONTROL | ModifiersState::SHIFT;
        for (unmodified, shifted) in [("ผ", "("), ("ئ", "~"), ("ॆ", "ऎ")] {
            let redo = key(KeyCode::KeyZ, unmodified, shifted);
            assert_eq!(press(redo, both, System::Unix).unwrap(), "Ctrl+Shift+Z ");
        }
    }

    #[test]
    fn text_from_a_key_with_no_name_is_typed() {
        let mut unknown = key(KeyCode::KeyA, "", "ő");
        unknown.logical = keyboard::Key::Dead(None);
        let event = unknown.event(ModifiersState::empty(), System::Unix);
        assert!(matches!(event, Some(Event::Typed(text)) if text == "ő"));
    }
}
