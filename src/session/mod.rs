//! A game with its autosave, seeds, records and share text. Nothing here draws.

mod autosave;
mod codec;
mod identity;
mod lifecycle;
mod records;
mod seeds;
mod share;
pub mod statistics;

pub use autosave::Autosave;
pub use identity::{has_same_layout, identity};
pub use lifecycle::Session;
pub use records::win_length;
pub use seeds::Seeds;
pub use share::Share;
