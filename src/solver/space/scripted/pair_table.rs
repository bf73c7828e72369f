//! A pattern database for puzzles in which the player grabs one piece, the *walker*, and it moves
//! the others.
//!
//! For each placement of the walker and of two pieces that must both reach targets, it has the
//! fewest steps that take the two there, with the rest of the board as helpful as it could be. So
//! it counts the walker's way round to each piece, and knows when two pieces have jammed each
//! other.

use std::collections::VecDeque;
use std::ops::Range;

use smallvec::SmallVec;

use super::context::SearchContext;
use super::placements::PlacementId;
use super::step_graph::{StepCase, StepGraph};
use crate::board::{Kind, Placement};

/// The most entries that a table may have.
const MAX_ENTRIES: usize = 1 << 20;

/// The most combinations of a case and two placements that may be tried to fill a table. The
/// clock is not read meanwhile, so this is what bounds the time.
const MAX_COMBINATIONS: usize = 1 << 24;

/// The entry for a pair that can never reach two targets.
const NEVER: u16 = u16::MAX;

/// Gives consecutive indices to some of the placements, so that a table needs no room for the rest.
struct PlacementIndex {
    placements: Vec<PlacementId>,
    index_by_placement: Vec<Option<u16>>,
}

impl PlacementIndex {
    fn new(context: &SearchContext, placements: Vec<PlacementId>) -> Self {
        let mut index_by_placement = vec![None; context.placements.len()];
        for (placement, index) in placements.iter().zip(0..=u16::MAX) {
            index_by_placement[placement.index()] = Some(index);
        }
        Self {
            placements,
            index_by_placement,
        }
    }

    fn len(&self) -> usize {
        self.placements.len()
    }

    #[inline]
    fn index_of(&self, placement: PlacementId) -> Option<usize> {
        let index = self.index_by_placement.get(placement.index())?;
        index.map(usize::from)
    }
}

/// Where the walker and two pieces are, by their indices in a [`PlacementIndex`].
#[derive(Clone, Copy)]
struct Pattern {
    walker: usize,
    first: usize,
    second: usize,
}

/// A case of a step, taken backwards.
struct ReversedCase {
    /// Where the walker was before the step.
    walker_from: usize,
    /// For each placement of a piece after the step, where it was before. `None` means that no
    /// piece can be there in this case, or that it came from where it could reach no target.
    piece_from: Vec<Option<u16>>,
}

/// The pattern database for the pieces of one kind.
pub struct PairTable {
    walker_key_index: usize,
    piece_key_indices: Range<usize>,
    walker_placements: PlacementIndex,
    /// The placements from which a piece alone can reach a target.
    piece_placements: PlacementIndex,
    /// The fewest steps for each [`Pattern`].
    steps: Vec<u16>,
}

impl PairTable {
    /// Builds the table for `kind`. `None` means that the puzzle has no walker, that not every
    /// piece of the kind must reach a target, or that the table would be too large.
    pub fn build(context: &SearchContext, graph: &StepGraph, kind: Kind) -> Option<Self> {
        let walker_class = context.classes.class_of(context.walker()?);
        let cases = graph.walker_cases.as_deref()?;
        let [class] = context.classes_of(kind)[..] else {
            return None;
        };
        let piece_key_indices = context.classes.key_indices(class);
        let targets = context.targets_of(kind);
        if piece_key_indices.len() < 2 || piece_key_indices.len() != targets.len() {
            return None;
        }

        let distances = graph.distances_to(class, &targets);
        let mut live_placements = graph.placements_of(class);
        live_placements.retain(|placement| distances[placement.index()].is_some());
        let walker_placements = PlacementIndex::new(context, graph.placements_of(walker_class));
        let piece_placements = PlacementIndex::new(context, live_placements);
        let pair_count = piece_placements.len().pow(2);
        let entries = walker_placements.len() * pair_count;
        if entries > MAX_ENTRIES || cases.len() * pair_count > MAX_COMBINATIONS {
            return None;
        }
        let bytes = entries * size_of::<u16>();
        context.tracker.reserve_memory(bytes).ok()?;

        let mut table = Self {
            walker_key_index: context.classes.key_indices(walker_class).start,
            piece_key_indices,
            walker_placements,
            piece_placements,
            steps: vec![NEVER; entries],
        };
        let reversed_cases = table.reverse_cases(context, cases, walker_class, class);
        table.fill(&targets, &reversed_cases);
        Some(table)
    }

