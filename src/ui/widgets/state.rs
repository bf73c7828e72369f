//! Hover, press and keyboard focus, for all the widgets of one screen.

use super::{Action, Control, Hit, Part, Role, TextBuffer, Widget, WidgetEvent, WidgetId};
use crate::geometry::Point;
use crate::ui::{Arrow, Key, KeyPress};

/// How far an arrow key moves a focused slider, as a share of its length.
const SLIDER_KEY_STEP: f32 = 0.05;

/// What the pointer's button is held down on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Press {
    #[default]
    Nothing,
    Widget(Hit),
    /// The screen itself, such as a piece on its board. No widget is hovered meanwhile.
    Screen,
}

/// Which of a screen's widgets is pressed, and which has the keyboard focus.
///
/// Methods take the screen's widgets in drawing order, so a later one covers an earlier one.
#[derive(Debug, Default)]
pub struct WidgetState {
    press: Press,
    /// The widget that has the keyboard focus, if one has.
    pub focus: Option<WidgetId>,
    /// The unfinished text of an input method, which is shown in the focused text field.
    composition: String,
}

impl WidgetState {
    /// The part of a widget that the pointer is over.
    pub fn hovered(&self, widgets: &[Widget], pointer: Option<Point>) -> Option<Hit> {
        if self.press == Press::Screen {
            return None;
        }
        let pointer = pointer?;
        widgets
            .iter()
            .rev()
            .find_map(|widget| widget.hit_test(pointer))
    }

    /// The part of a widget that the pointer's button is held down on.
    pub fn pressed(&self) -> Option<Hit> {
        match self.press {
            Press::Widget(hit) => Some(hit),
            Press::Nothing | Press::Screen => None,
        }
    }

    /// Forgets the press and the unfinished text, whose ends will go to another screen or window.
    pub fn cancel_input(&mut self) {
        self.cancel_press();
        self.composition.clear();
    }

    /// Forgets a press whose release will not arrive.
    pub fn cancel_press(&mut self) {
        self.press = Press::Nothing;
    }

    /// Handles the pointer's button going down. Afterwards `pressed` tells whether it hit a widget.
    pub fn pointer_down(&mut self, widgets: &[Widget], pointer: Point) -> Option<WidgetEvent> {
        self.cancel_press();
        if self
            .focused(widgets)
            .is_some_and(|widget| widget.role() == Role::TextField)
        {
            self.focus = None;
        }
        let Some(hit) = self.hovered(widgets, Some(pointer)) else {
            self.press = Press::Screen;
            return None;
        };
        self.press = Press::Widget(hit);
        let widget = find(widgets, hit.id)?;
        if widget.is_focusable {
            self.focus = Some(widget.id);
        }
        drag(widget, hit.part, pointer, false)
    }

    /// Handles the pointer moving, which drags a pressed slider or selects text.
    pub fn pointer_moved(&self, widgets: &[Widget], pointer: Point) -> Option<WidgetEvent> {
        let hit = self.pressed()?;
        drag(find(widgets, hit.id)?, hit.part, pointer, true)
    }

    /// Handles the pointer's button going up. It is a click only on the part that was pressed.
    pub fn pointer_up(
        &mut self,
        widgets: &[Widget],
        pointer: Option<Point>,
    ) -> Option<WidgetEvent> {
        let pressed = self.pressed();
        self.cancel_press();
        let hit = pressed?;
        if self.hovered(widgets, pointer) != Some(hit) {
            return None;
        }
        click(find(widgets, hit.id)?, hit.part)
    }

    /// Moves the focus to the next focusable widget or to the previous one, going round.
    pub fn move_focus(&mut self, widgets: &[Widget], forward: bool) {
        let mut order: Vec<WidgetId> = widgets
            .iter()
            .filter(|widget| widget.is_focusable && widget.is_enabled)
            .map(|widget| widget.id)
            .collect();
        if !forward {
            order.reverse();
        }
        let following = order
            .iter()
            .skip_while(|&&id| Some(id) != self.focus)
            .nth(1);
        self.focus = following.or(order.first()).copied();
    }

    /// Offers a key to the focused widget. `None` means that it has no use for the key.
    pub fn key_for_focused(&self, widgets: &[Widget], press: &KeyPress) -> Option<WidgetEvent> {
        let widget = self.focused(widgets)?;
        let slide = |value: f32| event(widget, Action::Slid(value.clamp(0.0, 1.0)));
        match (&widget.control, press.shortcut.key) {
            (Control::TextField(_), _) => edit(widget, |buffer| buffer.handle_key(press)),
            (Control::Stepper(_), Key::Arrow(Arrow::Left)) => click(widget, Part::Previous),
            (Control::Stepper(_), Key::Arrow(Arrow::Right)) => click(widget, Part::Next),
            (Control::Slider { value }, Key::Arrow(Arrow::Left)) => slide(value - SLIDER_KEY_STEP),
            (Control::Slider { value }, Key::Arrow(Arrow::Right)) => slide(value + SLIDER_KEY_STEP),
            (_, Key::Enter | Key::Character(' ')) if !press.is_repeat => click(widget, Part::Body),
            _ => None,
        }
    }

