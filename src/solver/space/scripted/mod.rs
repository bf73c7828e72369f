//! The space that works for any puzzle. It calls the script's hooks, and caches each answer under
//! the parts of the position that the hook read, so that most positions need no call.
//!
//! A position as a key:
//!
//! - `classes` says which pieces are interchangeable, and `placements` numbers the sets of cells
//!   that a piece can cover.
//! - `layout` divides a key into fields, and `codec` reads and writes them.
//!
//! The rules as a cache:
//!
//! - `indexed_position` is the position that hooks are asked about.
//! - `step_result` is what a step does, and `decision_trees` stores such answers.
//! - `cached_rules` is the rules as one thread sees them, and `threads` gives each thread its own.
//!   `context` is what they all share.
//!
//! The spaces:
//!
//! - `space` is the space itself, with its moves in `expand` and its guess in `estimate`.
//! - `weighted` is its view for A* search, in which `walks` joins up the steps of a lone piece.
//!
//! The lower bound for A* search:
//!
//! - `explorer` finds every way in which a step can move a piece, which makes a `step_graph`.
//! - `lower_bound` measures distances in that graph, with the help of a `pair_table`.

mod cached_rules;
mod classes;
mod codec;
mod context;
mod decision_trees;
mod estimate;
mod expand;
mod explorer;
mod indexed_position;
mod layout;
mod lower_bound;
mod pair_table;
mod placements;
mod space;
mod step_graph;
mod step_result;
mod threads;
mod walks;
mod weighted;

pub use space::visit;
