//! Solutions, hints and verdicts for any puzzle. The method is picked from what its rules look like.
//!
//! A *space* turns a puzzle into keys and moves: `plain` by tables, `scripted` by hooks, and `cycles` by
//! permutations. The searches work in any space: `shortest` proves, `rough` finds something, `survey` counts.
//! Distinct tiles on a rectangle have methods of their own in `tiles`, and permutations in `commutators`.

mod limits;
mod rectangle;
mod search;
mod space;
mod strategy;
mod tiles;

use std::collections::VecDeque;
use std::time::Duration;

use limits::Meter;
pub use limits::{Limits, Progress, StopReason};
use rectangle::Rectangle;
pub use search::enumerate::Enumeration;
use space::{Visitor, scripted, tabulated};

use crate::board::{Counts, Metric, Position, Step};
use crate::puzzle::{Outcome, Puzzle};

pub struct SearchRequest<'a> {
    /// No other thread may be calling its script.
    pub puzzle: &'a Puzzle,
    pub start: &'a Position,
    pub metric: Metric,
    /// Whether to spend what time there is on a proof, rather than settle for any solution.
    pub prove: bool,
    /// Positions from the start to a win, a step apart, to fall back on.
    pub known_path: &'a [Position],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchOutcome {
    Solved {
        steps: Vec<Step>,
        optimal: bool,
    },
    /// It is proven that there is no solution.
    Unsolvable(UnsolvableReason),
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

#[derive(Clone, Debug)]
pub struct SearchResult {
    pub outcome: SearchOutcome,
    /// How many were looked at.
    pub positions: u64,
}

impl SearchResult {
    pub fn steps(&self) -> &[Step] {
        if let SearchOutcome::Solved { steps, .. } = &self.outcome {
            steps
        } else {
            &[]
        }
    }

    pub fn length(&self, metric: Metric) -> Option<u32> {
        let SearchOutcome::Solved { steps, .. } = &self.outcome else {
            return None;
        };
        Some(
            steps
                .iter()
                .copied()
                .fold(Counts::default(), Counts::after)
                .get(metric),
        )
    }
}

impl<'a> SearchRequest<'a> {
    /// To be proven, in the puzzle's own metric.
    pub fn new(puzzle: &'a Puzzle, start: &'a Position) -> Self {
        Self {
            puzzle,
            start,
            metric: puzzle.metadata.metric,
            prove: true,
            known_path: &[],
        }
    }

    pub fn solve(&self, limits: Limits, progress: &Progress) -> SearchResult {
        let meter = Meter::new(limits, progress);
        let outcome = match (
            self.puzzle.rules.outcome(self.start),
            Rectangle::find(&self.puzzle.rules, self.start),
        ) {
            (Err(diagnostic), _) => SearchOutcome::Unknown(diagnostic.into()),
            (Ok(Outcome::Won), _) => SearchOutcome::Solved {
                steps: Vec::new(),
                optimal: true,
            },
            (_, Some(rectangle)) => rectangle.solve(self, &meter),
            (_, None) => self
                .visit(
                    &meter,
                    self.prove,
                    strategy::Plan {
                        problem: self,
                        meter: &meter,
                    },
                )
                .unwrap_or_else(SearchOutcome::Unknown),
        };
        SearchResult {
            outcome,
            positions: meter.positions(),
        }
    }

    pub fn enumerate(
        &self,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Enumeration, StopReason> {
        let meter = Meter::new(limits, progress);
        self.visit(
            &meter,
            false,
            search::enumerate::Surveyor {
                start: self.start,
                meter: &meter,
            },
        )?
    }

    /// In the quickest space that suits the rules.
    fn visit<V: Visitor>(
        &self,
        meter: &Meter,
        mirrored: bool,
        mut visitor: V,
    ) -> Result<V::Output, StopReason> {
        let rules = &self.puzzle.rules;
        // A lead may pass through places that one-way steps have left behind, which no chart from here has.
        let chart = rules
            .is_tabulated()
            .then(|| tabulated::Chart::new(rules, self.start))
            .transpose()?
            .flatten();
        if let Some(chart) =
            chart.filter(|chart| self.known_path.is_empty() || chart.is_reversible())
        {
            let options = tabulated::Options {
                meter,
                metric: self.metric,
                mirrored: mirrored && rules.estimate_hook.is_none(),
            };
            match tabulated::visit(rules, self.start, chart, &options, visitor) {
                Ok(output) => return Ok(output),
                Err(returned) => visitor = returned,
            }
        }
        scripted::visit(rules, meter, self.metric, visitor)
    }

    /// How long to try for a proof before looking for any solution.
    fn time_for_proof(&self, meter: &Meter) -> Duration {
        (meter.limits.time / 5).min(Duration::from_secs(if self.prove { 6 } else { 1 }))
    }
}

/// The fewest links from each node to one of `targets`, or 0 where there is no way.
fn distances(arrivals: &[Vec<usize>], targets: impl Iterator<Item = usize>) -> Vec<u32> {
    let (mut distances, mut queue) = (
        vec![None; arrivals.len()],
        targets.map(|it| (it, 0)).collect::<VecDeque<_>>(),
    );
    while let Some((node, distance)) = queue.pop_front() {
        if distances[node].is_none() {
            distances[node] = Some(distance);
            queue.extend(arrivals[node].iter().map(|&from| (from, distance + 1)));
        }
    }
    distances
        .into_iter()
        .map(Option::unwrap_or_default)
        .collect()
}

/// `25,955`, or `2.4 million`.
pub fn format_count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        1000..1_000_000 => format!("{},{:03}", number / 1000, number % 1000),
        _ => format!("{} million", (number / 100_000) as f64 / 10.0),
    }
}
