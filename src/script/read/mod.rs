//! Reads the table that a script returns into a puzzle. That table is called the *description*.

mod board;
mod board_pictures;
mod cell_order;
mod cells;
mod directions;
mod generator;
mod goal_picture;
mod grabs;
mod ids;
mod known_fields;
mod layers;
mod look;
mod look_hooks;
mod looks;
mod metadata;
mod payoff;
mod picture_cache;
mod puzzle;
mod rules;
mod shuffle;
mod slots;
mod tags;
mod tiled_picture;
mod variables;

pub use puzzle::PuzzleReader;
