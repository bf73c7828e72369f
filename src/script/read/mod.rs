//! Reads the table that a script returns into a puzzle. That table is called the *description*.

mod board;
mod board_pictures;
mod cells;
mod directions;
mod grabs;
mod ids;
mod known_fields;
mod look;
mod looks;
mod metadata;
mod picture_cache;
mod puzzle;
mod rules;
mod slots;

pub use puzzle::PuzzleReader;
