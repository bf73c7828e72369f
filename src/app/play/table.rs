//! The board in play: commands, clicks and drags become gestures, and the game's answers become motion.

use super::Command;
use super::celebration::Celebration;
use super::drag::Drag;
use super::selection::{self, Selection};
use crate::board::{Button, Cell, Counts, Direction, Grab, Position, Step};
use crate::game::{Game, Gesture, Motion, reach};
use crate::geometry::{Point, Rect};
use crate::puzzle::{Diagnostic, Outcome, Refusal};
use crate::render::Animator;
use crate::render::{BoardView, Item, PieceSprite};
use crate::tween::Time;

/// Why something that the player asked for did not simply happen.
pub enum Setback {
    Hint(String),
    Diagnostic(Diagnostic),
}

impl From<Diagnostic> for Setback {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Diagnostic(diagnostic)
    }
}

pub type Done = Result<(), Setback>;

fn hint(text: &str) -> Done {
    Err(Setback::Hint(text.into()))
}

/// A script's own reason is worth telling. The others are plain to see.
fn pass_on(refusal: Refusal) -> Done {
    if let Refusal::Because(reason) = refusal {
        hint(&reason)
    } else {
        Ok(())
    }
}

pub struct Table {
    game: Game,
    animator: Animator,
    selection: Option<Selection>,
    drag: Option<Drag>,
    celebration: Option<Celebration>,
    /// Whether the player has put the panel of this win away.
    dismissed: bool,
}

