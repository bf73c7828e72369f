//! How much a search may use, how another thread follows or cancels it, and why it stopped.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::puzzle::Diagnostic;

/// The resources that one search may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The longest that the search may run, by the wall clock.
    pub time: Duration,
    /// The most memory that the search may hold, in bytes.
    pub memory: usize,
    /// How many threads a breadth-first search may use. The other searches use one.
    pub threads: usize,
    /// How many positions the search may look at, or `u64::MAX` for any number. Positions are
    /// counted in batches, so the search stops at the end of the batch that passes the limit.
    ///
    /// With this limit set, the search methods take turns by position count, not by the clock.
    /// A search on one thread then gives the same result on every run, unless `time` runs out.
    pub positions: u64,
    /// A search of no more than this many positions is not worth waking other threads for, or
    /// preparing A* search.
    pub small_search_limit: usize,
}

impl Limits {
    /// One minute, 2 GiB, one thread and any number of positions.
    pub const DEFAULT: Self = Self {
        time: Duration::from_secs(60),
        memory: 2 << 30,
        threads: 1,
        positions: u64::MAX,
        small_search_limit: 2000,
    };

    /// Whether the number of positions is limited.
    pub(super) fn has_position_limit(&self) -> bool {
        self.positions != u64::MAX
    }

    /// These limits with only a fraction (one in `divisor`) of the time and of the positions.
    pub(super) fn divided_by(mut self, divisor: u32) -> Self {
        self.time /= divisor;
        if self.has_position_limit() {
            self.positions /= u64::from(divisor);
        }
        self
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Lets another thread see how far searches have come, and cancel them. Searches can share one.
#[derive(Debug, Default)]
pub struct Progress {
    positions: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// How many positions have been looked at, by all of the searches that report here.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    /// Asks every search that reports here to stop, including those that start later.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether `cancel` has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Adds to the number of positions that have been looked at.
    pub(super) fn add_positions(&self, positions: u64) {
        self.positions.fetch_add(positions, Relaxed);
    }
}

/// Why a search ended with no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StopReason {
    /// The search ran for longer than [`Limits::time`].
    #[error("out of time")]
    Time,
    /// The search needed more than [`Limits::memory`].
    #[error("out of memory")]
    Memory,
    /// The search looked at more than [`Limits::positions`].
    #[error("too many positions to search")]
    Positions,
    /// The search was cancelled, through its [`Progress`] or its thread's `CancelToken`.
    #[error("interrupted")]
    Cancelled,
    /// One position of the puzzle does not fit in the widest key.
    #[error("its positions are too large to search")]
    TooLarge,
    /// One move of one piece leads to so many positions that they may have no end.
    #[error("one move leads to too many positions")]
    LongMove,
    /// A hook of the puzzle's script failed, or broke the rules that hooks must follow.
    #[error(transparent)]
    Script(#[from] Diagnostic),
}
