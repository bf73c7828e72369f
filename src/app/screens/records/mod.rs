//! The screen that lists every win of the puzzle in play, with the bests and the averages.

mod screen;
mod summary;
mod table;

pub use screen::{ID, open};
