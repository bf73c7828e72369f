//! What a screen may look at while it describes its widgets and draws itself.

use super::command::{Command, CommandSpec, ScreenId};
use super::environment::Environment;
use crate::geometry::{Point, Rect};
use crate::puzzle::Diagnostic;
use crate::render::Item;
use crate::tween::Time;
use crate::ui::UiStyle;
use crate::ui::widgets::{Control, Widget, WidgetId, WidgetState, draw_widget};

/// The read-only counterpart of a screen's `Context`.
#[derive(Clone, Copy)]
pub struct ViewContext<'a> {
    /// The time of the frame.
    pub now: Time,
    /// What all screens share.
    pub env: &'a Environment,
    /// The screen, or the panel of it, whose commands the buttons run.
    pub screen: ScreenId,
    /// Where the pointer is. `None` when it is outside the window or the screen is under a dialog.
    pub pointer: Option<Point>,
    /// The errors that the screen has shown with `Context::show_errors`.
    pub errors: &'a [Diagnostic],
    /// Which of the screen's widgets is pressed or focused.
    pub widget_state: &'a WidgetState,
}

impl ViewContext<'_> {
    /// This context, for a panel that has commands of its own.
    pub fn for_panel(self, panel: ScreenId) -> Self {
        Self {
            screen: panel,
            ..self
        }
    }

    /// The table's row for a command, if the command applies on this screen.
    pub fn command(&self, command: Command) -> Option<&'static CommandSpec> {
        self.env.commands.find(self.screen, command)
    }

    /// The first key of a command as text, for use in a message.
    pub fn shortcut_text(&self, command: Command) -> &'static str {
        self.env.commands.shortcut_text(self.screen, command)
    }

    /// Draws widgets, each as it looks with the pointer and the focus where they are.
    pub fn draw_widgets(&self, widgets: &[Widget]) -> Vec<Item> {
        let hovered = self.widget_state.hovered(widgets, self.pointer);
        let draw = |widget| draw_widget(widget, self.widget_state, hovered);
        widgets.iter().flat_map(draw).collect()
    }
}

impl CommandSpec {
    /// A widget that runs this command when it is clicked.
    pub fn widget(&'static self, rect: Rect, style: UiStyle, control: Control) -> Widget {
        Widget::new(
            WidgetId::new(self.name),
            self.label().text,
            rect,
            style,
            control,
        )
    }

    /// A button for this command, with its icon, text and key.
    pub fn text_button(&'static self, rect: Rect, style: UiStyle) -> Widget {
        self.widget(rect, style, Control::Button(self.label()))
    }

    /// A button for this command with only its icon, and the rest in a tooltip.
    pub fn icon_button(&'static self, rect: Rect, style: UiStyle) -> Widget {
        self.widget(rect, style, Control::IconButton(self.label()))
    }
}
