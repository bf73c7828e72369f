//! Searches that work in any space.

pub mod best_first;
pub mod bfs;
pub mod bidirectional;
pub mod commutators;
pub mod enumerate;
pub mod key_set;
