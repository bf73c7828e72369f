//! Schedules the tweens of a value, and says what that value is at any moment.

use super::{Time, Timing};

/// A value that can be tweened.
pub trait Blend: Copy {
    /// The value at `fraction` of the way from `self` to `other`. A fraction below 0 or above 1
    /// overshoots.
    fn blend(self, other: Self, fraction: f32) -> Self;

    /// The distance between two values, by which a path's time is divided among its segments.
    fn distance(self, other: Self) -> f32;
}

/// One part of an animation: a tween through every point of a path, under a single easing curve.
pub struct Leg<V> {
    /// The values to pass through. The last is the destination, and the starting value is left out.
    pub path: Vec<V>,
    /// The moment at which the leg begins.
    pub start: Time,
    /// The duration and easing of the whole leg.
    pub timing: Timing,
}

/// A leg together with the value that it starts from.
struct Tween<V> {
    from: V,
    leg: Leg<V>,
}

/// How far a tween has got at one moment.
struct PathPosition<'a, V> {
    value: V,
    /// The points of the path that are still to be reached, the destination included.
    remaining_path: &'a [V],
}

impl<V: Blend> Tween<V> {
    fn end(&self) -> Time {
        self.leg.start + self.leg.timing.duration
    }

    /// The two ends of each straight segment of the path.
    fn segments(&self) -> impl Iterator<Item = (V, V)> {
        let ends = self.leg.path.iter().copied();
        let starts = std::iter::once(self.from).chain(ends.clone());
        starts.zip(ends)
    }

    /// How far along the path the value is at `now`, which must be between the start and the end.
    fn distance_covered(&self, now: Time) -> f32 {
        let timing = self.leg.timing;
        let length: f32 = self.segments().map(|(from, to)| from.distance(to)).sum();
        let time_fraction = (now - self.leg.start).div_duration_f32(timing.duration);
        length * timing.easing.at(time_fraction)
    }

    /// The progress at `now`, which must be before the end.
    fn progress(&self, now: Time) -> PathPosition<'_, V> {
        let path = &self.leg.path;
        let at_start = PathPosition {
            value: self.from,
            remaining_path: path,
        };
        if now <= self.leg.start {
            return at_start;
        }

        let mut distance = self.distance_covered(now);
        for (index, (from, to)) in self.segments().enumerate() {
            let length = from.distance(to);
            // A curve that overshoots continues along the last segment.
            let is_last = index + 1 == path.len();
            if distance <= length || is_last {
                let fraction = if length > 0.0 { distance / length } else { 1.0 };
                return PathPosition {
                    value: from.blend(to, fraction),
                    remaining_path: &path[index..],
                };
            }
            distance -= length;
        }
        // The path is empty.
        at_start
    }
}

/// The animation of one value of type `V`.
pub struct Scheduler<V> {
    /// The tweens, in the order in which they run.
    tweens: Vec<Tween<V>>,
}

impl<V> Default for Scheduler<V> {
    fn default() -> Self {
        Self { tweens: Vec::new() }
    }
}

impl<V: Blend> Scheduler<V> {
    /// Replaces the animation with `legs`, without a jump. The new animation starts from the value
    /// shown at `now`, or from `resting` if the value is not being animated.
    pub fn retarget(&mut self, resting: V, legs: impl IntoIterator<Item = Leg<V>>, now: Time) {
        let from = self.shown(now).unwrap_or(resting);
        self.restart(from, legs);
    }

    /// Replaces the animation with `legs`, starting from `from` whatever value is shown.
    pub fn restart(&mut self, mut from: V, legs: impl IntoIterator<Item = Leg<V>>) {
        self.tweens.clear();
        for leg in legs {
            let destination = leg.path.last().copied().unwrap_or(from);
            self.tweens.push(Tween { from, leg });
            from = destination;
        }
    }

    /// Adds `leg` to the end of the animation, starting from `from`. If the last leg starts at the
    /// same moment, that one's path is made longer instead.
    pub fn append(&mut self, from: V, leg: Leg<V>) {
        match self.tweens.last_mut() {
            Some(last) if last.leg.start == leg.start => last.leg.path.extend(leg.path),
            _ => self.tweens.push(Tween { from, leg }),
        }
    }

