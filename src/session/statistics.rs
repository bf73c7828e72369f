//! Best results and averages over a puzzle's wins.

use super::win_length;
use crate::board::Metric;
use crate::store::Win;

/// How long a win was, and how long it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// The number of moves, slides or steps, in the puzzle's metric.
    pub length: u32,
    /// The time on the clock.
    pub milliseconds: u64,
}

/// The shortest length and the quickest time among the unaided wins before the one that made
/// `score`. The two may come from different wins. `None` if there is no such win.
pub fn best_before(wins: &[Win], score: Score, metric: Metric) -> Option<Score> {
    let made_score =
        |win: &Win| win_length(win, metric) == score.length && win.ms == score.milliseconds;
    let end = wins.iter().rposition(made_score).unwrap_or(wins.len());
    let unaided = wins[..end].iter().filter(|win| !win.helped);
    Some(Score {
        length: unaided.clone().map(|win| win_length(win, metric)).min()?,
        milliseconds: unaided.map(|win| win.ms).min()?,
    })
}

/// The mean time in milliseconds of the last `count` wins, without their best and their worst.
/// Aided and repeated wins do not count. `None` if there are too few, or `count` is less than 3.
pub fn average_time(wins: &[Win], count: usize) -> Option<u64> {
    let counted = wins.iter().rev().filter(|win| !win.helped && !win.again);
    let mut times: Vec<u64> = counted.take(count).map(|win| win.ms).collect();
    if count < 3 || times.len() < count {
        return None;
    }
    times.sort_unstable();
    let middle = &times[1..count - 1];
    let total = middle.iter().copied().fold(0, u64::saturating_add);
    Some(total / middle.len() as u64)
}
