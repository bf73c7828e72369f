//! A level that is loaded only to be drawn.

use super::{Layers, Puzzle};
use crate::geometry::Rect;

/// A level as the editor shows it. Its script may have errors that stop it from being played.
pub struct Preview {
    /// The level with its real looks and its goal, but no rules.
    pub puzzle: Puzzle,
    /// The grids that the level is made of.
    pub layers: Layers,
    /// The bounds of the slots as the script gives them, before a background picture stretches
    /// them.
    pub unstretched_bounds: Rect,
    /// The name of each field that the level has, whether that is written out or computed.
    pub field_names: Vec<String>,
}
