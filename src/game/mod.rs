//! A game in progress: the position, its history, the counts and the clock.
//!
//! A *gesture* is one drag, key press or click, and consists of steps. Once it is committed it is a
//! *turn*, which is undone and redone as a whole. An *attempt* is the turns played from one
//! starting position. A `Game` is a list of attempts, because shuffling and restarting can be
//! undone too.

mod attempt;
mod clock;
mod gesture;
mod history;
mod history_builder;
mod new_win;
mod played_moves;
pub mod reach;
mod replay;
mod snapshot;
mod state;
mod step_log;
pub mod walk;

pub use attempt::{EarlyStop, Origin};
pub use gesture::{Gesture, IllegalStep};
pub use history::{GameEvent, HistoryEntry};
pub use history_builder::{HistoryBuilder, InvalidEntry};
pub use new_win::NewWin;
pub use played_moves::PlayedMoves;
pub use replay::ReplayError;
pub use state::{Game, ReplayedGame};
pub use step_log::{Motion, StepLog};
