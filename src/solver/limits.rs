//! Holds a search to its limits, and lets another thread watch it or call it off.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::puzzle::{CancelToken, Diagnostic};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
    pub threads: usize,
    /// The most positions to look at. Unlike `time`, it stops a search at the same place on every run.
    pub positions: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            memory: 2 << 30,
            threads: 1,
            positions: u64::MAX,
        }
    }
}

#[derive(Debug, Default)]
pub struct Progress {
    positions: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// Why a search ended with no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StopReason {
    #[error("out of time")]
    Time,
    #[error("out of memory")]
    Memory,
    #[error("interrupted")]
    Cancelled,
    #[error("its positions are too large to search")]
    TooLarge,
    #[error(transparent)]
    Script(#[from] Diagnostic),
}

pub struct Meter<'a> {
    pub limits: Limits,
    began: Instant,
    progress: &'a Progress,
    /// The token of the thread that started the search.
    cancel: CancelToken,
    positions: AtomicU64,
    reserved: AtomicUsize,
    /// Once this is set, moves may have been left out, and so nothing more can be proven.
    halted: OnceLock<StopReason>,
}

impl<'a> Meter<'a> {
    pub fn new(limits: Limits, progress: &'a Progress) -> Self {
        Self {
            limits,
            began: Instant::now(),
            progress,
            cancel: CancelToken::current().unwrap_or_default(),
            positions: AtomicU64::new(0),
            reserved: AtomicUsize::new(0),
            halted: OnceLock::new(),
        }
    }

    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    /// For a search that will go over the same ground as the one before.
    pub fn start_count_afresh(&self) {
        self.positions.store(0, Relaxed);
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn halt(&self, stop: StopReason) {
        self.halted.get_or_init(|| stop);
    }

    pub fn halted(&self) -> Result<(), StopReason> {
        self.halted.get().cloned().map_or(Ok(()), Err)
    }

    /// Counts some more positions, and says whether to go on.
    pub fn count(&self, positions: usize) -> Result<(), StopReason> {
        self.positions.fetch_add(positions as u64, Relaxed);
        self.progress.positions.fetch_add(positions as u64, Relaxed);
        if self.progress.is_cancelled() || self.cancel.is_cancelled() {
            self.halt(StopReason::Cancelled);
        } else if self.elapsed() > self.limits.time || self.positions() > self.limits.positions {
            self.halt(StopReason::Time);
        }
        self.halted()
    }

    /// For memory that is held until the search ends.
    pub fn reserve(&self, bytes: usize) -> Result<(), StopReason> {
        self.afford(bytes)
            .inspect(|()| _ = self.reserved.fetch_add(bytes, Relaxed))
    }

    /// A quarter is kept back for the answers of hooks, and for what the allocator holds on to.
    pub fn afford(&self, bytes: usize) -> Result<(), StopReason> {
        let total = bytes.saturating_add(self.reserved.load(Relaxed));
        if total <= self.limits.memory / 4 * 3 {
            Ok(())
        } else {
            Err(StopReason::Memory)
        }
    }
}
