//! The space of a puzzle whose rules can all be put in tables, so that the search calls no script.
//!
//! A *placement* is one set of cells that a piece can cover. A position is then a set of occupied
//! placements, and a move swaps one of them for another.
//!
//! - `placement_graph` lists the placements, and the steps between them.
//! - `mirror` finds out whether the puzzle is symmetric, which halves the search.
//! - `encoding` packs a set of placements into a key.
//! - `tables` turns the graph into bit sets. `moves` uses those to list moves, with the help of
//!   `slides` and `unpacked`.
//! - `goal` tests for a win, and lists the winning keys.
//! - `space` puts these together.

mod bit_set;
mod encoding;
mod goal;
mod mirror;
mod moves;
mod placement_graph;
mod slides;
mod space;
mod tables;
mod unpacked;

pub use mirror::Symmetry;
pub use placement_graph::PlacementGraph;
pub use space::{Setup, visit};
