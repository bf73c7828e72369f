//! The cursor with which the board is edited from the keyboard.

use super::state::EditorScreen;
use crate::app::screen::Context;
use crate::board::{Board, Cell};
use crate::edit::{Refusal, SlotNudge, Tab, Tool};
use crate::geometry::Point;
use crate::ui::Arrow;

/// How much more a cell's distance to the side counts than its distance ahead, when the cursor
/// moves.
const SIDEWAYS_PENALTY: f32 = 2.0;

/// A cell is ahead of another only if it is so by more than this share of a slot's side.
const MIN_ADVANCE: f32 = 0.3;

impl EditorScreen {
    /// The cell that the cursor is on or, if the board has shrunk away from it, the first cell.
    pub(super) fn cursor_cell(&self) -> Option<Cell> {
        let cell = self.model.shown.board.cell_near(self.cursor?);
        Some(cell.unwrap_or(Cell::new(0)))
    }

    /// Moves the cursor to the next cell, or shows it if it was hidden.
    pub(super) fn move_cursor(&mut self, arrow: Arrow) {
        if let Some(cell) = self.shown_cursor() {
            let next = next_cell(&self.model.shown.board, cell, arrow);
            self.put_cursor_on(next.unwrap_or(cell));
        }
    }

    /// Uses the tool on the cell at the cursor.
    pub(super) fn click_at_cursor(&mut self, context: &mut Context) {
        if let Some(cell) = self.shown_cursor() {
            self.press(self.centre_of(cell), context);
            self.end_stroke(context);
        }
    }

    /// Deletes the whole of what is at the cursor.
    pub(super) fn delete_at_cursor(&mut self, context: &mut Context) {
        if let Some(cell) = self.shown_cursor() {
            self.delete_at(self.centre_of(cell), context);
        }
    }

    /// Drags from the cursor to the next cell. The move tool goes on to the first place that fits.
    pub(super) fn drag_from_cursor(&mut self, arrow: Arrow, context: &mut Context) {
        let Some(mut cell) = self.shown_cursor() else {
            return;
        };
        if self.model.tools.tab == Tab::Slots {
            return self.nudge_slot(cell, SlotNudge::Move, arrow, context);
        }
        self.press(self.centre_of(cell), context);
        let shown = self.model.shown.clone();
        while let Some(stroke) = &mut self.model.stroke
            && let Some(next) = next_cell(&shown.board, cell, arrow)
        {
            cell = next;
            stroke.enter(&shown.board, cell, &self.model.tools);
            if self.model.tools.tool != Tool::Move
                || *self.model.layout() != self.model.version().layout
            {
                self.put_cursor_on(cell);
                break;
            }
        }
        self.end_stroke(context);
    }

    /// Moves the bottom right corner of the slot at the cursor.
    pub(super) fn resize_slot_at_cursor(&mut self, arrow: Arrow, context: &mut Context) {
        if let Some(cell) = self.shown_cursor() {
            self.nudge_slot(cell, SlotNudge::Resize, arrow, context);
        }
    }

    fn nudge_slot(&mut self, cell: Cell, nudge: SlotNudge, arrow: Arrow, context: &mut Context) {
        let mut layout = self.model.layout().clone();
        let slots = &mut layout.slots;
        if !slots.is_editable {
            return context.show_toast(Refusal::Computed.to_string());
        }
        if let Some(slot) = slots.shapes.get(cell.index())
            && let Some(bounds) = nudge.apply(
                cell,
                slot.bounds(),
                arrow.vector(),
                self.model.shown.board.unit(),
            )
        {
            slots.set_bounds(cell, bounds);
            self.cursor = Some(bounds.centre());
            self.change_layout(layout, context);
        }
    }

    /// The cell that the cursor is on. If it was hidden, this shows it and returns `None`, so that
    /// no key acts on a cell that the designer has not seen chosen.
    fn shown_cursor(&mut self) -> Option<Cell> {
        let cell = self.cursor_cell();
        self.put_cursor_on(cell.unwrap_or(Cell::new(0)));
        cell
    }

    fn put_cursor_on(&mut self, cell: Cell) {
        self.cursor = Some(self.centre_of(cell));
    }

    fn centre_of(&self, cell: Cell) -> Point {
        self.model.shown.board[cell].slot.bounds().centre()
    }
}

/// The cell that lies most nearly next to `from` in the direction of an arrow key, if any does.
fn next_cell(board: &Board, from: Cell, arrow: Arrow) -> Option<Cell> {
    let offset =
        |cell: Cell| board[cell].slot.bounds().centre() - board[from].slot.bounds().centre();
    let advance = |cell: Cell| offset(cell).dot(arrow.vector());
    let distance =
        |cell: Cell| advance(cell) + SIDEWAYS_PENALTY * offset(cell).cross(arrow.vector()).abs();
    let ahead = board
        .cells()
        .filter(|&cell| advance(cell) > MIN_ADVANCE * board.unit());
    ahead.min_by(|&first, &second| distance(first).total_cmp(&distance(second)))
}
