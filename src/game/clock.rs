//! A stopwatch that is told the time.

use std::time::Duration;

use crate::tween::Time;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    banked: Duration,
    running_since: Option<Time>,
}

impl Clock {
    pub fn stopped_at(banked: Duration) -> Self {
        Self {
            banked,
            running_since: None,
        }
    }

    pub fn read(&self, now: Time) -> Duration {
        self.banked
            + self
                .running_since
                .map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn run(&mut self, running: bool, now: Time) {
        *self = Self {
            banked: self.read(now),
            running_since: running.then_some(now),
        };
    }
}
