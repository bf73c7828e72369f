//! Keeps track of what is in motion, and says where it is shown at any moment.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Time, Timing};

/// A value that can be tweened.
pub trait Blend: Copy {
    /// `share` of the way to `other`. Shares outside 0 to 1 overshoot.
    fn blend(self, other: Self, share: f32) -> Self;
    fn distance(self, other: Self) -> f32;
}

/// One tween: through every point of `path`, under a single easing.
pub struct Leg<V> {
    pub path: Vec<V>,
    pub start: Time,
    pub timing: Timing,
}

struct Tween<V> {
    from: V,
    leg: Leg<V>,
}

impl<V: Blend> Tween<V> {
    fn end(&self) -> Time {
        self.leg.start + self.leg.timing.duration
    }

    /// The value at a moment before the end, and the points of the path that lie ahead of it.
    fn at(&self, now: Time) -> (V, &[V]) {
        let Leg {
            path,
            start,
            timing,
        } = &self.leg;
        if now <= *start {
            return (self.from, path);
        }
        let segments = || std::iter::once(&self.from).chain(path).zip(path);
        let length: f32 = segments().map(|(from, to)| from.distance(*to)).sum();
        let mut left = length
            * timing
                .easing
                .at((now - *start).div_duration_f32(timing.duration));
        for (index, (from, to)) in segments().enumerate() {
            let segment = from.distance(*to);
            if left <= segment || index + 1 == path.len() {
                return (
                    from.blend(*to, if segment > 0.0 { left / segment } else { 1.0 }),
                    &path[index..],
                );
            }
            left -= segment;
        }
        (self.from, path)
    }
}

pub struct Scheduler<K, V> {
    tweens: HashMap<K, Vec<Tween<V>>>,
}

impl<K, V> Default for Scheduler<K, V> {
    fn default() -> Self {
        Self {
            tweens: HashMap::new(),
        }
    }
}

impl<K: Copy + Eq + Hash, V: Blend> Scheduler<K, V> {
    /// Sends `key` along `legs` in place of whatever it was doing. It sets out from where it is shown,
    /// which is `resting` unless it is already in motion.
    pub fn retarget(
        &mut self,
        key: K,
        resting: V,
        legs: impl IntoIterator<Item = Leg<V>>,
        now: Time,
    ) {
        self.restart(key, self.shown(key, now).unwrap_or(resting), legs);
    }

    /// The same, setting out from `from` wherever it is shown.
    pub fn restart(&mut self, key: K, mut from: V, legs: impl IntoIterator<Item = Leg<V>>) {
        let chain = |leg: Leg<V>| {
            let end = leg.path.last().copied().unwrap_or(from);
            Tween {
                from: std::mem::replace(&mut from, end),
                leg,
            }
        };
        let tweens = legs.into_iter().map(chain).collect();
        self.tweens.insert(key, tweens);
    }

    /// Where `key` is shown, or `None` once it has come to rest.
    pub fn shown(&self, key: K, now: Time) -> Option<V> {
        self.current(key, now).map(|tween| tween.at(now).0)
    }

    /// The points that `key` has yet to pass on its way to the end of its present tween.
    pub fn corners_ahead(&self, key: K, now: Time) -> &[V] {
        let ahead = self
            .current(key, now)
            .and_then(|tween| tween.at(now).1.split_last());
        ahead.map_or(&[], |(_end, corners)| corners)
    }

    /// When the last tween ends, which may be in the past.
    pub fn busy_until(&self) -> Time {
        self.tweens
            .values()
            .flatten()
            .map(Tween::end)
            .max()
            .unwrap_or_default()
    }

    fn current(&self, key: K, now: Time) -> Option<&Tween<V>> {
        self.tweens
            .get(&key)?
            .iter()
            .find(|tween| now < tween.end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Blend for f32 {
        fn blend(self, other: Self, share: f32) -> Self {
            self + (other - self) * share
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
        scheduler.retarget('a', 0.0, [leg(&[100.0], 0, 130)], ms(0));
        assert_eq!(scheduler.shown('a', ms(65)), Some(75.0));
        assert_eq!(scheduler.shown('a', ms(130)), None);
        assert_eq!(scheduler.busy_until(), ms(130));
    }

    #[test]
    fn a_new_tween_takes_over_from_where_the_old_one_is_shown() {
        let mut scheduler = Scheduler::default();
        scheduler.retarget('a', 0.0, [leg(&[100.0], 0, 100)], ms(0));
        scheduler.retarget('a', 100.0, [leg(&[0.0], 50, 100)], ms(50));
        assert_eq!(scheduler.shown('a', ms(50)), Some(75.0));
        assert_eq!(scheduler.shown('a', ms(100)), Some(18.75));
    }

    #[test]
    fn one_easing_spans_a_whole_path() {
        let mut scheduler = Scheduler::default();
        scheduler.retarget('a', 0.0, [leg(&[60.0, 20.0], 0, 100)], ms(0));
        assert_eq!(scheduler.corners_ahead('a', ms(10)), [60.0]);
        assert_eq!(scheduler.shown('a', ms(50)), Some(45.0));
        assert!(scheduler.corners_ahead('a', ms(50)).is_empty());
    }

    #[test]
    fn a_later_leg_waits_where_the_one_before_ended() {
        let mut scheduler = Scheduler::default();
        scheduler.retarget(
            'a',
            0.0,
            [leg(&[10.0], 0, 100), leg(&[50.0], 200, 100)],
            ms(0),
        );
        assert_eq!(scheduler.shown('a', ms(150)), Some(10.0));
        assert_eq!(scheduler.shown('a', ms(250)), Some(40.0));
    }

    #[test]
    fn a_tween_of_no_duration_is_over_at_once() {
        let mut scheduler = Scheduler::default();
        scheduler.retarget('a', 0.0, [leg(&[10.0], 5, 0)], ms(5));
        assert_eq!(scheduler.shown('a', ms(5)), None);
    }
}
