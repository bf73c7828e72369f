//! Comparing wins.

use crate::board::Metric;
use crate::store::Win;

pub fn win_length(win: &Win, metric: Metric) -> u32 {
    [win.moves, win.slides, win.steps][metric as usize]
}
