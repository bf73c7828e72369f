//! The order in which the searches are tried.
//!
//! 1. Try for one phase to prove a shortest solution. Most puzzles end here.
//! 2. Find any solution, so that there is something to show if a limit is reached. The proof gets
//!    half of that time.
//! 3. If the request asks for a proof, go on with the proof for as long as the limits allow.

use super::limits::StopReason;
use super::replay::replay_path;
use super::request::SearchRequest;
use super::result::{SearchOutcome, UnsolvableReason, length_of};
use super::search::interleaving::{Answer, InterleavedSearch};
use super::search::proof::Proof;
use super::search::prover::Prover;
use super::search::shorten::PathShortener;
use super::search::sorting;
use super::space::permutation::PermutationSpace;
use super::space::{Key, Space, SpaceVisitor};
use super::tracker::{Deadline, LimitTracker, Work};
use crate::board::{Metric, Step};

const EXHAUSTED: SearchOutcome = SearchOutcome::Unsolvable(UnsolvableReason::Exhausted);

/// For how many phases permutations are searched, once sorting them has given a solution.
const PHASES_TO_BEAT_SORTING: u64 = 3;

/// Solves a request in whichever space it is given, by trying one search after another.
pub struct Strategy<'a> {
    request: &'a SearchRequest<'a>,
    tracker: &'a LimitTracker<'a>,
    /// How much work one search gets before the next is tried.
    phase: Work,
}

