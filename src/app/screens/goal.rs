//! The dialog that shows the goal of the puzzle in play as large as it can.

use std::sync::Arc;

use super::dialog::{self, Contents};
use super::play::{GOAL_ID, GoalBoard, PlayScreen, goal_text};
use crate::app::command::ScreenId;
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::view_context::ViewContext;
use crate::geometry::Rect;
use crate::puzzle::Puzzle;
use crate::render::Item;
use crate::ui::KeyPress;
use crate::ui::modal::Modal;
use crate::ui::widgets::Widget;

// These sizes are in points.
const WIDTH: f32 = 520.0;
const MAX_PICTURE_HEIGHT: f32 = 480.0;

/// Opens the goal of the puzzle that is played on `from`.
pub fn open(from: &dyn Screen, context: &mut Context) {
    if let Some(play) = from.downcast::<PlayScreen>() {
        context.push(GoalScreen::new(play.game().puzzle()));
    }
}

struct GoalScreen {
    puzzle: Arc<Puzzle>,
    /// `None` if the goal is only words.
    board: Option<GoalBoard>,
}

impl GoalScreen {
    fn new(puzzle: &Arc<Puzzle>) -> Self {
        Self {
            puzzle: puzzle.clone(),
            board: GoalBoard::of(puzzle),
        }
    }

    fn lay_out(&self, env: &Environment) -> Modal<Contents> {
        dialog::lay_out(env, WIDTH, |column| {
            let mut contents = Contents::new("Goal", column);
            if let Some(board) = &self.board {
                let height = MAX_PICTURE_HEIGHT * column.style.zoom;
                let room = Rect::new(0.0, 0.0, column.next.width, height);
                let area = column.take(room.fitting(board.aspect()).height);
                contents.text.push(board.draw(area));
                column.skip(16.0);
            }
            let words = column.paragraph(column.style.plain(15.5), goal_text(&self.puzzle), 8);
            contents.text.extend(words);
            contents
        })
    }
}

impl Screen for GoalScreen {
    fn id(&self) -> ScreenId {
        GOAL_ID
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
        if let Some(play) = parent.downcast::<PlayScreen>()
            && !Arc::ptr_eq(play.game().puzzle(), &self.puzzle)
        {
            *self = Self::new(play.game().puzzle());
        }
    }

    fn on_unbound_key(&mut self, press: &KeyPress, context: &mut Context) {
        context.close_on_key(press);
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        context.close_on_press(event);
    }
}
