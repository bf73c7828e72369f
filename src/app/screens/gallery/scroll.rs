//! How far the gallery is scrolled, with a short animation between positions.

use std::time::Duration;

use crate::tween::{Easing, Time};

const DURATION: Duration = Duration::from_millis(140);

/// A scroll position in pixels. An `f32` could not tell pixels apart far down a huge pack.
#[derive(Clone, Copy, Default)]
pub struct Scroll {
    from: f64,
    target: f64,
    started: Time,
}

impl Scroll {
    /// A position at rest.
    pub fn at(position: f64) -> Self {
        Self::animated(position, position, Time::ZERO)
    }

    /// A position that sets out `from` one place at `now`, toward `target`.
    pub fn animated(from: f64, target: f64, now: Time) -> Self {
        Self {
            from,
            target,
            started: now,
        }
    }

    /// Where the scrolling will come to rest.
    pub fn target(self) -> f64 {
        self.target
    }

    /// The position that is shown at `now`.
    pub fn position(self, now: Time) -> f64 {
        let share = now
            .saturating_sub(self.started)
            .div_duration_f32(DURATION)
            .min(1.0);
        self.from + (self.target - self.from) * f64::from(Easing::OUT_QUAD.at(share))
    }

    /// Whether the position is still changing at `now`.
    pub fn is_moving(self, now: Time) -> bool {
        self.from != self.target && now < self.started + DURATION
    }
}
