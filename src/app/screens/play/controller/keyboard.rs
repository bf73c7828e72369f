//! What the keys for moving and selecting do on the board.

use super::{ActionResult, BoardController};
use crate::app::screens::play::selection;
use crate::board::{Direction, MouseButton};
use crate::game::reach;
use crate::geometry::Point;
use crate::puzzle::Refusal;
use crate::tween::Time;

impl BoardController {
    /// Moves the selection in `direction` or, with no selection, the only thing that can go there.
    /// `select_key` is the key that the player is told to choose with if several can.
    pub fn move_in(&mut self, direction: Direction, select_key: &str, now: Time) -> ActionResult {
        let puzzle = self.game.puzzle().clone();
        if let Some(grab) = self.selected() {
            return self.step(grab, direction, now);
        }
        if let [only] = puzzle.rules.grabs[..] {
            return self.step(only, direction, now);
        }
        match reach::movers(&puzzle.rules, self.game.position(), direction)?[..] {
            [] => {
                self.add_bump_cue(now);
                self.why_nothing_moves(direction)
            }
            [only] => self.step(only, direction, now),
            ref several => {
                for &grab in several {
                    self.bump(grab, direction, now);
                }
                let is_a_way = puzzle.board[direction].heading.is_some();
                let action = if is_a_way { "go that way" } else { "do that" };
                Ok(Some(format!(
                    "More than one can {action}: choose with {select_key}."
                )))
            }
        }
    }

    /// Does what a click on the selection would do. With no selection, it selects something.
    pub fn activate_selection(&mut self, now: Time) -> ActionResult {
        let Some(grab) = self.selected() else {
            return self.select_next(true);
        };
        match self.direction_of_click(MouseButton::Left) {
            Some(direction) => self.step(grab, direction, now),
            None => self.send(grab, now),
        }
    }

    /// Selects the next thing that can move, or the previous one.
    pub fn select_next(&mut self, forward: bool) -> ActionResult {
        let rules = &self.game.puzzle().rules;
        let next = selection::next_movable(rules, self.game.position(), self.selected(), forward)?;
        self.select(next)?;
        Ok(None)
    }

    /// Selects the neighbour along `heading`. With no selection, it selects something.
    pub fn select_toward(&mut self, heading: Point) -> ActionResult {
        let Some(grab) = self.selected() else {
            return self.select_next(true);
        };
        let rules = &self.game.puzzle().rules;
        self.select(Some(selection::neighbour(
            rules,
            self.game.position(),
            grab,
            heading,
        )))?;
        Ok(None)
    }

    /// The script's reason for refusing the first step that could be tried in `direction`.
    fn why_nothing_moves(&self, direction: Direction) -> ActionResult {
        let rules = &self.game.puzzle().rules;
        let position = self.game.position();
        let Some(step) = rules
            .candidates(position)
            .into_iter()
            .find(|step| step.direction == direction)
        else {
            return Ok(None);
        };
        Ok(rules
            .judge(position, step)?
            .err()
            .and_then(Refusal::script_reason))
    }
}