    /// Offers a key that nothing else wants to the screen's text field, so that the player can
    /// type without clicking it first. Selecting text in this way gives the field the focus.
    pub fn key_for_text_field(
        &mut self,
        widgets: &[Widget],
        press: &KeyPress,
    ) -> Option<WidgetEvent> {
        let event = edit(self.text_field(widgets)?, |buffer| buffer.handle_key(press))?;
        if matches!(&event.action, Action::Edited(buffer) if !buffer.selection().is_empty()) {
            self.focus = Some(event.id);
        }
        Some(event)
    }

    /// Inserts text that came with no key press into the screen's text field.
    pub fn type_text(&self, widgets: &[Widget], text: &str) -> Option<WidgetEvent> {
        insert(self.text_field(widgets)?, text)
    }

    /// Shows an input method's unfinished text in the screen's text field, which takes the focus.
    pub fn compose(&mut self, widgets: &[Widget], text: String) {
        if !text.is_empty()
            && let Some(field) = self.text_field(widgets)
        {
            self.focus = Some(field.id);
        }
        self.composition = text;
    }

    /// The unfinished text of an input method, if it is shown in this widget.
    pub fn composition_in(&self, id: WidgetId) -> &str {
        if self.focus == Some(id) {
            &self.composition
        } else {
            ""
        }
    }

    /// Pastes into the focused text field. `None` means that no text field has the focus.
    pub fn paste(&self, widgets: &[Widget], text: &str) -> Option<WidgetEvent> {
        edit(self.focused(widgets)?, |buffer| {
            // Pasting nothing must not delete the selection.
            if !text.is_empty() {
                buffer.insert(text);
            }
            true
        })
    }

    /// Whether the widget with the keyboard focus is a text field.
    pub fn is_text_field_focused(&self, widgets: &[Widget]) -> bool {
        let focused = self.focused(widgets);
        focused.is_some_and(|widget| matches!(widget.control, Control::TextField(_)))
    }

    /// The text that is selected in the screen's text field, if any is.
    pub fn selected_text(&self, widgets: &[Widget]) -> Option<String> {
        let Control::TextField(field) = &self.text_field(widgets)?.control else {
            return None;
        };
        let selected = field.buffer.selected_text();
        (!selected.is_empty()).then(|| selected.to_owned())
    }

    /// The text field that typed text goes to: the focused one, or else the first one. There is
    /// none while a stepper has the focus, since that is a field of its own.
    pub fn text_field<'a>(&self, widgets: &'a [Widget]) -> Option<&'a Widget> {
        let focused = self.focused(widgets);
        if focused.is_some_and(|widget| matches!(widget.control, Control::Stepper(_))) {
            return None;
        }
        let mut candidates = focused.into_iter().chain(widgets);
        candidates.find(|widget| widget.role() == Role::TextField && widget.is_enabled)
    }

    fn focused<'a>(&self, widgets: &'a [Widget]) -> Option<&'a Widget> {
        find(widgets, self.focus?).filter(|widget| widget.is_enabled)
    }
}

fn find(widgets: &[Widget], id: WidgetId) -> Option<&Widget> {
    widgets.iter().find(|widget| widget.id == id)
}

fn event(widget: &Widget, action: Action) -> Option<WidgetEvent> {
    Some(WidgetEvent {
        id: widget.id,
        action,
    })
}

/// What a click on a part of a widget does.
fn click(widget: &Widget, part: Part) -> Option<WidgetEvent> {
    if !widget.is_part_enabled(part) {
        return None;
    }
    match (widget.role(), part) {
        (Role::Button | Role::Toggle, Part::Body) => event(widget, Action::Clicked),
        (_, Part::Previous) => event(widget, Action::Stepped { forward: false }),
        (_, Part::Next) => event(widget, Action::Stepped { forward: true }),
        (_, Part::Item(index)) => event(widget, Action::Chosen(index)),
        (_, Part::Clear) => edit(widget, |buffer| {
            buffer.clear();
            true
        }),
        (_, Part::Body) => None,
    }
}

/// What holding a part of a widget at `pointer` does. `has_moved` is false for the press itself.
fn drag(widget: &Widget, part: Part, pointer: Point, has_moved: bool) -> Option<WidgetEvent> {
    let rect = widget.rect;
    let slide = |offset: f32, track_length: f32, thumb_length: f32| {
        let value = (offset - thumb_length / 2.0) / (track_length - thumb_length).max(1.0);
        event(widget, Action::Slid(value.clamp(0.0, 1.0)))
    };
    match &widget.control {
        Control::Slider { .. } => slide(pointer.x - rect.x, rect.width, rect.height),
        Control::Scrollbar { thumb_length, .. } => {
            slide(pointer.y - rect.y, rect.height, *thumb_length)
        }
        Control::TextField(field) if part == Part::Body => {
            let position = field.position_at(pointer.x, rect, widget.style);
            edit(widget, |buffer| {
                buffer.move_caret(position, has_moved);
                true
            })
        }
        _ => None,
    }
}

/// Replaces a text field's selection with `text`.
fn insert(widget: &Widget, text: &str) -> Option<WidgetEvent> {
    edit(widget, |buffer| {
        buffer.insert(text);
        true
    })
}

/// Applies `change` to a copy of a text field's buffer. `change` returns whether it applied.
fn edit(widget: &Widget, change: impl FnOnce(&mut TextBuffer) -> bool) -> Option<WidgetEvent> {
    let Control::TextField(field) = &widget.control else {
        return None;
    };
    let mut field = field.clone();
    if !change(&mut field.buffer) {
        return None;
    }
    field.scroll_to_caret(widget.rect, widget.style);
    event(widget, Action::Edited(field.buffer))
}
