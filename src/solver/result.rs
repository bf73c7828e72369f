//! What a search found out.

use super::limits::StopReason;
use crate::board::{Counts, Metric, Step};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchOutcome {
    /// The search found a solution.
    Solved {
        /// The steps that lead from the start to a win.
        steps: Vec<Step>,
        /// Whether it is proven that no solution is shorter in the requested metric.
        optimal: bool,
    },
    /// The search proved that there is no solution.
    Unsolvable(UnsolvableReason),
    /// The search stopped with neither a solution nor a proof that there is none.
    Unknown(StopReason),
}

/// How a puzzle was shown to have no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnsolvableReason {
    /// Two tiles would have to be swapped, which no sequence of moves does.
    Parity,
    /// Every position that can be reached was tried.
    Exhausted,
}

/// The outcome of a search, and how much work it took.
#[derive(Clone, Debug)]
pub struct SearchResult {
    /// How the search ended.
    pub outcome: SearchOutcome,
    /// How many positions the search looked at.
    pub positions: u64,
}

impl SearchResult {
    /// The steps of the solution, or an empty slice if none was found.
    pub fn steps(&self) -> &[Step] {
        match &self.outcome {
            SearchOutcome::Solved { steps, .. } => steps,
            _ => &[],
        }
    }

    /// The length of the solution in `metric`, or `None` if none was found.
    pub fn length(&self, metric: Metric) -> Option<u32> {
        match &self.outcome {
            SearchOutcome::Solved { steps, .. } => Some(length_of(steps, metric)),
            _ => None,
        }
    }
}

/// Counts the length of a sequence of steps in `metric`.
pub fn length_of(steps: &[Step], metric: Metric) -> u32 {
    let mut counts = Counts::default();
    for &step in steps {
        counts = counts.after(step);
    }
    counts.get(metric)
}
