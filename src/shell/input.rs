//! Translates winit's keyboard, mouse and touch events into the app's.

use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::window::Theme;

use crate::app::{Event, PointerEvent};
use crate::geometry::Point;
use crate::ui::{Arrow, Key, KeyPress, Modifiers, Shortcut};

/// How many pixels of a touchpad's scrolling count as one line of a wheel's.
const PIXELS_PER_LINE: f32 = 100.0;

/// The letter that each key has on a US keyboard.
#[rustfmt::skip]
const LATIN_LETTERS: [(KeyCode, char); 26] = [
    (KeyCode::KeyA, 'a'), (KeyCode::KeyB, 'b'), (KeyCode::KeyC, 'c'), (KeyCode::KeyD, 'd'),
    (KeyCode::KeyE, 'e'), (KeyCode::KeyF, 'f'), (KeyCode::KeyG, 'g'), (KeyCode::KeyH, 'h'),
    (KeyCode::KeyI, 'i'), (KeyCode::KeyJ, 'j'), (KeyCode::KeyK, 'k'), (KeyCode::KeyL, 'l'),
    (KeyCode::KeyM, 'm'), (KeyCode::KeyN, 'n'), (KeyCode::KeyO, 'o'), (KeyCode::KeyP, 'p'),
    (KeyCode::KeyQ, 'q'), (KeyCode::KeyR, 'r'), (KeyCode::KeyS, 's'), (KeyCode::KeyT, 't'),
    (KeyCode::KeyU, 'u'), (KeyCode::KeyV, 'v'), (KeyCode::KeyW, 'w'), (KeyCode::KeyX, 'x'),
    (KeyCode::KeyY, 'y'), (KeyCode::KeyZ, 'z'),
];

/// Remembers the modifiers and the finger that are down, which later events depend on.
#[derive(Default)]
pub struct InputTranslator {
    modifiers: ModifiersState,
    /// The one finger that acts as the pointer.
    finger: Option<u64>,
}

impl InputTranslator {
    /// The app's events for one of winit's. There may be none, or two.
    pub fn translate(&mut self, event: WindowEvent) -> Vec<Event> {
        let event = match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                None
            }
            // A synthetic press is a key that was down already when the window gained the focus.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.key_press(&event).map(Event::Key),
            WindowEvent::Touch(touch) => {
                return self.touch(touch).into_iter().map(Event::Pointer).collect();
            }
            WindowEvent::DroppedFile(path) => Some(Event::Dropped(path)),
            WindowEvent::Focused(true) => Some(Event::FocusGained),
            WindowEvent::Focused(false) => Some(Event::FocusLost),
            WindowEvent::ThemeChanged(theme) => Some(Event::SystemTheme {
                is_dark: theme == Theme::Dark,
            }),
            other => mouse_event(&other).map(Event::Pointer),
        };
        event.into_iter().collect()
    }

    fn key_press(&self, event: &KeyEvent) -> Option<KeyPress> {
        if !event.state.is_pressed() || self.modifiers.alt_key() {
            return None;
        }
        let modifiers = Modifiers {
            control: self.modifiers.control_key() || self.modifiers.super_key(),
            shift: self.modifiers.shift_key(),
        };
        let text = match &event.text {
            Some(text) if !modifiers.control && !text.contains(char::is_control) => {
                text.to_string()
            }
            _ => String::new(),
        };
        Some(KeyPress {
            shortcut: Shortcut {
                key: shortcut_key(event)?,
                modifiers,
            },
            text,
            is_repeat: event.repeat,
        })
    }

    fn touch(&mut self, touch: Touch) -> Vec<PointerEvent> {
        if touch.phase == TouchPhase::Started && self.finger.is_none() {
            self.finger = Some(touch.id);
            return vec![moved_to(touch.location), PointerEvent::Down];
        }
        if self.finger != Some(touch.id) {
            return Vec::new();
        }
        match touch.phase {
            TouchPhase::Started | TouchPhase::Moved => vec![moved_to(touch.location)],
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.finger = None;
                vec![PointerEvent::Up, PointerEvent::Left]
            }
        }
    }
}

fn mouse_event(event: &WindowEvent) -> Option<PointerEvent> {
    match *event {
        WindowEvent::CursorMoved { position, .. } => Some(moved_to(position)),
        WindowEvent::CursorLeft { .. } => Some(PointerEvent::Left),
        WindowEvent::MouseInput { button, state, .. } => match (button, state) {
            (MouseButton::Left, ElementState::Pressed) => Some(PointerEvent::Down),
            (MouseButton::Left, ElementState::Released) => Some(PointerEvent::Up),
            (MouseButton::Right, ElementState::Pressed) => Some(PointerEvent::RightClick),
            _ => None,
        },
        WindowEvent::MouseWheel { delta, .. } => Some(PointerEvent::Scroll(match delta {
            MouseScrollDelta::LineDelta(_, lines) => -lines,
            MouseScrollDelta::PixelDelta(pixels) => -pixels.y as f32 / PIXELS_PER_LINE,
        })),
        _ => None,
    }
}

fn moved_to(position: PhysicalPosition<f64>) -> PointerEvent {
    PointerEvent::Moved(Point::new(position.x as f32, position.y as f32))
}

/// What a key means as a shortcut. A key that types no Latin letter goes by where it lies on the
/// keyboard, so that shortcuts work on a layout such as the Russian one.
fn shortcut_key(event: &KeyEvent) -> Option<Key> {
    match &event.logical_key {
        keyboard::Key::Named(key) => named_key(*key),
        keyboard::Key::Character(text) => {
            let typed = text.to_lowercase().chars().next()?;
            match latin_letter(event.physical_key) {
                Some(letter) if !typed.is_ascii() => Some(Key::Character(letter)),
                _ => Some(Key::Character(typed)),
            }
        }
        _ => None,
    }
}

fn latin_letter(key: PhysicalKey) -> Option<char> {
    let (_, letter) = LATIN_LETTERS.into_iter().find(|&(code, _)| key == code)?;
    Some(letter)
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
