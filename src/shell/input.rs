//! winit's keyboard, mouse and touch events, in the app's terms.

use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::window::Theme;

use crate::app::{Event, Key, Modifiers};
use crate::geometry::Point;

#[derive(Default)]
pub struct Translator {
    held: ModifiersState,
    /// The one finger that stands in for the pointer.
    finger: Option<u64>,
}

impl Translator {
    pub fn translate(&mut self, event: WindowEvent) -> Vec<Event> {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.held = modifiers.state();
                Vec::new()
            }
            // A synthetic press is a key that was down already when the window gained focus.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } if event.state.is_pressed() => {
                let modifiers = Modifiers {
                    control: self.control(),
                    shift: self.held.shift_key(),
                    repeat: event.repeat,
                };
                self.key(&event)
                    .map(|key| Event::Key(key, modifiers))
                    .into_iter()
                    .collect()
            }
            WindowEvent::CursorMoved { position, .. } => vec![moved(position)],
            WindowEvent::CursorLeft { .. } => vec![Event::PointerLeft],
            WindowEvent::MouseInput {
                button: MouseButton::Left,
                state,
                ..
            } => {
                vec![if state == ElementState::Pressed {
                    Event::PointerDown
                } else {
                    Event::PointerUp
                }]
            }
            WindowEvent::MouseInput {
                button: MouseButton::Right,
                state: ElementState::Pressed,
                ..
            } => {
                vec![Event::RightClick]
            }
            WindowEvent::MouseWheel {
                delta: MouseScrollDelta::LineDelta(_, lines),
                ..
            } => {
                vec![Event::Scroll(-lines)]
            }
            WindowEvent::MouseWheel {
                delta: MouseScrollDelta::PixelDelta(by),
                ..
            } => {
                vec![Event::Scroll(-by.y as f32 / 100.0)]
            }
            WindowEvent::DroppedFile(path) => vec![Event::Dropped(path)],
            WindowEvent::Touch(touch) => self.touch(touch),
            WindowEvent::Focused(focused) => {
                vec![if focused {
                    Event::FocusGained
                } else {
                    Event::FocusLost
                }]
            }
            WindowEvent::ThemeChanged(theme) => vec![Event::SystemTheme(theme == Theme::Dark)],
            _ => Vec::new(),
        }
    }

    fn control(&self) -> bool {
        self.held.control_key() || self.held.super_key()
    }

    fn key(&self, event: &KeyEvent) -> Option<Key> {
        if self.held.alt_key() {
            return None;
        }
        Some(match &event.logical_key {
            keyboard::Key::Named(NamedKey::ArrowUp) => Key::Up,
            keyboard::Key::Named(NamedKey::ArrowDown) => Key::Down,
            keyboard::Key::Named(NamedKey::ArrowLeft) => Key::Left,
            keyboard::Key::Named(NamedKey::ArrowRight) => Key::Right,
            keyboard::Key::Named(NamedKey::Tab) => Key::Tab,
            keyboard::Key::Named(NamedKey::Enter) => Key::Enter,
            keyboard::Key::Named(NamedKey::Escape) => Key::Escape,
            keyboard::Key::Named(NamedKey::Backspace) => Key::Backspace,
            keyboard::Key::Named(NamedKey::PageUp) => Key::PageUp,
            keyboard::Key::Named(NamedKey::PageDown) => Key::PageDown,
            keyboard::Key::Named(NamedKey::Home) => Key::Home,
            keyboard::Key::Named(NamedKey::End) => Key::End,
            keyboard::Key::Named(NamedKey::F2) => Key::F2,
            keyboard::Key::Named(NamedKey::F5) => Key::F5,
            keyboard::Key::Named(NamedKey::F11) => Key::F11,
            keyboard::Key::Named(NamedKey::F12) => Key::F12,
            keyboard::Key::Named(NamedKey::Space) => Key::Character(' '),
            keyboard::Key::Character(text) => {
                let typed = text.to_lowercase().chars().next()?;
                Key::Character(
                    latin(event.physical_key)
                        .filter(|_| !typed.is_ascii())
                        .unwrap_or(typed),
                )
            }
            _ => return None,
        })
    }

    fn touch(
        &mut self,
        Touch {
            phase,
            location,
            id,
            ..
        }: Touch,
    ) -> Vec<Event> {
        match phase {
            TouchPhase::Started if self.finger.is_none() => {
                self.finger = Some(id);
                vec![moved(location), Event::PointerDown]
            }
            _ if self.finger != Some(id) => Vec::new(),
            TouchPhase::Started | TouchPhase::Moved => vec![moved(location)],
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.finger = None;
                vec![Event::PointerUp, Event::PointerLeft]
            }
        }
    }
}

fn moved(position: PhysicalPosition<f64>) -> Event {
    Event::PointerMoved(Point::new(position.x as f32, position.y as f32))
}

/// The shortcuts by where they lie on the keyboard, for layouts that have no Latin letters.
fn latin(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    let codes = [
        KeyC, KeyE, KeyF, KeyG, KeyH, KeyI, KeyL, KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyV, KeyY,
        KeyZ,
    ];
    codes
        .into_iter()
        .zip("cefghilnopqrsvyz".chars())
        .find(|&(code, _)| key == code)
        .map(|(_, letter)| letter)
}
