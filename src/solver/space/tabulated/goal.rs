//! A puzzle's goal in terms of placements: the test for a win, and the list of all winning keys.

use super::bit_set::{BitSet, intersection, overlap, set_of, xor};
use super::tables::Tables;
use crate::puzzle::Rules;
use crate::solver::space::key::Key;

/// Listing the winning keys is given up after this many partial arrangements of the pieces.
const MAX_ARRANGEMENTS: usize = 50_000;

/// A goal that can be tested on a key.
pub struct PackedGoal<const W: usize, const N: usize> {
    /// The placements that must be occupied.
    targets: Vec<usize>,
    /// The bits of a key that show whether the targets are occupied.
    mask: Key<W>,
    /// The value that those bits have when all of the targets are occupied.
    value: Key<W>,
    /// The cells that must be vacant.
    vacant_cells: BitSet<N>,
}

impl<const W: usize, const N: usize> PackedGoal<W, N> {
    /// Packs the goal of `rules`. `None` means that it cannot be met, because no piece can reach
    /// one of its targets, or because one piece would have to be on two.
    pub fn new(rules: &Rules, tables: &Tables<W, N>) -> Option<Self> {
        let mut packed = Self {
            targets: Vec::new(),
            mask: [0; W],
            value: [0; W],
            vacant_cells: [0; N],
        };
        let Some(goal) = &rules.goal else {
            return Some(packed);
        };
        packed.vacant_cells = set_of(goal.vacant.iter().map(|cell| cell.index()));
        for target in &goal.targets {
            let kind = rules.board()[target.piece].kind;
            let placement = usize::from(tables.graph.find(kind, &target.cells)?);
            let code = tables.encoding.code(placement);
            if overlap(&packed.mask, &code.mask) {
                return None;
            }
            packed.targets.push(placement);
            packed.mask = xor(&packed.mask, &code.mask);
            packed.value = xor(&packed.value, &code.value);
        }
        Some(packed)
    }

    /// The placements that must be occupied for a win.
    pub fn targets(&self) -> &[usize] {
        &self.targets
    }

    /// Whether `key` is a winning position.
    #[inline]
    pub fn is_met(&self, tables: &Tables<W, N>, key: &Key<W>) -> bool {
        if intersection(key, &self.mask) != self.value {
            return false;
        }
        let mut covers_vacant_cell = false;
        tables.encoding.for_each_placement(key, |placement| {
            covers_vacant_cell |= overlap(&tables.placements[placement].cells, &self.vacant_cells);
        });
        !covers_vacant_cell
    }

    /// Lists every winning key, by arranging the pieces that have no target in every possible way.
    /// `None` means that there are too many arrangements.
    pub fn winning_keys(&self, tables: &Tables<W, N>) -> Option<Vec<Key<W>>> {
        let mut blocked_cells = self.vacant_cells;
        for &target in &self.targets {
            blocked_cells = xor(&blocked_cells, &tables.placements[target].cells);
        }
        let mut arranger = Arranger {
            tables,
            targets: &self.targets,
            chosen: Vec::new(),
            arrangements: 0,
            keys: Vec::new(),
        };
        match arranger.arrange(&self.groups_of_free_pieces(tables), blocked_cells) {
            Ok(()) => {
                let mut keys = arranger.keys;
                keys.retain(|key| self.is_met(tables, key));
                Some(keys)
            }
            Err(TooManyArrangements) => None,
        }
    }

    /// The index of the group of each piece that has no target, in ascending order.
    fn groups_of_free_pieces(&self, tables: &Tables<W, N>) -> Vec<usize> {
        let mut groups = Vec::new();
        for (index, group) in tables.graph.groups.iter().enumerate() {
            let is_own = |target: &&usize| group.placements.contains(target);
            let target_count = self.targets.iter().filter(is_own).count();
            let free_count = group.pieces.len().saturating_sub(target_count);
            groups.extend(std::iter::repeat_n(index, free_count));
        }
        groups
    }
}

struct TooManyArrangements;

/// A backtracking search for all the ways to put the free pieces around the targets.
struct Arranger<'a, const W: usize, const N: usize> {
    tables: &'a Tables<W, N>,
    targets: &'a [usize],
    /// The placements of the free pieces that have been put on the board so far.
    chosen: Vec<usize>,
    /// How many partial arrangements have been tried.
    arrangements: usize,
    /// The keys of the complete arrangements.
    keys: Vec<Key<W>>,
}

impl<const W: usize, const N: usize> Arranger<'_, W, N> {
    /// Adds one piece of each of `groups`, in every way that stays clear of `blocked_cells`.
    fn arrange(
        &mut self,
        groups: &[usize],
        blocked_cells: BitSet<N>,
    ) -> Result<(), TooManyArrangements> {
        self.arrangements += 1;
        if self.arrangements > MAX_ARRANGEMENTS {
            return Err(TooManyArrangements);
        }
        let tables = self.tables;
        let Some((&group, later_groups)) = groups.split_first() else {
            let placements = self.targets.iter().chain(&self.chosen).copied();
            self.keys.push(tables.key_of(placements));
            return Ok(());
        };
        // The pieces of a group are interchangeable, so they are only placed in ascending order.
        let mut candidates = tables.graph.groups[group].placements.clone();
        if let Some(&previous) = self.chosen.last()
            && candidates.contains(&previous)
        {
            candidates.start = previous + 1;
        }
        for placement in candidates {
            let cells = &tables.placements[placement].cells;
            if !overlap(&blocked_cells, cells) {
                self.chosen.push(placement);
                self.arrange(later_groups, xor(&blocked_cells, cells))?;
                self.chosen.pop();
            }
        }
        Ok(())
    }
}
