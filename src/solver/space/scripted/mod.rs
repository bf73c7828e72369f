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
//! - `space` is the space itself, whose moves `expand` lists.
//! - `weighted` is the space for A* search. `walker` joins the steps of a lone piece into longer
//!   edges, and `lower_bound` says how far a win must be, from the steps that `step_graph` finds.

mod cached_rules;
mod classes;
mod codec;
mod context;
mod decision_trees;
mod expand;
mod indexed_position;
mod layout;
mod lower_bound;
mod placements;
mod space;
mod step_graph;
mod step_result;
mod threads;
mod walker;
mod weighted;

pub use space::visit;
