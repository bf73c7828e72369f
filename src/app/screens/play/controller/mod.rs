//! The board in play: keys, clicks and drags become gestures, and the game's answers become motion.

mod keyboard;
mod mouse;

use super::celebration::Celebration;
use super::drag::Drag;
use super::pointing;
use super::selection::Selection;
use super::sounds::{Cue, MotionSounds};
use crate::board::{Cell, Counts, Direction, Grab, MouseButton, Position, Sound, Step};
use crate::game::{Game, Gesture, Motion, reach};
use crate::geometry::Point;
use crate::puzzle::{Diagnostic, Outcome};
use crate::render::{Animator, BoardFrame, BoardView, Item};
use crate::tween::Time;

/// How far a piece that cannot move bumps toward where it was sent, as a share of a slot's side.
const BUMP_DISTANCE: f32 = 0.05;

/// The result of something that the player did: perhaps a message that says why nothing
/// happened, or the error of a script.
pub type ActionResult = Result<Option<String>, Diagnostic>;

/// A game, with its animation and with the player's selection and drag.
///
/// Methods that make a move expect no drag to be under way. Call `end_drag` first.
pub struct BoardController {
    game: Game,
    animator: Animator,
    selection: Option<Selection>,
    drag: Option<Drag>,
    celebration: Option<Celebration>,
    /// Whether the player has closed the panel of the present win.
    is_win_dismissed: bool,
    /// Why the game is lost, if it is and the script says why.
    loss_reason: Option<String>,
    /// The game's outcome after its last change, which tells whether the next one ends it.
    last_outcome: Outcome,
    /// The cell that the pointer was last over, while tiles move under it.
    hovered_cell: Option<Cell>,
    /// The sounds that have yet to be taken by `take_cues`.
    cues: Vec<Cue>,
}

