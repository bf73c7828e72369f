//! The search for a shortest solution, by whichever method suits the space.

use super::a_star::AStar;
use super::bidirectional::BidirectionalSearch;
use super::proof::Proof;
use crate::solver::limits::StopReason;
use crate::solver::space::Space;
use crate::solver::tracker::Deadline;

/// A search for a shortest solution, which can be paused and resumed.
pub enum Prover<'a, S, const W: usize> {
    /// The method that works in any space, on several threads.
    BreadthFirst(BidirectionalSearch<'a, S, W>),
    /// The method for a space that has a weighted view.
    AStar(AStar<'a, W>),
}

impl<S: Space<W>, const W: usize> Prover<'_, S, W> {
    /// The memory that the search holds, in bytes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::BreadthFirst(search) => search.bytes(),
            Self::AStar(search) => search.bytes(),
        }
    }

    /// The search has shown that no solution has fewer moves than this.
    pub fn least_length(&self) -> usize {
        match self {
            Self::BreadthFirst(search) => search.least_length(),
            Self::AStar(search) => search.least_length(),
        }
    }

    /// Searches until it has a proof or `deadline` passes. It also pauses once it has shown that
    /// nothing beats `known_length`, the length of a solution that the caller has.
    ///
    /// `other_bytes` is the memory that other searches hold.
    pub fn run(
        &mut self,
        deadline: Deadline,
        known_length: Option<usize>,
        other_bytes: usize,
    ) -> Result<Proof<W>, StopReason> {
        match self {
            Self::BreadthFirst(search) => search.run(deadline, known_length, other_bytes),
            Self::AStar(search) => search.run(deadline, known_length, other_bytes),
        }
    }
}
