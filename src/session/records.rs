//! Measures wins, so that they can be compared.

use crate::board::Metric;
use crate::store::Win;

/// The length of a won game in the given metric.
pub fn win_length(win: &Win, metric: Metric) -> u32 {
    match metric {
        Metric::Moves => win.moves,
        Metric::Slides => win.slides,
        Metric::Steps => win.steps,
    }
}
