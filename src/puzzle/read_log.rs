//! Records which parts of a position a hook reads. A search can then reuse the hook's answer for
//! every position that agrees in those parts.

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Diagnostic;
use crate::board::{Cell, Kind, PieceId};

/// Room for the reads of a typical hook, so that the log seldom has to grow.
const INITIAL_CAPACITY: usize = 16;

/// One part of a position that a hook has read. It refers to the position that the hook was given,
/// whatever edits the hook has made since.
///
/// The less a read tells the hook, the more positions agree in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardRead {
    /// Whether there is a piece on this cell.
    IsOccupied(Cell),
    /// Whether there is a piece of this kind on this cell.
    HasKind(Cell, Kind),
    /// Which piece is on this cell.
    At(Cell),
    /// Which cells this piece covers.
    Where(PieceId),
    /// The value of the variable that has this index in `Board::variables`.
    Value(u32),
}

impl BoardRead {
    /// The cell that is read, or `None` if the read is of a piece or a variable.
    #[inline]
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::IsOccupied(cell) | Self::HasKind(cell, _) | Self::At(cell) => Some(cell),
            Self::Where(_) | Self::Value(_) => None,
        }
    }
}

/// The reads of one call, each once, in the order in which they first happened.
pub type ReadLog = IndexSet<BoardRead, FxBuildHasher>;

thread_local! {
    /// The reads so far, or `None` while nothing is recording. A hook runs on the thread that calls
    /// it, so a thread-local spares the layers in between from passing the log along.
    static READS: RefCell<Option<ReadLog>> = const { RefCell::new(None) };
}

/// Adds `read` to the log, if this thread is inside `record_reads`.
pub(super) fn log_read(read: BoardRead) {
    READS.with_borrow_mut(|reads| {
        if let Some(reads) = reads {
            reads.insert(read);
        }
    });
}

/// Runs `call`, and returns its result with the reads that hooks made during it.
pub fn record_reads<T>(
    call: impl FnOnce() -> Result<T, Diagnostic>,
) -> Result<(T, ReadLog), Diagnostic> {
    let empty_log = ReadLog::with_capacity_and_hasher(INITIAL_CAPACITY, FxBuildHasher);
    READS.set(Some(empty_log));
    let result = call();
    // The recording must stop even if the call has failed.
    let reads = READS.take().unwrap_or_default();
    Ok((result?, reads))
}
