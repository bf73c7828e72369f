//! Shortens a solution by searching the positions that are near it.

use super::key_set::KeySet;
use super::tree::{ROOT, Tree};
use crate::solver::limits::StopReason;
use crate::solver::space::{Key, Space};
use crate::solver::tracker::{LimitTracker, Work};

/// The first neighbourhood of a path has this many positions for each one on the path, plus
/// `NEIGHBOURHOOD_EXTRA`.
const NEIGHBOURHOOD_FACTOR: usize = 4;
const NEIGHBOURHOOD_EXTRA: usize = 200;

/// Shortening ends when the neighbourhood has grown to this many positions.
const MAX_NEIGHBOURHOOD: usize = 1 << 26;

/// Shortens paths in one space.
pub struct PathShortener<'a, S> {
    space: &'a S,
    tracker: &'a LimitTracker<'a>,
    other_bytes: usize,
}

impl<'a, S> PathShortener<'a, S> {
    /// Prepares to search `space`. `other_bytes` is the memory that other searches hold.
    pub fn new(space: &'a S, tracker: &'a LimitTracker<'a>, other_bytes: usize) -> Self {
        Self {
            space,
            tracker,
            other_bytes,
        }
    }

    /// Shortens `path` by searching the positions near it, again and again, until the search has
    /// done about `until` work in all. The neighbourhood doubles whenever it brings no gain.
    ///
    /// `None` means that the first attempt was stopped, or could not close a gap in the path.
    pub fn shorten<const W: usize>(&self, path: &[Key<W>], until: Work) -> Option<Vec<Key<W>>>
    where
        S: Space<W>,
    {
        let mut size = NEIGHBOURHOOD_FACTOR * path.len() + NEIGHBOURHOOD_EXTRA;
        let Ok(Some(mut best)) = self.shortest_path_near(path, size) else {
            return None;
        };
        let mut last_cost = Work::default();
        while size < MAX_NEIGHBOURHOOD {
            let work_before = self.tracker.work_done();
            // The next attempt may be twice as large as the last.
            if work_before + last_cost * 2 >= until {
                break;
            }
            let Ok(Some(found)) = self.shortest_path_near(&best, size) else {
                break;
            };
            if found.len() >= best.len() {
                size *= 2;
            }
            best = found;
            last_cost = self.tracker.work_done() - work_before;
        }
        Some(best)
    }

    /// Finds the shortest path from the start of `path` to a win, among the `size` positions that
    /// are nearest to `path`. `None` means that there is none among them.
    fn shortest_path_near<const W: usize>(
        &self,
        path: &[Key<W>],
        size: usize,
    ) -> Result<Option<Vec<Key<W>>>, StopReason>
    where
        S: Space<W>,
    {
        let allowed = self.neighbourhood(path, size)?;
        let mut tree = Tree::new(self.tracker, self.other_bytes + allowed.bytes());
        tree.add_children(ROOT, &path[..1])?;
        // Nodes are stored in the order in which they were found, so this is breadth first.
        let mut node = ROOT;
        while let Some(key) = tree.keys.get(node) {
            if self.space.is_won(key) {
                return Ok(Some(tree.path_to(node)));
            }
            let mut neighbours = self.space.neighbours(key);
            allowed.prefetch(neighbours.iter());
            neighbours.retain(|neighbour| allowed.contains(neighbour));
            tree.add_children(node, &neighbours)?;
            node += 1;
        }
        Ok(None)
    }

    /// Collects about `size` positions, breadth first from all of `path` at once.
    fn neighbourhood<const W: usize>(
        &self,
        path: &[Key<W>],
        size: usize,
    ) -> Result<KeySet<W>, StopReason>
    where
        S: Space<W>,
    {
        // Only the tree's set of keys is wanted, so every node is added under the root.
        let mut tree = Tree::new(self.tracker, self.other_bytes);
        tree.add_children(ROOT, path)?;
        let mut node = ROOT;
        while node < tree.keys.len() && tree.keys.len() < size {
            tree.add_children(ROOT, &self.space.neighbours(&tree.keys[node]))?;
            node += 1;
        }
        Ok(tree.seen)
    }
}
