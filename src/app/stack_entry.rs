//! One screen on the stack, with the state that the app holds for it.

use super::effect::Cursor;
use super::environment::Environment;
use super::screen::{Context, Screen, ScreenState};
use super::task::{TaskError, flatten};
use super::view_context::ViewContext;
use crate::render::Item;
use crate::tween::Time;
use crate::ui::draw_tooltip;
use crate::ui::widgets::{Control, Part, Widget};

/// A screen, with what the app keeps for it.
pub struct StackEntry {
    /// The screen itself.
    pub screen: Box<dyn Screen>,
    /// The screen's toast, errors and widget state.
    pub state: ScreenState,
    /// What the screen was last told by `Screen::on_active_changed`.
    pub is_active: bool,
}

impl StackEntry {
    /// The context in which the screen draws. Only the top screen sees the pointer.
    pub fn view<'a>(&'a self, env: &'a Environment, is_top: bool, now: Time) -> ViewContext<'a> {
        let mut view = view_of(&*self.screen, &self.state, env, now);
        if !is_top {
            view.pointer = None;
        }
        view
    }

    /// Draws the tooltip of the widget under the pointer, if it has one.
    pub fn draw_tooltip(&self, view: &ViewContext) -> Option<Item> {
        let (widget, _) = self.hovered_widget(view)?;
        let text = widget.tooltip()?;
        Some(draw_tooltip(view.env.viewport, widget.rect, &text))
    }

    /// The shape of the pointer over this screen.
    pub fn cursor(&self, view: &ViewContext) -> Cursor {
        let Some((widget, part)) = self.hovered_widget(view) else {
            return self.screen.cursor(view);
        };
        match widget.control {
            Control::Slider { .. } if self.state.widgets.pressed().is_some() => Cursor::Grabbing,
            Control::Scrollbar { .. } => Cursor::Arrow,
            Control::TextField(_) if part == Part::Body => Cursor::Text,
            _ => Cursor::Pointer,
        }
    }

    fn hovered_widget(&self, view: &ViewContext) -> Option<(Widget, Part)> {
        let pointer = view.pointer?;
        let widgets = self.screen.widgets(view);
        let hit = self.state.widgets.hovered(&widgets, Some(pointer))?;
        let widget = widgets.into_iter().find(|widget| widget.id == hit.id)?;
        Some((widget, hit.part))
    }
}

/// Finishes the screen's `Context::load`, if that is done, and then lets the screen update itself.
pub fn update(screen: &mut dyn Screen, context: &mut Context) {
    finish_load(context);
    screen.update(context);
}

fn finish_load(context: &mut Context) {
    let Some(load) = context.state.load.take() else {
        return;
    };
    match load.task.poll() {
        None => context.state.load = Some(load),
        Some(Err(TaskError::Cancelled)) => {}
        Some(result) => match flatten(result, &load.name) {
            Ok(show) => show(context),
            Err(errors) => context.show_errors(errors),
        },
    }
}

/// The context in which a screen lays out its widgets and draws.
pub fn view_of<'a>(
    screen: &dyn Screen,
    state: &'a ScreenState,
    env: &'a Environment,
    now: Time,
) -> ViewContext<'a> {
    ViewContext {
        now,
        env,
        screen: screen.id(),
        pointer: env.pointer,
        errors: &state.errors,
        widget_state: &state.widgets,
    }
}
