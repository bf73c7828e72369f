//! Turns what the pointer does on the board into strokes.

use super::look_dialog::LookDialog;
use super::state::EditorScreen;
use crate::app::command::Command;
use crate::app::event::PointerEvent;
use crate::app::screen::Context;
use crate::edit::{Refusal, Stroke, Tab, Tool, check_look_is_editable};
use crate::geometry::Point;

impl EditorScreen {
    /// Handles the pointer, except for presses on widgets.
    pub(super) fn handle_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        let point = context
            .env
            .pointer
            .map(|pointer| self.board.view.to_board(pointer));
        if event.is_press() {
            self.end_stroke(context);
            self.cursor = None;
            // The board shows the solution and not the layout, so this press only brings that back.
            if self.solution.take().is_some() {
                return;
            }
        }
        match (event, point) {
            (PointerEvent::Down, Some(point)) => self.press(point, context),
            (PointerEvent::Moved(_), Some(point)) => self.drag_to(point, context),
            (PointerEvent::Up, _) => self.end_stroke(context),
            (PointerEvent::Cancelled, _) => self.cancel_stroke(context),
            (PointerEvent::RightClick, Some(point)) if self.is_enabled(Command::Delete) => {
                self.delete_at(point, context)
            }
            _ => {}
        }
    }

    /// Makes the stroke that is under way a change that can be undone.
    pub(super) fn end_stroke(&mut self, context: &mut Context) {
        if let Some(stroke) = self.model.stroke.take() {
            self.change_layout(stroke.layout, context);
        }
    }

    /// Abandons the stroke that is under way, and shows the layout as it was before.
    fn cancel_stroke(&mut self, context: &mut Context) {
        if self.model.stroke.take().is_some() {
            self.load_preview(context);
        }
    }

    /// Uses the tool at a point of the board, which may begin a stroke.
    pub(super) fn press(&mut self, point: Point, context: &mut Context) {
        let model = &self.model;
        if model.tools.tool == Tool::Look {
            if let Err(refusal) = self.open_look_at(point, context) {
                context.show_toast(refusal.to_string());
            }
            return;
        }
        match Stroke::begin(model.layout(), &model.shown.board, &model.tools, point) {
            Ok(stroke) => self.model.stroke = stroke,
            Err(refusal) => context.show_toast(refusal.to_string()),
        }
        if *self.model.layout() != self.model.version().layout {
            self.load_preview(context);
        }
    }

    fn drag_to(&mut self, point: Point, context: &mut Context) {
        let model = &mut self.model;
        let Some(stroke) = &mut model.stroke else {
            return;
        };
        let grids_before = stroke.layout.grids.clone();
        stroke.move_to(&model.shown.board, point, &model.tools);
        // A slot that is held changes no grid, so the board keeps its size under the pointer.
        if stroke.layout.grids != grids_before {
            self.load_preview(context);
        }
    }

    /// Deletes the whole of what is at a point of the board.
    pub(super) fn delete_at(&mut self, point: Point, context: &mut Context) {
        let board = &self.model.shown.board;
        let mut layout = self.model.layout().clone();
        if let Tab::Layer(grid) = self.model.tools.tab
            && let Some(cell) = board
                .cell_near(point)
                .and_then(|cell| layout.shape.index_of(board, cell))
        {
            layout.delete(grid, cell);
            self.change_layout(layout, context);
        }
    }

    fn open_look_at(&mut self, point: Point, context: &mut Context) -> Result<(), Refusal> {
        let puzzle = &self.model.shown;
        let Some(piece) = puzzle
            .board
            .cell_near(point)
            .and_then(|cell| puzzle.start.at(cell))
        else {
            return Ok(());
        };
        let version = self.model.version();
        check_look_is_editable(
            &version.text,
            version.level,
            &puzzle.board[piece].id,
            &self.model.field_names,
        )?;
        context.push(LookDialog::new(version, puzzle, piece));
        self.cancel_changes_under_dialog();
        Ok(())
    }
}
