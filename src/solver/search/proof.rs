//! What a search for a shortest solution can prove.

use crate::solver::space::Key;

/// What a run of a search for a shortest solution has proven.
pub enum Proof<const W: usize> {
    /// These keys, from the start to a win, are a shortest solution.
    Shortest(Vec<Key<W>>),
    /// No winning position can be reached.
    Unsolvable,
    /// The search reached its deadline or the known length, and can be run again.
    Paused,
}
