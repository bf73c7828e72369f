//! How the player names a puzzle.

use crate::script::Params;

/// A puzzle as the player names it, with any parameters that they chose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// A puzzle's id, a file's path or a typed board. A suffix such as `#7` picks from a pack.
    pub name: String,
    /// The values that the player chose for the puzzle's parameters, by name.
    pub params: Params,
}

impl Request {
    /// Returns a request for the puzzle called `name`, with its default parameters.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            params: Params::new(),
        }
    }
}