    /// The most steps that any two of the pieces need, in a position whose key has these
    /// placements. `None` means that some two can never both reach targets.
    #[inline]
    pub fn hardest_pair(&self, placements: &[PlacementId]) -> Option<u32> {
        let walker = self
            .walker_placements
            .index_of(placements[self.walker_key_index])?;
        let mut earlier_pieces: SmallVec<[usize; 16]> = SmallVec::new();
        let mut most_steps = 0;
        for &placement in &placements[self.piece_key_indices.clone()] {
            let first = self.piece_placements.index_of(placement)?;
            for &second in &earlier_pieces {
                let pattern = Pattern {
                    walker,
                    first,
                    second,
                };
                most_steps = most_steps.max(self.steps[self.entry_of(pattern)]);
            }
            earlier_pieces.push(first);
        }
        (most_steps != NEVER).then_some(most_steps.into())
    }

    #[inline]
    fn entry_of(&self, pattern: Pattern) -> usize {
        let count = self.piece_placements.len();
        (pattern.walker * count + pattern.first) * count + pattern.second
    }

    /// Reverses `cases` for the pieces of `class`, and sorts them by where the walker is after
    /// them.
    fn reverse_cases(
        &self,
        context: &SearchContext,
        cases: &[StepCase],
        walker_class: usize,
        class: usize,
    ) -> Vec<Vec<ReversedCase>> {
        let placements = &self.piece_placements.placements;
        let cells_of = |&placement: &PlacementId| context.placements.cells_of(placement);
        let all_cells: Vec<Placement> = placements.iter().map(cells_of).collect();

        let mut cases_by_walker = Vec::new();
        cases_by_walker.resize_with(self.walker_placements.len(), Vec::new);
        for case in cases {
            let mut shifts = case.shifts.iter();
            if let Some(shift) = shifts.find(|shift| shift.class == walker_class)
                && let Some(walker_from) = self.walker_placements.index_of(shift.from)
                && let Some(walker_to) = self.walker_placements.index_of(shift.to)
            {
                let mut piece_from = Vec::new();
                for (&placement, cells) in placements.iter().zip(&all_cells) {
                    let from = case.placement_before(class, placement, cells);
                    let index = from.and_then(|from| self.piece_placements.index_of(from));
                    piece_from.push(index.map(|index| index as u16));
                }
                cases_by_walker[walker_to].push(ReversedCase {
                    walker_from,
                    piece_from,
                });
            }
        }
        cases_by_walker
    }

    /// Searches breadth first, backwards from each pattern that has both pieces on targets.
    fn fill(&mut self, targets: &[PlacementId], cases_by_walker: &[Vec<ReversedCase>]) {
        let mut queue = VecDeque::new();
        for pattern in self.winning_patterns(targets) {
            self.set_steps(pattern, 0);
            queue.push_back(pattern);
        }
        while let Some(after) = queue.pop_front() {
            // A count that stops short of `NEVER` is still a consistent bound.
            let steps = (self.steps[self.entry_of(after)] + 1).min(NEVER - 1);
            for case in &cases_by_walker[after.walker] {
                if let Some(before) = case.pattern_before(after)
                    && self.steps[self.entry_of(before)] == NEVER
                {
                    self.set_steps(before, steps);
                    queue.push_back(before);
                }
            }
        }
    }

    fn winning_patterns(&self, targets: &[PlacementId]) -> Vec<Pattern> {
        let index_of = |&target: &PlacementId| self.piece_placements.index_of(target);
        let targets: Vec<usize> = targets.iter().filter_map(index_of).collect();
        let mut patterns = Vec::new();
        for walker in 0..self.walker_placements.len() {
            for (count, &first) in targets.iter().enumerate() {
                for &second in &targets[..count] {
                    patterns.push(Pattern {
                        walker,
                        first,
                        second,
                    });
                }
            }
        }
        patterns
    }

    /// Sets the entry of `pattern`, with its pieces in either order.
    fn set_steps(&mut self, pattern: Pattern, steps: u16) {
        let swapped = Pattern {
            first: pattern.second,
            second: pattern.first,
            ..pattern
        };
        for entry in [self.entry_of(pattern), self.entry_of(swapped)] {
            self.steps[entry] = steps;
        }
    }
}

impl ReversedCase {
    /// `None` means that this case cannot lead to `after`.
    #[inline]
    fn pattern_before(&self, after: Pattern) -> Option<Pattern> {
        Some(Pattern {
            walker: self.walker_from,
            first: self.piece_from[after.first]?.into(),
            second: self.piece_from[after.second]?.into(),
        })
    }
}
