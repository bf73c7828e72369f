//! The screen on which a puzzle is played: the board, and the panel beside it.
//!
//! `screen` takes the commands. `controller` turns them into moves, `hints` finds and plays
//! solutions, and `reload` follows the script's files.

mod celebration;
mod controller;
mod controls;
mod drag;
mod hint_arrows;
mod hint_search;
mod hints;
mod ids;
mod layout;
mod panel;
mod reload;
mod screen;
mod selection;
mod view;
mod win_panel;

pub use ids::{ID, TEST_ID, TEST_WIN_PANEL_ID, WIN_PANEL_ID};
pub use screen::PlayScreen;
