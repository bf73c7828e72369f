//! The screen on which a layout is drawn with the mouse.
//!
//! Each change is loaded as the script that it would make, so the looks and the verdict are those
//! of the real rules.

mod actions;
mod jobs;
mod layout;
mod screen;
mod view;

pub use screen::{EditorScreen, ID, open};
