//! The fast path for n-puzzles: rectangles of distinct single tiles with one hole.
//!
//! Cells are numbered from 0 in reading order, and a tile has the number of its goal cell.
//! A solution is the list of cells that the hole moves to.
//!
//! - `parity` decides whether a board can be solved.
//! - `ida_star` finds the shortest solution of a board of up to 16 cells. Its lower bounds come
//!   from `patterns`, which splits the tiles into groups with one `pattern_db` each. Such a
//!   database is indexed by `cell_sets` and `ranking`, and `cache` saves it for the next search.
//! - `construct` solves a board of any size line by line, using `mover`.
//! - `solve` has the methods of [`TileBoard`] that call these.

mod board;
mod cache;
mod cancel;
mod cell_sets;
mod construct;
mod grid;
mod ida_star;
mod mover;
mod parity;
mod pattern_db;
mod patterns;
mod ranking;
mod solve;
#[cfg(test)]
mod tests;

pub use board::TileBoard;
pub use grid::Grid;
