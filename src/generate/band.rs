//! The bands into which a range of lengths is divided, one for each level of a pack.

use std::ops::RangeInclusive;

use super::arrangement::Arrangement;
use super::level::Level;

/// The first round takes a level that misses its band by this fraction (one in so many).
const TOLERANCE_DIVISOR: u32 = 8;
/// Lengths grow with this power of a level's number, so that the early steps are the smallest.
const GROWTH_POWER: f64 = 1.4;

/// A band of lengths, for which one level is still to be made.
pub struct Band {
    /// The lengths that are wanted.
    pub lengths: RangeInclusive<u32>,
    /// The level so far whose length comes nearest to `lengths`.
    pub nearest: Option<Level>,
}

impl Band {
    /// Makes `level` the nearest, unless the one so far is nearer to the band's lengths.
    pub fn offer(&mut self, level: Option<Level>) {
        let levels = [level, self.nearest.take()].into_iter().flatten();
        self.nearest = levels.min_by_key(|level| level.distance_from(&self.lengths));
    }

    /// The layout from which the next attempt goes on. There is none if the nearest level is
    /// shorter than the fallback length, because a random layout then gets further sooner.
    pub fn origin(&self, fallback_length: Option<u32>) -> Option<&Arrangement> {
        let nearest = self.nearest.as_ref()?;
        let is_promising = nearest.length() >= fallback_length.unwrap_or(0);
        is_promising.then_some(&nearest.arrangement)
    }

    /// Whether the nearest level is so near that another round would gain little.
    pub fn is_nearly_filled(&self) -> bool {
        let tolerance = self.lengths.start() / TOLERANCE_DIVISOR;
        let nearest = self.nearest.as_ref();
        nearest.is_some_and(|level| level.distance_from(&self.lengths) <= tolerance)
    }

    /// Lets the band take more lengths, in case its own have only near copies left. After the first
    /// round it gains a few longer ones, and after any other round many on both sides.
    pub fn widen(&mut self, allowed: RangeInclusive<u32>, round: u32) {
        let mut shortest = *self.lengths.start();
        let mut longest = *self.lengths.end();
        if round == 0 {
            longest = longest.saturating_add(longest / 4 + 2);
        } else {
            shortest -= shortest / 3;
            longest = longest.saturating_mul(4);
        }
        self.lengths = shortest.max(*allowed.start())..=longest.min(*allowed.end());
    }
}

/// Divides a range of lengths into `count` ranges that follow one another. If there are too few
/// lengths, some ranges are the same.
pub fn divide(lengths: RangeInclusive<u32>, count: usize) -> Vec<RangeInclusive<u32>> {
    let length_count = f64::from(lengths.end() - lengths.start()) + 1.0;
    // Each range first gets one length, if there are enough. Later ranges get more of the rest.
    let even_share = length_count.min(count as f64);
    let start_of = |number: usize| {
        let fraction = number as f64 / count as f64;
        let growth = (length_count - even_share) * fraction.powf(GROWTH_POWER);
        u64::from(*lengths.start()) + (even_share * number as f64 / count as f64 + growth) as u64
    };
    let range_of = |number: usize| {
        let start = start_of(number);
        let end = (start_of(number + 1) - 1).max(start);
        start as u32..=end as u32
    };
    (0..count).map(range_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_range_is_divided_into_ranges_that_grow_and_leave_no_gap() {
        let ranges = divide(10..=80, 5);
        assert_eq!(ranges, [10..=16, 17..=29, 30..=44, 45..=61, 62..=80]);
    }

    #[test]
    fn a_narrow_range_gives_each_length_to_several_levels() {
        assert_eq!(divide(4..=5, 4), [4..=4, 4..=4, 5..=5, 5..=5]);
    }

    #[test]
    fn the_widest_range_can_be_divided() {
        assert_eq!(divide(1..=u32::MAX, 1), [1..=u32::MAX]);
    }
}
