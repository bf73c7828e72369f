//! What dialogs have in common: a heading, fields, buttons, and the ways to close them.

use crate::app::command::{Command, ScreenId};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::Context;
use crate::app::view_context::ViewContext;
use crate::render::Item;
use crate::render::icon::Icon;
use crate::ui::modal::Modal;
use crate::ui::widgets::{Control, TextBuffer, TextField, Widget, WidgetId};
use crate::ui::{Column, rounded_rect};

/// The width of a dialog's contents, in points.
pub const WIDTH: f32 = 440.0;

/// The height of a text field or a button, in points.
const ROW_HEIGHT: f32 = 38.0;

/// The text and the widgets of a dialog.
#[derive(Default)]
pub struct Contents {
    /// The heading and the captions.
    pub text: Vec<Item>,
    /// The widgets, in the order in which Tab goes through them.
    pub widgets: Vec<Widget>,
}

impl Contents {
    /// Contents that begin with a heading.
    pub fn new(heading: &str, column: &mut Column) -> Self {
        let text = column.paragraph(column.style.heading(24.0), heading, 1);
        column.skip(10.0);
        Self {
            text,
            widgets: Vec::new(),
        }
    }

    /// Adds the small name above a field.
    pub fn add_caption(&mut self, caption: &str, column: &mut Column) {
        self.text
            .extend(column.paragraph(column.style.caption(), &caption.to_uppercase(), 1));
        column.skip(3.0);
    }

    /// Adds a row of three places, with the button of a command in some of them. The keyboard's
    /// focus can go to those.
    pub fn add_buttons(
        &mut self,
        dialog: ScreenId,
        commands: [Option<Command>; 3],
        env: &Environment,
        column: &mut Column,
    ) {
        for (command, rect) in commands.into_iter().zip(column.row(ROW_HEIGHT, 3)) {
            if let Some(spec) = command.and_then(|command| env.commands.find(dialog, command)) {
                self.widgets
                    .push(spec.text_button(rect, column.style).focusable());
            }
        }
    }

    /// Adds the button that closes the dialog.
    pub fn add_done_button(&mut self, dialog: ScreenId, env: &Environment, column: &mut Column) {
        column.skip(4.0);
        let rect = column.row(ROW_HEIGHT, 3)[2];
        if let Some(spec) = env.commands.find(dialog, Command::Back) {
            self.widgets.push(spec.text_button(rect, column.style));
        }
    }
}

/// Takes a row of `column` for a text field. `placeholder` is shown while that is empty.
pub fn text_field(
    id: WidgetId,
    buffer: &TextBuffer,
    placeholder: &'static str,
    note: &str,
    column: &mut Column,
) -> Widget {
    let control = Control::TextField(TextField {
        buffer: buffer.clone(),
        icon: Icon::Pencil,
        note: note.to_owned(),
    });
    Widget::new(
        id,
        placeholder,
        column.row(ROW_HEIGHT, 1)[0],
        column.style,
        control,
    )
}

/// Lays out a dialog that is `width` points wide, and adds the button that closes it.
pub fn lay_out(
    env: &Environment,
    width: f32,
    fill: impl Fn(&mut Column) -> Contents,
) -> Modal<Contents> {
    let mut modal = Modal::new(env.viewport, width, fill);
    if let Some(spec) = env
        .commands
        .find(ScreenId::ANY_DIALOG, Command::CloseDialog)
    {
        let button = spec.icon_button(modal.close_button_rect(), modal.style);
        modal.contents.widgets.push(button);
    }
    modal
}

/// Closes a dialog if `event` is a press outside it. The second half of a double click that has
/// opened the dialog has no position, and so does not count.
pub fn close_on_press_outside(modal: &Modal<Contents>, event: PointerEvent, context: &mut Context) {
    if event == PointerEvent::Down
        && let Some(pointer) = context.env.pointer
        && !modal.card.contains(pointer)
    {
        context.pop();
    }
}

/// Draws a dialog over a dimmed window.
pub fn draw(modal: Modal<Contents>, view: &ViewContext) -> Vec<Item> {
    let mut items = modal.draw_frame();
    items.extend(modal.contents.text);
    // A field has the colour of a card, so on a dialog it needs an edge.
    for widget in &modal.contents.widgets {
        if matches!(widget.control, Control::TextField(_) | Control::Stepper(_)) {
            let style = widget.style;
            let edge = style.theme.button.with_alpha(0.25);
            items.push(rounded_rect(
                widget.rect.inset(-style.zoom),
                style.card_radius(),
                edge,
            ));
        }
    }
    items.extend(view.draw_widgets(&modal.contents.widgets));
    items
}
