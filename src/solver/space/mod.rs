//! Search spaces: a puzzle's positions as packed keys, and the moves between those keys.
//!
//! There are three implementations of [`Space`]:
//!
//! - `tabulated` is for rules that can be put in tables. It is the fastest.
//! - `scripted` works for any puzzle. It calls the script's hooks, and caches their answers.
//! - `permutation` stands in for a `move` hook that only permutes the cells of a full board.

mod key;
pub mod moves;
pub mod permutation;
pub mod scripted;
pub mod tabulated;
mod traits;

pub use key::Key;
pub use traits::{
    Edge, EdgePart, Expansion, Fact, MoveTag, NO_TAG, PlacedPiece, Space, SpaceVisitor,
    WeightedSpace,
};