impl BoardController {
    /// A controller that shows `game` at rest.
    pub fn new(game: Game) -> Self {
        Self {
            animator: Animator::new(game.puzzle().clone(), game.position()),
            loss_reason: loss_reason(&game),
            last_outcome: game.outcome(),
            hovered_cell: None,
            cues: Vec::new(),
            game,
            selection: None,
            drag: None,
            celebration: None,
            is_win_dismissed: false,
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, for changes that leave its position as it is. Others go through `change_game`.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// The position, with the steps of a drag that is under way.
    pub fn position(&self) -> &Position {
        match &self.drag {
            Some(drag) => drag.gesture.position(),
            None => self.game.position(),
        }
    }

    /// The count in the puzzle's metric, with the steps of a drag that is under way.
    pub fn count(&self) -> u32 {
        let mut counts = self.game.counts();
        if let Some(drag) = &self.drag {
            counts = drag.gesture.step_log().steps().fold(counts, Counts::after);
        }
        counts.get(self.game.puzzle().metadata.metric)
    }

    /// Whether the game is won or lost. It then ignores moves, so that one key too many does not
    /// take a win away.
    pub fn is_over(&self) -> bool {
        self.game.outcome() != Outcome::Open
    }

    /// Whether the game is won and the player has not closed the panel that says so.
    pub fn shows_win(&self) -> bool {
        self.game.outcome() == Outcome::Won && !self.is_win_dismissed
    }

    /// Why the game is lost, if it is and the script says why.
    pub fn loss_reason(&self) -> Option<&str> {
        self.loss_reason.as_deref()
    }

    /// Whether the pointer's button is held down on the board.
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether there is neither a drag nor a selection.
    pub fn is_idle(&self) -> bool {
        self.drag.is_none() && self.selection.is_none()
    }

    /// The animation of the present win, if there is one.
    pub fn celebration(&self) -> Option<&Celebration> {
        self.celebration.as_ref()
    }

    /// The time at which the pieces stop moving.
    pub fn pieces_moving_until(&self) -> Time {
        self.animator.busy_until()
    }

    /// The time at which both the pieces and any celebration stop moving.
    pub fn animating_until(&self) -> Time {
        let celebration_end = self.celebration.as_ref().map(Celebration::end);
        self.animator
            .busy_until()
            .max(celebration_end.unwrap_or_default())
    }

    /// Removes and returns the sounds that go with what has happened since the last call.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// Sets the speed of animation, where 1 is the usual speed and 0 is no animation.
    pub fn set_animation_speed(&mut self, speed: f32) {
        self.animator.speed = speed;
    }

    /// The pieces and floors as they are shown at `now`.
    pub fn frame(&self, now: Time) -> BoardFrame {
        self.animator.frame(now)
    }

    /// The failure of the script's `look` or `floor` in what is shown, if there was one.
    pub fn look_error(&self) -> Option<&Diagnostic> {
        self.animator.look_error()
    }

    /// Draws the selection or, with none, a ring on the handle under `pointer`.
    pub fn draw_selection(
        &self,
        view: &BoardView,
        frame: &BoardFrame,
        pointer: Option<Point>,
    ) -> Vec<Item> {
        let board = &self.game.puzzle().board;
        if let Some(selection) = &self.selection
            && self.drag.as_ref().is_none_or(Drag::is_click)
        {
            return selection.draw(board, self.game.position(), view, frame);
        }
        let hovered = match &self.drag {
            Some(drag) => Some(drag.grab),
            None => pointer.and_then(|point| self.grab_at(point)),
        };
        if let Some(Grab::Cell(cell)) = hovered
            && let Some(handle) = board[cell].handle
        {
            return vec![view.ring_at(handle)];
        }
        Vec::new()
    }

    /// Ends any drag, commits the steps that it has made, and lets the pieces settle.
    pub fn end_drag(&mut self, now: Time) -> Result<(), Diagnostic> {
        let committed = match self.drag.take() {
            Some(drag) if !drag.gesture.step_log().is_empty() => {
                Some(self.game.commit(drag.gesture, now))
            }
            _ => None,
        };
        let timing = self.game.puzzle().looks.tween;
        self.animator.settle(self.game.position(), timing, now);
        match committed {
            Some(Ok(_)) => self.after_change(now),
            Some(Err(error)) => Err(error),
            None => Ok(()),
        }
    }

    /// Abandons any drag with its steps, drops the selection, and closes the win panel.
    pub fn cancel(&mut self, now: Time) -> Result<(), Diagnostic> {
        self.drag = None;
        self.selection = None;
        self.is_win_dismissed = self.is_over();
        self.end_drag(now)
    }

    /// Plays `steps` as one move, or says why the rules refuse it.
    pub fn play_steps(&mut self, steps: &[Step], now: Time) -> ActionResult {
        let puzzle = self.game.puzzle();
        let mut gesture = self.game.gesture();
        match gesture.follow(&puzzle.rules, steps.iter().copied())? {
            Ok(()) => self.commit(gesture, now),
            Err(illegal) => Ok(Some(illegal.refusal.explain(&puzzle.board))),
        }
    }

    /// Applies a change such as an undo to the game, and animates the motion that it returns.
    pub fn change_game(
        &mut self,
        now: Time,
        change: impl FnOnce(&mut Game) -> Option<Motion>,
    ) -> ActionResult {
        let turns_before = self.game.turns_done();
        let Some(motion) = change(&mut self.game) else {
            return Ok(None);
        };
        let sounds = if self.game.turns_done() == turns_before + 1 {
            MotionSounds::of(&motion)
        } else {
            MotionSounds::slide()
        };
        self.animate_with(motion, &sounds, now)?;
        Ok(None)
    }

    /// Records that the player has been shown a move, and drops the selection.
    pub fn record_hint(&mut self, now: Time) {
        self.game.record_hint(now);
        self.selection = None;
    }

    /// Replaces the game with the one that a reload has made of it.
    pub fn replace_game(&mut self, game: Game, now: Time) {
        let puzzle = game.puzzle().clone();
        if self.game.puzzle().board.has_same_parts(&puzzle.board) {
            self.animator.replace_puzzle(puzzle, game.position(), now);
        } else {
            self.animator = Animator::new(puzzle, game.position());
            self.selection = None;
        }
        // A won game celebrates again, so that an author sees each change to the payoff.
        self.celebration = None;
        self.last_outcome = game.outcome();
        self.game = game;
        // The new game is in place by now, and a hook that fails here fails again at the next move.
        self.after_change(now).ok();
    }

    fn selected(&self) -> Option<Grab> {
        self.selection.as_ref().map(|selection| selection.grab)
    }

    fn select(&mut self, grab: Option<Grab>) -> Result<(), Diagnostic> {
        self.selection = None;
        if let Some(grab) = grab {
            self.selection = Selection::new(&self.game.puzzle().rules, self.game.position(), grab)?;
        }
        Ok(())
    }

    /// What a press at `point` would take hold of.
    fn grab_at(&self, point: Point) -> Option<Grab> {
        if self.is_over() {
            return None;
        }
        pointing::grab_at(&self.game.puzzle().rules, self.game.position(), point)
    }

    fn direction_of_click(&self, button: MouseButton) -> Option<Direction> {
        pointing::direction_of_click(&self.game.puzzle().board, button)
    }

    fn step(&mut self, grab: Grab, direction: Direction, now: Time) -> ActionResult {
        let step = Step { grab, direction };
        match Gesture::pushing(&self.game.puzzle().rules, self.game.position(), step)? {
            Ok(gesture) => self.commit(gesture, now),
            Err(refusal) => {
                self.bump(grab, direction, now);
                Ok(refusal.script_reason())
            }
        }
    }

    /// Sends something to the only place that it can go. If it has a choice, selects it instead.
    fn send(&mut self, grab: Grab, now: Time) -> ActionResult {
        let puzzle = self.game.puzzle().clone();
        match &reach::routes(&puzzle.rules, self.game.position(), grab)?[..] {
            [] => {
                if let Some(direction) = puzzle.board.directions().next() {
                    self.bump(grab, direction, now);
                }
            }
            [only] => return self.play_steps(&only.steps, now),
            _ => self.select(Some(grab))?,
        }
        Ok(None)
    }

    /// Makes the sound of a move that is refused. Several pieces that bump at once make one.
    fn add_bump_cue(&mut self, now: Time) {
        if self.cues.last().is_none_or(|cue| cue.sound != Sound::Bump) {
            self.add_cue(Sound::Bump, now);
        }
    }

    fn add_cue(&mut self, sound: Sound, at: Time) {
        self.cues.push(Cue { sound, at });
    }

    /// Shows a piece trying to go in `direction` and coming back.
    fn bump(&mut self, grab: Grab, direction: Direction, now: Time) {
        self.add_bump_cue(now);
        let puzzle = self.game.puzzle();
        if let (Grab::Piece(piece), Some(heading)) = (grab, puzzle.board[direction].heading) {
            let offset = heading * (BUMP_DISTANCE * puzzle.board.unit());
            self.animator.nudge(piece, offset, now);
        }
    }

    fn commit(&mut self, gesture: Gesture, now: Time) -> ActionResult {
        let motion = self.game.commit(gesture, now)?;
        self.animate(motion, now)?;
        Ok(None)
    }

    fn animate(&mut self, motion: Motion, now: Time) -> Result<(), Diagnostic> {
        let sounds = MotionSounds::of(&motion);
        self.animate_with(motion, &sounds, now)
    }

    fn animate_with(
        &mut self,
        motion: Motion,
        sounds: &MotionSounds,
        now: Time,
    ) -> Result<(), Diagnostic> {
        if matches!(motion, Motion::Jump) {
            self.selection = None;
        }
        self.animator.play(motion, self.game.position(), now);
        self.cues
            .extend(sounds.cues(now, self.animator.busy_until()));
        self.after_change(now)
    }

    /// Makes the sound of a win or a loss, if the game has just come to one.
    fn add_outcome_cue(&mut self, now: Time) {
        let outcome = self.game.outcome();
        if std::mem::replace(&mut self.last_outcome, outcome) == outcome {
            return;
        }
        let at_rest = self.animator.busy_until().max(now);
        match outcome {
            Outcome::Won => self.add_cue(Sound::Win, at_rest),
            Outcome::Lost => self.add_cue(Sound::Lose, at_rest),
            Outcome::Open => {}
        }
    }

    /// Brings the celebration, the selection and the reason for a loss up to date with the game.
    fn after_change(&mut self, now: Time) -> Result<(), Diagnostic> {
        self.add_outcome_cue(now);
        self.loss_reason = loss_reason(&self.game);
        let is_won = self.game.outcome() == Outcome::Won;
        if !is_won {
            self.is_win_dismissed = false;
        }
        if !is_won || self.animator.speed == 0.0 {
            self.celebration = None;
        } else if self.celebration.is_none() {
            self.celebration = Some(Celebration::new(self.animator.busy_until().max(now)));
        }
        let selected = if self.is_over() {
            None
        } else {
            self.selected()
        };
        self.select(selected)
    }
}

/// The script's reason for the loss of `game`. `None` means that there is no loss or no reason.
fn loss_reason(game: &Game) -> Option<String> {
    if game.outcome() != Outcome::Lost {
        return None;
    }
    game.puzzle().rules.loss_reason(game.position())
}
