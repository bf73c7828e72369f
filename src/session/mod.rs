//! A game with its autosave, seeds, records and share text. Nothing here draws.

mod autosave;
mod choices;
mod codec;
mod identity;
mod lifecycle;
mod medals;
mod next;
mod progress;
mod records;
mod seeds;
mod share;
pub mod statistics;

pub use autosave::{Autosave, WinHistory};
pub use choices::{RequestedPuzzle, without_outdated_params};
pub use identity::{has_same_layout, save_key};
pub use lifecycle::Session;
pub use medals::Medals;
pub use next::next_puzzle;
pub use progress::SolvedCount;
pub use records::{moves_in_history, replay_win, win_length};
pub use seeds::Seeds;
pub use share::Share;
