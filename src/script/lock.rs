//! Locking for the state that Lua callbacks share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex, even if it is poisoned.
///
/// The mutexes of the `script` module only make a Lua state's callbacks `Send`. None of them guards
/// an invariant that a panic could break.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
