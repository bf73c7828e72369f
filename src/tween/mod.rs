//! Easing, and a scheduler that is told the time and never reads a clock.

mod easing;
mod scheduler;

use std::time::Duration;

pub use easing::Easing;
pub use scheduler::{Blend, Leg, Scheduler};

/// A moment, as the time since any fixed origin.
pub type Time = Duration;

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub duration: Duration,
    pub easing: Easing,
}

impl Timing {
    pub const fn ease_out(milliseconds: u64) -> Self {
        Self {
            duration: Duration::from_millis(milliseconds),
            easing: Easing::OUT_QUAD,
        }
    }
}

impl Default for Timing {
    fn default() -> Self {
        Self::ease_out(130)
    }
}
