//! A Lua state that holds only what is on an allow-list, and that stops when its budget is spent.
//!
//! `prelude.lua` builds the environment that scripts see. It replaces the library functions that
//! cannot be stopped or are not repeatable, some of them with the Rust functions in this folder.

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
