//! What every puzzle is made of: a graph of cells, the pieces on it, positions and steps.
//!
//! Nothing here knows a rule, reads a file or looks at a clock.

mod change;
mod graph;
mod ids;
mod metric;
pub mod notation;
mod parts;
mod position;
mod seams;
mod slot;
mod sound;
mod step;

pub use change::{Assignment, Change, ExitAndEntry, Placement, Shift};
pub use graph::{Arrival, Board};
pub use ids::{Cell, Direction, Kind, MAX_CELLS, PieceId};
pub use metric::{Counts, Metric};
pub use parts::{CellInfo, DirectionInfo, DirectionKey, MouseButton, Owner, PieceInfo, Variable};
pub use position::Position;
pub use seams::{Seams, link_wraps};
pub use slot::Slot;
pub use sound::Sound;
pub use step::{Grab, Step};
