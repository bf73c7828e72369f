//! Shares the time evenly between the search for a proof and best-first search. Either may be the
//! first to succeed: an estimate can lead straight to a far win, or away from a near one.

use std::rc::Rc;

use super::a_star::AStar;
use super::best_first::{BestFirst, Run};
use super::best_first_space::BestFirstSpace;
use super::bidirectional::BidirectionalSearch;
use super::proof::Proof;
use super::prover::Prover;
use crate::puzzle::Rules;
use crate::solver::limits::StopReason;
use crate::solver::space::{Key, Space, WeightedSpace};
use crate::solver::tracker::{Deadline, LimitTracker, Work};

/// After the proof's first phase, the searches change over so many times in each phase.
const TURNS_PER_PHASE: u64 = 4;

/// A proof that holds more than this fraction (one in so many) of the memory limit is dropped, to
/// leave room for the other searches.
const PROOF_MEMORY_DIVISOR: usize = 4;

/// What one of the searches has found out.
pub enum Answer<const W: usize> {
    /// These keys, from the start to a win, are a shortest solution.
    Shortest(Vec<Key<W>>),
    /// These keys lead from the start to a win, perhaps not by the shortest way.
    AnyPath(Vec<Key<W>>),
    /// No winning position can be reached.
    Unsolvable,
}

/// The two searches from one start.
pub struct InterleavedSearch<'a, S, const W: usize> {
    space: &'a S,
    /// The weighted view of `space`, if it has one and that has been prepared.
    weighted: Option<Rc<dyn WeightedSpace<W> + 'a>>,
    tracker: &'a LimitTracker<'a>,
    start: Key<W>,
    phase: Work,
    /// The memory that searches in other spaces hold.
    other_bytes: usize,
    /// The paused proof, or `None` if it has not begun or has been dropped.
    proof: Option<Prover<'a, S, W>>,
    /// How much work the proof has had.
    proof_work: Work,
}

impl<'a, S: Space<W>, const W: usize> InterleavedSearch<'a, S, W> {
    /// Prepares to search from `start`, which must not be a winning position. `other_bytes` is the
    /// memory that searches in other spaces hold.
    pub fn new(
        space: &'a S,
        tracker: &'a LimitTracker<'a>,
        start: Key<W>,
        phase: Work,
        other_bytes: usize,
    ) -> Self {
        Self {
            space,
            tracker,
            start,
            phase,
            other_bytes,
            weighted: None,
            proof: None,
            proof_work: Work::default(),
        }
    }

    /// The memory that the paused proof and the searches in other spaces hold, in bytes.
    pub fn bytes(&self) -> usize {
        self.other_bytes + self.proof.as_ref().map_or(0, Prover::bytes)
    }

    /// Runs the proof alone for one phase. `None` means that it has no answer yet.
    ///
    /// It begins breadth first. If the puzzle turns out not to be tiny, and its space has a
    /// weighted view, A* search takes over.
    pub fn begin_with_proof(&mut self) -> Result<Option<Answer<W>>, StopReason> {
        let began = self.tracker.work_done();
        let deadline = Deadline::At(began + self.phase);
        let mut search = BidirectionalSearch::new(self.space, self.tracker, self.start);
        let small_search_limit = self.tracker.limits.small_search_limit;
        match search.run_to_size(small_search_limit, deadline, self.other_bytes) {
            Ok(Proof::Paused) => {}
            result => return answer_of(result),
        }
        self.weighted = self.space.weighted(deadline).map(Rc::from);
        self.proof = match self.weighted {
            Some(_) => Some(self.new_prover()),
            None => Some(Prover::BreadthFirst(search)),
        };
        self.proof_work = self.tracker.work_done() - began;
        self.run_proof(self.phase - self.proof_work, 0)
    }

    /// Runs whichever search has had less work, again and again, until one has an answer.
    /// Best-first search uses the `estimate` hook of `rules`, if they have one.
    ///
    /// If `deadline` passes, the error is [`StopReason::Time`], but the tracker is not stopped.
    pub fn take_turns(
        &mut self,
        rules: &Rules,
        deadline: Deadline,
    ) -> Result<Answer<W>, StopReason> {
        let turn = self.phase / TURNS_PER_PHASE;
        let space = BestFirstSpace {
            space: self.space,
            weighted: self.weighted.clone(),
            rules,
            tracker: self.tracker,
        };
        let mut best_first = BestFirst::new(space, self.start)?;
        let mut best_first_work = Work::default();
        while !self.tracker.is_past(deadline) {
            if self.proof.is_some() && self.proof_work < best_first_work {
                if let Some(answer) = self.run_proof(turn, best_first.bytes())? {
                    return Ok(answer);
                }
                continue;
            }
            let began = self.tracker.work_done();
            match best_first.run(Deadline::At(began + turn), self.bytes())? {
                Run::Found(path) => return Ok(Answer::AnyPath(path)),
                Run::Exhausted => return Ok(Answer::Unsolvable),
                Run::Paused => {}
            }
            best_first_work = best_first_work + (self.tracker.work_done() - began);
        }
        Err(StopReason::Time)
    }

    /// The paused proof, or a new one if it has been dropped.
    pub fn into_proof(mut self) -> Prover<'a, S, W> {
        self.proof.take().unwrap_or_else(|| self.new_prover())
    }

    fn new_prover(&self) -> Prover<'a, S, W> {
        let Self { tracker, start, .. } = *self;
        match &self.weighted {
            Some(weighted) => Prover::AStar(AStar::new(weighted.clone(), tracker, start)),
            None => Prover::BreadthFirst(BidirectionalSearch::new(self.space, tracker, start)),
        }
    }

    /// Gives the proof `work` more. `None` means that it has no answer yet.
    fn run_proof(
        &mut self,
        work: Work,
        best_first_bytes: usize,
    ) -> Result<Option<Answer<W>>, StopReason> {
        let Some(mut proof) = self.proof.take() else {
            return Ok(None);
        };
        let began = self.tracker.work_done();
        let other_bytes = self.other_bytes + best_first_bytes;
        match proof.run(Deadline::At(began + work), None, other_bytes) {
            Ok(Proof::Paused) => {}
            result => return answer_of(result),
        }
        self.proof_work = self.proof_work + (self.tracker.work_done() - began);
        if proof.bytes() <= self.tracker.limits.memory / PROOF_MEMORY_DIVISOR {
            self.proof = Some(proof);
        }
        Ok(None)
    }
}

/// The answer that a run of a proof has given. One that has run out of memory has none, but leaves
/// best-first search to try.
fn answer_of<const W: usize>(
    result: Result<Proof<W>, StopReason>,
) -> Result<Option<Answer<W>>, StopReason> {
    match result {
        Ok(Proof::Shortest(path)) => Ok(Some(Answer::Shortest(path))),
        Ok(Proof::Unsolvable) => Ok(Some(Answer::Unsolvable)),
        Ok(Proof::Paused) | Err(StopReason::Memory) => Ok(None),
        Err(reason) => Err(reason),
    }
}
