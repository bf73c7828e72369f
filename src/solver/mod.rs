//! Finds solutions and hints for any puzzle, or proves that there are none.
//!
//! Start at [`SearchRequest::solve`] in `solve`.
//!
//! - `dispatch` picks a method from the shape of the rules.
//! - `space` turns a puzzle's positions into packed keys, and lists the moves between them.
//! - `search` has the algorithms, which work in any space.
//! - `strategy` decides in which order those algorithms run, and for how long.
//! - `replay` turns a path of keys back into steps, by playing it on the real rules.
//! - `rectangle` recognises n-puzzles, and hands them to the much faster methods in `tiles`.
//! - `limits` says how much a search may use, and `tracker` holds it to that.

mod dispatch;
mod distances;
mod format;
mod limits;
mod par;
mod rectangle;
mod replay;
mod request;
mod result;
mod search;
mod solve;
mod space;
mod strategy;
mod tiles;
mod tracker;

pub use format::{format_count, format_positions};
pub use limits::{Limits, Progress, StopReason};
pub use par::WrongPar;
pub use request::SearchRequest;
pub use result::{SearchOutcome, SearchResult, UnsolvableReason};
pub use search::enumerate::{Enumeration, HardestPosition};
pub use search::exploration::INSTRUCTIONS_PER_WORK;
pub use search::survey::{Finding, HardestStart, Measurement, Survey, SurveyLimits};
