//! The differences between one position and the next.

use smallvec::SmallVec;

use super::{Cell, PieceId, Sound};

/// The cells under one piece, in ascending order. It is empty while the piece is off the board.
pub type Placement = SmallVec<[Cell; 8]>;

/// One piece going from one placement to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shift {
    /// The piece that moves.
    pub piece: PieceId,
    /// The cells that the piece covered before. It is empty if the piece enters the board.
    pub from: Placement,
    /// The cells that the piece covers afterwards. It is empty if the piece leaves the board.
    pub to: Placement,
    /// How the piece leaves or enters the board. `None` means that it stays on the board.
    pub exit_and_entry: Option<Box<ExitAndEntry>>,
}

/// Where a piece is seen to leave the board, and to enter it. It may do both, in that order. This
/// affects only the animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExitAndEntry {
    /// The cells to which the piece slides before it vanishes. It is empty if it does not leave.
    pub exit: Placement,
    /// The cells on which the piece appears. It is empty if it does not enter.
    pub entry: Placement,
}

impl Shift {
    /// The shift of a piece that stays on the board.
    pub fn slide(piece: PieceId, from: Placement, to: Placement) -> Self {
        Self {
            piece,
            from,
            to,
            exit_and_entry: None,
        }
    }

    /// The cells to which the piece is seen to slide from `from`. It is empty if the piece was off
    /// the board.
    pub fn end_of_slide(&self) -> &Placement {
        match &self.exit_and_entry {
            Some(exit_and_entry) => &exit_and_entry.exit,
            None => &self.to,
        }
    }

    /// The shift that undoes this one.
    pub fn reversed(&self) -> Self {
        let exit_and_entry = self
            .exit_and_entry
            .as_ref()
            .map(|exit_and_entry| ExitAndEntry {
                exit: exit_and_entry.entry.clone(),
                entry: exit_and_entry.exit.clone(),
            });
        Self {
            piece: self.piece,
            from: self.to.clone(),
            to: self.from.clone(),
            exit_and_entry: exit_and_entry.map(Box::new),
        }
    }
}

/// One variable going from one value to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The variable's index in `Board::variables`.
    pub variable: usize,
    /// The variable's old value.
    pub from: i32,
    /// The variable's new value.
    pub to: i32,
}

impl Assignment {
    /// The assignment that undoes this one.
    fn reversed(&self) -> Self {
        Self {
            variable: self.variable,
            from: self.to,
            to: self.from,
        }
    }
}

/// Edits to a position that all happen at the same moment. No piece or variable appears twice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// The pieces that move.
    pub shifts: SmallVec<[Shift; 1]>,
    /// The variables that get new values.
    pub assignments: Vec<Assignment>,
    /// The sound that a script has asked for, in place of the usual one.
    pub sound: Option<Sound>,
}

impl Change {
    /// Whether the change moves no piece and sets no variable.
    pub fn is_empty(&self) -> bool {
        self.shifts.is_empty() && self.assignments.is_empty()
    }

    /// The change that undoes this one. It has no sound of its own.
    pub fn reversed(&self) -> Self {
        Self {
            shifts: self.shifts.iter().map(Shift::reversed).collect(),
            assignments: self.assignments.iter().map(Assignment::reversed).collect(),
            sound: None,
        }
    }
}
