//! What each command, letter and pointer event does on the board.

use super::controller::{ActionResult, BoardController};
use super::hints::{HintPlayer, HintRequest};
use crate::app::command::{Command, ScreenId};
use crate::app::effect::{Effect, WindowAction};
use crate::app::event::PointerEvent;
use crate::app::screen::Context;
use crate::board::{Direction, DirectionKey};
use crate::geometry::Point;
use crate::puzzle::Outcome;
use crate::tween::Time;
use crate::ui::{Arrow, Key, KeyPress};

/// How many turns Page Up and Page Down go through the history.
const PAGE_TURNS: usize = 10;

/// The parts of the play screen that input to the board acts on.
pub struct BoardInput<'a> {
    /// The id of the screen, whose keys messages may name.
    pub screen: ScreenId,
    /// The game, with its selection and drag.
    pub controller: &'a mut BoardController,
    /// The hint or the solution that is on show.
    pub hints: &'a mut HintPlayer,
}

impl BoardInput<'_> {
    /// Runs a command that moves, selects, goes through the history or asks for a hint. No drag
    /// may be under way.
    pub fn command(&mut self, command: Command, context: &mut Context) -> ActionResult {
        let now = context.now;
        let controller = &mut *self.controller;
        let turn = controller.game().turns_done();
        match command {
            Command::Arrow(arrow) => match self.direction_for(direction_key(arrow)) {
                Some(direction) => self.move_in(direction, context),
                None => Ok(None),
            },
            Command::Activate | Command::SelectNext { .. } | Command::SelectToward(_)
                if controller.is_over() =>
            {
                Ok(None)
            }
            Command::Activate => controller.activate_selection(now),
            Command::SelectNext { forward } => controller.select_next(forward),
            Command::SelectToward(arrow) => controller.select_toward(arrow.vector()),

            Command::Undo | Command::StepBack => controller.change_game(now, |game| game.undo(now)),
            Command::Redo => controller.change_game(now, |game| game.redo(now)),
            Command::First => self.seek(0, now),
            Command::Last => self.seek(usize::MAX, now),
            Command::Page { forward: true } => self.seek(turn + PAGE_TURNS, now),
            Command::Page { forward: false } => self.seek(turn.saturating_sub(PAGE_TURNS), now),
            Command::Restart => controller.change_game(now, |game| game.restart(now)),
            Command::Reveal if controller.game().puzzle().solved().is_none() => {
                Ok(Some("This goal has no one solved board.".into()))
            }
            Command::Reveal => controller.change_game(now, |game| game.reveal(now)),

            Command::Hint => self.hints.request(HintRequest::Hint, controller, context),
            Command::StepSolution => self.hints.request(HintRequest::Step, controller, context),
            Command::AutoPlay => self.auto_play(context),
            _ => Ok(None),
        }
    }

    /// Pauses what is being played, or else replays the player's own win, or else plays a solution.
    fn auto_play(&mut self, context: &mut Context) -> ActionResult {
        let game = self.controller.game();
        if self.hints.is_playing() || !game.ends_in_win() {
            self.hints
                .request(HintRequest::AutoPlay, self.controller, context)
        } else if game.outcome() == Outcome::Won {
            self.hints.play_back_game(self.controller, context.now)
        } else {
            self.hints.continue_game(self.controller, context.now);
            Ok(None)
        }
    }

    /// Abandons whatever is under way. If nothing is, it leaves full screen.
    pub fn cancel(&mut self, context: &mut Context) -> ActionResult {
        if self.controller.is_idle() && self.hints.is_idle() && !self.controller.shows_win() {
            context.effect(Effect::Window(WindowAction::LeaveFullScreen));
        }
        self.hints.stop();
        self.controller.cancel(context.now)?;
        Ok(None)
    }

    /// The direction that the puzzle gives to a key, by its position or its character.
    pub fn direction_of_letter(&self, press: &KeyPress) -> Option<Direction> {
        if press.shortcut.modifiers.control {
            return None;
        }
        let mut keys = Vec::new();
        keys.extend(press.position.map(DirectionKey::Position));
        // A script may name a letter that is not Latin, and no shortcut is such a letter.
        let typed = press.text.to_lowercase();
        keys.extend(typed.chars().map(DirectionKey::Character));
        for binding in press.matching_bindings() {
            if let Key::Character(character) = binding.key {
                keys.push(DirectionKey::Character(character));
            }
        }
        keys.into_iter().find_map(|key| self.direction_for(key))
    }

    /// Makes a move in `direction`, unless the game is over.
    pub fn move_in(&mut self, direction: Direction, context: &Context) -> ActionResult {
        self.controller.end_drag(context.now)?;
        if self.controller.is_over() {
            return Ok(None);
        }
        let select_next = Command::SelectNext { forward: true };
        let select_key = context.env.commands.shortcut_text(self.screen, select_next);
        self.controller.move_in(direction, select_key, context.now)
    }

    /// Goes through the history to where `turn` turns are done.
    pub fn seek(&mut self, turn: usize, now: Time) -> ActionResult {
        self.controller.end_drag(now)?;
        self.controller
            .change_game(now, |game| game.seek(turn, now))
    }

    /// Handles a pointer event. `point` is where the pointer is, in the board's units.
    pub fn pointer(
        &mut self,
        event: PointerEvent,
        point: Option<Point>,
        context: &Context,
    ) -> ActionResult {
        let now = context.now;
        let is_busy = self.controller.is_dragging() || self.hints.is_playing();
        let moves_on_hover = context.env.settings.moves_on_hover && !is_busy;
        match (event, point) {
            (PointerEvent::Moved(_), Some(point)) if moves_on_hover => {
                self.controller.hover(point, now)
            }
            (PointerEvent::Moved(_), Some(point)) => self.controller.drag_to(point, now),
            (PointerEvent::Down, Some(point)) => {
                self.hints.pause();
                self.controller.end_drag(now)?;
                self.controller.press(point, now)
            }
            (PointerEvent::RightClick, Some(point)) => {
                self.controller.end_drag(now)?;
                self.controller.right_click(point, now)
            }
            (PointerEvent::Up, _) => self.controller.release(now),
            (PointerEvent::Cancelled, _) if self.controller.is_dragging() => {
                self.controller.cancel(now)?;
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    fn direction_for(&self, key: DirectionKey) -> Option<Direction> {
        let board = &self.controller.game().puzzle().board;
        board
            .directions()
            .find(|&direction| board[direction].key == Some(key))
    }
}

fn direction_key(arrow: Arrow) -> DirectionKey {
    match arrow {
        Arrow::Up => DirectionKey::Up,
        Arrow::Down => DirectionKey::Down,
        Arrow::Left => DirectionKey::Left,
        Arrow::Right => DirectionKey::Right,
    }
}
