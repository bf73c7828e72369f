//! The stopwatch that times an attempt.

use std::time::Duration;

use crate::tween::Time;

/// A stopwatch. It never reads the system's clock, so its methods take the time as `now`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// The reading when the clock was last started or stopped.
    accumulated: Duration,
    /// When the clock was last started, or `None` while it is stopped.
    running_since: Option<Time>,
}

impl Clock {
    /// A stopped clock that shows `elapsed`.
    pub fn stopped_at(elapsed: Duration) -> Self {
        Self {
            accumulated: elapsed,
            running_since: None,
        }
    }

    /// The total time for which the clock has run.
    pub fn read(&self, now: Time) -> Duration {
        match self.running_since {
            Some(since) => self.accumulated + now.saturating_sub(since),
            None => self.accumulated,
        }
    }

    /// Whether the clock is running.
    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// Makes the clock run on from its current reading. It may be running already.
    pub fn start(&mut self, now: Time) {
        self.accumulated = self.read(now);
        self.running_since = Some(now);
    }

    /// Stops the clock at its current reading. It may be stopped already.
    pub fn stop(&mut self, now: Time) {
        self.accumulated = self.read(now);
        self.running_since = None;
    }
}
