//! The screen on which a puzzle is chosen: a scrolling grid of cards, of which only those in view
//! are loaded.

mod card;
mod card_cache;
mod card_face;
mod continue_bar;
mod filter;
mod grid;
mod listing;
mod overview;
mod screen;
mod scroll;
mod standing;
mod view;

pub use listing::Listing;
pub use screen::{GalleryScreen, ID, open, show};
