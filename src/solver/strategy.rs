//! The order in which the searches are tried.
//!
//! 1. Try for one phase to prove a shortest solution. Most puzzles end here.
//! 2. Find any solution, so that there is something to show if a limit is reached.
//! 3. If the request asks for a proof, go on with the proof for as long as the limits allow.

use super::limits::StopReason;
use super::replay::replay_path;
use super::request::SearchRequest;
use super::result::{SearchOutcome, UnsolvableReason, length_of};
use super::search::best_first::BestFirst;
use super::search::bidirectional::{BidirectionalSearch, Proof};
use super::search::sorting;
use super::space::permutation::PermutationSpace;
use super::space::{Key, Space, SpaceVisitor};
use super::tracker::{Deadline, LimitTracker, Work};
use crate::board::{Metric, Step};

/// Solves a request in whichever space it is given, by trying one search after another.
pub struct Strategy<'a> {
    request: &'a SearchRequest<'a>,
    tracker: &'a LimitTracker<'a>,
    /// How much work one search gets before the next is tried.
    phase: Work,
}

/// How the first attempt at a proof ended.
enum FirstAttempt<Search> {
    Finished(SearchOutcome),
    /// The proof is not finished, and this search can go on with it later.
    Paused(Search),
    /// The proof is not finished, and its memory has been freed.
    Abandoned,
}

impl SpaceVisitor for Strategy<'_> {
    type Output = SearchOutcome;

    fn visit<const W: usize>(&self, space: &impl Space<W>) -> Result<SearchOutcome, StopReason> {
        let paused_proof = match self.first_attempt(space)? {
            FirstAttempt::Finished(outcome) => return Ok(outcome),
            FirstAttempt::Paused(search) => Some(search),
            FirstAttempt::Abandoned => None,
        };

        if !self.request.prove {
            self.tracker.restart_reported_count();
        }
        let proof_bytes = paused_proof.as_ref().map_or(0, BidirectionalSearch::bytes);
        let fallback = match self.any_solution(space, proof_bytes) {
            Ok(Some(steps)) => Some(steps),
            Ok(None) => return Ok(SearchOutcome::Unsolvable(UnsolvableReason::Exhausted)),
            // The proof needs less memory for each position, so it may still succeed.
            Err(StopReason::Memory) if self.request.prove => None,
            Err(reason) => return Err(reason),
        };

        let proof = paused_proof.unwrap_or_else(|| self.start_proof(space));
        self.finish_proof(space, proof, fallback)
    }
}

impl<'a> Strategy<'a> {
    /// Makes the strategy for one request.
    pub fn new(request: &'a SearchRequest<'a>, tracker: &'a LimitTracker<'a>) -> Self {
        Self {
            request,
            tracker,
            phase: tracker.phase_length(request.longest_phase()),
        }
    }

