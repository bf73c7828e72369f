//! The dialog in which a piece gets its colour and its label.

use crate::app::command::{Command, ScreenId};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::screens::dialog::{self, Contents};
use crate::app::view_context::ViewContext;
use crate::board::PieceId;
use crate::edit::{LookChange, PuzzleText, Refusal, Version};
use crate::geometry::{Color, Rect};
use crate::puzzle::Puzzle;
use crate::render::icon::Icon;
use crate::render::{Drawing, Item, Outline};
use crate::ui::UiStyle;
use crate::ui::modal::Modal;
use crate::ui::widgets::{Action, Control, Swatch, TextBuffer, Widget, WidgetEvent, WidgetId};

/// The id of the dialog.
pub const ID: ScreenId = ScreenId("look");

/// The name of every colour's widget. Its index is the colour's position in [`CHOICES`].
const COLOR: &str = "color";
const LABEL: WidgetId = WidgetId::new("label");

/// The most characters that a script's label may have.
const MAX_LABEL_CHARACTERS: usize = 24;

const CHOICES_PER_ROW: usize = 8;

/// A colour that a piece can be given.
struct Choice {
    name: &'static str,
    /// `None` leaves the colour to the rules.
    color: Option<Color>,
}

const CHOICES: [Choice; 16] = [
    Choice {
        name: "As the rules have it",
        color: None,
    },
    Choice::new("Red", 0xe0503f),
    Choice::new("Orange", 0xe58a4e),
    Choice::new("Yellow", 0xf0b94d),
    Choice::new("Lime", 0xb5c25a),
    Choice::new("Green", 0x5fae7f),
    Choice::new("Teal", 0x41b3b8),
    Choice::new("Blue", 0x3f8fb5),
    Choice::new("Navy", 0x3d55a8),
    Choice::new("Purple", 0x9479c4),
    Choice::new("Pink", 0xd983a6),
    Choice::new("Brown", 0x96602f),
    Choice::new("Cream", 0xf2e4c9),
    Choice::new("White", 0xf7f3ea),
    Choice::new("Grey", 0x7f97a8),
    Choice::new("Black", 0x1a1a20),
];

impl Choice {
    const fn new(name: &'static str, rgb: u32) -> Self {
        Self {
            name,
            color: Some(Color::hex(rgb)),
        }
    }

    /// The colour as a script writes it.
    fn code(&self) -> Option<String> {
        let Color([red, green, blue, _]) = self.color?;
        Some(format!("#{red:02x}{green:02x}{blue:02x}"))
    }

    fn picture(&self, area: Rect, style: UiStyle) -> Drawing {
        match self.color {
            Some(color) => Drawing::solid(
                Outline::rect(area, 7.0 * style.zoom),
                color,
                2.0 * style.zoom,
            ),
            None => {
                let icon = Icon::Restart.drawing(0.5 * area.width, style.theme.text);
                Drawing::group([icon.at(area.centre())])
            }
        }
    }
}

/// The dialog, with what has been chosen in it.
pub struct LookDialog {
    /// The file's text when the dialog opened.
    text: PuzzleText,
    level: usize,
    piece_id: String,
    first_color: Option<Color>,
    first_label: String,
    /// The index in [`CHOICES`] of the colour that has been clicked, if one has.
    chosen: Option<usize>,
    label: TextBuffer,
}

impl LookDialog {
    /// A dialog for one piece of `puzzle`, which is the open level of `version`.
    pub fn new(version: &Version, puzzle: &Puzzle, piece: PieceId) -> Self {
        let look = &puzzle.looks.own.pieces[piece.index()];
        let first_label = look.label.clone().unwrap_or_default();
        Self {
            text: version.text.clone(),
            level: version.level,
            piece_id: puzzle.board[piece].id.clone(),
            first_color: look.color,
            label: TextBuffer::with_text(&first_label, MAX_LABEL_CHARACTERS),
            first_label,
            chosen: None,
        }
    }

    /// The file's text with the colour and the label, as far as they have been changed.
    pub fn changed_text(&self) -> Result<PuzzleText, Refusal> {
        let change = |field, value| LookChange {
            piece_id: self.piece_id.clone(),
            field,
            value,
        };
        let mut text = self.text.clone();
        if let Some(index) = self.chosen {
            text = change("color", CHOICES[index].code()).write(&text, self.level)?;
        }
        if self.label.text() != self.first_label {
            text = change("label", Some(self.label.text().to_owned())).write(&text, self.level)?;
        }
        Ok(text)
    }

    fn lay_out(&self, env: &Environment) -> Modal<Contents> {
        dialog::lay_out(env, dialog::WIDTH, |column| {
            let mut contents = Contents::new(&format!("Piece {}", self.piece_id), column);
            contents.add_caption("Label", column);
            contents
                .widgets
                .push(dialog::text_field(LABEL, &self.label, "Label", "", column));
            contents.add_caption("Colour", column);
            for (index, rect) in column
                .grid(CHOICES.len(), CHOICES_PER_ROW, 46.0)
                .into_iter()
                .enumerate()
            {
                contents
                    .widgets
                    .push(self.swatch(index, rect, column.style));
            }
            contents.add_done_button(ID, env, column);
            contents
        })
    }

    fn swatch(&self, index: usize, rect: Rect, style: UiStyle) -> Widget {
        let choice = &CHOICES[index];
        let area = Swatch::picture_area(rect, false, style);
        let control = Control::Swatch(Swatch {
            picture: Some(choice.picture(area, style).into()),
            caption: None,
            is_on: self
                .chosen
                .map_or(choice.color == self.first_color, |chosen| chosen == index),
        });
        Widget::new(
            WidgetId { name: COLOR, index },
            choice.name,
            rect,
            style,
            control,
        )
        .focusable()
    }
}

impl Screen for LookDialog {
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
        context.state.widgets.focus = Some(LABEL);
    }

    fn on_command(&mut self, _command: Command, context: &mut Context) {
        context.pop();
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        match event.action {
            Action::Edited(buffer) => self.label = buffer,
            _ => {
                self.chosen = Some(event.id.index);
                // Enter would otherwise choose this colour again, and not close the dialog.
                context.state.widgets.focus = Some(LABEL);
            }
        }
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        dialog::close_on_press_outside(&self.lay_out(context.env), event, context);
    }
}
