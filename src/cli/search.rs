//! What the subcommands that search have in common: limits, the progress line, and Ctrl+C.

use std::ops::RangeInclusive;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::failure::STATUS_UNKNOWN;
use super::progress_line::ProgressLine;
use crate::board::Metric;
use crate::puzzle::Puzzle;
use crate::solver::{Limits, Progress, format_positions};

const MAX_THREADS: usize = 8;
/// The number of bytes in the unit of `--memory`.
pub const BYTES_PER_MIB: usize = 1 << 20;
const TIME_LIMIT_SECONDS: RangeInclusive<f64> = 0.001..=1e9;
/// How often the progress line is updated. A search that ends sooner never shows it.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

/// The options that say what a search counts, and when it gives up.
#[derive(clap::Args)]
pub struct SearchOptions {
    /// What to count; by default, what the puzzle shows
    #[arg(long, value_parser = parse_metric, value_name = "moves|slides|steps")]
    metric: Option<Metric>,
    /// Seconds for each puzzle
    #[arg(long, value_name = "S", default_value = "60", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Memory for each puzzle
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl SearchOptions {
    /// The metric that the user chose, or else the puzzle's own.
    pub fn metric_for(&self, puzzle: &Puzzle) -> Metric {
        self.metric.unwrap_or(puzzle.metadata.metric)
    }

    /// The limits of a search that may use every thread.
    pub fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit,
            memory: (self.memory as usize).saturating_mul(BYTES_PER_MIB),
            threads: thread_count(),
            ..Limits::default()
        }
    }
}

/// Parses the value of `--metric`.
pub fn parse_metric(text: &str) -> Result<Metric, &'static str> {
    let metric = Metric::ALL.into_iter().find(|metric| metric.name() == text);
    metric.ok_or("it is moves, slides or steps")
}

/// Parses the value of `--time-limit`.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if TIME_LIMIT_SECONDS.contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err("it is a number of seconds above 0"),
    }
}

/// How many threads to search with: one for each core, up to a limit.
pub fn thread_count() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}

/// Runs `search` while showing how many positions it has seen. Ctrl+C cancels it.
pub fn with_progress<T>(search: impl FnOnce(&Progress) -> T) -> T {
    let describe =
        |progress: &Progress| format!("searching: {}", format_positions(progress.positions()));
    with_progress_text(describe, search)
}

/// Runs `search` while showing the text that `describe` makes, and the time. Ctrl+C cancels it.
pub fn with_progress_text<T>(
    describe: impl Fn(&Progress) -> String + Send,
    search: impl FnOnce(&Progress) -> T,
) -> T {
    // A process has only one Ctrl+C handler, so all of its searches share one `Progress`.
    static PROGRESS: LazyLock<Arc<Progress>> = LazyLock::new(progress_cancelled_by_ctrl_c);
    let progress: &Progress = &PROGRESS;

    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || show_progress(|| describe(progress), receiver));
        // Dropping the sender stops the other thread, even if the search panics.
        let _sender = sender;
        search(progress)
    })
}

/// Creates a `Progress` that the first Ctrl+C cancels. A second Ctrl+C ends the process.
fn progress_cancelled_by_ctrl_c() -> Arc<Progress> {
    let progress = Arc::new(Progress::default());
    let handler_progress = progress.clone();
    // If the handler cannot be installed, Ctrl+C still ends the process.
    let _ = ctrlc::set_handler(move || {
        if handler_progress.is_cancelled() {
            std::process::exit(STATUS_UNKNOWN.into());
        }
        handler_progress.cancel();
    });
    progress
}

/// Updates the progress line until the sender of `search_ended` is dropped.
fn show_progress(describe: impl Fn() -> String, search_ended: Receiver<()>) {
    let started = Instant::now();
    let line = ProgressLine::text();
    while search_ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let seconds = started.elapsed().as_secs();
        line.set_text(format!("{} in {seconds} s", describe()));
    }
}
