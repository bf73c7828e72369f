//! The dialog that says all that is known about the puzzle in play.

use std::sync::Arc;

use super::dialog::{self, Contents};
use super::play::PlayScreen;
use crate::app::command::ScreenId;
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::view_context::ViewContext;
use crate::geometry::{Color, Point};
use crate::puzzle::{Metadata, Picture, Puzzle, printable};
use crate::render::{Drawing, Item};
use crate::ui::modal::Modal;
use crate::ui::widgets::Widget;
use crate::ui::{Column, KeyPress, rounded_rect};

/// The id of the info dialog.
pub const ID: ScreenId = ScreenId("info");

/// The width of the dialog's contents, in points.
const WIDTH: f32 = 560.0;
const MAX_WARNINGS: usize = 5;
/// The background of a picture of instructions, which is often dark text on a clear background.
const PAPER: Color = Color::hex(0xf7f3ea);

/// Opens the information about the puzzle that is played on `from`.
pub fn open(from: &dyn Screen, context: &mut Context) {
    if let Some(play) = from.downcast::<PlayScreen>() {
        let puzzle = play.game().puzzle().clone();
        context.push(InfoScreen { puzzle });
    }
}

struct InfoScreen {
    puzzle: Arc<Puzzle>,
}

impl InfoScreen {
    fn lay_out(&self, env: &Environment) -> Modal<Contents> {
        dialog::lay_out(env, WIDTH, |column| Contents {
            text: self.fill(column),
            ..Contents::default()
        })
    }

    fn fill(&self, column: &mut Column) -> Vec<Item> {
        let style = column.style;
        let metadata = &self.puzzle.metadata;
        let creator = metadata.creator.as_deref().unwrap_or_default();
        let mut items = column.paragraph(style.heading(26.0), &metadata.numbered_title(), 2);
        items.extend(column.paragraph(style.muted(13.5), creator, 3));
        for paragraph in metadata.goal_text.iter().chain(&metadata.info) {
            column.skip(12.0);
            items.extend(column.paragraph(style.plain(15.5), paragraph, 30));
        }
        if let Some(sentence) = describe_par(metadata) {
            column.skip(12.0);
            items.extend(column.paragraph(style.plain(15.5), &sentence, 3));
        }
        if let Some(picture) = &self.puzzle.looks.info {
            column.skip(14.0);
            items.extend(draw_picture(picture, column));
        }
        column.skip(14.0);
        for warning in self.puzzle.warnings.iter().take(MAX_WARNINGS) {
            items.extend(column.paragraph(style.muted(12.0), &format!("⚠ {warning}"), 3));
        }
        if !metadata.is_built_in {
            items.extend(column.paragraph(style.muted(12.0), &printable(&metadata.file), 3));
        }
        items
    }
}

/// Says what the par is, and how far it can be trusted.
fn describe_par(metadata: &Metadata) -> Option<String> {
    let par = metadata.metric.phrase(metadata.par?);
    Some(if metadata.proven {
        format!("Par is {par}. It is proven that no solution is shorter.")
    } else {
        format!("Par is {par}, which is the best known solution.")
    })
}

fn draw_picture(picture: &Picture, column: &mut Column) -> [Item; 2] {
    let zoom = column.style.zoom;
    let aspect = picture.part.aspect();
    let paper = column.take((column.next.width / aspect).min(430.0 * zoom));
    let area = paper.inset(8.0 * zoom).fitting(aspect);
    [
        rounded_rect(paper, 8.0 * zoom, PAPER),
        Drawing::picture(picture, area, None).at(Point::default()),
    ]
}

impl Screen for InfoScreen {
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

    fn on_parent_updated(&mut self, parent: &dyn Screen) {
        // A reload replaces the puzzle while this dialog is open.
        if let Some(play) = parent.downcast::<PlayScreen>() {
            self.puzzle = play.game().puzzle().clone();
        }
    }

    fn on_unbound_key(&mut self, press: &KeyPress, context: &mut Context) {
        context.close_on_key(press);
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        context.close_on_press(event);
    }
}
