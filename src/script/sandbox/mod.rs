//! A Lua state that holds only what is on an allow-list, and that stops when its budget is spent.
//!
//! The Lua files in `prelude/` build the environment that scripts see. The budget is charged
//! between Lua instructions, so it cannot stop a library function that loops in C. The prelude
//! replaces each function that could loop without end or is not repeatable, either with Lua code or
//! with a Rust function from this folder that charges the budget as it works.

mod compiler;
mod errors;
mod globals;
mod limits;
mod pattern;
mod print;
mod random;
mod state;
mod strings;
#[cfg(test)]
mod tests;

pub use globals::undeclared_globals;
pub use limits::CALL_COST;
pub use state::{DEFAULT_SEED, Sandbox};
