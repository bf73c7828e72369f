//! Records which parts of a position a hook reads. A search can then reuse the hook's answer for
//! every position that agrees in those parts.

use std::cell::RefCell;

use super::Diagnostic;
use crate::board::{Cell, PieceId};

/// Room for the reads of a typical hook, so that the log seldom has to grow.
const INITIAL_CAPACITY: usize = 16;

/// One part of a position that a hook has read. It refers to the position that the hook was given,
/// whatever edits the hook has made since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardRead {
    /// Which piece is on this cell.
    At(Cell),
    /// Which cells this piece covers.
    Where(PieceId),
    /// The value of the variable that has this index in `Board::variables`.
    Value(usize),
}

thread_local! {
    /// The reads so far, or `None` while nothing is recording. A hook runs on the thread that calls
    /// it, so a thread-local spares the layers in between from passing the log along.
    static READS: RefCell<Option<Vec<BoardRead>>> = const { RefCell::new(None) };
}

/// Adds `read` to the log, if this thread is inside `record_reads` and it is not there already.
pub(super) fn log_read(read: BoardRead) {
    READS.with_borrow_mut(|reads| {
        if let Some(reads) = reads
            && !reads.contains(&read)
        {
            reads.push(read);
        }
    });
}

/// Runs `call`, and returns its result with the reads that hooks made during it. Each read is
/// listed once, in the order in which it first happened.
pub fn record_reads<T>(
    call: impl FnOnce() -> Result<T, Diagnostic>,
) -> Result<(T, Vec<BoardRead>), Diagnostic> {
    READS.set(Some(Vec::with_capacity(INITIAL_CAPACITY)));
    let result = call();
    // The recording must stop even if the call has failed.
    let reads = READS.take().unwrap_or_default();
    Ok((result?, reads))
}
