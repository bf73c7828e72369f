//! The screen on which a puzzle is played: the board, and the panel beside it.
//!
//! `screen` takes the input, and `board_input` passes what is meant for the board to `controller`,
//! which makes the moves. `hints` finds and plays solutions, and `reload` follows the files.

mod board_input;
mod celebration;
mod controller;
mod controls;
mod drag;
mod goal_card;
mod hint_marks;
mod hint_search;
mod hints;
mod ids;
mod layout;
mod own_inputs;
mod panel;
mod par_check;
mod pointing;
mod reload;
mod screen;
mod selection;
mod view;
mod win_panel;

pub use ids::{ID, TEST_ID, TEST_WIN_PANEL_ID, WIN_PANEL_ID};
pub use screen::PlayScreen;