impl SpaceVisitor for Strategy<'_> {
    type Output = SearchOutcome;

    fn visit<const W: usize>(&self, space: &impl Space<W>) -> Result<SearchOutcome, StopReason> {
        let mut searches = self.start_searches(space, 0);
        let outcome = match self.first_outcome(space, &mut searches) {
            Ok(outcome) => outcome,
            // The proof needs less memory for each position, so it may still succeed.
            Err(StopReason::Memory) if self.request.prove => {
                return self.finish_proof(space, searches.into_proof(), None);
            }
            Err(reason) => return Err(reason),
        };
        match outcome {
            SearchOutcome::Solved {
                steps,
                optimal: false,
            } => self.finish_proof(space, searches.into_proof(), Some(steps)),
            outcome => Ok(outcome),
        }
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

    fn start_searches<'s, S: Space<W>, const W: usize>(
        &'s self,
        space: &'s S,
        other_bytes: usize,
    ) -> InterleavedSearch<'s, S, W> {
        let start = space.key(self.request.start);
        InterleavedSearch::new(space, self.tracker, start, self.phase, other_bytes)
    }

    /// Finds a solution that need not be the shortest, or that there is none.
    fn first_outcome<S: Space<W>, const W: usize>(
        &self,
        space: &S,
        searches: &mut InterleavedSearch<'_, S, W>,
    ) -> Result<SearchOutcome, StopReason> {
        let metric = self.request.metric;
        if let Some(answer) = searches.begin_with_proof()? {
            return self.outcome_of(space, metric, answer, searches.bytes());
        }
        if let Some(steps) = self.solve_by_known_path_or_permutations(space, searches.bytes())? {
            return Ok(SearchOutcome::Solved {
                steps,
                optimal: false,
            });
        }
        let answer = searches.take_turns(&self.request.puzzle.rules, Deadline::Never)?;
        self.outcome_of(space, metric, answer, searches.bytes())
    }

    /// Turns a search's answer into an outcome. One more phase is spent on shortening a path that
    /// may not be the shortest.
    fn outcome_of<const W: usize>(
        &self,
        space: &impl Space<W>,
        metric: Metric,
        answer: Answer<W>,
        other_bytes: usize,
    ) -> Result<SearchOutcome, StopReason> {
        let optimal = matches!(answer, Answer::Shortest(_));
        let path = match answer {
            Answer::Unsolvable => return Ok(EXHAUSTED),
            Answer::Shortest(path) => path,
            Answer::AnyPath(path) => self.shorten(space, &path, other_bytes).unwrap_or(path),
        };
        let steps = replay_path(self.request, space, metric, &path)?;
        Ok(SearchOutcome::Solved { steps, optimal })
    }

    /// Goes on with the proof if the request asks for one. If that finds nothing shorter than
    /// `fallback`, the outcome is `fallback`.
    fn finish_proof<S: Space<W>, const W: usize>(
        &self,
        space: &S,
        mut search: Prover<'_, S, W>,
        fallback: Option<Vec<Step>>,
    ) -> Result<SearchOutcome, StopReason> {
        let metric = self.request.metric;
        let known_length = fallback
            .as_ref()
            .map(|steps| length_of(steps, metric) as usize);
        // The fallback is only ever missing because its search ran out of memory.
        let mut stop_reason = StopReason::Memory;
        if self.request.prove {
            match search.run(Deadline::Never, known_length, 0) {
                Ok(Proof::Shortest(path)) => {
                    return self.outcome_of(space, metric, Answer::Shortest(path), 0);
                }
                Ok(Proof::Unsolvable) => return Ok(EXHAUSTED),
                Ok(Proof::Paused) => {}
                Err(reason @ StopReason::Script(_)) => return Err(reason),
                Err(reason) => stop_reason = reason,
            }
        }
        let Some(steps) = fallback else {
            return Err(stop_reason);
        };
        let is_shortest = known_length.is_some_and(|length| search.least_length() >= length);
        let optimal = self.tracker.status().is_ok() && is_shortest;
        Ok(SearchOutcome::Solved { steps, optimal })
    }

    /// Finds a solution without searching all of `space`: from the request's known path, or by
    /// treating the moves as permutations. `None` means that neither works.
    ///
    /// `other_bytes` is the memory that a paused proof holds.
    fn solve_by_known_path_or_permutations<const W: usize>(
        &self,
        space: &impl Space<W>,
        other_bytes: usize,
    ) -> Result<Option<Vec<Step>>, StopReason> {
        let request = self.request;
        if !request.known_path.is_empty() {
            let positions = request.known_path.iter();
            let known: Vec<Key<W>> = positions.map(|position| space.key(position)).collect();
            if let Some(path) = self.shorten(space, &known, other_bytes) {
                return replay_path(request, space, request.metric, &path).map(Some);
            }
        }
        if space.is_scripted() {
            return self.solve_as_permutations::<W>(other_bytes);
        }
        Ok(None)
    }

    /// Spends one phase on shortening `path`. `None` means that it is not usable.
    fn shorten<const W: usize>(
        &self,
        space: &impl Space<W>,
        path: &[Key<W>],
        other_bytes: usize,
    ) -> Option<Vec<Key<W>>> {
        PathShortener::new(space, self.tracker, other_bytes).shorten(path, self.after_phases(1))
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
        let deadline = match sorted {
            Some(_) => Deadline::At(self.after_phases(PHASES_TO_BEAT_SORTING)),
            None => Deadline::Never,
        };
        // This space is only a guess at the rules, so a failure in it says nothing about them.
        let searched = match self.search_permutations(&space, deadline, other_bytes) {
            Ok(SearchOutcome::Solved { steps, .. }) => Some(steps),
            _ => None,
        };

        Ok(match (searched, sorted) {
            (Some(searched), Some(sorted)) if sorted.len() < searched.len() => Some(sorted),
            (Some(searched), _) => Some(searched),
            (None, sorted) => sorted,
        })
    }

    fn search_permutations<const W: usize>(
        &self,
        space: &impl Space<W>,
        deadline: Deadline,
        other_bytes: usize,
    ) -> Result<SearchOutcome, StopReason> {
        let mut searches = self.start_searches(space, other_bytes);
        let answer = match searches.begin_with_proof()? {
            Some(answer) => answer,
            None => searches.take_turns(&self.request.puzzle.rules, deadline)?,
        };
        self.outcome_of(space, Metric::Steps, answer, searches.bytes())
    }

    /// The total work that the search will have done after `count` more phases.
    fn after_phases(&self, count: u64) -> Work {
        self.tracker.work_done() + self.phase * count
    }
}
