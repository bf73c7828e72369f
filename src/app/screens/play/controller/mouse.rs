//! What presses, drags and clicks do on the board.

use super::{ActionResult, BoardController};
use crate::app::screens::play::drag::Drag;
use crate::app::screens::play::sounds;
use crate::board::{Cell, Grab, MouseButton};
use crate::game::{reach, walk};
use crate::geometry::Point;
use crate::puzzle::BudgetExceeded;
use crate::render::rim_button_at;
use crate::tween::Time;

impl BoardController {
    /// Whether `point`, in the board's units, is on something to take hold of or on a rim button.
    pub fn can_press(&self, point: Point) -> bool {
        let is_on_button = rim_button_at(self.game.puzzle(), point).is_some();
        self.grab_at(point).is_some() || (is_on_button && !self.is_over())
    }

    /// Handles a press at `point`. It begins a drag, tilts the board, or sends the selection or the
    /// only piece that can be grabbed to an empty cell.
    pub fn press(&mut self, point: Point, now: Time) -> ActionResult {
        if self.is_over() {
            return Ok(None);
        }
        if let Some(direction) = rim_button_at(self.game.puzzle(), point) {
            return self.step(Grab::Board, direction, now);
        }
        if let Some(grab) = self.grab_at(point) {
            self.drag = Some(Drag::new(
                self.game.puzzle(),
                self.game.gesture(),
                grab,
                point,
            ));
            return Ok(None);
        }
        let selection = self.selection.take();
        let Some(cell) = self.game.puzzle().board.cell_near(point) else {
            return Ok(None);
        };
        if let Some(selection) = selection
            && let Some(route) = selection.route_to(self.game.position(), cell)
        {
            return self.play_steps(&route.steps, now);
        }
        self.walk_to(cell, now)
    }

    /// Handles a right click at `point`, which is a step in the direction that the puzzle gives it.
    pub fn right_click(&mut self, point: Point, now: Time) -> ActionResult {
        match (
            self.grab_at(point),
            self.direction_of_click(MouseButton::Right),
        ) {
            (Some(grab), Some(direction)) => self.step(grab, direction, now),
            _ => Ok(None),
        }
    }

    /// Moves the drag to `point`, if one is under way. An error in a script ends it.
    pub fn drag_to(&mut self, point: Point, now: Time) -> ActionResult {
        let Some(drag) = &mut self.drag else {
            return Ok(None);
        };
        let changes_before = drag.gesture.step_log().changes().count();
        let result = drag.move_to(self.game.puzzle(), point, &mut self.animator, now);
        let new_changes = drag.gesture.step_log().changes().skip(changes_before);
        if let Some(sound) = sounds::sound_of(new_changes) {
            self.add_cue(sound, now);
        } else if matches!(result, Ok(Some(_))) {
            self.add_bump_cue(now);
        }
        if result.is_err() {
            self.end_drag(now)?;
        }
        result
    }

    /// Moves the tile that the pointer has come onto at `point`, if it has one place to go. Only a
    /// puzzle whose pieces push one another has tiles in this sense.
    pub fn hover(&mut self, point: Point, now: Time) -> ActionResult {
        let puzzle = self.game.puzzle().clone();
        let cell = puzzle.board.cell_near(point);
        let is_new_cell = std::mem::replace(&mut self.hovered_cell, cell) != cell;
        if is_new_cell
            && puzzle.rules.pushes
            && let Some(grab) = self.grab_at(point)
            && let [only] = &reach::routes(&puzzle.rules, self.game.position(), grab)?[..]
        {
            return self.play_steps(&only.steps, now);
        }
        Ok(None)
    }

    /// Handles the release of the button: it ends a drag, or completes a click.
    pub fn release(&mut self, now: Time) -> ActionResult {
        let Some(drag) = &self.drag else {
            return Ok(None);
        };
        let grab = drag.grab;
        let is_click = drag.is_click();
        let selection = self.selection.take();
        self.end_drag(now)?;
        if !is_click {
            return Ok(None);
        }
        if let Some(direction) = self.direction_of_click(MouseButton::Left) {
            return self.step(grab, direction, now);
        }
        let deselects = selection
            .is_some_and(|selection| selection.grab == grab && selection.routes.len() != 1);
        if deselects {
            Ok(None)
        } else {
            self.send(grab, now)
        }
    }

    /// Walks the only piece that can be grabbed, if there is such a piece, to an empty cell.
    fn walk_to(&mut self, cell: Cell, now: Time) -> ActionResult {
        let rules = &self.game.puzzle().rules;
        let position = self.game.position();
        let Some(piece) = walk::only_grabbable_piece(rules, position) else {
            return Ok(None);
        };
        if rules.board()[cell].wall || position.at(cell).is_some() {
            return Ok(None);
        }
        let gesture = match walk::shortest_walk(rules, position, piece, cell) {
            Ok(Some(gesture)) => gesture,
            Ok(None) => return Ok(Some("There is no clear way there.".into())),
            Err(error) if BudgetExceeded::is_cause_of(&error) => {
                return Ok(Some("No way there was found. Try a nearer cell.".into()));
            }
            Err(error) => return Err(error),
        };
        let motion = gesture.step_log().walk_motion();
        self.game.commit(gesture, now)?;
        self.animate(motion, now)?;
        Ok(None)
    }
}