    fn start_proof<'s, S: Space<W>, const W: usize>(
        &'s self,
        space: &'s S,
    ) -> BidirectionalSearch<'s, S, W> {
        BidirectionalSearch::new(space, self.tracker, space.key(self.request.start))
    }

    fn first_attempt<'s, S: Space<W>, const W: usize>(
        &'s self,
        space: &'s S,
    ) -> Result<FirstAttempt<BidirectionalSearch<'s, S, W>>, StopReason> {
        let mut search = self.start_proof(space);
        match self.run_proof(space, &mut search, Deadline::At(self.phase), None) {
            Ok(Some(outcome)) => return Ok(FirstAttempt::Finished(outcome)),
            Ok(None) => {}
            Err(StopReason::Memory) => return Ok(FirstAttempt::Abandoned),
            Err(reason) => return Err(reason),
        }
        // The next search may need the memory, and one phase of a proof is soon repeated.
        let is_large = search.bytes() > self.tracker.limits.memory / 4;
        if self.request.prove && !is_large {
            Ok(FirstAttempt::Paused(search))
        } else {
            Ok(FirstAttempt::Abandoned)
        }
    }

    /// Goes on with the proof if the request asks for one. If that finds nothing shorter than
    /// `fallback`, the outcome is `fallback`.
    fn finish_proof<S: Space<W>, const W: usize>(
        &self,
        space: &S,
        mut search: BidirectionalSearch<'_, S, W>,
        fallback: Option<Vec<Step>>,
    ) -> Result<SearchOutcome, StopReason> {
        let known_length = fallback
            .as_ref()
            .map(|steps| length_of(steps, self.request.metric) as usize);
        // The fallback is only ever missing because its search ran out of memory.
        let mut stop_reason = StopReason::Memory;
        if self.request.prove {
            match self.run_proof(space, &mut search, Deadline::Never, known_length) {
                Ok(Some(outcome)) => return Ok(outcome),
                Ok(None) => {}
                Err(reason @ StopReason::Script(_)) => return Err(reason),
                Err(reason) => stop_reason = reason,
            }
        }
        let Some(steps) = fallback else {
            return Err(stop_reason);
        };
        let optimal = self.tracker.status().is_ok() && search.has_ruled_out_below(known_length);
        Ok(SearchOutcome::Solved { steps, optimal })
    }

    /// Runs `search`, and turns its result into an outcome. `None` means that it paused.
    fn run_proof<S: Space<W>, const W: usize>(
        &self,
        space: &S,
        search: &mut BidirectionalSearch<'_, S, W>,
        deadline: Deadline,
        known_length: Option<usize>,
    ) -> Result<Option<SearchOutcome>, StopReason> {
        let outcome = match search.run(deadline, known_length)? {
            Proof::Shortest(path) => SearchOutcome::Solved {
                steps: replay_path(self.request, space, self.request.metric, &path)?,
                optimal: true,
            },
            Proof::Unsolvable => SearchOutcome::Unsolvable(UnsolvableReason::Exhausted),
            Proof::Paused => return Ok(None),
        };
        Ok(Some(outcome))
    }

    /// Finds a solution that need not be the shortest. `None` means that there is none.
    ///
    /// `other_bytes` is the memory that a paused proof holds.
    fn any_solution<const W: usize>(
        &self,
        space: &impl Space<W>,
        other_bytes: usize,
    ) -> Result<Option<Vec<Step>>, StopReason> {
        let metric = self.request.metric;
        if let Some(path) = self.shorten_known_path(space, other_bytes) {
            let steps = replay_path(self.request, space, metric, &path)?;
            return Ok(Some(steps));
        }
        if space.is_scripted()
            && let Some(steps) = self.solve_as_permutations::<W>(other_bytes)?
        {
            return Ok(Some(steps));
        }
        self.greedy_solution(space, metric, Deadline::Never, other_bytes)
    }

    /// Shortens the request's known path. `None` means that there is no usable one.
    fn shorten_known_path<const W: usize>(
        &self,
        space: &impl Space<W>,
        other_bytes: usize,
    ) -> Option<Vec<Key<W>>> {
        let positions = self.request.known_path;
        if positions.is_empty() {
            return None;
        }
        let path: Vec<Key<W>> = positions
            .iter()
            .map(|position| space.key(position))
            .collect();
        BestFirst::new(space, self.tracker, other_bytes).shorten(&path, self.after_phases(1))
    }

    /// Solves a puzzle whose `move` hook only permutes the cells, without searching through the
    /// hook. `None` means that the hook does something else, or that no solution was found.
    fn solve_as_permutations<const W: usize>(
        &self,
        other_bytes: usize,
    ) -> Result<Option<Vec<Step>>, StopReason> {
        let request = self.request;
        let rules = &request.puzzle.rules;
        let Some(space) = PermutationSpace::<W>::recognise(rules, request.start, self.tracker)?
        else {
            return Ok(None);
        };
        let sorted = sorting::solve(&space, rules, request.start, self.tracker);

        // This space is only a guess at the rules, so a failure in it says nothing about them.
        let proof = self
            .start_proof(&space)
            .run(Deadline::At(self.after_phases(1)), None);
        let searched = if let Ok(Proof::Shortest(path)) = proof {
            replay_path(request, &space, Metric::Steps, &path).ok()
        } else {
            let deadline = match sorted {
                Some(_) => Deadline::At(self.after_phases(2)),
                None => Deadline::Never,
            };
            self.greedy_solution(&space, Metric::Steps, deadline, other_bytes)
                .unwrap_or(None)
        };

        Ok(match (searched, sorted) {
            (Some(searched), Some(sorted)) if sorted.len() < searched.len() => Some(sorted),
            (Some(searched), _) => Some(searched),
            (None, sorted) => sorted,
        })
    }

    /// Finds a solution by best-first search, and spends one more phase on shortening it.
    /// `None` means that there is no solution.
    fn greedy_solution<const W: usize>(
        &self,
        space: &impl Space<W>,
        metric: Metric,
        deadline: Deadline,
        other_bytes: usize,
    ) -> Result<Option<Vec<Step>>, StopReason> {
        let search = BestFirst::new(space, self.tracker, other_bytes);
        let start = space.key(self.request.start);
        let estimate = |key: &Key<W>| self.estimate(space, key);
        let Some(found) = search.find_path(start, estimate, deadline)? else {
            return Ok(None);
        };
        let shortened = search.shorten(&found, self.after_phases(1));
        let path = shortened.unwrap_or(found);
        let steps = replay_path(self.request, space, metric, &path)?;
        Ok(Some(steps))
    }

    /// Guesses how far `key` is from a win, with the script's `estimate` hook if it has one.
    /// A hook that fails stops the search.
    fn estimate<const W: usize>(&self, space: &impl Space<W>, key: &Key<W>) -> u32 {
        let rules = &self.request.puzzle.rules;
        if rules.estimate_hook.is_none() || self.tracker.check().is_err() {
            return space.estimate(key);
        }
        match rules.estimate(&space.position(key)) {
            Ok(estimate) => estimate,
            Err(diagnostic) => {
                self.tracker.stop(diagnostic.into());
                0
            }
        }
    }

    /// The total work that the search will have done after `count` more phases.
    fn after_phases(&self, count: u64) -> Work {
        self.tracker.work_done() + self.phase * count
    }
}
