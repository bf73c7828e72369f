//! The one implementation of a puzzle's rules, used by drags, keys, shuffles, replays and searches.

use std::sync::Arc;

use smallvec::smallvec;

use super::read_log::{BoardRead, log_read};
use super::{Budget, Diagnostic, Goal, Location, Refusal, ScratchBoard, Stepper, Verdict};
use crate::board::{Board, Change, Direction, Grab, PieceId, Position, Shift, Step};

/// A script's `move` function, which carries out a step by editing the scratch board.
pub type MoveHook = Box<dyn Fn(ScratchBoard, Step) -> Result<Verdict, Diagnostic> + Send + Sync>;

/// A script's `won` or `lost` function, which answers yes or no about a position.
pub type TestHook = Box<dyn Fn(ScratchBoard) -> Result<bool, Diagnostic> + Send + Sync>;

/// A script's `lost` function, called for the text that it may return after its answer.
pub type ReasonHook = Box<dyn Fn(ScratchBoard) -> Option<String> + Send + Sync>;

/// A script's `estimate` function, which gives a lower number to a position nearer to a win.
pub type EstimateHook = Box<dyn Fn(ScratchBoard) -> Result<u32, Diagnostic> + Send + Sync>;

/// Whether a position ends the game, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The game is neither won nor lost.
    Open,
    /// The puzzle is solved.
    Won,
    /// The script's `lost` hook says that the game is over.
    Lost,
}

/// Where a script defines each of its hooks, for use in diagnostics.
pub struct HookLocations {
    /// The location of the `can_step` hook.
    pub can_step: Location,
    /// The location of the `move` hook.
    pub moves: Location,
    /// The location of the `won` hook.
    pub won: Location,
    /// The location of the `lost` hook.
    pub lost: Location,
    /// The location of the `look` hook.
    pub look: Location,
    /// The location of the `floor` hook.
    pub floor: Location,
}

/// A puzzle's rules: which steps are legal, what they do, and when the game is won or lost.
///
/// A method that calls a hook returns a `Diagnostic` if the script fails. An illegal step is not
/// such a failure, and is reported as a `Refusal`.
pub struct Rules {
    /// The rule for plain steps, which includes the script's `can_step` hook.
    pub stepper: Arc<Stepper>,
    /// What a player can grab, in ascending order. Without a `move` hook these are all pieces.
    pub grabs: Vec<Grab>,
    /// Whether a gesture pushes along the pieces that stand in its way.
    pub pushes: bool,
    /// The script's `move` hook. `None` means that every step is a plain step.
    pub move_hook: Option<MoveHook>,
    /// The pattern that a winning position must match. `None` leaves winning to `won_hook`.
    pub goal: Option<Goal>,
    /// The script's `won` hook, if it has one. With a `goal` as well, a win must satisfy both.
    pub won_hook: Option<TestHook>,
    /// The script's `lost` hook. `None` means that the game cannot be lost.
    pub lost_hook: Option<TestHook>,
    /// Asks the script's `lost` hook, if it has one, why a position is lost.
    pub loss_reason_hook: Option<ReasonHook>,
    /// The script's `estimate` hook, if it has one. It guides best-first search.
    pub estimate_hook: Option<EstimateHook>,
    /// Where the script defines each hook.
    pub locations: HookLocations,
    /// The limit on the work that the hooks may do.
    pub budget: Budget,
}

impl Rules {
    /// Rules with a goal but no hooks, under which nothing can be grabbed.
    pub(super) fn for_display(board: Arc<Board>, goal: Option<Goal>) -> Self {
        let no_script = Location::whole_file("");
        Self {
            stepper: Arc::new(Stepper::without_hook(board)),
            grabs: Vec::new(),
            pushes: false,
            move_hook: None,
            goal,
            won_hook: None,
            lost_hook: None,
            loss_reason_hook: None,
            estimate_hook: None,
            locations: HookLocations {
                can_step: no_script.clone(),
                moves: no_script.clone(),
                won: no_script.clone(),
                lost: no_script.clone(),
                look: no_script.clone(),
                floor: no_script,
            },
            budget: Budget::default(),
        }
    }

    /// The board that these rules are for.
    pub fn board(&self) -> &Board {
        self.stepper.board()
    }

    /// Whether every step is a plain step, which moves the grabbed piece along one link and does
    /// nothing else.
    pub fn is_plain(&self) -> bool {
        self.move_hook.is_none()
    }

    /// Whether two steps in a row are played as one turn. Under a `move` hook, each step is a turn.
    pub fn is_same_turn(&self, step: &Step, next: &Step) -> bool {
        self.is_plain() && step.is_same_move_as(next)
    }

    /// Whether steps and outcomes can be worked out from tables, without calling the script for
    /// each position.
    pub fn is_tabulated(&self) -> bool {
        self.is_plain() && self.won_hook.is_none() && self.lost_hook.is_none()
    }

    /// The script's estimate of how far `position` is from a win, or 0 if it has no such hook.
    pub fn estimate(&self, position: &Position) -> Result<u32, Diagnostic> {
        match &self.estimate_hook {
            Some(hook) => hook(self.scratch_board(position)),
            None => Ok(0),
        }
    }

    /// Whether a player can take hold of `grab` in `position`. A piece must be on the board.
    pub fn can_grab(&self, position: &Position, grab: Grab) -> bool {
        if let Grab::Piece(piece) = grab {
            log_read(BoardRead::Where(piece));
            if position.cells_of(piece).is_empty() {
                return false;
            }
        }
        self.is_ever_grabbable(grab)
    }

