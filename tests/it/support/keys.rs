//! Key presses by the names that xdotool gives them, so that one string drives both kinds of test.

use slidebox::ui::{Arrow, Key, KeyPress};

/// A press such as `Up`, `ctrl+z` or `shift+Tab`. `held+Down` is a repeat of a key that is held.
pub fn key_press(chord: &str) -> KeyPress {
    let name = chord.rsplit('+').next().unwrap();
    let mut press = KeyPress::from(key_named(name));
    press.shortcut.modifiers.control = chord.contains("ctrl+");
    press.shortcut.modifiers.shift = chord.contains("shift+");
    press.is_repeat = chord.contains("held+");
    if press.shortcut.modifiers.control {
        press.text.clear();
    }
    press
}

fn key_named(name: &str) -> Key {
    match name {
        "Up" => Key::Arrow(Arrow::Up),
        "Down" => Key::Arrow(Arrow::Down),
        "Left" => Key::Arrow(Arrow::Left),
        "Right" => Key::Arrow(Arrow::Right),
        "Tab" => Key::Tab,
        "Return" => Key::Enter,
        "Escape" => Key::Escape,
        "BackSpace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "End" => Key::End,
        "Prior" => Key::PageUp,
        "Next" => Key::PageDown,
        "space" => Key::Character(' '),
        _ => match name.strip_prefix('F') {
            Some(number) => Key::Function(number.parse().unwrap()),
            None => Key::Character(name.parse().unwrap()),
        },
    }
}
