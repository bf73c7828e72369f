//! What a search needs to know about a puzzle.

use super::key::Key;
use crate::board::{Cell, Kind, Position};
use crate::solver::limits::StopReason;
use crate::solver::tracker::Deadline;

/// A space's own note of the move that led to a position. When the position is expanded, the space
/// gets the note back, and can skip moves that would find nothing new.
pub type MoveTag = u16;

/// The tag that lets a space skip no moves. It is not an `Option`, because a tag is stored beside
/// every key of a search's frontier.
pub const NO_TAG: MoveTag = MoveTag::MAX;

/// That a piece of some kind has some placement, or that a variable has some value.
#[derive(Clone, Copy)]
pub struct Fact {
    /// A number that no other fact of the space has.
    pub id: u64,
    /// The piece that the fact is about, or `None` if it is not about one on the board.
    pub piece: Option<PlacedPiece>,
}

/// A piece on the board.
#[derive(Clone, Copy)]
pub struct PlacedPiece {
    /// The piece's kind.
    pub kind: Kind,
    /// The first of the piece's cells.
    pub cell: Cell,
}

/// A puzzle as a graph whose nodes are keys of `W` words, and whose edges are moves of one metric.
pub trait Space<const W: usize>: Sync {
    /// Packs a position into its key.
    fn key(&self, position: &Position) -> Key<W>;

    /// Unpacks a key into one of the positions that have it.
    fn position(&self, key: &Key<W>) -> Position;

    /// Calls `emit` with the key and tag of each position that is one move from `key`.
    /// `last_move` is the tag that `key` was emitted with, or [`NO_TAG`].
    fn expand(&self, key: &Key<W>, last_move: MoveTag, emit: impl FnMut(Key<W>, MoveTag));

    /// Does the same as `expand` for one of several threads, each with an index of its own. Returns
    /// how many times it has called a script, which takes far longer than the rest of the work.
    #[inline]
    fn expand_on_thread(
        &self,
        _thread: usize,
        key: &Key<W>,
        last_move: MoveTag,
        emit: impl FnMut(Key<W>, MoveTag),
    ) -> usize {
        self.expand(key, last_move, emit);
        0
    }

    /// Whether `key` is a winning position.
    fn is_won(&self, key: &Key<W>) -> bool;

    /// Guesses how far `key` is from a win. Lower is nearer, but the guess is not a bound.
    fn estimate(&self, key: &Key<W>) -> u32;

    /// Adds each simple fact about `key` to `facts`. Best-first search uses them to tell what is
    /// new about a position.
    fn add_facts(&self, _key: &Key<W>, _facts: &mut Vec<Fact>) {}

    /// Whether every move is known to have another that undoes it.
    fn is_reversible(&self) -> bool {
        false
    }

    /// Whether the space calls a script.
    fn is_scripted(&self) -> bool {
        false
    }

    /// Lists every winning position, or returns `None` if they are too many or not known.
    fn winning_keys(&self) -> Option<Vec<Key<W>>> {
        None
    }

    /// The same puzzle as a space for A* search, which may take until `deadline` to prepare. `None`
    /// means that breadth-first search is as good.
    fn weighted(&self, _deadline: Deadline) -> Option<Box<dyn WeightedSpace<W> + '_>> {
        None
    }

    /// Lists the positions that are one move from `key`.
    fn neighbours(&self, key: &Key<W>) -> Vec<Key<W>> {
        let mut neighbours = Vec::new();
        self.expand(key, NO_TAG, |neighbour, _| neighbours.push(neighbour));
        neighbours
    }
}

/// A way from one key to another in a [`WeightedSpace`].
#[derive(Clone, Copy)]
pub struct Edge<const W: usize> {
    /// The key that the edge leads to.
    pub key: Key<W>,
    /// How many moves the edge stands for. It is at least 1.
    pub length: u32,
    /// The lower bound of the key that the edge leads to.
    pub lower_bound: u32,
}

/// One of the two parts in which a [`WeightedSpace`] lists the edges of a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EdgePart {
    /// Every edge along which the lower bound can fall, and perhaps others.
    First,
    /// The other edges. A search can put them off, because they lead to no solution as short as the
    /// bound.
    Rest,
}

/// What a [`WeightedSpace`] has found at a key that it was asked to expand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expansion {
    /// The key is a winning position, so no edges have been listed.
    Won,
    /// The first part of the edges has been listed, and the rest is still to come.
    Partial,
    /// The key has no more edges.
    Complete,
}

/// A view of a [`Space`] with the same keys and the same shortest solutions, in which one edge may
/// stand for several moves, and each key has a lower bound on its distance from a win.
pub trait WeightedSpace<const W: usize> {
    /// Adds one part of the edges that leave `key` to `edges`. Those from whose ends no win can be
    /// reached are left out.
    fn expand(
        &self,
        key: &Key<W>,
        part: EdgePart,
        edges: &mut Vec<Edge<W>>,
    ) -> Result<Expansion, StopReason>;

    /// No win is fewer moves than this from `key`. `None` means that no win can be reached.
    ///
    /// The bound must be consistent: it is 0 at a win, and falls along an edge by no more than the
    /// edge's length.
    fn lower_bound(&self, key: &Key<W>) -> Option<u32>;

    /// The keys, one move apart, that lie between the ends of the shortest edge from `from` to
    /// `to`.
    fn keys_between(&self, from: &Key<W>, to: &Key<W>) -> Result<Vec<Key<W>>, StopReason>;

    /// The error for a search that has found the lower bound not to be consistent.
    fn inconsistent_bound_error(&self) -> StopReason;

    /// Turns a path along edges into one whose keys are one move apart.
    fn path_of_moves(&self, path: &[Key<W>]) -> Result<Vec<Key<W>>, StopReason> {
        let mut keys = vec![path[0]];
        for ends in path.windows(2) {
            keys.extend(self.keys_between(&ends[0], &ends[1])?);
            keys.push(ends[1]);
        }
        Ok(keys)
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
