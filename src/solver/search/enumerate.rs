//! Visits every position that can be reached, to count them and to find the hardest start.

use rustc_hash::FxHashMap;

use super::bfs::BreadthFirst;
use crate::board::{Board, Position};
use crate::solver::distances::distances_or_zero;
use crate::solver::limits::StopReason;
use crate::solver::space::{Key, Space, SpaceVisitor};
use crate::solver::tracker::{Deadline, LimitTracker};

/// About how many bytes each node of the reversed graph takes, besides three copies of its key.
const NODE_BYTES: usize = 64;

/// About how many bytes each edge of the reversed graph takes.
const EDGE_BYTES: usize = 16;

/// What is known once every reachable position has been visited.
#[derive(Debug)]
pub struct Enumeration {
    /// How many positions can be reached. Swapping interchangeable pieces does not make a new one.
    pub positions: usize,
    /// The position that is farthest from a win. `None` means that no winning position can be
    /// reached.
    pub hardest: Option<HardestPosition>,
}

/// A reachable position that is as far from a win as any that could be a script's `start`.
#[derive(Debug)]
pub struct HardestPosition {
    /// The position itself.
    pub position: Position,
    /// The length of the position's shortest solution, in the metric of the search.
    pub solution_length: u32,
}

/// Enumerates the positions of whichever space it is given.
pub struct Enumerator<'a> {
    /// The board of the puzzle.
    pub board: &'a Board,
    /// The position from which the others are reached.
    pub start: &'a Position,
    /// The tracker that holds the enumeration to its limits.
    pub tracker: &'a LimitTracker<'a>,
}

/// A key that is as far from a win as any.
struct Farthest<const W: usize> {
    key: Key<W>,
    distance: u32,
}

impl SpaceVisitor for Enumerator<'_> {
    type Output = Enumeration;

    fn visit<const W: usize>(&self, space: &impl Space<W>) -> Result<Enumeration, StopReason> {
        let mut reachable = BreadthFirst::new(space, self.tracker, &[space.key(self.start)]);
        exhaust(&mut reachable, 0)?;
        let wins: Vec<Key<W>> = all_keys(&reachable)
            .filter(|key| space.is_won(key))
            .collect();
        let farthest = if wins.is_empty() {
            None
        } else if space.is_reversible() {
            self.farthest_by_searching_back(space, &wins, reachable.bytes())?
        } else {
            let keys: Vec<Key<W>> = all_keys(&reachable).collect();
            self.farthest_by_reversing_moves(space, &keys, &wins, reachable.bytes())?
        };
        self.tracker.status()?;
        Ok(Enumeration {
            positions: reachable.key_count(),
            hardest: farthest.map(|found| HardestPosition {
                position: space.position(&found.key),
                solution_length: found.distance,
            }),
        })
    }
}

impl Enumerator<'_> {
    /// Where moves can be reversed, a search from the wins ends at the farthest positions.
    fn farthest_by_searching_back<const W: usize>(
        &self,
        space: &impl Space<W>,
        wins: &[Key<W>],
        other_bytes: usize,
    ) -> Result<Option<Farthest<W>>, StopReason> {
        let mut search = BreadthFirst::new(space, self.tracker, wins);
        exhaust(&mut search, other_bytes)?;
        // The newest layer of an exhausted search is empty.
        let depth = search.depth() - 1;
        // Taking the lowest key gives the same answer on any number of threads.
        let lowest = search.layer(depth).min();
        Ok(lowest.map(|&key| Farthest {
            key,
            distance: depth as u32,
        }))
    }

    /// Where moves cannot be reversed, the moves that lead into each of `keys` are listed first.
    fn farthest_by_reversing_moves<const W: usize>(
        &self,
        space: &impl Space<W>,
        keys: &[Key<W>],
        wins: &[Key<W>],
        other_bytes: usize,
    ) -> Result<Option<Farthest<W>>, StopReason> {
        let mut bytes = other_bytes + keys.len() * (3 * size_of::<Key<W>>() + NODE_BYTES);
        self.tracker.check_memory(bytes)?;
        let indices: FxHashMap<&Key<W>, usize> = keys.iter().zip(0..).collect();
        let mut predecessors = vec![Vec::new(); keys.len()];
        for (from, key) in keys.iter().enumerate() {
            for neighbour in space.neighbours(key) {
                if let Some(&to) = indices.get(&neighbour) {
                    predecessors[to].push(from);
                    bytes += EDGE_BYTES;
                }
            }
            self.tracker.check()?;
            self.tracker.check_memory(bytes)?;
        }
        // A position from which there is no win gets distance 0, like a win.
        let distances = distances_or_zero(&predecessors, wins.iter().map(|win| indices[win]));
        // Fingerprints break ties, so that the answer is the same on any number of threads.
        let fingerprint = |key: &Key<W>| space.position(key).fingerprint();
        let farthest = keys
            .iter()
            .zip(distances)
            .map(|(&key, distance)| Farthest { key, distance })
            .filter(|candidate| {
                could_be_start(&space.position(&candidate.key), self.start, self.board)
            })
            .max_by_key(|candidate| (candidate.distance, fingerprint(&candidate.key)));
        Ok(farthest)
    }
}

/// Whether a script that begins in `start` would begin in `position` if it had that position's
/// grid. A grid does not set the variables, and it decides which pieces there are and how large.
pub fn could_be_start(position: &Position, start: &Position, board: &Board) -> bool {
    position.values() == start.values()
        && sorted_sizes(position, board) == sorted_sizes(start, board)
}

/// The sizes of the pieces, sorted, because a key does not say which piece of a kind is which.
fn sorted_sizes(position: &Position, board: &Board) -> Vec<usize> {
    let mut sizes = position.piece_sizes(board);
    sizes.sort_unstable();
    sizes
}

/// Runs `search` until it finds nothing new. `other_bytes` is the memory that other searches hold.
fn exhaust<S: Space<W>, const W: usize>(
    search: &mut BreadthFirst<'_, S, W>,
    other_bytes: usize,
) -> Result<(), StopReason> {
    while search.frontier_len() > 0 {
        search.advance(Deadline::Never, other_bytes)?;
    }
    Ok(())
}

/// Every key that an exhausted search has found, the nearest first.
fn all_keys<S: Space<W>, const W: usize>(
    search: &BreadthFirst<'_, S, W>,
) -> impl Iterator<Item = Key<W>> {
    (0..search.depth())
        .flat_map(|depth| search.layer(depth))
        .copied()
}
