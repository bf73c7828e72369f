//! Routes keys, text, pointer events and commands to a screen or to its widgets.

use image::RgbaImage;

use super::command::{Command, CommandSpec};
use super::effect::Effect;
use super::event::PointerEvent;
use super::screen::{Context, OpenTarget, Screen};
use super::scrolling::DragScroll;
use super::stack_entry::view_of;
use crate::ui::widgets::{Action, Part, Role, Widget, WidgetEvent};
use crate::ui::{Key, KeyPress};

/// Routes a key press, and returns the command that it stands for, if any.
///
/// The key is offered to the focused widget, to the screen, to the command table and to the
/// screen's text field, in that order, until one of them takes it.
pub fn route_key(
    screen: &mut dyn Screen,
    press: &KeyPress,
    context: &mut Context,
) -> Option<&'static CommandSpec> {
    // A script that runs to its limit takes longer to fail than a held key takes to repeat.
    if press.is_repeat && !context.state.errors.is_empty() {
        return None;
    }
    if context.state.widgets.focus.is_some() {
        let widgets = widgets_of(screen, context);
        if let Some(event) = context.state.widgets.key_for_focused(&widgets, press) {
            return route_widget_event(screen, event, context);
        }
    }
    if screen.on_key(press, context) {
        return None;
    }
    let commands = context.env.commands;
    if let Some(row) = commands.for_press(&screen.command_scopes(), press) {
        return (row.repeats || !press.is_repeat).then_some(row);
    }
    let widgets = widgets_of(screen, context);
    match context.state.widgets.key_for_text_field(&widgets, press) {
        Some(event) => route_widget_event(screen, event, context),
        None => {
            screen.on_unbound_key(press, context);
            None
        }
    }
}

/// Routes a pointer event to a widget or to the screen. Returns the command of a clicked button.
pub fn route_pointer(
    screen: &mut dyn Screen,
    event: PointerEvent,
    context: &mut Context,
) -> Option<&'static CommandSpec> {
    if event.is_press() {
        context.clear_messages();
    }
    if let Some(pixels) = drag_to_scroll(event, context) {
        context.state.widgets.cancel_press();
        screen.on_pointer(PointerEvent::ScrollPixels(pixels), context);
        return None;
    }
    let widgets = widgets_of(screen, context);
    let state = &mut context.state.widgets;
    let was_on_widget = state.pressed().is_some();
    let widget_event = match (event, context.env.pointer) {
        (PointerEvent::Down, Some(pointer)) => state.pointer_down(&widgets, pointer),
        (PointerEvent::Moved(pointer), _) => state.pointer_moved(&widgets, pointer),
        (PointerEvent::Up, pointer) => state.pointer_up(&widgets, pointer),
        (PointerEvent::Cancelled, _) => state.pointer_up(&widgets, None),
        _ => None,
    };
    let pressed = state.pressed();
    if event == PointerEvent::Down && screen.scrolls_by_dragging() {
        let is_on_page = pressed.is_none_or(|hit| matches!(hit.part, Part::Item(_)));
        let start = context.env.pointer.filter(|_| is_on_page);
        context.state.drag_scroll = start.map(|point| DragScroll::new(point.y));
    }
    if !was_on_widget && pressed.is_none() {
        screen.on_pointer(event, context);
    }
    route_widget_event(screen, widget_event?, context)
}

/// How many pixels `event` scrolls the screen by, if it continues a drag that scrolls.
fn drag_to_scroll(event: PointerEvent, context: &mut Context) -> Option<f32> {
    match event {
        PointerEvent::Moved(point) => {
            let drag = context.state.drag_scroll.as_mut()?;
            drag.follow(point.y, context.env.viewport.zoom())
        }
        PointerEvent::Up | PointerEvent::Cancelled => {
            context.state.drag_scroll = None;
            None
        }
        _ => None,
    }
}

/// Inserts text that came with no key press into the screen's text field, if it has one.
pub fn type_text(screen: &mut dyn Screen, text: &str, context: &mut Context) {
    let widgets = widgets_of(screen, context);
    if let Some(event) = context.state.widgets.type_text(&widgets, text) {
        route_widget_event(screen, event, context);
    }
}

/// Shows an input method's unfinished text in the screen's text field, if it has one.
pub fn compose_text(screen: &dyn Screen, text: String, context: &mut Context) {
    let widgets = widgets_of(screen, context);
    context.state.widgets.compose(&widgets, text);
}

/// Pastes text into the focused text field, or else opens what the text names.
pub fn paste_text(screen: &mut dyn Screen, text: String, context: &mut Context) {
    let widgets = widgets_of(screen, context);
    if let Some(event) = context.state.widgets.paste(&widgets, &text) {
        screen.on_widget(event, context);
    } else if !is_editing_text(screen, context) {
        context.open(OpenTarget::PastedText(text));
    }
}

/// Opens a pasted picture as a puzzle.
pub fn paste_picture(screen: &dyn Screen, picture: RgbaImage, context: &mut Context) {
    if !is_editing_text(screen, context) {
        context.open(OpenTarget::PastedPicture(picture));
    }
}

/// Whether a text field has the focus, or the screen is a dialog with text fields. A paste opens
/// nothing then, because that would lose what has been typed.
fn is_editing_text(screen: &dyn Screen, context: &Context) -> bool {
    let widgets = widgets_of(screen, context);
    let has_field = widgets
        .iter()
        .any(|widget| widget.role() == Role::TextField);
    context.state.widgets.is_text_field_focused(&widgets) || (screen.is_dialog() && has_field)
}

/// Runs a command that is about the screen or its widgets.
pub fn route_command(screen: &mut dyn Screen, command: Command, context: &mut Context) {
    context.clear_messages();
    match command {
        Command::MoveFocus { forward } => {
            let widgets = widgets_of(screen, context);
            context.state.widgets.move_focus(&widgets, forward);
        }
        Command::CloseDialog => context.pop(),
        Command::CopyText | Command::CutText => {
            let widgets = widgets_of(screen, context);
            let Some(text) = context.state.widgets.selected_text(&widgets) else {
                return;
            };
            context.effect(Effect::Copy(text));
            if command == Command::CutText {
                route_key(screen, &Key::Delete.into(), context);
            }
        }
        _ => screen.on_command(command, context),
    }
}

/// Returns the command of a clicked button. Any other widget event goes to the screen.
fn route_widget_event(
    screen: &mut dyn Screen,
    event: WidgetEvent,
    context: &mut Context,
) -> Option<&'static CommandSpec> {
    if event.action == Action::Clicked
        && let Some(row) = context.env.commands.named(event.id.name)
    {
        return Some(row);
    }
    context.clear_messages();
    screen.on_widget(event, context);
    None
}

fn widgets_of(screen: &dyn Screen, context: &Context) -> Vec<Widget> {
    screen.widgets(&view_of(screen, context.state, context.env, context.now))
}
