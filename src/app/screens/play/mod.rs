//! The screen on which a puzzle is played: the board, and the panel beside it.
//!
//! `screen` takes the input, and `board_input` passes what is meant for the board to `controller`,
//! which makes the moves. `hints` finds and plays solutions, and `reload` follows the files.

mod board_input;
mod celebration;
mod controller;
mod controls;
mod drag;
mod gauges;
mod goal_board;
mod goal_card;
mod heading;
mod hint_marks;
mod hint_search;
mod hints;
mod ids;
mod layout;
mod own_inputs;
mod par_check;
mod payoff;
mod pointing;
mod reload;
mod replay_screen;
mod screen;
mod selection;
mod sounds;
mod view;
mod win_panel;
mod win_summary;

pub use goal_board::GoalBoard;
pub use goal_card::goal_text;
pub use ids::{GOAL_ID, ID, REPLAY_ID, TEST_ID, TEST_WIN_PANEL_ID, WIN_PANEL_ID};
pub use replay_screen::ReplayScreen;
pub use screen::PlayScreen;
