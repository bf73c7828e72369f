//! Stops scripts and searches whose result is no longer wanted.
//!
//! The token is per thread, so that the many layers between a background task and the Lua
//! instruction hook need not pass it along.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    /// The token of the work on this thread, or `None` if that work cannot be cancelled.
    static CURRENT: RefCell<Option<CancelToken>> = const { RefCell::new(None) };
}

/// A flag that one thread sets to stop the work of another. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

/// Puts the thread's previous token back when it is dropped.
#[must_use]
pub struct CancelScope {
    previous: Option<CancelToken>,
}

impl CancelToken {
    /// The token of the work that is running on this thread, if that work can be cancelled.
    pub fn current() -> Option<Self> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Whether the work that is running on this thread has been cancelled.
    pub fn is_current_cancelled() -> bool {
        CURRENT.with_borrow(|token| token.as_ref().is_some_and(Self::is_cancelled))
    }

    /// Makes this the thread's token until the returned scope is dropped. Once it is cancelled,
    /// a script on this thread fails at its next budget check, and a search stops.
    pub fn enter(&self) -> CancelScope {
        let previous = CURRENT.replace(Some(self.clone()));
        CancelScope { previous }
    }

    /// Asks the work that holds this token to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether `cancel` has been called on this token or a clone of it.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Drop for CancelScope {
    fn drop(&mut self) {
        CURRENT.set(self.previous.take());
    }
}
