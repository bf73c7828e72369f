//! What a hook has done to one piece during the current stage of a move.

use crate::board::{Cell, ExitAndEntry, PieceId, Placement, Shift};

/// The edits to one piece since its stage began.
pub struct PieceEdits {
    /// The cells that the piece covered when the stage began.
    pub from: Placement,
    /// The cells that the piece covers now.
    pub to: Placement,
    /// The cells of `to` in the order in which they were given. It is empty unless the piece's
    /// cells have an order.
    pub order: Vec<Cell>,
    /// Where the piece is to be seen leaving the board, if it has been removed.
    pub exit: Placement,
    /// Whether `board:add` has put the piece on the board.
    pub was_added: bool,
}

impl PieceEdits {
    /// No edits yet, to a piece that is on `cells`.
    pub fn new(cells: Placement) -> Self {
        Self {
            from: cells.clone(),
            to: cells,
            order: Vec::new(),
            exit: Placement::new(),
            was_added: false,
        }
    }

    /// The net effect of the edits on `piece`, or `None` if it is where it began.
    pub fn shift(&self, piece: PieceId) -> Option<Shift> {
        if self.from == self.to {
            return None;
        }
        Some(Shift {
            piece,
            from: self.from.clone(),
            to: self.to.clone(),
            exit_and_entry: self.exit_and_entry().map(Box::new),
        })
    }

    /// A piece that is removed and then placed again has only been moved. One that is removed and
    /// then added is seen as a new piece.
    fn exit_and_entry(&self) -> Option<ExitAndEntry> {
        let stays_on_board = !self.from.is_empty() && !self.to.is_empty() && !self.was_added;
        if stays_on_board {
            return None;
        }
        let exit = if self.from.is_empty() {
            Placement::new()
        } else {
            self.exit.clone()
        };
        Some(ExitAndEntry {
            exit,
            entry: self.to.clone(),
        })
    }
}
