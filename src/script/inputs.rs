//! What a caller supplies in order to run a script.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::puzzle::{Diagnostic, Picture};

/// The source code of a script or a module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    /// The file name that error messages show.
    pub name: String,
    /// The Lua code.
    pub text: String,
}

/// Finds a module that a script requires, by a relative path such as `rules/blocks.lua`.
/// It returns `None` if there is no such module.
pub type Resolver = Arc<dyn Fn(&str) -> Result<Option<Source>, Diagnostic> + Send + Sync>;

/// Loads a picture by the name that a script gives it, or says why it cannot be loaded.
pub type PictureLoader = Arc<dyn Fn(&str) -> Result<Picture, String> + Send + Sync>;

/// The player's choices for a puzzle's `params`: each param's name, and its value as it was typed.
pub type Params = BTreeMap<String, String>;

/// Receives each line that a script prints.
pub type Log = Arc<dyn Fn(&str) + Send + Sync>;

/// Returns a [`Log`] that discards every line.
pub fn silent_log() -> Log {
    Arc::new(|_line| ())
}

/// Returns a [`Resolver`] that finds no module.
pub fn no_modules() -> Resolver {
    Arc::new(|_path| Ok(None))
}
