//! The rules' answer about one step: either what it changes, or why it is illegal.

use smallvec::SmallVec;

use crate::board::{Board, Change, PieceId};

/// What one step does, as one `Change` for each stage of its animation.
pub type Changes = SmallVec<[Change; 1]>;

/// What a step does if it is legal, or else why it is illegal.
pub type Verdict = Result<Changes, Refusal>;

/// Why a step is illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The board's links do not lead the piece anywhere in that direction.
    Edge,
    /// The piece would land on a wall.
    Wall,
    /// The piece would cross a fence, or land across one.
    Fence,
    /// This other piece is in the way.
    Blocked(PieceId),
    /// A hook refused the step without giving a reason.
    Forbidden,
    /// The piece is not on the board.
    OffBoard,
    /// The step grabs something that the puzzle does not let a player grab.
    NotGrabbable,
    /// The `move` hook left the position as it was.
    NoChange,
    /// The game is already lost.
    Lost,
    /// The `move` hook refused the step and gave this reason.
    Because(String),
}

impl Refusal {
    /// The reason that a script gave for the refusal. It is `None` for the host's own reasons, such
    /// as a wall, which the player can see on the board.
    pub fn script_reason(self) -> Option<String> {
        match self {
            Self::Because(reason) => Some(reason),
            _ => None,
        }
    }

    /// The reason for the refusal, in words for the player.
    pub fn explain(&self, board: &Board) -> String {
        match self {
            Self::Edge => "the board ends there".into(),
            Self::Wall => "a wall is in the way".into(),
            Self::Fence => "a fence is in the way".into(),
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
