//! The one implementation of a puzzle's rules. Drags, keys, shuffles and replays all ask here.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::read_log::{BoardRead, note};
use super::{Budget, Diagnostic, Goal, Location, ScratchBoard, Stepper};
use crate::board::{Board, Change, Grab, PieceId, Position, Shift, Step};

/// What one step does, stage by stage.
pub type Changes = SmallVec<[Change; 1]>;
pub type Verdict = Result<Changes, Refusal>;

pub type MoveHook = Box<dyn Fn(ScratchBoard, Step) -> Result<Verdict, Diagnostic> + Send + Sync>;
pub type TestHook = Box<dyn Fn(ScratchBoard) -> Result<bool, Diagnostic> + Send + Sync>;

pub type EstimateHook = Box<dyn Fn(ScratchBoard) -> Result<u32, Diagnostic> + Send + Sync>;

/// Why a step is illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Edge,
    Wall,
    Blocked(PieceId),
    Forbidden,
    OffBoard,
    NotGrabbable,
    NoChange,
    Lost,
    /// The script's own words.
    Because(String),
}

impl Refusal {
    pub fn explain(&self, board: &Board) -> String {
        match self {
            Self::Edge => "the board ends there".into(),
            Self::Wall => "a wall is in the way".into(),
            Self::Blocked(piece) => format!("piece {} is in the way", board[*piece].id),
            Self::Forbidden => "the rules do not let it go that way".into(),
            Self::OffBoard => "the piece is not on the board".into(),
            Self::NotGrabbable => "this puzzle does not let a player grab that".into(),
            Self::NoChange => "it would change nothing".into(),
            Self::Lost => "the game is lost".into(),
            Self::Because(reason) => reason.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Open,
    Won,
    Lost,
}

/// Where the script gives each hook.
pub struct HookLocations {
    pub can_step: Location,
    pub moves: Location,
    pub won: Location,
    pub lost: Location,
}

pub struct Rules {
    pub stepper: Arc<Stepper>,
    /// What a player can take hold of, in ascending order. Only pieces, unless there is a `move` hook.
    pub grabs: Vec<Grab>,
    /// Whether a gesture pushes along the pieces that stand in its way.
    pub pushes: bool,
    pub move_hook: Option<MoveHook>,
    /// A win needs both the pattern and the hook, as far as the script gives them.
    pub goal: Option<Goal>,
    pub won_hook: Option<TestHook>,
    pub lost_hook: Option<TestHook>,
    pub estimate_hook: Option<EstimateHook>,
    pub locations: HookLocations,
    pub budget: Budget,
}

impl Rules {
    pub fn board(&self) -> &Board {
        self.stepper.board()
    }

    /// Whether every step is the plain one, which moves the grabbed piece by one link and nothing else.
    pub fn is_plain(&self) -> bool {
        self.move_hook.is_none()
    }

    /// Whether nothing about a position has to be asked of the script.
    pub fn is_tabulated(&self) -> bool {
        self.is_plain() && self.won_hook.is_none() && self.lost_hook.is_none()
    }

    pub fn estimate(&self, position: &Position) -> Result<u32, Diagnostic> {
        self.estimate_hook
            .as_ref()
            .map_or(Ok(0), |hook| hook(self.draft(position)))
    }

    pub fn can_grab(&self, position: &Position, grab: Grab) -> bool {
        let off_board = matches!(grab, Grab::Piece(piece) if {
        note(BoardRead::Where(piece));
        position.cells_of(piece).is_empty()
        });
        !off_board && self.grabs.binary_search(&grab).is_ok()
    }

    pub fn judge(&self, position: &Position, step: Step) -> Result<Verdict, Diagnostic> {
        match (&self.move_hook, step.grab) {
            (None, Grab::Piece(piece)) if self.grabs.binary_search(&step.grab).is_ok() => {
                let from = position.cells_of(piece);
                Ok(self
                    .stepper
                    .step(position, piece, &from, step.direction)?
                    .map(|to| {
                        smallvec![Change {
                            shifts: smallvec![Shift { piece, from, to }],
                            assignments: Vec::new()
                        }]
                    }))
            }
            (Some(hook), grab) if self.can_grab(position, grab) => hook(self.draft(position), step),
            (_, grab) if self.grabs.contains(&grab) => Ok(Err(Refusal::OffBoard)),
            _ => Ok(Err(Refusal::NotGrabbable)),
        }
    }

    /// The position that a step leads to, if it is legal.
    pub fn after(&self, position: &Position, step: Step) -> Result<Option<Position>, Diagnostic> {
        Ok(self.judge(position, step)?.ok().map(|effect| {
            let mut next = position.clone();
            effect.iter().for_each(|change| next.apply(change));
            next
        }))
    }

    /// `start`, and the position after each of `steps` as long as they are legal.
    pub fn positions(
        &self,
        start: &Position,
        steps: impl IntoIterator<Item = Step>,
    ) -> Result<Vec<Position>, Diagnostic> {
        let mut positions = vec![start.clone()];
        for step in steps {
            let Some(next) = self.after(&positions[positions.len() - 1], step)? else {
                break;
            };
            positions.push(next);
        }
        Ok(positions)
    }

    /// Every step that might be legal, in ascending order.
    pub fn candidates(&self, position: &Position) -> Vec<Step> {
        let board = self.board();
        if !self.is_plain() {
            let every_way = |&grab| {
                board
                    .directions()
                    .map(move |direction| Step { grab, direction })
            };
            return self.grabs.iter().flat_map(every_way).collect();
        }
        // A plain step always fills a hole, and there are far fewer holes than pieces.
        let mut steps = Vec::new();
        position.each_vacant_cell(|hole| {
            steps.extend(
                board
                    .arrivals(hole)
                    .iter()
                    .filter_map(|&(from, direction)| {
                        Some(Step {
                            grab: Grab::Piece(position.at(from)?),
                            direction,
                        })
                    }),
            );
        });
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    pub fn outcome(&self, position: &Position) -> Result<Outcome, Diagnostic> {
        let ask = |hook: &Option<TestHook>, otherwise| {
            hook.as_ref()
                .map_or(Ok(otherwise), |hook| hook(self.draft(position)))
        };
        let pattern_holds = self
            .goal
            .as_ref()
            .is_none_or(|goal| goal.is_met(self.board(), position));
        Ok(if pattern_holds && ask(&self.won_hook, true)? {
            Outcome::Won
        } else if ask(&self.lost_hook, false)? {
            Outcome::Lost
        } else {
            Outcome::Open
        })
    }

    pub(super) fn draft(&self, position: &Position) -> ScratchBoard {
        ScratchBoard::new(self.stepper.clone(), position)
    }
}
