//! The order in which the searches are tried: a proof for a while, then any solution, then the proof again.

use std::ops::ControlFlow;
use std::time::Duration;

use super::search::best_first;
use super::space::moves;
use super::{SearchOutcome, SearchRequest};
use crate::board::{Counts, Grab, Metric, Position, Step};
use crate::puzzle::{Diagnostic, Outcome};
use crate::solver::limits::{Meter, StopReason};
use crate::solver::search::bidirectional::{Proof, Shortest};
use crate::solver::space::permutation::Cycles;
use crate::solver::space::{Key, Space, Visitor};

pub struct Plan<'a> {
    pub problem: &'a SearchRequest<'a>,
    pub meter: &'a Meter<'a>,
}

impl Visitor for Plan<'_> {
    type Output = SearchOutcome;

    fn visit<const W: usize>(self, space: &impl Space<W>) -> SearchOutcome {
        self.run(space).unwrap_or_else(SearchOutcome::Unknown)
    }
}

impl Plan<'_> {
    fn run<const W: usize>(&self, space: &impl Space<W>) -> Result<SearchOutcome, StopReason> {
        let (problem, meter) = (self.problem, self.meter);
        let conclude = |proof| match proof {
            Proof::Shortest(path) => Ok(Some(SearchOutcome::Solved {
                steps: self.retrace(space, problem.metric, &path)?,
                optimal: true,
            })),
            Proof::Unsolvable => Ok(Some(SearchOutcome::Unsolvable(
                super::UnsolvableReason::Exhausted,
            ))),
            Proof::Paused => Ok::<_, StopReason>(None),
        };
        let mut shortest = Some(Shortest::new(space, meter, space.key(problem.start)));
        match shortest
            .as_mut()
            .map_or(Ok(Proof::Paused), |it| {
                it.run(problem.time_for_proof(meter), usize::MAX)
            })
            .and_then(conclude)
        {
            Ok(Some(outcome)) => return Ok(outcome),
            Ok(None) => {}
            Err(StopReason::Memory) => shortest = None,
            Err(stop) => return Err(stop),
        }
        // What is left of the memory may be needed, and a proof that has come only so far is soon made again.
        shortest.take_if(|it| !problem.prove || it.bytes() > meter.limits.memory / 4);
        if !problem.prove {
            meter.start_count_afresh();
        }
        let steps = match self.any_solution(space, shortest.as_ref().map_or(0, Shortest::bytes)) {
            Ok(None) => {
                return Ok(SearchOutcome::Unsolvable(
                    super::UnsolvableReason::Exhausted,
                ));
            }
            Err(StopReason::Memory) if problem.prove => None,
            Err(stop) => return Err(stop),
            Ok(steps) => steps,
        };
        let known = steps
            .iter()
            .flatten()
            .copied()
            .fold(Counts::default(), Counts::after)
            .get(problem.metric) as usize;
        let (known, mut stop) = (
            if steps.is_some() { known } else { usize::MAX },
            StopReason::Memory,
        );
        let mut shortest =
            shortest.unwrap_or_else(|| Shortest::new(space, meter, space.key(problem.start)));
        if problem.prove {
            match shortest.run(Duration::MAX, known).and_then(conclude) {
                Ok(Some(outcome)) => return Ok(outcome),
                Ok(None) => {}
                Err(diagnostic @ StopReason::Script(_)) => return Err(diagnostic),
                Err(other) => stop = other,
            }
        }
        let optimal = meter.halted().is_ok() && shortest.bound() >= known;
        steps
            .map(|steps| SearchOutcome::Solved { steps, optimal })
            .ok_or(stop)
    }

    fn any_solution<const W: usize>(
        &self,
        space: &impl Space<W>,
        elsewhere: usize,
    ) -> Result<Option<Vec<Step>>, StopReason> {
        let (problem, meter) = (self.problem, self.meter);
        let known_path: Vec<Key<W>> = problem
            .known_path
            .iter()
            .map(|position| space.key(position))
            .collect();
        let led = (!known_path.is_empty())
            .then(|| best_first::shorten(space, meter, &known_path, self.in_a_while(), elsewhere));
        if let Some(path) = led.flatten() {
            return self.retrace(space, problem.metric, &path).map(Some);
        }
        if space.is_scripted()
            && let Some(cycles) = Cycles::<W>::find(&problem.puzzle.rules, problem.start, meter)?
        {
            let constructed = cycles.constructed(problem.start, meter);
            let two_ended = Shortest::new(&cycles, meter, cycles.key(problem.start))
                .run(self.in_a_while(), usize::MAX);
            let searched = match two_ended {
                Ok(Proof::Shortest(path)) => self.retrace(&cycles, Metric::Steps, &path).map(Some),
                _ => {
                    let patience = self.in_a_while() + problem.time_for_proof(meter);
                    let until = if constructed.is_some() {
                        patience
                    } else {
                        Duration::MAX
                    };
                    self.greedy(&cycles, Metric::Steps, until, elsewhere)
                }
            };
            if let Some(steps) = searched
                .ok()
                .flatten()
                .into_iter()
                .chain(constructed)
                .min_by_key(Vec::len)
            {
                return Ok(Some(steps));
            }
        }
        self.greedy(space, problem.metric, Duration::MAX, elsewhere)
    }

    fn in_a_while(&self) -> Duration {
        self.meter.elapsed() + self.problem.time_for_proof(self.meter)
    }

    fn greedy<const W: usize>(
        &self,
        space: &impl Space<W>,
        metric: Metric,
        until: Duration,
        elsewhere: usize,
    ) -> Result<Option<Vec<Step>>, StopReason> {
        let (rules, meter) = (&self.problem.puzzle.rules, self.meter);
        let estimate = |key: &Key<W>| {
            let own = (rules.estimate_hook.is_some() && meter.count(0).is_ok())
                .then(|| rules.estimate(&space.position(key)));
            own.unwrap_or_else(|| Ok(space.estimate(key)))
                .map_err(|diagnostic| meter.halt(diagnostic.into()))
                .unwrap_or(0)
        };
        let Some(path) = best_first::greedy(
            space,
            meter,
            space.key(self.problem.start),
            estimate,
            until,
            elsewhere,
        )?
        else {
            return Ok(None);
        };
        let path =
            best_first::shorten(space, meter, &path, self.in_a_while(), elsewhere).unwrap_or(path);
        self.retrace(space, metric, &path).map(Some)
    }

    /// Plays a path of keys on the real rules, with the author's own pieces.
    fn retrace<const W: usize>(
        &self,
        space: &impl Space<W>,
        metric: Metric,
        path: &[Key<W>],
    ) -> Result<Vec<Step>, StopReason> {
        let rules = &self.problem.puzzle.rules;
        let astray = || -> Diagnostic {
            rules.locations.moves.diagnostic("a solution does not replay: a hook must treat pieces of one kind alike, and keep nothing between calls")
        };
        let (mut position, mut steps) = (self.problem.start.clone(), Vec::new());
        for key in &path[1..] {
            let after = |position: &Position, step| {
                let lost =
                    rules.lost_hook.is_some() && rules.outcome(position).ok()? == Outcome::Lost;
                if lost {
                    None
                } else {
                    rules.after(position, step).ok()?
                }
            };
            let arrive =
                |next: &Position, way: &dyn Fn() -> Vec<Step>| match space.key(next) == *key {
                    true => ControlFlow::Break((next.clone(), way())),
                    false => ControlFlow::Continue(()),
                };
            // On a large board it pays to try first the piece that seems to have moved. A mirror may belie that.
            let (board, target) = (rules.board(), space.position(key));
            let stays = |piece| {
                let cells = position.cells_of(piece);
                let there = cells.first().and_then(|&cell| target.at(cell));
                there.is_some_and(|it| {
                    board[it].kind == board[piece].kind && target.cells_of(it) == cells
                })
            };
            let likely = |position: &Position, step: Step| match step.grab {
                Grab::Piece(piece) if rules.is_plain() && stays(piece) => None,
                _ => after(position, step),
            };
            let found = moves::each_move(rules, metric, &position, likely, arrive).break_value();
            let (next, way) = found
                .or_else(|| moves::each_move(rules, metric, &position, after, arrive).break_value())
                .ok_or_else(astray)?;
            position = next;
            steps.extend(way);
        }
        if rules.outcome(&position)? == Outcome::Won {
            Ok(steps)
        } else {
            Err(astray().into())
        }
    }
}
