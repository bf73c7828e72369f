//! The dialog in which a level gets its title, goal, creator and difficulty.

use crate::app::command::{Command, ScreenId};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::screens::dialog::{self, Contents};
use crate::app::view_context::ViewContext;
use crate::edit::{Detail, DetailField, PuzzleText, Refusal};
use crate::render::Item;
use crate::ui::modal::Modal;
use crate::ui::widgets::{
    Action, Control, Stepper, StepperIcons, TextBuffer, Widget, WidgetEvent, WidgetId,
};
use crate::ui::{Column, difficulty};

/// The id of the dialog.
pub const ID: ScreenId = ScreenId("details");

/// The name of every detail's widget. Its index is the detail's position in the dialog.
const DETAIL: &str = "detail";

/// The most characters of a detail. However many bytes each takes, the script still loads.
const MAX_CHARACTERS: usize = 250;

const MAX_DIFFICULTY: u8 = 5;

/// The dialog, with what has been typed into it.
pub struct DetailsDialog {
    /// The file's text when the dialog opened.
    text: PuzzleText,
    entries: Vec<Entry>,
}

struct Entry {
    field: DetailField,
    buffer: TextBuffer,
    /// What the buffer began with, which may be only the first part of a long value.
    first_text: String,
}

impl DetailsDialog {
    /// A dialog for the details that have been read from `text`.
    pub fn new(fields: Vec<DetailField>, text: PuzzleText) -> Self {
        let mut entries = Vec::new();
        for field in fields {
            let buffer = TextBuffer::with_text(&field.value, MAX_CHARACTERS);
            let first_text = buffer.text().to_owned();
            entries.push(Entry {
                field,
                buffer,
                first_text,
            });
        }
        Self { text, entries }
    }

    /// The file's text with the details that have been changed.
    pub fn changed_text(&self) -> Result<PuzzleText, Refusal> {
        let mut text = self.text.clone();
        for entry in &self.entries {
            if entry.buffer.text() != entry.first_text {
                text = entry.field.write(&text, entry.buffer.text().trim())?;
            }
        }
        Ok(text)
    }

    fn lay_out(&self, env: &Environment) -> Modal<Contents> {
        dialog::lay_out(env, dialog::WIDTH, |column| {
            let mut contents = Contents::new("Details", column);
            for (index, entry) in self.entries.iter().enumerate() {
                entry.add_to(
                    &mut contents,
                    WidgetId {
                        name: DETAIL,
                        index,
                    },
                    column,
                );
            }
            contents.add_done_button(ID, env, column);
            contents
        })
    }
}

impl Entry {
    fn add_to(&self, contents: &mut Contents, id: WidgetId, column: &mut Column) {
        let caption = match self.field.detail {
            Detail::PackTitle => "Title of the pack",
            Detail::Title => "Title",
            Detail::Goal => "Goal",
            Detail::Creator => "Creator",
            Detail::Difficulty => {
                return contents.widgets.push(self.difficulty_stepper(id, column));
            }
        };
        let note = if !self.field.is_editable {
            "set by the script"
        } else if self.field.is_shared {
            "all levels"
        } else {
            ""
        };
        contents.add_caption(caption, column);
        let widget = dialog::text_field(id, &self.buffer, caption, note, column);
        contents
            .widgets
            .push(widget.enabled(self.field.is_editable));
    }

    fn difficulty_stepper(&self, id: WidgetId, column: &mut Column) -> Widget {
        let rating = self.difficulty();
        let control = Control::Stepper(Stepper {
            value: rating.map_or("not rated", difficulty::name).into(),
            has_previous: rating.is_some(),
            has_next: rating < Some(MAX_DIFFICULTY),
            icons: StepperIcons::MinusPlus,
        });
        let label = if self.field.is_editable {
            "difficulty"
        } else {
            "difficulty, set by the script"
        };
        let widget = Widget::new(id, label, column.row(50.0, 1)[0], column.style, control);
        widget.focusable().enabled(self.field.is_editable)
    }

    fn difficulty(&self) -> Option<u8> {
        self.buffer.text().parse().ok()
    }

    /// Raises or lowers the difficulty. Below the lowest comes having none.
    fn step_difficulty(&mut self, forward: bool) {
        let rating = match self.difficulty() {
            Some(rating) if forward => Some(rating + 1),
            Some(rating) => rating.checked_sub(1),
            None => Some(0),
        };
        let text = rating.map(|rating| rating.to_string()).unwrap_or_default();
        self.buffer = TextBuffer::with_text(&text, MAX_CHARACTERS);
    }
}

impl Screen for DetailsDialog {
    fn id(&self) -> ScreenId {
        ID
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        self.lay_out(view.env).contents.widgets
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        dialog::draw(self.lay_out(view.env), view)
    }

    fn on_open(&mut self, context: &mut Context) {
        let widgets = self.lay_out(context.env).contents.widgets;
        context.state.widgets.move_focus(&widgets, true);
    }

    fn on_command(&mut self, _command: Command, context: &mut Context) {
        context.pop();
    }

    fn on_widget(&mut self, event: WidgetEvent, _context: &mut Context) {
        let entry = &mut self.entries[event.id.index];
        match event.action {
            Action::Edited(buffer) => entry.buffer = buffer,
            Action::Stepped { forward } => entry.step_difficulty(forward),
            _ => {}
        }
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        dialog::close_on_press_outside(&self.lay_out(context.env), event, context);
    }
}
