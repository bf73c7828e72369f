//! Notes what a hook looks at, so that a search can tell where its answer would be the same.

use std::cell::RefCell;

use super::Diagnostic;
use crate::board::{Cell, PieceId};

/// About the position that a hook was given, whatever it has done to its board since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardRead {
    At(Cell),
    Where(PieceId),
    Value(usize),
}

thread_local! {
    /// A hook runs on the thread that calls it, through layers that have no business with this.
    static ASKED: RefCell<Option<Vec<BoardRead>>> = const { RefCell::new(None) };
}

pub(super) fn note(question: BoardRead) {
    ASKED.with_borrow_mut(|asked| {
        asked
            .iter_mut()
            .filter(|asked| !asked.contains(&question))
            .for_each(|it| it.push(question))
    });
}

/// What `call` returns, and each question that hooks asked in it, once and in order.
pub fn record_reads<T>(
    call: impl FnOnce() -> Result<T, Diagnostic>,
) -> Result<(T, Vec<BoardRead>), Diagnostic> {
    ASKED.set(Some(Vec::with_capacity(16)));
    let (answer, asked) = (call(), ASKED.take());
    Ok((answer?, asked.unwrap_or_default()))
}
