//! Makes levels for any script whose plugin declares layers. Nothing here draws, or knows a rule.
//!
//! A `model` is the puzzle whose layout is varied. A level is its `background` with an
//! `arrangement` of items from its `inventory` laid over it, and is loaded by running the real script
//! with those grids in place of its own.
//!
//! Making one level:
//!
//! - `annealing` walks from each layout to a `variation` of it, made by random `changes`. An
//!   `evaluator` loads and searches each.
//! - `tidying` removes what plays no part, and `level` proves and measures the rest.
//! - An `attempt` does all that until it has a level of the right length.
//!
//! What a `run` can make:
//!
//! - `grading` makes a set of levels, of rising `difficulty` and with no `similarity`.
//! - `hardest` makes one level, as long as it can.
//! - `endless` makes one more level for a pack, and `suggestions` variations for the editor.
//! - `pack_text` writes levels as a script.

mod annealing;
mod arrangement;
mod attempt;
mod background;
mod band;
mod changes;
mod difficulty;
mod endless;
mod error;
mod evaluator;
mod grading;
mod hardest;
mod inventory;
mod level;
mod model;
mod orientation;
mod pack_text;
mod run;
mod similarity;
mod suggestions;
mod tidying;
mod variation;

pub use difficulty::Difficulty;
pub use endless::{Grade, Series};
pub use error::ModelError;
pub use grading::Wanted;
pub use level::Level;
pub use model::Model;
pub use pack_text::{PackFile, PackWriter};
pub use run::{Interruption, Obstacles, Run, RunLimits, RunStatus};
pub use suggestions::{MAX_SUGGESTIONS, Suggestion};
