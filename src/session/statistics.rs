//! Best results and averages over a puzzle's wins.

use super::win_length;
use crate::board::Metric;
use crate::store::Win;

/// How many wins in a row each average covers.
pub const AVERAGE_SIZES: [usize; 2] = [5, 12];

/// A player's best results on a puzzle. The two may come from different wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Best {
    /// The fewest moves, slides or steps, in the puzzle's metric.
    pub length: u32,
    /// The quickest time, or `None` if no win has a time that counts.
    pub milliseconds: Option<u64>,
}

impl Best {
    /// The best results among the unaided `wins`, or `None` if there is no such win.
    pub fn of(wins: &[Win], metric: Metric) -> Option<Self> {
        let unaided = wins.iter().filter(|win| !win.helped);
        Some(Self {
            length: unaided.map(|win| win_length(win, metric)).min()?,
            milliseconds: wins.iter().filter_map(counted_time).min(),
        })
    }

    /// Whether the unaided `win` is shorter or quicker than these results.
    pub fn is_beaten_by(self, win: &Win, metric: Metric) -> bool {
        let is_quicker = match (counted_time(win), self.milliseconds) {
            (Some(time), Some(best)) => time < best,
            _ => false,
        };
        is_quicker || win_length(win, metric) < self.length
    }
}

/// A win's time in milliseconds, unless it was aided or was practice. A win in one gesture has no
/// time either, because the clock starts after the first.
fn counted_time(win: &Win) -> Option<u64> {
    (!win.helped && !win.again && win.ms > 0).then_some(win.ms)
}

/// The mean time in milliseconds of the last `count` wins, without their best and their worst.
/// Only times that count are used. `None` if there are too few, or `count` is less than 3.
pub fn average_time(wins: &[Win], count: usize) -> Option<u64> {
    let times = counted_times(wins);
    trimmed_mean(&times[times.len().checked_sub(count)?..])
}

/// The lowest that `average_time` has ever been.
pub fn best_average_time(wins: &[Win], count: usize) -> Option<u64> {
    let times = counted_times(wins);
    times.windows(count.max(1)).filter_map(trimmed_mean).min()
}

fn counted_times(wins: &[Win]) -> Vec<u64> {
    wins.iter().filter_map(counted_time).collect()
}

/// The mean of `times` without the lowest and the highest. `None` if that leaves nothing.
fn trimmed_mean(times: &[u64]) -> Option<u64> {
    let mut sorted = times.to_vec();
    sorted.sort_unstable();
    let middle = sorted.get(1..times.len().checked_sub(1)?)?;
    let total = middle.iter().copied().fold(0, u64::saturating_add);
    total.checked_div(middle.len() as u64)
}
