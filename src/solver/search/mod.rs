//! The search algorithms. Most see a puzzle only as a space of keys and moves. Those that need its
//! goal or its hooks also take its `Rules`.
//!
//! - `bfs` is a breadth-first search on several threads. `bidirectional` uses it to prove shortest
//!   solutions, and `enumerate` uses it to count positions.
//! - `a_star` proves shortest solutions in a weighted space. `prover` holds either that search or
//!   `bidirectional`, and `proof` is what they return.
//! - `best_first` finds some solution of a puzzle that is too large to prove, in a
//!   `best_first_space` and with the help of `novelty`. `shorten` makes that solution shorter.
//! - `interleaving` shares the time between `prover` and `best_first`.
//! - `survey` measures small levels for the generator. Its search is an `exploration`, which
//!   stores a `move_graph`.
//! - `single_move` looks for a win in one move, where a move may have no end.
//! - `sorting` solves a permutation puzzle with no search of its positions, using `commutators`.

mod a_star;
mod best_first;
mod best_first_space;
mod bfs;
mod bidirectional;
mod cell_distances;
mod commutators;
pub mod enumerate;
pub mod exploration;
pub mod interleaving;
mod key_set;
mod move_graph;
mod novelty;
pub mod proof;
pub mod prover;
mod shard;
pub mod shorten;
pub mod single_move;
pub mod sorting;
pub mod survey;
mod tree;
