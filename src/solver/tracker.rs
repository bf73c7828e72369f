//! Counts what a running search has used, and tells it when to stop or to try another method.

use std::ops::{Add, Div, Mul, Sub};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::limits::{Limits, Progress, StopReason};
use super::result::{SearchOutcome, SearchResult};
use crate::puzzle::CancelToken;

/// One phase of a search gets at most this fraction (one in so many) of the search's limit.
const PHASES_PER_SEARCH: u32 = 5;

/// An amount of searching, by which the search methods take turns.
///
/// The unit is a position if the search has a position limit, so that the clock decides nothing
/// and every run is the same. Otherwise the unit is a nanosecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Work(u64);

impl Work {
    fn from_time(time: Duration) -> Self {
        Self(u64::try_from(time.as_nanos()).unwrap_or(u64::MAX))
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Work {
    type Output = Self;

    fn mul(self, factor: u64) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

impl Div<u64> for Work {
    type Output = Self;

    fn div(self, divisor: u64) -> Self {
        Self(self.0 / divisor)
    }
}

/// The point at which one search method must give way to the next.
#[derive(Clone, Copy, Debug)]
pub enum Deadline {
    /// The method gives way once the whole search has done more than this much work.
    At(Work),
    /// The method runs until the whole search reaches one of its limits.
    Never,
}

/// Holds one search to its [`Limits`]. All of the search's threads share it.
pub struct LimitTracker<'a> {
    /// The limits that are being enforced.
    pub limits: Limits,
    started: Instant,
    progress: &'a Progress,
    /// The token of the thread that started the search.
    cancel_token: CancelToken,
    /// Every position that has been counted. The position limit applies to this.
    total_positions: AtomicU64,
    /// The part of `total_positions` that is left out of the reported count.
    unreported_positions: AtomicU64,
    reserved_bytes: AtomicUsize,
    /// Once this is set, moves may have been left out, so nothing more can be proven.
    stop_reason: OnceLock<StopReason>,
}

impl<'a> LimitTracker<'a> {
    /// Starts the clock for a search that runs on the calling thread.
    pub fn new(limits: Limits, progress: &'a Progress) -> Self {
        Self {
            limits,
            started: Instant::now(),
            progress,
            cancel_token: CancelToken::current().unwrap_or_default(),
            total_positions: AtomicU64::new(0),
            unreported_positions: AtomicU64::new(0),
            reserved_bytes: AtomicUsize::new(0),
            stop_reason: OnceLock::new(),
        }
    }

    /// The number of positions to report in the search's result.
    pub fn reported_positions(&self) -> u64 {
        self.total_positions() - self.unreported_positions.load(Relaxed)
    }

    /// Makes `positions` the reported count. It is for a method that has visited every position, of
    /// which other methods have counted some too.
    pub fn report_only(&self, positions: usize) {
        let others = self.total_positions().saturating_sub(positions as u64);
        self.unreported_positions.store(others, Relaxed);
    }

    /// What is left of `limits` after the time and the positions that this search has used.
    pub fn deduct_from(&self, mut limits: Limits) -> Limits {
        limits.time = limits.time.saturating_sub(self.started.elapsed());
        if limits.has_position_limit() {
            limits.positions = limits.positions.saturating_sub(self.total_positions());
        }
        limits
    }

    /// Stops the search. If it has stopped already, the first reason stays.
    pub fn stop(&self, reason: StopReason) {
        self.stop_reason.get_or_init(|| reason);
    }

    /// Fails if the search has been stopped. Unlike `check`, this does not read the clock.
    pub fn status(&self) -> Result<(), StopReason> {
        match self.stop_reason.get() {
            Some(reason) => Err(reason.clone()),
            None => Ok(()),
        }
    }

    /// Counts more positions, and stops the search if it is cancelled or past a limit.
    pub fn record(&self, positions: usize) {
        self.total_positions.fetch_add(positions as u64, Relaxed);
        self.progress.add_positions(positions as u64);
        if self.progress.is_cancelled() || self.cancel_token.is_cancelled() {
            self.stop(StopReason::Cancelled);
        } else if self.total_positions() > self.limits.positions {
            self.stop(StopReason::Positions);
        } else if self.started.elapsed() > self.limits.time {
            self.stop(StopReason::Time);
        }
    }

    /// Counts more positions, and fails if the search must stop.
    pub fn count(&self, positions: usize) -> Result<(), StopReason> {
        self.record(positions);
        self.status()
    }

    /// Fails if the search must stop, because it is cancelled, past a limit or stopped already.
    pub fn check(&self) -> Result<(), StopReason> {
        self.count(0)
    }

    /// Fails if the search must stop, or if `pending` more positions, which have been found but
    /// not yet counted, would pass the position limit.
    pub fn check_with_pending(&self, pending: usize) -> Result<(), StopReason> {
        self.check()?;
        if self.total_positions() + pending as u64 > self.limits.positions {
            self.stop(StopReason::Positions);
        }
        self.status()
    }

    /// The reason to give the caller for a search that ended with `reason`.
    ///
    /// A cancelled `CancelToken` makes a running hook fail, which is no fault of the script.
    pub fn reason_to_report(&self, reason: StopReason) -> StopReason {
        match reason {
            StopReason::Script(_) if self.cancel_token.is_cancelled() => StopReason::Cancelled,
            reason => reason,
        }
    }

    /// The result of a search that has ended with `outcome`.
    pub fn result_of(&self, outcome: Result<SearchOutcome, StopReason>) -> SearchResult {
        SearchResult {
            outcome: outcome
                .unwrap_or_else(|reason| SearchOutcome::Unknown(self.reason_to_report(reason))),
            positions: self.reported_positions(),
        }
    }

    /// Sets aside memory that is held until the search ends, or fails if there is too little.
    pub fn reserve_memory(&self, bytes: usize) -> Result<(), StopReason> {
        self.check_memory(bytes)?;
        self.reserved_bytes.fetch_add(bytes, Relaxed);
        Ok(())
    }

    /// Sets aside memory that the search cannot do without, and stops it if there is too little.
    pub fn reserve_memory_or_stop(&self, bytes: usize) {
        if let Err(reason) = self.reserve_memory(bytes) {
            self.stop(reason);
        }
    }

    /// Fails if `bytes` do not fit beside the reserved memory. This does not stop the search,
    /// since another method may need less.
    ///
    /// A quarter of the limit is left for the hook caches, and for what the allocator holds on to.
    pub fn check_memory(&self, bytes: usize) -> Result<(), StopReason> {
        let usable = self.limits.memory / 4 * 3;
        let total = bytes.saturating_add(self.reserved_bytes.load(Relaxed));
        if total <= usable {
            Ok(())
        } else {
            Err(StopReason::Memory)
        }
    }

    /// How much work the search has done since it started.
    pub fn work_done(&self) -> Work {
        if self.limits.has_position_limit() {
            Work(self.total_positions())
        } else {
            Work::from_time(self.started.elapsed())
        }
    }

    /// How much work one search method gets before the next is tried: a share of the position
    /// limit if there is one, and otherwise a share of the time limit, up to `longest`.
    pub fn phase_length(&self, longest: Duration) -> Work {
        if self.limits.has_position_limit() {
            Work(self.limits.positions / u64::from(PHASES_PER_SEARCH))
        } else {
            Work::from_time(longest.min(self.limits.time / PHASES_PER_SEARCH))
        }
    }

    /// Whether the search has gone past `deadline`.
    pub fn is_past(&self, deadline: Deadline) -> bool {
        match deadline {
            Deadline::At(work) => self.work_done() > work,
            Deadline::Never => false,
        }
    }

    fn total_positions(&self) -> u64 {
        self.total_positions.load(Relaxed)
    }
}
