//! The moves of one metric, built from single steps on whole positions. This is the slow and general way.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::board::{Grab, Metric, Position, Step};
use crate::puzzle::Rules;

/// Tells `visit` where each move from `start` leads and, if it asks, by which steps. `after` takes one step.
pub fn each_move<B>(
    rules: &Rules,
    metric: Metric,
    start: &Position,
    mut after: impl FnMut(&Position, Step) -> Option<Position>,
    mut visit: impl FnMut(&Position, &dyn Fn() -> Vec<Step>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let candidates = rules.candidates(start);
    let runs =
        candidates.chunk_by(|first, second| metric == Metric::Moves && first.grab == second.grab);
    for firsts in runs {
        // Each with the step that led to it, and the one before.
        let mut reached: Vec<(Position, Step, Option<usize>)> = Vec::new();
        // A short walk is quicker to look through than to hash.
        let mut seen = FxHashSet::default();
        let (grab, mut from) = (firsts[0].grab, None);
        loop {
            let anywhere = metric == Metric::Moves && from.is_some();
            let ways = rules
                .board()
                .directions()
                .filter(|&way| anywhere || firsts.iter().any(|it| it.direction == way));
            for step in ways.map(|direction| Step { grab, direction }) {
                let Some(next) = after(from.map_or(start, |from: usize| &reached[from].0), step)
                else {
                    continue;
                };
                let is_old =
                    next == *start || reached.iter().take(16).any(|(other, ..)| *other == next);
                if !is_old && (reached.len() < 16 || seen.insert(next.clone())) {
                    reached.push((next, step, from));
                    let steps = || {
                        let back = std::iter::successors(reached.last(), |(.., before)| {
                            reached.get((*before)?)
                        });
                        back.map(|&(_, step, _)| step)
                            .collect::<Vec<_>>()
                            .into_iter()
                            .rev()
                            .collect()
                    };
                    visit(&reached[reached.len() - 1].0, &steps)?;
                }
            }
            let next = from.map_or(0, |from| from + 1);
            if next == reached.len() || metric == Metric::Steps || !matches!(grab, Grab::Piece(_)) {
                break;
            }
            from = Some(next);
        }
    }
    ControlFlow::Continue(())
}
