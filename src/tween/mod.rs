//! Easing curves, and a scheduler for animations. Callers pass the time in; nothing reads a clock.

mod easing;
mod scheduler;
mod timing;
mod transitions;

pub use easing::Easing;
pub use scheduler::{Blend, Leg, Scheduler};
pub use timing::{Time, Timing};
pub use transitions::{Phase, Progress, Transitions};