    fn is_ever_grabbable(&self, grab: Grab) -> bool {
        self.grabs.binary_search(&grab).is_ok()
    }

    /// What `step` does in `position`, or why it is illegal. This does not check whether the game
    /// is already lost.
    pub fn judge(&self, position: &Position, step: Step) -> Result<Verdict, Diagnostic> {
        match (&self.move_hook, step.grab) {
            (None, Grab::Piece(piece)) if self.is_ever_grabbable(step.grab) => {
                self.judge_plain_step(position, piece, step.direction)
            }
            (Some(hook), grab) if self.can_grab(position, grab) => {
                hook(self.scratch_board(position), step)
            }
            (_, grab) if self.is_ever_grabbable(grab) => Ok(Err(Refusal::OffBoard)),
            _ => Ok(Err(Refusal::NotGrabbable)),
        }
    }

    fn judge_plain_step(
        &self,
        position: &Position,
        piece: PieceId,
        direction: Direction,
    ) -> Result<Verdict, Diagnostic> {
        let from = position.cells_of(piece);
        let to = match self.stepper.step(position, piece, &from, direction)? {
            Ok(to) => to,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let change = Change {
            shifts: smallvec![Shift::slide(piece, from, to)],
            ..Change::default()
        };
        Ok(Ok(smallvec![change]))
    }

    /// The position that `step` leads to, or `None` if the step is illegal.
    pub fn after(&self, position: &Position, step: Step) -> Result<Option<Position>, Diagnostic> {
        let Ok(changes) = self.judge(position, step)? else {
            return Ok(None);
        };
        let mut next = position.clone();
        for change in &changes {
            next.apply(change);
        }
        Ok(Some(next))
    }

    /// The positions that `steps` pass through, beginning with `start`. The list ends early if a
    /// step is illegal.
    pub fn positions(
        &self,
        start: &Position,
        steps: impl IntoIterator<Item = Step>,
    ) -> Result<Vec<Position>, Diagnostic> {
        let mut positions = vec![start.clone()];
        for step in steps {
            let latest = &positions[positions.len() - 1];
            let Some(next) = self.after(latest, step)? else {
                break;
            };
            positions.push(next);
        }
        Ok(positions)
    }

    /// The steps that are worth judging in `position`, in ascending order. They include every
    /// legal step.
    pub fn candidates(&self, position: &Position) -> Vec<Step> {
        if self.is_plain() {
            // A plain step always fills a hole, and there are far fewer holes than pieces.
            self.steps_into_holes(position)
        } else {
            self.all_steps()
        }
    }

    /// The steps that would take some part of a piece onto a vacant cell, in ascending order.
    fn steps_into_holes(&self, position: &Position) -> Vec<Step> {
        let board = self.board();
        let mut steps = Vec::new();
        position.visit_vacant_cells(|hole| {
            for arrival in board.arrivals(hole) {
                if let Some(piece) = position.at(arrival.from) {
                    steps.push(Step {
                        grab: Grab::Piece(piece),
                        direction: arrival.direction,
                    });
                }
            }
        });
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    /// Every grab in every direction, in ascending order.
    fn all_steps(&self) -> Vec<Step> {
        let board = self.board();
        let mut steps = Vec::with_capacity(self.grabs.len() * board.directions().len());
        for &grab in &self.grabs {
            for direction in board.directions() {
                steps.push(Step { grab, direction });
            }
        }
        steps
    }

    /// Whether `position` is won, lost or still open. A position that is both won and lost is won.
    pub fn outcome(&self, position: &Position) -> Result<Outcome, Diagnostic> {
        if self.is_won(position)? {
            Ok(Outcome::Won)
        } else if self.is_lost(position)? {
            Ok(Outcome::Lost)
        } else {
            Ok(Outcome::Open)
        }
    }

    /// Whether `position` is lost and not won, so that no step can follow. Without a `lost` hook,
    /// this calls nothing.
    pub fn has_ended_in_loss(&self, position: &Position) -> Result<bool, Diagnostic> {
        Ok(self.lost_hook.is_some() && self.outcome(position)? == Outcome::Lost)
    }

    /// What the script tells the player about `position`, which is lost. `None` means that it gives
    /// no reason.
    pub fn loss_reason(&self, position: &Position) -> Option<String> {
        let hook = self.loss_reason_hook.as_ref()?;
        hook(self.scratch_board(position))
    }

    /// Whether `position` matches the goal and satisfies the `won` hook.
    pub fn is_won(&self, position: &Position) -> Result<bool, Diagnostic> {
        if let Some(goal) = &self.goal
            && !goal.is_met(self.board(), position)
        {
            return Ok(false);
        }
        match &self.won_hook {
            Some(hook) => hook(self.scratch_board(position)),
            None => Ok(true),
        }
    }

    /// Whether the `lost` hook says that `position` is lost. It may be won all the same.
    pub fn is_lost(&self, position: &Position) -> Result<bool, Diagnostic> {
        match &self.lost_hook {
            Some(hook) => hook(self.scratch_board(position)),
            None => Ok(false),
        }
    }

    /// A copy of `position` to pass to a hook.
    pub(super) fn scratch_board(&self, position: &Position) -> ScratchBoard {
        ScratchBoard::new(self.stepper.clone(), position)
    }
}
