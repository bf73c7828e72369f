//! What the commands that search have in common: limits, a line of progress, and Ctrl+C.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::board::Metric;
use crate::solver::{Limits, Progress, format_count};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// What to count; by default, what the puzzle shows
    #[arg(long, value_parser = metric, value_name = "moves|slides|steps")]
    pub metric: Option<Metric>,
    /// Seconds for each puzzle
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// Memory for each puzzle
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

fn metric(text: &str) -> Result<Metric, &'static str> {
    Metric::ALL
        .into_iter()
        .find(|metric| metric.name() == text)
        .ok_or("it is moves, slides or steps")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("it is a number of seconds above 0")
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8))
}

impl Args {
    pub fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit,
            memory: (self.memory as usize).saturating_mul(1 << 20),
            threads: cores(),
            ..Limits::default()
        }
    }
}

/// A line on standard error that is written over in a terminal, and repeated now and then elsewhere.
pub struct Status {
    last: Instant,
}

impl Status {
    pub fn new() -> Self {
        Self {
            last: Instant::now(),
        }
    }

    pub fn show(&mut self, line: &str) {
        if io::stderr().is_terminal() {
            // The cursor is left at the start, so that whatever is printed next takes the line's place.
            let _ = write!(io::stderr(), "\x1b[K{line}\r");
        } else if self.last.elapsed() > Duration::from_secs(5) {
            self.last = Instant::now();
            super::output::say(line);
        }
    }

    pub fn wipe() {
        if io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\x1b[K");
        }
    }
}

/// Runs `search`, which Ctrl+C cancels, and shows how far it has come.
pub fn watched<T>(search: impl FnOnce(&Progress) -> T) -> T {
    static PROGRESS: LazyLock<Arc<Progress>> = LazyLock::new(|| {
        let progress = Arc::new(Progress::default());
        let own = progress.clone();
        // Without a handler, Ctrl+C still ends the process. A second one does so in any case.
        let _ = ctrlc::set_handler(move || {
            if own.is_cancelled() {
                std::process::exit(3)
            } else {
                own.cancel()
            }
        });
        progress
    });
    let ((done, wait), began) = (mpsc::channel::<()>(), Instant::now());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut status = Status::new();
            while wait.recv_timeout(Duration::from_millis(500)) == Err(RecvTimeoutError::Timeout) {
                status.show(&format!(
                    "searching: {} positions in {} s",
                    format_count(PROGRESS.positions()),
                    began.elapsed().as_secs()
                ));
            }
            Status::wipe();
        });
        let _done = done;
        search(&PROGRESS)
    })
}
