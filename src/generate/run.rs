//! The limits of one run of the generator, and how other threads follow it.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::error::ModelError;
use super::model::Model;
use crate::puzzle::{CancelToken, Diagnostic};
use crate::solver::{Limits, Progress};

/// One search may use this fraction (one in so many) of a run's memory. That does not depend on the
/// number of threads, so neither do the levels.
const SEARCH_MEMORY_DIVISOR: usize = 32;
/// One search may use at least this many bytes, if the whole run may.
const LEAST_SEARCH_MEMORY: usize = 16 << 20;

/// The resources that one run may use.
#[derive(Clone, Copy, Debug)]
pub struct RunLimits {
    /// The longest that the run may take, by the wall clock.
    pub time: Duration,
    /// The most memory that the run's searches may hold together, in bytes.
    pub memory: usize,
    /// The most threads that the run may use.
    pub threads: usize,
}

/// How far a run has come.
#[derive(Debug, Default)]
pub struct RunStatus {
    /// How many layouts have been tried.
    pub layouts: AtomicU64,
    /// How many levels have been made.
    pub levels: AtomicUsize,
    /// The length of the longest level that has been made.
    pub longest: AtomicU32,
}

/// Why layouts have been skipped, to explain a run that has made no level.
#[derive(Debug, Default)]
pub struct Obstacles {
    /// The field of a varied layer on which nothing mattered in some layout.
    pub idle_layer: OnceLock<String>,
    /// The first error that one of the script's hooks raised.
    pub hook_error: OnceLock<Diagnostic>,
    /// Whether the script's `accept` has refused any start.
    pub any_refused: AtomicBool,
    /// Whether any start has been accepted.
    pub any_accepted: AtomicBool,
}

/// Why a run ended before it had finished.
#[derive(Clone, Debug)]
pub enum Interruption {
    /// The run reached its time limit.
    Time,
    /// The run was cancelled, through its `Progress` or its thread's `CancelToken`.
    Cancelled,
    /// The model turned out to be unusable.
    Failed(ModelError),
}

impl From<ModelError> for Interruption {
    fn from(error: ModelError) -> Self {
        Self::Failed(error)
    }
}

/// What all the threads of a run share.
pub struct Run<'a> {
    /// The model whose levels are being made.
    pub(super) model: &'a Model,
    /// Where searches count their positions, and learn that they are cancelled.
    pub(super) progress: &'a Progress,
    /// How far the run has come.
    pub(super) status: &'a RunStatus,
    /// The token of the thread that started the run.
    cancel_token: CancelToken,
    limits: RunLimits,
    started: Instant,
    interruption: OnceLock<Interruption>,
    /// Why layouts have been skipped.
    pub obstacles: Obstacles,
}

impl<'a> Run<'a> {
    /// Starts the clock for a run that the calling thread waits for.
    pub fn new(
        model: &'a Model,
        limits: RunLimits,
        progress: &'a Progress,
        status: &'a RunStatus,
    ) -> Self {
        Self {
            model,
            progress,
            status,
            cancel_token: CancelToken::current().unwrap_or_default(),
            limits,
            started: Instant::now(),
            interruption: OnceLock::new(),
            obstacles: Obstacles::default(),
        }
    }

    /// Why the run ended early, or `None` if it did not.
    pub fn interruption(&self) -> Option<&Interruption> {
        self.interruption.get()
    }

    /// The value of `result` or, if that is an interruption, `None` after ending the run with it.
    pub(super) fn unless_interrupted<T>(&self, result: Result<T, Interruption>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(reason) => {
                // A script fails if its thread is cancelled, which is then the real reason.
                self.interrupt(self.check().err().unwrap_or(reason));
                None
            }
        }
    }

    /// Ends the run on every thread. If it has been ended already, the first reason stays.
    fn interrupt(&self, reason: Interruption) {
        self.interruption.get_or_init(|| reason);
    }

    /// Fails if the run must end.
    pub(super) fn check(&self) -> Result<(), Interruption> {
        if self.progress.is_cancelled() || self.cancel_token.is_cancelled() {
            self.interrupt(Interruption::Cancelled);
        } else if self.started.elapsed() >= self.limits.time {
            self.interrupt(Interruption::Time);
        }
        match self.interruption() {
            Some(reason) => Err(reason.clone()),
            None => Ok(()),
        }
    }

    /// Counts a level of this length as the longest, if it is.
    pub(super) fn note_length(&self, length: u32) {
        self.status.longest.fetch_max(length, Relaxed);
    }

    /// The limits of a search that begins now.
    pub(super) fn search_limits(&self) -> Limits {
        Limits {
            time: self.limits.time.saturating_sub(self.started.elapsed()),
            memory: self.search_memory(),
            ..Limits::DEFAULT
        }
    }

    /// How many searches may run at once.
    pub(super) fn thread_count(&self) -> usize {
        let within_memory = self.limits.memory / self.search_memory().max(1);
        self.limits.threads.min(within_memory).max(1)
    }

    /// Calls `work` with each of `inputs`, beginning them in order on as many threads as the run may
    /// use. Returns the results in the same order.
    pub(super) fn in_parallel<I: Sync, T: Send>(
        &self,
        inputs: &[I],
        work: impl Fn(&I) -> T + Sync,
    ) -> Vec<T> {
        let work_on_all = || {
            let numbered = inputs.iter().enumerate().par_bridge();
            let results = numbered.map(|(index, input)| {
                let _scope = self.cancel_token.enter();
                (index, work(input))
            });
            results.collect::<BTreeMap<usize, T>>()
        };
        let builder = rayon::ThreadPoolBuilder::new().num_threads(self.thread_count());
        let results = match builder.build() {
            Ok(pool) => pool.install(work_on_all),
            Err(_) => work_on_all(),
        };
        results.into_values().collect()
    }

    fn search_memory(&self) -> usize {
        let memory = self.limits.memory;
        (memory / SEARCH_MEMORY_DIVISOR).max(LEAST_SEARCH_MEMORY.min(memory))
    }
}
