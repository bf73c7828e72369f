//! The screen on which a puzzle is chosen: a scrolling grid of cards, of which only those in view
//! are loaded.

mod card;
mod card_cache;
mod grid;
mod listing;
mod screen;
mod scroll;
mod view;

pub use listing::Listing;
pub use screen::{GalleryScreen, ID, open, show};
