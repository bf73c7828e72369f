//! The error that ends the game when its window cannot be opened or drawn.

/// Why the window cannot be used, in one line for the player.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WindowError(pub(super) String);
