//! Slidebox is a game host for sliding puzzles. Its stable interfaces are the command line and the
//! Lua API.
//!
//! The modules are public only so that the binary, the tests and the benchmarks can use them, and
//! may change in any release. `docs/architecture.md` explains how they fit together.

#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod edit;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod geometry;
#[doc(hidden)]
pub mod library;
mod lock;
#[doc(hidden)]
pub mod panics;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod puzzle;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod script;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod shell;
#[doc(hidden)]
pub mod solver;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod tween;
#[doc(hidden)]
pub mod ui;
