//! The fewest steps that a position can be from a win, worked out from the [`StepGraph`].
//!
//! It is the larger of two bounds, each of which falls by at most 1 in a step:
//!
//! - The distances of the pieces from their nearest targets, added up, and divided by the most
//!   pieces with targets that one step moves.
//! - Where there is a [`PairTable`], the steps that the hardest pair of pieces needs.

use std::ops::Range;

use smallvec::SmallVec;

use super::context::SearchContext;
use super::pair_table::PairTable;
use super::placements::PlacementId;
use super::step_graph::StepGraph;
use crate::board::Kind;
use crate::solver::tracker::Deadline;

/// How far the pieces of one class are from the nearest target of their kind.
struct ClassDistances {
    key_indices: Range<usize>,
    by_placement: Vec<Option<u32>>,
}

impl ClassDistances {
    /// `None` means that no target can be reached from `placement`.
    #[inline]
    fn distance_of(&self, placement: PlacementId) -> Option<u32> {
        *self.by_placement.get(placement.index())?
    }
}

/// The classes whose pieces can meet the targets of one kind.
struct KindDistances {
    target_count: usize,
    classes: SmallVec<[ClassDistances; 1]>,
}

/// A consistent lower bound on the number of steps to a win.
pub struct LowerBound {
    kinds: Vec<KindDistances>,
    /// The most by which one step can lower the sum of the distances.
    most_per_step: u32,
    pair_tables: Vec<PairTable>,
}

impl LowerBound {
    /// Measures the distances to the targets of `context` in `graph`. No pair table is begun after
    /// `deadline`.
    pub fn new(context: &SearchContext, graph: &StepGraph, deadline: Deadline) -> Self {
        let mut kinds: Vec<Kind> = context.targets.iter().map(|target| target.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let distances_of = |&kind: &Kind| KindDistances::new(context, graph, kind);

        let mut pair_tables = Vec::new();
        for &kind in &kinds {
            if context.tracker.check().is_ok() && !context.tracker.is_past(deadline) {
                pair_tables.extend(PairTable::build(context, graph, kind));
            }
        }
        Self {
            kinds: kinds.iter().map(distances_of).collect(),
            most_per_step: graph.most_targeted_shifts.max(1) as u32,
            pair_tables,
        }
    }

    /// The bound for a position whose key has these placements. `None` means that the position can
    /// never be won.
    #[inline]
    pub fn of(&self, placements: &[PlacementId]) -> Option<u32> {
        let mut sum = 0;
        for kind in &self.kinds {
            sum += kind.sum_of_nearest(placements)?;
        }
        let mut bound = sum.div_ceil(self.most_per_step);
        for table in &self.pair_tables {
            bound = bound.max(table.hardest_pair(placements)?);
        }
        Some(bound)
    }
}

impl KindDistances {
    fn new(context: &SearchContext, graph: &StepGraph, kind: Kind) -> Self {
        let targets = context.targets_of(kind);
        let mut classes = SmallVec::new();
        for class in context.classes_of(kind) {
            classes.push(ClassDistances {
                key_indices: context.classes.key_indices(class),
                by_placement: graph.distances_to(class, &targets),
            });
        }
        Self {
            target_count: targets.len(),
            classes,
        }
    }

    /// Adds up the distances of the nearest pieces, one for each target. `None` means that too few
    /// can reach any.
    #[inline]
    fn sum_of_nearest(&self, placements: &[PlacementId]) -> Option<u32> {
        if let [class] = &self.classes[..]
            && class.key_indices.len() == self.target_count
        {
            let own_placements = placements[class.key_indices.clone()].iter();
            return own_placements
                .map(|&placement| class.distance_of(placement))
                .sum();
        }
        let mut distances: SmallVec<[u32; 16]> = SmallVec::new();
        for class in &self.classes {
            for &placement in &placements[class.key_indices.clone()] {
                distances.extend(class.distance_of(placement));
            }
        }
        distances.sort_unstable();
        Some(distances.get(..self.target_count)?.iter().sum())
    }
}
