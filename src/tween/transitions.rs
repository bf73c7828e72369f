//! Schedules the changes of a value that cannot be blended, such as a picture.

use super::{Time, Timing};

/// One value giving way to another.
struct Transition<V> {
    from: V,
    to: V,
    start: Time,
    timing: Timing,
}

/// How far a change has got, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// The share of the change's time that has passed.
    pub of_time: f32,
    /// The share of the way that its easing has covered. Some easings go outside the range.
    pub of_distance: f32,
}

/// What a value is doing at one moment.
#[derive(Debug, PartialEq)]
pub enum Phase<'a, V> {
    /// The value is not changing.
    Still(&'a V),
    /// One value is giving way to another.
    Changing {
        /// The earlier value.
        from: &'a V,
        /// The later value.
        to: &'a V,
        /// How far the change has got.
        progress: Progress,
    },
}

/// A value of type `V`, with the changes that lead up to it.
pub struct Transitions<V> {
    /// The value after every change.
    last: V,
    /// The changes, in the order in which they run.
    changes: Vec<Transition<V>>,
}

impl<V> Transition<V> {
    fn end(&self) -> Time {
        self.start + self.timing.duration
    }
}

impl<V: Clone + PartialEq> Transitions<V> {
    /// A value that is not changing.
    pub fn new(value: V) -> Self {
        Self {
            last: value,
            changes: Vec::new(),
        }
    }

    /// The value after every change.
    pub fn last(&self) -> &V {
        &self.last
    }

    /// Makes the value change to `to` from the moment `start`, unless it is headed there already.
    /// Changes that would not be over by then are dropped, and so are those that ended before `now`.
    pub fn change(&mut self, to: V, start: Time, timing: Timing, now: Time) {
        if to == self.last {
            return;
        }
        let from = match self.phase(start) {
            Phase::Still(value) => value.clone(),
            Phase::Changing { to, .. } => to.clone(),
        };
        self.changes
            .retain(|change| now < change.end() && change.end() <= start);
        self.last = to.clone();
        self.changes.push(Transition {
            from,
            to,
            start,
            timing,
        });
    }

    /// What the value is doing at `now`.
    pub fn phase(&self, now: Time) -> Phase<'_, V> {
        let Some(change) = self.changes.iter().find(|change| now < change.end()) else {
            return Phase::Still(&self.last);
        };
        if now <= change.start {
            return Phase::Still(&change.from);
        }
        let time_fraction = (now - change.start).div_duration_f32(change.timing.duration);
        Phase::Changing {
            from: &change.from,
            to: &change.to,
            progress: Progress {
                of_time: time_fraction,
                of_distance: change.timing.easing.at(time_fraction),
            },
        }
    }

    /// The moment at which the last change ends, which may be in the past.
    pub fn busy_until(&self) -> Time {
        self.changes.last().map(Transition::end).unwrap_or_default()
    }
}
