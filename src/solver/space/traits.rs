//! What a search needs to know about a puzzle.

use super::key::Key;
use crate::board::Position;
use crate::solver::limits::StopReason;

/// A space's own note of the move that led to a position. When the position is expanded, the space
/// gets the note back, and can skip moves that would find nothing new.
pub type MoveTag = u16;

/// The tag that lets a space skip no moves. It is not an `Option`, because a tag is stored beside
/// every key of a search's frontier.
pub const NO_TAG: MoveTag = MoveTag::MAX;

/// A puzzle as a graph whose nodes are keys of `W` words, and whose edges are moves of one metric.
pub trait Space<const W: usize>: Sync {
    /// Packs a position into its key.
    fn key(&self, position: &Position) -> Key<W>;

    /// Unpacks a key into one of the positions that have it.
    fn position(&self, key: &Key<W>) -> Position;

    /// Calls `emit` with the key and tag of each position that is one move from `key`.
    /// `last_move` is the tag that `key` was emitted with, or [`NO_TAG`].
    fn expand(&self, key: &Key<W>, last_move: MoveTag, emit: impl FnMut(Key<W>, MoveTag));

    /// Whether `key` is a winning position.
    fn is_won(&self, key: &Key<W>) -> bool;

    /// Guesses how far `key` is from a win. Lower is nearer, but the guess is not a bound.
    fn estimate(&self, key: &Key<W>) -> u32;

    /// Whether every move is known to have another that undoes it.
    fn is_reversible(&self) -> bool {
        false
    }

    /// Whether the space calls a script, which is slow and allows only one thread.
    fn is_scripted(&self) -> bool {
        false
    }

    /// Lists every winning position, or returns `None` if they are too many or not known.
    fn winning_keys(&self) -> Option<Vec<Key<W>>> {
        None
    }

    /// Lists the positions that are one move from `key`.
    fn neighbours(&self, key: &Key<W>) -> Vec<Key<W>> {
        let mut neighbours = Vec::new();
        self.expand(key, NO_TAG, |neighbour, _| neighbours.push(neighbour));
        neighbours
    }
}

/// A search that can run in any space. This is a trait because the type of the space and the width
/// of its keys are chosen at run time, and a closure cannot be generic over them.
pub trait SpaceVisitor {
    /// What the search finds.
    type Output;

    /// Runs the search in `space`.
    fn visit<const W: usize>(&self, space: &impl Space<W>) -> Result<Self::Output, StopReason>;
}