    /// Applies `change` to every value of the animation.
    pub fn map(&mut self, change: impl Fn(V) -> V) {
        for tween in &mut self.tweens {
            tween.from = change(tween.from);
            for value in &mut tween.leg.path {
                *value = change(*value);
            }
        }
    }

    /// The value at `now`, or `None` if there is no animation or it has ended.
    pub fn shown(&self, now: Time) -> Option<V> {
        let tween = self.current_tween(now)?;
        Some(tween.progress(now).value)
    }

    /// The points that the value has yet to pass in its current leg, not counting the destination.
    pub fn corners_ahead(&self, now: Time) -> &[V] {
        let Some(tween) = self.current_tween(now) else {
            return &[];
        };
        match tween.progress(now).remaining_path {
            [corners @ .., _destination] => corners,
            [] => &[],
        }
    }

    /// The moment at which the animation ends, which may be in the past.
    pub fn busy_until(&self) -> Time {
        self.tweens.last().map(Tween::end).unwrap_or_default()
    }

    /// The first tween that has not ended. It may not have started either.
    fn current_tween(&self, now: Time) -> Option<&Tween<V>> {
        self.tweens.iter().find(|tween| now < tween.end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Blend for f32 {
        fn blend(self, other: Self, fraction: f32) -> Self {
            self + (other - self) * fraction
        }

        fn distance(self, other: Self) -> f32 {
            (other - self).abs()
        }
    }

    fn ms(milliseconds: u64) -> Time {
        Time::from_millis(milliseconds)
    }

    fn leg(path: &[f32], start: u64, duration: u64) -> Leg<f32> {
        Leg {
            path: path.to_vec(),
            start: ms(start),
            timing: Timing::ease_out(duration),
        }
    }

    #[test]
    fn a_tween_follows_elapsed_time_and_then_rests() {
        let mut scheduler = Scheduler::default();
        scheduler.retarget(0.0, [leg(&[100.0], 0, 130)], ms(0));
        assert_eq!(scheduler.shown(ms(65)), Some(75.0));
        assert_eq!(scheduler.shown(ms(130)), None);
        assert_eq!(scheduler.busy_until(), ms(130));
    }

    #[test]
    fn a_new_tween_takes_over_from_where_the_old_one_is_shown() {
        let mut scheduler = Scheduler::default();
        scheduler.retarget(0.0, [leg(&[100.0], 0, 100)], ms(0));
        scheduler.retarget(100.0, [leg(&[0.0], 50, 100)], ms(50));
        assert_eq!(scheduler.shown(ms(50)), Some(75.0));
        assert_eq!(scheduler.shown(ms(100)), Some(18.75));
    }

    #[test]
    fn one_easing_spans_a_whole_path() {
        let mut scheduler = Scheduler::default();
        scheduler.retarget(0.0, [leg(&[60.0, 20.0], 0, 100)], ms(0));
        assert_eq!(scheduler.corners_ahead(ms(10)), [60.0]);
        assert_eq!(scheduler.shown(ms(50)), Some(45.0));
        assert!(scheduler.corners_ahead(ms(50)).is_empty());
    }

    #[test]
    fn a_later_leg_waits_where_the_one_before_ended() {
        let mut scheduler = Scheduler::default();
        let legs = [leg(&[10.0], 0, 100), leg(&[50.0], 200, 100)];
        scheduler.retarget(0.0, legs, ms(0));
        assert_eq!(scheduler.shown(ms(150)), Some(10.0));
        assert_eq!(scheduler.shown(ms(250)), Some(40.0));
    }

    #[test]
    fn a_tween_of_no_duration_is_over_at_once() {
        let mut scheduler = Scheduler::default();
        scheduler.retarget(0.0, [leg(&[10.0], 5, 0)], ms(5));
        assert_eq!(scheduler.shown(ms(5)), None);
    }
}
