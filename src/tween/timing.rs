//! Moments in time, and the pace of a tween.

use std::time::Duration;

use super::Easing;

/// A moment, measured as the time since a fixed origin such as the start of the program.
pub type Time = Duration;

/// How long a tween takes if the script does not say.
const DEFAULT_MILLISECONDS: u64 = 130;

/// How long a tween takes, and how its speed varies on the way.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The time from the start of the tween to its end.
    pub duration: Duration,
    /// The curve that turns elapsed time into distance covered.
    pub easing: Easing,
}

impl Timing {
    /// The timing of a tween that starts fast and slows to a stop.
    pub const fn ease_out(milliseconds: u64) -> Self {
        Self {
            duration: Duration::from_millis(milliseconds),
            easing: Easing::OUT_QUAD,
        }
    }
}

impl Default for Timing {
    fn default() -> Self {
        Self::ease_out(DEFAULT_MILLISECONDS)
    }
}
