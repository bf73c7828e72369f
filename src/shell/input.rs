//! Translates winit's keyboard, mouse and touch events into the app's.

use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, Ime, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use winit::keyboard::ModifiersState;
use winit::window::Theme;

use super::keyboard::{System, SystemKey};
use crate::app::{Event, PointerEvent};
use crate::geometry::Point;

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
            } if event.state.is_pressed() => {
                SystemKey::from(event).event(self.modifiers, System::CURRENT)
            }
            WindowEvent::Ime(Ime::Commit(text)) => Some(Event::Typed(text)),
            WindowEvent::Ime(Ime::Preedit(text, _)) => Some(Event::Composing(text)),
            WindowEvent::Ime(Ime::Disabled) => Some(Event::Composing(String::new())),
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

    fn touch(&mut self, touch: Touch) -> Vec<PointerEvent> {
        if touch.phase == TouchPhase::Started && self.finger.is_none() {
            self.finger = Some(touch.id);
            return vec![moved_to(touch.location), PointerEvent::Down];
        }
        if self.finger != Some(touch.id) {
            return Vec::new();
        }
        let end = match touch.phase {
            TouchPhase::Started | TouchPhase::Moved => return vec![moved_to(touch.location)],
            TouchPhase::Ended => PointerEvent::Up,
            TouchPhase::Cancelled => PointerEvent::Cancelled,
        };
        self.finger = None;
        vec![end, PointerEvent::Left]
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
        WindowEvent::MouseWheel { delta, .. } => Some(match delta {
            MouseScrollDelta::LineDelta(_, lines) => PointerEvent::Scroll(-lines),
            MouseScrollDelta::PixelDelta(pixels) => PointerEvent::ScrollPixels(-pixels.y as f32),
        }),
        _ => None,
    }
}

fn moved_to(position: PhysicalPosition<f64>) -> PointerEvent {
    PointerEvent::Moved(Point::new(position.x as f32, position.y as f32))
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    #[test]
    fn a_touch_that_is_cancelled_is_not_released() {
        let mut input = InputTranslator::default();
        let mut touch = |phase| {
            input.touch(Touch {
                device_id: DeviceId::dummy(),
                phase,
                location: PhysicalPosition::new(3.0, 4.0),
                force: None,
                id: 1,
            })
        };
        let down = [
            PointerEvent::Moved(Point::new(3.0, 4.0)),
            PointerEvent::Down,
        ];
        assert_eq!(touch(TouchPhase::Started), down);
        let cancelled = [PointerEvent::Cancelled, PointerEvent::Left];
        assert_eq!(touch(TouchPhase::Cancelled), cancelled);
        assert_eq!(touch(TouchPhase::Started), down);
        let released = [PointerEvent::Up, PointerEvent::Left];
        assert_eq!(touch(TouchPhase::Ended), released);
    }
}
