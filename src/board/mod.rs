//! What every puzzle is made of: a graph of cells, the pieces on it, positions and steps.
//!
//! Nothing here knows a rule, reads a file or looks at a clock.

mod graph;
pub mod notation;
mod position;
mod seams;
mod slot;
mod step;

pub use graph::{
    Board, Button, Cell, CellInfo, Direction, DirectionInfo, DirectionKey, Kind, MAX_CELLS,
    PieceId, PieceInfo, Variable,
};
pub use position::{Assignment, Change, Placement, Position, Shift};
pub use seams::Seams;
pub use slot::Slot;
pub use step::{Counts, Grab, Metric, Step};