impl Table {
    pub fn new(game: Game) -> Self {
        let animator = Animator::new(&game.puzzle().board, game.position());
        Self {
            animator,
            game,
            selection: None,
            drag: None,
            celebration: None,
            dismissed: false,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// For what does not change the position.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.animator.speed = speed;
    }

    pub fn is_dismissed(&self) -> bool {
        self.dismissed
    }

    /// With the steps of a drag that is under way.
    pub fn position(&self) -> &Position {
        self.drag
            .as_ref()
            .map_or(self.game.position(), |drag| drag.gesture.position())
    }

    /// In the puzzle's metric, with the steps of a drag that is under way.
    pub fn count(&self) -> u32 {
        let pending = self
            .drag
            .iter()
            .flat_map(|drag| drag.gesture.step_log().steps());
        pending
            .fold(self.game.counts(), Counts::after)
            .get(self.game.puzzle().metadata.metric)
    }

    pub fn piece_sprites(&self, now: Time) -> Vec<PieceSprite> {
        self.animator.piece_sprites(now)
    }

    /// The selection, and the handle that the pointer is over.
    pub fn marks(
        &self,
        board_view: &BoardView,
        piece_sprites: &[PieceSprite],
        pointer: Option<Point>,
    ) -> Vec<Item> {
        let selection = self
            .selection
            .as_ref()
            .filter(|_| self.drag.as_ref().is_none_or(Drag::is_click));
        let (board, position) = (&self.game.puzzle().board, self.game.position());
        let hovered = self
            .drag
            .as_ref()
            .map(|drag| drag.grab)
            .or_else(|| self.grab_at(pointer?));
        match (selection, hovered) {
            (Some(selection), _) => selection.marks(board, position, board_view, piece_sprites),
            (None, Some(Grab::Cell(cell))) => {
                Vec::from_iter(board[cell].handle.map(|it| board_view.ring_at(it)))
            }
            _ => Vec::new(),
        }
    }

    pub fn celebration(&self) -> Option<&Celebration> {
        self.celebration.as_ref()
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether there is nothing for Escape to let go of.
    pub fn is_idle(&self) -> bool {
        self.drag.is_none() && self.selection.is_none()
    }

    pub fn record_hint(&mut self, now: Time) {
        self.game.record_hint(now);
        self.selection = None;
    }

    pub fn at_rest_from(&self) -> Time {
        self.animator.busy_until()
    }

    pub fn busy_until(&self) -> Time {
        self.animator.busy_until().max(
            self.celebration
                .as_ref()
                .map(Celebration::end)
                .unwrap_or_default(),
        )
    }

    pub fn obey(&mut self, command: Command, now: Time) -> Done {
        if command == Command::Escape {
            (self.drag, self.selection, self.dismissed) = (None, None, self.is_over());
        }
        self.let_go(now)?;
        let puzzle = self.game.puzzle().clone();
        let (rules, position, selected) = (&puzzle.rules, self.game.position(), self.selected());
        let motion = match (command, selected) {
            (Command::Undo, _) => self.game.undo(now),
            (Command::Redo, _) => self.game.redo(now),
            (Command::Seek(turn), _) => self.game.seek(turn, now),
            (Command::Skip(turns), _) => self
                .game
                .seek(self.game.turns_done().saturating_add_signed(turns), now),
            (Command::Restart, _) => self.game.restart(now),
            (Command::Reveal, _) if puzzle.solved().is_none() => {
                return hint("This goal has no one solved picture.");
            }
            (Command::Reveal, _) => self.game.reveal(now),

            // A game that is over stays as it is, so that one key too many does not take a win away.
            _ if self.is_over() => None,
            (Command::Go(direction), _) => return self.go(direction, now),
            (Command::Send, Some(grab)) => {
                return match self.clicked_way(Button::Left) {
                    Some(way) => self.step(grab, way, now),
                    None => self.send(grab, now),
                };
            }
            (Command::SelectToward(way), Some(grab)) => {
                return self.select(Some(selection::toward(rules, position, grab, way)));
            }
            (Command::SelectPrevious, _) => {
                return self.select(selection::next(rules, position, selected, false)?);
            }
            // With nothing selected, Enter and Shift+arrows begin where Tab does.
            (Command::SelectNext | Command::Send | Command::SelectToward(_), _) => {
                return self.select(selection::next(rules, position, selected, true)?);
            }
            _ => None,
        };
        motion.map_or(Ok(()), |motion| self.show(motion, now))
    }

    /// What a press at `point` takes hold of.
    pub fn grab_at(&self, point: Point) -> Option<Grab> {
        let (puzzle, position) = (self.game.puzzle(), self.game.position());
        let cell = puzzle.board.cell_near(point).filter(|_| !self.is_over())?;
        let handles = puzzle
            .board
            .cells()
            .filter_map(|cell| Some((cell, puzzle.board[cell].handle?)));
        let under = handles.filter(|(_, handle)| handle.contains(point));
        let away = |(_, handle): &(Cell, Rect)| (handle.centre() - point).length();
        let nearest = under.min_by(|first, second| away(first).total_cmp(&away(second)));
        let handled = nearest
            .map(|(cell, _)| cell)
            .or(puzzle.board[cell].handle.is_none().then_some(cell));
        let choices = [
            position.at(cell).map(Grab::Piece),
            handled.map(Grab::Cell),
            Some(Grab::Board),
        ];
        choices
            .into_iter()
            .flatten()
            .find(|&grab| puzzle.rules.can_grab(position, grab))
    }

    pub fn press(&mut self, point: Point, now: Time) -> Done {
        self.let_go(now)?;
        let puzzle = self.game.puzzle();
        if let Some(grab) = self.grab_at(point) {
            self.drag = Some(Drag::new(puzzle, self.game.gesture(), grab, point));
            return Ok(());
        }
        let target = self.selection.take().zip(puzzle.board.cell_near(point));
        let route = target
            .as_ref()
            .and_then(|(selection, cell)| selection.route_to(self.game.position(), *cell));
        route.map_or(Ok(()), |route| self.follow(&route.steps, now))
    }

    pub fn right_click(&mut self, point: Point, now: Time) -> Done {
        self.let_go(now)?;
        self.grab_at(point)
            .zip(self.clicked_way(Button::Right))
            .map_or(Ok(()), |(grab, way)| self.step(grab, way, now))
    }

    pub fn drag_to(&mut self, point: Point, now: Time) -> Done {
        let Some(drag) = &mut self.drag else {
            return Ok(());
        };
        let moved = drag.move_to(self.game.puzzle(), point, &mut self.animator, now);
        moved.or_else(|diagnostic| self.let_go(now).and(Err(diagnostic.into())))
    }

    pub fn release(&mut self, now: Time) -> Done {
        let Some(drag) = &self.drag else {
            return Ok(());
        };
        let (clicked, selected) = (drag.is_click().then_some(drag.grab), self.selection.take());
        self.let_go(now)?;
        if let Some((grab, way)) = clicked.zip(self.clicked_way(Button::Left)) {
            return self.step(grab, way, now);
        }
        let again = |grab: &Grab| {
            selected
                .as_ref()
                .is_some_and(|it| it.grab == *grab && it.routes.len() != 1)
        };
        clicked
            .filter(|grab| !again(grab))
            .map_or(Ok(()), |grab| self.send(grab, now))
    }

    /// Ends any drag, keeping the steps that it has made, and lets the pieces settle.
    pub fn let_go(&mut self, now: Time) -> Done {
        let gesture = self
            .drag
            .take()
            .map(|drag| drag.gesture)
            .filter(|gesture| !gesture.step_log().is_empty());
        let committed = gesture
            .map(|gesture| self.game.commit(gesture, now))
            .transpose();
        let puzzle = self.game.puzzle();
        self.animator
            .settle(puzzle, self.game.position(), puzzle.looks.tween, now);
        if committed?.is_some() {
            self.take_stock(now)
        } else {
            Ok(())
        }
    }

    pub fn redeal(&mut self, dealt: Position, now: Time) -> Done {
        let motion = self.game.redeal(dealt, now);
        self.show(motion, now)
    }

    /// Takes the game that a reload has made of this one.
    pub fn adopt(&mut self, game: Game, now: Time) {
        let puzzle = game.puzzle().clone();
        if self.game.puzzle().board.has_same_parts(&puzzle.board) {
            self.animator
                .play(&puzzle, Motion::Jump, game.position(), now);
        } else {
            (self.animator, self.selection) = (Animator::new(&puzzle.board, game.position()), None);
        }
        self.game = game;
        // The new game is in by now, and a hook that fails here will say so again at the next move.
        let _ = self.take_stock(now);
    }

    fn is_over(&self) -> bool {
        self.game.outcome() != Outcome::Open
    }

    fn selected(&self) -> Option<Grab> {
        self.selection.as_ref().map(|selection| selection.grab)
    }

    fn select(&mut self, grab: Option<Grab>) -> Done {
        self.selection = None;
        if let Some(grab) = grab {
            self.selection = Selection::of(&self.game.puzzle().rules, self.game.position(), grab)?;
        }
        Ok(())
    }

    /// Moves the selection or, with none, the only thing that can go that way.
    fn go(&mut self, direction: Direction, now: Time) -> Done {
        let puzzle = self.game.puzzle().clone();
        let (rules, position) = (&puzzle.rules, self.game.position());
        let grab = match (self.selected(), &rules.grabs[..]) {
            (Some(grab), _) | (None, &[grab]) => grab,
            (None, _) => match &reach::movers(rules, position, direction)?[..] {
                [] => {
                    let first = rules
                        .candidates(position)
                        .into_iter()
                        .find(|step| step.direction == direction);
                    let refusal = first
                        .map(|step| rules.judge(position, step))
                        .transpose()?
                        .and_then(Result::err);
                    return refusal.map_or(Ok(()), pass_on);
                }
                &[only] => only,
                several => {
                    several
                        .iter()
                        .for_each(|&grab| self.nudge(grab, direction, now));
                    return hint("More than one can go that way: choose with Tab.");
                }
            },
        };
        self.step(grab, direction, now)
    }

    /// The direction that the puzzle gives to a click of `button`.
    fn clicked_way(&self, button: Button) -> Option<Direction> {
        let board = &self.game.puzzle().board;
        board
            .directions()
            .find(|&direction| board[direction].click == Some(button))
    }

    fn step(&mut self, grab: Grab, direction: Direction, now: Time) -> Done {
        match Gesture::pushing(
            &self.game.puzzle().rules,
            self.game.position(),
            Step { grab, direction },
        )? {
            Ok(gesture) => self.commit(gesture, now),
            Err(refusal) => {
                self.nudge(grab, direction, now);
                pass_on(refusal)
            }
        }
    }

    /// Sends something to the only place that it can go. If it has a choice, selects it instead.
    fn send(&mut self, grab: Grab, now: Time) -> Done {
        let puzzle = self.game.puzzle().clone();
        match &reach::routes(&puzzle.rules, self.game.position(), grab)?[..] {
            [] => {
                puzzle
                    .board
                    .directions()
                    .take(1)
                    .for_each(|direction| self.nudge(grab, direction, now));
                Ok(())
            }
            [only] => self.follow(&only.steps, now),
            _ => self.select(Some(grab)),
        }
    }

    fn nudge(&mut self, grab: Grab, direction: Direction, now: Time) {
        let puzzle = self.game.puzzle();
        if let (Grab::Piece(piece), Some(heading)) = (grab, puzzle.board[direction].heading) {
            self.animator.nudge(
                piece,
                heading * (0.05 * puzzle.board.unit()),
                puzzle.looks.tween,
                now,
            );
        }
    }

    pub fn follow(&mut self, steps: &[Step], now: Time) -> Done {
        let (puzzle, mut gesture) = (self.game.puzzle(), self.game.gesture());
        match gesture.follow(&puzzle.rules, steps.iter().copied())? {
            Ok(()) => self.commit(gesture, now),
            Err((_, refusal)) => hint(&refusal.explain(&puzzle.board)),
        }
    }

    fn commit(&mut self, gesture: Gesture, now: Time) -> Done {
        let motion = self.game.commit(gesture, now)?;
        self.show(motion, now)
    }

    fn show(&mut self, motion: Motion, now: Time) -> Done {
        if matches!(motion, Motion::Jump) {
            self.selection = None;
        }
        self.animator
            .play(self.game.puzzle(), motion, self.game.position(), now);
        self.take_stock(now)
    }

    /// Brings the celebration and the selection into line with a game that has changed.
    fn take_stock(&mut self, now: Time) -> Done {
        let (won, start) = (
            self.game.outcome() == Outcome::Won,
            self.animator.busy_until().max(now),
        );
        self.dismissed &= won;
        self.celebration = (won && self.animator.speed > 0.0)
            .then(|| self.celebration.take().unwrap_or(Celebration::new(start)));
        self.select(self.selected().filter(|_| !self.is_over()))
    }
}
