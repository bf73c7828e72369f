//! For puzzles that are too large to prove: finds some solution, and shortens it.

use std::collections::VecDeque;
use std::time::Duration;

use crate::solver::limits::{Meter, StopReason};
use crate::solver::search::key_set::Table;
use crate::solver::space::{Key, Space};

const WORST_ESTIMATE: u32 = 1 << 16;

/// Positions in the order in which they were found, each with the one that it was found from.
struct Tree<'a, const W: usize> {
    meter: &'a Meter<'a>,
    /// The memory that others hold.
    elsewhere: usize,
    keys: Vec<Key<W>>,
    parents: Vec<u32>,
    table: Table<W>,
    calls: usize,
}

impl<'a, const W: usize> Tree<'a, W> {
    fn new(meter: &'a Meter<'a>, elsewhere: usize) -> Self {
        Self {
            meter,
            elsewhere,
            keys: Vec::new(),
            parents: Vec::new(),
            table: Table::with_room(0),
            calls: 0,
        }
    }

    /// Adds those of `keys` that are new.
    fn grow(&mut self, parent: usize, keys: &[Key<W>]) -> Result<(), StopReason> {
        if !self.table.has_room(keys.len()) {
            let room = 2 * (self.keys.len() + keys.len());
            self.meter.afford(
                self.elsewhere + Table::<W>::bytes_for(room) + room * (size_of::<Key<W>>() + 12),
            )?;
            u32::try_from(room).map_err(|_| StopReason::Memory)?;
            self.table.clear_for(room);
            self.table.extend(&self.keys);
        }
        self.table.warm(keys.iter());
        let before = self.keys.len();
        self.keys
            .extend(keys.iter().filter(|key| self.table.insert(key)));
        self.parents.resize(self.keys.len(), parent as u32);
        self.calls += 1;
        // Time passes even while nothing new is found.
        match self.keys.len() / 256 - before / 256 {
            0 if !self.calls.is_multiple_of(32) => self.meter.halted(),
            batches => self.meter.count(256 * batches),
        }
    }

    fn path_to(&self, node: usize) -> Vec<Key<W>> {
        let up = |&node: &usize| (node > 0).then(|| self.parents[node] as usize);
        let mut path: Vec<_> = std::iter::successors(Some(node), up)
            .map(|node| self.keys[node])
            .collect();
        path.reverse();
        path
    }
}

/// Always goes on from the position that looks nearest to a win, the oldest first. `None` if there is no win.
pub fn greedy<const W: usize>(
    space: &impl Space<W>,
    meter: &Meter,
    start: Key<W>,
    estimate: impl Fn(&Key<W>) -> u32,
    until: Duration,
    elsewhere: usize,
) -> Result<Option<Vec<Key<W>>>, StopReason> {
    let (mut tree, mut queues, mut lowest) =
        (Tree::new(meter, elsewhere), vec![VecDeque::from([0u32])], 0);
    tree.grow(0, &[start])?;
    while lowest < queues.len() {
        let Some(node) = queues[lowest].pop_front().map(|node| node as usize) else {
            lowest += 1;
            continue;
        };
        if until < Duration::MAX && meter.elapsed() > until {
            return Err(StopReason::Time);
        }
        let first_new = tree.keys.len();
        tree.grow(node, &space.neighbours(&tree.keys[node]))?;
        for child in first_new..tree.keys.len() {
            if space.is_won(&tree.keys[child]) {
                return Ok(Some(tree.path_to(child)));
            }
            let guess = estimate(&tree.keys[child]).min(WORST_ESTIMATE) as usize;
            queues.resize_with(queues.len().max(guess + 1), VecDeque::new);
            queues[guess].push_back(child as u32);
            lowest = lowest.min(guess);
        }
    }
    meter.count(tree.keys.len() % 256).map(|()| None)
}

/// The shortest way from the first of `path` to a win among the `size` positions nearest to the path.
fn corridor<const W: usize>(
    space: &impl Space<W>,
    meter: &Meter,
    path: &[Key<W>],
    size: usize,
    elsewhere: usize,
) -> Result<Option<Vec<Key<W>>>, StopReason> {
    let (mut near, mut node) = (Tree::new(meter, elsewhere), 0);
    near.grow(0, path)?;
    while node < near.keys.len() && near.keys.len() < size {
        near.grow(0, &space.neighbours(&near.keys[node]))?;
        node += 1;
    }
    let (near, mut node) = (near.table, 0);
    let mut tree = Tree::new(meter, elsewhere + near.bytes());
    tree.grow(0, &path[..1])?;
    while let Some(key) = tree.keys.get(node) {
        if space.is_won(key) {
            return Ok(Some(tree.path_to(node)));
        }
        let mut next = space.neighbours(key);
        near.warm(next.iter());
        next.retain(|key| near.contains(key));
        tree.grow(node, &next)?;
        node += 1;
    }
    Ok(None)
}

/// Searches corridors round `path`, wider whenever one brings nothing, until the search's time passes `until`.
/// `None` if the path has a gap that the first corridor does not close.
pub fn shorten<const W: usize>(
    space: &impl Space<W>,
    meter: &Meter,
    path: &[Key<W>],
    until: Duration,
    elsewhere: usize,
) -> Option<Vec<Key<W>>> {
    let mut size = 4 * path.len() + 200;
    let mut best = corridor(space, meter, path, size, elsewhere).ok()??;
    let mut last_took = Duration::ZERO;
    while meter.elapsed() + 2 * last_took < until && size < 1 << 26 {
        let began = meter.elapsed();
        let Ok(Some(found)) = corridor(space, meter, &best, size, elsewhere) else {
            break;
        };
        size *= if found.len() < best.len() { 1 } else { 2 };
        (best, last_took) = (found, meter.elapsed() - began);
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Limits, Progress};

    #[test]
    fn a_tree_that_finds_nothing_new_still_runs_out_of_time() {
        let progress = Progress::default();
        let meter = Meter::new(
            Limits {
                time: Duration::ZERO,
                ..Limits::default()
            },
            &progress,
        );
        let mut tree = Tree::new(&meter, 0);
        assert_eq!(
            (0..100).try_for_each(|_| tree.grow(0, &[[1]])),
            Err(StopReason::Time)
        );
    }

    #[test]
    fn a_tree_leaves_room_for_what_is_reserved() {
        let progress = Progress::default();
        let meter = Meter::new(
            Limits {
                memory: 4000,
                ..Limits::default()
            },
            &progress,
        );
        assert_eq!(Tree::new(&meter, 0).grow(0, &[[1]]), Ok(()));
        assert_eq!(meter.reserve(3000), Ok(()));
        assert_eq!(
            Tree::new(&meter, 0).grow(0, &[[1]]),
            Err(StopReason::Memory)
        );
    }
}
