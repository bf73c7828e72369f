//! Turns a panic in a library, such as a picture decoder or wgpu, into an ordinary error, with
//! nothing on standard error.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// Whether this thread is inside [`catch`].
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// The error for work that ended in a panic. It has the panic's message.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Panicked(pub String);

impl From<Box<dyn Any + Send>> for Panicked {
    /// Takes the message from what a panic has thrown.
    fn from(payload: Box<dyn Any + Send>) -> Self {
        let literal = payload.downcast_ref::<&str>().copied();
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        Self(
            literal
                .or(formatted)
                .unwrap_or("no reason was given")
                .to_owned(),
        )
    }
}

/// Runs `work`, and returns an error if it panics. The panic's message is not printed.
///
/// Whatever `work` was changing may be left half changed, and must not be relied on afterwards.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panicked> {
    static INSTALL_HOOK: Once = Once::new();
    INSTALL_HOOK.call_once(install_hook);

    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(Panicked::from)
}

/// Silences the panics that [`catch`] will catch. The hook is shared by the whole process, so every
/// other panic is passed to the hook that was there before.
fn install_hook() {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !IS_CATCHING.get() {
            previous_hook(info);
        }
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_and_later_panics_are_reported_again() {
        let result: Result<(), Panicked> = catch(|| panic!("a bad file"));
        assert_eq!(result, Err(Panicked("a bad file".into())));
        assert!(!IS_CATCHING.get());
    }

    #[test]
    fn an_inner_catch_leaves_the_outer_one_silent() {
        let is_still_catching = catch(|| {
            assert_eq!(catch(|| 7), Ok(7));
            IS_CATCHING.get()
        });
        assert_eq!(is_still_catching, Ok(true));
    }
}
