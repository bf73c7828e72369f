//! Shortest distances in a directed graph that is small enough to hold in memory.

use std::collections::VecDeque;

/// Finds the fewest edges from each node to any of `targets`, or `None` where no path leads there.
///
/// `predecessors[node]` lists the nodes that have an edge to `node`.
pub fn distances_to(
    predecessors: &[Vec<usize>],
    targets: impl IntoIterator<Item = usize>,
) -> Vec<Option<u32>> {
    let mut distances = vec![None; predecessors.len()];
    let mut queue = VecDeque::new();
    for target in targets {
        queue.push_back((target, 0));
    }
    while let Some((node, distance)) = queue.pop_front() {
        if distances[node].is_some() {
            continue;
        }
        distances[node] = Some(distance);
        for &predecessor in &predecessors[node] {
            queue.push_back((predecessor, distance + 1));
        }
    }
    distances
}

/// Finds the same distances as [`distances_to`], but gives 0 where no path leads to a target.
pub fn distances_or_zero(
    predecessors: &[Vec<usize>],
    targets: impl IntoIterator<Item = usize>,
) -> Vec<u32> {
    distances_to(predecessors, targets)
        .into_iter()
        .map(|distance| distance.unwrap_or(0))
        .collect()
}
