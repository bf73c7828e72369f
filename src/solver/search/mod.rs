//! The search algorithms. They see a puzzle only as a space of keys and moves.
//!
//! - `bfs` is a breadth-first search on several threads. `bidirectional` uses it to prove shortest
//!   solutions, and `enumerate` uses it to count positions.
//! - `best_first` finds some solution of a puzzle that is too large to prove, and shortens it.
//! - `sorting` solves a permutation puzzle with no search of its positions, using `commutators`.

pub mod best_first;
mod bfs;
pub mod bidirectional;
mod commutators;
pub mod enumerate;
mod key_set;
mod shard;
pub mod sorting;
