//! One level as the editor changes it: a grid of marks for each layer, and the slots.
//!
//! A cell is given by the index of its mark in the grids, in reading order. What the marks mean is
//! known only from the layers that the level's plugin has declared.

mod grids;
mod moving;
mod painting;
mod resizing;
mod shape;
mod slots;
mod targets;
mod writing;

pub use grids::{Grid, Layout};
pub use shape::{GridShape, Place, SizeChange};
pub use slots::round_length;
