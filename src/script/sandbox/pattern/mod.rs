//! Lua's patterns, matched under a budget.
//!
//! The matcher in Lua's own library cannot be stopped, and a pattern with twenty stars can keep it
//! busy for years.

mod byte_set;
mod parse;
mod search;

pub use parse::{Caret, Pattern};
pub use search::{Capture, Match, find_match};
