//! The screen on which a puzzle is drawn, layer by layer and level by level.
//!
//! Each change is loaded as the script that saving would write, first to draw it and then to judge
//! it. So the looks and the verdict are always those of the real rules.

mod actions;
mod board;
mod board_input;
mod check;
mod cursor;
mod details_dialog;
mod layout;
mod level_strip;
mod look_dialog;
mod palette;
mod panel;
mod screen;
mod solution;
mod state;
mod suggestions_dialog;

pub use details_dialog::ID as DETAILS_ID;
pub use look_dialog::ID as LOOK_ID;
pub use screen::open;
pub use state::{EditorScreen, ID};
pub use suggestions_dialog::ID as SUGGESTIONS_ID;
